//! What happens in Red Gorge, in the order that the player meets it.

use glam::Vec3;
use ridgeline_formats::{
    brush::shape::ShapeKind,
    project::{
        Id,
        object::{DoorMotion, ObjectKind, OpenMode, Patrol},
    },
};

use super::{
    buildings::{GALLERY, HALL, PLATES, ROOF},
    scenery::{MESA, MINE_FACE, SAND},
};
use crate::levels::tools::{LevelBuilder, Location, explosion, triggers::*};

pub(super) fn build(b: &mut LevelBuilder) {
    let dynamite = oasis(b);
    arrival(b, dynamite);
    mine(b);
    let hall_door = yard(b);
    barricade(b, dynamite, hall_door);
    gorge(b);
    let switch = mesa(b);
    pump_house(b, switch);
}

fn arrival(b: &mut LevelBuilder, dynamite: Id) {
    b.add(ObjectKind::Start, Location::new([117.0, 256.0], -17.0));
    b.on(
        TriggerEvent::LevelStarts,
        "Wren calls",
        [
            objective("dynamite", "Find dynamite at the trading post", dynamite),
            wren("They've walled off the gorge. The trader kept dynamite on his roof, away from the stove."),
        ],
    );
    // A loadout would replace what was carried in; this only makes up what is missing.
    let shotgun = items(&["shotgun"], &[]);
    b.on(TriggerEvent::LevelStarts, "Lend a shotgun", [Give(items(&["shotgun"], &[("shells", 12)]))])
        .unless(Condition::Has(shotgun));
    b.supplies(&["bullets", "health"], [121.5, 243.0]);
}

fn oasis(b: &mut LevelBuilder) -> Id {
    let round = b.route("Round the post", &[[146.0, 210.0], [148.0, 201.0], [150.0, 192.0], [144.0, 201.0]]);
    b.enemy("trooper", "post", round, [146.0, 210.0]).named("Sentry");
    b.enemy("trooper", "post", Patrol::Nearby, [144.0, 186.0]).named("Stroller");
    b.guards("trooper", "post", &[[151.0, 213.0, 130.0], [154.0, 197.0, 120.0]]);
    b.enemy("sergeant", "post", Patrol::Stand, Location::new([159.5, ROOF, 198.0], 130.0))
        .named("Sergeant on the roof");
    for point in [[130.0, 7.0, 204.0], [146.0, 8.0, 192.0]] {
        b.enemy("drone", "post", Patrol::Stand, Location::new(point, 170.0));
    }
    b.cover(&[[148.5, 215.0, 130.0], [151.5, 198.5, 130.0]]);
    b.barrels(&[[153.0, 215.0], [153.8, 214.2], [155.6, 198.6]]);
    b.pickup("grenade_launcher", [161.5, SAND, 195.0]);
    b.supplies(&["grenades", "health", "bullets"], [162.0, SAND, 197.5]);
    b.supplies(&["health", "shells"], [159.0, SAND, 211.0]);
    let [roof, ground] =
        [Location::from([159.0, ROOF, 196.0]), [155.0, 192.0].into()].map(|location| b.waypoint(location, false));
    b.link(roof, ground, true);
    b.pickup("dynamite", [164.5, ROOF, 193.0]).named("Dynamite").id
}

fn mine(b: &mut LevelBuilder) {
    for (z, up) in [(199.25, 0.05), (200.75, 0.05), (200.0, 1.5)] {
        b.loot_crate(&[], [MINE_FACE + 2.0, SAND + up, z]).named("Crate over the mine").scaled(1.45);
    }
    b.supplies(&["armour", "grenades", "health"], Location::new([MINE_FACE - 17.4, SAND + 0.05, 201.4], 90.0));
    b.pickup("rocket_launcher", [MINE_FACE - 14.5, SAND + 0.05, 200.0]);
    let inside = b.zone("Deep in the mine", [MINE_FACE - 12.0, SAND + 0.5, 200.0], [6.0, 3.0, 4.0]);
    b.on(
        TriggerEvent::Entered(inside),
        "Secret: the mine",
        [sound("win", None), wren("So that's how they dug it so fast.")],
    );
}

fn barricade(b: &mut LevelBuilder, dynamite: Id, hall_door: Id) {
    for (row, count) in [(0.0, 4), (1.0, 5), (2.0, 6)] {
        for column in 0..count {
            let x = 146.0 + 4.0 * column as f32 - 2.0 * row;
            b.prop("container", [x, SAND + 2.0 * row, 164.0]).named("Barricade").group("barricade").removable();
        }
    }
    let keg = b.prop("keg", [152.0, SAND, 165.6]).named("Powder keg").group("barricade").removable().id;
    let plunger = b.prop("switch", Location::new([148.5, 178.0], 180.0)).named("Detonator").id;
    b.on(
        TriggerEvent::PickedUp(dynamite),
        "The dynamite is found",
        [
            complete("dynamite"),
            objective("barricade", "Blow up the barricade", plunger),
            wren("Carry it gently. The detonator's by the mouth of the gorge."),
            Checkpoint,
        ],
    );
    let empty_handed = [wren("That needs something to detonate. Try the trading post.")];
    let has_dynamite = Condition::Has(key("dynamite"));
    b.on(TriggerEvent::Used(plunger), "No dynamite yet", empty_handed)
        .prompt("Detonate")
        .unless(has_dynamite.clone())
        .unless(Condition::ObjectiveDone("barricade".into()))
        .repeating();
    b.on(
        TriggerEvent::Used(plunger),
        "Blow up the barricade",
        [
            Take(key("dynamite")),
            complete("barricade"),
            Wait(1.2),
            Explode { at: keg, explosion: explosion(150.0, 9.0) },
            Remove(group("barricade")),
            objective("pumps", "Follow the gorge to the pump house", hall_door),
            wren("They'll have heard that in Millbrook."),
        ],
    )
    .prompt("Detonate")
    .only_if(has_dynamite);
}

fn gorge(b: &mut LevelBuilder) {
    b.dormant_enemies("stalker", "ambush", &[[153.0, 158.0], [151.0, 162.0], [186.0, 137.0]]);
    b.dormant_enemies("trooper", "ambush", &[[192.0, 133.5], [195.0, 134.5]]);
    b.dormant_enemies("drone", "ambush", &[[178.0, 138.0], [157.0, 150.0]]);
    b.cover(&[[189.5, 133.5, 100.0]]);
    b.barrels(&[[190.0, 138.2]]);
    b.supplies(&["armour", "health", "shells"], [166.0, 140.0]);
    let bait = b.zone("Bend of the gorge", Location::new([167.0, 142.0], -60.0), [20.0, 6.0, 4.0]);
    let spring = [
        Checkpoint,
        wren("Armour, left out in the open. How thoughtful. Wait..."),
        Wait(1.5),
        sound("trooper_alert", None),
    ];
    b.on(TriggerEvent::Entered(bait), "Ambush in the gorge", spring.into_iter().chain(spawn_and_alert("ambush")));
    b.on(
        TriggerEvent::GroupCleared("ambush".into()),
        "The ambush is beaten",
        [wren("Next time I'll say 'wait' sooner."), Checkpoint],
    );
}

fn yard(b: &mut LevelBuilder) -> Id {
    b.guards("trooper", "yard", &[[210.0, 112.0, 150.0], [219.0, 114.0, 130.0], [226.0, 122.0, 100.0]]);
    b.cover(&[[209.0, 115.0, 150.0], [217.0, 116.5, 130.0]]);
    b.barrels(&[[220.6, 116.0], [207.0, 110.0]]);
    b.loot_crate(&["health", "bullets"], [201.0, 122.0]);
    let sliding = DoorMotion {
        slide: Vec3::X * 2.9,
        seconds: 0.7,
        opens: OpenMode::OnApproach,
        returns_after: Some(3.0),
        ..DoorMotion::default()
    };
    b.shape(ShapeKind::Block, PLATES, [214.0, HALL, 105.75], [3.0, 3.2, 0.2])
        .named("Pump house door")
        .moving(sliding)
        .id
}

fn pump_house(b: &mut LevelBuilder, mast_switch: Id) {
    for (kind, point) in
        [("trooper", [223.0, HALL, 97.0]), ("sergeant", [214.0, HALL, 95.0]), ("trooper", [218.0, GALLERY, 92.6])]
    {
        b.enemy(kind, "hall", Patrol::Stand, Location::new(point, 180.0));
    }
    for point in [[214.0, 102.5], [214.0, 96.0], [207.0, 103.0], [222.0, 102.5], [223.0, 96.0], [203.7, 102.0]] {
        b.waypoint([point[0], HALL, point[1]], point[0] > 222.5);
    }
    for x in [203.7, 211.0, 218.0] {
        b.waypoint([x, GALLERY, 92.6], false);
    }
    b.supplies(&["health", "bullets", "shells"], [204.0, HALL, 91.8]);
    b.supplies(&["grenades", "health"], [221.0, GALLERY, 91.6]);

    let valves = [("Lower valve", [224.6, HALL, 99.5]), ("Upper valve", [224.6, GALLERY, 92.2])];
    let [lower, upper] = valves.map(|(name, point)| b.prop("switch", Location::new(point, 90.0)).named(name).id);
    let shutter =
        DoorMotion { slide: Vec3::Y * 3.1, seconds: 2.0, opens: OpenMode::ByTrigger, ..DoorMotion::default() };
    let shutter = b
        .shape(ShapeKind::Block, PLATES, [214.0, HALL, 90.25], [3.0, 3.2, 0.2])
        .named("Lift shutter")
        .moving(shutter)
        .id;
    let rising = DoorMotion {
        slide: Vec3::Y * (MESA - HALL - 0.1),
        seconds: 9.0,
        opens: OpenMode::OnRide,
        returns_after: Some(4.0),
        ..DoorMotion::default()
    };
    let lift = b.prop("lift", [214.0, HALL, 86.0]).named("Lift").sized([1.3, 1.0, 1.3]).moving(rising).id;
    let call = b.prop("switch", Location::new([216.6, MESA + 0.1, 82.0], 90.0)).named("Lift call").id;
    b.on(TriggerEvent::Used(call), "Call the lift", [Toggle(Target::Object(lift))]).prompt("Call the lift").repeating();

    let hall = b.zone("Pump hall", [214.0, HALL, 102.0], [22.0, 4.0, 5.0]);
    b.on(
        TriggerEvent::Entered(hall),
        "Into the pump house",
        [
            complete("pumps"),
            objective("lower", "Open the valve by the pumps", lower),
            objective("upper", "Open the valve on the gallery", upper),
            wren("The lift runs on water. Two valves, in any order."),
        ],
    );
    for (valve, name) in [(lower, "lower"), (upper, "upper")] {
        let open = [complete(name), sound("splash", valve), Add("valves".into(), 1)];
        b.on(TriggerEvent::Used(valve), &format!("Open the {name} valve"), open).prompt("Open the valve");
    }
    b.on(
        TriggerEvent::VariableChanged("valves".into()),
        "Both valves are open",
        [
            Open(Target::Object(shutter)),
            objective("mast", "Ride the lift, and switch the mast on", mast_switch),
            wren("Pressure's up. The lift is through the shutter. Don't look down, or do, it's lovely."),
            Checkpoint,
        ],
    )
    .only_if(Condition::AtLeast("valves".into(), 2));
}

fn mesa(b: &mut LevelBuilder) -> Id {
    b.guards("trooper", "mesa", &[[206.0, 56.0, -160.0], [196.0, 58.0, -120.0], [156.0, 52.0, -90.0]]);
    b.guards("sergeant", "mesa", &[[155.0, 60.0, -90.0]]);
    b.cover(&[[208.0, 59.5, -160.0], [158.5, 60.5, -90.0], [158.5, 51.5, -90.0]]);
    b.barrels(&[[157.0, 62.6], [198.0, 60.5]]);
    b.pickup("rocket_launcher", [214.0, MESA + 0.1, 76.0]);
    b.supplies(&["rockets", "health"], [209.5, 47.5]);
    b.supplies(&["health", "bullets"], [147.0, 64.0]);
    b.dormant_enemies("drone", "swarm", &[[161.0, 56.0], [152.0, 46.0], [152.0, 66.0]]);
    b.dormant_enemies("stalker", "swarm", &[[194.0, 55.0], [198.0, 57.0]]);
    for x in [190.0, 181.0, 172.0, 163.0] {
        b.waypoint([x, MESA + 0.55 * (1.0 - (x - 176.0) * (x - 176.0) / 164.0_f32).max(0.0), 56.0], false);
    }

    let top = b.zone("Top of the lift", [214.0, MESA + 0.5, 79.0], [8.0, 4.0, 6.0]);
    b.on(TriggerEvent::Entered(top), "On the mesa", [Checkpoint]);
    for (name, x, z, width, depth) in
        [("west", 160.0, 55.0, 96.0, 66.0), ("east", 240.0, 55.0, 40.0, 66.0), ("north", 214.0, 35.0, 12.0, 26.0)]
    {
        let drop = b.zone(&format!("Drop to the {name}"), [x, MESA - 13.0, z], [width, 6.0, depth]);
        b.on(TriggerEvent::Entered(drop), &format!("A fall to the {name}"), [Lose("You fell from the mesa.".into())]);
    }

    let switch = b.prop("switch", Location::new([151.5, MESA, 55.0], -90.0)).named("Mast switch").id;
    b.prop("beacon", [143.0, MESA, 63.0]);
    let pad = b.zone("On the beacon", [143.0, MESA + 0.5, 63.0], [1.6, 3.0, 1.6]);
    b.wake_mast(
        switch,
        "EVERY FAULT ON THIS LINE WAS CAUSED BY SOMEONE USING IT.",
        "It's not wrong, but it's not the point. Company, behind you!",
        "Hold the mast",
    );
    b.on(
        TriggerEvent::GroupCleared("swarm".into()),
        "The way on opens",
        [
            complete("swarm"),
            objective("leave", "Step onto the beacon", pad),
            wren("Two lit. That leaves the mountain, and this time I'm coming with you."),
        ],
    );
    b.on(TriggerEvent::Entered(pad), "To the mountain", [ChangeLevel("wardens_peak".into())])
        .only_if(Condition::ObjectiveDone("swarm".into()));
    switch
}
