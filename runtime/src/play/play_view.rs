//! One frame of the game: reads input, then outputs the level, HUD, menus and sound.

use std::{sync::Arc, time::Duration};

use egui::{Align2, Context, EventFilter, Rect, Sense, Ui, ViewportCommand, vec2};
use glam::Vec3;
use ridgeline_formats::{
    assets::Assets,
    language::Language,
    player::options::Control,
    project::{Level, Project},
};
use ridgeline_sim::{ScriptError, State, World};

use super::{
    auto_quality::{AutoQuality, possible_qualities},
    campaign::{Campaign, Downloads},
    credits, frame_views,
    loaded_level::LoadedLevel,
    loading_screen, menu_pages, music,
    player_profile::PlayerProfile,
    screen::{MenuAction, Screen},
    screen_flow::{ScreenFlow, TOAST_SECONDS},
};
use crate::{
    audio::{Audio, AudioCommand},
    hud,
    input::{Controls, Gamepads, MouseGrab},
    render::{Camera, DebugLine, RenderScene, on_software_renderer},
    ui::{Canvas, Menu, RowInput, TextStyle, UiTheme},
};

/// A longer frame slows the game down instead of skipping ahead.
const MAX_FRAME_SECONDS: f32 = 0.25;
/// How long a level that has ended goes on moving behind its screen.
const RUN_AFTER_END_SECONDS: f32 = 8.0;
/// More would crowd the other faults out of the log.
const MAX_LOGGED_SCRIPTS: usize = 10;

/// A level to play in the editor, with its unsaved changes.
pub struct EditorPlaySetup {
    pub project: Project,
    pub level_name: String,
    pub level: Level,
    pub world: Arc<World>,
    pub assets: Arc<Assets>,
    pub scene: RenderScene,
    /// None where nothing is drawn, as in tests.
    pub gl: Option<Arc<glow::Context>>,
    /// Where the player's feet start, and their yaw, instead of the level's own start.
    pub start: Option<(Vec3, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayStatus {
    Running,
    /// The player chose to stop.
    Quit,
}

pub struct PlayView {
    pub(super) flow: ScreenFlow,
    pub(super) pads: Gamepads,
    /// Pads are looked for once there is a window to wake.
    pub(super) connect_gamepads: bool,
    pub(super) controls: Controls,
    /// The editor's free camera, and the camera of the last frame.
    pub(super) free_camera: Option<Camera>,
    pub(super) camera: Camera,
    mouse_grab: MouseGrab,
    auto_quality: AutoQuality,
    theme: UiTheme,
    lines: Vec<DebugLine>,
    /// egui's clock at the last frame, and the seconds that the menu background has been shown for.
    last_frame: Option<f64>,
    background_seconds: f32,
    loading_seconds: f32,
    menu_text_size: f32,
    /// As the window was last told.
    full_screen: bool,
    title: String,
    logged_scripts: Vec<ScriptError>,
}

impl PlayView {
    /// Starts playing at once. It changes neither the render scene nor any player's saves and options.
    pub fn in_editor(setup: EditorPlaySetup) -> Self {
        let mut level = LoadedLevel::new(&setup.level_name, &setup.level, setup.world, setup.scene, &setup.assets)
            .with_unplaced_models(&setup.assets);
        level.start = setup.start;
        let audio = Audio::open(setup.assets.clone());
        let mut campaign = Campaign::new(Arc::new(setup.project), setup.assets, level);
        campaign.gl = setup.gl;
        Self::new(campaign, audio)
    }

    /// Starts at the title screen, with `level` behind it.
    pub(crate) fn shipped(
        project: Arc<Project>,
        assets: Arc<Assets>,
        level: LoadedLevel,
        profile: PlayerProfile,
        gl: Option<Arc<glow::Context>>,
        downloads: Option<Arc<dyn Downloads>>,
    ) -> Self {
        let mut campaign = Campaign::new(project, assets.clone(), level);
        (campaign.profile, campaign.gl, campaign.downloads) = (Some(profile), gl, downloads);
        Self::new(campaign, Audio::open(assets))
    }

    pub(super) fn new(campaign: Campaign, audio: Audio) -> Self {
        let flow = ScreenFlow::new(campaign, audio);
        let Campaign { project, assets, .. } = &flow.campaign;
        let (theme, title) = (&project.game.theme, project.game.title.clone());
        let theme = UiTheme::new(theme, assets.clone(), flow.language.current.clone());
        Self {
            menu_text_size: flow.options.text_size,
            full_screen: flow.options.full_screen,
            title,
            flow,
            pads: Gamepads::default(),
            connect_gamepads: true,
            controls: Controls::default(),
            free_camera: None,
            camera: Camera::default(),
            mouse_grab: MouseGrab::default(),
            auto_quality: AutoQuality::default(),
            theme,
            lines: Vec::new(),
            last_frame: None,
            background_seconds: 0.0,
            loading_seconds: 0.0,
            logged_scripts: Vec::new(),
        }
    }

    pub fn state(&self) -> &State {
        &self.flow.campaign.session.state
    }

    /// Lines to draw in the level, until they are set again.
    pub fn set_lines(&mut self, lines: Vec<DebugLine>) {
        self.lines = lines;
    }

    pub(crate) fn language(&self) -> &Arc<Language> {
        &self.flow.language.current
    }

    /// For a change that the window has made by itself, as a browser does on Escape.
    #[cfg(target_family = "wasm")]
    pub(crate) fn note_full_screen(&mut self, is_full_screen: bool) {
        (self.full_screen, self.flow.options.full_screen) = (is_full_screen, is_full_screen);
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn is_on_gamepad(&self) -> bool {
        self.controls.on_pad
    }

    pub(crate) fn render_error(&self) -> Option<String> {
        self.flow.campaign.session.level.scene.error()
    }

    /// A line for the log about a script that has been stopped, once for each cause.
    pub(crate) fn next_script_failure(&mut self) -> Option<String> {
        let mut failures = self.flow.campaign.session.state.script_failures();
        let has_room = self.logged_scripts.len() < MAX_LOGGED_SCRIPTS;
        let failure = failures.find(|failure| has_room && !self.logged_scripts.contains(failure))?;
        self.logged_scripts.push(failure.clone());
        Some(format!("A script was stopped: {failure}"))
    }

    /// The end of a load replaces the screens.
    pub(crate) fn can_show_notice(&self) -> bool {
        !matches!(self.flow.screens.last(), Some((Screen::Loading, _)))
    }

    /// Pauses, so that closing the notice does not drop the player into a fight. It takes the ids of two words.
    pub(crate) fn show_notice(&mut self, [heading, advice]: [&'static str; 2], detail: Option<String>) {
        self.flow.pause();
        self.flow.rebinding = None;
        self.flow.open(Screen::Notice { heading, advice: Some(advice), detail });
    }

    /// Pauses, and frees the pointer. Call it before dropping the view.
    pub fn release_mouse(&mut self, context: &Context) {
        self.flow.pause();
        self.mouse_grab.release(context);
    }

    /// Call from `App::logic`. While the window is minimised or covered, eframe takes its input but shows no UI.
    pub fn pause_if_hidden(&mut self, context: &Context) {
        if context.input(|input| input.viewport().visible()) == Some(false) {
            self.release_mouse(context);
            // A hidden tab may be closed with no more warning.
            self.flow.save_options();
            self.controls.interrupt();
            self.pads.take();
            self.flow.audio.send(AudioCommand::PlayFor(Duration::ZERO));
            self.last_frame = None;
        }
    }

    /// Plays one frame, filling `ui`.
    pub fn show(&mut self, ui: &mut Ui) -> PlayStatus {
        let context = ui.ctx().clone();
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let seconds = self.read_input(&context);
        // No time passes in a level that can't be seen yet.
        let played = if self.flow.campaign.preload_progress.is_some() { 0.0 } else { seconds };
        self.flow.update(played, &mut self.controls);
        if self.shows_loading_screen() {
            self.controls.menu_input.clear();
        } else if !self.flow.is_reviewing() {
            self.update_menu(ui, rect);
        }
        self.update_language(&context);
        if let Some(progress) = self.prepare_level(ui, rect, played) {
            self.paint_loading(ui, rect, progress, seconds);
        } else {
            self.loading_seconds = 0.0;
            self.paint_level(ui, rect, seconds);
            self.paint_screen(ui, rect, seconds);
        }
        music::update(&mut self.flow);

        if self.flow.screens.is_empty() && !self.flow.quit {
            self.mouse_grab.grab(&context);
        } else {
            self.mouse_grab.release(&context);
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
        let needs_repaint = self.needs_repaint();
        music::expect_next_frame(&self.flow.audio, context.input(|input| input.focused), needs_repaint);
        if needs_repaint {
            context.request_repaint();
        } else {
            // The wait for the next event is no part of any frame.
            self.last_frame = None;
        }
        if self.flow.quit { PlayStatus::Quit } else { PlayStatus::Running }
    }

    /// Returns the seconds since the last frame.
    fn read_input(&mut self, context: &Context) -> f32 {
        if std::mem::take(&mut self.connect_gamepads) {
            self.pads.connect(context.clone());
        }
        let seconds = context.input(|input| {
            let since = self.last_frame.replace(input.time).map_or(0.0, |last| (input.time - last) as f32);
            let seconds = since.clamp(0.0, MAX_FRAME_SECONDS);
            self.controls.update(input, &self.pads.take(), self.mouse_grab.motion(input), seconds);
            seconds
        });
        if context.text_edit_focused() {
            self.controls.menu_input.clear();
        }
        seconds
    }

    fn update_language(&mut self, context: &Context) {
        let ScreenFlow { language, options, screens, campaign, .. } = &mut self.flow;
        let can_choose = matches!(screens.last(), Some((Screen::Options, _)));
        language.update(options.language.as_ref(), can_choose, &self.theme.fonts);
        self.theme.update(context, &language.current);
        let title = language.current.text(&campaign.project.game.title);
        if campaign.profile.is_some() && title != self.title {
            self.title = title.into();
            context.send_viewport_cmd(ViewportCommand::Title(title.into()));
        }
    }

    /// Picks the quality, and goes on readying the level for it. Returns the progress until it can be drawn.
    fn prepare_level(&mut self, ui: &Ui, rect: Rect, played: f32) -> Option<f32> {
        let ScreenFlow { campaign, options, screens, .. } = &mut self.flow;
        let (height, on_software) = (rect.height() * ui.ctx().pixels_per_point(), on_software_renderer(ui.ctx()));
        let played = if screens.is_empty() { played } else { 0.0 };
        campaign.quality = self.auto_quality.pick(options.quality, on_software, height, played);
        if matches!(screens.last(), Some((Screen::Loading, _))) {
            // This frees memory for the level that is being read.
            campaign.session.level.scene.free_gpu_resources();
            return Some(campaign.download_progress());
        }
        campaign.preload(possible_qualities(options.quality, on_software));
        campaign.preload_progress
    }

    /// A menu that was already in use when preloading began stays so.
    fn shows_loading_screen(&self) -> bool {
        let ScreenFlow { campaign, screens, .. } = &self.flow;
        matches!(screens.last(), Some((Screen::Loading, _)))
            || campaign.preload_progress.is_some() && screens.iter().all(|(_, menu)| menu.age == 0.0)
    }

    fn paint_loading(&mut self, ui: &Ui, rect: Rect, progress: f32, seconds: f32) {
        self.loading_seconds += seconds;
        let (canvas, project) = (Canvas::new(ui.painter(), rect, &self.theme, 1.0), &self.flow.campaign.project);
        loading_screen::paint_backdrop(&canvas, &project.definitions);
        if self.shows_loading_screen() {
            return loading_screen::paint(&canvas, project, progress, self.loading_seconds);
        }
        self.paint_screen(ui, rect, seconds);
        let canvas = Canvas::new(ui.painter(), rect, &self.theme, 1.0);
        loading_screen::paint_in_corner(&canvas, progress, self.loading_seconds);
    }

    fn paint_level(&mut self, ui: &Ui, rect: Rect, seconds: f32) {
        let ScreenFlow { campaign, options, screens, .. } = &self.flow;
        let (session, accent) = (&campaign.session, campaign.project.game.theme.accent);
        let is_background = self.flow.is_menu_background() || matches!(screens.first(), Some((Screen::Briefing, _)));
        self.background_seconds = if is_background { self.background_seconds + seconds } else { 0.0 };
        let mut view = if is_background {
            frame_views::menu_background_view(session, self.background_seconds)
        } else {
            frame_views::play_view(session, options, accent)
        };
        let free_camera = self.free_camera.filter(|_| self.flow.is_reviewing());
        if let Some(camera) = free_camera {
            (view.camera, view.view_model) = (camera, None);
        }
        self.camera = view.camera;
        view.quality = campaign.quality;
        view.lines.clone_from(&self.lines);
        session.level.scene.paint(ui, rect, view);
        if is_background || free_camera.is_some() {
            return;
        }
        let canvas = Canvas::new(ui.painter(), rect, &self.theme, options.text_size);
        let (world, state, eye) = (&*session.level.world, &session.state, session.eye());
        let first_level = campaign.project.game.levels.first() == Some(&session.level.name);
        let (camera, blend, on_pad) = (self.camera, session.interpolation(), self.controls.on_pad);
        let hud = hud::HudContext { world, state, eye, camera, blend, options, on_pad, first_level };
        session.feedback.paint_tint(&canvas, &hud, session.level.scene.liquid_colour(camera.position));
        if screens.is_empty() || self.flow.is_reviewing() {
            hud::paint(&canvas, &hud, &session.feedback);
        }
    }

    fn update_menu(&mut self, ui: &Ui, rect: Rect) {
        let Self { flow, controls, .. } = self;
        // Text that grew during a drag would move its own slider from under the pointer.
        if !controls.is_held(&Control::Mouse(1)) {
            self.menu_text_size = flow.options.text_size;
        }
        let canvas = Canvas::new(ui.painter(), rect, &self.theme, self.menu_text_size);
        let page = menu_pages::top_page(flow, ui.ctx());
        let pointer =
            ui.ctx().pointer_latest_pos().filter(|_| flow.rebinding.is_none() && ui.rect_contains_pointer(rect));
        let Some((_, menu)) = flow.screens.last_mut() else { return };
        let selected = menu.selected;
        let chosen = match page {
            Some(page) => menu.handle_input(&canvas, &page, controls, pointer),
            None => credits::skip_pressed(controls).then_some((MenuAction::EndCredits, RowInput::Accept)),
        };
        let theme = &flow.campaign.project.game.theme;
        let sound = match chosen {
            Some((_, RowInput::Drag(_))) => &None,
            Some((_, RowInput::Step(_))) => &theme.move_sound,
            Some(_) => &theme.accept_sound,
            None if menu.selected != selected => &theme.move_sound,
            None => &None,
        };
        if let Some(sound) = sound {
            flow.audio.send(AudioCommand::UiSound(sound.clone()));
        }
        if let Some((action, change)) = chosen {
            flow.apply(action, change);
            if flow.screens.is_empty() {
                controls.consume();
            }
        }
    }

    fn paint_screen(&mut self, ui: &Ui, rect: Rect, seconds: f32) {
        let Self { flow, controls, .. } = self;
        let canvas = Canvas::new(ui.painter(), rect, &self.theme, self.menu_text_size);
        let page = menu_pages::top_page(flow, ui.ctx());
        if let Some((screen, menu)) = flow.screens.last_mut() {
            menu.age += seconds;
            if let Some(page) = page {
                menu.paint(&canvas, &page, controls.on_pad);
            } else if matches!(screen, Screen::Credits)
                && credits::paint(&canvas, &flow.campaign.project, menu.age, controls.on_pad)
            {
                flow.apply(MenuAction::EndCredits, RowInput::Accept);
            }
        }
        if let Some((message, age)) = &flow.toast {
            let at = canvas.area.right_top() + vec2(-34.0, 34.0);
            let canvas = canvas.faded((TOAST_SECONDS - age) * 2.0);
            let text = canvas.label(at, Align2::RIGHT_CENTER, message, TextStyle::heading(14.0, self.theme.text));
            canvas.diamond(text.left_center() - vec2(13.0, 0.0), 5.0, self.theme.accent);
        }
    }

    pub(super) fn is_finding_fonts(&self) -> bool {
        self.flow.language.is_checking() || self.theme.fonts.is_searching()
    }

    /// Whether the next frame will differ without any input. A paused game draws nothing new, and so costs nothing.
    fn needs_repaint(&self) -> bool {
        let flow = &self.flow;
        let animated = |(screen, menu): &(Screen, Menu)| {
            menu.is_fading_in() || matches!(screen, Screen::Loading | Screen::Briefing)
        };
        let waiting = flow.rebinding.is_some()
            || self.menu_text_size != flow.options.text_size && !self.controls.is_held(&Control::Mouse(1))
            || flow.toast.is_some()
            || self.is_finding_fonts()
            || flow.campaign.preload_progress.is_some()
            || flow.campaign.profile.as_ref().is_some_and(PlayerProfile::is_writing);
        flow.is_running() && flow.campaign.session.seconds_since_end < RUN_AFTER_END_SECONDS
            || flow.is_menu_background()
            || flow.screens.last().is_some_and(animated)
            || waiting
            || self.controls.has_pending_menu_input()
    }
}

impl Drop for PlayView {
    fn drop(&mut self) {
        self.flow.save_options();
        self.flow.campaign.save_replay();
    }
}
