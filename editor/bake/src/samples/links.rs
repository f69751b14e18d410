//! Finds the walls that stand between neighbouring texels, and keeps filtering from carrying light through them.

use std::collections::HashMap;

use ridgeline_scene::light::{Channel, Irradiance};

use super::{Link, SampleKind, Samples, surface::is_in_solid};
use crate::{
    layers::Layers,
    trace::{FINE, Occluder, Ray, Skip, Tracer},
};

/// Metres within which something in front of a texel hides it.
const COVER: f32 = 0.15;

fn least(a: Irradiance, b: Irradiance) -> Irradiance {
    let dimmer = if a.colour.element_sum() < b.colour.element_sum() { a } else { b };
    Irradiance { sun: a.sun.min(b.sun), ..dimmer }
}

impl Samples {
    pub(super) fn linked(mut self, tracer: &Tracer) -> Self {
        let width = self.size[0] as usize;
        for index in (0..self.all.len()).filter(|&index| self.all[index].is_used()).collect::<Vec<_>>() {
            for (axis, next) in [index + 1, index + width].into_iter().enumerate() {
                let is_beside = (axis == 1 || next % width > 0)
                    && self.all.get(next).is_some_and(|it| it.chart == self.all[index].chart);
                if is_beside {
                    self.all[index].links[axis] = self.link([index, next], tracer);
                }
            }
        }
        self.choose_gathering(tracer);
        self.find_parted(tracer);
        self
    }

    /// Also marks whichever is buried.
    fn link(&mut self, ends: [usize; 2], tracer: &Tracer) -> Link {
        let (kind, [from, to]) = (self.kind, ends.map(|index| self.all[index].position));
        let ((forth, length), (back, _)) = (Ray::between(from, to), Ray::between(to, from));
        // A bulge of its own surface is no wall.
        let slack = self.all[ends[0]].normal.dot(self.all[ends[1]].normal) < 0.999 && kind != SampleKind::Ground;
        let skip = |it: &Occluder| Skip::all_if(!it.is_architecture() || (slack && it.object == self.owner()));
        // To its own texels, a door is a wall like any other.
        let own_door = |ray: &Ray| {
            tracer.doors.nearest(ray, length, &|it| if it.object == self.owner() { skip(it) } else { Skip::All })
        };
        let wall = |ray: &Ray| match kind {
            SampleKind::Ground => tracer.fixed.nearest(ray, length, &skip),
            _ => tracer.nearest(ray, length, FINE, &skip).or_else(|| own_door(ray)),
        };
        if let Some(hit) = wall(&forth) {
            let buried = [hit.is_back, wall(&back).is_some_and(|hit| hit.is_back)];
            ends.into_iter().zip(buried).for_each(|(index, is_buried)| self.all[index].is_buried |= is_buried);
            return Link::Wall;
        }
        tracer.doors.nearest(&forth, length, &skip).and_then(|hit| hit.on?.1.object).map_or(Link::Open, Link::Door)
    }

    /// Bounced light changes slowly, so it is gathered at every other texel, and wherever one has no two to lie between.
    fn choose_gathering(&mut self, tracer: &Tracer) {
        let (steps, mut stages) = ([1, self.size[0] as usize], [const { Vec::new() }; 4]);
        let mut first_in_cell = HashMap::new();
        for (index, sample) in self.all.iter().enumerate().filter(|(_, sample)| sample.is_used()) {
            let is_odd = [index % steps[1] % 2 == 1, index / steps[1] % 2 == 1];
            let is_between = |axis: usize| {
                is_odd[axis] && [sample, &self.all[index - steps[axis]]].iter().all(|it| it.links[axis] == Link::Open)
            };
            let (stage, step) = match (is_between(0), is_between(1)) {
                (true, _) => (2, steps[0]),
                (false, true) => (if is_odd[0] { 3 } else { 1 }, steps[1]),
                (false, false) => {
                    // Small charts crowd their texels together, and those can share their rays.
                    let cell = [sample.position / self.spacing, sample.normal * 4.0].map(|it| it.round().as_ivec3());
                    let first: usize = *first_in_cell.entry(cell).or_insert(index);
                    let (ray, length) = Ray::between(sample.position, self.all[first].position);
                    match first != index && tracer.nearest_wall(&ray, length).is_none() {
                        true => stages[0].push([index, first, first].map(|at| at as u32)),
                        false => self.gathering.push(index as u32),
                    }
                    continue;
                }
            };
            stages[stage].push([index, index - step, index + step].map(|at| at as u32));
        }
        self.between = stages.concat();
    }

    pub(crate) fn fill_between(&self, layers: &mut Layers) {
        for (_, lights) in layers.each() {
            for [index, before, after] in self.between.iter().map(|it| it.map(|at| at as usize)) {
                lights[index] = (lights[before] + lights[after]) * 0.5;
            }
        }
    }

    /// The squares of four texels that a wall or a door passes through.
    fn find_parted(&mut self, tracer: &Tracer) {
        let width = self.size[0] as usize;
        let buried = (0..self.all.len()).filter(|&index| self.all[index].is_buried);
        let deeper = Vec::from_iter(buried.flat_map(|index| self.neighbours(index)).filter(|it| it.1 == Link::Open));
        deeper.into_iter().for_each(|(index, _)| self.all[index].is_buried = true);
        for (first, sample) in self.all.iter().enumerate() {
            let next = |index: usize, axis: usize| {
                Some(index + [1, width][axis]).filter(|_| self.all[index].links[axis] != Link::None)
            };
            let (right, below) = (next(first, 0), next(first, 1));
            let far_sides = [right.map(|it| self.all[it].links[1]), below.map(|it| self.all[it].links[0])];
            let links = sample.links.into_iter().chain(far_sides.into_iter().flatten());
            if let Some(link) =
                links.filter(|link| matches!(link, Link::Wall | Link::Door(_))).max_by_key(|link| *link == Link::Wall)
            {
                let last = right.and_then(|it| next(it, 1)).or_else(|| next(below?, 0));
                self.parted
                    .push(([Some(first), right, below, last].map(|corner| corner.unwrap_or(first) as u32), link));
            }
        }
        // Under a floor or behind a shutter it is black, which no one sees and which must not spread.
        let skip = |it: &Occluder| Skip::all_if(!it.is_architecture());
        for index in self.parted.iter().flat_map(|(corners, _)| corners).map(|&index| index as usize) {
            let sample = &mut self.all[index];
            let (origin, direction) = (sample.position, sample.normal);
            sample.is_buried = sample.is_buried
                || tracer.fixed.stops(&Ray { origin, direction }, COVER, &skip)
                || is_in_solid(origin, direction, &tracer.fixed);
        }
    }

    /// The texels round a wall all take the light of the darkest that is not in it.
    pub(crate) fn stop_leaks(&self, layers: &mut Layers) {
        let mut let_in = Vec::new();
        for (channel, lights) in layers.each() {
            let parted = || self.parted.iter().filter(|it| it.1 == Link::Wall || channel.door.is_none());
            // Twice, since the corner of a room can reach into a square that has no texel in the room.
            for is_first in [true, false] {
                let darkest = Vec::from_iter(parted().map(|(corners, _)| {
                    corners
                        .iter()
                        .filter(|&&at| !self.all[at as usize].is_buried)
                        .map(|&at| lights[at as usize])
                        .reduce(least)
                }));
                let changes = parted().zip(darkest).filter_map(|(&(corners, link), dark)| Some((corners, link, dark?)));
                let changes = changes.flat_map(|(corners, link, dark)| corners.map(|at| (at as usize, link, dark)));
                for (index, _, dark) in changes.clone().filter(|it| is_first && self.all[it.0].is_buried) {
                    lights[index] = dark;
                }
                for (index, link, dark) in changes {
                    let (own, dark) = (lights[index], least(lights[index], dark));
                    // What a closed door takes from the texels before it comes back as it opens.
                    if let Link::Door(door) = link {
                        let_in.push((Channel { door: Some(door), ..channel }, index, own + dark * -1.0));
                    }
                    lights[index] = dark;
                }
            }
        }
        for (channel, index, light) in let_in {
            layers.layer(channel)[index] += Irradiance { colour: light.colour.max(glam::Vec3::ZERO), ..light };
        }
    }
}
