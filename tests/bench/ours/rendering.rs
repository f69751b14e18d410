//! Frame time, against Godot's on the same scene.

use ridgeline_formats::images::Image;
use ridgeline_tests::programs::read_image;

use crate::{
    fixture::{Fixture, json_from, number, under_xvfb},
    fly_through,
    measurement::Measurement,
};

/// The fraction of the image in which the two may show different things.
const MAX_MISMATCH: f32 = 0.05;

pub(crate) fn frame(setting: &Fixture) -> Vec<Measurement> {
    vec![compare_frames(setting, "frame", "0")]
}

pub(crate) fn frame_shadows(setting: &Fixture) -> Vec<Measurement> {
    vec![compare_frames(setting, "frame_shadows", "1")]
}

fn compare_frames(setting: &Fixture, name: &'static str, shadows: &str) -> Measurement {
    let [their_shot, our_shot] = ["peer", "ours"].map(|side| setting.cache_dir.join(format!("{name}-{side}.png")));
    let run = || {
        let peer =
            setting.peer("frame", &[&format!("--shadows={shadows}"), &format!("--shot={}", their_shot.display())]);
        let mut ours = under_xvfb();
        ours.arg(fly_through::FLAG);
        (peer, json_from(ours.arg(&setting.scene.folder).arg(&setting.project).arg(shadows).arg(&our_shot)))
    };
    // The first run of each side fills its shader cache.
    if !our_shot.exists() {
        run();
    }
    let (peer, ours) = run();
    assert_eq!(ours["size"].to_string(), peer["size"].to_string(), "unequal work: the windows differ in size");
    let mismatch = mismatch(&read_image(&our_shot), &read_image(&their_shot));
    assert!(mismatch < MAX_MISMATCH, "unequal work: {mismatch} of {our_shot:?} differs from {their_shot:?}");
    Measurement { name, ours: number(&ours["median_ms"]), peer: number(&peer["median_ms"]), unit: "ms" }
}

/// The two engines light and fog differently, so pixels are compared by what they show, which their hue tells.
fn mismatch(a: &Image, b: &Image) -> f32 {
    let shown = |&[red, green, blue, _]: &[u8; 4]| match [red, green, blue].map(f32::from) {
        [red, green, blue] if blue > red && blue > green * 0.85 => "sky or haze",
        [red, green, _] if red > green * 1.6 => "character",
        [red, green, _] if red > green => "box",
        [red, green, _] if red > green * 0.66 => "ground",
        _ => "tree",
    };
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| shown(a) != shown(b)).count() as f32 / a.pixels.len() as f32
}
