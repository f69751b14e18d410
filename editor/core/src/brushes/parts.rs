//! Which brushes make up which object, and what fills them.

use std::collections::BTreeSet;

use ridgeline_formats::{
    brush::Contents,
    project::{Id, object::Object, story::Target},
};

use super::{
    csg::separately,
    rebuild::{Original, rebuilt},
};
use crate::{
    Session,
    document::Transaction,
    objects::{copy_paste, faces, references},
};

/// Replaces an object with `pieces`. The first keeps its id, so that triggers still refer to it.
pub(super) fn replace(edit: &mut Transaction, id: Id, pieces: Vec<Object>) -> BTreeSet<Id> {
    let add = |(index, piece)| {
        let id = if index == 0 { id } else { edit.new_id() };
        edit.set_object(id, Some(piece));
        id
    };
    pieces.into_iter().enumerate().map(add).collect()
}

/// The one that lives on when several become one: a door before a wall, and one with a name before one without.
pub(super) fn keeper(originals: &[Original]) -> Option<&Original> {
    originals.iter().min_by_key(|it| (!it.object.is_dynamic(), it.object.name.is_empty()))
}

/// Makes `object` of them all, and selects it. Whatever named one of the others now names it.
pub(super) fn replace_all(session: &mut Session, label: &str, originals: &[Original], kept: Id, object: Object) {
    let gone: BTreeSet<Id> = originals.iter().map(|it| it.id).filter(|id| *id != kept).collect();
    let is_gone = |target: &Target| matches!(target, Target::Object(id) if gone.contains(id));
    session.document.step(label, |edit| {
        edit.set_object(kept, Some(object));
        references::retarget_all(edit, |target| Some(if is_gone(&target) { Target::Object(kept) } else { target }));
        copy_paste::remove(edit, &gone);
    });
    session.selection = [kept].into();
}

/// Makes one object of the selected brushes, which keep their shapes and can then move as one door.
pub fn join(session: &mut Session) -> Result<(), String> {
    const ADVICE: &str = "Select two or more shapes or brushes, to join them into one object.";
    let originals = Original::selected_solids(session, ADVICE)?;
    let kept = keeper(&originals).filter(|_| originals.len() > 1).ok_or(ADVICE)?;
    let joined = rebuilt(&kept.object, &Vec::from_iter(originals.iter().flat_map(|it| &it.brushes).cloned()))?;
    replace_all(session, "Join", &originals, kept.id, joined);
    Ok(())
}

/// Makes an object of each brush of the selected shapes and brushes.
pub fn split(session: &mut Session) -> Result<(), String> {
    const ADVICE: &str = "Select an object that is made of several brushes, to split it.";
    let mut originals = Original::selected_solids(session, ADVICE)?;
    originals.retain(|it| it.brushes.len() > 1);
    let pieces = originals.iter().map(|it| separately(&it.object, &it.brushes)).collect::<Result<Vec<_>, _>>()?;
    session.document.step("Split", |edit| {
        originals.iter().zip(pieces).for_each(|(it, pieces)| session.selection.extend(replace(edit, it.id, pieces)));
    });
    if originals.is_empty() { Err(ADVICE.into()) } else { Ok(()) }
}

/// Gives up the recipes of the selected shapes and rooms, and keeps the brushes that they made.
pub fn convert(session: &mut Session) -> Result<(), String> {
    let recipes = Original::selected(session).into_iter().filter(|it| !faces::is_plain_brushes(&it.object));
    let plain = Vec::from_iter(recipes.filter_map(|it| Some((it.id, it.object.with_brushes(&it.brushes)?))));
    if plain.is_empty() {
        return Err("Select a shape or a room, to convert it to brushes.".into());
    }
    set_all(session, "Convert to brushes", plain);
    Ok(())
}

/// Of the selected shapes and brushes.
pub fn set_contents(session: &mut Session, contents: Contents) -> Result<(), String> {
    let mut filled = Vec::new();
    for Original { id, object, mut brushes } in Original::selected_solids(session, "Select some brushes.")? {
        if brushes.iter().any(|brush| brush.contents != contents) {
            brushes.iter_mut().for_each(|brush| brush.contents = contents);
            filled.push((id, rebuilt(&object, &brushes)?));
        }
    }
    set_all(session, "Change contents", filled);
    Ok(())
}

fn set_all(session: &mut Session, label: &str, objects: Vec<(Id, Object)>) {
    session.document.step(label, |edit| objects.into_iter().for_each(|(id, it)| edit.set_object(id, Some(it))));
}
