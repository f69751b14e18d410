//! Waypoints, paths and crowds, against Recast and Detour.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_editor_core::{
    Session,
    waypoints::{DEFAULT_FILL_SPACING, Fill},
};
use ridgeline_formats::project::{
    Id, Level,
    object::{ObjectKind, Patrol},
    waypoint::{PatrolRoute, PatrolStop},
};
use ridgeline_sim::{Command, PathSearch, Setup, State, TICK, World, walk_tester::WalkTester};
use ridgeline_tests::programs::open_project;

use crate::{
    fixture::{Fixture, number},
    measurement::{Measurement, median, milliseconds, require_equal},
    scene::{PathQuery, enemy},
};

/// In which all plan their routes, as the peer's agents do before they are timed.
const PLANNING_TICKS: usize = 130;
const TICKS: usize = 600;

fn world_of(session: &Session, level: &Level) -> World {
    World::new(level, &session.document.project().definitions, session.assets())
}

/// The level with its waypoints, and the milliseconds that they and the preparing of their graph took.
fn with_waypoints(fixture: &Fixture, session: &Session) -> (Level, f64) {
    let mut level = session.document.level().clone();
    let bare = std::sync::Arc::new(world_of(session, &level));
    let filling = milliseconds(|| {
        Fill::new(&level, bare, None, DEFAULT_FILL_SPACING).plan(&|_| true).unwrap().add_to(&mut level);
    });
    let world = world_of(session, &level);
    // What is prepared on first use is counted by using it all: a first round of paths, less a second.
    let [first, second] = [(); 2].map(|()| milliseconds(|| plan_all(&world, &fixture.scene.paths, |_, _| {})));
    (level, filling + (first - second))
}

/// The peer's figures for 1,000 agents that only keep apart.
pub(crate) fn crowd_of_1000(peer: &serde_json::Value) -> &serde_json::Value {
    peer["crowd"].as_array().unwrap().iter().find(|row| row["agents"] == 1000 && row["avoidance"] == false).unwrap()
}

pub(crate) fn build_and_tick(fixture: &Fixture) -> Vec<Measurement> {
    let (peer, session) = (fixture.peer("nav", &[]), open_project(&fixture.project));
    let crowd = crowd_of_1000(&peer);
    let (level, ours) = with_waypoints(fixture, &session);
    // The peer's agents stop at their goals, which lowers their mean speed. Ours turn round.
    let (their_speed, mut definitions) = (number(&crowd["mean_speed"]), session.world().definitions().clone());
    definitions.enemies.values_mut().for_each(|kind| kind.walk_speed = their_speed as f32);
    let (tick, speed) = walk(&World::new(&with_crowd(level, &fixture.scene.paths), &definitions, session.assets()));
    require_equal("the mean speed", speed, their_speed, 0.05);
    vec![
        Measurement { name: "nav_build", ours, peer: number(&peer["build"]["ms"]), unit: "ms" },
        Measurement { name: "tick", ours: tick, peer: number(&crowd["median_ms"]), unit: "ms" },
    ]
}

/// An enemy for each path query, on a patrol between the waypoints nearest its goal and its start.
fn with_crowd(mut level: Level, queries: &[PathQuery]) -> Level {
    level.objects.retain(|_, object| !matches!(object.kind, ObjectKind::Enemy(_)));
    for (query, id) in queries.iter().zip((level.last_id().0 + 1..).step_by(2)) {
        let stops = [query.goal, query.start].map(|place| {
            let nearest = level.waypoints.iter().min_by_key(|(_, it)| it.position.distance_squared(place).to_bits());
            PatrolStop { waypoint: *nearest.unwrap().0, ..PatrolStop::default() }
        });
        level.routes.insert(Id(id), PatrolRoute { stops: stops.into(), ..PatrolRoute::default() });
        level.objects.insert(Id(id + 1), enemy(query.start, Patrol::Route(Id(id))));
    }
    level
}

/// The median tick, and the enemies' mean speed.
fn walk(world: &World) -> (f64, f64) {
    let (mut state, mut events) = (State::new(world, Setup::default()), Vec::new());
    let (mut ticks, mut metres, mut walkers) = (Vec::new(), 0.0, 0);
    (0..PLANNING_TICKS).for_each(|_| state.step(world, &Command::default(), &mut events));
    for _ in 0..TICKS {
        let before: Vec<_> = state.characters(world).map(|it| it.feet).collect();
        events.clear();
        ticks.push(milliseconds(|| state.step(world, &Command::default(), &mut events)));
        metres += state.characters(world).zip(&before).map(|(it, before)| it.feet.distance(*before)).sum::<f32>();
        walkers = before.len();
    }
    (median(ticks), f64::from(metres / TICK) / (walkers * TICKS) as f64)
}

pub(crate) fn path(fixture: &Fixture) -> Vec<Measurement> {
    let (peer, session) = (fixture.peer("nav", &[]), open_project(&fixture.project));
    let (world, queries) = (world_of(&session, &with_waypoints(fixture, &session).0), &fixture.scene.paths);
    let (mut metres, mut complete, count) = (0.0, 0.0, queries.len() as f64);
    let (mut tester, mut legs, mut walked) = (WalkTester::typical_enemy(&world), 0.0, 0.0);
    plan_all(&world, queries, |path, is_complete| {
        complete += f64::from(is_complete);
        for leg in path.windows(2) {
            metres += f64::from((leg[1] - leg[0]).xz().length());
            (legs, walked) = (legs + 1.0, walked + f64::from(tester.walk(leg[0], leg[1]).is_ok()));
        }
    });
    let (length, their_length) = (metres / count, number(&peer["paths"]["mean_length_xz_m"]));
    eprintln!("path: {length:.1} m against {their_length:.1} m, and the mover walks {walked} of {legs} legs");
    require_equal("the share of paths that are complete", complete / count, 1.0, 0.0);
    require_equal("the mean length of a path", length.max(their_length), their_length, 0.03);
    let ours = milliseconds(|| plan_all(&world, queries, |_, _| {})) * 1e3 / count;
    vec![Measurement { name: "path", ours, peer: number(&peer["paths"]["mean_us"]), unit: "µs" }]
}

fn plan_all(world: &World, queries: &[PathQuery], mut take: impl FnMut(&[Vec3], bool)) {
    let (tester, mut search, mut path) = (WalkTester::typical_enemy(world), PathSearch::default(), Vec::new());
    for query in queries {
        let is_complete = tester.plan_path(query.start, query.goal, &mut search, &mut path);
        take(std::hint::black_box(&path), is_complete);
    }
}
