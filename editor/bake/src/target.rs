//! One lightmap, or one group of probes, and the work that takes it through each stage.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::IVec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, Region, TILE},
};
use ridgeline_scene::light::{ChartLayout, Layer, Lightmap, LightmapKey, TEXEL_SIZE, luminance, probes};

use crate::{
    inputs::{Inputs, reach_of},
    layers::Layers,
    samples::{PROBE_REACH, Samples},
    stages::{Bounced, Gathered, Gatherer, direct_light, smoothed},
    trace::Occluder,
};

/// The most metres between the ground's texels near buildings and lamps, and elsewhere.
const NEAR_GROUND_TEXEL: f32 = 0.7;
const FAR_GROUND_TEXEL: f32 = 2.6;
/// Texels along the side of a whole terrain, far from buildings.
const MAX_GROUND_SIDE: f32 = 600.0;
/// A layer with less mean light than this is not bounced.
const FAINT_BOUNCE: f32 = 0.002;
pub(crate) const BOUNCES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Direct,
    /// Counted from 1.
    Bounce(u8),
    Gather,
    Smooth,
}

impl Stage {
    pub(crate) fn next(self) -> Option<Self> {
        match self {
            Self::Direct => Some(Self::Bounce(1)),
            Self::Bounce(BOUNCES) => Some(Self::Gather),
            Self::Bounce(count) => Some(Self::Bounce(count + 1)),
            Self::Gather => Some(Self::Smooth),
            Self::Smooth => None,
        }
    }

    /// About what fraction of a target's time is still to go.
    pub(crate) fn work_left(self) -> f32 {
        match self {
            Self::Direct => 1.0,
            Self::Bounce(count) => 0.85 - 0.07 * f32::from(count),
            Self::Gather => 0.55,
            Self::Smooth => 0.1,
        }
    }
}

#[derive(Clone)]
pub(crate) enum Shape {
    Surface(Box<Occluder>, Arc<ChartLayout>),
    /// A tile, and the gaps between texels along its side.
    Ground([usize; 2], u32),
    Scenery(Vec<(Id, Aabb)>),
    Probes(IVec3),
}

impl Shape {
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Surface(a, _), Self::Surface(b, _)) => a.mesh.hash == b.mesh.hash && a.transform == b.transform,
            (Self::Ground(_, a), Self::Ground(_, b)) => a == b,
            (Self::Scenery(a), Self::Scenery(b)) => a == b,
            (Self::Probes(_), Self::Probes(_)) => true,
            _ => false,
        }
    }

    /// About how many samples it has.
    pub(crate) fn cost(&self) -> u32 {
        match self {
            Self::Surface(_, layout) => layout.size[0] * layout.size[1],
            Self::Ground(_, gaps) => (gaps + 1).pow(2),
            Self::Scenery(objects) => objects.len() as u32 * 4,
            Self::Probes(_) => 1000,
        }
    }

    /// All that a level needs, each with its bounds.
    pub(crate) fn all(inputs: &Inputs) -> BTreeMap<LightmapKey, (Self, Aabb)> {
        let (mut shapes, mut detailed, mut blocks) =
            (BTreeMap::new(), Vec::from_iter(inputs.lamps.values().map(reach_of)), BTreeSet::new());
        for piece in inputs.pieces() {
            let Some((occluder, layout)) = piece.occluder.as_ref().zip(piece.layout.as_ref()) else { continue };
            shapes.insert(piece.light, (Self::Surface(occluder.clone().into(), layout.clone()), piece.bounds));
            // A huge plain slab has no need of either.
            if layout.texel_size <= TEXEL_SIZE * 4.0 && piece.bounds.size().max_element() < 300.0 {
                let Aabb { min, max } = grown(piece.bounds, PROBE_REACH);
                let [low, high] =
                    [min, max].map(|corner| probes::block_of(probes::in_grid(corner).round().as_ivec3()).0);
                blocks.extend(
                    (low.x..=high.x)
                        .flat_map(|x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| [x, y, z]))),
                );
                detailed.push(grown(piece.bounds, 1.0));
            }
        }
        for block in blocks {
            let [min, max] = [0, 1].map(|end| probes::position((IVec3::from(block) + end) * probes::BLOCK_SIDE));
            shapes.insert(LightmapKey::Probes(block), (Self::Probes(block.into()), Aabb { min: min - 1.0, max }));
        }
        for (&id, piece) in inputs.objects.iter().filter(|(_, piece)| piece.layout.is_none()) {
            if let (Self::Scenery(objects), bounds) =
                shapes.entry(piece.light).or_insert((Self::Scenery(Vec::new()), piece.bounds))
            {
                objects.push((id, piece.bounds));
                *bounds = bounds.union(piece.bounds);
            }
        }
        let Some(ground) = &inputs.tracer.ground else { return shapes };
        let mut near = BTreeMap::<_, Vec<Aabb>>::new();
        for bounds in detailed {
            let tiles = Region { min: ground.tile_under(bounds.min), max: ground.tile_under(bounds.max) };
            tiles.points().for_each(|tile| near.entry(tile).or_default().push(bounds));
        }
        let far_texel = FAR_GROUND_TEXEL.max(ground.terrain.size().max_element() / MAX_GROUND_SIDE * 2.0);
        for (at, tile) in ground.tiles() {
            let is_near = near.get(&at).is_some_and(|near| near.iter().any(|&bounds| overlaps(bounds, tile.bounds)));
            let gaps = TILE as f32 * ground.terrain.cell / if is_near { NEAR_GROUND_TEXEL } else { far_texel };
            let gaps = (gaps.ceil() as u32).clamp(2, 256).next_power_of_two();
            shapes.insert(
                LightmapKey::Ground(at.map(|index| index as u32)),
                (Self::Ground(at, gaps), grown(tile.bounds, 0.1)),
            );
        }
        shapes
    }

    fn samples(&self, Inputs { tracer, .. }: &Inputs) -> Samples {
        match self {
            Self::Surface(occluder, layout) => Samples::on_surface(occluder, layout, tracer),
            Self::Ground(tile, gaps) => {
                tracer.ground.as_ref().map(|it| Samples::on_ground(it, *tile, *gaps, tracer)).unwrap_or_default()
            }
            Self::Scenery(objects) => Samples::of_scenery(objects, tracer),
            Self::Probes(block) => Samples::of_block(*block, tracer),
        }
    }
}

pub(crate) fn grown(bounds: Aabb, metres: f32) -> Aabb {
    Aabb { min: bounds.min - metres, max: bounds.max + metres }
}

pub(crate) fn overlaps(a: Aabb, b: Aabb) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

/// What the stages so far have found. Clones share it.
#[derive(Clone)]
pub(crate) struct Progress {
    pub samples: Arc<Samples>,
    direct: Arc<[Layer]>,
    /// As it was last finished. It is shown until the next is.
    pub indirect: Option<Arc<[Layer]>>,
    pub gathered: Option<Arc<Gathered>>,
}

pub(crate) struct Target {
    pub shape: Shape,
    pub bounds: Aabb,
    /// The next to be done.
    pub stage: Option<Stage>,
    /// Something has come or gone near enough to be between its texels.
    pub has_stale_samples: bool,
    /// Where its direct light is stale.
    pub stale: Option<Aabb>,
    /// What is shown is so far out that a rough result is better.
    pub shows_rough: bool,
    pub progress: Option<Progress>,
}

pub(crate) struct Outcome {
    pub progress: Progress,
    pub to_show: Option<Lightmap>,
    pub to_bounce: Option<Lightmap>,
}

pub(crate) struct Job<'a> {
    pub inputs: &'a Inputs,
    pub bounced: &'a Bounced,
    /// Its own and its neighbours', for smoothing.
    pub around: Vec<&'a Gathered>,
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

pub(crate) fn mean_light(layers: &[Layer]) -> f32 {
    let mean = |layer: &Layer| {
        let lights = (0..layer.texels.len()).map(|index| layer.colour_and_sun(index));
        lights.map(|(colour, sun)| luminance(colour) + sun * 0.5).sum::<f32>() / layer.texels.len() as f32
    };
    layers.iter().map(mean).sum()
}

impl Progress {
    fn with_indirect(&self, mut layers: Layers) -> Lightmap {
        let Samples { size, places, walls, has_directions, .. } = &*self.samples;
        layers.add_packed(&self.direct);
        self.samples.stop_leaks(&mut layers);
        Lightmap { size: *size, layers: layers.pack(*has_directions), places: places.clone(), walls: walls.clone() }
    }

    fn unpacked(&self, packed: &[Layer]) -> Layers {
        let mut layers = Layers::new(self.samples.all.len());
        layers.add_packed(packed);
        layers
    }
}

fn worth_bouncing(mut map: Lightmap) -> Lightmap {
    let others = map.layers.split_off(1);
    map.layers.extend(others.into_iter().filter(|layer| mean_light(std::slice::from_ref(layer)) > FAINT_BOUNCE));
    map
}

impl Target {
    /// None if it was interrupted.
    pub(crate) fn run(&self, stage: Stage, job: &Job) -> Option<Outcome> {
        let mut progress = match &self.progress {
            Some(progress) if stage != Stage::Direct => progress.clone(),
            _ => self.relit(job.inputs),
        };
        let samples = progress.samples.clone();
        let never = || false;
        let is_interrupted = if stage == Stage::Direct { &never } else { job.is_interrupted };
        let gatherer = Gatherer { samples: &samples, inputs: job.inputs, bounced: job.bounced, is_interrupted };
        // The grid of probes is never hit by a ray.
        let is_hit = !matches!(self.shape, Shape::Probes(_));
        let shows_rough = self.shows_rough && progress.indirect.is_none();
        let (to_show, to_bounce) = match (stage, progress.indirect.clone()) {
            (Stage::Direct, Some(indirect)) => {
                let map = progress.with_indirect(progress.unpacked(&indirect));
                (Some(map.clone()), Some(map))
            }
            (Stage::Direct | Stage::Bounce(_), _) => {
                let shows = shows_rough && [Stage::Direct, Stage::Bounce(2)].contains(&stage);
                let pass = if let Stage::Bounce(count) = stage { count + 2 } else { 1 };
                let rough = if is_hit || shows { Some(gatherer.rough(pass.into())?) } else { None };
                let shown =
                    rough.as_ref().filter(|_| shows).map(|it| progress.with_indirect(it.to_flat_layers(&samples)));
                (shown, rough.filter(|_| is_hit).map(|it| progress.with_indirect(it.to_layers(&samples))))
            }
            (Stage::Gather, _) => {
                let gathered = progress.gathered.insert(gatherer.last(&progress.direct)?.into()).clone();
                (shows_rough.then(|| progress.with_indirect(gathered.to_layers(&samples))), None)
            }
            (Stage::Smooth, _) => {
                let layers = smoothed(&samples, progress.gathered.as_ref()?, &job.around, &job.inputs.tracer);
                progress.indirect = Some(layers.pack(samples.has_directions).into());
                let map = progress.with_indirect(layers);
                (Some(map.clone()), Some(map))
            }
        };
        Some(Outcome { progress, to_show, to_bounce: to_bounce.filter(|_| is_hit).map(worth_bouncing) })
    }

    fn relit(&self, inputs: &Inputs) -> Progress {
        let kept = self.progress.as_ref().filter(|_| !self.has_stale_samples);
        let samples = kept.map_or_else(|| self.shape.samples(inputs).into(), |kept| kept.samples.clone());
        let mut layers = kept.map_or_else(|| Layers::new(samples.all.len()), |kept| kept.unpacked(&kept.direct));
        direct_light(&samples, kept.and(self.stale), inputs, &mut layers);
        let is_alike = |old: &&Progress| (old.samples.size, &old.samples.places) == (samples.size, &samples.places);
        let indirect = self.progress.as_ref().filter(is_alike).and_then(|old| old.indirect.clone());
        Progress { direct: layers.pack(samples.has_directions).into(), samples, indirect, gathered: None }
    }
}
