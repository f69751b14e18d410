//! The level that is being built. It runs along +Z, with X across it, until `finish` turns it.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};
use ridgeline_formats::project::{
    Id, Level, Terrain,
    definitions::Items,
    object::{DoorMotion, Object, ObjectKind, OpenMode, Pickup, Prop},
    story::{Action, Condition, Target, Trigger, TriggerEvent},
};

/// Metres a second.
pub(super) const WALK: f32 = 5.5;
pub(super) const RUN: f32 = 8.5;
/// Out of reach from the highest thing that can be stood on.
pub(super) const WALL_HEIGHT: f32 = 9.0;
pub(super) const WALL_THICKNESS: f32 = 0.5;
pub(super) const POOL_DEPTH: f32 = 3.5;
/// The length of a pool's sloping ends, which can be walked up.
pub(super) const POOL_RAMP: f32 = 5.0;
/// The clear ground before each stage.
const LOBBY: f32 = 4.0;

pub(super) struct Builder {
    pub(super) level: Level,
    pub(super) random: fastrand::Rng,
    pub(super) width: f32,
    /// How far along the level has been built.
    pub(super) z: f32,
    /// Whether this stage must be impossible.
    pub(super) broken: bool,
    pub(super) pool: Option<Range<f32>>,
    pub(super) ways: Vec<&'static str>,
}

pub(super) fn equals(name: &str, value: i32) -> Condition {
    Condition::Equals(name.into(), value)
}

pub(super) fn not(condition: Condition) -> Condition {
    Condition::Not(condition.into())
}

pub(super) fn set(name: &str, value: i32) -> Action {
    Action::Set(name.into(), value)
}

pub(super) fn health(health: f32) -> Items {
    Items { health, ..Items::default() }
}

pub(super) fn around(middle: f32, size: f32) -> Range<f32> {
    middle - size / 2.0..middle + size / 2.0
}

impl Builder {
    pub(super) fn new(mut random: fastrand::Rng) -> Self {
        let width = f32::from(random.u8(32..=40));
        let mut builder =
            Self { level: Level::default(), random, width, z: 0.0, broken: false, pool: None, ways: Vec::new() };
        let place = vec3(builder.any_x(), 0.0, 2.0);
        let start = builder.add("", ObjectKind::Start, place);
        builder.object(start).rotation.y = 180.0;
        builder
    }

    /// A stage has its own random numbers, so that breaking one leaves the rest alone.
    pub(super) fn begin_stage(&mut self, random: fastrand::Rng, broken: bool) {
        (self.random, self.broken, self.z) = (random, broken, self.z.ceil() + LOBBY);
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    /// Picks a variant, and notes it for the report.
    pub(super) fn way(&mut self, ways: &[&'static str]) -> &'static str {
        let way = self.pick(ways);
        self.ways.push(way);
        way
    }

    pub(super) fn any_x(&mut self) -> f32 {
        self.between(4.0, self.width - 4.0)
    }

    /// Past both edges of the map.
    pub(super) fn across(&self) -> Range<f32> {
        -1.0..self.width + 1.0
    }

    /// Takes the next stretch of the level.
    pub(super) fn advance(&mut self, length: f32) -> Range<f32> {
        self.z += length;
        self.z - length..self.z
    }

    /// Takes a stretch, and returns up to six places in it that are 4 m or more apart.
    pub(super) fn room(&mut self, count: usize) -> Vec<Vec3> {
        let (length, column) = (self.between(7.0, 12.0), self.width / count as f32);
        let along = self.advance(length);
        let place = |index| {
            let x = column * index as f32 + self.between(2.0, column - 2.0);
            vec3(x, 0.0, self.between(along.start + 2.0, along.end - 3.0))
        };
        let mut places: Vec<_> = (0..count).map(place).collect();
        self.random.shuffle(&mut places);
        places
    }

    /// A place just past the last wall, where the stage before it can't get at it.
    pub(super) fn beyond(&mut self) -> Vec3 {
        vec3(self.any_x(), 0.0, self.z + 3.0)
    }

    fn next_id(&self) -> Id {
        Id(self.level.last_id().0 + 1)
    }

    pub(super) fn add(&mut self, name: &str, kind: ObjectKind, place: Vec3) -> Id {
        let id = self.next_id();
        self.level.objects.insert(id, Object { name: name.into(), ..Object::new(kind, place) });
        id
    }

    pub(super) fn object(&mut self, id: Id) -> &mut Object {
        self.level.objects.get_mut(&id).unwrap()
    }

    pub(super) fn prop(&mut self, id: Id) -> &mut Prop {
        let ObjectKind::Prop(prop) = &mut self.object(id).kind else { panic!("{id:?} is no prop") };
        prop
    }

    fn fill(&mut self, name: &str, kind: ObjectKind, [x, y, z]: [Range<f32>; 3]) -> Id {
        let id = self.add(name, kind, vec3(x.start.midpoint(x.end), y.start, z.start.midpoint(z.end)));
        let object = self.object(id);
        (object.scale, object.fixed) = (vec3(x.end - x.start, y.end - y.start, z.end - z.start), true);
        id
    }

    pub(super) fn block(&mut self, name: &str, x: Range<f32>, y: Range<f32>, z: Range<f32>) -> Id {
        self.fill(name, ObjectKind::Prop(Prop { shape: Some(Box::default()), ..Prop::default() }), [x, y, z])
    }

    pub(super) fn zone(&mut self, name: &str, x: Range<f32>, y: Range<f32>, z: Range<f32>) -> Id {
        self.fill(name, ObjectKind::Zone, [x, y, z])
    }

    /// Too tall to jump onto.
    pub(super) fn switch(&mut self, name: &str, place: Vec3) -> Id {
        self.block(name, around(place.x, 0.4), 0.0..1.4, around(place.z, 0.4))
    }

    pub(super) fn pickup(&mut self, name: &str, kind: &str, place: Vec3) -> Id {
        self.add(name, ObjectKind::Pickup(Pickup { kind: kind.into() }), place)
    }

    /// A wall across the map, standing at `base`, with one opening. Returns its pieces.
    pub(super) fn wall(&mut self, base: f32, x: Range<f32>, y: Range<f32>) -> Vec<Id> {
        let (along, across) = (self.advance(WALL_THICKNESS), self.across());
        let pieces = [
            ("Wall", across.start..x.start, base..WALL_HEIGHT),
            ("Wall", x.end..across.end, base..WALL_HEIGHT),
            ("Sill", x.clone(), base..y.start),
            ("Lintel", x, y.end..WALL_HEIGHT),
        ];
        let pieces = pieces.into_iter().filter(|(_, _, y)| !y.is_empty());
        pieces.map(|(name, x, y)| self.block(name, x, y, along.clone())).collect()
    }

    /// Leaves ground to land on, and ends the stage with an open doorway.
    pub(super) fn doorway(&mut self) {
        self.advance(4.0);
        let x = around(self.any_x(), self.between(2.0, 4.0));
        self.wall(0.0, x, 0.0..3.0);
    }

    /// A wall with a door at `x` that only a trigger opens.
    pub(super) fn gate_at(&mut self, x: f32, seconds: f32) -> Id {
        let (name, width) = (self.pick(&["Gate", "Hatch", "Portcullis", "Shutter"]), self.between(2.0, 3.0));
        self.wall(0.0, around(x, width), 0.0..3.0);
        let gate = self.block(name, around(x, width), 0.0..3.0, around(self.z - WALL_THICKNESS / 2.0, 0.3));
        let slide = self.pick(&[Vec3::Y * 3.0, Vec3::X * width, Vec3::NEG_X * width]);
        let motion = DoorMotion { slide, seconds, opens: OpenMode::ByTrigger, ..DoorMotion::default() };
        self.prop(gate).motion = Some(motion.into());
        gate
    }

    /// A gate anywhere, and the action that clears it for good.
    pub(super) fn gate(&mut self) -> (Id, Action) {
        let (x, seconds) = (self.any_x(), self.between(0.5, 2.5));
        let gate = self.gate_at(x, seconds);
        if self.random.u8(..4) > 0 {
            return (gate, Action::Open(Target::Object(gate)));
        }
        let prop = self.prop(gate);
        (prop.motion, prop.removable) = (None, true);
        (gate, Action::Remove(Target::Object(gate)))
    }

    pub(super) fn once(&mut self, when: TriggerEvent, conditions: &[Condition], actions: &[Action]) -> Id {
        let (id, conditions, actions) = (self.next_id(), conditions.to_vec(), actions.to_vec().into());
        self.level.triggers.insert(id, Trigger { when, conditions, actions, ..Trigger::default() });
        id
    }

    pub(super) fn every(&mut self, when: TriggerEvent, conditions: &[Condition], actions: &[Action]) -> Id {
        let id = self.once(when, conditions, actions);
        self.level.triggers.entry(id).and_modify(|trigger| trigger.repeats = true);
        id
    }

    /// Adds the exit and the ground, and turns the level to run along any axis.
    pub(super) fn finish(mut self) -> Level {
        let exit = [around(self.any_x(), 2.0), 0.0..3.0, self.advance(2.0)];
        self.fill("Exit", ObjectKind::Exit, exit);
        let (width, length, turns) = (self.width, self.z + 1.0, self.random.u8(..4));
        let (size, corner, ahead) = match turns {
            0 => (vec2(width, length), Vec2::ZERO, Vec2::Y),
            1 => (vec2(length, width), vec2(0.0, width), Vec2::X),
            2 => (vec2(width, length), vec2(width, length), Vec2::NEG_Y),
            _ => (vec2(length, width), vec2(length, 0.0), Vec2::NEG_X),
        };
        for object in self.level.objects.values_mut() {
            let place = corner - ahead.perp() * object.position.x + ahead * object.position.z;
            object.position = vec3(place.x, object.position.y, place.y);
            object.rotation.y = (object.rotation.y + f32::from(turns) * 90.0) % 360.0;
        }
        let height = |place: Vec2| {
            let z = (place - corner).dot(ahead);
            let inside = self.pool.as_ref().map_or(0.0, |pool| (z - pool.start).min(pool.end - z));
            -POOL_DEPTH * (inside / POOL_RAMP).clamp(0.0, 1.0)
        };
        self.level.terrain = Terrain::shaped(size.x as usize + 1, size.y as usize + 1, 1.0, (-64.0, 256.0), height);
        self.level
    }
}
