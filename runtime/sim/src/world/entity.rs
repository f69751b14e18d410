//! A placed object, with its collider and bounds.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    brush::{Brush, Contents},
    model::Model,
    project::{
        Id, Visit,
        behaviours::BehaviourKind,
        object::{DoorMotion, Object, ObjectKind, OpenMode},
        story::TriggerEvent,
    },
};

use super::{definitions::projectile_model, wiring::shot_of};
use crate::{
    collision::{BrushCollider, CollisionShape, Cylinder, DoorKind, Placement, Pool, Solid, cube_at, expanded},
    maths::smoothstep,
};

/// How near to a pickup the player's body must come.
pub(crate) const PICKUP_RANGE: f32 = 0.7;

/// Metres round a prop within which a body touches it.
const TOUCH_MARGIN: f32 = 0.06;

/// A prop's model and its collision shape, shared by all its instances. Static brushwork has no model.
pub(crate) struct Collider {
    pub(crate) model: Option<Arc<Model>>,
    shape: Option<Arc<CollisionShape>>,
    pub(crate) bounds: Aabb,
    /// Changes when the shape does.
    pub(super) hash: u64,
    liquid: Vec<BrushCollider>,
}

impl Collider {
    fn of_brushes(object: &Object, assets: &Assets) -> Self {
        let brushes = object.local_brushes();
        let those = |accepts: fn(Contents) -> bool| {
            Vec::from_iter(brushes.iter().filter(|brush| accepts(brush.contents)).map(BrushCollider::new))
        };
        let shape = Some(those(Contents::stops_bodies)).filter(|solid| !solid.is_empty()).map(CollisionShape::Brushes);
        let around = brushes.iter().map(Brush::bounds).reduce(Aabb::union);
        Self {
            model: object.is_dynamic().then(|| assets.prop_model(object)?.ok()).flatten(),
            hash: shape.as_ref().map_or(0, CollisionShape::hash),
            shape: shape.map(Arc::new),
            bounds: around.filter(|_| object.as_shape().is_none()).unwrap_or(Aabb::UNIT),
            liquid: those(|contents| contents == Contents::Liquid),
        }
    }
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
        let collider = Arc::new(Collider { model, shape: shape.map(Arc::new), bounds, hash, liquid: Vec::new() });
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
    pub(crate) pool: Option<Arc<Pool>>,
    /// Covers its whole motion.
    pub(crate) world_bounds: Aabb,
    /// See `World::is_zone`.
    pub(crate) is_zone: bool,
    /// For each behaviour, the model of what it fires.
    pub(super) projectiles: Vec<Option<Arc<Model>>>,
}

impl Entity {
    pub(super) fn new(object: &Object, colliders: &mut ColliderCache, assets: &Assets) -> Self {
        let mut object = object.clamped();
        if !object.can_behave() {
            (object.behaviours, object.scripts) = Default::default();
        }
        object.behaviours.sort_by_key(|behaviour| behaviour.kind());
        object.behaviours.dedup_by_key(|behaviour| behaviour.kind());
        let projectiles = object.behaviours.iter().map(|it| projectile_model(shot_of(it)?, assets)).collect();
        let transform = object.transform();
        let collider = match object.is_brushwork() {
            true => Some(Arc::new(Collider::of_brushes(&object, assets))),
            false => assets.prop_model(&object).map(|model| colliders.get(model.ok())),
        };
        let pool = collider.as_ref().filter(|it| !it.liquid.is_empty()).and_then(|_| Pool::of(&object)).map(Arc::new);
        let door = object.motion().and_then(|motion| match motion.opens {
            OpenMode::OnRide | OpenMode::Always => None,
            OpenMode::OnUse | OpenMode::OnApproach if motion.key.is_none() => Some(DoorKind::Unlocked),
            OpenMode::OnUse | OpenMode::OnApproach | OpenMode::ByTrigger => Some(DoorKind::Locked),
        });
        let solid = collider.as_ref().and_then(|collider| collider.shape.clone()).map(|shape| {
            Arc::new(Solid { shape, placement: Placement::new(transform), is_dynamic: object.is_dynamic(), door })
        });
        let mut entity =
            Self { object, transform, collider, solid, pool, world_bounds: Aabb::UNIT, is_zone: false, projectiles };
        entity.is_zone = entity.object.kind == ObjectKind::Zone || entity.acts_on_touch();
        entity.world_bounds = entity.swept_bounds();
        entity
    }

    fn acts_on_touch(&self) -> bool {
        use BehaviourKind::*;
        let is_collected = matches!(self.finding_event(Id::NONE), TriggerEvent::Entered(_));
        let acts = |kind| match kind {
            Teleporter | JumpPad | Conveyor | Wind | Hurt => true,
            Secret | Score | PowerUp => is_collected,
            Collapse | Turret | Trap | Camera | Spawner | Countdown | Button | SequenceLock | Keypad | Note | Sign => {
                false
            }
        };
        matches!(self.object.kind, ObjectKind::Prop(_)) && self.object.behaviours.iter().any(|it| acts(it.kind()))
    }

    /// The event by which the player finds or collects it.
    pub(crate) fn finding_event(&self, id: Id) -> TriggerEvent {
        if matches!(self.object.kind, ObjectKind::Pickup(_)) {
            TriggerEvent::PickedUp(id)
        } else if self.object.is_killable() {
            TriggerEvent::Killed(id)
        } else if self.object.motion().is_some_and(|motion| motion.opens != OpenMode::Always) {
            TriggerEvent::Used(id)
        } else {
            TriggerEvent::Entered(id)
        }
    }

    /// Whether it is a prop that the player takes by touching it.
    pub(crate) fn is_collected(&self) -> bool {
        self.collider.is_some() && matches!(self.finding_event(Id::NONE), TriggerEvent::Entered(_))
    }

    /// Where a body's feet are when it is in the middle of this zone, or on this prop.
    pub(crate) fn standing_point(&self) -> Vec3 {
        if self.solid.is_some() { self.top_near(0.0, Vec3::ZERO, f32::MAX) } else { self.object.position }
    }

    /// Half of its longest side.
    pub(crate) fn radius(&self) -> f32 {
        (self.bounds().size() * self.object.scale).max_element() * 0.5
    }

    /// Whether a body is in it, if it had this transform. Liquid must be entered, and the rest of a prop only touched.
    pub(crate) fn is_touched_by(&self, body: Cylinder, transform: &Affine3A) -> bool {
        let collider = self.collider.as_deref().filter(|_| self.is_zone);
        match collider.map(|collider| (&collider.liquid[..], collider.shape.as_deref())) {
            Some((liquid @ [_, ..], _)) => body.padded(-TOUCH_MARGIN).touches_any(liquid, transform),
            Some((_, Some(CollisionShape::Brushes(solid)))) => body.padded(TOUCH_MARGIN).touches_any(solid, transform),
            _ => body.touches(self.zone_bounds(), transform),
        }
    }

    /// Round all that a body can touch to be in it, in the object's space.
    pub(crate) fn zone_bounds(&self) -> Aabb {
        match self.is_zone && self.collider.is_some() {
            true => expanded(self.bounds(), TOUCH_MARGIN / self.object.scale),
            false => self.bounds(),
        }
    }

    fn swept_bounds(&self) -> Aabb {
        let placed = self.zone_bounds().transformed(&self.transform);
        if let Some(motion) = self.object.motion() {
            let shifted = |point: &Vec3| {
                let shift = self.object.orientation() * *point;
                Aabb { min: placed.min + shift, max: placed.max + shift }
            };
            let along =
                (1..=64).map(|step| self.bounds().transformed(&self.object.transform_when_open(step as f32 / 64.0)));
            let corners = motion.path.iter().chain([&motion.slide]).filter(|_| motion.legs().count() > 1);
            let range = along.chain(corners.map(shifted)).fold(placed, Aabb::union);
            // A swing bulges a little between the samples.
            return expanded(range, Vec3::splat(range.size().length() * 0.01));
        }
        use ObjectKind::*;
        match self.object.kind {
            ObjectKind::Pickup(_) => cube_at(self.object.position, PICKUP_RANGE),
            Prop(_) | Billboard(_) | Enemy(_) | Light(_) | Interior(_) | Emitter(_) | Decal(_) | Sound(_) | Zone
            | Ladder | Start | Exit => expanded(placed, Vec3::splat(0.001)),
        }
    }

    /// In the object's space.
    pub(crate) fn bounds(&self) -> Aabb {
        self.collider.as_ref().map_or(Aabb::UNIT, |collider| collider.bounds)
    }

    /// Its transform at this fraction of its motion's time, eased at both ends unless it loops.
    pub(crate) fn transform_at(&self, open: f32) -> Affine3A {
        let weight = if self.object.motion().is_some_and(DoorMotion::is_looping) { open } else { smoothstep(open) };
        if open > 0.0 { self.object.transform_when_open(weight) } else { self.transform }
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
            || self.is_zone
    }

    pub(super) fn door(&self) -> Option<DoorKind> {
        self.solid.as_ref()?.door
    }
}
