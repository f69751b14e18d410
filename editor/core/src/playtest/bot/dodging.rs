//! Short walks that serve no task: dodging in a fight, and getting unstuck.

use fastrand::Rng;
use glam::Vec3;
use ridgeline_sim::{
    angles::flat,
    walkable::{LinkKind, NodeId, Posture},
};

use super::{combat::CombatTarget, perception::Perception, planner::Planner, route::Route};

/// The cost, in metres, of the furthest dodge.
const MAX_DODGE_COST: f32 = 7.5;

/// Sideways to the target, at a good distance from it, still in sight of it, and clear of ledges.
pub(super) fn dodge<'a>(
    planner: &Planner<'a>,
    view: &Perception,
    target: &CombatTarget,
    random: &mut Rng,
) -> Option<Route<'a>> {
    let (feet, point) = (view.player.feet, target.aim.point);
    let line = flat(point - feet).normalize_or_zero();
    let momentum = flat(view.player.velocity).normalize_or_zero();
    planner.short_walk(view, view.player_node()?, MAX_DODGE_COST, |id, best| {
        let node = view.grid.node(id);
        let (offset, excess) = (flat(node.feet - feet), node.feet.distance(point) - target.keep_away);
        let sideways = offset.reject_from_normalized(line).length().min(4.0);
        let score = sideways
            + offset.dot(momentum).min(2.0) * 0.4
            + random.f32()
            + if excess < 0.0 { excess * 0.8 } else { -excess * 0.15 };
        let score = if target.keep_away < 3.0 { -excess.abs() } else { score };
        let is_fit = score > best
            && node.posture == Posture::Standing
            && node.floor.is_none()
            && !is_near_ledge(view, id)
            && view.is_clear(node.feet + Vec3::Y * (view.eye.y - feet.y), point, Some(target.id));
        is_fit.then_some(score)
    })
}

/// A metre or two in any direction, onto something that does not move.
pub(super) fn get_unstuck<'a>(planner: &Planner<'a>, view: &Perception, random: &mut Rng) -> Option<Route<'a>> {
    planner.short_walk(view, view.player_node()?, 9.0, |id, _| {
        let node = view.grid.node(id);
        let distance = node.feet.distance(view.player.feet);
        node.floor.is_none().then(|| random.f32() - (distance - 1.5).abs() - f32::from(is_near_ledge(view, id)))
    })
}

/// Whether knockback, or its own speed, could carry it over a ledge from here.
fn is_near_ledge(view: &Perception, id: NodeId) -> bool {
    let grid = view.grid;
    let walks = |id: NodeId| grid.links(id).iter().filter(|link| link.kind == LinkKind::Walk).map(|link| link.to);
    let is_by = |id: NodeId| grid.is_by_ledge(id);
    is_by(id) || walks(id).any(|next| is_by(next) || (grid.node(next).side < 1.0 && walks(next).any(is_by)))
}
