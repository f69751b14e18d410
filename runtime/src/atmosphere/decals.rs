//! Cuts a decal's triangles out of the brushes, models and terrain that it touches.

use std::{cell::OnceCell, sync::Arc};

use glam::{Affine3A, DVec3, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    brush::{Contents, FaceKind, Plane},
    images::Image,
    model::Pose,
    project::{Id, Terrain, atmosphere::Decal, object::Object},
};
use ridgeline_scene::{
    placeholder::placeholder_texture,
    polygon::{cut_off, sides},
};
use ridgeline_sim::{OverlapQuery, World};

use super::{field_of_view::FieldOfView, textures::smoothstep};
use crate::render::{Sprite, SpriteFacing};

/// Metres along a side.
const MAX_SIZE: f32 = 32.0;
const MAX_TRIANGLES: usize = 2400;
/// The depth of the box that it is projected through, as a fraction of its longer side.
const DEPTH: f32 = 0.4;
/// The cosine of the steepest slant that it covers. Beyond that it would smear.
const MIN_FACING: f64 = 0.35;
/// In its own widths.
const VISIBLE: f32 = 60.0;
/// Metres that it lies above its surface, and the fraction of the way to the camera that it is drawn at.
const LIFT: f32 = 0.003;
const DEPTH_BIAS: f32 = 0.003;
const CUBE: Aabb = Aabb { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) };

#[derive(Clone)]
pub(super) struct PlacedDecal {
    texture: Arc<Image>,
    colour: [u8; 4],
    /// Places `CUBE`.
    projector: Affine3A,
    facing: Vec3,
    /// Its longer side.
    size: f32,
    /// Cut when it is first seen.
    mesh: OnceCell<DecalMesh>,
}

#[derive(Clone, Default)]
struct DecalMesh {
    /// Each with its normal and its texture coordinates.
    triangles: Vec<([Vec3; 3], Vec3, [Vec2; 3])>,
    props: Vec<Id>,
}

impl PlacedDecal {
    pub(super) fn new(object: &Object, decal: &Decal, assets: &Assets) -> Self {
        let sides = object.scale.xy().clamp(Vec2::splat(0.01), Vec2::splat(MAX_SIZE));
        let (size, orientation, [red, green, blue]) = (sides.max_element(), object.orientation(), decal.colour);
        Self {
            texture: assets.texture(&decal.texture).unwrap_or_else(|_| placeholder_texture()),
            colour: [red, green, blue, (decal.opacity * 255.0) as u8],
            projector: Affine3A::from_scale_rotation_translation(
                sides.extend(size * DEPTH),
                orientation,
                object.position,
            ),
            facing: orientation * Vec3::NEG_Z,
            size,
            mesh: OnceCell::new(),
        }
    }

    /// Whether it lies on a prop that has changed, or may do now that the prop has these bounds.
    pub(super) fn depends_on(&self, prop: Id, bounds: Option<Aabb>) -> bool {
        let own = CUBE.transformed(&self.projector);
        self.mesh.get().is_some_and(|mesh| mesh.props.contains(&prop))
            || bounds.is_some_and(|it| it.min.cmple(own.max).all() && it.max.cmpge(own.min).all())
    }

    pub(super) fn invalidate(&mut self) {
        self.mesh.take();
    }

    /// None if it can't be seen.
    pub(super) fn distance_in(&self, sight: &FieldOfView) -> Option<f32> {
        let centre = self.projector.translation.into();
        sight.apparent_distance(centre, self.size).filter(|&it| it < VISIBLE * self.size && !sight.is_cut_away(centre))
    }

    pub(super) fn draw(&self, sprites: &mut Vec<Sprite>, world: &World, sight: &FieldOfView, distance: f32) {
        let mut colour = self.colour;
        colour[3] = (f32::from(colour[3]) * smoothstep(4.0 - 4.0 * distance / (VISIBLE * self.size))) as u8;
        // It is all lit as one, from just in front.
        let centre = Vec3::from(self.projector.translation) + self.facing * 0.1;
        for &(corners, normal, uvs) in &self.mesh.get_or_init(|| self.cut(world)).triangles {
            if sight.towards_eye(corners[0]).dot(normal) > 0.0 {
                let corners = corners.map(|corner| corner + normal * LIFT + sight.towards_eye(corner) * DEPTH_BIAS);
                let (texture, facing) = (Some(self.texture.clone()), SpriteFacing::Triangle { corners, uvs });
                sprites.push(Sprite {
                    texture,
                    centre,
                    size: self.size,
                    facing,
                    colour,
                    additive: false,
                    is_lit: true,
                });
            }
        }
    }

    fn cut(&self, world: &World) -> DecalMesh {
        let mut mesh =
            DecalMesh { props: world.props_touching(&OverlapQuery::Box(CUBE, self.projector)), triangles: Vec::new() };
        let to_cube = self.projector.inverse();
        let walls = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z].map(|axis| {
            let point = self.projector.transform_point3(axis * 0.5);
            Plane::through(point, self.projector.transform_vector3(axis).normalize())
        });
        // Seen from the front, the object's X runs to the left.
        let uv = |corner: Vec3| Vec2::new(-1.0, 1.0) * to_cube.transform_point3(corner).xy() + 0.5;
        let mut add = |corners: &mut dyn Iterator<Item = Vec3>| {
            let mut polygon = Vec::from_iter(corners.map(DVec3::from));
            let area: DVec3 = sides(&polygon).map(|(from, to)| (from - polygon[0]).cross(to - polygon[0])).sum();
            let normal = area.normalize_or_zero();
            if normal.dot(self.facing.into()) > MIN_FACING && mesh.triangles.len() < MAX_TRIANGLES {
                walls.iter().for_each(|wall| drop(cut_off(&mut polygon, wall)));
                for next in 2..polygon.len() {
                    let corners = [0, next - 1, next].map(|index| polygon[index].as_vec3());
                    mesh.triangles.push((corners, normal.as_vec3(), corners.map(uv)));
                }
            }
        };
        terrain_faces(world.terrain(), CUBE.transformed(&self.projector), &mut add);
        mesh.props.iter().for_each(|&id| prop_faces(world, id, &mut add));
        mesh
    }
}

/// Takes a convex face, whose corners run counter-clockwise.
type FaceSink<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = Vec3>);

fn terrain_faces(terrain: &Terrain, bounds: Aabb, add: FaceSink) {
    let first_corners = terrain.samples_within(bounds.min.xz() - terrain.cell, bounds.max.xz());
    let [last_x, last_z] = terrain.heights.region().max;
    for [x, z] in first_corners.into_iter().flat_map(|samples| samples.points()) {
        if x < last_x && z < last_z && !terrain.is_hole(x, z) {
            let corner = |(x, z)| Vec3::new(x as f32 * terrain.cell, terrain.height_of(x, z), z as f32 * terrain.cell);
            add(&mut [(x, z), (x, z + 1), (x + 1, z)].into_iter().map(corner));
            add(&mut [(x + 1, z), (x, z + 1), (x + 1, z + 1)].into_iter().map(corner));
        }
    }
}

/// None of a prop that can move or go, which would leave the decal in the air.
fn prop_faces(world: &World, id: Id, add: FaceSink) {
    let Some(object) = world.object(id).filter(|object| !object.is_dynamic()) else { return };
    for brush in
        object.brushes().iter().filter(|brush| matches!(brush.contents, Contents::Solid | Contents::Decoration))
    {
        for (index, face) in brush.faces().iter().enumerate() {
            if face.texture.kind == FaceKind::Textured {
                add(&mut brush.polygon(index));
            }
        }
    }
    let (Some(model), transform) = (world.prop_model(id), object.transform()) else { return };
    for mesh in model.meshes.iter().filter(|mesh| mesh.visible) {
        let points = model.positions(mesh, &Pose::default());
        for triangle in &mesh.triangles {
            add(&mut triangle.iter().map(|&index| transform.transform_point3(points[index as usize])));
        }
    }
}
