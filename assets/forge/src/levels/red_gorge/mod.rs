//! The second level: a desert at sunset. The way leads past an oasis, through a gorge and a pump house, and up a mesa.

mod buildings;
mod scenery;
mod story;

use ridgeline_formats::project::Environment;

use super::tools::LevelBuilder;

const BRIEFING: &str = "The second mast stands on a mesa above the old pump house. Its lift was the pride of the \
    Line Office, and has not been oiled since the opening.\n\nWren will watch through the masts, and has promised to \
    keep her remarks short.";

pub(super) fn lay_out(b: &mut LevelBuilder) {
    b.level.title = "Red Gorge".into();
    b.level.briefing = BRIEFING.into();
    b.level.environment = Environment {
        sky: Some("assets/skies/sunset.jpg".into()),
        sun_yaw: 120.0,
        sun_elevation: 23.0,
        sunlight: [255, 220, 160],
        ambient: [184, 156, 184],
        fog: (50.0, 640.0),
        water: Some(0.0),
        weather: None,
        ..Environment::default()
    };
    let map = scenery::Map::new();
    map.shape_ground(b);
    scenery::build(b);
    buildings::build(b);
    story::build(b);
    map.plant(b);
    b.fill_with_waypoints(&map.battlefields);
}
