//! The cost of each link in the current state, and routes as steps to follow.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::project::{Id, object::Opens};
use ridgeline_sim::walkable::{Link, Poses, Reach, Spot, SpotId, Way};

use super::sight::Sight;
use crate::playtest::course::Course;

/// Extra costs, in metres.
const DOOR: f32 = 1.0;
const BREAKING: f32 = 8.0;
const SHUTTING: f32 = 25.0;
const EXPLOSIVE: f32 = 40.0;
const BOARDING: f32 = 10.0;
const BRINK: f32 = 3.0;
/// For going down where there may be no way back, so that all else is done first.
const NO_RETURN: f32 = 60.0;

/// What the bot is prepared to do on the way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Daring {
    /// Only walk, with everything as it is.
    Walk,
    /// Nothing that it can't undo.
    Return,
    Anything,
}

pub(super) struct Step<'a> {
    pub(super) from: SpotId,
    pub(super) link: &'a Link,
    pub(super) start: Vec3,
    pub(super) end: Spot,
    /// There is a fall beside its end.
    pub(super) by_brink: bool,
}

pub(super) struct Route<'a> {
    pub(super) steps: Vec<Step<'a>>,
    /// In or near the last node.
    pub(super) goal: Vec3,
    pub(super) last: SpotId,
}

impl<'a> Route<'a> {
    pub(super) fn new(course: &'a Course, reach: &Reach, last: SpotId, goal: Vec3) -> Self {
        let surfaces = &course.surfaces;
        let steps = reach.path_to(surfaces, last).into_iter().map(|(from, link)| Step {
            from,
            link,
            start: surfaces.spot(from).feet,
            end: *surfaces.spot(link.to),
            by_brink: surfaces.is_by_brink(link.to),
        });
        Self { steps: steps.collect(), goal, last }
    }
}

/// Penalties for the links that have failed before, by node and kind.
#[derive(Default)]
pub(super) struct Lessons(BTreeMap<Lesson, f32>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Lesson {
    Spot(SpotId, Way),
    /// A lift that fails from one of its nodes would fail from all.
    Lift(Option<(Id, Poses)>),
}

impl Lesson {
    fn of(sight: &Sight, spot: SpotId, way: Way) -> Self {
        if way == Way::Ride { Self::Lift(sight.surfaces.spot(spot).floor) } else { Self::Spot(spot, way) }
    }
}

impl Lessons {
    pub(super) fn learn(&mut self, sight: &Sight, spot: SpotId, way: Way) {
        let charge = self.0.entry(Lesson::of(sight, spot, way)).or_default();
        *charge = *charge * 2.0 + 6.0;
    }

    pub(super) fn price(&self, sight: &Sight, daring: Daring, from: SpotId, link: &Link) -> Option<f32> {
        let (start, end) = (sight.surfaces.spot(from), sight.surfaces.spot(link.to));
        let mut price = link.cost + self.0.get(&Lesson::of(sight, from, link.way)).unwrap_or(&0.0);
        if daring == Daring::Walk && sight.surfaces.is_by_brink(link.to) {
            price += BRINK;
        }
        if link.way != Way::Walk {
            let is_leap = matches!(link.way, Way::Drop | Way::Jump);
            let is_final = link.way == Way::Ride || (is_leap && start.feet.y - end.feet.y > sight.kind.jump_height);
            if daring == Daring::Walk
                || (is_final && daring == Daring::Return)
                || link.harm() >= sight.state.inventory().health
            {
                return None;
            }
            price += if is_final && is_leap { NO_RETURN } else { 0.0 };
        }
        for &(id, needed) in link.needs() {
            let on = |spot: &Spot| spot.floor.is_some_and(|floor| floor.0 == id);
            let sets_off = on(start) != on(end) && sight.motion(id).is_some_and(|motion| motion.opens == Opens::OnRide);
            if sets_off && on(end) {
                price += Some(BOARDING).filter(|_| daring == Daring::Anything)?;
            }
            if !sight.pose(id).meets(needed) {
                price += effort(sight, id, needed, [on(start), on(end)]).filter(|_| daring > Daring::Walk)?;
            }
        }
        let hazard = sight.hazard_at(end.feet, end.side * 0.5 + 0.6, |zone| sight.state.is_in_play(zone));
        (hazard == 0.0 || daring == Daring::Anything).then_some(price + hazard * end.side)
    }
}

/// The cost of putting an object in one of the states that a link needs, if the player can do it from there.
fn effort(sight: &Sight, id: Id, needed: Poses, [starts_on, ends_on]: [bool; 2]) -> Option<f32> {
    if !sight.state.is_in_play(id) {
        return None;
    }
    let moves = sight.motion(id).filter(|_| needed.meets(Poses::CLOSED | Poses::OPEN)).is_some_and(|motion| {
        let has_key = sight.missing_key(id).is_none();
        let returns = needed.meets(Poses::CLOSED) && motion.returns_after.is_some();
        let by_hand = match motion.opens {
            Opens::Always => return true,
            // A lift at its other end is out of reach.
            Opens::OnUse => starts_on || !ends_on || motion.slide.length() < 2.0,
            Opens::OnApproach => needed.meets(Poses::OPEN),
            Opens::OnRide => starts_on,
            Opens::ByTrigger => false,
        };
        returns || (by_hand && has_key)
    });
    let breakable = sight.breakable(id).filter(|_| needed.meets(Poses::GONE));
    let breaking = breakable.map(|breakable| if breakable.explosion.is_some() { EXPLOSIVE } else { BREAKING });
    // Shutting a door to walk where it stood is seldom worth the trouble.
    let moving = if needed.meets(Poses::OPEN) || starts_on || ends_on { DOOR } else { SHUTTING };
    moves.then_some(moving).or(breaking)
}
