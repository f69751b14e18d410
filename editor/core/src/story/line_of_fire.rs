//! The places from which something can be hit or used.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Locomotion,
    object::{ObjectKind, Patrol},
};
use ridgeline_sim::{
    World,
    walkable::{NavGrid, NodeId, Posture},
};

use super::arsenal::reach_of;

/// Places that are tried in one region for one point, and that are kept for each set of props in the way.
const MAX_TRIES: usize = 6000;
const MAX_ALIKE: usize = 2;
/// Stops of a patrol, and metres above a flyer, at which it is looked for.
const MAX_STOPS: usize = 8;
const FLYING_HEIGHT: f32 = 10.0;

/// A place to stand, to do something to an object.
#[derive(Clone)]
pub(crate) struct Spot {
    pub node: NodeId,
    pub feet: Vec3,
    /// Metres that a weapon must reach.
    pub range: f32,
    /// The doors and the like that are in the way, as they were placed.
    pub blockers: Vec<Id>,
}

/// Metres to the target, and what play could move out of the way. None if anything else is in the way.
pub(super) fn line_to(world: &World, eye: Vec3, point: Vec3, target: Id) -> Option<(f32, Vec<Id>)> {
    let ((direction, distance), mut blockers) = ((point - eye).normalize_and_length(), Vec::new());
    loop {
        let Some(hit) = world.raycast_ignoring(eye, direction, distance, &blockers) else {
            return Some((distance, blockers));
        };
        match hit.object? {
            id if id == target => return Some((hit.distance, blockers)),
            id if world.object(id)?.is_dynamic() => blockers.push(id),
            _ => return None,
        }
    }
}

/// Where a target may be, each with how much nearer it can come.
fn aim_points(world: &World, id: Id) -> Vec<(Vec3, f32)> {
    let Some(object) = world.object(id) else { return Vec::new() };
    let ObjectKind::Enemy(enemy) = &object.kind else {
        return Vec::from_iter(world.centre_of(id, 0.0).map(|centre| (centre, 0.0)));
    };
    let Some(kind) = world.definitions().enemies.get(&enemy.kind) else { return Vec::new() };
    let up = Vec3::Y * kind.height * object.scale.y;
    let slack = if kind.locomotion == Locomotion::Walk { kind.radius * object.scale.x } else { kind.sight_range };
    let mut points = vec![object.position + up * 0.6, object.position + up * 0.9];
    if let Patrol::Route(route) = enemy.patrol {
        points.extend(world.route(route).take(MAX_STOPS).map(|stop| stop + up * 0.6));
    }
    if kind.locomotion == Locomotion::Fly {
        let headroom = world.raycast(points[0], Vec3::Y, FLYING_HEIGHT).map_or(FLYING_HEIGHT, |hit| hit.distance - 0.5);
        points.push(points[0] + Vec3::Y * headroom.max(0.0));
    }
    points.into_iter().map(|point| (point, slack)).collect()
}

/// The nearest of `nodes` with a line of fire to a target, for each set of props that may be in the way.
pub(super) fn vantages(grid: &NavGrid, nodes: &[NodeId], target: Id) -> Vec<Spot> {
    let (world, mut spots) = (grid.world(), Vec::<Spot>::new());
    let (player, weapons) = (&world.definitions().player, &world.definitions().weapons);
    let furthest = weapons.values().map(|weapon| reach_of(weapon, player)).fold(0.0, f32::max);
    for (point, slack) in aim_points(world, target) {
        let distances = nodes.iter().map(|&node| (grid.node(node).feet.distance(point), node));
        let mut near = Vec::from_iter(distances.filter(|it| it.0 < furthest + slack + 4.0));
        near.sort_unstable_by_key(|&(distance, node)| (distance.to_bits(), node));
        let mut tried = BTreeSet::new();
        // From further off, fewer places are tried.
        near.retain(|&(distance, node)| {
            let spacing = (distance / 24.0).max(0.25).log2().ceil();
            tried.insert((spacing as i32, (grid.node(node).feet / spacing.exp2()).as_ivec3().to_array()))
        });
        for (_, node) in near.into_iter().take(MAX_TRIES) {
            let (feet, is_crouching) = (grid.closest_point(node, point), grid.node(node).posture == Posture::Crouching);
            let eye = feet + Vec3::Y * (if is_crouching { player.crouched_height } else { player.height } - 0.15);
            let Some((distance, blockers)) = line_to(world, eye, point, target) else { continue };
            let is_clear = blockers.is_empty();
            if spots.iter().filter(|spot| spot.blockers == blockers && spot.range <= distance).count() < MAX_ALIKE {
                spots.push(Spot { node, feet, range: (distance - slack).max(0.0), blockers });
            }
            if is_clear {
                break;
            }
        }
        if spots.iter().any(|spot| spot.blockers.is_empty() && spot.range < 1.5) {
            break;
        }
    }
    spots.sort_by(|a, b| a.range.total_cmp(&b.range));
    spots
}
