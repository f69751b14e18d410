//! FBX materials as glTF ones. `ufbx` has already mapped each program's shaders onto one set of maps.

use std::collections::BTreeMap;

use ridgeline_formats::images::Image;
use serde_json::json;
use ufbx::{Material, MaterialMap, Scene, Texture};

use super::pictures::Pictures;
use crate::model::{glb::Glb, textures::Textures};

/// FBX states no colour space. Most programs write linear numbers, and these write sRGB.
const SRGB_PROGRAMS: [&str; 2] = ["3ds max", "sketchup"];
const TRANSMISSION: &str = "KHR_materials_transmission";

#[derive(Clone)]
pub(super) struct Written {
    pub index: usize,
    /// The name of the texture coordinates that it wants.
    pub uv_set: String,
}

pub(super) struct Materials<'a, 'b> {
    pictures: Pictures<'a, 'b>,
    written: BTreeMap<u32, Written>,
    is_srgb: bool,
}

pub(super) fn to_linear(srgb: f64) -> f32 {
    let srgb = unit(srgb);
    if srgb <= 0.040_45 { srgb / 12.92 } else { libm::powf((srgb + 0.055) / 1.055, 2.4) }
}

fn unit(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) as f32 }
}

fn scalar(map: &MaterialMap) -> f64 {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    if map.value_components >= 3 { (x + y + z) / 3.0 } else { x }
}

/// The picture that the first of `maps` with a texture shows. Of layers, that is the lowest.
fn picture<'a>(maps: &[&'a MaterialMap], warn: &mut impl FnMut(&str)) -> Option<&'a Texture> {
    let texture = maps.iter().find_map(|map| map.texture.as_ref().filter(|_| map.texture_enabled))?;
    match texture.file_textures.len() {
        0 => warn("a procedural texture"),
        1 => {}
        _ => warn("the upper layers of a texture"),
    }
    texture.file_textures.first().map(|file| &**file)
}

/// Programs disagree on how to state it, and one that comes to nothing is an exporter's mistake.
fn opacity(material: &Material) -> f32 {
    let stated = material.element.props.props.iter().find(|property| property.name == "Opacity");
    let opacity = match (&material.pbr.opacity, stated) {
        (map, _) if map.has_value => scalar(map),
        (_, Some(stated)) => stated.value_vec4.x,
        _ if material.features.pbr.enabled => 1.0,
        _ => 1.0 - scalar(&material.fbx.transparency_factor) * scalar(&material.fbx.transparency_color),
    };
    Some(unit(opacity)).filter(|&opacity| opacity > 0.0).unwrap_or(1.0)
}

/// Whether its alpha makes holes, as in leaves. Alpha that no material asks for may also hold smoothness or height.
fn is_cutout(image: &Image) -> bool {
    let count = |alphas: std::ops::Range<u8>| image.pixels.iter().filter(|pixel| alphas.contains(&pixel[3])).count();
    count(0..32) > count(32..224) && count(0..224) < image.pixels.len()
}

/// 3ds Max puts normal maps in the slot for bump maps, which are grey.
fn is_normal_map(image: &Image) -> bool {
    image.pixels.iter().filter(|[red, _, blue, _]| *blue > red.saturating_add(32)).count() * 2 > image.pixels.len()
}

impl<'a, 'b> Materials<'a, 'b> {
    pub(super) fn new(scene: &Scene, textures: &'a mut Textures<'b>) -> Self {
        let program = scene.metadata.original_application.name.to_lowercase();
        let is_srgb = SRGB_PROGRAMS.iter().any(|name| program.contains(name));
        Self { pictures: Pictures::new(textures), written: BTreeMap::new(), is_srgb }
    }

    pub(super) fn get(&mut self, material: &Material, glb: &mut Glb, warnings: &mut Vec<String>) -> Written {
        let id = material.element.typed_id;
        if !self.written.contains_key(&id) {
            let name = &material.element.name;
            let mut warn = |what: &str| warnings.push(format!("the material \"{name}\" is shown without {what}"));
            let written = self.write(material, glb, &mut warn);
            self.written.insert(id, written);
        }
        self.written[&id].clone()
    }

    fn colour(&self, colour: &MaterialMap, factor: f64) -> [f32; 3] {
        let ufbx::Vec4 { x, y, z, .. } = colour.value_vec4;
        [x, y, z].map(|channel| if self.is_srgb { to_linear(channel * factor) } else { unit(channel * factor) })
    }

    fn write(&mut self, material: &Material, glb: &mut Glb, warn: &mut impl FnMut(&str)) -> Written {
        let Material { pbr, fbx, features, .. } = material;
        let base = picture(&[&pbr.base_color, &fbx.diffuse_color, &fbx.diffuse_factor], warn);
        let mask = picture(&[&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor], warn);
        let glow = picture(&[&pbr.emission_color, &fbx.emission_color, &fbx.emission_factor], warn);
        let mut normal = picture(&[&pbr.normal_map, &fbx.normal_map], warn);
        if let Some(bump) = picture(&[&fbx.bump], warn).filter(|_| normal.is_none()) {
            normal = Some(bump).filter(|bump| self.pictures.decode(bump).is_some_and(|image| is_normal_map(&image)));
            if normal.is_none() {
                warn("its bump map");
            }
        }
        if picture(&[&pbr.displacement_map, &fbx.displacement], warn).is_some() {
            warn("its displacement map");
        }
        let surface = [&pbr.metalness, &pbr.roughness, &pbr.glossiness, &pbr.ambient_occlusion];
        let shine = [&pbr.specular_color, &pbr.specular_factor, &fbx.reflection_color, &fbx.reflection_factor];
        if surface.iter().chain(&shine).any(|map| map.texture.is_some() && map.texture_enabled) {
            warn("its shine, metal and occlusion maps; Shine and Metal set all of it");
        }

        // A texture takes the place of the colour that it is connected to.
        let strength = Some(scalar(&pbr.base_factor)).filter(|&strength| strength > 0.0).unwrap_or(1.0);
        let [red, green, blue] = match base {
            Some(_) => [1.0; 3],
            None if pbr.base_color.has_value => self.colour(&pbr.base_color, strength),
            None => [0.8; 3],
        };
        let alpha = if mask.is_some() { 1.0 } else { opacity(material) };
        let mut surface = json!({"baseColorFactor": [red, green, blue, alpha], "metallicFactor": 0});
        let mut json = json!({"name": *material.element.name, "doubleSided": features.double_sided.enabled});
        if let Some(texture) = self.pictures.masked_texture(base, mask, glb, warn) {
            surface["baseColorTexture"] = texture;
        }
        json["pbrMetallicRoughness"] = surface;
        if mask.is_some() || alpha < 0.99 {
            (json["alphaMode"], json["doubleSided"]) = ("BLEND".into(), true.into());
        } else if base.is_some_and(|base| self.pictures.decode(base).is_some_and(|image| is_cutout(&image))) {
            (json["alphaMode"], json["doubleSided"]) = ("MASK".into(), true.into());
        }
        json["emissiveFactor"] = json!(self.colour(&pbr.emission_color, scalar(&pbr.emission_factor)));
        if let Some(glow) = glow {
            let is_off = pbr.emission_factor.has_value && scalar(&pbr.emission_factor) == 0.0;
            json["emissiveFactor"] = vec![u8::from(!is_off); 3].into();
            json["emissiveTexture"] = self.pictures.texture(glow, glb);
        }
        if let Some(normal) = normal {
            json["normalTexture"] = self.pictures.texture(normal, glb);
        }
        if features.pbr.enabled && scalar(&pbr.transmission_factor) > 0.0 {
            json["extensions"][TRANSMISSION] = json!({"transmissionFactor": unit(scalar(&pbr.transmission_factor))});
            glb.use_extension(TRANSMISSION);
        }
        let uv_set = base.or(mask).or(glow).or(normal).map(|texture| texture.uv_set.to_string());
        Written { index: glb.push("materials", json), uv_set: uv_set.unwrap_or_default() }
    }
}
