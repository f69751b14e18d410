//! The level that is being built, and the random numbers.

use glam::{Quat, Vec3};
use ridgeline_formats::{
    brush::shape::{PropShape, ShapeKind},
    project::{
        Id, Level,
        object::{Object, ObjectKind, Prop},
    },
};

pub(super) struct LevelBuilder {
    pub(super) level: Level,
    pub(super) random: fastrand::Rng,
}

/// A place and a yaw to build from: +X is right, +Y up and -Z ahead.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) origin: Vec3,
    pub(super) yaw: f32,
}

impl Frame {
    pub(super) fn at(self, right: f32, up: f32, ahead: f32) -> Self {
        let offset = Quat::from_rotation_y(self.yaw.to_radians()) * Vec3::new(right, up, -ahead);
        Self { origin: self.origin + offset, ..self }
    }

    pub(super) fn turned(self, degrees: f32) -> Self {
        Self { yaw: self.yaw + degrees, ..self }
    }
}

impl LevelBuilder {
    pub(super) fn new(seed: u64) -> Self {
        Self { level: Level::default(), random: fastrand::Rng::with_seed(seed) }
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    pub(super) fn chance(&mut self, fraction: f32) -> bool {
        self.random.f32() < fraction
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    pub(super) fn next_id(&self) -> Id {
        Id(self.level.last_id().0 + 1)
    }

    pub(super) fn add(&mut self, kind: ObjectKind, frame: Frame, scale: Vec3) -> Id {
        let (id, rotation) = (self.next_id(), Vec3::Y * frame.yaw);
        self.level.objects.insert(id, Object { rotation, scale, fixed: true, ..Object::new(kind, frame.origin) });
        id
    }

    /// `size` is across, up and along, from the middle of its base.
    pub(super) fn shape(&mut self, form: ShapeKind, base: Frame, size: [f32; 3]) -> Id {
        self.add(Object::shape(PropShape::new(form, ""), Vec3::ZERO, Vec3::ONE).kind, base, size.into())
    }

    /// From the middle of its top.
    pub(super) fn block(&mut self, top: Frame, size: [f32; 3]) -> Id {
        self.shape(ShapeKind::Block, top.at(0.0, -size[1], 0.0), size)
    }

    pub(super) fn kit(&mut self, name: &str, base: Frame) -> Id {
        let prop = Prop { model: format!("assets/props/{name}.3ds").into(), ..Prop::default() };
        self.add(ObjectKind::Prop(prop), base, Vec3::ONE)
    }

    pub(super) fn prop(&mut self, id: Id) -> &mut Prop {
        match self.level.objects.get_mut(&id).map(|object| &mut object.kind) {
            Some(ObjectKind::Prop(prop)) => prop,
            _ => panic!("{id:?} is no prop"),
        }
    }
}
