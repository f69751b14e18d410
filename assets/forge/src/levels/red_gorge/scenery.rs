//! Red Gorge's ground, rocks and plants.

use glam::Vec2;
use ridgeline_formats::project::TerrainLayer;

use crate::{
    levels::tools::{Area, LevelBuilder, Location, Plant, TerrainBuilder, layer},
    maths::{lerp, smoothstep},
};

pub(super) const SAND: f32 = 3.0;
pub(super) const MESA: f32 = 33.0;
/// Where the cliff stands that the mine is cut into. It lies on a line of the terrain's grid.
pub(super) const MINE_FACE: f32 = 95.0;

pub(super) struct Map {
    /// All that the player can reach, but for the mesas' tops.
    floor: Area,
    mesas: Area,
    pool: Area,
    trail: Area,
    pub(super) battlefields: Area,
}

impl Map {
    pub(super) fn new() -> Self {
        let gorge = Area::winding(
            &[
                [152.0, SAND, 180.0],
                [152.0, SAND, 156.0],
                [166.0, SAND, 141.0],
                [190.0, SAND, 136.0],
                [206.0, SAND, 124.0],
            ],
            4.5,
        );
        let oasis = Area::line(&[
            [118.0, 0.0, 254.0, 13.0],
            [124.0, 0.0, 228.0, 27.0],
            [132.0, 0.0, 204.0, 36.0],
            [150.0, 0.0, 198.0, 25.0],
        ]);
        let yard = Area::line(&[[214.0, SAND, 118.0, 20.0], [214.0, SAND, 104.0, 19.0]]);
        let mesas = Area::line(&[[214.0, MESA, 58.0, 16.0], [202.0, MESA, 56.0, 14.0]])
            .and(&Area::disc([150.0, MESA, 56.0], 14.0));
        let trail = [
            [117.0, 9.0, 256.0],
            [119.0, 8.4, 248.0],
            [124.0, 4.0, 232.0],
            [138.0, SAND, 218.0],
            [146.0, SAND, 204.0],
            [152.0, SAND, 186.0],
            [152.0, SAND, 180.0],
        ];
        Self {
            battlefields: Area::line(&[[130.0, 0.0, 216.0, 18.0], [150.0, 0.0, 196.0, 22.0]])
                .and(&gorge)
                .and(&yard)
                .and(&mesas),
            trail: Area::winding(&trail, 1.3)
                .and(&gorge.grown(-3.0))
                .and(&Area::line(&[[206.0, SAND, 124.0, 1.5], [214.0, SAND, 112.0, 2.0]])),
            floor: oasis.and(&gorge).and(&yard),
            mesas,
            pool: Area::line(&[[122.0, 0.0, 208.0, 5.0], [126.0, 0.0, 197.0, 7.5]]),
        }
    }

    pub(super) fn shape_ground(&self, b: &mut LevelBuilder) {
        let mut terrain = TerrainBuilder::rolling(b.random, 257, 1.25, SAND + 0.3, 1.1);
        terrain.level(&Area::line(&[[117.0, 9.0, 256.0, 6.0], [114.0, 10.0, 280.0, 14.0]]), 22.0);
        terrain.shape(|point, height| lerp(-1.8, height, smoothstep(-4.0, 10.0, self.pool.distance(point))));
        terrain.level(&Area::line(&[[156.0, SAND, 202.0, 12.0], [152.0, SAND, 166.0, 14.0]]), 5.0);
        terrain.level(&Area::line(&[[214.0, SAND, 116.0, 20.0], [214.0, SAND, 96.0, 20.0]]), 5.0);

        let walls = Area::line(&[[187.0, 15.0, 168.0, 7.0], [198.0, 17.0, 190.0, 10.0]])
            .and(&Area::line(&[[126.0, 11.0, 146.0, 4.0], [156.0, 11.0, 116.0, 4.0]]));
        terrain.mesa(&walls, 6.0);
        // The walls are low, to let the sun in.
        terrain.enclose(&self.floor, 8.5, &[(10.0, 0.0), (13.0, 1.5), (40.0, 0.0)]);
        terrain.mesa(&self.mesas, 7.0);
        for [x, top, z, radius] in [
            [84.0, 48.0, 110.0, 11.0],
            [108.0, 36.0, 88.0, 3.0],
            [250.0, 52.0, 176.0, 15.0],
            [226.0, 38.0, 228.0, 3.0],
            [284.0, 60.0, 80.0, 16.0],
            [50.0, 56.0, 44.0, 19.0],
            [186.0, 34.0, 262.0, 9.0],
        ] {
            terrain.mesa(&Area::disc([x, top, z], radius), 9.0);
        }
        terrain.soften();
        terrain.level(&self.trail.grown(1.0), 2.5);
        // The lift's tower stands in a notch, and the mine in a sheer face.
        terrain.level(
            &Area::line(&[[206.0, SAND, 94.0, 6.5], [222.0, SAND, 94.0, 6.5]])
                .and(&Area::line(&[[214.0, SAND, 94.0, 4.0], [214.0, SAND, 86.0, 4.0]])),
            2.5,
        );
        let mouth = Area::disc([MINE_FACE + 2.0, 0.0, 200.0], 7.0);
        terrain.shape(|point, height| {
            if point.x > MINE_FACE - 0.5 {
                lerp(height, SAND, mouth.cover(point, 4.0))
            } else if (point.y - 200.0).abs() < 3.0 {
                height.max(SAND + 6.5)
            } else {
                height
            }
        });
        b.level.terrain = terrain.finish(vec![
            layer("sand", 7.0),
            TerrainLayer { slope: Some((31.0, 90.0)), ..layer("sandstone", 13.0) },
            layer("dirt", 6.0),
            layer("meadow", 5.0),
            layer("gravel", 5.0),
        ]);
        b.level.terrain.cut_hole(Vec2::new(MINE_FACE - 1.25, 197.5), Vec2::new(MINE_FACE, 202.5));

        let random = b.random;
        b.paint(2, |point, height| {
            0.8 * smoothstep(0.0, 0.5, random.noise(point / 14.0)) * smoothstep(8.0, 11.0, height)
        });
        b.paint(3, |point, height| {
            self.pool.cover(point + 2.5 * random.noise(point / 5.0), 13.0).min(0.5) * 2.0 * smoothstep(0.2, 0.8, height)
        });
        b.paint(2, |point, _| 0.8 * self.trail.cover(point + 0.7 * random.noise(point / 2.5), 1.6));
        b.paint(4, |point, _| {
            0.8 * Area::disc([214.0, 0.0, 112.0], 6.0).cover(point + 2.0 * random.noise(point / 4.0), 4.0)
        });
        b.exclude_plants(
            &self
                .trail
                .grown(1.0)
                .and(&Area::disc([118.0, 0.0, 252.0], 7.0))
                .and(&mouth)
                .and(&Area::line(&[[152.0, 0.0, 184.0, 6.0], [152.0, 0.0, 166.0, 9.0]]))
                .and(&Area::line(&[[214.0, 0.0, 70.0, 5.0], [200.0, 0.0, 56.0, 4.0], [152.0, 0.0, 56.0, 6.0]])),
        );
    }

    pub(super) fn plant(&self, b: &mut LevelBuilder) {
        b.plant(Plant::CACTUS, &[[111.0, 244.0, 4.2], [128.0, 247.5, 3.4], [129.5, 250.0, 2.2], [141.0, 226.0, 4.4]]);
        let (random, outside) = (b.random, |point| self.floor.distance(point).min(self.mesas.distance(point)));
        let shore = |point, height| self.pool.cover(point, 17.0) * f32::from(height > 0.5);
        b.scatter_plants(&[Plant::PALM], 4.6, |point, height| 1.3 * shore(point, height));
        b.scatter_plants(&[Plant::FERN, Plant::BUSH, Plant::GRASS, Plant::FLOWERS], 2.0, |point, height| {
            0.8 * shore(point, height)
        });
        b.scatter_plants(&[Plant::REEDS], 1.5, |point, height| {
            f32::from((-0.4..0.4).contains(&height)) * smoothstep(-0.2, 0.3, random.noise(point / 6.0))
        });
        let dry = |point| smoothstep(12.0, 16.0, self.pool.distance(point));
        b.scatter_rocks("rock_red", [0.5, 1.1], 8.0, |point, _| {
            0.6 * smoothstep(3.0, 1.0, (outside(point) + 1.5).abs())
        });
        b.scatter_rocks("rock_spire", [0.8, 2.0], 22.0, |point, _| {
            0.45 * f32::from((8.0..60.0).contains(&outside(point)))
        });
        b.scatter_plants(&[Plant::CACTUS, Plant::CACTUS, Plant::CACTUS, Plant::DEAD_TREE], 8.0, |point, _| {
            0.3 * dry(point)
                * smoothstep(0.0, 4.0, self.battlefields.distance(point))
                * smoothstep(40.0, 20.0, outside(point))
        });
        b.scatter_plants(&[Plant::DRY_GRASS], 1.8, |point, _| {
            0.55 * dry(point) * f32::from(outside(point) < 3.0) * smoothstep(0.05, 0.5, random.noise(point / 5.0))
        });
    }
}

pub(super) fn build(b: &mut LevelBuilder) {
    b.prop("rock_arch", Location::new([124.0, 3.4, 232.0], -22.0)).named("The arch").scaled(1.25);
    b.prop("wind_pump.mdl", Location::new([138.0, 196.0], 150.0)).scaled(1.25);
    b.props("signpost", &[[115.0, 249.0, -160.0]]);
    b.props("beacon", &[[116.0, 261.0, 60.0]]);
    b.rocks("rock_red", &[[110.0, 251.0, 0.9], [133.0, 213.0, 0.7], [148.0, 220.0, 1.1]]);
    b.prop("rock_arch", Location::new([186.0, 5.0, 137.0], 100.0)).scaled(0.9);

    b.rocks("rock_red", &[[99.0, 193.0, 0.9], [100.0, 207.0, 0.7]]);
    b.prop("water_tower", Location::new([229.0, SAND, 116.0], 20.0)).scaled(1.3);
    b.props("container", &[[203.0, 116.0, 70.0], [222.0, 124.0, -15.0]]);
    b.crates(Location::new([221.0, 110.0], 10.0));
    b.props("flag.mdl", &[[209.5, 108.0, 20.0], [218.5, 108.0, 20.0], [157.0, 173.0, 20.0]]);

    b.prop("bridge", [176.0, MESA - 0.3, 56.0]).named("High bridge").sized([3.4, 1.3, 1.4]);
    b.prop("mast", Location::new([146.0, MESA, 54.0], 170.0)).named("Gorge mast").scaled(2.8);
    b.prop("wind_pump.mdl", Location::new([224.0, MESA, 54.0], 150.0));
    b.props("tent", &[[210.0, 47.0, 170.0]]);
    b.campfire([207.0, 52.5], 1.0);
    b.rocks("rock_red", &[[222.0, 66.0, 0.9], [198.0, 47.0, 0.7]]);
}
