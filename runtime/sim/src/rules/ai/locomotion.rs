//! Applies a character's intent: turning, separation from others, moving and animating.

use glam::Vec3;
use ridgeline_formats::{
    model::MarkerKind,
    project::{
        definitions::Locomotion,
        object::{DoorMotion, OpenMode},
    },
};

use super::{Ai, MoveIntent};
use crate::{
    TICK,
    maths::{angle_delta, flat, heading, move_towards, right_of, yaw_of},
    mover::{MoveMode, Mover},
    scratch::DeferredAction,
    view::Activity,
};

/// The gap that characters keep between them, and the speed at which they restore it.
const SEPARATION: f32 = 0.3;
const SEPARATION_SPEED: f32 = 3.0;
/// Metres from the player within which a character's footsteps are played.
const FOOTSTEP_RANGE: f32 = 30.0;

impl Ai<'_> {
    /// Whether it is flying or swimming now.
    pub(super) fn is_floating(&self) -> bool {
        self.kind.locomotion != Locomotion::Walk
            && self.me.is_alive()
            && self.me.body.feet.y <= self.max_feet_height() + 0.1
    }

    pub(super) fn apply_intent(&mut self, intent: MoveIntent) {
        let (floats, alive) = (self.is_floating(), self.me.is_alive());
        let going = flat(intent.velocity).length_squared() > 0.01;
        if let Some(yaw) = intent.facing.or_else(|| going.then(|| yaw_of(intent.velocity))) {
            let (turn, max) = (angle_delta(self.me.yaw, yaw), self.kind.turn_speed * TICK);
            self.me.yaw = angle_delta(0.0, self.me.yaw + turn.clamp(-max, max));
        }
        let stranded = self.kind.locomotion == Locomotion::Swim && !floats;
        let wanted = if alive && !stranded {
            self.add_separation(intent.velocity * self.me.afflictions.speed_factor())
        } else {
            Vec3::ZERO
        };
        let leaping = self.me.activity == Activity::Attack
            && self.kind.attacks.get(self.me.attack.index).is_some_and(|attack| attack.leap.is_some());
        let body = &mut self.me.body;
        if floats || body.footing.is_some() {
            let grip = if floats { if leaping { 4.0 } else { 12.0 } } else { 22.0 };
            body.velocity = body.velocity.move_towards(wanted, (grip + wanted.length() * 5.0) * TICK);
        }
        self.me.step_offset = move_towards(self.me.step_offset, 0.0, (self.me.step_offset.abs() * 10.0 + 0.3) * TICK);
        // At rest, it only checks now and then that its floor is still there.
        let is_falling = body.footing.is_none() && !floats;
        if body.velocity != Vec3::ZERO || is_falling || (self.is_think_tick && body.stands_on().is_some()) {
            self.advance(if floats { MoveMode::Float } else { MoveMode::Walk });
        }
    }

    fn add_separation(&self, velocity: Vec3) -> Vec3 {
        let (me, mut push) = (self.me.cylinder(), Vec3::ZERO);
        let speed = velocity.length();
        self.scratch.characters.near(&me, SEPARATION, |other| {
            if other.id != self.me.id {
                let (away, distance) = flat(me.feet - other.cylinder.feet).normalize_and_length();
                // Two at the same position separate in a direction that depends on their ids.
                let away = if distance > 0.0 { away } else { heading(self.me.id.0 as f32 * 137.5) };
                let depth = (me.radius + other.cylinder.radius + SEPARATION - distance) / SEPARATION;
                // It steps right to pass anyone going another way, and yields less to those behind it.
                let nearing = -velocity.dot(away);
                let passing = if other.velocity.dot(velocity) > 0.0 { 0.0 } else { nearing.max(0.0) * 0.6 };
                let yielding = if nearing < 0.0 { 0.3 } else { 1.0 };
                push += (away * SEPARATION_SPEED * yielding + right_of(-away) * passing) * depth.min(2.0);
            }
        });
        let mobility = self.kind.run_speed.max(self.kind.walk_speed).min(SEPARATION_SPEED);
        (velocity + push).clamp_length_max(speed.max(mobility))
    }

    fn advance(&mut self, mode: MoveMode) {
        let (before, size) = (self.me.body, self.me.size);
        let distance = before.velocity.length() * TICK;
        let mut mover = Mover::new(&self.scene, &mut self.scratch.nearby, size, before.feet, distance);
        if self.me.is_alive() && self.me.cylinder().distance_to(&self.player.cylinder) < distance + size.step {
            mover.add_obstacle(&self.player.cylinder);
        }
        let result = mover.advance(&mut self.me.body, mode, TICK);
        if self.is_unsafe_move(&before) {
            (self.me.body, self.me.nav.is_way_clear, self.me.nav.stopped_at_ledge) = (before, false, true);
            self.me.body.velocity = Vec3::ZERO;
            return;
        }
        self.me.step_offset = (self.me.step_offset - result.stepped).clamp(-size.step, size.step);

        let Some(wall) = result.wall else { return };
        let opens = |motion: &DoorMotion| {
            matches!(motion.opens, OpenMode::OnUse | OpenMode::OnApproach) && motion.key.is_none()
        };
        let door = wall.object.filter(|&id| self.world.motion(id).is_some_and(opens));
        if let Some(id) = door.filter(|_| self.kind.opens_doors && !self.me.nav.path.is_empty()) {
            self.scratch.deferred.push(DeferredAction::SetOpening(id, true));
        } else if wall.normal.dot(before.velocity) < -0.3 * before.velocity.length() || self.me.nav.stalled > 1.0 {
            self.me.nav.is_way_clear = false;
        }
    }

    pub(super) fn update_animation(&mut self) {
        let Some(model) = self.def.model.as_deref() else { return };
        let (me, def, mut rate) = (&mut *self.me, self.def, 1.0);
        if !matches!(me.activity, Activity::Attack | Activity::Pain | Activity::Perform | Activity::Dead) {
            let speed = flat(me.body.velocity).length();
            // Hysteresis, so that the idle, walk and run clips don't flicker.
            let keeps = |clip: Option<usize>| if me.animation.clip == clip { 0.8 } else { 1.0 };
            let runs = speed > (self.kind.walk_speed + self.kind.run_speed) * 0.5 * keeps(def.run);
            let moving_clip = if runs { def.run } else { def.walk };
            let clip = if speed < 0.3 * keeps(def.walk) { def.idle } else { moving_clip };
            if clip != me.animation.clip {
                me.animation.start(clip);
            }
            if let Some(clip) = clip.and_then(|clip| model.clips.get(clip)) {
                let made_for = clip.ground_speed.filter(|&made_for| made_for > 0.1 && speed >= 0.2);
                rate = made_for.map_or(1.0, |made_for| (speed / (made_for * me.scale.z)).clamp(0.4, 2.5));
                // These clips always loop, whatever the file says.
                if me.animation.seconds >= clip.duration() {
                    me.animation.seconds %= clip.duration().max(TICK);
                }
            }
        }
        // A death is played once, even from a clip that loops.
        let length = me.animation.clip.and_then(|clip| model.clips.get(clip)).map_or(0.0, |clip| clip.duration());
        if me.activity == Activity::Dead {
            rate = ((length * 0.999 - me.animation.seconds) / TICK).clamp(0.0, 1.0);
        }
        me.animation.advance(rate);

        let animation = me.animation;
        let Some(clip) = animation.clip.and_then(|clip| model.clips.get(clip)) else { return };
        if me.body.feet.distance_squared(self.player.cylinder.feet) > FOOTSTEP_RANGE * FOOTSTEP_RANGE {
            return;
        }
        let played = animation.seconds - animation.advanced..animation.seconds;
        for marker in &clip.markers {
            let seconds = marker.frame as f32 / clip.frames_per_second;
            if played.contains(&seconds) || (clip.looping && played.contains(&(seconds + clip.duration()))) {
                match &marker.kind {
                    MarkerKind::Footstep => self.play_sound(self.kind.sounds.footstep.as_ref()),
                    MarkerKind::Sound(sound) => self.play_sound(Some(sound)),
                    MarkerKind::Strike => {}
                }
            }
        }
    }
}
