//! Bakes an FBX take, with its layers and curves, into a glTF animation with a key on every frame.

use ridgeline_formats::Result;
use serde_json::{Value, json};
use ufbx::{AnimStack, BakeOpts, BakedNode, Node, Scene};

use super::{allocator, explain, rotation, vector};
use crate::model::glb::Glb;

const MAX_SECONDS: f64 = 3600.0;
/// A translation, a rotation and a scale.
const KEY_BYTES: usize = 40;
/// About what a node's channels take as JSON in memory.
const CHANNEL_BYTES: usize = 4096;

/// Leaves out a take that changes nothing: exporters write one into files that have no animation.
pub(super) fn write(
    scene: &Scene,
    take: &AnimStack,
    file_size: usize,
    glb: &mut Glb,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let location = format!("take \"{}\"", take.element.name);
    let rate = Some(scene.settings.frames_per_second).filter(|rate| (10.0..=60.0).contains(rate)).unwrap_or(30.0);
    let (temp_allocator, result_allocator) = (allocator(file_size), allocator(file_size));
    let options = BakeOpts { temp_allocator, result_allocator, resample_rate: rate, ..BakeOpts::default() };
    let baked = ufbx::bake_anim(scene, &take.anim, options).map_err(|error| glb.damaged(&location, explain(&error)))?;
    let changes =
        |name: &str| baked.elements.iter().flat_map(|it| &it.props).any(|it| it.name == name && !it.constant_value);
    if changes("DeformPercent") {
        warnings.push("the animation of blend shapes was left out; only bones and nodes animate".into());
    }
    if changes("Visibility") {
        warnings.push("the animation of visibility was left out; only bones and nodes animate".into());
    }
    if baked.nodes.iter().all(|keys| is_at_rest(keys, &scene.nodes[keys.typed_id as usize])) {
        return Ok(());
    }
    let (start, seconds) = span(take);
    if !(0.0..=MAX_SECONDS).contains(&seconds) {
        return Err(glb.damaged(&location, "it lasts more than an hour"));
    }
    let steps = (seconds * rate).round() as usize;
    let moving = baked.nodes.iter().filter(|keys| !is_constant(keys)).count();
    glb.reserve((moving + 1) * (steps + 1), KEY_BYTES)?;
    glb.reserve(baked.nodes.len(), CHANNEL_BYTES)?;

    let times = Vec::from_iter((0..=steps).map(|step| seconds * step as f64 / steps.max(1) as f64));
    let ends = if steps == 0 { vec![0.0] } else { vec![0.0, seconds] };
    let [every_frame, ends] = [times, ends].map(|times| {
        let accessor = glb.add_floats_with_range(&Vec::from_iter(times.iter().map(|&time| [time as f32])));
        Times { accessor, in_take: times.into_iter().map(|time| start + time).collect() }
    });
    let times = |is_constant| if is_constant { &ends } else { &every_frame };
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for keys in &baked.nodes {
        let translation = |time| vector(ufbx::evaluate_baked_vec3(&keys.translation_keys, time)).to_array();
        let turn = |time| rotation(ufbx::evaluate_baked_quat(&keys.rotation_keys, time)).to_array();
        let scale = |time| vector(ufbx::evaluate_baked_vec3(&keys.scale_keys, time)).to_array();
        for (path, sampler) in [
            ("translation", times(keys.constant_translation).sampler(translation, glb)),
            ("rotation", times(keys.constant_rotation).sampler(turn, glb)),
            ("scale", times(keys.constant_scale).sampler(scale, glb)),
        ] {
            channels.push(json!({"sampler": samplers.len(), "target": {"node": keys.typed_id, "path": path}}));
            samplers.push(sampler);
        }
    }
    glb.push("animations", json!({"name": *take.element.name, "samplers": samplers, "channels": channels}));
    Ok(())
}

struct Times {
    accessor: usize,
    in_take: Vec<f64>,
}

impl Times {
    fn sampler<const N: usize>(&self, value_at: impl Fn(f64) -> [f32; N], glb: &mut Glb) -> Value {
        let values = Vec::from_iter(self.in_take.iter().map(|&time| value_at(time)));
        json!({"input": self.accessor, "output": glb.add_floats(&values)})
    }
}

/// Its start and length. Takes may be cut from one long timeline, and a take may run on long after its last key.
fn span(take: &AnimStack) -> (f64, f64) {
    let values = take.layers.iter().flat_map(|layer| &layer.anim_values);
    let curves = values.flat_map(|value| value.curves.iter().flatten()).filter(|curve| !curve.keyframes.is_empty());
    let ranges = curves.map(|curve| (curve.min_time, curve.max_time));
    let (start, end) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let (cut_start, cut_end) = (start.max(take.time_begin), end.min(take.time_end));
    if cut_start < cut_end { (cut_start, cut_end - cut_start) } else { (start, end - start) }
}

fn is_constant(keys: &BakedNode) -> bool {
    keys.constant_translation && keys.constant_rotation && keys.constant_scale
}

fn is_at_rest(keys: &BakedNode, node: &Node) -> bool {
    let rest = node.local_transform;
    let is_near = |a, b| vector(a).distance(vector(b)) <= 1e-4 * vector(b).length().max(1.0);
    keys.translation_keys.iter().all(|key| is_near(key.value, rest.translation))
        && keys.rotation_keys.iter().all(|key| rotation(key.value).dot(rotation(rest.rotation)).abs() > 1.0 - 1e-6)
        && keys.scale_keys.iter().all(|key| is_near(key.value, rest.scale))
}
