//! Fits an enemy's body and attack, or a weapon's first-person transform, to a model.

mod attack;
mod body;
mod gait;
mod gun;
mod held_items;
mod surface;

pub(super) use attack::attack;
pub use body::enemy;
pub(super) use gait::gait;
pub use gun::weapon;
pub(super) use held_items::spare_items;

use glam::Vec3;
use ridgeline_formats::{
    import_settings::ClipSettings,
    model::{ClipRole, MarkerKind, Model, Pose, split_words},
    project::{
        definitions::{EnemyConfig, WeaponConfig},
        object::orientation,
    },
};

use surface::{sample_surface, triangles};

pub fn idle_pose(model: &Model) -> Pose {
    model.clips_for(ClipRole::Idle).next().map(|clip| Pose::at(clip, 0.0)).unwrap_or_default()
}

/// The moment at which its first attack lands.
pub fn attack_pose(kind: &EnemyConfig, model: &Model) -> Option<Pose> {
    let named = kind.attacks.first().and_then(|it| Some((model.clip_named(it.clip.as_deref()?)?, it.wind_up)));
    let usual = || model.clips_for(ClipRole::Attack).next().map(|clip| (clip, model.clips[clip].duration() * 0.5));
    let (index, unmarked) = named.or_else(usual)?;
    let clip = &model.clips[index];
    let strike = clip.markers.iter().find(|marker| marker.kind == MarkerKind::Strike);
    Some(Pose::at(index, strike.map_or(unmarked, |marker| marker.frame as f32 / clip.frames_per_second)))
}

fn has_word(name: &str, wanted: &[&str]) -> bool {
    split_words(name).iter().any(|word| wanted.contains(&word.as_str()))
}

fn centimetres(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0 + 0.0
}

/// The point of the model that is closest to a view ray, preferring points nearer the camera.
/// `direction` starts at the origin of the space that `transform` leads to.
pub fn pick_point(model: &Model, pose: &Pose, transform: impl Fn(Vec3) -> Vec3, direction: Vec3) -> Option<Vec3> {
    let shape = triangles(model, pose);
    let points = shape.iter().flatten().copied().chain(sample_surface(&shape).into_iter().map(|(point, _)| point));
    let miss = |point: &Vec3| transform(*point).angle_between(direction) + transform(*point).length() * 0.01;
    points.min_by(|a, b| miss(a).total_cmp(&miss(b)))
}

/// Makes `clip` the one that a weapon plays for `role`. Those that had the role trade it for the one that `clip` had.
pub fn assign_clip(settings: &mut Vec<ClipSettings>, model: &Model, role: ClipRole, clip: Option<&str>) {
    // A guessed role can only be replaced, not cleared, and no weapon ever jumps.
    let spare = clip.and_then(|name| model.clips[model.clip_named(name)?].role).filter(|had| *had != role);
    let rivals = model.clips_for(role).map(|rival| (model.clips[rival].name.as_str(), spare.unwrap_or(ClipRole::Jump)));
    for (name, role) in rivals.chain(clip.map(|name| (name, role))) {
        match settings.iter_mut().find(|clip| clip.name == name) {
            Some(clip) => clip.role = Some(role),
            None => settings.push(ClipSettings { name: name.into(), role: Some(role), ..Default::default() }),
        }
    }
}

/// Gives a weapon a new rotation while the point `centre` of its model stays where it is.
pub fn rotate_about(kind: &mut WeaponConfig, centre: Vec3, rotation: Vec3) {
    let shift = (orientation(kind.rotation) * centre - orientation(rotation) * centre) * kind.scale;
    (kind.offset, kind.rotation) = (((kind.offset + shift) * 1e4).round() / 1e4, rotation);
}
