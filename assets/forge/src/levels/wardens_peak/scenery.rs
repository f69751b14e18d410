//! The ground, buildings and trees of Warden's Peak.

use glam::Vec2;
use ridgeline_formats::{brush::shape::ShapeKind, project::TerrainLayer};

use crate::{
    levels::tools::{Area, LevelBuilder, Location, Plant, TerrainBuilder, layer},
    maths::{lerp, smoothstep},
};

pub(super) const HAMLET: f32 = 14.0;
pub(super) const WARD: f32 = 16.0;
pub(super) const CITADEL: f32 = 26.0;
pub(super) const STONE: &str = "surfaces/masonry";
const FLAGS: &str = "surfaces/flagstones";

pub(super) struct Map {
    /// All that the player can reach.
    floor: Area,
    chasm: Area,
    path: Area,
    pub(super) battlefields: Area,
}

impl Map {
    pub(super) fn new() -> Self {
        let wood = Area::line(&[[172.0, 0.0, 268.0, 13.0], [160.0, 0.0, 244.0, 24.0], [156.0, 0.0, 214.0, 32.0]]);
        let ward = Area::line(&[[136.0, 0.0, 160.0, 22.0], [186.0, 0.0, 160.0, 22.0]]);
        let citadel = Area::line(&[[160.0, 0.0, 130.0, 20.0], [160.0, 0.0, 98.0, 44.0]]);
        let chasm = Area::winding(
            &[
                [60.0, 0.0, 176.0],
                [116.0, 0.0, 194.0],
                [146.0, 0.0, 188.0],
                [176.0, 0.0, 188.0],
                [214.0, 0.0, 196.0],
                [270.0, 0.0, 180.0],
            ],
            5.0,
        );
        let path = [
            [171.0, 19.0, 268.0],
            [169.0, 18.4, 259.0],
            [158.0, 15.4, 246.0],
            [152.0, HAMLET, 232.0],
            [157.0, HAMLET, 216.0],
            [160.0, WARD, 203.0],
            [160.0, WARD, 199.0],
        ];
        Self {
            battlefields: Area::line(&[[160.0, 0.0, 244.0, 18.0], [156.0, 0.0, 218.0, 20.0]])
                .and(&ward.grown(-5.0))
                .and(&Area::disc([160.0, 0.0, 98.0], 27.0)),
            floor: wood
                .and(&ward)
                .and(&citadel)
                .and(&Area::line(&[[140.0, 0.0, 188.0, 16.0], [196.0, 0.0, 190.0, 16.0]])),
            chasm,
            path: Area::winding(&path, 1.3).and(&Area::line(&[[160.0, WARD, 177.0, 2.0], [160.0, WARD, 148.0, 2.0]])),
        }
    }

    pub(super) fn shape_ground(&self, b: &mut LevelBuilder) {
        let mut terrain = TerrainBuilder::rolling(b.random, 257, 1.25, HAMLET + 0.5, 1.3);
        terrain.level(&Area::line(&[[171.0, 19.0, 268.0, 6.0], [174.0, 20.0, 290.0, 12.0]]), 24.0);
        terrain.level(&Area::line(&[[141.0, HAMLET, 224.0, 9.0], [170.0, HAMLET, 222.0, 9.0]]), 6.0);
        terrain.level(&Area::line(&[[134.0, WARD, 160.0, 22.0], [188.0, WARD, 160.0, 22.0]]), 6.0);
        terrain.level(&Area::line(&[[180.0, WARD, 203.0, 4.0], [184.0, WARD, 203.0, 4.0]]), 6.0);
        let crag = Area::line(&[[140.0, CITADEL, 98.0, 30.0], [180.0, CITADEL, 98.0, 30.0]]);
        terrain.mesa(&crag.and(&Area::line(&[[142.0, CITADEL, 76.0, 28.0], [178.0, CITADEL, 76.0, 28.0]])), 5.0);
        for summit in [
            [250.0, 90.0, 14.0],
            [66.0, 78.0, 24.0],
            [306.0, 58.0, 120.0],
            [20.0, 44.0, 130.0],
            [290.0, 48.0, 260.0],
            [70.0, 38.0, 280.0],
        ] {
            terrain.mountain(summit, 1.05);
        }
        terrain.enclose(&self.floor, 9.5, &[(6.0, 0.0), (18.0, 2.0), (25.0, 10.0), (60.0, 16.0)]);

        terrain.soften();
        terrain.level(&self.path.grown(1.2), 3.0);
        terrain.level(&Area::line(&[[160.0, WARD, 148.0, 6.5], [160.0, WARD, 134.0, 6.5]]), 1.5);
        let random = b.random;
        terrain.shape(|point, height| {
            lerp(-22.0, height, smoothstep(-3.5, 4.0, self.chasm.distance(point) + 0.9 * random.noise(point / 4.0)))
        });
        b.level.terrain = terrain.finish(vec![
            layer("snow", 8.0),
            TerrainLayer { slope: Some((44.0, 90.0)), ..layer("slate", 13.0) },
            layer("gravel", 4.0),
            layer("cobbles", 5.0),
        ]);

        b.paint(2, |point, _| 0.55 * self.path.cover(point + 0.7 * random.noise(point / 2.5), 1.2));
        b.cap_with_snow(0, 62.0);
        let paved =
            Area::disc([160.0, 0.0, 98.0], 18.0).and(&Area::line(&[[160.0, 0.0, 124.0, 3.5], [160.0, 0.0, 80.0, 3.5]]));
        b.paint(3, |point, _| paved.cover(point + 1.5 * random.noise(point / 3.0), 2.5));
        b.exclude_plants(
            &self
                .path
                .grown(3.0)
                .and(&self.chasm.grown(8.0))
                .and(&Area::line(&[[175.0, 0.0, 260.0, 7.0], [173.0, 0.0, 282.0, 12.0]]))
                .and(&Area::disc([160.0, 0.0, 98.0], 35.0)),
        );
    }

    pub(super) fn plant(&self, b: &mut LevelBuilder) {
        b.plant(
            Plant::SNOWY_PINE,
            &[
                [161.0, 262.0, 11.0],
                [184.0, 254.0, 12.0],
                [146.0, 243.0, 10.0],
                [175.0, 236.0, 8.0],
                [168.0, 206.0, 7.0],
                [147.0, 207.0, 8.5],
                [178.0, 171.0, 9.0],
            ],
        );
        let (random, outside) = (b.random, |point| self.floor.distance(point));
        let woods = |point: Vec2, height| {
            lerp(0.2, 0.95, smoothstep(-0.3, 0.2, random.noise(point / 26.0)))
                * f32::from((10.0..50.0).contains(&height))
        };
        b.scatter_plants(&[Plant::SNOWY_PINE], 6.0, |point, height| {
            let inset = lerp(1.0, 9.0, smoothstep(208.0, 226.0, point.y));
            woods(point, height)
                * smoothstep(-inset - 4.0, -inset, outside(point))
                * smoothstep(60.0, 35.0, outside(point))
        });
        b.scatter_rocks("rock_snowy", [0.6, 1.3], 9.0, |point, height| {
            0.5 * smoothstep(4.0, 2.0, outside(point).abs()) * f32::from(height > 10.0)
        });
        b.scatter_plants(&[Plant::DRY_GRASS], 2.4, |point, height| {
            0.4 * f32::from(outside(point) < 0.0 && height > 10.0) * smoothstep(0.2, 0.6, random.noise(point / 5.0))
        });
    }
}

pub(super) fn build(b: &mut LevelBuilder) {
    hamlet(b);
    b.grouped("Bridge", bridge);
    b.grouped("Lookout", lookout);
    b.grouped("Citadel", citadel);
}

fn hamlet(b: &mut LevelBuilder) {
    b.props("beacon", &[[172.0, 273.0, 60.0]]);
    b.house("Climbers' hut", Location::new([143.0, HAMLET, 223.0], -110.0), 3, 2);
    b.house("Store hut", Location::new([170.0, HAMLET, 221.0], 125.0), 2, 1);
    for point in [[165.6, 263.6], [159.5, 243.0], [156.8, 204.0]] {
        b.lantern(point);
    }
    b.campfire([160.5, 226.0], 1.6);
    b.props("log", &[[163.0, 228.0, 50.0], [160.0, 229.4, -8.0]]);
    b.props("cart", &[[147.0, 232.5, 40.0]]);
    b.props("well", &[[149.0, 214.0, 30.0]]);
    b.crates(Location::new([168.0, 227.5], 120.0));
    b.lantern([184.6, 201.6]);
    b.props("signpost", &[[173.5, 261.0, 170.0]]);
    b.rocks("rock_snowy", &[[177.0, 264.0, 0.9], [164.0, 236.0, 0.8]]);
    b.fence(&[[144.0, 204.0], [149.0, 202.0], [156.0, 201.0]]);
    b.fence(&[[164.0, 201.0], [172.0, 201.5], [178.0, 201.5]]);
}

fn bridge(b: &mut LevelBuilder) {
    b.block(FLAGS, [157.0, WARD - 1.0, 176.0], [163.0, WARD + 0.1, 200.0]);
    for x in [156.5, 163.0] {
        b.block(STONE, [x, WARD - 1.4, 176.0], [x + 0.5, WARD + 1.0, 200.0]);
        for z in [176.0, 184.0, 192.0, 200.0] {
            b.prop("pillar", [x + 0.25, WARD - 0.2, z]).sized([1.3, 0.6, 1.3]);
        }
    }
    for z in [182.5, 191.0] {
        b.block(STONE, [156.8, -22.0, z], [163.2, WARD - 1.0, z + 2.5]);
    }
    for z in [179.5, 188.0, 196.5] {
        let span = Location::new([160.0, WARD - 6.0, z], 90.0);
        b.shape(ShapeKind::Arch { sides: 12, thickness: 1.25 }, STONE, span, [8.5, 5.0, 6.6]);
    }
    b.lantern([163.25, WARD + 1.6, 176.0]);
    b.lantern([156.75, WARD + 1.6, 176.0]);
}

fn lookout(b: &mut LevelBuilder) {
    let (x, top, z) = (144.0, WARD + 4.0, 171.0);
    b.shape(ShapeKind::SPIRAL, STONE, [x, WARD, z], [4.4, top - WARD, 4.4]).named("Stairs to the lookout");
    b.exclude_plants(&Area::disc([x, WARD, z], 4.0));
    b.block(FLAGS, [x, top - 0.3, z - 3.0], [x + 4.5, top, z]);
    b.block(STONE, [x + 3.3, WARD - 0.5, z - 2.8], [x + 4.3, top - 0.3, z - 0.2]);
}

fn citadel(b: &mut LevelBuilder) {
    b.shape(ShapeKind::STAIRS, FLAGS, [160.0, WARD, 139.0], [9.0, CITADEL - WARD + 0.05, 18.0]).named("Great stairs");
    b.block(FLAGS, [152.0, WARD - 1.0, 124.0], [168.0, CITADEL + 0.05, 130.0]);
    for x in [154.5, 165.5] {
        b.shape(ShapeKind::Ramp, STONE, [x, WARD + 1.2, 139.0], [2.0, CITADEL - WARD, 18.0]);
        b.block(STONE, [x - 1.0, WARD - 1.0, 130.0], [x + 1.0, WARD + 1.2, 149.5]);
        b.prop("flag.mdl", Location::new([x, WARD + 1.2, 148.8], 20.0));
    }
    b.row("rampart", Location::new([154.0, CITADEL, 122.0], 180.0), 3, 1.5);
    b.row("rampart", Location::new([184.0, CITADEL, 122.0], 180.0), 3, 1.5);
    b.row("rampart", Location::new([134.0, CITADEL, 120.0], 90.0), 7, 1.5);
    b.row("rampart", Location::new([186.0, CITADEL, 78.0], -90.0), 7, 1.5);
    b.row("rampart", Location::new([136.0, CITADEL, 76.0], 0.0), 8, 1.5);
    for (x, z, scale) in [(134.0, 122.0, 1.3), (186.0, 122.0, 1.3), (134.0, 76.0, 1.6), (186.0, 76.0, 1.6)] {
        b.prop("turret", [x, CITADEL, z]).scaled(scale);
    }
    b.shape(ShapeKind::Cylinder { sides: 8 }, STONE, [160.0, CITADEL, 76.0], [17.0, 9.0, 17.0]);
    b.prop("dish.mdl", Location::new([160.0, CITADEL + 9.0, 76.0], 170.0)).named("The great dish").scaled(2.0);
    for (x, z) in [(149.0, 108.0), (171.0, 108.0), (149.0, 92.0), (171.0, 92.0)] {
        b.prop("pillar", [x, CITADEL, z]).sized([3.0, 1.5, 3.0]);
        b.brazier([x, CITADEL + 4.5, z], 2.0).shining([255, 176, 84], 2.0, 22.0);
    }
    b.light([160.0, CITADEL + 36.0, 94.0], [190, 240, 235], 1.6, 34.0);
    b.props("tent", &[[131.0, 168.0, -120.0], [138.0, 171.0, -170.0], [187.0, 167.0, 130.0]]);
    b.crates(Location::new([147.5, 159.0], 70.0));
    b.crates(Location::new([180.0, 168.0], 10.0));
    b.campfire([136.0, 165.5], 1.4);
    b.lantern([154.0, 151.5]);
    b.lantern([166.0, 151.5]);
    for x in [153.5, 166.5] {
        b.lamp("lamp", [x, CITADEL + 0.05, 128.5]).scaled(1.4).shining([255, 186, 90], 1.6, 22.0);
    }
}
