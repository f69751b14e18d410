//! The blank project's level: a straight walk from the start, through a gateway and past one trooper, to the exit.

use glam::Vec2;
use ridgeline_formats::project::{
    Environment, TerrainLayer,
    object::{ObjectKind, Patrol},
};

use super::tools::{Area, Land, Plant, Site, Spot, layer};
use crate::maths::{ease, mix};

const YARD: f32 = 2.5;

pub(super) fn lay_out(site: &mut Site) {
    site.level.title = "The valley".into();
    site.level.environment = Environment {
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
    shape_ground(site, &floor, &path);
    build(site);
    plant(site, &floor, &path);
}

fn shape_ground(site: &mut Site, floor: &Area, path: &Area) {
    let (random, pond) = (site.random, Area::line(&[[76.0, 0.0, 114.0, 8.0], [80.0, 0.0, 106.0, 6.0]]));
    let mut land = Land::rolling(random, 193, 1.0, 2.3, 0.7);
    land.level(&Area::disc([96.0, 4.43, 139.0], 4.0), 20.0);
    land.shape(|place, height| mix(-2.0, height, ease(-4.0, 9.0, pond.distance(place))));
    land.level(&Area::disc([96.0, YARD, 73.0], 22.0), 5.0);
    for summit in [[54.0, 36.0, 14.0], [146.0, 30.0, 14.0]] {
        land.mountain(summit, 1.1);
    }
    land.enclose(floor, 7.5, &[(6.0, 0.0), (16.0, 2.0), (21.0, 8.5), (45.0, 12.0)]);
    land.soften();
    site.level.terrain = land.finish(vec![
        layer("grass", 5.0),
        TerrainLayer { height: Some((-64.0, 0.35)), ..layer("sand", 5.0) },
        TerrainLayer { slope: Some((40.0, 90.0)), ..layer("cliff", 12.0) },
        layer("meadow", 6.0),
        layer("dirt", 5.0),
    ]);
    site.paint(3, |place, height| ease(0.1, 0.5, random.noise(place / 15.0)) * ease(0.8, 1.5, height));
    site.paint(4, |place, _| path.cover(place + 0.5 * random.noise(place / 2.5), 1.2));
    site.keep_bare(path);
}

fn build(site: &mut Site) {
    site.add(ObjectKind::Start, [96.0, 136.0]);
    site.add(ObjectKind::Exit, [96.0, 58.0]).sized([4.0, 3.0, 4.0]);
    site.enemy("trooper", "", Patrol::Nearby, Spot::new([103.0, 70.0], 180.0));
    site.prop("beacon", [96.0, 55.0]);
    site.prop("gateway", Spot::new([96.0, 84.0], 180.0));
    site.props("rampart", &[90.0, 86.0, 102.0, 106.0].map(|x| [x, 84.0, 180.0]));
    site.prop("turret", [81.5, 84.0]);
    site.prop("tower", [110.0, 80.0]);
    site.prop("mast", Spot::new([88.0, 58.0], 170.0)).scaled(1.5);
    site.prop("windmill.mdl", Spot::new([119.0, 96.0], 150.0));
    site.props("container", &[[106.0, 68.0, 90.0]]);
    site.props("tent", &[[85.0, 72.0, -70.0]]);
    site.props("campfire", &[[89.0, 70.0, 0.0]]);
    site.props("crate", &[[101.5, 90.0, 10.0], [102.8, 90.4, 35.0], [88.0, 78.0, 0.0], [100.0, 127.0, 20.0]]);
    site.props("sandbags", &[[90.5, 92.0, 8.0]]);
    site.props("signpost", &[[92.4, 128.0, 165.0]]);
    site.props("lamp", &[[92.5, 61.0, 0.0], [99.5, 61.0, 0.0]]);
    site.props("haystack", &[[109.0, 104.0, 0.0]]);
    site.prop("boat", Spot::new([79.0, 0.0, 111.0], 50.0));
    site.barrels(&[[100.5, 77.0], [101.4, 77.6]]);
    site.fence(&[[101.5, 98.0], [103.5, 110.0]]);
    site.pickup("rockets", [98.5, 120.0]);
    site.pickup("health", [87.0, 80.0]);
    site.rocks("rock_large", &[[109.0, 119.0, 1.1], [72.0, 94.0, 1.3]]);
    site.rocks("rock_small", &[[106.0, 121.5, 1.0], [91.0, 130.0, 0.7]]);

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
    let ring = ring.map(|place| site.waypoint(place, false));
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        site.link(from, to, false);
    }
}

fn plant(site: &mut Site, floor: &Area, path: &Area) {
    site.plant(Plant::MAPLE, &[[121.0, 116.0, 9.5], [68.0, 97.0, 9.0], [108.0, 56.0, 9.0]]);
    site.plant(Plant::BIRCH, &[[73.0, 90.0, 9.0], [125.0, 121.0, 10.0], [116.0, 72.0, 9.0]]);
    let (random, outside) = (site.random, |place| floor.distance(place));
    let woods = |place: Vec2| mix(0.15, 0.8, ease(-0.3, 0.2, random.noise(place / 22.0)));
    site.sow(&[Plant::MAPLE, Plant::BIRCH, Plant::OAK, Plant::PINE], 7.0, |place, height| {
        woods(place) * f32::from(height > 1.0 && (-6.0..14.0).contains(&outside(place)))
    });
    site.sow(&[Plant::PINE], 7.5, |place, _| woods(place) * f32::from((16.0..38.0).contains(&outside(place))));
    site.sow(&[Plant::BUSH], 5.0, |place, height| {
        0.3 * f32::from(height > 1.0 && (-9.0..0.0).contains(&outside(place)))
    });
    site.sow(&[Plant::REEDS], 1.6, |place, height| {
        f32::from(height.abs() < 0.3) * ease(0.0, 0.5, random.noise(place / 5.0))
    });
    site.sow(&[Plant::GRASS, Plant::GRASS, Plant::FLOWERS], 1.8, |place, height| {
        0.6 * path.cover(place, 12.0)
            * f32::from(height > 0.6 && place.y > 88.0)
            * ease(-0.4, 0.3, random.noise(place / 4.0))
    });
}
