//! All that is painted over the scene during play.

mod compass;
mod context;
mod feedback;
mod messages;
mod status;

pub(crate) use context::HudContext;
pub(crate) use feedback::HudFeedback;

use crate::ui::Canvas;

pub(crate) fn paint(canvas: &Canvas, hud: &HudContext, feedback: &HudFeedback) {
    if hud.eye.scripted {
        messages::letterbox(canvas, hud);
    } else if hud.state.outcome().is_none() {
        status::paint(canvas, hud);
        compass::paint(canvas, hud);
        messages::objectives(canvas, hud);
        messages::prompt(canvas, hud);
        if hud.first_level {
            messages::controls_help(canvas, hud);
        }
        feedback.paint(canvas, &hud.eye);
    }
    messages::subtitles(canvas, hud);
}
