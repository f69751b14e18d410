//! The bot's tasks, and where each is done from.

use glam::Vec3;
use ridgeline_formats::project::{Id, object::ObjectKind, story::Condition};
use ridgeline_sim::{
    angles::flat,
    nav_grid::{AccessPoint, NodeId},
};

use super::perception::Perception;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// A zone or an exit.
    Enter(Id),
    Leave(Id),
    Use(Id),
    Take(Id),
    /// A dropped pickup, by the bits of its position.
    TakeDrop([u32; 3]),
    /// A character or a breakable prop.
    Kill(Id),
}

/// Where a task can be done from.
pub(super) enum TaskSite {
    AccessPoints(Vec<AccessPoint>),
    /// Within so many metres of an object, and in sight of it.
    Near(Id, f32),
    Outside(Id),
}

impl Task {
    pub(super) fn take_drop(position: Vec3) -> Self {
        Self::TakeDrop(position.to_array().map(f32::to_bits))
    }

    pub(super) fn object(self) -> Option<Id> {
        match self {
            Self::Enter(id) | Self::Leave(id) | Self::Use(id) | Self::Take(id) | Self::Kill(id) => Some(id),
            Self::TakeDrop(_) => None,
        }
    }

    pub(super) fn position(self, sight: &Perception) -> Vec3 {
        match self {
            Self::TakeDrop(bits) => Vec3::from_array(bits.map(f32::from_bits)),
            _ => self.object().map_or(sight.player.feet, |id| sight.centre_of(id)),
        }
    }

    /// Text to follow "to".
    pub(super) fn describe(self, sight: &Perception) -> String {
        let verb = match self {
            Self::Enter(_) => "reach",
            Self::Leave(_) => "leave",
            Self::Use(_) => "use",
            Self::Take(_) | Self::TakeDrop(_) => "pick up",
            Self::Kill(id) if sight.breakable(id).is_some() => "break",
            Self::Kill(_) => "kill",
        };
        format!("{verb} {}", self.object().map_or("what was dropped".into(), |id| sight.course.title(id)))
    }

    /// A `Use` task is completed by the press itself.
    pub(super) fn is_done(self, sight: &Perception) -> bool {
        let is_inside = |id: Id| sight.state.is_condition_met(sight.world, &Condition::Inside(id));
        match self {
            Self::TakeDrop(_) => !sight.state.drops().iter().any(|drop| Self::take_drop(drop.1) == self),
            _ if self.object().is_some_and(|id| !sight.state.is_in_play(id)) => true,
            Self::Enter(id) => is_inside(id),
            Self::Leave(id) => !is_inside(id),
            _ => false,
        }
    }

    /// `range` is the metres from which the bot would attack.
    pub(super) fn site(self, sight: &Perception, range: f32) -> TaskSite {
        let is_character =
            |id: Id| sight.course.objects.get(&id).is_some_and(|it| matches!(it.kind, ObjectKind::Enemy(_)));
        let stands = |id: Id| sight.course.access_points(id).iter().copied();
        match self {
            Self::Kill(id) => TaskSite::Near(id, range),
            Self::Leave(id) => TaskSite::Outside(id),
            Self::Use(id) if is_character(id) || sight.state.motion_of(id).open > 0.0 => TaskSite::Near(id, 2.0),
            Self::Use(id) => {
                // A switch that can be reached from a lift is likely meant to be pressed from there.
                let is_aboard = |stand: &AccessPoint| {
                    let floor = sight.surfaces.node(stand.node).floor;
                    floor.is_some_and(|(lift, pose)| {
                        sight.prop_state(lift) == pose && sight.course.is_moved_by(lift, id)
                    })
                };
                let has_lift = stands(id).any(|stand| is_aboard(&stand));
                TaskSite::AccessPoints(
                    stands(id).filter(|stand| !has_lift || is_well_aboard(sight, stand) && is_aboard(stand)).collect(),
                )
            }
            Self::Enter(id) | Self::Take(id) => TaskSite::AccessPoints(stands(id).collect()),
            Self::TakeDrop(_) => TaskSite::AccessPoints(sight.surfaces.pickup_access_points(self.position(sight))),
        }
    }

    /// Whether a closed door keeps it from being done at this access point.
    pub(super) fn is_blocked_at(self, sight: &Perception, stand: &AccessPoint) -> bool {
        let eye = stand.feet + Vec3::Y * (sight.kind.height - 0.15);
        match self {
            Self::Use(id) => !sight.has_line_of_sight(eye, self.position(sight), Some(id)),
            _ => false,
        }
    }
}

fn is_well_aboard(sight: &Perception, stand: &AccessPoint) -> bool {
    let floor = sight.surfaces.node(stand.node).floor;
    let stays = sight.surfaces.links(stand.node).iter().filter(|link| sight.surfaces.node(link.to).floor == floor);
    stays.count() >= 5
}

impl TaskSite {
    /// For a site with no list of access points: where to stand in a node, if the task can be done from there.
    pub(super) fn position_in(&self, sight: &Perception, spot: NodeId, middle: Vec3) -> Option<Vec3> {
        match *self {
            Self::AccessPoints(_) => None,
            Self::Near(id, range) => {
                let whole = sight.surfaces.node(spot);
                if flat(whole.feet - middle).length() > range + whole.side {
                    return None;
                }
                let feet = if range > 4.0 { whole.feet } else { sight.surfaces.closest_point(spot, middle) };
                let eye = feet + Vec3::Y * (sight.kind.height - 0.15);
                (eye.distance(middle) < range && sight.has_line_of_sight(eye, middle, Some(id))).then_some(feet)
            }
            Self::Outside(id) => {
                let feet = sight.surfaces.node(spot).feet;
                (!sight.course.is_near_zone(id, feet, sight.kind.radius + 0.5)).then_some(feet)
            }
        }
    }
}
