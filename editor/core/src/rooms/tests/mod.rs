mod drawing;
mod following;
mod ground;

use glam::{Vec2, Vec3, vec2, vec3};
use ridgeline_formats::project::{Id, Terrain, object::Object, room::Room};
use ridgeline_sim::walk_tester::WalkTester;

use super::*;
use crate::{
    fixture::Fixture,
    objects::{Snap, copy_paste, selection, transform},
    plan::{Plan, outline},
    tools::{Phase, Pointer, Tool, picking::Ray},
};

const DOORWAY: PlanMode = PlanMode::Opening(OpeningKind::Doorway);
const ARCH: PlanMode = PlanMode::Opening(OpeningKind::Arch);
const DOOR: PlanMode = PlanMode::Opening(OpeningKind::Door);

/// A level seen from above, with the Floor plan tool in hand.
struct Board {
    fixture: Fixture,
    tool: FloorPlan,
    shift: bool,
}

impl Board {
    fn on(terrain: Terrain) -> Self {
        let (mut fixture, mut tool) = (Fixture::new(), FloorPlan::new(Default::default));
        fixture.set_terrain(terrain);
        tool.view.zoom = Some(10.0);
        Self { fixture, tool, shift: false }
    }

    fn new() -> Self {
        let mut board = Self::on(Terrain::absent());
        storeys::go_to(&mut board.fixture.session, 0.0);
        board
    }

    /// Two rooms that share the wall at X = 0, with a door in it at Z = -1.
    fn with_door() -> (Self, [Id; 2]) {
        let mut board = Self::new();
        let rooms = [board.room([-8.0, -4.0], [0.0, 4.0]), board.room([0.0, -4.0], [6.0, 2.0])];
        board.drag(DOOR, &[[0.1, -1.0]]);
        (board, rooms)
    }

    fn sweep(&mut self, points: &[[f32; 2]]) {
        let phases = [Phase::Press].into_iter().chain(points.iter().map(|_| Phase::Drag)).chain([Phase::Release]);
        for (phase, &[x, z]) in phases.zip(points.first().into_iter().chain(points).chain(points.last())) {
            let ray = Ray { origin: vec3(x, 50.0, z), direction: Vec3::NEG_Y };
            let pointer = Pointer { ray, invert: self.shift, smooth: false, seconds: 0.1 };
            self.tool.pointer(&mut self.fixture.session, phase, &pointer);
            self.fixture.refresh();
            self.tool.sketch(&self.fixture.session, Some(&pointer));
        }
    }

    fn drag(&mut self, mode: PlanMode, points: &[[f32; 2]]) -> Option<Refusal> {
        self.tool.set_mode(mode);
        self.sweep(points);
        self.tool.refusal.take()
    }

    fn clicks(&mut self, points: &[[f32; 2]]) -> Option<Refusal> {
        self.tool.set_mode(PlanMode::Room);
        points.iter().for_each(|&point| self.sweep(&[point]));
        self.tool.refusal.take()
    }

    fn room(&mut self, from: [f32; 2], to: [f32; 2]) -> Id {
        assert_eq!(self.drag(PlanMode::Room, &[from, to]), None);
        self.newest()
    }

    fn newest(&self) -> Id {
        properties::selected(&self.fixture.session)[0]
    }

    fn get(&self, id: Id) -> &Object {
        &self.fixture.level().objects[&id]
    }

    fn stored(&self, id: Id) -> &Room {
        self.get(id).as_room().unwrap()
    }

    fn plan(&self) -> Plan {
        Plan::of(&self.fixture.session.document)
    }

    fn area(&self, id: Id) -> f32 {
        outline::area(&self.plan().room(id).unwrap().outline)
    }

    fn openings(&self, id: Id) -> Vec<Vec2> {
        self.plan().room(id).unwrap().openings.iter().map(|it| (it.at * 100.0).round() / 100.0).collect()
    }

    fn doors(&self) -> Vec<Vec3> {
        self.fixture.level().objects.values().filter(|it| it.motion().is_some()).map(|it| it.position).collect()
    }

    fn select(&mut self, id: Id) {
        self.fixture.session.selection.clear();
        selection::click(&mut self.fixture.session, Some(id), selection::SelectMode::Replace);
    }

    fn shift_by(&mut self, id: Id, shift: Vec3) {
        self.select(id);
        let session = &mut self.fixture.session;
        let drag = transform::TransformDrag::new(session, crate::document::Gesture::new("Move")).unwrap();
        drag.move_by(session, shift, Snap::default());
        session.document.finish();
        self.fixture.refresh();
    }

    #[track_caller]
    fn assert_walks(&self, way: &[Vec3]) {
        let mut player = WalkTester::player(self.fixture.session.world());
        for leg in way.windows(2) {
            player.walk(leg[0], leg[1]).unwrap();
        }
    }

    /// What `change` does is one undo step, which takes back all of it.
    #[track_caller]
    fn in_one_step(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.fixture.level().clone();
        change(self);
        let after = self.fixture.level().clone();
        self.fixture.session.document.undo();
        assert!(before != after && *self.fixture.level() == before);
        self.fixture.session.document.redo();
        self.fixture.refresh();
        assert!(*self.fixture.level() == after);
    }
}
