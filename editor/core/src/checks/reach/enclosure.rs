//! Finds exits and keys that are shut in, on a level too large to search from the start. It searches backwards from
//! each, and so costs only as much as the enclosure is large.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, object::Kind},
};
use ridgeline_sim::walkable::{Poses, SpotId};

use super::{
    barrier::{Barrier, between, narrowest},
    exploration::{Exploration, poses},
};
use crate::checks::{
    problem::{Check, Problem},
    progress::{Progress, finishes, yields},
    references::awaited,
};

/// Metres along a side of a square. No jump is longer, so the ways into a square begin in it or beside it.
const SQUARE: f32 = 16.0;
/// An enclosure that needs more squares than this counts as open ground.
const MOST_SQUARES: usize = 144;

pub(super) fn check(exploration: &Exploration, go_on: &dyn Fn() -> bool, found: &mut Vec<Problem>) {
    let subject = exploration.subject;
    // With every door open that could ever be, since the search from the start did not reach all the keys.
    let hoped = Progress::unhindered(subject);
    let mut search =
        Search { exploration, poses: poses(subject, &hoped), squares: BTreeSet::new(), sources: BTreeMap::new() };
    let endings = subject.level.triggers.values().filter(|trigger| trigger.actions.iter().any(finishes));
    let ending_zones: BTreeSet<Id> = endings.filter_map(|trigger| awaited(&trigger.when)).collect();
    for (id, object) in subject.cast().filter(|(id, _)| hoped.is_present(*id)) {
        let check = if object.kind == Kind::Exit || object.kind == Kind::Zone && ending_zones.contains(&id) {
            Check::UnreachableExit
        } else if matches!(object.kind, Kind::Pickup(_)) && yields(subject, object).any(|it| !it.keys.is_empty()) {
            Check::UnreachableKey
        } else {
            continue;
        };
        if let Some(Barrier::Cut { words, object: obstacle, .. }) = search.barrier_round(id, object.position, go_on) {
            let message = format!("the player can't get to {}: it is {words}", subject.name(id));
            found.push(Problem::new(check, message).about([id]).involving(obstacle).at(object.position));
        }
    }
}

struct Search<'a> {
    exploration: &'a Exploration<'a>,
    poses: BTreeMap<Id, Poses>,
    /// Those whose links are in `predecessors`.
    squares: BTreeSet<[i32; 2]>,
    /// For each node, those that lead to it.
    sources: BTreeMap<SpotId, Vec<SpotId>>,
}

impl Search<'_> {
    /// None unless it is sure that nothing outside leads to the object.
    fn barrier_round(&mut self, id: Id, position: Vec3, go_on: &dyn Fn() -> bool) -> Option<Barrier> {
        let Exploration { subject, surfaces, reach, .. } = self.exploration;
        let mut waiting = self.exploration.stands(id);
        let mut inside: BTreeSet<SpotId> = waiting.iter().copied().collect();
        let (mut centres, mut around) = (BTreeSet::new(), BTreeSet::new());
        while let Some(next) = waiting.pop() {
            let spot = surfaces.spot(next);
            let lift = spot.floor.and_then(|(floor, _)| subject.level.objects.get(&floor)?.motion());
            if reach.contains(next) || lift.is_some_and(|motion| motion.slide.xz().length() > SQUARE) {
                return None;
            }
            let [x, z] = (spot.feet.xz() / SQUARE).floor().as_ivec2().to_array();
            if centres.insert([x, z]) {
                for square in (-1..=1).flat_map(|dx| (-1..=1).map(move |dz| [x + dx, z + dz])) {
                    around.insert(square);
                    self.add_links_from(square);
                }
                if around.len() > MOST_SQUARES || !go_on() {
                    return None;
                }
            }
            waiting.extend(self.sources.get(&next).into_iter().flatten().filter(|&&source| inside.insert(source)));
        }
        let feet = |spot: SpotId| surfaces.spot(spot).feet;
        let outside = around.iter().flat_map(|&it| self.spots_in(it)).filter(|spot| !inside.contains(spot));
        let [from, to] = narrowest(outside.map(feet), inside.iter().copied().map(feet), position)?;
        // A slide into a hollow can begin further off than was looked.
        let is_hollow = from.y - to.y > subject.world.definitions().player.jump_height;
        (!is_hollow).then(|| between(self.exploration, [from, to]))
    }

    fn spots_in(&self, [x, z]: [i32; 2]) -> Vec<SpotId> {
        let corner = Vec3::new(x as f32, 0.0, z as f32) * SQUARE;
        let far = corner + (SQUARE - 0.001);
        self.exploration.surfaces.spots_in(Aabb { min: corner.with_y(-1e6), max: far.with_y(1e6) })
    }

    fn add_links_from(&mut self, square: [i32; 2]) {
        if !self.squares.insert(square) {
            return;
        }
        for from in self.spots_in(square) {
            let poses = |id| self.poses.get(&id).copied().unwrap_or(Poses::CLOSED);
            for link in self.exploration.surfaces.links(from).iter().filter(|link| link.is_passable(&poses)) {
                self.sources.entry(link.to).or_default().push(from);
            }
        }
    }
}
