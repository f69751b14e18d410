//! The plane of a face.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// The points `p` for which `normal.dot(p) == distance`. The normal is of unit length, and points out of the brush.
///
/// Doubles keep edits exact far from the origin. A file holds singles, in the object's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        let normal = normal.as_dvec3().normalize_or(DVec3::Y);
        Self { normal, distance: normal.dot(point.as_dvec3()) }
    }

    /// Facing the side from which the points run counter-clockwise. None if they are in line.
    pub fn from_points([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        Some(Self { normal, distance: normal.dot(a) })
    }

    /// How far in front of it a point is.
    #[inline]
    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    #[must_use]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    /// Moved along its normal.
    #[must_use]
    pub fn offset(self, metres: f64) -> Self {
        Self { distance: self.distance + metres, ..self }
    }

    /// As a file holds it. A plane that is square to an axis loses what rounding has added to whole millimetres.
    pub(super) fn rounded(self) -> Self {
        let normal = self.normal.map(|part| if part.abs() < 2e-7 { 0.0 } else { f64::from(part as f32) });
        let millimetres = (self.distance * 1000.0).round() / 1000.0 + 0.0;
        let is_noisy = normal.abs().element_sum() == 1.0 && (self.distance - millimetres).abs() < 2e-5;
        Self { normal, distance: f64::from(if is_noisy { millimetres } else { self.distance } as f32) }
    }
}

impl Serialize for Plane {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.normal.extend(self.distance).as_vec4().to_array().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Plane {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [x, y, z, distance] = <[f32; 4]>::deserialize(deserializer)?.map(f64::from);
        let normal = DVec3::new(x, y, z);
        match normal.length() {
            // Dividing by nearly 1 would change a plane each time that it was saved and read.
            length if (length - 1.0).abs() < 1e-6 => Ok(Self { normal, distance }),
            length if length > 1e-6 => Ok(Self { normal: normal / length, distance: distance / length }),
            _ => Err(D::Error::custom("a plane's first three numbers are its normal, and can't all be zero")),
        }
    }
}
