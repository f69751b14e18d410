//! Fits an enemy's capsule, head zone, eyes and muzzle to its model, by the skeleton where there is one.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    model::{BoneName, Model, Pose},
    project::definitions::EnemyConfig,
};

use super::{
    attack_pose, centimetres, has_word, held_items, idle_pose,
    surface::{Triangle, quantile, triangles, triangles_where},
};

/// The number of horizontal slices that a body is measured in.
const SLICES: usize = 48;
/// Parts that are worn, and that stand out from the body.
const WORN: [&str; 9] = ["hat", "helmet", "helm", "crown", "horn", "horns", "antenna", "cape", "cloak"];

/// Sets the capsule, eyes and head zone from the idle pose, and the muzzle from the attack.
pub fn enemy(kind: &mut EnemyConfig, model: &Model) {
    let (idle, held) = (idle_pose(model), held_items::find(model));
    let is_body =
        |part: &str| model.bones.is_empty() || !has_word(part, &WORN) && held.iter().all(|it| it.part != part);
    let body = triangles_where(model, &idle, |mesh, _| is_body(&mesh.name));
    let body = if body.is_empty() { triangles(model, &idle) } else { body };
    let Some(bounds) = Aabb::from_points(body.iter().flatten().copied()) else { return };
    // A raised spear or an aerial is not height.
    let height = (quantile(&body, |point| point.y, 0.99) * 1.03).min(bounds.max.y).clamp(0.2, 30.0);
    let radius = quantile(&body, |point| point.xz().length(), 0.85).clamp(height * 0.18, height * 0.9).max(0.1);
    (kind.height, kind.radius) = (centimetres(height), centimetres(radius));

    let in_head = model.bones_from(|name| name.part == "head");
    let head = triangles_where(model, &idle, |mesh, bone| is_body(&mesh.name) && bone.is_some_and(|it| in_head[it]));
    let (head_share, eyes) = if head.is_empty() {
        let share = centimetres(head_fraction(&body, height));
        (share, height * (1.0 - if share > 0.0 { share * 0.5 } else { 0.15 }))
    } else {
        // The zone is a band at the top, which an animal's low head is not in.
        let share = 1.0 - quantile(&head, |point| point.y, 0.05) / height;
        let is_on_top = quantile(&head, |point| point.y, 0.95) > height * 0.85 && share < 0.6;
        let eyes = triangles_where(model, &idle, |mesh, _| has_word(&mesh.name, &["eye", "eyes"]));
        let eyes = quantile(if eyes.is_empty() { &head } else { &eyes }, |point| point.y, 0.5);
        (if is_on_top { share.max(0.05) } else { 0.0 }, eyes.clamp(height * 0.3, height))
    };
    (kind.head_share, kind.eye_height) = (centimetres(head_share), centimetres(eyes));

    // A leap lifts the model, but not the capsule that its attacks come from.
    let muzzle = muzzle(model, &attack_pose(kind, model).unwrap_or(idle), height);
    let muzzle = muzzle.map(|point| point.with_y(point.y.min(kind.eye_height)));
    kind.muzzle = muzzle.unwrap_or(Vec3::new(0.0, height * 0.7, -radius)).map(centimetres);
}

/// Its first attachment point, or else the foremost point above the knees of its weapon, its hands or all of it.
fn muzzle(model: &Model, pose: &Pose, height: f32) -> Option<Vec3> {
    let attached = model.attachments.first().and_then(|attachment| {
        let bone = *model.bone_transforms(pose).get(attachment.bone)?;
        Some((model.placement * bone).transform_point3(attachment.offset))
    });
    let foremost = |shape: Vec<Triangle>| {
        shape.into_iter().flatten().filter(|point| point.y > height * 0.3).min_by(|a, b| a.z.total_cmp(&b.z))
    };
    let (weapon, in_hand) = (held_items::weapon(model), model.bones_from(BoneName::is_forearm_or_hand));
    attached
        .filter(|point| point.z < 0.0)
        .or_else(|| foremost(triangles_where(model, pose, |mesh, _| weapon.is_some_and(|it| it.part == mesh.name))))
        .or_else(|| foremost(triangles_where(model, pose, |_, bone| bone.is_some_and(|bone| in_hand[bone]))))
        .or_else(|| foremost(triangles(model, pose)))
}

/// How wide the model is, side to side, at a height.
fn width_at(triangles: &[Triangle], height: f32) -> f32 {
    let edges = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let crossing = edges.filter(|(a, b)| (a.y < height) != (b.y < height));
    Aabb::from_points(crossing.map(|(a, b)| a.lerp(b, (height - a.y) / (b.y - a.y)))).map_or(0.0, |cut| cut.size().x)
}

/// The fraction of its height that is head: down to the neck, or else to the shoulders. A body with neither has none.
fn head_fraction(triangles: &[Triangle], height: f32) -> f32 {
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
