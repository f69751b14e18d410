//! Chooses among tasks by one search outwards from the player.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::bounds::Sphere;
use ridgeline_sim::walkable::{Link, SpotId, Stand, Verdict};

use super::{
    route::{Daring, Lessons, Route},
    sight::Sight,
    task::{Site, Task},
};
use crate::playtest::course::Course;

/// Metres added for an access point that needs a jump, and for each failed try from it.
const AWKWARD: f32 = 20.0;
const TRIED: f32 = 15.0;
/// Weighting the heuristic makes a route a little longer, and the search far shorter.
const GREED: f32 = 1.25;

pub(super) struct Candidate {
    pub(super) task: Task,
    pub(super) site: Site,
    /// Metres added to the path there.
    pub(super) reluctance: f32,
    /// The longest path that is worth it.
    pub(super) limit: f32,
}

impl Candidate {
    /// Bounds all the places that it can be done from. None if there are none.
    fn sphere(&self, sight: &Sight) -> Option<Sphere> {
        match &self.site {
            Site::Stands(stands) => {
                Sphere::around(&stands.iter().map(|stand| sight.surfaces.spot(stand.spot).feet).collect::<Vec<_>>())
            }
            Site::Near(_, range) => Some(Sphere { centre: self.task.place(sight), radius: range + 3.0 }),
            Site::Outside(_) => Some(Sphere { centre: sight.player.feet, radius: f32::MAX }),
        }
    }
}

pub(super) struct Plan<'a> {
    pub(super) task: Task,
    pub(super) route: Route<'a>,
    pub(super) by_jumping: bool,
    pub(super) reluctance: f32,
}

pub(super) struct Planner<'a> {
    course: &'a Course,
    pub(super) lessons: Lessons,
    /// How often a task has failed from a node.
    pub(super) in_vain: BTreeMap<(Task, SpotId), u32>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(course: &'a Course) -> Self {
        Self { course, lessons: Lessons::default(), in_vain: BTreeMap::new() }
    }

    pub(super) fn choose(
        &self,
        sight: &Sight,
        start: SpotId,
        candidates: &[Candidate],
        daring: Daring,
    ) -> Option<Plan<'a>> {
        let (mut stands, mut others) = (Vec::<(Stand, &Candidate)>::new(), Vec::new());
        for candidate in candidates {
            match &candidate.site {
                Site::Stands(list) => stands.extend(list.iter().map(|&stand| (stand, candidate))),
                _ => others.push((candidate, candidate.task.place(sight))),
            }
        }
        stands.sort_by_key(|(stand, _)| stand.spot);
        let furthest = candidates.iter().map(|candidate| candidate.limit).fold(0.0, f32::max);
        let beacons: Vec<_> =
            candidates.iter().filter_map(|candidate| Some((candidate.sphere(sight)?, candidate.reluctance))).collect();
        let estimate = |feet: Vec3| {
            let each = beacons.iter().map(|(sphere, reluctance)| {
                (sphere.centre.distance(feet) - sphere.radius).max(0.0) * GREED + reluctance
            });
            each.fold(f32::INFINITY, f32::min)
        };
        let keenest = beacons.iter().map(|beacon| beacon.1).reduce(f32::min)?;
        let (mut least, mut best) = (f32::INFINITY, None::<(&Candidate, SpotId, Vec3, bool)>);
        let arrive = |spot: SpotId, cost: f32| {
            let score = |candidate: &Candidate, extra: f32| {
                let tries = self.in_vain.get(&(candidate.task, spot)).map_or(0.0, |&tries| tries as f32 * TRIED);
                if cost + extra + tries > candidate.limit {
                    f32::INFINITY
                } else {
                    cost + extra + tries + candidate.reluctance
                }
            };
            let first = stands.partition_point(|(stand, _)| stand.spot < spot);
            for &(stand, candidate) in stands[first..].iter().take_while(|(stand, _)| stand.spot == spot) {
                let score = score(candidate, if stand.by_jumping { AWKWARD } else { 0.0 });
                if score < least && !candidate.task.is_shut_off(sight, &stand) {
                    (least, best) = (score, Some((candidate, spot, stand.feet, stand.by_jumping)));
                }
            }
            for &(candidate, middle) in &others {
                if cost + candidate.reluctance < least
                    && let Some(feet) = candidate.site.place_in(sight, spot, middle)
                    && score(candidate, 0.0) < least
                {
                    (least, best) = (score(candidate, 0.0), Some((candidate, spot, feet, false)));
                }
            }
            let promise = cost + estimate(sight.surfaces.spot(spot).feet);
            if promise >= least || promise - keenest > furthest * GREED + 4.0 { Verdict::Stop } else { Verdict::GoOn }
        };
        let reach = sight.surfaces.search_guided(
            &[start],
            &estimate,
            |from, link| self.lessons.price(sight, daring, from, link),
            arrive,
        );
        let (candidate, last, goal, by_jumping) = best?;
        let route = Route::new(self.course, &reach, last, goal);
        Some(Plan { task: candidate.task, route, by_jumping, reluctance: candidate.reluctance })
    }

    /// The place nearest to `goal` that it could get to.
    pub(super) fn nearest_approach(&self, sight: &Sight, goal: Vec3) -> Option<Vec3> {
        let price = |from, link: &Link| self.lessons.price(sight, Daring::Anything, from, link);
        let reach = sight.surfaces.search(&[sight.spot()?], None, price, |_, _| Verdict::GoOn);
        let places = reach.spots().iter().map(|&spot| sight.surfaces.place_in(spot, goal));
        places.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))
    }

    /// A short walk to the node within `limit` that has the best `score`.
    pub(super) fn stroll(
        &self,
        sight: &Sight,
        start: SpotId,
        limit: f32,
        mut score: impl FnMut(SpotId, f32) -> Option<f32>,
    ) -> Option<Route<'a>> {
        let mut best: Option<(f32, SpotId)> = None;
        let arrive = |spot: SpotId, cost: f32| {
            if cost > limit {
                return Verdict::Stop;
            }
            if let Some(score) =
                score(spot, best.map_or(f32::MIN, |best| best.0)).filter(|&it| best.is_none_or(|best| it > best.0))
            {
                best = Some((score, spot));
            }
            Verdict::GoOn
        };
        let reach = sight.surfaces.search(
            &[start],
            None,
            |from, link| self.lessons.price(sight, Daring::Walk, from, link),
            arrive,
        );
        best.map(|(_, last)| Route::new(self.course, &reach, last, sight.surfaces.spot(last).feet))
    }
}
