//! Measures a posed model by its surface.

use glam::Vec3;
use ridgeline_formats::model::{Mesh, Model, Pose};

pub(super) type Triangle = [Vec3; 3];

pub(super) fn triangles(model: &Model, pose: &Pose) -> Vec<Triangle> {
    triangles_where(model, pose, |_, _| true)
}

/// `is_wanted` is given each triangle's mesh and the bone that it follows.
pub(super) fn triangles_where(
    model: &Model,
    pose: &Pose,
    is_wanted: impl Fn(&Mesh, Option<usize>) -> bool,
) -> Vec<Triangle> {
    let mut found = Vec::new();
    for mesh in model.meshes.iter().filter(|mesh| mesh.visible) {
        let points = model.positions(mesh, pose);
        let wanted = mesh.triangles.iter().filter(|corners| is_wanted(mesh, mesh.main_bone(corners[0] as usize)));
        found.extend(wanted.map(|corners| corners.map(|corner| points[corner as usize])));
    }
    found.retain(|corners| corners.iter().all(|corner| corner.is_finite()));
    found
}

/// Where each bone is, in the object's space.
pub(super) fn joints(model: &Model, pose: &Pose) -> Vec<Vec3> {
    model.bone_transforms(pose).iter().map(|bone| model.placement.transform_point3(bone.translation.into())).collect()
}

/// The value of `measure` below which `fraction` of the area lies.
pub(super) fn quantile(triangles: &[Triangle], measure: fn(Vec3) -> f32, fraction: f32) -> f32 {
    let mut weighted: Vec<_> =
        sample_surface(triangles).into_iter().map(|(point, area)| (measure(point), area)).collect();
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
pub(super) fn sample_surface(triangles: &[Triangle]) -> Vec<(Vec3, f32)> {
    let spread = |&[a, b, c]: &Triangle| {
        let (middle, area) = ((a + b + c) / 3.0, (b - a).cross(c - a).length() / 14.0);
        [a, b, c, (a + b) * 0.5, (b + c) * 0.5, (c + a) * 0.5, middle].map(|point| (point.lerp(middle, 0.2), area))
    };
    triangles.iter().flat_map(spread).collect()
}
