//! The settings that trade image quality for speed.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderQuality {
    pub shadows: bool,
    pub anti_aliasing: bool,
    /// The fraction of the window's width and height that is drawn, from 0.25 to 1.
    pub render_scale: f32,
    /// The height error allowed in a terrain patch, as a fraction of its distance.
    pub terrain_lod_error: f32,
    /// The most pixels across which a model's vertices may be merged.
    pub model_lod_pixels: f32,
    /// The most lamps that light one object. Half as many interiors do.
    pub max_lamps: u32,
    /// Blends between mipmaps.
    pub trilinear: bool,
    /// Compiles a shader for each combination of terrain layers and lights. Pixels are cheaper, which a software
    /// renderer needs, but a frame may stall when a new combination comes into view.
    pub specialise_shaders: bool,
}

impl RenderQuality {
    pub const HIGH: Self = Self {
        shadows: true,
        anti_aliasing: false,
        render_scale: 1.0,
        terrain_lod_error: 0.003,
        model_lod_pixels: 0.7,
        max_lamps: 16,
        trilinear: true,
        specialise_shaders: true,
    };
    pub const MEDIUM: Self = Self { shadows: false, terrain_lod_error: 0.009, model_lod_pixels: 1.5, ..Self::HIGH };
    pub const LOW: Self = Self { render_scale: 0.5, max_lamps: 4, trilinear: false, ..Self::MEDIUM };
}

impl Default for RenderQuality {
    fn default() -> Self {
        Self::HIGH
    }
}
