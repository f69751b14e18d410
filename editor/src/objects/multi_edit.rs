//! Form rows that edit several objects at once, and say where those differ.

use crate::base::prelude::*;

/// Of a larger selection, an even sample of this many is compared. Changes still reach all of it.
const MAX_COMPARED: usize = 400;

/// Finds a field in an object that has it.
pub(super) type Field<T> = fn(&mut Object) -> Option<&mut T>;
type Change = Box<dyn Fn(&mut Object)>;

pub(super) struct MultiEdit {
    objects: Vec<Object>,
    changes: Vec<Change>,
}

impl MultiEdit {
    pub(super) fn selected(session: &Session) -> Self {
        let sample = session.selection.iter().step_by(session.selection.len().div_ceil(MAX_COMPARED).max(1));
        let objects = sample.filter_map(|id| session.document.level().objects.get(id)).cloned().collect();
        Self { objects, changes: Vec::new() }
    }

    pub(super) fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The first object's value, if any has the field.
    pub(super) fn first<T: Clone>(&mut self, field: Field<T>) -> Option<T> {
        self.objects.iter_mut().find_map(|object| field(object).cloned())
    }

    /// Says which of a mixed selection the next rows are for.
    pub(super) fn heading<T>(&mut self, ui: &mut Ui, title: &str, field: Field<T>) {
        let having = self.objects.iter_mut().filter_map(field).count();
        if (1..self.objects.len()).contains(&having) {
            ui.add_space(4.0);
            ui.strong(title);
        }
    }

    pub(super) fn change<T: 'static>(&mut self, field: Field<T>, change: impl Fn(&mut T) + 'static) {
        self.changes.push(Box::new(move |object| {
            if let Some(value) = field(object) {
                change(value);
            }
        }));
    }

    /// Shows `row` if any of the objects has the field. True if it was changed.
    pub(super) fn row<T: Clone + PartialEq + 'static>(
        &mut self,
        ui: &mut Ui,
        field: Field<T>,
        row: impl FnOnce(&mut Ui, &mut T) -> Response,
    ) -> bool {
        let Some(before) = self.first(field) else { return false };
        let differs = self.objects.iter_mut().filter_map(field).any(|value| *value != before);
        let mut after = before.clone();
        row(ui, &mut after);
        let note = RichText::new("These differ. Set all to this value").small();
        let is_changed = (differs && ui.link(note).clicked()) || after != before;
        if is_changed {
            self.change(field, move |value| value.clone_from(&after));
        }
        is_changed
    }

    /// Three numbers, each of which is set on its own. One that differs is shown as a dash.
    pub(super) fn vector(&mut self, ui: &mut Ui, label: &str, field: Field<Vec3>, range: form::Limits, unit: &str) {
        let Some(before) = self.first(field) else { return };
        let values = self.objects.iter_mut().filter_map(field);
        let differs: [bool; 3] = values.fold(glam::BVec3::FALSE, |differs, value| differs | value.cmpne(before)).into();
        form::axes(ui, label, |ui, size, axis| {
            let mut number = before[axis];
            let drag = form::drag(&mut number, range.clone(), if differs[axis] { "" } else { unit }).max_decimals(2);
            let drag = if differs[axis] { drag.custom_formatter(|_, _| "–".into()) } else { drag };
            let response = ui.add_sized(size, drag.update_while_editing(!differs[axis]));
            // Typing the first object's own value must still reach the others.
            let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if number != before[axis] || (differs[axis] && is_entered) {
                self.change(field, move |value| value[axis] = number);
            }
            response
        });
    }

    pub(super) fn apply(self, session: &mut Session) {
        if self.changes.is_empty() {
            return;
        }
        let ids = selection::editable(session);
        let mut edit = session.document.edit(Gesture::new("Change properties"));
        for id in ids {
            edit.change_object(id, |object| self.changes.iter().for_each(|change| change(object)));
        }
    }
}

/// A `Field` that objects of one kind have, as `field!(Light.range)`. With no field named, it is all of that kind's data.
macro_rules! field {
    ($kind:ident $(. $field:ident)?) => {
        |object| if let ObjectKind::$kind(data) = &mut object.kind { Some(&mut (*data)$(.$field)?) } else { None }
    };
}
pub(super) use field;
