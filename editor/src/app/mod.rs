//! The editor's window. It owns the open project, and joins the features together.

mod bars;
mod closing;
mod dispatch;
pub(crate) mod dock;
mod files;
mod input_method;
mod input_pacing;
pub(crate) mod layout;
mod mac;
mod menus;
mod palette;
pub(crate) mod preferences;
mod saving;
pub(crate) mod shortcuts;
pub(crate) mod workspace;

use eframe::egui::RawInput;

use self::{
    closing::Closing,
    input_method::InputMethod,
    input_pacing::InputPacer,
    mac::ControlClick,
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
    control_click: ControlClick,
    title: String,
    may_close: bool,
    closing: Closing,
}

/// What opens over everything else, with or without a project.
enum Popup {
    Palette(Palette),
    Preferences(Box<PreferencesWindow>),
}

impl EditorApp {
    /// Opens `project`, or else the start screen. Preferences are kept in `preferences_file`, if one is given.
    pub fn new(context: &Context, project: Option<PathBuf>, preferences_file: Option<PathBuf>) -> Self {
        theme::apply(context);
        keyboard::install(context);
        context.add_plugin(InputMethod::default());
        // egui times a click by the frames in which it sees the press and the release, and a slow frame would void it.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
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
            control_click: ControlClick::default(),
            title: String::new(),
            may_close: false,
            closing: Closing::default(),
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

    /// Takes over the ways in which the system ends a program, which is for the whole process.
    #[must_use]
    pub(crate) fn with_system_hooks(self, #[cfg_attr(not(unix), allow(unused_variables))] context: &Context) -> Self {
        #[cfg(target_os = "macos")]
        mac::make_quit_close_the_window();
        #[cfg(unix)]
        {
            self.closing.listen_for_signals(context);
            if let Some(flush) = self.recovery.flusher() {
                closing::run_at_exit(flush);
            }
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

    fn take_dropped_files(&mut self, context: &Context) {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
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

    fn autosave(&mut self, context: &Context) {
        self.recovery.autosave(context, self.workspace.as_mut().map(|workspace| &mut workspace.editor));
    }

    /// Windows logs off without a word to winit, but the designer must first leave the window to ask for that.
    fn autosave_on_leaving(&self, context: &Context) {
        let is_left = context.input(|input| input.events.contains(&Event::WindowFocused(false)));
        if is_left && let Some(flush) = self.recovery.flusher() {
            std::thread::spawn(flush);
        }
    }

    fn update_title(&mut self, context: &Context) {
        let title = self.workspace.as_ref().map_or("Ridgeline".into(), Workspace::title);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for EditorApp {
    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        // In play Ctrl crouches, and must not zoom with the keys beside it.
        context.options_mut(|options| options.zoom_with_keyboard = !self.is_playing());
        // The game reads its events in order, and must have them at once.
        if self.is_playing() {
            return self.pacer.flush(&mut input.events);
        }
        if context.os().is_mac() {
            self.control_click.convert(&mut input.events);
        }
        if self.pacer.pace(input) {
            context.request_repaint();
        }
    }

    /// All that must go on while the window is minimised or covered, when eframe doesn't call `ui`.
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.gl = frame.gl().cloned();
        if let Some(playing) = self.workspace.as_mut().and_then(|workspace| workspace.play.running.as_mut()) {
            playing.pause_if_hidden(context);
        }
        self.update_tasks(context);
        self.update_closing(context);
        self.perform_queued(context);
        self.autosave(context);
        self.autosave_on_leaving(context);
        self.update_title(context);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        self.take_dropped_files(context);
        mac::minimise_on_key(context, frame);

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
        self.modals.start_next(context);
        self.autosave(context);
        self.update_title(context);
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
