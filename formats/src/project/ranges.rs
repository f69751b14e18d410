//! The range of each number in a project, stated once. The editor's forms keep to these, and the rules clamp a number
//! that was typed into a file to them.

use std::ops::RangeInclusive;

pub use crate::brush::shape::{ARCH_SIDES, CYLINDER_SIDES, STAIR_RISE};

pub type Range = RangeInclusive<f32>;

const MAX_POINTS: f32 = 1e6;
/// One tick.
const TICK: f32 = 1.0 / 60.0;
const HOUR: f32 = 3600.0;

/// Metres from the origin, beyond which `f32` is too coarse to play on.
pub const POSITION: Range = -100_000.0..=100_000.0;
pub const SCALE: Range = 0.001..=100_000.0;
/// Degrees. An object may be given several whole turns.
pub const ROTATION: Range = -100_000.0..=100_000.0;
pub const TURN: Range = -360.0..=360.0;
pub const FRACTION: Range = 0.0..=1.0;
pub const FACTOR: Range = 0.0..=100.0;
/// Points of health, armour or damage.
pub const POINTS: Range = 0.0..=MAX_POINTS;
pub const HEALTH: Range = 1.0..=MAX_POINTS;
pub const SECONDS: Range = 0.0..=HOUR;
/// Seconds, at least one tick.
pub const DURATION: Range = TICK..=HOUR;
pub const TIMER: Range = 0.0..=100.0 * HOUR;
/// Metres a second.
pub const SPEED: Range = 0.0..=40.0;
pub const PUSH: Range = -100.0..=100.0;
/// Metres over which something is seen, heard or attacked.
pub const DISTANCE: Range = 0.0..=1000.0;
/// Pellets in a shot, or shots in a burst.
pub const SHOTS: RangeInclusive<u32> = 1..=64;

pub const PLAYER_RADIUS: Range = 0.1..=5.0;
pub const PLAYER_HEIGHT: Range = 0.3..=30.0;
pub const JUMP_HEIGHT: Range = 0.0..=40.0;
pub const SPEED_FACTOR: Range = 0.0..=4.0;
pub const STEEPEST_SLOPE: Range = 5.0..=80.0;
pub const GRAVITY: Range = 0.5..=100.0;
pub const SAFE_FALL: Range = 0.0..=1e6;

pub fn crouched_height(height: f32) -> Range {
    0.3..=height.max(0.3)
}

pub fn step_height(height: f32) -> Range {
    0.0..=height.max(0.0)
}

/// Between shots, to reload, and to draw.
pub const WEAPON_SECONDS: Range = TICK..=60.0;
pub const WEAPON_OFFSET: Range = -360.0..=360.0;
pub const WEAPON_SCALE: Range = 0.001..=1000.0;
pub const WEAPON_MUZZLE: Range = -1000.0..=1000.0;
pub const FIELD_OF_VIEW: Range = 10.0..=140.0;
pub const RECOIL: Range = 0.0..=30.0;
pub const SPREAD: Range = 0.0..=180.0;
pub const SHOT_RANGE: Range = 0.0..=5000.0;
pub const PROJECTILE_SPEED: Range = 0.1..=1000.0;
pub const PROJECTILE_GRAVITY: Range = 0.0..=10.0;
pub const FUSE: Range = TICK..=60.0;
pub const BLAST_RADIUS: Range = 0.01..=200.0;

pub const MASS: Range = 1.0..=1e6;
pub const ENEMY_RADIUS: Range = 0.1..=20.0;
pub const ENEMY_HEIGHT: Range = 0.2..=60.0;
pub const ENEMY_MUZZLE: Range = -60.0..=60.0;
pub const TURN_SPEED: Range = 1.0..=3600.0;
pub const SIGHT_ANGLE: Range = 0.0..=360.0;
/// To wind up, and between the shots of a burst.
pub const ATTACK_SECONDS: Range = 0.0..=10.0;
pub const LEAP_SPEED: Range = 1.0..=40.0;
/// Attacks in one enemy definition. The rules ignore any more.
pub const MAX_ATTACKS: usize = 8;

pub fn eye_height(height: f32) -> Range {
    0.1..=height.max(0.1)
}

/// A door's slide, and its pivot.
pub const MOTION_OFFSET: Range = -10_000.0..=10_000.0;
pub const PROP_HEALTH: Range = 0.01..=MAX_POINTS;

/// A door that slides this many metres moves no faster than a body can be pushed.
pub fn motion_seconds(slide: f32) -> Range {
    (slide / 30.0).clamp(0.1, HOUR)..=HOUR
}

pub const BRIGHTNESS: Range = 0.0..=8.0;
pub const LIGHT_RANGE: Range = 0.5..=200.0;
pub const LIGHT_RADIUS: Range = 0.0..=2.0;
/// Degrees across.
pub const LIGHT_CONE: Range = 5.0..=170.0;
pub const VISIBILITY: Range = 2.0..=1000.0;
pub const EMITTER_AMOUNT: Range = 0.1..=4.0;
pub const SOUND_RANGE: Range = 1.0..=200.0;
/// In stops.
pub const EXPOSURE: Range = -4.0..=4.0;
pub const CONTRAST: Range = 0.5..=2.0;
pub const SATURATION: Range = 0.0..=2.0;
pub const SHADES: RangeInclusive<u32> = 2..=64;
pub const PIXEL_ROWS: RangeInclusive<u32> = 60..=1080;
pub const GLOW: Range = 0.0..=8.0;
/// Copies of a texture in a second.
pub const SCROLL: Range = -20.0..=20.0;
pub const FRAMES: RangeInclusive<u16> = 1..=256;
pub const FRAME_RATE: Range = 0.1..=60.0;
pub const BUMPINESS: Range = 0.0..=4.0;
/// Metres that one copy of a texture covers.
pub const SHAPE_TILE: Range = 0.05..=200.0;
/// Of an arch's posts, and of a room's floor, ceiling and walls.
pub const THICKNESS: Range = 0.05..=8.0;
pub const SPIRAL_TURN: Range = -3600.0..=3600.0;
/// Metres from a room's position.
pub const ROOM_POINT: Range = -1000.0..=1000.0;
pub const ROOM_HEIGHT: Range = 0.5..=200.0;
pub const OPENING_SIZE: Range = 0.1..=200.0;
/// Below zero for a doorway from a lower room.
pub const OPENING_SILL: Range = -200.0..=200.0;
pub const LAYER_SIZE: Range = 0.25..=500.0;
pub const CELL: Range = 0.05..=64.0;

/// Of a jump pad's arc.
pub const ARC_HEIGHT: Range = 0.3..=100.0;
/// Metres a second along one axis, of a conveyor or a wind.
pub const CARRY_SPEED: Range = -40.0..=40.0;
pub const POWER_UP: Range = 0.1..=1000.0;
/// Enemies in one wave.
pub const WAVE: RangeInclusive<u32> = 1..=100;
/// A script's number.
pub const PARAMETER: Range = -1e9..=1e9;
/// One for each number key.
pub const MAX_ANSWERS: usize = 9;
pub const MAX_CODE_DIGITS: usize = 12;

pub const ZOOM: Range = 1.0..=20.0;
pub const BEAM_WIDTH: Range = 0.01..=5.0;
/// Degrees a second.
pub const HOMING: Range = 0.0..=1000.0;
/// Bodies that one shot passes through.
pub const PIERCES: RangeInclusive<u32> = 0..=32;
/// Ammunition for one shot.
pub const SHOT_COST: RangeInclusive<u32> = 0..=1000;
pub const RESISTANCE: Range = -10.0..=1.0;
