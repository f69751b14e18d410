//! The brush entities that mark out a space. Quake uses only the box round each, and so does a zone.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        behaviours::{Behaviour, Hurt, Secret, Teleporter},
        object::{Object, ObjectKind},
        story::{Action, Subject, Target, TriggerEvent},
    },
};

use super::{Converter, points::FEET, wiring::Cue};
use crate::maps::table::Role;

/// Units added to each side of a zone, since Quake's player is wider than ours and so touches one sooner.
pub(in crate::maps) const ZONE_MARGIN: f32 = 4.0;
const NO_TOUCH: u32 = 1;
const PLAYER_ONLY: u32 = 1;
const PUSH_ONCE: u32 = 1;
/// Units a second. Quake lets nothing go faster along any axis.
const MAX_SPEED: f32 = 2000.0;

pub(super) fn grown(bounds: Aabb, by: Vec3) -> Aabb {
    Aabb { min: bounds.min - by, max: bounds.max + by }
}

fn filling(kind: ObjectKind, bounds: Aabb) -> Object {
    Object { scale: bounds.size().max(Vec3::splat(0.01)), ..Object::new(kind, bounds.centre().with_y(bounds.min.y)) }
}

impl Converter<'_, '_> {
    pub(super) fn add_box(&mut self, at: usize, part: &str, bounds: Aabb) -> Id {
        self.add(at, part, filling(ObjectKind::Zone, bounds))
    }

    pub(super) fn add_zone(&mut self, at: usize, kind: ObjectKind) -> Option<Id> {
        let margin = Vec3::new(1.0, 0.0, 1.0) * self.space.metres(ZONE_MARGIN);
        Some(self.add(at, "", filling(kind, grown(self.nodes[at].bounds?, margin))))
    }

    fn add_behaving_zone(&mut self, at: usize, behaviour: Behaviour) -> Option<Id> {
        let id = self.add_zone(at, ObjectKind::Zone)?;
        self.change(id, |object| object.behaviours.push(behaviour));
        Some(id)
    }

    /// A trigger or a secret. It can be touched, or else shot, and other entities can set it off too.
    pub(super) fn add_trigger(&mut self, at: usize, repeats: bool) {
        let node = &self.nodes[at];
        let wait = node.wait(0.2).filter(|_| repeats);
        let secret = (*node.role == Role::Secret).then(|| Behaviour::Secret(Secret { sound: self.sound("secret") }));
        let secret = secret.and_then(|secret| self.add_behaving_zone(at, secret));
        let event = if node.is_shootable() {
            let solid = self.add_solid(at, "target", Vec3::ZERO, None);
            let removal = solid.filter(|_| wait.is_none()).map(|id| (0.0, Action::Remove(Target::Object(id))));
            self.wires[at].effects.extend(removal);
            solid.map(TriggerEvent::Damaged)
        } else if node.entity.has_flag(NO_TOUCH) {
            None
        } else {
            secret.or_else(|| self.add_zone(at, ObjectKind::Zone)).map(TriggerEvent::Entered)
        };
        let wire = &mut self.wires[at];
        (wire.passes_on, wire.is_once) = (true, wait.is_none());
        wire.cues.extend(event.map(|when| Cue {
            repeats: wait.is_some(),
            rest: wait.unwrap_or(0.0),
            ..Cue::once(when)
        }));
    }

    /// Quake pushes all the way through the zone, so the one push here must be enough to leave it as fast.
    pub(super) fn add_push(&mut self, at: usize) {
        let node = &self.nodes[at];
        let (Some(bounds), Some(zone)) = (node.bounds, self.add_zone(at, ObjectKind::Zone)) else { return };
        let units = (node.direction() * node.entity.number_or("speed", 1000.0) * 10.0)
            .map(|it| it.clamp(-MAX_SPEED, MAX_SPEED));
        let mut velocity = units.map(|units| self.space.metres(units));
        if velocity.y > 0.0 {
            let gravity = self.context.table.movement.map_or(self.context.definitions.player.gravity, |it| it.gravity);
            velocity.y = (velocity.y * velocity.y + 2.0 * gravity.abs() * bounds.size().y).sqrt();
        }
        let push = Action::Push { who: Subject::Player, velocity };
        let sound = self.sound("jump_pad").map(|sound| Action::Sound { sound, at: None });
        let wire = &mut self.wires[at];
        wire.cues.push(Cue { repeats: !node.entity.has_flag(PUSH_ONCE), ..Cue::once(TriggerEvent::Entered(zone)) });
        wire.on_cue.extend([Some(push), sound].into_iter().flatten());
    }

    pub(super) fn add_hurt(&mut self, at: usize) {
        let damage = self.nodes[at].entity.number_or("dmg", 5.0);
        self.add_behaving_zone(at, Behaviour::Hurt(Hurt { damage, ..Hurt::default() }));
    }

    /// It leads to the level that it names if the game has that, and otherwise to the next.
    pub(super) fn add_exit(&mut self, at: usize) {
        let named = self.nodes[at].entity.get("map").unwrap_or_default();
        let Some(level) = self.context.levels.iter().find(|level| level.eq_ignore_ascii_case(named)) else {
            self.add_zone(at, ObjectKind::Exit);
            return;
        };
        let Some(zone) = self.add_zone(at, ObjectKind::Zone) else { return };
        self.wires[at].cues.push(Cue::once(TriggerEvent::Entered(zone)));
        self.wires[at].on_cue.push(Action::ChangeLevel(level.clone()));
    }

    pub(super) fn add_teleports(&mut self) {
        for (at, node) in self.nodes.iter().enumerate().filter(|(_, node)| *node.role == Role::Teleport) {
            let marker = self.target_of(at, |role| *role == Role::Marker);
            let Some(exit) = marker.or_else(|| self.target_of(at, |_| true)).map(|exit| &self.nodes[exit]) else {
                self.warn(at, "is left out, since nothing has the name of its target");
                continue;
            };
            // Quake puts a body's origin 27 units above the destination's.
            let (to, yaw) = (exit.origin + Vec3::Y * self.space.metres(27.0 - FEET), exit.yaw());
            if node.name().is_none() || !self.empty_closet(at, to, yaw) {
                self.add_teleporter(at, to, yaw);
            }
        }
    }

    /// One with a name works only for a moment, each time that it is triggered.
    fn add_teleporter(&mut self, at: usize, to: Vec3, facing: f32) {
        let node = &self.nodes[at];
        let Some(bounds) = node.bounds.filter(|_| node.name().is_none() || self.is_targeted(at)) else { return };
        let (enemies, sound) = (!node.entity.has_flag(PLAYER_ONLY), self.sound("teleport"));
        let teleporter = Teleporter { to: to - bounds.centre().with_y(bounds.min.y), facing, enemies, sound };
        let Some(id) = self.add_behaving_zone(at, Behaviour::Teleporter(teleporter)) else { return };
        self.wires[at].cues.push(Cue { repeats: true, ..Cue::once(TriggerEvent::Activated(id)) });
        if node.name().is_some() {
            self.change(id, |object| object.off = true);
            let zone = Target::Object(id);
            self.wires[at].effects.extend([(0.0, Action::TurnOn(zone.clone())), (0.2, Action::TurnOff(zone))]);
        }
    }

    /// Monsters that wait in a teleporter, outside the map, become dormant ones at its exit. False if it has none.
    fn empty_closet(&mut self, at: usize, to: Vec3, yaw: f32) -> bool {
        let Some(bounds) = self.nodes[at].bounds.filter(|_| self.is_targeted(at)) else { return false };
        let (space, mut spawns) = (self.space, Vec::new());
        for (other, node) in self.nodes.iter().enumerate() {
            let Role::Enemy { size: (width, height), .. } = *node.role else { continue };
            let half = Vec3::new(width, height, width).map(|units| space.metres(units * 0.5));
            let (reach, middle) = (grown(bounds, half), node.origin + Vec3::Y * (half.y - space.metres(FEET)));
            if let Some(&id) =
                self.wires[other].objects.first().filter(|_| middle.clamp(reach.min, reach.max) == middle)
            {
                self.change(id, |object| (object.position, object.rotation.y, object.dormant) = (to, yaw, true));
                spawns.push(id);
            }
        }
        let sound =
            self.sound("teleport").zip(spawns.first()).map(|(sound, &id)| Action::Sound { sound, at: Some(id) });
        let arrivals = spawns.iter().flat_map(|&id| [Action::Spawn, Action::Alert].map(|it| it(Target::Object(id))));
        self.wires[at].effects.extend(arrivals.chain(sound).map(|action| (0.0, action)));
        self.wires[at].is_once = !spawns.is_empty();
        !spawns.is_empty()
    }
}
