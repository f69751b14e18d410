//! Checks that each enemy has the patrol that it was given, and can walk it with its own body.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Locomotion,
    object::{ObjectKind, Patrol},
    waypoint::PatrolRoute,
};
use ridgeline_sim::{PathSearch, walk_tester::WalkTester};

use super::{Check, Fix, Problem, context::CheckContext, waypoint_links::describe_obstacle};

pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    let level = &context.level;
    for (&id, route) in &level.routes {
        let mut stops = route.stops.iter().map(|stop| stop.waypoint);
        if let Some(Id(stop)) = stops.find(|id| !level.waypoints.contains_key(id)) {
            let message = format!("{} stops at waypoint #{stop}, which is not in the level", context.name(id));
            let fix = Fix::new("Remove the stop", move |edit| {
                let Some(mut route) = edit.level().routes.get(&id).cloned() else { return };
                route.stops.retain(|stop| edit.level().waypoints.contains_key(&stop.waypoint));
                edit.set_route(id, Some(route));
            });
            found.push(Problem::new(Check::DanglingLink, message).about([id]).fix(fix));
        }
    }
    let mut ways_out: Option<BTreeSet<Id>> = None;
    let mut checker = RouteChecker { context, search: PathSearch::default(), cache: BTreeMap::new() };
    for (id, object) in context.dynamic() {
        let ObjectKind::Enemy(enemy) = &object.kind else { continue };
        let Some(kind) = context.definitions().enemies.get(&enemy.kind) else { continue };
        let Some(mut tester) = WalkTester::character(&context.world, id) else { continue };
        let name = context.name(id);
        let problem = |check, text: String| Problem::new(check, format!("{name} {text}")).at(object.position);
        let problem = match enemy.patrol {
            Patrol::Stand => None,
            // These aren't expected to patrol.
            Patrol::Nearby if kind.walk_speed <= 0.0 || kind.follows || object.dormant => None,
            Patrol::Nearby => {
                let ways_out = ways_out.get_or_insert_with(|| {
                    let ends = level.links.values().map(|link| [Some(link.from), (!link.one_way).then_some(link.to)]);
                    ends.flatten().flatten().collect()
                });
                let has_route = tester.waypoint_near(object.position).is_some_and(|near| ways_out.contains(&near));
                let text = "is to patrol, but no linked waypoint is near and in its sight";
                (!has_route).then(|| problem(Check::NoRoute, text.into()))
            }
            Patrol::Route(route) => match level.routes.get(&route) {
                None => {
                    Some(problem(Check::DanglingLink, format!("patrols route #{}, which is not in the level", route.0)))
                }
                Some(PatrolRoute { stops, .. }) if stops.is_empty() => {
                    Some(problem(Check::NoRoute, format!("patrols {}, which has no stops", context.name(route))))
                }
                Some(_) if kind.locomotion != Locomotion::Walk => None,
                Some(stops) => {
                    checker.check_route(&mut tester, kind.jump_height, object.position, stops).map(|(fault, place)| {
                        problem(Check::NoRoute, format!("can't patrol {}: {fault}", context.name(route))).at(place)
                    })
                }
            },
        };
        let stand = Fix::object("Make it stand guard", id, |object| {
            if let ObjectKind::Enemy(enemy) = &mut object.kind {
                enemy.patrol = Patrol::Stand;
            }
        });
        found.extend(problem.map(|problem| problem.about([id]).fix(stand)));
    }
}

type FailedLeg = (String, Vec3);

struct RouteChecker<'a> {
    context: &'a CheckContext,
    search: PathSearch,
    /// By the bits of a body's size and jump and of the ends, since many enemies share a route.
    cache: BTreeMap<[u32; 9], Option<FailedLeg>>,
}

impl RouteChecker<'_> {
    /// The first leg that fails: from where the enemy stands, through every stop and back to the first.
    fn check_route(
        &mut self,
        tester: &mut WalkTester,
        jump: f32,
        home: Vec3,
        route: &PatrolRoute,
    ) -> Option<FailedLeg> {
        let stops = route.stops.iter().map(|stop| self.context.position(stop.waypoint));
        let stops: Vec<_> = (1..).zip(stops).filter_map(|(number, place)| Some((number, place?))).collect();
        let mut from = tester.stand(home).feet;
        stops.iter().chain(stops.first()).find_map(|&(number, to)| {
            let (fault, place) = self.check_leg(tester, jump, std::mem::replace(&mut from, to), to)?;
            Some((format!("the way to stop {number} is {fault}"), place))
        })
    }

    fn check_leg(&mut self, tester: &mut WalkTester, jump: f32, from: Vec3, to: Vec3) -> Option<FailedLeg> {
        let key = [tester.radius(), tester.height(), jump, from.x, from.y, from.z, to.x, to.y, to.z].map(f32::to_bits);
        let Self { context, search, cache } = self;
        let walk = || {
            let direct = tester.walk(from, to).err()?;
            let mut path = Vec::new();
            if !context.world.find_path(from, to, search, &mut path) {
                return Some((describe_obstacle(context, &direct) + ", and no links lead round", direct.place));
            }
            // It steers to the first waypoint by itself.
            let obstacle = path.windows(2).find_map(|ends| {
                let obstacle = tester.walk(ends[0], ends[1]).err()?;
                (jump <= 0.0 || !tester.jumps(ends[0], ends[1], jump)).then_some(obstacle)
            })?;
            Some((describe_obstacle(context, &obstacle), obstacle.place))
        };
        cache.entry(key).or_insert_with(walk).clone()
    }
}
