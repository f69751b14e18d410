//! What happens in Millbrook, in the order that the player meets it.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::{DoorMotion, ObjectKind, OpenMode, Patrol, orientation},
};

use super::scenery::{CAMP, FORT, VILLAGE};
use crate::levels::tools::{LevelBuilder, Location, triggers::*};

pub(super) fn build(b: &mut LevelBuilder) {
    arrival(b);
    village(b);
    let key = camp(b);
    mill(b, key);
    fort(b, key);
    island(b);
}

fn arrival(b: &mut LevelBuilder) {
    b.add(ObjectKind::Start, Location::new([168.5, 235.0], 9.0));
    let guide =
        b.enemy("guide", "", Patrol::Stand, Location::new([166.1, 229.8], -156.0)).named("Wren at the lookout").id;
    let lookout = b.zone("Lookout", [168.0, 6.0, 238.0], [70.0, 20.0, 34.0]);
    b.on(
        TriggerEvent::LevelStarts,
        "Wren calls",
        [objective("wren", "Talk to Wren", guide), wren("You're the mechanic? Come and see what they've done.")],
    );
    let tour = fly(&[
        ([168.0, 17.2, 230.0], [160.0, 8.0, 180.0], 3.5),
        ([156.0, 17.0, 205.0], [164.0, 5.0, 178.0], 3.5),
        ([164.0, 15.0, 168.0], [176.0, 18.0, 110.0], 3.5),
        ([172.0, 27.0, 130.0], [182.0, 30.0, 80.0], 1.5),
    ]);
    b.on(
        TriggerEvent::Used(guide),
        "Wren shows the way",
        [
            complete("wren"),
            tour,
            wren("Troopers in the village, the bridge drawn up, and my mast shut in their fort."),
            wren("Switch it back on and we can ask the mountain why. Take this, you'll want it."),
            Wait(11.0),
            Give(Items { armour: 25.0, ..Items::default() }),
        ],
    )
    .prompt("Talk to Wren");
    b.on(
        TriggerEvent::Left(lookout),
        "Setting off",
        [
            complete("wren"),
            objective("village", "Drive the troopers out of the village", None),
            wren("The red barrels are full of lamp oil. I only mention it."),
        ],
    )
    .unless(Condition::Gone(group("village")));
}

fn village(b: &mut LevelBuilder) {
    let round = b.route("Round the well", &[[160.0, 187.0], [168.0, 187.5], [168.0, 178.0], [160.0, 178.5]]);
    b.enemy("trooper", "village", round, [160.0, 187.0]).named("Sentry at the well");
    b.enemy("trooper", "village", Patrol::Nearby, [146.0, 186.0]).named("Stroller");
    b.guards("trooper", "village", &[[170.0, 190.5, 60.0], [163.0, 168.0, 180.0], [157.0, 174.0, -120.0]]);
    b.barrels(&[[171.6, 189.2], [172.3, 190.1], [165.6, 169.5], [156.0, 176.5]]);
    b.cover(&[[166.5, 174.0, 180.0], [159.5, 171.5, 190.0]]);
    b.supplies(&["health", "bullets"], Location::new([151.5, VILLAGE + 0.2, 194.6], -70.0));
    b.pickup("armour", [151.0, VILLAGE + 3.2, 180.0]);
    b.supplies(&["bullets", "health"], Location::new([177.8, VILLAGE + 0.2, 190.0], 100.0));
    b.loot_crate(&["bullets"], [161.0, 200.0]);
}

fn mill(b: &mut LevelBuilder, key: Id) {
    // It is placed raised, which is closed, and swings down about its north end.
    let (hinge, raised) = (Vec3::new(164.0, CAMP - 0.2, 146.0), Vec3::new(0.0, 90.0, -40.0));
    let middle = hinge - orientation(raised) * Vec3::X * 8.0;
    let lowering = DoorMotion {
        swing: Vec3::Z * 40.0,
        pivot: Vec3::X * 4.0,
        seconds: 4.0,
        opens: OpenMode::ByTrigger,
        ..DoorMotion::default()
    };
    let bridge = b.prop("bridge", middle.to_array()).named("Drawbridge").sized([2.0, 1.2, 1.3]).moving(lowering);
    bridge.object.rotation = raised;
    let bridge = bridge.id;

    let winch = b.prop("switch", Location::new([134.0, 196.2], 20.0)).named("Bridge winch").id;
    b.pickup("shotgun", [130.0, 193.0]);
    b.supplies(&["shells", "health"], [136.5, 196.0]);
    b.dormant_enemies("stalker", "wheat", &[[112.0, 188.0], [110.0, 197.0], [114.0, 205.0]]);
    b.dormant_enemies("stalker", "wheat_again", &[[110.0, 192.0], [116.0, 184.0], [147.0, 211.0]]);
    b.on(
        TriggerEvent::GroupCleared("village".into()),
        "The village is free",
        [
            complete("village"),
            objective("bridge", "Lower the bridge from the windmill", winch),
            wren("That's the village. The bridge runs off the windmill's shaft, up the lane to the west."),
            Checkpoint,
        ],
    )
    .unless(Condition::Equals("bridge_down".into(), 1));
    let lower = [
        Set("bridge_down".into(), 1),
        complete("bridge"),
        Open(Target::Object(bridge)),
        fly(&[([150.0, 9.0, 164.0], [164.0, 7.0, 152.0], 3.5), ([154.0, 8.0, 165.0], [164.0, 5.0, 152.0], 0.8)]),
        Wait(4.5),
        sound("stalker_alert", None),
        wren("Bridge is down. Odd, though. Wheat doesn't usually growl."),
        Wait(2.0),
    ];
    let ambush = [spawn_and_alert("wheat").to_vec(), vec![Wait(6.0)], spawn_and_alert("wheat_again").to_vec()].concat();
    b.on(TriggerEvent::Used(winch), "Lower the bridge, and spring the ambush", lower.into_iter().chain(ambush))
        .prompt("Lower the bridge");
    b.on(
        TriggerEvent::GroupCleared("wheat_again".into()),
        "On to the camp",
        [
            objective("key", "Take the fort's key from the watchtower", key),
            wren("The fort's locked. Their lookout keeps the key, up the tower across the river."),
            Checkpoint,
        ],
    )
    .unless(Condition::Gone(Target::Object(key)));
}

fn camp(b: &mut LevelBuilder) -> Id {
    let deck = b.watchtower("Watchtower", Location::new([134.0, CAMP, 127.5], 180.0));
    b.enemy("trooper", "camp", Patrol::Stand, deck.at(-1.0, 0.0, -1.0).turned(45.0)).named("Lookout");
    let road = b.route("Along the river", &[[160.0, 138.0], [150.0, 136.0], [140.0, 136.0], [150.0, 134.0]]);
    b.enemy("trooper", "camp", road, [150.0, 136.0]).named("River patrol");
    b.guards("trooper", "camp", &[[141.0, 132.5, -100.0], [124.0, 131.0, -110.0]]);
    b.guards("sergeant", "camp", &[[128.0, 138.0, -90.0]]);
    b.cover(&[[143.5, 139.5, -90.0], [131.5, 140.5, -80.0]]);
    b.barrels(&[[142.6, 130.4], [122.5, 133.0]]);
    b.supplies(&["health", "shells"], Location::new([118.6, 136.8], -60.0));
    b.pickup("rifle", [116.8, 129.0]);
    b.loot_crate(&["bullets", "health"], [121.0, 126.0]);
    b.pickup("key", deck.at(0.4, 0.0, 0.8)).named("Fort key").id
}

fn fort(b: &mut LevelBuilder, key: Id) {
    let locked = DoorMotion { opens: OpenMode::OnUse, key: Some("key".into()), ..DoorMotion::default() };
    let gate = b.gate("Fort gate", Location::new([182.0, FORT, 104.0], 180.0), 1.3, locked);
    b.guards("trooper", "ramp", &[[172.0, 113.0, 90.0]]);
    b.enemy("drone", "ramp", Patrol::Stand, Location::new([158.0, 115.0], 90.0).at(0.0, 3.0, 0.0));
    b.guards("trooper", "garrison", &[[176.0, 90.0, 200.0], [188.0, 90.0, 160.0], [192.0, 80.0, 150.0]]);
    b.guards("sergeant", "garrison", &[[177.0, 83.0, 190.0]]);
    b.cover(&[[177.0, 93.0, 200.0], [187.0, 93.0, 160.0], [182.0, 88.5, 180.0]]);
    b.barrels(&[[190.5, 90.5], [193.5, 82.0], [174.0, 82.0]]);
    b.supplies(&["health", "bullets", "shells"], Location::new([169.0, FORT + 0.2, 88.0], -90.0));
    b.supplies(&["health", "bullets"], [186.0, 108.0]);
    b.dormant_enemies("drone", "swarm", &[[172.0, 98.0], [192.0, 94.0], [182.0, 99.0], [192.0, 77.0]]);

    let switch = b.prop("switch", Location::new([182.0, FORT, 84.0], 180.0)).named("Mast switch").id;
    let pad = [172.5, FORT, 77.5];
    b.prop("beacon", pad);
    let exit =
        b.add(ObjectKind::Exit, pad).named("Way to the gorge").sized([2.0, 3.0, 2.0]).group("way_out").dormant().id;
    let guide = b
        .enemy("guide", "way_out", Patrol::Stand, Location::new([176.0, 77.0], 200.0))
        .named("Wren at the fort")
        .dormant()
        .id;
    b.on(
        TriggerEvent::PickedUp(key),
        "The key is taken",
        [
            complete("key"),
            objective("mast", "Unlock the fort", gate),
            wren("That's the one. Up the ramp, and mind the drone."),
            Checkpoint,
        ],
    );
    let yard = b.zone("Fort yard", [182.0, FORT, 99.0], [30.0, 6.0, 6.0]);
    b.on(
        TriggerEvent::Entered(yard),
        "Into the fort",
        [objective("mast", "Switch the mast on", switch), Alert(group("garrison"))],
    );
    b.wake_mast(
        switch,
        "THIS LINE IS CLOSED FOR ITS OWN PROTECTION.",
        "That's the Warden! It's meant to guard the line, not gag it. Look up!",
        "Shoot down the drones",
    );
    b.on(
        TriggerEvent::GroupCleared("swarm".into()),
        "The way on opens",
        [
            complete("swarm"),
            Spawn(group("way_out")),
            objective("leave", "Step onto the beacon", exit),
            wren("One mast lit. The next is in Red Gorge, and the beacon will take us."),
        ],
    );
    b.on(TriggerEvent::Used(guide), "Leave with Wren", [FinishLevel]).prompt("Leave with Wren");
}

fn island(b: &mut LevelBuilder) {
    b.pickup("grenade_launcher", [217.5, 183.0]);
    b.supplies(&["armour", "grenades"], [218.0, 185.0]);
    let island = b.zone("Island", [219.0, 182.0], [10.0, 5.0, 10.0]);
    b.on(
        TriggerEvent::Entered(island),
        "Secret: the island",
        [sound("win", None), wren("You found my fishing tackle. Keep it.")],
    );
}
