//! Puts edited brushes back into their objects.

use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, BrushError, Contents, Face},
    project::{
        Id,
        object::{Object, ObjectKind, Prop},
    },
};

use crate::{
    Session,
    objects::{faces, selection, transform::SCALES},
};

/// Metres within which two corners are one, and two faces lie in one plane.
pub(super) const SAME_PLACE: f32 = 1e-3;
pub(super) const IS_A_ROOM: &str =
    "A room is shaped by its outline and its openings. To edit its faces, choose Object > Convert to brushes.";

/// An object as it was when an edit began.
pub(super) struct Original {
    pub id: Id,
    pub object: Object,
    /// In the level's space.
    pub brushes: Vec<Brush>,
}

impl Original {
    pub(super) fn of(session: &Session, id: Id) -> Option<Self> {
        let object = session.document.level().objects.get(&id)?.clone();
        Some(Self { id, brushes: object.brushes(), object })
    }

    /// The selected brushwork, rooms too, unless it is locked or hidden.
    pub(super) fn selected(session: &Session) -> Vec<Self> {
        let all = selection::editable(session).into_iter().filter_map(|id| Self::of(session, id));
        all.filter(|it| it.object.is_brushwork() && !it.object.hidden).collect()
    }

    /// The selected shapes and plain brushes. The error is `advice`, unless a room is all that is selected.
    pub(super) fn selected_solids(session: &Session, advice: &str) -> Result<Vec<Self>, String> {
        let (rooms, solids): (Vec<_>, Vec<_>) =
            Self::selected(session).into_iter().partition(|it| it.object.as_room().is_some());
        match (solids.is_empty(), rooms.is_empty()) {
            (false, _) => Ok(solids),
            (true, true) => Err(advice.into()),
            (true, false) => Err(IS_A_ROOM.into()),
        }
    }
}

pub(super) fn refusal(error: BrushError) -> String {
    format!("That can't be done: {error}.")
}

/// `object` with these brushes in place of its own. A shape stays one if another size of it is just these brushes.
pub(super) fn rebuilt(object: &Object, brushes: &[Brush]) -> Result<Object, String> {
    let unturn = object.orientation().inverse();
    let corners = brushes.iter().flat_map(Brush::corners).map(|corner| unturn * (corner - object.position));
    let bounds = Aabb::from_points(corners).ok_or(BrushError::Empty).map_err(refusal)?;
    let limit = faces::scaled_bounds(object).size().max_element().max(*SCALES.end());
    if bounds.size().max_element() > limit + 1.0 {
        return Err(format!("That can't be done: it would be more than {limit} m across."));
    }
    let fits = object.as_shape().is_some() && bounds.size().min_element() >= *SCALES.start();
    if let Some(resized) = fits.then(|| faces::with_bounds(object, bounds)) {
        let made = resized.brushes();
        if made.len() == brushes.len() && made.iter().zip(brushes).all(|(made, wanted)| is_alike(made, wanted)) {
            return Ok(resized);
        }
    }
    let is_whole = |plain: &Object| plain.local_brushes().len() == brushes.len();
    object.with_brushes(brushes).filter(is_whole).ok_or(BrushError::Empty).map_err(refusal)
}

fn is_alike(made: &Brush, wanted: &Brush) -> bool {
    let has_texture = |face: &Face| {
        let (a, b) = (made.texture_facing(face.normal()), &face.texture);
        // A shape's own texture starts again from its new middle.
        (a.kind, &a.picture, a.colour, a.turn) == (b.kind, &b.picture, b.colour, b.turn)
            && a.size.abs_diff_eq(b.size, SAME_PLACE)
            && (a.locked || a.shift == b.shift)
    };
    wanted.contents == Contents::Solid
        && made.corners().len() == wanted.corners().len()
        && wanted.corners().all(|corner| made.corners().any(|other| other.abs_diff_eq(corner, SAME_PLACE)))
        && wanted.faces().iter().all(has_texture)
}

/// For another piece of the same object. The hole that it cuts in the terrain is its own, and is yet to be cut.
pub(super) fn sibling(object: &Object) -> Object {
    let mut sibling = object.clone();
    if let ObjectKind::Prop(prop) = &mut sibling.kind {
        prop.cuts_terrain = prop.cuts_terrain.as_ref().map(|_| Box::default());
    }
    sibling
}

/// For something new beside it: the same look, size and group, with no name and no part in play.
pub(super) fn scenery_like(object: &Object) -> Object {
    let kind = ObjectKind::Prop(Prop { shape: object.as_shape().cloned().map(Box::new), ..Prop::default() });
    let Object { rotation, scale, group, .. } = object;
    Object {
        rotation: *rotation,
        scale: *scale,
        group: group.clone(),
        fixed: true,
        ..Object::new(kind, object.position)
    }
}
