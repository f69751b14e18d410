//! Times Ridgeline beside its peers, and prints one JSON line for each figure. `scripts/bench` runs it.
#![allow(clippy::unwrap_used, reason = "a benchmark that can't go on should stop where it is")]

mod baking;
mod building;
mod checking;
mod editing;
mod fixture;
mod fly_through;
mod indoor;
mod loading;
mod maps;
mod measurement;
mod pathfinding;
mod relighting;
mod rendering;
mod scene;
mod scripting;
mod simulation;
mod startup;

use std::{
    env,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    process::ExitCode,
};

use fixture::Fixture;
use measurement::Measurement;

/// Runs the peer and then Ridgeline, once each.
type Round = fn(&Fixture) -> Vec<Measurement>;

/// Figures that come from the same run stand together.
const BENCHMARKS: &[(&[&str], Round)] = &[
    (&["frame"], |fixture| rendering::frame(fixture, false)),
    (&["frame_shadows"], |fixture| rendering::frame(fixture, true)),
    (&["frame_indoor"], indoor::frame),
    (&["frame_lights"], indoor::lights),
    (&["bake", "bake_error"], baking::bake),
    (&["relight"], relighting::relight),
    (&["first_frame", "memory", "play_start"], startup::start),
    (&["binary"], startup::binary),
    (&["ray"], simulation::ray),
    (&["tick", "nav_build"], pathfinding::build_and_tick),
    (&["script_tick"], scripting::tick),
    (&["path"], pathfinding::path),
    (&["check"], checking::check),
    (&["check_growth"], checking::growth),
    (&["load_3ds", "load_goldsrc", "load_md2", "load_quake"], loading::models),
    (&["brush", "brush_of_frame"], editing::brush),
    (&["edit", "edit_of_frame"], editing::edit),
    (&["face_edit"], editing::face_edit),
    (&["demo_size", "demo_memory"], startup::demo),
    (&["open"], loading::open),
    (&["map_open"], maps::open),
    (&["bot"], simulation::bot),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [fly_through::FLAG, scene, project, shadows, screenshot] => {
            fly_through::fly(Path::new(scene), Path::new(project), shadows == "1", Path::new(screenshot));
        }
        [indoor::FLAG, map, demo, screenshots] => indoor::walk(Path::new(map), Path::new(demo), Path::new(screenshots)),
        [indoor::LIGHTS_FLAG, map, screenshots] => indoor::walk_with_lights(Path::new(map), Path::new(screenshots)),
        [editing::FLAG, kind, small, large] => editing::time_edits(kind, [small, large].map(Path::new)),
        ref wanted => return run(wanted),
    }
    ExitCode::SUCCESS
}

/// Runs the benchmarks of these names, or all of them.
fn run(wanted: &[&str]) -> ExitCode {
    let names: Vec<&str> = BENCHMARKS.iter().flat_map(|(names, _)| names.iter().copied()).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(name)) {
        eprintln!("There is no benchmark named {unknown}. They are: {}", names.join(" "));
        return ExitCode::from(2);
    }
    let is_wanted = |name: &&str| wanted.is_empty() || wanted.contains(name);
    let count = env::var("ROUNDS").ok().and_then(|count| count.parse().ok()).unwrap_or(5);
    let (fixture, mut status) = (Fixture::new(), ExitCode::SUCCESS);
    for (names, round) in BENCHMARKS.iter().filter(|(names, _)| names.iter().any(is_wanted)) {
        // One that finds unequal work has said why, and the others are still worth having.
        match catch_unwind(AssertUnwindSafe(|| (0..count).flat_map(|_| round(&fixture)).collect::<Vec<_>>())) {
            Ok(all) => names.iter().copied().filter(is_wanted).for_each(|name| measurement::print(name, &all)),
            Err(_) => status = ExitCode::FAILURE,
        }
    }
    status
}
