//! Stages that ask for a way of moving: diving, crouch-jumping and riding.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    object::{DoorMotion, OpenMode},
    story::{Action::*, Target, TriggerEvent::*},
};

use super::builder::{Builder, POOL_DEPTH, POOL_RAMP, WALL_HEIGHT, around};

/// A sprinting swimmer makes 6 m a second, and drowns after 30 s and 180 m.
const DROWNING_METRES: f32 = 230.0;
const TUNNEL_ROOF: f32 = -1.0;

/// Flooded lanes, with at most 45 m between breaths. Broken, they wind to and fro with no air.
pub(super) fn tunnel(b: &mut Builder) -> Vec<Id> {
    let way = b.way(&["straight", "one bend", "air pockets"]);
    let lanes = match way {
        "straight" if !b.broken => b.random.usize(3..=6),
        "one bend" if !b.broken => 1,
        _ => (DROWNING_METRES / (b.width - 6.0)).ceil() as usize,
    };
    let mut x = b.pick(&[1.75, b.width - 1.75]);
    let start = b.advance(POOL_RAMP + 1.0).start;
    for lane in 0..=lanes {
        b.wall(-POOL_DEPTH, around(x, 2.5), -POOL_DEPTH..TUNNEL_ROOF);
        if lane == lanes {
            break;
        }
        let (along, across) = (b.advance(2.5), b.across());
        if way == "air pockets" && !b.broken {
            let pocket = around(b.width / 2.0 + b.between(-2.0, 2.0), 3.0);
            b.block("Roof", across.start..pocket.start, TUNNEL_ROOF..WALL_HEIGHT, along.clone());
            b.block("Roof", pocket.end..across.end, TUNNEL_ROOF..WALL_HEIGHT, along.clone());
            b.block("Air pocket", pocket, 1.5..WALL_HEIGHT, along);
        } else {
            b.block("Roof", across, TUNNEL_ROOF..WALL_HEIGHT, along);
        }
        if way != "straight" || b.broken {
            x = b.width - x;
        }
    }
    b.pool = Some(start..b.advance(POOL_RAMP + 1.5).end);
    b.level.environment.water = Some(-0.3);
    Vec::new()
}

/// Too high to step through and too low to stand in. Broken, it is too high to jump to, or too low to crouch in.
pub(super) fn window(b: &mut Builder) -> Vec<Id> {
    b.advance(2.0);
    let x = around(b.any_x(), b.between(1.4, 2.2));
    let (mut sill, mut height) = (b.between(0.7, 0.9), b.between(1.4, 1.6));
    if b.broken {
        match b.way(&["too high", "too low"]) {
            "too high" => sill = 2.2,
            _ => height = 0.7,
        }
    }
    b.wall(0.0, x, sill..sill + height)
}

/// It always comes back down, for a player who falls off. Broken, it stops over 2.5 m short.
pub(super) fn lift(b: &mut Builder) -> Vec<Id> {
    let (x, height, seconds) = (b.any_x(), b.between(4.0, 5.0), b.between(2.5, 4.0));
    let along = b.advance(3.0);
    let lift = b.block("Lift", around(x, 3.0), 0.0..0.2, along.start..along.end - 0.05);
    let top = b.advance(3.0);
    let terrace = b.block("Terrace", b.across(), 0.0..height, top);
    // The doorway is at ground level, so that nobody can leap from the terrace into the next stage.
    b.doorway();
    let mut blamed = vec![lift, terrace];
    let opens = match b.way(&["stood on", "to and fro", "switch"]) {
        "stood on" => OpenMode::OnRide,
        "to and fro" => OpenMode::Always,
        _ => {
            let switch = b.switch("Lift button", vec3(x + 2.0, 0.0, along.start + 1.5));
            blamed.push(b.every(Used(switch), &[], &[Wait(1.0), Open(Target::Object(lift))]));
            OpenMode::ByTrigger
        }
    };
    let (slide, returns_after) = (Vec3::Y * if b.broken { 1.2 } else { height - 0.2 }, Some(b.between(2.5, 4.0)));
    b.prop(lift).motion = Some(DoorMotion { slide, seconds, opens, returns_after, ..DoorMotion::default() }.into());
    blamed
}
