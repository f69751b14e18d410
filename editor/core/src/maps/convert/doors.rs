//! Doors, secret doors and buttons.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        definitions::{DefKind, Items},
        object::{DoorMotion, OpenMode},
        story::{Action, Condition, Target, Trigger, TriggerEvent},
    },
};

use super::{
    Converter,
    wiring::{Cue, say},
    zones::grown,
};
use crate::maps::table::Role;

const START_OPEN: u32 = 1;
const DONT_LINK: u32 = 4;
const TOGGLE: u32 = 32;
/// A little more than the metres at which a door opens by itself.
const APPROACH: f32 = 2.1;
/// Metres round a button or a locked door within which the player touches it.
const TOUCH: f32 = 0.15;

fn touch(a: Aabb, b: Aabb) -> bool {
    let a = grown(a, Vec3::splat(1e-3));
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

impl Converter<'_, '_> {
    /// A motion that only a trigger starts, at the entity's own speed.
    pub(super) fn motion(&self, at: usize, path: Vec<Vec3>, slide: Vec3, usual_speed: f32) -> DoorMotion {
        let motion = DoorMotion { path, slide, opens: OpenMode::ByTrigger, ..DoorMotion::default() };
        let entity = self.nodes[at].entity;
        let speed = self.space.metres(entity.number_or("speed", usual_speed)).abs().max(0.01);
        let seconds = ((motion.distance() / speed * 100.0).round() / 100.0).max(0.1);
        DoorMotion { seconds, crush: entity.number("dmg").unwrap_or(0.0).max(0.0), ..motion }
    }

    /// Its own length along its direction, less its lip.
    fn slide(&self, at: usize, bounds: Aabb, usual_lip: f32) -> Vec3 {
        let (direction, lip) = (self.nodes[at].direction(), self.nodes[at].entity.number_or("lip", usual_lip));
        direction * (direction.dot(bounds.size()).abs() - self.space.metres(lip)) + 0.0
    }

    /// Leaves that touch are one door.
    pub(super) fn link_doors(&mut self) {
        let nodes = self.nodes;
        let doors = nodes.iter().enumerate().filter(|(_, node)| matches!(node.role, Role::Door { .. }));
        let mut left = Vec::from_iter(doors.filter_map(|(at, node)| Some((at, node.bounds?))).rev());
        let links = |at: usize| !nodes[at].entity.has_flag(DONT_LINK);
        while let Some(first) = left.pop() {
            let (mut leaves, mut searched) = (vec![first], 0);
            while let Some(&(_, bounds)) = leaves.get(searched).filter(|_| links(first.0)) {
                leaves.extend(left.extract_if(.., |(other, beside)| links(*other) && touch(bounds, *beside)));
                searched += 1;
            }
            self.add_door(&leaves);
        }
    }

    fn key_of(&mut self, at: usize) -> Option<String> {
        let Role::Door { keys } = self.nodes[at].role else { return None };
        let (_, key) = keys.iter().find(|(flag, _)| self.nodes[at].entity.has_flag(**flag))?;
        self.define(DefKind::Key, key).then(|| key.clone())
    }

    fn add_door(&mut self, leaves: &[(usize, Aabb)]) {
        let (nodes, first) = (self.nodes, leaves[0].0);
        let each = || leaves.iter().map(|&(at, _)| &nodes[at]);
        let key = leaves.iter().find_map(|&(at, _)| self.key_of(at));
        let (is_named, is_shootable) = (each().any(|it| it.name().is_some()), each().any(|it| it.is_shootable()));
        let by_itself = key.is_some() || !(is_named || is_shootable);
        let moves = by_itself || is_shootable || leaves.iter().any(|&(at, _)| self.is_targeted(at));
        let toggles = !by_itself && nodes[first].entity.has_flag(TOGGLE);
        let (mut ids, mut whole, mut returns) = (Vec::new(), None::<Aabb>, toggles);
        for &(at, bounds) in leaves {
            let slide = self.slide(at, bounds, 8.0);
            let shift = if nodes[at].entity.has_flag(START_OPEN) { slide } else { Vec3::ZERO };
            let motion = DoorMotion {
                opens: if by_itself { OpenMode::OnApproach } else { OpenMode::ByTrigger },
                key: key.clone(),
                returns_after: nodes[at].wait(3.0).filter(|_| key.is_none() && !toggles),
                ..self.motion(at, Vec::new(), slide - shift * 2.0, 100.0)
            };
            returns |= motion.returns_after.is_some();
            ids.extend(self.add_solid(at, "", shift, moves.then_some(motion)));
            let placed = Aabb { min: bounds.min + shift, max: bounds.max + shift };
            whole = Some(whole.map_or(placed, |whole| whole.union(placed)));
            self.wires[at].leader = Some(first);
            self.wires[first].followers.extend((at != first).then_some(at));
        }
        let Some(whole) = whole else { return };
        if moves {
            let action = if toggles { Action::Toggle } else { Action::Open };
            self.wires[first].effects.extend(ids.iter().map(|&id| (0.0, action(Target::Object(id)))));
            self.wires[first].passes_on = true;
            self.wires[first].is_once = !returns;
        }
        let cue = |when| Cue { repeats: returns, ..Cue::once(when) };
        if is_shootable {
            self.wires[first].cues.extend(ids.iter().map(|&id| cue(TriggerEvent::Damaged(id))));
        }
        // Each leaf opens when it is approached. A zone is needed only if one could stay shut, or it has targets.
        let is_wide = leaves.iter().any(|(_, leaf)| (whole.size() - leaf.size()).max_element() > APPROACH + 0.5);
        let has_targets = each().any(|it| it.targets("target").chain(it.targets("killtarget")).next().is_some());
        if by_itself && (is_wide || has_targets) {
            let zone = self.add_box(first, "approach", grown(whole, Vec3::splat(APPROACH)));
            let has_key = key.map(|key| Condition::Has(Items { keys: BTreeSet::from([key]), ..Items::default() }));
            self.wires[first]
                .cues
                .push(Cue { conditions: Vec::from_iter(has_key), ..cue(TriggerEvent::Entered(zone)) });
        }
        if let Some(message) = each().find_map(|it| it.message()).filter(|_| !by_itself) {
            self.add_touch_message(first, whole, message);
        }
    }

    /// It is shown until the door has been opened.
    fn add_touch_message(&mut self, at: usize, bounds: Aabb, message: String) {
        let zone = self.add_box(at, "message", grown(bounds, Vec3::splat(TOUCH)));
        let actions = vec![say(message), Action::Wait(2.0)].into();
        let trigger = Trigger { when: TriggerEvent::Entered(zone), actions, repeats: true, ..Trigger::default() };
        self.add_level_trigger(at, "message", trigger);
        self.wires[at].effects.push((0.0, Action::Remove(Target::Object(zone))));
    }

    /// It backs off to one side, or sinks, and then slides along its direction.
    pub(super) fn add_secret_door(&mut self, at: usize) {
        let (node, space) = (&self.nodes[at], self.space);
        let (entity, forward, Some(bounds)) = (node.entity, node.direction(), node.bounds) else { return };
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let aside = if entity.has_flag(4) {
            Vec3::NEG_Y
        } else if entity.has_flag(2) {
            -right
        } else {
            right
        };
        let along = |way: Vec3, key: &str| {
            let given = entity.number(key).filter(|units| *units != 0.0);
            way * given.map_or(way.dot(bounds.size()).abs(), |units| space.metres(units)) + 0.0
        };
        let first = along(aside, "t_width");
        let mut motion = self.motion(at, vec![first], first + along(forward, "t_length"), 50.0);
        motion.returns_after = node.wait(5.0).filter(|_| !entity.has_flag(1));
        let (returns, is_shootable) = (motion.returns_after.is_some(), node.name().is_none() || entity.has_flag(16));
        let moves = is_shootable || self.is_targeted(at);
        let Some(id) = self.add_solid(at, "", Vec3::ZERO, moves.then_some(motion)).filter(|_| moves) else { return };
        let wire = &mut self.wires[at];
        (wire.passes_on, wire.is_once) = (true, !returns);
        wire.effects.push((0.0, Action::Open(Target::Object(id))));
        wire.cues.extend(is_shootable.then(|| Cue { repeats: returns, ..Cue::once(TriggerEvent::Damaged(id)) }));
        if let Some(message) = node.message() {
            self.add_touch_message(at, bounds, message);
        }
    }

    /// It works when it is touched or used, or else only when it is shot.
    pub(super) fn add_button(&mut self, at: usize) {
        let node = &self.nodes[at];
        let Some(bounds) = node.bounds else { return };
        let (wait, sound) = (node.wait(1.0), self.sound("switch"));
        let motion =
            DoorMotion { returns_after: wait, sound, ..self.motion(at, Vec::new(), self.slide(at, bounds, 4.0), 40.0) };
        let Some(id) = self.add_solid(at, "", Vec3::ZERO, Some(motion)) else { return };
        let zone: Option<Id> =
            (!node.is_shootable()).then(|| self.add_box(at, "touch", grown(bounds, Vec3::splat(TOUCH))));
        let wire = &mut self.wires[at];
        (wire.passes_on, wire.is_once) = (true, wait.is_none());
        wire.effects.push((0.0, Action::Open(Target::Object(id))));
        let cue = |when| Cue { repeats: true, rest: wait.unwrap_or(0.0), ..Cue::once(when) };
        match zone {
            None => wire.cues.push(Cue { repeats: wait.is_some(), ..cue(TriggerEvent::Damaged(id)) }),
            // One that works once loses its zone, so the story is the same whichever way it was pressed.
            Some(zone) => {
                let is_there = Condition::Not(Condition::Gone(Target::Object(zone)).into());
                let conditions = Vec::from_iter(wait.is_none().then_some(is_there));
                wire.cues.extend([cue(TriggerEvent::Entered(zone)), Cue { conditions, ..cue(TriggerEvent::Used(id)) }]);
                wire.effects.extend(wait.is_none().then_some((0.0, Action::Remove(Target::Object(zone)))));
                wire.has_one_go = wait.is_none();
            }
        }
    }
}
