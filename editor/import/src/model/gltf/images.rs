//! Makes every texture of a glTF file a plain one, with a picture that the game reads.

use super::{embedded, file_name, remove, take_extension};
use crate::model::{
    glb::{Glb, items, number},
    textures::Textures,
};

/// Each extension that names a texture's picture, with its format if that can't be converted.
pub(super) const EXTENSIONS: [(&str, Option<&str>); 4] = [
    ("EXT_texture_webp", None),
    ("KHR_texture_basisu", Some("KTX2 (Basis Universal)")),
    ("EXT_texture_avif", Some("AVIF")),
    ("MSFT_texture_dds", Some("DDS")),
];

pub(super) fn choose_sources(glb: &mut Glb, warnings: &mut Vec<String>) {
    for texture in glb.json.get_mut("textures").and_then(|list| list.as_array_mut()).into_iter().flatten() {
        for (extension, unread_format) in EXTENSIONS {
            let Some(image) = take_extension(texture, extension).and_then(|it| number(&it["source"])) else { continue };
            if let Some(format) = unread_format {
                if texture["source"].is_u64() {
                    continue;
                }
                let warning = format!("its {format} textures can't be read; export it with PNG, JPEG or WebP ones");
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            texture["source"] = image.into();
        }
    }
}

/// Returns whether any was converted.
pub(super) fn convert_all(glb: &mut Glb, textures: &mut Textures) -> bool {
    let mut any = false;
    for index in 0..items(&glb.json["images"]).len() {
        let mut image = glb.json["images"][index].take();
        let name = image["name"].as_str().map_or_else(|| format!("image {index}"), str::to_owned);
        let uri = image["uri"].as_str().unwrap_or_default();
        let mut converted = false;
        if let Some(view) = number(&image["bufferView"]).and_then(|view| glb.views.get_mut(view)) {
            if let Some(png) = textures.convert_embedded(&name, view) {
                (*view, converted) = (png, true);
            }
        } else if let Some(bytes) = embedded(uri) {
            if let Some(png) = textures.convert_embedded(&name, &bytes) {
                remove(&mut image, "uri");
                (image["bufferView"], converted) = (glb.add_view(png).into(), true);
            }
        } else if let Some(path) = textures.find(&file_name(uri)).filter(|it| textures.converted.contains_key(&**it)) {
            (image["uri"], converted) = (textures.uri(&path).into(), true);
        }
        if converted {
            (image["mimeType"], any) = ("image/png".into(), true);
        }
        glb.json["images"][index] = image;
    }
    any
}
