//! The move, rotate and scale gizmo. It is shown one stand-in for the whole selection, and says what became of that.

use eframe::egui::{Color32, Mesh, Pos2, Rect, Rgba, Ui};
use glam::{DQuat, DVec3, Quat, Vec3};
use ridgeline_editor_core::{
    Session,
    objects::{
        Snap, faces,
        transform::{self, Pivot, TransformDrag},
    },
};
use transform_gizmo_egui::{
    GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoResult, GizmoVisuals, math::Transform,
};

use super::lens::Lens;
use crate::{desk::Desk, toolbox::Mode};

/// All that a drag has done so far.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Shift(Vec3),
    OwnShift(Vec3),
    Turn(Quat),
    Scale(Vec3),
}

impl Change {
    pub(super) fn apply(self, grab: &TransformDrag, session: &mut Session, snap: Snap) {
        match self {
            Self::Shift(shift) => grab.move_by(session, shift, snap),
            Self::OwnShift(shift) => grab.move_along_local_axes(session, shift, snap),
            Self::Turn(turn) => grab.rotate_by(session, turn),
            Self::Scale(factors) => grab.scale_by(session, factors),
        }
    }
}

#[derive(Default)]
pub(super) struct Gizmo {
    /// None while there is nothing to show it for.
    shown: Option<(transform_gizmo_egui::Gizmo, Pivot)>,
    stand_in: Transform,
    has_moved: bool,
}

impl Gizmo {
    pub(super) fn hover(&mut self, ui: &Ui, desk: &Desk, lens: &Lens, at: Option<Pos2>) {
        let has_gizmo = match desk.toolbox.mode {
            Mode::Move | Mode::Rotate => true,
            Mode::Scale => faces::of_selection(&desk.session).is_empty(),
            _ => false,
        };
        let pivot = has_gizmo.then(|| transform::pivot(&desk.session)).flatten();
        self.shown = pivot.map(|pivot| (self.shown.take().map(|shown| shown.0).unwrap_or_default(), pivot));
        if let Some(Pivot { position, orientation }) = pivot {
            self.stand_in =
                Transform::from_scale_rotation_translation(DVec3::ONE, orientation.as_dquat(), position.as_dvec3());
        }
        let interaction =
            GizmoInteraction { cursor_pos: at.unwrap_or_default().into(), hovered: at.is_some(), ..Default::default() };
        self.update(ui, desk, lens, interaction, desk.toolbox.snap);
    }

    /// True if a handle was taken.
    pub(super) fn press(&mut self, ui: &Ui, desk: &Desk, lens: &Lens, at: Pos2) -> bool {
        self.hover(ui, desk, lens, Some(at));
        self.has_moved = false;
        let interaction = GizmoInteraction { cursor_pos: at.into(), hovered: true, drag_started: true, dragging: true };
        self.update(ui, desk, lens, interaction, desk.toolbox.snap).is_some()
    }

    /// It is fed each pointer event itself, since a slow frame may hold a whole drag. None until it has moved.
    pub(super) fn hold(&mut self, ui: &Ui, desk: &Desk, lens: &Lens, to: Pos2, snap: Snap) -> Option<Change> {
        let interaction =
            GizmoInteraction { cursor_pos: to.into(), hovered: true, drag_started: false, dragging: true };
        let (result, pivot) = (self.update(ui, desk, lens, interaction, snap)?, self.shown.as_ref()?.1);
        let shift = (DVec3::from(self.stand_in.translation) - pivot.position.as_dvec3()).as_vec3();
        let turn = (DQuat::from(self.stand_in.rotation) * pivot.orientation.as_dquat().inverse()).as_quat();
        let factors = DVec3::from(self.stand_in.scale).as_vec3();
        self.has_moved |= shift.length() > 1e-3 || turn.xyz().length() > 1e-4 || !factors.abs_diff_eq(Vec3::ONE, 1e-4);
        self.has_moved.then_some(match result {
            GizmoResult::Translation { .. } if desk.toolbox.local_axes => Change::OwnShift(shift),
            GizmoResult::Translation { .. } => Change::Shift(shift),
            GizmoResult::Scale { .. } => Change::Scale(factors),
            GizmoResult::Rotation { .. } | GizmoResult::Arcball { .. } => Change::Turn(turn),
        })
    }

    fn update(
        &mut self,
        ui: &Ui,
        desk: &Desk,
        lens: &Lens,
        interaction: GizmoInteraction,
        snap: Snap,
    ) -> Option<GizmoResult> {
        let (mode, (gizmo, _)) = (desk.toolbox.mode, self.shown.as_mut()?);
        let modes = match mode {
            Mode::Rotate => GizmoMode::all_rotate() - GizmoMode::RotateView,
            Mode::Scale => GizmoMode::ScaleX | GizmoMode::ScaleY | GizmoMode::ScaleZ | GizmoMode::ScaleUniform,
            _ => GizmoMode::all_translate() - GizmoMode::TranslateView,
        };
        let is_local = desk.toolbox.local_axes || mode == Mode::Scale;
        gizmo.update_config(GizmoConfig {
            view_matrix: lens.camera.view_matrix().as_dmat4().into(),
            projection_matrix: lens.camera.projection(lens.rect.aspect_ratio(), 0.1, 10_000.0).as_dmat4().into(),
            viewport: lens.rect,
            modes,
            orientation: if is_local { GizmoOrientation::Local } else { GizmoOrientation::Global },
            // Moves snap onto the level's grid, which the gizmo knows nothing of.
            snapping: snap.enabled && mode != Mode::Move,
            snap_angle: snap.degrees.to_radians(),
            pixels_per_point: ui.ctx().pixels_per_point(),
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
        let (result, moved) = gizmo.update(interaction, &[self.stand_in])?;
        self.stand_in = *moved.first()?;
        Some(result)
    }

    pub(super) fn paint(&self, ui: &Ui, rect: Rect) {
        let Some(drawn) = self.shown.as_ref().map(|(gizmo, _)| gizmo.draw()) else { return };
        let mut mesh = Mesh { indices: drawn.indices, ..Mesh::default() };
        for (at, [red, green, blue, alpha]) in drawn.vertices.into_iter().zip(drawn.colors) {
            mesh.colored_vertex(at.into(), Rgba::from_rgba_premultiplied(red, green, blue, alpha).into());
        }
        ui.painter_at(rect).add(mesh);
    }
}
