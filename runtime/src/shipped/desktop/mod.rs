//! The game on a desktop: one pack beside the executable, in a window of its own.

#[cfg(not(any(windows, target_os = "macos")))]
mod error_window;
mod failure;
mod frame_limiter;
mod game_app;
mod game_log;

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    rc::Rc,
    sync::{Arc, mpsc},
};

pub use failure::Failure;
use game_app::{Ending, GameApp};
use game_log::GameLog;
use ridgeline_formats::{assets::Assets, io::pack::Pack, project::Project};

use crate::{
    crash_log,
    platform::Storage,
    play::{LoadedLevel, PlayView, PlayerProfile},
    window,
};

const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];

/// Plays the game in `pack` until the player quits or it fails.
pub fn play(pack: &Path) -> Result<(), Failure> {
    let pack = Arc::new(Pack::open(pack).map_err(|error| error.to_string())?);
    pack.verify().map_err(|error| error.to_string())?;
    let project = Arc::new(Project::read(&*pack).map_err(|error| error.to_string())?);
    let assets = Arc::new(Assets::new(pack, project.imports.clone()));
    let folder = project_data_folder(&project)?;
    let log = Arc::new(GameLog::start(&folder, &project.game.title));
    let (hook_log, (panicked, panics)) = (log.clone(), mpsc::channel());
    crash_log::on_panic(move |panic| {
        hook_log.add(panic);
        let _ = panicked.send(());
    });

    let (ending, mut has_started) = (Rc::<RefCell<Ending>>::default(), false);
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        run_window(&project, &assets, PlayerProfile::open(Storage::new(folder)), |view| {
            has_started = true;
            // Now it can name the GPU.
            log.write();
            GameApp::new(view, log.clone(), panics, ending.clone())
        })
    }));
    let Ending { failure, language } = ending.take();
    let language = language.unwrap_or_else(|| failure::system_language().into());
    let with_log = |text: String| Vec::from_iter([text].into_iter().chain(log.where_to_find(&language))).join("\n\n");
    let why = match ended {
        Ok(Ok(())) => failure,
        Ok(Err(error)) => {
            log.add(error.clone());
            if !has_started {
                return Err(with_log(error).into());
            }
            // Once it runs, eframe fails when it can't swap buffers, or when the display is gone and no one is told.
            Some(game_app::CONTEXT_LOST)
        }
        Err(_) => Some(game_app::PANICKED),
    };
    why.map_or(Ok(()), |why| Err(Failure { heading: language.word("stopped"), text: with_log(language.word(why)) }))
}

fn run_window(
    project: &Arc<Project>,
    assets: &Arc<Assets>,
    profile: PlayerProfile,
    create_app: impl FnOnce(PlayView) -> GameApp,
) -> Result<(), String> {
    let mut options = window::options(&project.game.title, WINDOW_SIZE);
    options.vsync = profile.options.vsync;
    options.viewport.fullscreen = Some(profile.options.full_screen);
    let image = project.game.theme.icon.as_ref().and_then(|path| assets.texture(path).ok());
    options.viewport.icon = Some(window::icon(image.as_deref(), &project.game.theme).into());
    std::thread::scope(|scope| {
        // The first level loads while the window opens.
        let loading = scope.spawn(|| LoadedLevel::load(&project.game.levels[0], &project.definitions, assets));
        window::run_with(options, |context| {
            // Ctrl crouches, and must not zoom with the keys beside it.
            context.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
            let loaded = loading.join().map_err(|_| "the first level could not be loaded")?;
            let level = loaded.map_err(|error| error.to_string())?;
            let view = PlayView::shipped(project.clone(), assets.clone(), level, profile, context.gl.clone(), None);
            Ok(Box::new(create_app(view)))
        })
    })
}

/// Where the game in `pack` keeps this player's saves, options and last replay.
pub fn data_folder(pack: &Path) -> Result<PathBuf, String> {
    project_data_folder(&Pack::open(pack).and_then(|pack| Project::read(&pack)).map_err(|error| error.to_string())?)
}

fn project_data_folder(project: &Project) -> Result<PathBuf, String> {
    let home = directories::BaseDirs::new().ok_or("this account has no home folder to keep saved games in")?;
    Ok(home.data_dir().join(project.game.data_folder_name()))
}
