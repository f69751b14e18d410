//! The tree of a glTF scene, and the bones made of the nodes that skins and animations use.

use std::collections::BTreeSet;

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::{self, Index, Skin, animation::Property, validation::Checked};

use super::{GltfFile, ReadContext};
use crate::{
    Result,
    model::{Bone, BoneTransform, read::MAX_BONES},
};

#[derive(Clone, Copy, Default)]
pub(super) struct NodePose {
    /// To the file's space, at rest.
    pub world: Affine3A,
    /// Its own bone, or that of its nearest ancestor with one.
    pub bone: Option<usize>,
    pub is_bone: bool,
    /// To the space of `bone`, or to the file's.
    pub to_bone: Affine3A,
}

pub(super) struct Skeleton {
    pub nodes: Vec<NodePose>,
    /// The nodes of the scene that is shown, parents first.
    pub shown: Vec<usize>,
    /// The bones whose inverse bind matrix some mesh relies on.
    bound: BTreeSet<usize>,
}

fn local_transform(node: &json::Node) -> (BoneTransform, Affine3A) {
    if let Some(matrix) = &node.matrix {
        let matrix = Affine3A::from_mat4(Mat4::from_cols_array(matrix));
        return (BoneTransform::from_matrix(&matrix), matrix);
    }
    let parts = BoneTransform {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.map_or(Quat::IDENTITY, |rotation| unit_rotation(rotation.0.into())),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    };
    (parts, parts.matrix())
}

pub(super) fn unit_rotation(rotation: glam::Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(glam::Vec4::W))
}

/// Each node below `roots` with its parent, parents first. A node that is reached twice counts once.
fn descend(document: &GltfFile, roots: Vec<usize>) -> Vec<(usize, Option<usize>)> {
    let nodes = &document.root.nodes;
    let (mut seen, mut ordered) = (vec![false; nodes.len()], Vec::new());
    let mut stack: Vec<(usize, Option<usize>)> = roots.into_iter().rev().map(|root| (root, None)).collect();
    while let Some((index, parent)) = stack.pop() {
        if seen.get_mut(index).is_some_and(|seen| !std::mem::replace(seen, true)) {
            ordered.push((index, parent));
            stack.extend(nodes[index].children.iter().flatten().rev().map(|child| (child.value(), Some(index))));
        }
    }
    ordered
}

impl Skeleton {
    pub(super) fn read(document: &GltfFile, ctx: &mut ReadContext) -> Result<Self> {
        let root = &document.root;
        let children: BTreeSet<usize> =
            root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(Index::value).collect();
        let ordered = descend(document, (0..root.nodes.len()).filter(|node| !children.contains(node)).collect());
        let shown = match root.scene.and_then(|scene| root.get(scene)).or(root.scenes.first()) {
            Some(scene) => descend(document, scene.nodes.iter().map(Index::value).collect()),
            None => ordered.clone(),
        };
        let targets = root.animations.iter().flat_map(|animation| &animation.channels).map(|channel| &channel.target);
        let moved = targets.filter(|target| !matches!(target.path, Checked::Valid(Property::MorphTargetWeights)));
        let joints = root.skins.iter().flat_map(|skin| &skin.joints);
        let mut bones: BTreeSet<usize> = moved.map(|target| &target.node).chain(joints).map(Index::value).collect();
        for (index, parent) in ordered.iter().rev() {
            if bones.contains(index) {
                bones.extend(parent);
            }
        }
        ctx.check_limit(bones.len(), MAX_BONES, "bones")?;

        let mut nodes = vec![NodePose::default(); root.nodes.len()];
        for (index, parent) in ordered {
            let above = parent.map_or_else(NodePose::default, |parent| nodes[parent]);
            let (rest, matrix) = local_transform(&root.nodes[index]);
            let (world, to_bone) = (above.world * matrix, above.to_bone * matrix);
            let mut placed = NodePose { world, to_bone, is_bone: false, ..above };
            if !placed.world.is_finite() {
                return Err(document.damaged(&format!("node {index}"), "its transform is not made of usable numbers"));
            }
            if bones.contains(&index) {
                let name = root.nodes[index].name.clone().unwrap_or_else(|| format!("node {index}"));
                let bone = Some(ctx.raw.model.bones.len());
                ctx.raw.model.bones.push(Bone::new(name, above.bone, rest));
                placed = NodePose { world, bone, is_bone: true, to_bone: Affine3A::IDENTITY };
            }
            nodes[index] = placed;
        }
        Ok(Self { nodes, shown: shown.into_iter().map(|(index, _)| index).collect(), bound: BTreeSet::new() })
    }

    /// A bone that moves as `bone` does and has this inverse bind matrix. Two skins may bind one joint differently.
    pub(super) fn bind(&mut self, bone: usize, inverse_bind: Affine3A, ctx: &mut ReadContext) -> Result<u16> {
        let bones = &mut ctx.raw.model.bones;
        if self.bound.insert(bone) {
            bones[bone].inverse_bind = inverse_bind;
        }
        if bones[bone].inverse_bind.abs_diff_eq(inverse_bind, 1e-5) {
            return Ok(bone as u16);
        }
        bones.push(Bone { inverse_bind, ..Bone::new(bones[bone].name.clone(), Some(bone), BoneTransform::IDENTITY) });
        let count = bones.len();
        ctx.check_limit(count, MAX_BONES, "bones")?;
        Ok(count as u16 - 1)
    }

    /// The bone of each of a skin's joints.
    pub(super) fn skin(&mut self, index: Index<Skin>, document: &GltfFile, ctx: &mut ReadContext) -> Result<Vec<u16>> {
        let skin = document.get(index, "skin")?;
        ctx.reserve_memory(skin.joints.len(), 64)?;
        let matrix = |columns: [f32; 16]| Affine3A::from_mat4(Mat4::from_cols_array(&columns));
        let matrices = skin.inverse_bind_matrices.map(|accessor| document.floats(accessor, ctx, matrix)).transpose()?;
        let missing = || document.damaged(&format!("skin {index}"), "one of its joints is not there");
        let bind = |(slot, joint): (usize, &Index<json::Node>)| {
            let bone = self.nodes.get(joint.value()).and_then(|node| node.bone).ok_or_else(missing)?;
            self.bind(bone, matrices.as_ref().and_then(|all| all.get(slot)).copied().unwrap_or_default(), ctx)
        };
        skin.joints.iter().enumerate().map(bind).collect()
    }
}
