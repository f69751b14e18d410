//! Draws a level. The editor's viewport and the game use the same [`RenderScene`].

mod billboard_outline;
mod billboards;
mod camera;
mod frame_view;
mod framebuffer;
mod gpu;
mod interiors;
mod lighting;
mod mesh_buffers;
mod mesh_lod;
mod models;
mod occlusion;
mod placeholder;
mod render_scene;
mod renderer;
mod scene_data;
mod shadows;
mod sky_and_water;
mod sprites_and_lines;
mod terrain;

pub use camera::Camera;
pub use frame_view::{
    DebugLine, FrameView, PointLight, RenderActor, RenderQuality, Sprite, SpriteFacing, TerrainOverlay, ViewModel,
};
pub(crate) use framebuffer::is_software;
pub use placeholder::placeholder_model;
pub use render_scene::RenderScene;
