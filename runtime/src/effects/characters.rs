//! Flames and frost on characters, and their weak points.

use std::{f32::consts::PI, sync::Arc};

use glam::{Affine3A, Vec3};
use ridgeline_formats::images::Image;
use ridgeline_sim::view::CharacterView;

use super::glow::{faded_near, glow, scattered, with_opacity};
use crate::render::{FrameView, Sprite};

const FLAMES: usize = 10;
const FLAKES: usize = 10;

/// The colour to mix into its model, if it has one to show.
pub(crate) fn affliction_tint(character: &CharacterView, seconds: f32) -> Option<[u8; 4]> {
    let burning = character.burning.then(|| with_opacity([255, 120, 30], 0.25 + 0.08 * (seconds * 17.0).sin()));
    burning.or(character.slowed.then_some([130, 200, 255, 115])).filter(|_| character.health > 0.0)
}

/// `transform` is that of its model in this frame.
pub(super) fn draw_character(
    view: &mut FrameView,
    character: &CharacterView,
    transform: &Affine3A,
    (radius, height): (f32, f32),
    flame: Option<&Arc<Image>>,
) {
    let (eye, seconds, feet) = (view.camera.position, view.seconds, Vec3::from(transform.translation));
    // On the side of the body that is seen, or the body would hide it.
    let in_front = |point: Vec3, metres: f32| point + (eye - point).normalize_or_zero() * metres;
    let on_body = |spot: Vec3| feet + (spot * 2.0 - 1.0).with_y(spot.y) * Vec3::new(radius * 0.7, height, radius * 0.7);
    if character.burning {
        view.sprites.extend((0..FLAMES).map(|index| {
            let (spot, risen) = (scattered(index), (seconds * 1.7 + index as f32 * 0.382).fract());
            let centre = in_front(on_body(spot.with_y(spot.y * 0.65 + 0.1 + risen * 0.35)), radius * 0.6);
            let colour = with_opacity(
                [255, 235 - (risen * 110.0) as u8, if flame.is_some() { 200 } else { 60 }],
                (risen * PI).sin(),
            );
            let sprite = glow(centre, radius * (1.7 - risen), colour, index as f32 + risen * 2.0);
            faded_near(Sprite { texture: flame.cloned(), additive: index % 4 == 0, ..sprite }, eye)
        }));
    }
    if character.slowed {
        view.sprites.extend((0..FLAKES).map(|index| {
            let (spot, fallen) = (scattered(index), (seconds * 0.4 + index as f32 * 0.382).fract());
            let centre = in_front(on_body(spot.with_y(1.0 - fallen)), radius);
            glow(centre, 0.1, with_opacity([200, 235, 255], (fallen * PI).sin()), 0.0)
        }));
    }
    let scale = transform.to_scale_rotation_translation().0.max_element();
    for point in &character.kind.weak_points {
        let Some(colour) = point.glow else { continue };
        let (size, pulse) = (point.radius * scale * 2.0, 0.85 + 0.15 * (seconds * 6.0).sin());
        let centre = in_front(transform.transform_point3(point.offset), size * 0.4);
        let halo = Sprite { additive: false, ..glow(centre, size * 1.6, with_opacity(colour, pulse), 0.0) };
        let core = glow(centre, size * 0.8 * pulse, [255, 255, 255, 200], 0.0);
        view.sprites.extend([halo, core].map(|sprite| faded_near(sprite, eye)));
    }
}
