//! Picking a trigger's target. It is whatever gets selected next: by a click, a box, a pin or the outliner.

use ridgeline_editor_core::triggers::{
    TargetFilter,
    targets::{self, TargetUse},
};
use ridgeline_formats::project::story::Target;

use super::{TargetPick, TriggerState};
use crate::{
    base::prelude::*,
    objects::{MOVE, PLACE},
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
        self.cancel_pick(editor);
        if target_use.filter == TargetFilter::Zone {
            editor.actions.place(ObjectKind::Zone);
        } else {
            editor.tool = MOVE;
            editor.actions.push(Action::ShowPanel(Tab::Viewport));
        }
        let selection_before = std::mem::take(&mut editor.session.selection);
        self.pick = Some(TargetPick { trigger, target_use, selection_before, error: None });
    }

    pub(super) fn cancel_pick(&mut self, editor: &mut EditorContext) {
        if let Some(pick) = self.pick.take() {
            editor.session.selection = pick.selection_before;
            editor.session.selection.retain(|id| editor.session.document.position(*id).is_some());
            if editor.tool == PLACE && pick.target_use.filter == TargetFilter::Zone {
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
        let Some(pick) = &mut self.pick else { return };
        let escapes = editor.window.input(|input| input.key_pressed(Key::Escape));
        let is_unfinished =
            editor.window.input(|it| it.pointer.any_down() || it.modifiers.shift || it.modifiers.command);
        let (trigger, TargetUse { part, filter, .. }) = (pick.trigger, pick.target_use.clone());
        let parts =
            editor.session.document.level().triggers.get(&trigger).map(targets::target_uses).unwrap_or_default();
        let is_still_wanted =
            self.open == Some(trigger) && parts.iter().any(|it| (it.part, it.filter) == (part, filter));
        let expected_tool = if filter == TargetFilter::Zone { PLACE } else { MOVE };
        if escapes || !is_still_wanted || (editor.tool != expected_tool && editor.session.selection.is_empty()) {
            self.cancel_pick(editor);
        } else if !is_unfinished && !editor.session.selection.is_empty() {
            let picked = std::mem::take(&mut editor.session.selection);
            match targets::set_target(&mut editor.session, trigger, part, &picked) {
                Ok(()) => {
                    // A new zone is left selected, since it will want sizing.
                    if filter == TargetFilter::Zone {
                        pick.selection_before = picked;
                    }
                    self.cancel_pick(editor);
                    self.pick_next(editor, trigger);
                }
                Err(reason) => pick.error = Some(reason),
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
