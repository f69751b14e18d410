//! The variables that last from level to level, or that the player sees.

use ridgeline_editor_core::game::definition_edits::title_for;
use ridgeline_formats::project::{Visit, definitions::VariableConfig, visit::NameKind};

use super::page;
use crate::base::prelude::*;

const HELP: &str = "Triggers and scripts can use any variable without listing it. List one here to keep its value from \
                    level to level, to show it in the HUD, or to write it into any text as {name}.";

#[derive(Default)]
pub(super) struct VariablesPage {
    typed: String,
}

impl VariablesPage {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        page::columns(ui, 1, |ui, _| {
            page::heading(ui, "Variables");
            page::note(ui, HELP);
            if let Some(name) = ui.horizontal(|ui| self.new_name(ui, &editor.session.document)).inner {
                let variable = VariableConfig { title: title_for(&name), lasts: true, in_hud: true };
                let document = &mut editor.session.document;
                let mut definitions = document.project().definitions.clone();
                definitions.variables.insert(name, variable);
                document.step("Add a variable", |edit| edit.set_definitions(definitions));
            }
            page::edit_definitions(editor, Gesture::new("Change a variable"), |_, definitions| {
                definitions.variables.retain(|name, variable| ui.push_id(name, |ui| rows(ui, name, variable)).inner);
            });
        });
    }

    /// One that is typed, or chosen from those of the open level.
    fn new_name(&mut self, ui: &mut Ui, document: &Document) -> Option<String> {
        let is_new = |name: &str| !name.is_empty() && !document.project().definitions.variables.contains_key(name);
        let field = ui.add(TextEdit::singleline(&mut self.typed).hint_text("A variable's name").desired_width(150.0));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let add = ui.add_enabled(is_new(self.typed.trim()), Button::new(format!("{}  Add", icon::PLUS)));
        let chosen = search::popup(&ui.button(format!("From this level {}", icon::CARET_DOWN))).show(|ui| {
            let used = document.level().names().into_iter().filter(|it| it.0 == NameKind::Variable && is_new(&it.1));
            let rows = Vec::from_iter(used.map(|(_, name)| MenuRow::new(name.clone(), name)));
            if rows.is_empty() {
                ui.weak("Its triggers use no others.");
            }
            search::list(ui, rows)
        });
        let typed =
            (add.clicked() || (is_entered && add.enabled())).then(|| std::mem::take(&mut self.typed).trim().into());
        typed.or(chosen.and_then(|menu| menu.inner))
    }
}

/// False once it is removed.
fn rows(ui: &mut Ui, name: &str, VariableConfig { title, lasts, in_hud }: &mut VariableConfig) -> bool {
    ui.separator();
    let heading = |ui: &mut Ui| {
        ui.label(RichText::new(name).color(theme::ACCENT));
        at_right(ui, |ui| icon_button(ui, icon::TRASH, &format!("Remove {name}")).clicked())
    };
    let is_removed = ui.horizontal(heading).inner;
    form::toggle(ui, "Lasts", lasts).on_hover_text("It keeps its value from level to level");
    form::toggle(ui, "In the HUD", in_hud);
    if *in_hud {
        page::title_field(ui, title);
    }
    !is_removed
}
