//! Edits one script. Its text is part of the document, so it is saved, undone and recovered with the rest.

use ridgeline_editor_core::scripts;
use ridgeline_sim::{Script, ScriptError};

use super::{code_view, reference};
use crate::base::prelude::*;

const MAX_LISTED_ERRORS: usize = 4;

#[derive(Default)]
pub(crate) struct ScriptPanel {
    file: AssetPath,
    go_to: Option<usize>,
    /// With the file and the document's revision that they were found in.
    mistakes: Option<((AssetPath, u64), Vec<ScriptError>)>,
    /// Each script's last failure in play, with the text that it had then.
    failures: BTreeMap<AssetPath, (ScriptError, String)>,
    /// What is typed in the reference's search, while it is shown.
    reference: Option<String>,
}

impl ScriptPanel {
    pub(super) fn open(&mut self, file: AssetPath, line: Option<usize>) {
        (self.file, self.go_to) = (file, line);
    }

    pub(super) fn follow_move(&mut self, from: &AssetPath, to: AssetPath) {
        if self.file == *from {
            self.file = to;
        }
    }

    /// The panel is then on that line when it is next looked at.
    pub(super) fn note_failure(&mut self, error: ScriptError, source: String) {
        self.open(error.file.clone(), error.line);
        self.failures.insert(error.file.clone(), (error, source));
    }

    /// During play only the text can be changed.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, is_playing: bool) {
        if !editor.library.scripts.contains(&self.file) {
            self.file = editor.library.scripts.first().cloned().unwrap_or_default();
        }
        ui.horizontal(|ui| self.header(ui, editor, is_playing));
        if self.file.is_empty() {
            let help = "The project has no scripts yet. To make one, select an object, and click Add a script in the \
                        inspector. Weapons, enemies and the player take theirs on the Game screen.";
            return theme::notice(ui, RichText::new(help).weak());
        }
        let shown = match editor.session.assets().script(&self.file) {
            Ok(shown) => shown,
            Err(error) => return theme::notice(ui, RichText::new(error.to_string()).color(theme::ERROR)),
        };
        if let Some(search) = &mut self.reference {
            Panel::right("script reference").default_size(260.0).show_inside(ui, |ui| reference::show(ui, search));
        }
        let errors = self.errors(&editor.session, &shown);
        Panel::bottom("script errors")
            .frame(Frame::new().inner_margin(Margin { top: 5, ..Margin::ZERO }))
            .show_inside(ui, |ui| self.list(ui, &errors));
        let mut text = shown.to_string();
        let body = CentralPanel::default().frame(Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(0, 4)));
        body.show_inside(ui, |ui| code_view::show(ui, &self.file, &mut text, &errors, self.go_to.take()));
        if text != *shown {
            let label = format!("Edit {}", self.file.file_name());
            if let Err(error) = scripts::write(&mut editor.session, Gesture::new(&label), &self.file, &shown, &text) {
                editor.messages.warn(error);
            }
        }
    }

    fn header(&mut self, ui: &mut Ui, editor: &mut EditorContext, is_playing: bool) {
        let EditorContext { session, library, actions, .. } = editor;
        if !self.file.is_empty() {
            let name = |file: &AssetPath| {
                let mark = if session.document.is_file_unsaved(file) { "*" } else { "" };
                format!("{mark}{}", file.file_name())
            };
            let files = library.scripts.iter().map(|file| (file.clone(), name(file)));
            form::menu(ui, &mut self.file, "", files).on_hover_text(&*self.file);
        }
        if !is_playing {
            actions.push_if(ui.button(format!("{}  New…", icon::PLUS)).clicked(), ScriptAction::New(Vec::new()));
        }
        if self.file.is_empty() {
            return;
        }
        if !is_playing {
            actions.add(ui, AssetAction::Move(self.file.clone()), Button::new(icon::PENCIL_SIMPLE));
        }
        if session.document.is_file_unsaved(&self.file) {
            actions.button(ui, Action::Save);
        }
        let button = Button::selectable(self.reference.is_some(), format!("{}  Reference", icon::BOOK_OPEN));
        if at_right(ui, |ui| ui.add(button)).clicked() {
            self.reference = self.reference.is_none().then(String::new);
        }
    }

    fn errors(&mut self, session: &Session, source: &Arc<str>) -> Vec<ScriptError> {
        let wanted = (self.file.clone(), session.document.revision());
        self.mistakes.take_if(|(held, _)| *held != wanted);
        let find = || (wanted, scripts::mistakes(session, &Script::compile(&self.file, source.clone())));
        let mut errors = self.mistakes.get_or_insert_with(find).1.clone();
        if let Some((failure, _)) = self.failures.get(&self.file).filter(|(_, then)| **then == **source)
            && errors.iter().all(|error| error.line != failure.line)
        {
            errors
                .insert(0, ScriptError { message: format!("stopped in play: {}", failure.message), ..failure.clone() });
        }
        errors
    }

    fn list(&mut self, ui: &mut Ui, errors: &[ScriptError]) {
        if errors.is_empty() {
            ui.weak(format!("{}  No errors", icon::CHECK_CIRCLE));
        }
        for ScriptError { line, message, .. } in errors.iter().take(MAX_LISTED_ERRORS) {
            let place = line.map(|line| format!("Line {line}: ")).unwrap_or_default();
            let text = RichText::new(format!("{}  {place}{message}", icon::X_CIRCLE)).color(theme::ERROR);
            if ui.add(Button::new(text).frame(false).wrap()).clicked() {
                self.go_to = *line;
            }
        }
        if errors.len() > MAX_LISTED_ERRORS {
            ui.weak(format!("and {} more", errors.len() - MAX_LISTED_ERRORS));
        }
    }
}
