//! The tree of nodes that places instances and moves objects.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::{Bytes, ReadContext, chunks::name_length};
use crate::{
    Result,
    model::{
        Bone, BoneTransform, Clip,
        animation::{Track, hermite},
        read::MAX_BONES,
    },
};

const FRAMES_PER_SECOND: f32 = 30.0;
const LAST_FRAME: i32 = 32_000;
const NO_PARENT: u16 = 0xffff;

#[derive(Clone, Copy)]
struct Key {
    frame: f32,
    /// Tension, continuity and bias.
    spline: [f32; 3],
    /// For a rotation, the axis times the angle turned since the key before.
    value: Vec3,
}

#[derive(Default)]
pub(super) struct Node {
    id: u16,
    parent_id: u16,
    pub is_object: bool,
    pub name: String,
    pub instance_name: String,
    pub pivot: Vec3,
    /// Position, rotation and scale.
    tracks: [Vec<Key>; 3],
    /// The whole rotation at each of its keys.
    rotations: Vec<Quat>,
}

/// Where a node is at frame 0.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub world: Affine3A,
    /// It or an ancestor has several keys.
    pub animated: bool,
    pub bone: Option<u16>,
}

impl Node {
    /// A node with no id of its own goes by its place in the file.
    pub(super) fn new(index: usize, is_object: bool) -> Self {
        Self { id: index as u16, parent_id: NO_PARENT, is_object, ..Self::default() }
    }

    pub(super) fn read_chunk(&mut self, id: u16, data: Bytes) -> Result<()> {
        match id {
            0xb010 => {
                self.name = data.name(0, 260);
                self.parent_id = data.slice(name_length(data) + 4, 2, "").map_or(NO_PARENT, |parent| parent.u16(0));
            }
            0xb011 => self.instance_name = data.name(0, 260),
            0xb013 => self.pivot = data.vec3(0).unwrap_or_default(),
            0xb020 | 0xb022 => self.tracks[usize::from(id - 0xb020)] = read_keys(data, false)?,
            0xb021 => {
                self.tracks[1] = read_keys(data, true)?;
                let add = |whole: &mut Quat, key: &Key| {
                    *whole = (Quat::from_scaled_axis(key.value) * *whole).normalize();
                    Some(*whole)
                };
                self.rotations = self.tracks[1].iter().scan(Quat::IDENTITY, add).collect();
            }
            0xb030 => self.id = data.u16(0),
            _ => {}
        }
        Ok(())
    }

    fn moves(&self) -> bool {
        let changes = |keys: &[Key]| keys.iter().any(|key| !key.value.abs_diff_eq(keys[0].value, 1e-5));
        changes(&self.tracks[0])
            || changes(&self.tracks[2])
            || self.tracks[1].iter().skip(1).any(|key| key.value.length() > 1e-4)
    }

    fn at(&self, frame: f32) -> BoneTransform {
        let [positions, rotations, scales] = &self.tracks;
        let rotation = locate(rotations, frame).map_or(Quat::IDENTITY, |(index, t)| {
            // Part of the stored turn, not the short way between its ends: one key may hold a whole revolution.
            let further = rotations.get(index + 1).map_or(Vec3::ZERO, |next| next.value * t);
            Quat::from_scaled_axis(further) * self.rotations[index]
        });
        let (translation, scale) = (spline(positions, frame), spline(scales, frame));
        BoneTransform { translation: translation.unwrap_or(Vec3::ZERO), rotation, scale: scale.unwrap_or(Vec3::ONE) }
    }
}

fn read_keys(data: Bytes, is_rotation: bool) -> Result<Vec<Key>> {
    let (mut keys, mut at) = (Vec::<Key>::new(), 14);
    for _ in 0..data.size(10) {
        let present = data.u16(at + 4) & 31;
        let value_at = 6 + 4 * present.count_ones() as usize;
        let key = data.slice(at, value_at + if is_rotation { 16 } else { 12 }, "a key")?;
        at += key.data.len();
        let option = |bit: u16| {
            key.try_f32(6 + 4 * (present & ((1 << bit) - 1)).count_ones() as usize).filter(|_| present >> bit & 1 != 0)
        };
        let spline = [0, 1, 2].map(|bit| option(bit).unwrap_or(0.0).clamp(-1.0, 1.0));
        // The angle runs against the right-hand rule, and the axis may be zero.
        let axis = || key.vec3(value_at + 4).unwrap_or_default().normalize_or_zero();
        let value = if is_rotation { axis() * -key.try_f32(value_at).unwrap_or(0.0) } else { key.vec3(value_at)? };
        let frame = key.i32(0).clamp(-LAST_FRAME, LAST_FRAME) as f32;
        keys.push(Key { frame: keys.last().map_or(frame, |last| last.frame.max(frame)), spline, value });
    }
    Ok(keys)
}

/// The key at or before `frame`, and how far it is from there to the next.
fn locate(keys: &[Key], frame: f32) -> Option<(usize, f32)> {
    let index = keys.partition_point(|key| key.frame <= frame).saturating_sub(1);
    let key = keys.get(index)?;
    let next = keys.get(index + 1).filter(|_| frame > key.frame);
    Some((index, next.map_or(0.0, |next| (frame - key.frame) / (next.frame - key.frame))))
}

/// A Kochanek-Bartels curve through the keys.
fn spline(keys: &[Key], frame: f32) -> Option<Vec3> {
    let (index, t) = locate(keys, frame)?;
    if t == 0.0 {
        return Some(keys[index].value);
    }
    let (from, to) = (keys[index], keys[index + 1]);
    let tangent = |at: usize, leaving: f32| {
        let [tension, continuity, bias] = keys[at].spline;
        let (before, after) = (keys[at.saturating_sub(1)], keys[(at + 1).min(keys.len() - 1)]);
        let back = (keys[at].value - before.value) * (1.0 + bias) * (1.0 + continuity * leaving);
        let ahead = (after.value - keys[at].value) * (1.0 - bias) * (1.0 - continuity * leaving);
        (back + ahead) * (1.0 - tension) * (to.frame - from.frame) / (after.frame - before.frame)
    };
    Some(hermite([from.value, tangent(index, 1.0), to.value, tangent(index + 1, -1.0)], t))
}

/// Each node with its parent, parents first. A ring of parents is cut.
fn order(nodes: &[Node]) -> Vec<(usize, Option<usize>)> {
    let by_id: BTreeMap<u16, usize> = nodes.iter().enumerate().rev().map(|(index, node)| (node.id, index)).collect();
    let parent = |at: usize| by_id.get(&nodes[at].parent_id).copied().filter(|_| nodes[at].parent_id != NO_PARENT);
    let (mut ordered, mut seen, mut done) = (Vec::new(), vec![false; nodes.len()], vec![false; nodes.len()]);
    for start in 0..nodes.len() {
        let unseen = |&index: &usize| !std::mem::replace(&mut seen[index], true);
        let ancestors = Vec::from_iter(std::iter::successors(Some(start), |&index| parent(index)).take_while(unseen));
        for index in ancestors.into_iter().rev() {
            ordered.push((index, parent(index).filter(|&parent| done[parent])));
            done[index] = true;
        }
    }
    ordered
}

/// Places every node, and makes bones and a clip of those that move an object.
pub(super) fn place(nodes: &[Node], ctx: &mut ReadContext) -> Result<Vec<Placement>> {
    let ordered = order(nodes);
    let mut carries_object: Vec<bool> = nodes.iter().map(|node| node.is_object).collect();
    for &(index, parent) in ordered.iter().rev() {
        if let Some(parent) = parent {
            carries_object[parent] |= carries_object[index];
        }
    }
    let root = Placement { world: Affine3A::IDENTITY, animated: false, bone: None };
    let (mut placed, mut moving, mut bones) = (vec![root; nodes.len()], Vec::new(), Vec::new());
    for (index, parent) in ordered.into_iter().filter(|(index, _)| carries_object[*index]) {
        let (node, above) = (&nodes[index], parent.map_or(root, |parent| placed[parent]));
        let rest = node.at(0.0);
        let mut bone = None;
        if above.bone.is_some() || node.moves() {
            let mut parent_bone = above.bone.map(usize::from);
            if parent_bone.is_none() && above.world != Affine3A::IDENTITY {
                // One still bone stands for all the ancestors that never move.
                bones.push(Bone::new(format!("{} base", node.name), None, BoneTransform::from_matrix(&above.world)));
                moving.push(None);
                parent_bone = Some(bones.len() - 1);
            }
            bones.push(Bone::new(node.name.clone(), parent_bone, rest));
            moving.push(node.moves().then_some(node));
            ctx.check_limit(bones.len(), MAX_BONES, "moving nodes")?;
            bone = Some(bones.len() as u16 - 1);
        }
        let animated = above.animated || node.tracks.iter().any(|keys| keys.len() > 1);
        placed[index] = Placement { world: above.world * rest.matrix(), animated, bone };
    }
    if !bones.is_empty() {
        let keys = moving.iter().flatten().flat_map(|node| node.tracks.iter().flatten());
        let frame_count = keys.map(|key| key.frame as usize).max().unwrap_or(0) + 1;
        ctx.reserve_memory(frame_count * moving.iter().flatten().count(), size_of::<BoneTransform>() * 4)?;
        let sample = |node: &Node| Track::Sampled((0..frame_count).map(|frame| node.at(frame as f32)).collect());
        let tracks = moving.iter().map(|node| node.map_or(Track::Rest, sample)).collect();
        let model = &mut ctx.raw.model;
        model.animation.add_take(frame_count, vec![tracks]);
        let (name, frames_per_second) = ("animation".into(), FRAMES_PER_SECOND);
        model.clips.push(Clip { name, frame_count, frames_per_second, looping: true, ..Clip::default() });
        model.bones = bones;
    }
    Ok(placed)
}
