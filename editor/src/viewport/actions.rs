//! Carries out each `ViewAction`.

use super::Viewport;
use crate::base::prelude::*;

impl Viewport {
    pub(crate) fn perform(&mut self, action: ViewAction, editor: &mut EditorContext) {
        let (session, view, shown) = (&editor.session, &mut editor.view, &mut self.shown);
        match action {
            ViewAction::Focus => {
                if let Some(sphere) = picking::selection_sphere(session) {
                    view.focus(sphere);
                }
            }
            ViewAction::Look(axis) => {
                let camera = view.camera;
                let ahead = || session.working_point(camera.position, camera.forward());
                let in_view = picking::selection_sphere(session).map(|sphere| sphere.centre).filter(|&centre| {
                    camera.project(centre, 1.5).is_some_and(|at| at.min_element() > 0.0 && at.max_element() < 1.0)
                });
                view.look_from(axis, in_view.or_else(ahead));
                editor.actions.push(Action::ShowPanel(Tab::Viewport));
            }
            ViewAction::ToggleCutAway => view.toggle_cut(transform::pivot(session).map(|pivot| pivot.position)),
            ViewAction::ToggleBoxes => shown.boxes ^= true,
            ViewAction::ToggleSpheres => shown.spheres ^= true,
            ViewAction::ToggleColliders => shown.collision ^= true,
            ViewAction::ToggleHitBoxes => shown.hit_boxes ^= true,
            ViewAction::ToggleOverlaps => shown.overlaps ^= true,
            ViewAction::ToggleZonesInPlay => shown.zones_in_play ^= true,
            ViewAction::ToggleSelectionOnly => shown.selection_only ^= true,
            ViewAction::ToggleWaypoints => shown.waypoints ^= true,
            ViewAction::ToggleShadows => self.hides_shadows ^= true,
            ViewAction::ToggleWorkLight => self.has_work_light ^= true,
        }
    }
}
