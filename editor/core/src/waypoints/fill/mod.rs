//! Fills a level, or an area of it, with linked waypoints. Those that are there already stay as they are.
//!
//! Waypoints go on a lattice, and then wherever that leaves a floor uncovered or out of sight. They are linked where
//! a straight walk works, and where two that share a border still lack a short path, corners are added along it.

mod floors;
mod places;
mod sites;
#[cfg(test)]
mod tests;
mod web;

use std::{fmt, ops::RangeInclusive, sync::Arc};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id, Level,
    definitions::Locomotion,
    object::Kind,
    waypoint::{Link, Waypoint},
};
use ridgeline_sim::{
    World,
    scout::Scout,
    walkable::{FloorPlan, Surfaces, Walker},
};

use super::trail::waypoint_at;
use crate::document::Document;
use sites::Sites;
use web::Web;

/// Metres between the waypoints on open ground. An enemy looks for one within 16 m.
pub const FILL_SPACINGS: RangeInclusive<f32> = 4.0..=20.0;
pub const USUAL_FILL_SPACING: f32 = 8.0;
/// More would make a level's file tens of megabytes.
const MOST_WAYPOINTS: f32 = 70_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FillError {
    TooLarge,
    Cancelled,
}

impl fmt::Display for FillError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => {
                write!(
                    formatter,
                    "that would take over {MOST_WAYPOINTS} waypoints; widen the spacing or fill a smaller area"
                )
            }
            Self::Cancelled => write!(formatter, "the fill was cancelled"),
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
    kept: Vec<(Id, Vec3)>,
    links: Vec<Link>,
    /// Where the player and the enemies that walk begin.
    homes: Vec<Vec3>,
}

/// What a fill adds.
pub struct Filling {
    /// Links number these first, and the added ones after.
    kept: Vec<Id>,
    added: Vec<Waypoint>,
    links: Vec<[u32; 2]>,
}

impl Fill {
    /// `world` must be the level's. Without the corners of an `area`, it fills all that the player's start, an enemy
    /// or a waypoint can walk to.
    pub fn new(level: &Level, world: Arc<World>, area: Option<[Vec2; 2]>, spacing: f32) -> Self {
        let size = level.terrain.size();
        let [min, max] = area.unwrap_or([Vec2::ZERO, size]).map(|corner| corner.clamp(Vec2::ZERO, size));
        let (min, max, spacing) =
            (min.min(max), min.max(max), spacing.max(*FILL_SPACINGS.start()).min(*FILL_SPACINGS.end()));
        let is_near = |place: Vec3| place.xz().clamp(min, max).distance(place.xz()) <= spacing;
        let kept = level.waypoints.iter().map(|(&id, waypoint)| (id, waypoint.position)).filter(|it| is_near(it.1));
        let walks = |kind: &Kind| match kind {
            Kind::Enemy(enemy) => {
                world.definitions().enemies.get(&enemy.kind).is_some_and(|it| it.locomotion == Locomotion::Walk)
            }
            kind => *kind == Kind::Start,
        };
        let homes = level.objects.values().filter(|object| walks(&object.kind) && is_near(object.position));
        Self {
            kept: kept.collect(),
            links: level.links.values().cloned().collect(),
            homes: homes.map(|object| object.position).collect(),
            area: [min, max],
            is_whole: area.is_none(),
            spacing,
            world,
        }
    }

    /// `progress` gets the fraction done, and returns false to cancel.
    pub fn plan(&self, progress: &dyn Fn(f32) -> bool) -> Result<Filling, FillError> {
        if ((self.area[1] - self.area[0]) / self.spacing).element_product() > MOST_WAYPOINTS {
            return Err(FillError::TooLarge);
        }
        let go_on = |share: f32| progress(share).then_some(()).ok_or(FillError::Cancelled);
        let mut scout = Scout::usual(&self.world);
        let surfaces = Surfaces::new(self.world.clone(), Walker::character(scout.radius(), scout.height()));
        let plan = FloorPlan::new(&surfaces, self.area, &|share| progress(share * 0.4)).ok_or(FillError::Cancelled)?;
        let mut homes: Vec<u32> = self.homes.iter().filter_map(|&home| plan.nearest(scout.stand(home).feet)).collect();
        let kept: Vec<_> = self.kept.iter().map(|&(_, place)| (place, plan.nearest(place))).collect();
        homes.extend(kept.iter().filter_map(|(_, spot)| *spot));
        let floors = floors::Floors::new(&plan, &mut homes, !self.is_whole);

        let mut sites = Sites::new(&floors, self.spacing);
        sites.keep(&kept);
        sites.add_lattice(self.area);
        sites.cover(&self.world);
        go_on(0.55)?;

        let mut web = Web::new(&plan, scout, sites.places.clone(), kept.len());
        let number = |id: Id| self.kept.binary_search_by_key(&id, |it| it.0).ok().map(|number| number as u32);
        self.links.iter().for_each(|link| web.keep(number(link.from).zip(number(link.to)), link.one_way));
        web.link_neighbours(&|share| progress(0.55 + share * 0.3)).ok_or(FillError::Cancelled)?;
        for way in sites.ways_between_neighbours() {
            go_on(0.9)?;
            web.bridge(way.ends, way.metres, || sites.path(&way));
        }
        let (places, links) = web.finish(homes.iter().filter_map(|&spot| sites.owner(spot)));
        let added = places.into_iter().map(|place| waypoint_at(self.world.terrain(), place)).collect();
        Ok(Filling { kept: self.kept.iter().map(|it| it.0).collect(), added, links })
    }
}

impl Filling {
    /// How many waypoints and links it adds.
    pub fn counts(&self) -> (usize, usize) {
        (self.added.len(), self.links.len())
    }

    /// As one undo step.
    pub fn apply(&self, document: &mut Document) {
        document.step("Fill with waypoints", |edit| {
            let added: Vec<Id> = self.added.iter().map(|_| edit.new_id()).collect();
            added.iter().zip(&self.added).for_each(|(&id, waypoint)| edit.set_waypoint(id, Some(waypoint.clone())));
            for link in self.links(&added) {
                // One may have been deleted while the fill was being worked out.
                if [link.from, link.to].iter().all(|end| edit.level().waypoints.contains_key(end)) {
                    let id = edit.new_id();
                    edit.set_link(id, Some(link));
                }
            }
        });
    }

    /// For a level that is made by a program, with no document.
    pub fn add_to(&self, level: &mut Level) {
        let mut ids = (level.last_id().0 + 1..).map(Id);
        let added: Vec<Id> = ids.by_ref().take(self.added.len()).collect();
        level.waypoints.extend(added.iter().copied().zip(self.added.iter().cloned()));
        level.links.extend(ids.zip(self.links(&added)));
    }

    fn links(&self, added: &[Id]) -> impl Iterator<Item = Link> {
        let id = |number: u32| {
            self.kept.get(number as usize).copied().unwrap_or_else(|| added[number as usize - self.kept.len()])
        };
        self.links.iter().map(move |&[from, to]| Link { from: id(from), to: id(to), one_way: false })
    }
}
