//! How the player runs, jumps, crouches, climbs and swims.

use glam::Vec3;
use ridgeline_formats::{bounds::Aabb, project::object::Kind};

use super::{Turn, count_down, damage::Harm, play};
use crate::{
    TICK,
    command::Command,
    event::Event,
    maths::{approach, direction, flat, heading, right_of},
    mover::{Build, Gait, Mover, Travel},
    state::{Presence, Stance},
};

/// Fractions of the wanted speed that are gained in a second.
const GROUND_ACCELERATION: f32 = 11.0;
pub(crate) const AIR_ACCELERATION: f32 = 2.0;
/// The fraction of speed that ground friction removes in a second.
const FRICTION: f32 = 7.0;
/// Jump buffering and coyote time: a press this long before landing, or after leaving an edge, still jumps.
const FORGIVENESS: f32 = 0.1;
/// Metres a second by which the body shrinks and grows.
const CROUCH_SPEED: f32 = 5.0;
/// The fraction of the standing height that must be under water to swim.
pub(crate) const SWIMMING_DEPTH: f32 = 0.65;
/// The highest bank above the water that a swimmer gets onto.
pub(crate) const BANK: f32 = 0.8;
const METRES_PER_STRIDE: f32 = 2.3;
const DROWNING_DAMAGE: f32 = 10.0;

/// The player's movement input.
struct Wish {
    ahead: Vec3,
    /// Each from -1 to 1, and together no longer than 1.
    forward: f32,
    sideways: Vec3,
    speed: f32,
}

impl Wish {
    fn faces(&self, offset: Vec3) -> bool {
        offset.dot(self.ahead) >= flat(offset).length() * 0.3
    }

    fn level(&self) -> Vec3 {
        self.ahead * self.forward + self.sideways
    }
}

/// Accelerates only along `wanted`, and only up to its length, which allows steering in the air.
fn accelerate(velocity: &mut Vec3, wish: Vec3, rate: f32) {
    let (direction, speed) = wish.normalize_and_length();
    if speed > 0.0 {
        *velocity += direction * (speed - velocity.dot(direction)).clamp(0.0, rate * speed * TICK);
    }
}

impl Turn<'_> {
    pub(super) fn move_player(&mut self, command: &Command) {
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        [&mut player.jump_wanted, &mut player.ground_grace, &mut player.leaping, &mut player.wincing]
            .into_iter()
            .for_each(count_down);
        if command.jump && !player.held.jump {
            player.jump_wanted = FORGIVENESS;
        }
        let stick = glam::Vec2::new(command.forward.into(), command.right.into()).clamp_length_max(127.0) / 127.0;
        let (ahead, crouched) = (heading(player.yaw), player.height < kind.height && player.stance == Stance::Upright);
        let factor = if crouched {
            kind.crouch_factor
        } else if command.run {
            kind.run_factor
        } else {
            1.0
        };
        let wish = Wish { ahead, forward: stick.x, sideways: right_of(ahead) * stick.y, speed: kind.speed * factor };

        let leaping = player.leaping > 0.0;
        if !leaping && let Some(ladder) = self.find_ladder(&wish) {
            self.state.player.stance = Stance::Climbing;
            self.climb(&wish, ladder);
        } else if !leaping && self.world.depth(self.state.player.body.feet) > kind.height * SWIMMING_DEPTH {
            self.state.player.stance = Stance::Swimming;
            self.swim(&wish, command);
        } else {
            self.state.player.stance = Stance::Upright;
            self.run_and_jump(&wish);
        }
        let before = self.state.player.body;
        let travel = self.carry_out(command);
        if self.state.player.stance == Stance::Swimming && travel.wall.is_some() && wish.forward > 0.0 {
            self.leave_water(&wish);
        }
        if self.world.depth(before.feet) < 0.0
            && self.world.depth(self.state.player.body.feet) >= 0.0
            && before.velocity.y < -3.0
        {
            self.splash(self.state.player.body.feet);
        }
        if before.footing.is_none() {
            self.land(travel.landing);
        }
        self.move_camera(&travel);
        self.breathe();
    }

    /// The bounds of the ladder that the player holds.
    fn find_ladder(&self, wish: &Wish) -> Option<Aabb> {
        let (player, body) = (&self.state.player, self.state.player_cylinder(self.world).padded(0.05));
        let mut held = None;
        self.world.sensors.within(&body.bounds(), |id, thing| {
            let is_ladder = thing.object.kind == Kind::Ladder && self.state.presence(id) == Presence::Present;
            if is_ladder && body.touches(thing.bounds(), &thing.transform) {
                // From the floor or the water, only heading up a ladder takes hold of it.
                let in_the_air = player.body.footing.is_none() && self.world.depth(body.feet) < 0.5;
                let going_up =
                    wish.forward > 0.0 && climb_direction(player.pitch) > 0.0 && body.feet.y + 0.3 < thing.range.max.y;
                if in_the_air || (going_up && wish.faces(thing.range.centre() - body.feet)) {
                    held = Some(thing.range);
                }
            }
        });
        held.filter(|_| self.state.is_alive())
    }

    fn run_and_jump(&mut self, wish: &Wish) {
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        let body = &mut player.body;
        if body.footing.is_some() {
            player.ground_grace = FORGIVENESS;
        }
        if player.jump_wanted > 0.0 && player.ground_grace > 0.0 && kind.jump_height > 0.0 {
            // Running uphill adds to a jump, or the hill would catch it at once.
            let climb =
                body.footing.take().map_or(0.0, |footing| -footing.normal.dot(flat(body.velocity)) / footing.normal.y);
            let speed = (2.0 * kind.gravity * kind.jump_height).sqrt();
            body.velocity.y = speed.max(speed * 0.6 + climb).max(body.velocity.y);
            (player.jump_wanted, player.ground_grace) = (0.0, 0.0);
            play(self.events, kind.sounds.jump.as_ref(), None);
        }
        if body.footing.is_some() {
            let (direction, speed) = flat(body.velocity).normalize_and_length();
            // Below this, friction is constant, so that the player comes to a full stop.
            let crawl = if wish.level() == Vec3::ZERO { (kind.speed * 0.35).max(1.0) } else { 0.0 };
            body.velocity = direction * (speed - speed.max(crawl) * FRICTION * TICK).max(0.0);
        }
        let rate = if body.footing.is_some() { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        accelerate(&mut body.velocity, wish.level() * wish.speed, rate);
    }

    fn swim(&mut self, wish: &Wish, command: &Command) {
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        let lift = f32::from(i8::from(command.jump) - i8::from(command.crouch));
        let stroke = direction(player.yaw, player.pitch) * wish.forward + wish.sideways + Vec3::Y * lift;
        let buoyancy = if stroke.y < -0.1 { 0.0 } else { 0.7 };
        let wanted = stroke.clamp_length_max(1.0) * wish.speed * kind.swim_factor + Vec3::Y * buoyancy;
        player.body.velocity += (wanted - player.body.velocity) * (5.0 * TICK);
        // Rising ends just short of where swimming would, so a swimmer rests at the surface without bobbing.
        let room = self.world.depth(player.body.feet) - kind.height * SWIMMING_DEPTH - 0.05;
        player.body.velocity.y = player.body.velocity.y.min(room * 8.0);
    }

    /// A swimmer at the surface who meets a low bank jumps onto it.
    fn leave_water(&mut self, wish: &Wish) {
        let (kind, feet) = (&self.definitions.player, self.state.player.body.feet);
        let depth = self.world.depth(feet);
        let above = feet + Vec3::Y * (depth + BANK);
        if depth < kind.height * SWIMMING_DEPTH + 0.3
            && self.state.scene(self.world).is_clear(above, above + wish.ahead * (kind.radius + 0.6))
        {
            let (player, ground) = (&mut self.state.player, &self.world.ground);
            let edge = flat(feet + wish.ahead * (kind.radius + 0.1));
            if edge.cmpge(Vec3::ZERO).all() && edge.x <= ground.size.x && edge.z <= ground.size.y {
                player.body.velocity.y = (2.0 * kind.gravity * (depth + BANK + 0.1)).sqrt();
                (player.body.footing, player.leaping) = (None, 0.3);
            }
        }
    }

    fn climb(&mut self, wish: &Wish, ladder: Aabb) {
        let (kind, player) = (&self.definitions.player, &mut self.state.player);
        let speed = kind.speed * 0.6;
        if player.jump_wanted > 0.0 && player.body.footing.is_none() {
            let away = if wish.forward > 0.0 { wish.sideways - wish.ahead } else { wish.level() - wish.ahead * 0.5 };
            player.body.velocity = away.normalize_or_zero() * speed + Vec3::Y * speed;
            (player.jump_wanted, player.leaping, player.stance) = (0.0, 0.35, Stance::Upright);
            return;
        }
        let rise = wish.forward * climb_direction(player.pitch);
        // Forward also carries the climber off the top, or off a ladder that they have turned away from.
        let leaves = player.body.feet.y > ladder.max.y - 0.6 || !wish.faces(ladder.centre() - player.body.feet);
        let lean = if rise > 0.0 && wish.forward > 0.0 && leaves { wish.ahead * 0.4 } else { Vec3::ZERO };
        player.body.velocity = (Vec3::Y * rise + wish.sideways * 0.5 + lean) * speed;
    }

    fn carry_out(&mut self, command: &Command) -> Travel {
        let (kind, cylinder) = (&self.definitions.player, self.state.player_cylinder(self.world));
        let alive = self.state.is_alive();
        let (scene, player) = (self.world.scene(&self.state.moved), &mut self.state.player);
        let build = Build { height: player.height, ..self.world.catalogue.build };
        let distance = player.body.velocity.length() * TICK;
        let mut mover = Mover::new(&scene, &mut self.scratch.nearby, build, player.body.feet, distance);
        self.scratch.crowd.near(&cylinder, distance + build.step, |figure| mover.avoid(&figure.cylinder));
        let gait = if player.stance == Stance::Upright { Gait::Walk } else { Gait::Float };
        let travel = mover.advance(&mut player.body, gait, TICK);

        let wanted = match player.stance {
            _ if !alive => kind.crouched_height * 0.4,
            Stance::Upright if command.crouch => kind.crouched_height,
            _ => kind.height,
        };
        let height = approach(player.height, wanted, CROUCH_SPEED * TICK * if alive { 1.0 } else { 0.5 });
        let growth = height - player.height;
        let room = if growth > 0.0 { mover.headroom(player.body.feet, growth) } else { growth };
        player.height = if room < growth { player.height + room } else { height };
        travel
    }

    fn land(&mut self, speed: f32) {
        let kind = &self.definitions.player;
        if speed > 4.0 {
            self.state.player.dip.1 -= (speed * 0.22).min(3.5);
            self.sound(&kind.sounds.land, None);
        }
        let beyond_safe = speed * speed / (2.0 * kind.gravity) - kind.safe_fall;
        if beyond_safe > 0.0 && self.world.depth(self.state.player.body.feet) < 0.6 {
            self.hurt_player(Harm::of(beyond_safe * kind.fall_damage));
        }
    }

    fn move_camera(&mut self, travel: &Travel) {
        let (kind, alive) = (&self.definitions.player, self.state.is_alive());
        let player = &mut self.state.player;
        let lag = (player.lag - travel.stepped).clamp(-kind.step_height, kind.step_height);
        player.lag = approach(lag, 0.0, (lag.abs() * 12.0 + 0.3) * TICK);
        // A spring, damped so that it doesn't overshoot.
        let (depth, speed) = player.dip;
        let speed = speed - (depth * 120.0 + speed * 20.0) * TICK;
        player.dip = if depth.abs() + speed.abs() < 1e-3 { (0.0, 0.0) } else { (depth + speed * TICK, speed) };
        let height = (player.eye_height() + player.lag + player.dip.0).max(player.height * 0.3);
        let (body, camera) = (&player.body, &mut player.camera);
        camera.eye = body.feet + Vec3::Y * height;

        let pace = match player.stance {
            Stance::Upright if body.footing.is_some() => flat(body.velocity).length(),
            Stance::Climbing => body.velocity.length() * 1.5,
            _ => 0.0,
        };
        let strides_before = camera.strides as usize;
        camera.strides += pace * TICK / METRES_PER_STRIDE;
        camera.bob = approach(camera.bob, (pace / kind.speed.max(1.0)).min(1.3), 6.0 * TICK);
        camera.recoil = approach(camera.recoil, 0.0, (camera.recoil * 7.0 + 1.0) * TICK);
        let lean = -(body.velocity.dot(right_of(heading(player.yaw))) * 0.12).clamp(-1.0, 1.0);
        camera.roll =
            if alive { approach(camera.roll, lean, 12.0 * TICK) } else { approach(camera.roll, 35.0, 70.0 * TICK) };
        let footsteps = &kind.sounds.footsteps;
        if camera.strides as usize > strides_before && player.height >= kind.height {
            play(self.events, footsteps.get(strides_before % footsteps.len().max(1)), None);
        }
    }

    fn breathe(&mut self) {
        let player = &mut self.state.player;
        let Some(breath) = self.definitions.player.breath_seconds else { return };
        player.submerged = if self.world.depth(player.camera.eye) > 0.0 { player.submerged + TICK } else { 0.0 };
        if player.submerged >= breath + 1.0 {
            player.submerged = breath;
            self.hurt_player(Harm::of(DROWNING_DAMAGE));
        }
    }

    /// Marks where something has gone into the water above or below `point`.
    pub(super) fn splash(&mut self, point: Vec3) {
        let position = point + Vec3::Y * self.world.depth(point);
        self.events.push(Event::Splash { position });
        self.sound(&self.definitions.sounds.splash, Some(position));
    }
}

/// Forward climbs up, unless the player looks well down.
fn climb_direction(pitch: f32) -> f32 {
    if pitch < -35.0 { -1.0 } else { 1.0 }
}
