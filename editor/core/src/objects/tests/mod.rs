mod atmosphere;
mod building;
mod copying;
mod moving;
mod organising;
mod placing;
mod tools;

use glam::{Vec3, vec3};
use ridgeline_formats::{
    brush::shape::PropShape,
    project::{Id, Terrain, object::Object, story::Trigger},
    text,
};

use super::*;
use crate::{
    fixture::{CRATE, Fixture, crate_at},
    tools::{Phase, Pointer, Tool, picking::Ray},
};

const OFF: Snap = Snap { enabled: false, metres: 0.5, degrees: 15.0 };
const ON: Snap = Snap { enabled: true, ..OFF };

fn from_above(x: f32, z: f32) -> Ray {
    Ray { origin: vec3(x, 100.0, z), direction: Vec3::NEG_Y }
}

fn towards(origin: Vec3, target: Vec3) -> Ray {
    Ray { origin, direction: (target - origin).normalize() }
}

fn pointer(ray: Ray) -> Pointer {
    Pointer { ray, ..crate::fixture::pointing_at([0.0; 2]) }
}

impl Fixture {
    fn select(&mut self, ids: &[Id]) {
        self.session.selection = ids.iter().copied().collect();
    }

    fn selected(&self) -> Vec<Id> {
        self.session.selection.iter().copied().collect()
    }

    fn get(&self, id: Id) -> &Object {
        &self.level().objects[&id]
    }

    fn first_selected(&self) -> &Object {
        self.get(self.selected()[0])
    }

    fn add_block(&mut self, from: Vec3, to: Vec3) -> Id {
        self.add(Object::shape_between(PropShape::default(), [from, to], 0))
    }

    fn add_to_group(&mut self, group: &str, x: f32) -> Id {
        self.add(Object { group: group.into(), ..crate_at(vec3(x, 0.0, 20.0)) })
    }

    /// `$0`, `$1` and so on stand for `ids`.
    fn add_trigger(&mut self, fields: &str, ids: &[Id]) -> Id {
        self.session.document.step("Add", |edit| edit.add_trigger(trigger(fields, ids)))
    }

    fn last_trigger(&self) -> &Trigger {
        self.level().triggers.values().next_back().unwrap()
    }

    fn sweep(&mut self, tool: &mut dyn Tool, pointers: &[Pointer]) {
        tool.pointer(&mut self.session, Phase::Press, &pointers[0]);
        let drags = pointers.iter().map(|it| (Phase::Drag, it));
        for (phase, pointer) in drags.chain(pointers.last().map(|it| (Phase::Release, it))) {
            self.session.refresh();
            tool.pointer(&mut self.session, phase, pointer);
        }
        self.session.refresh();
    }

    /// Makes the ground rise along X by a quarter.
    fn slope(&mut self) {
        self.set_terrain(Terrain::shaped(65, 65, 1.0, (0.0, 16.0), |point| point.x * 0.25));
    }

    fn height_above_ground(&self, id: Id) -> f32 {
        let at = self.get(id).position;
        at.y - self.level().terrain.height_at(at.x, at.z)
    }

    /// Makes the crate a piece of a building set.
    fn make_modular(&mut self) {
        let mut settings = self.session.document.project().imports[&CRATE.into()].clone();
        settings.module = Some((2.0, 2.0));
        self.session.document.step("Settings", |edit| edit.set_import_settings(&CRATE.into(), settings));
        self.session.refresh();
    }
}

fn trigger(fields: &str, ids: &[Id]) -> Trigger {
    let fill = |text: String, (at, id): (usize, &Id)| text.replace(&format!("${at}"), &id.0.to_string());
    let filled = ids.iter().enumerate().fold(format!("({fields})"), fill);
    text::read("trigger", filled.as_bytes()).unwrap()
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 0.01), "{found} is not {expected}");
}
