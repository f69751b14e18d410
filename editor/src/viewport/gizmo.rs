//! The move, rotate and scale handles.

use eframe::egui::{Color32, Mesh, Pos2, Rect, Rgba, Ui};
use glam::{DQuat, DVec3};
use ridgeline_editor_core::commands::{self, Placement};
use transform_gizmo_egui::{GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoVisuals, math::Transform};

use super::lens::Lens;
use crate::{
    desk::Desk,
    toolbox::{Mode, Toolbox},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Hover,
    Press,
    Hold,
}

/// None while there is nothing to show handles for.
#[derive(Default)]
pub(super) struct Gizmo(Option<transform_gizmo_egui::Gizmo>);

impl Gizmo {
    /// Lets go of the handle that is held.
    pub(super) fn reset(&mut self) {
        self.0 = None;
    }

    /// True if a handle is held. It is fed each pointer event itself, since a slow frame may hold a whole drag.
    pub(super) fn update(&mut self, ui: &Ui, desk: &mut Desk, lens: &Lens, at: Option<Pos2>, grip: Grip) -> bool {
        let (toolbox, placements) = (&desk.toolbox, commands::placements(&desk.session));
        let modes = match toolbox.mode {
            Mode::Move => GizmoMode::all_translate() - GizmoMode::TranslateView,
            Mode::Rotate => GizmoMode::all_rotate() - GizmoMode::RotateView,
            Mode::Scale => GizmoMode::ScaleX | GizmoMode::ScaleY | GizmoMode::ScaleZ | GizmoMode::ScaleUniform,
            _ => Default::default(),
        };
        if modes.is_empty() || placements.is_empty() {
            self.reset();
            return false;
        }
        let is_local = toolbox.local_axes || toolbox.mode == Mode::Scale;
        let gizmo = self.0.get_or_insert_default();
        gizmo.update_config(GizmoConfig {
            view_matrix: lens.camera.view_matrix().as_dmat4().into(),
            projection_matrix: lens.camera.projection(lens.rect.aspect_ratio(), 0.1, 10_000.0).as_dmat4().into(),
            viewport: lens.rect,
            modes,
            orientation: if is_local { GizmoOrientation::Local } else { GizmoOrientation::Global },
            snapping: toolbox.snaps != ui.input(|input| input.modifiers.command),
            snap_distance: Toolbox::GRID,
            snap_angle: Toolbox::ANGLE.to_radians(),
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
        let interaction = GizmoInteraction {
            cursor_pos: at.unwrap_or_default().into(),
            hovered: at.is_some(),
            drag_started: grip == Grip::Press,
            dragging: grip != Grip::Hover,
        };
        let Some((_, moved)) = gizmo.update(interaction, &placements.iter().map(to_gizmo).collect::<Vec<_>>()) else {
            return false;
        };
        let name = toolbox.mode.icon_and_name().1;
        commands::set_placements(&mut desk.session, name, &moved.iter().map(from_gizmo).collect::<Vec<_>>());
        true
    }

    pub(super) fn paint(&self, ui: &Ui, rect: Rect) {
        let Some(drawn) = self.0.as_ref().map(|gizmo| gizmo.draw()) else { return };
        let mut mesh = Mesh { indices: drawn.indices, ..Mesh::default() };
        for (at, [red, green, blue, alpha]) in drawn.vertices.into_iter().zip(drawn.colors) {
            mesh.colored_vertex(at.into(), Rgba::from_rgba_premultiplied(red, green, blue, alpha).into());
        }
        ui.painter_at(rect).add(mesh);
    }
}

fn to_gizmo(placement: &Placement) -> Transform {
    let Placement { position, orientation, scale } = placement;
    Transform::from_scale_rotation_translation(scale.as_dvec3(), orientation.as_dquat(), position.as_dvec3())
}

fn from_gizmo(transform: &Transform) -> Placement {
    Placement {
        position: DVec3::from(transform.translation).as_vec3(),
        orientation: DQuat::from(transform.rotation).as_quat(),
        scale: DVec3::from(transform.scale).as_vec3(),
    }
}
