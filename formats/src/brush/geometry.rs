//! Finds the corners and polygons of the space behind a set of planes.

use glam::{DAffine3, DVec3};

use super::{BrushError, Face, MAX_FACES, MIN_THICKNESS, Plane, TOLERANCE};

/// Half the side of the square that a face is cut from. It reaches well past the edge of any level.
const FAR: f64 = 1e6;
/// Metres in front of a plane that still count as behind it, which is more than doubles lose at `FAR`.
const ROUNDING: f64 = 1e-8;

#[derive(Debug)]
pub(super) struct Geometry {
    pub(super) corners: Vec<DVec3>,
    /// One for each face.
    pub(super) polygons: Vec<Vec<usize>>,
}

/// Each item of a loop, with the next.
pub(super) fn sides<T: Copy>(polygon: &[T]) -> impl Iterator<Item = [T; 2]> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

impl Geometry {
    /// Removes the faces that have no part in it.
    pub(super) fn enclosed_by(faces: &mut Vec<Face>) -> Result<Self, BrushError> {
        if faces.len() > MAX_FACES * 2 {
            return Err(BrushError::TooManyFaces);
        } else if !faces.iter().all(|face| face.plane.normal.is_finite() && face.plane.distance.abs() < FAR * 0.4) {
            return Err(BrushError::Open);
        }
        remove_parallel(faces);
        let mut was_closed = false;
        // Dropping a sliver moves the corners beside it. What is kept must give the same when it is read again.
        loop {
            let Some(mut geometry) = Self::cut(faces) else {
                return Err(if was_closed { BrushError::Empty } else { BrushError::Open });
            };
            let is_real = Vec::from_iter((0..faces.len()).map(|face| geometry.is_more_than_a_sliver(face)));
            if is_real.iter().filter(|is_real| **is_real).count() < 4 {
                return Err(BrushError::Empty);
            } else if is_real.contains(&false) {
                let mut flags = is_real.into_iter();
                faces.retain(|_| flags.next() == Some(true));
                was_closed = true;
                continue;
            }
            let is_thick = |face: &Face| geometry.corners.iter().any(|it| face.plane.height_of(*it) < -MIN_THICKNESS);
            if faces.len() > MAX_FACES {
                return Err(BrushError::TooManyFaces);
            } else if !faces.iter().all(is_thick) {
                return Err(BrushError::Empty);
            }
            geometry.corners.shrink_to_fit();
            return Ok(geometry);
        }
    }

    /// None if the space has no end in some direction.
    fn cut(faces: &[Face]) -> Option<Self> {
        let mut geometry = Self { corners: Vec::new(), polygons: Vec::with_capacity(faces.len()) };
        let (mut polygon, mut spare) = (Vec::new(), Vec::new());
        for (index, Face { plane, .. }) in faces.iter().enumerate() {
            let (across, up) = plane.normal.normalize().any_orthonormal_pair();
            // A stored normal is of unit length only to a single's precision.
            let middle = plane.normal * (plane.distance / plane.normal.length_squared());
            polygon.clear();
            polygon.extend([across + up, up - across, -across - up, across - up].map(|to| middle + to * FAR));
            for other in faces[..index].iter().chain(&faces[index + 1..]) {
                keep_behind(&other.plane, &mut polygon, &mut spare);
            }
            if polygon.iter().any(|corner| corner.abs().max_element() > FAR * 0.4) {
                return None;
            }
            let mut indices = Vec::from_iter(polygon.iter().map(|&corner| geometry.weld(corner)));
            indices.dedup();
            indices.truncate(indices.len() - usize::from(indices.len() > 1 && indices.first() == indices.last()));
            geometry.polygons.push(indices);
        }
        Some(geometry)
    }

    fn weld(&mut self, corner: DVec3) -> usize {
        self.corners.iter().position(|known| known.abs_diff_eq(corner, TOLERANCE)).unwrap_or_else(|| {
            // Cutting from so far away leaves noise, which would show where a coordinate should be zero.
            self.corners.push((corner * 1e8).round() / 1e8 + 0.0);
            self.corners.len() - 1
        })
    }

    pub(super) fn area(&self, face: usize) -> f64 {
        let Some(&first) = self.polygons[face].first() else { return 0.0 };
        let spoke = |corner: usize| self.corners[corner] - self.corners[first];
        sides(&self.polygons[face]).map(|[from, to]| spoke(from).cross(spoke(to))).sum::<DVec3>().length() * 0.5
    }

    fn is_more_than_a_sliver(&self, face: usize) -> bool {
        let lengths = sides(&self.polygons[face]).map(|[from, to]| self.corners[from].distance(self.corners[to]));
        self.polygons[face].len() >= 3 && self.area(face) > lengths.fold(0.0, f64::max) * TOLERANCE * 0.25
    }

    pub(super) fn transformed(&self, transform: &DAffine3) -> Self {
        let mut polygons = self.polygons.clone();
        if transform.matrix3.determinant() < 0.0 {
            polygons.iter_mut().for_each(|polygon| polygon.reverse());
        }
        Self { corners: self.corners.iter().map(|corner| transform.transform_point3(*corner)).collect(), polygons }
    }
}

/// Of two faces that look the same way, keeps the inner one, or the first if they are in one plane.
fn remove_parallel(faces: &mut Vec<Face>) {
    let mut kept: Vec<Face> = Vec::with_capacity(faces.len());
    for face in faces.drain(..) {
        match kept.iter().position(|known| known.plane.normal.abs_diff_eq(face.plane.normal, 1e-6)) {
            Some(twin) if face.plane.distance < kept[twin].plane.distance - TOLERANCE * 0.1 => kept[twin] = face,
            Some(_) => {}
            None => kept.push(face),
        }
    }
    *faces = kept;
}

fn keep_behind(plane: &Plane, polygon: &mut Vec<DVec3>, spare: &mut Vec<DVec3>) {
    if polygon.iter().all(|&corner| plane.height_of(corner) <= ROUNDING) {
        return;
    }
    spare.clear();
    for [from, to] in sides(polygon) {
        let [start, end] = [from, to].map(|corner| plane.height_of(corner));
        spare.extend((start <= ROUNDING).then_some(from));
        if (start < -ROUNDING && end > ROUNDING) || (start > ROUNDING && end < -ROUNDING) {
            spare.push(from.lerp(to, start / (start - end)));
        }
    }
    std::mem::swap(polygon, spare);
}
