//! The behaviours that the browser lists, each with a look. They are laid out for a designer who looks along -Z.

use std::sync::Arc;

use glam::{Vec3, vec3};
use ridgeline_formats::{
    AssetPath,
    brush::shape::{PropShape, ShapeKind},
    project::{
        Definitions, Id,
        behaviours::{Behaviour, BehaviourKind, Button, Countdown, Hurt, Keypad, PowerUp, PowerUpEffect, SequenceLock},
        definitions::Explosion,
        object::{Breakable, DoorMotion, Object, ObjectKind, OpenMode, Prop},
        prefab::Prefab,
        story::Target,
    },
};

use super::defaults::{sound, working};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BehaviourPreset {
    pub title: &'static str,
    pub description: &'static str,
    pub prefab: Arc<Prefab>,
}

/// The objects' ids count from 1. Each that behaves and has no name takes the title.
fn preset(
    title: &'static str,
    description: &'static str,
    objects: impl IntoIterator<Item = Object>,
) -> BehaviourPreset {
    let named = |mut object: Object| {
        if object.name.is_empty() && object.is_dynamic() {
            object.name = title.into();
        }
        object
    };
    let objects = (1..).map(Id).zip(objects.into_iter().map(named)).collect();
    BehaviourPreset { title, description, prefab: Arc::new(Prefab { objects, ..Prefab::default() }) }
}

fn model(file: &str) -> Object {
    Object::new(ObjectKind::Prop(Prop { model: AssetPath::join("assets", file), ..Prop::default() }), Vec3::ZERO)
}

/// One that is turned towards the designer.
fn facing(file: &str) -> Object {
    Object { rotation: Vec3::Y * 180.0, ..model(file) }
}

fn block(surface: &str, size: Vec3) -> Object {
    let texture = AssetPath::join("assets/surfaces", &format!("{surface}.png"));
    Object::shape(
        PropShape { local_texture: surface == "conveyor", ..PropShape::new(ShapeKind::Block, texture) },
        Vec3::ZERO,
        size,
    )
}

fn zone(size: Vec3) -> Object {
    Object { scale: size, ..Object::new(ObjectKind::Zone, Vec3::ZERO) }
}

fn at(position: Vec3, object: Object) -> Object {
    Object { position, ..object }
}

fn with(behaviour: Behaviour, object: Object) -> Object {
    Object { behaviours: vec![behaviour], ..object }
}

fn moving(motion: DoorMotion, mut object: Object) -> Object {
    if let ObjectKind::Prop(prop) = &mut object.kind {
        prop.motion = Some(motion.into());
    }
    object
}

fn breakable(health: f32, explosion: Option<Explosion>, mut object: Object) -> Object {
    if let ObjectKind::Prop(prop) = &mut object.kind {
        prop.breakable = Some(Breakable { health, explosion, ..Breakable::default() }.into());
    }
    object
}

fn always(seconds: f32) -> DoorMotion {
    DoorMotion { seconds, opens: OpenMode::Always, ..DoorMotion::default() }
}

/// A gate, and the arch that it stands in.
fn gate() -> [Object; 2] {
    let motion =
        DoorMotion { slide: vec3(0.0, -4.5, 0.0), seconds: 1.5, opens: OpenMode::ByTrigger, ..DoorMotion::default() };
    let behind = |file| at(Vec3::NEG_Z * 4.0, facing(file));
    [moving(motion, Object { name: "Gate".into(), ..behind("props/portcullis.3ds") }), behind("props/gateway.3ds")]
}

fn switch(file: &str, button: Button) -> Object {
    with(Behaviour::Button(Button { sound: sound("switch"), ..button }), facing(file))
}

fn sequence_lock() -> BehaviourPreset {
    let lever = |number: u8| Object {
        name: format!("Lever {number}"),
        ..at(Vec3::X * (f32::from(number) - 2.0) * 2.5, switch("props/lever.mdl", Button::default()))
    };
    let lock = SequenceLock { switches: [3, 4, 5].map(Id).into(), sound: sound("key"), ..SequenceLock::default() };
    let [gate, arch] = gate();
    let objects = [with(Behaviour::SequenceLock(lock), gate), arch, lever(1), lever(2), lever(3)];
    preset("Sequence lock", "Three levers that open a gate when they are pulled in order.", objects)
}

fn power_up(title: &'static str, about: &'static str, effect: PowerUpEffect, strength: f32) -> BehaviourPreset {
    let settings = PowerUp { effect, strength, title: title.into(), sound: sound("power_up"), ..PowerUp::default() };
    preset(title, about, [with(Behaviour::PowerUp(settings), model("props/power_up.3ds"))])
}

impl BehaviourPreset {
    pub fn all(definitions: &Definitions) -> Vec<Self> {
        use BehaviourKind as Kind;
        let usual = |kind, object| with(working(kind, definitions), object);
        let plain = |kind: Kind, object| preset(kind.title(), kind.description(), [usual(kind, object)]);
        let lava = Behaviour::Hurt(Hurt { fire: true, sound: sound("sizzle"), ..Hurt::default() });
        let path = DoorMotion { path: vec![Vec3::NEG_Z * 8.0], slide: vec3(6.0, 2.0, -8.0), ..always(6.0) };
        let spin = DoorMotion { swing: Vec3::Y * 360.0, loops: true, ..always(8.0) };
        let slam = DoorMotion { slide: vec3(0.0, -2.9, 0.0), crush: 60.0, ..always(0.8) };
        let aside = DoorMotion { slide: Vec3::X * 1.9, seconds: 1.5, ..DoorMotion::default() };
        let blast = Explosion { damage: 20.0, radius: 3.0, sound: sound("explosion"), ..Explosion::default() };
        let shot = Button { pressed: false, shot: true, ..Button::default() };
        let keypad = Keypad { activates: Some(Target::Object(Id(2))), sound: sound("key"), ..Keypad::default() };
        let keypad = [with(Behaviour::Keypad(keypad), facing("props/keypad.3ds"))].into_iter().chain(gate());
        let clock = Behaviour::Countdown(Countdown { seconds: 30.0, finish: Id(2), ..Countdown::default() });
        let room = vec3(4.0, 3.0, 4.0);
        let race = [with(clock, zone(room)), Object { name: "Finish".into(), ..at(Vec3::NEG_Z * 12.0, zone(room)) }];
        vec![
            preset("Lava", "Burns whoever touches it.", [with(lava, block("lava", vec3(6.0, 0.15, 6.0)))]),
            plain(Kind::Hurt, zone(room)),
            plain(Kind::Teleporter, model("props/teleporter.3ds")),
            plain(Kind::JumpPad, model("props/jump_pad.3ds")),
            plain(Kind::Conveyor, block("conveyor", vec3(2.0, 0.2, 8.0))),
            plain(Kind::Wind, zone(vec3(4.0, 4.0, 10.0))),
            sequence_lock(),
            preset("Keypad", "Opens a gate for the right code, which is 1234 until you change it.", keypad),
            preset("Button", "Sets something off when it is pressed.", [switch("props/button.mdl", Button::default())]),
            preset("Lever", "Sets something off when it is pulled.", [switch("props/lever.mdl", Button::default())]),
            preset("Target", "Sets something off when it is shot.", [switch("props/target.3ds", shot)]),
            preset(
                "Platform",
                "Carries whoever stands on it along a path.",
                [moving(path, block("plates", vec3(3.0, 0.25, 3.0)))],
            ),
            preset("Rotator", "Turns round and round.", [moving(spin, block("hazard", vec3(8.0, 0.3, 1.5)))]),
            preset(
                "Crusher",
                "Slams down on whoever is below it.",
                [at(Vec3::Y * 3.0, moving(slam, block("hazard", vec3(3.0, 1.5, 3.0))))],
            ),
            plain(Kind::Collapse, block("cracked", vec3(2.0, 0.25, 2.0))),
            plain(Kind::Turret, breakable(80.0, Some(blast), facing("props/sentry.3ds"))),
            plain(Kind::Trap, facing("props/trap.3ds")),
            plain(Kind::Camera, breakable(15.0, None, facing("props/camera.3ds"))),
            plain(Kind::Spawner, zone(room)),
            preset("Countdown", "Starts a clock that the player must beat to the finish zone.", race),
            preset(
                "Secret",
                "A place that counts in the level's summary once it is found.",
                [usual(Kind::Secret, zone(room))],
            ),
            preset(
                "Hidden door",
                "A piece of wall that opens with no prompt, and counts as a secret.",
                [usual(Kind::Secret, moving(aside, block("masonry", vec3(2.0, 3.0, 0.4))))],
            ),
            plain(Kind::Note, facing("props/lectern.3ds")),
            plain(Kind::Sign, facing("props/signpost.3ds")),
            preset("Coin", "Adds to the score.", [usual(Kind::Score, model("pickups/coin.3ds"))]),
            power_up(
                "Triple damage",
                "A power-up: shots hurt three times as much for a while.",
                PowerUpEffect::Damage,
                3.0,
            ),
            power_up("Speed", "A power-up: the player runs faster for a while.", PowerUpEffect::Speed, 1.6),
            power_up("High jump", "A power-up: the player jumps higher for a while.", PowerUpEffect::Jump, 3.0),
            power_up(
                "Protection",
                "A power-up: the player takes less damage for a while.",
                PowerUpEffect::Protection,
                4.0,
            ),
            power_up("Regeneration", "A power-up: the player heals for a while.", PowerUpEffect::Regeneration, 5.0),
        ]
    }
}
