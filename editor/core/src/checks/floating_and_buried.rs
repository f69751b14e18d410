//! Finds objects that hang in the air or lie under the ground.

use glam::{Affine3A, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        behaviours::BehaviourKind,
        object::{BillboardMode, Object, ObjectKind},
    },
};
use ridgeline_sim::OverlapQuery;

use super::{Check, Fix, Problem, area_index::Area, context::CheckContext};

/// A gap of fewer metres than this goes unnoticed.
const GAP: f32 = 0.2;
/// Pickups are often hung at this height or less, to be seen.
const PICKUP_HOVER: f32 = 1.5;
/// The most touching props that are followed in search of the ground.
const MAX_FOLLOWED: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum GroundSide {
    Above,
    Touching,
    Below,
}

pub(super) fn check(context: &CheckContext, id: Id, object: &Object, found: &mut Vec<Problem>) -> Area {
    let mut area = Area::around(object.position, 1.0);
    let problem = match (&object.kind, context.world.prop_bounds(id)) {
        (_, Some(bounds)) => check_prop(context, id, object, bounds, &mut area),
        (ObjectKind::Pickup(_), _) => check_pickup(context, id, object),
        (ObjectKind::Billboard(billboard), _) => {
            let may_hover = billboard.mode == BillboardMode::Facing;
            check_upright(context, id, object, object.scale.y, if may_hover { f32::MAX } else { GAP * 2.0 })
        }
        (ObjectKind::Exit | ObjectKind::Zone | ObjectKind::Ladder, _) => {
            area.include(Area::under(Aabb::UNIT.transformed(&object.transform())));
            let is_under = ground_side(context, Aabb::UNIT, &object.transform()) == GroundSide::Below;
            (is_under && !in_cellar(context, object) && !near_a_hole(context, area))
                .then(|| buried(context, id, context.on_ground(object.position)))
        }
        _ => None,
    };
    found.extend(problem.map(|problem| problem.about([id]).at(object.position)));
    area
}

/// Which side of the ground a box is on. The water's surface supports objects too.
fn ground_side(context: &CheckContext, bounds: Aabb, transform: &Affine3A) -> GroundSide {
    let (terrain, placed) = (&context.level.terrain, bounds.transformed(transform));

    let is_afloat = || context.world.water_depth(placed.centre().with_y(placed.min.y)) > -GAP;
    if terrain.is_absent {
        return if is_afloat() { GroundSide::Touching } else { GroundSide::Above };
    }
    let steps = (placed.size().xz().max_element() / terrain.cell).clamp(2.0, 12.0) as usize;
    // Corners first, which settle nearly every case.
    let fractions = move || (0..=steps).map(move |step| step as f32 / steps as f32);
    let lattice = fractions().flat_map(|x| fractions().flat_map(move |y| fractions().map(move |z| Vec3::new(x, y, z))));
    let (mut is_above, mut is_below) = (true, true);
    for point in bounds.corners().into_iter().chain(lattice.map(|fraction| bounds.min + bounds.size() * fraction)) {
        let point = transform.transform_point3(point);
        let clearance = point.y - terrain.height_at(point.x, point.z);
        (is_above, is_below) = (is_above && clearance > GAP, is_below && clearance < -0.01);
        if !is_above && !is_below {
            return GroundSide::Touching;
        }
    }
    match (is_below, is_afloat()) {
        (true, _) => GroundSide::Below,
        (false, true) => GroundSide::Touching,
        (false, false) => GroundSide::Above,
    }
}

fn check_prop(context: &CheckContext, id: Id, object: &Object, bounds: Aabb, area: &mut Area) -> Option<Problem> {
    let placed = bounds.transformed(&object.transform());
    area.include(Area::under(placed));
    let side = ground_side(context, bounds, &object.transform());
    // What moves may begin anywhere, and what lies off the map is a backdrop.
    if side == GroundSide::Touching || !context.is_on_map(object.position) {
        return None;
    }
    let bottom =
        |id: &Id| Some(context.world.prop_bounds(*id)?.transformed(&context.level.objects[id].transform()).min.y);
    // Only the lowest of a pile is named: the rest come down after it.
    let is_lowest = |group: &[Id]| group.iter().all(|other| (bottom(other), *other) >= (Some(placed.min.y), id));
    let (mut group, mut waiting, mut followed) = (vec![id], vec![(0.0_f32, id)], 0);
    while let Some((_, member)) = waiting.pop() {
        let (object, bounds) = (context.level.objects.get(&member)?, context.world.prop_bounds(member)?);
        let padded = Aabb { min: bounds.min - GAP / object.scale, max: bounds.max + GAP / object.scale };
        area.include(Area::under(padded.transformed(&object.transform())));
        let hovers = [BehaviourKind::Score, BehaviourKind::PowerUp].iter().any(|&it| object.behaviour(it).is_some());
        let is_intended = object.motion().is_some() || ((object.fixed || hovers) && side == GroundSide::Above);
        if is_intended || ground_side(context, bounds, &object.transform()) != side {
            return None;
        }
        followed += 1;
        if followed > MAX_FOLLOWED {
            let what = format!("whether {} floats or is buried", context.name(id));
            let why = format!("it is joined to more than {MAX_FOLLOWED} props, and none of those meets the ground");
            return is_lowest(&group).then(|| Problem::not_checked(&what, &why));
        }
        for other in context.world.props_touching(&OverlapQuery::Box(padded, object.transform())) {
            if !group.contains(&other) {
                group.push(other);
                // The one that is nearest to the ground is followed next.
                let nearness = bottom(&other)? * if side == GroundSide::Above { -1.0 } else { 1.0 };
                waiting.insert(waiting.partition_point(|it| it.0 < nearness), (nearness, other));
            }
        }
    }
    let foot = object.position.with_y(placed.min.y);
    if side == GroundSide::Below {
        let raised = object.position + context.on_ground(foot) - foot;
        return (!near_a_hole(context, *area)).then(|| buried(context, id, raised));
    }
    if !is_lowest(&group) {
        return None;
    }
    let fall = context.world.raycast_ignoring(foot, Vec3::NEG_Y, 1e5, &group).map(|hit| hit.distance);
    Some(floating(context, id, group, fall))
}

fn check_pickup(context: &CheckContext, id: Id, object: &Object) -> Option<Problem> {
    let middle = object.position + Vec3::Y * 0.3;
    // One in a crate or behind a panel is there to be found.
    let is_static = |solid: &Id| !context.dynamic.contains(solid);
    let Some(solid) = context.world.props_touching(&OverlapQuery::Point(middle)).into_iter().find(is_static) else {
        return check_upright(context, id, object, 0.3, PICKUP_HOVER);
    };
    let above = middle.with_y(context.world.solid_bounds(solid)?.max.y + 0.1);
    let top = context.world.raycast(above, Vec3::NEG_Y, above.y - middle.y).map(|hit| above - Vec3::Y * hit.distance);
    let problem = Problem::new(Check::Buried, format!("{} is inside {}", context.name(id), context.name(solid)));
    Some(problem.fix(top.map(|top| Fix::moving("Put it on top", id, top))))
}

/// For what stands on one point.
fn check_upright(context: &CheckContext, id: Id, object: &Object, height: f32, hover: f32) -> Option<Problem> {
    let (foot, ground) = (object.position, context.on_ground(object.position));
    if foot.y + height < ground.y {
        return (!in_cellar(context, object)).then(|| buried(context, id, ground));
    }
    let floor = ground.y.max(context.world.surface_at(foot).unwrap_or(f32::MIN));
    if foot.y - floor <= hover || object.fixed {
        return None;
    }
    let near = Aabb { min: foot - Vec3::new(GAP, hover, GAP), max: foot + Vec3::new(GAP, height, GAP) };
    if !context.world.props_touching(&OverlapQuery::Box(near, Affine3A::IDENTITY)).is_empty() {
        return None;
    }
    Some(floating(context, id, vec![id], context.world.raycast(foot, Vec3::NEG_Y, 1e5).map(|hit| hit.distance)))
}

/// Whether an object that is under the ground has a floor below it.
fn in_cellar(context: &CheckContext, object: &Object) -> bool {
    let shaft = Aabb { min: object.position - Vec3::new(0.1, 20.0, 0.1), max: object.position + 0.1 };
    !context.world.props_touching(&OverlapQuery::Box(shaft, Affine3A::IDENTITY)).is_empty()
}

/// What can be seen down a hole is not buried.
fn near_a_hole(context: &CheckContext, area: Area) -> bool {
    let terrain = &context.level.terrain;
    let cells = terrain.cells_within(area.min - terrain.cell, area.max + terrain.cell);
    !terrain.holes.is_empty() && cells.is_some_and(|cells| cells.points().any(|[x, z]| terrain.is_hole(x, z)))
}

fn buried(context: &CheckContext, id: Id, raised: Vec3) -> Problem {
    let problem = Problem::new(Check::Buried, format!("{} is wholly under the ground", context.name(id)));
    problem.fix(Fix::moving("Raise it to the ground", id, raised)).fix(Fix::deleting("Delete it", [id]))
}

/// `pile` is the object and all that rests on it.
fn floating(context: &CheckContext, id: Id, pile: Vec<Id>, fall: Option<f32>) -> Problem {
    let height = fall.map_or("with nothing below it".into(), |fall| format!("{fall:.1} m above the surface"));
    let landings: Vec<_> =
        pile.into_iter().filter_map(|member| Some((member, context.position(member)? - Vec3::Y * fall?))).collect();
    let drop = Fix::new("Drop it to the surface", move |edit| {
        landings.iter().for_each(|&(member, to)| edit.set_position(member, to));
    });
    Problem::new(Check::Floating, format!("{} floats {height}", context.name(id)))
        .fix(fall.map(|_| drop))
        .fix(Fix::object("Pin it in place", id, |object| object.fixed = true))
}
