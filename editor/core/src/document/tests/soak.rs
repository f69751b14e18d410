//! A soak test of random edits, with the live checks running.

use ridgeline_formats::io::store::RealDisk;

use super::random_edits::{KINDS, random_edit};
use crate::{
    checks::LiveChecks,
    document::history::History,
    fixture::Fixture,
    objects::{copy_paste, selection::ObjectFlag},
};

/// The history is meant to grow until it has spent its budget, so that is made small enough to be spent early.
const HISTORY_BYTES: usize = 4 << 20;
/// Beyond this many items the level is thinned, so that it stays one size.
const MAX_ITEMS: usize = 400;

struct Soak {
    fixture: Fixture,
    random: fastrand::Rng,
}

impl Soak {
    fn new() -> Self {
        let mut fixture = Fixture::new();
        fixture.session.document.history = History::new(HISTORY_BYTES);
        fixture.checks = Some(LiveChecks::start(&fixture.session, || {}));
        Self { fixture, random: fastrand::Rng::with_seed(1) }
    }

    fn run(&mut self, operations: usize) {
        for _ in 0..operations {
            let (document, random) = (&mut self.fixture.session.document, &mut self.random);
            match random.u32(..1000) {
                0..100 => document.undo(),
                100..150 => document.redo(),
                150..155 => document.go_to(document.history.done.saturating_sub(random.usize(..40))),
                155 => self.save_and_compare(),
                _ => random_edit(&mut self.fixture, random.u8(..KINDS), [random.f32() * 64.0, random.f32() * 64.0]),
            }
            self.fixture.refresh();
            self.prune();
        }
        self.save_and_compare();
        let checks = self.fixture.checks.as_ref().unwrap();
        checks.wait_for_report();
        assert!(!checks.has_failed() && self.fixture.session.document.history_bytes() <= HISTORY_BYTES);
    }

    fn prune(&mut self) {
        let (session, random) = (&mut self.fixture.session, &mut self.random);
        let level = session.document.level();
        if level.objects.len() + level.waypoints.len() + level.triggers.len() > MAX_ITEMS {
            let triggers: Vec<_> = level.triggers.keys().copied().collect();
            let deleted = level.objects.keys().skip(1).chain(level.waypoints.keys()).filter(|_| random.u8(..4) > 0);
            let deleted = deleted.copied().collect();
            [ObjectFlag::Hidden, ObjectFlag::Locked].into_iter().for_each(|flag| flag.clear_all(session));
            session.selection = deleted;
            copy_paste::delete(session);
            session.document.step("Thin", |edit| triggers.iter().for_each(|&id| edit.set_trigger(id, None)));
            self.fixture.refresh();
        }
    }

    fn save_and_compare(&mut self) {
        self.fixture.session.document.save(&RealDisk).unwrap();
        assert!(self.fixture.reopen().level() == self.fixture.level());
    }
}

#[test]
fn a_thousand_random_operations_leave_a_level_that_saves_and_opens() {
    Soak::new().run(1000);
}

#[test]
#[ignore = "long, and must have the process to itself"]
fn soak_of_100_000_operations() {
    let mut soak = Soak::new();
    let tenths: [u32; 10] = std::array::from_fn(|_| {
        soak.run(10_000);
        ridgeline_test_support::resident_kilobytes().unwrap()
    });
    println!("kB resident after each tenth: {tenths:?}");
    assert!(tenths[9] <= tenths[..5].iter().max().unwrap() * 11 / 10);
}
