//! Red Gorge's buildings, which are made of blocks: the trading post, the mine and the pump house.

use glam::Vec3;
use ridgeline_formats::{
    brush::shape::ShapeKind,
    project::{
        atmosphere::EmitterPreset,
        light::Flicker,
        object::{Breakable, DoorMotion, Interior, ObjectKind, OpenMode},
    },
};

use super::scenery::{MESA, MINE_FACE, SAND};
use crate::levels::tools::{LevelBuilder, Location};

const PLASTER: &str = "surfaces/plaster";
const PLANKS: &str = "surfaces/planks";
const BRICK: &str = "surfaces/brick";
const STONE: &str = "surfaces/masonry";
const FLAGS: &str = "surfaces/flagstones";
pub(super) const PLATES: &str = "surfaces/plates";

/// The tops of the trading post's roofs, of the pump house's floor, and of its gallery.
pub(super) const ROOF: f32 = SAND + 3.75;
pub(super) const HALL: f32 = SAND + 0.2;
pub(super) const GALLERY: f32 = HALL + 3.5;

pub(super) fn build(b: &mut LevelBuilder) {
    b.grouped("Trading post", trading_post);
    b.grouped("Mine", mine);
    b.grouped("Pump house", pump_house);
    b.grouped("Lift tower", lift_tower);
}

/// A flat-roofed house whose door and windows face west, with its beams showing.
fn adobe(b: &mut LevelBuilder, [west, north]: [f32; 2], [east, south]: [f32; 2], foot: f32) {
    let (middle, top) = ([(west + east) / 2.0, (north + south) / 2.0], foot + 3.4);
    let (door, window) = ([north + 2.0, 1.7, 0.0, 2.5], |at| [at, 1.2, 1.2, 2.3]);
    b.walls(
        PLASTER,
        [west, foot, north],
        [east, top, south],
        [&[], &[], &[window(middle[0])], &[door, window(south - 1.8)]],
    );
    b.block(PLASTER, [west - 0.2, top, north - 0.2], [east + 0.2, top + 0.35, south + 0.2]);
    b.block(PLATES, [west - 1.1, foot + 2.6, north + 0.8], [west, foot + 2.72, north + 3.2]);
    for beam in 0..((south - north) / 1.4) as usize {
        let z = north + 0.7 + 1.4 * beam as f32;
        b.block(PLANKS, [west - 0.6, top - 0.3, z], [west, top - 0.05, z + 0.25]);
    }
    b.lamp("hanging_lamp", [middle[0], top - 0.77, middle[1]]).scaled(0.7).shining([240, 236, 230], 0.7, 6.0);
    b.lamp("wall_lamp", Location::new([east - 0.68, foot + 2.1, north + 2.0], 90.0)).shining(
        [255, 230, 196],
        0.35,
        3.5,
    );
}

fn trading_post(b: &mut LevelBuilder) {
    adobe(b, [158.0, 190.0], [167.0, 200.0], SAND);
    adobe(b, [162.0, 190.0], [167.0, 196.0], ROOF);
    adobe(b, [156.0, 207.0], [163.0, 214.0], SAND);
    b.shape(ShapeKind::STAIRS, PLASTER, Location::new([163.0, SAND, 201.2], -90.0), [2.0, ROOF - SAND, 6.0])
        .named("Stairs to the roof");
    b.block(PLASTER, [166.0, SAND, 200.2], [168.0, ROOF, 202.2]);
    b.props("stall", &[[153.5, 203.5, 80.0]]);
    b.props("keg", &[[157.0, 195.0, 0.0], [156.9, 196.1, 0.0]]);
    b.crates(Location::new([156.0, 186.0], 60.0));
}

/// A tunnel under the terrain, entered through a hole in it.
fn mine(b: &mut LevelBuilder) {
    let (face, end) = (MINE_FACE + 0.8, MINE_FACE - 20.0);
    b.wall(PLANKS, [face - 2.4, SAND, 196.0], [face, SAND + 7.0, 204.0], &[[200.0, 3.0, 0.0, 3.0]]);
    b.block(PLATES, [face, SAND + 3.6, 196.6], [face + 1.8, SAND + 3.8, 203.4]);
    b.lantern([face + 2.6, SAND, 203.2]);
    b.block("ground/gravel", [end, SAND - 0.5, 197.0], [face, SAND + 0.05, 203.0]);
    b.block("ground/sandstone", [end, SAND + 3.4, 197.0], [face - 2.4, SAND + 4.0, 203.0]);
    for (low, high) in
        [([end, 197.0], [face - 2.4, 197.8]), ([end, 202.2], [face - 2.4, 203.0]), ([end, 197.8], [end + 0.8, 202.2])]
    {
        b.block("ground/sandstone", [low[0], SAND + 0.05, low[1]], [high[0], SAND + 3.4, high[1]]);
    }
    for x in [face, face - 7.0, face - 12.0, face - 17.0] {
        b.wall(PLANKS, [x, SAND + 0.05, 197.8], [x + 0.4, SAND + 3.4, 202.2], &[[200.0, 3.4, 0.0, 2.9]]);
    }
    let air = Interior { ambient: [0; 3], fog: [26, 18, 16], visibility: 70.0 };
    b.add(ObjectKind::Interior(air), [MINE_FACE - 10.2, SAND - 0.2, 200.0]).named("Mine air").sized([19.0, 3.9, 5.2]);
    for (x, z) in [(face - 6.8, 201.1), (face - 11.8, 198.9)] {
        b.lamp("lantern", [x, SAND + 2.45, z]).shining([255, 236, 200], 0.8, 4.2);
    }
    b.prop("keg", [end + 1.5, SAND + 0.05, 198.5]);
    b.lamp("torch", Location::new([end + 0.96, SAND + 1.6, 200.2], -90.0)).shining([255, 214, 160], 1.0, 4.5);
    b.emitter(EmitterPreset::Dust, [face - 9.0, SAND + 0.2, 200.0]).sized([14.0, 2.8, 3.4]);
    b.looping("drip", [face - 13.0, SAND + 2.0, 200.0], 0.6, 12.0);
    b.decal("leak", Location::new([face - 9.5, SAND + 2.3, 197.8], 180.0), 2.2);
    b.decal("crack", [face - 14.5, SAND + 2.2, 202.2], 1.2);
}

fn pump_house(b: &mut LevelBuilder) {
    let (low, high) = ([202.0, HALL, 90.0], [226.0, HALL + 8.0, 106.0]);
    let (door, window) = ([214.0, 3.0, 0.0, 3.2], |at| [at, 1.6, 4.6, 7.0]);
    let sides = [window(94.0), window(98.0), window(102.0)];
    b.block(FLAGS, [201.5, SAND - 0.5, 84.0], [226.5, HALL, 106.8]);
    b.walls(
        BRICK,
        low,
        high,
        [&[door], &sides, &[window(205.0), window(209.0), door, window(219.0), window(223.0)], &sides],
    );
    b.block(PLANKS, [201.5, HALL + 8.0, 89.5], [226.5, HALL + 8.6, 106.5]);
    for (z, yaw) in [(102.25, 0.0), (93.75, 180.0)] {
        b.shape(ShapeKind::Ramp, PLATES, Location::new([214.0, HALL + 8.6, z], yaw), [24.4, 3.4, 8.5]);
    }
    for x in [201.6, 206.5, 211.2, 215.8, 220.5, 225.4] {
        b.block(STONE, [x, HALL, 106.0], [x + 1.0, HALL + 8.0, 106.4]);
    }
    b.shape(ShapeKind::CYLINDER, BRICK, [228.6, SAND, 101.0], [3.2, 22.0, 3.2]).named("Chimney");
    b.shape(ShapeKind::CYLINDER, STONE, [228.6, SAND + 22.0, 101.0], [3.9, 0.9, 3.9]);

    b.block(PLANKS, [202.5, GALLERY - 0.3, 90.5], [225.5, GALLERY, 94.0]).named("Gallery");
    b.shape(ShapeKind::STAIRS, PLANKS, [203.7, HALL, 97.0], [2.4, GALLERY - HALL, 6.0]).named("Stairs to the gallery");
    b.row("fence", Location::new([205.4, GALLERY, 93.8], 0.0), 5, 1.0);
    for x in [208.0, 220.0] {
        b.prop("pillar", [x, HALL, 93.5]).sized([1.0, 1.066, 1.0]);
    }
    for (x, seconds) in [(209.0, 1.3), (219.0, 1.7)] {
        b.shape(ShapeKind::CYLINDER, PLATES, [x, HALL, 99.0], [3.4, 2.4, 3.4]).named("Pump");
        b.shape(ShapeKind::CYLINDER, PLATES, [x, HALL + 6.4, 99.0], [2.4, 1.6, 2.4]);
        let stroke = DoorMotion {
            slide: Vec3::Y * 1.6,
            seconds,
            opens: OpenMode::Always,
            returns_after: Some(0.1),
            ..DoorMotion::default()
        };
        b.shape(ShapeKind::CYLINDER, "surfaces/plaster", [x, HALL + 2.4, 99.0], [1.9, 2.3, 1.9])
            .named("Piston")
            .moving(stroke);
        b.shape(ShapeKind::CYLINDER, PLATES, [x, HALL + 2.4, 99.0], [0.5, 4.0, 0.5]);
    }
    pump_house_lamps(b);
    b.crates(Location::new([221.0, HALL, 104.4], 0.0));
    for point in [[203.3, HALL, 104.6], [204.3, HALL, 104.8], [224.6, HALL, 91.4]] {
        b.prop("keg", point);
    }
}

fn pump_house_lamps(b: &mut LevelBuilder) {
    for (x, z) in [(205.6, 100.5), (214.0, 100.0), (222.6, 100.5)] {
        b.lamp("hanging_lamp", [x, HALL + 5.8, z])
            .scaled(2.0)
            .shining([236, 240, 255], 1.5, 11.0)
            .lit(|it| it.light.cone = Some(100.0));
    }
    let glass = Breakable { health: 1.0, sound: Some("assets/sounds/crumble.wav".into()), ..Breakable::default() };
    for x in [207.0, 214.0, 222.0] {
        b.lamp("wall_lamp", Location::new([x, GALLERY + 2.1, 90.68], 180.0))
            .shining([255, 226, 184], 0.8, 5.5)
            .breakable(glass.clone());
    }
    for (x, flicker) in
        [(205.5, Flicker::Steady), (211.6, Flicker::Steady), (216.4, Flicker::Steady), (223.0, Flicker::Faulty)]
    {
        let lamp = b.lamp("wall_lamp", Location::new([x, HALL + 2.3, 90.68], 180.0));
        lamp.shining([130, 240, 235], 0.9, 5.0).lit(|it| it.light.flicker = flicker);
    }
    b.lamp("wall_lamp", Location::new([225.32, HALL + 2.5, 99.5], 90.0));
    for x in [209.0, 219.0] {
        b.emitter(EmitterPreset::Steam, [x + 1.2, HALL + 2.4, 99.6]);
        b.looping("machine", [x, HALL + 2.0, 99.0], 0.45, 16.0);
        b.floor_decal("stain", [x - 1.2, HALL, 101.0], 3.0);
    }
    b.emitter(EmitterPreset::Sparks, [223.0, HALL + 2.4, 90.8]);
    b.emitter(EmitterPreset::Dust, [214.0, HALL + 0.5, 100.0]).sized([20.0, 6.0, 9.0]);
    b.emitter(EmitterPreset::Smoke, [228.6, SAND + 22.9, 101.0]).sized([2.4, 18.0, 2.4]);
}

/// The lift runs up the tower's south face, from a court that only the pump house opens onto.
fn lift_tower(b: &mut LevelBuilder) {
    b.block(STONE, [210.5, SAND, 77.0], [217.5, MESA - 0.4, 84.0]);
    b.block(PLANKS, [210.0, MESA - 0.4, 70.0], [218.0, MESA + 0.1, 84.0]).named("Landing");
    for x in [210.5, 216.7] {
        b.block(BRICK, [x, HALL, 84.6], [x + 0.8, HALL + 8.0, 89.5]);
        b.block(PLATES, [x, HALL, 84.0], [x + 0.8, MESA + 5.0, 84.6]);
    }
    b.block(PLATES, [210.0, MESA + 5.0, 83.7], [218.0, MESA + 6.0, 84.9]);
    for x in [210.3, 217.7] {
        b.row("fence", Location::new([x, MESA + 0.1, 83.9], 90.0), 3, 1.0);
    }
}
