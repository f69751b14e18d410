//! Draws waypoints, routes and paths over the level.

use ridgeline_editor_core::{tools::guides::GuideDrawing, waypoints::WaypointMode};
use ridgeline_formats::project::object::Patrol;

use super::tool::{WAYPOINTS, WaypointEditor};
use crate::base::prelude::*;

/// How many enemies have their routes or their senses drawn at once.
pub(crate) const MAX_ENEMIES: usize = 12;

pub(crate) fn enemies(session: &Session, ids: impl IntoIterator<Item = Id>) -> impl Iterator<Item = &Object> {
    let objects = ids.into_iter().filter_map(|id| session.document.level().objects.get(&id));
    objects.filter(|object| matches!(object.kind, ObjectKind::Enemy(_)))
}

impl WaypointEditor {
    pub(crate) fn draw(
        &mut self,
        drawing: &mut GuideDrawing,
        editor: &EditorContext,
        pointer: Option<&Pointer>,
        shows_all: bool,
    ) {
        let (session, is_active) = (&editor.session, editor.tool == WAYPOINTS);
        if let Some(ends) = self.tool.path_ends(session, pointer).filter(|_| is_active) {
            drawing.path(session, ends, &mut self.search);
        }
        let selected = enemies(session, session.selection.iter().copied()).take(MAX_ENEMIES);
        let patrolled = selected.filter_map(|object| {
            let ObjectKind::Enemy(Enemy { patrol: Patrol::Route(route), .. }) = object.kind else { return None };
            Some(route)
        });
        let is_adding_stops = is_active && self.tool.mode() == WaypointMode::Route;
        let is_listed = std::mem::take(&mut self.shows_selected_route);
        let routes: BTreeSet<Id> = patrolled.chain(self.tool.route.filter(|_| is_adding_stops || is_listed)).collect();
        for route in routes.iter().filter_map(|id| session.document.level().routes.get(id)) {
            drawing.route(session, route, &mut self.search);
        }
        let broken_links = &editor.checks.report().broken_links;
        drawing.waypoints(session, editor.view.camera.position, shows_all || is_active, broken_links);
    }
}
