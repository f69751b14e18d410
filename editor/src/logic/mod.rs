//! Making the level play: the triggers panel, picking their targets, and the forms of doors and lifts.

mod clause_form;
mod door_form;
mod object_rows;
mod panel;
mod picker;
mod preview;
mod trigger_form;

pub(crate) use object_rows::object_rows;
pub(crate) use panel::TriggerPanel;
pub(crate) use picker::{add_trigger, cancel_pick, open as open_trigger};

/// Once a frame, after the panels.
pub(crate) fn tend(context: &eframe::egui::Context, desk: &mut crate::desk::Desk) {
    picker::tend(context, desk);
    picker::tend_key(context, desk);
    preview::tend(context, desk);
    crate::subforms::tend_audition(context);
}
