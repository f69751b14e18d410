//! Carries a form's request for objects to the viewport, and the answer back. The form is not shown meanwhile, since
//! picking changes the selection.

use ridgeline_editor_core::triggers::TargetFilter;

use crate::base::prelude::*;

#[derive(Clone)]
pub(crate) struct PickRequest {
    pub(super) field: egui::Id,
    pub filter: TargetFilter,
    pub takes_several: bool,
}

#[derive(Clone)]
struct Picked(BTreeSet<Id>);

impl PickRequest {
    pub(super) fn send(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
        context.request_repaint();
    }

    pub(crate) fn take(context: &Context) -> Option<Self> {
        take(context, egui::Id::NULL)
    }

    pub(crate) fn answer(self, editor: &mut EditorContext, picked: BTreeSet<Id>) {
        editor.window.data_mut(|data| data.insert_temp(self.field, Picked(picked)));
        editor.actions.push(Action::ShowPanel(Tab::Inspector));
    }
}

pub(super) fn take_answer(context: &Context, field: egui::Id) -> Option<BTreeSet<Id>> {
    take(context, field).map(|Picked(ids)| ids)
}

fn take<T: Clone + Send + Sync + 'static>(context: &Context, id: egui::Id) -> Option<T> {
    context.data_mut(|data| data.get_temp(id).inspect(|_: &T| data.remove::<T>(id)))
}
