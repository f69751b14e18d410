//! The bot's tasks, and where each is done from.

use glam::Vec3;
use ridgeline_formats::project::{Id, object::Kind, story::Condition};
use ridgeline_sim::{
    angles::flat,
    walkable::{SpotId, Stand},
};

use super::sight::Sight;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// A zone or an exit.
    Enter(Id),
    Leave(Id),
    Use(Id),
    Take(Id),
    /// A dropped pickup, by the bits of its position.
    Gather([u32; 3]),
    /// A character or a breakable prop.
    Kill(Id),
}

/// Where a task can be done from.
pub(super) enum Site {
    Stands(Vec<Stand>),
    /// Within so many metres of an object, and in sight of it.
    Near(Id, f32),
    Outside(Id),
}

impl Task {
    pub(super) fn gather(position: Vec3) -> Self {
        Self::Gather(position.to_array().map(f32::to_bits))
    }

    pub(super) fn object(self) -> Option<Id> {
        match self {
            Self::Enter(id) | Self::Leave(id) | Self::Use(id) | Self::Take(id) | Self::Kill(id) => Some(id),
            Self::Gather(_) => None,
        }
    }

    pub(super) fn place(self, sight: &Sight) -> Vec3 {
        match self {
            Self::Gather(bits) => Vec3::from_array(bits.map(f32::from_bits)),
            _ => self.object().map_or(sight.player.feet, |id| sight.middle_of(id)),
        }
    }

    /// Text to follow "to".
    pub(super) fn describe(self, sight: &Sight) -> String {
        let verb = match self {
            Self::Enter(_) => "reach",
            Self::Leave(_) => "leave",
            Self::Use(_) => "use",
            Self::Take(_) | Self::Gather(_) => "pick up",
            Self::Kill(id) if sight.breakable(id).is_some() => "break",
            Self::Kill(_) => "kill",
        };
        format!("{verb} {}", self.object().map_or("what was dropped".into(), |id| sight.course.title(id)))
    }

    /// A `Use` task is completed by the press itself.
    pub(super) fn is_done(self, sight: &Sight) -> bool {
        let is_inside = |id: Id| sight.state.meets(sight.world, &Condition::Inside(id));
        match self {
            Self::Gather(_) => !sight.state.drops().iter().any(|drop| Self::gather(drop.1) == self),
            _ if self.object().is_some_and(|id| !sight.state.is_in_play(id)) => true,
            Self::Enter(id) => is_inside(id),
            Self::Leave(id) => !is_inside(id),
            _ => false,
        }
    }

    /// `range` is the metres from which the bot would attack.
    pub(super) fn site(self, sight: &Sight, range: f32) -> Site {
        let is_character = |id: Id| sight.course.objects.get(&id).is_some_and(|it| matches!(it.kind, Kind::Enemy(_)));
        let stands = |id: Id| sight.course.stands_at(id).iter().copied();
        match self {
            Self::Kill(id) => Site::Near(id, range),
            Self::Leave(id) => Site::Outside(id),
            Self::Use(id) if is_character(id) || sight.state.motion_of(id).open > 0.0 => Site::Near(id, 2.0),
            Self::Use(id) => {
                // A switch that can be reached from a lift is likely meant to be pressed from there.
                let is_aboard = |stand: &Stand| {
                    let floor = sight.surfaces.spot(stand.spot).floor;
                    floor.is_some_and(|(lift, pose)| sight.pose(lift) == pose && sight.course.is_moved_by(lift, id))
                };
                let has_lift = stands(id).any(|stand| is_aboard(&stand));
                Site::Stands(
                    stands(id).filter(|stand| !has_lift || is_well_aboard(sight, stand) && is_aboard(stand)).collect(),
                )
            }
            Self::Enter(id) | Self::Take(id) => Site::Stands(stands(id).collect()),
            Self::Gather(_) => Site::Stands(sight.surfaces.stands_to_pick_up(self.place(sight))),
        }
    }

    /// Whether a closed door keeps it from being done at this access point.
    pub(super) fn is_shut_off(self, sight: &Sight, stand: &Stand) -> bool {
        let eye = stand.feet + Vec3::Y * (sight.kind.height - 0.15);
        match self {
            Self::Use(id) => !sight.is_clear(eye, self.place(sight), Some(id)),
            _ => false,
        }
    }
}

fn is_well_aboard(sight: &Sight, stand: &Stand) -> bool {
    let floor = sight.surfaces.spot(stand.spot).floor;
    let stays = sight.surfaces.links(stand.spot).iter().filter(|link| sight.surfaces.spot(link.to).floor == floor);
    stays.count() >= 5
}

impl Site {
    /// For a site with no list of access points: where to stand in a node, if the task can be done from there.
    pub(super) fn place_in(&self, sight: &Sight, spot: SpotId, middle: Vec3) -> Option<Vec3> {
        match *self {
            Self::Stands(_) => None,
            Self::Near(id, range) => {
                let whole = sight.surfaces.spot(spot);
                if flat(whole.feet - middle).length() > range + whole.side {
                    return None;
                }
                let feet = if range > 4.0 { whole.feet } else { sight.surfaces.place_in(spot, middle) };
                let eye = feet + Vec3::Y * (sight.kind.height - 0.15);
                (eye.distance(middle) < range && sight.is_clear(eye, middle, Some(id))).then_some(feet)
            }
            Self::Outside(id) => {
                let feet = sight.surfaces.spot(spot).feet;
                (!sight.course.is_near_zone(id, feet, sight.kind.radius + 0.5)).then_some(feet)
            }
        }
    }
}
