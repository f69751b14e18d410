//! An open project: its panels, or the game while Play lasts.

use eframe::egui::{CentralPanel, Context, Ui};
use ridgeline_editor_core::{
    commands,
    document::LevelSettings,
    game::level_archive::LevelImport,
    objects::{copy_paste, selection, transform},
    tools::picking,
};
use ridgeline_formats::{Result, assets::import::PreparedImport, io::store::RealDisk};

use crate::{
    action::Action,
    arranging,
    desk::Desk,
    game::GameScreen,
    guiding,
    layout::Layout,
    logic, menus,
    messages::Tone,
    panels::{Panels, playtest},
    playing::{self, Playing},
    tab::Tab,
    toolbox::Mode,
};

pub(crate) struct Workspace {
    pub desk: Desk,
    panels: Panels,
    game: GameScreen,
    playing: Option<Playing>,
}

impl Workspace {
    pub(crate) fn new(desk: Desk, layout: Option<&Layout>) -> Self {
        Self { desk, panels: Panels::new(layout), game: GameScreen::default(), playing: None }
    }

    /// None if it is the usual one.
    pub(crate) fn layout(&self) -> Option<Layout> {
        self.panels.layout()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub(crate) fn title(&self) -> String {
        let document = &self.desk.session.document;
        let unsaved = if document.has_unsaved_changes() { "*" } else { "" };
        let play = self.playing.as_ref().map_or("", |playing| if playing.is_won() { " (won)" } else { " (playing)" });
        format!("{unsaved}{} - {}{play} - Ridgeline", document.level_name(), document.project().game.title)
    }

    /// What the keys pressed in this frame ask for. The game has all but one of them while it plays.
    pub(crate) fn keys(&self, context: &Context) -> Vec<Action> {
        let mut actions = Action::pressed(context);
        if self.playing.is_some() {
            let stops = actions.iter().any(|action| matches!(action, Action::Play | Action::PlayFromHere));
            return stops.then_some(Action::Stop).into_iter().collect();
        }
        if self.game.is_open {
            actions.retain(Action::suits_game_screen);
        } else if self.panels.viewport.is_dragging() {
            actions.retain(|action| matches!(action, Action::ResizeBrush(_) | Action::StrengthenBrush(_)));
        }
        actions
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let desk = &mut self.desk;
        if self.playing.is_none() {
            desk.watch_assets(ui.ctx());
        }
        desk.refresh();
        desk.stage_hidden(self.playing.is_some());
        self.game.is_open &= !std::mem::take(&mut self.panels.are_wanted);
        menus::top_bar(ui, desk, self.playing.is_some(), self.game.is_open);
        menus::status_bar(ui, desk, self.playing.as_ref().map(Playing::hint).or(self.game.hint()));
        CentralPanel::no_frame().show_inside(ui, |ui| match &mut self.playing {
            Some(playing) => playing.show(ui, desk),
            None if self.game.is_open => self.game.show(ui, desk),
            None => self.panels.show(ui, desk),
        });
        guiding::tend(ui.ctx(), desk);
        logic::tend(ui.ctx(), desk);
        playing::keep_win(desk);
        playtest::tend(ui.ctx(), desk);
        // A slider or a text field makes one step, which ends when the designer lets go of it.
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            desk.session.document.finish();
        }
        if desk.refresh() {
            ui.ctx().request_repaint();
        }
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        let saved = self.desk.session.document.save(&RealDisk);
        match &saved {
            Ok(()) => self.desk.messages.say(Tone::Note, "Saved"),
            Err(error) => self.desk.messages.say(Tone::Error, format!("Not saved. {error}")),
        }
        saved
    }

    pub(crate) fn add_import(&mut self, imported: PreparedImport) {
        let PreparedImport { path, kind, files, warnings, .. } = imported;
        let desk = &mut self.desk;
        desk.session.document.step(&format!("Import {}", path.file_name()), |edit| edit.add_files(files));
        desk.refresh();
        desk.messages.say(Tone::Note, format!("Imported {path}"));
        warnings
            .iter()
            .for_each(|warning| desk.messages.say(Tone::Warning, format!("{}: {warning}", path.file_name())));
        if let Some(item) = desk.library.items.iter().find(|item| item.asset.as_ref().is_some_and(|it| it.0 == path)) {
            self.panels.assets.reveal(item);
        }
        if !self.game.is_open {
            desk.view_asset(&path, kind);
        }
    }

    pub(crate) fn add_level(&mut self, arrival: LevelImport) {
        match arrival.add_to(&mut self.desk.session.document) {
            Ok(name) => {
                self.desk.messages.say(Tone::Note, format!("Imported the level {name}"));
                self.game.open_level(name);
            }
            Err(error) => self.desk.messages.say(Tone::Error, error),
        }
    }

    /// Imports a sky and puts it over the level, as one step.
    pub(crate) fn add_sky(&mut self, PreparedImport { path, files, .. }: PreparedImport) {
        let document = &mut self.desk.session.document;
        let mut settings = LevelSettings::of(document.level());
        settings.environment.sky = Some(path.clone());
        document.step(&format!("Import {}", path.file_name()), |edit| {
            edit.add_files(files);
            edit.set_settings(settings);
        });
        self.desk.messages.say(Tone::Note, format!("Imported {path}"));
        [Tab::Viewport, Tab::Sky].into_iter().for_each(|tab| self.panels.bring_forward(tab));
    }

    pub(crate) fn stop(&mut self, context: &Context) {
        if let Some(playing) = self.playing.take() {
            playing.stop(context, &mut self.desk);
        }
    }

    /// Gives back an action that needs a dialog or another project.
    pub(crate) fn perform(&mut self, context: &Context, action: Action) -> Option<Action> {
        let desk = &mut self.desk;
        let session = &mut desk.session;
        match action {
            Action::Undo => session.document.undo(),
            Action::Redo => session.document.redo(),
            Action::Duplicate => copy_paste::duplicate(session, desk.toolbox.snap),
            Action::Delete => arranging::delete(desk),
            Action::DropToSurface => transform::drop_to_surface(session),
            Action::Object(action) => arranging::perform(context, desk, action),
            Action::SelectAll => selection::all(session),
            Action::MakeEnemy => {
                commands::make_enemies(session).unwrap_or_else(|error| desk.messages.say(Tone::Error, error))
            }
            Action::Focus => picking::selection_sphere(session).into_iter().for_each(|it| desk.navigator.focus(it)),
            Action::FindAsset => {
                self.panels.assets.begin_search();
                self.panels.bring_forward(Tab::Assets);
            }
            Action::ViewAsset => self.panels.bring_forward(Tab::AssetViewer),
            Action::ShowViewport => self.panels.bring_forward(Tab::Viewport),
            Action::ShowPanel(tab) => self.panels.bring_forward(tab),
            Action::SwapScreen => self.game.is_open ^= true,
            Action::ShowGame(page) => self.game.open(page),
            Action::ShowEntry(category, name) => self.game.open_entry(category, name),
            Action::Take(index) => {
                let item = desk.library.items.get(index).and_then(|item| item.placeable.clone());
                item.iter().for_each(|item| desk.take(item, false));
            }
            Action::OpenTrigger(id) => logic::open_trigger(desk, id),
            Action::AddTrigger(recipe) => logic::add_trigger(desk, recipe),
            Action::Use(mode) => {
                match (std::mem::replace(&mut desk.toolbox.mode, mode), mode) {
                    (_, Mode::Sculpt) => self.panels.bring_forward(Tab::Terrain),
                    (Mode::Sculpt, _) => self.panels.bring_forward(Tab::Inspector),
                    _ => {}
                }
                self.panels.bring_forward(Tab::Viewport);
            }
            Action::UseBrush(mode) => {
                desk.toolbox.sculpt.brush.mode = mode;
                return self.perform(context, Action::Use(Mode::Sculpt));
            }
            Action::ResizeBrush(factor) => desk.toolbox.resize_brush(factor),
            Action::StrengthenBrush(factor) => desk.toolbox.strengthen_brush(factor),
            Action::ShowBoxes => desk.shown.boxes ^= true,
            Action::ShowSpheres => desk.shown.spheres ^= true,
            Action::ShowCollision => desk.shown.collision ^= true,
            Action::ShowWaypoints => desk.shown.waypoints ^= true,
            Action::ShowShadows => desk.shadows ^= true,
            Action::ShowSlopes => desk.shows_slopes ^= true,
            Action::ShowContours => desk.contours = desk.contours.xor(Some(Desk::USUAL_CONTOURS)),
            Action::Guide(action) => guiding::perform(context, desk, action),
            Action::ResetLayout => self.panels.reset_layout(),
            Action::Watch(ref replay) if playing::is_of_another_level(desk, replay) => {
                self.stop(context);
                return Some(action);
            }
            Action::Play
            | Action::PlayFromHere
            | Action::Resume
            | Action::Watch(_)
            | Action::WatchLast
            | Action::WatchWin => {
                self.stop(context);
                self.playing = playing::begin(context, &mut self.desk, action);
            }
            Action::Playtest => {
                desk.playtests.start(context, &desk.session);
                self.panels.bring_forward(Tab::Playtest);
            }
            Action::SavePlaytestMap if desk.playtests.results.is_empty() => {
                desk.messages.say(Tone::Warning, "There has been no playtest yet")
            }
            Action::SaveReplay if desk.plays.last().is_none() => {
                desk.messages.say(Tone::Warning, "Nothing has been played yet")
            }
            Action::Stop => self.stop(context),
            other => return Some(other),
        }
        None
    }
}
