//! The game's window: it runs the play view, paces it, and notices when it fails.

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    rc::Rc,
    sync::{Arc, mpsc::Receiver},
    time::Instant,
};

use eframe::{
    App, Frame,
    egui::{Context, Ui, ViewportCommand, Visuals},
    glow::{self, HasContext},
};
use ridgeline_formats::language::Language;

use super::{
    frame_limiter::{self, FrameLimiter},
    game_log::GameLog,
};
use crate::play::{PlayStatus, PlayView};

pub(super) const PANICKED: &str = "internal-error";
pub(super) const CONTEXT_LOST: &str = "context-lost";
/// Asking makes a threaded driver finish its queue, so it is not done on every frame.
const CONTEXT_CHECK_SECONDS: f64 = 2.0;

/// What is needed to tell the player, once the window has gone.
#[derive(Default)]
pub(super) struct Ending {
    /// The id of the word that says why the window was closed, if not by the player.
    pub(super) failure: Option<&'static str>,
    pub(super) language: Option<Arc<Language>>,
}

pub(super) struct GameApp {
    view: Option<PlayView>,
    log: Arc<GameLog>,
    /// A message for each panic on any thread.
    panics: Receiver<()>,
    ending: Rc<RefCell<Ending>>,
    limiter: FrameLimiter,
    context_checked_at: f64,
    has_told_of_render_error: bool,
}

impl GameApp {
    pub(super) fn new(view: PlayView, log: Arc<GameLog>, panics: Receiver<()>, ending: Rc<RefCell<Ending>>) -> Self {
        let limiter = FrameLimiter::default();
        Self {
            view: Some(view),
            log,
            panics,
            ending,
            limiter,
            context_checked_at: 0.0,
            has_told_of_render_error: false,
        }
    }

    /// A panic is caught here so that the window closes in the ordinary way, and the replay is still written.
    fn run_frame(&mut self, context: &Context, frame: impl FnOnce(&mut PlayView) -> PlayStatus) {
        let Some(view) = &mut self.view else { return };
        self.ending.borrow_mut().language = Some(view.language().clone());
        match panic::catch_unwind(AssertUnwindSafe(|| frame(view))) {
            Ok(PlayStatus::Running) => {}
            Ok(PlayStatus::Quit) => context.send_viewport_cmd(ViewportCommand::Close),
            Err(_) => self.fail(context, PANICKED),
        }
    }

    fn fail(&mut self, context: &Context, why: &'static str) {
        self.ending.borrow_mut().failure = Some(why);
        self.drop_view();
        context.send_viewport_cmd(ViewportCommand::Close);
    }

    /// This writes the last replay, which may panic as the game did.
    fn drop_view(&mut self) {
        let view = self.view.take();
        let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(view)));
    }

    /// Faults that the game survives.
    fn tell_of_faults(&mut self) {
        let Some(view) = self.view.as_mut().filter(|view| view.can_show_notice()) else { return };
        if self.panics.try_iter().count() > 0 {
            view.show_notice(["fault", "fault-text"], self.log.where_to_find(view.language()));
        }
        while let Some(failure) = view.next_script_failure() {
            self.log.add(failure);
        }
        if let Some(error) = view.render_error() {
            self.log.add(format!("The level can't be drawn in full: {error}"));
            if !std::mem::replace(&mut self.has_told_of_render_error, true) {
                view.show_notice(["not-drawn", "not-drawn-text"], self.log.where_to_find(view.language()));
            }
        }
    }

    /// Some drivers go on swapping buffers after a reset, and only OpenGL's error says that nothing is drawn.
    #[allow(unsafe_code)]
    fn is_context_lost(&mut self, gl: &glow::Context, now: f64) -> bool {
        if now - self.context_checked_at < CONTEXT_CHECK_SECONDS {
            return false;
        }
        self.context_checked_at = now;
        // SAFETY: the context is current, and no pointer is passed.
        unsafe { gl.get_error() == glow::CONTEXT_LOST }
    }
}

impl App for GameApp {
    fn logic(&mut self, context: &Context, _: &mut Frame) {
        if let Some(view) = &mut self.view {
            view.pause_if_hidden(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
        let (now, has_focus) = ui.input(|input| (input.time, input.focused));
        if frame.gl().is_some_and(|gl| self.is_context_lost(gl, now)) {
            self.log.add("The OpenGL context was lost.".into());
            self.fail(ui.ctx(), CONTEXT_LOST);
        }
        self.tell_of_faults();
        self.run_frame(&ui.ctx().clone(), |view| view.show(ui));
        if let Some(view) = &self.view {
            let limit = frame_limiter::limit(view.options().frame_limit, view.is_in_control(), has_focus);
            std::thread::sleep(self.limiter.delay(Instant::now(), limit));
        }
    }

    fn on_exit(&mut self, _: Option<&glow::Context>) {
        // While the OpenGL context still exists to free the level's resources.
        self.drop_view();
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        [0.0, 0.0, 0.0, 1.0]
    }
}

#[cfg(test)]
mod tests {
    use std::{path::Path, sync::mpsc};

    use eframe::egui::{FullOutput, RawInput, Shape, ViewportId};
    use ridgeline_formats::{assets::Assets, player::replay::Replay, project::Project};

    use super::*;
    use crate::{
        platform::Storage,
        play::{LoadedLevel, PlayerProfile},
    };

    fn playing(folder: &Path, panics: Receiver<()>) -> (GameApp, Context) {
        let files = Arc::new(ridgeline_assets::blank());
        let project = Arc::new(Project::read(&*files).unwrap());
        let assets = Arc::new(Assets::new(files, project.imports.clone()));
        let level = LoadedLevel::load(&project.game.levels[0], &project.definitions, &assets).unwrap();
        let mut view = PlayView::shipped(project, assets, level, PlayerProfile::open(Storage::new(folder)), None, None);
        view.take_control();
        let mut app = GameApp::new(view, Arc::new(GameLog::start(folder, "Dust")), panics, Rc::default());
        let context = Context::default();
        (0..5).for_each(|_| drop(frame(&mut app, &context)));
        (app, context)
    }

    fn frame(app: &mut GameApp, context: &Context) -> FullOutput {
        context.run_ui(RawInput::default(), |ui| app.ui(ui, &mut Frame::_new_kittest()))
    }

    #[test]
    fn a_panic_in_a_frame_closes_the_window_with_a_reason_and_keeps_the_replay() {
        let folder = tempfile::tempdir().unwrap();
        let (mut app, context) = playing(folder.path(), mpsc::channel().1);
        app.run_frame(&context, |_| panic!("the floor is gone"));
        assert_eq!(app.ending.borrow().failure, Some(PANICKED));
        assert!(
            frame(&mut app, &context).viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close)
        );
        let replay = Replay::read("last.replay", &std::fs::read(folder.path().join("last.replay")).unwrap());
        assert!(!replay.unwrap().commands.is_empty());
    }

    #[test]
    fn a_panic_on_another_thread_pauses_with_a_notice_that_says_where_the_log_is() {
        let (folder, (panicked, panics)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        let (mut app, context) = playing(folder.path(), panics);
        panicked.send(()).unwrap();
        let log = folder.path().join("game.log").display().to_string();
        let names_log = |shape: &Shape| matches!(shape, Shape::Text(text) if text.galley.text().ends_with(&log));
        assert!((0..5).any(|_| frame(&mut app, &context).shapes.iter().any(|clipped| names_log(&clipped.shape))));
        assert!(app.ending.borrow().failure.is_none() && !app.view.as_ref().unwrap().is_in_control());
    }
}
