//! Short walks that serve no task: dodging in a fight, and getting unstuck.

use glam::Vec3;
use ridgeline_sim::{
    angles::flat,
    walkable::{Posture, SpotId, Way},
};

use super::{fighter::Foe, planner::Planner, route::Route, sight::Sight};

/// The cost, in metres, of the furthest dodge.
const DODGE: f32 = 7.5;

/// Sideways to the target, at a good distance from it, still in sight of it, and clear of ledges.
pub(super) fn dodge<'a>(
    planner: &Planner<'a>,
    sight: &Sight,
    foe: &Foe,
    random: &mut fastrand::Rng,
) -> Option<Route<'a>> {
    let (feet, point) = (sight.player.feet, foe.mark.point);
    let line = flat(point - feet).normalize_or_zero();
    let momentum = flat(sight.player.velocity).normalize_or_zero();
    planner.stroll(sight, sight.spot()?, DODGE, |id, best| {
        let spot = sight.surfaces.spot(id);
        let (way, excess) = (flat(spot.feet - feet), spot.feet.distance(point) - foe.keep_away);
        let sideways = way.reject_from_normalized(line).length().min(4.0);
        let score = sideways
            + way.dot(momentum).min(2.0) * 0.4
            + random.f32()
            + if excess < 0.0 { excess * 0.8 } else { -excess * 0.15 };
        let score = if foe.keep_away < 3.0 { -excess.abs() } else { score };
        let is_fit = score > best
            && spot.posture == Posture::Standing
            && spot.floor.is_none()
            && !is_by_brink(sight, id)
            && sight.is_clear(spot.feet + Vec3::Y * (sight.eye.y - feet.y), point, Some(foe.id));
        is_fit.then_some(score)
    })
}

/// A metre or two in any direction, onto something that does not move.
pub(super) fn shake_free<'a>(planner: &Planner<'a>, sight: &Sight, random: &mut fastrand::Rng) -> Option<Route<'a>> {
    planner.stroll(sight, sight.spot()?, 9.0, |id, _| {
        let spot = sight.surfaces.spot(id);
        let distance = spot.feet.distance(sight.player.feet);
        spot.floor.is_none().then(|| random.f32() - (distance - 1.5).abs() - f32::from(is_by_brink(sight, id)))
    })
}

/// Whether knockback, or its own speed, could carry it over a ledge from here.
fn is_by_brink(sight: &Sight, id: SpotId) -> bool {
    let surfaces = sight.surfaces;
    let walks = |id: SpotId| surfaces.links(id).iter().filter(|link| link.way == Way::Walk).map(|link| link.to);
    let is_by = |id: SpotId| surfaces.is_by_brink(id);
    is_by(id) || walks(id).any(|next| is_by(next) || (surfaces.spot(next).side < 1.0 && walks(next).any(is_by)))
}
