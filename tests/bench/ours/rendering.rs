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

pub(crate) fn frame(fixture: &Fixture, has_shadows: bool) -> Vec<Measurement> {
    let (name, shadows) = if has_shadows { ("frame_shadows", "1") } else { ("frame", "0") };
    let [their_shot, our_shot] = ["peer", "ours"].map(|side| fixture.cache_dir.join(format!("{name}-{side}.png")));
    let run = || {
        let shot = format!("--shot={}", their_shot.display());
        let peer = fixture.peer("frame", &[&format!("--shadows={shadows}"), &shot]);
        let mut ours = under_xvfb();
        ours.arg(fly_through::FLAG);
        (peer, json_from(ours.arg(&fixture.scene.folder).arg(&fixture.project).arg(shadows).arg(&our_shot)))
    };
    // The first run of each side fills its shader cache.
    if !our_shot.exists() {
        run();
    }
    let (peer, ours) = run();
    assert_eq!(ours["size"].to_string(), peer["size"].to_string(), "unequal work: the windows differ in size");
    let mismatch = mismatch(&read_image(&our_shot), &read_image(&their_shot));
    assert!(mismatch < MAX_MISMATCH, "unequal work: {mismatch} of {our_shot:?} differs from {their_shot:?}");
    vec![Measurement { name, ours: number(&ours["median_ms"]), peer: number(&peer["median_ms"]), unit: "ms" }]
}

/// The two engines light and fog differently, so pixels are compared by what they show, which their hue tells.
fn mismatch(a: &Image, b: &Image) -> f32 {
    #[derive(PartialEq)]
    enum Content {
        SkyOrFog,
        Character,
        Box,
        Terrain,
        Tree,
    }
    let content = |&[red, green, blue, _]: &[u8; 4]| match [red, green, blue].map(f32::from) {
        [red, green, blue] if blue > red && blue > green * 0.85 => Content::SkyOrFog,
        [red, green, _] if red > green * 1.6 => Content::Character,
        [red, green, _] if red > green => Content::Box,
        [red, green, _] if red > green * 0.66 => Content::Terrain,
        _ => Content::Tree,
    };
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| content(a) != content(b)).count() as f32 / a.pixels.len() as f32
}
