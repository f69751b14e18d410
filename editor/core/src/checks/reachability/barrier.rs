//! Works out what keeps the player from an object.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Id, object::ObjectKind};
use ridgeline_sim::{
    walk_tester::{ObstacleKind, WalkTester},
    walkable::{NavLink, NodeId, PropStates, Reachable},
};

use super::exploration::Exploration;

/// Metres across which the two sides of a barrier are looked for, and between the places that are compared.
const MAX_WIDTH: f32 = 24.0;
const SAMPLE_SPACING: f32 = 1.0;
/// Nodes of the far side that are looked at.
const MAX_NODES: usize = 60_000;

#[derive(Clone)]
pub(super) enum Barrier {
    /// Doors and the like that never open, the nearest to the start first, and a position before that one.
    ClosedDoors(Vec<Id>, Vec3),
    /// No door would help.
    NoPath(NoPath),
}

#[derive(Clone)]
pub(super) struct NoPath {
    /// Follows "it is".
    pub description: String,
    pub object: Option<Id>,
    pub place: Option<Vec3>,
}

/// One that is at no particular place.
fn no_path(description: &str) -> Barrier {
    Barrier::NoPath(NoPath { description: description.into(), object: None, place: None })
}

type Diagnosis = (MissingLink, NoPath);

/// What would connect the two sides, where that is clear.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MissingLink {
    Bridge,
    WayUp,
    Other,
    Unknown,
}

/// Prefers a gap, if `other` finds one: it is named before a climb, and in place of a plain distance.
fn prefer_gap((missing, mut found): Diagnosis, other: impl FnOnce() -> Option<Diagnosis>) -> Barrier {
    if matches!(missing, MissingLink::WayUp | MissingLink::Unknown)
        && let Some((MissingLink::Bridge, gap)) = other()
    {
        let below = std::mem::replace(&mut found, gap).description;
        if missing == MissingLink::WayUp {
            found.description += &format!(", and from below {below}");
        }
    }
    Barrier::NoPath(found)
}

pub(super) struct BarrierFinder<'a> {
    exploration: &'a Exploration<'a>,
    safe: &'a Reachable,
    keep_going: &'a dyn Fn() -> bool,
    /// With every door open. It is searched when first needed.
    with_doors_open: Option<Reachable>,
    /// The parts of the level that have been found cut off, and why.
    cut_off: Vec<(Reachable, Barrier)>,
}

impl<'a> BarrierFinder<'a> {
    pub(super) fn new(exploration: &'a Exploration<'a>, safe: &'a Reachable, keep_going: &'a dyn Fn() -> bool) -> Self {
        Self { exploration, safe, keep_going, with_doors_open: None, cut_off: Vec::new() }
    }

    pub(super) fn find(&mut self, id: Id) -> Barrier {
        let Exploration { grid, context, start, .. } = *self.exploration;
        let (nodes, states) = (self.exploration.access_nodes(id), |id| self.exploration.states_of(id));
        if nodes.is_empty() {
            return no_path("where there is nowhere to stand");
        }
        let with_doors_open = self.with_doors_open.get_or_insert_with(|| {
            // A way through fewer shut doors is the likelier one to have been meant.
            let link_cost = |_, link: &NavLink| {
                let possible_states = |id: Id| {
                    let object = &context.level.objects[&id];
                    let opened = if object.motion().is_some() { PropStates::OPEN } else { PropStates::NONE };
                    let is_removable = matches!(&object.kind, ObjectKind::Prop(prop) if prop.removable);
                    let removed = if is_removable { PropStates::GONE } else { PropStates::NONE };
                    states(id) | PropStates::CLOSED | opened | removed
                };
                link.is_passable(&possible_states)
                    .then(|| link.cost + if link.is_passable(&states) { 0.0 } else { 1000.0 })
            };
            grid.search(&[start], &|_| 0.0, link_cost, |_, _| (self.keep_going)())
        });
        let costs = nodes.iter().filter_map(|&node| Some((with_doors_open.cost(node)?, node)));
        if let Some((_, goal)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let path = with_doors_open.path_to(grid, goal);
            let needs = path.iter().flat_map(|(_, link)| link.required_states());
            let mut doors = Vec::from_iter(needs.filter(|it| !states(it.0).intersects(it.1)).map(|&(id, _)| id));
            doors.dedup();
            let open_part = path.iter().take_while(|(_, link)| link.is_passable(&states));
            let mut back = open_part.map(|(_, link)| grid.node(link.to).feet).collect::<Vec<_>>().into_iter().rev();
            let door = back.next().unwrap_or(grid.node(start).feet);
            return Barrier::ClosedDoors(doors, back.find(|place| place.distance(door) > 2.0).unwrap_or(door));
        }
        if !with_doors_open.is_complete() {
            return no_path("out of reach, and the level has too much ground to search for the cause");
        }
        if let Some((_, known)) = self.cut_off.iter().find(|(part, _)| nodes.iter().any(|&node| part.contains(node))) {
            return known.clone();
        }
        let mut settled = 0;
        let visit = |_, _| {
            settled += 1;
            settled < MAX_NODES && (self.keep_going)()
        };
        let link_cost = |_, link: &NavLink| (!with_doors_open.contains(link.to)).then_some(link.cost);
        let part = grid.search(&nodes, &|_| 0.0, link_cost, visit);
        // What lies beyond a shut door counts as the near side, but the floor of a pit doesn't.
        let is_near_side = |node: &&NodeId| self.safe.contains(**node) || !self.exploration.reach.contains(**node);
        let near_side = with_doors_open.nodes().iter().filter(is_near_side).map(|&node| grid.node(node).feet);
        let far_side = part.nodes().iter().map(|&node| grid.node(node).feet);
        let (goal, jump) = (context.level.objects[&id].position, context.world.definitions().player.jump_height);
        let barrier = match closest_pair(near_side.clone(), far_side.clone(), goal) {
            Some([from, to]) => {
                // Either place may be on the floor of a chasm, and then a bridge is what is missing.
                let is_above = |place: &Vec3| place.y - from.y.min(to.y) > jump;
                let higher_up = || closest_pair(near_side.filter(is_above), far_side.filter(is_above), goal);
                prefer_gap(describe(self.exploration, [from, to]), || Some(describe(self.exploration, higher_up()?)))
            }
            None => no_path(&format!("over {MAX_WIDTH} m from anywhere they can go")),
        };
        self.cut_off.push((part, barrier.clone()));
        barrier
    }
}

/// The nearest two places, one from each side. Of those that are much alike, the ones nearest to `goal`.
pub(super) fn closest_pair(
    near: impl Iterator<Item = Vec3>,
    far: impl Iterator<Item = Vec3>,
    goal: Vec3,
) -> Option<[Vec3; 2]> {
    let cell = |place: Vec3| (place.xz() / (MAX_WIDTH * 0.25)).floor().as_ivec2().to_array();
    let sample = |place: Vec3| (place / SAMPLE_SPACING).floor().as_ivec3().to_array();
    let mut taken = BTreeSet::new();
    let mut is_new = |side: bool, place: Vec3| taken.insert((side, sample(place)));
    let mut cells: BTreeMap<[i32; 2], Vec<Vec3>> = BTreeMap::new();
    near.filter(|&place| is_new(true, place)).for_each(|place| cells.entry(cell(place)).or_default().push(place));
    let mut best = (MAX_WIDTH, None);
    for to in far.filter(|&place| is_new(false, place)) {
        let penalty = (to.distance(goal) * 0.5).min(3.0) + to.distance(goal) * 0.02;
        let [min, max] = [to - (best.0 - penalty).max(0.0), to + (best.0 - penalty).max(0.0)].map(cell);
        let columns = (min[0]..=max[0]).flat_map(|x| cells.range([x, min[1]]..=[x, max[1]]));
        for &from in columns.flat_map(|(_, places)| places) {
            // A way up is less likely to have been meant than a way across.
            let score = ((to - from) * Vec3::new(1.0, 1.5, 1.0)).length() + penalty;
            if score < best.0 {
                best = (score, Some([from, to]));
            }
        }
    }
    best.1
}

/// The barrier between a place outside and one inside.
pub(super) fn describe(exploration: &Exploration, [from, to]: [Vec3; 2]) -> Diagnosis {
    let (context, rise, across) = (exploration.context, to.y - from.y, from.xz().distance(to.xz()));
    let player = &context.world.definitions().player;
    let obstacle = WalkTester::player(&context.world).walk(from, to).err();
    let object = obstacle.and_then(|obstacle| obstacle.object);
    let name = |joint: &str| object.map(|id| format!(" {joint} {}", context.name(id))).unwrap_or_default();
    let middle = from.midpoint(to).with_y(from.y.max(to.y) + 1.0);
    let below = context.world.raycast(middle, Vec3::NEG_Y, 1e4);
    let depth = below.map_or(f32::MAX, |hit| hit.distance - (middle.y - from.y.min(to.y)));
    use MissingLink::{Bridge, Other, Unknown, WayUp};
    let (missing, description) = match obstacle.map(|obstacle| obstacle.kind) {
        _ if depth > player.jump_height && object.is_none() && across > 2.0 => {
            (Bridge, format!("across a gap of {across:.0} m with no bridge"))
        }
        _ if rise > player.jump_height => {
            let floor = context.world.raycast(to + Vec3::Y * 0.5, Vec3::NEG_Y, 1.0).and_then(|hit| hit.object);
            let on = floor.or(object).map(|id| format!(" on {}", context.name(id))).unwrap_or_default();
            let jump = player.jump_height;
            (WayUp, format!("{rise:.1} m up{on} with no ladder, lift or stairs, and they jump {jump} m"))
        }
        Some(ObstacleKind::TooSteep(degrees)) => (Other, format!("beyond a slope of {degrees:.0}°{}", name("on"))),
        Some(ObstacleKind::TooNarrow) => (Other, format!("beyond a gap{} that is too narrow", name("beside"))),
        _ if object.is_some() => (Other, format!("walled in{}", name("by"))),
        _ if rise < -player.safe_fall => (Other, format!("{:.0} m down, and the fall would kill", -rise)),
        _ => (Unknown, format!("{across:.1} m from the nearest place that they can get to")),
    };
    (missing, NoPath { description, object, place: Some(from) })
}
