//! The strip of bearings at the top, with a mark for each place to go.

use egui::{Align2, Rect, Vec2, pos2, vec2};
use glam::Vec3;
use ridgeline_sim::view::CameraView;

use super::context::HudContext;
use crate::ui::{Canvas, TextStyle};

const HALF_WIDTH: f32 = 190.0;
/// Degrees from the middle to either end.
const HALF_SPAN: f32 = 80.0;
const MIDDLE: f32 = 34.0;

/// Degrees to the right of where the eye looks, from -180 to 180.
pub(super) fn bearing(eye: &CameraView, position: Vec3) -> f32 {
    let direction = position - eye.position;
    wrap(eye.yaw + direction.x.atan2(-direction.z).to_degrees())
}

fn wrap(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

pub(super) fn paint(canvas: &Canvas, hud: &HudContext) {
    let theme = canvas.theme;
    let position = |degrees: f32| pos2(canvas.area.center().x + degrees / HALF_SPAN * HALF_WIDTH, MIDDLE);
    canvas.band(Rect::from_center_size(position(0.0), vec2(HALF_WIDTH * 2.2, 26.0)), theme.shade(0.55));
    for tick in 0..24 {
        let degrees = wrap(hud.eye.yaw + tick as f32 * 15.0);
        if degrees.abs() < HALF_SPAN {
            let (canvas, at) = (canvas.faded(2.5 * (1.0 - degrees.abs() / HALF_SPAN)), position(degrees));
            if tick % 6 == 0 {
                let letter = canvas.word(["north", "east", "south", "west"][tick / 6]);
                canvas.text(at, Align2::CENTER_CENTER, &letter, TextStyle::heading(16.0, theme.text));
            } else {
                let half = vec2(0.0, if tick % 3 == 0 { 6.0 } else { 3.0 });
                canvas.line([at - half, at + half], 1.5, theme.text.gamma_multiply(0.7));
            }
        }
    }
    canvas.arrow(position(0.0) - vec2(0.0, 18.0), Vec2::DOWN * 4.0, theme.text);

    let open = || hud.state.objectives(hud.world).filter(|objective| !objective.done);
    let mut goals: Vec<Vec3> = open().filter_map(|objective| objective.target).collect();
    if open().next().is_none() {
        goals.extend(hud.state.exits(hud.world).map(|exit| Vec3::from(exit.translation)));
    }
    for goal in goals {
        let degrees = bearing(&hud.eye, goal);
        let at = position(degrees.clamp(-HALF_SPAN, HALF_SPAN));
        if degrees.abs() > HALF_SPAN {
            canvas.arrow(at, Vec2::RIGHT * 7.0 * degrees.signum(), theme.accent);
        } else {
            canvas.diamond(at, 9.5, theme.backdrop);
            canvas.diamond(at, 7.5, theme.accent);
            let metres = goal.distance(hud.eye.position).round() as u32;
            let metres = theme.language.word_with("metres", &[("count", metres.into())]);
            canvas.label(at + vec2(0.0, 17.0), Align2::CENTER_TOP, &metres, TextStyle::body(14.0, theme.text));
        }
    }
}
