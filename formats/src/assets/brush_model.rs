//! The materials of brushes' faces, and a model of an object's brushes for when it is drawn on its own.

use std::sync::Arc;

use glam::Vec3;

use super::Assets;
use crate::{
    AssetPath,
    bounds::BoundingSphere,
    brush::{Contents, FaceKind, FaceTexture},
    images::Image,
    import_settings::{ColliderKind, ImportSettings, SurfaceSettings},
    model::{BlendMode, Material, Mesh, Model, TextureMap, Vertices},
    project::object::Object,
};

/// Of a texture that has several frames.
pub const FRAMES_PER_SECOND: f32 = 5.0;
/// How much of what lies behind it a liquid hides.
const LIQUID_OPACITY: f32 = 0.72;

/// A texture and its maps.
#[derive(Default)]
pub(super) struct SurfaceFrames {
    frames: Vec<Arc<Image>>,
    has_holes: bool,
    /// What glows in each frame, or in all of them.
    glow: Vec<Arc<Image>>,
    normal_map: Option<Arc<Image>>,
    settings: SurfaceSettings,
}

impl Assets {
    /// The same picture always gives the same `textures`. One that is missing gets the placeholder.
    pub fn face_material(&self, texture: &FaceTexture, contents: Contents) -> Material {
        let (path, [red, green, blue]) = (&texture.picture, texture.colour.map(|part| f32::from(part) / 255.0));
        let ImportSettings { unlit, pixelated, frames, .. } = self.settings(path);
        let load = || Ok(Arc::new(self.load_surface(path, frames.unwrap_or(1))));
        let loaded = (!path.is_empty()).then(|| self.surfaces.get(path, load).ok()).flatten().unwrap_or_default();
        let (surface, is_liquid) = (&loaded.settings, contents == Contents::Liquid);
        let mut material = Material {
            name: path.to_string(),
            colour: [red, green, blue, 1.0],
            textures: loaded.frames.clone(),
            textures_per_second: FRAMES_PER_SECOND,
            blend: if loaded.has_holes { BlendMode::Masked } else { BlendMode::Opaque },
            normal_map: loaded.normal_map.clone().map(TextureMap::new),
            ripples: is_liquid,
            two_sided: is_liquid,
            unlit,
            pixelated,
            ..Material::default()
        };
        material.apply_surface(surface);
        material.fade(texture.opacity);
        // Lava is too thick to see through.
        if is_liquid && !unlit && surface.opacity.is_none() && texture.opacity >= 1.0 {
            material.fade(LIQUID_OPACITY);
        }
        if let Some(glow) = surface.glow.filter(|glow| *glow > 0.0) {
            material.glow_with(loaded.glow.clone(), glow);
        }
        material
    }

    fn load_surface(&self, path: &AssetPath, count: u16) -> SurfaceFrames {
        let (image, settings) =
            (self.texture(path).unwrap_or_else(|_| Image::placeholder().into()), self.surface(path));
        let [glow_map, normal_map] =
            [&settings.glow_map, &settings.normal_map].map(|map| self.texture(map.as_ref()?).ok());
        // A glow map of the texture's own shape has its frames too.
        let glow = glow_map.map(|map| {
            let has_frames =
                u64::from(map.width) * u64::from(image.height) == u64::from(map.height) * u64::from(image.width);
            split_frames(map, if has_frames { count } else { 1 })
        });
        let has_holes = image.pixels.iter().any(|pixel| pixel[3] < 128);
        let frames = split_frames(image, count);
        SurfaceFrames { glow: glow.unwrap_or_else(|| frames.clone()), frames, has_holes, normal_map, settings }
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
                let FaceTexture { picture, colour, opacity, .. } = &face.texture;
                let look = (picture, colour, opacity, brush.contents == Contents::Liquid);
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
