//! Gives a model the clips of other files.

use glam::Vec3;

use super::{BoneTransform, Clip, Model, animation::Track, retarget::Retarget};

/// Of bones times frames in one model: 320 MB.
const MAX_BONE_FRAMES: usize = 8_000_000;

/// Adds each clip of `library` whose name the model doesn't have yet. `up` is in the model's own axes.
pub(super) fn add_clips(model: &mut Model, library: &Model, up: Vec3) -> Result<(), String> {
    if library.clips.is_empty() {
        return Err("it has no clips".into());
    }
    let retarget = Retarget::new(library, model, up).ok_or("its bones have other names than this model's")?;
    let new: Vec<&Clip> = library.clips.iter().filter(|clip| model.clip_named(&clip.name).is_none()).collect();
    let frames = model.animation.frame_count() + new.iter().map(|clip| clip.frame_count).sum::<usize>();
    if frames.saturating_mul(model.bones.len().max(library.bones.len())) > MAX_BONE_FRAMES {
        return Err(format!("bones times frames would pass the limit of {MAX_BONE_FRAMES}"));
    }
    let tracks_of = |clip: &&Clip| {
        let frames = clip.first_frame..clip.first_frame + clip.frame_count;
        let pose = |frame| retarget.pose(&library.animation.frame(&library.bones, frame, clip.blend));
        let poses: Vec<_> = frames.map(pose).collect();
        (0..model.bones.len()).map(|bone| track(poses.iter().map(|pose| pose[bone]).collect())).collect()
    };
    let takes: Vec<Vec<Track>> = new.iter().map(tracks_of).collect();
    let units_per_metre = retarget.stride / library.placement.matrix3.x_axis.length();
    for (clip, tracks) in new.into_iter().zip(takes) {
        model.clips.push(Clip {
            first_frame: model.animation.add_take(clip.frame_count, vec![tracks]),
            ground_speed: clip.ground_speed.map(|metres| metres * units_per_metre),
            blend: None,
            ..clip.clone()
        });
    }
    model.choices.frames = model.choices.frames.max(model.animation.frame_count());
    Ok(())
}

/// A bone that holds still needs only one frame.
fn track(mut frames: Vec<BoneTransform>) -> Track {
    let is_still = |frame: &BoneTransform| {
        let first = frames[0];
        frame.rotation.abs_diff_eq(first.rotation, 1e-5)
            && frame.scale.abs_diff_eq(first.scale, 1e-5)
            && frame.translation.abs_diff_eq(first.translation, first.translation.length() * 1e-4)
    };
    if frames.iter().all(is_still) {
        frames = frames.into_iter().take(1).collect();
    }
    Track::Sampled(frames)
}
