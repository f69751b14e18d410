//! The blank project's level: a straight walk from the start, through a gateway and past one trooper, to the exit.

use glam::Vec2;
use ridgeline_formats::project::{
    Environment, TerrainLayer,
    object::{ObjectKind, Patrol},
};

use super::tools::{Area, LevelBuilder, Location, Plant, TerrainBuilder, layer};
use crate::maths::{lerp, smoothstep};

const YARD: f32 = 2.5;

pub(super) fn lay_out(b: &mut LevelBuilder) {
    b.level.title = "The valley".into();
    b.level.environment = Environment {
        sky: Some("assets/skies/afternoon.jpg".into()),
        sun_elevation: 30.0,
        sunlight: [255, 232, 188],
        fog: (50.0, 520.0),
        water: Some(0.0),
        ..Environment::default()
    };
    let floor = Area::line(&[[96.0, 0.0, 124.0, 38.0], [96.0, 0.0, 84.0, 42.0]]);
    let path = Area::winding(
        &[[96.0, 0.0, 140.0], [95.0, 0.0, 126.0], [99.0, 0.0, 112.0], [95.5, 0.0, 98.0], [96.0, 0.0, 58.0]],
        0.7,
    );
    shape_ground(b, &floor, &path);
    build(b);
    plant(b, &floor, &path);
}

fn shape_ground(b: &mut LevelBuilder, floor: &Area, path: &Area) {
    let (random, pond) = (b.random, Area::line(&[[76.0, 0.0, 114.0, 8.0], [80.0, 0.0, 106.0, 6.0]]));
    let mut terrain = TerrainBuilder::rolling(random, 193, 1.0, 2.3, 0.7);
    terrain.level(&Area::disc([96.0, 4.43, 139.0], 4.0), 20.0);
    terrain.shape(|point, height| lerp(-2.0, height, smoothstep(-4.0, 9.0, pond.distance(point))));
    terrain.level(&Area::disc([96.0, YARD, 73.0], 22.0), 5.0);
    for summit in [[54.0, 36.0, 14.0], [146.0, 30.0, 14.0]] {
        terrain.mountain(summit, 1.1);
    }
    terrain.enclose(floor, 7.5, &[(6.0, 0.0), (16.0, 2.0), (21.0, 8.5), (45.0, 12.0)]);
    terrain.soften();
    b.level.terrain = terrain.finish(vec![
        layer("grass", 5.0),
        TerrainLayer { height: Some((-64.0, 0.35)), ..layer("sand", 5.0) },
        TerrainLayer { slope: Some((40.0, 90.0)), ..layer("cliff", 12.0) },
        layer("meadow", 6.0),
        layer("dirt", 5.0),
    ]);
    b.paint(3, |point, height| smoothstep(0.1, 0.5, random.noise(point / 15.0)) * smoothstep(0.8, 1.5, height));
    b.paint(4, |point, _| path.cover(point + 0.5 * random.noise(point / 2.5), 1.2));
    b.exclude_plants(path);
}

fn build(b: &mut LevelBuilder) {
    b.add(ObjectKind::Start, [96.0, 136.0]);
    b.add(ObjectKind::Exit, [96.0, 58.0]).sized([4.0, 3.0, 4.0]);
    b.enemy("trooper", "", Patrol::Nearby, Location::new([103.0, 70.0], 180.0));
    b.prop("beacon", [96.0, 55.0]);
    b.prop("gateway", Location::new([96.0, 84.0], 180.0));
    b.props("rampart", &[90.0, 86.0, 102.0, 106.0].map(|x| [x, 84.0, 180.0]));
    b.prop("turret", [81.5, 84.0]);
    b.prop("tower", [110.0, 80.0]);
    b.prop("mast", Location::new([88.0, 58.0], 170.0)).scaled(1.5);
    b.prop("windmill.mdl", Location::new([119.0, 96.0], 150.0));
    b.props("container", &[[106.0, 68.0, 90.0]]);
    b.props("tent", &[[85.0, 72.0, -70.0]]);
    b.props("campfire", &[[89.0, 70.0, 0.0]]);
    b.props("crate", &[[101.5, 90.0, 10.0], [102.8, 90.4, 35.0], [88.0, 78.0, 0.0], [100.0, 127.0, 20.0]]);
    b.props("sandbags", &[[90.5, 92.0, 8.0]]);
    b.props("signpost", &[[92.4, 128.0, 165.0]]);
    b.props("lamp", &[[92.5, 61.0, 0.0], [99.5, 61.0, 0.0]]);
    b.props("haystack", &[[109.0, 104.0, 0.0]]);
    b.prop("boat", Location::new([79.0, 0.0, 111.0], 50.0));
    b.barrels(&[[100.5, 77.0], [101.4, 77.6]]);
    b.fence(&[[101.5, 98.0], [103.5, 110.0]]);
    b.pickup("rockets", [98.5, 120.0]);
    b.pickup("health", [87.0, 80.0]);
    b.rocks("rock_large", &[[109.0, 119.0, 1.1], [72.0, 94.0, 1.3]]);
    b.rocks("rock_small", &[[106.0, 121.5, 1.0], [91.0, 130.0, 0.7]]);

    let ring = [
        [103.0, 64.0],
        [103.0, 68.0],
        [103.0, 72.0],
        [99.0, 74.0],
        [94.0, 75.0],
        [92.0, 71.0],
        [93.0, 66.0],
        [98.0, 64.0],
    ];
    let ring = ring.map(|point| b.waypoint(point, false));
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        b.link(from, to, false);
    }
}

fn plant(b: &mut LevelBuilder, floor: &Area, path: &Area) {
    b.plant(Plant::MAPLE, &[[121.0, 116.0, 9.5], [68.0, 97.0, 9.0], [108.0, 56.0, 9.0]]);
    b.plant(Plant::BIRCH, &[[73.0, 90.0, 9.0], [125.0, 121.0, 10.0], [116.0, 72.0, 9.0]]);
    let (random, outside) = (b.random, |point| floor.distance(point));
    let woods = |point: Vec2| lerp(0.15, 0.8, smoothstep(-0.3, 0.2, random.noise(point / 22.0)));
    b.scatter_plants(&[Plant::MAPLE, Plant::BIRCH, Plant::OAK, Plant::PINE], 7.0, |point, height| {
        woods(point) * f32::from(height > 1.0 && (-6.0..14.0).contains(&outside(point)))
    });
    b.scatter_plants(&[Plant::PINE], 7.5, |point, _| woods(point) * f32::from((16.0..38.0).contains(&outside(point))));
    b.scatter_plants(&[Plant::BUSH], 5.0, |point, height| {
        0.3 * f32::from(height > 1.0 && (-9.0..0.0).contains(&outside(point)))
    });
    b.scatter_plants(&[Plant::REEDS], 1.6, |point, height| {
        f32::from(height.abs() < 0.3) * smoothstep(0.0, 0.5, random.noise(point / 5.0))
    });
    b.scatter_plants(&[Plant::GRASS, Plant::GRASS, Plant::FLOWERS], 1.8, |point, height| {
        0.6 * path.cover(point, 12.0)
            * f32::from(height > 0.6 && point.y > 88.0)
            * smoothstep(-0.4, 0.3, random.noise(point / 4.0))
    });
}
