//! The editor's window. It owns the open project, and joins the features together.

mod bars;
mod dispatch;
pub(crate) mod dock;
mod files;
mod input_pacing;
pub(crate) mod layout;
mod menus;
mod palette;
pub(crate) mod preferences;
mod saving;
pub(crate) mod shortcuts;
pub(crate) mod workspace;

use eframe::egui::RawInput;

use self::{
    input_pacing::InputPacer,
    palette::Palette,
    preferences::{Preferences, window::PreferencesWindow},
    saving::Saver,
    workspace::Workspace,
};
use crate::{
    base::prelude::*,
    play::options::StoredOptions,
    project::{self, open::open_task, recovery::Recovery, start_screen::StartScreen},
};

/// The whole editor, as an eframe app. It also runs with no renderer, as it does in tests.
pub struct EditorApp {
    pub(crate) workspace: Option<Workspace>,
    pub(crate) modals: Modals,
    pub(crate) saver: Saver,
    thumbnail_writes: WriteQueue,
    popup: Option<Popup>,
    start_screen: StartScreen,
    /// From keys, popups and the start screen. An open project's panels have a queue of their own.
    actions: ActionQueue,
    preferences: Preferences,
    play_options: StoredOptions,
    recovery: Recovery,
    gl: Option<Arc<glow::Context>>,
    /// The start screen's image of the open project is yet to be taken.
    is_snapshot_due: bool,
    pacer: InputPacer,
    title: String,
    may_close: bool,
    has_fitted_window: bool,
}

/// What opens over everything else, with or without a project.
enum Popup {
    Palette(Palette),
    Preferences(PreferencesWindow),
}

impl EditorApp {
    /// Opens `project`, or else the start screen. Preferences are kept in `preferences_file`, if one is given.
    pub fn new(context: &Context, project: Option<PathBuf>, preferences_file: Option<PathBuf>) -> Self {
        theme::apply(context);
        let mut modals = Modals::default();
        let preferences = Preferences::read(preferences_file)
            .inspect_err(|error| modals.fail("The preferences can't be read", error))
            .unwrap_or_default();
        keymap::install(context, &preferences.keys);
        if let Some(scale) = preferences.scale {
            context.set_zoom_factor(scale.clamp(0.5, 3.0));
        }
        if let Some(project) = project {
            modals.start(open_task(project, None));
        }
        Self {
            workspace: None,
            modals,
            saver: Saver::default(),
            thumbnail_writes: WriteQueue::default(),
            popup: None,
            start_screen: StartScreen::new(preferences.folder()),
            actions: ActionQueue::default(),
            preferences,
            play_options: StoredOptions::default(),
            recovery: Recovery::default(),
            gl: None,
            is_snapshot_due: false,
            pacer: InputPacer::default(),
            title: String::new(),
            may_close: false,
            has_fitted_window: false,
        }
    }

    /// Autosaves to `folder`, and offers back what an editor that did not close has left there.
    #[must_use]
    pub fn with_data_folder(mut self, folder: Option<PathBuf>) -> Self {
        if let Some(folder) = folder {
            (self.play_options, self.recovery) = (StoredOptions::read(&folder), Recovery::new(folder));
        }
        self
    }

    fn document(&self) -> Option<&Document> {
        self.workspace.as_ref().map(|workspace| &workspace.editor.session.document)
    }

    fn has_unsaved_changes(&self) -> bool {
        self.document().is_some_and(Document::has_unsaved_changes)
    }

    fn is_playing(&self) -> bool {
        self.workspace.as_ref().is_some_and(|workspace| workspace.play.running.is_some())
    }

    fn is_blocked(&self) -> bool {
        self.modals.has_dialog() || self.modals.has_task() || self.popup.is_some()
    }

    fn handle_window_events(&mut self, context: &Context) {
        let (closes, dropped) =
            context.input(|input| (input.viewport().close_requested(), input.raw.dropped_files.clone()));
        if closes && !self.may_close && self.has_unsaved_changes() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.actions.push(PlayAction::Stop);
            self.actions.push(Action::Quit);
        }
        let dropped: Vec<PathBuf> = dropped.into_iter().filter_map(|file| file.path).collect();
        if dropped.is_empty() {
            return;
        }
        if let Some(reply) = self.modals.drop_files(&dropped) {
            return self.handle_reply(context, reply);
        }
        let importer = self.document().map(project::importer);
        for path in dropped {
            self.modals.start(match &importer {
                Some(import) => import(path),
                None => open_task(path, None),
            });
        }
    }

    fn show_popup(&mut self, context: &Context) {
        let stays = match &mut self.popup {
            Some(Popup::Palette(palette)) => palette.show(context, &mut self.actions),
            Some(Popup::Preferences(window)) => window.show(context, &mut self.preferences.keys),
            None => return,
        };
        if !stays {
            self.popup = None;
            context.request_repaint();
        }
    }

    fn write_settings(&mut self, context: &Context) {
        if let Some(workspace) = &self.workspace {
            self.preferences.layout = workspace.layout();
        }
        self.preferences.scale = Some(context.zoom_factor()).filter(|scale| *scale != 1.0);
        let written = self.preferences.write_if_changed();
        let Some(Workspace { editor, play, .. }) = &mut self.workspace else { return };
        if let Err(error) = written {
            editor.messages.warn(format!("The preferences were not kept. {error}"));
        }
        self.play_options.write_if_changed(&play.history.options, &mut editor.messages);
    }

    fn poll_recovery(&mut self, context: &Context) {
        let document = self.workspace.as_ref().map(|workspace| &workspace.editor.session.document);
        if let Some(dialog) = self.recovery.poll(context, document) {
            self.modals.open(dialog);
            context.request_repaint();
        }
    }

    fn update_window(&mut self, context: &Context) {
        let title = self.workspace.as_ref().map_or("Ridgeline".into(), Workspace::title);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        // A window as large as a small screen would have its status bar pushed off by its own title bar.
        let sizes = context.input(|input| input.viewport().monitor_size.zip(input.viewport().inner_rect));
        if let Some((screen, window)) = sizes.filter(|_| !std::mem::replace(&mut self.has_fitted_window, true))
            && window.height() >= screen.y - 1.0
        {
            context.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
    }
}

impl eframe::App for EditorApp {
    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        // The game reads its events in order, and must have them at once.
        if self.is_playing() {
            self.pacer.flush(&mut input.events);
        } else if self.pacer.pace(&mut input.events) {
            context.request_repaint();
        }
    }

    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.recovery.autosave(context, self.workspace.as_mut().map(|workspace| &mut workspace.editor));
        if let Some(playing) = self.workspace.as_mut().and_then(|workspace| workspace.play.running.as_mut()) {
            playing.pause_if_hidden(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        self.gl = frame.gl().cloned();
        self.handle_window_events(context);
        self.update_tasks(context);

        // Keys come first, so that what they open or choose gets the rest of this frame's input.
        if !self.is_blocked() {
            for command in shortcuts::pressed(context) {
                let allowed = match &self.workspace {
                    Some(workspace) => workspace.action_for_key(command),
                    None => Some(command.action),
                };
                self.actions.extend(allowed);
            }
        }
        self.perform_queued(context);

        match &mut self.workspace {
            Some(workspace) => workspace.show(ui),
            // The start screen would only flash past.
            None if self.modals.has_task() && !self.modals.has_dialog() => {
                _ = ui.painter().rect_filled(ui.max_rect(), 0, theme::BAR)
            }
            None => self.start_screen.show(ui, &mut self.preferences.recent, &mut self.actions),
        }
        self.take_due_snapshot();
        self.show_popup(context);
        if let Some(reply) = self.modals.show(context) {
            self.handle_reply(context, reply);
        }
        self.perform_queued(context);
        if let Some(workspace) = &mut self.workspace {
            workspace.update(context);
        }
        self.perform_queued(context);

        // Not in the middle of a drag, so that moving a divider is one write and no question interrupts a stroke.
        if !context.input(|input| input.pointer.any_down()) {
            self.write_settings(context);
            if !self.is_playing() && !self.is_blocked() {
                self.poll_recovery(context);
            }
        }
        self.logic(context, frame);
        self.update_window(context);
    }
}

/// A panic passes through here on its way out, whether it began in a panel or in the renderer.
impl Drop for EditorApp {
    fn drop(&mut self) {
        self.wait_for_save();
        let document = self.workspace.as_ref().map(|workspace| &workspace.editor.session.document);
        self.recovery.on_exit(document.filter(|document| document.has_unsaved_changes() && !self.may_close));
    }
}
