//! Decides which targets an edit has made stale, and works through them a stage at a time, nearest first.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec3;
use rayon::prelude::*;
use ridgeline_formats::bounds::Aabb;
use ridgeline_scene::{
    changes::SceneChanges,
    light::{ChannelLevels, LevelLight, LightUpdate, LightmapKey},
};

use crate::{
    inputs::{Damage, Inputs, reach_of},
    stages::{Bounced, smoothing_radius},
    target::{Job, Outcome, Shape, Stage, Target, grown, mean_light, overlaps},
    trace::{Occluder, Ray, Skip},
};

/// Samples for each thread in one step, which keeps a step short enough for an edit to be seen at once.
const STEP_COST: u32 = 12_000;
/// Metres round an edit within which bounced light is always gathered again.
const BOUNCE_REACH: f32 = 4.0;
/// If a target's bounced light changes by more than this fraction, those within so many metres are gathered too.
const NOTICEABLE: f32 = 0.15;
const SPREAD_REACH: f32 = 12.0;
/// How many times that can happen after one edit.
const MAX_SPREADS: u8 = 5;
/// With more changes than this at once, it is quicker to take all as stale than to test each.
const MAX_CHANGES: usize = 500;

#[derive(Default)]
pub struct Baker {
    pub(crate) inputs: Inputs,
    targets: BTreeMap<LightmapKey, Target>,
    shown: LevelLight,
    updates: BTreeSet<LightmapKey>,
    bounced: Bounced,
    /// What this stage has found, which only the next may read.
    to_bounce: Vec<LightUpdate>,
    /// The stage that `bounced` is ready for.
    ready_for: Option<Stage>,
    /// Round the targets whose bounced light has changed noticeably.
    changed: Vec<Aabb>,
    spreads: u8,
    /// The most work that there has been since it was last done.
    peak_work: f32,
}

impl Baker {
    pub fn apply(&mut self, changes: SceneChanges) {
        let damage = self.inputs.apply(changes);
        let shapes = Shape::all(&self.inputs);
        let gone =
            Vec::from_iter(self.targets.extract_if(.., |key, _| !shapes.contains_key(key)).map(|(key, _)| (key, None)));
        self.to_bounce.extend(gone.clone());
        self.show(gone);
        if !self.targets.is_empty() {
            self.invalidate(damage);
        }
        for (key, (shape, bounds)) in shapes {
            match self.targets.get_mut(&key) {
                Some(target) if target.shape.is_same(&shape) => (target.shape, target.bounds) = (shape, bounds),
                Some(target) => {
                    (target.shape, target.bounds, target.has_stale_samples) = (shape, bounds, true);
                    target.relight(bounds);
                }
                None => {
                    let stage = Some(Stage::Direct);
                    let target = Target {
                        shape,
                        bounds,
                        stage,
                        has_stale_samples: true,
                        stale: None,
                        shows_rough: true,
                        progress: None,
                    };
                    self.targets.insert(key, target);
                }
            }
        }
        (self.ready_for, self.spreads, self.peak_work) = (None, 0, self.peak_work.max(self.work_left()));
    }

    fn invalidate(&mut self, Damage { is_everywhere, shapes, mut lamps, ambient }: Damage) {
        let (sky, is_many) = (self.inputs.sky, shapes.len() + lamps.len() + ambient.len() > MAX_CHANGES);
        if is_everywhere || is_many {
            for target in self.targets.values_mut() {
                target.has_stale_samples |= is_many || !shapes.is_empty();
                target.progress.iter_mut().filter(|_| is_everywhere).for_each(|progress| progress.indirect = None);
                target.relight(target.bounds);
            }
            return;
        }
        let shaded = self
            .inputs
            .lamps
            .values()
            .map(reach_of)
            .filter(|&reach| shapes.iter().any(|&shape| overlaps(shape, reach)));
        lamps.extend(shaded);
        for target in self.targets.values_mut() {
            let (bounds, half) = (target.bounds, target.bounds.size() * 0.5);
            let texel = target.progress.as_ref().map_or(0.0, |progress| progress.samples.spacing);
            let reach = if matches!(target.shape, Shape::Probes(_)) { 3.0 } else { 0.5 + texel * 2.0 };
            target.has_stale_samples |= shapes.iter().any(|&shape| overlaps(grown(shape, reach), bounds));
            let is_shaded = |shape: &Aabb| {
                Aabb { min: shape.min - half - 1.0, max: shape.max + half + 1.0 }
                    .clip_ray(bounds.centre(), sky.towards_sun)
                    .is_some()
            };
            if shapes
                .iter()
                .any(|shape| overlaps(grown(*shape, reach), bounds) || (sky.sunlight != Vec3::ZERO && is_shaded(shape)))
            {
                target.relight(bounds);
            }
            lamps.iter().filter(|&&lamp| overlaps(lamp, bounds)).for_each(|&lamp| target.relight(lamp));
            if shapes.iter().chain(&lamps).chain(&ambient).any(|&it| overlaps(grown(it, BOUNCE_REACH), bounds)) {
                target.gather_again();
            }
        }
    }

    fn work_left(&self) -> f32 {
        self.targets.values().filter_map(|target| Some(target.stage?.work_left() * target.shape.cost() as f32)).sum()
    }

    fn stage(&self) -> Option<Stage> {
        self.targets.values().filter_map(|target| target.stage).min()
    }

    /// From 0 to 1, and None when it is done.
    pub fn progress(&self) -> Option<f32> {
        self.stage().map(|_| 1.0 - self.work_left() / self.peak_work.max(1.0))
    }

    /// Whether the light and the shadows that come straight from lamps and the sun are final.
    pub fn has_direct_light(&self) -> bool {
        self.stage() != Some(Stage::Direct)
    }

    /// Does a little, near `eye`. All but direct light is dropped as soon as `is_interrupted` returns true.
    pub fn step(&mut self, eye: Vec3, is_interrupted: &(dyn Fn() -> bool + Sync)) {
        let Some(stage) = self.stage() else { return };
        if self.ready_for.replace(stage) != Some(stage) {
            self.bounced.light.apply(self.to_bounce.drain(..));
            self.bounced.index(&self.inputs);
        }
        let mut waiting = Vec::from_iter(self.targets.iter().filter(|(_, target)| target.stage == Some(stage)));
        waiting
            .sort_by_cached_key(|(_, target)| eye.clamp(target.bounds.min, target.bounds.max).distance(eye).to_bits());
        let mut budget =
            i64::from(STEP_COST) * rayon::current_num_threads() as i64 * if stage == Stage::Direct { 1 } else { 3 };
        let count = waiting
            .iter()
            .take_while(|(_, target)| {
                let is_affordable = budget > 0;
                budget -= i64::from(target.shape.cost());
                is_affordable
            })
            .count();
        let gathered = self.targets.values().filter_map(|it| {
            Some((it.bounds, &**it.progress.as_ref()?.gathered.as_ref()?, &it.progress.as_ref()?.samples))
        });
        let gathered = Vec::from_iter(gathered.filter(|it| stage == Stage::Smooth && it.2.is_surface()));
        let run = |&(&key, target): &(&LightmapKey, &Target)| {
            let reach = grown(target.bounds, target.progress.as_ref().map_or(0.0, |it| smoothing_radius(&it.samples)));
            let around = gathered.iter().filter(|it| overlaps(it.0, reach)).map(|it| it.1).collect();
            Some((
                key,
                target.run(stage, &Job { inputs: &self.inputs, bounced: &self.bounced, around, is_interrupted })?,
            ))
        };
        let outcomes: Vec<_> = waiting[..count].par_iter().with_max_len(1).filter_map(run).collect();
        outcomes.into_iter().for_each(|(key, outcome)| self.record(key, stage, outcome));
        if self.stage().is_none() {
            self.end_round();
        }
    }

    fn record(&mut self, key: LightmapKey, stage: Stage, Outcome { progress, to_show, to_bounce }: Outcome) {
        let Some(target) = self.targets.get_mut(&key) else { return };
        let is_empty = progress.samples.all.is_empty();
        if stage == Stage::Smooth && progress.samples.is_surface() {
            let [old, new] =
                [target.progress.as_ref(), Some(&progress)].map(|it| it?.indirect.as_deref().map(mean_light));
            if old.zip(new).is_some_and(|(old, new)| (new - old).abs() > new.max(old) * NOTICEABLE + 0.001) {
                self.changed.push(target.bounds);
            }
        }
        (target.stage, target.progress) = (stage.next().filter(|_| !is_empty), Some(progress));
        (target.has_stale_samples, target.stale) = (false, None);
        self.to_bounce.extend(to_bounce.map(|map| (key, Some(Arc::new(map)))));
        self.show(Vec::from_iter(to_show.map(|map| (key, (!is_empty).then(|| Arc::new(map))))));
    }

    /// Closing the last window of a long hall darkens all of it, so a change spreads for as long as it is noticeable.
    fn end_round(&mut self) {
        let changed = std::mem::take(&mut self.changed);
        self.spreads += 1;
        for target in self.targets.values_mut() {
            let was_gathered = target.progress.as_mut().and_then(|progress| progress.gathered.take()).is_some();
            target.shows_rough = false;
            if !was_gathered
                && self.spreads <= MAX_SPREADS
                && changed.iter().any(|&it| overlaps(grown(it, SPREAD_REACH), target.bounds))
            {
                target.gather_again();
            }
        }
        self.peak_work = self.work_left();
    }

    fn show(&mut self, updates: Vec<LightUpdate>) {
        self.updates.extend(updates.iter().map(|update| update.0));
        self.shown.apply(updates);
    }

    /// The best that it has so far.
    pub fn light(&self) -> &LevelLight {
        &self.shown
    }

    /// What has changed in that since the last call.
    pub fn take_updates(&mut self) -> Vec<LightUpdate> {
        std::mem::take(&mut self.updates).into_iter().map(|key| (key, self.shown.get(key).cloned())).collect()
    }

    /// Takes the light that an earlier bake of the same level finished with.
    pub(crate) fn resume(&mut self, light: &LevelLight) {
        self.targets.values_mut().for_each(|target| (target.stage, target.shows_rough) = (None, false));
        self.to_bounce.extend(light.updates());
        self.show(light.updates().collect());
        self.peak_work = 0.0;
    }

    /// The light, with the sun's, that is drawn at a point of a brush or a building. Doors are closed.
    pub fn surface_light(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let (ray, sky) = (Ray { origin: point + normal * 0.02, direction: -normal }, &self.inputs.sky);
        let (_, occluder, hit) =
            self.inputs.tracer.fixed.nearest(&ray, 0.04, &|it: &Occluder| Skip::all_if(!it.is_architecture()))?.on?;
        let levels =
            ChannelLevels { seconds: 0.0, lamps: &BTreeMap::new(), lit_lamps: None, openness: &BTreeMap::new() };
        let light = self.shown.get(occluder.light)?.filtered(hit.between(hit.face.texels), &levels);
        Some(light.colour + sky.sunlight * light.sun * normal.dot(sky.towards_sun).max(0.0))
    }
}

impl Target {
    fn relight(&mut self, region: Aabb) {
        let region = grown(region, 1.0 + self.progress.as_ref().map_or(0.0, |progress| progress.samples.spacing * 2.0));
        (self.stage, self.shows_rough) = (Some(Stage::Direct), true);
        self.stale = Some(self.stale.map_or(region, |stale| stale.union(region)));
    }

    fn gather_again(&mut self) {
        let first = if self.progress.is_some() { Stage::Bounce(1) } else { Stage::Direct };
        self.stage = Some(self.stage.map_or(first, |stage| stage.min(first)));
    }
}
