//! Finds a gun's barrel from its outline, and puts it in the player's hand.

use glam::{Quat, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    model::Model,
    project::{definitions::WeaponConfig, object::orientation},
};

use super::{
    centimetres, idle_pose,
    surface::{Triangle, triangles},
};

/// A gun is made as large as fits in this, so that a pistol is not as long as a rifle.
const LARGEST: Vec3 = Vec3::new(0.3, 0.2, 0.6);
/// Where the middle of its back edge goes, level with its top.
const BACK_TOP: Vec3 = Vec3::new(0.19, -0.09, -0.3);
/// Quake's 90 degrees across a 4:3 screen, which the view models of its time were framed for.
const CLASSIC_FOV: f32 = 74.0;
/// The number of slices that a gun is measured in, along its length.
const SLICES: usize = 12;

/// Leaves a model that was made for the hand where it is. Any other is turned to point ahead and put in the right hand.
pub fn weapon(kind: &mut WeaponConfig, model: &Model) {
    let shape = triangles(model, &idle_pose(model));
    let Some(bounds) = Aabb::from_points(shape.iter().flatten().copied()) else { return };
    (kind.offset, kind.rotation, kind.scale, kind.mirrored, kind.muzzle) = (Vec3::ZERO, Vec3::ZERO, 1.0, false, None);
    if bounds.centre().y < 0.0 && bounds.centre().z < 0.0 {
        kind.field_of_view = if model.bones.is_empty() { CLASSIC_FOV } else { kind.field_of_view };
        return;
    }
    kind.rotation = aim(&shape, bounds.size());
    let turn = orientation(kind.rotation);
    let Some(outline) = Outline::new(&shape, turn) else { return };
    let whole = outline.whole;
    kind.scale = (((LARGEST / whole.size().max(Vec3::splat(1e-3))).min_element() * 1e3).round() / 1e3).max(0.001);
    kind.offset = (BACK_TOP - whole.max.with_x(whole.centre().x) * kind.scale).map(centimetres);
    let tip = outline.slice(0.0, 0.01).unwrap_or(whole).centre().with_z(whole.min.z);
    kind.muzzle = Some((turn.inverse() * tip * 1e3).round() / 1e3);
}

/// The pitch, yaw and roll that point the barrel along -Z, with the grip below.
fn aim(shape: &[Triangle], size: Vec3) -> Vec3 {
    // A pistol may be a little taller than it is long.
    let lengthwise = match (size * Vec3::new(0.9, 0.65, 1.0)).max_position() {
        0 => [Vec3::new(0.0, 90.0, 0.0), Vec3::new(0.0, -90.0, 0.0)],
        1 => [Vec3::new(-90.0, 0.0, 0.0), Vec3::new(90.0, 0.0, 0.0)],
        _ => [Vec3::ZERO, Vec3::new(0.0, 180.0, 0.0)],
    };
    let measured = |rotation: Vec3| {
        let roll = Outline::new(shape, orientation(rotation))?.roll();
        let turn = Quat::from_rotation_z(roll.to_radians()) * orientation(rotation);
        Some((turn, Outline::new(shape, turn)?.points_ahead()))
    };
    let [usual, reversed] = lengthwise.map(|rotation| measured(rotation).unwrap_or_default());
    // Where the outline says nothing, the file's own facing is believed.
    let turn = if reversed.1 > usual.1 + 0.1 { reversed.0 } else { usual.0 };
    let quarters = [0.0, 90.0, -90.0, 180.0];
    let yaws = |roll| quarters.into_iter().flat_map(move |pitch| quarters.map(|yaw| Vec3::new(pitch, yaw, roll)));
    quarters.into_iter().flat_map(yaws).find(|&it| orientation(it).dot(turn).abs() > 0.99).unwrap_or_default()
}

/// A gun that lies along Z.
struct Outline {
    triangles: Vec<Triangle>,
    whole: Aabb,
}

impl Outline {
    fn new(shape: &[Triangle], turn: Quat) -> Option<Self> {
        let triangles: Vec<Triangle> = shape.iter().map(|corners| corners.map(|corner| turn * corner)).collect();
        Some(Self { whole: Aabb::from_points(triangles.iter().flatten().copied())?, triangles })
    }

    /// Around what lies between two fractions of its length, from the front.
    fn slice(&self, from: f32, to: f32) -> Option<Aabb> {
        let [near, far] = [from, to].map(|fraction| self.whole.min.z + self.whole.size().z * fraction);
        let edges = self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let within = edges.filter(|(a, b)| a.z.max(b.z) >= near && a.z.min(b.z) <= far);
        let clipped = |a: Vec3, b: Vec3| match a.z.clamp(near, far) - a.z {
            0.0 => a,
            gap => a.lerp(b, gap / (b.z - a.z)),
        };
        Aabb::from_points(within.flat_map(|(a, b)| [clipped(a, b), clipped(b, a)]))
    }

    /// From the front.
    fn slices(&self) -> Vec<Aabb> {
        (0..SLICES).filter_map(|at| self.slice(at as f32 / SLICES as f32, (at + 1) as f32 / SLICES as f32)).collect()
    }

    /// The degrees about Z that stand it upright. A gun is alike on its left and right, and most of it is above its grip.
    fn roll(&self) -> f32 {
        let middles: Vec<Vec3> = self.slices().iter().map(|slice| slice.centre() - self.whole.centre()).collect();
        let wander = Aabb::from_points(middles.iter().copied()).map_or(Vec3::ZERO, Aabb::size);
        let lies_on_side = wander.x > wander.y * 3.0 + self.whole.size().z * 0.02;
        if lies_on_side { 90_f32.copysign(middles.iter().sum::<Vec3>().x) } else { 0.0 }
    }

    /// Above zero if the muzzle is at the front. A stock or grip is taller, narrower and lower than a muzzle.
    fn points_ahead(&self) -> f32 {
        let (slices, height) = (self.slices(), self.whole.size().y.max(1e-6));
        let (Some(front), Some(back)) = (slices.first(), slices.last()) else { return 0.0 };
        let narrowness = |end: &Aabb| end.size().y / (end.size().x + end.size().y).max(1e-6);
        let hang = |(at, slice): (usize, &Aabb)| {
            let depth = (front.min.y.min(back.min.y) - slice.min.y).max(0.0) / height;
            depth * ((at as f32 + 0.5) / slices.len() as f32 - 0.5)
        };
        (back.size().y - front.size().y + front.min.y - back.min.y) / height
            + (narrowness(back) - narrowness(front)) * 2.0
            + slices.iter().enumerate().map(hang).sum::<f32>() * 0.5
    }
}
