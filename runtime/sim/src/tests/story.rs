//! The story's rules, run without bodies.

use super::harness::*;
use crate::{
    TICK,
    story::{StoryIndex, StorySim, StorySlice},
};

#[test]
fn a_story_that_skips_its_quiet_ticks_keeps_in_step_with_the_game() {
    let mut test = TestLevel::new();
    let motion = "Prop(motion: (slide: (0, 3, 0), seconds: 1.3, opens: ByTrigger, returns_after: 2.1))";
    let door = test.add(motion, vec3(10.0, 0.0, 10.0), Vec3::ONE);
    test.trigger(r#"when: Timer(7), repeats: true, actions: [Open(Object(#)), Wait(2.5), Add("rounds", 1)]"#, &[door]);
    test.trigger(r#"when: VariableChanged("rounds"), repeats: true, actions: [Wait(0.4), Take(health: 7)]"#, &[]);
    test.trigger(r#"when: Timer(30), conditions: [AtLeast("rounds", 3)], actions: [Wait(3), Win]"#, &[]);
    let mut game = test.play();
    let world = game.world.clone();
    let slice = StorySlice::of_level(&world, &StoryIndex::new(&world));
    let mut story = StorySim::new(&world, &slice, &game.state);
    for ticks in [433, 61, 97, 130, 7, 700, 411, 300] {
        story.wait((ticks as f32 - 0.5) * TICK);
        for _ in 0..ticks {
            game.tick(still());
        }
        let (ours, real) = (story.state(), &game.state);
        assert_eq!(
            (ours.variable("rounds"), ours.inventory(), ours.outcome()),
            (real.variable("rounds"), real.inventory(), real.outcome())
        );
        assert!(ours.outcome().is_some() || (ours.motion_of(door).open - real.motion_of(door).open).abs() < 0.02);
    }
    assert!(story.state().outcome().is_some() && story.news().steps < 200, "{} steps", story.news().steps);
}

#[test]
fn a_slice_leaves_out_what_cannot_affect_the_way_or_the_ending() {
    let mut test = TestLevel::new();
    let [plate, ambush] = [10.0, 20.0].map(|x| test.add("Zone", vec3(x, 0.0, 10.0), Vec3::ONE));
    let [guard, extra] = [10.0, 20.0].map(|x| test.enemy("dummy", vec3(x, 0.0, 20.0)));
    let key = test.pickup("key", vec3(30.0, 0.0, 10.0));
    let counts =
        test.trigger(r#"when: Entered(#), conditions: [Gone(Object(#))], actions: [Set("a", 1)]"#, &[plate, guard]);
    let wins = test.trigger(r#"when: VariableChanged("a"), actions: [Win]"#, &[]);
    test.trigger(r#"when: Entered(#), actions: [Spawn(Object(#)), Set("b", 1), Checkpoint]"#, &[ambush, extra]);
    let world = test.world();
    let slice = StorySlice::of_level(&world, &StoryIndex::new(&world));
    assert_eq!(Vec::from_iter(slice.triggers()), [counts, wins]);
    assert_eq!([plate, guard, ambush, extra, key].map(|id| slice.tracks(id)), [true, true, false, false, false]);
}
