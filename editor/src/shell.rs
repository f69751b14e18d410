//! What surrounds a project and outlasts it: the preferences, the start screen and the sheets.

use std::path::PathBuf;

use eframe::egui::{Context, Ui, ViewportCommand};
use ridgeline_formats::{Error, Result};

use crate::{
    action::Action, desk::Desk, keymap, layout::Layout, preferences::Preferences, sheets::Sheet, snapshots,
    start::StartScreen,
};

pub(crate) struct Shell {
    preferences: Preferences,
    start: StartScreen,
    sheet: Option<Sheet>,
    has_fitted_window: bool,
}

impl Shell {
    /// With the usual preferences, and the reason, if `file` can't be read.
    pub(crate) fn new(context: &Context, file: Option<PathBuf>) -> (Self, Option<Error>) {
        let read = Preferences::read(file);
        let (trouble, preferences) = (read.as_ref().err().cloned(), read.unwrap_or_default());
        keymap::install(context, &preferences.keys);
        preferences.scale.inspect(|scale| context.set_zoom_factor(scale.clamp(0.5, 3.0)));
        (Self { preferences, start: StartScreen::default(), sheet: None, has_fitted_window: false }, trouble)
    }

    pub(crate) fn layout(&self) -> Option<&Layout> {
        self.preferences.layout.as_ref()
    }

    pub(crate) fn has_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    /// False if the action is not one that opens a sheet.
    pub(crate) fn open_sheet(&mut self, action: &Action, desk: Option<&Desk>) -> bool {
        Sheet::opened_by(action, desk, &self.preferences).map(|sheet| self.sheet = Some(sheet)).is_some()
    }

    /// Puts a project first among the recent ones, with a picture of its viewport.
    pub(crate) fn remember(&mut self, desk: &Desk) {
        let forgotten = self.preferences.note_opened(desk.session.document.root());
        if let Some(folder) = self.preferences.folder() {
            forgotten.iter().for_each(|project| snapshots::forget(folder, project));
            snapshots::take(folder, desk);
        }
        self.start.look_again();
    }

    pub(crate) fn show_start(&mut self, ui: &mut Ui, queue: &mut Vec<Action>) {
        self.start.show(ui, &mut self.preferences, queue);
    }

    pub(crate) fn show_sheet(&mut self, context: &Context, queue: &mut Vec<Action>) {
        if self.sheet.is_some() {
            self.sheet.take_if(|sheet| !sheet.show(context, &mut self.preferences, queue));
            keymap::install(context, &self.preferences.keys);
        }
    }

    /// Writes the preferences if they have changed. `layout` is that of the open project, or none for the usual one.
    pub(crate) fn keep(&mut self, context: &Context, layout: Option<Option<Layout>>) -> Result<()> {
        self.fit_window(context);
        if context.input(|input| input.pointer.any_down()) {
            return Ok(());
        }
        layout.into_iter().for_each(|layout| self.preferences.layout = layout);
        self.preferences.scale = Some(context.zoom_factor()).filter(|scale| *scale != 1.0);
        self.preferences.write_if_changed()
    }

    /// A window as large as a small screen would have its status bar pushed off by its own title bar.
    fn fit_window(&mut self, context: &Context) {
        let sizes = context.input(|input| input.viewport().monitor_size.zip(input.viewport().inner_rect));
        if let Some((screen, window)) = sizes.filter(|_| !std::mem::replace(&mut self.has_fitted_window, true))
            && window.height() >= screen.y - 1.0
        {
            context.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
    }
}
