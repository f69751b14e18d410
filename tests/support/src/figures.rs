//! Jointed figures of boxes, written as GLB files.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

/// At rest, in the space of the whole figure.
#[derive(Clone)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub position: Vec3,
    pub axes: Quat,
}

/// A box between two corners, which follows one joint.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub joint: usize,
    pub corners: [Vec3; 2],
}

/// One second long.
#[derive(Clone)]
pub struct Motion {
    pub name: String,
    /// Each joint's evenly spaced turns from rest, about the figure's axes.
    pub turns: Vec<(usize, Vec<Quat>)>,
    /// Of the first joint.
    pub travel: Vec3,
}

#[derive(Clone, Default)]
pub struct Figure {
    pub joints: Vec<Joint>,
    pub parts: Vec<Part>,
    pub motions: Vec<Motion>,
}

impl Figure {
    /// 1.8 m tall, facing +Z with its arms out. It has Mixamo's names, and no clips.
    pub fn person() -> Self {
        let mut figure = Self::default();
        figure.limb(None, [("Hips", [0.0, 0.95, 0.0]), ("Spine", [0.0, 1.1, 0.0]), ("Head", [0.0, 1.5, 0.0])], "");
        for (side, x) in [("Left", 1.0), ("Right", -1.0)] {
            let arm = [("Arm", 0.2), ("ForeArm", 0.5), ("Hand", 0.75)];
            figure.limb(Some(1), arm.map(|(name, out)| (name, [x * out, 1.4, 0.0])), side);
            let leg = [("UpLeg", 0.9), ("Leg", 0.5), ("Foot", 0.05)];
            figure.limb(Some(0), leg.map(|(name, height)| (name, [x * 0.1, height, 0.0])), side);
        }
        let trunk = figure.with("Body", "Spine", [-0.2, 0.9, -0.1], [0.2, 1.5, 0.1]);
        trunk.with("Skull", "Head", [-0.1, 1.5, -0.1], [0.1, 1.8, 0.1])
    }

    fn limb(&mut self, mut parent: Option<usize>, joints: [(&str, [f32; 3]); 3], side: &str) {
        for (name, position) in joints {
            let (name, position, joint) = (format!("{side}{name}"), Vec3::from(position), self.joints.len());
            self.parts.push(Part { name: format!("{name}Box"), joint, corners: [position - 0.05, position + 0.05] });
            self.joints.push(Joint { name, parent: parent.replace(joint), position, axes: Quat::IDENTITY });
        }
    }

    pub fn joint(&self, name: &str) -> usize {
        self.joints.iter().position(|joint| joint.name == name).expect("the figure has that joint")
    }

    #[must_use]
    pub fn with(mut self, name: &str, joint: &str, low: [f32; 3], high: [f32; 3]) -> Self {
        self.parts.push(Part { name: name.into(), joint: self.joint(joint), corners: [low.into(), high.into()] });
        self
    }

    /// Adds a clip that swings the legs, and travels `metres` ahead.
    #[must_use]
    pub fn walking(mut self, name: &str, metres: f32) -> Self {
        let swing = |angle: f32| [0.0, angle, 0.0, -angle, 0.0].map(Quat::from_rotation_x).to_vec();
        let turns = vec![(self.joint("LeftUpLeg"), swing(0.4)), (self.joint("RightUpLeg"), swing(-0.4))];
        self.motions.push(Motion { name: name.into(), turns, travel: Vec3::Z * metres });
        self
    }

    /// Adds clips in which the right arm points ahead half way through.
    #[must_use]
    pub fn reaching(mut self, names: &[&str]) -> Self {
        let turns = vec![(self.joint("RightArm"), [0.0, 90_f32.to_radians(), 0.0].map(Quat::from_rotation_y).to_vec())];
        let motion = |name: &&str| Motion { name: (*name).into(), turns: turns.clone(), travel: Vec3::ZERO };
        self.motions.extend(names.iter().map(motion));
        self
    }

    #[must_use]
    pub fn without_parts(self) -> Self {
        Self { parts: Vec::new(), ..self }
    }

    /// The same figure in other axes and units. The turn is by quarters, so that boxes stay boxes.
    #[must_use]
    pub fn transformed(mut self, turn: Quat, scale: f32) -> Self {
        for joint in &mut self.joints {
            (joint.position, joint.axes) = (turn * joint.position * scale, turn * joint.axes);
        }
        self.parts.iter_mut().for_each(|part| part.corners = part.corners.map(|corner| turn * corner * scale));
        for motion in &mut self.motions {
            motion.travel = turn * motion.travel * scale;
            motion.turns.iter_mut().flat_map(|(_, keys)| keys).for_each(|key| *key = turn * *key * turn.inverse());
        }
        self
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut buffer = Buffer::default();
        let frame_above = |joint: &Joint| {
            let parent = joint.parent.map(|parent| &self.joints[parent]);
            parent.map_or((Vec3::ZERO, Quat::IDENTITY), |parent| (parent.position, parent.axes.inverse()))
        };
        let node = |(index, joint): (usize, &Joint)| {
            let (origin, inverse) = frame_above(joint);
            let parents = self.joints.iter().map(|it| it.parent).chain(self.parts.iter().map(|it| Some(it.joint)));
            let children: Vec<_> = parents.enumerate().filter(|it| it.1 == Some(index)).map(|it| it.0).collect();
            let (translation, rotation) = (inverse * (joint.position - origin), inverse * joint.axes);
            json!({ "name": joint.name, "translation": translation, "rotation": rotation, "children": children })
        };
        let mut nodes: Vec<Value> = self.joints.iter().enumerate().map(node).collect();
        let mut meshes = Vec::new();
        for Part { name, joint, corners: [a, b] } in &self.parts {
            let (joint, low, high) = (&self.joints[*joint], a.min(*b), a.max(*b));
            let corner = |at: u8| Vec3::select([at & 1 == 0, at & 2 == 0, at & 4 == 0].into(), low, high);
            let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
            let corners = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(corner);
            let points = buffer.add(corners.map(|point| (joint.axes.inverse() * (point - joint.position)).to_array()));
            nodes.push(json!({ "name": name, "mesh": meshes.len() }));
            meshes.push(json!({ "primitives": [{ "attributes": { "POSITION": points } }] }));
        }
        let mut animations = Vec::new();
        for motion in &self.motions {
            let start = self.joints[0].position;
            let mut curves = vec![(0, "translation", 2, buffer.add([start, start + motion.travel].map(Vec3::into)))];
            for (index, keys) in &motion.turns {
                let joint = &self.joints[*index];
                let values = buffer.add(keys.iter().map(|key| (frame_above(joint).1 * *key * joint.axes).to_array()));
                curves.push((*index, "rotation", keys.len(), values));
            }
            let (mut channels, mut samplers) = (Vec::new(), Vec::new());
            for (node, path, keys, values) in curves {
                let times = buffer.add((0..keys).map(|key| [key as f32 / (keys - 1) as f32]));
                channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
                samplers.push(json!({ "input": times, "output": values }));
            }
            animations.push(json!({ "name": motion.name, "channels": channels, "samplers": samplers }));
        }
        let skins = json!([{ "joints": Vec::from_iter(0..self.joints.len()) }]);
        buffer.into_glb(json!({ "nodes": nodes, "meshes": meshes, "animations": animations, "skins": skins }))
    }
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Returns the number of the accessor.
    fn add<const N: usize>(&mut self, values: impl IntoIterator<Item = [f32; N]>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(values.into_iter().flatten().flat_map(f32::to_le_bytes));
        let (kind, count) =
            (if N == 1 { "SCALAR".into() } else { format!("VEC{N}") }, (self.bytes.len() - start) / 4 / N);
        let accessor =
            json!({ "bufferView": 0, "byteOffset": start, "componentType": 5126, "type": kind, "count": count });
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn into_glb(self, mut root: Value) -> Vec<u8> {
        root["asset"] = json!({ "version": "2.0" });
        root["accessors"] = self.accessors.into();
        root["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        root["bufferViews"] = json!([{ "buffer": 0, "byteLength": self.bytes.len() }]);
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [version, whole, text_size, data_size] =
            [2, 28 + text.len() + self.bytes.len(), text.len(), self.bytes.len()]
                .map(|size| (size as u32).to_le_bytes());
        [b"glTF", &version[..], &whole, &text_size, b"JSON", &text, &data_size, b"BIN\0", &self.bytes].concat()
    }
}
