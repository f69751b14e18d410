//! Labels over things in the level.

use egui::{Align2, Rect, Vec2, pos2, vec2};
use glam::Vec3;
use ridgeline_formats::project::behaviours::Behaviour;

use super::context::HudContext;
use crate::ui::{Canvas, TextStyle};

const MAX_SIGNS: usize = 12;
/// Metres above its object.
const CLEARANCE: f32 = 0.2;
/// The last part of its range, over which a sign fades.
const FADE: f32 = 0.25;

pub(super) fn paint(canvas: &Canvas, hud: &HudContext) {
    let (eye, area) = (hud.camera.position, canvas.area);
    let mut signs = Vec::from_iter(hud.state.behaviours(hud.world, hud.blend).filter_map(|view| {
        let Behaviour::Sign(sign) = view.behaviour else { return None };
        let bounds = view.bounds.transformed(&view.transform);
        let anchor = bounds.centre().with_y(bounds.max.y) + Vec3::Y * CLEARANCE;
        let (distance, at) = (anchor.distance(eye), hud.camera.project(anchor, area.aspect_ratio())?);
        let at = pos2(at.x * area.width(), at.y * area.height());
        (distance < sign.range && area.expand(150.0).contains(at)).then_some((distance, at, anchor, view.object, sign))
    }));
    signs.sort_by(|a, b| a.0.total_cmp(&b.0));
    signs.retain(|&(distance, _, anchor, object, _)| {
        let hit = hud.state.raycast_between(hud.world, eye, anchor);
        hit.is_none_or(|hit| hit.object == Some(object) || hit.distance > distance - CLEARANCE)
    });
    let mut shown: Vec<Rect> = Vec::new();
    for (distance, at, _, _, sign) in signs.into_iter().take(MAX_SIGNS) {
        let (text, size) = (hud.text(&sign.text, canvas), (13.0 + 45.0 * hud.eye.zoom / distance).min(24.0));
        let style = TextStyle::body(size, canvas.theme.text).wrapped(size * 18.0);
        let padding = vec2(size * 0.6, size * 0.2);
        let plate =
            Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 7.0), canvas.measure(&text, style) + padding * 2.0);
        // The nearer of two is the one to read.
        if text.trim().is_empty() || shown.iter().any(|nearer| nearer.intersects(plate)) {
            continue;
        }
        let canvas = canvas.faded((1.0 - distance / sign.range) / FADE);
        canvas.fill(plate, canvas.theme.shade(0.78));
        canvas.fill(plate.with_min_y(plate.bottom() - 1.5), canvas.theme.accent);
        canvas.arrow(plate.center_bottom() + vec2(0.0, 3.0), Vec2::DOWN * 4.5, canvas.theme.accent);
        canvas.text(plate.center() + vec2(0.0, size * 0.1), Align2::CENTER_CENTER, &text, style);
        shown.push(plate);
    }
}
