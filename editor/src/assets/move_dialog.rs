//! Renames or moves an asset, and updates everything that refers to it.

use ridgeline_editor_core::{assets::asset_move, document::Snapshot};

use crate::base::prelude::*;

pub(super) struct MoveDialog {
    from: AssetPath,
    to: String,
    error: Option<String>,
    snapshot: Snapshot,
}

impl MoveDialog {
    pub(super) fn new(document: &Document, from: AssetPath) -> Self {
        Self { to: from.to_string(), from, error: None, snapshot: document.snapshot() }
    }

    fn task(&self) -> FileTask {
        let (from, to) = (self.from.clone(), self.to.trim().to_owned());
        FileTask::edit(
            TaskInfo::new("Finding what refers to it", "Not moved"),
            self.snapshot.clone(),
            move |document| {
                let imports = &document.project().imports;
                asset_move::plan(&document.source(), imports, document.level_name(), &from, &to)?.apply(document);
                Ok(move |editor: &mut EditorContext| {
                    editor.messages.info(format!("Moved to {to}. Its files follow when you save"));
                    editor.actions.push(AssetAction::FollowMove(from, to.into()));
                })
            },
        )
    }
}

impl Dialog for MoveDialog {
    fn title(&self) -> &'static str {
        "Rename or move an asset"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let label = ui.label(format!("The new path of {}. Every level, prefab and definition will follow.", self.from));
        let field = ui.add(TextEdit::singleline(&mut self.to).desired_width(f32::INFINITY)).labelled_by(label.id);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        }
        Some(if buttons(ui, &["Move", "Cancel"])? == 0 { Reply::Start(vec![self.task()]) } else { Reply::Close })
    }

    fn error_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.error)
    }
}
