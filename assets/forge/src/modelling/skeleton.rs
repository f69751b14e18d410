//! Skeletons and poses. At rest no bone is turned, so every angle is about the model's own axes.

use glam::{Affine3A, Mat3, Quat, Vec3};
use ridgeline_formats::model::{ClipRole, Marker, MarkerKind};

use super::primitives::Triple;
use crate::maths::rotation;

pub(super) struct Bone {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    pub(super) pivot: Vec3,
    /// The same bone on the model's other side; itself for one in the middle.
    pub(super) mirror: usize,
}

/// Three bones in a chain, such as thigh, shin and foot.
pub(crate) type Limb = [usize; 3];

pub(crate) struct Pose<'a> {
    bones: &'a [Bone],
    /// Each bone's shift and turn, within its parent.
    pub(super) locals: Vec<(Vec3, Quat)>,
}

impl<'a> Pose<'a> {
    pub(super) fn rest(bones: &'a [Bone]) -> Self {
        Self { bones, locals: vec![(Vec3::ZERO, Quat::IDENTITY); bones.len()] }
    }

    pub(super) fn new(bones: &'a [Bone], moves: &[(Vec3, Quat)]) -> Self {
        Self { bones, locals: moves.to_vec() }
    }

    /// From where things on `bone` rest to where they are now.
    pub(super) fn transform(&self, bone: usize) -> Affine3A {
        let (pivot, (shift, turn)) = (self.bones[bone].pivot, self.locals[bone]);
        self.parent_transform(bone) * Affine3A::from_rotation_translation(turn, pivot + shift - turn * pivot)
    }

    fn parent_transform(&self, bone: usize) -> Affine3A {
        self.bones[bone].parent.map_or(Affine3A::IDENTITY, |parent| self.transform(parent))
    }

    pub(crate) fn pivot(&self, bone: usize) -> Vec3 {
        self.bones[bone].pivot
    }

    /// Where the point that rests at `point` on `bone` is now.
    pub(crate) fn position(&self, bone: usize, point: impl Into<Vec3>) -> Vec3 {
        self.transform(bone).transform_point3(point.into())
    }

    pub(crate) fn shift(&mut self, bone: usize, by: impl Into<Vec3>) {
        self.locals[bone].0 += by.into();
    }

    /// X pitches the front up, Y turns it left, Z lifts the right side.
    pub(crate) fn turn(&mut self, bone: usize, degrees: Triple) {
        self.locals[bone].1 = rotation(degrees) * self.locals[bone].1;
    }

    pub(crate) fn spin(&mut self, bone: usize, axis: Vec3, degrees: f32) {
        self.locals[bone].1 = Quat::from_axis_angle(axis, degrees.to_radians()) * self.locals[bone].1;
    }

    /// Sets how `bone` is turned in the model's space, whatever its parents do.
    pub(crate) fn orient(&mut self, bone: usize, turn: Quat) {
        self.locals[bone].1 = (Quat::from_affine3a(&self.parent_transform(bone)).inverse() * turn).normalize();
    }

    /// Breaks `bone` away, and carries it `fraction` of the way to where it comes to lie in the model's space.
    pub(crate) fn detach(&mut self, bone: usize, fraction: f32, lands: Triple, degrees: Triple) {
        let (pivot, turn) = (self.pivot(bone), Quat::from_affine3a(&self.transform(bone)));
        let point = self.position(bone, pivot).lerp(lands.into(), fraction) + Vec3::Y * fraction * (1.0 - fraction);
        self.locals[bone].0 = self.parent_transform(bone).inverse().transform_point3(point) - pivot;
        self.orient(bone, turn.lerp(rotation(degrees), fraction));
    }

    /// Swings `bone` so that the point resting at `point` lies towards `target`.
    pub(crate) fn aim(&mut self, bone: usize, point: Vec3, target: Vec3) {
        let start = self.position(bone, self.pivot(bone));
        let swing =
            Quat::from_rotation_arc((self.position(bone, point) - start).normalize(), (target - start).normalize());
        self.orient(bone, swing * Quat::from_affine3a(&self.transform(bone)));
    }

    /// Bends a limb so that its last joint is at `target`, with its middle one out towards `bend`.
    /// The limb must rest a little bent, which tells it which way its hinge lies.
    pub(crate) fn two_bone_ik(&mut self, [upper, lower, end]: Limb, target: Vec3, bend: impl Into<Vec3>) {
        let rests = [self.pivot(lower) - self.pivot(upper), self.pivot(end) - self.pivot(lower)];
        let ([first, second], start) = (rests.map(Vec3::length), self.position(upper, self.pivot(upper)));
        let span = start.distance(target).clamp((first - second).abs() + 0.01, (first + second) * 0.998);
        let forward = (target - start).normalize();
        let outward = bend.into().reject_from(forward).normalize();
        let along = (span * span + first * first - second * second) / (2.0 * span);
        let joint = forward * along + outward * (first * first - along * along).max(0.0).sqrt();
        let axes = |length: Vec3, hinge: Vec3| {
            let (length, hinge) = (length.normalize(), hinge.normalize());
            Quat::from_mat3(&Mat3::from_cols(length, hinge, length.cross(hinge)))
        };
        for (bone, rest, now) in [(upper, rests[0], joint), (lower, rests[1], forward * span - joint)] {
            self.orient(bone, axes(now, outward.cross(forward)) * axes(rest, rests[0].cross(rests[1])).inverse());
        }
    }

    /// Moves every bone `fraction` of the way to where `other` would put it, starting from rest.
    pub(crate) fn blend(&mut self, fraction: f32, other: impl FnOnce(&mut Self)) {
        let mut target = Self::rest(self.bones);
        other(&mut target);
        for (own, (shift, turn)) in self.locals.iter_mut().zip(target.locals) {
            *own = (own.0.lerp(shift, fraction), own.1.lerp(turn, fraction));
        }
    }
}

/// What a clip is, apart from its poses.
pub(crate) struct ClipDef {
    pub(super) name: &'static str,
    pub(super) role: Option<ClipRole>,
    pub(super) seconds: f32,
    pub(super) ground_speed: Option<f32>,
    strike: Option<f32>,
}

impl ClipDef {
    pub(crate) fn new(name: &'static str, role: ClipRole, seconds: f32) -> Self {
        Self { role: Some(role), ..Self::once(name, seconds) }
    }

    /// A clip with no role, which is played by name and does not loop.
    pub(crate) fn once(name: &'static str, seconds: f32) -> Self {
        Self { name, role: None, seconds, ground_speed: None, strike: None }
    }

    /// One cycle carries the body `distance` metres, with feet landing at its start and its middle.
    pub(crate) fn covering(self, distance: f32) -> Self {
        Self { ground_speed: Some(distance / self.seconds), ..self }
    }

    /// The blow lands at this fraction of the clip.
    pub(crate) fn striking_at(self, fraction: f32) -> Self {
        Self { strike: Some(fraction), ..self }
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.seconds
    }

    pub(super) fn loops(&self) -> bool {
        matches!(self.role, Some(ClipRole::Idle | ClipRole::Walk | ClipRole::Run))
    }

    /// For a clip cut into `steps` intervals.
    pub(super) fn markers(&self, steps: usize) -> Vec<Marker> {
        let marker = |fraction: f32, kind| Marker { frame: (fraction * steps as f32).round() as usize, kind };
        let footsteps =
            self.ground_speed.iter().flat_map(|_| [0.0, 0.5].map(|fraction| marker(fraction, MarkerKind::Footstep)));
        self.strike.map(|fraction| marker(fraction, MarkerKind::Strike)).into_iter().chain(footsteps).collect()
    }
}
