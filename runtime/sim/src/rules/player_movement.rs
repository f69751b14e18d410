//! How the player runs, jumps, crouches, climbs and swims.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{behaviours::PowerUpEffect, object::ObjectKind},
};

use super::{Tick, count_down, damage::Damage, push_sound};
use crate::{
    TICK,
    command::Command,
    event::Event,
    maths::{direction, flat, heading, move_towards, right_of},
    mover::{BodySize, MoveMode, MoveResult, Mover},
    state::{PlayerStance, Presence},
};

/// Fractions of the wanted speed that are gained in a second.
const GROUND_ACCELERATION: f32 = 11.0;
pub(crate) const AIR_ACCELERATION: f32 = 2.0;
/// The fraction of speed that ground friction removes in a second.
const FRICTION: f32 = 7.0;
/// Jump buffering and coyote time: a press this long before landing, or after leaving an edge, still jumps.
const JUMP_GRACE: f32 = 0.1;
/// Metres a second by which the body shrinks and grows.
const CROUCH_SPEED: f32 = 5.0;
/// The fraction of the standing height that must be under water to swim.
pub(crate) const SWIMMING_DEPTH: f32 = 0.65;
/// The highest bank above the water that a swimmer gets onto.
pub(crate) const MAX_BANK_HEIGHT: f32 = 0.8;
/// The fraction of the walking speed at which a ladder is climbed.
pub(crate) const LADDER_SPEED_FACTOR: f32 = 0.6;
const METRES_PER_STRIDE: f32 = 2.3;
const DROWNING_DAMAGE: f32 = 10.0;

/// The player's movement input.
struct MoveInput {
    ahead: Vec3,
    /// Each from -1 to 1, and together no longer than 1.
    forward: f32,
    sideways: Vec3,
    speed: f32,
}

impl MoveInput {
    fn faces(&self, offset: Vec3) -> bool {
        offset.dot(self.ahead) >= flat(offset).length() * 0.3
    }

    fn direction(&self) -> Vec3 {
        self.ahead * self.forward + self.sideways
    }
}

/// Accelerates only along `wanted`, and only up to its length, which allows steering in the air.
fn accelerate(velocity: &mut Vec3, wanted: Vec3, rate: f32) {
    let (direction, speed) = wanted.normalize_and_length();
    if speed > 0.0 {
        *velocity += direction * (speed - velocity.dot(direction)).clamp(0.0, rate * speed * TICK);
    }
}

impl Tick<'_> {
    pub(super) fn move_player(&mut self, command: &Command) {
        let boost = self.state.power_up(self.world, PowerUpEffect::Speed).unwrap_or(1.0);
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        [&mut player.jump_wanted, &mut player.ground_grace, &mut player.leaping, &mut player.hurt_cooldown]
            .into_iter()
            .for_each(count_down);
        if command.jump && !player.held.jump {
            player.jump_wanted = JUMP_GRACE;
        }
        let stick = glam::Vec2::new(command.forward.into(), command.right.into()).clamp_length_max(127.0) / 127.0;
        let (ahead, crouched) =
            (heading(player.yaw), player.height < kind.height && player.stance == PlayerStance::Upright);
        let upright_factor = if command.run { kind.run_factor } else { 1.0 };
        let factor = if crouched { kind.crouch_factor } else { upright_factor };
        let speed = kind.speed * factor * boost * player.afflictions.speed_factor();
        let input = MoveInput { ahead, forward: stick.x, sideways: right_of(ahead) * stick.y, speed };

        let leaping = player.leaping > 0.0;
        if !leaping && let Some(ladder) = self.find_ladder(&input) {
            self.state.player.stance = PlayerStance::Climbing;
            self.climb(&input, ladder);
        } else if !leaping && self.world.water_depth(self.state.player.body.feet) > kind.height * SWIMMING_DEPTH {
            self.state.player.stance = PlayerStance::Swimming;
            self.swim(&input, command);
        } else {
            self.state.player.stance = PlayerStance::Upright;
            self.run_and_jump(&input);
        }
        let before = self.state.player.body;
        let result = self.move_body(command);
        if self.state.player.stance == PlayerStance::Swimming && result.wall.is_some() && input.forward > 0.0 {
            self.leave_water(&input);
        }
        let feet = self.state.player.body.feet;
        if self.world.water_depth(before.feet) < 0.0 && self.world.water_depth(feet) >= 0.0 && before.velocity.y < -3.0
        {
            self.splash(feet);
        }
        if before.footing.is_none() {
            self.land(result.landing_speed);
        }
        let player = &mut self.state.player;
        player.is_thrown &= player.body.footing.is_none() && player.stance == PlayerStance::Upright;
        self.update_camera(&result);
        self.update_breath();
    }

    /// The bounds of the ladder that the player holds.
    fn find_ladder(&self, input: &MoveInput) -> Option<Aabb> {
        let (player, body) = (&self.state.player, self.state.player_cylinder(self.world).padded(0.05));
        let mut held = None;
        self.world.sensors.query_bounds(&body.bounds(), |id, entity| {
            let is_ladder = entity.object.kind == ObjectKind::Ladder && self.state.presence(id) == Presence::Present;
            if is_ladder && body.touches(entity.bounds(), &entity.transform) {
                // From the floor or the water, only heading up a ladder takes hold of it.
                let in_the_air = player.body.footing.is_none() && self.world.water_depth(body.feet) < 0.5;
                let going_up = input.forward > 0.0
                    && climb_direction(player.pitch) > 0.0
                    && body.feet.y + 0.3 < entity.world_bounds.max.y;
                if in_the_air || (going_up && input.faces(entity.world_bounds.centre() - body.feet)) {
                    held = Some(entity.world_bounds);
                }
            }
        });
        held.filter(|_| self.state.is_alive())
    }

    fn run_and_jump(&mut self, input: &MoveInput) {
        let boost = self.state.power_up(self.world, PowerUpEffect::Jump).unwrap_or(1.0);
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        let body = &mut player.body;
        if body.footing.is_some() {
            player.ground_grace = JUMP_GRACE;
        }
        if player.jump_wanted > 0.0 && player.ground_grace > 0.0 && kind.jump_height > 0.0 {
            // Running uphill adds to a jump, or the hill would catch it at once.
            let climb =
                body.footing.take().map_or(0.0, |footing| -footing.normal.dot(flat(body.velocity)) / footing.normal.y);
            let speed = (2.0 * kind.gravity * kind.jump_height * boost).sqrt();
            body.velocity.y = speed.max(speed * 0.6 + climb).max(body.velocity.y);
            (player.jump_wanted, player.ground_grace) = (0.0, 0.0);
            push_sound(self.events, kind.sounds.jump.as_ref(), None);
        }
        if body.footing.is_some() {
            let (direction, speed) = flat(body.velocity).normalize_and_length();
            // Below this, friction is constant, so that the player comes to a full stop.
            let crawl = if input.direction() == Vec3::ZERO { (kind.speed * 0.35).max(1.0) } else { 0.0 };
            body.velocity = direction * (speed - speed.max(crawl) * FRICTION * TICK).max(0.0);
        }
        let rate = if body.footing.is_some() { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        // A key that is still held from the run up to a jump pad must not spoil the throw.
        let rate = if player.is_thrown && body.velocity.y > 0.0 { 0.0 } else { rate };
        accelerate(&mut body.velocity, input.direction() * input.speed, rate);
    }

    fn swim(&mut self, input: &MoveInput, command: &Command) {
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        let lift = f32::from(i8::from(command.jump) - i8::from(command.crouch));
        let stroke = direction(player.yaw, player.pitch) * input.forward + input.sideways + Vec3::Y * lift;
        let buoyancy = if stroke.y < -0.1 { 0.0 } else { 0.7 };
        let wanted = stroke.clamp_length_max(1.0) * input.speed * kind.swim_factor + Vec3::Y * buoyancy;
        player.body.velocity += (wanted - player.body.velocity) * (5.0 * TICK);
        // Rising ends just short of where swimming would, so a swimmer rests at the surface without bobbing.
        let room = self.world.water_depth(player.body.feet) - kind.height * SWIMMING_DEPTH - 0.05;
        player.body.velocity.y = player.body.velocity.y.min(room * 8.0);
    }

    /// A swimmer at the surface who meets a low bank jumps onto it.
    fn leave_water(&mut self, input: &MoveInput) {
        let (kind, feet) = (&self.definitions.player, self.state.player.body.feet);
        let depth = self.world.water_depth(feet);
        let above = feet + Vec3::Y * (depth + MAX_BANK_HEIGHT);
        if depth < kind.height * SWIMMING_DEPTH + 0.3
            && self.state.scene(self.world).is_clear(above, above + input.ahead * (kind.radius + 0.6))
        {
            let (player, ground) = (&mut self.state.player, &self.world.ground);
            let edge = feet + input.ahead * (kind.radius + 0.1);
            if ground.holds(edge.xz(), 0.0) {
                player.body.velocity.y = (2.0 * kind.gravity * (depth + MAX_BANK_HEIGHT + 0.1)).sqrt();
                (player.body.footing, player.leaping) = (None, 0.3);
            }
        }
    }

    fn climb(&mut self, input: &MoveInput, ladder: Aabb) {
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        let speed = kind.speed * LADDER_SPEED_FACTOR;
        if player.jump_wanted > 0.0 && player.body.footing.is_none() {
            let away =
                if input.forward > 0.0 { input.sideways - input.ahead } else { input.direction() - input.ahead * 0.5 };
            player.body.velocity = away.normalize_or_zero() * speed + Vec3::Y * speed;
            (player.jump_wanted, player.leaping, player.stance) = (0.0, 0.35, PlayerStance::Upright);
            return;
        }
        let rise = input.forward * climb_direction(player.pitch);
        // Forward also carries the climber off the top, or off a ladder that they have turned away from.
        let leaves = player.body.feet.y > ladder.max.y - 0.6 || !input.faces(ladder.centre() - player.body.feet);
        let lean = if rise > 0.0 && input.forward > 0.0 && leaves { input.ahead * 0.4 } else { Vec3::ZERO };
        player.body.velocity = (Vec3::Y * rise + input.sideways * 0.5 + lean) * speed;
    }

    fn move_body(&mut self, command: &Command) -> MoveResult {
        let (kind, cylinder) = (&self.definitions.player, self.state.player_cylinder(self.world));
        let alive = self.state.is_alive();
        let (scene, player) = (self.world.scene(&self.state.moved), &mut self.state.player);
        let size = BodySize { height: player.height, ..self.world.defs.player_size };
        let distance = player.body.velocity.length() * TICK;
        let mut mover = Mover::new(&scene, &mut self.scratch.nearby, size, player.body.feet, distance);
        self.scratch.characters.near(&cylinder, distance + size.step, |proxy| mover.add_obstacle(&proxy.cylinder));
        let mode = if player.stance == PlayerStance::Upright { MoveMode::Walk } else { MoveMode::Float };
        let result = mover.advance(&mut player.body, mode, TICK);

        let wanted = match player.stance {
            _ if !alive => kind.crouched_height * 0.4,
            PlayerStance::Upright if command.crouch => kind.crouched_height,
            _ => kind.height,
        };
        let height = move_towards(player.height, wanted, CROUCH_SPEED * TICK * if alive { 1.0 } else { 0.5 });
        let growth = height - player.height;
        let room = if growth > 0.0 { mover.headroom(player.body.feet, growth) } else { growth };
        player.height = if room < growth { player.height + room } else { height };
        result
    }

    pub(super) fn land(&mut self, speed: f32) {
        let kind = &self.definitions.player;
        if speed > 4.0 {
            self.state.player.dip.1 -= (speed * 0.22).min(3.5);
            self.play_sound(&kind.sounds.land, None);
        }
        // A jump is never too high to land from.
        let boost = self.state.power_up(self.world, PowerUpEffect::Jump);
        let beyond_safe =
            speed * speed / (2.0 * kind.gravity) - kind.safe_fall - kind.jump_height * boost.unwrap_or(0.0);
        if beyond_safe > 0.0
            && !self.state.player.is_thrown
            && self.world.water_depth(self.state.player.body.feet) < 0.6
        {
            self.damage_player(Damage::new(beyond_safe * kind.fall_damage));
        }
    }

    fn update_camera(&mut self, result: &MoveResult) {
        let (kind, alive) = (&self.definitions.player, self.state.is_alive());
        let player = &mut self.state.player;
        let lag = (player.lag - result.stepped).clamp(-kind.step_height, kind.step_height);
        player.lag = move_towards(lag, 0.0, (lag.abs() * 12.0 + 0.3) * TICK);
        // A spring, damped so that it doesn't overshoot.
        let (depth, speed) = player.dip;
        let speed = speed - (depth * 120.0 + speed * 20.0) * TICK;
        player.dip = if depth.abs() + speed.abs() < 1e-3 { (0.0, 0.0) } else { (depth + speed * TICK, speed) };
        let height = (player.eye_height() + player.lag + player.dip.0).max(player.height * 0.3);
        let (body, camera) = (&player.body, &mut player.camera);
        camera.eye = body.feet + Vec3::Y * height;

        let pace = match player.stance {
            PlayerStance::Upright if body.footing.is_some() => flat(body.velocity).length(),
            PlayerStance::Climbing => body.velocity.length() * 1.5,
            _ => 0.0,
        };
        let strides_before = camera.strides as usize;
        camera.strides += pace * TICK / METRES_PER_STRIDE;
        camera.bob = move_towards(camera.bob, (pace / kind.speed.max(1.0)).min(1.3), 6.0 * TICK);
        camera.recoil = move_towards(camera.recoil, 0.0, (camera.recoil * 7.0 + 1.0) * TICK);
        let lean = -(body.velocity.dot(right_of(heading(player.yaw))) * 0.12).clamp(-1.0, 1.0);
        let (roll, roll_speed) = if alive { (lean, 12.0) } else { (35.0, 70.0) };
        camera.roll = move_towards(camera.roll, roll, roll_speed * TICK);
        let footsteps = &kind.sounds.footsteps;
        if camera.strides as usize > strides_before && player.height >= kind.height {
            push_sound(self.events, footsteps.get(strides_before % footsteps.len().max(1)), None);
        }
    }

    pub(super) fn update_breath(&mut self) {
        let player = &mut self.state.player;
        let Some(breath) = self.definitions.player.breath_seconds else { return };
        player.submerged = if self.world.water_depth(player.camera.eye) > 0.0 { player.submerged + TICK } else { 0.0 };
        if player.submerged >= breath + 1.0 {
            player.submerged = breath;
            self.damage_player(Damage::new(DROWNING_DAMAGE));
        }
    }

    /// Marks where something has gone into the water above or below `point`.
    pub(super) fn splash(&mut self, point: Vec3) {
        let position = point + Vec3::Y * self.world.water_depth(point);
        self.events.push(Event::Splash { position });
        self.play_sound(&self.definitions.sounds.splash, Some(position));
    }
}

/// Forward climbs up, unless the player looks well down.
fn climb_direction(pitch: f32) -> f32 {
    if pitch < -35.0 { -1.0 } else { 1.0 }
}
