//! The last level: a mountain by moonlight. The way climbs through a wood, over a chasm and up to the Warden's citadel.

mod scenery;
mod story;

use ridgeline_formats::project::Environment;

use super::tools::LevelBuilder;

const BRIEFING: &str = "Every word on the line passes through the great dish, and the Warden has guarded it since \
    before anyone now living was put on hold.\n\nIt is three metres tall and has stopped taking calls.";

pub(super) fn lay_out(b: &mut LevelBuilder) {
    b.level.title = "Warden's Peak".into();
    b.level.briefing = BRIEFING.into();
    b.level.environment = Environment {
        sky: Some("assets/skies/night.jpg".into()),
        sun_yaw: 120.0,
        sun_elevation: 30.0,
        sunlight: [160, 184, 212],
        ambient: [102, 118, 164],
        fog: (70.0, 640.0),
        water: None,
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
