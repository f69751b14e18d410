//! The Game screen's edits that read or rewrite other levels, and so are made off the UI thread.

use ridgeline_editor_core::game::{definition_edits, levels};
use ridgeline_formats::Result;

use crate::base::prelude::*;

/// It ends with [`GameAction::ShowResult`].
pub(super) fn task(document: &Document, edit: FileEdit) -> FileTask {
    let title = match edit {
        FileEdit::RenameLevel { .. } | FileEdit::RenameDefinition { .. } => "Renaming",
        FileEdit::CopyLevel(_) => "Copying",
        FileEdit::DeleteLevel(_) | FileEdit::DeleteDefinition(..) => "Deleting",
    };
    FileTask::edit(TaskInfo::new(title, "Not changed"), document.snapshot(), move |document| {
        let result = perform(&edit, document);
        Ok(move |editor: &mut EditorContext| editor.actions.push(GameAction::ShowResult(edit, result)))
    })
}

/// Gives the name to choose afterwards.
fn perform(edit: &FileEdit, document: &mut Document) -> Result<String> {
    match edit {
        FileEdit::RenameLevel { from, to } => levels::rename(document, from, to).map(|()| to.trim().into()),
        FileEdit::CopyLevel(name) => levels::copy(document, name),
        FileEdit::DeleteLevel(name) => levels::delete(document, name).map(|()| String::new()),
        FileEdit::RenameDefinition { category, from, to } => {
            definition_edits::rename(document, *category, from, to).map(|()| to.trim().into())
        }
        FileEdit::DeleteDefinition(category, name) => {
            definition_edits::delete(document, *category, name).map(|()| String::new())
        }
    }
}
