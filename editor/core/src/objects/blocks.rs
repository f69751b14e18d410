//! Building with blocks: hollowing one into a room, and cutting doorways and windows with another.

use std::collections::BTreeSet;

use ridgeline_formats::{
    bounds::Aabb,
    brush::shape::ShapeKind,
    project::{
        Id,
        object::{Interior, Object, ObjectKind},
    },
};

use super::{
    copy_paste,
    faces::{bounds_relative_to, scaled_bounds, with_bounds},
    groups, selection,
};
use crate::{Session, document::Gesture};

/// Metres; anything thinner is left out.
const MIN_THICKNESS: f32 = 0.01;

/// A plain block. One that opens or breaks has to stay in one piece.
pub fn is_block(object: &Object) -> bool {
    object.as_shape().is_some_and(|shape| shape.form == ShapeKind::Block) && !object.is_dynamic()
}

fn selected_blocks(session: &Session) -> Vec<(Id, Object)> {
    let objects = &session.document.level().objects;
    let block = |id| Some((id, objects.get(&id).filter(|object| is_block(object))?.clone()));
    selection::editable(session).into_iter().filter_map(block).collect()
}

/// What is left of `whole` without `hole`, in up to six boxes, split along these axes in turn.
/// None if the hole takes nothing away.
fn subtract(mut whole: Aabb, hole: Aabb, axes: [usize; 3]) -> Option<Vec<Aabb>> {
    let hole = Aabb { min: hole.min.max(whole.min), max: hole.max.min(whole.max) };
    if hole.size().min_element() < MIN_THICKNESS {
        return None;
    }
    let mut pieces = Vec::new();
    for axis in axes {
        let (mut below, mut above) = (whole, whole);
        (below.max[axis], above.min[axis]) = (hole.min[axis], hole.max[axis]);
        (whole.min[axis], whole.max[axis]) = (hole.min[axis], hole.max[axis]);
        pieces.extend([below, above].into_iter().filter(|piece| piece.size()[axis] >= MIN_THICKNESS));
    }
    Some(pieces)
}

/// Replaces a block with `pieces`. The first keeps its id, so that triggers still refer to it.
fn replace(session: &mut Session, gesture: Gesture, id: Id, block: &Object, pieces: Vec<Aabb>) -> BTreeSet<Id> {
    let mut edit = session.document.edit(gesture);
    let add = |(index, bounds)| {
        let id = if index == 0 { id } else { edit.new_id() };
        edit.set_object(id, Some(with_bounds(block, bounds)));
        id
    };
    pieces.into_iter().enumerate().map(add).collect()
}

/// Turns each selected block into a grouped floor, roof and four walls, with an interior for its light and air.
pub fn hollow(session: &mut Session, thickness: f32) -> Result<(), String> {
    const GESTURE: Gesture = Gesture::new("Hollow");
    let mut blocks = selected_blocks(session);
    blocks.retain(|(_, block)| block.scale.min_element() > 2.0 * thickness + MIN_THICKNESS);
    if blocks.is_empty() {
        return Err(format!("Select a block that is more than {} m each way, to make a room of it.", 2.0 * thickness));
    }
    session.document.finish();
    session.selection.clear();
    for (id, block) in blocks {
        let outside = scaled_bounds(&block);
        let inset = |metres: f32| Aabb { min: outside.min + metres, max: outside.max - metres };
        let pieces = subtract(outside, inset(thickness), [1, 0, 2]).unwrap_or_default();
        let mut room = replace(session, GESTURE, id, &block, pieces);
        let air =
            Object { kind: ObjectKind::Interior(Interior::default()), ..with_bounds(&block, inset(thickness * 0.5)) };
        room.insert(session.document.edit(GESTURE).add_object(air));
        groups::create(&mut session.document, GESTURE, &room, "Room");
        session.selection.extend(room);
    }
    session.document.finish();
    Ok(())
}

/// Cuts the selected blocks out of the visible, unlocked blocks that they overlap, and removes them.
pub fn carve(session: &mut Session) -> Result<(), String> {
    const GESTURE: Gesture = Gesture::new("Carve");
    let cutters = selected_blocks(session);
    let mut has_cut = false;
    session.document.finish();
    for (_, cutter) in &cutters {
        let cut = |(&id, block): (&Id, &Object)| {
            let is_free = is_block(block) && !block.hidden && !block.locked && !session.selection.contains(&id);
            let hole = is_free.then(|| bounds_relative_to(block, cutter))??;
            Some((id, block.clone(), subtract(scaled_bounds(block), hole, [0, 2, 1])?))
        };
        for (id, block, pieces) in session.document.level().objects.iter().filter_map(cut).collect::<Vec<_>>() {
            has_cut = true;
            if replace(session, GESTURE, id, &block, pieces).is_empty() {
                copy_paste::remove(&mut session.document.edit(GESTURE), &BTreeSet::from([id]));
            }
        }
    }
    if !has_cut {
        let advice = "Select a block that reaches into other blocks and is square to them, to cut it out of them.";
        return Err(advice.into());
    }
    copy_paste::remove(&mut session.document.edit(GESTURE), &cutters.iter().map(|(id, _)| *id).collect());
    session.document.finish();
    session.selection.clear();
    Ok(())
}
