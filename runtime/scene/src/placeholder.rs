use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    images::Image,
    model::{Material, Mesh, Model, Vertices},
};

static TEXTURE: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(Image::placeholder()));
static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| Arc::new(chequered_box()));

/// Stands in for a model that is missing or broken.
pub fn placeholder_model() -> Arc<Model> {
    MODEL.clone()
}

pub fn placeholder_texture() -> Arc<Image> {
    TEXTURE.clone()
}

fn chequered_box() -> Model {
    let (mut positions, mut normals, mut uvs, mut triangles) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let first = positions.len() as u32;
        triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        for uv in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            positions.push((normal + Vec3::Y) * 0.5 + across * (uv.x - 0.5) + normal.cross(across) * (uv.y - 0.5));
            normals.push(normal);
            uvs.push(uv);
        }
    }
    let material = Material { textures: vec![placeholder_texture()], pixelated: true, ..Material::default() };
    let sphere = BoundingSphere::from_points(&positions);
    let vertices = Vertices::Fixed { positions, normals };
    let mesh = Mesh::new(0, triangles, uvs, vertices);
    Model { meshes: vec![mesh], materials: vec![material], bounds: Some(Aabb::UNIT), sphere, ..Model::default() }
}
