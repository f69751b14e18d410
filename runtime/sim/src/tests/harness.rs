//! Builds a level in a few lines, and plays it.

use std::sync::LazyLock;

pub(super) use glam::{Vec3, vec3};
pub(super) use ridgeline_formats::project::Id;
use ridgeline_formats::{
    assets::Assets,
    project::{
        Definitions, Heights, Level,
        object::Object,
        waypoint::{Waypoint, WaypointLink},
    },
    text,
};
use serde::de::DeserializeOwned;

pub(super) use crate::{
    Command, Event, Outcome, Setup, State, WeaponSwitch, World,
    view::{Activity, ActivityReason, CameraView, CharacterView, PlayerView},
};
use crate::{TICKS_PER_SECOND, maths, walk_tester::WalkTester};

pub(super) static ASSETS: LazyLock<Assets> = LazyLock::new(super::models::assets);

/// Round numbers, so that the kit can be tuned without touching a test.
const DEFINITIONS: &str = r#"(
    player: (
        loadout: (weapons: ["club", "scatter", "rocket", "grenade", "gun"], ammunition: {"bullets": 25, "bombs": 10}),
        sounds: (footsteps: ["left", "right"], jump: "jump", land: "land", hurt: "ouch", death: "death"),
    ),
    weapons: {
        "club": (slot: 1, shot: (delivery: Melee, damage: 30, range: 1.5), interval: 0.5, noise: 0),
        "gun": (slot: 2, shot: (damage: 10), interval: 0.11, ammunition: "bullets", magazine: 10, reload_seconds: 1,
            recoil: 0, sounds: (fire: "bang", empty: "click")),
        "scatter": (slot: 3, shot: (damage: 5, pellets: 10, spread: 5), automatic: false, recoil: 4),
        "rocket": (slot: 4, interval: 1, recoil: 0, ammunition: "bombs",
            shot: (damage: 0, delivery: Projectile(model: "cube.obj", explosion: (damage: 100, radius: 5, push: 12)))),
        "grenade": (slot: 4, interval: 1, recoil: 0, ammunition: "bombs",
            shot: (delivery: Projectile(speed: 15, gravity: 1, bounce: 0.5, fuse: 3, explosion: (), bounce_sound: "clink"))),
        "laser": (slot: 6),
    },
    ammunition: {"bullets": (most: 50)},
    keys: {"red": (title: "Red key")},
    pickups: {
        "health": (title: "Bandage", gives: (health: 25)), "armour": (gives: (armour: 50)), "key": (gives: (keys: ["red"])),
        "bullets": (gives: (ammunition: {"bullets": 20})), "laser": (gives: (weapons: ["laser"])),
    },
    enemies: {
        "dummy": (health: 200, sight_range: 0, hearing: 0, pain_chance: 0, walk_speed: 0, run_speed: 0),
        "soldier": (health: 50, pain_chance: 0, attacks: [(shot: (damage: 5))], drops: ["bullets"], sounds: (alert: "hey")),
        "brute": (health: 100, pain_chance: 0, preferred_range: 0.5, search_seconds: 30,
            attacks: [(range: (0, 1), shot: (delivery: Melee, damage: 5, range: 1.2))]),
        "leaper": (height: 1, eye_height: 0.8, preferred_range: 5,
            attacks: [(range: (3, 7), leap: 12, shot: (delivery: Melee, damage: 15, range: 0.8))]),
        "bat": (locomotion: Fly, height: 0.8, preferred_range: 1,
            attacks: [(range: (0, 3), shot: (delivery: Projectile(speed: 15), damage: 5))]),
        "fish": (locomotion: Swim, height: 0.5, preferred_range: 0.3,
            attacks: [(range: (0, 1), shot: (delivery: Melee, damage: 5, range: 1.2))]),
        "robot": (model: "robot.mdl", health: 200, pain_chance: 0, attacks: [(shot: (damage: 1))], sounds: (footstep: "clank")),
        "friend": (side: Friendly, follows: true, run_speed: 6, health: 500, attacks: [(shot: (damage: 20))]),
    },
    sounds: (locked: "rattle", door: "creak", dialogue: "blip"),
    music: (calm: "calm", combat: "combat"),
)"#;

pub(super) fn ron<T: DeserializeOwned>(text: &str) -> T {
    text::read("test", text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text}"))
}

#[track_caller]
pub(super) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// Whether the player, heading straight from one place for the other, gets there.
pub(super) fn can_walk(world: &World, from: Vec3, to: Vec3) -> bool {
    WalkTester::player(world).walk(from, to).is_ok()
}

pub(super) fn forward() -> Command {
    Command::default().moving(1.0, 0.0)
}

pub(super) fn still() -> Command {
    Command::default()
}

/// Flat ground, 64 m square. The player starts at (32, 0, 40), and looks along -Z.
#[derive(Clone)]
pub(super) struct TestLevel {
    pub(super) level: Level,
    pub(super) definitions: Definitions,
    pub(super) setup: Setup,
}

impl TestLevel {
    pub(super) fn new() -> Self {
        static PARSED: LazyLock<Definitions> = LazyLock::new(|| ron(DEFINITIONS));
        let setup = Setup { start: Some((vec3(32.0, 0.0, 40.0), 0.0)), ..Setup::default() };
        Self { level: Level::default(), definitions: PARSED.clone(), setup }
    }

    pub(super) fn ground(&mut self, height: impl Fn(f32, f32) -> f32) {
        let terrain = &mut self.level.terrain;
        terrain.heights = Heights::from_fn(65, 65, |x, z| terrain.sample(height(x as f32, z as f32)));
    }

    pub(super) fn start(&mut self, feet: Vec3) {
        self.setup.start = Some((feet, 0.0));
    }

    fn next_id(&self) -> Id {
        Id(self.level.last_id().0 + 1)
    }

    pub(super) fn add(&mut self, kind: &str, position: Vec3, scale: Vec3) -> Id {
        let id = self.next_id();
        self.level.objects.insert(id, Object { scale, ..Object::new(ron(kind), position) });
        id
    }

    pub(super) fn object(&mut self, id: Id) -> &mut Object {
        self.level.objects.get_mut(&id).unwrap()
    }

    /// A box that stands on `position`.
    pub(super) fn block(&mut self, position: Vec3, size: Vec3) -> Id {
        self.add("Prop()", position, size)
    }

    pub(super) fn prop(&mut self, model: &str, position: Vec3) -> Id {
        self.add(&format!("Prop(model: {model:?})"), position, Vec3::ONE)
    }

    /// It faces +Z, towards where the player starts.
    pub(super) fn enemy(&mut self, kind: &str, position: Vec3) -> Id {
        let id = self.add(&format!("Enemy(kind: {kind:?})"), position, Vec3::ONE);
        self.object(id).rotation.y = 180.0;
        id
    }

    pub(super) fn pickup(&mut self, kind: &str, position: Vec3) -> Id {
        self.add(&format!("Pickup(kind: {kind:?})"), position, Vec3::ONE)
    }

    /// Each `#` stands for the next of `ids`.
    pub(super) fn trigger(&mut self, fields: &str, ids: &[Id]) -> Id {
        let text = ids.iter().fold(format!("({fields})"), |text, id| text.replacen('#', &id.0.to_string(), 1));
        let id = self.next_id();
        self.level.triggers.insert(id, ron(&text));
        id
    }

    /// Waypoints on the ground, each linked to the next.
    pub(super) fn trail(&mut self, places: &[(f32, f32)]) -> Vec<Id> {
        let mut ids = Vec::new();
        for &(x, z) in places {
            let id = self.next_id();
            let position = vec3(x, self.level.terrain.height_at(x, z), z);
            self.level.waypoints.insert(id, Waypoint { position, ..Default::default() });
            if let Some(&from) = ids.last() {
                self.link(from, id);
            }
            ids.push(id);
        }
        ids
    }

    pub(super) fn link(&mut self, from: Id, to: Id) {
        self.level.links.insert(self.next_id(), WaypointLink { from, to, ..Default::default() });
    }

    pub(super) fn world(&self) -> World {
        World::new(&self.level, &self.definitions, &ASSETS)
    }

    pub(super) fn play(&self) -> Game {
        self.play_with(&ASSETS)
    }

    pub(super) fn play_with(&self, assets: &Assets) -> Game {
        let world = World::new(&self.level, &self.definitions, assets);
        Game { state: State::new(&world, self.setup.clone()), world, events: Vec::new() }
    }
}

#[derive(Clone)]
pub(super) struct Game {
    pub(super) world: World,
    pub(super) state: State,
    /// All since the start, unless cleared.
    pub(super) events: Vec<Event>,
}

impl Game {
    pub(super) fn tick(&mut self, command: Command) {
        self.state.step(&self.world, &command, &mut self.events);
    }

    pub(super) fn hold(&mut self, command: Command, seconds: f32) {
        self.watch(command, seconds, |_| ());
    }

    /// Holds `command`, and calls `check` after each tick.
    pub(super) fn watch(&mut self, command: Command, seconds: f32, mut check: impl FnMut(&Self)) {
        self.until(command, seconds, |game| {
            check(game);
            false
        });
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        self.hold(still(), seconds);
    }

    /// Holds `command` until `done`, and returns how long that took, if it came within `seconds`.
    pub(super) fn until(&mut self, command: Command, seconds: f32, mut done: impl FnMut(&Self) -> bool) -> Option<f32> {
        let ticks = (1..=(seconds * TICKS_PER_SECOND as f32).round() as u32).find(|_| {
            self.tick(command);
            done(self)
        });
        ticks.map(|ticks| ticks as f32 / TICKS_PER_SECOND as f32)
    }

    pub(super) fn aim(&self, point: Vec3) -> Command {
        let offset = point - self.camera().position;
        still().looking(maths::yaw_of(offset), maths::pitch_of(offset))
    }

    /// One shot, once the weapon is ready.
    pub(super) fn shoot(&mut self, point: Vec3) {
        let (aim, ready) = (self.aim(point), crate::view::WeaponPhase::Ready);
        self.until(aim, 3.0, |game| game.state.held_weapon(&game.world, 1.0).is_some_and(|held| held.phase == ready))
            .unwrap();
        self.tick(Command { fire: true, ..aim });
        self.tick(aim);
    }

    pub(super) fn select(&mut self, slot: u8) {
        self.tick(Command { switch: Some(WeaponSwitch::Slot(slot)), ..still() });
        self.wait(1.0);
    }

    pub(super) fn press_use(&mut self) {
        self.tick(Command { interact: true, ..still() });
        self.tick(still());
    }

    pub(super) fn player(&self) -> PlayerView {
        self.state.player(&self.world)
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.player().feet
    }

    pub(super) fn camera(&self) -> CameraView {
        self.state.camera_view(&self.world, 1.0)
    }

    pub(super) fn health(&self) -> f32 {
        self.state.inventory().health
    }

    pub(super) fn character(&self, id: Id) -> CharacterView<'_> {
        self.state.characters(&self.world).find(|character| character.id == id).unwrap()
    }

    /// Where an object is drawn, if it is.
    pub(super) fn drawn(&self, id: Id) -> Option<Vec3> {
        let actor = self.state.actors(&self.world, 1.0).find(|actor| actor.object == Some(id))?;
        Some(actor.transform.translation.into())
    }

    pub(super) fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub(super) fn heard(&self, name: &str) -> usize {
        self.count(|event| matches!(event, Event::Sound { sound, .. } if &**sound == name))
    }

    /// Fails if the player moves at all while `command` is held.
    #[track_caller]
    pub(super) fn assert_at_rest(&mut self, command: Command) {
        let feet = self.feet();
        let moved = self.until(command, 1.0, |game| game.feet().distance(feet) > 0.001 || !game.player().on_ground);
        assert_eq!(moved, None, "from {feet} to {:?}", self.player());
    }
}
