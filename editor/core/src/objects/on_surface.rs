//! How a decal, a jet or a sound sits on the surface that is clicked.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};
use ridgeline_formats::project::{
    atmosphere::EmitterPreset,
    object::{Object, ObjectKind},
};

/// Metres between a sound and its surface, so that its marker shows.
const SOUND_GAP: f32 = 0.35;
/// A surface whose normal has more Y than this is a floor.
pub(super) const FLOOR: f32 = 0.7;

/// Its offset from the point that was clicked, and its orientation. None if it stands as a prop does.
///
/// A decal's top points along `yaw` on a floor or a ceiling, and is `roll` from upright on a wall. Both are degrees.
pub(super) fn pose(object: &Object, normal: Vec3, yaw: f32, roll: f32) -> Option<(Vec3, Quat)> {
    let upright = Quat::from_rotation_y(yaw.to_radians());
    if let ObjectKind::Decal(_) = object.kind {
        let orientation = if normal.y.abs() > FLOOR {
            let side = normal.y.signum();
            let flat =
                Quat::from_rotation_y(if side > 0.0 { PI } else { 0.0 }) * Quat::from_rotation_x(FRAC_PI_2 * side);
            Quat::from_rotation_arc(Vec3::Y * side, normal) * upright * flat
        } else {
            let facing = Quat::from_rotation_y((-normal.x).atan2(-normal.z)) * Quat::from_rotation_x(normal.y.asin());
            facing * Quat::from_rotation_z(-roll.to_radians())
        };
        Some((Vec3::ZERO, orientation))
    } else if let ObjectKind::Emitter(emitter) = &object.kind {
        let is_jet = matches!(emitter.preset, EmitterPreset::Sparks | EmitterPreset::Steam) && normal.y < FLOOR;
        is_jet.then(|| (Vec3::ZERO, Quat::from_rotation_arc(Vec3::Y, normal)))
    } else {
        matches!(object.kind, ObjectKind::Sound(_)).then_some((normal * SOUND_GAP, upright))
    }
}
