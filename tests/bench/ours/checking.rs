//! The checks, against Recast's build of the same scene.

use std::path::{Path, PathBuf};

use glam::Vec3;
use ridgeline_editor_core::checks::{Check, check_project};
use ridgeline_formats::{
    io::store::RealDisk,
    project::{
        Heights, Id,
        object::{Object, ObjectKind},
    },
};

use crate::{
    editing::changed_project,
    fixture::{Fixture, number},
    measurement::{Measurement, milliseconds},
};

/// From reading the project to the last problem. A project of one level is checked on one thread.
fn time_check(project: &Path) -> f64 {
    milliseconds(|| {
        let problems = check_project(project, &RealDisk).unwrap();
        let skipped = problems.iter().find(|found| found.problem.check == Check::NotChecked);
        assert!(skipped.is_none(), "the run was not whole: {skipped:?}");
    })
}

pub(crate) fn check(fixture: &Fixture) -> Vec<Measurement> {
    let peer = number(&fixture.peer("nav", &[])["build"]["ms"]);
    vec![Measurement { name: "check", ours: time_check(&fixture.project), peer, unit: "ms" }]
}

/// The scene's terrain mirrored to so many samples a side, with so many of its boxes spread evenly over it.
fn large_project(fixture: &Fixture, side: usize, props: u32) -> PathBuf {
    changed_project(fixture, &fixture.project, &format!("check {side}"), |level| {
        let (small, last) = (&level.terrain.heights, level.terrain.heights.width() - 1);
        let mirrored = |at: usize| last - (at % (2 * last)).abs_diff(last);
        level.terrain.heights = Heights::from_fn(side, side, |x, z| small.get(mirrored(x), mirrored(z)));
        let boxes = level.objects.extract_if(.., |_, object| matches!(object.kind, ObjectKind::Prop(_)));
        let (boxes, first): (Vec<_>, _) = (boxes.map(|(_, object)| object).collect(), level.last_id().0 + 1);
        for (index, object) in (0..props).zip(boxes.into_iter().cycle()) {
            // The R2 sequence, which leaves no clumps.
            let [x, z] = [0.754_877_666, 0.569_840_291]
                .map(|step: f64| ((f64::from(index) * step).fract() * (side - 1) as f64) as f32);
            let position = Vec3::new(x, level.terrain.height_at(x, z), z);
            level.objects.insert(Id(first + index), Object { position, ..object });
        }
    })
}

pub(crate) fn growth(fixture: &Fixture) -> Vec<Measurement> {
    let [small, large] =
        [(1025, 3_125), (4097, 50_000)].map(|(side, props)| time_check(&large_project(fixture, side, props)));
    vec![Measurement { name: "check_growth", ours: large, peer: small * 16.0, unit: "ms" }]
}
