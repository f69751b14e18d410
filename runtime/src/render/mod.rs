//! Draws a level. The editor's viewport and the game use the same [`RenderScene`].
//!
//! The modules are in layers: plain data (`frame_view`, and the `ridgeline_scene` crate), then a frame's `lighting` and each `pass`, then
//! `gpu`, then what draws one kind of object (`terrain`, `models` and so on), then `renderer` and `render_scene`.
//! Whatever can be drawn must also be listed in `preload`, or its shader is compiled in the middle of play.

mod baked_light;
mod billboard_outline;
mod billboards;
mod brushes;
mod camera;
mod driver;
mod frame_view;
mod framebuffer;
mod gpu;
mod gpu_cache;
mod grading;
mod instance;
mod lamp_shadows;
mod light_texture;
mod lighting;
mod lightmap_atlas;
mod material;
mod mesh_buffers;
mod mesh_lod;
mod models;
mod occlusion;
mod pass;
mod preload;
mod quality;
mod render_scene;
mod renderer;
mod shadows;
mod sky_and_water;
mod sprites_and_lines;
mod terrain;
mod texture;
mod visible_brushwork;
mod wall_occlusion;

pub use camera::Camera;
pub use driver::on_software_renderer;
pub(crate) use driver::{note_renderer, renderer_name};
pub use frame_view::{DebugLine, FrameView, PointLight, RenderActor, Sprite, SpriteFacing, TerrainOverlay, ViewModel};
pub use quality::RenderQuality;
pub use render_scene::{ERROR_BANNER_COLOUR, RenderScene};
pub(crate) use ridgeline_scene::brushwork::is_merged;
pub use ridgeline_scene::placeholder::placeholder_model;
