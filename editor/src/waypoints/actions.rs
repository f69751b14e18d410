//! Carries out each `WaypointAction`: filling an area in the background, and laying waypoints along a walk.

use glam::Vec2;
use ridgeline_editor_core::waypoints::{self, Fill, WaypointMode};
use ridgeline_sim::view::PlayerView;

use super::tool::{WAYPOINTS, WaypointEditor};
use crate::base::prelude::*;

/// Metres between the footsteps that are kept, and how many of the latest are drawn.
const FOOTSTEP_SPACING: f32 = 0.25;
const DRAWN_FOOTSTEPS: usize = 2000;

impl WaypointEditor {
    pub(crate) fn perform(&mut self, action: WaypointAction, editor: &mut EditorContext) {
        match action {
            WaypointAction::FillLevel => {
                self.tool.set_mode(WaypointMode::Fill);
                editor.actions.push(ToolAction::Use(WAYPOINTS));
                self.start_fill(editor, None);
            }
            WaypointAction::RecordWalk => {
                self.footsteps = Some(Vec::new());
                editor.actions.push(PlayAction::PlayFromHere);
            }
            WaypointAction::FinishWalk => {
                if let Some(footsteps) = self.footsteps.take().filter(|footsteps| footsteps.len() > 1) {
                    let laid = waypoints::place_along(&mut editor.session, &footsteps, self.tool.paint.spacing);
                    editor.messages.info(format!("Laid {laid} waypoints along your walk"));
                }
            }
            WaypointAction::SelectRoute(route) => self.tool.route = Some(route),
        }
    }

    /// Once a frame.
    pub(crate) fn update_fill(&mut self, editor: &mut EditorContext) {
        if let Some(area) = self.tool.area_to_fill.take() {
            self.start_fill(editor, Some(area));
        }
        let Some(job) = &self.filling else { return };
        // A fill that ends in the middle of a drag would cut that gesture in two.
        let is_dragging = editor.window.input(|input| input.pointer.any_down());
        let Some(Poll::Ready(result)) = (!is_dragging).then(|| job.poll()) else {
            return editor.window.request_repaint_after_secs(0.1);
        };
        self.filling = None;
        match result {
            Some(Ok(filling)) if filling.counts() == (0, 0) => editor.messages.info("There was nothing left to fill"),
            Some(Ok(filling)) => {
                filling.apply(&mut editor.session.document);
                let (waypoints, links) = filling.counts();
                editor.messages.info(format!("Added {waypoints} waypoints and {links} links"));
            }
            Some(Err(error)) => editor.messages.warn(format!("Nothing was filled: {error}")),
            None => editor.messages.error("Nothing was filled: Ridgeline hit an internal error"),
        }
    }

    fn start_fill(&mut self, editor: &mut EditorContext, area: Option<[Vec2; 2]>) {
        editor.refresh();
        let EditorContext { session, window, .. } = editor;
        let fill = Fill::new(session.document.level(), session.world().clone(), area, self.fill_spacing);
        self.filling = Some(Job::start(window, move |progress| fill.plan(&progress.reporter())));
        window.request_repaint();
    }

    /// For each frame of play.
    pub(crate) fn record_footstep(&mut self, player: &PlayerView, overlay: &mut Overlay) {
        let Some(footsteps) = &mut self.footsteps else { return };
        let has_moved = footsteps.last().is_none_or(|last| last.distance(player.feet) > FOOTSTEP_SPACING);
        if has_moved && player.on_ground && !player.swimming {
            footsteps.push(player.feet);
        }
        for ends in footsteps.windows(2).rev().take(DRAWN_FOOTSTEPS) {
            overlay.line(ends[0] + Vec3::Y * 0.1, ends[1] + Vec3::Y * 0.1, [70, 225, 255, 255]);
        }
    }
}
