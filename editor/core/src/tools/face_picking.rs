//! Finds the face of a brush that is under the pointer.

use glam::Vec3;
use ridgeline_formats::{
    brush::{Brush, Face},
    project::{Id, object::Object},
};

use super::picking::{Ray, visible_span};
use crate::{Session, session::is_unseen};

/// How near to its outline an unseen brush must be clicked, as a fraction of its distance.
const OUTLINE_WIDTH: f32 = 0.012;

/// It holds until the object's brushes are next reshaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FaceId {
    pub object: Id,
    pub brush: usize,
    pub face: usize,
}

impl FaceId {
    /// In the level's space. None if it is gone.
    pub fn get(self, session: &Session) -> Option<(&Brush, &Face)> {
        let brush = session.brushes(self.object).get(self.brush)?;
        Some((brush, brush.faces().get(self.face)?))
    }

    /// Its corners. None are left once it is gone.
    pub fn polygon(self, session: &Session) -> Vec<Vec3> {
        self.get(session).map(|(brush, _)| brush.polygon(self.face).collect()).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FaceHit {
    pub id: FaceId,
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

/// The nearest face that neither the ground nor the cutaway hides. The ray passes through what is hidden or locked.
pub fn pick_face(session: &Session, ray: Ray) -> Option<FaceHit> {
    pick_face_where(session, ray, |_, object, _| !object.locked)
}

/// As [`pick_face`], among the brushes that `accepts`, locked or not.
pub(crate) fn pick_face_where(
    session: &Session,
    ray: Ray,
    accepts: impl Fn(Id, &Object, &Brush) -> bool,
) -> Option<FaceHit> {
    let (near, mut far) = visible_span(session, ray)?;
    let entered = |(id, bounds): (Id, ridgeline_formats::bounds::Aabb)| {
        let (enter, leave) = bounds.clip_ray(ray.origin, ray.direction)?;
        (leave >= near && enter <= far).then_some((enter, id))
    };
    let mut candidates = Vec::from_iter(session.brushwork().filter_map(entered));
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut nearest, mut nearest_unseen) = (None, None::<FaceHit>);
    for (enter, id) in candidates {
        if enter > far {
            break;
        }
        let Some(object) = session.document.level().objects.get(&id).filter(|object| !object.hidden) else { continue };
        for (index, brush) in session.brushes(id).iter().enumerate().filter(|(_, brush)| accepts(id, object, brush)) {
            let Some((distance, face)) = raycast_from(brush, ray, near).filter(|hit| hit.0 < far) else { continue };
            let (point, normal) = (ray.origin + ray.direction * distance, brush.faces()[face].normal());
            let hit = FaceHit { id: FaceId { object: id, brush: index, face }, distance, point, normal };
            // Only the outline of an unseen brush is drawn, so a click inside that is for what shows through.
            if !is_unseen(brush) || session.selection.contains(&id) || is_on_outline(brush, &hit) {
                (nearest, far) = (Some(hit), distance);
            } else if nearest_unseen.is_none_or(|known| distance < known.distance) {
                nearest_unseen = Some(hit);
            }
        }
    }
    nearest.or(nearest_unseen)
}

/// Ignores the first `near` metres. A brush that the cutaway slices is met at the cut, which counts as its top.
fn raycast_from(brush: &Brush, ray: Ray, near: f32) -> Option<(f32, usize)> {
    let start = ray.origin + ray.direction * near;
    if near > 0.0 && brush.distance_to(start) <= 0.0 {
        let height = |face: &usize| brush.faces()[*face].plane.normal.y;
        return Some((near, (0..brush.faces().len()).max_by(|a, b| height(a).total_cmp(&height(b)))?));
    }
    brush.raycast(start, ray.direction).map(|(distance, face)| (near + distance, face))
}

fn is_on_outline(brush: &Brush, hit: &FaceHit) -> bool {
    let width = f64::from(hit.distance.min(20.0) * OUTLINE_WIDTH);
    let is_near = |face: &&Face| face.plane.height_of(hit.point.as_dvec3()) > -width;
    brush.faces().iter().filter(is_near).count() > 1
}
