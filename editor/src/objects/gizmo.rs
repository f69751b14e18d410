//! The move, rotate and scale gizmo. It moves one proxy for the whole selection, and reports how that has changed.

use eframe::egui::{Mesh, Rgba};
use glam::{DQuat, DVec3, Quat};
use ridgeline_editor_core::objects::transform::{Pivot, TransformDrag};
use transform_gizmo_egui::{
    GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoResult, GizmoVisuals, math::Transform,
};

use super::{MOVE, ROTATE, SCALE};
use crate::base::prelude::*;

/// All that a drag has done so far.
#[derive(Clone, Copy)]
pub(super) enum GizmoDelta {
    Shift(Vec3),
    LocalShift(Vec3),
    Turn(Quat),
    Scale(Vec3),
}

impl GizmoDelta {
    pub(super) fn apply(self, grab: &TransformDrag, session: &mut Session, snap: Snap) {
        match self {
            Self::Shift(shift) => grab.move_by(session, shift, snap),
            Self::LocalShift(shift) => grab.move_along_local_axes(session, shift, snap),
            Self::Turn(turn) => grab.rotate_by(session, turn),
            Self::Scale(factors) => grab.scale_by(session, factors),
        }
    }
}

#[derive(Default)]
pub(crate) struct Gizmo {
    pub local_axes: bool,
    /// The tool that it was last shown for.
    tool: Option<ToolDef>,
    /// None while there is nothing to show it for.
    shown: Option<(transform_gizmo_egui::Gizmo, Pivot)>,
    proxy: Transform,
    has_moved: bool,
}

impl Gizmo {
    pub(super) fn reset(&mut self) {
        *self = Self { local_axes: self.local_axes, ..Self::default() };
    }

    pub(super) fn hover(&mut self, editor: &EditorContext, canvas: &ViewCanvas, at: Option<Pos2>) {
        self.tool = Some(editor.tool);
        let has_gizmo = [MOVE, ROTATE].contains(&editor.tool)
            || editor.tool == SCALE && faces::of_selection(&editor.session).is_empty();
        let pivot = has_gizmo.then(|| transform::pivot(&editor.session)).flatten();
        self.shown = pivot.map(|pivot| (self.shown.take().map(|shown| shown.0).unwrap_or_default(), pivot));
        if let Some(Pivot { position, orientation }) = pivot {
            self.proxy =
                Transform::from_scale_rotation_translation(DVec3::ONE, orientation.as_dquat(), position.as_dvec3());
        }
        let interaction =
            GizmoInteraction { cursor_pos: at.unwrap_or_default().into(), hovered: at.is_some(), ..Default::default() };
        self.update(canvas, interaction, editor.snap);
    }

    /// True if a handle was grabbed.
    pub(super) fn press(&mut self, editor: &EditorContext, canvas: &ViewCanvas, at: Pos2) -> bool {
        self.hover(editor, canvas, Some(at));
        self.has_moved = false;
        let interaction = GizmoInteraction { cursor_pos: at.into(), hovered: true, drag_started: true, dragging: true };
        self.update(canvas, interaction, editor.snap).is_some()
    }

    /// It is fed each pointer event itself, since a slow frame may hold a whole drag. None until it has moved.
    pub(super) fn drag(&mut self, canvas: &ViewCanvas, to: Pos2, snap: Snap) -> Option<GizmoDelta> {
        let interaction =
            GizmoInteraction { cursor_pos: to.into(), hovered: true, drag_started: false, dragging: true };
        let (result, pivot) = (self.update(canvas, interaction, snap)?, self.shown.as_ref()?.1);
        let shift = (DVec3::from(self.proxy.translation) - pivot.position.as_dvec3()).as_vec3();
        let turn = (DQuat::from(self.proxy.rotation) * pivot.orientation.as_dquat().inverse()).as_quat();
        let factors = DVec3::from(self.proxy.scale).as_vec3();
        self.has_moved |= shift.length() > 1e-3 || turn.xyz().length() > 1e-4 || !factors.abs_diff_eq(Vec3::ONE, 1e-4);
        self.has_moved.then_some(match result {
            GizmoResult::Translation { .. } if self.local_axes => GizmoDelta::LocalShift(shift),
            GizmoResult::Translation { .. } => GizmoDelta::Shift(shift),
            GizmoResult::Scale { .. } => GizmoDelta::Scale(factors),
            GizmoResult::Rotation { .. } | GizmoResult::Arcball { .. } => GizmoDelta::Turn(turn),
        })
    }

    fn update(&mut self, canvas: &ViewCanvas, input: GizmoInteraction, snap: Snap) -> Option<GizmoResult> {
        let (tool, (gizmo, _)) = (self.tool?, self.shown.as_mut()?);
        let modes = if tool == ROTATE {
            GizmoMode::all_rotate() - GizmoMode::RotateView
        } else if tool == SCALE {
            GizmoMode::ScaleX | GizmoMode::ScaleY | GizmoMode::ScaleZ | GizmoMode::ScaleUniform
        } else {
            GizmoMode::all_translate() - GizmoMode::TranslateView
        };
        let is_local = self.local_axes || tool == SCALE;
        gizmo.update_config(GizmoConfig {
            view_matrix: canvas.camera.view_matrix().as_dmat4().into(),
            projection_matrix: canvas.camera.projection(canvas.rect.aspect_ratio(), 0.1, 10_000.0).as_dmat4().into(),
            viewport: canvas.rect,
            modes,
            orientation: if is_local { GizmoOrientation::Local } else { GizmoOrientation::Global },
            // Moves snap onto the level's grid, which the gizmo knows nothing of.
            snapping: snap.enabled && tool != MOVE,
            snap_angle: snap.degrees.to_radians(),
            pixels_per_point: canvas.painter.pixels_per_point(),
            visuals: GizmoVisuals {
                x_color: Color32::from_rgb(255, 70, 70),
                y_color: Color32::from_rgb(150, 255, 80),
                z_color: Color32::from_rgb(60, 140, 255),
                inactive_alpha: 0.9,
                highlight_color: Some(Color32::from_rgb(255, 240, 120)),
                gizmo_size: 85.0,
                ..GizmoVisuals::default()
            },
            ..GizmoConfig::default()
        });
        let (result, moved) = gizmo.update(input, &[self.proxy])?;
        self.proxy = *moved.first()?;
        Some(result)
    }

    pub(super) fn paint(&self, painter: &Painter) {
        let Some(drawn) = self.shown.as_ref().map(|(gizmo, _)| gizmo.draw()) else { return };
        let mut mesh = Mesh { indices: drawn.indices, ..Mesh::default() };
        for (at, [red, green, blue, alpha]) in drawn.vertices.into_iter().zip(drawn.colors) {
            mesh.colored_vertex(at.into(), Rgba::from_rgba_premultiplied(red, green, blue, alpha).into());
        }
        painter.add(mesh);
    }
}
