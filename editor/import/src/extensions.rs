//! The extensions of the files that can be imported. They only pick files out of a folder: content decides the rest.

use ridgeline_formats::{
    assets::{heightmap::RAW_EXTENSIONS, import::FONT_EXTENSIONS},
    images,
};

use crate::{elevation, image, sound};

/// Models that must be exported from their own program first.
pub(crate) const UNREAD_MODELS: &[&str] = &[
    "blend", "dae", "stl", "ply", "usd", "usda", "usdc", "usdz", "max", "ma", "mb", "c4d", "skp", "vox", "md3", "ms3d",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Model,
    Image,
    Heightmap,
    Sound,
    Font,
}

impl Family {
    /// `extension` is in lower case.
    pub(crate) fn of(extension: &str) -> Option<Self> {
        let all = [Self::Model, Self::Image, Self::Heightmap, Self::Sound, Self::Font];
        all.into_iter().find(|family| family.rank(extension).is_some())
    }

    /// Lowest for the best format: the one that loses least, or for a sound that makes the smallest game. A `.gltf`
    /// shares its textures with other models, where a `.glb` usually has its own copies.
    pub(crate) fn rank(self, extension: &str) -> Option<usize> {
        let (first, rest): (&[&str], &[&str]) = match self {
            Self::Model => (&["gltf", "glb", "fbx", "mdl", "md2", "obj", "3ds"], &[]),
            Self::Image => (images::EXTENSIONS, image::EXTENSIONS),
            Self::Heightmap => (RAW_EXTENSIONS, elevation::EXTENSIONS),
            Self::Sound => (&["ogg", "oga", "flac", "wav", "mp3"], sound::EXTENSIONS),
            Self::Font => (FONT_EXTENSIONS, &[]),
        };
        first.iter().chain(rest).position(|known| *known == extension)
    }
}
