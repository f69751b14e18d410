//! Builds a level, one object at a time.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    assets::Assets,
    project::{
        Colour, Definitions, Id, Level,
        behaviours::Behaviour,
        definitions::Explosion,
        light::CarriedLight,
        object::{Breakable, DoorMotion, Enemy, Light, Object, ObjectKind, Patrol, Pickup, Prop},
        script::AttachedScript,
    },
};

use ridgeline_sim::World;

use super::area::Area;
use crate::random::Random;

pub(crate) struct LevelBuilder {
    pub(crate) level: Level,
    pub(crate) random: Random,
    /// Where nothing is planted.
    pub(super) no_plants: Area,
    definitions: Definitions,
    kit: Assets,
}

/// A point and the way it faces. An x and z make one on the ground; an x, height and z make one that is fixed.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    position: Vec3,
    pub(crate) yaw: f32,
    on_ground: bool,
}

impl From<[f32; 2]> for Location {
    fn from([x, z]: [f32; 2]) -> Self {
        Self { position: Vec3::new(x, 0.0, z), yaw: 0.0, on_ground: true }
    }
}

impl From<[f32; 3]> for Location {
    fn from(position: [f32; 3]) -> Self {
        Self { position: position.into(), yaw: 0.0, on_ground: false }
    }
}

impl Location {
    pub(crate) fn new(point: impl Into<Self>, yaw: f32) -> Self {
        point.into().turned(yaw)
    }

    pub(crate) fn turned(self, degrees: f32) -> Self {
        Self { yaw: self.yaw + degrees, ..self }
    }

    /// So far to its right, above it and behind it.
    pub(crate) fn at(self, right: f32, up: f32, back: f32) -> Self {
        let offset = Quat::from_rotation_y(self.yaw.to_radians()) * Vec3::new(right, up, back);
        Self { position: self.position + offset, ..self }
    }
}

/// An object that has just been placed, for setting its other properties.
pub(crate) struct ObjectBuilder<'a> {
    pub(crate) id: Id,
    pub(crate) object: &'a mut Object,
}

/// Keeps the level's text short.
pub(super) fn to_centimetres(metres: Vec3) -> Vec3 {
    (metres * 100.0).round() / 100.0 + Vec3::ZERO
}

impl LevelBuilder {
    pub(crate) fn new(random: Random, definitions: Definitions, kit: Assets) -> Self {
        Self { level: Level::default(), random, no_plants: Area::default(), definitions, kit }
    }

    /// The level as the game's rules see it.
    pub(super) fn world(&self) -> World {
        World::new(&self.level, &self.definitions, &self.kit)
    }

    pub(crate) fn next_id(&self) -> Id {
        Id(self.level.last_id().0 + 1)
    }

    pub(crate) fn ground(&self, point: Vec2) -> f32 {
        self.level.terrain.height_at(point.x, point.y)
    }

    pub(crate) fn position(&self, location: impl Into<Location>) -> Vec3 {
        let Location { position, on_ground, .. } = location.into();
        to_centimetres(position + Vec3::Y * if on_ground { self.ground(position.xz()) } else { 0.0 })
    }

    pub(super) fn is_fixed(location: Location) -> bool {
        !location.on_ground
    }

    pub(crate) fn exclude_plants(&mut self, area: &Area) {
        self.no_plants = std::mem::take(&mut self.no_plants).and(area);
    }

    pub(crate) fn add(&mut self, kind: ObjectKind, location: impl Into<Location>) -> ObjectBuilder<'_> {
        let (location, id) = (location.into(), self.next_id());
        let rotation = Vec3::Y * location.yaw.round().rem_euclid(360.0);
        let object = Object { rotation, fixed: !location.on_ground, ..Object::new(kind, self.position(location)) };
        ObjectBuilder { id, object: self.level.objects.entry(id).or_insert(object) }
    }

    /// Puts all that `build` adds in one group, so that it is selected and moved together.
    pub(crate) fn grouped<T>(&mut self, group: &str, build: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.next_id();
        let built = build(self);
        self.level.objects.range_mut(first..).for_each(|(_, object)| object.group = group.into());
        built
    }

    /// One of the kit's props, by name. Those that move are given with their extension, and play their clip.
    pub(crate) fn prop(&mut self, name: &str, location: impl Into<Location>) -> ObjectBuilder<'_> {
        let (location, moves) = (location.into(), name.ends_with(".mdl"));
        self.exclude_plants(&Area::disc(location.position, 1.2));
        let model = format!("assets/props/{name}{}", if moves { "" } else { ".3ds" }).into();
        self.add(ObjectKind::Prop(Prop { model, clip: moves.then(|| "idle".into()), ..Prop::default() }), location)
    }

    /// A prop that is not in the kit's folder of them.
    pub(crate) fn model(&mut self, path: &str, location: impl Into<Location>) -> ObjectBuilder<'_> {
        self.add(ObjectKind::Prop(Prop { model: path.into(), ..Prop::default() }), location)
    }

    /// One that was placed earlier.
    pub(crate) fn object(&mut self, id: Id) -> ObjectBuilder<'_> {
        ObjectBuilder { id, object: self.level.objects.get_mut(&id).expect("the object should have been placed") }
    }

    /// Several of a prop on the ground, each given as x, z and yaw.
    pub(crate) fn props(&mut self, name: &str, points: &[[f32; 3]]) {
        for &[x, z, yaw] in points {
            self.prop(name, Location::new([x, z], yaw));
        }
    }

    /// Each is given as x, z and scale, and is turned at random and bedded into the ground.
    pub(crate) fn rocks(&mut self, name: &str, points: &[[f32; 3]]) {
        for &[x, z, scale] in points {
            let yaw = self.random.between(0.0, 360.0);
            self.prop(name, Location::new([x, z], yaw).at(0.0, -0.15 * scale, 0.0)).scaled(scale);
        }
    }

    pub(crate) fn enemy(
        &mut self,
        kind: &str,
        group: &str,
        patrol: Patrol,
        location: impl Into<Location>,
    ) -> ObjectBuilder<'_> {
        self.add(ObjectKind::Enemy(Enemy { kind: kind.into(), patrol }), location).group(group)
    }

    /// Enemies that stand where they are put, each given as x, z and yaw.
    pub(crate) fn guards(&mut self, kind: &str, group: &str, points: &[[f32; 3]]) {
        for &[x, z, yaw] in points {
            self.enemy(kind, group, Patrol::Stand, Location::new([x, z], yaw));
        }
    }

    /// Enemies that are out of play until their group is spawned. Drones wait in the air.
    pub(crate) fn dormant_enemies(&mut self, kind: &str, group: &str, points: &[[f32; 2]]) {
        for &point in points {
            let height = if kind == "drone" { 4.0 } else { 0.0 };
            self.enemy(kind, group, Patrol::Stand, Location::from(point).at(0.0, height, 0.0)).dormant();
        }
    }

    pub(crate) fn pickup(&mut self, kind: &str, location: impl Into<Location>) -> ObjectBuilder<'_> {
        let location = location.into();
        self.exclude_plants(&Area::disc(location.position, 1.2));
        self.add(ObjectKind::Pickup(Pickup { kind: kind.into() }), location)
    }

    /// A row of pickups, from the location to its right.
    pub(crate) fn supplies(&mut self, kinds: &[&str], location: impl Into<Location>) {
        let location = location.into();
        for (index, kind) in kinds.iter().enumerate() {
            self.pickup(kind, location.at(1.1 * index as f32, 0.0, 0.0));
        }
    }

    pub(crate) fn zone(&mut self, name: &str, location: impl Into<Location>, size: [f32; 3]) -> Id {
        self.add(ObjectKind::Zone, location.into().at(0.0, -1.0, 0.0)).named(name).sized(size).id
    }

    pub(crate) fn light(&mut self, location: impl Into<Location>, colour: Colour, brightness: f32, range: f32) {
        self.add(ObjectKind::Light(Light { colour, brightness, range, ..Light::default() }), location);
    }

    /// One of the kit's lamps, with the light that the editor would give it.
    pub(crate) fn lamp(&mut self, name: &str, location: impl Into<Location>) -> ObjectBuilder<'_> {
        let light = self.kit.settings(&format!("assets/props/{name}.3ds").into()).light;
        let lamp = self.prop(name, location);
        lamp.object.light = light.map(Box::new);
        lamp
    }

    /// Red ones, which explode.
    pub(crate) fn barrels(&mut self, points: &[[f32; 2]]) {
        for &point in points {
            self.prop("barrel", point)
                .breakable(Breakable { explosion: Some(explosion(100.0, 5.0)), ..Breakable::default() });
        }
    }

    /// One that breaks, and leaves these pickups.
    pub(crate) fn loot_crate(&mut self, drops: &[&str], location: impl Into<Location>) -> ObjectBuilder<'_> {
        let (drops, sound) =
            (drops.iter().map(|&name| name.into()).collect(), Some("assets/sounds/wrench_hit.wav".into()));
        self.prop("crate", location).breakable(Breakable { drops, sound, ..Breakable::default() })
    }
}

pub(crate) fn explosion(damage: f32, radius: f32) -> Explosion {
    Explosion { damage, radius, sound: Some("assets/sounds/explosion.wav".into()), ..Explosion::default() }
}

impl ObjectBuilder<'_> {
    pub(crate) fn named(self, name: &str) -> Self {
        self.object.name = name.into();
        self
    }

    pub(crate) fn group(self, group: &str) -> Self {
        self.object.group = group.into();
        self
    }

    pub(crate) fn dormant(self) -> Self {
        self.object.dormant = true;
        self
    }

    pub(crate) fn behaving(self, behaviour: Behaviour) -> Self {
        self.object.behaviours.push(behaviour);
        self
    }

    pub(crate) fn off(self) -> Self {
        self.object.off = true;
        self
    }

    /// Changes the light that it carries, or gives it one.
    pub(crate) fn lit(self, change: impl FnOnce(&mut CarriedLight)) -> Self {
        change(self.object.light.get_or_insert_default());
        self
    }

    pub(crate) fn shining(self, colour: Colour, brightness: f32, range: f32) -> Self {
        self.lit(|it| it.light = Light { colour, brightness, range, ..it.light })
    }

    pub(crate) fn scripted(self, script: AttachedScript) -> Self {
        self.object.scripts.push(script);
        self
    }

    pub(crate) fn sized(self, scale: [f32; 3]) -> Self {
        self.object.scale = to_centimetres(scale.into());
        self
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        self.sized([scale; 3])
    }

    fn with_prop(self, change: impl FnOnce(&mut Prop)) -> Self {
        if let ObjectKind::Prop(prop) = &mut self.object.kind {
            change(prop);
        }
        self
    }

    pub(crate) fn moving(self, motion: DoorMotion) -> Self {
        self.with_prop(|prop| prop.motion = Some(motion.into()))
    }

    pub(crate) fn breakable(self, breakable: Breakable) -> Self {
        self.with_prop(|prop| prop.breakable = Some(breakable.into()))
    }

    pub(crate) fn removable(self) -> Self {
        self.with_prop(|prop| prop.removable = true)
    }
}
