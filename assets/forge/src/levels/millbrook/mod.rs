//! The first level: an autumn valley. The way runs north from a lookout, through a village and over a river, to a fort.

mod scenery;
mod story;

use ridgeline_formats::project::Environment;

use super::tools::{LevelBuilder, triggers::goods};

const BRIEFING: &str = "For sixty years three masts carried every word between the valleys. On Tuesday they stopped, \
    and the machines that guard the line came down from the mountain.\n\nThe Line Office has sent its best mechanic. \
    It has also sent a rifle.";

pub(super) fn lay_out(builder: &mut LevelBuilder) {
    builder.level.title = "Millbrook".into();
    builder.level.briefing = BRIEFING.into();
    builder.level.loadout = Some(goods(&["wrench", "rifle"], &[("bullets", 120)]));
    builder.level.environment = Environment {
        sky: Some("assets/skies/afternoon.jpg".into()),
        sun_yaw: 120.0,
        sun_elevation: 27.0,
        sunlight: [255, 228, 180],
        ambient: [156, 162, 200],
        fog: (55.0, 620.0),
        water: Some(0.0),
    };
    let map = scenery::Map::new();
    map.shape_ground(builder);
    scenery::build(builder);
    story::build(builder);
    map.plant(builder);
    builder.fill_with_waypoints(&map.battlefields);
}
