//! Carving, hollowing and merging, at any angle.

use std::collections::BTreeSet;

use ridgeline_formats::{
    bounds::Aabb,
    brush::Brush,
    project::{Id, object::Object},
};

use super::{
    parts::{keeper, replace, replace_all},
    rebuild::{Original, rebuilt, refusal, sibling},
};
use crate::{
    Session,
    document::Gesture,
    objects::{copy_paste, faces, groups},
    tools::picking::world_bounds,
};

/// An object for each brush.
pub(super) fn separately(object: &Object, brushes: &[Brush]) -> Result<Vec<Object>, String> {
    let other = sibling(object);
    let piece = |(index, brush)| rebuilt(if index == 0 { object } else { &other }, std::slice::from_ref(brush));
    brushes.iter().enumerate().map(piece).collect()
}

/// Turns each selected brush into a group of its floor, walls and roof. What opens or breaks stays in one piece.
pub fn hollow(session: &mut Session, thickness: f32) -> Result<(), String> {
    const GESTURE: Gesture = Gesture::new("Hollow");
    let advice = format!("Select a brush that is more than {} m each way, to hollow it.", 2.0 * thickness);
    let mut hollowed = Vec::new();
    for Original { id, object, brushes } in Original::selected_solids(session, &advice)? {
        let walls = Vec::from_iter(brushes.iter().flat_map(|it| it.hollow(thickness).unwrap_or(vec![it.clone()])));
        if walls.len() > brushes.len() {
            let pieces =
                if object.is_dynamic() { vec![rebuilt(&object, &walls)?] } else { separately(&object, &walls)? };
            hollowed.push((id, pieces));
        }
    }
    if hollowed.is_empty() {
        return Err(advice);
    }
    session.document.finish();
    session.selection.clear();
    for (id, pieces) in hollowed {
        let ids = replace(&mut session.document.edit(GESTURE), id, pieces);
        if ids.len() > 1 {
            groups::create(&mut session.document, GESTURE, &ids, "Room");
        }
        session.selection.extend(ids);
    }
    session.document.finish();
    Ok(())
}

/// What is left of `brushes`, whose own textures go on the cuts. None if the cutters take nothing away.
fn carved(brushes: &[Brush], cutters: &[Brush]) -> Option<Vec<Brush>> {
    let (mut left, mut is_cut) = (brushes.to_vec(), false);
    for cutter in cutters {
        let cut = |brush: Brush| {
            let mut cutter = cutter.clone();
            cutter.textures_mut().for_each(|(normal, texture)| texture.clone_from(brush.texture_facing(-normal)));
            brush.subtract(&cutter).inspect(|_| is_cut = true).unwrap_or(vec![brush])
        };
        left = left.into_iter().flat_map(cut).collect();
    }
    is_cut.then_some(left)
}

/// Cuts the selection out of the visible, unlocked brushes that it overlaps, and removes it. Returns how many rooms it
/// overlaps, which are left as they are.
pub fn carve(session: &mut Session) -> Result<usize, String> {
    const ADVICE: &str = "Select a brush that reaches into other brushes, to cut it out of them.";
    let selected = Original::selected_solids(session, ADVICE)?;
    let cutters = Vec::from_iter(selected.iter().flat_map(|it| &it.brushes).cloned());
    let reach = cutters.iter().map(Brush::bounds).reduce(Aabb::union).ok_or(ADVICE)?;
    let (mut changed, mut rooms) = (Vec::new(), 0);
    for (&id, object) in &session.document.level().objects {
        let is_free = object.is_brushwork() && !object.hidden && !object.locked && !session.selection.contains(&id);
        let is_near = |bounds: Aabb| bounds.min.cmplt(reach.max).all() && bounds.max.cmpgt(reach.min).all();
        if !(is_free && is_near(world_bounds(session, object))) {
            continue;
        }
        let Some(left) = carved(&object.brushes(), &cutters) else { continue };
        if object.as_room().is_some() {
            rooms += 1;
            continue;
        }
        // Blocks can each be resized afterwards. Any other pieces would only crowd the outliner.
        let blocks = separately(object, &left).ok().filter(|pieces| pieces.iter().all(faces::is_box));
        let blocks = blocks.filter(|pieces| pieces.is_empty() || !object.is_dynamic());
        changed.push((id, blocks.map_or_else(|| rebuilt(object, &left).map(|whole| vec![whole]), Ok)?));
    }
    if changed.is_empty() {
        return Err(if rooms > 0 { ROOM_IS_SPARED } else { ADVICE }.into());
    }
    session.document.step("Carve", |edit| {
        let mut gone: BTreeSet<Id> = selected.iter().map(|cutter| cutter.id).collect();
        for (id, pieces) in changed {
            gone.extend(replace(edit, id, pieces).is_empty().then_some(id));
        }
        copy_paste::remove(edit, &gone);
    });
    session.selection.clear();
    Ok(rooms)
}

pub const ROOM_IS_SPARED: &str =
    "A room is not carved. Give it a doorway or a window, or first choose Object > Convert to brushes.";

/// Replaces the selected brushes with the smallest convex one that holds them all.
pub fn merge(session: &mut Session) -> Result<(), String> {
    const ADVICE: &str = "Select two or more brushes, to merge them into one.";
    let originals = Original::selected_solids(session, ADVICE)?;
    let brushes = Vec::from_iter(originals.iter().flat_map(|it| &it.brushes).cloned());
    let kept = keeper(&originals).filter(|_| brushes.len() > 1).ok_or(ADVICE)?;
    let merged = rebuilt(&kept.object, &[Brush::merge(&brushes).map_err(refusal)?])?;
    replace_all(session, "Merge", &originals, kept.id, merged);
    Ok(())
}
