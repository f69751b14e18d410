//! Moving, repeating and removing the items of a list in a form.

use ridgeline_formats::project::story::{Action, Actions};

use crate::base::prelude::*;

#[derive(Clone, Copy)]
pub(crate) enum ListEdit {
    Up,
    Down,
    Copy,
    Remove,
}

impl ListEdit {
    /// The menu of one item in a list of `count`.
    pub(crate) fn menu(ui: &mut Ui, index: usize, count: usize) -> Option<(usize, Self)> {
        let options = [
            (Self::Up, icon::ARROW_UP, "Move up", index > 0),
            (Self::Down, icon::ARROW_DOWN, "Move down", index + 1 < count),
            (Self::Copy, icon::COPY, "Repeat it", true),
            (Self::Remove, icon::TRASH, "Remove", true),
        ];
        let mut chosen = None;
        egui::Popup::menu(&icon_button(ui, icon::DOTS_THREE_VERTICAL, "Move, repeat or remove")).show(|ui| {
            for (list_edit, symbol, name, is_possible) in options {
                if ui.add_enabled(is_possible, Button::new(format!("{symbol}  {name}"))).clicked() {
                    chosen = Some((index, list_edit));
                }
            }
        });
        chosen
    }

    pub(crate) fn apply(chosen: Option<(usize, Self)>, items: &mut impl EditableList) {
        match chosen {
            Some((index, Self::Up)) => items.swap(index - 1, index),
            Some((index, Self::Down)) => items.swap(index, index + 1),
            Some((index, Self::Copy)) => {
                let copy = items.items_mut()[index].clone();
                items.insert(index + 1, copy);
            }
            Some((index, Self::Remove)) => items.remove(index),
            None => {}
        }
    }
}

/// What a form can reorder. A trigger's actions are no plain `Vec`, since each takes its id along.
pub(crate) trait EditableList {
    type Item: Clone;

    fn items_mut(&mut self) -> &mut [Self::Item];
    fn insert(&mut self, index: usize, item: Self::Item);
    fn remove(&mut self, index: usize);
    fn swap(&mut self, first: usize, second: usize);
}

impl<T: Clone> EditableList for Vec<T> {
    type Item = T;

    fn items_mut(&mut self) -> &mut [T] {
        self
    }

    fn insert(&mut self, index: usize, item: T) {
        Vec::insert(self, index, item);
    }

    fn remove(&mut self, index: usize) {
        Vec::remove(self, index);
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.as_mut_slice().swap(first, second);
    }
}

impl EditableList for Actions {
    type Item = Action;

    fn items_mut(&mut self) -> &mut [Action] {
        self.iter_mut().into_slice()
    }

    fn insert(&mut self, index: usize, action: Action) {
        Actions::insert(self, index, action);
    }

    fn remove(&mut self, index: usize) {
        Actions::remove(self, index);
    }

    fn swap(&mut self, first: usize, second: usize) {
        Actions::swap(self, first, second);
    }
}
