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

use crate::{Session, document::kind_info::KindInfo, session::MAX_PICK_DISTANCE};

pub(crate) const WAYPOINT_LIFT: Vec3 = Vec3::new(0.0, 0.45, 0.0);

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

pub fn model_of(session: &Session, object: &Object) -> Option<Arc<Model>> {
    session.assets().object_model(object, &session.document.project().definitions)?.ok()
}

/// An object's box, before its transform.
pub fn local_bounds(session: &Session, object: &Object) -> Aabb {
    KindInfo::of(&object.kind).bounds.or_else(|| model_of(session, object)?.bounds).unwrap_or(Aabb::UNIT)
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

/// The nearest object or waypoint that the ground doesn't hide. The ray passes through what is hidden or locked.
pub fn pick(session: &Session, ray: Ray, waypoints_too: bool) -> Option<Id> {
    pick_with_distance(session, ray, waypoints_too).map(|(id, _)| id)
}

/// As [`pick`], with the distance.
pub fn pick_with_distance(session: &Session, ray: Ray, waypoints_too: bool) -> Option<(Id, f32)> {
    let level = session.document.level();
    let ground =
        session.world().raycast_terrain(ray.origin, ray.direction, MAX_PICK_DISTANCE).unwrap_or(MAX_PICK_DISTANCE);
    let objects = level.objects.iter().filter(|(_, object)| !object.hidden && !object.locked);
    let objects = objects.filter_map(|(&id, object)| Some((raycast_object(session, object, ray)?, id)));
    let waypoints = level.waypoints.iter().filter(|_| waypoints_too).filter_map(|(&id, waypoint)| {
        let offset = waypoint.position + WAYPOINT_LIFT - ray.origin;
        let along = offset.dot(ray.direction);
        // It keeps a size that can be clicked from afar.
        (along > 0.0 && offset.distance(ray.direction * along) < (along * 0.012).max(0.4)).then_some((along - 0.5, id))
    });
    let nearest = objects.chain(waypoints).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.filter(|&(distance, _)| distance <= ground + 0.05).map(|(distance, id)| (id, distance))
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
        (enter > 0.0).then_some(ground.max(enter))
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
    } else {
        model_of(session, object).is_some_and(|model| model.clips_for(ClipRole::Idle).next().is_some())
    }
}
