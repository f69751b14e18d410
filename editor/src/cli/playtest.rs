//! `ridgeline playtest`: a bot plays, and the command fails unless a chain of wins leads from New game to the ending.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use ridgeline_editor_core::playtest::{
    self, ChainGap, DifficultyChart, LevelResults, Playtest, PlaytestRun, PlaytestSettings, Skill, SkillCurve,
    WinChain, format_seconds,
};
use ridgeline_formats::{
    io::{
        source::Files,
        store::{self, RealDisk},
    },
    player::replay::EXTENSION,
};
use ridgeline_sim::Difficulty;
use serde_json::{Value, json};

use super::{
    chain,
    output::{Outcome, print},
    progress,
};

/// Pixels along the longer side of a map.
const MAP_SIDE: u32 = 1024;
/// Failures that are spelt out for one level.
const MAX_SHOWN: usize = 10;

#[derive(clap::Args)]
pub(super) struct Request {
    /// The project's folder
    project: PathBuf,
    /// Play only this level, with the loadout of a new game
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Play the seeds from 1 to N
    #[arg(long, value_name = "N", default_value_t = PlaytestSettings::default().seeds, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: u64,
    /// The difficulty to play at
    #[arg(long, default_value = "normal", value_parser = ["easy", "normal", "hard"])]
    difficulty: String,
    /// How well the bot fights
    #[arg(long, default_value = "expert", value_parser = Skill::ALL.map(Skill::name))]
    skill: String,
    /// Also play each level with every skill, and say which fight is hardest and where ammunition runs out
    #[arg(long, conflicts_with = "invulnerable")]
    chart: bool,
    /// Try only whether the way can be found. It is no proof, and writes no replays
    #[arg(long)]
    invulnerable: bool,
    /// Runs to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write each level's map here, with the replays of its first win and its failures
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Request {
    pub(super) fn perform(self) -> Outcome {
        let courses = playtest::load_levels(&self.project, self.level.as_deref(), &RealDisk)?;
        let difficulty = match self.difficulty.as_str() {
            "easy" => Difficulty::Easy,
            "hard" => Difficulty::Hard,
            _ => Difficulty::Normal,
        };
        let threads = self.threads.map_or(PlaytestSettings::default().threads, usize::from);
        let began = Instant::now();
        let skill = Skill::ALL.into_iter().find(|skill| skill.name() == self.skill).unwrap_or_default();
        let settings =
            PlaytestSettings { seeds: self.seeds, difficulty, skill, invulnerable: self.invulnerable, threads };
        let bar = progress::bar("Playing");
        let tested = match (&self.level, &courses[..]) {
            (Some(_), [course, ..]) => playtest::playtest_level(course, settings, &bar),
            _ => playtest::playtest(&courses, settings, &bar),
        };
        drop(bar);
        let Playtest { levels: reports, chain, .. } = tested.ok_or("the playtest was cancelled")?;
        let took = began.elapsed().as_secs_f32();
        let chart = |report: &LevelResults| {
            playtest::chart_difficulty(
                &report.level,
                &settings.starts(Some(report)),
                threads,
                &progress::bar("Charting"),
            )
        };
        let charts = Vec::from_iter(reports.iter().map(|report| self.chart.then(|| chart(report)).flatten()));
        for (report, chart) in reports.iter().zip(&charts) {
            describe(report);
            chart.iter().for_each(|chart| chart.curves.iter().for_each(|it| eprintln!("  {}", chart.describe(it))));
        }
        if let Some(chain) = &chain {
            eprintln!("{chain}");
        }
        let played: f32 = reports.iter().flat_map(|report| &report.runs).map(PlaytestRun::seconds).sum();
        eprintln!("Played {} of game in {took:.1} s", format_seconds(played));

        if let Some(out) = &self.out {
            reports.iter().try_for_each(|report| write_files(report, out))?;
            eprintln!("Wrote the maps and replays to {}", out.display());
        } else if reports.iter().any(|report| report.wins() < report.runs.len()) {
            eprintln!("Add --out DIR for a map of each level and the replay of each failure");
        }
        if self.json {
            let levels: Vec<_> = reports
                .iter()
                .zip(&charts)
                .map(|(it, chart)| level_json(it, chart.as_ref(), self.out.as_deref()))
                .collect();
            print(&json!({
                "verified": chain.as_ref().map(WinChain::is_complete),
                "chain": chain.as_ref().map(chain::wins_json),
                "reason": chain.as_ref().and_then(chain::reason),
                "levels": levels,
                "game_seconds": rounded(played),
                "real_seconds": rounded(took),
            }))?;
        }
        verdict(&reports, chain.as_ref())
    }
}

fn verdict(reports: &[LevelResults], chain: Option<&WinChain>) -> Outcome {
    let never_won = reports.iter().filter(|report| report.wins() == 0 && !report.is_verified());
    let mut unverified: Vec<_> = never_won.map(|report| report.level.name.as_str()).collect();
    match chain.and_then(|chain| chain.gap.as_ref()) {
        Some(ChainGap::NoEnding(cause)) => return Err(format!("not verified: {cause}").into()),
        Some(ChainGap::NotWon { level, .. }) if !unverified.contains(&level.as_str()) => unverified.insert(0, level),
        Some(ChainGap::NotWon { .. }) | None => {}
    }
    if unverified.is_empty() {
        return Ok(());
    }
    Err(format!("not verified: {}. The bot found no way through; a player still might", unverified.join(", ")).into())
}

fn describe(report: &LevelResults) {
    eprintln!("{report}");
    if let Some(wins) = report.describe_wins() {
        eprintln!("  {wins}");
    }
    let failures: Vec<_> = report.runs.iter().filter_map(|run| Some((run, run.failure.as_ref()?))).collect();
    for (run, failure) in failures.iter().take(MAX_SHOWN) {
        let (seed, time, at) = (run.progress.seed, format_seconds(run.seconds()), failure.place);
        eprintln!("  Seed {seed}, after {time} at ({:.1}, {:.1}, {:.1}): the bot {}", at.x, at.y, at.z, failure.reason);
    }
    if failures.len() > MAX_SHOWN {
        eprintln!("  and {} more", failures.len() - MAX_SHOWN);
    }
}

fn map_name(report: &LevelResults) -> String {
    format!("{}.png", report.level.name)
}

/// None for a run that is not written.
fn replay_name(report: &LevelResults, run: &PlaytestRun) -> Option<String> {
    let is_kept = !run.is_won() || report.first_win().is_some_and(|first| first.progress.seed == run.progress.seed);
    (is_kept && !report.is_invulnerable())
        .then(|| format!("{}-seed-{}.{EXTENSION}", report.level.name, run.progress.seed))
}

fn write_files(report: &LevelResults, out: &Path) -> Outcome {
    let mut files = Files::from([(map_name(report), playtest::draw_map(report, MAP_SIDE).to_png()?)]);
    for (name, run) in report.runs.iter().filter_map(|run| Some((replay_name(report, run)?, run))) {
        files.insert(name, run.replay(&report.level).to_bytes()?);
    }
    Ok(store::commit(&RealDisk, out, &files)?)
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

fn chart_json(chart: &DifficultyChart) -> Value {
    let metres = |station: usize| rounded(chart.metres_to(station));
    let curve_json = |curve: &SkillCurve| {
        json!({
            "skill": curve.skill.name(),
            "runs": curve.runs,
            "wins": curve.wins,
            "health": Vec::from_iter(curve.supplies.iter().map(|it| rounded(it.health))),
            "ammunition": Vec::from_iter(curve.supplies.iter().map(|it| it.shots)),
            "deaths": Vec::from_iter(curve.deaths.iter().map(|&station| metres(station))),
            "hardest_fight": chart.hardest_fight(curve).map(|(station, _)| metres(station)),
            "runs_dry": curve.runs_dry_at().map(metres),
        })
    };
    let (along, skills) = ((0..chart.stations.len()).map(metres), chart.curves.iter().map(curve_json));
    json!({"metres": Vec::from_iter(along), "skills": Vec::from_iter(skills)})
}

fn level_json(report: &LevelResults, chart: Option<&DifficultyChart>, out: Option<&Path>) -> Value {
    let path = |name: Option<String>| Some(out?.join(name?).to_string_lossy().into_owned());
    let run_json = |run: &PlaytestRun| {
        let failure = run.failure.as_ref().map(|failure| {
            let (position, object) = (failure.place.to_array().map(rounded), failure.object.map(|id| id.0));
            json!({"died": failure.died, "reason": failure.reason, "position": position, "object": object})
        });
        json!({
            "seed": run.progress.seed,
            "won": run.is_won(),
            "seconds": rounded(run.seconds()),
            "health": rounded(run.inventory.health),
            "armour": rounded(run.inventory.armour),
            "ammunition": run.inventory.ammunition,
            "kills": run.statistics.kills,
            "enemies": run.statistics.enemies,
            "shots": run.statistics.shots,
            "hits": run.statistics.hits,
            "damage_taken": rounded(run.statistics.damage_taken),
            "failure": failure,
            "replay": path(replay_name(report, run)),
        })
    };
    json!({
        "name": report.level.name,
        "runs": report.runs.len(),
        "wins": report.wins(),
        "deaths": report.deaths(),
        "verified": report.is_verified(),
        "map": path(Some(map_name(report))),
        "chart": chart.map(chart_json),
        "seeds": report.runs.iter().map(run_json).collect::<Vec<_>>(),
    })
}
