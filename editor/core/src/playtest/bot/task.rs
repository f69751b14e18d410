//! Where the bot does an act from, and when it is done.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{ObjectKind, OpenMode},
};
use ridgeline_sim::{
    angles::flat,
    walkable::{AccessPoint, NodeId},
};

use super::perception::Perception;
use crate::story::{Act, RegionId};

/// Metres from a zone at which it counts as well outside.
pub(super) const ZONE_CLEARANCE: f32 = 0.45;

/// Metres within which it opens a door that hides a switch, and of detour that it takes to spare that.
const DOOR_REACH: f32 = 2.0;
const OBSTRUCTION_COST: f32 = 30.0;

/// Where an act can be done from.
pub(super) enum TaskSite {
    AccessPoints(Vec<AccessPoint>),
    /// Within so many metres of the act's object, and in one of these regions if there are any.
    Near(f32, BTreeSet<RegionId>),
    /// In a region, within so many metres of a place, and well inside or outside each zone if `is_roomy`.
    Region {
        region: RegionId,
        place: Vec3,
        radius: f32,
        is_roomy: bool,
    },
}

impl Act {
    pub(super) fn position(self, view: &Perception) -> Vec3 {
        match self {
            Self::TakeDrop(bits) => Vec3::from_array(bits.map(f32::from_bits)),
            Self::Cross(region, index) => view.grid.node(view.survey.graph[region].portals[index].crossings[0].to).feet,
            _ => self.object().map_or(view.player.feet, |id| view.centre_of(id)),
        }
    }

    /// Text to follow "to".
    pub(super) fn describe(self, view: &Perception) -> String {
        let verb = match self {
            Self::Touch(_) => "reach",
            Self::Use(_) => "use",
            Self::Take(_) | Self::TakeDrop(_) => "pick up",
            Self::Kill(id) if view.breakable(id).is_some() => "break",
            Self::Kill(id) if view.survey.slice.shootable.contains(&id) => "shoot",
            Self::Kill(_) => "kill",
            Self::Choose(_) => return "answer".into(),
            Self::Cross(..) | Self::Wait => return "go on".into(),
        };
        format!("{verb} {}", self.object().map_or("what was dropped".into(), |id| view.level.title(id)))
    }

    /// Using is done by the press itself, and crossing by arriving.
    pub(super) fn is_done(self, view: &Perception) -> bool {
        match self {
            Self::TakeDrop(_) => !view.state.drops().iter().any(|drop| Self::take_drop(drop.1) == self),
            _ if self.object().is_some_and(|id| !view.state.is_in_play(id)) => true,
            Self::Touch(id) => view.state.zones().contains(&id),
            _ => false,
        }
    }

    /// The places from which a pickup is taken, an exit reached or a switch used.
    pub(super) fn access_points(self, view: &Perception) -> Vec<AccessPoint> {
        match self.object() {
            Some(id) if self == Self::Touch(id) => view.grid.zone_access_points(id),
            Some(id) => view.level.access_points(id).to_vec(),
            None => view.grid.pickup_access_points(self.position(view)),
        }
    }

    /// For a deed that the plan does from `region`. `range` is the metres from which the bot would attack.
    pub(super) fn site(self, view: &Perception, region: RegionId, range: f32, regions: BTreeSet<RegionId>) -> TaskSite {
        let is_enemy = |id: Id| view.world.object(id).is_some_and(|it| matches!(it.kind, ObjectKind::Enemy(_)));
        match self {
            Self::Kill(_) => TaskSite::Near(range, regions),
            Self::Use(id) if is_enemy(id) || view.state.motion_of(id).open > 0.0 => TaskSite::Near(2.0, regions),
            _ => {
                let mut points = self.access_points(view);
                points.retain(|access| view.survey.graph.region_of(access.node) == Some(region));
                // At the edge of a lift or a zone, it might not count as on it or in it.
                if points.iter().any(|access| is_well_within(view, access.node)) {
                    points.retain(|access| is_well_within(view, access.node));
                }
                TaskSite::AccessPoints(points)
            }
        }
    }

    /// What is in the way of doing it from an eye's place.
    pub(super) fn obstruction(self, view: &Perception, eye: Vec3) -> Obstruction {
        let hit = view.state.raycast_between(view.world, eye, self.position(view));
        match (self, hit.filter(|hit| hit.object != self.object())) {
            (Self::Use(_) | Self::Take(_) | Self::Kill(_), Some(hit)) => match hit.object {
                Some(id)
                    if view.breakable(id).is_some_and(|it| it.explosion.is_none())
                        && !view.constraints.spared.contains(&id) =>
                {
                    Obstruction::Breakable(id)
                }
                Some(id)
                    if view.motion(id).is_some_and(|it| it.opens == OpenMode::OnUse)
                        && view.missing_key(id).is_none()
                        && hit.distance < DOOR_REACH =>
                {
                    Obstruction::Door(id)
                }
                // A pickup's access points have their own test of sight.
                _ if matches!(self, Self::Take(_)) => Obstruction::Clear,
                _ => Obstruction::Solid,
            },
            _ => Obstruction::Clear,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Obstruction {
    Clear,
    Breakable(Id),
    /// It opens by hand from there.
    Door(Id),
    Solid,
}

impl Obstruction {
    /// In metres of detour. None if nothing can be done about it.
    pub(super) fn cost(self) -> Option<f32> {
        match self {
            Self::Clear => Some(0.0),
            Self::Breakable(_) | Self::Door(_) => Some(OBSTRUCTION_COST),
            Self::Solid => None,
        }
    }
}

/// Whether a node is clear of the edges of its lift and of all zones.
fn is_well_within(view: &Perception, id: NodeId) -> bool {
    let node = view.grid.node(id);
    let stays = view.grid.links(id).iter().filter(|link| view.grid.node(link.to).floor == node.floor);
    let zones = |margin: f32| view.grid.zones_near(node.feet, node.posture, margin);
    (node.floor.is_none() || stays.count() >= 5) && zones(-0.3) == zones(ZONE_CLEARANCE)
}

impl TaskSite {
    /// For a site with no list of access points: where to stand in a node, if the act can be done from there.
    pub(super) fn position_in(&self, view: &Perception, node: NodeId, middle: Vec3) -> Option<Vec3> {
        let (whole, here) = (view.grid.node(node), view.survey.graph.region_of(node)?);
        match *self {
            Self::AccessPoints(_) => None,
            Self::Near(range, ref regions) => {
                if flat(whole.feet - middle).length() > range + whole.side
                    || !(regions.is_empty() || regions.contains(&here))
                {
                    return None;
                }
                let feet = if range > 4.0 { whole.feet } else { view.grid.closest_point(node, middle) };
                let eye = feet + Vec3::Y * (view.kind.height - 0.15);
                (eye.distance(middle) < range).then_some(feet)
            }
            Self::Region { region, place, radius, is_roomy } => {
                let feet = view.grid.closest_point(node, place);
                let is_there =
                    here == region && feet.distance(place) < radius && (!is_roomy || is_well_within(view, node));
                is_there.then_some(if radius.is_finite() { feet } else { whole.feet })
            }
        }
    }
}
