use super::harness::*;
use crate::view::UseAction;

const DOOR: Vec3 = vec3(32.0, 0.0, 38.0);

fn door(test: &mut TestLevel, motion: &str) -> Id {
    test.add(&format!("Prop(motion: ({motion}))"), DOOR, vec3(2.0, 2.5, 0.1))
}

fn lift(test: &mut TestLevel, motion: &str, position: Vec3) -> Id {
    test.add(&format!("Prop(motion: ({motion}))"), position, vec3(3.0, 0.2, 3.0))
}

#[test]
fn a_door_blocks_until_it_is_used_and_closes_by_itself() {
    let mut test = TestLevel::new();
    let door = door(&mut test, "slide: (0, 3, 0), returns_after: 2");
    let mut game = test.play();
    game.hold(forward(), 1.0);
    assert_near(game.feet().z, 38.4, 0.01);
    assert_eq!(game.state.usable(&game.world), Some(UseAction::Open));
    game.press_use();
    game.hold(forward(), 1.5);
    assert!(game.feet().z < 36.0 && game.drawn(door) == Some(DOOR + Vec3::Y * 3.0));
    assert_eq!(game.state.usable(&game.world), None);
    game.wait(3.0);
    assert_eq!((game.drawn(door), game.heard("creak")), (Some(DOOR), 2));
}

#[test]
fn a_locked_door_names_its_key_and_opens_with_it() {
    let mut test = TestLevel::new();
    let door = door(&mut test, r#"slide: (2, 0, 0), key: "red""#);
    test.pickup("key", vec3(32.0, 0.0, 43.0));
    let mut game = test.play();
    game.press_use();
    assert_eq!(game.state.usable(&game.world), Some(UseAction::Locked("Red key")));
    assert_eq!((game.count(|event| *event == Event::Locked { key: "Red key".into() }), game.heard("rattle")), (1, 1));
    game.hold(still().moving(-1.0, 0.0), 0.7);
    game.hold(forward(), 1.5);
    assert_eq!(game.drawn(door), Some(DOOR));
    game.press_use();
    game.wait(1.1);
    assert_eq!(game.drawn(door), Some(DOOR + Vec3::X * 2.0));
}

#[test]
fn a_door_that_swings_pushes_the_player_aside() {
    let mut test = TestLevel::new();
    let door = door(&mut test, "swing: (0, -90, 0), pivot: (-0.5, 0, 0)");
    let mut game = test.play();
    game.hold(forward(), 1.0);
    game.press_use();
    game.wait(1.5);
    assert!(game.drawn(door).unwrap().distance(vec3(31.0, 0.0, 39.0)) < 0.001);
    assert!(game.feet().x < 31.0 && game.health() == 100.0);
}

#[test]
fn a_door_opens_on_approach_and_stays_open_while_the_player_is_near() {
    let mut test = TestLevel::new();
    test.start(vec3(32.0, 0.0, 44.0));
    let door = door(&mut test, "slide: (2, 0, 0), seconds: 0.3, opens: OnApproach, returns_after: 0.5");
    let mut game = test.play();
    game.wait(1.0);
    assert_eq!(game.drawn(door), Some(DOOR));
    game.until(forward(), 1.3, |game| game.feet().z < 38.5).unwrap();
    game.wait(3.0);
    assert_eq!(game.heard("creak"), 1);
    game.hold(forward(), 2.0);
    assert_eq!(game.drawn(door), Some(DOOR));
}

#[test]
fn what_closes_on_the_player_never_crushes_them() {
    for (opens, reopens) in [("OnUse", true), ("ByTrigger", false)] {
        let mut test = TestLevel::new();
        let door = door(&mut test, &format!("slide: (0, 3, 0), opens: {opens}"));
        test.trigger("actions: [Open(Object(#)), Wait(3), Close(Object(#))]", &[door, door]);
        let mut game = test.play();
        game.wait(1.0);
        game.until(still().moving(0.3, 0.0), 2.0, |game| game.feet().z < 38.15).unwrap();
        game.wait(4.0);
        assert_near(game.drawn(door).unwrap().y, if reopens { 3.0 } else { 1.85 }, 0.06);
        assert_near(game.feet().y, 0.0, 0.001);
        game.hold(forward(), 1.5);
        assert_eq!(game.drawn(door) == Some(DOOR), !reopens);
    }
}

#[test]
fn a_lift_carries_its_riders_without_a_jolt_and_returns_when_left() {
    let mut test = TestLevel::new();
    let lift = lift(&mut test, "slide: (0, 6, 0), seconds: 2, opens: OnRide, returns_after: 1", vec3(32.0, 0.0, 37.0));
    test.block(vec3(32.0, 0.0, 25.0), vec3(3.0, 6.2, 20.9));
    let rider = test.enemy("dummy", vec3(33.0, 0.2, 36.5));
    let mut game = test.play();
    game.until(forward(), 1.0, |game| game.feet().z < 38.2).unwrap();
    game.watch(still(), 5.0, |game| {
        assert!(game.player().on_ground);
        assert_near(game.feet().y - game.drawn(lift).unwrap().y, 0.204, 0.004);
        assert_near(game.character(rider).feet.y, game.feet().y, 0.004);
    });
    assert_near(game.feet().y, 6.2, 0.01);
    game.hold(forward(), 1.0);
    game.wait(3.5);
    assert_near(game.feet().y, 6.2, 0.01);
    assert_near(game.character(rider).feet.y, 0.2, 0.01);
}

#[test]
fn a_platform_goes_to_and_fro_with_the_player_on_it() {
    let mut test = TestLevel::new();
    let platform = lift(&mut test, "slide: (10, -2, 0), seconds: 2, opens: Always", vec3(32.0, 4.0, 40.0));
    test.start(vec3(32.5, 4.2, 40.0));
    let (mut game, mut farthest) = (test.play(), 0.0_f32);
    game.watch(still(), 6.5, |game| {
        assert!(game.feet().distance(game.drawn(platform).unwrap() + vec3(0.5, 0.2, 0.0)) < 0.01);
        farthest = farthest.max(game.feet().x);
    });
    assert_near(farthest, 42.5, 0.01);
    assert_near(game.feet().x, 32.5, 0.01);
}

#[test]
fn a_lift_stops_short_of_pressing_its_rider_into_a_ceiling() {
    let mut test = TestLevel::new();
    let lift = lift(&mut test, "slide: (0, 6, 0), opens: ByTrigger", vec3(32.0, 0.0, 40.0));
    test.add(r#"Prop(model: "cube.obj")"#, vec3(32.0, 4.0, 40.0), vec3(8.0, 0.05, 8.0));
    test.trigger("actions: [Open(Object(#))]", &[lift]);
    let mut game = test.play();
    game.wait(3.0);
    assert!((2.0..2.2).contains(&game.feet().y) && game.player().on_ground, "{}", game.feet());
}
