//! Fits an enemy's capsule, or a weapon's first-person transform, to a model.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    import_settings::ClipSettings,
    model::{ClipRole, MarkerKind, Model, Pose},
    project::{
        definitions::{EnemyConfig, WeaponConfig},
        object::orientation,
    },
};

/// The number of horizontal slices that a body is measured in.
const SLICES: usize = 48;
/// The length of a gun that was not made for the hand, and where its middle is put.
const GUN_LENGTH: f32 = 0.6;
const GUN_POSITION: Vec3 = Vec3::new(0.17, -0.19, -0.55);
/// Quake's 90 degrees across a 4:3 screen, which the view models of its time were framed for.
const CLASSIC_FOV: f32 = 74.0;

pub fn idle_pose(model: &Model) -> Pose {
    model.clips_for(ClipRole::Idle).next().map(|clip| Pose::at(clip, 0.0)).unwrap_or_default()
}

/// The moment at which its first attack lands.
pub fn attack_pose(model: &Model) -> Option<Pose> {
    let index = model.clips_for(ClipRole::Attack).next()?;
    let clip = &model.clips[index];
    let strike = clip.markers.iter().find(|marker| marker.kind == MarkerKind::Strike);
    Some(Pose::at(index, strike.map_or(clip.duration() * 0.5, |marker| marker.frame as f32 / clip.frames_per_second)))
}

fn triangles(model: &Model, pose: &Pose) -> Vec<[Vec3; 3]> {
    let of_mesh = |mesh| (model.positions(mesh, pose), mesh);
    let meshes = model.meshes.iter().filter(|mesh| mesh.visible).map(of_mesh);
    let all = meshes.flat_map(|(at, mesh)| mesh.triangles.iter().map(move |it| it.map(|corner| at[corner as usize])));
    all.filter(|corners| corners.iter().all(|corner| corner.is_finite())).collect()
}

fn centimetres(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0 + 0.0
}

/// The value below which `fraction` of the total weight lies.
fn quantile(mut weighted: Vec<(f32, f32)>, fraction: f32) -> f32 {
    weighted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = weighted.iter().map(|(_, weight)| weight).sum::<f32>() * fraction;
    let reached = |&(value, weight): &(f32, f32)| {
        left -= weight;
        (left <= 0.0).then_some(value)
    };
    weighted.iter().find_map(reached).or(weighted.last().map(|last| last.0)).unwrap_or_default()
}

/// Points spread over a surface, each with the area that it stands for, so that a thin spear counts for little
/// however many vertices it has.
fn sample_surface(triangles: &[[Vec3; 3]]) -> Vec<(Vec3, f32)> {
    let spread = |&[a, b, c]: &[Vec3; 3]| {
        let (middle, area) = ((a + b + c) / 3.0, (b - a).cross(c - a).length() / 14.0);
        [a, b, c, (a + b) * 0.5, (b + c) * 0.5, (c + a) * 0.5, middle].map(|point| (point.lerp(middle, 0.2), area))
    };
    triangles.iter().flat_map(spread).collect()
}

/// How wide the model is, side to side, at a height.
fn width_at(triangles: &[[Vec3; 3]], height: f32) -> f32 {
    let edges = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let crossing = edges.filter(|(a, b)| (a.y < height) != (b.y < height));
    Aabb::from_points(crossing.map(|(a, b)| a.lerp(b, (height - a.y) / (b.y - a.y)))).map_or(0.0, |cut| cut.size().x)
}

/// The fraction of its height that is head: down to the neck, or else to the shoulders. A body with neither has none.
fn head_fraction(triangles: &[[Vec3; 3]], height: f32) -> f32 {
    let depth = |slice: usize| (slice as f32 + 0.5) / SLICES as f32;
    let widths: Vec<f32> = (0..SLICES / 2).map(|it| width_at(triangles, height * (1.0 - depth(it)))).collect();
    let widest = |slices: &[f32]| slices.iter().copied().fold(0.0, f32::max);
    let pinch = |&slice: &usize| widths[slice] / widest(&widths[..slice]).min(widest(&widths[slice..])).max(1e-6);
    let necks = (4..widths.len()).filter(|slice| pinch(slice) < 0.8);
    if let Some(neck) = necks.min_by(|a, b| pinch(a).total_cmp(&pinch(b))) {
        return depth(neck).max(0.12);
    }
    let head = widest(&widths[1..4]);
    let shoulders = (4..widths.len()).find(|&slice| widths[slice] > head * 1.4);
    shoulders.map_or(0.0, |slice| (slice as f32 / SLICES as f32).clamp(0.12, 0.35))
}

/// Sets the capsule, eyes and head zone from the idle pose, and the muzzle from the attack.
pub fn enemy(kind: &mut EnemyConfig, model: &Model) {
    let idle = triangles(model, &idle_pose(model));
    let Some(bounds) = Aabb::from_points(idle.iter().flatten().copied()) else { return };
    let points = sample_surface(&idle);
    let measured = |of: fn(Vec3) -> f32, share| quantile(points.iter().map(|it| (of(it.0), it.1)).collect(), share);
    // A raised spear or an aerial is not height.
    let height = (measured(|point| point.y, 0.99) * 1.03).min(bounds.max.y).clamp(0.2, 30.0);
    let radius = measured(|point| point.xz().length(), 0.85).clamp(height * 0.18, height * 0.9).max(0.1);
    (kind.height, kind.radius) = (centimetres(height), centimetres(radius));
    kind.head_share = centimetres(head_fraction(&idle, height));
    kind.eye_height = centimetres(height * (1.0 - if kind.head_share > 0.0 { kind.head_share * 0.5 } else { 0.15 }));

    let pose = attack_pose(model).unwrap_or_else(|| idle_pose(model));
    let attached = model.attachments.first().and_then(|attachment| {
        let bone = *model.bone_transforms(&pose).get(attachment.bone)?;
        Some((model.placement * bone).transform_point3(attachment.offset))
    });
    let above_knees = triangles(model, &pose).into_iter().flatten().filter(|point| point.y > height * 0.3);
    let muzzle = attached.filter(|point| point.z < 0.0).or_else(|| above_knees.min_by(|a, b| a.z.total_cmp(&b.z)));
    // A leap lifts the model, but not the capsule that its attacks come from.
    let muzzle = muzzle.map(|point| point.with_y(point.y.min(kind.eye_height)));
    kind.muzzle = muzzle.unwrap_or(Vec3::new(0.0, height * 0.7, -radius)).map(centimetres);
}

/// Leaves a model that was made for the hand where it is. Any other is turned to point ahead and put in the right hand.
pub fn weapon(kind: &mut WeaponConfig, model: &Model) {
    let shape = triangles(model, &idle_pose(model));
    let Some(bounds) = Aabb::from_points(shape.iter().flatten().copied()) else { return };
    (kind.offset, kind.rotation, kind.scale, kind.mirrored, kind.muzzle) = (Vec3::ZERO, Vec3::ZERO, 1.0, false, None);
    if bounds.centre().y < 0.0 && bounds.centre().z < 0.0 {
        kind.field_of_view = if model.bones.is_empty() { CLASSIC_FOV } else { kind.field_of_view };
        return;
    }
    // The barrel is the thin end of the longest side.
    let (axis, points) = (bounds.size().max_position(), sample_surface(&shape));
    let bulk: f32 = points.iter().map(|(point, area)| (*point - bounds.centre())[axis] * area).sum();
    let [forward, backward] =
        [[(0.0, 90.0), (0.0, -90.0)], [(-90.0, 0.0), (90.0, 0.0)], [(0.0, 180.0), (0.0, 0.0)]][axis];
    let (pitch, yaw) = if bulk < 0.0 { forward } else { backward };
    kind.rotation = Vec3::new(pitch, yaw, 0.0);
    kind.scale = ((GUN_LENGTH / bounds.size()[axis].max(1e-3) * 1e3).round() / 1e3).max(0.001);
    let turn = orientation(kind.rotation);
    kind.offset = (GUN_POSITION - turn * bounds.centre() * kind.scale).map(centimetres);
    let tip = shape.into_iter().flatten().min_by(|a, b| (turn * *a).z.total_cmp(&(turn * *b).z));
    kind.muzzle = tip.map(|tip| (tip * 1e3).round() / 1e3);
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
