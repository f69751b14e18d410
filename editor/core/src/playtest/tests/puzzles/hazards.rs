//! Stages whose danger is a zone that kills or hurts.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Explosion,
    object::{DoorMotion, OpenMode},
    story::{Action::*, Condition::*, Target, TriggerEvent::*},
};

use super::builder::{Builder, RUN, WALK, around, equals, health, set};

/// The top of a deadly floor, and of what is safe to stand on above it, which is less than a step.
const LAVA: f32 = 0.25;
const DECK: f32 = 0.4;
/// No jump gets the feet over this.
const TALL: f32 = 3.0;

/// Makes zones near `z` kill at a touch. Returns them with their triggers.
fn make_deadly(b: &mut Builder, zones: &[Id], z: f32) -> Vec<Id> {
    let way = b.way(&["lose", "take", "timer", "explode", "variable"]);
    let mut ids = zones.to_vec();
    let effect = match way {
        "lose" => Lose("You died".into()),
        "explode" => {
            // It hangs high, so that nothing gives cover from it.
            let at = b.block("Charge", around(b.width / 2.0, 0.4), 6.0..6.4, around(z, 0.4));
            Explode { at, explosion: Explosion { damage: 1000.0, radius: 40.0, ..Explosion::default() } }
        }
        "variable" => {
            let name = format!("{}_{}", b.pick(&["alarm", "burnt", "tripped"]), zones[0].0);
            let end = if b.random.bool() { Lose("Caught".into()) } else { Take(health(500.0)) };
            ids.push(b.once(VariableChanged(name.clone()), &[AtLeast(name.clone(), 1)], &[end]));
            Add(name, 1)
        }
        _ => Take(health(b.pick(&[150.0, 200.0, 1000.0]))),
    };
    let effect = [effect];
    for &zone in zones {
        ids.push(match way {
            // Quicker than a hop on the floor, or a dash through a beam.
            "timer" => b.every(Timer(0.05), &[Inside(zone)], &effect),
            _ if b.random.bool() => b.every(Entered(zone), &[], &effect),
            _ => b.once(Entered(zone), &[], &effect),
        });
    }
    ids
}

/// Broken, it has a gap of over 10 m, or its lane is shut.
pub(super) fn deadly_floor(b: &mut Builder) -> Vec<Id> {
    let (name, length, x) = (b.pick(&["Lava", "Acid", "Live floor", "Mines"]), b.between(15.5, 17.5), b.any_x());
    b.advance(1.0);
    let (along, across) = (b.advance(length), b.across());
    let middle = along.start.midpoint(along.end);
    let way = b.way(&["bridge", "lane", "stones"]);
    let mut zones = Vec::new();
    if way == "lane" {
        // Two lanes, joined by a safe strip between the halves.
        let halves = [(x, along.start..middle - 1.25, false), (b.any_x(), middle + 1.25..along.end, b.broken)];
        for (x, half, shut) in halves {
            let lane = around(x, if shut { 0.0 } else { b.between(2.0, 3.0) });
            for side in [across.start..lane.start, lane.end..across.end] {
                zones.push(b.zone(name, side, 0.0..TALL, half.clone()));
            }
        }
    } else {
        zones.push(b.zone(name, across, 0.0..LAVA, along.clone()));
    }
    if way == "bridge" {
        let (x, end) = (around(x, b.between(1.4, 2.5)), if b.broken { along.start + 2.5 } else { along.end + 1.0 });
        b.block("Bridge", x, 0.0..DECK, along.start - 1.0..end);
    } else if way == "stones" {
        let pitch = length / 4.0;
        for index in 0..if b.broken { 1 } else { 4 } {
            let (x, z) = (x + b.between(-0.5, 0.5), along.start + pitch * (index as f32 + 0.5));
            b.block("Stone", around(x, 2.4), 0.0..DECK, around(z, pitch - 1.2));
        }
    }
    b.doorway();
    make_deadly(b, &zones, middle)
}

/// It costs a third of the player's health at a walk. Broken, it costs it twice over at a run.
pub(super) fn hurting_floor(b: &mut Builder) -> Vec<Id> {
    // Without this, a player who had lost too much health would be stuck.
    let (x, along) = (around(b.any_x(), 2.0), b.advance(2.0));
    let spring = b.zone("Spring", x, 0.0..2.0, along);
    b.every(Entered(spring), &[], &[Give(health(100.0))]);
    b.advance(2.0);

    let (name, length, period) = (b.pick(&["Gas", "Embers", "Sludge"]), b.between(8.0, 12.0), b.pick(&[0.2, 0.25]));
    let along = b.advance(length);
    let zone = b.zone(name, b.across(), 0.0..TALL, along);
    let (total, speed) = if b.broken { (250.0, RUN) } else { (b.between(20.0, 33.0), WALK) };
    let hurt = [Take(health((total * period * speed / length).round()))];
    b.doorway();
    match b.way(&["toll", "timer", "variable"]) {
        "toll" => vec![zone, b.every(Entered(zone), &[], &[Take(health(total.round()))])],
        "timer" => vec![zone, b.every(Timer(period), &[Inside(zone)], &hurt)],
        _ => {
            b.every(Left(zone), &[], &[set("exposed", 0)]);
            let enters = b.every(Entered(zone), &[], &[set("exposed", 1)]);
            vec![zone, enters, b.every(Timer(period), &[equals("exposed", 1)], &hurt)]
        }
    }
}

/// Broken, one is a fence of beams with no gap for a body.
pub(super) fn beams(b: &mut Builder) -> Vec<Id> {
    let (name, count) = (b.pick(&["Beam", "Laser", "Tripwire"]), b.random.usize(2..=3));
    let (fence, mut blamed) = (b.random.usize(..count), Vec::new());
    for index in 0..count {
        let gap = if index == 0 { 1.0 } else { b.between(5.0, 6.0) };
        let z = b.advance(gap).end;
        let height = if b.way(&["jump", "duck"]) == "jump" { b.between(0.15, 0.35) } else { b.between(1.4, 1.6) };
        let heights = if b.broken && index == fence { vec![0.3, 0.9, 1.5, 2.1] } else { vec![height] };
        let zones: Vec<_> =
            heights.into_iter().map(|y| b.zone(name, b.across(), y..y + 0.1, around(z, 0.15))).collect();
        let ids = make_deadly(b, &zones, z);
        if index == fence {
            blamed = ids;
        }
    }
    b.doorway();
    blamed
}

/// Deadly but for a lull, which lasts two seconds more than a walk across. Broken, it is a third of a run across.
pub(super) fn jets(b: &mut Builder) -> Vec<Id> {
    let (name, length) = (b.pick(&["Steam", "Flames", "Arcs"]), b.between(6.0, 8.0));
    let along = b.advance(length);
    let zone = b.zone(name, b.across(), 0.0..TALL, along);
    let spare = b.between(2.2, 3.0);
    let lull = if b.broken { 0.25 } else { length / WALK + spare };
    let period = lull + b.between(2.0, 4.0);
    let kill = [if b.random.bool() { Lose("Scalded".into()) } else { Take(health(200.0)) }];
    b.doorway();
    match b.way(&["comes and goes", "variable", "pulse"]) {
        "comes and goes" => {
            let cycle = [Remove(Target::Object(zone)), Wait(lull), Spawn(Target::Object(zone))];
            vec![zone, b.every(Timer(period), &[], &cycle), b.every(Entered(zone), &[], &kill)]
        }
        "variable" => {
            let cycle = b.every(Timer(period), &[], &[set("lull", 1), Wait(lull), set("lull", 0)]);
            vec![zone, cycle, b.every(Timer(0.1), &[Inside(zone), equals("lull", 0)], &kill)]
        }
        _ => vec![zone, b.every(Timer(lull), &[Inside(zone)], &kill)],
    }
}

/// It slides past two doorways that face each other over a deadly floor. Broken, it turns back over 8 m from them.
pub(super) fn platform(b: &mut Builder) -> Vec<Id> {
    let opening = around(b.width / 2.0 + b.between(0.0, 3.0), 4.0);
    b.wall(0.0, opening.clone(), 0.0..4.0);
    // It eases in and out, so it passes the doorways at one and a half times this speed.
    let (length, width, speed) = (b.between(11.0, 12.0), b.between(3.5, 4.0), b.between(1.1, 1.5));
    let along = b.advance(length);
    b.wall(0.0, opening, 0.0..4.0);
    // The strips along the walls are too narrow to walk on.
    let zone = b.zone("Lava", b.across(), 0.0..LAVA, along.start + 0.4..along.end - 0.4);
    let platform = b.block("Ferry", 0.3..0.3 + width, 0.1..DECK, along.start + 1.5..along.end - 1.5);
    let travel = if b.broken { 1.0 } else { b.width - width - 0.6 };
    let (slide, seconds) = (Vec3::X * travel, travel / speed);
    let motion = DoorMotion { slide, seconds, opens: OpenMode::Always, ..DoorMotion::default() };
    b.prop(platform).motion = Some(motion.into());
    [vec![platform], make_deadly(b, &[zone], along.start.midpoint(along.end))].concat()
}
