//! Objectives, subtitles, interaction prompts, the controls help and the letterbox.

use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use ridgeline_formats::player::options::InputAction;
use ridgeline_sim::{
    TICK,
    view::{UseAction, WeaponPhase},
};

use super::context::{HudContext, MARGIN};
use crate::{
    input::bindings,
    ui::{Canvas, TextStyle},
};

const MAX_OBJECTIVES: usize = 6;
const CONTROLS_HELP_SECONDS: f32 = 8.0;

pub(super) fn objectives(canvas: &Canvas, hud: &HudContext) {
    let theme = canvas.theme;
    let width = (canvas.area.width() * 0.5 - 270.0).min(320.0);
    let mut at = pos2(MARGIN + 20.0, MARGIN - 12.0);
    for objective in hud.state.objectives(hud.world).filter(|objective| !objective.done).take(MAX_OBJECTIVES) {
        let style = TextStyle::body(17.0, theme.text).shadowed().wrapped(width);
        let text = &hud.text(objective.text, canvas);
        let size = canvas.measure(text, style);
        let panel = Rect::from_min_size(at - vec2(26.0, 4.0), size + vec2(110.0, 5.0));
        canvas.horizontal_gradient(panel, theme.shade(0.6), Color32::TRANSPARENT);
        canvas.diamond(at + vec2(-13.0, 10.0), 5.0, theme.accent);
        canvas.text(at, Align2::LEFT_TOP, text, style);
        at.y += size.y + 8.0;
    }
}

/// Returns where the free part of the screen ends, above them and the gauges.
pub(super) fn subtitles(canvas: &Canvas, hud: &HudContext) -> f32 {
    let Some(line) = hud.state.dialogue(hud.world) else { return canvas.area.bottom() - 96.0 };
    let (theme, speaker, text) = (canvas.theme, &hud.text(&line.speaker, canvas), &hud.text(&line.text, canvas));
    let style = TextStyle::body(21.0, theme.text).shadowed().wrapped((canvas.area.width() - 300.0).min(680.0));
    let speaker_style = TextStyle::heading(14.0, theme.accent);
    let speaker_height = if speaker.is_empty() { 0.0 } else { 22.0 };
    let size = canvas.measure(text, style) + vec2(0.0, speaker_height);
    let rect = Align2::CENTER_BOTTOM.anchor_size(canvas.area.center_bottom() - vec2(0.0, 118.0), size);
    canvas.band(rect.expand2(vec2(size.x * 0.25 + 70.0, 9.0)), theme.shade(0.7));
    canvas.text(rect.center_top(), Align2::CENTER_TOP, speaker, speaker_style);
    canvas.text(rect.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_BOTTOM, text, style);
    rect.top() - 14.0
}

pub(super) fn prompt(canvas: &Canvas, hud: &HudContext) {
    let at = canvas.area.center() + vec2(0.0, 64.0);
    let held = hud.state.held_weapon(hud.world, 1.0).filter(|held| held.phase == WeaponPhase::Ready);
    let (action, text) = match (hud.state.usable(hud.world), held.map(|held| (held.loaded, held.spare))) {
        (Some(UseAction::Open), _) => (Some(InputAction::Use), canvas.word("prompt-open")),
        (Some(UseAction::Close), _) => (Some(InputAction::Use), canvas.word("prompt-close")),
        (Some(UseAction::Trigger("")), _) => (Some(InputAction::Use), canvas.word("action-use")),
        (Some(UseAction::Trigger(prompt)), _) => (Some(InputAction::Use), hud.text(prompt, canvas).into()),
        (Some(UseAction::Locked(key)), _) => {
            (None, canvas.theme.language.word_with("prompt-locked", &[("key", canvas.translate(key).into())]))
        }
        (Some(UseAction::Read), _) => (Some(InputAction::Use), canvas.word("prompt-read")),
        (None | Some(UseAction::Hidden), Some((Some(0) | None, Some(0)))) => (None, canvas.word("no-ammunition")),
        (None | Some(UseAction::Hidden), Some((Some(0), _))) => {
            (Some(InputAction::Reload), canvas.word("action-reload"))
        }
        _ => return,
    };
    let (style, shade) = (TextStyle::body(19.0, canvas.theme.text).shadowed(), canvas.theme.shade(0.55));
    let control = action.map(|action| hud.control(action, canvas));
    let band = |width: f32| canvas.band(Rect::from_center_size(at, vec2(width * 1.4 + 60.0, 38.0)), shade);
    if let Some(control) = control {
        let width = canvas.hint_width(&control, &text, style.size);
        band(width);
        canvas.hint(at + Vec2::LEFT * width * 0.5, &control, &text, style.size);
    } else {
        band(canvas.measure(&text, style).x);
        canvas.text(at, Align2::CENTER_CENTER, &text, style);
    }
}

/// Names the main controls for the first few seconds.
pub(super) fn controls_help(canvas: &Canvas, hud: &HudContext, top: f32) {
    use InputAction::{Crouch, Fire, Forward, Jump, Run, SecondFire, Torch, Use};
    let left = CONTROLS_HELP_SECONDS - hud.state.tick() as f32 * TICK;
    if left <= 0.0 {
        return;
    }
    let control = |action| hud.control(action, canvas);
    let pause = if hud.on_pad { "Start".into() } else { canvas.word("key-escape") };
    let held = hud.state.held_weapon(hud.world, 1.0);
    let has_second = held.is_some_and(|held| held.kind.second_fire.is_some() || held.kind.zoom.is_some());
    let named = [Forward, Run, Jump, Crouch, Fire].into_iter().chain(has_second.then_some(SecondFire)).chain([Use]);
    let named = named.chain(hud.world.definitions().player.torch.as_ref().map(|_| Torch));
    let mut hints =
        Vec::from_iter(named.map(|action| (control(action), bindings::action_name(action, &canvas.theme.language))));
    hints.push((pause, canvas.word("hint-pause")));
    let width = hints.iter().map(|(control, label)| canvas.hint_width(control, label, 14.0)).fold(0.0, f32::max);
    let canvas = canvas.faded(left);
    let mut at = pos2(canvas.area.right() - 20.0 - width, top + 28.0);
    let panel =
        Rect::from_min_max(at - vec2(16.0, 20.0), pos2(canvas.area.right(), at.y + hints.len() as f32 * 26.0 - 6.0));
    canvas.fill(panel, canvas.theme.shade(0.65));
    for (control, label) in hints {
        canvas.hint(at, &control, &label, 14.0);
        at.y += 26.0;
    }
}

/// Frames a fly-through.
pub(super) fn letterbox(canvas: &Canvas, hud: &HudContext) {
    let (area, height) = (canvas.area, canvas.area.height() * 0.11);
    canvas.fill(area.with_max_y(height), Color32::BLACK);
    canvas.fill(area.with_min_y(area.bottom() - height), Color32::BLACK);
    let (control, skip) = (hud.control(InputAction::Jump, canvas), canvas.word("hint-skip"));
    let at = area.right_bottom() - vec2(MARGIN + canvas.hint_width(&control, &skip, 14.0), height * 0.5);
    canvas.faded(0.7).hint(at, &control, &skip, 14.0);
}
