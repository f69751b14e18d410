//! The cost of each link in the current state, and routes as steps to follow.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::project::{Id, object::OpenMode};
use ridgeline_sim::walkable::{LinkKind, NavLink, NavNode, NodeId, PropStates, Reachable};

use super::{perception::Perception, task::ZONE_CLEARANCE};
use crate::playtest::level::PlaytestLevel;

/// Extra costs, in metres.
const DOOR_COST: f32 = 1.0;
const BREAK_COST: f32 = 8.0;
const SHUT_COST: f32 = 25.0;
const EXPLOSIVE_COST: f32 = 40.0;
const BOARD_COST: f32 = 10.0;
const LEDGE_COST: f32 = 3.0;
const DANGER_COST: f32 = 6.0;
/// Metres that a dodge keeps from a zone to keep out of.
const DODGE_CLEARANCE: f32 = 1.2;
/// For going down where there may be no way back, where another way would do.
const NO_RETURN_COST: f32 = 60.0;

/// What the bot is prepared to do on the way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AllowedMoves {
    /// Only walk, with everything as it is.
    Walk,
    /// Nothing that it can't undo.
    Reversible,
    Anything,
}

pub(super) struct Step<'a> {
    pub(super) from: NodeId,
    pub(super) link: &'a NavLink,
    pub(super) start: Vec3,
    pub(super) end: NavNode,
    /// There is a fall, or a zone to keep out of, beside its end.
    pub(super) by_ledge: bool,
}

pub(super) struct Route<'a> {
    pub(super) steps: Vec<Step<'a>>,
    /// In or near the last node.
    pub(super) goal: Vec3,
    pub(super) last: NodeId,
}

impl<'a> Route<'a> {
    pub(super) fn new(
        level: &'a PlaytestLevel,
        view: &Perception,
        reach: &Reachable,
        last: NodeId,
        goal: Vec3,
    ) -> Self {
        let grid = &level.grid;
        let steps = reach.path_to(grid, last).into_iter().map(|(from, link)| Step {
            from,
            link,
            start: grid.node(from).feet,
            end: *grid.node(link.to),
            by_ledge: grid.is_by_ledge(link.to) || view.is_near_danger(link.to, ZONE_CLEARANCE),
        });
        Self { steps: steps.collect(), goal, last }
    }
}

/// Penalties for the links that have failed before, by node and kind.
#[derive(Default)]
pub(super) struct LinkCosts(BTreeMap<PenaltyKey, f32>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum PenaltyKey {
    Node(NodeId, LinkKind),
    /// A lift that fails from one of its nodes would fail from all.
    Lift(Option<(Id, PropStates)>),
}

impl PenaltyKey {
    fn of(view: &Perception, node: NodeId, kind: LinkKind) -> Self {
        if kind == LinkKind::Ride { Self::Lift(view.grid.node(node).floor) } else { Self::Node(node, kind) }
    }
}

impl LinkCosts {
    pub(super) fn penalise(&mut self, view: &Perception, node: NodeId, kind: LinkKind) {
        let cost = self.0.entry(PenaltyKey::of(view, node, kind)).or_default();
        *cost = *cost * 2.0 + 6.0;
    }

    pub(super) fn cost(&self, view: &Perception, allowed: AllowedMoves, from: NodeId, link: &NavLink) -> Option<f32> {
        let (start, end) = (view.grid.node(from), view.grid.node(link.to));
        is_allowed_by_plan(view, allowed, from, link).then_some(())?;
        let is_circling = |node: &NavNode| node.floor.is_some_and(|floor| view.is_circling(floor.0));
        (link.kind == LinkKind::Transfer || !(is_circling(start) || is_circling(end))).then_some(())?;
        let mut cost = link.cost + self.0.get(&PenaltyKey::of(view, from, link.kind)).unwrap_or(&0.0);
        if allowed == AllowedMoves::Walk && view.grid.is_by_ledge(link.to) {
            cost += LEDGE_COST;
        }
        if link.kind != LinkKind::Walk {
            let is_leap = matches!(link.kind, LinkKind::Drop | LinkKind::Jump);
            let is_final = matches!(link.kind, LinkKind::Ride | LinkKind::Transfer)
                || (is_leap && start.feet.y - end.feet.y > view.kind.jump_height);
            let is_forbidden = allowed == AllowedMoves::Walk || (is_final && allowed == AllowedMoves::Reversible);
            if is_forbidden || link.damage() >= view.state.inventory().health {
                return None;
            }
            cost += if is_final && is_leap { NO_RETURN_COST } else { 0.0 };
        }
        for &(id, needed) in link.required_states() {
            let on = |node: &NavNode| node.floor.is_some_and(|floor| floor.0 == id);
            let sets_off = on(start) != on(end) && view.motion(id).is_some_and(|it| it.opens == OpenMode::OnRide);
            if sets_off && on(end) {
                cost += Some(BOARD_COST).filter(|_| allowed == AllowedMoves::Anything)?;
            }
            if !view.prop_state(id).intersects(needed) {
                let is_expected = allowed == AllowedMoves::Anything && view.constraints.expected.contains(&id);
                // Only the plan may change what the story depends on.
                let may_change = is_expected || !view.survey.slice.tracks(id) || allowed == AllowedMoves::Anything;
                cost += state_change_cost(view, id, needed, [on(start), on(end)])
                    .filter(|_| may_change)
                    .or(is_expected.then_some(SHUT_COST))
                    .filter(|_| allowed > AllowedMoves::Walk)?;
            }
        }
        let clearance = if allowed == AllowedMoves::Walk { DODGE_CLEARANCE } else { ZONE_CLEARANCE };
        if view.is_near_danger(link.to, clearance) {
            cost += Some(DANGER_COST).filter(|_| allowed > AllowedMoves::Walk)?;
        }
        Some(cost)
    }
}

/// Whether a link keeps in and out of the zones that it must, and off the exits that it must not take.
fn is_allowed_by_plan(view: &Perception, allowed: AllowedMoves, from: NodeId, link: &NavLink) -> bool {
    let (graph, constraints, end) = (&view.survey.graph, view.constraints, view.grid.node(link.to));
    let Some([here, there]) = graph.region_of(from).zip(graph.region_of(link.to)).map(<[_; 2]>::from) else {
        return false;
    };
    let (here, there, is_planned) = (&graph[here].label, &graph[there].label, allowed == AllowedMoves::Anything);
    let mut touched = there.zones.iter().chain(link.zones());
    let enters = touched.any(|zone| constraints.avoided.contains(zone) && !here.zones.contains(zone));
    let leaves = constraints.kept.iter().any(|zone| here.zones.contains(zone) && !there.zones.contains(zone));
    let dives = there.is_airless && !here.is_airless && !(is_planned && constraints.may_dive);
    let is_crossing = is_planned && constraints.crossings.contains(&[from, link.to]);
    (is_crossing || !(enters || leaves || dives)) && !view.is_at_avoided_exit(end.feet, end.side * 0.5 + 0.6)
}

/// The cost of putting an object in one of the states that a link needs, if the player can do it from there.
fn state_change_cost(view: &Perception, id: Id, needed: PropStates, [starts_on, ends_on]: [bool; 2]) -> Option<f32> {
    if !view.state.is_in_play(id) {
        return None;
    }
    let motion = view.motion(id).filter(|_| needed.intersects(PropStates::CLOSED | PropStates::OPEN));
    let moves = motion.is_some_and(|motion| {
        let has_key = view.missing_key(id).is_none();
        let returns = needed.intersects(PropStates::CLOSED) && motion.returns_after.is_some();
        let by_hand = match motion.opens {
            OpenMode::Always => return true,
            // A lift at its other end is out of reach.
            OpenMode::OnUse => starts_on || !ends_on || motion.slide.length() < 2.0,
            OpenMode::OnApproach => needed.intersects(PropStates::OPEN),
            OpenMode::OnRide => starts_on,
            OpenMode::ByTrigger => false,
        };
        returns || (by_hand && has_key)
    });
    let breakable = view.breakable(id).filter(|_| needed.intersects(PropStates::GONE));
    let breaking = breakable.map(|breakable| if breakable.explosion.is_some() { EXPLOSIVE_COST } else { BREAK_COST });
    // Shutting a door to walk where it stood is seldom worth the trouble.
    let moving = if needed.intersects(PropStates::OPEN) || starts_on || ends_on { DOOR_COST } else { SHUT_COST };
    moves.then_some(moving).or(breaking)
}
