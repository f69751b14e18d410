//! A level made ready for searching: its regions, and where in them each thing that matters is done.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
    story::{Action, Trigger},
};
use ridgeline_sim::{
    State, World,
    story::{Fact, StoryIndex, StorySlice},
    walkable::{AccessPoint, NavGrid, NavLink, NodeId, Posture},
};

use super::{
    line_of_fire::{Spot, line_to, vantages},
    regions::{RegionGraph, RegionId, is_possible},
    relocation::landing_node,
    search::Act,
};

/// A way along the grid's squares is longer than the one that a player takes: by this factor, and these metres.
const ZIGZAG: f32 = 1.08;
const DETOUR: f32 = 2.0;

/// One act, and the places in one region from which it can be done.
pub(super) struct Site {
    pub act: Act,
    pub spots: Vec<Spot>,
}

/// Threads may share one, and which of them asks first changes no answer.
struct Cache<K, V>(Mutex<BTreeMap<K, V>>);

impl<K: Ord, V: Clone> Cache<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = make();
            lock().insert(key, value.clone());
            value
        })
    }
}

pub(crate) struct Survey {
    pub index: StoryIndex,
    pub slice: StorySlice,
    pub graph: RegionGraph,
    pub(super) sites: BTreeMap<RegionId, Vec<Site>>,
    /// What it matters whether the player kills or breaks.
    pub targets: Vec<Id>,
    /// Where each trigger, behaviour or script can put the player.
    pub(super) arrivals: Vec<(Id, RegionId)>,
    /// For each region, whether anything that matters can be done in it or beyond it.
    pub leads_somewhere: Vec<bool>,
    vantages: Cache<(Id, RegionId), Arc<[Spot]>>,
    drop_spots: Cache<[u32; 3], Arc<[Spot]>>,
    walks: Cache<[NodeId; 2], f32>,
}

fn is_target(world: &World, object: &Object) -> bool {
    let ObjectKind::Enemy(enemy) = &object.kind else { return object.breakable().is_some() };
    world.definitions().enemies.get(&enemy.kind).is_some_and(|kind| kind.side.is_hostile())
}

/// Whether the story may make a foe of a friend.
fn may_turn(world: &World, index: &StoryIndex, id: Id) -> bool {
    let triggers = index.triggers_changing(&Fact::Object(id)).iter().filter_map(|&rule| world.trigger(rule));
    let mut actions = triggers.flat_map(Trigger::all_actions);
    world.object(id).is_some_and(Object::is_killable)
        && actions.any(|action| matches!(action, Action::ChangeSide(..) | Action::ChangeKind(..)))
}

fn spot_at(access: &AccessPoint) -> Spot {
    Spot { node: access.node, feet: access.feet, range: 0.0, blockers: Vec::new() }
}

impl Survey {
    /// The node on which the player of a new game comes to rest.
    pub(crate) fn start_node(grid: &NavGrid, game: &State) -> Option<NodeId> {
        landing_node(grid, game.player(grid.world()).feet, |_| true)
    }

    /// None if `keep_going` stopped it.
    pub(crate) fn new(grid: &NavGrid, start: NodeId, keep_going: &dyn Fn() -> bool) -> Option<Self> {
        let (world, index) = (&**grid.world(), StoryIndex::new(grid.world()));
        let slice = StorySlice::of_level(world, &index);
        let landing = |&(rule, feet): &(Id, Vec3)| Some((rule, landing_node(grid, feet, |_| true)?));
        let landings = Vec::from_iter(slice.arrivals.iter().filter_map(landing));
        let starts = Vec::from_iter([start].into_iter().chain(landings.iter().map(|it| it.1)));
        let graph = RegionGraph::new(grid, &slice, &starts, keep_going)?;
        let arrivals = landings.into_iter().filter_map(|(rule, node)| Some((rule, graph.region_of(node)?))).collect();
        let is_killed =
            |id: &&Id| world.object(**id).is_some_and(|it| is_target(world, it) || may_turn(world, &index, **id));
        let targets: Vec<Id> = slice
            .removable
            .iter()
            .chain(&slice.explosives)
            .filter(is_killed)
            .chain(&slice.shootable)
            .copied()
            .collect();
        let touched = slice.exits.iter().chain(slice.zones.keys()).map(|&id| Act::Touch(id));
        let taken = slice.removable.iter().chain(&slice.supplies).filter_map(|&id| match world.object(id)? {
            Object { kind: ObjectKind::Pickup(_), .. } => Some(Act::Take(id)),
            object => (slice.supplies.contains(&id) && is_target(world, object)).then_some(Act::Kill(id)),
        });
        let mut sites = BTreeMap::<RegionId, Vec<Site>>::new();
        for act in touched.chain(taken).chain(slice.usable.iter().map(|&id| Act::Use(id))) {
            keep_going().then_some(())?;
            let mut spots = BTreeMap::<RegionId, Vec<Spot>>::new();
            for spot in spots_for(grid, &slice, act) {
                graph.region_of(spot.node).into_iter().for_each(|at| spots.entry(at).or_default().push(spot.clone()));
            }
            spots.into_iter().for_each(|(region, spots)| sites.entry(region).or_default().push(Site { act, spots }));
        }
        let matters = |&region: &RegionId| {
            region == 0 || sites.contains_key(&region) || graph[region].label != Default::default()
        };
        let lairs = targets.iter().filter_map(|&id| graph.region_of(grid.nearest(world.object(id)?.position)?));
        let leads_somewhere = graph.leading_to(graph.ids().filter(matters).chain(lairs), |_, _| true, &[]);
        let (vantages, drop_spots, walks) = (Cache::new(), Cache::new(), Cache::new());
        Some(Self { index, slice, graph, sites, targets, arrivals, leads_somewhere, vantages, drop_spots, walks })
    }

    pub(super) fn vantages(&self, grid: &NavGrid, target: Id, region: RegionId) -> Arc<[Spot]> {
        self.vantages.get((target, region), || vantages(grid, &self.graph[region].nodes, target).into())
    }

    pub(super) fn drop_spots(&self, grid: &NavGrid, position: Vec3) -> Arc<[Spot]> {
        let find = || grid.pickup_access_points(position).iter().map(spot_at).collect();
        self.drop_spots.get(position.to_array().map(f32::to_bits), find)
    }

    /// The least seconds from one node of a region to another, as the crow flies.
    pub(super) fn direct_seconds(&self, grid: &NavGrid, from: NodeId, to: NodeId) -> f32 {
        let (player, [from, to]) = (&grid.world().definitions().player, [from, to].map(|id| grid.node(id)));
        let factor = if from.posture.is_wet() && to.posture.is_wet() { player.swim_factor } else { 1.0 };
        let metres = (from.feet - to.feet).with_y(0.0).length() - (from.side + to.side) * 0.5 + 0.5;
        metres.max(0.0) / (player.speed * player.run_factor.max(1.0) * factor).max(0.01)
    }

    /// The least seconds from one node of a region to another, round whatever is between them.
    pub(super) fn walking_seconds(&self, grid: &NavGrid, from: NodeId, to: NodeId) -> f32 {
        self.walks.get([from, to], || {
            let (player, goal) = (&grid.world().definitions().player, grid.node(to).feet);
            let (region, speed) = (self.graph.region_of(from), (player.speed * player.run_factor.max(1.0)).max(0.01));
            let estimate = |feet: Vec3| (goal - feet).with_y(0.0).length() / speed;
            let seconds = |from: NodeId, link: &NavLink| {
                let is_open = self.graph.region_of(link.to) == region && is_possible(grid, &self.slice, link);
                is_open.then(|| grid.seconds_for(from, link))
            };
            let seconds = grid.search(&[from], &estimate, seconds, |node, _| node != to).cost(to).unwrap_or(0.0);
            self.direct_seconds(grid, from, to).max(seconds / ZIGZAG - DETOUR / speed)
        })
    }
}

fn spots_for(grid: &NavGrid, slice: &StorySlice, act: Act) -> Vec<Spot> {
    let (world, Some(id)) = (grid.world(), act.object()) else { return Vec::new() };
    let (Some(object), Some(centre)) = (world.object(id), world.centre_of(id, 0.0)) else { return Vec::new() };
    let mut points = if act == Act::Touch(id) { grid.zone_access_points(id) } else { grid.access_points(id) };
    let height = world.definitions().player.height;
    if slice.zones.contains_key(&id) && act == Act::Touch(id) {
        // Any other way into a zone is a portal.
        let is_off_floor = |it: &AccessPoint| it.by_jumping || grid.node(it.node).posture == Posture::Swimming;
        let is_walked_into = points.iter().any(|it| !is_off_floor(it) || grid.zones_at(it.node).contains(&id));
        points.retain(|_| !is_walked_into);
    }
    let aim = if act == Act::Take(id) { object.position + Vec3::Y * 0.3 } else { centre };
    let with_blockers = |access: &AccessPoint| {
        let line = line_to(world, access.feet + Vec3::Y * (height - 0.15), aim, id).filter(|_| act != Act::Touch(id));
        Spot { blockers: line.map(|line| line.1).unwrap_or_default(), ..spot_at(access) }
    };
    points.iter().map(with_blockers).collect()
}
