//! Finds the footfalls and the speed of a walk or a run from its feet.

use glam::Vec3;
use ridgeline_formats::{
    import_settings::ClipSettings,
    model::{Marker, MarkerKind, Model, Pose},
};

use super::{centimetres, surface::joints};

/// Settings that add what the clip lacks of footsteps and a ground speed. None if its feet show neither.
pub(in crate::game) fn gait(model: &Model, index: usize) -> Option<ClipSettings> {
    let (clip, names) = (&model.clips[index], model.bone_names());
    let mut feet: Vec<usize> = (0..names.len()).filter(|&bone| names[bone].part == "foot").collect();
    feet.sort_by_key(|&bone| names[bone].side);
    feet.dedup_by_key(|bone| names[*bone].side);
    let feet_at = |frame: usize| {
        let joints = joints(model, &Pose::at(index, frame as f32 / clip.frames_per_second));
        feet.iter().map(|&foot| joints[foot]).collect()
    };
    let frames: Vec<Vec<Vec3>> = (0..clip.frame_count).map(feet_at).collect();

    let (mut markers, mut speeds) = (Vec::new(), Vec::new());
    for foot in 0..feet.len() {
        let at = |frame: usize| frames[frame % frames.len()][foot];
        let ahead = |frame: usize| -at(frame).z;
        let middle = (0..frames.len()).map(ahead).sum::<f32>() / frames.len() as f32;
        let stride = (0..frames.len()).map(|frame| ahead(frame) - middle).fold(0.0, f32::max);
        for frame in (0..frames.len()).filter(|_| stride > 0.02) {
            // A foot lands at the front of its swing, and then passes under the body at the speed of the ground.
            if ahead(frame) < middle {
                // An ankle may come forward twice in one swing, as the foot rolls from its heel.
                let swing = (frame + 1..frame + frames.len()).take_while(|&later| ahead(later) >= middle);
                let front = swing.min_by(|&a, &b| ahead(b).total_cmp(&ahead(a)));
                let lands = front.filter(|&front| ahead(front) > middle + stride * 0.6);
                markers.extend(lands.map(|frame| Marker { frame: frame % frames.len(), kind: MarkerKind::Footstep }));
            }
            if ahead(frame) >= middle && ahead(frame + 1) < middle {
                speeds.push((ahead(frame) - ahead(frame + 1)) * clip.frames_per_second);
            }
        }
    }
    let speed = (!speeds.is_empty()).then(|| centimetres(speeds.iter().sum::<f32>() / speeds.len() as f32));
    let ground_speed = speed.filter(|_| clip.ground_speed.is_none());
    let markers = Some(markers).filter(|markers| !markers.is_empty() && clip.markers.is_empty());
    let adds = markers.is_some() || ground_speed.is_some();
    adds.then(|| ClipSettings { name: clip.name.clone(), markers, ground_speed, ..ClipSettings::default() })
}
