//! glTF materials.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::{
    self, Index,
    material::AlphaMode,
    texture::{Info, MagFilter, WrappingMode},
    validation::Checked,
};
use serde::Deserialize;

use super::{
    GltfFile, ReadContext,
    document::{embedded, file_name},
};
use crate::{
    Error, Result,
    images::Image,
    model::{BlendMode, Material, TextureMap, Wrap},
};

type MaterialIndex = Index<json::Material>;

/// A material of the model, and what it wants of a mesh.
#[derive(Clone, Copy, Default)]
pub(super) struct MaterialBinding {
    pub material: usize,
    pub uv_set: u32,
    pub to_uv: Affine2,
    /// Whether the alpha of vertex colours counts.
    pub uses_alpha: bool,
    /// The blend mode for a mesh whose vertex colours have alpha, if the material's own won't do.
    pub faded: Option<BlendMode>,
}

/// Where models made before 2020 often keep their colour.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SpecGloss {
    diffuse_factor: Option<[f32; 4]>,
    diffuse_texture: Option<Info>,
    specular_factor: Option<[f32; 3]>,
    specular_glossiness_texture: Option<Info>,
}

/// A texture, and how one material uses it.
struct TextureUse {
    map: TextureMap,
    uv_set: u32,
    pixelated: bool,
}

pub(super) struct Materials<'a> {
    document: &'a GltfFile<'a>,
    cache: BTreeMap<Option<usize>, MaterialBinding>,
    images: BTreeMap<usize, Arc<Image>>,
    /// For each image that a blended material uses.
    blends: Vec<(Arc<Image>, BlendMode)>,
}

pub(in crate::model::read) fn to_srgb(linear: f32) -> f32 {
    let linear = linear.clamp(0.0, 1.0);
    if linear <= 0.003_130_8 { linear * 12.92 } else { (1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055).min(1.0) }
}

fn to_srgba([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    [to_srgb(red), to_srgb(green), to_srgb(blue), alpha.clamp(0.0, 1.0)]
}

impl<'a> Materials<'a> {
    pub(super) fn new(document: &'a GltfFile<'a>) -> Self {
        Self { document, cache: BTreeMap::new(), images: BTreeMap::new(), blends: Vec::new() }
    }

    pub(super) fn get(&mut self, index: Option<MaterialIndex>, ctx: &mut ReadContext) -> Result<MaterialBinding> {
        let key = index.map(|index| index.value());
        if !self.cache.contains_key(&key) {
            let binding = match index {
                Some(index) => self.build(index, ctx)?,
                None => MaterialBinding { material: ctx.add_material(Material::untextured()), ..Default::default() },
            };
            self.cache.insert(key, binding);
        }
        Ok(self.cache[&key])
    }

    fn build(&mut self, index: MaterialIndex, ctx: &mut ReadContext) -> Result<MaterialBinding> {
        let document = self.document;
        let (stored, untyped) = (document.get(index, "material")?, &document.untyped["materials"][index.value()]);
        let (pbr, extensions) = (&stored.pbr_metallic_roughness, &untyped["extensions"]);
        let (colour, base) = match SpecGloss::deserialize(&extensions["KHR_materials_pbrSpecularGlossiness"]) {
            Ok(spec_gloss) if pbr.base_color_texture.is_none() => self.spec_gloss_colour(spec_gloss, ctx)?,
            _ => (to_srgba(pbr.base_color_factor.0), self.texture(pbr.base_color_texture.as_ref(), ctx)?),
        };
        let mut material = Material {
            name: stored.name.clone().unwrap_or_default(),
            colour,
            two_sided: stored.double_sided,
            unlit: stored.extensions.as_ref().is_some_and(|extensions| extensions.unlit.is_some()),
            ..Material::default()
        };
        let (mut emissive, mut normal) = (None, None);
        if !material.unlit {
            let strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64().unwrap_or(1.0);
            let strength = libm::powf((strength as f32).clamp(0.0, 100.0), 1.0 / 2.2);
            material.emissive = stored.emissive_factor.0.map(|channel| to_srgb(channel) * strength);
            emissive =
                self.optional_texture(stored.emissive_texture.as_ref().filter(|_| material.emissive != [0.0; 3]), ctx)?;
            if let Some(stored) = &stored.normal_texture {
                // Only the untyped JSON has a normal map's transform.
                let (index, tex_coord, extras) = (stored.index, stored.tex_coord, Default::default());
                let plain = Info { index, tex_coord, extensions: None, extras };
                normal =
                    self.optional_texture(Some(&Info::deserialize(&untyped["normalTexture"]).unwrap_or(plain)), ctx)?;
                material.normal_strength = stored.scale.clamp(-10.0, 10.0);
            }
            // A map only ever lowers the two factors, so with one the surface has at least this shine, and may be no metal.
            material.shine = 1.0 - pbr.roughness_factor.0.clamp(0.0, 1.0);
            let is_mapped = pbr.metallic_roughness_texture.is_some();
            material.metal = if is_mapped { 0.0 } else { pbr.metallic_factor.0.clamp(0.0, 1.0) };
            if is_mapped || stored.occlusion_texture.is_some() {
                ctx.warn("its metal, roughness and occlusion maps were left out; Shine and Metal set all of it".into());
            }
        }

        // A mesh has one set of texture coordinates: those of its most visible texture.
        let first = [&base, &emissive, &normal].into_iter().flatten().next();
        let uv_set = first.map_or(0, |first| first.uv_set);
        let to_uv = first.map_or(Affine2::IDENTITY, |first| first.map.transform);
        material.pixelated = first.is_some_and(|first| first.pixelated);
        let mut relative = |texture: Option<TextureUse>, what: &str| {
            let TextureUse { map, uv_set: own, .. } = texture?;
            let transform = Some(map.transform * to_uv.inverse()).filter(|it| it.is_finite() && own == uv_set);
            if transform.is_none() {
                ctx.warn(format!(
                    "the {what} map of \"{}\" was left out: it has other UVs than the colour",
                    material.name
                ));
            }
            Some(TextureMap { transform: transform?, ..map })
        };
        (material.emissive_map, material.normal_map) = (relative(emissive, "emissive"), relative(normal, "normal"));
        if stored.emissive_texture.is_some() && material.emissive_map.is_none() {
            material.emissive = [0.0; 3];
        }
        if let Some(TextureUse { map, .. }) = base {
            (material.textures, material.wrap) = (vec![map.image], map.wrap);
        }

        let faded = self.set_blending(&mut material, stored);
        let uses_alpha = faded.is_some() || material.blend != BlendMode::Opaque;
        make_glass(&mut material, &extensions["KHR_materials_transmission"], pbr.roughness_factor.0, ctx);
        Ok(MaterialBinding { material: ctx.add_material(material), uv_set, to_uv, uses_alpha, faded })
    }

    /// Returns [`MaterialBinding::faded`].
    fn set_blending(&mut self, material: &mut Material, stored: &json::Material) -> Option<BlendMode> {
        let cutoff = stored.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0);
        match stored.alpha_mode {
            Checked::Valid(AlphaMode::Blend) if material.colour[3] < 0.99 => material.blend = BlendMode::Translucent,
            Checked::Valid(AlphaMode::Blend) => {
                material.blend = material.textures.first().map_or(BlendMode::Opaque, |image| self.blend_of(image));
                return Some(BlendMode::Translucent).filter(|&blend| blend != material.blend);
            }
            Checked::Valid(AlphaMode::Mask) if cutoff > 0.0 => {
                (material.blend, material.alpha_cutoff) = (BlendMode::Masked, cutoff.min(1.0));
                if cutoff > 1.0 {
                    material.colour[3] = 0.0;
                }
            }
            _ => material.colour[3] = 1.0,
        }
        None
    }

    /// Leaves are exported as blended, and draw faster and sort better when masked. Only their edges are see-through.
    fn blend_of(&mut self, image: &Arc<Image>) -> BlendMode {
        const EDGE_PIXELS: u32 = 2;
        if let Some((_, blend)) = self.blends.iter().find(|(known, _)| Arc::ptr_eq(known, image)) {
            return *blend;
        }
        let is_partial = |x: u32, y: u32| (16..240).contains(&image.pixel(x, y)[3]);
        let is_in_area = |&(x, y): &(u32, u32)| {
            let around = |at: u32| [at, at.saturating_sub(EDGE_PIXELS), at + EDGE_PIXELS];
            around(x).into_iter().all(|x| around(y).into_iter().all(|y| is_partial(x, y)))
        };
        let area = (0..image.height).flat_map(|y| (0..image.width).map(move |x| (x, y))).filter(is_in_area).count();
        let is_small = image.width.min(image.height) <= 32;
        let blend = match image.pixels.iter().any(|pixel| pixel[3] < 240) {
            false => BlendMode::Opaque,
            true if area * 2000 > image.pixels.len() => BlendMode::Translucent,
            true if is_small && image.pixels.iter().any(|pixel| (16..240).contains(&pixel[3])) => {
                BlendMode::Translucent
            }
            true => BlendMode::Masked,
        };
        self.blends.push((image.clone(), blend));
        blend
    }

    fn spec_gloss_colour(
        &mut self,
        stored: SpecGloss,
        ctx: &mut ReadContext,
    ) -> Result<([f32; 4], Option<TextureUse>)> {
        let diffuse = Vec4::from(to_srgba(stored.diffuse_factor.unwrap_or([1.0; 4])));
        let specular = Vec3::from(stored.specular_factor.unwrap_or([1.0; 3]).map(to_srgb));
        let diffuse_map = self.texture(stored.diffuse_texture.as_ref(), ctx)?;
        let Some(specular_map) = self.optional_texture(stored.specular_glossiness_texture.as_ref(), ctx)? else {
            let colour = if diffuse_map.is_some() { diffuse } else { visible_colour(diffuse, specular) };
            return Ok((colour.into(), diffuse_map));
        };
        let images = (diffuse_map.as_ref().map(|it| it.map.image.clone()), specular_map.map.image.clone());
        let mut combined = diffuse_map.unwrap_or(specular_map);
        let (width, height) = (combined.map.image.width, combined.map.image.height);
        ctx.reserve_memory(combined.map.image.pixels.len(), 1)?;
        combined.map.image = Arc::new(Image::from_fn(width, height, |x, y| {
            let at = (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(width as f32, height as f32);
            let texel = |image: &Image| Vec4::from(image.sample(at).map(f32::from)) / 255.0;
            let diffuse = diffuse * images.0.as_deref().map_or(Vec4::ONE, texel);
            (visible_colour(diffuse, specular * texel(&images.1).truncate()) * 255.0).round().as_u8vec4().to_array()
        }));
        Ok(([1.0; 4], Some(combined)))
    }

    fn optional_texture(&mut self, info: Option<&Info>, ctx: &mut ReadContext) -> Result<Option<TextureUse>> {
        let (Some(info), document) = (info, self.document) else { return Ok(None) };
        let source = document.get(info.index, "texture")?.source;
        let known = self.images.get(&source.value()).cloned();
        let read = |ctx: &mut ReadContext| known.unwrap_or_else(|| read_image(source, document, ctx));
        let Some(image) = ctx.optional_texture(read) else { return Ok(None) };
        self.images.insert(source.value(), image);
        self.texture(Some(info), ctx)
    }

    fn texture(&mut self, info: Option<&Info>, ctx: &mut ReadContext) -> Result<Option<TextureUse>> {
        let (Some(info), document) = (info, self.document) else { return Ok(None) };
        let texture = document.get(info.index, "texture")?;
        let image = self.images.entry(texture.source.value());
        let mut map = TextureMap::new(image.or_insert_with(|| read_image(texture.source, document, ctx)).clone());
        let sampler = texture.sampler.and_then(|sampler| document.root.get(sampler));
        if let Some(sampler) = sampler {
            map.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
        }
        let moved = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref());
        if let Some(moved) = moved {
            let (scale, offset) = (Vec2::from(moved.scale.0), Vec2::from(moved.offset.0));
            map.transform = Affine2::from_scale_angle_translation(scale, -moved.rotation.0, offset);
        }
        let pixelated = sampler.is_some_and(|it| matches!(it.mag_filter, Some(Checked::Valid(MagFilter::Nearest))));
        Ok(Some(TextureUse { map, uv_set: moved.and_then(|it| it.tex_coord).unwrap_or(info.tex_coord), pixelated }))
    }
}

/// In the specular-glossiness model a metal is black, and its colour is in its reflections. All three are sRGB.
fn visible_colour(diffuse: Vec4, specular: Vec3) -> Vec4 {
    let darkness = (2.0 - diffuse.truncate().max_element() * 8.0).clamp(0.0, 1.0);
    // What is not metal reflects 4%, which is 0.22 in sRGB.
    let metalness = darkness * ((specular.max_element() - 0.3) * 5.0).clamp(0.0, 1.0);
    diffuse.truncate().lerp(specular, metalness).extend(diffuse.w)
}

/// Nothing refracts, so glass is blended. Dark or frosted glass hides more, and even clear glass can be seen.
fn make_glass(material: &mut Material, transmission: &json::Value, roughness: f32, ctx: &mut ReadContext) {
    let Some(share) = transmission["transmissionFactor"].as_f64().filter(|&share| share > 0.0) else { return };
    if !transmission["transmissionTexture"].is_null() {
        ctx.warn(format!("the transmission map of \"{}\" was left out, so all of it is glass", material.name));
    }
    let tint = Vec3::from_slice(&material.colour);
    let clearness = (tint.max_element() + tint.element_sum() / 3.0) / 2.0 * (0.8 - 0.3 * roughness.clamp(0.0, 1.0));
    material.colour[3] *= 1.0 - share.min(1.0) as f32 * clearness;
    material.blend = BlendMode::Translucent;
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
