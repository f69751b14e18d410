//! A placed object, with its collider and bounds.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    model::Model,
    project::{
        Visit,
        object::{Object, ObjectKind, OpenMode},
    },
};

use crate::{
    collision::{CollisionShape, DoorKind, Placement, Solid, cube_at, expanded},
    maths::smoothstep,
};

/// How near to a pickup the player's body must come.
pub(crate) const PICKUP_RANGE: f32 = 0.7;

/// A prop's model and its collision shape, shared by all its instances.
pub(crate) struct Collider {
    pub(crate) model: Option<Arc<Model>>,
    shape: Option<Arc<CollisionShape>>,
    pub(crate) bounds: Aabb,
    /// Changes when the shape does.
    pub(super) hash: u64,
}

/// Keyed by the address of the model, which its collider keeps alive. A reloaded model has another.
#[derive(Clone, Default)]
pub(super) struct ColliderCache(BTreeMap<Option<usize>, Arc<Collider>>);

impl ColliderCache {
    fn get(&mut self, model: Option<Arc<Model>>) -> Arc<Collider> {
        let key = model.as_ref().map(|model| Arc::as_ptr(model).addr());
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        self.0.retain(|_, collider| Arc::strong_count(collider) > 1);
        let shape = model.as_deref().map_or(Some(CollisionShape::Boxes(vec![Aabb::UNIT])), CollisionShape::from_model);
        let drawn = model.as_ref().and_then(|model| model.bounds);
        let bounds = shape.iter().map(CollisionShape::bounds).chain(drawn).reduce(Aabb::union).unwrap_or(Aabb::UNIT);
        let hash = shape.as_ref().map_or(0, CollisionShape::hash);
        let collider = Arc::new(Collider { model, shape: shape.map(Arc::new), bounds, hash });
        self.0.insert(key, collider.clone());
        collider
    }
}

pub(crate) struct Entity {
    /// Clamped to its ranges.
    pub(crate) object: Object,
    pub(crate) transform: Affine3A,
    /// For a prop.
    pub(crate) collider: Option<Arc<Collider>>,
    pub(crate) solid: Option<Arc<Solid>>,
    /// Covers its whole motion.
    pub(crate) world_bounds: Aabb,
}

impl Entity {
    pub(super) fn new(object: &Object, colliders: &mut ColliderCache, assets: &Assets) -> Self {
        let object = object.clamped();
        let transform = object.transform();
        let collider = assets.prop_model(&object).map(|model| colliders.get(model.ok()));
        let door = object.motion().and_then(|motion| match motion.opens {
            OpenMode::OnRide | OpenMode::Always => None,
            OpenMode::OnUse | OpenMode::OnApproach if motion.key.is_none() => Some(DoorKind::Unlocked),
            OpenMode::OnUse | OpenMode::OnApproach | OpenMode::ByTrigger => Some(DoorKind::Locked),
        });
        let solid = collider.as_ref().and_then(|collider| collider.shape.clone()).map(|shape| {
            Arc::new(Solid { shape, placement: Placement::new(transform), is_dynamic: object.is_dynamic(), door })
        });
        let mut entity = Self { object, transform, collider, solid, world_bounds: Aabb::UNIT };
        entity.world_bounds = entity.swept_bounds();
        entity
    }

    fn swept_bounds(&self) -> Aabb {
        let placed = self.bounds().transformed(&self.transform);
        if self.object.motion().is_some() {
            let along =
                (1..=64).map(|step| self.bounds().transformed(&self.object.transform_when_open(step as f32 / 64.0)));
            let range = along.fold(placed, Aabb::union);
            // A swing bulges a little between the samples.
            return expanded(range, Vec3::splat(range.size().length() * 0.01));
        }
        use ObjectKind::*;
        match self.object.kind {
            ObjectKind::Pickup(_) => cube_at(self.object.position, PICKUP_RANGE),
            Prop(_) | Billboard(_) | Enemy(_) | Light(_) | Interior(_) | Zone | Ladder | Start | Exit => {
                expanded(placed, Vec3::splat(0.001))
            }
        }
    }

    /// In the object's space.
    pub(crate) fn bounds(&self) -> Aabb {
        self.collider.as_ref().map_or(Aabb::UNIT, |collider| collider.bounds)
    }

    /// Its transform at this fraction of its motion's time, eased at both ends.
    pub(crate) fn transform_at(&self, open: f32) -> Affine3A {
        if open > 0.0 { self.object.transform_when_open(smoothstep(open)) } else { self.transform }
    }

    /// The point of its top that is nearest to `place` at this fraction of its motion, `inset` metres in from the edge.
    pub(crate) fn top_near(&self, open: f32, place: Vec3, inset: f32) -> Vec3 {
        let (transform, bounds) = (self.transform_at(open), self.bounds());
        let room = (bounds.size() * 0.5 - inset / self.object.scale.abs()).max(Vec3::ZERO);
        let offset = (transform.inverse().transform_point3(place) - bounds.centre()).max(-room).min(room);
        transform.transform_point3((bounds.centre() + offset).with_y(bounds.max.y))
    }

    /// Whether the player sets it off by coming near.
    pub(super) fn is_sensor(&self) -> bool {
        matches!(self.object.kind, ObjectKind::Pickup(_) | ObjectKind::Zone | ObjectKind::Ladder | ObjectKind::Exit)
            || self.object.motion().is_some()
    }

    pub(super) fn door(&self) -> Option<DoorKind> {
        self.solid.as_ref()?.door
    }
}
