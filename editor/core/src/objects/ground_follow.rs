//! How the height of a selection changes as it is moved across the level.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{bounds::Aabb, project::Id};

use crate::{Session, terrain::ground_follower_position, tools::picking::world_bounds};

/// Metres above a surface within which something counts as standing on it.
pub(super) const STANDING_TOLERANCE: f32 = 0.05;
/// Metres above a prop within which something rests on it, and so comes down when it is moved off.
const RESTING_TOLERANCE: f32 = 0.3;

pub(super) struct GroundFollow {
    /// The items that follow the ground. What stands in a fixed building of the selection stays level with it instead.
    followers: BTreeSet<Id>,
    /// Where the lowest of them is and its height above the prop below it, if there is one.
    over_prop: Option<(Vec3, f32)>,
}

/// How far the followers rise with one move.
#[derive(Clone, Copy)]
pub(super) enum HeightChange {
    /// Each as the ground below it does.
    WithGround,
    Together(f32),
}

impl GroundFollow {
    pub(super) fn of(session: &Session, ids: &BTreeSet<Id>) -> Self {
        let level = session.document.level();
        let fixed = ids.iter().filter_map(|id| level.objects.get(id)).filter(|object| object.fixed);
        let building = fixed.map(|object| world_bounds(session, object)).reduce(Aabb::union);
        let is_outside = |at: Vec3| building.is_none_or(|it| at.xz().clamp(it.min.xz(), it.max.xz()) != at.xz());
        let points =
            ids.iter().filter_map(|&id| Some((id, ground_follower_position(level, id).filter(|&at| is_outside(at))?)));
        let (followers, points): (BTreeSet<Id>, Vec<Vec3>) = points.unzip();
        let height = |point: &Vec3| height_above_ground(session, *point);
        let lowest = points.into_iter().min_by(|a, b| height(a).total_cmp(&height(b)));
        Self { followers, over_prop: lowest.and_then(|foot| Some((foot, height_over_prop(session, foot)?))) }
    }

    pub(super) fn follows(&self, id: Id) -> bool {
        self.followers.contains(&id)
    }

    pub(super) fn is_over_prop(&self) -> bool {
        self.over_prop.is_some()
    }

    /// What is over a prop stays level for as long as it is over one.
    pub(super) fn height_change(&self, session: &Session, move_to: impl Fn(Vec3) -> Vec3) -> HeightChange {
        let Some((foot, height)) = self.over_prop else { return HeightChange::WithGround };
        let moved = move_to(foot).with_y(foot.y);
        if moved.distance(foot) < 1e-4 || height_over_prop(session, moved).is_some() {
            HeightChange::Together(0.0)
        } else if height < RESTING_TOLERANCE {
            HeightChange::Together(height - height_above_ground(session, moved))
        } else {
            HeightChange::WithGround
        }
    }
}

fn height_above_ground(session: &Session, at: Vec3) -> f32 {
    at.y - session.document.level().terrain.height_at(at.x, at.z)
}

/// None if the ground is what is below it.
fn height_over_prop(session: &Session, foot: Vec3) -> Option<f32> {
    // A fresh copy is still in the very place of its original.
    let ignores = |id| session.selection.contains(&id) || session.document.position(id) == Some(foot);
    let hit = session.raycast(foot + Vec3::Y * STANDING_TOLERANCE, Vec3::NEG_Y, ignores)?;
    let height = hit.distance - STANDING_TOLERANCE;
    // What is sunk into the ground is not standing in the cellar below it.
    (hit.object.is_some() && (height < RESTING_TOLERANCE || height_above_ground(session, foot) > STANDING_TOLERANCE))
        .then_some(height)
}
