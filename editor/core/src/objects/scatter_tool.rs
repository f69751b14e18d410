//! Paints many copies of billboards and props, and erases them.

use std::{
    collections::BTreeSet,
    f32::consts::{PI, TAU},
};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
};

use crate::{
    Session,
    document::{Gesture, KindKey},
    objects::{copy_paste, round_to_step, transform::SCALES},
    tools::{
        Phase, Pointer, Tool,
        overlay::{BRUSH, ERASER, Overlay},
        picking::Ray,
    },
};

const GESTURE: Gesture = Gesture::new("Scatter");
/// Keeps a wide, dense brush from stalling the editor.
const MAX_TRIES_PER_DAB: f32 = 400.0;
/// How near two copies may come, as a share of their distance in an even grid of the same density.
const MIN_SPACING: f32 = 0.72;
/// Nothing is scattered under a solid that is within this many metres of the ground.
const HEADROOM: f32 = 30.0;
/// Metres above or below the brush within which a built floor is painted on.
const FLOOR_STEP: f32 = 0.6;

pub struct Scatter {
    /// Each copy is one of these. With none, the brush only erases.
    pub mix: Vec<Object>,
    pub radius: f32,
    /// Copies to 100 square metres. Painting again adds no more than that.
    pub density: f32,
    /// The least and most that a copy is scaled by.
    pub sizes: (f32, f32),
    /// The most degrees that a copy is turned, either way.
    pub turn: f32,
    /// The gentlest and steepest ground, in degrees.
    pub slopes: (f32, f32),
    /// Props tilt with the ground.
    pub leans: bool,
    /// Swaps what Shift does.
    pub erases: bool,
    random: fastrand::Rng,
}

impl Default for Scatter {
    fn default() -> Self {
        Self {
            mix: Vec::new(),
            radius: 8.0,
            density: 3.0,
            sizes: (0.75, 1.3),
            turn: 180.0,
            slopes: (0.0, 32.0),
            leans: false,
            erases: false,
            random: fastrand::Rng::with_seed(1),
        }
    }
}

impl Scatter {
    pub const DENSITIES: std::ops::RangeInclusive<f32> = 0.05..=400.0;

    pub fn holds(&self, kind: &ObjectKind) -> bool {
        self.mix.iter().any(|object| KindKey::of(&object.kind) == KindKey::of(kind))
    }

    /// Paints only this from now on, as thickly as suits its width.
    pub fn choose(&mut self, object: Object, width: f32) {
        let apart = if matches!(object.kind, ObjectKind::Prop(_)) { width * 2.0 + 3.0 } else { (width * 1.2).max(1.2) };
        self.density =
            round_to_step(100.0 / (apart * apart), 0.05).clamp(*Self::DENSITIES.start(), *Self::DENSITIES.end());
        self.mix = vec![object];
    }

    /// Adds it to the mix, or takes it out.
    pub fn toggle(&mut self, object: Object) {
        if self.holds(&object.kind) {
            self.mix.retain(|held| KindKey::of(&held.kind) != KindKey::of(&object.kind));
        } else {
            self.mix.push(object);
        }
    }

    fn near(session: &Session, centre: Vec2, radius: f32) -> impl Iterator<Item = (Id, &Object)> {
        session.document.near(centre, radius).filter_map(|id| Some((id, session.document.level().objects.get(&id)?)))
    }

    fn is_valid_position(&self, session: &Session, position: Vec3) -> bool {
        let (level, place) = (session.document.level(), position.xz());
        let slope = level.terrain.normal_at(place.x, place.y).y.min(1.0).acos().to_degrees();
        // A ray from above also finds holes, where it meets no ground.
        let is_open = || {
            let hit = session.world().raycast(position + Vec3::Y * HEADROOM, Vec3::NEG_Y, HEADROOM + 0.5);
            hit.is_some_and(|hit| hit.object.is_none())
        };
        place == place.clamp(Vec2::ZERO, level.terrain.size())
            && (self.slopes.0..=self.slopes.1).contains(&slope)
            && level.environment.water.is_none_or(|water| position.y > water)
            && is_open()
    }

    /// The middle of the brush, and whether that is on a built floor instead of the ground.
    fn aim(session: &Session, pointer: &Pointer) -> Option<(Vec3, bool)> {
        let Ray { origin, direction } = pointer.ray;
        let hit = session.raycast(origin, direction, |id| !is_floor(session, id))?;
        Some((origin + direction * hit.distance, hit.object.is_some()))
    }

    /// The built floor at about this height, where it is clear of walls and props.
    fn on_floor(session: &Session, near: Vec3) -> Option<Vec3> {
        let hit = session.raycast(near + Vec3::Y * FLOOR_STEP, Vec3::NEG_Y, |_| false)?;
        let is_clear = hit.normal.y > 0.7 && hit.distance < FLOOR_STEP * 2.0 && is_floor(session, hit.object?);
        is_clear.then(|| near + Vec3::Y * (FLOOR_STEP - hit.distance))
    }

    fn paint(&mut self, session: &mut Session, centre: Vec3, is_built: bool) {
        let (height, centre) = (centre.y, centre.xz());
        let wanted = self.density * 0.01 * PI * self.radius * self.radius;
        let apart = MIN_SPACING * (100.0 / self.density).sqrt();
        let mut count = Self::near(session, centre, self.radius).filter(|(_, it)| self.holds(&it.kind)).count();
        for _ in 0..wanted.ceil().min(MAX_TRIES_PER_DAB) as usize {
            let place = centre + Vec2::from_angle(self.random.f32() * TAU) * self.random.f32().sqrt() * self.radius;
            let position = Vec3::new(place.x, session.document.level().terrain.height_at(place.x, place.y), place.y);
            let has_room = || !Self::near(session, place, apart).any(|(_, object)| self.holds(&object.kind));
            let spot = || match is_built {
                true => Self::on_floor(session, position.with_y(height)),
                false => self.is_valid_position(session, position).then_some(position),
            };
            if let Some(position) = ((count as f32) < wanted && has_room()).then(spot).flatten() {
                let copy = self.copy_at(session, position, is_built);
                session.document.edit(GESTURE).add_object(copy);
                count += 1;
            }
        }
    }

    fn copy_at(&mut self, session: &Session, position: Vec3, fixed: bool) -> Object {
        let original = &self.mix[self.random.usize(..self.mix.len())];
        let size = self.sizes.0 + (self.sizes.1 - self.sizes.0) * self.random.f32();
        let scale = (original.scale * size).map(|it| round_to_step(it, 0.01).clamp(*SCALES.start(), *SCALES.end()));
        let rotation = Vec3::Y * round_to_step((self.random.f32() * 2.0 - 1.0) * self.turn, 1.0);
        let mut copy = Object { position, rotation, scale, fixed, ..original.clone() };
        if self.leans && !fixed && matches!(copy.kind, ObjectKind::Prop(_)) {
            let up = session.document.level().terrain.normal_at(position.x, position.z);
            copy.set_orientation(Quat::from_rotation_arc(Vec3::Y, up) * copy.orientation());
            copy.rotation = copy.rotation.map(|degrees| round_to_step(degrees, 0.1));
        }
        copy
    }

    /// Takes copies of the mix; with `all`, any billboard and any loose prop that plays no part in the game.
    fn erase(&self, session: &mut Session, centre: Vec2, all: bool) {
        let is_scenery = |object: &Object| match object.kind {
            ObjectKind::Billboard(_) => true,
            ObjectKind::Prop(_) => {
                !object.fixed && !object.is_dynamic() && object.name.is_empty() && object.group.is_empty()
            }
            ObjectKind::Enemy(_)
            | ObjectKind::Pickup(_)
            | ObjectKind::Light(_)
            | ObjectKind::Interior(_)
            | ObjectKind::Emitter(_)
            | ObjectKind::Decal(_)
            | ObjectKind::Sound(_)
            | ObjectKind::Zone
            | ObjectKind::Ladder
            | ObjectKind::Start
            | ObjectKind::Exit => false,
        };
        let is_erased = |object: &Object| {
            !object.hidden && !object.locked && (self.holds(&object.kind) || (all && is_scenery(object)))
        };
        let ids: BTreeSet<Id> =
            Self::near(session, centre, self.radius).filter(|(_, it)| is_erased(it)).map(|it| it.0).collect();
        if !ids.is_empty() {
            copy_paste::remove(&mut session.document.edit(GESTURE), &ids);
        }
    }
}

/// Rooms can be scattered in, and any brushwork where there is no ground.
fn is_floor(session: &Session, id: Id) -> bool {
    let level = session.document.level();
    level.objects.get(&id).is_some_and(|it| it.as_room().is_some() || level.terrain.is_absent && it.is_brushwork())
}

impl Tool for Scatter {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        if phase == Phase::Release {
            return session.document.finish();
        }
        let Some((centre, is_built)) = Self::aim(session, pointer) else { return };
        if pointer.invert != self.erases {
            self.erase(session, centre.xz(), pointer.smooth || self.mix.is_empty());
        } else if !self.mix.is_empty() {
            self.paint(session, centre, is_built);
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if let Some((centre, _)) = Self::aim(session, pointer) {
            let colour = if pointer.invert != self.erases { ERASER } else { BRUSH };
            overlay.ring_on_ground(&session.document.level().terrain, centre, self.radius, colour);
        }
    }
}
