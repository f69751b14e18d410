//! How a level goes for players of each skill: their health and ammunition along the route.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_formats::player::save::LevelEntry;

use super::{
    level::PlaytestLevel,
    progress::{OnProgress, RunCounter},
    run::{PlaytestRun, Sample},
    runner::{PlaytestSettings, in_parallel, play_counted},
    skill::Skill,
};

/// The places along the route at which supplies are charted.
const STATIONS: usize = 80;
/// Metres between the points of the route, which leaves out most dodging.
const ROUTE_SPACING: f32 = 5.0;
/// Points of the route ahead that a run is looked for at, and the metres within which it counts as there.
const LOOK_AHEAD: usize = 12;
const NEAR: f32 = 8.0;
/// Metres of the route over which damage counts as one fight.
const FIGHT_METRES: f32 = 25.0;

/// Medians over the runs that got so far.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Supplies {
    /// The least that the player had there.
    pub health: f32,
    pub shots: u32,
    /// Since the level began.
    pub damage_taken: f32,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkillCurve {
    pub skill: Skill,
    pub runs: usize,
    pub wins: usize,
    /// For each station that any run got to.
    pub supplies: Vec<Supplies>,
    /// The station of each death.
    pub deaths: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DifficultyChart {
    pub level: String,
    /// Evenly spaced along the route of the best run.
    pub stations: Vec<Vec3>,
    pub metres: f32,
    pub full_health: f32,
    pub curves: Vec<SkillCurve>,
}

/// Plays a level with each skill, once from each of `starts`. None if cancelled.
pub fn chart_difficulty(
    level: &Arc<PlaytestLevel>,
    starts: &[LevelEntry],
    threads: usize,
    on_progress: OnProgress,
) -> Option<DifficultyChart> {
    let counter = RunCounter::new((starts.len() * Skill::ALL.len()) as f32, on_progress);
    let mut runs = Vec::new();
    for skill in Skill::ALL {
        let settings = PlaytestSettings { skill, ..PlaytestSettings::default() };
        runs.push((skill, in_parallel(starts, threads, |entry| play_counted(level, entry, settings, &counter))?));
    }
    let rank = |run: &&PlaytestRun| {
        (run.is_won(), if run.is_won() { -(run.trail.len() as i64) } else { run.trail.len() as i64 })
    };
    let mut route = runs.iter().flat_map(|(_, runs)| runs).max_by_key(rank)?.trail.clone();
    let end = *route.last()?;
    route.dedup_by(|next, kept| next.distance(*kept) < ROUTE_SPACING);
    route.push(end);
    let along = |station: usize| {
        let at = station as f32 / (STATIONS - 1) as f32 * (route.len() - 1) as f32;
        route[at as usize].lerp(route[(at as usize + 1).min(route.len() - 1)], at.fract())
    };
    Some(DifficultyChart {
        level: level.name.clone(),
        stations: (0..STATIONS).map(along).collect(),
        metres: route.windows(2).map(|pair| pair[0].distance(pair[1])).sum(),
        full_health: level.world().definitions().player.health,
        curves: runs.iter().map(|(skill, runs)| SkillCurve::of(*skill, runs, &route)).collect(),
    })
}

/// A run's supplies at each station that it got to.
fn along_route(run: &PlaytestRun, route: &[Vec3]) -> Vec<Supplies> {
    let (mut supplies, mut at) = (Vec::<Supplies>::new(), 0);
    for (index, &Sample { feet, health, shots, damage_taken }) in run.samples.iter().enumerate() {
        let distance = |&point: &usize| route[point].distance(feet).to_bits();
        let nearest =
            |points: std::ops::Range<usize>| points.min_by_key(distance).filter(|&it| route[it].distance(feet) < NEAR);
        // A run that has gone another way is picked up wherever it joins the route again.
        at = nearest(at..route.len().min(at + LOOK_AHEAD)).or_else(|| nearest(at..route.len())).unwrap_or(at);
        let is_finish = run.is_won() && index + 1 == run.samples.len();
        let station = if is_finish { STATIONS - 1 } else { at * (STATIONS - 1) / (route.len() - 1).max(1) };
        let now = Supplies { health, shots, damage_taken };
        supplies.resize(station + 1, now);
        let least = &mut supplies[station];
        *least = Supplies { health: least.health.min(health), shots: least.shots.min(shots), damage_taken };
    }
    supplies
}

impl SkillCurve {
    fn of(skill: Skill, runs: &[PlaytestRun], route: &[Vec3]) -> Self {
        let each: Vec<_> = runs.iter().map(|run| along_route(run, route)).collect();
        let median = |station: usize, measure: fn(&Supplies) -> f32| {
            let mut values = Vec::from_iter(each.iter().filter_map(|run| run.get(station)).map(measure));
            values.sort_by(f32::total_cmp);
            values.get(values.len() / 2).copied()
        };
        let supplies = (0..STATIONS).map_while(|at| {
            let (health, damage_taken) = (median(at, |it| it.health)?, median(at, |it| it.damage_taken)?);
            Some(Supplies { health, shots: median(at, |it| it.shots as f32)? as u32, damage_taken })
        });
        let died = runs.iter().zip(&each).filter(|(run, _)| run.failure.as_ref().is_some_and(|failure| failure.died));
        let (wins, deaths) =
            (runs.iter().filter(|run| run.is_won()).count(), died.map(|it| it.1.len().saturating_sub(1)));
        Self { skill, runs: runs.len(), wins, supplies: supplies.collect(), deaths: deaths.collect() }
    }

    /// The first station at which a player who had ammunition has none.
    pub fn runs_dry_at(&self) -> Option<usize> {
        self.supplies.windows(2).position(|pair| pair[0].shots > 0 && pair[1].shots == 0).map(|before| before + 1)
    }
}

impl DifficultyChart {
    pub fn metres_to(&self, station: usize) -> f32 {
        self.metres * station as f32 / (STATIONS - 1) as f32
    }

    /// The station of the fight that kills most often, or else that costs the most health, with that health.
    pub fn hardest_fight(&self, curve: &SkillCurve) -> Option<(usize, f32)> {
        let reach = (FIGHT_METRES * 0.5 / self.metres_to(1).max(0.1)).ceil() as usize;
        let fights = (0..curve.supplies.len()).map(|station| {
            let (first, last) = (station.saturating_sub(reach), (station + reach).min(curve.supplies.len() - 1));
            let before = first.checked_sub(1).map_or(0.0, |before| curve.supplies[before].damage_taken);
            let deaths = curve.deaths.iter().filter(|death| (first..=last).contains(death)).count();
            let here = curve.supplies[station].damage_taken - curve.supplies[station.saturating_sub(1)].damage_taken;
            let rank = |damage: f32| damage.max(0.0).round() as u32;
            ((deaths, rank(curve.supplies[last].damage_taken - before), rank(here)), station)
        });
        let ((deaths, damage, _), station) = fights.max()?;
        (deaths > 0 || damage > 0).then_some((station, damage as f32))
    }

    /// Such as "Novice: won 4 of 10. The hardest fight is 120 m along, at (40, 62), and costs 85 health".
    pub fn describe(&self, curve: &SkillCurve) -> String {
        let place = |station: usize| {
            let at = self.stations[station];
            format!("{:.0} m along, at ({:.0}, {:.0})", self.metres_to(station), at.x, at.z)
        };
        let fight = self.hardest_fight(curve).map_or("It is never hurt".into(), |(station, damage)| {
            format!("The hardest fight is {}, and costs {damage:.0} health", place(station))
        });
        let dry = curve.runs_dry_at().map_or(String::new(), |at| format!(". Ammunition runs out {}", place(at)));
        format!("{}: won {} of {}. {fight}{dry}", curve.skill.title(), curve.wins, curve.runs)
    }
}
