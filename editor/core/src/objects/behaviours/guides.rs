//! The lines that show where a behaviour sends, throws, looks or shoots.

use glam::{Quat, Vec3};
use ridgeline_formats::project::{
    behaviours::Behaviour,
    object::{Object, ObjectKind},
};
use ridgeline_sim::throw_velocity;

use crate::{Session, tools::picking::world_bounds};

/// Metres of a trap's line of fire that are drawn.
const LINE_OF_FIRE: f32 = 10.0;

enum Curve {
    Straight([Vec3; 2]),
    Throw {
        from: Vec3,
        velocity: Vec3,
        gravity: f32,
        seconds: f32,
    },
    /// About Y, from one angle in degrees to another.
    Arc {
        centre: Vec3,
        radius: Vec3,
        degrees: [f32; 2],
    },
}

pub struct Guide {
    curve: Curve,
    pub is_arrow: bool,
}

impl Guide {
    /// From 0 to 1.
    pub fn point_at(&self, fraction: f32) -> Vec3 {
        match self.curve {
            Curve::Straight([from, to]) => from.lerp(to, fraction),
            Curve::Throw { from, velocity, gravity, seconds } => {
                let time = seconds * fraction;
                from + velocity * time - Vec3::Y * gravity * time * time * 0.5
            }
            Curve::Arc { centre, radius, degrees: [first, last] } => {
                centre + turn(first + (last - first) * fraction) * radius
            }
        }
    }
}

fn turn(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

fn arrow(from: Vec3, to: Vec3) -> Guide {
    Guide { curve: Curve::Straight([from, to]), is_arrow: true }
}

/// Where a body is when it touches the object: on a prop, or on the floor of a zone.
pub(super) fn contact(session: &Session, object: &Object) -> Vec3 {
    let bounds = world_bounds(session, object);
    if matches!(object.kind, ObjectKind::Prop(_)) { bounds.centre().with_y(bounds.max.y) } else { object.position }
}

/// The flight to a point of the object whose top is `height` above its higher end, and the fraction at which it peaks.
pub(super) fn throw(session: &Session, object: &Object, to: Vec3, height: f32) -> (Guide, f32) {
    let (from, to) = (contact(session, object), object.point(to));
    let gravity = session.world().definitions().player.gravity;
    let velocity = throw_velocity(from, to, height.max(0.01), gravity);
    let [up, down] = [velocity.y, (velocity.y * velocity.y + 2.0 * gravity * (from.y - to.y)).max(0.0).sqrt()];
    let curve = Curve::Throw { from, velocity, gravity, seconds: (up + down) / gravity };
    (Guide { curve, is_arrow: true }, up / (up + down))
}

pub fn of(session: &Session, object: &Object) -> Vec<Guide> {
    let (start, ahead, mut guides) = (contact(session, object), object.orientation() * Vec3::NEG_Z, Vec::new());
    let arc = |centre, range: f32, degrees: f32| Guide {
        curve: Curve::Arc { centre, radius: ahead * range, degrees: [-degrees, degrees] },
        is_arrow: false,
    };
    for behaviour in &object.behaviours {
        match behaviour {
            Behaviour::Teleporter(it) => {
                let exit = object.point(it.to);
                guides.push(Guide { is_arrow: false, ..arrow(start, exit) });
                guides.push(arrow(exit, exit + turn(object.rotation.y + it.facing) * Vec3::NEG_Z * 2.0));
            }
            Behaviour::JumpPad(it) => guides.push(throw(session, object, it.to, it.height).0),
            Behaviour::Conveyor(it) => guides.push(arrow(start, start + object.orientation() * it.velocity)),
            Behaviour::Wind(it) => guides.push(arrow(start, start + object.orientation() * it.velocity)),
            Behaviour::Spawner(it) => guides.extend(it.points.iter().map(|&point| arrow(start, object.point(point)))),
            Behaviour::Turret(it) => guides.push(arc(object.position + Vec3::Y * it.muzzle.y, it.range, 180.0)),
            Behaviour::Trap(it) => {
                guides.push(arrow(object.point(it.muzzle), object.point(it.muzzle) + ahead * LINE_OF_FIRE));
            }
            Behaviour::Camera(it) => {
                let rim = arc(object.position, it.range, ((it.sweep + it.angle) * 0.5).min(180.0));
                let edges =
                    [0.0, 1.0].map(|end| Guide { is_arrow: false, ..arrow(object.point(it.lens), rim.point_at(end)) });
                guides.extend(edges.into_iter().chain([rim]));
            }
            Behaviour::Hurt(_) | Behaviour::Collapse(_) | Behaviour::Countdown(_) | Behaviour::Button(_) => {}
            Behaviour::SequenceLock(_) | Behaviour::Keypad(_) | Behaviour::Secret(_) | Behaviour::Score(_) => {}
            Behaviour::PowerUp(_) | Behaviour::Note(_) | Behaviour::Sign(_) => {}
        }
    }
    guides
}
