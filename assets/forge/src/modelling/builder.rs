//! Builds a model from painted primitives, with its bones and clips.

use glam::{Affine3A, Quat, Vec3, vec3};
use ridgeline_formats::{
    import_settings::ColliderKind,
    project::light::{CarriedLight, Light},
};

use super::{
    paint::Paint,
    primitives::{Primitive, Triple},
    skeleton::{Bone, ClipDef, Limb, Pose},
};
use crate::{
    colour::{Colour, hex},
    maths::linspace,
    random::Random,
};

const MIRROR: Vec3 = vec3(-1.0, 1.0, 1.0);

pub(crate) struct ModelBuilder {
    pub(super) pieces: Vec<Piece>,
    pub(super) bones: Vec<Bone>,
    pub(super) clips: Vec<Clip>,
    /// A bone and a point on it.
    pub(super) muzzle: Option<(usize, Vec3)>,
    pub(super) skin_size: u16,
    pub(super) random: Random,
    pub(super) volume: ColliderKind,
    pub(super) light: Option<CarriedLight>,
    /// The bone that takes new pieces.
    bone: usize,
    /// Where the pieces of the latest `add` or `pair` begin.
    latest: usize,
}

pub(super) struct Piece {
    pub(super) shape: Primitive,
    pub(super) paint: Paint,
    pub(super) bone: usize,
    pub(super) decals: Vec<Decal>,
    /// Its share of the skin, against that of other pieces of its size.
    pub(super) detail: f32,
}

/// A box or an ellipsoid in space; whatever of its piece lies inside takes its colour.
pub(super) struct Decal {
    pub(super) colour: Colour,
    /// From the piece's own space to the mark's, where it is centred.
    pub(super) from_piece: Affine3A,
    pub(super) radii: Vec3,
    pub(super) round: bool,
}

pub(super) struct Clip {
    pub(super) motion: ClipDef,
    /// From the start to the very end, so a loop's last repeats its first.
    pub(super) frames: Vec<Vec<(Vec3, Quat)>>,
}

impl ModelBuilder {
    /// Bone 0, the root, is at the origin.
    pub(crate) fn new(random: Random, skin_size: u16, volume: ColliderKind) -> Self {
        let bones = vec![Bone { name: "root".into(), parent: None, pivot: Vec3::ZERO, mirror: 0 }];
        Self {
            pieces: Vec::new(),
            bones,
            clips: Vec::new(),
            muzzle: None,
            skin_size,
            random,
            volume,
            light: None,
            bone: 0,
            latest: 0,
        }
    }

    pub(crate) fn add(&mut self, paint: Paint, shape: Primitive) -> &mut Self {
        self.latest = self.pieces.len();
        self.pieces.push(Piece { shape, paint, bone: self.bone, decals: Vec::new(), detail: 1.0 });
        self
    }

    /// Adds `shape` on the right and its mirror image on the left.
    pub(crate) fn pair(&mut self, paint: Paint, shape: Primitive) -> &mut Self {
        self.add(paint, shape.clone());
        let bone = self.bones[self.bone].mirror;
        self.pieces.push(Piece { shape: shape.mirrored(), paint, bone, decals: Vec::new(), detail: 1.0 });
        self
    }

    /// Paints a box of the latest piece or pair, and the mirror image of that box.
    pub(crate) fn band(&mut self, colour: u32, centre: Triple, size: Triple) -> &mut Self {
        self.decal(colour, centre.into(), Vec3::from(size) / 2.0, false)
    }

    /// Paints an ellipsoid of the latest piece or pair, and the mirror image of that ellipsoid.
    pub(crate) fn dot(&mut self, colour: u32, centre: Triple, radii: Triple) -> &mut Self {
        self.decal(colour, centre.into(), radii.into(), true)
    }

    fn decal(&mut self, colour: u32, centre: Vec3, radii: Vec3, round: bool) -> &mut Self {
        for piece in &mut self.pieces[self.latest..] {
            for centre in [centre, centre * MIRROR].into_iter().take(if centre.x == 0.0 { 1 } else { 2 }) {
                let from_piece = Affine3A::from_translation(-centre) * piece.shape.frame;
                piece.decals.push(Decal { colour: hex(colour), from_piece, radii, round });
            }
        }
        self
    }

    /// Gives the latest piece or pair `times` as many texels to the metre.
    pub(crate) fn detail(&mut self, times: f32) -> &mut Self {
        self.pieces[self.latest..].iter_mut().for_each(|piece| piece.detail = times);
        self
    }

    /// Moves all that `build` adds, bones included.
    pub(crate) fn transformed<T>(&mut self, by: Affine3A, build: impl FnOnce(&mut Self) -> T) -> T {
        let (pieces, bones, had_muzzle) = (self.pieces.len(), self.bones.len(), self.muzzle.is_some());
        let built = build(self);
        self.pieces[pieces..].iter_mut().for_each(|piece| piece.shape.frame = by * piece.shape.frame);
        self.bones[bones..].iter_mut().for_each(|bone| bone.pivot = by.transform_point3(bone.pivot));
        if !had_muzzle && let Some((_, point)) = &mut self.muzzle {
            *point = by.transform_point3(*point);
        }
        built
    }

    /// The bone that takes the pieces to come.
    pub(crate) fn on(&mut self, bone: usize) -> &mut Self {
        self.bone = bone;
        self
    }

    /// Adds a bone, which takes the pieces to come. One named `head` has the hit box for head shots.
    pub(crate) fn bone(&mut self, name: &str, parent: usize, pivot: impl Into<Vec3>) -> usize {
        self.bone = self.bones.len();
        self.bones.push(Bone { name: name.into(), parent: Some(parent), pivot: pivot.into(), mirror: self.bone });
        self.bone
    }

    /// Adds a bone on the right and its twin on the left.
    pub(crate) fn bone_pair(&mut self, name: &str, parent: usize, pivot: Triple) -> [usize; 2] {
        let left = self.bone(&format!("left_{name}"), self.bones[parent].mirror, Vec3::from(pivot) * MIRROR);
        let right = self.bone(&format!("right_{name}"), parent, pivot);
        (self.bones[left].mirror, self.bones[right].mirror) = (right, left);
        [right, left]
    }

    /// Adds a limb on the right and its twin on the left.
    pub(crate) fn limbs(&mut self, names: [&str; 3], mut parent: usize, pivots: [Triple; 3]) -> [Limb; 2] {
        let joints = [0, 1, 2].map(|at| {
            let twins = self.bone_pair(names[at], parent, pivots[at]);
            parent = twins[0];
            twins
        });
        [0, 1].map(|side| joints.map(|twins| twins[side]))
    }

    /// Makes it a lamp. A spot light's beam points down.
    pub(crate) fn gives(&mut self, light: Light, offset: Triple) {
        let rotation = Vec3::ZERO.with_x(light.cone.map_or(0.0, |_| -90.0));
        self.light = Some(CarriedLight { light, offset: offset.into(), rotation });
    }

    /// Shots leave from this point of the current bone.
    pub(crate) fn muzzle(&mut self, point: Triple) {
        self.muzzle = Some((self.bone, point.into()));
    }

    /// Adds a clip of `steps` intervals. `pose` is given the fraction of it that has played.
    pub(crate) fn animate(&mut self, motion: ClipDef, steps: usize, pose: impl Fn(&mut Pose, f32)) {
        let frame = |fraction| {
            let mut posed = Pose::rest(&self.bones);
            pose(&mut posed, fraction);
            posed.locals
        };
        let frames = linspace(steps + 1).map(frame).collect();
        self.clips.push(Clip { motion, frames });
    }

    /// Raises the frames of the latest clip in which anything would be under the ground.
    pub(crate) fn keep_above_ground(&mut self) {
        let Some(mut clip) = self.clips.pop() else { return };
        for frame in &mut clip.frames {
            frame[0].0.y -= self.points_in(frame).iter().fold(0.0, |lowest, point| point.y.min(lowest));
        }
        self.clips.push(clip);
    }

    /// The points of each piece in turn.
    pub(super) fn points_in(&self, frame: &[(Vec3, Quat)]) -> Vec<Vec3> {
        let pose = Pose::new(&self.bones, frame);
        let placed = self.pieces.iter().flat_map(|piece| {
            let transform = pose.transform(piece.bone) * piece.shape.frame;
            piece.shape.points.iter().map(move |&point| transform.transform_point3(point))
        });
        placed.collect()
    }
}
