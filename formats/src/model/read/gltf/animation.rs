//! Samples glTF's curves into evenly spaced frames.

use glam::Vec4;
use gltf::json::{
    animation::{Interpolation, Property},
    validation::Checked,
};

use super::{GltfFile, ReadContext, Skeleton, skeleton::unit_rotation};
use crate::{
    Result,
    model::{
        BoneTransform, Clip,
        animation::{Track, hermite},
        read::MAX_CLIPS,
        roles,
    },
};

/// The first that every key falls on is used, so that nothing the artist posed is lost.
const COMMON_RATES: [f32; 4] = [30.0, 24.0, 25.0, 60.0];
const MAX_SECONDS: f32 = 3600.0;

struct Curve {
    bone: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    /// A cubic spline has a tangent on either side of each value.
    values: Vec<Vec4>,
}

impl Curve {
    fn at(&self, time: f32) -> Vec4 {
        // A frame that is meant to fall on a key must not miss it by a rounding error.
        let key = self.times.partition_point(|&key| key <= time + 1e-4).saturating_sub(1);
        let next = (key + 1).min(self.times.len() - 1);
        let span = self.times[next] - self.times[key];
        let t = if span > 0.0 { ((time - self.times[key]) / span).clamp(0.0, 1.0) } else { 0.0 };
        let value = |index: usize| self.values[index];
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => value(key),
            (Interpolation::CubicSpline, _) => {
                hermite([value(key * 3 + 1), value(key * 3 + 2) * span, value(next * 3 + 1), value(next * 3) * span], t)
            }
            (_, Property::Rotation) => unit_rotation(value(key)).slerp(unit_rotation(value(next)), t).into(),
            _ => value(key).lerp(value(next), t),
        }
    }
}

pub(super) fn read(document: &GltfFile, skeleton: &Skeleton, ctx: &mut ReadContext) -> Result<()> {
    ctx.check_limit(document.root.animations.len(), MAX_CLIPS, "animations")?;
    for (index, animation) in document.root.animations.iter().enumerate() {
        let curves = curves(index, document, skeleton, ctx)?;
        let times = || curves.iter().flat_map(|curve| &curve.times).copied();
        let Some(start) = times().reduce(f32::min) else { continue };
        let seconds = times().fold(start, f32::max) - start;
        if seconds > MAX_SECONDS {
            return Err(document.damaged(&format!("animation {index}"), "it lasts more than an hour"));
        }
        let on_frames = |&rate: &f32| times().all(|time| ((time - start) * rate + 0.02) % 1.0 < 0.04);
        let rate = COMMON_RATES.into_iter().find(on_frames).unwrap_or(COMMON_RATES[0]);
        let steps = libm::ceilf(seconds * rate - 0.02) as usize;
        let frames_per_second = if steps == 0 { rate } else { steps as f32 / seconds };

        ctx.reserve_memory(curves.len() * (steps + 1) + ctx.raw.model.bones.len(), size_of::<BoneTransform>())?;
        let model = &mut ctx.raw.model;
        let mut tracks = vec![Track::Rest; model.bones.len()];
        for curve in &curves {
            let track = &mut tracks[curve.bone];
            let mut frames = match std::mem::replace(track, Track::Rest) {
                Track::Sampled(frames) => frames,
                _ => vec![model.bones[curve.bone].rest; steps + 1],
            };
            for (step, frame) in frames.iter_mut().enumerate() {
                let value = curve.at(start + step as f32 / frames_per_second);
                match curve.property {
                    Property::Translation => frame.translation = value.truncate(),
                    Property::Rotation => frame.rotation = unit_rotation(value),
                    _ => frame.scale = value.truncate(),
                }
            }
            *track = Track::Sampled(frames);
        }
        // Blender puts the armature's name in front, as in `Armature|Walk`.
        let name = animation.name.as_deref().unwrap_or("animation");
        let with_role = name.rsplit('|').find(|part| roles::guess(part).is_some());
        let name = with_role.or(name.rsplit('|').next()).unwrap_or(name);
        model.clips.push(Clip {
            name: name.into(),
            first_frame: model.animation.add_take(steps + 1, vec![tracks]),
            frame_count: steps + 1,
            frames_per_second,
            looping: roles::guess_looping(name),
            ..Clip::default()
        });
    }
    Ok(())
}

fn curves(index: usize, document: &GltfFile, skeleton: &Skeleton, ctx: &mut ReadContext) -> Result<Vec<Curve>> {
    let animation = &document.root.animations[index];
    let damaged = |cause| document.damaged(&format!("animation {index}"), cause);
    let mut curves = Vec::new();
    for channel in &animation.channels {
        let node = skeleton.nodes.get(channel.target.node.value()).filter(|node| node.is_bone);
        let (Some(bone), Checked::Valid(property)) = (node.and_then(|node| node.bone), channel.target.path) else {
            continue;
        };
        if property == Property::MorphTargetWeights {
            continue;
        }
        let sampler = animation.samplers.get(channel.sampler.value());
        let sampler = sampler.ok_or_else(|| damaged("a channel's sampler is not there"))?;
        let interpolation =
            if let Checked::Valid(valid) = sampler.interpolation { valid } else { Interpolation::Linear };
        let times = document.floats(sampler.input, ctx, |[time]| time)?;
        let values = document.floats(sampler.output, ctx, Vec4::from_array)?;
        let values_per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || values.len() < times.len() * values_per_key {
            return Err(damaged("a channel has too few values"));
        }
        curves.push(Curve { bone, property, interpolation, times, values });
    }
    Ok(curves)
}
