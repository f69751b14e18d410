//! Runs through the fixture's level, for tests.

use glam::Vec3;
use ridgeline_formats::{
    player::replay::Replay,
    project::object::{Object, ObjectKind},
};
use ridgeline_sim::{Command, record};

use crate::fixture::Fixture;

impl Fixture {
    /// Puts an exit north of the start, and gives a run that reaches it.
    pub(crate) fn make_winnable(&mut self) -> Replay {
        self.add(Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Exit, Vec3::new(60.0, 0.0, 45.0)) });
        self.walk_north()
    }

    pub(crate) fn walk_north(&self) -> Replay {
        record("test", self.session.world(), Default::default(), [Command::default().moving(1.0, 0.0); 400])
    }
}
