//! The scripts of an object, the level or a definition, each with its parameters.

use ridgeline_editor_core::{
    game::definition_edits::title_for,
    scripts::{self, Owner},
};
use ridgeline_formats::project::script::{AttachedScript, Parameter};
use ridgeline_sim::ScriptParameter;

use crate::{base::prelude::*, objects::settings_form::SettingsForm};

/// For the inspector: those of the selected objects, or of the level when nothing is selected.
pub(crate) fn of_selection(ui: &mut Ui, editor: &mut EditorContext) {
    let (selection, objects) = (&editor.session.selection, &editor.session.document.level().objects);
    if selection.is_empty() {
        ui.separator();
        form::section(ui, "The level's scripts", |ui| rows(ui, editor, &[Owner::Level]));
    } else if selection.iter().all(|id| objects.get(id).is_some_and(Object::can_behave)) {
        let owners = Vec::from_iter(selection.iter().copied().map(Owner::Object));
        let (identity, is_free) = ((owners[0].clone(), owners.len()), selection.iter().any(|id| !objects[id].locked));
        let contents = |ui: &mut Ui| form::section(ui, "Scripts", |ui| rows(ui, editor, &owners));
        // A field that is being typed in must not carry on into the next selection.
        ui.push_id(identity, |ui| ui.add_enabled_ui(is_free, contents));
    }
}

pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, owner: Owner) {
    ui.push_id(&owner, |ui| form::section(ui, "Scripts", |ui| rows(ui, editor, std::slice::from_ref(&owner))));
}

fn rows(ui: &mut Ui, editor: &mut EditorContext, owners: &[Owner]) {
    let document = &editor.session.document;
    let before = owners[0].scripts(document).to_vec();
    if owners.iter().all(|owner| owner.scripts(document) == before) {
        let (mut after, mut index) = (before.clone(), 0);
        after.retain_mut(|attached| {
            index += 1;
            ui.push_id(index, |ui| one_script(ui, editor, owners, attached)).inner
        });
        if after != before {
            let mut edit = editor.session.document.edit(Gesture::new("Change scripts"));
            owners.iter().for_each(|owner| owner.change(&mut edit, |scripts| scripts.clone_from(&after)));
        }
    } else {
        ui.weak("Their scripts differ. Select one to see its own.");
    }
    search::popup(&ui.button(format!("{}  Add a script", icon::PLUS))).show(|ui| {
        if ui.button(format!("{}  New script…", icon::FILE_PLUS)).clicked() {
            editor.actions.push(ScriptAction::New(owners.into()));
            ui.close();
        }
        let listed = editor.library.scripts.iter().map(|file| MenuRow::new(file, file.file_name()));
        if let Some(file) = search::list(ui, listed.collect()) {
            scripts::attach(&mut editor.session.document, owners, file);
        }
    });
}

/// False once it is detached.
fn one_script(ui: &mut Ui, editor: &mut EditorContext, owners: &[Owner], attached: &mut AttachedScript) -> bool {
    let AttachedScript { file, parameters } = attached;
    let heading = |ui: &mut Ui| {
        let link = ui.link(format!("{} {}", icon::CODE, file.file_name())).on_hover_text(format!("Edit {file}"));
        editor.actions.push_if(link.clicked(), ScriptAction::Open(file.clone(), None));
        at_right(ui, |ui| icon_button(ui, icon::X, "Detach this script").clicked())
    };
    let is_detached = ui.horizontal(heading).inner;
    if let Some(script) = editor.session.world().script(file).cloned() {
        if let Some(error) = script.error() {
            ui.colored_label(theme::ERROR, format!("{}  {error}", icon::X_CIRCLE));
        }
        for parameter in script.parameters() {
            ui.push_id(&parameter.name, |ui| parameter_row(ui, editor, owners, parameter, parameters));
        }
    }
    ui.add_space(4.0);
    !is_detached
}

/// Only what differs from the script's own value is stored, so that a change of that reaches the rest.
fn parameter_row(
    ui: &mut Ui,
    editor: &EditorContext,
    owners: &[Owner],
    parameter: &ScriptParameter,
    given: &mut BTreeMap<String, Parameter>,
) {
    let (before, label) = (parameter.value_in(given), title_for(&parameter.name.to_lowercase()));
    let mut value = before.clone();
    ui.horizontal(|ui| {
        ui.allocate_ui([ui.available_width() - 30.0, 21.0].into(), |ui| {
            if matches!(value, Parameter::Object(_)) && !owners[0].is_in_level() {
                let help = "This serves every level, so it can't name an object of one. Use a group in the script";
                form::row(ui, &label, |ui| ui.weak("No object")).on_hover_text(help);
            } else {
                ui.vertical(|ui| SettingsForm::new(editor).value(ui, &label, value.setting()));
            }
        });
        if before != parameter.default
            && icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Use the script's own value").clicked()
        {
            value = parameter.default.clone();
        }
    });
    if value != before && value == parameter.default {
        given.remove(&parameter.name);
    } else if value != before {
        given.insert(parameter.name.clone(), value);
    }
}
