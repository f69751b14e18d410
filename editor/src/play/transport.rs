//! The buttons above the timeline, and their keys.

use ridgeline_editor_core::playtest::play_history::PlayHistory;
use ridgeline_runtime::play::PlayView;
use ridgeline_sim::TICKS_PER_SECOND;

use super::captions::clock;
use crate::base::prelude::*;

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const SECOND: i32 = TICKS_PER_SECOND as i32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    PlayOrPause,
    /// One tick on, even past the end of the recording.
    Step,
    Move(i32),
    Seek(u32),
    Speed(f32),
    TakeControl,
    Restart,
    FreeCamera,
    LookAt(Vec3),
    Invulnerable,
    ShowAi,
    Script,
    Options,
}

impl Request {
    /// Those whose keys were pressed in this frame.
    pub(super) fn pressed(context: &Context) -> Vec<Self> {
        let of = |event: &Event| {
            let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
            Some(match key {
                Key::ArrowLeft => Self::Move(if modifiers.shift { -SECOND } else { -1 }),
                Key::ArrowRight if modifiers.shift => Self::Move(SECOND),
                Key::ArrowRight => Self::Step,
                // A jump that was held as the game paused must not set it going again.
                _ if repeat => return None,
                Key::Space => Self::PlayOrPause,
                Key::Home => Self::Seek(0),
                Key::End => Self::Seek(u32::MAX),
                Key::Enter => Self::TakeControl,
                Key::F => Self::FreeCamera,
                Key::I => Self::Invulnerable,
                Key::M => Self::ShowAi,
                _ => return None,
            })
        };
        context.input(|input| input.events.iter().filter_map(of).collect())
    }
}

pub(super) fn is_at_end(view: &PlayView) -> bool {
    view.state().tick() >= *view.recorder().ticks().end()
}

pub(super) struct Transport<'a> {
    pub view: &'a PlayView,
    pub history: &'a PlayHistory,
    pub speed: f32,
    pub is_free: bool,
    /// None in a project that has no scripts.
    pub shows_script: Option<bool>,
}

impl Transport<'_> {
    pub(super) fn show(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        ui.horizontal(|ui| {
            self.motion(ui, requests);
            ui.separator();
            self.toggles(ui, requests);
            at_right(ui, |ui| {
                add(ui, requests, Button::new(icon::GEAR), ("Game options", ""), Request::Options);
                let restart = Button::new(icon::ARROW_COUNTER_CLOCKWISE);
                add(ui, requests, restart, ("Restart the level", ""), Request::Restart);
                if let Some(aid) = self.view.recorder().assist_reason() {
                    ui.add(Label::new(RichText::new(format!("No proof: {aid}")).weak()).truncate());
                }
            });
        });
    }

    fn motion(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let is_moving = self.view.is_in_control() || self.view.replay_speed().is_some_and(|speed| speed > 0.0);
        let (symbol, name) =
            if is_moving { (icon::PAUSE, ("Pause", "Space")) } else { (icon::PLAY, ("Watch", "Space")) };
        for (symbol, name, request) in [
            (icon::SKIP_BACK, ("To the beginning", "Home"), Request::Seek(0)),
            (icon::CARET_LEFT, ("One tick back", "Left"), Request::Move(-1)),
            (symbol, name, Request::PlayOrPause),
            (icon::CARET_RIGHT, ("One tick on", "Right"), Request::Step),
            (icon::SKIP_FORWARD, ("To the end", "End"), Request::Seek(u32::MAX)),
        ] {
            add(ui, requests, Button::new(symbol), name, request);
        }
        ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{}×", self.speed)).show_ui(ui, |ui| {
            let chosen = |speed: &f32| ui.selectable_label(*speed == self.speed, format!("{speed}×")).clicked();
            requests.extend(SPEEDS.into_iter().filter(chosen).map(Request::Speed));
        });
        let (tick, last) = (self.view.state().tick(), *self.view.recorder().ticks().end());
        let hundredths = tick % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
        ui.monospace(format!("{}.{hundredths:02} / {}", clock(tick), clock(last)))
            .on_hover_text(format!("Tick {tick}"));
    }

    fn toggles(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        ui.add_enabled_ui(!self.view.is_in_control() && self.view.state().outcome().is_none(), |ui| {
            let button = theme::main_button(format!("{}  Take control", icon::GAME_CONTROLLER));
            add(ui, requests, button, ("Take control, in place of all that follows", "Enter"), Request::TakeControl);
        });
        let PlayHistory { invulnerable, show_ai, .. } = *self.history;
        for (is_on, symbol, name, tip, request) in [
            (self.is_free, icon::VIDEO_CAMERA, "Free camera", ("Free camera", "F"), Request::FreeCamera),
            (invulnerable, icon::SHIELD, "Invulnerable", ("Invulnerable from now on", "I"), Request::Invulnerable),
            (show_ai, icon::BRAIN, "AI", ("Enemies' states and paths during play too", "M"), Request::ShowAi),
        ] {
            add(ui, requests, Button::new(format!("{symbol}  {name}")).selected(is_on), tip, request);
        }
        if let Some(is_shown) = self.shows_script {
            let button = Button::new(format!("{}  Script", icon::CODE)).selected(is_shown);
            add(ui, requests, button, ("Edit a script beside the game", ""), Request::Script);
        }
    }
}

/// `name` is its tooltip, and what a screen reader calls it.
fn add(ui: &mut Ui, requests: &mut Vec<Request>, button: Button, (name, key): (&str, &str), request: Request) {
    let response = ui.add(button).on_hover_text(format!("{name}   {key}").trim_end());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    requests.extend(response.clicked().then_some(request));
}
