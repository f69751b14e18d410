//! The entities that stand at a point: starts, monsters, items, props and shooters.

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    assets::AssetKind,
    project::{
        Definitions, Id, Visit,
        behaviours::{Behaviour, Trap},
        definitions::{DefKind, Delivery, EnemyConfig, Locomotion, Projectile, Shot},
        object::{Breakable, Enemy, Object, ObjectKind, Patrol, Pickup, Prop},
        story::{Action, Target, TriggerEvent},
        visit::{Field, NameKind},
        waypoint::{PatrolRoute, PatrolStop, Waypoint},
    },
};

use super::{Converter, wiring::Cue};
use crate::{
    maps::table::{Role, SWIMMING, TABLE_FILE},
    objects::behaviours::usual_enemy,
};

/// Units from the origin of a player or a monster down to its feet.
pub(in crate::maps) const FEET: f32 = 24.0;

impl Converter<'_, '_> {
    fn standing(&self, at: usize, kind: ObjectKind, offset: Vec3) -> Object {
        let node = &self.nodes[at];
        let position = node.origin + self.space.to_level(offset.as_dvec3()).clamp_length_max(1e3);
        Object { rotation: Vec3::Y * node.yaw(), ..Object::new(kind, position) }
    }

    fn add_falling(&mut self, at: usize, object: Object) -> Id {
        let id = self.add(at, "", object);
        self.draft.falling.push(id);
        id
    }

    /// Without the sounds and icons that the project lacks. None if it lacks a model.
    fn with_own_assets<T: Visit>(&self, value: &T) -> Option<T> {
        let mut has_models = true;
        let value = value.mapped(|field| {
            if let Field::Asset(kind, path) = field
                && !path.is_empty()
                && !self.has_file(path)
            {
                has_models &= kind != AssetKind::Model;
                *path = AssetPath::default();
            }
        });
        has_models.then_some(value)
    }

    /// Whether the game has a definition, once it has been given the table's if it lacked one.
    pub(super) fn define(&mut self, category: DefKind, name: &str) -> bool {
        if category.get(self.context.definitions, name).is_some() {
            return true;
        }
        let table = &self.context.table.definitions;
        let mut wanted = Definitions::default();
        for (category, name) in table.reachable_from([(NameKind::Definition(category), name.into())]) {
            let entry = category.get(table, &name).filter(|_| category.get(self.context.definitions, &name).is_none());
            entry.into_iter().for_each(|entry| entry.insert(&mut wanted, &name));
        }
        let wanted = self.with_own_assets(&wanted).unwrap_or_default();
        for (category, name) in
            DefKind::ALL.into_iter().flat_map(|it| it.names(&wanted).into_iter().map(move |name| (it, name)))
        {
            category.get(&wanted, &name).into_iter().for_each(|entry| entry.insert(self.context.definitions, &name));
        }
        category.get(self.context.definitions, name).is_some()
    }

    pub(super) fn lacks(&mut self, at: usize, what: &str, outcome: &str) {
        let classname = self.nodes[at].entity.classname();
        self.context
            .report
            .warn(format!("the game has no {what}, which {TABLE_FILE} gives for {classname}, so {outcome}"));
    }

    /// Play has one start: the first real one, or else the first spare.
    pub(super) fn add_start(&mut self, at: usize) {
        let first = |role: Role| self.nodes.iter().position(|node| *node.role == role);
        if first(Role::Start).or_else(|| first(Role::SpareStart)) == Some(at) {
            let id = self.add_falling(at, self.standing(at, ObjectKind::Start, Vec3::NEG_Z * FEET));
            self.change(id, |object| object.not_on.clear());
        }
    }

    pub(super) fn add_enemy(&mut self, at: usize, kind: &str, (width, height): (f32, f32), swims: bool) {
        let mut name = kind.to_owned();
        if !self.define(DefKind::Enemy, kind) {
            name = usual_enemy(self.context.definitions);
            let outcome = if name.is_empty() { "those are left out".into() } else { format!("“{name}” is used") };
            self.lacks(at, &format!("enemy “{kind}”"), &outcome);
        }
        let enemies = &mut self.context.definitions.enemies;
        let Some(mut config) = enemies.get(&name).cloned() else { return };
        if swims && config.locomotion != Locomotion::Swim {
            name = format!("{SWIMMING}{name}");
            config =
                enemies.entry(name.clone()).or_insert(EnemyConfig { locomotion: Locomotion::Swim, ..config }).clone();
        }
        let room = (self.space.metres(width) * 0.5 / config.radius).min(self.space.metres(height) / config.height);
        let scale = if room > 1.02 { 1.0 } else { ((room * 98.0).floor() / 100.0).max(0.05) };
        let walks = config.locomotion == Locomotion::Walk;
        let patrol = if walks { self.add_patrol(at) } else { Patrol::Stand };
        let enemy = self.standing(at, ObjectKind::Enemy(Enemy { kind: name, patrol }), Vec3::NEG_Z * FEET);
        let id = self.add_falling(at, Object { scale: Vec3::splat(scale), ..enemy });
        self.wires[at].cues.push(Cue::once(TriggerEvent::Killed(id)));
        self.wires[at].effects.push((0.0, Action::Alert(Target::Object(id))));
    }

    fn add_patrol(&mut self, at: usize) -> Patrol {
        let (nodes, (corners, _)) = (self.nodes, self.path_from(at));
        let Some(&first) = corners.first() else { return Patrol::Stand };
        if self.wires[first].route.is_none() {
            let stops = Vec::from_iter(corners.iter().map(|&corner| {
                let waypoint =
                    *self.wires[corner].waypoint.get_or_insert_with(|| self.draft.new_id(nodes[corner].identity));
                let position = nodes[corner].origin;
                self.draft.level.waypoints.insert(waypoint, Waypoint { position, fixed: true, cover: false });
                PatrolStop { waypoint, wait_seconds: nodes[corner].wait(0.0).unwrap_or(0.0) }
            }));
            let route = self.draft.new_id(nodes[first].identity.part("route"));
            self.draft
                .level
                .routes
                .insert(route, PatrolRoute { name: nodes[first].name().unwrap_or_default().into(), stops });
            self.wires[first].route = Some(route);
        }
        self.wires[first].route.map_or(Patrol::Stand, Patrol::Route)
    }

    pub(super) fn add_pickup(&mut self, at: usize, kind: &str, offset: Vec3) {
        if !self.define(DefKind::Pickup, kind) {
            return self.lacks(at, &format!("pickup “{kind}”"), "those are left out");
        }
        let id = self.add_falling(at, self.standing(at, ObjectKind::Pickup(Pickup { kind: kind.into() }), offset));
        self.wires[at].cues.push(Cue::once(TriggerEvent::PickedUp(id)));
    }

    pub(super) fn add_prop(
        &mut self,
        at: usize,
        model: &AssetPath,
        offset: Vec3,
        hangs: bool,
        behaviours: &[Behaviour],
        breakable: &Option<Box<Breakable>>,
    ) {
        let prop = ObjectKind::Prop(Prop { model: model.clone(), breakable: breakable.clone(), ..Prop::default() });
        let object = Object { behaviours: behaviours.into(), ..self.standing(at, prop, offset) };
        let Some(object) = self.with_own_assets(&object) else {
            return self.lacks(at, &format!("model {model}"), "those are left out");
        };
        let id = if hangs { self.add(at, "", object) } else { self.add_falling(at, object) };
        let event = breakable.as_ref().map(|_| TriggerEvent::Killed(id));
        self.wires[at].cues.extend(event.or(behaviours.first().map(|_| TriggerEvent::Activated(id))).map(Cue::once));
    }

    /// It shoots all the time, or else once each time that it is triggered.
    pub(super) fn add_shooter(&mut self, at: usize, repeats: bool, model: &Option<AssetPath>) {
        let node = &self.nodes[at];
        let (model, speed) = (model.clone().filter(|it| self.has_file(it)), self.space.metres(500.0));
        let projectile = Projectile { model, speed, fuse: 6.0, glow: Some([255, 140, 60]), ..Projectile::default() };
        let damage = if node.entity.has_flag(1) || node.entity.has_flag(2) { 18.0 } else { 9.0 };
        let shot = Shot { delivery: Delivery::Projectile(projectile), damage, ..Shot::default() };
        let interval = node.wait(1.0).filter(|_| repeats).unwrap_or(1.0);
        let trap = Trap { interval, muzzle: Vec3::ZERO, sound: self.sound("drone_attack"), shot };
        let shooter = Object {
            rotation: Vec3::new(-node.angles()[0] + 0.0, node.yaw(), 0.0),
            scale: Vec3::splat(0.2),
            behaviours: vec![Behaviour::Trap(trap)],
            off: !repeats,
            ..Object::new(ObjectKind::Zone, node.origin)
        };
        if repeats || self.is_targeted(at) {
            let it = Target::Object(self.add(at, "", shooter));
            let one_shot = [(0.0, Action::TurnOn(it.clone())), (0.1, Action::TurnOff(it))];
            self.wires[at].effects.extend(one_shot.into_iter().filter(|_| !repeats));
        }
    }
}
