//! The brushes of an object. Shapes and rooms are ways of making them, and nothing past here tells the three apart.

use std::borrow::Cow;

use glam::{DAffine3, DQuat, EulerRot, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Id,
    object::{Object, ObjectKind, Prop},
    room::Room,
};
use crate::{
    bounds::Aabb,
    brush::{Brush, Brushes},
};

/// The hole that an object keeps open in the terrain. The editor cuts it again whenever either changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainCut {
    /// The cells that were cut for it, as runs along X: the first cell's X and Z, and how many.
    pub cells: Vec<[u32; 3]>,
    /// The object that stands in for the parts of those cells that lie outside it.
    pub rim: Id,
}

impl Prop {
    /// Whether it is a shape, a room or plain brushes, and so has no model file.
    pub fn is_brushwork(&self) -> bool {
        self.shape.is_some() || self.room.is_some() || !self.brushes.is_empty()
    }
}

impl Object {
    /// Of brushes in the level's space. None if there are none that are thick enough.
    pub fn from_brushes(brushes: &[Brush]) -> Option<Self> {
        Self { fixed: true, ..Self::new(ObjectKind::Prop(Prop::default()), Vec3::ZERO) }.with_brushes(brushes)
    }

    /// A room whose outline is measured from `position`, which is on its floor.
    pub fn room(room: Room, position: Vec3) -> Self {
        let kind = ObjectKind::Prop(Prop { room: Some(room.into()), ..Prop::default() });
        Self { fixed: true, ..Self::new(kind, position) }
    }

    pub fn as_room(&self) -> Option<&Room> {
        if let ObjectKind::Prop(prop) = &self.kind { prop.room.as_deref() } else { None }
    }

    /// Whether it is a shape, a room or plain brushes.
    pub fn is_brushwork(&self) -> bool {
        matches!(&self.kind, ObjectKind::Prop(prop) if prop.is_brushwork())
    }

    /// Its brushes in its own space, before its scale.
    pub fn local_brushes(&self) -> Cow<'_, [Brush]> {
        let ObjectKind::Prop(prop) = &self.kind else { return Cow::Borrowed(&[]) };
        match (&prop.shape, &prop.room) {
            (Some(shape), _) => shape.brushes(self.scale).into(),
            (None, Some(room)) => room.brushes().into(),
            (None, None) => Cow::Borrowed(&prop.brushes),
        }
    }

    /// Round its brushes, in its own space.
    pub fn brush_bounds(&self) -> Option<Aabb> {
        self.as_shape()
            .map(|_| Aabb::UNIT)
            .or_else(|| self.local_brushes().iter().map(Brush::bounds).reduce(Aabb::union))
    }

    /// Its brushes in the level's space, as it was placed. They are drawn and edited there.
    pub fn brushes(&self) -> Vec<Brush> {
        let (scale, placement) = (DAffine3::from_scale(self.scale.as_dvec3()), self.placement());
        let place = |brush: &Brush| match self.scale == Vec3::ONE {
            true => brush.transformed(&placement),
            false => brush.stretched(&scale).transformed(&placement),
        };
        let mut brushes = Vec::from_iter(self.local_brushes().iter().map(place));
        if self.as_shape().is_some() && self.rotation != Vec3::ZERO {
            self.turn_floor_textures(&mut brushes);
        }
        brushes
    }

    /// Lays the boards of a turned shape's floor along whichever of its axes is nearest to the level's X.
    fn turn_floor_textures(&self, brushes: &mut [Brush]) {
        let axes = Vec3::AXES.map(|axis| self.orientation() * axis);
        let nearest = axes.into_iter().max_by(|a, b| a.x.abs().total_cmp(&b.x.abs())).unwrap_or(Vec3::X);
        let across = nearest * nearest.x.signum();
        for (normal, texture) in brushes.iter_mut().flat_map(Brush::textures_mut) {
            if normal.y.abs() >= 0.9999 && !texture.locked {
                texture.set_axes(normal, [across, across.cross(normal)]);
            }
        }
    }

    /// With these brushes, which are in the level's space, in place of its model, shape, room or brushes. None if there
    /// are none that are thick enough, or it is no prop.
    ///
    /// Its position goes to the middle of their base, unless a motion or a behaviour is measured from it.
    #[must_use]
    pub fn with_brushes(&self, brushes: &[Brush]) -> Option<Self> {
        let mut object = Self { scale: Vec3::ONE, ..self.clone() };
        if self.motion().is_none() && !self.has_logic() {
            let turned =
                Self { position: Vec3::ZERO, rotation: self.rotation, ..Self::new(ObjectKind::Zone, Vec3::ZERO) };
            let (turn, unturn) = (turned.placement(), turned.placement().inverse());
            let corners = brushes.iter().flat_map(Brush::corners);
            let bounds = Aabb::from_points(corners.map(|corner| unturn.transform_point3(corner.as_dvec3()).as_vec3()))?;
            let base = turn.transform_point3(bounds.centre().with_y(bounds.min.y).as_dvec3());
            object.position = ((base * 1e5).round() / 1e5 + 0.0).as_vec3();
        }
        let to_local = object.placement().inverse();
        let ObjectKind::Prop(prop) = &mut object.kind else { return None };
        prop.brushes = Brushes::from_iter(brushes.iter().map(|brush| brush.transformed(&to_local)));
        (prop.model, prop.shape, prop.room, prop.part, prop.clip) = Default::default();
        prop.motion.iter_mut().for_each(|motion| motion.pivot *= self.scale);
        (!prop.brushes.is_empty()).then_some(object)
    }

    /// Its rotation and position, in doubles so that a quarter turn leaves brushes on the grid.
    fn placement(&self) -> DAffine3 {
        let radians = self.rotation.as_dvec3().map(f64::to_radians);
        let rotation = DQuat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z);
        DAffine3::from_rotation_translation(rotation, self.position.as_dvec3())
    }
}
