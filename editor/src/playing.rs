//! Play in the editor: the game's own play view, on the world and stage that are already there.

use eframe::egui::{Context, Ui};
use glam::Vec3;
use ridgeline_editor_core::overlay::Overlay;
use ridgeline_runtime::play::{PlayView, Status, Trial};
use ridgeline_sim::Outcome;

use crate::{
    action::Action,
    desk::{self, Desk},
};

/// It holds copies, so nothing that happens in play can reach the document.
pub(crate) struct Playing(PlayView);

impl Playing {
    /// `from_here` starts on whatever is below the camera.
    pub(crate) fn start(desk: &Desk, from_here: bool) -> Self {
        let (session, camera) = (&desk.session, desk.navigator.camera);
        let (document, terrain) = (&session.document, &session.document.level().terrain);
        let start = from_here.then(|| {
            let inside = glam::Vec2::new(camera.position.x, camera.position.z).clamp(glam::Vec2::ZERO, terrain.size());
            let above = Vec3::new(inside.x, camera.position.y, inside.y);
            let ground = above.with_y(terrain.height_at(above.x, above.z));
            (session.surface_along(above, Vec3::NEG_Y, &[]).unwrap_or(ground), camera.yaw)
        });
        Self(PlayView::in_editor(Trial {
            project: document.project().clone(),
            level_name: document.level_name().into(),
            level: document.level().clone(),
            world: session.world().clone(),
            assets: session.assets().clone(),
            stage: desk.stage.clone(),
            start,
        }))
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (state, world) = (self.0.state(), desk.session.world());
        let mut overlay = Overlay::default();
        overlay.volumes_in_play(&desk.session, state, state.player(world).feet, desk.shown);
        self.0.set_lines(desk::lines(overlay));
        if self.0.show(ui) == Status::Left {
            desk.actions.push(Action::Stop);
        }
    }

    pub(crate) fn is_won(&self) -> bool {
        matches!(self.0.state().outcome(), Some(Outcome::Finished { .. } | Outcome::Won))
    }

    pub(crate) fn stop(mut self, context: &Context) {
        self.0.release_mouse(context);
    }
}
