//! All that is painted over the scene during play.

mod compass;
mod context;
mod feedback;
mod messages;
mod status;

pub(crate) use context::HudContext;
pub(crate) use feedback::HudFeedback;

use crate::ui::Canvas;

pub(crate) fn paint(canvas: &Canvas, scene: &HudContext, feedback: &HudFeedback) {
    if scene.eye.scripted {
        messages::letterbox(canvas, scene);
    } else if scene.state.outcome().is_none() {
        status::paint(canvas, scene);
        compass::paint(canvas, scene);
        messages::objectives(canvas, scene);
        messages::prompt(canvas, scene);
        if scene.first_level {
            messages::controls_help(canvas, scene);
        }
        feedback.paint(canvas, &scene.eye);
    }
    messages::subtitles(canvas, scene);
}
