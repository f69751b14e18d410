//! A whole new terrain: made off the UI thread, then put in the level as one step.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Heights, Id, Level, Region, Terrain, Visit, object::ObjectKind, visit::Field};

use crate::{
    document::{Document, Transaction},
    plan::terrain_cuts::cells_of,
};

/// Gets the fraction of a long task that is done, and returns false to cancel it.
pub type ProgressFn<'a> = &'a dyn Fn(f32) -> bool;

/// Where an object or waypoint is, unless it is fixed and so ignores the ground, or there is none.
pub(crate) fn ground_follower_position(level: &Level, id: Id) -> Option<Vec3> {
    let object = level.objects.get(&id).map(|object| (object.position, object.fixed));
    let (position, fixed) = object.or_else(|| level.waypoints.get(&id).map(|point| (point.position, point.fixed)))?;
    (!fixed && !level.terrain.is_absent).then_some(position)
}

/// Maps positions on the old terrain to the new.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mapping {
    pub scale: Vec2,
    pub shift: Vec2,
}

impl Mapping {
    pub(super) const IDENTITY: Self = Self { scale: Vec2::ONE, shift: Vec2::ZERO };

    pub(super) fn backwards(self, point: Vec2) -> Vec2 {
        (point - self.shift) / self.scale
    }
}

pub struct TerrainReplacement {
    pub(super) name: &'static str,
    pub(super) terrain: Terrain,
    pub(super) mapping: Mapping,
    pub(super) needs_sea: bool,
    is_new_land: bool,
}

impl TerrainReplacement {
    /// Items keep their spacing in the middle of a larger map, and close up to fit a smaller one.
    pub(super) fn centred(name: &'static str, before: &Terrain, mut terrain: Terrain) -> Self {
        if before.is_absent {
            terrain.layers = super::default_layers();
        }
        let scale = (terrain.size() / before.size()).min(Vec2::ONE);
        let shift = ((terrain.size() - before.size()).max(Vec2::ZERO) * 0.5 / terrain.cell).floor() * terrain.cell;
        Self { name, terrain, mapping: Mapping { scale, shift }, needs_sea: false, is_new_land: true }
    }

    /// The land that was there, on another grid.
    pub(super) fn mapped(name: &'static str, terrain: Terrain, mapping: Mapping) -> Self {
        Self { name, terrain, mapping, needs_sea: false, is_new_land: false }
    }

    pub fn is_new_land(&self) -> bool {
        self.is_new_land
    }

    /// Where a point of the old level is now, if it keeps its height.
    pub fn moved(&self, point: Vec3) -> Vec3 {
        point.with_xz(point.xz() * self.mapping.scale + self.mapping.shift)
    }

    /// Moves every position in the level along with the map, and up or down with the ground unless it is fixed.
    pub fn apply(&self, document: &mut Document) {
        document.step(self.name, |edit| self.put(edit));
    }

    pub(super) fn put(&self, edit: &mut Transaction) {
        let before = edit.level();
        let mut level = before.mapped(|field| {
            if let Field::Position(point) = field {
                let now = self.moved(*point);
                let rise = self.terrain.height_at(now.x, now.z) - before.terrain.height_at(point.x, point.z);
                *point = if before.terrain.is_absent { now } else { now + Vec3::Y * rise };
            }
        });
        for (id, object) in level.objects.iter_mut().filter(|(_, object)| object.fixed) {
            object.position.y = before.objects[id].position.y;
        }
        for (id, waypoint) in level.waypoints.iter_mut().filter(|(_, waypoint)| waypoint.fixed) {
            waypoint.position.y = before.waypoints[id].position.y;
        }
        if self.needs_sea {
            level.environment.water = Some(0.0);
        }
        level.terrain = self.terrain.clone();
        self.close_cuts(&before.terrain, &mut level);
        edit.set_level(level);
    }

    /// The holes that cellars had cut are on the old grid, and will be cut again on the new.
    fn close_cuts(&self, before: &Terrain, level: &mut Level) {
        let props = level.objects.values_mut().filter_map(|object| {
            if let ObjectKind::Prop(prop) = &mut object.kind { prop.cuts_terrain.as_deref_mut() } else { None }
        });
        let stretch = Mapping { scale: self.terrain.size() / before.size(), ..Mapping::IDENTITY };
        let Mapping { scale, shift } = if self.is_new_land { stretch } else { self.mapping };
        for cut in props {
            for [x, z] in cells_of(cut, before) {
                let corner = |step: f32| (Vec2::new(x as f32, z as f32) + step) * before.cell * scale + shift;
                for [x, z] in level.terrain.cells_within(corner(0.0), corner(1.0)).into_iter().flat_map(Region::points)
                {
                    level.terrain.holes.set(x, z, 0);
                }
            }
            cut.cells.clear();
        }
    }
}

/// As `Heights::from_fn`, but none if `progress` cancelled it.
pub(super) fn heights_from_fn(
    [width, depth]: [usize; 2],
    progress: ProgressFn,
    mut sample: impl FnMut(usize, usize) -> u16,
) -> Option<Heights> {
    let mut is_running = true;
    let heights = Heights::from_fn(width, depth, |x, z| {
        is_running &= x > 0 || progress(z as f32 / depth as f32);
        if is_running { sample(x, z) } else { 0 }
    });
    is_running.then_some(heights)
}
