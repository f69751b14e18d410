//! Tall props with outlines that can be told apart across a level.

use crate::{models::paints::*, prelude::*};

pub(super) const STILL: &[NamedFn<ModelBuilder>] = &[("turret.3ds", turret), ("water_tower.3ds", water_tower)];
/// Each has one looping clip, `idle`.
pub(super) const MOVING: &[NamedFn<ModelBuilder>] =
    &[("windmill.mdl", windmill), ("wind_pump.mdl", wind_pump), ("dish.mdl", dish), ("flag.mdl", flag)];

const TEAL_BOARDS: Paint = Paint(0x35948f, Pattern::Planks(0.3));

fn turned_about_y(m: &mut ModelBuilder, degrees: f32, build: impl FnOnce(&mut ModelBuilder)) {
    m.transformed(Affine3A::from_quat(rotation([0.0, degrees, 0.0])), build);
}

/// A round stone tower, 6 m across and 17 m tall, to end or turn a run of ramparts.
fn turret(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    m.add(Paint(MASONRY.0, Pattern::Masonry(0.6)), lathe(8, &[[-2.0, 3.5], [1.6, 2.8], [8.0, 2.55]]).faceted());
    m.add(STONE, lathe(8, &[[7.5, 2.6], [8.4, 3.3], [8.8, 3.3]]).faceted()).detail(0.6);
    m.add(PLASTER, lathe(8, &[[8.8, 3.05], [11.0, 3.05]]).faceted()).detail(0.6);
    m.add(
        Paint(TILES.0, Pattern::Tiles(0.6)),
        lathe(8, &[[10.7, 4.0], [10.9, 4.05], [12.2, 2.4], [16.0, 0.15]]).faceted(),
    );
    m.add(BRASS, lathe(6, &[[15.7, 0.34], [16.1, 0.12], [16.35, 0.24], [17.2, 0.0]]));
    for (side, turn) in phases(8).enumerate() {
        turned_about_y(&mut m, 360.0 * turn, |m| {
            m.add(DARK_TIMBER, block([0.26, 2.1, 0.26]).at([1.17, 9.85, -2.8])).detail(0.5);
            if side % 2 == 0 {
                m.add(DARK_TIMBER, block([1.0, 1.3, 0.12]).at([0.0, 9.8, -2.84])).detail(0.5);
                m.add(AMBER_LIGHT, block([0.66, 0.96, 0.12]).at([0.0, 9.8, -2.87]));
                m.add(Paint(SOOT, Pattern::Plain), block([0.3, 1.3, 0.3]).at([0.0, 5.2, -2.37])).detail(0.3);
            }
        });
    }
    m
}

/// Four splayed legs with braces, from the ground to `height`.
fn trestle(m: &mut ModelBuilder, paint: Paint, [foot, head]: [f32; 2], height: f32, bays: usize, girth: f32) {
    let corner = |side: f32, t: f32| {
        let half = lerp(foot, head, t);
        [side * half, height * t, -half]
    };
    for turn in phases(4) {
        turned_about_y(m, 360.0 * turn, |m| {
            m.add(paint, beam(corner(1.0, -0.05), corner(1.0, 1.0), girth)).detail(0.6);
            for low in phases(bays) {
                let high = low + 1.0 / bays as f32;
                m.add(paint, beam(corner(-1.0, high), corner(1.0, high), girth * 0.6)).detail(0.5);
                m.add(paint, beam(corner(-1.0, low + 0.02), corner(1.0, high), girth * 0.45)).detail(0.5);
            }
        });
    }
}

fn water_tower(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    trestle(&mut m, DARK_TIMBER, [2.3, 1.6], 7.0, 2, 0.36);
    m.add(PLANKS, lathe(8, &[[7.0, 3.1], [7.25, 3.1]]).faceted()).detail(0.6);
    m.add(Paint(CREAM.0, Pattern::Planks(0.45)), lathe(12, &[[7.25, 2.3], [9.0, 2.5], [11.0, 2.3]]));
    m.band(TEAL.0, [0.0, 9.1, 0.0], [6.0, 1.3, 6.0]);
    for y in [7.8, 10.3] {
        m.add(IRON, lathe(12, &[[y, 2.44], [y + 0.16, 2.44]])).detail(0.4);
    }
    m.add(Paint(TILES.0, Pattern::Tiles(0.5)), lathe(8, &[[10.9, 2.9], [11.05, 2.9], [12.7, 0.1]]).faceted());
    m.add(STEEL, lathe(6, &[[0.0, 0.22], [7.0, 0.22]])).detail(0.5);
    m
}

/// Turns `bone` once about Z in each loop of the clip.
fn keep_turning(m: &mut ModelBuilder, bone: usize, seconds: f32) {
    m.animate(ClipDef::new("idle", ClipRole::Idle, seconds), 48, |pose, t| pose.spin(bone, Vec3::Z, 360.0 * t));
}

/// Builds the same thing `count` times round a hub that faces -Z, starting from one that points up.
fn round_hub(m: &mut ModelBuilder, hub: Vec3, count: usize, build: impl Fn(&mut ModelBuilder)) {
    for turn in phases(count) {
        m.transformed(Affine3A::from_rotation_translation(rotation([0.0, 0.0, 360.0 * turn + 35.0]), hub), &build);
    }
}

/// 20 m to the tips of its sails, which face -Z and clear a walker's head.
fn windmill(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    m.add(Paint(MASONRY.0, Pattern::Masonry(0.6)), lathe(8, &[[-1.0, 3.9], [3.2, 3.4]]).faceted());
    m.add(DARK_TIMBER, lathe(8, &[[3.1, 3.5], [3.4, 3.9], [3.65, 3.9]]).faceted()).detail(0.4);
    m.add(PLASTER, lathe(8, &[[3.6, 3.25], [10.6, 2.3]]).faceted()).detail(0.6);
    m.add(DARK_TIMBER, lathe(8, &[[7.0, 2.88], [7.3, 2.85]]).faceted()).detail(0.4);
    m.add(
        Paint(TILES.0, Pattern::Tiles(0.6)),
        lathe(8, &[[10.4, 3.0], [10.6, 3.05], [12.6, 2.2], [14.6, 0.1]]).faceted(),
    );
    m.add(TIMBER, block([1.9, 2.7, 0.5]).at([0.0, 1.3, -3.3])).detail(0.6);
    m.add(TEAL_BOARDS, block([1.4, 2.4, 0.5]).at([0.0, 1.2, -3.36]));
    for (side, turn) in phases(8).enumerate() {
        turned_about_y(&mut m, 360.0 * turn, |m| {
            m.add(DARK_TIMBER, beam([1.24, 3.6, -3.0], [0.88, 10.5, -2.13], 0.24)).detail(0.4);
            let (y, z) = if side % 2 == 0 { (5.3, -2.76) } else { (8.7, -2.33) };
            m.add(TEAL_BOARDS, block([0.8, 1.1, 0.3]).at([0.0, y, z])).detail(0.6);
        });
    }
    let hub = Vec3::new(0.0, 11.3, -4.2);
    let sails = m.bone("sails", 0, hub);
    m.add(DARK_TIMBER, tube(6, &[[2.0, 0.35], [4.4, 0.35]]).at([0.0, hub.y, 0.0])).detail(0.4);
    m.add(RED, tube(8, &[[3.95, 0.7], [4.45, 0.7], [4.9, 0.2]]).at([0.0, hub.y, 0.0])).detail(0.5);
    round_hub(&mut m, hub, 4, |m| {
        m.add(DARK_TIMBER, block([0.28, 8.4, 0.24]).at([0.0, 4.2, 0.0])).detail(0.4);
        m.add(Paint(0xfaf0d8, Pattern::Plain), block([1.9, 6.2, 0.06]).tapered(-0.05).at([1.0, 5.1, 0.08])).detail(0.5);
        m.band(RED.0, [0.0, 7.2, 0.0], [6.0, 0.7, 1.0]);
        for y in [2.0, 3.55, 5.1, 6.65, 8.2] {
            m.add(TIMBER, block([2.1 + y * 0.06, 0.13, 0.14]).at([0.85 + y * 0.03, y, 0.03])).detail(0.3);
        }
    });
    keep_turning(&mut m, sails, 14.0);
    m
}

fn wind_pump(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 256, ColliderKind::Mesh);
    trestle(&mut m, DARK_TIMBER, [1.4, 0.3], 9.0, 3, 0.22);
    m.add(IRON, tube(6, &[[-2.0, 0.08], [-0.4, 0.3], [0.9, 0.3]]).at([0.0, 9.4, 0.0]));
    m.add(RED, extrude(&[[1.6, 9.4], [3.4, 10.3], [3.0, 9.4], [3.4, 8.5]], 0.08, 0.0));
    let hub = Vec3::new(0.0, 9.4, -1.0);
    let wheel = m.bone("wheel", 0, hub);
    m.add(RED, ball(6, [0.4; 3]).at(hub));
    round_hub(&mut m, hub, 10, |m| {
        m.add(CREAM, block([0.5, 2.1, 0.05]).tapered(-0.6).turned([0.0, 22.0, 0.0]).at([0.0, 1.35, 0.0]));
        m.band(TEAL.0, [0.0, 2.2, 0.0], [2.0, 0.5, 2.0]);
    });
    keep_turning(&mut m, wheel, 5.0);
    m
}

/// A radio dish 14 m across, which sweeps slowly to either side of -Z.
fn dish(random: Random) -> ModelBuilder {
    let mut m = ModelBuilder::new(random, 512, ColliderKind::Mesh);
    m.add(Paint(MASONRY.0, Pattern::Masonry(0.6)), lathe(8, &[[-1.0, 3.8], [3.0, 3.2]]).faceted());
    m.add(TEAL, lathe(8, &[[3.0, 2.7], [7.0, 1.5]]).faceted())
        .band(CREAM.0, [0.0, 4.6, 0.0], [9.0, 0.8, 9.0])
        .detail(0.5);
    m.add(CYAN_LIGHT, lathe(8, &[[6.2, 1.85], [6.5, 1.76]]));
    let head = m.bone("bowl", 0, [0.0, 7.0, 0.0]);
    m.add(IRON, bevel_box([3.0, 3.4, 2.4], 0.4).at([0.0, 8.6, 0.0])).detail(0.4);
    m.transformed(Affine3A::from_rotation_translation(rotation([28.0, 0.0, 0.0]), Vec3::new(0.0, 10.2, -0.6)), |m| {
        let bowl = [[0.0, 1.0], [0.8, 4.2], [2.5, 7.0], [2.75, 6.8], [1.2, 4.1], [0.55, 0.0]];
        m.add(CREAM, tube(14, &bowl).faceted()).band(RED.0, [0.0, 0.0, -2.5], [16.0, 16.0, 0.8]);
        m.dot(TEAL.0, [0.0, 0.0, -0.6], [1.6, 1.6, 1.0]).detail(0.6);
        round_hub(m, Vec3::ZERO, 3, |m| {
            m.add(IRON, beam([0.0, 5.6, -2.0], [0.0, 0.2, -6.2], 0.24)).detail(0.3);
        });
        round_hub(m, Vec3::ZERO, 14, |m| {
            m.add(AMBER_LIGHT, block([0.4; 3]).at([0.0, 6.75, -2.85]));
        });
        m.add(CYAN_LIGHT, tube(10, &[[0.7, 1.5], [0.95, 1.3]]));
        m.add(FIRE_LIGHT, ball(8, [0.7; 3]).at([0.0, 0.0, -6.4]));
    });
    m.animate(ClipDef::new("idle", ClipRole::Idle, 24.0), 48, |pose, t| pose.turn(head, [0.0, 24.0 * sine(t), 0.0]));
    m
}

/// The enemy's pennant on a 7 m pole. It flies towards +X.
fn flag(random: Random) -> ModelBuilder {
    const PANELS: usize = 5;
    const LENGTH: f32 = 0.7;
    let mut m = ModelBuilder::new(random, 128, ColliderKind::None);
    m.add(DARK_TIMBER, lathe(6, &[[0.0, 0.11], [7.0, 0.07]])).detail(0.5);
    m.add(BRASS, ball(6, [0.17; 3]).at([0.0, 7.1, 0.0]));
    let (mut panels, half_height) = (vec![0], |x: f32| 0.85 - 0.22 * x);
    for panel in 0..PANELS {
        let (from, to) = (panel as f32 * LENGTH, (panel + 1) as f32 * LENGTH + 0.02);
        panels.push(m.bone(&format!("cloth_{panel}"), panels[panel], [from, 6.0, 0.0]));
        let outline = [(from, -1.0), (to, -1.0), (to, 1.0), (from, 1.0)].map(|(x, up)| [x, 6.0 + up * half_height(x)]);
        m.add(Paint(RED.0, Pattern::Plain), extrude(&outline, 0.04, 0.0).turned([0.0, 90.0, 0.0]));
        badge(&mut m, [1.0, 6.0, 0.0], 1.1);
    }
    m.animate(ClipDef::new("idle", ClipRole::Idle, 1.6), 16, |pose, t| {
        for (along, &panel) in phases(PANELS).zip(&panels[1..]) {
            pose.turn(panel, [0.0, lerp(10.0, 34.0, along) * sine(t - along), 0.0]);
        }
    });
    m
}
