//! A valid level, with checks that follow its edits.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    definitions::{EnemyConfig, Items, PickupConfig, WeaponConfig},
    object::{DoorMotion, Enemy, Object, ObjectKind, Patrol, Pickup},
    story::{Action, Trigger, TriggerEvent},
    waypoint::{Waypoint, WaypointLink},
};

use crate::{
    Session,
    checks::{Check, Fix, Problem, checker::Checker, context::CheckContext, pending_edits::EditQueue},
    document::Transaction,
    fixture::{CRATE, Fixture, crate_at, cube},
};

pub(super) const START: Id = Id(1);

pub(super) struct Harness {
    pub fixture: Fixture,
    pub exit: Id,
    pub checker: Checker,
    queue: EditQueue,
}

fn fresh_checker(session: &Session) -> Checker {
    let document = &session.document;
    let (project, name) = (document.project().clone(), document.level_name().into());
    Checker::new(CheckContext::new(project, name, document.level().clone(), session.assets().clone()))
}

impl Harness {
    /// Flat ground with a start at (60, 60), an exit beside it, and a guard, a giant and a key to place.
    pub(super) fn new() -> Self {
        let mut fixture = Fixture::new();
        fixture.define(|definitions| {
            let guard = EnemyConfig { model: CRATE.into(), ..EnemyConfig::default() };
            definitions.enemies.insert("giant".into(), EnemyConfig { radius: 1.0, height: 3.0, ..guard.clone() });
            definitions.enemies.insert("guard".into(), guard);
            let coin = PickupConfig { model: CRATE.into(), ..PickupConfig::default() };
            let gives = Items { keys: ["red".into()].into(), ..Items::default() };
            definitions.pickups.insert("key".into(), PickupConfig { gives, ..coin.clone() });
            definitions.pickups.insert("coin".into(), coin);
        });
        let exit = fixture.add(cube(ObjectKind::Exit, vec3(50.0, 0.0, 60.0), 2.0));
        let (checker, queue) = (fresh_checker(&fixture.session), EditQueue::new(&fixture.session));
        let mut harness = Self { fixture, exit, checker, queue };
        harness.assert_clean();
        harness
    }

    /// Gives the player a gun that needs no ammunition.
    pub(super) fn arm(&mut self) {
        self.edit(|edit| {
            edit.change_definitions(|definitions| {
                definitions
                    .weapons
                    .insert("gun".into(), WeaponConfig { model: CRATE.into(), ..WeaponConfig::default() });
                definitions.player.loadout.weapons.push("gun".into());
            })
        });
    }

    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Transaction) -> T) -> T {
        self.fixture.session.document.step("Edit", change)
    }

    pub(super) fn add(&mut self, object: Object) -> Id {
        self.edit(|edit| edit.add_object(object))
    }

    pub(super) fn object(&self, id: Id) -> Object {
        self.fixture.level().objects[&id].clone()
    }

    pub(super) fn change(&mut self, id: Id, change: impl FnOnce(&mut Object)) {
        assert!(self.fixture.level().objects.contains_key(&id));
        self.edit(|edit| edit.change_object(id, change));
    }

    /// A solid between two corners.
    pub(super) fn block(&mut self, min: Vec3, max: Vec3) -> Id {
        self.add(Object { scale: (max - min) * 0.5, ..crate_at(((min + max) * 0.5).with_y(min.y)) })
    }

    pub(super) fn door(&mut self, min: Vec3, max: Vec3, motion: DoorMotion) -> Id {
        let door = self.block(min, max);
        self.change(door, |object| {
            let ObjectKind::Prop(prop) = &mut object.kind else { unreachable!() };
            prop.motion = Some(DoorMotion { slide: Vec3::Y * 4.0, ..motion }.into());
        });
        door
    }

    pub(super) fn enemy(&mut self, kind: &str, patrol: Patrol, place: Vec3) -> Id {
        self.add(Object::new(ObjectKind::Enemy(Enemy { kind: kind.into(), patrol }), place))
    }

    pub(super) fn pickup(&mut self, kind: &str, place: Vec3) -> Id {
        self.add(Object::new(ObjectKind::Pickup(Pickup { kind: kind.into() }), place))
    }

    pub(super) fn trigger(&mut self, when: TriggerEvent, actions: impl Into<Vec<Action>>) -> Id {
        self.edit(|edit| edit.add_trigger(Trigger { when, actions: actions.into().into(), ..Trigger::default() }))
    }

    /// Waypoints, each linked to the one before.
    pub(super) fn chain<const N: usize>(&mut self, places: [Vec3; N]) -> [Id; N] {
        self.edit(|edit| {
            let ids = places.map(|position| edit.add_waypoint(Waypoint { position, ..Waypoint::default() }));
            ids.windows(2).for_each(|ends| {
                edit.add_link(WaypointLink { from: ends[0], to: ends[1], one_way: false, jump: false })
            });
            ids
        })
    }

    /// Changes only the tiles that differ, as a brush does.
    pub(super) fn sculpt(&mut self, height: impl Fn(Vec2) -> f32) {
        let mut terrain = self.fixture.level().terrain.clone();
        for [x, z] in terrain.heights.region().points() {
            terrain.heights.set(x, z, terrain.sample(height(Vec2::new(x as f32, z as f32))));
        }
        let tiles = terrain.heights.region().tiles().points();
        self.edit(|edit| tiles.for_each(|tile| edit.set_tile(tile, terrain.tile(tile))));
    }

    /// Also shows that the checks' world is still the session's.
    pub(super) fn apply_edits(&mut self) {
        let refresh = self.fixture.session.refresh();
        self.queue.push(&self.fixture.session, &refresh);
        let edits = self.queue.take(&mut self.checker.context.level.terrain);
        self.checker.apply_changes(edits);
        assert_eq!(self.checker.context.world.content_hash(), self.fixture.session.world().content_hash());
    }

    /// Also shows that following the edits gave what checking afresh does.
    pub(super) fn problems(&mut self) -> Vec<Arc<Problem>> {
        self.apply_edits();
        let problems = self.checker.finish().problems;
        assert_eq!(format!("{problems:#?}"), format!("{:#?}", fresh_checker(&self.fixture.session).finish().problems));
        problems
    }

    #[track_caller]
    pub(super) fn assert_clean(&mut self) {
        let problems = self.problems();
        assert!(problems.is_empty(), "{problems:#?}");
    }

    #[track_caller]
    pub(super) fn assert_finds(&mut self, check: Check, text: &str) -> Arc<Problem> {
        let problems = self.problems();
        let found = problems.iter().find(|problem| problem.check == check && problem.message.contains(text));
        found.unwrap_or_else(|| panic!("no {check:?} with \"{text}\" among {problems:#?}")).clone()
    }

    /// Finds the problem, and shows that its fix leaves no problems and that one undo brings it back.
    #[track_caller]
    pub(super) fn assert_fixes(&mut self, check: Check, text: &str, fix: &str) {
        let problem = self.assert_finds(check, text);
        let fix = problem.fixes.iter().find(|it| it.label == fix).unwrap_or_else(|| panic!("{problem:#?}"));
        let broken = self.fixture.level().clone();
        Fix::apply(&mut self.fixture.session.document, [fix]);
        self.assert_clean();
        self.fixture.session.document.undo();
        assert!(*self.fixture.level() == broken);
        self.assert_finds(check, text);
        self.fixture.session.document.redo();
    }
}
