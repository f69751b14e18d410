//! What happens on Warden's Peak, in the order that the player meets it.

use glam::Vec3;
use ridgeline_formats::{
    brush::shape::ShapeKind,
    project::{
        Id,
        definitions::Music as Loops,
        object::{Breakable, DoorMotion, ObjectKind, OpenMode, Patrol},
    },
};

use super::scenery::{CITADEL, HAMLET, STONE, WARD};
use crate::levels::tools::{LevelBuilder, Location, explosion, triggers::*};

pub(super) fn build(b: &mut LevelBuilder) {
    wood(b);
    chasm(b);
    let shut = DoorMotion { opens: OpenMode::ByTrigger, ..DoorMotion::default() };
    let gate = b.gate("Citadel gate", Location::new([160.0, CITADEL, 122.0], 180.0), 1.5, shut);
    let warden = arena(b, gate);
    ward(b, gate, warden);
}

fn wood(b: &mut LevelBuilder) {
    b.add(ObjectKind::Start, Location::new([171.0, 268.0], 6.0));
    b.enemy("escort", "", Patrol::Stand, Location::new([167.6, 261.0], -150.0)).named("Wren");
    let far_end = b.zone("End of the bridge", [160.0, WARD, 178.0], [8.0, 5.0, 3.0]);
    b.on(
        TriggerEvent::LevelStarts,
        "Wren comes along",
        [
            objective("cross", "Cross the chasm", far_end),
            wren("There's the dish. Follow the lamps. I'll be right behind you, where it's safe."),
        ],
    );
    let guns = ["shotgun", "rocket_launcher"];
    let lent = Give(items(&guns, &[("shells", 12), ("rockets", 4)]));
    b.on(TriggerEvent::LevelStarts, "Lend the heavy guns", [lent]).unless(Condition::Has(items(&guns, &[])));

    b.dormant_enemies("stalker", "pack", &[[146.0, 238.0], [172.0, 234.0], [150.0, 230.0]]);
    let glade = b.zone("Glade", [160.0, HAMLET, 250.0], [60.0, 9.0, 3.0]);
    let howl = [sound("stalker_alert", None), wren("That wasn't the wind."), Wait(1.5)];
    b.on(TriggerEvent::Entered(glade), "The pack closes in", howl.into_iter().chain(spawn_and_alert("pack")));
    let round = b.route("Between the huts", &[[152.0, 222.0], [158.0, 214.0], [163.0, 220.0], [157.0, 223.0]]);
    b.enemy("trooper", "hamlet", round, [158.0, 214.0]).named("Sentry");
    b.guards("trooper", "hamlet", &[[153.0, 208.5, 180.0], [165.0, 209.0, 170.0]]);
    b.cover(&[[153.0, 211.5, 180.0], [165.0, 212.0, 170.0]]);
    b.barrels(&[[155.2, 209.6]]);
    b.supplies(&["health", "bullets", "rockets"], Location::new([170.4, HAMLET + 0.2, 221.6], 125.0));
    b.supplies(&["health", "shells"], Location::new([143.6, HAMLET + 0.2, 221.0], -110.0).at(-2.0, 0.0, -0.4));
    b.pickup("armour", Location::new([143.0, HAMLET, 223.0], -110.0).at(4.0, 3.2, 0.0));
}

fn chasm(b: &mut LevelBuilder) {
    let depths = b.zone("Depths of the chasm", [165.0, -24.0, 188.0], [240.0, 29.0, 50.0]);
    b.on(TriggerEvent::Entered(depths), "A fall", [Lose("The chasm is deeper than it looks.".into())]);

    b.shape(ShapeKind::Cylinder { sides: 8 }, STONE, [196.0, -22.0, 192.0], [5.0, WARD + 22.0, 5.0])
        .named("Broken pier");
    b.block("surfaces/planks", [180.4, WARD - 0.3, 195.6], [183.6, WARD + 0.1, 201.0]).named("Ferry landing");
    let crossing = DoorMotion {
        slide: Vec3::new(10.0, 0.0, -2.0),
        seconds: 5.0,
        opens: OpenMode::Always,
        returns_after: Some(2.5),
        ..DoorMotion::default()
    };
    b.prop("lift", [182.0, WARD - 0.15, 194.0]).named("Ferry").moving(crossing);
    b.supplies(&["armour", "rockets"], [195.4, WARD, 191.6]);
    b.pickup("rockets", [196.0, WARD, 193.0]);
    b.lantern([197.4, WARD, 190.8]);
    let pier = b.zone("On the pier", [196.0, WARD + 0.5, 192.0], [3.5, 3.0, 3.5]);
    b.on(TriggerEvent::Entered(pier), "Secret: the pier", [sound("win", None), wren("I'll wait here, thank you.")]);
}

fn ward(b: &mut LevelBuilder, gate: Id, warden: Id) {
    b.guards(
        "trooper",
        "ward",
        &[[153.0, 167.0, 180.0], [168.0, 166.0, 180.0], [134.0, 158.0, -110.0], [184.0, 157.0, 110.0]],
    );
    b.guards("sergeant", "ward", &[[160.0, 154.0, 180.0]]);
    b.cover(&[[153.0, 170.0, 180.0], [168.0, 169.0, 180.0], [137.0, 159.0, -110.0], [181.0, 158.0, 110.0]]);
    b.barrels(&[[150.5, 168.0], [170.5, 167.0], [129.0, 158.5], [190.0, 157.5]]);
    b.props("container", &[[143.0, 152.0, 15.0], [178.0, 150.0, -10.0]]);
    let deck = b.watchtower("Watchtower", Location::new([174.0, WARD, 161.0], 180.0));
    b.enemy("trooper", "ward", Patrol::Stand, deck.at(1.0, 0.0, -1.0)).named("Lookout");
    b.supplies(&["rockets", "armour"], deck.at(-0.6, 0.0, 0.9));
    b.supplies(&["health", "bullets", "grenades"], [141.0, 155.5]);
    b.supplies(&["health", "shells", "rockets"], [177.0, 153.5]);
    b.dormant_enemies("drone", "patrol", &[[156.0, 152.0], [166.0, 152.0]]);

    b.dormant_enemies("stalker", "west", &[[124.0, 148.0], [130.0, 146.0], [120.0, 162.0]]);
    b.dormant_enemies("trooper", "east", &[[192.0, 146.0], [198.0, 162.0]]);
    b.dormant_enemies("stalker", "east", &[[186.0, 146.0]]);
    b.dormant_enemies("trooper", "sally", &[[157.0, 117.0], [163.0, 117.0]]);
    let generators = [("west", [126.0, 156.0]), ("east", [193.0, 155.0])].map(|(side, point)| {
        b.light(Location::from(point).at(0.0, 2.4, 2.0), [255, 120, 60], 2.0, 14.0);
        let machine = Breakable { health: 160.0, explosion: Some(explosion(80.0, 6.0)), ..Breakable::default() };
        let id = b
            .prop("generator", point)
            .named(&format!("The {side} generator"))
            .group("generators")
            .scaled(1.4)
            .breakable(machine)
            .id;
        let reprisal =
            [complete(side), sound("stalker_alert", None), Wait(1.5)].into_iter().chain(spawn_and_alert(side));
        b.on(TriggerEvent::Killed(id), &format!("The {side} generator fails"), reprisal);
        objective(side, &format!("Destroy the {side} generator"), id)
    });
    let outer = b.zone("Outer ward", [160.0, WARD, 160.0], [100.0, 12.0, 38.0]);
    let orders = [
        complete("cross"),
        wren("The gate is held shut by two generators. You have my permission to break things."),
        Checkpoint,
    ];
    b.on(TriggerEvent::Entered(outer), "Over the chasm", orders.into_iter().chain(generators));
    b.on(TriggerEvent::Timer(35.0), "Drones come while the generators run", spawn_and_alert("patrol"))
        .only_if(Condition::Inside(outer))
        .unless(Condition::Gone(group("generators")))
        .repeating();
    b.on(
        TriggerEvent::GroupCleared("generators".into()),
        "The gate opens",
        [
            Open(Target::Object(gate)),
            objective("warden", "Climb to the citadel, and stop the Warden", warden),
            say("The Warden", "PLEASE HOLD. YOUR VISIT IS IMPORTANT TO US."),
            Spawn(group("sally")),
            Checkpoint,
        ],
    );
    b.supplies(&["health", "armour", "rockets"], [158.9, CITADEL + 0.05, 126.5]);
}

fn arena(b: &mut LevelBuilder, gate: Id) -> Id {
    let warden =
        b.enemy("warden", "boss", Patrol::Stand, Location::new([160.0, 91.0], 180.0)).named("The Warden").dormant().id;
    b.dormant_enemies("trooper", "honour_guard", &[[141.0, 84.0], [179.0, 84.0]]);
    b.barrels(&[[152.0, 100.0], [168.0, 100.0], [156.0, 111.0], [164.5, 90.0]]);
    for (x, z, kinds) in [
        (138.5, 116.0, ["health", "rockets"]),
        (180.0, 116.0, ["health", "bullets"]),
        (138.5, 98.0, ["grenades", "shells"]),
        (180.0, 98.0, ["health", "rockets"]),
    ] {
        b.supplies(&kinds, [x, z]);
    }
    for x in [146.0, 174.0] {
        b.waypoint([x, 110.5], true);
    }

    let inside = b.zone("Inside the citadel", [160.0, CITADEL, 113.0], [50.0, 6.0, 4.0]);
    let (combat, ambience) = (Some("assets/music/combat.wav".into()), Some("assets/sounds/wind.wav".into()));
    b.on(
        TriggerEvent::Entered(inside),
        "The Warden wakes",
        [
            Close(Target::Object(gate)),
            Music(Loops { calm: combat.clone(), combat, ambience: ambience.clone() }),
            Spawn(Target::Object(warden)),
            fly(&[([160.0, 28.0, 112.0], [160.0, 48.0, 76.0], 2.5), ([157.0, 27.2, 98.5], [160.0, 28.4, 91.0], 1.5)]),
            sound("warden_alert", None),
            say("The Warden", "THE LINE IS PERFECT WHEN IT IS SILENT."),
            Wait(4.0),
            Alert(Target::Object(warden)),
            wren("Keep a pillar between you and that cannon, and don't let it get close!"),
            Set("fighting".into(), 1),
        ],
    );
    let mut help = spawn_and_alert("honour_guard").to_vec();
    help.push(say("The Warden", "YOUR COMPLAINT HAS BEEN PASSED TO A COLLEAGUE."));
    b.on(TriggerEvent::Timer(25.0), "The Warden calls for help", help)
        .only_if(Condition::Equals("fighting".into(), 1))
        .repeating();
    let console = b.prop("switch", Location::new([160.0, CITADEL, 86.0], 180.0)).named("Master switch").scaled(1.2).id;
    b.on(
        TriggerEvent::Killed(warden),
        "The Warden falls",
        [
            complete("warden"),
            Set("fighting".into(), 0),
            Open(Target::Object(gate)),
            Music(Loops { calm: Some("assets/music/title.wav".into()), combat: None, ambience }),
            objective("dish", "Throw the master switch", console),
            wren("Poor old thing. I'll mend it in the spring. Go on, you do the honours."),
        ],
    );
    b.on(
        TriggerEvent::Used(console),
        "The line wakes",
        [
            complete("dish"),
            Remove(group("honour_guard")),
            fly(&[
                ([160.0, 29.0, 98.0], [160.0, 44.0, 76.0], 4.0),
                ([146.0, 52.0, 128.0], [160.0, 52.0, 76.0], 4.0),
                ([150.0, 60.0, 200.0], [160.0, 44.0, 76.0], 1.0),
            ]),
            say("The line", "Hello? Hello! Is that the mountain? We've been trying since Tuesday."),
            Wait(8.5),
            Win,
        ],
    )
    .prompt("Open the line")
    .only_if(Condition::ObjectiveDone("warden".into()));
    warden
}
