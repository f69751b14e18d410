//! Works out what is missing between the player's side of a level and a part that nothing leads to.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{bounds::Aabb, project::Id};
use ridgeline_sim::{
    World,
    walk_tester::{ObstacleKind, WalkTester},
    walkable::{NavLink, NodeId, Reachable},
};

use super::{cause::Cause, coverage::Coverage, moves::MapMoves};

/// Metres across which the two sides of a barrier are looked for, and between the places that are compared.
const MAX_WIDTH: f32 = 24.0;
const SAMPLE_SPACING: f32 = 1.0;
/// Nodes of the far side that are looked at.
const MAX_NODES: usize = 60_000;

/// The cause's text follows "it is".
type Diagnosis = (MissingLink, Cause);

/// What would connect the two sides, where that is clear.
#[derive(Clone, Copy, PartialEq)]
enum MissingLink {
    Bridge,
    WayUp,
    Other,
    Unknown,
}

/// Prefers a gap, if `other` finds one: it is named before a climb, and in place of a plain distance.
fn prefer_gap((missing, mut found): Diagnosis, other: impl FnOnce() -> Option<Diagnosis>) -> Cause {
    if matches!(missing, MissingLink::WayUp | MissingLink::Unknown)
        && let Some((MissingLink::Bridge, gap)) = other()
    {
        let below = std::mem::replace(&mut found, gap).text;
        if missing == MissingLink::WayUp {
            found.text += &format!(", and from below {below}");
        }
    }
    found
}

/// Remembers the parts of the level that it has found cut off, and why.
#[derive(Default)]
pub(super) struct GapFinder(Vec<(Reachable, Cause)>);

impl GapFinder {
    /// For an object whose `nodes` all lie outside the survey.
    pub(super) fn find(
        &mut self,
        moves: &MapMoves,
        coverage: &Coverage,
        id: Id,
        nodes: &[NodeId],
        name: &dyn Fn(Id) -> String,
        keep_going: &dyn Fn() -> bool,
    ) -> Cause {
        let (grid, graph, world) = (moves.grid, &moves.survey.graph, moves.world());
        let Some(goal) = world.object(id).filter(|_| !nodes.is_empty()).map(|object| object.position) else {
            return Cause::new("where there is nowhere to stand", []);
        };
        if let Some((_, known)) = self.0.iter().find(|(part, _)| nodes.iter().any(|&node| part.contains(node))) {
            return known.clone();
        }
        let mut settled = 0;
        let visit = |_, _| {
            settled += 1;
            settled < MAX_NODES && keep_going()
        };
        let link_cost = |_, link: &NavLink| graph.region_of(link.to).is_none().then_some(link.cost);
        let part = grid.search(nodes, &|_| 0.0, link_cost, visit);
        let far_side = part.nodes().iter().map(|&node| grid.node(node).feet);
        let Aabb { min, max } = Aabb::from_points(far_side.clone()).unwrap_or(Aabb::UNIT);
        // What lies beyond a shut door counts as the near side, but the floor of a pit doesn't.
        let is_near_side = |&region: &usize| coverage.leads_back[region] || !coverage.is_reached[region];
        let near_side = (0..graph.regions.len()).filter(is_near_side).flat_map(|region| &graph.regions[region].nodes);
        let is_near = |place: &Vec3| place.clamp(min, max).distance(*place) < MAX_WIDTH;
        let near_side = Vec::from_iter(near_side.map(|&node| grid.node(node).feet).filter(is_near)).into_iter();
        let cause = match closest_pair(near_side.clone(), far_side.clone(), goal) {
            Some([from, to]) => {
                // Either place may be on the floor of a chasm, and then a bridge is what is missing.
                let is_above = |place: &Vec3| place.y - from.y.min(to.y) > world.definitions().player.jump_height;
                let higher_up = || closest_pair(near_side.filter(is_above), far_side.filter(is_above), goal);
                prefer_gap(describe(world, name, [from, to]), || Some(describe(world, name, higher_up()?)))
            }
            None => Cause::new(format!("over {MAX_WIDTH} m from anywhere they can go"), []),
        };
        self.0.push((part, cause.clone()));
        cause
    }
}

/// The nearest two places, one from each side. Of those that are much alike, the ones nearest to `goal`.
fn closest_pair(near: impl Iterator<Item = Vec3>, far: impl Iterator<Item = Vec3>, goal: Vec3) -> Option<[Vec3; 2]> {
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
fn describe(world: &World, name_of: &dyn Fn(Id) -> String, [from, to]: [Vec3; 2]) -> Diagnosis {
    let (rise, across) = (to.y - from.y, from.xz().distance(to.xz()));
    let player = &world.definitions().player;
    let obstacle = WalkTester::player(world).walk(from, to).err();
    let object = obstacle.and_then(|obstacle| obstacle.object);
    let name = |joint: &str| object.map(|id| format!(" {joint} {}", name_of(id))).unwrap_or_default();
    let middle = from.midpoint(to).with_y(from.y.max(to.y) + 1.0);
    let below = world.raycast(middle, Vec3::NEG_Y, 1e4);
    let depth = below.map_or(f32::MAX, |hit| hit.distance - (middle.y - from.y.min(to.y)));
    use MissingLink::{Bridge, Other, Unknown, WayUp};
    let (missing, description) = match obstacle.map(|obstacle| obstacle.kind) {
        _ if depth > player.jump_height && object.is_none() && across > 2.0 => {
            (Bridge, format!("across a gap of {across:.0} m with no bridge"))
        }
        _ if rise > player.jump_height => {
            let floor = world.raycast(to + Vec3::Y * 0.5, Vec3::NEG_Y, 1.0).and_then(|hit| hit.object);
            let on = floor.or(object).map(|id| format!(" on {}", name_of(id))).unwrap_or_default();
            let jump = player.jump_height;
            (WayUp, format!("{rise:.1} m up{on} with no ladder, lift or stairs, and they jump {jump} m"))
        }
        Some(ObstacleKind::TooSteep(degrees)) => (Other, format!("beyond a slope of {degrees:.0}°{}", name("on"))),
        Some(ObstacleKind::TooNarrow) => (Other, format!("beyond a gap{} that is too narrow", name("beside"))),
        _ if object.is_some() => (Other, format!("walled in{}", name("by"))),
        _ if rise < -player.safe_fall => (Other, format!("{:.0} m down, and the fall would kill", -rise)),
        _ => (Unknown, format!("{across:.1} m from the nearest place that they can get to")),
    };
    (missing, Cause { place: Some(from), ..Cause::new(description, object) })
}
