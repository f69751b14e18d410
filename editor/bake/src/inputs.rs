//! All of a level that affects its light, kept up to date from the scene's changes.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use glam::{Affine3A, Quat, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Environment, Id,
        light::{Lamp, LampMode},
        object::BillboardMode,
    },
    text::stable_hash,
};
use ridgeline_scene::{
    brushwork::Chunk,
    changes::{SceneChanges, SceneObject},
    interiors::InteriorVolume,
    light::{ChartLayout, LightmapKey, linear},
};

use crate::trace::{Ground, Occluder, Occluders, TraceMesh, Tracer};

/// Metres below which a billboard, such as a tuft of grass, shades nothing.
const SHADING_HEIGHT: f32 = 1.5;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Sky {
    pub towards_sun: Vec3,
    pub sunlight: Vec3,
    pub above: Vec3,
    /// What is seen under the horizon where there is no terrain.
    pub below: Vec3,
}

impl Sky {
    fn new(environment: &Environment) -> Self {
        let (above, sunlight) = (linear(environment.ambient), ridgeline_scene::light::sunlight(environment));
        Self { towards_sun: environment.sun_direction(), sunlight, above, below: above * Vec3::new(0.75, 0.6, 0.45) }
    }
}

/// A chunk or an object that takes light.
#[derive(Clone)]
pub(crate) struct Piece {
    pub bounds: Aabb,
    pub light: LightmapKey,
    pub occluder: Option<Occluder>,
    /// None if a probe lights it.
    pub layout: Option<Arc<ChartLayout>>,
}

impl Piece {
    fn is_same(&self, other: &Self) -> bool {
        let occluders = self.occluder.as_ref().zip(other.occluder.as_ref());
        occluders.map_or(self.occluder.is_none() && other.occluder.is_none(), |(a, b)| a.is_same(b))
            && (self.bounds, self.light) == (other.bounds, other.light)
    }
}

/// Where the light must be baked again.
#[derive(Default)]
pub(crate) struct Damage {
    pub is_everywhere: bool,
    /// Round what stops or bounces light.
    pub shapes: Vec<Aabb>,
    /// Round what a lamp reaches.
    pub lamps: Vec<Aabb>,
    /// Round an interior.
    pub ambient: Vec<Aabb>,
}

pub(crate) fn reach_of(lamp: &Lamp) -> Aabb {
    Aabb { min: lamp.position - lamp.light.range, max: lamp.position + lamp.light.range }
}

#[derive(Default)]
pub(crate) struct Inputs {
    pub sky: Sky,
    pub lamps: BTreeMap<Id, Lamp>,
    pub interiors: BTreeMap<Id, InteriorVolume>,
    pub objects: BTreeMap<Id, Piece>,
    pub chunks: Vec<(Arc<Chunk>, Option<Piece>)>,
    pub tracer: Tracer,
    /// By the address of a model or a picture, which each keeps alive.
    meshes: BTreeMap<usize, (Arc<dyn Send + Sync>, Arc<TraceMesh>)>,
}

/// Returns the old and the new, if they differ.
fn replace<T: Clone>(map: &mut BTreeMap<Id, T>, id: Id, new: Option<T>, is_same: fn(&T, &T) -> bool) -> Vec<T> {
    let old = match new.clone() {
        Some(new) => map.insert(id, new),
        None => map.remove(&id),
    };
    let is_unchanged = old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| is_same(old, new));
    old.into_iter().chain(new).filter(|_| !is_unchanged).collect()
}

impl Inputs {
    pub(crate) fn apply(&mut self, changes: SceneChanges) -> Damage {
        let mut damage = Damage::default();
        if let Some(sky) = changes.environment.as_ref().map(Sky::new) {
            damage.is_everywhere = std::mem::replace(&mut self.sky, sky) != sky;
        }
        for (id, object) in changes.objects {
            let piece = self.piece(id, &object);
            let pieces = replace(&mut self.objects, id, piece, Piece::is_same);
            damage.shapes.extend(pieces.iter().filter(|piece| piece.occluder.is_some()).map(|piece| piece.bounds));
            let lamp = object.lamp.filter(|lamp| lamp.mode != LampMode::Moving);
            damage.lamps.extend(replace(&mut self.lamps, id, lamp, Lamp::eq).iter().map(reach_of));
            let spheres =
                replace(&mut self.interiors, id, object.interior, InteriorVolume::eq).into_iter().map(|it| it.sphere);
            damage.ambient.extend(spheres.map(|it| Aabb { min: it.centre - it.radius, max: it.centre + it.radius }));
        }
        let has_new_shapes = changes.chunks.is_some() || !damage.shapes.is_empty();
        if let Some(chunks) = changes.chunks {
            self.set_chunks(chunks, &mut damage.shapes);
        }
        if has_new_shapes {
            let (doors, fixed) = self.pieces().filter_map(|piece| piece.occluder.clone()).partition(|it| it.is_door);
            (self.tracer.doors, self.tracer.fixed) = (Occluders::new(doors), Occluders::new(fixed));
            self.meshes.retain(|_, (_, mesh)| Arc::strong_count(mesh) > 1);
        }
        match changes.terrain {
            Some((Some(terrain), dirty)) => {
                let (ground, changed) = Ground::new(&terrain, self.tracer.ground.take(), dirty);
                self.tracer.ground = Some(ground);
                damage.shapes.extend(changed);
            }
            Some((None, _)) => damage.is_everywhere |= self.tracer.ground.take().is_some(),
            None => {}
        }
        damage
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.chunks.iter().flat_map(|(_, piece)| piece).chain(self.objects.values())
    }

    fn set_chunks(&mut self, chunks: Vec<Arc<Chunk>>, changed: &mut Vec<Aabb>) {
        let mut old = BTreeMap::from_iter(self.chunks.drain(..).map(|it| (Arc::as_ptr(&it.0).addr(), it)));
        let mut new = Vec::new();
        for chunk in chunks {
            self.chunks.push(old.remove(&Arc::as_ptr(&chunk).addr()).unwrap_or_else(|| {
                let piece = TraceMesh::of_chunk(&chunk).map(|mesh| {
                    let (light, layout) =
                        chunk.lightmap.clone().unwrap_or((LightmapKey::Chunk(0), ChartLayout::default()));
                    let occluder = Occluder::new(mesh.into(), None, Affine3A::IDENTITY, light, false);
                    Piece {
                        bounds: occluder.bounds,
                        light,
                        occluder: Some(occluder),
                        layout: chunk.lightmap.is_some().then(|| layout.into()),
                    }
                });
                new.extend(piece.iter().flat_map(|piece| &piece.occluder).map(|it| it.mesh.clone()));
                (chunk, piece)
            }));
        }
        let gone = old.into_values().filter_map(|(_, piece)| piece?.occluder).map(|it| it.mesh);
        changed.extend(TraceMesh::difference(&Vec::from_iter(gone), &new));
    }

    fn mesh<T: Send + Sync + 'static>(
        &mut self,
        source: &Arc<T>,
        build: impl FnOnce() -> Option<TraceMesh>,
    ) -> Option<Arc<TraceMesh>> {
        let known = match self.meshes.entry(Arc::as_ptr(source).addr()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert((source.clone(), build()?.into())),
        };
        Some(known.1.clone())
    }

    fn piece(&mut self, id: Id, object: &SceneObject) -> Option<Piece> {
        if let Some(billboard) = object.billboard.as_ref().filter(|billboard| !billboard.unlit) {
            let (light, size) = (LightmapKey::scenery(billboard.foot), billboard.size.extend(billboard.size.x));
            let transform =
                Affine3A::from_scale_rotation_translation(size, Quat::from_rotation_y(billboard.yaw), billboard.foot);
            let shades = size.y >= SHADING_HEIGHT && billboard.mode != BillboardMode::Facing;
            let mesh =
                shades.then(|| self.mesh(&billboard.texture, || TraceMesh::of_billboard(&billboard.texture))).flatten();
            let occluder = mesh.map(|mesh| Occluder::new(mesh, Some(id), transform, light, false));
            return Some(Piece { bounds: Aabb::UNIT.transformed(&transform), light, occluder, layout: None });
        }
        let placed = object.model.as_ref()?;
        let (model, light, layout) = match &placed.unwrapped {
            Some(it) => (&it.model, LightmapKey::Model(id, it.hash), Some(it.layout.clone().into())),
            None => (&placed.model, LightmapKey::scenery(placed.transform.translation.into()), None),
        };
        // What plays a clip would leave its shadow behind.
        let mesh =
            placed.clip.is_none().then(|| self.mesh(model, || TraceMesh::of_model(model, placed.unwrapped.as_deref())));
        let occluder =
            mesh.flatten().map(|mesh| Occluder::new(mesh, Some(id), placed.transform, light, placed.changes_in_play));
        Some(Piece { bounds: model.bounds?.transformed(&placed.transform), light, occluder, layout })
    }

    /// Levels with the same hash have the same light.
    pub(crate) fn hash(&self) -> u64 {
        let Sky { towards_sun, sunlight, above, below: _ } = self.sky;
        let pieces = self.pieces().map(|piece| {
            (
                piece.bounds,
                piece.light,
                piece.occluder.as_ref().map(|it| (it.mesh.hash, it.object, it.transform, it.is_door)),
            )
        });
        let interiors =
            Vec::from_iter(self.interiors.values().map(|it| (it.from_world, it.half_size, it.settings.ambient)));
        let ground = self.tracer.ground.as_ref().map(Ground::hash);
        let objects = Vec::from_iter(self.objects.keys());
        stable_hash(&([towards_sun, sunlight, above], &self.lamps, interiors, Vec::from_iter(pieces), objects, ground))
    }
}
