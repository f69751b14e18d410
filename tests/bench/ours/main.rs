//! Times Ridgeline beside its peers, and prints one JSON line for each figure. `scripts/bench` runs it.
#![allow(clippy::unwrap_used, reason = "a benchmark that can't go on should stop where it is")]

mod drawing;
mod editing;
mod figure;
mod flight;
mod loading;
mod navigation;
mod scene;
mod setting;
mod simulation;
mod starting;

use std::{
    env,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    process::ExitCode,
};

use figure::Figure;
use setting::Setting;

/// Runs the peer and then Ridgeline, once each.
type Round = fn(&Setting) -> Vec<Figure>;

/// Figures that come from the same run stand together.
const BENCHMARKS: &[(&[&str], Round)] = &[
    (&["frame"], drawing::frame),
    (&["frame_shadows"], drawing::frame_shadows),
    (&["first_frame", "memory", "play_start"], starting::start),
    (&["binary"], starting::binary),
    (&["ray"], simulation::ray),
    (&["tick", "nav_build"], navigation::build_and_tick),
    (&["path"], navigation::path),
    (&["load_3ds", "load_goldsrc", "load_md2", "load_quake"], loading::models),
    (&["brush", "brush_of_frame"], editing::brush),
    (&["edit", "edit_of_frame"], editing::edit),
    (&["demo_size", "demo_memory"], starting::demo),
    (&["open"], loading::open),
    (&["bot"], simulation::bot),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, scene, project, shadows, shot] = &arguments[..]
        && flag == flight::FLAG
    {
        flight::fly(Path::new(scene), Path::new(project), shadows == "1", Path::new(shot));
        return ExitCode::SUCCESS;
    }
    if let [flag, kind, small, large] = &arguments[..]
        && flag == editing::FLAG
    {
        editing::work_on(kind, [small, large].map(Path::new));
        return ExitCode::SUCCESS;
    }
    let names: Vec<&str> = BENCHMARKS.iter().flat_map(|(names, _)| names.iter().copied()).collect();
    if let Some(unknown) = arguments.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no benchmark named {unknown}. They are: {}", names.join(" "));
        return ExitCode::from(2);
    }
    let is_wanted = |name: &&str| arguments.is_empty() || arguments.iter().any(|wanted| wanted == name);
    let count = env::var("ROUNDS").ok().and_then(|count| count.parse().ok()).unwrap_or(5);
    let (setting, mut status) = (Setting::new(), ExitCode::SUCCESS);
    for (names, round) in BENCHMARKS.iter().filter(|(names, _)| names.iter().any(is_wanted)) {
        // One that finds unequal work has said why, and the others are still worth having.
        match catch_unwind(AssertUnwindSafe(|| (0..count).flat_map(|_| round(&setting)).collect::<Vec<_>>())) {
            Ok(figures) => names.iter().copied().filter(is_wanted).for_each(|name| figure::print(name, &figures)),
            Err(_) => status = ExitCode::FAILURE,
        }
    }
    status
}
