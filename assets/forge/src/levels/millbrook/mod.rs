//! The first level: an autumn valley. The way runs north from a lookout, through a village and over a river, to a fort.

mod scenery;
mod story;

use ridgeline_formats::project::Environment;

use super::tools::{LevelBuilder, triggers::items};

const BRIEFING: &str = "For sixty years three masts carried every word between the valleys. On Tuesday they stopped, \
    and the machines that guard the line came down from the mountain.\n\nThe Line Office has sent its best mechanic. \
    It has also sent a rifle.";

pub(super) fn lay_out(b: &mut LevelBuilder) {
    b.level.title = "Millbrook".into();
    b.level.briefing = BRIEFING.into();
    b.level.loadout = Some(items(&["wrench", "rifle"], &[("bullets", 120)]));
    b.level.environment = Environment {
        sky: Some("assets/skies/afternoon.jpg".into()),
        sun_yaw: 120.0,
        sun_elevation: 27.0,
        sunlight: [255, 228, 180],
        ambient: [156, 162, 200],
        fog: (55.0, 620.0),
        water: Some(0.0),
        weather: None,
        ..Environment::default()
    };
    let map = scenery::Map::new();
    map.shape_ground(b);
    scenery::build(b);
    story::build(b);
    map.plant(b);
    b.fill_with_waypoints(&map.battlefields);
}
