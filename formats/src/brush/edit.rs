//! Edits to one brush's faces and corners.

use glam::Vec3;

use super::{Brush, BrushError, Face, FaceTexture, MIN_THICKNESS, Plane, geometry::sides, hull};

impl Brush {
    /// The part behind a plane. `texture` goes on the cut.
    pub fn clipped(&self, plane: Plane, texture: &FaceTexture) -> Result<Self, BrushError> {
        let heights = || self.geometry.corners.iter().map(|&corner| plane.height_of(corner));
        if heights().all(|height| height < super::TOLERANCE) {
            return Ok(self.clone());
        } else if heights().all(|height| height > -MIN_THICKNESS) {
            return Err(BrushError::Empty);
        }
        Self::new(self.faces.iter().cloned().chain([Face::new(plane, texture)]).collect(), self.contents)
    }

    /// The texture of the face that looks most nearly this way.
    pub fn texture_facing(&self, normal: Vec3) -> &FaceTexture {
        let likeness = |index: &usize| self.faces[*index].normal().dot(normal);
        &self.faces[(0..self.faces.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(0)].texture
    }

    /// Pulls a face out along its normal, or pushes it in. The faces round it keep their planes.
    pub fn with_face_moved(&self, face: usize, metres: f32) -> Result<Self, BrushError> {
        let (mut faces, plane) = (self.faces.clone(), self.faces[face].plane.offset(metres.into()));
        faces[face].plane = plane;
        let moved = Self::new(faces, self.contents)?;
        moved.faces.iter().any(|face| face.plane == plane).then_some(moved).ok_or(BrushError::FaceLost)
    }

    /// The new brush that a face sweeps as it moves straight out.
    pub fn extruded(&self, face: usize, metres: f32) -> Result<Self, BrushError> {
        let (Face { plane, texture }, corners) = (&self.faces[face], &self.geometry.corners);
        let ends = [plane.offset(metres.into()), plane.flipped()].map(|end| Face::new(end, texture));
        let walls = sides(self.corners_of(face)).filter_map(|[from, to]| {
            let wall = Plane::from_points([corners[from], corners[to], corners[to] + plane.normal])?;
            Some(Face::new(wall, self.texture_facing(wall.normal.as_vec3())))
        });
        Self::new(ends.into_iter().chain(walls).collect(), self.contents)
    }

    /// Moves some corners, as one corner or the two of an edge. A face that no longer lies flat is split, and a corner
    /// that lands on another joins it.
    pub fn with_corners_moved(&self, corners: &[usize], by: Vec3) -> Result<Self, BrushError> {
        let mut points = self.geometry.corners.clone();
        for (_, point) in points.iter_mut().enumerate().filter(|(index, _)| corners.contains(index)) {
            *point += by.as_dvec3();
        }
        let moved = hull::around(&points, &self.faces, &FaceTexture::default(), self.contents)?;
        let is_on_surface = |point| moved.faces.iter().any(|face| face.plane.height_of(point) > -MIN_THICKNESS);
        points.iter().all(|&point| is_on_surface(point)).then_some(moved).ok_or(BrushError::Concave)
    }

    /// With every face moved out by so much, or in.
    pub fn grown(&self, metres: f32) -> Result<Self, BrushError> {
        let moved = |face: &Face| Face::new(face.plane.offset(metres.into()), &face.texture);
        Self::new(self.faces.iter().map(moved).collect(), self.contents)
    }
}
