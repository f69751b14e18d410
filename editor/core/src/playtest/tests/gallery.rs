//! The gallery template: the bot wins it, its scripts do what they say, and it can be saved at any moment.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use proptest::prelude::*;
use ridgeline_formats::{
    assets::Assets,
    io::store::{self, RealDisk},
    project::{Id, Level, Project, behaviours::BehaviourKind},
    text,
};
use ridgeline_sim::{
    Command, Event, Save, Setup, State, WeaponSwitch, World,
    angles::{pitch_of, yaw_of},
    view::HudLine,
};

use super::harness::play;
use crate::{
    checks::{Check, check_project},
    playtest::PlaytestLevel,
};

struct GalleryLevel {
    level: Level,
    course: PlaytestLevel,
    /// Made apart, as it is when a game is started again.
    other_world: World,
    win: Vec<Command>,
}

static GALLERY: LazyLock<[GalleryLevel; 3]> = LazyLock::new(|| {
    let files = Arc::new(ridgeline_assets::gallery());
    let project = Project::read(&*files).unwrap();
    let assets = Assets::new(files.clone(), project.imports.clone());
    ["behaviours", "scripts", "lights"].map(|name| {
        let level = Level::read(&*files, name).unwrap();
        let world = || World::new(&level, &project.definitions, &assets);
        let course = PlaytestLevel::new(name, &level, world().into());
        let win = play(&course, 0).replay(&course).commands;
        GalleryLevel { other_world: world(), level, course, win }
    })
});

impl GalleryLevel {
    fn named(&self, name: &str) -> Id {
        *self.level.objects.iter().find(|(_, object)| object.name == name).unwrap_or_else(|| panic!("no {name}")).0
    }

    /// The player stands so far from the entrance of a room, and faces along it.
    fn enter(&self, room: &str, right: f32, ahead: f32) -> Game<'_> {
        let sign = &self.level.objects[&self.named(&format!("Sign: {room}"))];
        let (feet, yaw) = (sign.point(Vec3::new(-2.4 - right, 0.0, ahead - 4.0)), sign.rotation.y - 180.0);
        let (world, look) = (&**self.course.world(), Command::default().looking(yaw, 0.0));
        let mut game =
            Game { world, state: State::new(world, Setup { start: Some((feet, yaw)), ..Setup::default() }), look };
        game.hold(look, 0.1);
        game
    }
}

struct Game<'a> {
    world: &'a World,
    state: State,
    look: Command,
}

impl Game<'_> {
    fn hold(&mut self, command: Command, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.state.step(self.world, &command, &mut Vec::new()));
        assert_eq!(self.state.script_failures().next(), None);
    }

    fn feet(&self) -> Vec3 {
        self.state.player(self.world).feet
    }

    fn aim(&self, point: Vec3) -> Command {
        let offset = point - self.state.camera_view(self.world, 1.0).position;
        Command::default().looking(yaw_of(offset), pitch_of(offset))
    }
}

#[test]
fn every_behaviour_has_a_room_and_the_checks_find_no_fault() {
    let objects = || GALLERY[0].level.objects.values();
    for &kind in BehaviourKind::ALL {
        assert!(objects().any(|object| object.behaviour(kind).is_some() && !object.group.is_empty()), "{kind:?}");
    }
    let folder = tempfile::tempdir().unwrap();
    store::commit(&RealDisk, folder.path(), &ridgeline_assets::gallery()).unwrap();
    let found = Vec::from_iter(check_project(folder.path(), &RealDisk).unwrap().into_iter().map(|it| it.problem));
    // No search of a navigation grid knows where a grappling hook leads.
    assert!(
        matches!(&found[..], [only] if only.check == Check::NotChecked && only.message.contains("script")),
        "{found:#?}"
    );
}

#[test]
fn the_bot_wins_every_level() {
    for (level, seed) in GALLERY.iter().flat_map(|level| (1..3).map(move |seed| (level, seed))) {
        let run = play(&level.course, seed);
        assert!(run.is_won(), "{}, seed {seed}: {:?}", level.course.name, run.failure);
    }
}

#[test]
fn a_double_jump_gets_up_a_ledge_that_one_jump_does_not() {
    for jumps in [1, 2] {
        let mut game = GALLERY[1].enter("Double jump", 3.5, 9.0);
        let forward = game.look.moving(1.0, 0.0);
        for index in 0..3 {
            game.hold(Command { jump: index < jumps, ..forward }, 0.1);
            game.hold(forward, 0.25);
        }
        game.hold(game.look, 0.7);
        assert_eq!(game.feet().y > 1.9, jumps == 2, "{}", game.feet());
    }
}

#[test]
fn the_grappling_hook_pulls_the_player_onto_a_pillar() {
    let mut game = GALLERY[1].enter("Grappling hook", -3.5, 2.0);
    let top = GALLERY[1].enter("Grappling hook", -3.5, 10.0).feet() + Vec3::Y * 3.5;
    let aim = game.aim(top);
    game.hold(aim, 0.1);
    assert!((0..180).any(|_| {
        game.hold(Command { ability: true, ..aim.moving(0.5, 0.0) }, 0.02);
        game.state.player(game.world).on_ground && (game.feet().y - 4.0).abs() < 0.1
    }));
}

#[test]
fn time_moves_only_when_the_player_does() {
    let [still, moving] = [0.0, 1.0].map(|speed| {
        let mut game = GALLERY[1].enter("Still time", 0.0, 3.0);
        let drones = |game: &Game| Vec::from_iter(game.state.characters(game.world).map(|it| it.feet));
        let before = drones(&game);
        (0..4).for_each(|turn| game.hold(game.look.moving(0.0, speed * if turn % 2 == 0 { 1.0 } else { -1.0 }), 0.9));
        drones(&game).iter().zip(before).map(|(now, then)| now.distance(then)).sum::<f32>()
    });
    assert!(moving > 2.0 && still < moving * 0.1, "{still} and {moving}");
}

#[test]
fn the_shop_sells_only_to_a_player_with_the_points() {
    let mut game = GALLERY[1].enter("Shop", 0.0, 4.0);
    game.hold(game.look.moving(1.0, 0.0), 1.0);
    let keeper = game.state.position_of(game.world, GALLERY[1].named("Shopkeeper")).unwrap();
    game.hold(game.aim(keeper).moving(1.0, 0.0), 0.6);
    for choice in [1, 2] {
        game.hold(game.aim(keeper), 0.5);
        game.hold(Command { interact: true, ..game.aim(keeper) }, 0.1);
        game.hold(Command { switch: Some(WeaponSwitch::Slot(choice)), ..game.aim(keeper) }, 0.02);
    }
    let inventory = game.state.inventory();
    assert_eq!((game.state.variable("score"), inventory.armour, inventory.ammunition["bullets"]), (0, 50.0, 240));
}

#[test]
fn the_shield_takes_damage_first_and_comes_back() {
    let shield = |game: &Game| {
        let mut lines = game.state.hud_lines(game.world).into_iter();
        lines
            .find_map(
                |line| if let HudLine::Bar { title: "Shield", fraction, .. } = line { Some(fraction) } else { None },
            )
            .unwrap()
    };
    let mut game = GALLERY[1].enter("Shields", 0.0, 8.0);
    assert!((0..200).any(|_| {
        game.hold(game.look, 0.1);
        shield(&game) < 0.8
    }));
    assert_eq!(game.state.inventory().health, 100.0);
    game.state.set_invulnerable(true);
    game.hold(game.look, 6.0);
    assert_eq!(shield(&game), 1.0);
}

#[test]
fn the_boss_fires_rings_of_shots() {
    let mut game = GALLERY[1].enter("Boss", 0.0, 5.0);
    game.hold(game.look, 2.6);
    assert_eq!(game.state.projectiles(game.world, 1.0).count(), 10);
}

/// Mashes every button, and stays about where it is.
fn random_commands(seed: u64) -> Vec<Command> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut next = || {
        let [jump, fire, second_fire, ability, interact] = [0.4, 0.3, 0.2, 0.3, 0.3].map(|it| random.f32() < it);
        let switch = random.bool().then(|| WeaponSwitch::Slot(random.u8(0..9)));
        let buttons = Command { jump, fire, second_fire, ability, interact, switch, ..Command::default() };
        [buttons.moving(random.f32(), random.f32() - 0.5).looking(random.f32() * 360.0, random.f32() * 40.0 - 15.0); 15]
    };
    (0..8).flat_map(|_| next()).collect()
}

fn run(world: &World, state: &mut State, commands: &[Command]) -> Vec<Event> {
    let mut events = Vec::new();
    commands.iter().for_each(|command| state.step(world, command, &mut events));
    events
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ridgeline_test_support::seeded(2) })]

    /// Every second and a half of the bot's way through all the rooms, the game goes on both as it did and at random.
    #[test]
    fn saving_and_loading_in_any_room_changes_nothing(seed: u64, first in 0..90_usize) {
        for GalleryLevel { course, other_world, win, .. } in GALLERY.iter() {
            let (world, (before, rest)) = (course.world(), win.split_at(first));
            let mut unbroken = State::new(world, Setup::default());
            run(world, &mut unbroken, before);
            for (index, stretch) in (0..).zip(rest.chunks(90)) {
                let bytes = text::write("save", &unbroken.to_save(world), 1).unwrap();
                let mut loaded = State::from_save(other_world, &text::read::<Save>("save", &bytes).unwrap()).unwrap();
                let ([mut astray, mut loaded_astray], random) = ([unbroken.clone(), loaded.clone()], random_commands(seed ^ index));
                prop_assert_eq!(run(world, &mut astray, &random), run(other_world, &mut loaded_astray, &random));
                prop_assert_eq!(run(world, &mut unbroken, stretch), run(other_world, &mut loaded, stretch));
                prop_assert_eq!([astray.hash(), unbroken.hash()], [loaded_astray.hash(), loaded.hash()]);
                prop_assert_eq!(astray.script_failures().next(), None);
            }
            prop_assert!(unbroken.outcome().is_some());
        }
    }
}
