//! All that is painted over the scene during play.

mod compass;
mod feedback;
mod scene;
mod status;
mod story;

pub(crate) use feedback::Feedback;
pub(crate) use scene::Scene;

use crate::ui::Canvas;

pub(crate) fn paint(canvas: &Canvas, scene: &Scene, feedback: &Feedback) {
    if scene.eye.scripted {
        story::letterbox(canvas, scene);
    } else if scene.state.outcome().is_none() {
        status::paint(canvas, scene);
        compass::paint(canvas, scene);
        story::objectives(canvas, scene);
        story::prompt(canvas, scene);
        if scene.first_level {
            story::primer(canvas, scene);
        }
        feedback.paint(canvas, &scene.eye);
    }
    story::dialogue(canvas, scene);
}
