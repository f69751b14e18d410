//! The gallery's rooms that need no script.

use glam::Vec3;
use ridgeline_formats::project::{
    behaviours::{
        Behaviour, Button, Camera, Collapse, Conveyor, Countdown, JumpPad, Keypad, Note, PowerUp, PowerUpEffect,
        Secret, SequenceLock, Spawner, Teleporter, Trap, Turret, Wave, Wind,
    },
    definitions::{Delivery, Faction, Items, Projectile, Shot},
    object::{Breakable, DoorMotion, ObjectKind, OpenMode, Patrol},
    story::{Question, Subject},
};

use super::rooms::{self, Exhibit, LENGTH, Room, SIDE, sound};
use crate::levels::tools::{
    LevelBuilder,
    triggers::{Action, Condition, Target, TriggerEvent, say},
};

const ROOMS: [Exhibit; 21] = [
    ("Button", "Press it to open the gate.", button),
    ("Target", "A button that is shot.", target),
    ("Sequence lock", "Middle, left, right.", sequence_lock),
    ("Note and keypad", "The code is written down.", keypad),
    ("Teleporter", "Step on it.", teleporter),
    ("Jump pad", "It throws you to its mark.", jump_pad),
    ("Conveyor and wind", "They carry enemies too.", conveyor_and_wind),
    ("Hurt zone", "Lava burns enemies too.", hurt_zone),
    ("Platform on a path", "Wait for it, and ride it.", platform),
    ("Rotator", "It sweeps you along.", rotator),
    ("Crusher", "Go as it rises.", crusher),
    ("Collapsing floor", "Keep moving.", collapsing_floor),
    ("Turret and trap", "The turret can be shot down.", turret_and_trap),
    ("Security camera", "If it sees you, a guard comes.", camera),
    ("Weapons", "The lance charges and zooms. The torch also freezes. Seekers home.", weapons),
    ("Enemy spawner", "The gate opens after two waves.", spawner),
    ("Secret and score", "One wall is not what it seems.", secret),
    ("Power-ups", "Each lasts twenty seconds.", power_ups),
    ("Sides", "They fight each other too.", sides),
    ("Questions", "Talk to the gatekeeper.", questions),
    ("Countdown", "Get out before it ends.", countdown),
];

pub(in crate::levels) fn lay_out(b: &mut LevelBuilder) {
    b.level.title = "Behaviours".into();
    b.level.briefing = "Everything here is made with no code.".into();
    rooms::build(b, &ROOMS, 7);
}

fn ahead(metres: f32) -> Vec3 {
    Vec3::NEG_Z * metres
}

fn button(room: &mut Room) {
    let button = Button { activates: room.gate_target(), sound: sound("switch"), ..Button::default() };
    room.prop("button.mdl", [3.0, 0.0, 17.0]).named("Button").behaving(Behaviour::Button(button));
}

fn target(room: &mut Room) {
    let button = Button {
        activates: room.gate_target(),
        pressed: false,
        shot: true,
        sound: sound("switch"),
        ..Button::default()
    };
    room.block("surfaces/brick", [3.0, 0.0, 17.0], [5.0, 3.0, 19.0]);
    room.prop("target", [4.0, 3.0, 17.4]).named("Target").behaving(Behaviour::Button(button));
}

fn sequence_lock(room: &mut Room) {
    let levers = [("Middle lever", 0.0), ("Left lever", -3.0), ("Right lever", 3.0)];
    let switches =
        levers.map(|(name, right)| room.prop("lever.mdl", [right, 0.0, 13.0]).named(name).removable().id).into();
    let gate = room.gate();
    room.b.object(gate).behaving(Behaviour::SequenceLock(SequenceLock {
        switches,
        sound: sound("objective"),
        ..SequenceLock::default()
    }));
}

fn keypad(room: &mut Room) {
    let note =
        Note { title: "To the night watch".into(), text: "The code is 2718 now. Please don't write it down.".into() };
    room.prop("lectern", [-3.0, 0.0, 12.0]).named("Note").behaving(Behaviour::Note(note));
    let keypad = Keypad { code: "2718".into(), activates: room.gate_target(), sound: sound("objective") };
    let keypad = room.prop("keypad", [2.6, 0.0, 18.5]).named("Keypad").behaving(Behaviour::Keypad(keypad)).id;
    room.b.on(TriggerEvent::Activated(keypad), "The code is right", [Action::Checkpoint]);
}

fn teleporter(room: &mut Room) {
    room.barrier(10.0, 4.0);
    let pad = Behaviour::Teleporter(Teleporter { to: ahead(7.0), sound: sound("teleport"), ..Teleporter::default() });
    room.b.prop("teleporter", room.at([0.0, 0.0, 7.5])).named("Teleporter").behaving(pad.clone());
    room.prop("teleporter", [4.5, 0.0, 13.5]).named("Teleporter back").behaving(pad);
}

fn jump_pad(room: &mut Room) {
    room.barrier(10.0, 3.0);
    let pad =
        Behaviour::JumpPad(JumpPad { height: 4.6, to: ahead(9.0), sound: sound("jump_pad"), ..JumpPad::default() });
    room.b.prop("jump_pad", room.at([0.0, 0.0, 6.5])).named("Jump pad").behaving(pad.clone());
    room.prop("jump_pad", [4.5, 0.0, 14.5]).named("Jump pad back").behaving(pad);
}

fn conveyor_and_wind(room: &mut Room) {
    let belt = room.block("surfaces/conveyor", [-1.5, 0.0, 5.0], [1.5, 0.2, 12.0]);
    belt.named("Conveyor").behaving(Behaviour::Conveyor(Conveyor::default()));
    let wind = room.zone("Wind", [13.0, 17.0]).behaving(Behaviour::Wind(Wind { velocity: Vec3::X * 3.0 })).id;
    let lever = room.prop("lever.mdl", [-4.0, 0.0, 10.0]).named("Wind lever").removable().id;
    let clip = |name: &str| Action::PlayClip(Target::Object(lever), name.into());
    let lull = [
        clip("on"),
        Action::TurnOff(Target::Object(wind)),
        Action::Wait(5.0),
        Action::TurnOn(Target::Object(wind)),
        clip("idle"),
    ];
    room.b.on(TriggerEvent::Used(lever), "The wind drops", lull).prompt("Stop the wind").repeating();
}

fn hurt_zone(room: &mut Room) {
    room.lava([-SIDE, 3.0], [7.0, 14.0], 80.0);
    room.b.enemy("stalker", "", Patrol::Stand, room.facing([-4.0, 0.0, 17.0]));
    room.b.on(TriggerEvent::PlayerHurt, "The first wound", [say("", "Triggers can wait for you to be hurt.")]);
    let aid = [
        say("", "And for your health to run low. Have some more."),
        Action::Give(Items { health: 50.0, ..Items::default() }),
    ];
    room.b.on(TriggerEvent::PlayerHealthBelow(0.3), "First aid", aid);
}

fn platform(room: &mut Room) {
    room.lava([-SIDE, SIDE], [6.0, 16.0], 200.0);
    let motion = DoorMotion {
        path: vec![Vec3::new(4.0, 0.0, -2.0), Vec3::new(-4.0, 0.0, -5.0)],
        slide: ahead(8.0),
        seconds: 5.0,
        opens: OpenMode::Always,
        returns_after: Some(2.0),
        ..DoorMotion::default()
    };
    let platform =
        room.block("surfaces/hazard", [-1.5, 0.1, 5.5], [1.5, 0.35, 8.5]).named("Platform").moving(motion).id;
    room.b.on(TriggerEvent::SteppedOn(platform), "All aboard", [say("", "Keep to the middle.")]);
}

fn rotator(room: &mut Room) {
    let motion = DoorMotion {
        swing: Vec3::Y * 360.0,
        seconds: 5.0,
        loops: true,
        opens: OpenMode::Always,
        ..DoorMotion::default()
    };
    room.block("surfaces/hazard", [0.9, 0.2, 11.75], [6.1, 1.1, 12.25]).named("Rotator").moving(motion);
    room.coin([5.0, 0.0, 10.5]);
}

fn crusher(room: &mut Room) {
    for [left, right] in [[-SIDE, -1.5], [1.5, SIDE]] {
        room.block("surfaces/brick", [left, 0.0, 10.0], [right, 4.5, 13.0]);
    }
    let motion = DoorMotion {
        slide: Vec3::NEG_Y * 2.9,
        seconds: 0.6,
        crush: 40.0,
        opens: OpenMode::Always,
        returns_after: Some(1.6),
        ..DoorMotion::default()
    };
    room.block("surfaces/hazard", [-1.5, 3.0, 10.1], [1.5, 5.5, 12.9]).named("Crusher").moving(motion);
}

fn collapsing_floor(room: &mut Room) {
    room.lava([-SIDE, SIDE], [7.0, 16.0], 200.0);
    for from in [6.4, 9.8, 13.2] {
        let collapse = Behaviour::Collapse(Collapse { delay: 1.2, sound: sound("crumble"), ..Collapse::default() });
        room.block("surfaces/cracked", [-1.5, 0.1, from], [1.5, 0.35, from + 3.4])
            .named("Collapsing floor")
            .behaving(collapse);
    }
}

fn turret_and_trap(room: &mut Room) {
    let turret =
        Turret { range: 13.0, muzzle: Vec3::new(0.0, 1.1, -0.8), sound: sound("trooper_attack"), ..Turret::default() };
    let wreck = Breakable { health: 60.0, sound: sound("explosion"), ..Breakable::default() };
    room.prop("sentry", [-4.5, 0.0, 18.0]).named("Turret").breakable(wreck).behaving(Behaviour::Turret(turret));
    let dart = Projectile {
        model: Some("assets/weapons/bolt.3ds".into()),
        speed: 10.0,
        glow: Some([255, 170, 60]),
        ..Projectile::default()
    };
    let shot = Shot { delivery: Delivery::Projectile(dart), damage: 10.0, ..Shot::default() };
    let trap = Trap { muzzle: Vec3::new(0.0, 0.9, -0.7), sound: sound("drone_attack"), shot, ..Trap::default() };
    room.b.prop("trap", room.at([6.2, 0.0, 9.0]).turned(90.0)).named("Trap").behaving(Behaviour::Trap(trap));
}

fn camera(room: &mut Room) {
    room.supplies(&["health", "health"], 3.0);
    let guard = room.b.enemy("trooper", "", Patrol::Stand, room.facing([-4.0, 0.0, 18.0])).named("Guard").dormant().id;
    let camera = Camera {
        alert_range: 10.0,
        activates: Some(Target::Object(guard)),
        sound: sound("alarm"),
        ..Camera::default()
    };
    let camera = room.prop("camera", [3.0, 0.0, 17.0]).named("Security camera").behaving(Behaviour::Camera(camera)).id;
    room.b.on(
        TriggerEvent::Seen(camera),
        "The camera notices",
        [say("", "The camera has seen you. Get out of its sight.")],
    );
}

fn weapons(room: &mut Room) {
    room.b.supplies(&["lance", "torch", "seeker"], room.at([-1.1, 0.0, 7.0]));
    let [first, _, last] =
        [13.0, 15.0, 17.0].map(|ahead| room.b.enemy("dummy", "", Patrol::Stand, room.facing([4.5, 0.0, ahead])).id);
    room.b.on(TriggerEvent::Damaged(first), "The first hit", [say("", "The lance goes through all three.")]);
    let revenge = [Action::ChangeKind(Target::Object(last), "trooper".into()), say("", "That one has had enough.")];
    room.b.on(TriggerEvent::HealthBelow(last, 0.9), "A dummy wakes", revenge);
}

fn spawner(room: &mut Room) {
    room.supplies(&["bullets", "armour"], 3.0);
    let spawner = Spawner {
        waves: vec![Wave { enemy: "stalker".into(), count: 2 }, Wave { enemy: "trooper".into(), count: 2 }],
        points: vec![Vec3::new(-5.0, 0.0, -12.0), Vec3::new(5.0, 0.0, -12.0)],
        activates: room.gate_target(),
        sound: sound("teleport"),
        ..Spawner::default()
    };
    room.zone("Enemy spawner", [5.0, 7.0]).behaving(Behaviour::Spawner(spawner));
}

fn secret(room: &mut Room) {
    [7.0, 9.0, 11.0].into_iter().for_each(|ahead| room.coin([0.0, 0.0, ahead]));
    room.block("surfaces/brick", [2.5, 0.0, 14.0], [3.0, 3.0, LENGTH]);
    room.block("surfaces/brick", [5.5, 0.0, 14.0], [SIDE, 3.0, 14.5]);
    let motion = DoorMotion { slide: Vec3::NEG_Y * 2.98, ..DoorMotion::default() };
    let door = room.block("surfaces/brick", [3.0, 0.0, 14.05], [5.5, 3.0, 14.45]).named("Hidden door");
    door.moving(motion).behaving(Behaviour::Secret(Secret { sound: sound("secret") }));
    [4.0, 5.0, 6.0].into_iter().for_each(|right| room.coin([right, 0.0, 18.0]));
}

fn power_ups(room: &mut Room) {
    use PowerUpEffect::{Damage, Regeneration, Speed};
    for (right, effect, strength, title) in
        [(-3.5, Speed, 1.6, "Haste"), (0.0, Damage, 3.0, "Triple damage"), (3.5, Regeneration, 5.0, "Regeneration")]
    {
        let (title, returns_after) = (title.to_owned(), Some(30.0));
        let power_up = PowerUp {
            effect,
            strength,
            title: title.clone(),
            returns_after,
            sound: sound("power_up"),
            ..PowerUp::default()
        };
        room.prop("power_up", [right, 0.5, 12.0]).named(&title).behaving(Behaviour::PowerUp(power_up));
    }
}

fn sides(room: &mut Room) {
    room.supplies(&["health", "bullets"], 3.0);
    let [wild, trooper] = [("wild", -5.0, -90.0), ("trooper", 5.0, 90.0)].map(|(kind, right, yaw)| {
        room.b.enemy(kind, "", Patrol::Stand, room.at([right, 0.0, 16.0]).turned(yaw)).dormant().id
    });
    let zone = room.zone("The fight starts", [2.0, 4.0]).id;
    room.b.on(
        TriggerEvent::Entered(zone),
        "The fight starts",
        [wild, trooper].map(|id| Action::Spawn(Target::Object(id))),
    );
    let changes =
        [Action::ChangeSide(Target::Object(trooper), Faction::Friendly), say("Trooper", "Enough! I'm on your side.")];
    room.b.on(TriggerEvent::HealthBelow(trooper, 0.5), "The trooper gives in", changes);
    let vent = room.b.add(ObjectKind::Zone, room.at([-5.5, 0.0, 8.0])).named("Vent").sized([2.0, 0.5, 2.0]).id;
    room.block("surfaces/hazard", [-6.5, 0.0, 7.0], [-4.5, 0.05, 9.0]);
    let blast = Action::Push { who: Subject::Activator, velocity: Vec3::Y * 8.0 };
    room.b.on(TriggerEvent::AnyoneEntered(vent), "The vent blows", [blast]).repeating();
}

fn questions(room: &mut Room) {
    let keeper = room.b.enemy("guide", "", Patrol::Stand, room.facing([2.5, 0.0, 16.0])).named("Gatekeeper").id;
    let (gate, mat) = (room.gate(), room.zone("Back of the queue", [1.0, 1.5]).id);
    let answers = ["Stand aside.", "Please open the gate.", "Toss a coin for it."].map(String::from).into();
    let question =
        Question { speaker: "Gatekeeper".into(), text: "What do you say?".into(), answers, variable: "manners".into() };
    let (b, open, answered) =
        (&mut *room.b, Action::Open(Target::Object(gate)), |it| TriggerEvent::Answered("manners".into(), it));
    b.on(TriggerEvent::Used(keeper), "The gatekeeper asks", [Action::Add("visits".into(), 1), Action::Ask(question)])
        .prompt("Talk")
        .repeating();
    b.on(
        answered(1),
        "A rude answer",
        [
            say("Gatekeeper", "Back of the queue."),
            Action::Add("insults".into(), 1),
            Action::Teleport { who: Subject::Player, to: mat },
        ],
    )
    .repeating();
    b.on(answered(2), "A polite answer", [say("Gatekeeper", "Of course. That took {visits} tries."), open]);
    let prize = Action::Give(Items { armour: 25.0, ..Items::default() });
    b.on(answered(3), "A toss of a coin", [say("Gatekeeper", "Heads. Have some armour, and then ask nicely."), prize])
        .only_if(Condition::Chance(0.5))
        .otherwise([say("Gatekeeper", "Tails.")]);
    let counts = || ["visits", "insults"].map(String::from);
    let ([visits, insults], [more, fewer]) = (counts(), counts());
    b.on(answered(1), "Never polite yet", [say("Gatekeeper", "Try saying please.")])
        .only_if(Condition::Same(visits, insults));
    b.on(answered(1), "Polite before", [say("Gatekeeper", "You know better than that.")])
        .only_if(Condition::Exceeds(more, fewer));
}

fn countdown(room: &mut Room) {
    for (ahead, [left, right]) in [(7.0, [-SIDE, 3.5]), (12.0, [-3.5, SIDE])] {
        room.block("surfaces/brick", [left, 0.0, ahead], [right, 2.5, ahead + 1.0]);
    }
    let finish = room.zone("Finish", [18.0, LENGTH]).id;
    let countdown = Countdown { seconds: 20.0, title: "Get out".into(), finish, ..Countdown::default() };
    room.zone("Countdown", [3.0, 5.0]).behaving(Behaviour::Countdown(countdown));
}
