//! Reports terrain that both sides of a merge changed.

use glam::Vec3;
use ridgeline_formats::project::Terrain;

use super::{Check, Fix, Problem, context::CheckContext};

pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    let terrain = &context.level.terrain;
    let Some(first) = terrain.conflicts.first() else { return };
    let [x, z] = first.centre().map(|sample| sample as f32 * terrain.cell);
    let places = match terrain.conflicts.len() {
        1 => "here".into(),
        count => format!("here and in {} more places", count - 1),
    };
    let change = |label: &str, change: fn(&mut Terrain)| {
        Fix::new(label, move |edit| {
            let mut terrain = edit.level().terrain.clone();
            change(&mut terrain);
            edit.set_terrain(terrain);
        })
    };
    let problem = Problem::new(Check::MergeConflict, format!("a merge has left two versions of the ground {places}"))
        .at(context.on_ground(Vec3::new(x, 0.0, z)))
        .fix(change("Show the other version", Terrain::swap_conflicts))
        .fix(change("Keep the ground as it is shown", |terrain| terrain.conflicts.clear()));
    found.push(problem);
}
