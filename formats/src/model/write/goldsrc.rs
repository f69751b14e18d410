//! GoldSrc MDL: one body part on a skeleton, with its textures and sequences in the same file.

use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec3};

use super::bytes::{ByteWriter, extent, require};
use crate::Result;

const HEADER_SIZE: usize = 244;
const NONE: usize = u32::MAX as usize;
/// A run of animation values has its length in one byte.
const LONGEST_RUN: usize = 255;

#[derive(Clone, Debug, Default)]
pub struct SkeletalModel {
    /// Parents come before their children.
    pub joints: Vec<Joint>,
    pub meshes: Vec<SkinnedMesh>,
    pub sequences: Vec<Sequence>,
    pub attachments: Vec<JointPoint>,
    pub hit_boxes: Vec<JointBox>,
}

#[derive(Clone, Debug, Default)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: JointPose,
}

/// Relative to the parent joint.
#[derive(Clone, Copy, Debug, Default)]
pub struct JointPose {
    pub position: Vec3,
    pub rotation: Quat,
}

#[derive(Clone, Debug, Default)]
pub struct SkinnedMesh {
    pub texture: PalettedTexture,
    pub triangles: Vec<[SkinCorner; 3]>,
}

/// The position and normal are in the joint's space.
#[derive(Clone, Copy, Debug, Default)]
pub struct SkinCorner {
    pub joint: u8,
    pub position: Vec3,
    pub normal: Vec3,
    pub texel: [u16; 2],
}

#[derive(Clone, Debug, Default)]
pub struct PalettedTexture {
    pub name: String,
    pub size: [u16; 2],
    /// Rows of indices into the palette.
    pub indices: Vec<u8>,
    /// Up to 256 colours.
    pub palette: Vec<[u8; 3]>,
    /// The format's own bits: 2 chrome, 4 self-lit, 32 additive, 64 masked.
    pub flags: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Sequence {
    pub name: String,
    pub frames_per_second: f32,
    /// By the format's custom, a loop's last frame repeats its first.
    pub looping: bool,
    /// How far the owner should move while it plays once; the frames stay on the spot.
    pub travel: Vec3,
    /// A pose for every joint, frame after frame.
    pub frames: Vec<Vec<JointPose>>,
}

#[derive(Clone, Debug, Default)]
pub struct JointPoint {
    pub name: String,
    pub joint: usize,
    pub offset: Vec3,
}

#[derive(Clone, Debug, Default)]
pub struct JointBox {
    pub joint: usize,
    pub min: Vec3,
    pub max: Vec3,
    pub is_head: bool,
}

type Channels = [f32; 6];

impl JointPose {
    fn channels(&self) -> Channels {
        let (z, y, x) = self.rotation.to_euler(EulerRot::ZYX);
        [self.position.x, self.position.y, self.position.z, x, y, z]
    }
}

impl SkeletalModel {
    fn corners(&self) -> impl Iterator<Item = &SkinCorner> {
        self.meshes.iter().flat_map(|mesh| mesh.triangles.as_flattened())
    }

    fn check(&self, file: &str) -> Result<()> {
        let count = self.joints.len();
        let ordered = self.joints.iter().enumerate().all(|(index, joint)| joint.parent.is_none_or(|up| up < index));
        require(file, ordered, "a joint comes before its parent")?;
        let on_corners = self.corners().map(|corner| usize::from(corner.joint));
        let on_points = self.attachments.iter().map(|point| point.joint);
        let mut used = on_corners.chain(on_points).chain(self.hit_boxes.iter().map(|hit_box| hit_box.joint));
        require(file, used.all(|joint| joint < count), "something is fixed to no joint")?;
        require(file, self.corners().count() <= i16::MAX as usize, "the model has too many triangles")?;
        for Sequence { frames, .. } in &self.sequences {
            let whole = !frames.is_empty() && frames.iter().all(|frame| frame.len() == count);
            require(file, whole, "a sequence lacks a pose for some joint")?;
        }
        for SkinnedMesh { texture, .. } in &self.meshes {
            let [width, height] = texture.size.map(usize::from);
            let fits = texture.indices.len() == width * height && texture.palette.len() <= 256;
            require(file, fits, "a texture is not of the stated size, or has over 256 colours")?;
        }
        Ok(())
    }

    /// The box around the mesh in each of `frames`.
    fn extent_in(&self, frames: &[Vec<JointPose>]) -> [Vec3; 2] {
        extent(frames.iter().flat_map(|frame| {
            let mut placed: Vec<glam::Affine3A> = Vec::new();
            for (joint, pose) in self.joints.iter().zip(frame) {
                let local = glam::Affine3A::from_rotation_translation(pose.rotation, pose.position);
                placed.push(joint.parent.map_or(local, |parent| placed[parent] * local));
            }
            self.corners().map(move |corner| placed[usize::from(corner.joint)].transform_point3(corner.position))
        }))
    }

    /// What one step of each channel of `joint` stands for, so that its largest change fits 16 bits.
    fn steps_of(&self, joint: usize) -> Channels {
        let rest = self.joints[joint].rest.channels();
        let frames = self.sequences.iter().flat_map(|sequence| &sequence.frames);
        frames.map(|frame| frame[joint].channels()).fold([1e-5; 6], |steps, values| {
            std::array::from_fn(|at| steps[at].max((values[at] - rest[at]).abs() / 32_000.0))
        })
    }
}

pub fn goldsrc(file: &str, model: &SkeletalModel) -> Result<Vec<u8>> {
    model.check(file)?;
    let rest = model.extent_in(&[model.joints.iter().map(|joint| joint.rest).collect()]);
    let mut out = ByteWriter::default();
    out.raw(b"IDST").u32s(&[10]).name(file, 64).zeros(16).vectors(&rest).vectors(&rest);
    out.zeros(HEADER_SIZE - out.len());

    let steps: Vec<Channels> = (0..model.joints.len()).map(|joint| model.steps_of(joint)).collect();
    out.patch(140, &[model.joints.len(), out.len()]);
    for (joint, steps) in model.joints.iter().zip(&steps) {
        out.name(&joint.name, 32).u32s(&[joint.parent.unwrap_or(NONE), 0]).u32s(&[NONE; 6]);
        out.floats(&joint.rest.channels()).floats(steps);
    }
    out.patch(212, &[model.attachments.len(), out.len()]);
    for point in &model.attachments {
        out.name(&point.name, 32).u32s(&[0, point.joint]).vectors(&[point.offset]).zeros(36);
    }
    out.patch(148, &[0, out.len(), model.hit_boxes.len(), out.len()]);
    for hit_box in &model.hit_boxes {
        out.u32s(&[hit_box.joint, hit_box.is_head.into()]).vectors(&[hit_box.min, hit_box.max]);
    }
    write_sequences(file, &mut out, model, &steps)?;
    write_body(&mut out, model);
    write_textures(&mut out, model);
    out.patch(72, &[out.len()]);
    Ok(out.0)
}

fn write_sequences(file: &str, out: &mut ByteWriter, model: &SkeletalModel, steps: &[Channels]) -> Result<()> {
    const TRAVELS_ALONG_X: usize = 0x40;
    let mut starts = Vec::new();
    for sequence in &model.sequences {
        starts.push(out.align());
        out.raw(&animation_bytes(file, &model.joints, sequence, steps)?);
    }
    let sequences_at = out.align();
    for (sequence, start) in model.sequences.iter().zip(starts) {
        let motion = if sequence.travel == Vec3::ZERO { 0 } else { TRAVELS_ALONG_X };
        out.name(&sequence.name, 32).floats(&[sequence.frames_per_second]);
        out.u32s(&[sequence.looping.into(), 0, 0, 0, 0, sequence.frames.len(), 0, 0, motion, 0]);
        out.vectors(&[sequence.travel]).zeros(8).vectors(&model.extent_in(&sequence.frames));
        out.u32s(&[1, start]).zeros(48);
    }
    out.patch(164, &[model.sequences.len(), sequences_at, 1, out.len()]);
    out.name("default", 32).zeros(72);
    Ok(())
}

/// Six offsets for each joint, then the values of each channel that leaves its resting value.
fn animation_bytes(file: &str, joints: &[Joint], sequence: &Sequence, steps: &[Channels]) -> Result<Vec<u8>> {
    let (mut out, mut runs) = (ByteWriter::default(), ByteWriter::default());
    for (index, joint) in joints.iter().enumerate() {
        let rest = joint.rest.channels();
        let frames: Vec<Channels> = sequence.frames.iter().map(|frame| frame[index].channels()).collect();
        for channel in 0..6 {
            let in_steps = |frame: &Channels| ((frame[channel] - rest[channel]) / steps[index][channel]).round() as i16;
            let values: Vec<u16> = frames.iter().map(|frame| in_steps(frame).cast_unsigned()).collect();
            if values.iter().all(|&value| value == 0) {
                out.u16s(&[0]);
                continue;
            }
            let offset = 12 * (joints.len() - index) + runs.len();
            require(file, offset <= u16::MAX.into(), "a sequence has too many frames")?;
            out.u16s(&[offset as u16]);
            for run in values.chunks(LONGEST_RUN) {
                // A run repeats its last stored value to its end.
                let stored = run.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(1, |at| at + 2);
                runs.raw(&[stored as u8, run.len() as u8]).u16s(&run[..stored]);
            }
        }
    }
    Ok([out.0, runs.0].concat())
}

/// Distinct vectors, each on a joint.
#[derive(Default)]
struct Pool {
    joints: Vec<u8>,
    vectors: Vec<Vec3>,
    known: BTreeMap<(u8, [u32; 3]), u16>,
}

impl Pool {
    fn index(&mut self, joint: u8, vector: Vec3) -> u16 {
        *self.known.entry((joint, vector.to_array().map(f32::to_bits))).or_insert_with(|| {
            self.joints.push(joint);
            self.vectors.push(vector);
            (self.vectors.len() - 1) as u16
        })
    }

    /// Returns the count and the offsets of the joints and the vectors.
    fn write(&self, out: &mut ByteWriter) -> [usize; 3] {
        let joints_at = out.align();
        let vectors_at = out.raw(&self.joints).align();
        out.vectors(&self.vectors);
        [self.vectors.len(), joints_at, vectors_at]
    }
}

fn write_body(out: &mut ByteWriter, model: &SkeletalModel) {
    let (mut positions, mut normals, mut meshes) = (Pool::default(), Pool::default(), ByteWriter::default());
    for (texture, mesh) in model.meshes.iter().enumerate() {
        // Each mesh owns a run of the normals.
        normals.known.clear();
        let (strips_at, first_normal) = (out.align(), normals.vectors.len());
        for [a, b, c] in &mesh.triangles {
            out.u16s(&[3]);
            for &SkinCorner { joint, position, normal, texel } in [a, c, b] {
                out.u16s(&[positions.index(joint, position), normals.index(joint, normal)]).u16s(&texel);
            }
        }
        out.u16s(&[0]);
        meshes.u32s(&[mesh.triangles.len(), strips_at, texture, normals.vectors.len() - first_normal, 0]);
    }
    let (positions, normals) = (positions.write(out), normals.write(out));
    let meshes_at = out.len();
    let submodel_at = out.raw(&meshes.0).len();
    out.name("body", 64).zeros(8).u32s(&[model.meshes.len(), meshes_at]).u32s(&positions).u32s(&normals).zeros(8);
    out.patch(204, &[1, out.len()]);
    out.name("body", 64).u32s(&[1, 1, submodel_at]);
}

fn write_textures(out: &mut ByteWriter, model: &SkeletalModel) {
    let count = model.meshes.len();
    let family_at = out.len();
    let table_at = out.u16s(&(0..count as u16).collect::<Vec<_>>()).align();
    let mut pixels_at = table_at + 80 * count;
    out.patch(180, &[count, table_at, pixels_at, count, 1, family_at]);
    for SkinnedMesh { texture, .. } in &model.meshes {
        out.name(&texture.name, 64).u32s(&[texture.flags.into()]).u32s(&texture.size.map(usize::from));
        out.u32s(&[pixels_at]);
        pixels_at += texture.indices.len() + 768;
    }
    for SkinnedMesh { texture, .. } in &model.meshes {
        out.raw(&texture.indices).raw(texture.palette.as_flattened()).zeros(3 * (256 - texture.palette.len()));
    }
}
