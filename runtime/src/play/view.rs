//! One frame of the game: input in; picture, HUD, menu and sound out.

use std::sync::Arc;

use eframe::{
    egui::{Align2, Context, EventFilter, Rect, Sense, Ui, ViewportCommand, vec2},
    glow,
};
use glam::Vec3;
use ridgeline_formats::{
    assets::Assets,
    options::Control,
    project::{Level, Project},
};
use ridgeline_sim::{State, World};

use super::{
    campaign::Campaign,
    credits,
    flow::{Flow, TOAST_SECONDS},
    pages,
    profile::Profile,
    scene,
    screen::{Act, Screen},
    session::lens,
    venue::Venue,
};
use crate::{
    audio::{Audio, Cue, Ears, Layer},
    hud,
    input::{Controls, Grab, Nav, Pads},
    render::{Line, Stage},
    ui::{Canvas, Change, Menu, Skin, Type},
    window::on_software_renderer,
};

/// A longer frame slows the game rather than leap through it.
const LONGEST_FRAME: f32 = 0.25;

/// A level to play in the editor, as it stands there.
pub struct Trial {
    pub project: Project,
    pub level_name: String,
    pub level: Level,
    pub world: Arc<World>,
    pub assets: Arc<Assets>,
    pub stage: Stage,
    /// Where the player's feet start, and their yaw, instead of the level's own start.
    pub start: Option<(Vec3, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    /// The player chose to stop.
    Left,
}

pub struct PlayView {
    pub(super) flow: Flow,
    pub(super) pads: Pads,
    /// Pads are looked for once there is a window to wake.
    pub(super) seeks_pads: bool,
    controls: Controls,
    grab: Grab,
    skin: Skin,
    lines: Vec<Line>,
    /// egui's clock at the last frame, and the seconds that scenery has been shown for.
    last_frame: Option<f64>,
    scenic_seconds: f32,
    menu_text_size: f32,
    full_screen: bool,
}

impl PlayView {
    /// Starts playing at once. It leaves the stage's scene, and every player's saves and options, untouched.
    pub fn in_editor(trial: Trial) -> Self {
        let venue =
            Venue { start: trial.start, ..Venue::new(&trial.level_name, &trial.level, trial.world, trial.stage) };
        let audio = Audio::open(trial.assets.clone());
        Self::new(Campaign::new(Arc::new(trial.project), trial.assets, venue, None), audio)
    }

    /// Starts at the title screen, with `venue` behind it.
    pub(crate) fn shipped(
        project: Arc<Project>,
        assets: Arc<Assets>,
        venue: Venue,
        profile: Profile,
        gl: Option<Arc<glow::Context>>,
    ) -> Self {
        let mut campaign = Campaign::new(project, assets.clone(), venue, Some(profile));
        campaign.gl = gl;
        Self::new(campaign, Audio::open(assets))
    }

    pub(super) fn new(campaign: Campaign, audio: Audio) -> Self {
        let skin = Skin::new(&campaign.project.game.theme, campaign.assets.clone());
        let flow = Flow::new(campaign, audio);
        Self {
            menu_text_size: flow.options.text_size,
            full_screen: flow.options.full_screen,
            flow,
            pads: Pads::default(),
            seeks_pads: true,
            controls: Controls::new(),
            grab: Grab::default(),
            skin,
            lines: Vec::new(),
            last_frame: None,
            scenic_seconds: 0.0,
        }
    }

    pub fn state(&self) -> &State {
        &self.flow.campaign.session.state
    }

    /// Lines to draw in the level, until they are set again.
    pub fn set_lines(&mut self, lines: Vec<Line>) {
        self.lines = lines;
    }

    /// Pauses, and frees the pointer. Call it before dropping the view.
    pub fn release_mouse(&mut self, context: &Context) {
        self.flow.pause();
        self.grab.release(context);
    }

    /// Plays one frame, filling `ui`.
    pub fn show(&mut self, ui: &mut Ui) -> Status {
        let context = ui.ctx().clone();
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let seconds = self.take_input(&context);
        self.flow.advance(seconds, &mut self.controls);
        self.skin.prepare(&context);
        self.paint_level(ui, rect, seconds);
        self.show_screen(ui, rect, seconds);
        self.keep_sound();

        if self.flow.screens.is_empty() && !self.flow.left {
            self.grab.hold(&context);
        } else {
            self.grab.release(&context);
        }
        // With the focus here, the game's keys neither move it nor press what has it.
        if self.flow.screens.is_empty() || context.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        let every_key = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        context.memory_mut(|memory| memory.set_focus_lock_filter(response.id, every_key));
        if std::mem::replace(&mut self.full_screen, self.flow.options.full_screen) != self.full_screen {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(self.full_screen));
        }
        if self.is_moving() {
            context.request_repaint();
        } else {
            // The wait for the next event is no part of any frame.
            self.last_frame = None;
        }
        if self.flow.left { Status::Left } else { Status::Running }
    }

    /// Returns the seconds since the last frame.
    fn take_input(&mut self, context: &Context) -> f32 {
        if std::mem::take(&mut self.seeks_pads) {
            self.pads.connect(context.clone());
        }
        let aiming = self.flow.screens.is_empty();
        let seconds = context.input(|input| {
            let since = self.last_frame.replace(input.time).map_or(0.0, |last| (input.time - last) as f32);
            let seconds = since.clamp(0.0, LONGEST_FRAME);
            self.controls.gather(input, &self.pads.take(), aiming, seconds);
            seconds
        });
        if context.text_edit_focused() {
            self.controls.nav.clear();
        }
        seconds
    }

    fn paint_level(&mut self, ui: &Ui, rect: Rect, seconds: f32) {
        let Flow { campaign, options, screens, .. } = &self.flow;
        let (session, accent) = (&campaign.session, campaign.project.game.theme.accent);
        let is_scenic = self.flow.is_scenic() || matches!(screens.first(), Some((Screen::Briefing, _)));
        self.scenic_seconds = if is_scenic { self.scenic_seconds + seconds } else { 0.0 };
        let mut view = if is_scenic {
            scene::scenic_view(session, self.scenic_seconds, accent)
        } else {
            scene::play_view(session, options, accent)
        };
        view.quality = scene::quality(
            options.quality,
            on_software_renderer(ui.ctx()),
            rect.height() * ui.ctx().pixels_per_point(),
        );
        view.lines.clone_from(&self.lines);
        session.venue.stage.paint(ui, rect, view);
        if is_scenic {
            return;
        }
        let canvas = Canvas::new(ui.painter(), rect, &self.skin, options.text_size);
        let (world, state, eye) = (&*session.venue.world, &session.state, session.eye());
        session.feedback.tint(&canvas, &eye, state.inventory().health / world.definitions().player.health);
        if screens.is_empty() {
            hud::paint(
                &canvas,
                &hud::Scene { world, state, eye, options, on_pad: self.controls.on_pad },
                &session.feedback,
            );
        }
    }

    fn show_screen(&mut self, ui: &Ui, rect: Rect, seconds: f32) {
        let Self { flow, controls, .. } = self;
        // Text that grew during a drag would move its own slider from under the pointer.
        if !controls.is_held(&Control::Mouse(1)) {
            self.menu_text_size = flow.options.text_size;
        }
        let canvas = Canvas::new(ui.painter(), rect, &self.skin, self.menu_text_size);
        let top = flow.screens.last().map(|(screen, _)| screen.clone());
        let page = top.and_then(|screen| pages::page(flow, &screen, ui.ctx()));
        let after_ending = matches!(flow.screens.first(), Some((Screen::Ending, _)));
        let pointer =
            ui.ctx().pointer_latest_pos().filter(|_| flow.binding.is_none() && ui.rect_contains_pointer(rect));
        let (mut chosen, mut moved) = (None, false);
        if let Some((_, menu)) = flow.screens.last_mut() {
            let selected = menu.selected;
            if let Some(page) = &page {
                chosen = menu.show(&canvas, page, controls, pointer);
                moved = menu.age > 0.0 && menu.selected != selected;
            } else {
                let over = credits::roll(&canvas, &flow.campaign.project, menu.age, controls.on_pad);
                let skipped = controls.nav.drain(..).any(|nav| matches!(nav, Nav::Accept | Nav::Back))
                    || controls.presses.contains(&Control::Mouse(1));
                chosen =
                    (over || skipped).then_some((if after_ending { Act::ToTitle } else { Act::Close }, Change::Accept));
            }
            menu.age += seconds;
        }
        if let Some((words, age)) = &flow.toast {
            let at = canvas.area.right_top() + vec2(-34.0, 34.0);
            let canvas = canvas.faded((TOAST_SECONDS - age) * 2.0);
            let text = canvas.text(at, Align2::RIGHT_CENTER, words, Type::heading(14.0, self.skin.text).shadowed());
            canvas.diamond(text.left_center() - vec2(13.0, 0.0), 5.0, self.skin.accent);
        }
        let theme = &flow.campaign.project.game.theme;
        let sound = match chosen {
            Some((_, Change::Drag(_))) => None,
            Some((_, Change::Step(_))) => theme.move_sound.clone(),
            Some(_) => theme.accept_sound.clone(),
            None => theme.move_sound.clone().filter(|_| moved),
        };
        sound.into_iter().for_each(|sound| flow.audio.send(Cue::Interface(sound)));
        if let Some((act, change)) = chosen {
            flow.act(act, change);
            ui.ctx().request_repaint();
            if flow.screens.is_empty() {
                controls.consume();
            }
        }
    }

    fn keep_sound(&mut self) {
        let (flow, session) = (&self.flow, &self.flow.campaign.session);
        let track = session.state.soundtrack(&session.venue.world);
        let (music, ambience) = if flow.is_scenic() {
            (flow.campaign.project.game.theme.music.as_ref(), None)
        } else {
            let fighting = track.in_combat && session.state.outcome().is_none();
            (track.combat.filter(|_| fighting).or(track.calm), track.ambience)
        };
        let (eye, options) = (session.eye(), &flow.options);
        let ears = Ears {
            position: eye.position,
            right: lens(&eye, options).orientation() * Vec3::X,
            under_water: eye.under_water,
        };
        let cues = vec![
            Cue::Volumes {
                music: options.master_volume * options.music_volume,
                effects: options.master_volume * options.effects_volume,
            },
            Cue::Pause(!flow.is_running()),
            Cue::Listen(ears),
            Cue::Loop(Layer::Music, music.cloned()),
            Cue::Loop(Layer::Ambience, ambience.cloned()),
        ];
        self.flow.audio.keep(cues);
    }

    /// Whether the next frame will differ without any input. A paused game draws nothing new, and so costs nothing.
    fn is_moving(&self) -> bool {
        let flow = &self.flow;
        let animated = |(screen, menu): &(Screen, Menu)| {
            menu.is_fading_in() || matches!(screen, Screen::Loading | Screen::Briefing)
        };
        let waiting = flow.binding.is_some()
            || flow.toast.is_some()
            || flow.campaign.profile.as_ref().is_some_and(Profile::is_writing);
        flow.is_running()
            || flow.is_scenic()
            || flow.screens.last().is_some_and(animated)
            || waiting
            || self.controls.has_steps_coming()
    }
}

impl Drop for PlayView {
    fn drop(&mut self) {
        self.flow.keep_options();
    }
}
