//! Picking a trigger's target. It is whatever gets selected next: by a click, a box, a pin or the outliner.

use eframe::egui::{Context, Key};
use ridgeline_editor_core::triggers::{
    TargetFilter, TriggerPreset,
    targets::{self, TargetUse},
};
use ridgeline_formats::project::{Id, Level, object::ObjectKind, story::Target};

use crate::{action::Action, desk::Desk, library, tab::Tab, toolbox::Mode, wiring::Pick};

pub(crate) fn add_trigger(desk: &mut Desk, recipe: TriggerPreset) {
    cancel_pick(desk);
    let trigger = recipe.add_to(&mut desk.session);
    open(desk, trigger);
    pick_next(desk, trigger);
}

pub(crate) fn open(desk: &mut Desk, trigger: Id) {
    desk.wiring.open = Some(trigger);
    desk.actions.push(Action::ShowPanel(Tab::Triggers));
}

/// Asks for the first target that the trigger still lacks.
fn pick_next(desk: &mut Desk, trigger: Id) {
    if let Some(mention) = desk.session.document.level().triggers.get(&trigger).and_then(targets::first_unset) {
        begin_pick(desk, trigger, mention);
    }
}

pub(super) fn begin_pick(desk: &mut Desk, trigger: Id, mention: TargetUse) {
    cancel_pick(desk);
    if mention.filter == TargetFilter::Zone {
        desk.choose(ObjectKind::Zone);
    } else {
        desk.toolbox.mode = Mode::Move;
        desk.actions.push(Action::ShowViewport);
    }
    let selection_before = std::mem::take(&mut desk.session.selection);
    desk.wiring.pick = Some(Pick { trigger, mention, selection_before, refusal: None });
}

pub(crate) fn cancel_pick(desk: &mut Desk) {
    if let Some(pick) = desk.wiring.pick.take() {
        desk.session.selection = pick.selection_before;
        desk.session.selection.retain(|id| desk.session.document.position(*id).is_some());
        if desk.toolbox.mode == Mode::Place && pick.mention.filter == TargetFilter::Zone {
            desk.toolbox.mode = Mode::Move;
        }
    }
}

pub(super) fn tend_key(context: &Context, desk: &mut Desk) {
    let is_placed =
        |door: &mut Id| !desk.session.selection.contains(door) && !context.input(|it| it.pointer.any_down());
    if desk.toolbox.mode != Mode::Place {
        desk.wiring.keyless = None;
    } else if desk.wiring.keyless.take_if(is_placed).is_some() {
        desk.toolbox.mode = Mode::Move;
        context.request_repaint();
    }
}

pub(super) fn tend(context: &Context, desk: &mut Desk) {
    let Some(pick) = &mut desk.wiring.pick else { return };
    let (escapes, is_unfinished) = context.input(|input| {
        (input.key_pressed(Key::Escape), input.pointer.any_down() || input.modifiers.shift || input.modifiers.command)
    });
    let (trigger, TargetUse { part, filter: need, .. }) = (pick.trigger, pick.mention.clone());
    let parts = desk.session.document.level().triggers.get(&trigger).map(targets::target_uses).unwrap_or_default();
    let is_still_wanted =
        desk.wiring.open == Some(trigger) && parts.iter().any(|it| (it.part, it.filter) == (part, need));
    let usual_tool = if need == TargetFilter::Zone { Mode::Place } else { Mode::Move };
    if escapes || !is_still_wanted || (desk.toolbox.mode != usual_tool && desk.session.selection.is_empty()) {
        cancel_pick(desk);
    } else if !is_unfinished && !desk.session.selection.is_empty() {
        let picked = std::mem::take(&mut desk.session.selection);
        match targets::set_target(&mut desk.session, trigger, part, &picked) {
            Ok(()) => {
                // A new zone is left selected, since it will want sizing.
                if need == TargetFilter::Zone {
                    pick.selection_before = picked;
                }
                cancel_pick(desk);
                pick_next(desk, trigger);
            }
            Err(reason) => pick.refusal = Some(reason),
        }
    } else {
        return;
    }
    context.request_repaint();
}

/// What a sentence calls a target.
pub(super) fn name_of(level: &Level, target: &Target) -> String {
    match target {
        Target::Object(id) => match level.objects.get(id) {
            Some(object) if object.name.is_empty() => library::describe(&object.kind).1,
            Some(object) => object.name.clone(),
            None => "(deleted)".into(),
        },
        Target::Group(name) => name.clone(),
    }
}
