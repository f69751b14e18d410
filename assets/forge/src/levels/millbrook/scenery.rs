//! Millbrook's ground, buildings and plants.

use glam::Vec2;
use ridgeline_formats::project::TerrainLayer;

use crate::{
    levels::tools::{Area, LevelBuilder, Location, Plant, TerrainBuilder, layer},
    maths::{lerp, smoothstep},
};

pub(super) const VILLAGE: f32 = 4.0;
pub(super) const MILL: f32 = 8.0;
pub(super) const CAMP: f32 = 4.6;
pub(super) const FORT: f32 = 15.0;

pub(super) struct Map {
    /// All that the player can reach.
    floor: Area,
    water: Area,
    roads: Area,
    square: Area,
    wheat: Area,
    pub(super) battlefields: Area,
}

impl Map {
    pub(super) fn new() -> Self {
        let river = Area::winding(
            &[
                [40.0, 0.0, 140.0],
                [85.0, 0.0, 164.0],
                [122.0, 0.0, 152.0],
                [150.0, 0.0, 154.0],
                [178.0, 0.0, 154.0],
                [205.0, 0.0, 166.0],
            ],
            3.5,
        );
        let water = Area::line(&[[212.0, 0.0, 170.0, 19.0], [226.0, 0.0, 190.0, 22.0]]).and(&river);
        let south = Area::line(&[[126.0, 0.0, 194.0, 32.0], [164.0, 0.0, 192.0, 42.0], [212.0, 0.0, 184.0, 32.0]]);
        let north = Area::line(&[[128.0, 0.0, 132.0, 22.0], [176.0, 0.0, 134.0, 24.0], [184.0, 0.0, 90.0, 32.0]]);
        let floor = Area::disc([168.0, 0.0, 230.0], 17.0)
            .and(&south)
            .and(&north)
            .and(&Area::line(&[[150.0, 0.0, 154.0, 16.0], [104.0, 0.0, 157.0, 10.0]]));
        let lookout = [
            [170.0, 15.0, 239.0],
            [173.0, 14.4, 231.0],
            [179.0, 10.2, 218.0],
            [167.0, 5.4, 206.0],
            [164.0, VILLAGE, 196.0],
        ];
        let to_mill = [
            [158.0, VILLAGE, 186.0],
            [146.0, 4.2, 186.0],
            [134.0, 5.4, 184.0],
            [128.0, 7.4, 191.0],
            [133.0, MILL, 196.0],
        ];
        let to_fort = [
            [164.0, CAMP, 145.0],
            [162.0, CAMP, 137.0],
            [140.0, CAMP, 136.0],
            [126.0, CAMP, 128.0],
            [132.0, 6.5, 117.0],
            [150.0, 11.0, 116.0],
            [168.0, FORT, 114.0],
            [182.0, FORT, 113.0],
            [182.0, FORT, 104.0],
        ];
        let roads = Area::winding(&lookout, 1.3)
            .and(&Area::winding(&to_mill, 1.1))
            .and(&Area::line(&[[164.0, VILLAGE, 176.0, 1.6], [164.0, CAMP, 163.0, 1.6]]))
            .and(&Area::winding(&to_fort, 1.7));
        Self {
            floor,
            water,
            roads,
            square: Area::line(&[[164.0, VILLAGE, 178.0, 8.0], [164.0, VILLAGE, 190.0, 8.0]]),
            wheat: Area::line(&[[114.0, 0.0, 186.0, 9.0], [114.0, 0.0, 202.0, 9.0]])
                .and(&Area::line(&[[146.0, 0.0, 212.0, 7.0], [155.0, 0.0, 211.0, 6.5]])),
            battlefields: Area::line(&[[116.0, 0.0, 194.0, 18.0], [166.0, 0.0, 188.0, 24.0]]).and(&Area::line(&[
                [164.0, 0.0, 136.0, 12.0],
                [128.0, 0.0, 128.0, 15.0],
                [150.0, 0.0, 116.0, 6.0],
                [182.0, 0.0, 112.0, 7.0],
                [182.0, 0.0, 88.0, 20.0],
            ])),
        }
    }

    pub(super) fn shape_ground(&self, b: &mut LevelBuilder) {
        let mut terrain = TerrainBuilder::rolling(b.random, 257, 1.25, 4.2, 1.1);
        terrain.level(&Area::line(&[[166.0, 15.0, 238.0, 6.0], [168.0, 16.0, 262.0, 16.0]]), 27.0);
        terrain.level(&Area::disc([135.0, MILL, 201.0], 7.0), 13.0);
        terrain.level(&Area::line(&[[164.0, VILLAGE, 176.0, 18.0], [164.0, VILLAGE, 186.0, 19.0]]), 6.0);
        terrain.level(&Area::line(&[[126.0, CAMP, 132.0, 13.0], [164.0, CAMP, 140.0, 9.0]]), 6.0);
        // The bluff runs back into the hills, or there would be a ditch behind the fort with no way out.
        let bluff = Area::line(&[[172.0, FORT, 88.0, 23.0], [200.0, FORT, 88.0, 23.0]]);
        terrain.mesa(&bluff.and(&Area::line(&[[168.0, FORT, 72.0, 22.0], [202.0, FORT, 72.0, 22.0]])), 6.0);
        // The south bank is a beach, and the north one a cliff, so the bridge is the only way over.
        terrain.shape(|point, height| {
            let south = smoothstep(-1.0, 1.0, self.water.distance(point) - self.water.distance(point - Vec2::Y * 2.0));
            let south = south.max(smoothstep(168.0, 176.0, point.y));
            lerp(-2.6, height, smoothstep(-1.5, lerp(2.4, 9.0, south), self.water.distance(point)))
        });
        terrain.level(&Area::disc([219.0, 1.3, 182.0], 4.5), 7.0);
        for summit in [
            [96.0, 78.0, 18.0],
            [256.0, 68.0, 18.0],
            [30.0, 44.0, 90.0],
            [300.0, 44.0, 120.0],
            [30.0, 34.0, 230.0],
            [280.0, 38.0, 270.0],
        ] {
            terrain.mountain(summit, 1.15);
        }
        terrain.enclose(&self.floor, 9.0, &[(6.0, 0.0), (22.0, 2.5), (28.0, 11.0), (60.0, 17.0)]);
        terrain.soften();
        terrain.level(&self.roads.grown(1.4), 3.0);
        // The road's own banks would make a way out of the river, so it is cut again below the bridge.
        terrain.shape(|point, height| {
            lerp(
                height,
                -2.6,
                smoothstep(6.8, 4.2, (point.y - 154.0).abs()) * smoothstep(14.0, 10.0, (point.x - 164.0).abs()),
            )
        });
        b.level.terrain = terrain.finish(vec![
            layer("grass", 5.0),
            layer("meadow", 6.0),
            TerrainLayer { height: Some((-64.0, 0.7)), ..layer("sand", 5.0) },
            TerrainLayer { slope: Some((40.0, 90.0)), ..layer("cliff", 13.0) },
            layer("snow", 14.0),
            layer("dirt", 5.0),
            layer("cobbles", 4.0),
        ]);

        let random = b.random;
        b.paint(1, |point, height| {
            smoothstep(0.0, 0.35, random.noise(point / 19.0)).max(self.wheat.cover(point, 3.0))
                * smoothstep(0.8, 1.6, height)
                * smoothstep(50.0, 40.0, height)
        });
        b.cap_with_snow(4, 60.0);
        let trodden = Area::disc([128.0, 0.0, 131.0], 7.0).and(&Area::disc([163.9, 0.0, 231.4], 0.6)).and(&self.roads);
        b.paint(5, |point, _| trodden.cover(point + 0.6 * random.noise(point / 2.5), 1.3));
        let paved = Area::line(&[[182.0, 0.0, 101.0, 4.0], [182.0, 0.0, 86.0, 10.0]]).and(&self.square);
        b.paint(6, |point, _| paved.cover(point + random.noise(point / 3.0), 1.5));
        b.exclude_plants(&trodden.and(&paved));
    }

    pub(super) fn plant(&self, b: &mut LevelBuilder) {
        b.plant(
            Plant::MAPLE,
            &[[187.0, 219.0, 10.0], [143.0, 174.0, 9.0], [187.0, 190.0, 9.5], [220.0, 180.0, 8.0], [150.0, 142.0, 8.0]],
        );
        b.plant(
            Plant::BIRCH,
            &[[185.0, 226.0, 9.5], [186.0, 172.0, 9.0], [189.0, 176.0, 7.5], [174.0, 142.0, 9.0], [178.0, 139.0, 7.5]],
        );
        b.plant(Plant::OAK, &[[152.0, 238.0, 9.0], [192.0, 208.0, 8.5], [122.0, 172.0, 9.0]]);
        b.plant(
            Plant::FLOWERS,
            &[[166.3, 232.0, 0.55], [165.9, 232.5, 0.42], [168.3, 229.6, 0.5], [170.9, 231.2, 0.6]],
        );
        b.plant(Plant::GRASS, &[[166.9, 231.7, 0.36], [165.3, 232.3, 0.4], [167.8, 230.0, 0.34], [167.6, 232.2, 0.26]]);
        let (random, outside) = (b.random, |point| self.floor.distance(point));
        let woods = |point: Vec2| smoothstep(-0.35, 0.15, random.noise(point / 30.0));
        // The editor opens behind the start, so no wood stands there.
        let behind_start = Area::disc([170.0, 0.0, 248.0], 16.0);
        let edge = |point, height| {
            (1.0 - behind_start.cover(point, 1.0))
                * f32::from(height > 1.5)
                * smoothstep(-9.0, -3.0, outside(point))
                * smoothstep(24.0, 16.0, outside(point))
        };
        b.scatter_plants(&[Plant::MAPLE, Plant::BIRCH, Plant::OAK, Plant::PINE], 6.0, |point, height| {
            edge(point, height) * lerp(0.25, 0.9, woods(point))
        });
        b.scatter_plants(&[Plant::PINE], 7.0, |point, height| {
            smoothstep(16.0, 26.0, outside(point))
                * smoothstep(85.0, 60.0, outside(point))
                * woods(point)
                * f32::from(height < 52.0)
        });
        b.scatter_plants(&[Plant::WHEAT], 1.35, |point, _| self.wheat.cover(point, 0.5));
        b.exclude_plants(&self.wheat);
        let dry_floor = |point, height| f32::from(height > 1.0 && outside(point) < 2.0);
        b.scatter_rocks("rock_large", [0.6, 1.3], 9.0, |point, height| {
            0.45 * dry_floor(point, height) * smoothstep(-5.0, -1.0, outside(point))
        });
        b.scatter_plants(&[Plant::BUSH, Plant::FERN], 4.0, |point, height| {
            dry_floor(point, height) * lerp(0.04, 0.5, smoothstep(-12.0, -3.0, outside(point)))
        });
        b.scatter_plants(&[Plant::REEDS], 1.6, |point, height| {
            f32::from((-0.5..0.5).contains(&height)) * smoothstep(-0.1, 0.4, random.noise(point / 8.0))
        });
        let verge = |point| {
            lerp(0.03, 0.5, self.roads.cover(point, 7.0))
                + smoothstep(16.0, 6.0, point.distance(Vec2::new(168.0, 228.0)))
        };
        b.scatter_plants(&[Plant::GRASS, Plant::GRASS, Plant::FLOWERS], 1.6, |point, height| {
            if dry_floor(point, height) > 0.0 {
                verge(point) * smoothstep(-0.5, 0.3, random.noise(point / 4.0))
            } else {
                0.0
            }
        });
    }
}

pub(super) fn build(b: &mut LevelBuilder) {
    lookout(b);
    village(b);
    camp(b);
    fort(b);
}

fn lookout(b: &mut LevelBuilder) {
    b.campfire([163.9, 231.4], 0.6);
    b.props("tent", &[[159.5, 238.0, -70.0]]);
    b.props("log", &[[162.6, 234.0, -35.0]]);
    b.props("signpost", &[[172.6, 229.0, 172.0]]);
    b.rocks("rock_large", &[[180.0, 234.0, 1.0]]);
    b.rocks("rock_small", &[[177.5, 230.5, 1.0], [159.5, 231.5, 1.0]]);
    b.fence(&[[154.0, 235.0], [156.5, 230.5], [160.5, 227.5]]);
}

fn village(b: &mut LevelBuilder) {
    b.house("Inn", Location::new([151.0, VILLAGE, 176.0], -90.0), 3, 2);
    b.house("Bakery", Location::new([151.5, VILLAGE, 195.0], -70.0), 2, 1);
    b.house("Boathouse", Location::new([178.0, VILLAGE, 191.0], 100.0), 2, 1);
    b.house("Post office", Location::new([176.0, VILLAGE, 173.0], 150.0), 3, 2);
    b.prop("windmill.mdl", Location::new([135.0, MILL, 202.0], -172.0)).named("Windmill");
    b.props("well", &[[164.0, 183.0, 20.0]]);
    b.props("stall", &[[173.0, 182.5, 95.0], [157.5, 168.5, -150.0]]);
    b.props("cart", &[[157.0, 190.0, 25.0], [124.0, 180.5, 70.0]]);
    b.props("haystack", &[[141.0, 171.0, 0.0], [139.5, 180.0, 40.0], [136.0, 177.0, 90.0], [124.0, 211.0, 0.0]]);
    b.props("keg", &[[154.4, 170.8, 0.0], [154.3, 172.0, 0.0], [175.4, 196.6, 0.0]]);
    for point in [[152.0, VILLAGE + 0.2, 180.9], [151.9, VILLAGE + 0.2, 179.8], [177.4, VILLAGE + 0.2, 187.9]] {
        b.prop("keg", point);
    }
    b.props("lamp", &[[161.0, 197.0, 0.0], [161.4, 165.0, 0.0], [166.6, 165.0, 0.0]]);
    b.crates(Location::new([169.5, 193.0], 15.0));
    b.fence(&[[140.0, 219.5], [152.0, 220.0], [163.0, 216.0], [162.5, 205.0]]);
    b.fence(&[[104.0, 180.0], [110.0, 175.5], [120.0, 176.0]]);
    b.prop("boat", Location::new([203.0, 0.0, 188.0], 35.0));
    b.exclude_plants(&Area::line(&[[168.0, 0.0, 234.0, 3.0], [166.0, 0.0, 228.0, 2.0]]));
    b.rocks("rock_large", &[[222.5, 184.5, 0.9], [196.0, 200.0, 1.1]]);
}

fn camp(b: &mut LevelBuilder) {
    b.props("tent", &[[119.0, 137.0, -60.0], [117.0, 129.0, -100.0]]);
    b.props("container", &[[146.0, 129.5, 8.0]]);
    b.campfire([125.0, 134.5], 0.8);
    b.crates(Location::new([153.0, 140.5], 80.0));
    b.props("flag.mdl", &[[168.0, 143.0, 20.0], [122.0, 123.0, 20.0], [150.0, 113.4, 20.0]]);
    b.fence(&[[140.0, 119.0], [152.0, 118.4], [164.0, 117.1], [176.0, 116.2]]);
}

fn fort(b: &mut LevelBuilder) {
    b.grouped("Fort", |b| {
        b.row("rampart", Location::new([176.8, FORT, 104.0], 180.0), 2, 1.3);
        b.row("rampart", Location::new([197.6, FORT, 104.0], 180.0), 2, 1.3);
        b.row("rampart", Location::new([164.0, FORT, 101.0], 90.0), 5, 1.3);
        b.row("rampart", Location::new([200.0, FORT, 75.0], -90.0), 5, 1.3);
        b.row("rampart", Location::new([166.4, FORT, 72.0], 0.0), 6, 1.3);
        for (x, z, scale) in [(164.0, 104.0, 1.15), (200.0, 104.0, 1.15), (164.0, 72.0, 1.35), (200.0, 72.0, 1.35)] {
            b.prop("turret", [x, FORT, z]).scaled(scale);
        }
        for x in [178.0, 186.0] {
            b.prop("flag.mdl", Location::new([x, FORT + 8.0, 103.6], 20.0));
        }
    });
    b.prop("mast", Location::new([182.0, FORT, 79.0], 160.0)).named("Millbrook mast").scaled(2.4);
    b.house("Guardhouse", Location::new([169.0, FORT, 88.0], -90.0), 2, 1);
    b.props("container", &[[195.5, 86.0, 90.0]]);
    b.crates(Location::new([190.0, 98.0], -20.0));
}
