//! Converts points, brushes and texture alignment between a map's space and a level's.

use glam::{DVec2, DVec3, Vec3};
use ridgeline_formats::{
    brush::{Brush, BrushError, Contents, Face, FaceKind, FaceTexture, Plane},
    project::ranges,
};

use super::{MapBrush, MapFace};

/// From Z up to Y up.
pub fn to_level_axes(vector: DVec3) -> DVec3 {
    DVec3::new(vector.x, vector.z, -vector.y) + 0.0
}

pub fn to_map_axes(vector: DVec3) -> DVec3 {
    DVec3::new(vector.x, -vector.z, vector.y) + 0.0
}

/// The two share their origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapSpace {
    pub units_per_metre: f64,
}

impl MapSpace {
    pub const QUAKE: Self = Self { units_per_metre: 32.0 };

    pub fn metres(self, units: f32) -> f32 {
        units / self.units_per_metre as f32
    }

    pub fn to_level(self, point: DVec3) -> Vec3 {
        (to_level_axes(point) / self.units_per_metre).as_vec3()
    }

    /// What rounding has taken off the grid goes back on it.
    pub fn to_map(self, point: Vec3) -> DVec3 {
        let snap = |units: f64| if (units - units.round()).abs() < 2e-3 { units.round() + 0.0 } else { units };
        (to_map_axes(point.as_dvec3()) * self.units_per_metre).map(snap)
    }

    /// `look` gives each face's texture, not yet aligned, and its size in texels. The error says what is wrong.
    /// It is one brush, or else the two halves of one that has too many faces.
    pub fn brushes(
        self,
        brush: &MapBrush,
        contents: Contents,
        mut look: impl FnMut(&MapFace) -> (FaceTexture, DVec2),
    ) -> Result<Vec<Brush>, String> {
        brush.fault.clone().map_or(Ok(()), Err)?;
        // Three points in a line make no face, and the compilers carry on without it.
        let faces = brush.faces.iter().filter_map(|face| {
            let [a, b, c] = face.points.map(|point| to_level_axes(point) / self.units_per_metre);
            let (plane, (texture, texels)) = (Plane::from_points([a, c, b])?, look(face));
            Some(Face { plane, texture: self.aligned(texture, texels, face, plane.normal.as_vec3()) })
        });
        let faces = Vec::from_iter(faces);
        let brushes = match Brush::new(faces.clone(), contents) {
            Err(BrushError::TooManyFaces) => {
                let middle =
                    brush.faces.iter().flat_map(|face| face.points).sum::<DVec3>() / (brush.faces.len() * 3) as f64;
                let cut = Plane::through(self.to_level(middle), Vec3::Y);
                let hidden = FaceTexture { kind: FaceKind::Hidden, ..FaceTexture::default() };
                let half = |cut| Brush::new([&faces[..], &[Face::new(cut, &hidden)]].concat(), contents);
                [cut, cut.flipped()].into_iter().map(half).collect()
            }
            whole => whole.map(|brush| vec![brush]),
        };
        let brushes = brushes.map_err(|error| error.to_string())?;
        let is_near = |corner: Vec3| corner.abs().max_element() < *ranges::POSITION.end() * 0.25;
        if brushes.iter().flat_map(Brush::corners).all(is_near) {
            Ok(brushes)
        } else {
            Err("it is too far from the origin".into())
        }
    }

    fn aligned(self, mut texture: FaceTexture, texels: DVec2, face: &MapFace, normal: Vec3) -> FaceTexture {
        let lengths = DVec2::from(face.axes.map(DVec3::length));
        let size = face.scale * texels / (lengths * self.units_per_metre);
        if !texture.picture.is_empty() && size.is_finite() && size.abs().max_element() < 1e6 && lengths.is_finite() {
            texture.set_axes(normal, face.axes.map(|axis| to_level_axes(axis).normalize().as_vec3()));
            texture.size = size.as_vec2();
            texture.shift = (face.shift / texels).rem_euclid(DVec2::ONE).as_vec2();
            texture.locked = true;
        }
        texture
    }

    /// Of a brush in the level's space. `look` gives each face's texture's name, and its size in texels.
    pub fn map_brush(self, brush: &Brush, mut look: impl FnMut(&FaceTexture) -> (String, DVec2)) -> MapBrush {
        let face = |(index, face): (usize, &Face)| {
            let corners = Vec::from_iter(brush.polygon(index).map(|corner| self.to_map(corner)));
            let (texture, texels) = look(&face.texture);
            let gradients = face.texture.gradients(face.normal()).map(|it| to_map_axes(it.as_dvec3()));
            let copies = DVec2::from(gradients.map(|gradient| gradient.length().max(1e-9)));
            MapFace {
                points: self.plane_points(&corners, face.plane),
                texture,
                axes: gradients.map(DVec3::normalize_or_zero),
                shift: (face.texture.shift.as_dvec2() * texels * 100.0).round() / 100.0,
                scale: self.units_per_metre / (copies * texels),
                flags: [0; 2],
            }
        };
        MapBrush { faces: brush.faces().iter().enumerate().map(face).collect(), ..MapBrush::default() }
    }

    /// Three of a face's corners if they are on the grid. Otherwise its plane says more than corners in singles do.
    fn plane_points(self, corners: &[DVec3], plane: Plane) -> [DVec3; 3] {
        let normal = to_map_axes(plane.normal).normalize();
        let fan = corners[1..].windows(2).map(|side| [corners[0], side[1], side[0]]);
        let is_exact = |[a, b, c]: &[DVec3; 3]| {
            [a, b, c].iter().all(|point| point.round() == **point)
                && (c - a).cross(b - a).normalize_or_zero().abs_diff_eq(normal, 1e-4)
        };
        fan.into_iter().find(is_exact).unwrap_or_else(|| {
            let on_plane = corners[0] - normal * (normal.dot(corners[0]) - plane.distance * self.units_per_metre);
            let (across, up) = normal.any_orthonormal_pair();
            [on_plane, on_plane + up * 128.0, on_plane + across * 128.0]
        })
    }
}
