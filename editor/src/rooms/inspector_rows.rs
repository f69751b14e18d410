//! The inspector's rows for the selected rooms, and for brushwork that cuts the terrain.

use ridgeline_editor_core::{
    document::kind_info::terrain_cut,
    plan::PlacedRoom,
    rooms::{self, OpeningKind, STYLES, Style, properties, storeys},
};
use ridgeline_formats::project::room::{Opening, Room};

use crate::base::prelude::*;

pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext) {
    let (ids, objects) = (properties::selected(&editor.session), &editor.session.document.level().objects);
    if let Some(room) = ids.first().and_then(|id| objects[id].as_room()).cloned() {
        form::section(ui, if ids.len() > 1 { "Rooms" } else { "Room" }, |ui| room_rows(ui, editor, &room));
    }
    if let [id] = ids[..] {
        openings(ui, editor, id);
    }
    cuts_terrain(ui, &mut editor.session);
}

/// They show the first room's values, and change those of all.
fn room_rows(ui: &mut Ui, editor: &mut EditorContext, before: &Room) {
    let (session, mut style) = (&mut editor.session, Style::of(&before.style));
    form::row(ui, "Style", |ui| form::menu(ui, &mut style, "Custom", STYLES.iter().map(|it| (Some(it), it.name))));
    if let Some(style) = style.filter(|_| style != Style::of(&before.style)) {
        properties::set_style(session, style, ridgeline_assets::blank);
    }
    let (mut height, mut thickness, mut is_open) = (before.height, before.thickness, before.style.ceiling.is_none());
    if form::number(ui, "Ceiling at", &mut height, ranges::ROOM_HEIGHT, " m").changed() {
        properties::change_selected(session, |room| room.height = height);
        if session.cut_above.is_some() {
            storeys::go_to(session, session.work_height);
        }
    }
    let response = form::number(ui, "Thickness", &mut thickness, ranges::THICKNESS, " m");
    if response.on_hover_text("Of its floor, its ceiling, and its half of each wall").changed() {
        properties::change_selected(session, |room| room.thickness = thickness);
    }
    if form::toggle(ui, "Open to sky", &mut is_open).changed() {
        properties::change_selected(session, |room| properties::set_open_to_sky(room, is_open));
    }
    editor.actions.button(ui, ObjectAction::ConvertToBrushes);
}

fn openings(ui: &mut Ui, editor: &mut EditorContext, id: Id) {
    let room = editor.session.document.level().objects.get(&id).and_then(|object| PlacedRoom::new(id, object));
    let Some(room) = room.filter(|room| !room.openings.is_empty()) else { return };
    form::section(ui, "Openings", |ui| {
        for (index, before) in room.openings.iter().enumerate() {
            let after = ui.push_id(index, |ui| opening_row(ui, before, room.floor)).inner;
            if after.as_ref() != Some(before)
                && let Err(refusal) = rooms::change_opening(&mut editor.session.document, id, index, after.as_ref())
            {
                editor.messages.warn(format!("{refusal}."));
            }
        }
    });
}

/// None if it is to be removed.
fn opening_row(ui: &mut Ui, before: &Opening, floor: f32) -> Option<Opening> {
    let (mut after, mut sill) = (before.clone(), before.sill - floor);
    // One that is half typed would be fitted to the wall, and the field would change under the designer's hands.
    let field = |ui: &mut Ui, value: &mut f32, range, name: &str| {
        ui.add(form::drag(value, range, "").max_decimals(2).update_while_editing(false)).on_hover_text(name)
    };
    let removal = form::row(ui, OpeningKind::of(before, floor).name(), |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 2.0);
        field(ui, &mut after.width, ranges::OPENING_SIZE, "Metres wide");
        field(ui, &mut after.height, ranges::OPENING_SIZE, "Metres high");
        if field(ui, &mut sill, 0.0..=*ranges::OPENING_SILL.end(), "Metres above the floor").changed() {
            after.sill = floor + sill;
        }
        ui.toggle_value(&mut after.arched, icon::RAINBOW).on_hover_text("Round at the top");
        icon_button(ui, icon::TRASH, "Remove this opening")
    });
    (!removal.clicked()).then_some(after)
}

fn cuts_terrain(ui: &mut Ui, session: &mut Session) {
    let level = session.document.level();
    let first = session.selection.iter().filter_map(|id| level.objects.get(id)).find(|it| it.is_brushwork());
    let Some(mut cuts) = first.filter(|_| !level.terrain.is_absent).map(|it| terrain_cut(it).is_some()) else { return };
    let help = "Keeps a hole in the terrain wherever the ground would pass through it, as for a cellar or a tunnel";
    if form::toggle(ui, "Cuts terrain", &mut cuts).on_hover_text(help).changed() {
        properties::set_cuts_terrain(session, cuts);
    }
}
