//! The game as a player gets it: one pack beside the executable, in a window of its own.

mod error_window;
pub mod verify;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use eframe::{App, Frame, egui, glow};
use ridgeline_formats::{assets::Assets, io::pack::Pack, project::Project};

use crate::{
    fonts,
    play::{LoadedLevel, PlayStatus, PlayView, PlayerProfile},
    window,
};
pub use error_window::show_error_window;

const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];

/// Plays the game in `pack` until the player quits.
pub fn play(pack: &Path) -> Result<(), String> {
    let pack = Arc::new(Pack::open(pack).map_err(|error| error.to_string())?);
    pack.verify().map_err(|error| error.to_string())?;
    let project = Arc::new(Project::read(&*pack).map_err(|error| error.to_string())?);
    let assets = Arc::new(Assets::new(pack, project.imports.clone()));
    let profile = PlayerProfile::open(project_data_folder(&project)?);

    let mut options = window::options(&project.game.title, WINDOW_SIZE);
    options.vsync = profile.options.vsync;
    options.viewport.fullscreen = Some(profile.options.full_screen);
    let image = project.game.theme.icon.as_ref().and_then(|path| assets.texture(path).ok());
    options.viewport.icon = Some(window::icon(image.as_deref(), &project.game.theme).into());
    std::thread::scope(|scope| {
        // The first level loads while the window opens.
        let loading = scope.spawn(|| LoadedLevel::load(&project.game.levels[0], &project.definitions, &assets));
        window::run_with(options, |context| {
            fonts::add_system_fallbacks(&context.egui_ctx);
            // Ctrl crouches, and must not zoom with the keys beside it.
            context.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
            let loaded = loading.join().map_err(|_| "the first level could not be loaded")?;
            let level = loaded.map_err(|error| error.to_string())?;
            let view = PlayView::shipped(project.clone(), assets.clone(), level, profile, context.gl.clone());
            Ok(Box::new(Game(Some(view))))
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

struct Game(Option<PlayView>);

impl App for Game {
    fn logic(&mut self, context: &egui::Context, _: &mut Frame) {
        if let Some(view) = &mut self.0 {
            view.pause_if_hidden(context);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut Frame) {
        if self.0.as_mut().is_some_and(|view| view.show(ui) == PlayStatus::Quit) {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }

    fn on_exit(&mut self, _: Option<&glow::Context>) {
        // Dropped while the OpenGL context still exists to free the level's resources.
        self.0 = None;
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        [0.0, 0.0, 0.0, 1.0]
    }
}
