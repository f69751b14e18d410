//! Asks for a new script's name.

use ridgeline_editor_core::{
    document::Snapshot,
    scripts::{self, Owner},
};
use ridgeline_formats::project::script::FOLDER;

use crate::base::prelude::*;

pub(super) struct NewDialog {
    name: String,
    owners: Vec<Owner>,
    error: Option<String>,
    snapshot: Snapshot,
}

impl NewDialog {
    pub(super) fn new(document: &Document, owners: Vec<Owner>) -> Self {
        Self { name: String::new(), owners, error: None, snapshot: document.snapshot() }
    }

    fn task(&self) -> FileTask {
        let (name, owners) =
            (if self.name.trim().is_empty() { "script" } else { &self.name }.to_owned(), self.owners.clone());
        FileTask::edit(
            TaskInfo::new("Making the script", "No script was made"),
            self.snapshot.clone(),
            move |document| {
                let file = scripts::create(document, &owners, &name)?;
                Ok(move |editor: &mut EditorContext| editor.actions.push(ScriptAction::Open(file, None)))
            },
        )
    }
}

impl Dialog for NewDialog {
    fn title(&self) -> &'static str {
        "New script"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let label = ui.label(format!("Its name. It goes in {FOLDER}, and begins as a short example."));
        let field = TextEdit::singleline(&mut self.name).hint_text("script").desired_width(f32::INFINITY);
        let field = ui.add(field).labelled_by(label.id);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        }
        Some(if buttons(ui, &["Create", "Cancel"])? == 0 { Reply::Start(vec![self.task()]) } else { Reply::Close })
    }

    fn error_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.error)
    }
}
