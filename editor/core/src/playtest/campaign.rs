//! Plays levels in order on every core, carrying each seed's inventory from one to the next.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use ridgeline_formats::{project::definitions::Difficulty, save::Progress};

use super::{course::Course, report::LevelReport, run::Run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The seeds from 1 to this are played.
    pub seeds: u64,
    pub difficulty: Difficulty,
    pub threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seeds: 10, difficulty: Difficulty::Normal, threads }
    }
}

/// Each seed plays every level. After one that it fails, it goes on with what it had on entering that one.
///
/// `report` hears of the share that is done, and cancels by answering false. The number of threads changes no result.
pub fn playtest(
    courses: &[Arc<Course>],
    settings: Settings,
    report: &(dyn Fn(f32) -> bool + Sync),
) -> Option<Vec<LevelReport>> {
    play_seeds(courses, 1, settings, report)
}

fn play_seeds(
    courses: &[Arc<Course>],
    first: u64,
    settings: Settings,
    report: &(dyn Fn(f32) -> bool + Sync),
) -> Option<Vec<LevelReport>> {
    let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
    let go_on = || report(done.load(Relaxed) as f32 / (settings.seeds as f32 * courses.len() as f32).max(1.0));
    let work = || {
        let mut runs = Vec::new();
        while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < settings.seeds) {
            let mut progress = Progress { seed: first + index, difficulty: settings.difficulty, inventory: None };
            for (level, course) in courses.iter().enumerate() {
                let run = Run::play(course, progress.clone(), &go_on)?;
                if run.is_won() {
                    progress.inventory = Some(run.inventory.clone());
                }
                done.fetch_add(1, Relaxed);
                runs.push((level, run));
            }
        }
        Some(runs)
    };
    let shares: Option<Vec<_>> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..(settings.threads as u64).min(settings.seeds).max(1)).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    let mut runs: Vec<_> = shares?.into_iter().flatten().collect();
    runs.sort_by_key(|(_, run)| run.progress.seed);
    let mut reports: Vec<_> =
        courses.iter().map(|course| LevelReport { course: course.clone(), runs: Vec::new() }).collect();
    runs.into_iter().for_each(|(level, run)| reports[level].runs.push(run));
    Some(reports)
}

/// Like `playtest`, but it stops as soon as every level has been won, so `LevelReport::first_win` is all that tells.
pub fn lowest_wins(
    courses: &[Arc<Course>],
    settings: Settings,
    report: &(dyn Fn(f32) -> bool + Sync),
) -> Option<Vec<LevelReport>> {
    let mut reports = play_seeds(courses, 1, Settings { seeds: 0, ..settings }, report)?;
    let mut played = 0;
    // The levels after the last one that is still to be won have no bearing on it.
    while let Some(last) = reports.iter().rposition(|it| it.first_win().is_none()).filter(|_| played < settings.seeds) {
        let seeds = (settings.threads.max(1) as u64).min(settings.seeds - played);
        let overall = |share: f32| report((played as f32 + share * seeds as f32) / settings.seeds as f32);
        let batch = play_seeds(&courses[..=last], played + 1, Settings { seeds, ..settings }, &overall)?;
        reports.iter_mut().zip(batch).for_each(|(report, more)| report.runs.extend(more.runs));
        played += seeds;
    }
    Some(reports)
}
