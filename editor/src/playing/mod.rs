//! Play in the editor: the game's own play view, on the world and stage that are already there, above its timeline.

mod commands;
mod minds;
mod timeline;
mod transport;
mod words;

use std::{sync::Arc, task::Poll};

use eframe::egui::{CentralPanel, Context, Frame, Margin, Panel, ProgressBar, Rect, Ui};
use glam::Vec3;
use ridgeline_editor_core::{
    playtest::play_history::{self, ReplayScan},
    tools::overlay::Overlay,
};
use ridgeline_formats::{
    bounds::BoundingSphere,
    player::{replay::Replay, save::LevelEntry},
};
use ridgeline_runtime::{
    play::{EditorPlaySetup, PlayStatus, PlayView},
    render::Camera,
};
use ridgeline_sim::{Outcome, ReplayRecorder};

use crate::{
    action::Action,
    desk::{self, Desk},
    guiding,
    job::Job,
    messages::Tone,
    navigator::Navigator,
    theme,
};
pub(crate) use commands::{begin, is_of_another_level, keep_win, resume_button};
use transport::{Request, Transport};

/// It holds copies, so nothing that happens in play can reach the document.
pub(crate) struct Playing {
    view: PlayView,
    /// A replay is being played through for its timeline.
    opening: Option<Job<Option<ReplayScan>>>,
    /// Why the replay that was opened may not show what its player saw.
    caveat: Option<String>,
    free_camera: Option<Navigator>,
    speed: f32,
    was_won: bool,
}

fn flying(camera: Camera) -> Navigator {
    Navigator::new(Camera { roll: 0.0, ..camera }, 12.0)
}

impl Playing {
    /// `from_here` starts on whatever is below the camera.
    fn start(desk: &Desk, from_here: bool) -> Self {
        let (session, camera) = (&desk.session, desk.navigator.camera);
        let (document, terrain) = (&session.document, &session.document.level().terrain);
        let start = from_here.then(|| {
            let inside = glam::Vec2::new(camera.position.x, camera.position.z).clamp(glam::Vec2::ZERO, terrain.size());
            let above = Vec3::new(inside.x, camera.position.y, inside.y);
            let ground = above.with_y(terrain.height_at(above.x, above.z));
            (session.raycast_point(above, Vec3::NEG_Y, &[]).unwrap_or(ground), camera.yaw)
        });
        let mut view = PlayView::in_editor(EditorPlaySetup {
            project: document.project().clone(),
            level_name: document.level_name().into(),
            level: document.level().clone(),
            world: session.world().clone(),
            assets: session.assets().clone(),
            scene: desk.stage.clone(),
            start,
        });
        view.set_options(desk.plays.options.clone());
        Self { view, opening: None, caveat: None, free_camera: None, speed: 1.0, was_won: false }
    }

    /// At the level's start, with a seed and an inventory that are not a new game's.
    fn start_with(desk: &Desk, progress: LevelEntry) -> Self {
        let (mut playing, session) = (Self::start(desk, false), &desk.session);
        let (recorder, state) = ReplayRecorder::start(session.document.level_name(), session.world(), progress.into());
        playing.view.load_recording(recorder, state);
        playing.view.take_control();
        playing
    }

    /// From where the last play was stopped. None, with the reason shown, if that can't be.
    fn resume(desk: &mut Desk) -> Option<Self> {
        let resumed = desk.plays.resume(desk.session.world()).ok_or("nothing has been played yet".to_owned());
        match resumed.and_then(|run| run.map_err(|error| error.to_string())) {
            Ok((recorder, state)) => {
                let (mut playing, has_ended) = (Self::start(desk, false), state.outcome().is_some());
                playing.view.load_recording(recorder, state);
                if !has_ended {
                    playing.view.take_control();
                }
                Some(playing)
            }
            Err(cause) => {
                desk.messages.say(Tone::Warning, format!("Play can't be resumed: {cause}"));
                None
            }
        }
    }

    fn watch(context: &Context, desk: &Desk, replay: Arc<Replay>) -> Self {
        let (mut playing, world) = (Self::start(desk, false), desk.session.world().clone());
        playing.view.set_replay_speed(0.0);
        let survey = move |progress: &crate::job::Progress| {
            play_history::scan_replay(&world, &replay, &|at| progress.report(at))
        };
        Self { opening: Some(Job::start(context, survey)), ..playing }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.finish_opening(desk);
        let mut requests = Vec::new();
        if self.view.replay_speed().is_some() && self.opening.is_none() {
            requests = Request::pressed(ui.ctx());
        }
        let frame = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(8, 6));
        Panel::bottom("timeline").frame(frame).show_inside(ui, |ui| self.show_bar(ui, desk, &mut requests));
        CentralPanel::no_frame().show_inside(ui, |ui| self.show_game(ui, desk, &mut requests));
        // Last, so that the key or click that takes control is not also the game's.
        for request in requests {
            self.obey(request, desk);
            ui.ctx().request_repaint();
        }
        self.notice_win(desk);
    }

    fn finish_opening(&mut self, desk: &mut Desk) {
        let Some(Poll::Ready(survey)) = self.opening.as_ref().map(Job::poll) else { return };
        self.opening = None;
        let Some(ReplayScan { recorder, state, mismatch }) = survey.flatten() else {
            desk.messages.say(Tone::Error, "The replay can't be shown: Ridgeline met a fault of its own.");
            return desk.actions.push(Action::Stop);
        };
        self.caveat = mismatch.map(|mismatch| format!("This may not be what was played: {mismatch}."));
        self.view.load_recording(recorder, state);
        self.view.set_replay_speed(self.speed);
    }

    fn show_bar(&self, ui: &mut Ui, desk: &Desk, requests: &mut Vec<Request>) {
        if let Some(job) = &self.opening {
            ui.add(ProgressBar::new(job.share()).text("Playing the replay through").animate(true));
            return;
        }
        let (view, plays, speed) = (&self.view, &desk.plays, self.speed);
        Transport { view, plays, speed, is_free: self.free_camera.is_some() }.show(ui, requests);
        if let Some(caveat) = &self.caveat {
            ui.colored_label(theme::WARNING, format!("{}  {caveat}", theme::icon::WARNING));
        }
        timeline::show(ui, view, &desk.session, requests);
    }

    fn show_game(&mut self, ui: &mut Ui, desk: &mut Desk, requests: &mut Vec<Request>) {
        let (rect, is_reviewing) = (ui.available_rect_before_wrap(), self.view.replay_speed().is_some());
        if is_reviewing && self.opening.is_none() {
            self.use_pointer(ui, rect, requests);
        }
        let free_camera = self.free_camera.as_ref().map(|navigator| navigator.camera);
        let (state, world) = (self.view.state(), desk.session.world());
        let shows_minds = is_reviewing || desk.plays.show_ai && self.view.is_in_control();
        let mut overlay = Overlay::default();
        ridgeline_editor_core::objects::volume_overlay::in_play(
            &mut overlay,
            &desk.session,
            state,
            self.view.camera().position,
            desk.shown,
        );
        if shows_minds {
            minds::draw_paths(&mut overlay, state, world);
        }
        if is_reviewing && free_camera.is_some() {
            minds::draw_player(&mut overlay, state, world);
        }
        guiding::track(&mut desk.guides.footsteps, &state.player(world), &mut overlay);
        self.view.set_lines(desk::lines(overlay));
        self.view.set_free_camera(free_camera);
        self.view.set_invulnerable(desk.plays.invulnerable);
        if self.view.show(ui) == PlayStatus::Quit {
            desk.actions.push(Action::Stop);
        }
        if shows_minds {
            minds::label(&ui.painter_at(rect), self.view.camera(), self.view.state(), &desk.session);
        }
    }

    /// The right button flies, as in the viewport. A click resumes where that loses nothing.
    fn use_pointer(&mut self, ui: &Ui, rect: Rect, requests: &mut Vec<Request>) {
        let is_over = ui.rect_contains_pointer(rect);
        let (from_here, flies, clicks) = ui.input(|input| {
            let from_here = input.pointer.press_origin().is_some_and(|origin| rect.contains(origin));
            (from_here, input.pointer.secondary_down() && input.focused, input.pointer.primary_clicked())
        });
        if flies && from_here {
            let camera = self.view.camera();
            let navigator = self.free_camera.get_or_insert_with(|| flying(camera));
            ui.input(|input| {
                navigator.look(input.pointer.delta());
                navigator.fly(input, input.stable_dt.min(0.1));
            });
            ui.ctx().request_repaint();
        } else if clicks && is_over && self.free_camera.is_none() && transport::is_at_end(&self.view) {
            requests.push(Request::TakeControl);
        }
    }

    fn obey(&mut self, request: Request, desk: &mut Desk) {
        let (view, world) = (&mut self.view, desk.session.world());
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
                (self.free_camera, self.caveat) = (None, None);
            }
            Request::Restart => {
                view.restart();
                (self.free_camera, self.caveat) = (None, None);
            }
            Request::FreeCamera if self.free_camera.is_some() => self.free_camera = None,
            Request::FreeCamera => self.look_at(self.view.state().player(world).feet),
            Request::LookAt(feet) => self.look_at(feet),
            Request::Invulnerable => desk.plays.invulnerable ^= true,
            Request::Minds => desk.plays.show_ai ^= true,
            Request::Options => view.open_options(),
        }
    }

    fn look_at(&mut self, feet: Vec3) {
        let camera = Camera { pitch: -28.0, ..self.view.camera() };
        let camera = camera.framing(BoundingSphere { centre: feet + Vec3::Y, radius: 5.0 });
        self.free_camera = Some(flying(camera));
        if self.view.replay_speed().is_none() {
            self.view.set_replay_speed(0.0);
        }
    }

    fn notice_win(&mut self, desk: &mut Desk) {
        let is_won = self.is_won();
        if !std::mem::replace(&mut self.was_won, is_won) && is_won && self.view.is_in_control() {
            let is_saved = !desk.session.document.has_unsaved_changes();
            match desk.plays.record_win(self.view.replay()) {
                Ok(()) if is_saved => {}
                Ok(()) => desk.messages.say(Tone::Note, "Your win will be kept as proof when you save the level"),
                Err(aid) => desk.messages.say(Tone::Warning, format!("This win is no proof: {aid}")),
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
    pub(crate) fn stop(mut self, context: &Context, desk: &mut Desk) {
        self.view.release_mouse(context);
        guiding::lay_track(desk);
        desk.plays.options = self.view.options().clone();
        if let Some(Navigator { camera, .. }) = self.free_camera {
            let own = &mut desk.navigator.camera;
            (own.position, own.yaw, own.pitch) = (camera.position, camera.yaw, camera.pitch);
        }
        if self.opening.is_none() {
            let replay = self.view.replay();
            desk.plays.record_stop(self.view.recorder().clone(), self.view.state().clone(), replay);
        }
    }
}
