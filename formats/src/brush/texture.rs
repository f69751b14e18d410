//! A face's texture, and how it lies on the face.

use glam::{DAffine3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{AssetPath, text::is_default};

const DEFAULT_SIZE: Vec2 = Vec2::splat(2.0);
/// The least metres that one copy of a texture covers.
const MIN_SIZE: f32 = 1e-3;

/// What a face shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FaceKind {
    #[default]
    Textured,
    /// The level's sky, whatever lies behind it.
    Sky,
    /// Nothing. It is as solid as any other face.
    Hidden,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Texture", default, deny_unknown_fields)]
pub struct FaceTexture {
    #[serde(skip_serializing_if = "is_default")]
    pub kind: FaceKind,
    /// Empty for a plain colour.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: AssetPath,
    /// sRGB; multiplies the picture.
    #[serde(skip_serializing_if = "is_white")]
    pub colour: [u8; 3],
    /// Below 1 it is see-through. It multiplies the picture's own.
    #[serde(skip_serializing_if = "is_one")]
    pub opacity: f32,
    /// The metres across and down that one copy covers. A negative one flips it.
    #[serde(skip_serializing_if = "is_default_size")]
    pub size: Vec2,
    /// Across and down, in copies of the picture.
    #[serde(skip_serializing_if = "is_default")]
    pub shift: Vec2,
    /// Degrees clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: f32,
    /// The directions across and down the picture, before `turn`. None is level and upright on a wall.
    #[serde(skip_serializing_if = "is_default")]
    pub axes: Option<[Vec3; 2]>,
    /// It goes with the brush when that is moved in the editor. Otherwise it is laid out from the level's origin, and
    /// so runs on from one brush to the next. In play, every texture goes with its brush.
    #[serde(skip_serializing_if = "is_default")]
    pub locked: bool,
    /// It is lit as if it curved into the smooth faces beside it.
    #[serde(skip_serializing_if = "is_default")]
    pub smooth: bool,
}

pub(super) fn is_white(colour: &[u8; 3]) -> bool {
    *colour == [255; 3]
}

fn is_one(number: &f32) -> bool {
    *number == 1.0
}

fn is_default_size(size: &Vec2) -> bool {
    *size == DEFAULT_SIZE
}

impl Default for FaceTexture {
    fn default() -> Self {
        Self {
            kind: FaceKind::Textured,
            picture: AssetPath::default(),
            colour: [255; 3],
            opacity: 1.0,
            size: DEFAULT_SIZE,
            shift: Vec2::ZERO,
            turn: 0.0,
            axes: None,
            locked: false,
            smooth: false,
        }
    }
}

/// Without the noise that would make a file hard to read.
fn tidy(number: f32) -> f32 {
    (number * 1e6).round() / 1e6 + 0.0
}

impl FaceTexture {
    /// A square picture that repeats every so many metres.
    pub fn tiled(picture: impl Into<AssetPath>, metres: f32) -> Self {
        Self { picture: picture.into(), size: Vec2::splat(metres), ..Self::default() }
    }

    /// What `axes` is when it is None.
    pub fn default_axes(normal: Vec3) -> [Vec3; 2] {
        let across = if normal.y.abs() < 0.9999 { Vec3::new(normal.z, 0.0, -normal.x).normalize() } else { Vec3::X };
        [across, across.cross(normal)]
    }

    /// Sets `axes`, to None if that means the same on a face with this normal.
    pub fn set_axes(&mut self, normal: Vec3, axes: [Vec3; 2]) {
        let is_default = axes.iter().zip(Self::default_axes(normal)).all(|(a, b)| a.abs_diff_eq(b, 2e-6));
        self.axes = (!is_default).then(|| axes.map(|axis| axis.map(tidy)));
    }

    /// The copies of the picture that pass in a metre along each axis: across it, and down it.
    pub fn gradients(&self, normal: Vec3) -> [Vec3; 2] {
        let [across, down] = self.axes.unwrap_or_else(|| Self::default_axes(normal));
        let (sine, cosine) = if self.turn == 0.0 { (0.0, 1.0) } else { libm::sincosf(self.turn.to_radians()) };
        let size = self.size.abs().max(Vec2::splat(MIN_SIZE)).copysign(self.size);
        [(across * cosine + down * sine) / size.x, (down * cosine - across * sine) / size.y]
    }

    /// The texture coordinates of a point on a face with this normal. `v` grows down the picture.
    pub fn uv(&self, normal: Vec3, point: Vec3) -> Vec2 {
        Vec2::from(self.gradients(normal).map(|gradient| gradient.dot(point))) + self.shift
    }

    /// Shifts it so that a point has these texture coordinates, give or take whole copies.
    pub fn pin(&mut self, normal: Vec3, point: Vec3, uv: Vec2) {
        let along = self.gradients(normal).map(|gradient| gradient.as_dvec3().dot(point.as_dvec3()));
        let shift = (uv.as_dvec2() - glam::DVec2::from(along)).rem_euclid(glam::DVec2::ONE).as_vec2();
        self.shift = shift.map(|copies| (copies * 1e5).round() / 1e5 % 1.0);
    }

    /// Sizes and shifts it so that so many whole copies cover a face, across and down.
    pub fn fit(&mut self, normal: Vec3, polygon: impl Iterator<Item = Vec3> + Clone, copies: Vec2) {
        (self.size, self.shift) = (Vec2::ONE.copysign(self.size), Vec2::ZERO);
        let metres = polygon.map(|corner| self.uv(normal, corner));
        let (low, high) = (metres.clone().fold(Vec2::MAX, Vec2::min), metres.fold(Vec2::MIN, Vec2::max));
        let size = ((high - low) / copies).max(Vec2::splat(MIN_SIZE)).map(|metres| (metres * 1e5).round() / 1e5);
        self.size = size.copysign(self.size);
        self.pin(normal, Vec3::ZERO, -low / size);
    }

    /// As it lies once its face, which had `normal`, has been moved and has `new_normal`.
    pub(super) fn transformed(&self, normal: Vec3, transform: &DAffine3, new_normal: Vec3) -> Self {
        let (mut moved, turn) = (self.clone(), transform.matrix3.inverse().transpose());
        let axes = self.axes.unwrap_or_else(|| Self::default_axes(normal));
        moved.set_axes(new_normal, axes.map(|axis| (turn * axis.as_dvec3()).as_vec3()));
        moved.pin(new_normal, transform.translation.as_vec3(), self.shift);
        moved
    }
}
