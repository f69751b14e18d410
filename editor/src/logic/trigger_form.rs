//! One trigger: its event, its conditions and its actions.

use eframe::egui::{Color32, Frame, RichText, ScrollArea, TextEdit, Ui, vec2};
use ridgeline_editor_core::{
    document::naming::unused_name,
    triggers::{TriggerElement, TriggerNames, TriggerPart, targets},
};
use ridgeline_formats::project::{
    Id,
    story::{Trigger, TriggerEvent},
};

use super::{
    clause_form::{ClauseForm, Request},
    picker,
};
use crate::{
    action::Action,
    desk::Desk,
    form,
    messages::Tone,
    subforms::{List, Shuffle, Stock, at_right, icon_button},
    theme::{self, icon},
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, id: Id) {
    let Some(before) = desk.session.document.level().triggers.get(&id).cloned() else { return };
    let mut trigger = before.clone();
    if !ui.horizontal(|ui| heading(ui, desk, id, &mut trigger)).inner {
        return;
    }
    let mut clauses = ClauseForm {
        stock: Stock::new(&desk.session, &desk.library),
        document: &desk.session.document,
        known: TriggerNames::of(desk.session.document.level()),
        camera: desk.navigator.camera,
        picking: desk.wiring.pick.as_ref().map(|pick| pick.mention.part),
        request: None,
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| body(ui, &mut clauses, &mut trigger));
    let request = clauses.request;
    if trigger != before {
        desk.session.document.edit("Change trigger").set_trigger(id, Some(trigger.clone()));
    }
    let mention = |part| targets::target_uses(&trigger).into_iter().find(|mention| mention.part == part);
    match request {
        Some(Request::Pick(part)) => mention(part).into_iter().for_each(|it| picker::begin_pick(desk, id, it)),
        Some(Request::PickIfNeeded(part)) => match mention(part).filter(|it| it.target.is_none() && !it.is_optional) {
            Some(mention) => picker::begin_pick(desk, id, mention),
            None => picker::cancel_pick(desk),
        },
        Some(Request::Aim(part, picked)) => {
            picker::cancel_pick(desk);
            targets::set_target(&mut desk.session, id, part, &picked)
                .unwrap_or_else(|why| desk.messages.say(Tone::Error, why));
        }
        Some(Request::Reveal(objects)) => {
            picker::cancel_pick(desk);
            desk.session.selection = objects;
            desk.actions.extend([Action::ShowViewport, Action::Focus]);
        }
        Some(Request::Look(camera)) => desk.navigator.camera = camera,
        None => {}
    }
}

/// False once this trigger is no longer the open one.
fn heading(ui: &mut Ui, desk: &mut Desk, id: Id, trigger: &mut Trigger) -> bool {
    let document = &mut desk.session.document;
    if icon_button(ui, icon::ARROW_LEFT, "All triggers").clicked() {
        desk.wiring.open = None;
    }
    at_right(ui, |ui| {
        if icon_button(ui, icon::TRASH, "Delete this trigger").clicked() {
            document.step("Delete trigger", |edit| edit.set_trigger(id, None));
            desk.wiring.open = None;
        }
        if icon_button(ui, icon::COPY, "Copy this trigger").clicked() {
            let name = unused_name(&trigger.name, |name| document.level().triggers.values().any(|it| it.name == name));
            desk.wiring.open = Some(document.step("Copy trigger", |edit| {
                let copy = edit.new_id();
                edit.set_trigger(copy, Some(Trigger { name, ..trigger.clone() }));
                copy
            }));
        }
        ui.add(TextEdit::singleline(&mut trigger.name).hint_text("Name it").desired_width(f32::INFINITY));
    });
    desk.wiring.open == Some(id)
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
    let Trigger { name: _, when, conditions, actions, repeats, prompt } = trigger;
    ui.horizontal(|ui| {
        keyword(ui, if *repeats { "Whenever" } else { "When" }, theme::EVENT);
        at_right(ui, |ui| ui.checkbox(repeats, "Every time").on_hover_text("Otherwise it happens only once"));
    });
    boxed(ui, |ui| {
        clauses.sentence(ui, TriggerPart::When, when);
        if matches!(when, TriggerEvent::Used(_)) {
            form::row(ui, "Prompt", |ui| {
                ui.add(TextEdit::singleline(prompt).hint_text("Use").desired_width(f32::INFINITY))
            })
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
}

fn list<P: TriggerElement>(
    ui: &mut Ui,
    clauses: &mut ClauseForm,
    items: &mut impl List<Item = P>,
    part: fn(usize) -> TriggerPart,
    more: &str,
) {
    let (count, mut shuffle) = (items.items_mut().len(), None);
    for (index, item) in items.items_mut().iter_mut().enumerate() {
        let rows = |ui: &mut Ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.allocate_ui(vec2(ui.available_width() - 20.0, 21.0), |ui| {
                    ui.set_min_width(ui.available_width());
                    ui.vertical(|ui| clauses.sentence(ui, part(index), item));
                });
                ui.spacing_mut().button_padding.x = 2.0;
                shuffle = Shuffle::menu(ui, index, count).or(shuffle);
            });
            clauses.details(ui, item);
        };
        ui.push_id(part(index), |ui| boxed(ui, rows));
    }
    Shuffle::apply(shuffle, items);
    if let Some(blank) = ui.menu_button(format!("{}  {more}", icon::PLUS), |ui| clauses.menu::<P>(ui)).inner.flatten() {
        let end = items.items_mut().len();
        clauses.request = Some(Request::PickIfNeeded(part(end)));
        items.insert(end, blank);
    }
}
