//! Applies the designer's clip settings to the clips that a reader found.

use glam::{Affine3A, Vec3};

use super::{Clip, ClipRole, Model, animation::compose, clip_files, clip_names, role_choice, roles};
use crate::{
    AssetPath,
    bounds::Aabb,
    import_settings::{ClipSettings, ImportSettings},
};

const SPEEDS: std::ops::RangeInclusive<f32> = 0.001..=1000.0;

/// One of `clip_files`, or why it couldn't be read.
pub(super) type ClipFile<'a> = (&'a AssetPath, Result<Model, String>);

/// Ground speeds that the designer states are in metres; `scale_speeds` later converts those of the file.
pub(super) fn apply_settings(model: &mut Model, settings: &ImportSettings, files: Vec<ClipFile>, up: Vec3) {
    roles::assign(&mut model.clips);
    clip_names::rename(model, &settings.clip_names);
    if settings.chooses_clips() {
        role_choice::refine(&mut model.clips);
    }
    for (path, library) in files {
        if let Err(cause) = library.and_then(|library| clip_files::add_clips(model, &library, up)) {
            model.warnings.push(format!("the clips of {path} were left out: {cause}"));
        }
    }
    edit_clips(model, &settings.clips, up, settings.chooses_clips());
    if settings.chooses_clips() {
        let is_set =
            |it: &ClipSettings, clip: &Clip| it.name == clip.name && (it.role.is_some() || it.frames.is_some());
        role_choice::keep_best(&mut model.clips, |clip| settings.clips.iter().any(|it| is_set(it, clip)));
    }
}

fn edit_clips(model: &mut Model, settings: &[ClipSettings], up: Vec3, removes_surge: bool) {
    let found = model.clips.clone();
    let mut cut = Vec::new();
    for wanted in settings {
        let index = model.clip_named(&wanted.name);
        let clip = match (wanted.frames, index) {
            (Some(frames), _) => cut_clip(&found, &wanted.name, frames, model.choices.frames),
            (None, Some(index)) => Ok(model.clips[index].clone()),
            (None, None) => Err(format!("there is no clip named \"{}\"", wanted.name)),
        };
        let Ok(mut clip) = clip.map_err(|warning| model.warnings.push(warning)) else { continue };
        clip.looping = wanted.looping.unwrap_or(clip.looping);
        clip.role = wanted.role.or(clip.role);
        clip.blend = clip.blend.map(|usual| wanted.blend.unwrap_or(usual));
        clip.markers = wanted.markers.clone().unwrap_or(clip.markers);
        match index {
            Some(index) => model.clips[index] = clip,
            None => cut.push(clip),
        }
    }
    // What the designer cut comes first, so it is preferred for its role.
    model.clips.splice(0..0, cut);
    model.clips.retain(|clip| !settings.iter().any(|wanted| wanted.hidden && wanted.name == clip.name));
    for index in 0..model.clips.len() {
        if !model.bones.is_empty() {
            let travel = extract_root_motion(model, index, up, removes_surge);
            drop_repeated_frame(model, index, travel.filter(|_| removes_surge).unwrap_or_default());
        }
        let clip = &mut model.clips[index];
        clip.markers.iter_mut().for_each(|marker| marker.frame = marker.frame.min(clip.frame_count - 1));
        clip.markers.sort_by_key(|marker| marker.frame);
    }
}

fn cut_clip(found: &[Clip], name: &str, (first, last): (usize, usize), frames: usize) -> Result<Clip, String> {
    if first > last || last >= frames {
        let cause = format!("frames {first} to {last} are not among the model's {frames}, which count from 0");
        return Err(format!("the clip \"{name}\" was not cut: {cause}"));
    }
    let mut clip = found.iter().rfind(|clip| clip.first_frame <= first).cloned().unwrap_or_default();
    clip.markers.retain(|marker| (first..=last).contains(&(clip.first_frame + marker.frame)));
    clip.markers.iter_mut().for_each(|marker| marker.frame = clip.first_frame + marker.frame - first);
    (clip.name, clip.first_frame, clip.frame_count) = (name.into(), first, last - first + 1);
    (clip.role, clip.looping) = (roles::guess(name), roles::guess_looping(name));
    Ok(clip)
}

/// Where the bones are in a clip's first and last frame, with the size of the skeleton.
fn end_poses(model: &Model, clip: &Clip) -> ([Vec<Affine3A>; 2], f32) {
    let frames = [clip.first_frame, clip.first_frame + clip.frame_count - 1];
    let poses = frames.map(|frame| compose(&model.bones, &model.animation.frame(&model.bones, frame, clip.blend)));
    let reach = Aabb::from_points(poses[0].iter().map(|bone| bone.translation.into()));
    (poses, reach.map_or(0.0, |reach| reach.size().length()))
}

/// Turns a walk's root motion into a ground speed, since the rules move the character. Returns how far it went.
fn extract_root_motion(model: &mut Model, index: usize, up: Vec3, removes_surge: bool) -> Option<Vec3> {
    let clip = &model.clips[index];
    let travels = matches!(clip.role, Some(ClipRole::Walk | ClipRole::Run));
    if !travels || clip.ground_speed.is_some() || clip.frame_count < 2 {
        return None;
    }
    let ([first, last], size) = end_poses(model, clip);
    let mut moves: Vec<Vec3> =
        first.iter().zip(&last).map(|(a, b)| Vec3::from(b.translation - a.translation).reject_from(up)).collect();
    moves.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let travel = moves[moves.len() / 2];
    let carries = |(a, b): (&Affine3A, &Affine3A)| {
        Vec3::from(b.translation - a.translation).dot(travel) > travel.length_squared() * 0.9
    };
    let carrier = first.iter().zip(&last).position(carries).filter(|_| removes_surge);
    let surge = carrier.map(|bone| surge(model, clip, bone, travel)).unwrap_or_default();
    let take = model.animation.take_mut(clip.first_frame, clip.frame_count).filter(|_| travel.length() > size * 0.2)?;
    let step = travel / (clip.frame_count - 1) as f32;
    take.drift += step;
    take.surge = surge;
    model.clips[index].ground_speed = Some(step.length() * clip.frames_per_second);
    Some(travel)
}

/// For each frame, how far `bone` is ahead of where an even `travel` would have it. A clip may ease in and out.
fn surge(model: &Model, clip: &Clip, bone: usize, travel: Vec3) -> Vec<Vec3> {
    let along = |frame: usize| {
        let locals = model.animation.frame(&model.bones, clip.first_frame + frame, clip.blend);
        Vec3::from(compose(&model.bones, &locals)[bone].translation).project_onto(travel)
    };
    let (start, end) = (along(0), along(clip.frame_count - 1));
    (0..clip.frame_count)
        .map(|frame| along(frame) - start.lerp(end, frame as f32 / (clip.frame_count - 1) as f32))
        .collect()
}

/// A skeleton's loop usually ends on a copy of its first frame, which would show twice. A root that stayed
/// behind the hips ends `travel` back, once that is taken out.
fn drop_repeated_frame(model: &mut Model, index: usize, travel: Vec3) {
    let clip = &model.clips[index];
    if clip.looping && clip.frame_count > 1 {
        let ([first, last], size) = end_poses(model, clip);
        let same = |(a, b): (&Affine3A, &Affine3A)| {
            let turn = a.matrix3.x_axis.length() * 0.005;
            let is_at = |shift: Vec3| Vec3::from(a.translation - b.translation).abs_diff_eq(shift, size * 0.002 + 1e-5);
            a.matrix3.abs_diff_eq(b.matrix3, turn) && (is_at(Vec3::ZERO) || is_at(travel))
        };
        if first.iter().zip(&last).all(same) {
            model.clips[index].frame_count -= 1;
        }
    }
}

/// Brings ground speeds from the file's units to metres, and applies each clip's speed.
pub(super) fn scale_speeds(model: &mut Model, settings: &[ClipSettings], metres: f32) {
    for clip in &mut model.clips {
        let wanted = settings.iter().rfind(|wanted| wanted.name == clip.name);
        let mut speed = wanted.and_then(|wanted| wanted.speed).unwrap_or(1.0);
        if !SPEEDS.contains(&speed) {
            model.warnings.push(format!("the clip \"{}\" can't play at a speed of {speed}", clip.name));
            speed = 1.0;
        }
        clip.frames_per_second *= speed;
        let stated = wanted.and_then(|wanted| wanted.ground_speed);
        let ground_speed = stated.or(clip.ground_speed.map(|units| units * metres));
        clip.ground_speed = ground_speed.map(|own| own * speed).filter(|speed| speed.is_normal() && *speed > 0.0);
    }
}
