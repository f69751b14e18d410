//! What the inspector changes about the selected rooms.

use ridgeline_formats::project::{
    Id, Visit,
    brushwork::TerrainCut,
    object::{Light, ObjectKind},
    room::{Room, RoomStyle},
};

use super::Style;
use crate::{
    Session,
    document::{Gesture, Kit, install_missing},
    plan::{lights, placed::change_room},
};

/// Those that are not locked.
pub fn selected(session: &Session) -> Vec<Id> {
    let index = session.document.object_index();
    session.selection.intersection(index.rooms()).filter(|id| !index.locked().contains(id)).copied().collect()
}

pub fn change_selected(session: &mut Session, change: impl Fn(&mut Room)) {
    let ids = selected(session);
    let mut edit = session.document.edit(Gesture::new("Change room"));
    ids.into_iter().for_each(|id| change_room(&mut edit, id, &change));
}

/// A room that is open to the sky stays so. Its lights change colour too, unless the designer has chosen theirs.
pub fn set_style(session: &mut Session, style: &Style, kit: Kit) {
    let ids = selected(session);
    session.document.step("Change style", |edit| {
        for id in ids {
            let object = edit.level().objects[&id].clone();
            let old = object.as_room().and_then(|room| Style::of(&room.style)).map(|old| old.light().colour);
            for (id, light) in lights::of(edit, &object).into_iter().filter(|(_, it)| Some(it.colour) == old) {
                edit.change_object(id, |it| {
                    it.kind = ObjectKind::Light(Light { colour: style.light().colour, ..light })
                });
            }
            change_room(edit, id, |room| {
                let new = style.room_style();
                room.style = RoomStyle { ceiling: room.style.ceiling.as_ref().and(new.ceiling), ..new };
            });
            let needed = edit.level().objects[&id].asset_paths();
            install_missing(edit, needed, kit);
        }
    });
}

pub fn set_open_to_sky(room: &mut Room, is_open: bool) {
    let roof = Style::of(&room.style).and_then(|it| it.room_style().ceiling).unwrap_or(room.style.walls.clone());
    room.style.ceiling = (!is_open).then(|| room.style.ceiling.take().unwrap_or(roof));
}

/// For all the brushwork in the selection.
pub fn set_cuts_terrain(session: &mut Session, cuts: bool) {
    let ids = crate::objects::selection::editable(session);
    session.document.step("Cut the terrain", |edit| {
        for id in ids {
            edit.change_object(id, |object| {
                if let ObjectKind::Prop(prop) = &mut object.kind
                    && prop.is_brushwork()
                    && prop.cuts_terrain.is_some() != cuts
                {
                    prop.cuts_terrain = cuts.then(|| TerrainCut::default().into());
                }
            });
        }
    });
}
