//! The named pieces of a model, and what their names say about collision.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};

use super::Model;
use crate::{bounds::Aabb, import_settings::ColliderKind};

#[derive(Clone, Copy, PartialEq)]
enum Suffix {
    Col,
    ColOnly,
    NoCol,
}

/// Splits `wall-col.001` into `wall.001` and its suffix.
fn split_suffix(name: &str) -> Option<(String, Suffix)> {
    let word = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || ". ".contains(letter));
    let (base, suffix) = word.rsplit_once(['-', '_'])?;
    let suffix = match suffix.to_ascii_lowercase().as_str() {
        "col" | "convcol" => Suffix::Col,
        "colonly" | "convcolonly" => Suffix::ColOnly,
        "nocol" => Suffix::NoCol,
        _ => return None,
    };
    Some((format!("{base}{}", &name[word.len()..]), suffix))
}

/// Returns whether any name has a suffix. If there is a `wall` too, `wall-col` becomes that part's invisible collider.
pub(super) fn apply_collision_suffixes(model: &mut Model) -> bool {
    if model.parts.iter().all(|part| split_suffix(&part.name).is_none()) {
        return false;
    }
    let names: BTreeSet<String> = model.parts.iter().map(|part| part.name.clone()).collect();
    let collider_for = |name: &str| {
        let (base, suffix) = split_suffix(name)?;
        (suffix != Suffix::NoCol && names.contains(&base)).then_some(base)
    };
    let replaced: BTreeSet<String> = names.iter().filter_map(|name| collider_for(name)).collect();
    for mesh in &mut model.meshes {
        let suffix = split_suffix(&mesh.name).map(|(_, suffix)| suffix);
        mesh.solid = suffix != Some(Suffix::NoCol) && !replaced.contains(&mesh.name);
        mesh.visible = suffix != Some(Suffix::ColOnly);
        if let Some(base) = collider_for(&mesh.name) {
            (mesh.name, mesh.visible) = (base, false);
        }
    }
    model.parts.retain(|part| collider_for(&part.name).is_none());
    true
}

impl Model {
    /// Where a part's pivot lies in the whole model's object space: place the part there and it is as in the whole.
    pub fn part_position(&self, name: &str) -> Option<Vec3> {
        let pivot = self.parts.iter().find(|part| part.name == name)?.pivot?;
        Some(self.placement.transform_point3(pivot))
    }

    /// Gives a pivot at its base to each part that has none, or just the file's origin somewhere outside it.
    pub(super) fn assign_missing_pivots(&mut self, up: Vec3) {
        let (frames, skin) = self.rest_pose();
        let mut points = Vec::new();
        let mut boxes = BTreeMap::<&str, Aabb>::new();
        for mesh in &self.meshes {
            points.clear();
            mesh.pose_into(&mut points, &frames, &skin);
            if let Some(around) = Aabb::from_points(points.iter().copied()) {
                boxes.entry(&mesh.name).and_modify(|all| *all = all.union(around)).or_insert(around);
            }
        }
        self.parts.retain_mut(|part| {
            let Some(bounds) = boxes.get(part.name.as_str()) else { return false };
            let is_far = Vec3::ZERO.clamp(bounds.min, bounds.max).length() > bounds.size().length() * 0.1;
            if part.pivot.is_none_or(|pivot| pivot == Vec3::ZERO && is_far) {
                part.pivot = Some(bounds.centre() - up * bounds.size() * 0.5);
            }
            true
        });
    }

    /// One part as a model of its own, with its pivot at the origin.
    pub(crate) fn part(&self, name: &str, volume: ColliderKind) -> Option<Self> {
        let part = self.parts.iter().find(|part| part.name == name)?;
        let mut model = Self {
            meshes: self.hidden_meshes.iter().chain(&self.meshes).filter(|mesh| mesh.name == name).cloned().collect(),
            materials: self.materials.clone(),
            bones: self.bones.clone(),
            clips: self.clips.clone(),
            animation: self.animation.clone(),
            resting_clip: self.resting_clip,
            placement: Affine3A::from_translation(-self.part_position(name)?) * self.placement,
            parts: vec![part.clone()],
            ..Self::default()
        };
        model.update_bounds(model.visible_positions());
        model.choose_collider(volume, name, self.parts_collide_as_meshes);
        Some(model)
    }
}
