//! Fills a level, or an area of it, with linked waypoints. Those that are there already stay as they are.
//!
//! Waypoints go on a lattice, and then wherever that leaves a floor uncovered or out of sight. They are linked where
//! a straight walk works, and where two that share a border still lack a short path, corners are added along it.

mod floors;
mod link_builder;
mod placement;
mod point_grid;
#[cfg(test)]
mod tests;

use std::{fmt, ops::RangeInclusive, sync::Arc};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id, Level,
    definitions::Locomotion,
    object::ObjectKind,
    waypoint::{Waypoint, WaypointLink},
};
use ridgeline_sim::{
    World,
    walk_tester::WalkTester,
    walkable::{AreaGraph, NavAgent, NavGrid},
};

use super::trail::waypoint_at;
use crate::document::Document;
use link_builder::LinkBuilder;
use placement::WaypointPlacer;

/// Metres between the waypoints on open ground. An enemy looks for one within 16 m.
pub const FILL_SPACINGS: RangeInclusive<f32> = 4.0..=20.0;
pub const DEFAULT_FILL_SPACING: f32 = 8.0;
/// More would make a level's file tens of megabytes.
const MAX_WAYPOINTS: f32 = 70_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FillError {
    TooLarge,
    Cancelled,
}

impl fmt::Display for FillError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => {
                write!(f, "that would take over {MAX_WAYPOINTS} waypoints; widen the spacing or fill a smaller area")
            }
            Self::Cancelled => write!(f, "the fill was cancelled"),
        }
    }
}

impl std::error::Error for FillError {}

/// All that a fill needs of a level, so that it can run on another thread.
pub struct Fill {
    world: Arc<World>,
    area: [Vec2; 2],
    is_whole: bool,
    spacing: f32,
    existing: Vec<(Id, Vec3)>,
    links: Vec<WaypointLink>,
    /// Where the player and the enemies that walk begin.
    spawns: Vec<Vec3>,
}

/// What a fill adds.
pub struct FillResult {
    /// Links number these first, and the added ones after.
    existing: Vec<Id>,
    added: Vec<Waypoint>,
    links: Vec<[u32; 2]>,
}

impl Fill {
    /// `world` must be the level's. Without the corners of an `area`, it fills all that the player's start, an enemy
    /// or a waypoint can walk to.
    pub fn new(level: &Level, world: Arc<World>, area: Option<[Vec2; 2]>, spacing: f32) -> Self {
        let extent = world.extent();
        let [min, max] = area.unwrap_or(extent).map(|corner| corner.clamp(extent[0], extent[1]));
        let (min, max) = (min.min(max), min.max(max));
        let spacing = spacing.max(*FILL_SPACINGS.start()).min(*FILL_SPACINGS.end());
        let is_near = |point: Vec3| point.xz().clamp(min, max).distance(point.xz()) <= spacing;
        let existing = level.waypoints.iter().map(|(&id, waypoint)| (id, waypoint.position)).filter(|it| is_near(it.1));
        let enemies = &world.definitions().enemies;
        let walks = |kind: &ObjectKind| match kind {
            ObjectKind::Enemy(enemy) => enemies.get(&enemy.kind).is_some_and(|it| it.locomotion == Locomotion::Walk),
            kind => *kind == ObjectKind::Start,
        };
        let spawns = level.objects.values().filter(|object| walks(&object.kind) && is_near(object.position));
        Self {
            existing: existing.collect(),
            links: level.links.values().cloned().collect(),
            spawns: spawns.map(|object| object.position).collect(),
            area: [min, max],
            is_whole: area.is_none(),
            spacing,
            world,
        }
    }

    /// `progress` gets the fraction done, and returns false to cancel.
    pub fn plan(&self, progress: &dyn Fn(f32) -> bool) -> Result<FillResult, FillError> {
        if ((self.area[1] - self.area[0]) / self.spacing).element_product() > MAX_WAYPOINTS {
            return Err(FillError::TooLarge);
        }
        let check_cancelled = |fraction: f32| progress(fraction).then_some(()).ok_or(FillError::Cancelled);
        let mut tester = WalkTester::typical_enemy(&self.world);
        let nav_grid = NavGrid::new(self.world.clone(), NavAgent::character(tester.radius(), tester.height()));
        let graph = AreaGraph::new(&nav_grid, self.area, &|done| progress(done * 0.4)).ok_or(FillError::Cancelled)?;
        let mut spawns = Vec::from_iter(self.spawns.iter().filter_map(|&it| graph.nearest(tester.stand(it).feet)));
        let existing: Vec<_> = self.existing.iter().map(|&(_, point)| (point, graph.nearest(point))).collect();
        spawns.extend(existing.iter().filter_map(|(_, node)| *node));
        let floors = floors::Floors::new(&graph, &mut spawns, !self.is_whole);

        let mut placer = WaypointPlacer::new(&floors, self.spacing);
        placer.add_existing(&existing);
        placer.add_lattice(self.area);
        placer.cover(&self.world);
        check_cancelled(0.55)?;

        let mut linker = LinkBuilder::new(&graph, tester, placer.points.clone(), existing.len());
        let number = |id: Id| self.existing.binary_search_by_key(&id, |it| it.0).ok().map(|number| number as u32);
        self.links.iter().for_each(|link| linker.add_existing(number(link.from).zip(number(link.to)), link.one_way));
        linker.link_neighbours(&|fraction| progress(0.55 + fraction * 0.3)).ok_or(FillError::Cancelled)?;
        for connection in placer.connections() {
            check_cancelled(0.9)?;
            linker.connect(connection.ends, connection.metres, || placer.path(&connection));
        }
        let (points, links) = linker.finish(spawns.iter().filter_map(|&node| placer.owner(node)));
        let added = points.into_iter().map(|point| waypoint_at(self.world.terrain(), point)).collect();
        Ok(FillResult { existing: self.existing.iter().map(|it| it.0).collect(), added, links })
    }
}

impl FillResult {
    /// How many waypoints and links it adds.
    pub fn counts(&self) -> (usize, usize) {
        (self.added.len(), self.links.len())
    }

    /// As one undo step.
    pub fn apply(&self, document: &mut Document) {
        document.step("Fill with waypoints", |edit| {
            let added: Vec<Id> = self.added.iter().map(|waypoint| edit.add_waypoint(waypoint.clone())).collect();
            for link in self.links(&added) {
                edit.add_link(link);
            }
        });
    }

    /// For a level that a program makes, with no document.
    pub fn add_to(&self, level: &mut Level) {
        let mut ids = (level.last_id().0 + 1..).map(Id);
        let added: Vec<Id> = ids.by_ref().take(self.added.len()).collect();
        level.waypoints.extend(added.iter().copied().zip(self.added.iter().cloned()));
        level.links.extend(ids.zip(self.links(&added)));
    }

    fn links(&self, added: &[Id]) -> impl Iterator<Item = WaypointLink> {
        let ids = [&self.existing, added].concat();
        let ends = self.links.iter().map(move |ends| ends.map(|number| ids[number as usize]));
        ends.map(|[from, to]| WaypointLink { from, to, one_way: false, jump: false })
    }
}
