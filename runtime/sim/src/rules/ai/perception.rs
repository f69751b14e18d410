//! What a character sees, and how it reacts to noise, alerts and damage.

use glam::Vec3;
use ridgeline_formats::{
    model::ClipRole,
    project::{definitions::Faction, story::TriggerEvent},
};

use super::Ai;
use crate::{
    collision::Cylinder,
    event::Combatant,
    maths::{flat, heading},
    scratch::DeferredAction,
    state::Stimulus,
    view::{Activity, ActivityReason},
};

/// Someone this near is noticed even from behind.
const ALWAYS_NOTICED_RANGE: f32 = 0.8;
/// Seconds for which it tracks a target that it can't see: after seeing it, after damage or an alert, and after a
/// trigger.
const TRACKS_AFTER_SIGHT: f32 = 2.0;
const TRACKS_AFTER_ALARM: f32 = 4.0;
const TRACKS_AFTER_ORDER: f32 = 60.0;
/// Seconds after a flinch before the next, so that a rapid weapon can't pin it down.
const FLINCH_COOLDOWN: f32 = 0.7;

impl Ai<'_> {
    pub(super) fn update_perception(&mut self) {
        if let Some(stimulus) = self.me.stimulus.take() {
            self.react(stimulus);
        }
        let Some(target) = self.me.target else { return self.look_for_target() };
        let Some(other) = self.body_of(target) else {
            (self.me.target, self.me.sees_target) = (None, false);
            return self.return_to_idle(ActivityReason::TargetDied);
        };
        if self.is_think_tick {
            let saw = self.me.sees_target;
            self.me.sees_target = self.visible_point(&other.cylinder, false).is_some();
            if self.me.sees_target && !saw {
                self.me.ready_in = self.me.ready_in.max(self.reaction_seconds() * 0.5);
                let (alerter, place) = (self.me.id, other.cylinder.feet);
                self.scratch.deferred.push(DeferredAction::Alert { alerter, culprit: target, place });
                self.scratch.deferred.extend((target == Combatant::Player).then_some(DeferredAction::Spotted(alerter)));
            }
        }
        if self.me.sees_target {
            self.me.tracking = TRACKS_AFTER_SIGHT;
        }
        if self.me.tracking > 0.0 {
            self.me.last_known = other.cylinder.feet;
        }
    }

    pub(super) fn reaction_seconds(&self) -> f32 {
        self.kind.reaction_seconds * self.difficulty.enemy_delay
    }

    /// The point of a body that it sees: the chest, or else the head. One that is `unaware` looks only ahead.
    pub(super) fn visible_point(&self, body: &Cylinder, unaware: bool) -> Option<Vec3> {
        let eye = self.eye();
        let offset = body.point_at(0.65) - eye;
        // It keeps sight of a known target a little further than it would notice one.
        let range = self.kind.sight_range * if unaware { 1.0 } else { 1.5 };
        if offset.length_squared() > range * range {
            return None;
        }
        let behind = || flat(offset).normalize_or_zero().dot(heading(self.me.yaw)) < self.def.sight_cosine - 1e-4;
        if unaware && behind() && self.me.cylinder().distance_to(body) > ALWAYS_NOTICED_RANGE {
            return None;
        }
        [body.point_at(0.65), body.point_at(0.92)].into_iter().find(|&point| self.scene.is_clear(eye, point))
    }

    fn look_for_target(&mut self) {
        if !self.is_think_tick {
            return;
        }
        let sees_player = |ai: &Self| ai.player_in_play && ai.visible_point(&ai.player.cylinder, true).is_some();
        let side = self.me.side;
        let seen = if side.is_hostile() && sees_player(self) {
            Some(Combatant::Player)
        } else if self.kind.attacks.is_empty() || (side.is_hostile() && !self.scratch.characters.has_rivals) {
            None
        } else {
            // The player's friends are left alone until they attack.
            let enemies = self.scratch.characters.proxies.iter().filter(|it| it.side != side && it.side.is_hostile());
            let seen = enemies.filter(|enemy| self.visible_point(&enemy.cylinder, true).is_some());
            let nearest = seen.min_by_key(|enemy| enemy.cylinder.feet.distance_squared(self.me.body.feet).to_bits());
            nearest.map(|enemy| Combatant::Character(enemy.id))
        };
        if let Some(who) = seen {
            self.engage(who, ActivityReason::SawTarget, TRACKS_AFTER_SIGHT);
        } else if self.kind.follows
            && self.me.side == Faction::Friendly
            && matches!(self.me.activity, Activity::Idle | Activity::Patrol)
            && sees_player(self)
        {
            self.me.set_activity(Activity::Follow, ActivityReason::SawPlayer);
        }
        // A friend has no target to tell it that it has seen the player before.
        if !side.is_hostile() && self.me.target.is_none() && self.is_sight_awaited() {
            let sees = sees_player(self);
            if !std::mem::replace(&mut self.me.sees_target, sees) && sees {
                self.scratch.deferred.push(DeferredAction::Spotted(self.me.id));
            }
        }
    }

    fn is_sight_awaited(&self) -> bool {
        !self.world.scripts.is_empty() || self.world.wiring().awaited.contains(&TriggerEvent::Seen(self.me.id))
    }

    fn engage(&mut self, who: Combatant, reason: ActivityReason, tracking_seconds: f32) {
        let Some(target) = self.body_of(who) else { return };
        if self.me.target.is_none() {
            self.me.sees_target &= self.me.side.is_hostile() || !self.is_sight_awaited();
            self.me.ready_in = self.reaction_seconds();
            self.play_sound(self.kind.sounds.alert.as_ref());
        }
        (self.me.target, self.me.last_known) = (Some(who), target.cylinder.feet);
        self.me.tracking = self.me.tracking.max(tracking_seconds);
        if matches!(self.me.activity, Activity::Idle | Activity::Patrol | Activity::Follow | Activity::Investigate) {
            // With nothing to fight with, it runs.
            self.me.set_activity(if self.kind.attacks.is_empty() { Activity::Flee } else { Activity::Chase }, reason);
        }
    }

    fn react(&mut self, Stimulus { reason, culprit, place }: Stimulus) {
        let is_enemy = |who: &Combatant| match *who {
            Combatant::Player => self.me.side.is_hostile(),
            Combatant::Object(_) => false,
            Combatant::Character(id) => self.scratch.characters.get(id).is_some_and(|proxy| proxy.side != self.me.side),
        };
        match culprit.filter(is_enemy) {
            // Damage makes it switch from a target that it can't see.
            Some(who) if self.me.target.is_none_or(|target| target == who || !self.me.sees_target) => {
                let is_order = reason == ActivityReason::AlertedByTrigger;
                self.engage(who, reason, if is_order { TRACKS_AFTER_ORDER } else { TRACKS_AFTER_ALARM });
                if reason == ActivityReason::WasHurt && !self.me.sees_target {
                    self.scratch.deferred.push(DeferredAction::Alert { alerter: self.me.id, culprit: who, place });
                }
            }
            None if self.me.side == Faction::Friendly && reason == ActivityReason::AlertedByTrigger => {
                self.me.set_activity(Activity::Follow, reason)
            }
            None if self.me.side.is_hostile() && self.me.target.is_none() => {
                self.me.last_known = place;
                self.me.set_activity(Activity::Investigate, reason);
            }
            _ => {}
        }
        if reason == ActivityReason::WasHurt {
            self.react_to_damage();
        }
    }

    fn react_to_damage(&mut self) {
        let (kind, activity) = (self.kind, self.me.activity);
        if matches!(activity, Activity::Pain | Activity::Flee | Activity::Perform) {
            return;
        }
        let rested = self.me.reason != ActivityReason::Recovered || self.me.elapsed > FLINCH_COOLDOWN;
        let threatened = self.me.target.is_some();
        if threatened && !self.me.has_fled && self.me.health < kind.health * kind.flee_below {
            self.me.has_fled = true;
            self.me.set_activity(Activity::Flee, ActivityReason::LowHealth);
        } else if threatened
            && activity != Activity::TakeCover
            && self.random.chance(kind.cover_chance)
            && let Some(cover) = self.find_cover()
        {
            self.me.set_activity(Activity::TakeCover, ActivityReason::WasHurt);
            self.me.move_goal = Some(cover);
        } else if activity != Activity::TakeCover && rested && self.random.chance(kind.pain_chance) {
            let clips = || self.def.clips_for(ClipRole::Pain);
            let clip = self.random.pick(0..clips().count()).and_then(|index| clips().nth(index));
            self.me.set_activity(Activity::Pain, ActivityReason::WasHurt);
            self.me.animation.start(clip.or(self.def.idle));
        } else {
            return;
        }
        self.play_sound(kind.sounds.pain.as_ref());
    }

    /// The nearest waypoint marked as cover that its target can't see.
    fn find_cover(&self) -> Option<Vec3> {
        let (graph, feet, threat) = (self.world.graph(), self.me.body.feet, self.me.last_known + Vec3::Y * 1.6);
        let near = graph.best_nodes::<8>(feet, 20.0, |node| node.cover.then(|| node.position.distance_squared(feet)));
        near.map(|node| graph.position(node))
            .find(|&place| !self.scene.is_clear(threat, self.me.size.cylinder_at(place).point_at(0.6)))
    }
}
