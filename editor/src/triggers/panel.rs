//! The level's triggers as sentences, or the one that is open.

use ridgeline_editor_core::triggers::{self, TriggerNames, TriggerPreset, targets};
use ridgeline_formats::project::story::Trigger;

use super::{TriggerState, target_picker, trigger_form};
use crate::base::prelude::*;

/// Of a sentence in the list. The whole of a longer one is its tooltip.
const MAX_ROWS: usize = 4;

pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, state: &mut TriggerState) {
    state.listed_in = Some(ui.ctx().cumulative_frame_nr());
    let level = editor.session.document.level();
    match state.open.filter(|id| level.triggers.contains_key(id)) {
        Some(id) => _ = ui.push_id(id, |ui| trigger_form::show(ui, editor, state, id)),
        None if level.triggers.is_empty() => empty_state(ui, &mut editor.actions),
        None => list(ui, &editor.session.document, &mut editor.actions, state),
    }
}

fn list(ui: &mut Ui, document: &Document, actions: &mut ActionQueue, state: &mut TriggerState) {
    ui.horizontal(|ui| {
        ui.menu_button(format!("{}  Add", icon::PLUS), |ui| {
            TriggerPreset::ALL.into_iter().for_each(|preset| preset_button(ui, preset, actions));
        });
        let hint = format!("{} Search the triggers", icon::MAGNIFYING_GLASS);
        ui.add(TextEdit::singleline(&mut state.search).hint_text(hint).desired_width(f32::INFINITY));
    });
    let level = document.level();
    let (names, wanted, mut chosen) = (TriggerNames::of(level), state.search.to_lowercase(), None);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (&id, trigger) in &level.triggers {
            let sentence = sentence(level, &names, trigger);
            if format!("{} {sentence}", trigger.name).to_lowercase().contains(&wanted) && card(ui, trigger, &sentence) {
                chosen = Some(id);
            }
        }
    });
    state.open = chosen;
}

pub(super) fn sentence(level: &Level, names: &TriggerNames, trigger: &Trigger) -> String {
    triggers::summarise(trigger, names, &|target| target_picker::name_of(level, target))
}

/// True if it was clicked.
pub(super) fn card(ui: &mut Ui, trigger: &Trigger, sentence: &str) -> bool {
    let name = if trigger.name.is_empty() { "Trigger" } else { &trigger.name };
    let response = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let fill = if ui.response().hovered() { ui.visuals().widgets.inactive.bg_fill } else { theme::BAR };
        Frame::new().fill(fill).corner_radius(5).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            let heading = match targets::first_unset(trigger) {
                Some(_) => RichText::new(format!("{} {name}: unfinished", icon::WARNING)).color(theme::WARNING),
                None => RichText::new(format!("{} {name}", icon::LIGHTNING)).strong(),
            };
            ui.add(Label::new(heading).truncate());
            let (font, colour) = (TextStyle::Body.resolve(ui.style()), ui.visuals().text_color());
            let mut text = LayoutJob::simple(sentence.into(), font, colour, ui.available_width());
            text.wrap.max_rows = MAX_ROWS;
            ui.label(text);
        });
    });
    response.response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    response.response.clicked()
}

pub(super) fn preset_button(ui: &mut Ui, preset: TriggerPreset, actions: &mut ActionQueue) {
    let (action, (name, description)) = (TriggerAction::Add(preset), preset.name_and_description());
    let name = if preset == TriggerPreset::Blank { "Blank trigger" } else { name };
    if ui.add(Button::new(format!("{}  {name}", Command::of(action).icon))).on_hover_text(description).clicked() {
        actions.push(action);
    }
}

fn empty_state(ui: &mut Ui, actions: &mut ActionQueue) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label("A trigger makes things happen when the player does something. Start from one of these:");
        for preset in TriggerPreset::ALL {
            ui.add_space(3.0);
            preset_button(ui, preset, actions);
            ui.label(RichText::new(preset.name_and_description().1).weak().size(12.0));
        }
    });
}
