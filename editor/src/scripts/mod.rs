//! Scripts: the panel that edits one, and the form that attaches them.

pub(crate) mod attached_form;
mod code_view;
mod new_dialog;
mod panel;
mod reference;

pub(crate) use self::panel::ScriptPanel;
use crate::base::prelude::*;

impl ScriptPanel {
    pub(crate) fn perform(&mut self, action: ScriptAction, editor: &mut EditorContext, modals: &mut Modals) {
        match action {
            ScriptAction::Open(file, line) => {
                self.open(file, line);
                editor.actions.push(Action::ShowPanel(Tab::Script));
            }
            ScriptAction::New(owners) => {
                modals.open(Box::new(new_dialog::NewDialog::new(&editor.session.document, owners)))
            }
            ScriptAction::FollowMove(from, to) => self.follow_move(&from, to),
            ScriptAction::NoteFailure(error, source) => self.note_failure(error, source),
        }
    }
}
