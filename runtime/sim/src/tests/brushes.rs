//! Levels of brushes with no terrain: collision, pools, and finding the way.

use std::sync::Arc;

use glam::{DAffine3, Quat, vec2};
use proptest::prelude::*;
use ridgeline_formats::{
    bounds::Aabb,
    brush::{
        Brush, Contents, FaceTexture, Plane,
        shape::{PropShape, ShapeKind},
    },
    project::{
        Movement, Terrain,
        object::Object,
        room::{Opening, Room},
    },
};

use super::harness::*;
use crate::{
    Difficulty,
    maths::yaw_of,
    walkable::{NavAgent, NavGrid, PropStates},
};

/// Away from the origin, where a terrain could never be.
const HERE: Vec3 = vec3(-100.0, -300.0, -50.0);

fn between(min: Vec3, max: Vec3) -> Brush {
    Brush::cuboid(Aabb { min, max }, &FaceTexture::default()).unwrap()
}

fn place(test: &mut TestLevel, object: Object) -> Id {
    let id = test.block(Vec3::ZERO, Vec3::ONE);
    *test.object(id) = Object { position: object.position + HERE, ..object };
    id
}

fn add(test: &mut TestLevel, brush: Brush) -> Id {
    place(test, Object::from_brushes(&[brush]).unwrap())
}

fn void() -> TestLevel {
    let mut test = TestLevel::new();
    test.level.terrain = Terrain::absent();
    test.start(HERE);
    test
}

/// A floor 60 m square, with the player in its middle.
fn floor() -> TestLevel {
    let mut test = void();
    add(&mut test, between(vec3(-30.0, -1.0, -30.0), vec3(30.0, 0.0, 30.0)));
    test
}

fn leads_to(test: &TestLevel, goal: Vec3) -> bool {
    let grid = NavGrid::new(Arc::new(test.world()), NavAgent::PLAYER);
    let reach = grid.flood_fill(&[grid.nearest(HERE).unwrap()], &|_| PropStates::CLOSED, &|| true);
    grid.nearest(HERE + goal).is_some_and(|goal| reach.contains(goal))
}

proptest! {
    #![proptest_config(ridgeline_test_support::seeded(48))]

    #[test]
    fn a_wall_and_a_slope_cut_into_pieces_are_walked_as_if_they_were_whole(
        yaw in 0.0_f32..360.0, slope in prop_oneof![Just(0.0), -0.5_f32..0.5], lean in 5.0_f32..60.0,
        cuts in prop::collection::vec((-9.0_f32..0.0, -1.0_f32..1.0, -1.0_f32..1.0), 1..7),
    ) {
        let plain = &FaceTexture::default();
        let ground = between(vec3(-9.0, -20.0, -25.0), vec3(9.0, 20.0, 5.0));
        let ground = ground.clipped(Plane::through(Vec3::ZERO, vec3(0.0, 1.0, slope)), plain).unwrap();
        let whole = vec![ground, between(vec3(-2.0, -20.0, -25.0), vec3(-0.6, 20.0, 5.0))];
        let pieces = cuts.iter().fold(whole.clone(), |pieces, &(z, x, y)| {
            let plane = Plane::through(vec3(-0.6, -z * slope, z), vec3(x, y, 1.0));
            pieces.iter().flat_map(|piece| [plane, plane.flipped()].map(|it| piece.clipped(it, plain))).flatten().collect()
        });
        let [smooth, seamed] = [whole, pieces].map(|brushes| {
            let mut test = void();
            test.start(HERE + Vec3::Y * 0.3);
            let turn = DAffine3::from_rotation_y(yaw.to_radians().into());
            brushes.iter().for_each(|brush| _ = add(&mut test, brush.transformed(&turn)));
            let mut game = test.play();
            game.hold(forward().looking(yaw + lean, 0.0), 2.0);
            game.feet()
        });
        prop_assert!(smooth.distance(HERE) > 4.0 && smooth.distance(seamed) < 0.1, "{smooth} {seamed}");
    }

    #[test]
    fn no_run_through_a_heap_of_brushes_ends_inside_one(
        heap in prop::collection::vec(prop::collection::vec([-5.0_f32..5.0, -1.0_f32..3.0, -5.0_f32..5.0], 4..8), 1..6),
        turns in prop::collection::vec((0.0_f32..360.0, any::<bool>()), 8),
    ) {
        let mut test = floor();
        let hulls = heap.into_iter().map(|points| Brush::around(points.into_iter().map(Vec3::from), &FaceTexture::default()));
        let brushes = Vec::from_iter(hulls.flatten());
        brushes.iter().for_each(|brush| _ = add(&mut test, brush.clone()));
        test.start(HERE + Vec3::Y * 3.5);
        let mut game = test.play();
        for (yaw, jump) in turns {
            game.watch(Command { jump, run: true, ..forward().looking(yaw, 0.0) }, 0.35, |game| {
                let body = [0.02, 0.9, 1.7].map(|up| game.feet() - HERE + Vec3::Y * up);
                assert!(brushes.iter().all(|brush| body.iter().all(|&point| brush.distance_to(point) > -0.01)));
            });
        }
    }
}

#[test]
fn a_ramp_is_solid_right_through() {
    let mut test = floor();
    let ramp = place(&mut test, Object::shape(PropShape::new(ShapeKind::Ramp, ""), Vec3::ZERO, vec3(20.0, 12.0, 20.0)));
    let hit = test.world().raycast(HERE + Vec3::Y, Vec3::X, 1.0).unwrap();
    assert_eq!((hit.object, hit.distance), (Some(ramp), 0.0));
    assert_near(test.play().feet().y - HERE.y, 6.0, 0.7);
}

#[test]
fn spiral_stairs_are_climbed_either_way_round() {
    for hand in [1.0, -1.0] {
        let mut test = floor();
        let form = ShapeKind::Spiral { rise: 0.25, turn: 360.0 * hand };
        place(&mut test, Object::shape(PropShape::new(form, ""), Vec3::ZERO, vec3(4.0, 4.0, 4.0)));
        test.start(HERE + vec3(1.2 * hand, 0.0, 0.8));
        let (mut game, mut highest) = (test.play(), 0.0_f32);
        for _ in 0..150 {
            let outwards = (game.feet() - HERE).with_y(0.0);
            let ahead = Quat::from_rotation_y(0.5 * hand) * outwards.normalize() * 1.3 - outwards;
            game.tick(forward().looking(yaw_of(ahead), 0.0));
            highest = highest.max(game.feet().y - HERE.y);
        }
        assert_near(highest, 4.0, 0.02);
    }
}

#[test]
fn with_no_terrain_there_is_no_edge_and_a_fall_ends_soon_below_the_lowest_solid() {
    let mut game = floor().play();
    assert_near(game.feet().distance(HERE), 0.0, 0.01);
    game.hold(forward(), 5.0);
    assert!(game.health() == 100.0 && game.feet().z < HERE.z - 25.0);
    game.hold(forward(), 3.5);
    assert_eq!(game.state.outcome(), Some(&Outcome::Died));
}

#[test]
fn clip_stops_a_body_and_no_shot_and_a_decoration_stops_neither() {
    for (contents, passes) in [(Contents::Clip, false), (Contents::Decoration, true)] {
        let mut test = floor();
        add(&mut test, between(vec3(-40.0, 0.0, -3.0), vec3(40.0, 4.0, -2.0)).with_contents(contents));
        let dummy = test.enemy("dummy", HERE + vec3(3.0, 0.0, -8.0));
        let mut game = test.play();
        game.select(2);
        game.shoot(HERE + vec3(3.0, 1.0, -8.0));
        game.hold(forward().looking(0.0, 0.0), 1.5);
        assert_eq!((game.character(dummy).health < 200.0, game.feet().z < HERE.z - 4.0), (true, passes));
        assert_eq!(leads_to(&test, vec3(0.0, 0.0, -9.0)), passes);
    }
}

/// A pool from 2 to 12 m ahead and 4 m deep, in two layers, between walls. A cellar lies under it.
fn pool() -> (TestLevel, Id) {
    let (mut test, block) = (void(), between(vec3(-3.0, -9.0, -16.0), vec3(3.0, 4.0, 3.0)));
    let hollows = [
        between(vec3(-2.0, 0.0, -15.0), vec3(2.0, 3.5, 2.0)),
        between(vec3(-2.0, -4.0, -12.0), vec3(2.0, 0.0, -2.0)),
        between(vec3(-2.0, -8.0, -12.0), vec3(2.0, -5.0, -2.0)),
    ];
    let carve = |pieces: Vec<Brush>, hollow: &Brush| {
        pieces.into_iter().flat_map(|piece| piece.subtract(hollow).unwrap_or(vec![piece])).collect()
    };
    hollows.iter().fold(vec![block], carve).into_iter().for_each(|brush| _ = add(&mut test, brush));
    let layer = |low, high| between(vec3(-2.0, low, -12.0), vec3(2.0, high, -2.0)).with_contents(Contents::Liquid);
    add(&mut test, layer(-4.0, -2.0));
    let top = add(&mut test, layer(-2.0, -0.3));
    (test, top)
}

#[test]
fn a_pool_is_swum_in_and_the_cellar_below_it_is_dry() {
    let (test, _) = pool();
    let world = test.world();
    assert_near(world.water_depth(HERE + vec3(0.0, -3.5, -6.0)), 3.2, 0.01);
    assert!([vec3(0.0, -7.0, -6.0), vec3(0.0, -1.0, 1.0)].iter().all(|&dry| world.water_depth(HERE + dry) < 0.0));
    let mut game = test.play();
    assert!(game.until(forward(), 2.0, |game| game.player().swimming).is_some());
    game.hold(forward(), 5.0);
    assert!(game.player().on_ground && game.feet().z < HERE.z - 12.0 && game.feet().y > HERE.y - 0.1);
}

#[test]
fn the_way_leads_under_a_wall_that_dips_into_a_pool() {
    for (bottom, passes) in [(-2.0, true), (-3.0, false)] {
        let (mut test, _) = pool();
        add(&mut test, between(vec3(-2.0, bottom, -8.0), vec3(2.0, 3.5, -6.0)));
        assert_eq!(leads_to(&test, vec3(0.0, 0.0, -14.0)), passes);
    }
}

#[test]
fn lava_hurts_who_is_in_it_and_not_who_stands_at_its_edge() {
    let (mut test, lava) = pool();
    test.object(lava).behaviours.push(ron("Hurt(damage: 20)"));
    test.start(HERE + vec3(0.0, 0.0, -2.1));
    let mut game = test.play();
    game.wait(1.0);
    assert_eq!(game.health(), 100.0);
    game.hold(forward(), 1.2);
    assert!(game.health() < 100.0);
}

#[test]
fn two_rooms_are_joined_only_by_an_opening_in_both() {
    let room = |doorway: Option<f32>| {
        let openings =
            Vec::from_iter(doorway.map(|z| Opening { at: vec2(0.0, z), arched: true, ..Opening::default() }));
        Room { openings, ..Room::default() }
    };
    for (far, passes) in [(Some(3.0), true), (None, false)] {
        let (mut test, rotation) = (void(), Vec3::Y * 25.0);
        let beyond = Quat::from_rotation_y(25_f32.to_radians()) * vec3(0.0, 0.0, -6.0);
        place(&mut test, Object { rotation, ..Object::room(room(Some(-3.0)), Vec3::ZERO) });
        place(&mut test, Object { rotation, ..Object::room(room(far), beyond) });
        assert_eq!((leads_to(&test, beyond), can_walk(&test.world(), HERE, HERE + beyond)), (passes, passes));
    }
}

#[test]
fn a_level_can_have_its_own_jump_and_give_it_up_again() {
    let mut test = floor();
    let usual = test.world().content_hash();
    test.level.environment.movement = Some(Movement { jump_height: 3.0, ..Movement::default() });
    let (mut game, mut highest) = (test.play(), 0.0_f32);
    game.watch(Command { jump: true, ..still() }, 1.0, |game| highest = highest.max(game.feet().y - HERE.y));
    assert_near(highest, 3.0, 0.03);
    assert_ne!(game.world.content_hash(), usual);
    game.world.set_environment(&Default::default());
    assert_eq!(game.world.content_hash(), usual);
}

#[test]
fn what_a_difficulty_leaves_out_is_not_there_and_is_never_spawned() {
    for (difficulty, is_there) in [(Difficulty::Easy, false), (Difficulty::Hard, true)] {
        let mut test = floor();
        let wall = add(&mut test, between(vec3(-30.0, 0.0, -3.0), vec3(30.0, 4.0, -2.0)));
        let enemy = test.enemy("dummy", HERE + Vec3::X * 5.0);
        [wall, enemy].into_iter().for_each(|id| test.object(id).not_on = vec![Difficulty::Easy]);
        test.trigger("actions: [Spawn(Object(#)), Spawn(Object(#))]", &[wall, enemy]);
        test.setup.difficulty = difficulty;
        let mut game = test.play();
        game.hold(forward(), 1.5);
        let is_stopped = game.feet().z > HERE.z - 2.0;
        assert_eq!([is_stopped, game.state.is_in_play(enemy), game.state.statistics().enemies == 1], [is_there; 3]);
    }
}
