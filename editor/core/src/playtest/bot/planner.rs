//! Chooses among tasks by one search outwards from the player.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::bounds::BoundingSphere;
use ridgeline_sim::walkable::{AccessPoint, NavLink, NodeId};

use super::{
    perception::Perception,
    route::{AllowedMoves, LinkCosts, Route},
    task::TaskSite,
};
use crate::{playtest::level::PlaytestLevel, story::Act};

/// Metres added for an access point that needs a jump, and for each failed try from it.
const JUMP_PENALTY: f32 = 20.0;
const RETRY_PENALTY: f32 = 15.0;
/// Weighting the heuristic makes a route a little longer, and the search far shorter.
const HEURISTIC_WEIGHT: f32 = 1.25;

pub(super) struct Candidate {
    pub(super) task: Act,
    pub(super) site: TaskSite,
    /// The longest path that is worth it.
    pub(super) limit: f32,
}

impl Candidate {
    /// Bounds all the places that it can be done from. None if there are none.
    fn sphere(&self, view: &Perception) -> Option<BoundingSphere> {
        match &self.site {
            TaskSite::AccessPoints(points) => {
                BoundingSphere::from_points(&Vec::from_iter(points.iter().map(|it| view.grid.node(it.node).feet)))
            }
            TaskSite::Near(range, _) => Some(BoundingSphere { centre: self.task.position(view), radius: range + 3.0 }),
            TaskSite::Region { place, .. } => Some(BoundingSphere { centre: *place, radius: 3.0 }),
        }
    }
}

pub(super) struct Plan<'a> {
    pub(super) task: Act,
    pub(super) route: Route<'a>,
    pub(super) by_jumping: bool,
}

pub(super) struct Planner<'a> {
    level: &'a PlaytestLevel,
    pub(super) link_costs: LinkCosts,
    /// How often a task has failed from a node.
    pub(super) failed_tries: BTreeMap<(Act, NodeId), u32>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(level: &'a PlaytestLevel) -> Self {
        Self { level, link_costs: LinkCosts::default(), failed_tries: BTreeMap::new() }
    }

    pub(super) fn choose(
        &self,
        view: &Perception,
        start: NodeId,
        candidates: &[Candidate],
        allowed: AllowedMoves,
    ) -> Option<Plan<'a>> {
        let (mut access_points, mut others) = (Vec::<(AccessPoint, &Candidate)>::new(), Vec::new());
        for candidate in candidates {
            match &candidate.site {
                TaskSite::AccessPoints(list) => access_points.extend(list.iter().map(|&access| (access, candidate))),
                _ => others.push((candidate, candidate.task.position(view))),
            }
        }
        access_points.sort_by_key(|(access, _)| access.node);
        let furthest = candidates.iter().map(|candidate| candidate.limit).fold(0.0, f32::max);
        let goals: Vec<_> = candidates.iter().filter_map(|it| it.sphere(view)).collect();
        let estimate = |feet: Vec3| {
            let each =
                goals.iter().map(|sphere| (sphere.centre.distance(feet) - sphere.radius).max(0.0) * HEURISTIC_WEIGHT);
            each.fold(f32::INFINITY, f32::min)
        };
        goals.first()?;
        let (mut least, mut best) = (f32::INFINITY, None::<(&Candidate, NodeId, Vec3, bool)>);
        let on_visit = |node: NodeId, cost: f32| {
            let score = |candidate: &Candidate, extra: f32| {
                let tries = self.failed_tries.get(&(candidate.task, node)).map_or(0.0, |&it| it as f32 * RETRY_PENALTY);
                let total = cost + extra + tries;
                if total > candidate.limit { f32::INFINITY } else { total }
            };
            // None unless it beats `least`.
            let score_at = |candidate: &Candidate, feet: Vec3, extra: f32, least: f32| {
                (score(candidate, extra) < least).then_some(())?;
                if matches!(candidate.site, TaskSite::Region { .. }) {
                    return Some(score(candidate, extra));
                }
                let obstruction = candidate.task.obstruction(view, feet + Vec3::Y * (view.kind.height - 0.15));
                Some(score(candidate, extra + obstruction.cost()?)).filter(|&score| score < least)
            };
            let first = access_points.partition_point(|(access, _)| access.node < node);
            for &(access, candidate) in access_points[first..].iter().take_while(|(access, _)| access.node == node) {
                let extra = if access.by_jumping { JUMP_PENALTY } else { 0.0 };
                if let Some(score) = score_at(candidate, access.feet, extra, least) {
                    (least, best) = (score, Some((candidate, node, access.feet, access.by_jumping)));
                }
            }
            for &(candidate, middle) in &others {
                if cost < least
                    && let Some(feet) = candidate.site.position_in(view, node, middle)
                    && let Some(score) = score_at(candidate, feet, 0.0, least)
                {
                    (least, best) = (score, Some((candidate, node, feet, false)));
                }
            }
            let bound = cost + estimate(view.grid.node(node).feet);
            let is_hopeless = bound >= least || bound > furthest * HEURISTIC_WEIGHT + 4.0;
            !is_hopeless
        };
        let link_cost = |from, link: &NavLink| self.link_costs.cost(view, allowed, from, link);
        let reach = view.grid.search(&[start], &estimate, link_cost, on_visit);
        let (candidate, last, goal, by_jumping) = best?;
        let route = Route::new(self.level, view, &reach, last, goal);
        Some(Plan { task: candidate.task, route, by_jumping })
    }

    /// A short walk to the node within `limit` that has the best `score`.
    pub(super) fn short_walk(
        &self,
        view: &Perception,
        start: NodeId,
        limit: f32,
        mut score: impl FnMut(NodeId, f32) -> Option<f32>,
    ) -> Option<Route<'a>> {
        let mut best: Option<(f32, NodeId)> = None;
        let on_visit = |node: NodeId, cost: f32| {
            if cost > limit {
                return false;
            }
            let score = score(node, best.map_or(f32::MIN, |best| best.0));
            if let Some(score) = score.filter(|&it| best.is_none_or(|best| it > best.0)) {
                best = Some((score, node));
            }
            true
        };
        let link_cost = |from, link: &NavLink| self.link_costs.cost(view, AllowedMoves::Walk, from, link);
        let reach = view.grid.search(&[start], &|_| 0.0, link_cost, on_visit);
        best.map(|(_, last)| Route::new(self.level, view, &reach, last, view.grid.node(last).feet))
    }
}
