//! Triggers, doors and locks: their panel and forms, picking their targets, and their arrows and handles in the viewport.

mod clause_form;
mod door_form;
pub(crate) mod door_handles;
mod door_preview;
pub(crate) mod inspector_rows;
pub(crate) mod overlay;
pub(crate) mod panel;
mod target_picker;
mod trigger_form;

use self::door_preview::DoorPreview;
use ridgeline_editor_core::triggers::{TargetFilter, TargetPlace};

use crate::{base::prelude::*, objects::object_pick::PickRequest};

#[derive(Default)]
pub(crate) struct TriggerState {
    pub open: Option<Id>,
    search: String,
    /// The last frame that showed the triggers panel.
    listed_in: Option<u64>,
    pub pick: Option<TargetPick>,
    /// The door whose key is being placed. One key is enough, so placing it ends the Place tool.
    door_awaiting_key: Option<Id>,
    preview: Option<DoorPreview>,
    /// The door that the scene shows part of the way open.
    displaced_door: Option<Id>,
}

impl TriggerState {
    pub(crate) fn perform(&mut self, action: TriggerAction, editor: &mut EditorContext) {
        match action {
            TriggerAction::Open(trigger) => {
                self.open = Some(trigger);
                editor.actions.push(Action::ShowPanel(Tab::Triggers));
            }
            TriggerAction::Add(preset) => {
                self.cancel_pick(editor);
                let trigger = preset.add_to(&mut editor.session);
                self.perform(TriggerAction::Open(trigger), editor);
                self.pick_next(editor, trigger);
            }
        }
    }

    /// Once a frame, after the panels and their actions.
    pub(crate) fn update(&mut self, editor: &mut EditorContext) {
        self.update_pick(editor);
        self.update_key_placement(editor);
        door_preview::update(&editor.window, &editor.session, &editor.scene, self);
    }
}

/// The next selection, however it is made, is taken as the target of a trigger or a setting.
pub(crate) struct TargetPick {
    purpose: PickPurpose,
    filter: TargetFilter,
    takes_several: bool,
    selection_before: BTreeSet<Id>,
    /// Why the last selection was not a valid target.
    error: Option<String>,
}

#[derive(Clone)]
enum PickPurpose {
    Trigger(Id, TargetPlace),
    Setting(PickRequest),
}

impl TargetPick {
    fn place(&self) -> Option<TargetPlace> {
        if let PickPurpose::Trigger(_, place) = self.purpose { Some(place) } else { None }
    }
}
