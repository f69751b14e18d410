//! Skyboxes, as cube maps.

mod faces;
mod layouts;
mod names;
mod panorama;

pub use names::FaceFinder;

use glam::{Vec2, Vec3};

use super::Image;
use crate::{AssetPath, Error, Result, io::source::Source};

/// Larger faces are scaled down to this.
const MAX_FACE_SIDE: u32 = 4096;

/// Six square faces of one size, ready for an OpenGL cube map that is sampled with a world direction:
/// +X, -X, +Y, -Y, +Z, -Z, each with the row at t = 0 first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sky {
    pub faces: [Image; 6],
}

impl Sky {
    /// Reads the sky that `path` belongs to: a panorama, a cube unfolded into one image, or any one of six faces.
    pub fn read(source: &dyn Source, path: &AssetPath) -> Result<Self> {
        let read = |path: &AssetPath| Image::read(path, &source.read(path)?);
        if let Some(files) = FaceFinder::beside(source, path).faces(path) {
            let mut images: [Option<Image>; 6] = Default::default();
            for (image, file) in images.iter_mut().zip(&files) {
                *image = file.as_ref().map(read).transpose()?;
            }
            let [Some(front), Some(right), Some(back), Some(left), Some(top), bottom] = images else {
                let missing = names::FACE_NAMES.iter().zip(&files).filter(|(_, file)| file.is_none());
                let missing: Vec<&str> = missing.map(|(names, _)| names[0]).collect();
                return Err(Error::new(path, format!("this sky lacks faces beside it: {}", missing.join(", "))));
            };
            return Ok(Self { faces: faces::assemble([&front, &right, &back, &left], &top, bottom.as_ref()) });
        }
        let image = read(path)?;
        Ok(Self { faces: layouts::to_faces(&image).unwrap_or_else(|| panorama::to_faces(&image)) })
    }
}

/// Whether `image` holds a cube's six faces, as a cross, a strip or a grid.
pub fn is_unfolded_cube(image: &Image) -> bool {
    layouts::is_unfolded_cube(image)
}

/// The direction that OpenGL shows at `s` and `t`, each from -1 to 1, of a cube map's face.
fn direction(face: usize, Vec2 { x: s, y: t }: Vec2) -> Vec3 {
    match face {
        0 => Vec3::new(1.0, -t, -s),
        1 => Vec3::new(-1.0, -t, s),
        2 => Vec3::new(s, 1.0, t),
        3 => Vec3::new(s, -1.0, -t),
        4 => Vec3::new(s, -t, 1.0),
        _ => Vec3::new(-s, -t, -1.0),
    }
}

/// The centre of a face's pixel, from -1 to 1.
fn pixel_centre(x: u32, y: u32, side: u32) -> Vec2 {
    (Vec2::new(x as f32, y as f32) + 0.5) * (2.0 / side as f32) - 1.0
}
