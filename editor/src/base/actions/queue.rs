//! The actions that are waiting to be dispatched, and the widgets that queue one when they are clicked.

use std::collections::VecDeque;

use crate::base::prelude::*;

#[derive(Default)]
pub(crate) struct ActionQueue(VecDeque<Action>);

impl ActionQueue {
    pub(crate) fn push(&mut self, action: impl Into<Action>) {
        self.0.push_back(action.into());
    }

    pub(crate) fn extend(&mut self, action: Option<impl Into<Action>>) {
        self.0.extend(action.map(Into::into));
    }

    pub(crate) fn push_if(&mut self, condition: bool, action: impl Into<Action>) {
        self.extend(condition.then_some(action));
    }

    pub(crate) fn pop(&mut self) -> Option<Action> {
        self.0.pop_front()
    }

    /// Asks for the tool that places a new object of this kind.
    pub(crate) fn place(&mut self, kind: ObjectKind) {
        self.push(ObjectAction::Place(Placeable::Kind(kind)));
    }

    /// Asks for a level's viewport, opening the level if it is not the open one.
    pub(crate) fn go_to_level(&mut self, document: &Document, name: &str) {
        match name == document.level_name() {
            true => self.push(Action::ShowPanel(Tab::Viewport)),
            false => self.push(ProjectAction::OpenLevel(name.into())),
        }
    }

    /// Adds `button`, with the command's name and shortcut as its tooltip.
    pub(crate) fn add(&mut self, ui: &mut Ui, action: impl Into<Action>, button: Button) -> Response {
        let command = Command::of(action);
        let tooltip = format!("{}   {}", command.short_name(), command.shortcut(ui.ctx()));
        let response = ui.add(button).on_hover_text(tooltip.trim_end());
        self.push_if(response.clicked(), command.action);
        response
    }

    pub(crate) fn button(&mut self, ui: &mut Ui, action: impl Into<Action>) -> Response {
        let command = Command::of(action);
        let button = Button::new(command.label());
        self.add(ui, command.action, button)
    }

    pub(crate) fn toggle(&mut self, ui: &mut Ui, action: impl Into<Action>, is_on: bool) -> Response {
        let command = Command::of(action);
        let button = Button::selectable(is_on, command.label());
        self.add(ui, command.action, button)
    }

    pub(crate) fn menu_item(&mut self, ui: &mut Ui, action: impl Into<Action>, is_enabled: bool) {
        self.add_to_menu(ui, Command::of(action), is_enabled, false);
    }

    pub(crate) fn menu_toggle(&mut self, ui: &mut Ui, action: impl Into<Action>, is_on: bool) {
        self.add_to_menu(ui, Command::of(action), true, is_on);
    }

    pub(crate) fn add_to_menu(&mut self, ui: &mut Ui, command: Command, is_enabled: bool, is_on: bool) {
        let button = Button::new(command.label()).shortcut_text(command.shortcut(ui.ctx())).selected(is_on);
        self.push_if(ui.add_enabled(is_enabled, button).clicked(), command.action);
    }
}
