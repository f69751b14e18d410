//! Lifts and trains.

use glam::Vec3;
use ridgeline_formats::project::{
    object::{DoorMotion, OpenMode},
    story::{Action, Target, TriggerEvent},
};

use super::{Converter, wiring::Cue};
use crate::maps::table::Role;

/// Seconds that a lift waits at the top.
const LIFT_REST: f32 = 3.0;
const MAX_CORNERS: usize = 512;

impl Converter<'_, '_> {
    /// It is drawn at its top, and waits at its bottom. One with a name stays up until it is triggered.
    pub(super) fn add_lift(&mut self, at: usize) {
        let node = &self.nodes[at];
        let Some(bounds) = node.bounds else { return };
        let given = node.entity.number("height").filter(|units| *units != 0.0);
        let rise = Vec3::Y * given.map_or(bounds.size().y - self.space.metres(8.0), |units| self.space.metres(units));
        if node.name().is_some() && !self.is_targeted(at) {
            self.add_solid(at, "", Vec3::ZERO, None);
            return;
        }
        let motion = self.motion(at, Vec::new(), rise, 150.0);
        let ridden = DoorMotion { opens: OpenMode::OnRide, returns_after: Some(LIFT_REST), ..motion.clone() };
        let Some(lift) = self.add_solid(at, "", -rise, Some(ridden)).filter(|_| node.name().is_some()) else { return };
        // No motion is locked at first and free later, so a twin comes down, and the lift then takes its place.
        let seconds = motion.seconds + 0.1;
        let Some(twin) = self.add_solid(at, "raised", Vec3::ZERO, Some(DoorMotion { slide: -rise, ..motion })) else {
            return;
        };
        self.change(lift, |object| object.dormant = true);
        let [lift, twin] = [lift, twin].map(Target::Object);
        self.wires[at].effects.push((0.0, Action::Open(twin.clone())));
        self.wires[at].effects.extend([(seconds, Action::Remove(twin)), (seconds, Action::Spawn(lift))]);
    }

    /// The corners that follow from a node's target, and the place among them that the last leads back to.
    pub(super) fn path_from(&self, at: usize) -> (Vec<usize>, Option<usize>) {
        let (mut corners, mut from) = (Vec::new(), at);
        while let Some(next) = self.target_of(from, |role| *role == Role::PathCorner) {
            if let Some(again) = corners.iter().position(|&known| known == next) {
                return (corners, Some(again));
            }
            corners.push(next);
            from = next;
            let stops_for_good = corners.len() > 1 && self.nodes[next].wait(0.0).is_none();
            if stops_for_good || corners.len() == MAX_CORNERS {
                break;
            }
        }
        (corners, None)
    }

    /// Its lowest corner in the map goes from one path corner to the next.
    pub(super) fn add_train(&mut self, at: usize) {
        let (nodes, (mut corners, again)) = (self.nodes, self.path_from(at));
        let Some(bounds) = nodes[at].bounds else { return };
        // A path that ends at a corner which leads to itself is no loop.
        let again = again.filter(|&again| again + 1 < corners.len());
        corners.drain(..again.unwrap_or(0));
        let Some(start) = corners.first().map(|&corner| nodes[corner].origin) else {
            self.warn(at, "has no path_corner to go to, so it stands still");
            self.add_solid(at, "", Vec3::ZERO, None);
            return;
        };
        let shift = start - bounds.min.with_z(bounds.max.z);
        let mut path = Vec::from_iter(corners[1..].iter().map(|&corner| nodes[corner].origin - start));
        let is_named = nodes[at].name().is_some();
        let Some(slide) = path.pop().filter(|_| !is_named || self.is_targeted(at)) else {
            self.add_solid(at, "", shift, None);
            return;
        };
        let mut motion = self.motion(at, path, slide, 100.0);
        let waits: f32 = corners.iter().filter_map(|&corner| nodes[corner].wait(0.0)).sum();
        if again.is_some() {
            let one_way = motion.distance();
            (motion.opens, motion.loops) = (OpenMode::Always, corners.len() > 2);
            match motion.loops {
                true => motion.seconds = motion.seconds * motion.distance() / one_way.max(1e-3) + waits,
                false => motion.returns_after = Some((waits * 0.5).max(0.1)),
            }
        }
        let Some(id) = self.add_solid(at, "", shift, Some(motion)) else { return };
        self.change(id, |object| object.off = is_named && again.is_some());
        let wire = &mut self.wires[at];
        wire.effects.push((0.0, if again.is_some() { Action::TurnOn } else { Action::Open }(Target::Object(id))));
        if !is_named && again.is_none() {
            wire.passes_on = true;
            wire.cues.push(Cue::once(TriggerEvent::LevelStarts));
        }
    }
}
