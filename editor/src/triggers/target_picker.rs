//! Picking the target of a trigger or a setting. It is whatever gets selected next: by a click, a box, a pin or the outliner.

use ridgeline_editor_core::triggers::{
    TargetFilter,
    targets::{self, TargetUse},
};
use ridgeline_formats::project::story::Target;

use super::{PickPurpose, TargetPick, TriggerState};
use crate::{
    base::prelude::*,
    objects::{MOVE, PLACE, object_pick::PickRequest},
};

impl TriggerState {
    /// Asks for the first target that the trigger still lacks.
    pub(super) fn pick_next(&mut self, editor: &mut EditorContext, trigger: Id) {
        let triggers = &editor.session.document.level().triggers;
        if let Some(target_use) = triggers.get(&trigger).and_then(targets::first_unset) {
            self.begin_pick(editor, trigger, target_use);
        }
    }

    pub(super) fn begin_pick(&mut self, editor: &mut EditorContext, trigger: Id, target_use: TargetUse) {
        self.begin(
            editor,
            PickPurpose::Trigger(trigger, target_use.place()),
            target_use.filter,
            target_use.takes_groups,
        );
    }

    fn begin(&mut self, editor: &mut EditorContext, purpose: PickPurpose, filter: TargetFilter, takes_several: bool) {
        self.cancel_pick(editor);
        if filter == TargetFilter::Zone {
            editor.actions.place(ObjectKind::Zone);
        } else {
            editor.tool = MOVE;
            editor.actions.push(Action::ShowPanel(Tab::Viewport));
        }
        let selection_before = std::mem::take(&mut editor.session.selection);
        self.pick = Some(TargetPick { purpose, filter, takes_several, selection_before, error: None });
    }

    pub(super) fn cancel_pick(&mut self, editor: &mut EditorContext) {
        if let Some(pick) = self.pick.take() {
            editor.session.selection = pick.selection_before;
            editor.session.selection.retain(|id| editor.session.document.position(*id).is_some());
            if editor.tool == PLACE && pick.filter == TargetFilter::Zone {
                editor.tool = MOVE;
            }
        }
    }

    pub(super) fn update_key_placement(&mut self, editor: &mut EditorContext) {
        let is_pressed = editor.window.input(|input| input.pointer.any_down());
        let is_placed = |door: &mut Id| !is_pressed && !editor.session.selection.contains(door);
        if editor.tool != PLACE {
            self.door_awaiting_key = None;
        } else if self.door_awaiting_key.take_if(is_placed).is_some() {
            editor.tool = MOVE;
            editor.window.request_repaint();
        }
    }

    pub(super) fn update_pick(&mut self, editor: &mut EditorContext) {
        if let Some(request) = PickRequest::take(&editor.window) {
            let (filter, takes_several) = (request.filter, request.takes_several);
            return self.begin(editor, PickPurpose::Setting(request), filter, takes_several);
        }
        let Some(pick) = &mut self.pick else { return };
        let escapes = editor.window.input(|input| input.key_pressed(Key::Escape));
        let is_unfinished =
            editor.window.input(|it| it.pointer.any_down() || it.modifiers.shift || it.modifiers.command);
        let (purpose, filter) = (pick.purpose.clone(), pick.filter);
        let is_still_wanted = match purpose {
            PickPurpose::Trigger(trigger, place) => {
                let uses = editor.session.document.level().triggers.get(&trigger).map(targets::target_uses);
                self.open == Some(trigger) && uses.iter().flatten().any(|it| (it.place(), it.filter) == (place, filter))
            }
            PickPurpose::Setting(_) => true,
        };
        let expected_tool = if filter == TargetFilter::Zone { PLACE } else { MOVE };
        if escapes || !is_still_wanted || (editor.tool != expected_tool && editor.session.selection.is_empty()) {
            self.cancel_pick(editor);
        } else if !is_unfinished && !editor.session.selection.is_empty() {
            let picked = std::mem::take(&mut editor.session.selection);
            let result = match purpose {
                PickPurpose::Trigger(trigger, place) => {
                    targets::set_target(&mut editor.session, trigger, place, &picked)
                }
                PickPurpose::Setting(_) => {
                    targets::suitable(editor.session.document.level(), filter, &picked, pick.takes_several).map(drop)
                }
            };
            match (result, purpose) {
                (Ok(()), PickPurpose::Trigger(trigger, _)) => {
                    // A new zone is left selected, since it will want sizing.
                    if filter == TargetFilter::Zone {
                        pick.selection_before = picked;
                    }
                    self.cancel_pick(editor);
                    self.pick_next(editor, trigger);
                }
                (Ok(()), PickPurpose::Setting(request)) => {
                    self.cancel_pick(editor);
                    request.answer(editor, picked);
                }
                (Err(reason), _) => pick.error = Some(reason),
            }
        } else {
            return;
        }
        editor.window.request_repaint();
    }
}

/// What a sentence calls a target.
pub(super) fn name_of(level: &Level, target: &Target) -> String {
    match target {
        Target::Object(id) => level.objects.get(id).map_or("(deleted)".into(), object_kinds::name),
        Target::Group(name) => name.clone(),
    }
}
