//! All that is painted over the scene during play.

mod compass;
mod context;
mod feedback;
mod menus;
mod messages;
mod readouts;
mod signs;
mod status;

pub(crate) use context::HudContext;
pub(crate) use feedback::HudFeedback;

use crate::ui::Canvas;

pub(crate) fn paint(canvas: &Canvas, hud: &HudContext, feedback: &HudFeedback) {
    let (is_playing, menu) = (!hud.eye.scripted && hud.state.outcome().is_none(), hud.state.menu(hud.world));
    if hud.eye.scripted {
        messages::letterbox(canvas, hud);
    } else if is_playing {
        if menu.is_none() {
            signs::paint(canvas, hud);
            messages::prompt(canvas, hud);
        }
        status::paint(canvas, hud);
        compass::paint(canvas, hud);
        messages::objectives(canvas, hud);
        let below_readouts = readouts::paint(canvas, hud);
        if hud.first_level {
            messages::controls_help(canvas, hud, below_readouts);
        }
        feedback.paint(canvas, hud);
    }
    let above_subtitles = messages::subtitles(canvas, hud);
    if let Some(menu) = menu.filter(|_| is_playing) {
        menus::paint(canvas, hud, &menu, above_subtitles);
    }
}
