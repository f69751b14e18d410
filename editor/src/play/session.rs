//! One run of the game: its own play view, on the world and scene that the editor already has, above its timeline.

use ridgeline_editor_core::playtest::play_history::{self, PlayHistory, ReplayScan};
use ridgeline_formats::player::save::LevelEntry;
use ridgeline_runtime::play::{EditorPlaySetup, PlayStatus, PlayView};
use ridgeline_sim::{Outcome, ReplayRecorder, State};

use super::{
    ai_overlay,
    live_scripts::LiveScripts,
    timeline,
    transport::{self, Request, Transport},
};
use crate::base::prelude::*;

/// It holds copies, so nothing that happens in play can reach the document.
pub(crate) struct PlaySession {
    view: PlayView,
    /// A replay is being played through for its timeline.
    opening: Option<Job<Option<ReplayScan>>>,
    /// Why the replay that was opened may not show what its player saw.
    mismatch_warning: Option<String>,
    free_camera: Option<CameraController>,
    speed: f32,
    was_won: bool,
    scripts: LiveScripts,
    /// The Script panel is beside the game whenever that is paused.
    wants_script: bool,
}

fn free_camera_at(camera: Camera) -> CameraController {
    CameraController::new(Camera { roll: 0.0, ..camera }, 12.0)
}

/// What is below the camera. Indoors there may be nothing, and then it is the floor that the camera looks at.
fn floor_near(session: &Session, camera: Camera) -> Option<Vec3> {
    let terrain = &session.document.level().terrain;
    // The top of a wall that is cut is no floor.
    let is_floor = |point: &Vec3| session.cut_above.is_none_or(|cut| point.y < cut - 0.01);
    let below = |point: Vec3| session.raycast_point(point, Vec3::NEG_Y, &[]).filter(is_floor);
    let ahead = || below(session.raycast_point(camera.position, camera.forward(), &[])? - camera.forward() * 0.6);
    if session.cut_above.is_some_and(|cut| camera.position.y > cut) {
        return ahead().or_else(|| below(camera.position));
    } else if terrain.is_absent {
        return below(camera.position).or_else(ahead);
    }
    let above = camera.position.with_xz(camera.position.xz().clamp(glam::Vec2::ZERO, terrain.size()));
    below(above).or(Some(above.with_y(terrain.height_at(above.x, above.z))))
}

impl PlaySession {
    /// `from_here` starts on whatever is below the camera.
    pub(super) fn start(editor: &EditorContext, history: &PlayHistory, from_here: bool) -> Self {
        let (session, camera) = (&editor.session, editor.view.camera);
        let document = &session.document;
        let start = from_here.then(|| Some((floor_near(session, camera)?, camera.yaw))).flatten();
        let mut view = PlayView::in_editor(EditorPlaySetup {
            project: document.project().clone(),
            level_name: document.level_name().into(),
            level: document.level().clone(),
            world: session.world().clone(),
            assets: session.assets().clone(),
            scene: editor.scene.clone(),
            gl: editor.gl.clone(),
            start,
        });
        view.set_options(history.options.clone());
        Self {
            view,
            opening: None,
            mismatch_warning: None,
            free_camera: None,
            speed: 1.0,
            was_won: false,
            scripts: LiveScripts::new(session),
            wants_script: false,
        }
    }

    /// At the level's start, with a seed and an inventory that are not a new game's.
    pub(super) fn start_with(editor: &EditorContext, history: &PlayHistory, progress: LevelEntry) -> Self {
        let (mut playing, session) = (Self::start(editor, history, false), &editor.session);
        let (recorder, state) = ReplayRecorder::start(session.document.level_name(), session.world(), progress.into());
        playing.view.load_recording(recorder, state);
        playing.view.take_control();
        playing
    }

    /// From where the last play was stopped.
    pub(super) fn resume(editor: &EditorContext, history: &PlayHistory) -> Result<Self, String> {
        let cannot = |cause: &str| format!("Play can't be resumed: {cause}");
        let resumed = history.resume(editor.session.world()).ok_or_else(|| cannot("nothing has been played yet"))?;
        let (recorder, state) = resumed.map_err(|error| cannot(&error.to_string()))?;
        let (mut playing, has_ended) = (Self::start(editor, history, false), state.outcome().is_some());
        playing.view.load_recording(recorder, state);
        if !has_ended {
            playing.view.take_control();
        }
        Ok(playing)
    }

    pub(super) fn watch(editor: &EditorContext, history: &PlayHistory, replay: Arc<Replay>) -> Self {
        let (mut playing, world) = (Self::start(editor, history, false), editor.session.world().clone());
        playing.view.set_replay_speed(0.0);
        let scan = move |progress: &JobProgress| play_history::scan_replay(&world, &replay, &progress.reporter());
        Self { opening: Some(Job::start(&editor.window, scan)), ..playing }
    }

    /// `draw` adds other features' lines, given the game's state and the camera's position.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorContext,
        history: &mut PlayHistory,
        draw: impl FnOnce(&Session, &State, Vec3, &mut Overlay),
    ) {
        self.finish_opening(&mut editor.actions, &mut editor.messages);
        let mut requests = Vec::new();
        if self.view.replay_speed().is_some() && self.opening.is_none() && !ui.ctx().text_edit_focused() {
            requests = Request::pressed(ui.ctx());
        }
        let frame = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(8, 6));
        let bar = Panel::bottom("timeline").frame(frame);
        bar.show_inside(ui, |ui| self.show_bar(ui, editor, history, &mut requests));
        CentralPanel::no_frame().show_inside(ui, |ui| {
            if self.view.replay_speed().is_some() && self.opening.is_none() {
                self.use_pointer(ui, ui.available_rect_before_wrap(), &mut requests);
            }
            editor.update_light(self.view.camera().position);
            let mut overlay = Overlay::default();
            draw(&editor.session, self.view.state(), self.view.camera().position, &mut overlay);
            let status = self.show_game(ui, &editor.session, history, overlay);
            editor.actions.push_if(status == PlayStatus::Quit, PlayAction::Stop);
        });
        // Last, so that the key or click that takes control is not also the game's.
        for request in requests {
            self.apply(request, &editor.session, history);
            ui.ctx().request_repaint();
        }
        if self.opening.is_none() {
            self.scripts.update(&mut self.view, editor);
        }
        self.record_win(&editor.session.document, &mut editor.messages, history);
    }

    pub(crate) fn shows_script(&self) -> bool {
        self.wants_script && self.view.replay_speed().is_some()
    }

    pub(crate) fn pause_if_hidden(&mut self, context: &Context) {
        self.view.pause_if_hidden(context);
    }

    fn finish_opening(&mut self, actions: &mut ActionQueue, messages: &mut Messages) {
        let Some(Poll::Ready(scan)) = self.opening.as_ref().map(Job::poll) else { return };
        self.opening = None;
        let Some(ReplayScan { recorder, state, mismatch }) = scan.flatten() else {
            messages.error("The replay can't be shown: Ridgeline hit an internal error.");
            return actions.push(PlayAction::Stop);
        };
        self.mismatch_warning = mismatch.map(|mismatch| format!("This may not be what was played: {mismatch}."));
        self.view.load_recording(recorder, state);
        self.view.set_replay_speed(self.speed);
    }

    fn show_bar(&self, ui: &mut Ui, editor: &EditorContext, history: &PlayHistory, requests: &mut Vec<Request>) {
        if let Some(job) = &self.opening {
            ui.add(ProgressBar::new(job.fraction()).text("Playing the replay through").animate(true));
            return;
        }
        let shows_script = (!editor.library.scripts.is_empty()).then(|| self.shows_script());
        Transport { view: &self.view, history, speed: self.speed, is_free: self.free_camera.is_some(), shows_script }
            .show(ui, requests);
        if let Some(mismatch_warning) = &self.mismatch_warning {
            ui.colored_label(theme::WARNING, format!("{}  {mismatch_warning}", theme::icon::WARNING));
        }
        timeline::show(ui, &self.view, &editor.session, requests);
    }

    fn show_game(&mut self, ui: &mut Ui, session: &Session, history: &PlayHistory, mut overlay: Overlay) -> PlayStatus {
        let (rect, is_reviewing) = (ui.available_rect_before_wrap(), self.view.replay_speed().is_some());
        let free_camera = self.free_camera.as_ref().map(|controller| controller.camera);
        let (state, world) = (self.view.state(), session.world());
        let shows_ai = is_reviewing || history.show_ai && self.view.is_in_control();

        if shows_ai {
            ai_overlay::draw_paths(&mut overlay, state, world);
        }
        if is_reviewing && free_camera.is_some() {
            ai_overlay::draw_player(&mut overlay, state, world);
        }
        self.view.set_lines(to_lines(overlay));
        self.view.set_free_camera(free_camera);
        self.view.set_invulnerable(history.invulnerable);
        let status = self.view.show(ui);
        if shows_ai {
            ai_overlay::label(&ui.painter_at(rect), self.view.camera(), self.view.state(), session);
        }
        status
    }

    /// The right button flies, as in the viewport. A click resumes where that loses nothing.
    fn use_pointer(&mut self, ui: &Ui, rect: Rect, requests: &mut Vec<Request>) {
        let is_over = ui.rect_contains_pointer(rect);
        let (origin, flies, clicks) = ui.input(|input| {
            let origin = input.pointer.press_origin().filter(|&origin| rect.contains(origin));
            (origin, input.pointer.secondary_down() && input.focused, input.pointer.primary_clicked())
        });
        if let Some(origin) = origin.filter(|_| flies) {
            let camera = self.view.camera();
            let controller = self.free_camera.get_or_insert_with(|| free_camera_at(camera));
            controller.look(mouse_look::motion(ui.ctx()).unwrap_or_else(|| ui.input(|input| input.pointer.delta())));
            mouse_look::capture(ui.ctx(), origin);
            controller.fly(ui.ctx(), ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        } else if clicks && is_over && self.free_camera.is_none() && transport::is_at_end(&self.view) {
            requests.push(Request::TakeControl);
        }
    }

    fn apply(&mut self, request: Request, session: &Session, history: &mut PlayHistory) {
        let (view, world) = (&mut self.view, session.world());
        let (tick, is_moving) = (view.state().tick(), view.replay_speed().is_some_and(|speed| speed > 0.0));
        match request {
            Request::PlayOrPause if is_moving => view.set_replay_speed(0.0),
            Request::PlayOrPause => {
                if view.state().outcome().is_some() {
                    view.seek(0);
                }
                view.set_replay_speed(self.speed);
            }
            Request::Step => view.step(),
            Request::Move(ticks) => view.seek(tick.saturating_add_signed(ticks)),
            Request::Seek(tick) => view.seek(tick),
            Request::Speed(speed) => {
                self.speed = speed;
                view.set_replay_speed(if is_moving { speed } else { 0.0 });
            }
            Request::TakeControl if view.state().outcome().is_some() => {}
            Request::TakeControl => {
                view.take_control();
                (self.free_camera, self.mismatch_warning) = (None, None);
            }
            Request::Restart => {
                view.restart();
                (self.free_camera, self.mismatch_warning) = (None, None);
            }
            Request::FreeCamera if self.free_camera.is_some() => self.free_camera = None,
            Request::FreeCamera => self.look_at(self.view.state().player(world).feet),
            Request::LookAt(feet) => self.look_at(feet),
            Request::Invulnerable => history.invulnerable ^= true,
            Request::ShowAi => history.show_ai ^= true,
            Request::Script if view.replay_speed().is_some() => self.wants_script ^= true,
            Request::Script => {
                view.set_replay_speed(0.0);
                self.wants_script = true;
            }
            Request::Options => view.open_options(),
        }
    }

    fn look_at(&mut self, feet: Vec3) {
        let camera = Camera { pitch: -28.0, ..self.view.camera() };
        let camera = camera.framing(BoundingSphere { centre: feet + Vec3::Y, radius: 5.0 });
        self.free_camera = Some(free_camera_at(camera));
        if self.view.replay_speed().is_none() {
            self.view.set_replay_speed(0.0);
        }
    }

    fn record_win(&mut self, document: &Document, messages: &mut Messages, history: &mut PlayHistory) {
        let is_won = self.is_won();
        if !std::mem::replace(&mut self.was_won, is_won) && is_won && self.view.is_in_control() {
            let is_saved = !document.has_unsaved_changes();
            match history.record_win(self.view.replay()) {
                Ok(()) if is_saved => {}
                Ok(()) => messages.info("Your win will be kept as proof when you save the level"),
                Err(reason) => messages.warn(format!("This win is no proof: {reason}")),
            }
        }
    }

    pub(crate) fn is_won(&self) -> bool {
        matches!(self.view.state().outcome(), Some(Outcome::Finished { .. } | Outcome::Won))
    }

    pub(crate) fn hint(&self) -> &'static str {
        match self.view.replay_speed() {
            Some(_) => {
                "Space plays  ·  Arrows step  ·  Enter takes control  ·  Right button with WASD flies  ·  F5 stops"
            }
            None => "WASD walks  ·  The mouse aims and fires  ·  1 to 9 choose a weapon  ·  Esc pauses  ·  F5 stops",
        }
    }

    /// Leaves the viewport looking where the free camera did, ready for an edit there.
    pub(super) fn stop(mut self, editor: &mut EditorContext, history: &mut PlayHistory) {
        self.view.release_mouse(&editor.window);
        history.options = self.view.options().clone();
        if let Some(CameraController { camera, .. }) = self.free_camera {
            let own = &mut editor.view.camera;
            (own.position, own.yaw, own.pitch) = (camera.position, camera.yaw, camera.pitch);
        }
        if self.opening.is_none() {
            let replay = self.view.replay();
            history.record_stop(self.view.recorder().clone(), self.view.state().clone(), replay);
        }
    }
}
