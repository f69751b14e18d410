use ridgeline_formats::project::{
    light::{CarriedLight, Lamp, LampMode, Light, Torch},
    object::ObjectKind,
};

use super::{harness::*, saves::reload};

const AHEAD: Vec3 = vec3(32.0, 0.0, 34.0);

fn lamp(game: &Game, id: Id) -> Option<Lamp> {
    game.state.lamps(&game.world, 1.0).find(|lit| lit.0 == id).map(|lit| lit.1)
}

fn carried(offset: Vec3) -> Option<Box<CarriedLight>> {
    Some(CarriedLight { offset, ..CarriedLight::default() }.into())
}

#[test]
fn triggers_switch_a_light_and_a_save_keeps_it_so() {
    let mut test = TestLevel::new();
    let light = test.add("Light(switchable: true)", AHEAD, Vec3::ONE);
    test.object(light).off = true;
    let actions = ["TurnOn", "TurnOff", "Toggle", "Toggle", "Toggle", "Remove", "Spawn"];
    let listed = actions.map(|action| format!("Wait(1), {action}(Object(#))")).join(", ");
    test.trigger(&format!("actions: [{listed}]"), &[light; 7]);
    let mut game = test.play();
    game.wait(0.5);
    for is_lit in [false, true, false, true, false, true, false, true] {
        game = reload(&game, test.world());
        assert_eq!(lamp(&game, light).map(|lamp| lamp.mode), is_lit.then_some(LampMode::Switched));
        game.wait(1.0);
    }
}

#[test]
fn how_a_light_looks_is_no_part_of_the_levels_hash() {
    let mut test = TestLevel::new();
    let light = test.add("Light(switchable: true)", AHEAD, Vec3::ONE);
    let (post, soldier) = (test.block(Vec3::ONE, Vec3::ONE), test.enemy("soldier", vec3(9.0, 0.0, 9.0)));
    test.trigger("actions: [Toggle(Object(#))]", &[light]);
    let before = test.world().content_hash();
    test.object(light).kind =
        ron("Light(switchable: true, brightness: 4, colour: (1, 2, 3), cone: 30, flicker: Pulse)");
    [post, soldier].into_iter().for_each(|id| test.object(id).light = carried(Vec3::Y));
    test.definitions.player.torch = Some(Torch::default());
    assert_eq!(test.world().content_hash(), before);
    test.object(light).kind = ObjectKind::Light(Light::default());
    assert_ne!(test.world().content_hash(), before);
}

#[test]
fn a_lamp_that_is_shot_goes_out_and_lets_light_past() {
    let mut test = TestLevel::new();
    let prop = test.add("Prop(breakable: (health: 1))", AHEAD, vec3(1.0, 2.0, 1.0));
    test.object(prop).light = carried(Vec3::Y);
    let mut game = test.play();
    game.wait(1.0);
    assert_eq!(lamp(&game, prop).map(|it| (it.position, it.mode)), Some((AHEAD + Vec3::Y * 2.0, LampMode::Switched)));
    assert_eq!(game.state.openness(&game.world, 1.0).count(), 0);
    game.shoot(AHEAD + Vec3::Y);
    game.wait(0.5);
    assert_eq!(lamp(&game, prop), None);
    assert_eq!(Vec::from_iter(game.state.openness(&game.world, 1.0)), [(prop, 1.0)]);
}

#[test]
fn a_door_and_an_enemy_carry_their_lights() {
    let mut test = TestLevel::new();
    let door = test.add("Prop(motion: (slide: (0, 4, 0), seconds: 2, opens: ByTrigger))", Vec3::splat(5.0), Vec3::ONE);
    let soldier = test.enemy("soldier", vec3(32.0, 0.0, 2.0));
    [door, soldier].into_iter().for_each(|id| test.object(id).light = carried(Vec3::Y));
    test.trigger("actions: [Open(Object(#)), Alert(Object(#))]", &[door, soldier]);
    let mut game = test.play();
    game.wait(1.0);
    assert_near(game.state.openness(&game.world, 1.0).next().unwrap().1, 0.5, 0.03);
    assert_near(lamp(&game, door).unwrap().position.y, 8.0, 0.15);
    let (held, feet) = (lamp(&game, soldier).unwrap(), game.character(soldier).feet);
    assert!(feet.z > 2.2 && held.position.abs_diff_eq(feet + Vec3::Y, 0.01) && held.mode == LampMode::Moving);
}

#[test]
fn a_press_switches_the_torch_if_the_game_has_one() {
    for torch in [None, Some(Torch::default())] {
        let mut test = TestLevel::new();
        test.definitions.player.torch.clone_from(&torch);
        let mut game = test.play();
        for expected in [torch.as_ref(), None] {
            game.hold(Command { torch: true, ..still() }, 0.2);
            game.wait(0.1);
            game = reload(&game, test.world());
            assert_eq!(game.state.torch(&game.world), expected);
        }
    }
}
