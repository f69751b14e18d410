//! Frame time, against Godot's on the same scene.

use ridgeline_formats::picture::Picture;
use ridgeline_tests::programs::read_picture;

use crate::{
    figure::Figure,
    flight,
    setting::{Setting, json_from, number, on_own_screen},
};

/// The fraction of the image in which the two may show different things.
const MOST_MISMATCH: f32 = 0.05;

pub(crate) fn frame(setting: &Setting) -> Vec<Figure> {
    vec![fly_both(setting, "frame", "0")]
}

pub(crate) fn frame_shadows(setting: &Setting) -> Vec<Figure> {
    vec![fly_both(setting, "frame_shadows", "1")]
}

fn fly_both(setting: &Setting, name: &'static str, shadows: &str) -> Figure {
    let [their_shot, our_shot] = ["peer", "ours"].map(|side| setting.kept.join(format!("{name}-{side}.png")));
    let run = || {
        let peer =
            setting.peer("frame", &[&format!("--shadows={shadows}"), &format!("--shot={}", their_shot.display())]);
        let mut ours = on_own_screen();
        ours.arg(flight::FLAG);
        (peer, json_from(ours.arg(&setting.scene.folder).arg(&setting.project).arg(shadows).arg(&our_shot)))
    };
    // The first run of each side fills its shader cache.
    if !our_shot.exists() {
        run();
    }
    let (peer, ours) = run();
    assert_eq!(ours["size"].to_string(), peer["size"].to_string(), "unequal work: the windows differ in size");
    let mismatch = mismatch(&read_picture(&our_shot), &read_picture(&their_shot));
    assert!(mismatch < MOST_MISMATCH, "unequal work: {mismatch} of {our_shot:?} differs from {their_shot:?}");
    Figure { name, ours: number(&ours["median_ms"]), peer: number(&peer["median_ms"]), unit: "ms" }
}

/// The two engines light and fog differently, so pixels are compared by what they show, which their hue tells.
fn mismatch(a: &Picture, b: &Picture) -> f32 {
    let shown = |&[red, green, blue, _]: &[u8; 4]| match [red, green, blue].map(f32::from) {
        [red, green, blue] if blue > red && blue > green * 0.85 => "sky or haze",
        [red, green, _] if red > green * 1.6 => "character",
        [red, green, _] if red > green => "box",
        [red, green, _] if red > green * 0.66 => "ground",
        _ => "tree",
    };
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| shown(a) != shown(b)).count() as f32 / a.pixels.len() as f32
}
