//! Works out what keeps the player from an object.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Id, object::Kind};
use ridgeline_sim::{
    scout::{Hindrance, Scout},
    walkable::{Link, Poses, Reach, SpotId, Verdict},
};

use super::exploration::Exploration;

/// Metres across which the two sides of a barrier are looked for, and between the places that are compared.
const WIDEST: f32 = 24.0;
const GRAIN: f32 = 1.0;
/// Nodes of the far side that are looked at.
const MOST_SPOTS: usize = 60_000;

#[derive(Clone)]
pub(super) enum Barrier {
    /// Doors and the like that never open, the nearest to the start first, and a position before that one.
    Shut(Vec<Id>, Vec3),
    /// No door would help. The description follows "it is".
    Cut { words: String, object: Option<Id>, place: Option<Vec3> },
}

/// What would connect the two sides, where that is clear.
#[derive(Clone, Copy, PartialEq)]
enum Lack {
    Bridge,
    WayUp,
    Other,
    Unknown,
}

/// Prefers a gap, if `other` finds one: it is named before a climb, and in place of a plain distance.
fn or_gap((lack, found): (Lack, Barrier), other: impl FnOnce() -> Option<(Lack, Barrier)>) -> Barrier {
    match (matches!(lack, Lack::WayUp | Lack::Unknown).then(other).flatten(), found) {
        (Some((Lack::Bridge, Barrier::Cut { words: gap, object, place })), Barrier::Cut { words, .. }) => {
            let words = if lack == Lack::WayUp { format!("{gap}, and from below {words}") } else { gap };
            Barrier::Cut { words, object, place }
        }
        (_, found) => found,
    }
}

pub(super) struct Barriers<'a> {
    exploration: &'a Exploration<'a>,
    safe: &'a Reach,
    go_on: &'a dyn Fn() -> bool,
    /// With every door open. It is searched when first needed.
    unbarred: Option<Reach>,
    /// The parts of the level that have been found cut off, and why.
    cut_off: Vec<(Reach, Barrier)>,
}

impl<'a> Barriers<'a> {
    pub(super) fn new(exploration: &'a Exploration<'a>, safe: &'a Reach, go_on: &'a dyn Fn() -> bool) -> Self {
        Self { exploration, safe, go_on, unbarred: None, cut_off: Vec::new() }
    }

    pub(super) fn before(&mut self, id: Id) -> Barrier {
        let Exploration { surfaces, subject, start, .. } = *self.exploration;
        let (stands, poses) = (self.exploration.stands(id), |id| self.exploration.poses_of(id));
        if stands.is_empty() {
            return Barrier::Cut { words: "where there is nowhere to stand".into(), object: None, place: None };
        }
        let unbarred = self.unbarred.get_or_insert_with(|| {
            // A way through fewer shut doors is the likelier one to have been meant.
            let price = |_, link: &Link| {
                let may_yield = |id: Id| {
                    let object = &subject.level.objects[&id];
                    let opened = if object.motion().is_some() { Poses::OPEN } else { Poses::NONE };
                    let is_removable = matches!(&object.kind, Kind::Prop(prop) if prop.removable);
                    poses(id) | Poses::CLOSED | opened | if is_removable { Poses::GONE } else { Poses::NONE }
                };
                link.is_passable(&may_yield).then(|| link.cost + if link.is_passable(&poses) { 0.0 } else { 1000.0 })
            };
            surfaces.search(&[start], None, price, |_, _| if (self.go_on)() { Verdict::GoOn } else { Verdict::Stop })
        });
        let costs = stands.iter().filter_map(|&spot| Some((unbarred.cost(spot)?, spot)));
        if let Some((_, goal)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let path = unbarred.path_to(surfaces, goal);
            let needs = path.iter().flat_map(|(_, link)| link.needs());
            let mut doors: Vec<Id> =
                needs.filter(|&&(id, needed)| !poses(id).meets(needed)).map(|need| need.0).collect();
            doors.dedup();
            let open_part = path.iter().take_while(|(_, link)| link.is_passable(&poses));
            let mut back = open_part.map(|(_, link)| surfaces.spot(link.to).feet).collect::<Vec<_>>().into_iter().rev();
            let door = back.next().unwrap_or(surfaces.spot(start).feet);
            return Barrier::Shut(doors, back.find(|place| place.distance(door) > 2.0).unwrap_or(door));
        }
        if !unbarred.is_complete() {
            let words = "out of reach, and the level has too much ground to search for the cause".into();
            return Barrier::Cut { words, object: None, place: None };
        }
        if let Some((_, known)) = self.cut_off.iter().find(|(part, _)| stands.iter().any(|&spot| part.contains(spot))) {
            return known.clone();
        }
        let mut settled = 0;
        let arrive = |_, _| {
            settled += 1;
            if settled < MOST_SPOTS && (self.go_on)() { Verdict::GoOn } else { Verdict::Stop }
        };
        let part = surfaces.search(&stands, None, |_, link| (!unbarred.contains(link.to)).then_some(link.cost), arrive);
        // What lies beyond a shut door counts as the near side, but the floor of a pit doesn't.
        let is_near_side = |spot: &&SpotId| self.safe.contains(**spot) || !self.exploration.reach.contains(**spot);
        let near_side = unbarred.spots().iter().filter(is_near_side).map(|&spot| surfaces.spot(spot).feet);
        let far_side = part.spots().iter().map(|&spot| surfaces.spot(spot).feet);
        let (goal, jump) = (subject.level.objects[&id].position, subject.world.definitions().player.jump_height);
        let barrier = match narrowest(near_side.clone(), far_side.clone(), goal) {
            Some([from, to]) => {
                // Either place may be on the floor of a chasm, and then a bridge is what is missing.
                let is_above = |place: &Vec3| place.y - from.y.min(to.y) > jump;
                let higher_up = || narrowest(near_side.filter(is_above), far_side.filter(is_above), goal);
                or_gap(describe(self.exploration, [from, to]), || Some(describe(self.exploration, higher_up()?)))
            }
            None => {
                Barrier::Cut { words: format!("over {WIDEST} m from anywhere they can go"), object: None, place: None }
            }
        };
        self.cut_off.push((part, barrier.clone()));
        barrier
    }
}

/// The nearest two places, one from each side. Of those that are much alike, the ones nearest to `goal`.
pub(super) fn narrowest(
    near: impl Iterator<Item = Vec3>,
    far: impl Iterator<Item = Vec3>,
    goal: Vec3,
) -> Option<[Vec3; 2]> {
    let (cell, mut taken) =
        (|place: Vec3| (place.xz() / (WIDEST * 0.25)).floor().as_ivec2().to_array(), BTreeSet::new());
    let mut is_new = |side: bool, place: Vec3| taken.insert((side, (place / GRAIN).floor().as_ivec3().to_array()));
    let mut cells: BTreeMap<[i32; 2], Vec<Vec3>> = BTreeMap::new();
    near.filter(|&place| is_new(true, place)).for_each(|place| cells.entry(cell(place)).or_default().push(place));
    let mut best = (WIDEST, None);
    for to in far.filter(|&place| is_new(false, place)) {
        let charge = (to.distance(goal) * 0.5).min(3.0) + to.distance(goal) * 0.02;
        let [min, max] = [to - (best.0 - charge).max(0.0), to + (best.0 - charge).max(0.0)].map(cell);
        let columns = (min[0]..=max[0]).flat_map(|x| cells.range([x, min[1]]..=[x, max[1]]));
        for &from in columns.flat_map(|(_, places)| places) {
            // A way up is less likely to have been meant than a way across.
            let score = ((to - from) * Vec3::new(1.0, 1.5, 1.0)).length() + charge;
            if score < best.0 {
                best = (score, Some([from, to]));
            }
        }
    }
    best.1
}

/// The barrier between a place outside and one inside.
pub(super) fn between(exploration: &Exploration, sides: [Vec3; 2]) -> Barrier {
    describe(exploration, sides).1
}

fn describe(exploration: &Exploration, [from, to]: [Vec3; 2]) -> (Lack, Barrier) {
    let (subject, rise, across) = (exploration.subject, to.y - from.y, from.xz().distance(to.xz()));
    let player = &subject.world.definitions().player;
    let obstacle = Scout::player(&subject.world).walk(from, to).err();
    let object = obstacle.and_then(|obstacle| obstacle.object);
    let name = |joint: &str| object.map(|id| format!(" {joint} {}", subject.name(id))).unwrap_or_default();
    let middle = from.midpoint(to).with_y(from.y.max(to.y) + 1.0);
    let depth = subject
        .world
        .cast_ray(middle, Vec3::NEG_Y, 1e4)
        .map_or(f32::MAX, |hit| hit.distance - (middle.y - from.y.min(to.y)));
    let (lack, words) = match obstacle.map(|obstacle| obstacle.hindrance) {
        _ if depth > player.jump_height && object.is_none() && across > 2.0 => {
            (Lack::Bridge, format!("across a gap of {across:.0} m with no bridge"))
        }
        _ if rise > player.jump_height => {
            let floor = subject.world.cast_ray(to + Vec3::Y * 0.5, Vec3::NEG_Y, 1.0).and_then(|hit| hit.object);
            let on = floor.or(object).map(|id| format!(" on {}", subject.name(id))).unwrap_or_default();
            let jump = player.jump_height;
            (Lack::WayUp, format!("{rise:.1} m up{on} with no ladder, lift or stairs, and they jump {jump} m"))
        }
        Some(Hindrance::TooSteep(degrees)) => (Lack::Other, format!("beyond a slope of {degrees:.0}°{}", name("on"))),
        Some(Hindrance::TooNarrow) => (Lack::Other, format!("beyond a gap{} that is too narrow", name("beside"))),
        _ if object.is_some() => (Lack::Other, format!("walled in{}", name("by"))),
        _ if rise < -player.safe_fall => (Lack::Other, format!("{:.0} m down, and the fall would kill", -rise)),
        _ => (Lack::Unknown, format!("{across:.1} m from the nearest place that they can get to")),
    };
    (lack, Barrier::Cut { words, object, place: Some(from) })
}
