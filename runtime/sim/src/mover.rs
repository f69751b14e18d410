//! The character controller. It moves the player, the characters and the bodies that the editor's checks test with.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::Id;
use serde::{Deserialize, Serialize};

use crate::{
    collision::{CONTACT_DISTANCE, Colliders, Contact, Cylinder, SKIN, Scene, TerrainCollider},
    maths::{clamp_or_min, flat},
};

/// Metres a second.
pub(crate) const MAX_SPEED: f32 = 90.0;
const MAX_BUMPS: usize = 7;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BodySize {
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) step: f32,
    /// The smallest Y of a normal that counts as floor.
    pub(crate) min_floor_y: f32,
    pub(crate) gravity: f32,
}

impl BodySize {
    pub(crate) fn cylinder_at(&self, feet: Vec3) -> Cylinder {
        Cylinder { feet, radius: self.radius, height: self.height }
    }

    /// A character's size, from the player's. A tall one takes higher steps.
    pub(crate) fn resized(self, radius: f32, height: f32) -> Self {
        Self { radius, height, step: self.step.max(height * 0.25), ..self }
    }

    /// How far beyond the body, along each axis, a move of `distance` can hit something.
    pub(crate) fn sweep_margin(&self, distance: f32) -> Vec3 {
        let reach = distance + 0.15;
        Vec3::new(reach, reach * 2.0 + self.step, reach)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) feet: Vec3,
    /// Horizontal while it walks.
    pub(crate) velocity: Vec3,
    pub(crate) footing: Option<GroundContact>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct GroundContact {
    pub(crate) normal: Vec3,
    pub(crate) object: Option<Id>,
}

impl Body {
    pub(crate) fn stands_on(&self) -> Option<Id> {
        self.footing?.object
    }

    /// Adds to its velocity. A push that lifts it enough takes it off the ground.
    pub(crate) fn add_impulse(&mut self, push: Vec3) {
        self.velocity = (self.velocity + push).clamp_length_max(MAX_SPEED);
        if self.velocity.y > 1.0 {
            self.footing = None;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveMode {
    /// Walks, or falls.
    Walk,
    /// Flies, swims or climbs.
    Float,
}

/// What happened during a move.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveResult {
    /// The speed at which it came down, if it landed.
    pub(crate) landing_speed: f32,
    /// The height gained or lost by stepping up or down, which a camera should smooth.
    pub(crate) stepped: f32,
    pub(crate) wall: Option<Contact>,
}

#[derive(Clone, Copy)]
struct Slide {
    feet: Vec3,
    velocity: Vec3,
    wall: Option<Contact>,
    met_floor: bool,
}

pub(crate) struct Mover<'a> {
    ground: &'a TerrainCollider,
    nearby: &'a mut Colliders,
    size: BodySize,
}

impl<'a> Mover<'a> {
    /// Ready to move a body at `feet` by up to `distance`.
    pub(crate) fn new(scene: &Scene<'a>, nearby: &'a mut Colliders, size: BodySize, feet: Vec3, distance: f32) -> Self {
        nearby.gather(scene, &size.cylinder_at(feet), size.sweep_margin(distance));
        Self::with_gathered(scene, nearby, size)
    }

    /// For a move whose `BodySize::sweep_margin` lies within what `nearby` already holds.
    pub(crate) fn with_gathered(scene: &Scene<'a>, nearby: &'a mut Colliders, size: BodySize) -> Self {
        Self { ground: scene.ground, nearby, size }
    }

    pub(crate) fn add_obstacle(&mut self, other: &Cylinder) {
        self.nearby.add_body(other);
    }

    fn sweep(&self, feet: Vec3, motion: Vec3) -> Option<Contact> {
        self.nearby.sweep(self.ground, &self.size.cylinder_at(feet), motion, self.size.min_floor_y)
    }

    /// The free height above the head, up to `max`.
    pub(crate) fn headroom(&self, feet: Vec3, max: f32) -> f32 {
        self.sweep(feet, Vec3::Y * max).map_or(max, |contact| contact.fraction * max)
    }

    /// The distance to the nearest prop that `counts`; negative inside one.
    pub(crate) fn clearance(&self, feet: Vec3, counts: impl Fn(Id) -> bool) -> f32 {
        self.nearby.clearance(&self.size.cylinder_at(feet), counts).0
    }

    /// Where a body ends up when it is pushed by `motion`.
    pub(crate) fn push_by(&self, feet: Vec3, motion: Vec3) -> Vec3 {
        self.slide(feet, motion, 1.0, MoveMode::Float, false).feet
    }

    /// Pushes a body out of a prop that rounding, or a trigger, has put it in.
    pub(crate) fn depenetrate(&self, feet: Vec3) -> Vec3 {
        match self.nearby.penetration(&self.size.cylinder_at(feet)) {
            (distance, out) if distance < SKIN * 0.2 => self.push_by(feet, out * (SKIN * 0.6 - distance).min(0.1)),
            _ => feet,
        }
    }

    pub(crate) fn advance(&self, body: &mut Body, mode: MoveMode, seconds: f32) -> MoveResult {
        body.feet = self.depenetrate(body.feet);
        let walking = mode == MoveMode::Walk && body.footing.is_some();
        // Half of gravity before the move and half after makes a jump's height exact.
        let pull = if mode == MoveMode::Walk && !walking { self.size.gravity * seconds * 0.5 } else { 0.0 };
        let velocity = if walking { flat(body.velocity) } else { body.velocity - Vec3::Y * pull };
        let velocity = velocity.clamp_length_max(MAX_SPEED);

        let mut slide = self.slide(body.feet, velocity, seconds, mode, walking);
        let mut result = MoveResult::default();
        if slide.wall.is_some() {
            // In the air, it steps up only as far as it could from the floor below.
            let from_floor =
                || self.find_floor(body.feet, self.size.step).map_or(0.0, |(drop, _)| self.size.step - drop);
            let rise = if mode == MoveMode::Walk && !walking { from_floor() } else { self.size.step };
            if let Some(stepped) = self.step_up(body.feet, velocity, seconds, rise, &slide) {
                result.stepped = stepped.feet.y - slide.feet.y;
                slide = stepped;
            }
        }
        result.wall = slide.wall;

        let distance = flat(velocity).length() * seconds;
        let support = match walking {
            true => self.find_floor(slide.feet, self.size.step.max(distance * 1.5) + CONTACT_DISTANCE),
            false if slide.velocity.y <= 0.0 || slide.met_floor => self.find_floor(slide.feet, CONTACT_DISTANCE),
            false => None,
        };
        *body = Body { feet: slide.feet, velocity: slide.velocity, footing: support.map(|(_, footing)| footing) };
        match support {
            Some((drop, footing)) if mode == MoveMode::Walk => {
                body.feet.y -= drop;
                body.feet.y = body.feet.y.max(self.ground.min_feet_height(body.feet));
                body.velocity.y = 0.0;
                result.landing_speed = (-velocity.y).max(0.0);
                if footing.normal.y > 0.99 && drop > distance * 0.3 + CONTACT_DISTANCE {
                    result.stepped -= drop;
                }
            }
            _ => body.velocity.y -= pull,
        }
        result
    }

    /// Moves for `seconds`, sliding along whatever is in the way. A `walking` body treats steep slopes as walls.
    fn slide(&self, feet: Vec3, mut wanted: Vec3, seconds: f32, mode: MoveMode, mut walking: bool) -> Slide {
        let mut slide = Slide { feet, velocity: wanted, wall: None, met_floor: false };
        let (mut planes, mut count) = ([Vec3::ZERO; MAX_BUMPS], 0);
        let (mut left, mut ramp) = (seconds, Vec3::Y);
        for bump in 0..=MAX_BUMPS {
            if bump == MAX_BUMPS || slide.velocity == Vec3::ZERO {
                slide.velocity = Vec3::ZERO;
                break;
            }
            let climb = if walking { (-ramp.dot(slide.velocity) / ramp.y).max(0.0) } else { 0.0 };
            let motion = (slide.velocity + Vec3::Y * climb) * left;
            let Some(contact) = self.sweep(slide.feet, motion) else {
                slide.feet += motion;
                break;
            };
            slide.feet += motion * contact.fraction;
            left *= 1.0 - contact.fraction;
            if contact.normal.y < self.size.min_floor_y {
                slide.wall = slide.wall.or(Some(contact));
            } else if mode == MoveMode::Walk {
                // Slopes neither slow a body nor turn it aside.
                if !walking {
                    (walking, wanted, count) = (true, flat(slide.velocity), 0);
                    slide.velocity = wanted;
                }
                (ramp, slide.met_floor) = (contact.normal, true);
                continue;
            }
            let plane = match walking {
                true => flat(contact.normal).try_normalize().unwrap_or(flat(ramp).normalize_or_zero()),
                false => contact.normal,
            };
            // A new plane is tried alone first: the earlier ones may have been only the seam between two flush faces.
            let met_before = planes[..count].iter().any(|known| known.dot(plane) > 0.9999);
            planes[count] = plane;
            count += 1;
            slide.velocity =
                clip_velocity(wanted, if met_before { &planes[..count] } else { &planes[count - 1..count] });
        }
        slide.feet.y = slide.feet.y.max(self.ground.min_feet_height(slide.feet));
        slide
    }

    /// Tries the same move from `rise` higher, and keeps it if that gets further and ends on a floor.
    fn step_up(&self, feet: Vec3, velocity: Vec3, seconds: f32, rise: f32, plain: &Slide) -> Option<Slide> {
        if rise <= SKIN {
            return None;
        }
        let rise = self.headroom(feet, rise + SKIN);
        let mut slide = self.slide(feet + Vec3::Y * rise, flat(velocity), seconds, MoveMode::Walk, true);
        if (slide.feet - plain.feet).dot(flat(velocity).normalize_or_zero()) < 1e-4 {
            return None;
        }
        let max = slide.feet.y - feet.y + flat(velocity).length() * seconds + CONTACT_DISTANCE;
        let landing =
            self.sweep(slide.feet, Vec3::NEG_Y * max).filter(|floor| floor.normal.y >= self.size.min_floor_y)?;
        slide.feet.y -= max * landing.fraction;
        slide.velocity.y = velocity.y.max(0.0);
        slide.met_floor = velocity.y <= 0.0;
        Some(slide)
    }

    /// The floor within `max` below the body, and the distance to it.
    fn find_floor(&self, feet: Vec3, max: f32) -> Option<(f32, GroundContact)> {
        let Contact { fraction, normal, object } = self.sweep(feet, Vec3::NEG_Y * max)?;
        let drop = max * fraction;
        if normal.y >= self.size.min_floor_y {
            return Some((drop, GroundContact { normal, object }));
        }
        // A crevice between steep faces holds a body too, or it could never jump out.
        let sinking = -self.slide(feet - Vec3::Y * drop, Vec3::NEG_Y, 0.04, MoveMode::Float, false).velocity.y;
        (sinking < 1.0 - self.size.min_floor_y * self.size.min_floor_y)
            .then_some((drop, GroundContact { normal: Vec3::Y, object }))
    }
}

/// The velocity nearest to `wanted` that runs into none of the planes.
fn clip_velocity(wanted: Vec3, planes: &[Vec3]) -> Vec3 {
    // The slight lift keeps rounding from meeting the same plane again.
    let lift = wanted.length() * 1e-4;
    let faces = planes.iter().map(|&plane| wanted + plane * (lift - wanted.dot(plane)).max(0.0));
    let pairs = planes.iter().enumerate().flat_map(|(index, a)| planes[..index].iter().map(move |b| (*a, *b)));
    let creases = pairs.filter(|(a, b)| a.dot(*b).abs() < 0.9999).map(|(a, b)| {
        let crease = a.cross(b).normalize();
        crease * wanted.dot(crease) + (a + b) * lift
    });
    let free = faces.chain(creases).filter(|velocity| planes.iter().all(|plane| velocity.dot(*plane) >= 0.0));
    let best = free.max_by(|a, b| a.dot(wanted).total_cmp(&b.dot(wanted)));
    best.filter(|best| best.length() > lift * 10.0).unwrap_or(Vec3::ZERO)
}

/// A body at rest as near to `feet` as it fits: on the map, above the ground or in a room under it, and outside every prop.
pub(crate) fn place(scene: &Scene, nearby: &mut Colliders, size: BodySize, feet: Vec3, mode: MoveMode) -> Body {
    let mut feet = feet.with_xz(scene.ground.clamped(feet.xz(), size.radius)).with_y(clamp_or_min(feet.y, -1e5, 1e5));
    if !scene.ground.has_holes() || !has_room_below_ground(scene, size, feet) {
        feet.y = feet.y.max(scene.ground.height(feet));
    }
    // Sideways first, which gets out of a wall; then upwards, which gets out of anything.
    for attempt in 0..200 {
        let mover = Mover::new(scene, nearby, size, feet, 0.0);
        if mover.clearance(feet, |_| true) > 0.0 {
            let support = mover.find_floor(feet, size.step).filter(|_| mode == MoveMode::Walk);
            feet.y -= support.map_or(0.0, |(drop, _)| drop);
            return Body { feet, velocity: Vec3::ZERO, footing: support.map(|(_, footing)| footing) };
        }
        feet = mover.depenetrate(feet) + if attempt < 12 { Vec3::ZERO } else { Vec3::Y * 0.25 };
    }
    Body { feet, ..Body::default() }
}

/// Whether there is a prop to stand on below `feet`, and no ground in the way of the head.
fn has_room_below_ground(scene: &Scene, size: BodySize, feet: Vec3) -> bool {
    let ground = scene.ground;
    let has_headroom = ground.terrain.is_hole_at(feet.x, feet.z) || feet.y + size.height < ground.height(feet);
    let waist = size.cylinder_at(feet).point_at(0.5);
    has_headroom
        && feet.y > ground.kill_height()
        && scene.with_clip().raycast(waist, Vec3::NEG_Y, waist.y - ground.kill_height()).is_some()
}
