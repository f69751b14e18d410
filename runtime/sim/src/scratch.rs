//! Buffers that ticks reuse, so that an ordinary tick allocates nothing. They never affect a result.

use glam::Vec3;
use ridgeline_formats::project::{Id, definitions::Side};

use crate::{
    collision::{Cylinder, Nearby},
    event::Who,
    maths::floor,
    nav::PathSearch,
    world::Source,
};

#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub(crate) nearby: Nearby,
    pub(crate) search: PathSearch,
    pub(crate) crowd: Crowd,
    pub(crate) deeds: Vec<Deed>,
    pub(crate) ids: Vec<Id>,
    /// Where a door or lift would leave each body: a character's index, or None for the player.
    pub(crate) shoves: Vec<(Option<usize>, Vec3)>,
}

/// What a character does to others. These run after all characters have been updated.
#[derive(Clone, Copy)]
pub(crate) enum Deed {
    Shoot(Discharge),
    Alert { caller: Id, culprit: Who, place: Vec3 },
    Open(Id),
}

#[derive(Clone, Copy)]
pub(crate) struct Discharge {
    pub(crate) source: Source,
    pub(crate) by: Who,
    /// Where bullets are traced from, and where they are drawn from.
    pub(crate) origin: Vec3,
    pub(crate) muzzle: Vec3,
    pub(crate) direction: Vec3,
}

/// A living character, as it was when the tick began.
#[derive(Clone, Copy)]
pub(crate) struct Figure {
    pub(crate) id: Id,
    pub(crate) side: Side,
    pub(crate) cylinder: Cylinder,
    pub(crate) velocity: Vec3,
}

/// A spatial hash of the living characters.
#[derive(Clone, Default)]
pub(crate) struct Crowd {
    /// In order of id.
    pub(crate) figures: Vec<Figure>,
    /// For each proxy, its cell and the next proxy in the same bucket.
    links: Vec<([i32; 2], u32)>,
    buckets: Vec<u32>,
    widest: f32,
}

impl Crowd {
    const CELL: f32 = 4.0;

    pub(crate) fn fill(&mut self, figures: impl Iterator<Item = Figure>) {
        self.figures.clear();
        self.figures.extend(figures);
        self.buckets.clear();
        self.buckets.resize((self.figures.len() * 2).next_power_of_two(), u32::MAX);
        self.links.clear();
        self.widest = 0.0;
        for (index, figure) in self.figures.iter().enumerate() {
            let cell = Self::cell(figure.cylinder.feet);
            let bucket = self.bucket(cell);
            self.links.push((cell, std::mem::replace(&mut self.buckets[bucket], index as u32)));
            self.widest = self.widest.max(figure.cylinder.radius);
        }
    }

    fn cell(point: Vec3) -> [i32; 2] {
        [floor(point.x / Self::CELL), floor(point.z / Self::CELL)]
    }

    fn bucket(&self, [x, z]: [i32; 2]) -> usize {
        x.wrapping_mul(7919).wrapping_add(z.wrapping_mul(104_729)) as usize & (self.buckets.len() - 1)
    }

    pub(crate) fn get(&self, id: Id) -> Option<&Figure> {
        self.figures.get(self.figures.binary_search_by_key(&id, |figure| figure.id).ok()?)
    }

    /// Visits the proxies within `reach` of a body.
    pub(crate) fn near(&self, body: &Cylinder, reach: f32, mut visit: impl FnMut(&Figure)) {
        let around = Vec3::splat(body.radius + reach + self.widest);
        let (min, max) = (Self::cell(body.feet - around), Self::cell(body.feet + around));
        for z in min[1]..=max[1] {
            for x in min[0]..=max[0] {
                let mut index = self.buckets[self.bucket([x, z])] as usize;
                while let Some(&(cell, next)) = self.links.get(index) {
                    if cell == [x, z] && self.figures[index].cylinder.gap(body) <= reach {
                        visit(&self.figures[index]);
                    }
                    index = next as usize;
                }
            }
        }
    }
}
