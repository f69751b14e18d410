//! A level as it is drawn and lit. It holds no GPU objects, so an export can bake light with no window.

pub mod brushwork;
pub mod changes;
pub mod interiors;
pub mod light;
pub mod placeholder;
pub mod polygon;
pub mod scene_data;
pub mod scene_terrain;
