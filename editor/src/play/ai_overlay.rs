//! Each character's state and path, drawn over the game.

use std::f32::consts::TAU;

use eframe::egui::text::TextFormat;
use glam::Quat;
use ridgeline_sim::{State, World, view::CharacterView};

use super::captions;
use crate::base::prelude::*;

/// Metres within which characters are labelled, and how many at most.
const LABEL_DISTANCE: f32 = 90.0;
const MAX_LABELS: usize = 16;
/// Keeps lines clear of the ground.
const LIFT: Vec3 = Vec3::new(0.0, 0.25, 0.0);

fn living<'a>(state: &'a State, world: &'a World) -> impl Iterator<Item = CharacterView<'a>> {
    state.characters(world).filter(|character| character.health > 0.0)
}

fn ring(overlay: &mut Overlay, centre: Vec3, radius: f32, colour: [u8; 4]) {
    overlay.curve(16, colour, |fraction| centre + Quat::from_rotation_y(fraction * TAU) * Vec3::X * radius);
}

pub(super) fn draw_paths(overlay: &mut Overlay, state: &State, world: &World) {
    for character in living(state, world) {
        let (colour, mut from) = (captions::activity(character.activity).1.to_array(), character.feet + LIFT);
        ring(overlay, from, character.kind.radius + 0.15, colour);
        for &point in character.path.iter().rev() {
            let to = point + LIFT;
            overlay.curve(6, colour, |fraction| {
                let on_way = from.lerp(to, fraction);
                // Over a rise, unless both ends are under the ground.
                let depth = |at: Vec3| world.terrain().height_at(at.x, at.z) + LIFT.y - at.y;
                on_way + Vec3::Y * if depth(from).min(depth(to)) > 1.0 { 0.0 } else { depth(on_way).max(0.0) }
            });
            from = to;
        }
        character.path.first().inspect(|&&goal| ring(overlay, goal + LIFT, 0.25, colour));
    }
}

/// The player has no model, so a free camera shows an outline, with a line along their aim.
pub(super) fn draw_player(overlay: &mut Overlay, state: &State, world: &World) {
    let (feet, eye, colour) = (state.player(world).feet, state.camera_view(world, 1.0), theme::ACCENT.to_array());
    let (top, radius) = (feet.with_y(eye.position.y + 0.15), world.definitions().player.radius);
    [0.02, 0.5, 1.0].into_iter().for_each(|fraction| ring(overlay, feet.lerp(top, fraction), radius, colour));
    for side in 0..8 {
        let out = Quat::from_rotation_y(side as f32 * TAU / 8.0) * Vec3::X * radius;
        overlay.line(feet + out, top + out, colour);
    }
    let aim = Camera { yaw: eye.yaw, pitch: eye.pitch, ..Camera::default() }.forward();
    overlay.line(eye.position, eye.position + aim * 3.0, colour);
}

/// The nearest come first, and those behind are moved up out of their way.
pub(super) fn label(painter: &Painter, camera: Camera, state: &State, session: &Session) {
    let (view, distance) = (painter.clip_rect(), |character: &CharacterView| character.feet.distance(camera.position));
    let placed = living(state, session.world()).filter(|it| distance(it) < LABEL_DISTANCE).filter_map(|character| {
        let head = character.feet + Vec3::Y * (character.kind.height + 0.2);
        let place = camera.project(head, view.aspect_ratio())?;
        Some((character, view.lerp_inside(vec2(place.x, place.y)))).filter(|(_, head)| view.contains(*head))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by(|(one, _), (other, _)| distance(one).total_cmp(&distance(other)));
    let mut taken: Vec<Rect> = Vec::new();
    for (character, head) in placed.into_iter().take(MAX_LABELS) {
        let (colour, mut job) = (captions::activity(character.activity).1, LayoutJob::default());
        let format = |colour| TextFormat::simple(FontId::proportional(12.0), colour);
        job.append(&captions::name(session, character.id), 0.0, format(Color32::WHITE));
        job.append(&captions::state(character.activity, character.reason), 8.0, format(colour));
        let text = painter.layout_job(job);
        let mut area = Align2::CENTER_BOTTOM.anchor_size(head - vec2(0.0, 8.0), text.size() + vec2(12.0, 7.0));
        while let Some(other) = taken.iter().find(|other| other.intersects(area)) {
            area = area.translate(vec2(0.0, other.top() - area.bottom() - 2.0));
        }
        taken.push(area);
        painter.line_segment([head, area.center_bottom()], (1.0, colour));
        painter.rect_filled(area, 4, Color32::from_black_alpha(190));
        painter.galley(area.min + vec2(6.0, 2.0), text, Color32::WHITE);
        let health = (character.health / character.kind.health).min(1.0) * (area.width() - 8.0);
        painter.rect_filled(Rect::from_min_size(area.left_bottom() + vec2(4.0, -3.5), vec2(health, 2.0)), 1, colour);
    }
}
