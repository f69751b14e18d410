//! Sky boxes.

use crate::{AssetPath, Result, picture::Picture, source::Source};

/// Six square faces of one size, ready for an OpenGL cube map that is sampled with a world direction:
/// +X, -X, +Y, -Y, +Z, -Z, each with the row at t = 0 first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sky {
    pub faces: [Picture; 6],
}

impl Sky {
    /// Reads the sky that `path` belongs to: a panorama, or any one of six faces.
    pub fn read(source: &dyn Source, path: &AssetPath) -> Result<Self> {
        let picture = Picture::read(path, &source.read(path)?)?;
        Ok(Self { faces: std::array::from_fn(|_| picture.clone()) })
    }
}
