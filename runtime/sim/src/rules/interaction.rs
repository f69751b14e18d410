//! Zones, exits, pickups and doors: what the player sets off by touching it, or by pressing Use.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    behaviours::BehaviourKind,
    definitions::Items,
    object::{ObjectKind, OpenMode},
    story::{Trigger, TriggerEvent},
};

use super::{
    Tick,
    behaviours::{Host, rules_of},
    increment, title_or,
};
use crate::{
    TICK,
    collision::{CONTACT_DISTANCE, Cylinder, cube_at, expanded, overlap},
    command::Command,
    event::{Event, Outcome},
    state::{InventoryRules, PlayerStance, Presence, State},
    view::{MotionView, UseAction},
    world::{Entity, PICKUP_RANGE, World},
};

/// Metres from the eye within which objects can be used.
pub(crate) const USE_RANGE: f32 = 2.6;
/// The padding round an object when aiming at it to use it.
const USE_MARGIN: f32 = 0.2;
/// Metres under a swimmer's feet within which a lift counts as boarded.
const SWIMMER_BOARDING_DEPTH: f32 = 1.0;
/// Metres at which an automatic door opens.
const APPROACH_RANGE: f32 = 2.0;

impl State {
    /// What Use would act on, and how.
    pub(crate) fn find_usable<'a>(&'a self, world: &'a World) -> Option<(Id, UseAction<'a>)> {
        if !self.is_playing() || !self.story.menus.is_empty() {
            return None;
        }
        let (eye, aim) = (self.player.camera.eye, self.player.aim());
        let mut nearest: Option<(f32, Id, UseAction)> = None;
        let mut consider = |id: Id, usable: UseAction<'a>| {
            let Some(distance) = self.aim_distance(world, id, eye, aim) else { return };
            if nearest.is_none_or(|nearest| distance < nearest.0) {
                nearest = Some((distance, id, usable));
            }
        };
        for (&id, trigger) in &world.triggers {
            if let Trigger { when: TriggerEvent::Used(object), prompt, .. } = trigger
                && self.branch_for(world, id, trigger, None).is_some()
            {
                consider(*object, UseAction::Trigger(prompt));
            }
        }
        let behaviours =
            self.behaviours.keys().filter(|key| self.is_on(key.0)).filter_map(|&key| Host::find(world, key));
        behaviours.for_each(|(host, behaviour)| rules_of(behaviour).offer(self, host, &mut consider));
        for instance in self.scripts.iter().filter(|instance| self.is_script_active(instance)) {
            let usable = instance.watched.iter().filter(|(_, is_usable)| *is_usable);
            usable.for_each(|&(id, _)| consider(id, UseAction::Trigger(&instance.prompt)));
        }
        world.sensors.query_ray(eye, aim, USE_RANGE, |id, entity| {
            if let (Some(motion), Some(status)) = (entity.object.motion(), self.entities.get(&id)) {
                use OpenMode::{OnApproach, OnRide, OnUse};
                let is_hidden = self.behaviours.get(&(id, BehaviourKind::Secret)).is_some_and(|secret| !secret.done);
                match (motion.opens, self.missing_key(world, id)) {
                    (OnUse, None) if is_hidden => consider(id, UseAction::Hidden),
                    _ if is_hidden => {}
                    (OnUse | OnApproach | OnRide, Some(key)) => consider(id, UseAction::Locked(key)),
                    (OnUse, None) => consider(id, if status.opening { UseAction::Close } else { UseAction::Open }),
                    _ => {}
                }
            }
            USE_RANGE
        });
        nearest.map(|(_, id, usable)| (id, usable))
    }

    /// The distance to an object that is within reach, near the aim, and behind nothing else.
    fn aim_distance(&self, world: &World, id: Id, eye: Vec3, aim: Vec3) -> Option<f32> {
        self.is_in_play(id).then_some(())?;
        let distance = match self.character(id) {
            Some(character) => character.cylinder().padded(USE_MARGIN).raycast(eye, aim)?,
            None => {
                let entity = world.entities.get(&id)?;
                let to_local = self.transform_of(id, entity).inverse();
                let bounds = expanded(entity.bounds(), USE_MARGIN / entity.object.scale);
                bounds.clip_ray(to_local.transform_point3(eye), to_local.transform_vector3(aim))?.0
            }
        };
        // The margin must not reach through a thin wall, so the object itself has to be in view.
        let (scene, ignored) = (self.scene(world), [id]);
        let hit_itself = || scene.raycast(eye, aim, USE_RANGE + USE_MARGIN).is_some_and(|hit| hit.object == Some(id));
        let in_view =
            || self.position_of(world, id).is_some_and(|middle| scene.ignoring(&ignored).is_clear(eye, middle));
        (distance <= USE_RANGE && (hit_itself() || in_view())).then_some(distance)
    }

    /// The title of the key that a door needs and the player lacks.
    fn missing_key<'a>(&self, world: &'a World, id: Id) -> Option<&'a str> {
        let key = world.motion(id)?.key.as_ref()?;
        let locked = !self.entities.get(&id)?.unlocked && !self.inventory.keys.contains(key);
        locked.then(|| title_or(world.definitions().keys.get(key).map(|kind| &kind.title), key))
    }
}

impl Tick<'_> {
    pub(super) fn update_interactions(&mut self, command: &Command) {
        if self.state.outcome.is_some() {
            return;
        }
        let (world, body) = (self.world, self.state.player_cylinder(self.world));
        let mut zones = std::mem::take(&mut self.scratch.ids);
        zones.clear();
        let roaming = self.state.moved.roaming.iter().filter(|(_, (bounds, ..))| overlap(bounds, &body.bounds()));
        let roaming = Vec::from_iter(roaming.map(|(id, _)| *id).filter(|&id| world.is_zone(id)));
        let mut sense = |id: Id, entity: &Entity| {
            if self.state.presence(id) != Presence::Present || zones.contains(&id) {
                return;
            }
            let transform = if entity.is_zone { self.state.transform_of(id, entity) } else { entity.transform };
            let inside = |body: Cylinder| entity.is_touched_by(body, &transform);
            // A body keeps a small gap from what it stands on or leans against, and so could miss a zone that is flush
            // with that surface. A body that is only passing through the gap doesn't count until it is inside.
            let touching = || {
                let stride = self.state.player.body.velocity * TICK;
                let reaches = |feet| inside(Cylinder { feet, ..body }.padded(CONTACT_DISTANCE));
                inside(body) || (reaches(body.feet - stride) && reaches(body.feet + stride))
            };
            let approached = entity.object.motion().is_some_and(|motion| motion.opens == OpenMode::OnApproach);
            zones.extend((entity.is_zone && touching()).then_some(id));
            use ObjectKind::*;
            match &entity.object.kind {
                ObjectKind::Exit if touching() => self.end_level(Outcome::Finished { next: None }),
                ObjectKind::Pickup(pickup) if self.pick_up(&pickup.kind, entity.object.position) => {
                    self.remove_pickup(id)
                }
                ObjectKind::Prop(_) if approached && inside(body.padded(APPROACH_RANGE)) => self.operate(id, true),
                Prop(_) | Billboard(_) | Enemy(_) | Pickup(_) | Light(_) | Interior(_) => {}
                Emitter(_) | Decal(_) | Sound(_) | Zone | Ladder | Start | Exit => {}
            }
        };
        world
            .sensors
            .query_bounds(&expanded(body.bounds(), Vec3::splat(APPROACH_RANGE)), |id, entity| sense(id, entity));
        roaming.into_iter().for_each(|id| sense(id, &world.entities[&id]));
        self.update_zones(&zones);
        self.scratch.ids = zones;

        let mut drops = std::mem::take(&mut self.state.drops);
        drops.retain(|(name, position)| !self.pick_up(name, *position));
        self.state.drops = drops;
        self.start_lift_on_boarding();
        if command.interact && !self.state.player.held.interact {
            self.interact();
        }
    }

    /// Returns whether it was taken.
    fn pick_up(&mut self, name: &str, position: Vec3) -> bool {
        let body = self.state.player_cylinder(self.world);
        if body.distance_to(&Cylinder { feet: position, ..Cylinder::default() }) > PICKUP_RANGE {
            return false;
        }
        let Some(def) = self.world.defs.pickup(name) else { return false };
        let (scene, lifted) = (self.state.scene(self.world), position + Vec3::Y * 0.3);
        let in_view = || [0.3, 0.9].into_iter().any(|height| scene.is_clear(body.point_at(height), lifted));
        if !self.state.inventory.has_room_for(&def.kind.gives, self.definitions) || !in_view() {
            return false;
        }
        self.give(&def.kind.gives);
        increment(&mut self.state.statistics.pickups);
        self.events.push(Event::PickedUp { title: title_or(Some(&def.kind.title), name).into() });
        self.play_sound(&def.kind.sound, None);
        true
    }

    pub(super) fn remove_pickup(&mut self, id: Id) {
        self.despawn(id);
        self.state.story.raise(TriggerEvent::PickedUp(id));
    }

    /// The player switches to a weapon that is new to them.
    pub(super) fn give(&mut self, items: &Items) {
        let is_new = |name: &&String| {
            self.definitions.weapons.contains_key(*name) && !self.state.inventory.weapons.contains_key(*name)
        };
        if let Some(name) = items.weapons.iter().rfind(is_new) {
            self.switch_to(name);
        }
        self.state.inventory.give(items, self.definitions);
    }

    /// Stepping onto a lift at rest sends it to its other end.
    pub(super) fn start_lift_on_boarding(&mut self) {
        let (lift, player) = (self.lift_under_player(), &mut self.state.player);
        if lift.is_none() && player.body.footing.is_none() && player.stance != PlayerStance::Swimming {
            return;
        }
        let floor = lift.or(player.body.stands_on());
        let before = std::mem::replace(&mut player.last_floor, floor);
        let Some(id) = floor.filter(|&id| before != Some(id)) else { return };
        self.raise_if_heard(TriggerEvent::SteppedOn(id));
        let MotionView { open, opening, .. } = self.state.motion_of(id);
        let is_lift = self.world.motion(id).is_some_and(|motion| motion.opens == OpenMode::OnRide);
        if is_lift && open == f32::from(opening) {
            self.operate(id, !opening);
        }
    }

    /// One that the player may not be standing on: it lies flush with the floor, or they swim just over it.
    fn lift_under_player(&self) -> Option<Id> {
        let (player, scene, mut found) = (&self.state.player, self.state.scene(self.world), None);
        let reach = if player.stance == PlayerStance::Swimming { SWIMMER_BOARDING_DEPTH } else { CONTACT_DISTANCE };
        (self.has_bodies && (player.body.footing.is_some() || player.stance == PlayerStance::Swimming)).then_some(())?;
        self.world.sensors.query_bounds(&cube_at(player.body.feet, reach), |id, entity| {
            let lift =
                entity.solid.as_ref().filter(|_| entity.object.motion().is_some_and(|it| it.opens == OpenMode::OnRide));
            let hit = lift.and_then(|it| it.raycast(scene.placement(id, it)?, player.body.feet, Vec3::NEG_Y, reach));
            found = found.or(hit.map(|_| id));
        });
        found
    }

    /// The player moves a door or lift, if they have its key.
    pub(super) fn operate(&mut self, id: Id, open: bool) {
        if self.state.missing_key(self.world, id).is_none() {
            self.state.entities.entry(id).and_modify(|entity| entity.unlocked = true);
            self.set_opening(id, open);
        }
    }

    fn interact(&mut self) {
        let Some((id, usable)) = self.state.find_usable(self.world) else { return };
        let sound = match usable {
            UseAction::Locked(key) => {
                self.events.push(Event::Locked { key: key.into() });
                &self.definitions.sounds.locked
            }
            UseAction::Trigger(_) if self.state.character(id).is_none() => &self.definitions.sounds.switch,
            _ => &None,
        };
        self.play_sound(sound, self.state.position_of(self.world, id));
        self.use_object(id);
    }

    pub(super) fn use_object(&mut self, id: Id) {
        self.state.story.raise(TriggerEvent::Used(id));
        if self.world.motion(id).is_some_and(|motion| motion.opens == OpenMode::OnUse) {
            self.operate(id, !self.state.motion_of(id).opening);
        }
    }
}
