//! The pictures of FBX textures. An embedded one goes into the GLB, and an outside one stays outside.

use std::{collections::BTreeMap, rc::Rc};

use ridgeline_formats::{AssetPath, images::Image};
use serde_json::{Value, json};
use ufbx::{Texture, WrapMode};

use super::rotation;
use crate::model::{
    glb::Glb,
    textures::{Textures, escape},
};

const TRANSFORM: &str = "KHR_texture_transform";
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

pub(super) struct Pictures<'a, 'b> {
    textures: &'a mut Textures<'b>,
    /// The glTF image for a picture's path, with the path of its mask if it has one.
    written: BTreeMap<(String, Option<String>), usize>,
    /// Many materials may share one atlas.
    last_decoded: Option<(String, Option<Rc<Image>>)>,
}

fn stated_paths(texture: &Texture) -> impl Iterator<Item = &str> {
    let video = texture.video.iter().flat_map(|video| [&video.relative_filename, &video.absolute_filename]);
    let paths = [&texture.relative_filename, &texture.absolute_filename].into_iter().chain(video);
    paths.map(|path| &**path).filter(|path| !path.is_empty())
}

fn stated_path(texture: &Texture) -> String {
    stated_paths(texture).next().unwrap_or(&texture.element.name).replace('\\', "/")
}

fn file_name(texture: &Texture) -> String {
    AssetPath::from(stated_path(texture)).file_name().into()
}

impl<'a, 'b> Pictures<'a, 'b> {
    pub(super) fn new(textures: &'a mut Textures<'b>) -> Self {
        Self { textures, written: BTreeMap::new(), last_decoded: None }
    }

    fn find(&mut self, texture: &Texture) -> Option<AssetPath> {
        stated_paths(texture).chain([&*texture.element.name]).find_map(|stated| self.textures.find(stated))
    }

    fn embedded(&mut self, texture: &Texture) -> Option<Vec<u8>> {
        let stored = Some(&*texture.content).filter(|content| !content.is_empty())?;
        Some(self.textures.convert_embedded(&file_name(texture), stored).unwrap_or_else(|| stored.to_vec()))
    }

    /// None if it is missing or damaged, which the model's reader will report.
    pub(super) fn decode(&mut self, texture: &Texture) -> Option<Rc<Image>> {
        let path = stated_path(texture);
        if self.last_decoded.as_ref().is_none_or(|(last, _)| *last != path) {
            let bytes = self.embedded(texture).or_else(|| self.find(texture).and_then(|it| self.textures.read(&it)));
            let image = bytes.and_then(|bytes| Image::read(&path, &bytes).ok());
            self.last_decoded = Some((path, image.map(Rc::new)));
        }
        self.last_decoded.as_ref()?.1.clone()
    }

    /// A reference to the texture, as a material holds it.
    pub(super) fn texture(&mut self, texture: &Texture, glb: &mut Glb) -> Value {
        let key = (stated_path(texture), None);
        if !self.written.contains_key(&key) {
            let image = if let Some(bytes) = self.embedded(texture) {
                embed(&file_name(texture), bytes, glb)
            } else if let Some(path) = self.find(texture) {
                json!({"uri": self.textures.uri(&path)})
            } else {
                json!({"uri": escape(&file_name(texture))})
            };
            self.written.insert(key.clone(), glb.push("images", image));
        }
        reference(self.written[&key], texture, glb)
    }

    /// glTF keeps opacity in the colour's alpha, so a mask in a file of its own is merged into a new picture.
    pub(super) fn masked_texture(
        &mut self,
        colour: Option<&Texture>,
        mask: Option<&Texture>,
        glb: &mut Glb,
        warn: &mut impl FnMut(&str),
    ) -> Option<Value> {
        let Some(mask) = mask.filter(|mask| colour.map(stated_path) != Some(stated_path(mask))) else {
            return colour.map(|colour| self.texture(colour, glb));
        };
        let key = (colour.map(stated_path).unwrap_or_default(), Some(stated_path(mask)));
        if !self.written.contains_key(&key) {
            let Some(png) = self.merge(colour, mask) else {
                warn(&format!("its opacity map \"{}\"", file_name(mask)));
                return colour.map(|colour| self.texture(colour, glb));
            };
            let image = embed(&file_name(colour.unwrap_or(mask)), png, glb);
            self.written.insert(key.clone(), glb.push("images", image));
        }
        Some(reference(self.written[&key], colour.unwrap_or(mask), glb))
    }

    fn merge(&mut self, colour: Option<&Texture>, mask: &Texture) -> Option<Vec<u8>> {
        let mask = self.decode(mask)?;
        let colour = match colour {
            Some(colour) => Some(self.decode(colour)?),
            None => None,
        };
        Image::masked(colour.as_deref(), &mask).to_png().ok()
    }
}

fn embed(name: &str, bytes: Vec<u8>, glb: &mut Glb) -> Value {
    let format = if bytes.starts_with(b"\xff\xd8") { "image/jpeg" } else { "image/png" };
    json!({"name": name, "mimeType": format, "bufferView": glb.add_view(bytes)})
}

fn reference(image: usize, texture: &Texture, glb: &mut Glb) -> Value {
    let [u, v] = [texture.wrap_u, texture.wrap_v].map(|it| if it == WrapMode::Clamp { CLAMP_TO_EDGE } else { REPEAT });
    let sampler = glb.push("samplers", json!({"wrapS": u, "wrapT": v}));
    let mut reference = json!({"index": glb.push("textures", json!({"source": image, "sampler": sampler}))});
    // FBX measures from a picture's bottom left, and glTF from its top left.
    let corner = ufbx::transform_position(&texture.texture_to_uv, ufbx::Vec3 { x: 0.0, y: 1.0, z: 0.0 });
    let (turn, scale) = (rotation(texture.uv_transform.rotation), texture.uv_transform.scale);
    let (offset, scale) = ([corner.x as f32, 1.0 - corner.y as f32], [scale.x as f32, scale.y as f32]);
    let is_usable = offset.iter().chain(&scale).all(|value| value.is_finite()) && turn.is_finite();
    if texture.has_uv_transform && is_usable && !scale.contains(&0.0) {
        let angle = 2.0 * libm::atan2f(turn.z, turn.w);
        reference["extensions"][TRANSFORM] = json!({"offset": offset, "rotation": angle, "scale": scale});
        glb.use_extension(TRANSFORM);
    }
    reference
}
