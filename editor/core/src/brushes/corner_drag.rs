//! Moves vertices, and so edges.

use glam::Vec3;
use ridgeline_formats::brush::Brush;

use super::rebuild::{Original, SAME_PLACE, rebuilt, refusal};
use crate::{Session, document::Gesture};

/// Some corners on the move, in each selected brush that has one there.
pub(super) struct CornerDrag {
    /// Where they began.
    pub corners: Vec<Vec3>,
    held: Vec<Original>,
}

pub(super) fn is_among(corners: &[Vec3], point: Vec3) -> bool {
    corners.iter().any(|corner| corner.abs_diff_eq(point, SAME_PLACE))
}

impl CornerDrag {
    pub(super) fn new(session: &Session, corners: Vec<Vec3>) -> Result<Self, String> {
        let mut held = Original::selected_solids(session, "Select a brush to move its corners.")?;
        held.retain(|it| it.brushes.iter().flat_map(Brush::corners).any(|corner| is_among(&corners, corner)));
        Ok(Self { corners, held })
    }

    /// From where they began. If any brush refuses, all stay as the last move left them.
    pub(super) fn move_by(&self, session: &mut Session, shift: Vec3) -> Result<(), String> {
        let moved = |brush: &Brush| {
            let own = (0..brush.corners().len()).filter(|&corner| is_among(&self.corners, brush.corner(corner)));
            match &Vec::from_iter(own)[..] {
                [] => Ok(brush.clone()),
                own => brush.with_corners_moved(own, shift).map_err(refusal),
            }
        };
        let changed = |Original { object, brushes, .. }: &Original| match shift.length() < SAME_PLACE {
            true => Ok(object.clone()),
            false => rebuilt(object, &brushes.iter().map(moved).collect::<Result<Vec<_>, _>>()?),
        };
        let objects = self.held.iter().map(changed).collect::<Result<Vec<_>, String>>()?;
        let mut edit = session.document.edit(Gesture::new("Move vertices"));
        self.held.iter().zip(objects).for_each(|(held, object)| edit.set_object(held.id, Some(object)));
        Ok(())
    }
}
