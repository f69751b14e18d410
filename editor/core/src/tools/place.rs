//! Places one object with each click.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    object::{Kind, Object},
};

use super::pointer::{Phase, Pointer, Tool};
use crate::{Session, overlay::Overlay, picking::model_of};

const GESTURE: &str = "Place";

/// A new object of this kind, at a useful size.
pub fn template(session: &Session, kind: Kind) -> Object {
    let scale = match &kind {
        Kind::Billboard(billboard) => {
            let size = session.assets().picture(&billboard.picture).map(|picture| [picture.width, picture.height]);
            let [width, height] = size.unwrap_or([1, 1]).map(|pixels| pixels as f32);
            // Large pictures tend to be trees, and small ones grass.
            let metres = (height / 200.0).powi(2).clamp(0.8, 7.0);
            Vec3::new(metres * width / height, metres, metres * width / height)
        }
        Kind::Zone | Kind::Interior(_) => Vec3::new(6.0, 3.0, 6.0),
        Kind::Exit => Vec3::splat(3.0),
        Kind::Ladder => Vec3::new(1.0, 3.5, 0.6),
        _ => Vec3::ONE,
    };
    let mut object = Object { scale, ..Object::new(kind, Vec3::ZERO) };
    let model = model_of(session, &object);
    if let (Kind::Prop(prop), Some(model)) = (&mut object.kind, model) {
        let idle = model.clips_for(ridgeline_formats::model::Role::Idle).next().unwrap_or(0);
        prop.clip = model.clips.get(idle).filter(|clip| clip.frame_count > 1).map(|clip| clip.name.clone());
    }
    object
}

/// A click places the object facing the camera; dragging on turns it towards the pointer.
pub struct Place {
    object: Object,
    /// Metres of the grid that it lands on, if any.
    pub snap: Option<f32>,
    turning: Option<Id>,
}

impl Place {
    pub fn new(object: Object) -> Self {
        Self { object, snap: None, turning: None }
    }

    pub fn object(&self) -> &Object {
        &self.object
    }

    /// The object as a click here would place it.
    pub fn ghost(&self, session: &Session, pointer: &Pointer) -> Option<Object> {
        let mut position = pointer.on_surface(session)?;
        let terrain = &session.document.level().terrain;
        let above_ground = position.y - terrain.height_at(position.x, position.z);
        if let Some(grid) = self.snap {
            position = ((position / grid).round() * grid).with_y(position.y);
        }
        if above_ground < 0.05 {
            position.y = terrain.height_at(position.x, position.z);
        }
        let mut object = Object { position, ..self.object.clone() };
        match object.kind {
            Kind::Light(_) => object.position.y += 2.0,
            Kind::Start => object.rotation.y = yaw_along(pointer.ray.direction, 15.0),
            _ => object.rotation.y = yaw_along(-pointer.ray.direction, 90.0),
        }
        Some(object)
    }
}

fn yaw_along(direction: Vec3, step: f32) -> f32 {
    // Adding zero turns -0 into 0.
    ((-direction.x).atan2(-direction.z).to_degrees() / step).round() * step + 0.0
}

impl Tool for Place {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        match phase {
            Phase::Press => {
                self.turning = self.ghost(session, pointer).map(|object| {
                    let mut edit = session.document.edit(GESTURE);
                    // A level has one start, so placing it moves it.
                    let start = edit.level().objects.iter().find(|(_, other)| other.kind == Kind::Start);
                    let id = start.filter(|_| object.kind == Kind::Start).map(|(&id, _)| id);
                    let id = id.unwrap_or_else(|| edit.new_id());
                    edit.set_object(id, Some(object));
                    id
                });
                session.selection = self.turning.into_iter().collect();
            }
            Phase::Drag => {
                let Some((&id, object)) =
                    self.turning.and_then(|id| session.document.level().objects.get_key_value(&id))
                else {
                    return;
                };
                let (mut object, ray) = (object.clone(), pointer.ray);
                let distance = (object.position.y - ray.origin.y) / ray.direction.y;
                let towards = ray.origin + ray.direction * distance - object.position;
                let deliberate = ray.direction.angle_between(object.position - ray.origin) > 0.04;
                if distance > 0.0 && deliberate && towards.xz().length() > self.snap.unwrap_or(0.0) {
                    object.rotation.y = yaw_along(towards, 15.0);
                    session.document.edit(GESTURE).set_object(id, Some(object));
                }
            }
            Phase::Release => session.document.finish(),
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if let Some(object) = self.ghost(session, pointer) {
            overlay.marker(session, &object, true);
        }
    }
}
