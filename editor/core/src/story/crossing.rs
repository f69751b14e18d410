//! Going through a portal, with the doors, lifts, zones and breath that it takes.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{Object, OpenMode},
};
use ridgeline_sim::{
    story::StorySim,
    walkable::{NodeId, PropStates},
};

use super::{
    arsenal,
    moves::{CAREFUL_SECONDS, MapMoves, Pace},
    observed::{Refusal, state_of},
    portals::{Crossing, Portal},
    search::Situation,
};

impl<'a> MapMoves<'a> {
    /// Whether a prop is where it is needed. A door that has begun to shut can still be got past.
    fn is_ready(&self, story: &StorySim, id: Id, needed: PropStates) -> bool {
        let (bound_for, motion) = (state_of(self.world(), story.state(), id), story.state().motion_of(id));
        let now = match bound_for {
            PropStates::OPEN if motion.open < 1.0 => PropStates::NONE,
            PropStates::CLOSED if motion.open > 0.6 => PropStates::OPEN,
            PropStates::CLOSED if motion.open > 0.0 => PropStates::NONE,
            state => state,
        };
        now.intersects(needed)
    }

    /// Whether there is no point in going to a prop to see if it is, or can be put, where it is needed.
    pub(super) fn stays_shut(&self, at: &Situation, id: Id, needed: PropStates) -> bool {
        let is_inert = |object: &Object| {
            object.breakable().is_none() && object.motion().is_none_or(|it| it.opens == OpenMode::ByTrigger)
        };
        let is_absent = !at.story.state().is_in_play(id);
        (is_absent || self.world().object(id).is_some_and(is_inert))
            && !state_of(self.world(), at.story.state(), id).intersects(needed)
            && !at.story.may_change_by_itself(id)
    }

    /// Gets a prop to where it is needed, by hand or by waiting.
    fn make_ready(&self, at: &mut Situation, id: Id, needed: PropStates) -> Result<(), Refusal> {
        let (world, story) = (self.world(), &mut at.story);
        let is_coming = |story: &StorySim| state_of(world, story.state(), id).intersects(needed);
        let Some(object) = world.object(id).filter(|_| !self.is_ready(story, id, needed)) else { return Ok(()) };
        if !is_coming(story) && story.state().is_in_play(id) {
            story.try_door(id);
        }
        if !is_coming(story) && needed.intersects(PropStates::GONE) && object.breakable().is_some() {
            arsenal::shoot(world, story, id, 1.0).map_err(|_| Refusal::Shut(id))?;
            story.kill(id, None);
        }
        if is_coming(story) {
            let seconds = object.motion().map_or(0.0, |motion| motion.seconds + 0.1);
            story.wait_until(seconds, |story| self.is_ready(story, id, needed));
        }
        self.is_ready(story, id, needed).then_some(()).ok_or(Refusal::Shut(id))
    }

    pub(super) fn cross(&self, at: &mut Situation<'a>, portal: &Portal, crossing: Crossing) -> Result<f32, Refusal> {
        let (began, graph) = (at.story.state().tick(), &self.survey.graph);
        for &(id, needed) in &portal.needs {
            self.make_ready(at, id, needed)?;
        }
        let (here, there) = (self.label(at), &graph[portal.to].label);
        if self.rules.pace == Pace::Careful && here.zones != there.zones && at.story.has_repeating_timer() {
            // It must be safe both a little early and a little late.
            let mut early = at.clone();
            self.arrive(&mut early, crossing.to);
            early.story.wait(CAREFUL_SECONDS);
            self.check_alive(&early)?;
            let mut late = at.clone();
            late.story.wait(CAREFUL_SECONDS);
            self.arrive(&mut late, crossing.to);
            if self.is_in_timed_zone(at) && late.story.key() != early.story.key() {
                return Err(Refusal::TooClose);
            }
            at.story.wait(CAREFUL_SECONDS);
        }
        if !portal.passes.is_empty() {
            let kept = here.zones.iter().filter(|zone| there.zones.contains(zone));
            at.story.overlap_zones(&Vec::from_iter(kept.chain(&portal.passes).copied()));
        }
        if at.story.relocation().is_some() {
            return Ok(crossing.seconds);
        }
        // The swim from air to here, and from here to air, is charged at the border.
        if here.is_airless != there.is_airless {
            at.story.place(self.grid.node(if here.is_airless { crossing.from } else { crossing.to }).feet, true);
            let shallower = if here.is_airless { crossing.to } else { crossing.from };
            at.story.wait(graph.seconds_to_air.get(shallower).min(1e3));
            self.check_alive(at).map_err(|why| if why == Refusal::Fell { Refusal::Drowned } else { why })?;
        }
        at.story.wait(if portal.is_ride { 0.0 } else { crossing.seconds });
        if at.story.state().outcome().is_none() {
            at.story.hurt(crossing.damage);
            self.arrive(at, crossing.to);
        }
        let speed = self.world().definitions().player.speed.max(0.1);
        Ok(at.story.state().tick().wrapping_sub(began) as f32 * ridgeline_sim::TICK + crossing.cost / speed)
    }

    /// Rides along if the floor has set off, falls if it has gone, and lets doors finish moving.
    pub(super) fn come_to_rest(&self, at: &mut Situation<'a>) -> Result<(), Refusal> {
        let (world, graph) = (self.world(), &self.survey.graph);
        at.story.settle();
        self.follow_relocations(at)?;
        if let Some((floor, state)) = self.label(at).floor
            && at.story.state().outcome().is_none()
            && !state_of(world, at.story.state(), floor).intersects(state)
        {
            let feet = self.grid.node(self.node(at)).feet;
            let rides =
                graph[self.region(at)].portals.iter().filter(|it| it.is_ride && at.story.state().is_in_play(floor));
            match rides.min_by_key(|portal| portal.needs.len()) {
                Some(ride) => _ = self.cross(at, ride, ride.crossing_from(self.grid, feet))?,
                None => {
                    let depth = world.raycast_ignoring(feet + Vec3::Y * 0.1, Vec3::NEG_Y, 1e4, &[floor]);
                    let is_firm = |id: NodeId| graph.region_of(id).is_some_and(|it| graph[it].label.floor.is_none());
                    let below = depth
                        .and_then(|hit| self.grid.nearest_where(feet - Vec3::Y * hit.distance, |id, _| is_firm(id)));
                    self.arrive(at, below.ok_or(Refusal::Fell)?);
                }
            }
        }
        if !at.story.is_race() && at.story.is_moving() && at.story.choices().is_empty() && !self.is_timed(at) {
            at.story.wait_until(60.0, |story| !story.is_moving() || story.is_race());
        }
        self.follow_relocations(at)?;
        self.check_alive(at)
    }
}
