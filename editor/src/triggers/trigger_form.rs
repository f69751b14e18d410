//! One trigger: its event, its conditions and its actions.

use ridgeline_editor_core::triggers::{TriggerElement, TriggerNames, TriggerPart, targets};
use ridgeline_formats::project::story::{Trigger, TriggerEvent};

use super::{
    TriggerState,
    clause_form::{ClauseForm, ClauseRequest},
};
use crate::base::{prelude::*, widgets::list_edit::EditableList};

pub(super) fn show(ui: &mut Ui, editor: &mut EditorContext, state: &mut TriggerState, id: Id) {
    let Some(before) = editor.session.document.level().triggers.get(&id).cloned() else { return };
    let mut trigger = before.clone();
    if !ui.horizontal(|ui| heading(ui, &mut editor.session.document, state, id, &mut trigger)).inner {
        return;
    }
    let mut clauses = ClauseForm {
        forms: ValueForms::new(&editor.session, &editor.library),
        session: &editor.session,
        names: TriggerNames::of_game(editor.session.document.level(), &editor.session.document.project().definitions),
        camera: editor.view.camera,
        picking: state.pick.as_ref().and_then(|pick| pick.place()),
        request: None,
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| body(ui, &mut clauses, &mut trigger));
    let request = clauses.request;
    if trigger != before {
        editor.session.document.edit(Gesture::new("Change trigger")).set_trigger(id, Some(trigger.clone()));
    }
    let uses = || targets::target_uses(&trigger).into_iter();
    match request {
        Some(ClauseRequest::Pick(place)) => {
            if let Some(target_use) = uses().find(|it| it.place() == place) {
                state.begin_pick(editor, id, target_use);
            }
        }
        Some(ClauseRequest::PickIfNeeded(part)) => {
            match uses().find(|it| it.part == part && it.target.is_none() && !it.is_optional) {
                Some(target_use) => state.begin_pick(editor, id, target_use),
                None => state.cancel_pick(editor),
            }
        }
        Some(ClauseRequest::SetTarget(place, picked)) => {
            state.cancel_pick(editor);
            targets::set_target(&mut editor.session, id, place, &picked)
                .unwrap_or_else(|why| editor.messages.error(why));
        }
        Some(ClauseRequest::Reveal(objects)) => {
            state.cancel_pick(editor);
            editor.session.selection = objects;
            editor.actions.push(Action::ShowPanel(Tab::Viewport));
            editor.actions.push(ViewAction::Focus);
        }
        Some(ClauseRequest::Look(camera)) => editor.view.camera = camera,
        None => {}
    }
}

/// False once this trigger is no longer the open one.
fn heading(ui: &mut Ui, document: &mut Document, state: &mut TriggerState, id: Id, trigger: &mut Trigger) -> bool {
    if icon_button(ui, icon::ARROW_LEFT, "All triggers").clicked() {
        state.open = None;
    }
    at_right(ui, |ui| {
        if icon_button(ui, icon::TRASH, "Delete this trigger").clicked() {
            document.step("Delete trigger", |edit| edit.set_trigger(id, None));
            state.open = None;
        }
        if icon_button(ui, icon::COPY, "Copy this trigger").clicked() {
            let name = unused_name(&trigger.name, |name| document.level().triggers.values().any(|it| it.name == name));
            state.open = Some(document.step("Copy trigger", |edit| {
                let copy = edit.new_id();
                edit.set_trigger(copy, Some(Trigger { name, ..trigger.clone() }));
                copy
            }));
        }
        ui.add(TextEdit::singleline(&mut trigger.name).hint_text("Name it").desired_width(f32::INFINITY));
    });
    state.open == Some(id)
}

fn keyword(ui: &mut Ui, word: &str, colour: Color32) {
    ui.label(RichText::new(word).color(colour).size(15.0));
}

fn boxed<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.visuals_mut().extreme_bg_color = ui.visuals().panel_fill;
        contents(ui)
    };
    Frame::new().fill(theme::BAR).corner_radius(5).inner_margin(6).show(ui, filled).inner
}

fn body(ui: &mut Ui, clauses: &mut ClauseForm, trigger: &mut Trigger) {
    let Trigger { name: _, when, conditions, actions, otherwise, repeats, prompt } = trigger;
    ui.horizontal(|ui| {
        keyword(ui, if *repeats { "Whenever" } else { "When" }, theme::EVENT);
        at_right(ui, |ui| ui.checkbox(repeats, "Every time").on_hover_text("Otherwise it happens only once"));
    });
    boxed(ui, |ui| {
        clauses.sentence(ui, TriggerPart::When, when);
        if matches!(when, TriggerEvent::Used(_)) {
            let field = TextEdit::singleline(prompt).hint_text("Use").desired_width(f32::INFINITY);
            form::row(ui, "Prompt", |ui| ui.add(field))
                .on_hover_text("What the player is offered, such as “Lower the bridge”");
        }
    });
    if !conditions.is_empty() {
        keyword(ui, "If", theme::CONDITION);
    }
    list(ui, clauses, conditions, TriggerPart::Condition, if conditions.is_empty() { "Only if…" } else { "And if…" });
    ui.add_space(4.0);
    keyword(ui, "Then", theme::ACCENT);
    list(ui, clauses, actions, TriggerPart::Action, "Add an action");
    if !(conditions.is_empty() && otherwise.is_empty()) {
        ui.add_space(4.0);
        if !otherwise.is_empty() {
            keyword(ui, "Otherwise", theme::CONDITION);
        }
        let more = if otherwise.is_empty() { "Otherwise…" } else { "Add another" };
        list(ui, clauses, otherwise, TriggerPart::Otherwise, more);
    }
}

fn list<P: TriggerElement>(
    ui: &mut Ui,
    clauses: &mut ClauseForm,
    items: &mut impl EditableList<Item = P>,
    part: fn(usize) -> TriggerPart,
    more: &str,
) {
    let (count, mut list_edit) = (items.items_mut().len(), None);
    for (index, item) in items.items_mut().iter_mut().enumerate() {
        let rows = |ui: &mut Ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.allocate_ui(vec2(ui.available_width() - 20.0, 21.0), |ui| {
                    ui.set_min_width(ui.available_width());
                    ui.vertical(|ui| clauses.sentence(ui, part(index), item));
                });
                ui.spacing_mut().button_padding.x = 2.0;
                list_edit = ListEdit::menu(ui, index, count).or(list_edit);
            });
            clauses.details(ui, item);
        };
        ui.push_id(part(index), |ui| boxed(ui, rows));
    }
    ListEdit::apply(list_edit, items);
    if let Some(blank) = ui.menu_button(format!("{}  {more}", icon::PLUS), |ui| clauses.menu::<P>(ui)).inner.flatten() {
        let end = items.items_mut().len();
        clauses.request = Some(ClauseRequest::PickIfNeeded(part(end)));
        items.insert(end, blank);
    }
}
