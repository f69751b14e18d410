//! Draws a level. The editor's viewport and the game use the same [`Stage`].

mod billboards;
mod camera;
mod cutout;
mod frame;
mod gpu;
mod ground;
mod lighting;
mod mesh_buffers;
mod models;
mod placeholder;
mod quads;
mod rooms;
mod scene;
mod shadows;
mod simplify;
mod sky;
mod skyline;
mod stage;
mod target;
mod view;

pub use camera::Camera;
pub use placeholder::placeholder_model;
pub use stage::Stage;
pub(crate) use target::is_software;
pub use view::{Actor, Chart, Facing, Held, Line, PointLight, Quality, Sprite, View};
