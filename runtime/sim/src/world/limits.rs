//! Brings a designer's numbers within what the rules can play. The project keeps them as they were typed.

use glam::Vec3;
use ridgeline_formats::project::{
    Definitions,
    definitions::{Delivery, EnemyKind, Explosion, Goods, PlayerKind, Shot, WeaponKind},
    object::{Kind, Object},
    story::{Action, Trigger},
};

use crate::{TICK, maths::within};

/// Attacks of one kind of character.
pub(crate) const MOST_ATTACKS: usize = 8;
pub(crate) const MOST_POINTS: f32 = 1e6;
const LONGEST_SECONDS: f32 = 3600.0;

fn limit<const N: usize>(low: f32, high: f32, values: [&mut f32; N]) {
    for value in values {
        *value = within(*value, low, high);
    }
}

fn limit_vectors<const N: usize>(most: f32, vectors: [&mut Vec3; N]) {
    for vector in vectors {
        *vector = vector.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-most, most) });
    }
}

pub(super) fn definitions(definitions: &mut Definitions) {
    player(&mut definitions.player);
    let difficulties = &mut definitions.difficulties;
    for handicap in [&mut difficulties.easy, &mut difficulties.normal, &mut difficulties.hard] {
        limit(0.0, 100.0, [&mut handicap.enemy_damage, &mut handicap.enemy_delay, &mut handicap.enemy_spread]);
    }
    definitions.weapons.values_mut().for_each(weapon);
    definitions.enemies.values_mut().for_each(enemy);
    definitions.pickups.values_mut().for_each(|pickup| goods(&mut pickup.gives));
}

fn player(kind: &mut PlayerKind) {
    limit(1.0, MOST_POINTS, [&mut kind.health]);
    limit(0.0, MOST_POINTS, [&mut kind.most_armour, &mut kind.safe_fall, &mut kind.fall_damage]);
    limit(0.0, 1.0, [&mut kind.armour_share]);
    limit(0.1, 5.0, [&mut kind.radius]);
    limit(0.3, 30.0, [&mut kind.height]);
    limit(0.3, kind.height, [&mut kind.crouched_height]);
    limit(0.0, kind.height, [&mut kind.step_height]);
    limit(0.0, 40.0, [&mut kind.speed, &mut kind.jump_height]);
    limit(0.0, 4.0, [&mut kind.run_factor, &mut kind.crouch_factor, &mut kind.swim_factor]);
    limit(5.0, 80.0, [&mut kind.steepest_slope]);
    limit(0.5, 100.0, [&mut kind.gravity]);
    kind.breath_seconds = kind.breath_seconds.map(|seconds| within(seconds, TICK, LONGEST_SECONDS));
    goods(&mut kind.loadout);
}

fn weapon(kind: &mut WeaponKind) {
    limit(TICK, 60.0, [&mut kind.interval, &mut kind.reload_seconds, &mut kind.draw_seconds]);
    limit(0.001, 1000.0, [&mut kind.scale]);
    limit(10.0, 140.0, [&mut kind.field_of_view]);
    limit(0.0, 30.0, [&mut kind.recoil]);
    limit(0.0, 1000.0, [&mut kind.noise]);
    limit_vectors(360.0, [&mut kind.offset, &mut kind.rotation]);
    kind.muzzle.iter_mut().for_each(|muzzle| limit_vectors(1000.0, [muzzle]));
    kind.magazine = kind.magazine.filter(|&shots| shots > 0);
    shot(&mut kind.shot);
}

fn enemy(kind: &mut EnemyKind) {
    limit(1.0, MOST_POINTS, [&mut kind.health, &mut kind.mass]);
    limit(0.1, 20.0, [&mut kind.radius]);
    limit(0.2, 60.0, [&mut kind.height]);
    limit(0.1, kind.height, [&mut kind.eye_height]);
    limit_vectors(60.0, [&mut kind.muzzle]);
    limit(0.0, 1.0, [&mut kind.head_share, &mut kind.pain_chance, &mut kind.cover_chance, &mut kind.flee_below]);
    limit(0.0, 40.0, [&mut kind.walk_speed, &mut kind.run_speed]);
    limit(0.0, 100.0, [&mut kind.head_factor, &mut kind.hearing]);
    limit(1.0, 3600.0, [&mut kind.turn_speed]);
    limit(0.0, 360.0, [&mut kind.sight_angle]);
    limit(0.0, 1000.0, [&mut kind.sight_range, &mut kind.alert_range, &mut kind.preferred_range]);
    limit(0.0, LONGEST_SECONDS, [&mut kind.reaction_seconds, &mut kind.search_seconds]);
    kind.attacks.truncate(MOST_ATTACKS);
    for attack in &mut kind.attacks {
        limit(0.0, 1000.0, [&mut attack.range.0, &mut attack.range.1]);
        limit(0.0, LONGEST_SECONDS, [&mut attack.cooldown]);
        limit(0.0, 10.0, [&mut attack.wind_up, &mut attack.burst_interval]);
        attack.burst = attack.burst.clamp(1, 64);
        attack.leap = attack.leap.map(|speed| within(speed, 1.0, 40.0));
        shot(&mut attack.shot);
    }
}

fn shot(shot: &mut Shot) {
    limit(0.0, MOST_POINTS, [&mut shot.damage]);
    limit(0.0, 180.0, [&mut shot.spread]);
    limit(0.0, 5000.0, [&mut shot.range]);
    limit(-100.0, 100.0, [&mut shot.push]);
    shot.pellets = shot.pellets.clamp(1, 64);
    match &mut shot.delivery {
        Delivery::Melee | Delivery::Hitscan => {}
        Delivery::Projectile(projectile) => {
            limit(0.1, 1000.0, [&mut projectile.speed]);
            limit(0.0, 10.0, [&mut projectile.gravity]);
            limit(TICK, 60.0, [&mut projectile.fuse]);
            projectile.bounce = projectile.bounce.map(|share| within(share, 0.0, 1.0));
            projectile.explosion.iter_mut().for_each(explosion);
        }
        Delivery::Blast(blast) => explosion(blast),
    }
}

fn explosion(explosion: &mut Explosion) {
    limit(0.0, MOST_POINTS, [&mut explosion.damage]);
    limit(0.01, 200.0, [&mut explosion.radius]);
    limit(-100.0, 100.0, [&mut explosion.push]);
}

pub(super) fn goods(goods: &mut Goods) {
    limit(0.0, MOST_POINTS, [&mut goods.health, &mut goods.armour]);
}

pub(super) fn object(object: &mut Object) {
    // These only concern the editor, and so must not change the content's hash.
    (object.hidden, object.locked) = (false, false);
    limit_vectors(1e5, [&mut object.position, &mut object.rotation]);
    object.scale = object.scale.map(|scale| within(scale, 0.001, 1e5));
    let Kind::Prop(prop) = &mut object.kind else { return };
    if let Some(motion) = &mut prop.motion {
        limit_vectors(1e4, [&mut motion.slide, &mut motion.pivot]);
        limit_vectors(360.0, [&mut motion.swing]);
        // No faster than a body can be pushed.
        limit((motion.slide.length() / 30.0).max(0.1), LONGEST_SECONDS, [&mut motion.seconds]);
        motion.returns_after = motion.returns_after.map(|seconds| within(seconds, 0.0, LONGEST_SECONDS));
    }
    if let Some(breakable) = &mut prop.breakable {
        limit(0.01, MOST_POINTS, [&mut breakable.health]);
        breakable.explosion.iter_mut().for_each(explosion);
    }
}

pub(super) fn trigger(trigger: &mut Trigger) {
    for action in &mut trigger.actions {
        match action {
            Action::Say(line) => line.seconds = line.seconds.map(|seconds| within(seconds, TICK, LONGEST_SECONDS)),
            Action::Give(given) | Action::Take(given) => goods(given),
            Action::Explode { explosion: blast, .. } => explosion(blast),
            Action::Wait(seconds) => limit(0.0, LONGEST_SECONDS, [seconds]),
            Action::FlyThrough(stops) => {
                for stop in stops {
                    limit_vectors(1e5, [&mut stop.position, &mut stop.look_at]);
                    limit(0.0, LONGEST_SECONDS, [&mut stop.seconds]);
                }
            }
            _ => {}
        }
    }
}
