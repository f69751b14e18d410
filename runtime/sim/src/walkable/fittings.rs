//! Links for ladders and lifts.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, object::Kind},
};

use super::{
    rehearsal::{Rehearsal, Workshop},
    spot::{Detail, Link, Poses, Posture, Spot, SpotId, Way},
    surfaces::Surfaces,
    tile::LADDER_REACH,
};
use crate::{
    collision::grown,
    maths::flat,
    world::{Thing, World},
};

/// Metres above a ladder's top that a climber still gets onto, and between two ladders that are climbed as one.
const OVERSHOOT: f32 = 0.3;
/// Landings tried at each floor that a ladder passes.
const MOST_TRIES: usize = 12;
/// Extra costs, in metres.
const LADDER_COST: f32 = 3.0;
const RIDE_COST: f32 = 4.0;

/// Ladders that stand one on another.
struct Stack<'a> {
    ladders: Vec<(Id, &'a Thing)>,
    bounds: Aabb,
}

impl<'a> Stack<'a> {
    fn from(world: &'a World, id: Id, thing: &'a Thing) -> Self {
        let (mut stack, mut count) = (Self { ladders: vec![(id, thing)], bounds: thing.range }, 0);
        while count < stack.ladders.len() {
            let region = grown(stack.ladders[count].1.range, Vec3::new(-0.02, OVERSHOOT, -0.02));
            count += 1;
            world.sensors.within(&region, |id, other| {
                if other.object.kind == Kind::Ladder && stack.ladders.iter().all(|known| known.0 != id) {
                    stack.ladders.push((id, other));
                    stack.bounds = stack.bounds.union(other.range);
                }
            });
        }
        stack
    }
}

impl Surfaces {
    pub(super) fn add_ladders(&self, id: SpotId, workshop: &mut Workshop, links: &mut Vec<Link>) {
        let (from, mut stacks) = (self.spot(id), Vec::<Stack>::new());
        let reach = Vec3::new(LADDER_REACH, OVERSHOOT + 0.2, LADDER_REACH);
        self.world.sensors.within(&grown(self.physique.build.at(from.feet).bounds(), reach), |id, thing| {
            let is_known = stacks.iter().flat_map(|stack| &stack.ladders).any(|known| known.0 == id);
            if thing.object.kind == Kind::Ladder && !is_known {
                stacks.push(Stack::from(&self.world, id, thing));
            }
        });
        for stack in stacks {
            let mut region = grown(stack.bounds, Vec3::new(LADDER_REACH, OVERSHOOT, LADDER_REACH));
            region.min.y -= self.physique.build.height;
            workshop.roamed.set(workshop.roamed.get().max(flat(region.size()).length()));
            let mut ends = self.spots_in(region);
            ends.retain(|&end| (self.spot(end).feet.y - from.feet.y).abs() > self.physique.build.step * 2.0);
            // Those nearest to the ladder come first, and then those nearest to this node.
            let distance = |&end: &SpotId| {
                let feet = self.spot(end).feet;
                flat(feet - stack.bounds.centre()).length() * 2.0 + flat(feet - from.feet).length()
            };
            ends.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            while let Some(height) = ends.first().map(|&end| self.spot(end).feet.y) {
                let storey: Vec<_> = ends.extract_if(.., |end| (self.spot(*end).feet.y - height).abs() < 0.6).collect();
                links.extend(storey.iter().take(MOST_TRIES).find_map(|&to| self.climb(from, to, &stack, workshop)));
            }
        }
    }

    /// A way down is a way up in reverse.
    fn climb(&self, from: &Spot, to: SpotId, stack: &Stack, workshop: &mut Workshop) -> Option<Link> {
        let (build, other) = (self.physique.build, self.spot(to));
        let (low, high) = if from.feet.y < other.feet.y { (from, other) } else { (other, from) };
        if high.feet.y > stack.bounds.max.y + OVERSHOOT || high.posture != Posture::Standing || low.open {
            return None;
        }
        let holds = |feet: Vec3| {
            stack.ladders.iter().any(|(_, thing)| build.at(feet).padded(0.03).touches(thing.bounds(), &thing.transform))
        };
        let mut trial = Rehearsal::new(self, workshop, low, high)?;
        for _ in 0..8 {
            if !holds(trial.body.feet) {
                trial.stride(stack.bounds.centre().with_y(low.feet.y), 0.08);
            }
        }
        let hold = trial.body.feet;
        let top = hold.with_y(high.feet.y + 0.05);
        let climbs = holds(hold) && holds(top - Vec3::Y * (OVERSHOOT + 0.1)) && trial.float(top);
        // Stepping off, it must keep hold until there is a floor beneath it.
        let near_enough = holds(high.feet + flat(hold - high.feet).clamp_length_max(0.6) - Vec3::Y * (OVERSHOOT + 0.1));
        if !(climbs && near_enough && trial.float(high.feet + Vec3::Y * 0.05)) {
            return None;
        }
        let mut needs = trial.needs();
        needs.extend(stack.ladders.iter().map(|&(id, _)| (id, Poses::CLOSED)));
        // Ladders are most reliably taken from straight in front.
        let askew = flat(hold - stack.bounds.centre()).length() + flat(high.feet - hold).length();
        let cost = (high.feet.y - low.feet.y) * 2.0 + askew * 5.0 + flat(hold - low.feet).length() * 3.0 + LADDER_COST;
        Some(Link::new(to, Way::Ladder, cost, Detail { needs, via: Some(hold), ..Detail::default() }))
    }

    pub(super) fn ride(&self, from: &Spot, workshop: &mut Workshop) -> Option<Link> {
        let (id, pose) = from.floor?;
        let thing = self.world.things.get(&id)?;
        let motion = thing.object.motion()?;
        let (start, end, far) = if pose == Poses::OPEN { (1.0, 0.0, Poses::CLOSED) } else { (0.0, 1.0, Poses::OPEN) };
        let to_local = thing.transform_at(start).inverse();
        let carried = |share: f32| thing.transform_at(start + (end - start) * share) * to_local;
        let arrival = carried(1.0).transform_point3(from.feet);
        workshop.roamed.set(workshop.roamed.get().max(flat(arrival - from.feet).length()));
        if carried(1.0).transform_vector3(Vec3::Y).y < self.physique.build.floor {
            return None;
        }
        let suits = |_, spot: &Spot| spot.floor == Some((id, far)) && spot.feet.distance(arrival) < 0.5;
        let to = self.nearest_where(arrival, suits)?;
        let adrift = Spot { floor: None, ..*from };
        let mut trial = Rehearsal::new(self, workshop, &adrift, &adrift)?;
        if !(1..=8).all(|part| trial.float(carried(part as f32 / 8.0).transform_point3(from.feet))) {
            return None;
        }
        let mut needs = trial.needs();
        needs.retain(|need| need.0 != id);
        needs.extend([(id, pose), (id, far)]);
        let off_centre = flat(from.feet - thing.transform_at(start).transform_point3(thing.bounds().centre())).length();
        let cost = (motion.seconds * self.physique.run_speed).max(arrival.distance(from.feet)) + off_centre * 6.0;
        Some(Link::new(to, Way::Ride, cost + RIDE_COST, Detail { needs, ..Detail::default() }))
    }
}
