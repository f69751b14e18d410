//! Makes levels that can be finished by construction, and broken twins of them.
//!
//! A level is a chain of clearings sunk in high rock, with side branches. Each canyon between two clearings holds one
//! obstacle, sized well within what the kit's player can do. Nothing here asks the simulation anything, and no
//! waypoint is placed.

mod builder;
mod canyon;
mod clearing;
mod layout;

use glam::Vec2;
use ridgeline_formats::project::{Level, Terrain};

pub(super) use self::layout::Obstacle;
use self::{
    canyon::BuiltObstacle,
    layout::{CLIFF, Layout},
};
use builder::LevelBuilder;

/// The height of the rock.
const SUMMIT: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    KeyWalledIn,
    BridgeRemoved,
}

pub(super) struct Generated {
    pub(super) level: Level,
    /// Those between the start and the exit, in order.
    pub(super) obstacles: Vec<Obstacle>,
}

/// The same seed gives the same level, but for the flaw.
pub(super) fn generate(seed: u64, flaw: Option<Flaw>) -> Generated {
    let mut builder = LevelBuilder::new(seed);
    let layout = Layout::new(&mut builder);
    let height = |place: Vec2| {
        let clearings = layout.clearings.iter().map(|clearing| clearing.floor(place));
        let floors = clearings.chain(layout.canyons.iter().map(|canyon| canyon.floor(place)));
        floors.map(|(floor, outside)| floor + outside.max(0.0) * CLIFF).fold(SUMMIT, f32::min)
    };
    let [width, depth] = layout.size.to_array().map(|metres| metres as usize + 1);
    builder.level.terrain = Terrain::shaped(width, depth, 1.0, (-32.0, 96.0), height);
    builder.level.environment.water = Some(0.0);

    let built: Vec<_> = layout.canyons.iter().filter_map(|canyon| canyon.build(&mut builder)).collect();
    let key = clearing::populate(&mut builder, &layout, &built);
    match flaw {
        Some(Flaw::KeyWalledIn) => clearing::wall_in(&mut builder, key),
        Some(Flaw::BridgeRemoved) => builder.level.objects.retain(|id, _| !built.contains(&BuiltObstacle::Bridge(*id))),
        None => {}
    }
    let obstacles = layout.canyons.iter().take(layout.exit).map(|canyon| canyon.obstacle).collect();
    Generated { level: builder.level, obstacles }
}
