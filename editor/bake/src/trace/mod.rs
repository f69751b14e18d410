//! Casts rays at all that stops light.

mod bvh;
mod finish;
mod ground;
mod mesh;

pub(crate) use finish::Opacity;
pub(crate) use ground::Ground;
pub(crate) use mesh::{Face, FaceHit, TraceMesh};

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use ridgeline_formats::{bounds::Aabb, project::Id};
use ridgeline_scene::light::LightmapKey;

use bvh::Bvh;

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    /// With its length.
    pub(crate) fn between(origin: Vec3, end: Vec3) -> (Self, f32) {
        let (direction, length) = (end - origin).normalize_and_length();
        (Self { origin, direction }, length)
    }

    #[inline]
    pub(crate) fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// A mesh in the level.
#[derive(Clone)]
pub(crate) struct Occluder {
    pub mesh: Arc<TraceMesh>,
    /// None for a chunk.
    pub object: Option<Id>,
    pub transform: Affine3A,
    pub from_world: Affine3A,
    pub bounds: Aabb,
    /// Where its own light is kept.
    pub light: LightmapKey,
    /// Play can move or remove it.
    pub is_door: bool,
}

impl Occluder {
    pub(crate) fn new(
        mesh: Arc<TraceMesh>,
        object: Option<Id>,
        transform: Affine3A,
        light: LightmapKey,
        is_door: bool,
    ) -> Self {
        Self {
            bounds: mesh.bounds.transformed(&transform),
            from_world: transform.inverse(),
            mesh,
            object,
            transform,
            light,
            is_door,
        }
    }

    /// Whether it has a lightmap, as brushwork and buildings do.
    pub(crate) fn is_architecture(&self) -> bool {
        !matches!(self.light, LightmapKey::Scenery(_))
    }

    pub(crate) fn world_normal(&self, normal: Vec3) -> Vec3 {
        match self.object {
            Some(_) => (self.from_world.matrix3.transpose() * normal).normalize_or(Vec3::Y),
            None => normal,
        }
    }

    fn to_local(&self, ray: &Ray) -> Ray {
        let to_local = self.object.map(|_| &self.from_world);
        to_local.map_or(*ray, |to| Ray {
            origin: to.transform_point3(ray.origin),
            direction: to.transform_vector3(ray.direction),
        })
    }

    /// Whether a ray meets that chart of it, whatever else is in the way.
    pub(crate) fn has_chart(&self, ray: &Ray, length: f32, chart: Option<u32>) -> bool {
        self.mesh.cast(&self.to_local(ray), length, |_, hit| (hit.face.chart == chart).then_some(-1.0)) < 0.0
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh) && (self.transform, self.is_door) == (other.transform, other.is_door)
    }
}

/// What a ray passes through of one occluder.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Skip {
    Nothing,
    Backs,
    All,
}

impl Skip {
    pub(crate) fn all_if(is_skipped: bool) -> Self {
        if is_skipped { Self::All } else { Self::Nothing }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Hit<'a> {
    pub distance: f32,
    /// It came from inside or from behind.
    pub is_back: bool,
    /// With the occluder's index. None for the ground.
    pub on: Option<(usize, &'a Occluder, FaceHit<'a>)>,
}

impl Hit<'_> {
    pub(crate) fn is_sky(&self) -> bool {
        self.on.is_some_and(|on| matches!(on.2.face.finish.opacity, Opacity::Sky))
    }

    pub(crate) fn normal(&self) -> Option<Vec3> {
        self.on.map(|(_, occluder, hit)| occluder.world_normal(hit.face.normal))
    }
}

#[derive(Default)]
pub(crate) struct Occluders {
    pub all: Vec<Occluder>,
    bvh: Bvh,
}

impl Occluders {
    pub(crate) fn new(all: Vec<Occluder>) -> Self {
        Self { bvh: Bvh::new(all.iter().map(|it| it.bounds).zip(0..), 1, |indices| indices[0]), all }
    }

    /// `found` is given each hit that is nearer than the length that it last returned.
    #[inline]
    fn cast<'a>(
        &'a self,
        ray: &Ray,
        length: f32,
        skip: &impl Fn(&Occluder) -> Skip,
        mut found: impl FnMut(Hit<'a>) -> f32,
    ) {
        self.bvh.search(ray, length, |index, length| {
            let (occluder, skip) = (&self.all[index], skip(&self.all[index]));
            if skip == Skip::All {
                return length;
            }
            occluder.mesh.cast(&occluder.to_local(ray), length, |distance, hit| {
                let is_skipped = hit.is_back && skip == Skip::Backs;
                (!is_skipped).then(|| found(Hit { distance, is_back: hit.is_back, on: Some((index, occluder, hit)) }))
            })
        });
    }

    pub(crate) fn nearest(&self, ray: &Ray, length: f32, skip: &impl Fn(&Occluder) -> Skip) -> Option<Hit<'_>> {
        let mut nearest = None;
        self.cast(ray, length, skip, |hit| nearest.insert(hit).distance);
        nearest
    }

    pub(crate) fn stops(&self, ray: &Ray, length: f32, skip: &impl Fn(&Occluder) -> Skip) -> bool {
        let mut is_stopped = false;
        self.cast(ray, length, skip, |_| {
            is_stopped = true;
            -1.0
        });
        is_stopped
    }
}

/// How light gets from one point to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Passage {
    Open,
    Door(Id),
    #[default]
    Blocked,
}

/// How fast the steps over the terrain grow, for a ray that casts a shadow and for one among many.
pub(crate) const FINE: f32 = 0.04;
pub(crate) const COARSE: f32 = 0.5;

#[derive(Default)]
pub(crate) struct Tracer {
    pub fixed: Occluders,
    pub doors: Occluders,
    pub ground: Option<Ground>,
}

impl Tracer {
    /// It passes through doors.
    pub(crate) fn nearest(
        &self,
        ray: &Ray,
        length: f32,
        growth: f32,
        skip: &impl Fn(&Occluder) -> Skip,
    ) -> Option<Hit<'_>> {
        let hit = self.fixed.nearest(ray, length, skip);
        // A floor that is flush with the ground is in front of it.
        let length = hit.map_or(length, |hit| hit.distance - 0.01);
        let on_ground = self.ground.as_ref().and_then(|ground| ground.cast(ray, length, growth));
        on_ground.map(|(distance, is_back)| Hit { distance, is_back, on: None }).or(hit)
    }

    /// It passes through nothing but small props and plants.
    pub(crate) fn nearest_wall(&self, ray: &Ray, length: f32) -> Option<Hit<'_>> {
        let skip = |occluder: &Occluder| Skip::all_if(!occluder.is_architecture());
        let hit = self.nearest(ray, length, FINE, &skip);
        self.doors.nearest(ray, hit.map_or(length, |hit| hit.distance), &skip).or(hit)
    }

    /// Of the doors alone. Light that needs two to be open is lost, and so is light through the `owner` of the ray.
    pub(crate) fn through_doors(
        &self,
        ray: &Ray,
        length: f32,
        owner: Option<Id>,
        skip: &impl Fn(&Occluder) -> Skip,
    ) -> Passage {
        let mut passage = Passage::Open;
        self.doors.cast(ray, length, skip, |hit| {
            let door = hit
                .on
                .and_then(|on| on.1.object)
                .filter(|&door| Some(door) != owner)
                .map_or(Passage::Blocked, Passage::Door);
            passage = if passage == Passage::Open || passage == door { door } else { Passage::Blocked };
            if passage == Passage::Blocked { -1.0 } else { length }
        });
        passage
    }

    pub(crate) fn is_blocked(&self, ray: &Ray, length: f32, skip: &impl Fn(&Occluder) -> Skip) -> bool {
        self.fixed.stops(ray, length, skip)
            || self.ground.as_ref().is_some_and(|it| it.cast(ray, length, FINE).is_some())
    }
}
