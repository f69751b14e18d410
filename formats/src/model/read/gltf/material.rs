//! glTF materials, as far as colour and opacity go.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine2, Vec2};
use gltf::json::{self, Index, material::AlphaMode, texture::MagFilter, validation::Checked};
use serde::Deserialize;

use super::{
    GltfFile, ReadContext,
    document::{embedded, file_name},
};
use crate::{
    Error, Result,
    images::Image,
    model::{BlendMode, Material},
};

type MaterialIndex = Index<json::Material>;

const SPEC_GLOSS: &str = "KHR_materials_pbrSpecularGlossiness";

/// A material of the model, and which texture coordinates it wants.
#[derive(Clone, Copy)]
pub(super) struct MaterialBinding {
    pub material: usize,
    pub uv_set: u32,
    pub to_uv: Affine2,
}

/// Where models made before 2020 often keep their colour.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SpecGloss {
    diffuse_factor: Option<[f32; 4]>,
    diffuse_texture: Option<json::texture::Info>,
}

pub(super) struct Materials<'a> {
    document: &'a GltfFile<'a>,
    cache: BTreeMap<Option<usize>, MaterialBinding>,
    images: BTreeMap<usize, Arc<Image>>,
    spec_gloss: Vec<Option<SpecGloss>>,
}

pub(super) fn to_srgb(linear: f32) -> f32 {
    let linear = linear.clamp(0.0, 1.0);
    if linear <= 0.003_130_8 { linear * 12.92 } else { (1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055).min(1.0) }
}

impl<'a> Materials<'a> {
    pub(super) fn new(document: &'a GltfFile<'a>) -> Self {
        let mut spec_gloss = Vec::new();
        if document.root.extensions_used.iter().any(|name| name == SPEC_GLOSS) {
            let all: json::Value = json::deserialize::from_slice(document.json).unwrap_or_default();
            let read = |material: &json::Value| SpecGloss::deserialize(&material["extensions"][SPEC_GLOSS]).ok();
            spec_gloss.extend(all["materials"].as_array().into_iter().flatten().map(read));
        }
        Self { document, cache: BTreeMap::new(), images: BTreeMap::new(), spec_gloss }
    }

    pub(super) fn get(&mut self, index: Option<MaterialIndex>, ctx: &mut ReadContext) -> Result<MaterialBinding> {
        let key = index.map(|index| index.value());
        if !self.cache.contains_key(&key) {
            let binding = self.build(index, ctx)?;
            self.cache.insert(key, binding);
        }
        Ok(self.cache[&key])
    }

    fn build(&mut self, index: Option<MaterialIndex>, ctx: &mut ReadContext) -> Result<MaterialBinding> {
        let (document, mut uv_set, mut to_uv) = (self.document, 0, Affine2::IDENTITY);
        let Some(index) = index else {
            return Ok(MaterialBinding { material: ctx.add_material(Material::untextured()), uv_set, to_uv });
        };
        let stored = document.get(index, "material")?;
        let base = &stored.pbr_metallic_roughness;
        let (mut colour, mut info) = match self.spec_gloss.get(index.value()).cloned().flatten() {
            Some(spec_gloss) if base.base_color_texture.is_none() => {
                (spec_gloss.diffuse_factor.unwrap_or([1.0; 4]), spec_gloss.diffuse_texture)
            }
            _ => (base.base_color_factor.0, base.base_color_texture.clone()),
        };
        // Blender exports an emission shader as black that glows.
        let glow = stored.emissive_factor.0;
        let brightest = |colour: &[f32]| colour[..3].iter().copied().fold(0.0, f32::max);
        let only_glows =
            brightest(&glow) > 0.0 && (brightest(&colour) == 0.0 || (info.is_none() && brightest(&glow) >= 0.5));
        if only_glows {
            colour[..3].copy_from_slice(&glow);
            info = stored.emissive_texture.clone();
        }
        let mut material = Material {
            name: stored.name.clone().unwrap_or_default(),
            colour: [to_srgb(colour[0]), to_srgb(colour[1]), to_srgb(colour[2]), colour[3].clamp(0.0, 1.0)],
            two_sided: stored.double_sided,
            unlit: only_glows || stored.extensions.as_ref().is_some_and(|extensions| extensions.unlit.is_some()),
            ..Material::default()
        };
        if let Some(info) = info {
            let texture = document.get(info.index, "texture")?;
            let filter = texture.sampler.and_then(|sampler| document.root.get(sampler)?.mag_filter);
            material.pixelated = matches!(filter, Some(Checked::Valid(MagFilter::Nearest)));
            let image = self.images.entry(texture.source.value());
            material.textures.push(image.or_insert_with(|| read_image(texture.source, document, ctx)).clone());
            uv_set = info.tex_coord;
            if let Some(moved) = info.extensions.and_then(|extensions| extensions.texture_transform) {
                uv_set = moved.tex_coord.unwrap_or(uv_set);
                let (scale, offset) = (Vec2::from(moved.scale.0), Vec2::from(moved.offset.0));
                to_uv = Affine2::from_scale_angle_translation(scale, -moved.rotation.0, offset);
            }
        }
        material.blend = match (stored.alpha_mode, material.textures.first()) {
            (Checked::Valid(AlphaMode::Blend), _) if material.colour[3] < 0.99 => BlendMode::Translucent,
            // Leaves are exported as blended, and sort far better when masked.
            (Checked::Valid(AlphaMode::Blend), Some(image)) => ctx.blend_of(image),
            (Checked::Valid(AlphaMode::Mask), _) => BlendMode::Masked,
            _ => BlendMode::Opaque,
        };
        if material.blend == BlendMode::Opaque {
            material.colour[3] = 1.0;
        }
        Ok(MaterialBinding { material: ctx.add_material(material), uv_set, to_uv })
    }
}

fn read_image(index: Index<json::Image>, document: &GltfFile, ctx: &mut ReadContext) -> Arc<Image> {
    let Some(image) = document.root.get(index) else {
        return ctx.missing_texture("image", "it is stored in a way that is not read; export it as PNG or JPEG");
    };
    let name = image.name.clone().unwrap_or_else(|| format!("image {index}"));
    match (image.buffer_view, image.uri.as_deref()) {
        (Some(view), _) => ctx.decode_texture(&name, || Ok(document.view(view)?.to_vec())),
        (None, uri) => match uri.and_then(embedded) {
            Some(bytes) => ctx.decode_texture(&name, || bytes.map_err(|error| Error::new(&name, error))),
            None => ctx.find_texture(&file_name(uri.unwrap_or(&name))),
        },
    }
}
