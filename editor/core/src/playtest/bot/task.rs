//! The bot's tasks, and where each is done from.

use glam::Vec3;
use ridgeline_formats::project::{Id, object::ObjectKind, story::Condition};
use ridgeline_sim::{
    angles::flat,
    walkable::{AccessPoint, NodeId},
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

    pub(super) fn position(self, view: &Perception) -> Vec3 {
        match self {
            Self::TakeDrop(bits) => Vec3::from_array(bits.map(f32::from_bits)),
            _ => self.object().map_or(view.player.feet, |id| view.centre_of(id)),
        }
    }

    /// Text to follow "to".
    pub(super) fn describe(self, view: &Perception) -> String {
        let verb = match self {
            Self::Enter(_) => "reach",
            Self::Leave(_) => "leave",
            Self::Use(_) => "use",
            Self::Take(_) | Self::TakeDrop(_) => "pick up",
            Self::Kill(id) if view.breakable(id).is_some() => "break",
            Self::Kill(_) => "kill",
        };
        format!("{verb} {}", self.object().map_or("what was dropped".into(), |id| view.level.title(id)))
    }

    /// A `Use` task is completed by the press itself.
    pub(super) fn is_done(self, view: &Perception) -> bool {
        let is_inside = |id: Id| view.state.is_condition_met(view.world, &Condition::Inside(id));
        match self {
            Self::TakeDrop(_) => !view.state.drops().iter().any(|drop| Self::take_drop(drop.1) == self),
            _ if self.object().is_some_and(|id| !view.state.is_in_play(id)) => true,
            Self::Enter(id) => is_inside(id),
            Self::Leave(id) => !is_inside(id),
            _ => false,
        }
    }

    /// `range` is the metres from which the bot would attack.
    pub(super) fn site(self, view: &Perception, range: f32) -> TaskSite {
        let is_enemy = |id: Id| view.level.objects.get(&id).is_some_and(|it| matches!(it.kind, ObjectKind::Enemy(_)));
        let access_points = |id: Id| view.level.access_points(id).iter().copied();
        match self {
            Self::Kill(id) => TaskSite::Near(id, range),
            Self::Leave(id) => TaskSite::Outside(id),
            Self::Use(id) if is_enemy(id) || view.state.motion_of(id).open > 0.0 => TaskSite::Near(id, 2.0),
            Self::Use(id) => {
                // A switch that can be reached from a lift is likely meant to be pressed from there.
                let is_aboard = |access: &AccessPoint| {
                    let floor = view.grid.node(access.node).floor;
                    floor.is_some_and(|(lift, at)| view.prop_state(lift) == at && view.level.is_moved_by(lift, id))
                };
                let has_lift = access_points(id).any(|access| is_aboard(&access));
                let suits = |access: &AccessPoint| !has_lift || is_well_aboard(view, access) && is_aboard(access);
                TaskSite::AccessPoints(access_points(id).filter(suits).collect())
            }
            Self::Enter(id) | Self::Take(id) => TaskSite::AccessPoints(access_points(id).collect()),
            Self::TakeDrop(_) => TaskSite::AccessPoints(view.grid.pickup_access_points(self.position(view))),
        }
    }

    /// Whether a closed door keeps it from being done at this access point.
    pub(super) fn is_blocked_at(self, view: &Perception, access: &AccessPoint) -> bool {
        let eye = access.feet + Vec3::Y * (view.kind.height - 0.15);
        matches!(self, Self::Use(id) if !view.is_clear(eye, self.position(view), Some(id)))
    }
}

fn is_well_aboard(view: &Perception, access: &AccessPoint) -> bool {
    let floor = view.grid.node(access.node).floor;
    let stays = view.grid.links(access.node).iter().filter(|link| view.grid.node(link.to).floor == floor);
    stays.count() >= 5
}

impl TaskSite {
    /// For a site with no list of access points: where to stand in a node, if the task can be done from there.
    pub(super) fn position_in(&self, view: &Perception, node: NodeId, middle: Vec3) -> Option<Vec3> {
        match *self {
            Self::AccessPoints(_) => None,
            Self::Near(id, range) => {
                let whole = view.grid.node(node);
                if flat(whole.feet - middle).length() > range + whole.side {
                    return None;
                }
                let feet = if range > 4.0 { whole.feet } else { view.grid.closest_point(node, middle) };
                let eye = feet + Vec3::Y * (view.kind.height - 0.15);
                (eye.distance(middle) < range && view.is_clear(eye, middle, Some(id))).then_some(feet)
            }
            Self::Outside(id) => {
                let feet = view.grid.node(node).feet;
                (!view.level.is_near_zone(id, feet, view.kind.radius + 0.5)).then_some(feet)
            }
        }
    }
}
