//! Mirrors the selection through its middle.

use glam::{DAffine3, Mat3, Quat, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    brush::shape::ShapeKind,
    project::{
        behaviours::SettingValue,
        object::{Object, ObjectKind},
    },
};

use super::{faces, remove_float_noise, round_to_step, selection, transform::TransformDrag};
use crate::{Session, document::Gesture, tools::picking::world_bounds};

/// Across the level's axis that is nearest to `direction`. A model can't be turned inside out, so it is only moved and
/// turned to match.
pub fn mirror(session: &mut Session, direction: Vec3) -> Result<(), String> {
    let (axis, ids, objects) =
        (direction.abs().max_position(), selection::editable(session), &session.document.level().objects);
    if axis == 1 && ids.iter().filter_map(|id| objects.get(id)).any(|object| object.as_room().is_some()) {
        return Err("A room can't be turned upside down.".into());
    }
    let around = |id: &_| match objects.get(id) {
        Some(object) => Some(world_bounds(session, object)),
        None => session.document.position(*id).map(|at| Aabb { min: at, max: at }),
    };
    let bounds = ids.iter().filter_map(around).reduce(Aabb::union);
    let (bounds, grab) =
        bounds.zip(TransformDrag::new(session, Gesture::new("Mirror"))).ok_or("Select what to mirror.")?;
    let (middle, flip) = (bounds.centre(), flip_along(axis));
    session.document.finish();
    let across = |position: Vec3| Vec3::select(flip.cmplt(Vec3::ZERO), middle * 2.0 - position, position);
    grab.apply(session, axis != 1, across, |object| reflect(object, axis));
    session.document.finish();
    Ok(())
}

fn flip_along(axis: usize) -> Vec3 {
    Vec3::ONE - Vec3::AXES[axis] * 2.0
}

/// About its own position. A reflection is a rotation and a flip in the object's own space: along the same axis where
/// the object allows, which leaves it unturned, and otherwise from left to right, in which most things are alike.
fn reflect(object: &mut Object, axis: usize) {
    let is_block = object.as_shape().is_some_and(|shape| shape.form == ShapeKind::Block);
    let stays_upright = axis == 1 && !matches!(object.kind, ObjectKind::Prop(_));
    let flips_freely = is_block || stays_upright || (object.is_brushwork() && object.as_shape().is_none());
    let (outer, own) = (flip_along(axis), flip_along(if flips_freely { axis } else { 0 }));
    let turn = Mat3::from_diagonal(outer) * Mat3::from_quat(object.orientation()) * Mat3::from_diagonal(own);
    object.set_orientation(Quat::from_mat3(&turn));
    object.rotation = object.rotation.map(|degrees| round_to_step(degrees, 0.001));
    let is_lowered = own.y < 0.0 && faces::is_box(object);
    if is_lowered {
        object.position = remove_float_noise(object.point(Vec3::NEG_Y * object.scale.y));
    }
    let flipped = |point: &mut Vec3| *point = *point * own + 0.0;
    for setting in object.behaviours.iter_mut().flat_map(|behaviour| behaviour.settings()) {
        if let SettingValue::Point(point) | SettingValue::Offset(point) | SettingValue::Velocity(point) = setting.value
        {
            flipped(point);
        } else if let SettingValue::Points(points) = setting.value {
            points.iter_mut().for_each(flipped);
        }
    }
    let ObjectKind::Prop(prop) = &mut object.kind else { return };
    if let Some(motion) = &mut prop.motion {
        motion.path.iter_mut().chain([&mut motion.slide, &mut motion.pivot]).for_each(flipped);
        motion.pivot.y += f32::from(is_lowered);
        motion.swing = motion.swing * -own + 0.0;
    }
    if let Some(ShapeKind::Spiral { turn, .. }) = prop.shape.as_mut().map(|shape| &mut shape.form) {
        *turn = -*turn;
    }
    if let Some(room) = &mut prop.room {
        faces::map_room_points(room, |point| point * own.xz() + 0.0);
    }
    prop.brushes = prop.brushes.iter().map(|brush| brush.transformed(&DAffine3::from_scale(own.as_dvec3()))).collect();
}
