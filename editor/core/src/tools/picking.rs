//! Finds what is under the pointer, on the CPU and against the triangles and texels that are drawn.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    model::{ClipRole, Model, Pose},
    project::{
        Id,
        object::{Billboard, BillboardMode, Object, ObjectKind},
    },
};

use super::face_picking::pick_face;
use crate::{
    Session,
    document::kind_info::{KindInfo, brushwork_bounds},
    session::MAX_PICK_DISTANCE,
};

pub(crate) const WAYPOINT_LIFT: Vec3 = Vec3::new(0.0, 0.45, 0.0);

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Ray {
    /// Where it crosses the plane through `point`, if that is ahead.
    pub(crate) fn on_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance > 0.0 && distance < MAX_PICK_DISTANCE).then(|| self.origin + self.direction * distance)
    }

    /// Metres along the line from `from` to where the ray passes nearest to it, if that is ahead.
    pub(crate) fn along_line(self, from: Vec3, direction: Vec3) -> Option<f32> {
        let (apart, slant) = (self.origin - from, direction.dot(self.direction));
        let reach = (apart.dot(direction) - apart.dot(self.direction) * slant) / (1.0 - slant * slant);
        (reach.is_finite() && (from + direction * reach - self.origin).dot(self.direction) > 0.0).then_some(reach)
    }
}

/// That of brushwork is costly to make, and is only for previews.
pub fn model_of(session: &Session, object: &Object) -> Option<Arc<Model>> {
    session.assets().object_model(object, &session.document.project().definitions)?.ok()
}

/// An object's box, before its transform.
pub fn local_bounds(session: &Session, object: &Object) -> Aabb {
    let drawn = || if object.is_brushwork() { brushwork_bounds(object) } else { model_of(session, object)?.bounds };
    KindInfo::of(&object.kind).bounds.or_else(drawn).unwrap_or(Aabb::UNIT)
}

/// An object's box in the level.
pub fn world_bounds(session: &Session, object: &Object) -> Aabb {
    local_bounds(session, object).transformed(&object.transform())
}

/// A sphere around the selection.
pub fn selection_sphere(session: &Session) -> Option<BoundingSphere> {
    let bounds = |&id: &Id| match session.document.level().objects.get(&id) {
        Some(object) => Some(world_bounds(session, object)),
        None => session.document.position(id).map(|at| Aabb { min: at - 1.0, max: at + 1.0 }),
    };
    BoundingSphere::from_points(&session.selection.iter().filter_map(bounds).reduce(Aabb::union)?.corners())
}

/// The metres along a ray between which things can be seen: below the cutaway, and before the ground.
pub(super) fn visible_span(session: &Session, Ray { origin, direction }: Ray) -> Option<(f32, f32)> {
    let [near, far] = session.visible_span(origin, direction)?;
    let ground = session.world().raycast_terrain(origin + direction * near, direction, MAX_PICK_DISTANCE);
    Some((near, ground.map_or(far, |ground| far.min(near + ground + 0.05))))
}

/// The nearest object or waypoint that neither the ground nor the cutaway hides.
/// The ray passes through what is hidden or locked.
pub fn pick(session: &Session, ray: Ray, waypoints_too: bool) -> Option<Id> {
    pick_with_distance(session, ray, waypoints_too).map(|(id, _)| id)
}

/// As [`pick`], with the distance.
pub fn pick_with_distance(session: &Session, ray: Ray, waypoints_too: bool) -> Option<(Id, f32)> {
    let level = session.document.level();
    let (near, far) = visible_span(session, ray)?;
    let brushwork = pick_face(session, ray).map(|hit| (hit.distance - near, hit.id.object));
    let ray = Ray { origin: ray.origin + ray.direction * near, ..ray };
    let objects = level.objects.iter().filter(|(_, it)| !it.hidden && !it.locked && !it.is_brushwork());
    let objects = objects.filter_map(|(&id, object)| Some((raycast_object(session, object, ray)?, id)));
    let waypoints = level.waypoints.iter().filter(|_| waypoints_too).filter_map(|(&id, waypoint)| {
        let offset = waypoint.position + WAYPOINT_LIFT - ray.origin;
        let along = offset.dot(ray.direction);
        // It keeps a size that can be clicked from afar.
        (along > 0.0 && offset.distance(ray.direction * along) < (along * 0.012).max(0.4)).then_some((along - 0.5, id))
    });
    let nearest = objects.chain(waypoints).chain(brushwork).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(distance, id)| (id, near + distance)).filter(|&(_, distance)| distance <= far)
}

fn raycast_object(session: &Session, object: &Object, ray: Ray) -> Option<f32> {
    if let ObjectKind::Billboard(billboard) = &object.kind {
        return raycast_billboard(session, object, billboard, ray);
    }
    // Left unnormalised, so that distances along it stay in metres.
    let to_local = object.transform().inverse();
    let (origin, direction) = (to_local.transform_point3(ray.origin), to_local.transform_vector3(ray.direction));
    let (enter, leave) = local_bounds(session, object).clip_ray(origin, direction)?;
    if KindInfo::of(&object.kind).is_hollow {
        let ground = session.world().raycast_terrain(ray.origin, ray.direction, leave).unwrap_or(leave);
        // Just before the floor that it stands on.
        (enter > 0.0).then_some((ground - 0.01).max(enter))
    } else if let ObjectKind::Prop(_) = object.kind
        && let Some(model) = model_of(session, object).filter(|model| model.clips.is_empty())
    {
        raycast_mesh(&model, origin, direction)
    } else {
        (enter > 0.0).then_some(enter)
    }
}

fn raycast_mesh(model: &Model, origin: Vec3, direction: Vec3) -> Option<f32> {
    let hits = model.meshes.iter().filter(|mesh| mesh.visible).flat_map(|mesh| {
        let positions = model.positions(mesh, &Pose::default());
        mesh.triangles.iter().filter_map(move |triangle| {
            let [a, b, c] = triangle.map(|vertex| positions[vertex as usize] - origin);
            let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|edge| edge.dot(direction));
            let inside = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            let normal = (b - a).cross(c - a);
            Some(a.dot(normal) / direction.dot(normal)).filter(|&distance| inside && distance > 0.0)
        })
    });
    hits.min_by(f32::total_cmp)
}

fn raycast_billboard(session: &Session, object: &Object, billboard: &Billboard, ray: Ray) -> Option<f32> {
    let size = object.scale.truncate();
    // Seen from straight above it is edge on, so its base is tested instead.
    if ray.direction.y < -0.999 {
        let to_foot = object.position - ray.origin;
        let distance = to_foot.dot(ray.direction);
        return (distance > 0.0 && to_foot.distance(ray.direction * distance) < size.x * 0.3).then_some(distance - 0.1);
    }
    let centre = object.position + Vec3::Y * size.y * 0.5 - ray.origin;
    let sight = ray.direction;
    let facing = if billboard.mode == BillboardMode::Facing { sight } else { sight.with_y(0.0) }.try_normalize()?;
    let right = facing.cross(Vec3::Y).normalize_or(Vec3::X);
    let distance = centre.dot(facing) / ray.direction.dot(facing);
    let offset = ray.direction * distance - centre;
    let uv = Vec2::new(offset.dot(right), offset.dot(facing.cross(right))) / size + 0.5;
    if !(distance > 0.0 && uv.cmpge(Vec2::ZERO).all() && uv.cmplt(Vec2::ONE).all()) {
        return None;
    }
    let Ok(image) = session.assets().texture(&billboard.texture) else { return Some(distance) };
    let (x, y) = ((uv.x * image.width as f32) as usize, (uv.y * image.height as f32) as usize);
    (image.pixels.get(y * image.width as usize + x)?[3] >= 128).then_some(distance)
}

/// Whether the viewport shows this object moving.
pub fn is_animated(session: &Session, object: &Object) -> bool {
    if let ObjectKind::Prop(prop) = &object.kind {
        prop.clip.is_some()
    } else if let ObjectKind::Emitter(_) = object.kind {
        true
    } else {
        model_of(session, object).is_some_and(|model| model.clips_for(ClipRole::Idle).next().is_some())
    }
}
