//! Its stage is 1 while it sees the player. Its seconds are those until it may fire.

use glam::Vec3;
use ridgeline_formats::project::{
    behaviours::{BehaviourKind, Turret},
    definitions::Delivery,
    story::TriggerEvent,
};

use super::{Host, Rules};
use crate::{
    TICK,
    event::Combatant,
    maths::{angle_delta, yaw_of},
    rules::Tick,
    scratch::ShotRequest,
    world::ShotId,
};

/// Degrees within which it must face its target, and seconds from first sight to the first shot.
const MAX_AIM_ERROR: f32 = 6.0;
const REACTION: f32 = 0.6;

/// The chest of the nearest foe in sight.
fn find_target(turret: &Turret, tick: &Tick, host: Host, eye: Vec3) -> Option<(Combatant, Vec3)> {
    let is_foe = turret.side.is_hostile() && tick.state.is_playing();
    let player = is_foe.then(|| (Combatant::Player, tick.state.player_cylinder(tick.world)));
    let characters = tick.scratch.characters.proxies.iter().filter(|it| it.side != turret.side);
    let foes = player.into_iter().chain(characters.map(|it| (Combatant::Character(it.id), it.cylinder)));
    let ignored = [host.id];
    let scene = tick.state.scene(tick.world).ignoring(&ignored);
    let chests = foes.map(|(who, body)| (who, body.point_at(0.65)));
    let seen = chests.filter(|(_, chest)| chest.distance(eye) <= turret.range && scene.is_clear(eye, *chest));
    seen.min_by_key(|(_, chest)| chest.distance_squared(eye).to_bits())
}

impl Rules for Turret {
    fn step(&self, tick: &mut Tick, host: Host) {
        let mut status = host.status(tick.state);
        let (muzzle, facing) = host.mount(tick.state, self.muzzle, status.turn);
        let (eye, _) = host.mount(tick.state, Vec3::Y * self.muzzle.y, 0.0);
        let target = find_target(self, tick, host, eye);
        let sees_player = target.is_some_and(|(who, _)| who == Combatant::Player);
        if sees_player && status.stage == 0 {
            tick.raise_if_heard(TriggerEvent::Seen(host.id));
        }
        (status.stage, status.turn_before) = (sees_player.into(), status.turn);
        status.seconds = if target.is_some() { status.seconds - TICK } else { REACTION.max(status.seconds - TICK) };
        let mut shot = None;
        if let Some((_, chest)) = target {
            let (error, most) = (angle_delta(yaw_of(facing), yaw_of(chest - eye)), self.turn_speed * TICK);
            status.turn = angle_delta(0.0, status.turn + error.clamp(-most, most));
            shot = (error.abs() < MAX_AIM_ERROR && status.seconds <= 0.0).then_some(chest);
        }
        let delay = tick.difficulty_for(Some(Combatant::Object(host.id))).enemy_delay;
        status.seconds = if shot.is_some() { self.interval * delay } else { status.seconds.max(0.0) };
        host.edit(tick, |stored| *stored = status);
        let Some(mut chest) = shot else { return };
        if let Delivery::Projectile(projectile) = &self.shot.delivery {
            let seconds = muzzle.distance(chest) / projectile.speed;
            chest.y += tick.definitions.player.gravity * projectile.gravity * seconds * seconds * 0.5;
        }
        let source = ShotId::of_behaviour(host.id, BehaviourKind::Turret);
        // From its middle, so that nobody is safe behind the end of its barrel.
        let request = ShotRequest::new(source, Combatant::Object(host.id), eye, (chest - eye).normalize_or(facing));
        tick.fire_shot(ShotRequest { muzzle, ..request });
        host.play(tick, &self.sound);
    }
}
