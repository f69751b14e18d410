//! The viewport's handles for a behaviour's points and velocities, and for the points of a platform's path.

use glam::Vec3;
use ridgeline_formats::project::{
    Id, Visit,
    behaviours::{Behaviour, BehaviourKind, SettingValue},
    object::{Object, ObjectKind},
};

use super::{defaults::offset_of, guides};
use crate::{
    Session,
    objects::round_to_step,
    tools::picking::{Ray, world_bounds},
};

/// Metres, or metres a second, that a handle moves by when it isn't on a surface.
const STEP: f32 = 0.05;
const MAX_DRAG_DISTANCE: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleField {
    /// The place of the setting in its behaviour, and of the point in that setting.
    Point(BehaviourKind, usize, usize),
    Velocity(BehaviourKind, usize),
    ArcHeight,
    Path(usize),
}

pub struct Handle {
    pub field: HandleField,
    pub position: Vec3,
    pub label: String,
}

pub fn of(session: &Session, object: &Object) -> Vec<Handle> {
    let mut handles = Vec::new();
    let mut add = |field, position, label| handles.push(Handle { field, position, label });
    for mut behaviour in object.behaviours.iter().cloned() {
        let kind = behaviour.kind();
        if let Behaviour::JumpPad(pad) = &behaviour {
            let (arc, peak) = guides::throw(session, object, pad.to, pad.height);
            add(HandleField::ArcHeight, arc.point_at(peak), format!("{} m", pad.height));
        }
        for (index, setting) in behaviour.settings().into_iter().enumerate() {
            if let SettingValue::Point(point) = setting.value {
                add(HandleField::Point(kind, index, 0), object.point(*point), setting.label.into());
            } else if let SettingValue::Points(points) = setting.value {
                for (nth, &point) in points.iter().enumerate() {
                    add(
                        HandleField::Point(kind, index, nth),
                        object.point(point),
                        format!("{} {}", setting.label, nth + 1),
                    );
                }
            } else if let SettingValue::Velocity(velocity) = setting.value {
                let tip = guides::contact(session, object) + object.orientation() * *velocity;
                add(HandleField::Velocity(kind, index), tip, format!("{:.1} m/s", velocity.length()));
            }
        }
    }
    for (nth, &point) in object.motion().into_iter().flat_map(|motion| &motion.path).enumerate() {
        let middle = world_bounds(session, object).centre();
        add(HandleField::Path(nth), middle + object.orientation() * point, format!("Path point {}", nth + 1));
    }
    handles
}

impl Handle {
    pub fn hint(&self) -> &'static str {
        match self.field {
            HandleField::ArcHeight => "drag it up or down",
            HandleField::Point(..) | HandleField::Velocity(..) | HandleField::Path(_) => {
                "drag it, with Shift for height"
            }
        }
    }

    /// The object with this handle on `ray`. A point keeps to the floor, and the others to their height.
    pub fn drag(&self, session: &Session, id: Id, ray: Ray, is_vertical: bool) -> Option<Object> {
        let placed = session.document.level().objects.get(&id)?;
        let is_vertical = is_vertical || self.field == HandleField::ArcHeight;
        let on_floor = matches!(self.field, HandleField::Point(..)) && !is_vertical;
        let floor = on_floor.then(|| session.raycast_point(ray.origin, ray.direction, &[])).flatten();
        let to = floor.or_else(|| self.on_plane(ray, is_vertical))?;
        let shift = placed.orientation().inverse() * (to - self.position);
        let shifted = |vector: Vec3| (vector + shift).map(|metres| round_to_step(metres, STEP));

        let mut object = placed.clone();
        match self.field {
            HandleField::Point(kind, index, _) | HandleField::Velocity(kind, index) => {
                let behaviour = object.behaviours.iter_mut().find(|it| it.kind() == kind)?;
                match (behaviour.settings().into_iter().nth(index)?.value, self.field) {
                    (SettingValue::Point(point), _) => *point = offset_of(placed, to),
                    (SettingValue::Points(points), HandleField::Point(.., nth)) => {
                        *points.get_mut(nth)? = offset_of(placed, to);
                    }
                    (SettingValue::Velocity(velocity), _) => *velocity = shifted(*velocity),
                    _ => return None,
                }
            }
            HandleField::ArcHeight => {
                for behaviour in &mut object.behaviours {
                    if let Behaviour::JumpPad(pad) = behaviour {
                        pad.height = round_to_step(pad.height + to.y - self.position.y, STEP);
                    }
                }
            }
            HandleField::Path(nth) => {
                let ObjectKind::Prop(prop) = &mut object.kind else { return None };
                let point = prop.motion.as_mut()?.path.get_mut(nth)?;
                *point = shifted(*point);
            }
        }
        Some(object.clamped())
    }

    /// Where a ray meets the level plane through it. From the side, that is the upright plane which faces the camera.
    fn on_plane(&self, ray: Ray, is_vertical: bool) -> Option<Vec3> {
        let is_upright = is_vertical || ray.direction.y.abs() < 1e-3;
        let normal = if is_upright { ray.direction.with_y(0.0).try_normalize()? } else { Vec3::Y };
        let distance = (self.position - ray.origin).dot(normal) / ray.direction.dot(normal);
        let point = ray.origin + ray.direction * distance;
        let point = if is_vertical { self.position.with_y(point.y) } else { point };
        (distance > 0.0 && point.distance(self.position) < MAX_DRAG_DISTANCE).then_some(point)
    }
}
