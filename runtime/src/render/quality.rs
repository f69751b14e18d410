//! The settings that trade image quality for speed.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderQuality {
    /// Sharp ones from the sun, and those of whatever moves. Baked shadows are always there.
    pub shadows: bool,
    pub anti_aliasing: bool,
    /// The fraction of the window's width and height that is drawn, from 0.25 to 1.
    pub render_scale: f32,
    /// The height error allowed in a terrain patch, as a fraction of its distance.
    pub terrain_lod_error: f32,
    /// The most pixels across which a model's vertices may be merged.
    pub model_lod_pixels: f32,
    /// Blends between mipmaps.
    pub trilinear: bool,
    /// The most samples that keep a slanting texture sharp, where the driver can take them.
    pub anisotropy: u32,
    /// Normal maps and shine.
    pub surface_detail: bool,
    pub bloom: bool,
}

impl RenderQuality {
    pub const HIGH: Self = Self {
        shadows: true,
        anti_aliasing: false,
        render_scale: 1.0,
        terrain_lod_error: 0.003,
        model_lod_pixels: 0.7,
        trilinear: true,
        anisotropy: 8,
        surface_detail: true,
        bloom: true,
    };
    pub const HIGHEST: Self = Self { anti_aliasing: true, anisotropy: 16, ..Self::HIGH };
    pub const MEDIUM: Self = Self {
        shadows: false,
        terrain_lod_error: 0.009,
        model_lod_pixels: 1.5,
        anisotropy: 4,
        surface_detail: false,
        bloom: false,
        ..Self::HIGH
    };
    pub const LOW: Self = Self { render_scale: 0.5, trilinear: false, anisotropy: 1, ..Self::MEDIUM };
}

impl Default for RenderQuality {
    fn default() -> Self {
        Self::HIGH
    }
}
