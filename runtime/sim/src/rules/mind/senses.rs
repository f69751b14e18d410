//! What a character sees, and how it reacts to noise, alerts and damage.

use glam::Vec3;
use ridgeline_formats::{model::Role, project::definitions::Side};

use super::Mind;
use crate::{
    collision::Cylinder,
    event::Who,
    maths::{flat, heading},
    scratch::Deed,
    state::Stimulus,
    view::{Activity, Reason},
};

/// Someone this near is noticed even from behind.
const PERSONAL_SPACE: f32 = 0.8;
/// Seconds for which it tracks a target that it can't see: after seeing it, after damage or an alert, and after a
/// trigger.
const TRACKS_AFTER_SIGHT: f32 = 2.0;
const TRACKS_AFTER_ALARM: f32 = 4.0;
const TRACKS_AFTER_ORDER: f32 = 60.0;
/// Seconds after a flinch before the next, so that a rapid weapon can't pin it down.
const FLINCH_REST: f32 = 0.7;

impl Mind<'_> {
    pub(super) fn sense(&mut self) {
        if let Some(stimulus) = self.me.stimulus.take() {
            self.react(stimulus);
        }
        let Some(target) = self.me.target else { return self.look_out() };
        let Some(quarry) = self.quarry(target) else {
            (self.me.target, self.me.sees_target) = (None, false);
            return self.stand_down(Reason::TargetDied);
        };
        if self.thinks {
            let saw = self.me.sees_target;
            self.me.sees_target = self.can_see(&quarry.cylinder, false).is_some();
            if self.me.sees_target && !saw {
                self.me.ready_in = self.me.ready_in.max(self.reaction() * 0.5);
                self.scratch.deeds.push(Deed::Alert {
                    caller: self.me.id,
                    culprit: target,
                    place: quarry.cylinder.feet,
                });
            }
        }
        if self.me.sees_target {
            self.me.tracking = TRACKS_AFTER_SIGHT;
        }
        if self.me.tracking > 0.0 {
            self.me.last_known = quarry.cylinder.feet;
        }
    }

    pub(super) fn reaction(&self) -> f32 {
        self.kind.reaction_seconds * self.handicap.enemy_delay
    }

    /// The point of a body that it sees: the chest, or else the head. One that is `unaware` looks only ahead.
    pub(super) fn can_see(&self, body: &Cylinder, unaware: bool) -> Option<Vec3> {
        let eye = self.eye();
        let offset = body.at(0.65) - eye;
        // It keeps sight of a known target a little further than it would notice one.
        let range = self.kind.sight_range * if unaware { 1.0 } else { 1.5 };
        if offset.length_squared() > range * range {
            return None;
        }
        let behind = || flat(offset).normalize_or_zero().dot(heading(self.me.yaw)) < self.breed.sight_cosine - 1e-4;
        if unaware && behind() && self.me.cylinder().gap(body) > PERSONAL_SPACE {
            return None;
        }
        [0.65, 0.92].into_iter().map(|share| body.at(share)).find(|&point| self.scene.is_clear(eye, point))
    }

    fn look_out(&mut self) {
        if !self.thinks {
            return;
        }
        let sees_player = |mind: &Self| mind.player_in_play && mind.can_see(&mind.player.cylinder, true).is_some();
        let seen = match self.me.side {
            Side::Hostile => sees_player(self).then_some(Who::Player),
            Side::Friendly if self.kind.attacks.is_empty() => None,
            Side::Friendly => {
                let foes = self.scratch.crowd.figures.iter().filter(|figure| figure.side == Side::Hostile);
                let seen = foes.filter(|foe| self.can_see(&foe.cylinder, true).is_some());
                let nearest = seen.min_by_key(|foe| foe.cylinder.feet.distance_squared(self.me.body.feet).to_bits());
                nearest.map(|foe| Who::Character(foe.id))
            }
        };
        if let Some(who) = seen {
            self.engage(who, Reason::SawTarget, TRACKS_AFTER_SIGHT);
        } else if self.kind.follows
            && self.me.side == Side::Friendly
            && matches!(self.me.activity, Activity::Idle | Activity::Patrol)
            && sees_player(self)
        {
            self.me.begin(Activity::Follow, Reason::SawPlayer);
        }
    }

    fn engage(&mut self, who: Who, reason: Reason, tracks: f32) {
        let Some(quarry) = self.quarry(who) else { return };
        if self.me.target.is_none() {
            self.me.ready_in = self.reaction();
            self.utter(self.kind.sounds.alert.as_ref());
        }
        (self.me.target, self.me.last_known) = (Some(who), quarry.cylinder.feet);
        self.me.tracking = self.me.tracking.max(tracks);
        if matches!(self.me.activity, Activity::Idle | Activity::Patrol | Activity::Follow | Activity::Investigate) {
            // With nothing to fight with, it runs.
            self.me.begin(if self.kind.attacks.is_empty() { Activity::Flee } else { Activity::Chase }, reason);
        }
    }

    fn react(&mut self, Stimulus { reason, culprit, place }: Stimulus) {
        let is_foe = |who: &Who| match *who {
            Who::Player => self.me.side == Side::Hostile,
            Who::Character(id) => self.scratch.crowd.get(id).is_some_and(|figure| figure.side != self.me.side),
        };
        match culprit.filter(is_foe) {
            // Damage makes it switch from a target that it can't see.
            Some(who) if self.me.target.is_none_or(|target| target == who || !self.me.sees_target) => {
                self.engage(
                    who,
                    reason,
                    if reason == Reason::AlertedByTrigger { TRACKS_AFTER_ORDER } else { TRACKS_AFTER_ALARM },
                );
                if reason == Reason::WasHurt && !self.me.sees_target {
                    self.scratch.deeds.push(Deed::Alert { caller: self.me.id, culprit: who, place });
                }
            }
            None if self.me.side == Side::Friendly && reason == Reason::AlertedByTrigger => {
                self.me.begin(Activity::Follow, reason)
            }
            None if self.me.side == Side::Hostile && self.me.target.is_none() => {
                self.me.last_known = place;
                self.me.begin(Activity::Investigate, reason);
            }
            _ => {}
        }
        if reason == Reason::WasHurt {
            self.suffer();
        }
    }

    fn suffer(&mut self) {
        let (kind, activity) = (self.kind, self.me.activity);
        if matches!(activity, Activity::Pain | Activity::Flee) {
            return;
        }
        let rested = self.me.reason != Reason::Recovered || self.me.elapsed > FLINCH_REST;
        let threatened = self.me.target.is_some();
        if threatened && !self.me.has_fled && self.me.health < kind.health * kind.flee_below {
            self.me.has_fled = true;
            self.me.begin(Activity::Flee, Reason::LowHealth);
        } else if threatened
            && activity != Activity::TakeCover
            && self.random.chance(kind.cover_chance)
            && let Some(cover) = self.find_cover()
        {
            self.me.begin(Activity::TakeCover, Reason::WasHurt);
            self.me.errand = Some(cover);
        } else if activity != Activity::TakeCover && rested && self.random.chance(kind.pain_chance) {
            let clips = || self.breed.model.iter().flat_map(|model| model.clips_for(Role::Pain));
            let clip = self.random.pick(0..clips().count()).and_then(|index| clips().nth(index));
            self.me.begin(Activity::Pain, Reason::WasHurt);
            self.me.animation.start(clip.or(self.breed.idle));
        } else {
            return;
        }
        self.utter(kind.sounds.pain.as_ref());
    }

    /// The nearest waypoint marked as cover that its target can't see.
    fn find_cover(&self) -> Option<Vec3> {
        let (graph, feet, threat) = (self.world.graph(), self.me.body.feet, self.me.last_known + Vec3::Y * 1.6);
        let near = graph.best::<8>(feet, 20.0, |node| node.cover.then(|| node.position.distance_squared(feet)));
        near.map(|node| graph.position(node))
            .find(|&place| !self.scene.is_clear(threat, self.me.build.at(place).at(0.6)))
    }
}
