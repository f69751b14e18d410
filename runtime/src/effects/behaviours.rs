//! What shows that a behaviour is at work. It follows from the state and the time, so a load or a rewind shows it too.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};
use ridgeline_formats::project::{
    Colour,
    behaviours::{Behaviour, Camera},
    object::{Object, ObjectKind},
};
use ridgeline_sim::{State, World, view::BehaviourView};

use super::glow::{glow, line, scattered, with_opacity};
use crate::render::{FrameView, PointLight, Sprite, SpriteFacing};

/// Metres beyond which none is drawn.
const RANGE: f32 = 60.0;
const TELEPORT_COLOUR: Colour = [110, 200, 255];
const JUMP_COLOUR: Colour = [130, 255, 150];
const EMBER_COLOUR: Colour = [255, 150, 50];
const POWER_UP_COLOUR: Colour = [200, 140, 255];
const SIGHT_RAYS: usize = 7;
/// Streaks are drawn in a box of this many metres round the camera, however large their zone is.
const STREAK_SPAN: f32 = 24.0;

pub(crate) fn draw_behaviours(view: &mut FrameView, world: &World, state: &State, blend: f32) {
    for shown in state.behaviours(world, blend) {
        let (bounds, eye) = (shown.bounds.transformed(&shown.transform), view.camera.position);
        let is_near = eye.max(bounds.min).min(bounds.max).distance(eye) < RANGE;
        let Some(object) = world.object(shown.object).filter(|_| is_near) else { continue };
        // A zone is meant not to be seen.
        let is_prop = matches!(object.kind, ObjectKind::Prop(_));
        match shown.behaviour {
            Behaviour::Teleporter(_) if is_prop => teleporter(view, &shown),
            Behaviour::JumpPad(_) if is_prop => jump_pad(view, &shown),
            Behaviour::Hurt(hurt) if is_prop && hurt.fire => embers(view, &shown),
            Behaviour::PowerUp(_) if is_prop => {
                let (size, pulse) = (bounds.size().max_element().min(2.0), 0.45 + 0.1 * (view.seconds * 4.0).sin());
                view.sprites.push(glow(bounds.centre(), size * 2.2, with_opacity(POWER_UP_COLOUR, pulse), 0.0));
            }
            Behaviour::Wind(wind) => streaks(view, &shown, object.orientation() * wind.velocity, None),
            // Brushwork's texture moves instead.
            Behaviour::Conveyor(conveyor) if !has_face_picture(object) => {
                let floor = if is_prop { bounds.max.y } else { bounds.min.y };
                streaks(view, &shown, (object.orientation() * conveyor.velocity).with_y(0.0), Some(floor + 0.06));
            }
            Behaviour::Camera(camera) => sight(view, &shown, object, camera, |from, to| {
                let hit = state.raycast_between(world, from, to).filter(|hit| hit.object != Some(shown.object));
                hit.map_or(to, |hit| from + (to - from).normalize_or_zero() * hit.distance)
            }),
            Behaviour::Teleporter(_)
            | Behaviour::JumpPad(_)
            | Behaviour::Conveyor(_)
            | Behaviour::Hurt(_)
            | Behaviour::Collapse(_)
            | Behaviour::Turret(_)
            | Behaviour::Trap(_)
            | Behaviour::Spawner(_)
            | Behaviour::Countdown(_)
            | Behaviour::Button(_)
            | Behaviour::SequenceLock(_)
            | Behaviour::Keypad(_)
            | Behaviour::Secret(_)
            | Behaviour::Score(_)
            | Behaviour::PowerUp(_)
            | Behaviour::Note(_)
            | Behaviour::Sign(_) => {}
        }
    }
}

/// Where a body stands on a pad or in a gate, and the radius of that place.
fn pad_of(shown: &BehaviourView) -> (Vec3, f32) {
    let bounds = shown.bounds.transformed(&shown.transform);
    let (size, is_gate) = (bounds.size(), bounds.size().y > 1.5);
    (
        bounds.centre().with_y(if is_gate { bounds.min.y } else { bounds.max.y }),
        (size.x.min(size.z) * 0.4).clamp(0.3, 2.5),
    )
}

fn teleporter(view: &mut FrameView, shown: &BehaviourView) {
    let ((base, radius), seconds) = (pad_of(shown), view.seconds);
    let column = glow(base + Vec3::Y * 0.4, radius * 2.6, with_opacity(TELEPORT_COLOUR, 0.45), 0.0);
    view.sprites.push(Sprite {
        facing: SpriteFacing::Streak { half_length: Vec3::Y * 2.4 },
        additive: false,
        ..column
    });
    view.sprites.extend((0..20).map(|index| {
        let risen = (seconds * 0.45 + index as f32 / 20.0).fract();
        let (sin, cos) = (index as f32 * 2.4 + seconds * 2.0).sin_cos();
        let centre = base + Vec3::new(cos * radius, risen * 2.4, sin * radius);
        glow(centre, 0.16, with_opacity([190, 235, 255], (risen * PI).sin()), 0.0)
    }));
}

/// Rings that rise from it.
fn jump_pad(view: &mut FrameView, shown: &BehaviourView) {
    const SIDES: usize = 14;
    let (base, radius) = pad_of(shown);
    for ring in 0..3 {
        let risen = (view.seconds * 0.9 + ring as f32 / 3.0).fract();
        let point = |side: usize| {
            let around = Quat::from_rotation_y(side as f32 * TAU / SIDES as f32) * Vec3::X;
            base + around * radius * (1.0 - 0.35 * risen) + Vec3::Y * (0.05 + risen * 1.3)
        };
        let colour = with_opacity(JUMP_COLOUR, (risen * 8.0).min(1.0 - risen));
        view.sprites.extend((0..SIDES).map(|side| line([point(side), point(side + 1)], [0.08; 2], colour, false)));
    }
}

fn embers(view: &mut FrameView, shown: &BehaviourView) {
    let (bounds, seconds) = (shown.bounds, view.seconds);
    let size = bounds.transformed(&shown.transform).size();
    view.sprites.extend((0..((size.x * size.z * 0.8) as usize).clamp(4, 48)).map(|index| {
        let (cycles, spot) = (seconds * 0.5 + scattered(index).y, scattered(index));
        let (risen, spot) = (cycles.fract(), (spot + scattered(cycles as usize % 64)).fract().with_y(1.0));
        let centre = shown.transform.transform_point3(bounds.min + bounds.size() * spot);
        let drift = Vec3::new((cycles * 5.0).sin() * 0.1, risen * 1.4, 0.0);
        glow(centre + drift, 0.11, with_opacity(EMBER_COLOUR, (risen * 8.0).min(1.0 - risen)), 0.0)
    }));
}

/// Fills its box with streaks that go at `velocity`, or with a `floor` lays them at that height.
fn streaks(view: &mut FrameView, shown: &BehaviourView, velocity: Vec3, floor: Option<f32>) {
    let (bounds, eye) = (shown.bounds.transformed(&shown.transform), view.camera.position);
    let span = bounds.size().clamp(Vec3::splat(0.01), Vec3::splat(STREAK_SPAN));
    let corner = (eye - span * 0.5).min(bounds.max - span).max(bounds.min);
    let amount = if floor.is_some() { span.x * span.z * 1.5 } else { span.element_product() * 0.45 };
    let count = if velocity == Vec3::ZERO { 0 } else { (amount as usize).clamp(12, 160) };
    let (inverse, seconds) = (Affine3A::inverse(&shown.transform), view.seconds);
    let half_length = velocity.normalize_or_zero() * (0.4 + velocity.length() * 0.08).min(1.5);
    view.sprites.extend((0..count).filter_map(|index| {
        let centre = corner + (scattered(index) * span + velocity * seconds - corner).rem_euclid(span);
        let local = inverse.transform_point3(centre);
        let is_inside = local.cmpge(shown.bounds.min).all() && local.cmple(shown.bounds.max).all();
        // Each fades in and out, so that none is seen to wrap round.
        let opacity = 0.85 * ((seconds * 0.8 + index as f32 * 0.382).fract() * PI).sin();
        let width = 0.03 + 0.006 * centre.distance(eye);
        let streak =
            glow(floor.map_or(centre, |y| centre.with_y(y)), width, with_opacity([240, 246, 255], opacity), 0.0);
        is_inside.then_some(Sprite { facing: SpriteFacing::Streak { half_length }, additive: false, ..streak })
    }));
}

fn has_face_picture(object: &Object) -> bool {
    match object.as_shape() {
        Some(shape) => !shape.texture.is_empty(),
        None => object.local_brushes().iter().flat_map(|brush| brush.faces()).any(|it| !it.texture.picture.is_empty()),
    }
}

/// A fan of rays as wide as what a camera sees: green while it sweeps, and through yellow to red as it watches.
fn sight(
    view: &mut FrameView,
    shown: &BehaviourView,
    object: &Object,
    camera: &Camera,
    reach: impl Fn(Vec3, Vec3) -> Vec3,
) {
    let is_sized = object.is_brushwork() || object.kind == ObjectKind::Zone;
    let lens = shown.transform.transform_point3(if is_sized { camera.lens / object.scale } else { camera.lens });
    let ahead = shown.transform.transform_vector3(Vec3::NEG_Z).with_y(0.0).normalize_or(Vec3::NEG_Z);
    let is_watching = shown.alarm > 0.0;
    let colour = if is_watching { [255, (215.0 * (1.0 - shown.alarm)) as u8 + 30, 30] } else { [90, 255, 130] };
    let pulse = if shown.alarm > 0.95 { 0.7 + 0.3 * (view.seconds * 14.0).sin() } else { 1.0 };
    let drop = (lens.y - shown.transform.translation.y).max(0.0);
    for ray in 0..SIGHT_RAYS {
        let across = ray as f32 / (SIGHT_RAYS - 1) as f32 - 0.5;
        let direction = Quat::from_rotation_y((camera.angle * across).to_radians()) * ahead;
        let end = reach(lens + direction * 0.1, lens + direction * camera.range - Vec3::Y * drop);
        let opacity = if across.abs() == 0.5 { 0.6 } else { 0.25 };
        view.sprites.push(line([lens, end], [0.02, 0.09], with_opacity(colour, opacity * pulse), false));
    }
    view.sprites.push(Sprite { additive: false, ..glow(lens + ahead * 0.12, 0.4, with_opacity(colour, pulse), 0.0) });
    view.lights.extend(is_watching.then_some(PointLight {
        position: lens + ahead,
        colour,
        brightness: pulse,
        range: 6.0,
        cone: None,
    }));
}
