//! Draws waypoints, routes, paths and senses over the level, with their words.

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use eframe::egui::{Color32, Pos2, Rect, Ui, vec2};
use glam::{Vec3, Vec3Swizzles};
use ridgeline_editor_core::tools::{
    Pointer, WaypointMode,
    guides::{GuideDrawing, GuideLabel},
};
use ridgeline_formats::{
    images::Image,
    project::{
        Id,
        object::{ObjectKind, Patrol},
    },
};
use ridgeline_runtime::render::{FrameView, Sprite, SpriteFacing};

use super::plates::Plates;
use crate::{
    desk::{self, Desk},
    toolbox::Mode,
};

/// Enemies whose senses and routes are drawn at once, and the metres from the camera within which they are.
const MOST_ENEMIES: usize = 12;
const ENEMY_DISTANCE: f32 = 120.0;
const MOST_LABELS: usize = 40;
static TILE: LazyLock<Arc<Image>> = LazyLock::new(|| Image::from_fn(1, 1, |_, _| [255; 4]).into());

/// Adds the lines to `view`, and gives the words to paint over it.
pub(super) fn add_to(view: &mut FrameView, desk: &mut Desk, pointer: Option<&Pointer>) -> Vec<GuideLabel> {
    let Desk { session, toolbox, guides, .. } = desk;
    let (level, eye, mut sketch) = (session.document.level(), view.camera.position, GuideDrawing::default());
    let (in_hand, report) = (toolbox.mode == Mode::Waypoints, guides.checks.report());
    if let Some(ends) = toolbox.waypoints.path_ends(session, pointer).filter(|_| in_hand) {
        sketch.path(session, ends, &mut guides.search);
    }

    let enemy = |id: Id| level.objects.get(&id).filter(|object| matches!(object.kind, ObjectKind::Enemy(_)));
    let selected: Vec<_> = session.selection.iter().copied().filter_map(enemy).take(MOST_ENEMIES).collect();
    let patrolled = selected.iter().filter_map(|object| {
        if let ObjectKind::Enemy(enemy) = &object.kind
            && let Patrol::Route(route) = enemy.patrol
        {
            Some(route)
        } else {
            None
        }
    });
    let is_adding_stops = in_hand && toolbox.waypoints.mode() == WaypointMode::Route;
    let is_listed = std::mem::take(&mut guides.shows_chosen_route);
    let drawn = toolbox.waypoints.route.filter(|_| is_adding_stops || is_listed);
    let routes: BTreeSet<Id> = patrolled.chain(drawn).collect();
    for route in routes.iter().filter_map(|id| level.routes.get(id)) {
        sketch.route(session, route, &mut guides.search);
    }
    sketch.waypoints(session, eye, desk.shown.waypoints || in_hand, &report.broken_links);

    if guides.shows_senses {
        let mut near: Vec<_> = session.document.near(eye.xz(), ENEMY_DISTANCE).filter_map(enemy).collect();
        near.sort_by(|a, b| a.position.distance(eye).total_cmp(&b.position.distance(eye)));
        let shown = if selected.is_empty() { &near } else { &selected };
        shown.iter().take(MOST_ENEMIES).for_each(|object| sketch.perception(session, object, shown.len() == 1));
    }
    if guides.shows_reach {
        sketch.reach(&report.reach, &level.terrain, eye);
    }
    view.sprites.extend(sketch.quads.iter().map(|tile| Sprite {
        texture: Some(TILE.clone()),
        centre: tile.centre,
        size: 1.0,
        facing: SpriteFacing::Flat { halves: tile.half_axes },
        colour: tile.colour,
        additive: false,
    }));
    view.lines.extend(desk::lines(sketch.overlay));
    sketch.labels
}

/// Leaves out those that would cover an earlier one.
pub(super) fn paint(ui: &Ui, rect: Rect, labels: &[GuideLabel], on_screen: impl Fn(Vec3) -> Option<Pos2>) {
    let mut plates = Plates::new(ui.painter_at(rect), 1);
    for label in labels {
        let Some(above) = on_screen(label.position).filter(|&at| rect.contains(at)) else { continue };
        let colour =
            Color32::from_rgb(label.colour[0], label.colour[1], label.colour[2]).lerp_to_gamma(Color32::WHITE, 0.35);
        plates.stand(above - vec2(0.0, 4.0), &label.text, colour);
        if plates.count() == MOST_LABELS {
            break;
        }
    }
}
