//! The level's triggers as sentences, or the one that is open.

use eframe::egui::{
    Button, Frame, Label, RichText, ScrollArea, Sense, TextEdit, TextStyle, Ui, UiBuilder, WidgetInfo, WidgetType,
    text::LayoutJob,
};
use ridgeline_editor_core::triggers::{self, TriggerNames, TriggerPreset, targets};
use ridgeline_formats::project::{Level, story::Trigger};

use super::{picker, trigger_form};
use crate::{
    action::Action,
    desk::Desk,
    theme::{self, icon},
};

/// Of a sentence in the list. The whole of a longer one is its tooltip.
const MOST_ROWS: usize = 4;

#[derive(Default)]
pub(crate) struct TriggerPanel {
    search: String,
}

impl TriggerPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        desk.wiring.listed_in = Some(ui.ctx().cumulative_frame_nr());
        let level = desk.session.document.level();
        match desk.wiring.open.filter(|id| level.triggers.contains_key(id)) {
            Some(id) => _ = ui.push_id(id, |ui| trigger_form::show(ui, desk, id)),
            None if level.triggers.is_empty() => introduce(ui, desk),
            None => self.list(ui, desk),
        }
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            ui.menu_button(format!("{}  Add", icon::PLUS), |ui| {
                TriggerPreset::ALL.into_iter().for_each(|recipe| recipe_button(ui, recipe, &mut desk.actions));
            });
            let hint = format!("{} Search the triggers", icon::MAGNIFYING_GLASS);
            ui.add(TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(f32::INFINITY));
        });
        let level = desk.session.document.level();
        let (known, wanted, mut chosen) = (TriggerNames::of(level), self.search.to_lowercase(), None);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (&id, trigger) in &level.triggers {
                let sentence = sentence(level, &known, trigger);
                if format!("{} {sentence}", trigger.name).to_lowercase().contains(&wanted)
                    && card(ui, trigger, &sentence)
                {
                    chosen = Some(id);
                }
            }
        });
        desk.wiring.open = chosen;
    }
}

pub(super) fn sentence(level: &Level, known: &TriggerNames, trigger: &Trigger) -> String {
    triggers::summarise(trigger, known, &|target| picker::name_of(level, target))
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
            let mut words = LayoutJob::simple(sentence.into(), font, colour, ui.available_width());
            words.wrap.max_rows = MOST_ROWS;
            ui.label(words);
        });
    });
    response.response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    response.response.clicked()
}

pub(super) fn recipe_button(ui: &mut Ui, recipe: TriggerPreset, queue: &mut Vec<Action>) {
    let (action, (name, purpose)) = (Action::AddTrigger(recipe), recipe.name_and_description());
    let name = if recipe == TriggerPreset::Blank { "Blank trigger" } else { name };
    if ui.add(Button::new(format!("{}  {name}", action.icon_and_name().0))).on_hover_text(purpose).clicked() {
        queue.push(action);
    }
}

fn introduce(ui: &mut Ui, desk: &mut Desk) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label("A trigger makes things happen when the player does something. Start from one of these:");
        for recipe in TriggerPreset::ALL {
            ui.add_space(3.0);
            recipe_button(ui, recipe, &mut desk.actions);
            ui.label(RichText::new(recipe.name_and_description().1).weak().size(12.0));
        }
    });
}
