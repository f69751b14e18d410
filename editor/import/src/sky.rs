//! Skies whose pictures the game doesn't read.

use ridgeline_formats::{
    AssetPath, Result,
    images::{self, skybox::FaceFinder},
    io::source::Source,
};

use crate::{
    Converted,
    image::{
        self, Decoded,
        tone_mapping::{Brightness, ToneMap},
    },
};

/// Converts a picture that is to be a sky, with its other faces if it is one of six. All get the same exposure.
pub fn convert(source: &dyn Source, path: &AssetPath) -> Result<Option<Converted>> {
    let Some(faces) = named_faces(source, path) else {
        let Some(decoded) = image::decode(path, &source.read(path)?)? else { return Ok(None) };
        return decoded.write(path, |image| ToneMap::for_sky(&Brightness::of(image))).map(Some);
    };
    // Each is decoded twice, so that only one is in memory at a time.
    let (mut brightness, mut is_needed) = (Brightness::default(), false);
    for face in &faces {
        let decoded = image::decode(face, &source.read(face)?)?;
        is_needed |= decoded.is_some();
        if let Some(Decoded::Float(image)) = &decoded {
            brightness.add(image);
        }
    }
    if !is_needed {
        return Ok(None);
    }
    let convert_face = |face: &AssetPath| {
        let bytes = source.read(face)?;
        match image::decode(face, &bytes)? {
            Some(decoded) => decoded.write(face, |_| ToneMap::for_sky(&brightness)),
            None => Ok(Converted::single(face, &face.extension(), bytes)),
        }
    };
    let mut sky = convert_face(&faces[0])?;
    for face in &faces[1..] {
        sky.files.append(&mut convert_face(face)?.files);
    }
    Ok(Some(sky))
}

/// The faces of the sky that `path` is one of, front first, in whatever formats.
pub fn named_faces(source: &dyn Source, path: &AssetPath) -> Option<Vec<AssetPath>> {
    let files = source.list(path.folder()).into_iter().filter(|entry| !entry.is_folder);
    let is_picture = |file: &AssetPath| [images::EXTENSIONS, image::EXTENSIONS].concat().contains(&&*file.extension());
    let pictures = files.map(|entry| AssetPath::join(path.folder(), &entry.name)).filter(is_picture);
    FaceFinder::among(pictures.collect()).complete_set(path)
}
