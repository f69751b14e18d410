//! Baked light: where it lies on surfaces, how it is stored, and how it is looked up. The baker is in the editor.

mod charts;
mod level_light;
mod lightmap;
pub mod probes;
mod stored;
mod unwrap;

pub use charts::{Chart, ChartLayout, MAX_SIDE, TEXEL_SIZE};
pub use level_light::{LevelLight, LightUpdate, LightmapKey};
pub use lightmap::{
    Channel, ChannelLevels, Irradiance, Layer, LightSource, Lightmap, MAX_LIGHT, SPOT_CORE, linear, luminance, sunlight,
};
pub use unwrap::{UnwrapCache, UnwrappedModel};
