//! A model's import transform, bounds and automatic collider.

use glam::{Affine3A, Mat3, Vec3};

use super::{BoneName, ClipRole, Model, roles::split_words};
use crate::{
    bounds::{Aabb, BoundingSphere},
    import_settings::{Axis, ColliderKind, ImportSettings, Origin},
};

/// Names of models that are walked in, on or under, and so need a mesh collider whatever their size.
const WALKABLE_NAMES: [&str; 12] =
    ["house", "building", "room", "hut", "stairs", "stair", "ramp", "bridge", "arch", "archway", "doorway", "tunnel"];

/// The up and facing directions, which are always at right angles.
type Axes = (Vec3, Vec3);

pub(super) fn axes(settings: &ImportSettings, (usual_up, usual_facing): (Axis, Axis)) -> Axes {
    let up = settings.up.unwrap_or(usual_up).direction();
    let likely = if up.y == 0.0 { Axis::MinusY } else { Axis::Z };
    let facings = settings.facing.into_iter().chain([usual_facing, likely]).map(Axis::direction);
    (up, facings.into_iter().find(|facing| facing.dot(up) == 0.0).unwrap_or(Vec3::X))
}

/// `resting` is the box around the model in the file's space.
pub(super) fn placement(model: &Model, resting: Option<Aabb>, axes: Axes, metres: f32, origin: Origin) -> Affine3A {
    let (up, facing) = axes;
    let turned = Affine3A::from_mat3(Mat3::from_cols(facing.cross(up), up, -facing).transpose() * metres);
    let Some(bounds) = resting.map(|resting| resting.transformed(&turned)) else { return turned };
    let base = bounds.centre().with_y(bounds.min.y);
    // A character's weapon or tail would pull the middle of its bounds off its feet.
    let below_origin = Vec3::ZERO.with_y(bounds.min.y);
    let is_over_origin = below_origin.clamp(bounds.min, bounds.max) == below_origin;
    let anchor = match origin {
        Origin::Automatic if is_over_origin && !model.clips.is_empty() => below_origin,
        Origin::Automatic | Origin::Base => base,
        Origin::Feet => match model.leg_bounds().map(|legs| legs.transformed(&turned)) {
            Some(legs) if is_over_origin => Vec3::Y * legs.min.y,
            Some(legs) => legs.centre().with_y(legs.min.y),
            None => base,
        },
        Origin::Centre => bounds.centre(),
        Origin::AsInFile => Vec3::ZERO,
    };
    Affine3A::from_translation(-anchor) * turned
}

impl Model {
    /// The resting vertices of what can be seen, or of all meshes if nothing can, in the file's space.
    pub(super) fn visible_positions(&self) -> Vec<Vec3> {
        let any_visible = self.meshes.iter().any(|mesh| mesh.visible);
        self.rest_positions(self.meshes.iter().filter(|mesh| mesh.visible || !any_visible))
    }

    /// Around the resting vertices that follow its legs, in the file's space.
    fn leg_bounds(&self) -> Option<Aabb> {
        let legs = &self.bones_from(BoneName::is_leg);
        Aabb::from_points(self.meshes.iter().filter(|mesh| mesh.visible).flat_map(|mesh| {
            let points = self.rest_positions([mesh].into_iter()).into_iter().enumerate();
            points.filter(move |(at, _)| mesh.main_bone(*at).is_some_and(|bone| legs[bone])).map(|(_, point)| point)
        }))
    }

    pub(super) fn update_bounds(&mut self, mut outline: Vec<Vec3>) {
        outline.iter_mut().for_each(|point| *point = self.placement.transform_point3(*point));
        self.bounds = Aabb::from_points(outline.iter().copied());
        self.sphere = BoundingSphere::from_points(&outline);
    }

    /// `marked` says that the artist named meshes for collision.
    pub(super) fn choose_collider(&mut self, wanted: ColliderKind, name: &str, marked: bool) {
        let size = self.bounds.map_or(Vec3::ZERO, Aabb::size);
        let (long, short) = (size.x.max(size.z), size.x.min(size.z));
        let large = (long >= 2.5 && size.y >= 2.2) || short >= 3.0;
        let named = split_words(name).iter().any(|word| WALKABLE_NAMES.contains(&word.as_str()));
        let morphs = self.bones.is_empty();
        let is_character = self.clips.iter().any(|clip| morphs || clip.role.is_some_and(|role| role != ClipRole::Idle));
        self.volume = match wanted {
            ColliderKind::Automatic if !self.meshes.iter().any(|mesh| mesh.solid) => ColliderKind::None,
            ColliderKind::Automatic if marked || ((large || named) && !is_character) => ColliderKind::Mesh,
            ColliderKind::Automatic => ColliderKind::Box,
            chosen => chosen,
        };
    }
}
