//! All that the open level says to the player, on one page, to be read and written as a script.

use ridgeline_editor_core::triggers::TriggerPreset;
use ridgeline_formats::project::story::{self, Actions};

use super::page;
use crate::base::prelude::*;

const WIDTH: f32 = 760.0;

pub(super) fn show(ui: &mut Ui, document: &mut Document, actions: &mut ActionQueue) {
    CentralPanel::default().frame(page::padded(ui.visuals().panel_fill)).show_inside(ui, |ui| {
        page::heading(ui, &format!("What “{}” says", document.level_name()));
        let help = "Lines and objectives are actions of triggers. Open one to change when it happens, or its voice.";
        page::note(ui, help);
        ui.horizontal(|ui| {
            for recipe in [TriggerPreset::Dialogue, TriggerPreset::Objective] {
                actions.button(ui, TriggerAction::Add(recipe));
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(WIDTH.min(ui.available_width()));
            let triggers = document.level().triggers.clone();
            for (id, before) in triggers.into_iter().filter(|(_, trigger)| trigger.all_actions().any(has_text)) {
                let mut trigger = before.clone();
                ui.separator();
                let name = if trigger.name.is_empty() { "Trigger" } else { &trigger.name };
                actions.push_if(ui.link(format!("{} {name}", icon::LIGHTNING)).clicked(), TriggerAction::Open(id));
                ui.push_id(id, |ui| text_rows(ui, &mut trigger.actions));
                if trigger.otherwise.iter().any(has_text) {
                    ui.weak("Otherwise");
                    ui.push_id((id, "otherwise"), |ui| text_rows(ui, &mut trigger.otherwise));
                }
                if trigger != before {
                    document.edit(Gesture::new("Change the words")).set_trigger(id, Some(trigger));
                }
            }
        });
    });
}

fn has_text(action: &story::Action) -> bool {
    matches!(
        action,
        story::Action::Say(_) | story::Action::Ask(_) | story::Action::Objective(_) | story::Action::Lose(_)
    )
}

fn text_rows(ui: &mut Ui, actions: &mut Actions) {
    let mut follows = None;
    for (index, action) in actions.iter_mut().enumerate().filter(|(_, action)| has_text(action)) {
        ui.horizontal_top(|ui| {
            let margin = [150.0, 21.0];
            let text = match action {
                story::Action::Say(line) => {
                    follows = Some((index + 1, line.speaker.clone()));
                    ui.add_sized(margin, TextEdit::singleline(&mut line.speaker).hint_text("Speaker"));
                    &mut line.text
                }
                story::Action::Ask(question) => {
                    ui.add_sized(margin, TextEdit::singleline(&mut question.speaker).hint_text("Speaker"));
                    &mut question.text
                }
                story::Action::Objective(objective) => {
                    ui.add_sized(margin, Label::new(format!("{} Objective", icon::FLAG)));
                    &mut objective.text
                }
                story::Action::Lose(text) => {
                    ui.add_sized(margin, Label::new(format!("{} On losing", icon::SKULL)));
                    text
                }
                _ => return,
            };
            ui.add(form::paragraph(text, "What the player reads", 1));
        });
        let story::Action::Ask(question) = action else { continue };
        for (number, answer) in (1..).zip(&mut question.answers) {
            ui.horizontal_top(|ui| {
                ui.add_sized([150.0, 21.0], Label::new(format!("Answer {number}")));
                ui.add(form::paragraph(answer, "What the player can choose", 1));
            });
        }
    }
    if let Some((index, speaker)) = follows
        && ui.small_button(format!("{} Another line", icon::PLUS)).clicked()
    {
        actions.insert(index, story::Action::Say(story::DialogueLine { speaker, ..Default::default() }));
    }
}
