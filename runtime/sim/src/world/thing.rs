//! A placed object, with its collider and bounds.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    model::Model,
    project::{
        Visit,
        object::{Breakable, Kind, Object, Opens},
    },
};

use crate::{
    collision::{Door, Placement, Shape, Solid, grown},
    maths::ease,
};

/// How near to a pickup the player's body must come.
pub(crate) const PICKUP_REACH: f32 = 0.7;

/// A prop's model and its collision shape, shared by all its instances.
pub(crate) struct Mould {
    pub(crate) model: Option<Arc<Model>>,
    shape: Option<Arc<Shape>>,
    pub(crate) bounds: Aabb,
    /// Changes when the shape does.
    pub(super) hash: u64,
}

/// Keyed by the address of the model, which its collider keeps alive. A reloaded model has another.
#[derive(Clone, Default)]
pub(super) struct Moulds(BTreeMap<Option<usize>, Arc<Mould>>);

impl Moulds {
    fn get(&mut self, model: Option<Arc<Model>>) -> Arc<Mould> {
        let key = model.as_ref().map(|model| Arc::as_ptr(model).addr());
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        self.0.retain(|_, mould| Arc::strong_count(mould) > 1);
        let shape = model.as_deref().map_or(Some(Shape::Boxes(vec![Aabb::UNIT])), Shape::of);
        let drawn = model.as_ref().and_then(|model| model.bounds);
        let bounds = shape.iter().map(Shape::bounds).chain(drawn).reduce(Aabb::union).unwrap_or(Aabb::UNIT);
        let hash = shape.as_ref().map_or(0, Shape::hash);
        let mould = Arc::new(Mould { model, shape: shape.map(Arc::new), bounds, hash });
        self.0.insert(key, mould.clone());
        mould
    }
}

pub(crate) struct Thing {
    /// Clamped to its ranges.
    pub(crate) object: Object,
    pub(crate) transform: Affine3A,
    /// For a prop.
    pub(crate) mould: Option<Arc<Mould>>,
    pub(crate) solid: Option<Arc<Solid>>,
    /// Covers its whole motion.
    pub(crate) range: Aabb,
}

impl Thing {
    pub(super) fn new(object: &Object, moulds: &mut Moulds, assets: &Assets) -> Self {
        let object = object.clamped();
        let transform = object.transform();
        let mould = assets.prop_model(&object).map(|model| moulds.get(model.ok()));
        let door = object.motion().and_then(|motion| match motion.opens {
            Opens::OnRide | Opens::Always => None,
            Opens::OnUse | Opens::OnApproach if motion.key.is_none() => Some(Door::Unlocked),
            Opens::OnUse | Opens::OnApproach | Opens::ByTrigger => Some(Door::Barred),
        });
        let solid = mould.as_ref().and_then(|mould| mould.shape.clone()).map(|shape| {
            Arc::new(Solid { shape, placement: Placement::new(transform), loose: object.changes_in_play(), door })
        });
        let mut thing = Self { object, transform, mould, solid, range: Aabb::UNIT };
        thing.range = thing.find_range();
        thing
    }

    fn find_range(&self) -> Aabb {
        let placed = self.bounds().transformed(&self.transform);
        if self.object.motion().is_some() {
            let along =
                (1..=64).map(|step| self.bounds().transformed(&self.object.transform_when_open(step as f32 / 64.0)));
            let range = along.fold(placed, Aabb::union);
            // A swing bulges a little between the samples.
            return grown(range, Vec3::splat(range.size().length() * 0.01));
        }
        match self.object.kind {
            Kind::Pickup(_) => {
                grown(Aabb { min: self.object.position, max: self.object.position }, Vec3::splat(PICKUP_REACH))
            }
            Kind::Prop(_)
            | Kind::Billboard(_)
            | Kind::Enemy(_)
            | Kind::Light(_)
            | Kind::Interior(_)
            | Kind::Zone
            | Kind::Ladder
            | Kind::Start
            | Kind::Exit => grown(placed, Vec3::splat(0.001)),
        }
    }

    /// In the object's space.
    pub(crate) fn bounds(&self) -> Aabb {
        self.mould.as_ref().map_or(Aabb::UNIT, |mould| mould.bounds)
    }

    /// Its transform at this fraction of its motion's time, eased at both ends.
    pub(crate) fn transform_at(&self, open: f32) -> Affine3A {
        if open > 0.0 { self.object.transform_when_open(ease(open)) } else { self.transform }
    }

    pub(crate) fn breakable(&self) -> Option<&Breakable> {
        if let Kind::Prop(prop) = &self.object.kind { prop.breakable.as_deref() } else { None }
    }

    /// Whether the player sets it off by coming near.
    pub(super) fn is_sensor(&self) -> bool {
        matches!(self.object.kind, Kind::Pickup(_) | Kind::Zone | Kind::Ladder | Kind::Exit)
            || self.object.motion().is_some()
    }

    pub(super) fn door(&self) -> Option<Door> {
        self.solid.as_ref()?.door
    }
}
