//! Stages that end in a gate, which opens when the player has done something.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::{Breakable, Enemy, ObjectKind, OpenMode, Patrol},
    story::{self, Action, Action::*, Condition::*, Target, TriggerEvent::*},
};

use super::builder::{Builder, RUN, around, equals, not, set};

fn ammunition(kind: &str, count: u32) -> Items {
    Items { ammunition: [(kind.into(), count)].into(), ..Items::default() }
}

/// Opens the gate when a variable gets to `count`.
fn open_at(b: &mut Builder, name: &str, count: usize, open: Action) -> Id {
    b.once(VariableChanged(name.into()), &[AtLeast(name.into(), count as i32)], &[open])
}

/// Broken, one switch is behind the gate, or waits for the last.
pub(super) fn order(b: &mut Builder) -> Vec<Id> {
    let (name, count) = (b.pick(&["Switch", "Valve", "Rune"]), b.random.usize(3..=4));
    let mut places = b.room(count);
    let (gate, open) = b.gate();
    let (way, flawed) = (b.way(&["steps", "mistakes reset", "objectives"]), b.random.usize(..count));
    let flaw = if b.broken { b.way(&["behind the gate", "waits for the last"]) } else { "" };
    if flaw == "behind the gate" {
        places[flawed] = b.beyond();
    }
    let mut blamed = vec![gate];
    let task = |step: usize| format!("{name} {step}");
    for (index, place) in places.into_iter().enumerate() {
        let switch = b.switch(&task(index + 1), place);
        let after = if flaw == "waits for the last" && index == flawed { count } else { index };
        let trigger = if way == "objectives" {
            let objective = story::Objective { name: task(index + 1), text: task(index + 1), target: None };
            b.once(LevelStarts, &[], &[Objective(objective)]);
            let mut actions = vec![CompleteObjective(task(index + 1))];
            actions.extend((index + 1 == count).then(|| open.clone()));
            b.once(Used(switch), (after > 0).then(|| ObjectiveDone(task(after))).as_slice(), &actions)
        } else {
            if way == "mistakes reset" {
                b.every(Used(switch), &[not(equals("step", after as i32))], &[set("step", 0)]);
            }
            b.every(Used(switch), &[equals("step", after as i32)], &[set("step", index as i32 + 1)])
        };
        if index == flawed {
            blamed.extend([switch, trigger]);
        }
    }
    if way != "objectives" {
        blamed.push(open_at(b, "step", count, open));
    }
    blamed
}

/// Broken, a lever is behind the gate; or each flips two lamps, and an odd number must be lit.
pub(super) fn levers(b: &mut Builder) -> Vec<Id> {
    let count = b.random.usize(3..=4);
    let mut places = b.room(count + 1);
    let (gate, open) = b.gate();
    let flips = if b.way(&["one lamp each", "two lamps each"]) == "one lamp each" { 1 } else { 2 };
    let fits = |bits: &u32| flips == 1 || bits.count_ones() % 2 == u32::from(b.broken);
    let pattern = b.pick(&Vec::from_iter((1..1 << count).filter(fits)));
    let needed = pattern.trailing_zeros() as usize;
    if b.broken && flips == 1 {
        places[needed] = b.beyond();
    }
    let lamp = |index: usize| format!("lamp_{}", index % count);
    let mut blamed = vec![gate];
    for (index, &place) in places[..count].iter().enumerate() {
        let lever = b.switch(&format!("Lever {}", index + 1), place);
        blamed.extend((flips == 2 || index == needed).then_some(lever));
        for name in (index..index + flips).map(lamp) {
            for lit in [0, 1] {
                b.every(Used(lever), &[equals(&name, lit)], &[set(&name, 1 - lit)]);
            }
        }
    }
    let events = match b.way(&["button", "on change", "timer"]) {
        "button" => vec![Used(b.switch("Button", places[count]))],
        "on change" => (0..count).map(|index| VariableChanged(lamp(index))).collect(),
        _ => vec![Timer(0.5)],
    };
    let wanted: Vec<_> = (0..count).map(|index| equals(&lamp(index), (pattern >> index) as i32 & 1)).collect();
    let open = [open];
    blamed.extend(events.into_iter().map(|when| b.every(when, &wanted, &open)));
    blamed
}

/// Two locks that each use up a key. Broken, there is only one key.
pub(super) fn keys(b: &mut Builder) -> Vec<Id> {
    let key = Items { keys: ["key".into()].into(), ..Items::default() };
    let mut blamed = Vec::new();
    // Two keys in hand count as one, so the second lies behind the first gate.
    for name in ["First key", "Second key"] {
        let (along, x) = (b.advance(7.0), b.any_x());
        if !b.broken || blamed.is_empty() {
            let place = vec3(b.any_x(), 0.0, along.start + 2.0);
            blamed.push(b.pickup(name, "key", place));
        }
        let gate = b.gate_at(x, 1.0);
        let mut actions = vec![Take(key.clone()), Open(Target::Object(gate))];
        let lock = match b.way(&["keyhole", "doormat", "locked door"]) {
            "keyhole" => b.switch("Keyhole", vec3(x + 2.5, 0.0, along.end - 0.6)),
            "doormat" => b.zone("Doormat", around(x, 3.0), 0.0..2.0, along.end - 2.0..along.end),
            _ => {
                let motion = b.prop(gate).motion.as_mut().unwrap();
                (motion.opens, motion.key) = (OpenMode::OnUse, Some("key".into()));
                actions.pop();
                gate
            }
        };
        let when = if b.object(lock).kind == ObjectKind::Zone { Entered(lock) } else { Used(lock) };
        blamed.extend([gate, lock, b.once(when, &[Has(key.clone())], &actions)]);
    }
    blamed
}

/// Stand in a zone. Broken, the count is wiped before it is full, or the zone is on a plinth.
pub(super) fn hold(b: &mut Builder) -> Vec<Id> {
    let (place, size, seconds) = (b.room(1)[0], b.between(2.0, 3.5), b.random.usize(5..=12));
    let (gate, open) = b.gate();
    let way = b.way(&["adds up", "leaving resets", "waits"]);
    let (name, mut floor) = (b.pick(&["Pad", "Circle", "Uplink"]), 0.0);
    if b.broken && way == "waits" {
        floor = 4.0;
        b.block("Plinth", around(place.x, size), 0.0..floor, around(place.z, size));
    }
    let zone = b.zone(name, around(place.x, size), floor..floor + 2.0, around(place.z, size));
    let mut blamed = vec![gate, zone];
    if way == "waits" {
        blamed.push(b.every(Entered(zone), &[], &[set("held", 0), Wait(seconds as f32), set("held", 1)]));
        blamed.push(b.once(VariableChanged("held".into()), &[equals("held", 1), Inside(zone)], &[open]));
        return blamed;
    }
    if way == "leaving resets" {
        b.every(Left(zone), &[], &[set("held", 0)]);
    }
    if b.broken {
        blamed.push(b.every(Timer(seconds as f32 / 2.0), &[], &[set("held", 0)]));
    }
    blamed.push(b.every(Timer(1.0), &[Inside(zone)], &[Add("held".into(), 1)]));
    blamed.push(open_at(b, "held", seconds, open));
    blamed
}

/// A run of over 22 m, with a third more time than it takes and a second to spare. Broken, there is time for 11 m.
pub(super) fn race(b: &mut Builder) -> Vec<Id> {
    let mut sides = [b.between(2.0, 4.0), b.width - b.between(4.0, 6.0)];
    b.random.shuffle(&mut sides);
    let length = b.between(6.0, 14.0);
    let place = vec3(sides[0], 0.0, b.advance(length).start + 1.0);
    let (switch, gate) = (b.switch("Timer switch", place), b.gate_at(sides[1], 0.4));
    let seconds = if b.broken { 0.5 } else { place.distance(vec3(sides[1], 0.0, b.z)) / RUN * 1.35 + 1.0 };
    let mut actions = vec![Open(Target::Object(gate))];
    match b.way(&["returns", "waits and closes"]) {
        "returns" => b.prop(gate).motion.as_mut().unwrap().returns_after = Some(seconds),
        _ => actions.extend([Wait(seconds), Close(Target::Object(gate))]),
    }
    vec![gate, switch, b.every(Used(switch), &[], &actions)]
}

/// Far above a wrench's reach. Ammunition is scarce but comes back, or wasting it would be a dead end. Broken, the gun
/// is missing or behind the gate.
pub(super) fn target(b: &mut Builder) -> Vec<Id> {
    let places = b.room(2);
    let (gate, open) = b.gate();
    let (name, Vec3 { x, z, .. }) = (b.pick(&["Target", "Fuse box", "Bell"]), places[0]);
    b.block("Mast", around(x, 0.5), 0.0..7.0, around(z, 0.5));
    let target = b.block(name, around(x, 1.0), 7.0..8.0, around(z, 1.0));
    b.prop(target).breakable = Some(Breakable { health: b.between(5.0, 20.0), ..Breakable::default() }.into());
    let mut blamed = vec![gate, target, b.once(Killed(target), &[], &[open])];
    if b.broken && b.way(&["no gun", "behind the gate"]) == "no gun" {
        return blamed;
    }
    let place = if b.broken { b.beyond() } else { places[1] };
    if b.way(&["shotgun", "rack"]) == "shotgun" {
        let gun = b.pickup("Shotgun", "shotgun", place);
        b.every(PickedUp(gun), &[], &[Wait(15.0), Spawn(Target::Object(gun))]);
        blamed.push(gun);
    } else {
        let (rack, bullets) = (b.switch("Gun rack", place), ammunition("bullets", b.random.u32(5..=8)));
        let rifle = Items { weapons: vec!["rifle".into()], ..Items::default() };
        blamed.extend([rack, b.once(Used(rack), &[], &[Give(bullets.clone()), Give(rifle.clone())])]);
        b.every(Used(rack), &[Has(rifle), not(Has(ammunition("bullets", 1)))], &[Give(bullets)]);
    }
    blamed
}

/// Broken, one of the things is behind the gate.
pub(super) fn collect(b: &mut Builder) -> Vec<Id> {
    // The player has room for five of either, and nothing that fires them.
    let ((kind, each), count) = (b.pick(&[("grenades", 4), ("rockets", 3)]), b.random.usize(3..=5));
    let (name, mut places) = (b.pick(&["Relic", "Cell", "Sample"]), b.room(count + 1));
    let (gate, open) = b.gate();
    if b.broken {
        places[0] = b.beyond();
    }
    let things: Vec<_> =
        (0..count).map(|index| b.pickup(&format!("{name} {}", index + 1), kind, places[index])).collect();
    things.iter().for_each(|&thing| b.object(thing).group = "things".into());
    let way = b.way(&["counted", "carried", "all gone"]);
    let trigger = if way == "counted" {
        for &thing in &things {
            b.once(PickedUp(thing), &[], &[Add("found".into(), 1)]);
        }
        open_at(b, "found", count, open)
    } else {
        let altar = b.switch("Altar", places[count]);
        let carried = Has(ammunition(kind, each * count as u32));
        b.once(Used(altar), &[if way == "carried" { carried } else { Gone(Target::Group("things".into())) }], &[open])
    };
    vec![gate, things[0], trigger]
}

/// None flies, so a wrench will do when the bullets are gone. Broken, one is sealed in a cell.
pub(super) fn wave(b: &mut Builder) -> Vec<Id> {
    let has_gun = b.level.loadout.as_ref().is_some_and(|loadout| loadout.weapons.len() > 1);
    let (count, along) = (if has_gun { b.random.usize(2..=3) } else { 2 }, b.advance(7.0));
    let line = b.zone("Ambush", b.across(), 0.0..3.0, along.start + 1.0..along.start + 2.0);
    let place = vec3(b.any_x(), 0.0, along.start + 4.0);
    b.pickup("", "health", place);
    let places = b.room(count);
    let (gate, open) = b.gate();
    let (group, way) = (b.pick(&["guards", "pack", "wave"]), b.way(&["cleared", "counted", "timer"]));
    let mut blamed = vec![gate];
    for (index, &place) in places.iter().enumerate() {
        let kind = if has_gun { b.pick(&["stalker", "trooper"]) } else { "stalker" };
        let kind = ObjectKind::Enemy(Enemy { kind: kind.into(), patrol: Patrol::Stand });
        let enemy = b.add(&format!("Guard {}", index + 1), kind, place);
        let object = b.object(enemy);
        (object.group, object.dormant) = (group.into(), true);
        blamed.extend((index == 0).then_some(enemy));
        if way == "counted" {
            b.once(Killed(enemy), &[], &[Add("kills".into(), 1)]);
        }
    }
    if b.broken {
        let Vec3 { x, z, .. } = places[0];
        for side in [-1.25, 1.25] {
            b.block("Cell", around(x + side, 0.5), 0.0..2.5, around(z, 3.0));
            b.block("Cell", around(x, 3.0), 0.0..2.5, around(z + side, 0.5));
        }
        b.block("Cell", around(x, 3.0), 2.5..3.0, around(z, 3.0));
    }
    let all = Target::Group(group.into());
    b.once(Entered(line), &[], &[Spawn(all.clone()), Alert(all.clone())]);
    blamed.push(match way {
        "cleared" => b.once(GroupCleared(group.into()), &[], &[open]),
        "counted" => open_at(b, "kills", count, open),
        _ => b.every(Timer(1.0), &[Gone(all)], &[open]),
    });
    blamed
}
