//! The materials of brushes' faces, and a model of an object's brushes for when it is drawn on its own.

use std::sync::Arc;

use glam::Vec3;

use super::Assets;
use crate::{
    bounds::BoundingSphere,
    brush::{Contents, FaceKind, FaceTexture},
    images::Image,
    import_settings::ColliderKind,
    model::{BlendMode, Material, Mesh, Model, Vertices},
    project::object::Object,
};

/// Of a texture that has several frames.
const FRAMES_PER_SECOND: f32 = 5.0;
/// How much of what lies behind it a liquid hides.
const LIQUID_OPACITY: f32 = 0.72;

/// The frames of a texture, and whether any has holes.
pub(super) struct SurfaceFrames(Vec<Arc<Image>>, bool);

impl Assets {
    /// The same picture always gives the same `textures`. One that is missing gets the placeholder.
    pub fn face_material(&self, texture: &FaceTexture, contents: Contents) -> Material {
        let (path, [red, green, blue]) = (&texture.picture, texture.colour.map(|part| f32::from(part) / 255.0));
        let settings = self.settings(path);
        let load = || {
            let image = self.texture(path).unwrap_or_else(|_| Image::placeholder().into());
            let has_holes = image.pixels.iter().any(|pixel| pixel[3] < 128);
            Ok(Arc::new(SurfaceFrames(split_frames(image, settings.frames.unwrap_or(1)), has_holes)))
        };
        let frames = (!path.is_empty()).then(|| self.surfaces.get(path, load).ok()).flatten();
        let is_liquid = contents == Contents::Liquid;
        // What glows, as lava does, is too thick to see through.
        let (blend, opacity) = match &frames {
            _ if is_liquid && !settings.unlit => (BlendMode::Translucent, LIQUID_OPACITY),
            Some(frames) if frames.1 => (BlendMode::Masked, 1.0),
            _ => (BlendMode::Opaque, 1.0),
        };
        Material {
            name: path.to_string(),
            colour: [red, green, blue, opacity],
            textures: frames.map_or_else(Vec::new, |frames| frames.0.clone()),
            textures_per_second: FRAMES_PER_SECOND,
            blend,
            two_sided: is_liquid,
            unlit: settings.unlit,
            pixelated: settings.pixelated,
            ..Material::default()
        }
    }

    /// Its textures lie as they do where it was placed, and go with it from there.
    pub(super) fn build_brush_model(&self, object: &Object) -> Model {
        let to_local = object.transform().inverse();
        let normal_to_local = object.transform().matrix3.transpose();
        let mut model = Model { bounds: object.brush_bounds(), volume: ColliderKind::Mesh, ..Model::default() };
        model.sphere = model.bounds.and_then(|bounds| BoundingSphere::from_points(&bounds.corners()));
        let (brushes, mut looks) = (object.brushes(), Vec::new());
        for brush in brushes.iter().filter(|brush| brush.contents != Contents::Clip) {
            for (index, face) in brush.faces().iter().enumerate().filter(|it| it.1.texture.kind == FaceKind::Textured) {
                let look = (&face.texture.picture, face.texture.colour, brush.contents == Contents::Liquid);
                let material = looks.iter().position(|known| *known == look).unwrap_or_else(|| {
                    let vertices = Vertices::Fixed { positions: Vec::new(), normals: Vec::new() };
                    model.meshes.push(Mesh::new(looks.len(), Vec::new(), Vec::new(), vertices));
                    model.materials.push(self.face_material(&face.texture, brush.contents));
                    looks.push(look);
                    looks.len() - 1
                });
                let Mesh { triangles, uvs, vertices: Vertices::Fixed { positions, normals }, .. } =
                    &mut model.meshes[material]
                else {
                    continue;
                };
                let (first, polygon) = (positions.len() as u32, brush.polygon(index));
                triangles.extend((2..polygon.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
                let whole_copies = face.uv(brush.corner(brush.corners_of(index)[0])).floor();
                for corner in polygon {
                    positions.push(to_local.transform_point3(corner));
                    normals.push((normal_to_local * brush.shading_normal(index, corner)).normalize_or(Vec3::Y));
                    uvs.push(face.uv(corner) - whole_copies);
                }
            }
        }
        model
    }
}

/// The frames lie one below another.
fn split_frames(image: Arc<Image>, count: u16) -> Vec<Arc<Image>> {
    let height = image.height / u32::from(count.max(1));
    if count <= 1 || height == 0 {
        return vec![image];
    }
    let frames = image.pixels.chunks_exact((image.width * height) as usize).take(count.into());
    frames.map(|pixels| Image { width: image.width, height, pixels: pixels.to_vec() }.into()).collect()
}
