//! The second level: a desert at sunset. The way leads past an oasis, through a gorge and a pump house, and up a mesa.

mod scenery;
mod story;
mod works;

use ridgeline_formats::project::Environment;

use super::tools::Site;

const BRIEFING: &str = "The second mast stands on a mesa above the old pump house. Its lift was the pride of the \
    Line Office, and has not been oiled since the opening.\n\nWren will watch through the masts, and has promised to \
    keep her remarks short.";

pub(super) fn lay_out(site: &mut Site) {
    site.level.title = "Red Gorge".into();
    site.level.briefing = BRIEFING.into();
    site.level.environment = Environment {
        sky: Some("assets/skies/sunset.jpg".into()),
        sun_yaw: 120.0,
        sun_elevation: 23.0,
        sunlight: [255, 220, 160],
        ambient: [184, 156, 184],
        fog: (50.0, 640.0),
        water: Some(0.0),
    };
    let map = scenery::Map::new();
    map.shape_ground(site);
    scenery::build(site);
    works::build(site);
    story::tell(site);
    map.plant(site);
    site.fill_with_waypoints(&map.battlefields);
}
