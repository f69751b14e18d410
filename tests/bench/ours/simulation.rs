//! Rays against Godot's physics, and the playtest bot against the clock.

use ridgeline_editor_core::playtest::{self, PlaytestSettings};
use ridgeline_formats::io::store::RealDisk;
use ridgeline_tests::programs::open_project;

use crate::{
    fixture::{Fixture, number},
    measurement::{Measurement, milliseconds, require_equal},
};

pub(crate) fn ray(fixture: &Fixture) -> Vec<Measurement> {
    let (peer, session) = (fixture.peer("sim", &["--agents=1"]), open_project(&fixture.project));
    let (world, rays) = (session.world(), &fixture.scene.rays);
    let hits = || rays.iter().filter_map(|ray| world.raycast(ray.origin, ray.dir, ray.max));
    let (count, metres) = (hits().count() as f64, hits().map(|hit| f64::from(hit.distance)).sum::<f64>());
    require_equal("the share of rays that hit", count / rays.len() as f64, number(&peer["ray_hit_share"]), 0.01);
    require_equal("the mean distance of a hit", metres / count, number(&peer["ray_mean_hit_m"]), 0.01);
    let ours = milliseconds(|| hits().map(|hit| hit.distance).sum::<f32>()) * 1e3 / rays.len() as f64;
    vec![Measurement { name: "ray", ours, peer: 1e6 / number(&peer["rays_per_s"]), unit: "µs" }]
}

pub(crate) fn bot(fixture: &Fixture) -> Vec<Measurement> {
    let (demo, mut reports) = (fixture.demo(), Vec::new());
    let took = milliseconds(|| {
        let courses = playtest::load_levels(&demo, None, &RealDisk).unwrap();
        let settings = PlaytestSettings { threads: 1, ..PlaytestSettings::default() };
        reports = playtest::playtest(&courses, settings, &|_| true).unwrap().levels;
    });
    let played: f32 = reports.iter().flat_map(|report| &report.runs).map(|run| run.seconds()).sum();
    vec![Measurement { name: "bot", ours: took / 1e3, peer: played.into(), unit: "s" }]
}
