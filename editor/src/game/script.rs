//! All that the open level says to the player, on one page, to be read and written as a script.

use eframe::egui::{CentralPanel, ScrollArea, TextEdit, Ui};
use ridgeline_editor_core::triggers::TriggerPreset;
use ridgeline_formats::project::story::{self, Trigger};

use super::frame;
use crate::{action::Action, desk::Desk, subforms::paragraph, theme::icon};

const WIDTH: f32 = 760.0;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    CentralPanel::default().frame(frame::padded(ui.visuals().panel_fill)).show_inside(ui, |ui| {
        frame::heading(ui, &format!("What “{}” says", desk.session.document.level_name()));
        frame::note(
            ui,
            "Lines and objectives are actions of triggers. Open one to change when it happens, or its voice.",
        );
        ui.horizontal(|ui| {
            for recipe in [TriggerPreset::Dialogue, TriggerPreset::Objective] {
                Action::AddTrigger(recipe).button(ui, &mut desk.actions);
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(WIDTH.min(ui.available_width()));
            let triggers = desk.session.document.level().triggers.clone();
            for (id, before) in triggers.into_iter().filter(|(_, trigger)| trigger.actions.iter().any(has_words)) {
                let mut trigger = before.clone();
                ui.separator();
                let name = if trigger.name.is_empty() { "Trigger" } else { &trigger.name };
                if ui.link(format!("{} {name}", icon::LIGHTNING)).clicked() {
                    desk.actions.push(Action::OpenTrigger(id));
                }
                ui.push_id(id, |ui| words(ui, &mut trigger));
                if trigger != before {
                    desk.session.document.edit("Change the words").set_trigger(id, Some(trigger));
                }
            }
        });
    });
}

fn has_words(action: &story::Action) -> bool {
    matches!(action, story::Action::Say(_) | story::Action::Objective(_) | story::Action::Lose(_))
}

fn words(ui: &mut Ui, trigger: &mut Trigger) {
    let mut follows = None;
    for (index, action) in trigger.actions.iter_mut().enumerate().filter(|(_, action)| has_words(action)) {
        ui.horizontal_top(|ui| {
            let margin = [150.0, 21.0];
            let text = match action {
                story::Action::Say(line) => {
                    follows = Some((index + 1, line.speaker.clone()));
                    ui.add_sized(margin, TextEdit::singleline(&mut line.speaker).hint_text("Speaker"));
                    &mut line.text
                }
                story::Action::Objective(objective) => {
                    ui.add_sized(margin, eframe::egui::Label::new(format!("{} Objective", icon::FLAG)));
                    &mut objective.text
                }
                story::Action::Lose(words) => {
                    ui.add_sized(margin, eframe::egui::Label::new(format!("{} On losing", icon::SKULL)));
                    words
                }
                _ => return,
            };
            ui.add(paragraph(text, "What the player reads", 1));
        });
    }
    if let Some((index, speaker)) = follows
        && ui.small_button(format!("{} Another line", icon::PLUS)).clicked()
    {
        trigger.actions.insert(index, story::Action::Say(story::DialogueLine { speaker, ..Default::default() }));
    }
}
