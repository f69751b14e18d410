//! The inspector's section for an object's behaviours.

use ridgeline_editor_core::{objects::behaviours, triggers::TargetFilter};
use ridgeline_formats::project::behaviours::{Behaviour, BehaviourKind};

use super::settings_form::SettingsForm;
use crate::base::{behaviour_icons, prelude::*};

/// Shows one selected object. A change also reaches the others whose behaviour has the same settings.
pub(super) fn show(ui: &mut Ui, editor: &mut EditorContext) {
    let (session, objects) = (&editor.session, &editor.session.document.level().objects);
    let mut with_logic = session.document.object_index().with_logic().intersection(&session.selection);
    let first = with_logic.find(|id| !objects[id].behaviours.is_empty()).map(|id| &objects[id]);
    let able = || session.selection.iter().filter_map(|id| objects.get(id)).find(|object| object.can_behave());
    let Some(before) = first.or_else(able).cloned() else { return };
    let (mut after, mut added, mut removed) = (before.clone(), None, None);
    let mut settings = SettingsForm::new(editor);
    form::section(ui, "Behaviours", |ui| {
        if session.selection.len() > 1 && first.is_some() {
            ui.weak(format!("Of {}, and of any like it", object_kinds::name(&before)));
        }
        for behaviour in &mut after.behaviours {
            let kind = behaviour.kind();
            removed = ui.push_id(kind, |ui| card(ui, &mut settings, behaviour)).inner.then_some(kind).or(removed);
        }
        added = add_menu(ui, &before);
        if TargetFilter::Switchable.matches(&before)
            && (before.has_logic() || (before.lamp().is_none() && !before.is_emitter_or_sound()))
        {
            form::toggle(ui, "Starts off", &mut after.off)
                .on_hover_text("It waits until a button, a lock or a trigger turns it on");
        }
    });
    let targets = settings.targets;
    if let Some(kind) = added {
        behaviours::add(&mut editor.session, kind, ridgeline_assets::blank);
    } else if let Some(kind) = removed {
        behaviours::remove(&mut editor.session, kind);
    } else if after != before || !targets.is_empty() {
        behaviours::change(&mut editor.session, &before, &after, targets);
    }
}

/// True if it is to be removed.
fn card(ui: &mut Ui, settings: &mut SettingsForm, behaviour: &mut Behaviour) -> bool {
    let kind = behaviour.kind();
    let heading = |ui: &mut Ui| {
        let title = RichText::new(format!("{}  {}", behaviour_icons::of_kind(kind), kind.title()));
        ui.label(title.color(theme::ACCENT)).on_hover_text(kind.description());
        at_right(ui, |ui| icon_button(ui, icon::TRASH, "Remove this behaviour").clicked())
    };
    let is_removed = ui.horizontal(heading).inner;
    behaviour.settings().into_iter().for_each(|setting| settings.setting(ui, setting));
    ui.separator();
    is_removed
}

fn add_menu(ui: &mut Ui, object: &Object) -> Option<BehaviourKind> {
    let menu = |ui: &mut Ui| {
        let mut chosen = None;
        ui.horizontal_top(|ui| {
            for kinds in BehaviourKind::ALL.chunks(BehaviourKind::ALL.len().div_ceil(2)) {
                ui.vertical(|ui| {
                    ui.set_width(150.0);
                    for &kind in kinds {
                        let text = format!("{}  {}", behaviour_icons::of_kind(kind), kind.title());
                        let is_possible = object.behaviour(kind).is_none() && behaviours::suits(kind, object);
                        let button = ui.add_enabled(is_possible, Button::new(text).min_size(vec2(150.0, 0.0)));
                        chosen = button.on_hover_text(kind.description()).clicked().then_some(kind).or(chosen);
                    }
                });
            }
        });
        chosen
    };
    ui.menu_button(format!("{}  Add behaviour", icon::PLUS), menu).inner.flatten()
}
