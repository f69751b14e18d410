//! How a surface looks.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{images::Image, import_settings::SurfaceSettings};

/// The most that a see-through surface hides. Any more would be drawn as solid too.
const MAX_TRANSLUCENT_ALPHA: f32 = 0.97;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Material {
    pub name: String,
    /// sRGB with straight alpha; multiplies the texture.
    pub colour: [f32; 4],
    /// None for a plain colour, or several that play in turn.
    #[serde(skip)]
    pub textures: Vec<Arc<Image>>,
    /// Empty unless the model is a cooked one. Then these are the textures' files, and `textures` stand in.
    #[serde(skip)]
    pub packed_textures: Vec<Arc<[u8]>>,
    pub textures_per_second: f32,
    pub blend: BlendMode,
    /// A `Masked` surface has holes where its alpha is less than this.
    pub alpha_cutoff: f32,
    /// Across and down `textures`.
    pub wrap: [Wrap; 2],
    /// The sRGB light that it gives off, which may be more than 1. It multiplies `emissive_map`.
    pub emissive: [f32; 3],
    pub emissive_map: Option<TextureMap>,
    /// Empty, or what `emissive_map` shows with each of `textures`.
    #[serde(skip)]
    pub emissive_frames: Vec<Arc<Image>>,
    /// In tangent space, with green pointing up the texture.
    pub normal_map: Option<TextureMap>,
    pub normal_strength: f32,
    /// From matt to polished: 1 less the roughness.
    pub shine: f32,
    /// A metal's highlights are strong, and have its own colour.
    pub metal: f32,
    /// Copies of its textures in a second, across and down.
    pub scroll: Vec2,
    /// Its textures waver, as a liquid's do.
    pub ripples: bool,
    pub two_sided: bool,
    pub unlit: bool,
    pub pixelated: bool,
    /// The texture is looked up by the normal as the camera sees it.
    pub chrome: bool,
}

impl Material {
    /// For faces that the file gives no material.
    pub(super) fn untextured() -> Self {
        Self { colour: [0.7, 0.7, 0.7, 1.0], ..Self::default() }
    }

    /// Takes all of a designer's settings but the glow and the maps. They are within their ranges.
    pub(crate) fn apply_surface(&mut self, surface: &SurfaceSettings) {
        self.scroll = surface.scroll;
        self.textures_per_second = surface.frame_rate.unwrap_or(self.textures_per_second);
        self.normal_strength *= surface.bumpiness.unwrap_or(1.0);
        self.shine = surface.shine.unwrap_or(self.shine);
        self.metal = surface.metal.unwrap_or(self.metal);
        self.fade(surface.opacity.unwrap_or(1.0));
    }

    /// Below 1 it becomes see-through.
    pub(crate) fn fade(&mut self, opacity: f32) {
        if opacity < 1.0 {
            if self.blend == BlendMode::OpaqueWithGlow {
                for texture in &mut self.textures {
                    Arc::make_mut(texture).pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
                }
            }
            self.colour[3] = (self.colour[3] * opacity).clamp(0.0, MAX_TRANSLUCENT_ALPHA);
            self.blend = self.blend.max(BlendMode::Translucent);
        }
    }

    /// Gives off its own colour times that of these pictures, which go with its frames.
    pub(crate) fn glow_with(&mut self, frames: Vec<Arc<Image>>, strength: f32) {
        self.emissive = [0, 1, 2].map(|channel| self.colour[channel] * strength);
        self.emissive_map =
            frames.first().map(|image| TextureMap { wrap: self.wrap, ..TextureMap::new(image.clone()) });
        self.emissive_frames = if frames.len() > 1 { frames } else { Vec::new() };
    }

    /// Whether it changes as time passes.
    pub fn is_animated(&self) -> bool {
        self.textures.len() > 1 || self.scroll != Vec2::ZERO
    }

    pub fn maps(&self) -> impl Iterator<Item = &TextureMap> {
        self.emissive_map.iter().chain(&self.normal_map)
    }

    pub(super) fn maps_mut(&mut self) -> impl Iterator<Item = &mut TextureMap> {
        self.emissive_map.iter_mut().chain(&mut self.normal_map)
    }

    /// What the texture at `index` stands in for, if the model is a cooked one.
    pub fn decode_texture(&self, index: usize) -> Option<Image> {
        Image::read(&self.name, self.packed_textures.get(index)?).ok()
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: [1.0; 4],
            textures: Vec::new(),
            packed_textures: Vec::new(),
            textures_per_second: 10.0,
            blend: BlendMode::Opaque,
            alpha_cutoff: 0.5,
            wrap: Default::default(),
            emissive: [0.0; 3],
            emissive_map: None,
            emissive_frames: Vec::new(),
            normal_map: None,
            normal_strength: 1.0,
            shine: 0.0,
            metal: 0.0,
            scroll: Vec2::ZERO,
            ripples: false,
            two_sided: false,
            unlit: false,
            pixelated: false,
            chrome: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BlendMode {
    #[default]
    Opaque,
    /// Opaque, and the texture's alpha marks texels that light themselves: 0 for those, 255 for the rest.
    OpaqueWithGlow,
    /// Opaque, with holes by `alpha_cutoff`.
    Masked,
    Translucent,
    Additive,
}

/// What a texture shows beyond its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

/// A texture for something other than the base colour.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TextureMap {
    #[serde(skip, default = "stand_in")]
    pub image: Arc<Image>,
    /// In a cooked model, the file that `image` stands in for.
    #[serde(skip)]
    pub packed: Option<Arc<[u8]>>,
    pub wrap: [Wrap; 2],
    /// From the mesh's texture coordinates to its own.
    pub transform: Affine2,
}

/// Each one is a new allocation, by which the renderer knows the texture.
pub(super) fn stand_in() -> Arc<Image> {
    Image::from_fn(1, 1, |_, _| [255; 4]).into()
}

impl TextureMap {
    pub fn new(image: Arc<Image>) -> Self {
        Self { image, packed: None, wrap: Default::default(), transform: Affine2::IDENTITY }
    }

    /// What `image` stands in for, if the model is a cooked one.
    pub fn decode(&self) -> Option<Image> {
        Image::read("", self.packed.as_ref()?).ok()
    }
}
