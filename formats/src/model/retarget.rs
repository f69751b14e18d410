//! Plays one skeleton's poses on another, whose bones may differ in their axes, lengths, units and rest pose.
//!
//! A bone turns as its namesake does in the space of the whole model, so neither needs the other's parents.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{Bone, BoneName, BoneTransform, Model, animation::compose};
use crate::import_settings::Axis;

/// Limbs that point further apart than this at rest are in different poses. Less is the character's build.
const POSE_DIFFERENCE: f32 = 15_f32.to_radians();
/// A larger turn between two bones that lie alike is a different roll, and not a pose.
const ROLL_DIFFERENCE: f32 = 60_f32.to_radians();

/// For each bone of `target`, its namesake in `source`. Of two bones with one name, only the first counts.
fn namesakes(target: &[BoneName], source: &[BoneName]) -> Vec<Option<usize>> {
    let mut by_name: BTreeMap<_, _> = source.iter().enumerate().rev().map(|(index, name)| (name, index)).collect();
    target.iter().map(|name| by_name.remove(name)).collect()
}

impl Model {
    /// From 0 to 1, how much of the larger skeleton the two share. None unless they are clearly the same kind of body.
    /// One may lack fingers, or have hair.
    pub fn skeleton_agreement(&self, other: &Self) -> Option<f32> {
        let body = |model: &Self| BTreeSet::from_iter(model.bone_names().into_iter().filter(|name| name.is_body));
        let (ours, theirs) = (body(self), body(other));
        let shared = ours.intersection(&theirs).count();
        let (smaller, larger) = (ours.len().min(theirs.len()), ours.len().max(theirs.len()));
        (shared >= 2 && shared * 4 >= smaller * 3 && shared * 4 >= larger).then(|| shared as f32 / larger as f32)
    }
}

/// A pose in the space of the whole model. Rotations are kept apart, since a clip may scale a bone to nothing.
struct WorldPose {
    matrices: Vec<Affine3A>,
    rotations: Vec<Quat>,
}

impl WorldPose {
    fn new(bones: &[Bone], locals: &[BoneTransform], turn: Quat) -> Self {
        let mut rotations: Vec<Quat> = Vec::with_capacity(bones.len());
        for (bone, local) in bones.iter().zip(locals) {
            rotations.push(bone.parent.map_or(turn, |parent| rotations[parent]) * local.rotation);
        }
        let matrices = compose(bones, locals).into_iter().map(|matrix| Affine3A::from_quat(turn) * matrix).collect();
        Self { matrices, rotations }
    }

    fn at_rest(bones: &[Bone], turn: Quat) -> Self {
        Self::new(bones, &Vec::from_iter(bones.iter().map(|bone| bone.rest)), turn)
    }

    fn position(&self, bone: usize) -> Vec3 {
        self.matrices[bone].translation.into()
    }
}

/// A bone that both skeletons have.
struct Pair {
    target: usize,
    source: usize,
    /// The nearest pair above it in the target.
    parent: Option<usize>,
    is_body: bool,
}

/// How one bone of the target follows the source.
struct Link {
    source: usize,
    /// From the source bone's axes to the target bone's.
    offset: Quat,
    /// The source bone from which its travel is measured, and where it rests in that bone's space.
    anchor: (Option<usize>, Vec3),
}

pub(super) struct Retarget<'a> {
    source: &'a [Bone],
    target: &'a [Bone],
    /// One for each bone of the target.
    links: Vec<Option<Link>>,
    /// From the source file's axes to the target file's.
    turn: Quat,
    /// The target's units of travel to one of the source's.
    pub stride: f32,
}

impl<'a> Retarget<'a> {
    /// None if the two have too little in common. `up` is in the target file's axes.
    pub(super) fn new(source: &'a Model, target: &'a Model, up: Vec3) -> Option<Self> {
        let names = target.bone_names();
        let pairs = pairs(&target.bones, &names, &source.bone_names());
        // Nearly every file has an `Armature` or a `root`, but a door may have only `Bone` and `Bone.001`.
        if !pairs.iter().any(|pair| pair.is_body) && pairs.len() * 2 <= target.bones.len() {
            return None;
        }
        let (source, target) = (&source.bones[..], &target.bones[..]);
        let to = WorldPose::at_rest(target, Quat::IDENTITY);
        let turn = best_turn(&pairs, &WorldPose::at_rest(source, Quat::IDENTITY), &to);
        let from = WorldPose::at_rest(source, turn);

        let mut links: Vec<Option<Link>> = target.iter().map(|_| None).collect();
        for (pair, offset) in pairs.iter().zip(offsets(&pairs, &from, &to)) {
            let anchor = pair.parent.map(|parent| pairs[parent].source);
            let to_anchor = anchor.map_or(Affine3A::IDENTITY, |anchor| from.matrices[anchor].inverse());
            let anchor = (anchor, to_anchor.transform_point3(from.position(pair.source)));
            links[pair.target] = Some(Link { source: pair.source, offset, anchor });
        }
        let hips = pairs.iter().find(|pair| names[pair.target].part == "hips");
        Some(Self { source, target, links, turn, stride: stride(&pairs, hips, &from, &to, up) })
    }

    /// The target's pose for one of the source's. Both give each bone relative to its parent.
    pub(super) fn pose(&self, locals: &[BoneTransform]) -> Vec<BoneTransform> {
        let from = WorldPose::new(self.source, locals, self.turn);
        let mut world: Vec<(Affine3A, Quat)> = Vec::with_capacity(self.target.len());
        let pose_bone = |(bone, link): (&Bone, &Option<Link>)| {
            let (above, above_rotation) = bone.parent.map(|parent| world[parent]).unwrap_or_default();
            let mut local = bone.rest;
            if let Some(Link { source, offset, anchor: (anchor, resting) }) = *link {
                local.rotation = (above_rotation.inverse() * from.rotations[source] * offset).normalize();
                let unmoved = anchor.map_or(resting, |anchor| from.matrices[anchor].transform_point3(resting));
                let travel = above.inverse().transform_vector3((from.position(source) - unmoved) * self.stride);
                let growth = locals[source].scale / self.source[source].rest.scale;
                local.translation += if travel.is_finite() { travel } else { Vec3::ZERO };
                local.scale *= if growth.is_finite() { growth } else { Vec3::ONE };
            }
            world.push((above * local.matrix(), above_rotation * local.rotation));
            local
        };
        self.target.iter().zip(&self.links).map(pose_bone).collect()
    }
}

/// Parents first.
fn pairs(bones: &[Bone], names: &[BoneName], source_names: &[BoneName]) -> Vec<Pair> {
    let (mut pairs, mut nearest) = (Vec::new(), Vec::<Option<usize>>::new());
    for (target, source) in namesakes(names, source_names).into_iter().enumerate() {
        let parent = bones[target].parent.and_then(|parent| nearest[parent]);
        nearest.push(source.map(|_| pairs.len()).or(parent));
        pairs.extend(source.map(|source| Pair { target, source, parent, is_body: names[target].is_body }));
    }
    pairs
}

/// The quarter turns that best lay the source's joints on the target's. The least turn wins a tie.
fn best_turn(pairs: &[Pair], from: &WorldPose, to: &WorldPose) -> Quat {
    let normalised = |mut joints: Vec<Vec3>| {
        let middle = joints.iter().sum::<Vec3>() / joints.len() as f32;
        let size = joints.iter().map(|joint| joint.distance_squared(middle)).sum::<f32>().sqrt().max(1e-12);
        joints.iter_mut().for_each(|joint| *joint = (*joint - middle) / size);
        joints
    };
    let body = || pairs.iter().filter(|pair| pair.is_body);
    let from = normalised(body().map(|pair| from.position(pair.source)).collect());
    let to = normalised(body().map(|pair| to.position(pair.target)).collect());
    let fit = |turn: &Mat3| {
        let trace = turn.x_axis.x + turn.y_axis.y + turn.z_axis.z;
        from.iter().zip(&to).map(|(from, to)| (*turn * *from).dot(*to)).sum::<f32>() + trace * 0.01
    };
    let axes = Axis::ALL.map(Axis::direction);
    let square = axes.into_iter().flat_map(|x| axes.map(|y| (x, y))).filter(|(x, y)| x.dot(*y) == 0.0);
    let turns = square.map(|(x, y)| Mat3::from_cols(x, y, x.cross(y)));
    turns.max_by(|a, b| fit(a).total_cmp(&fit(b))).map_or(Quat::IDENTITY, |turn| Quat::from_mat3(&turn))
}

/// Where a bone with one child points at rest, in the source and in the target.
fn limb_directions(pairs: &[Pair], index: usize, from: &WorldPose, to: &WorldPose) -> Option<(Vec3, Vec3)> {
    let (pair, mut children) = (&pairs[index], pairs.iter().filter(|child| child.parent == Some(index)));
    let child = children.next().filter(|_| pair.is_body && children.next().is_none())?;
    let source = (from.position(child.source) - from.position(pair.source)).try_normalize()?;
    Some((source, (to.position(child.target) - to.position(pair.target)).try_normalize()?))
}

/// For each pair, the turn from the source bone's axes to the target's, with the target put in the source's rest pose.
fn offsets(pairs: &[Pair], from: &WorldPose, to: &WorldPose) -> Vec<Quat> {
    let (mut swings, mut poses_differ, mut axes_differ) = (Vec::<Quat>::new(), false, false);
    for (index, pair) in pairs.iter().enumerate() {
        let mut swing = pair.parent.map_or(Quat::IDENTITY, |parent| swings[parent]);
        if let Some((source, target)) = limb_directions(pairs, index, from, to) {
            let in_source = from.rotations[pair.source].inverse() * source;
            axes_differ |= in_source.angle_between(to.rotations[pair.target].inverse() * target) > POSE_DIFFERENCE;
            if source.angle_between(swing * target) > POSE_DIFFERENCE {
                swing = Quat::from_rotation_arc(swing * target, source) * swing;
                poses_differ = true;
            }
        }
        swings.push(swing);
    }
    let offset = |(pair, swing): (&Pair, Quat)| {
        let offset = from.rotations[pair.source].inverse() * swing * to.rotations[pair.target];
        // One rig that was saved in two poses needs no offset, which also undoes the twists that a swing can't see.
        let is_same_rig = poses_differ && !axes_differ && offset.angle_between(Quat::IDENTITY) < ROLL_DIFFERENCE;
        if is_same_rig { Quat::IDENTITY } else { offset }
    };
    pairs.iter().zip(swings).map(offset).collect()
}

/// By the length of the legs, so that feet stay on the ground, or else by that of all the bones.
fn stride(pairs: &[Pair], hips: Option<&Pair>, from: &WorldPose, to: &WorldPose, up: Vec3) -> f32 {
    let measure = |pose: &WorldPose, bone: fn(&Pair) -> usize| {
        let at = |pair: &Pair| pose.position(bone(pair));
        let bones: f32 = pairs.iter().filter_map(|pair| Some(at(pair).distance(at(&pairs[pair.parent?])))).sum();
        let below = |hips| pairs.iter().filter(|it| it.is_body).map(move |pair| (at(hips) - at(pair)).dot(up));
        let legs = hips.into_iter().flat_map(below).fold(0.0, f32::max);
        (if legs > bones * 0.01 { legs } else { 0.0 }, bones)
    };
    let (source, target) = (measure(from, |pair| pair.source), measure(to, |pair| pair.target));
    [target.0 / source.0, target.1 / source.1].into_iter().find(|ratio| ratio.is_normal()).unwrap_or(1.0)
}
