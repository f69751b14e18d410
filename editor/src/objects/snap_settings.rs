//! The toolbar's controls for snapping.

use crate::base::prelude::*;

pub(crate) fn grid(ui: &mut Ui, snap: &mut Snap, actions: &mut ActionQueue) {
    actions.toggle(ui, ObjectAction::ToggleSnap, snap.enabled);
    steps(ui, "Grid   [ ]", &mut snap.metres, &Snap::GRIDS, " m");
}

pub(crate) fn angle(ui: &mut Ui, snap: &mut Snap) {
    steps(ui, "Angle", &mut snap.degrees, &Snap::ANGLES, "°");
}

fn steps(ui: &mut Ui, name: &str, value: &mut f32, options: &[f32], unit: &str) {
    let menu = ComboBox::from_id_salt(name).width(50.0).selected_text(format!("{value}{unit}"));
    let list =
        |ui: &mut Ui| options.iter().for_each(|&step| _ = ui.selectable_value(value, step, format!("{step}{unit}")));
    menu.show_ui(ui, list).response.on_hover_text(name);
}
