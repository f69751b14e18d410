//! Ready-made behaviours, one to a file. They hear the triggers' events, and do the triggers' actions.

mod button;
mod camera;
mod carrying;
mod collapse;
mod countdown;
mod hurt;
mod jump_pad;
mod keypad;
mod note;
mod power_up;
mod score;
mod secret;
mod sequence_lock;
mod spawner;
mod teleporter;
mod trap;
mod turret;

pub(crate) use keypad::digits_of;
pub(crate) use score::SCORE;

use glam::{Quat, Vec3};
use ridgeline_formats::{
    AssetPath,
    project::{
        Id,
        behaviours::{Behaviour, BehaviourKind, Sign},
        object::ObjectKind,
        story::{Target, TriggerEvent},
    },
};

use super::{Tick, story::Footprint, triggers::timer_ticks};
use crate::{
    event::{Combatant, Event},
    state::{BehaviourKey, BehaviourState, State},
    view::UseAction,
    world::{Entity, World},
};

/// One behaviour of one object.
#[derive(Clone, Copy)]
pub(super) struct Host<'a> {
    pub(super) id: Id,
    kind: BehaviourKind,
    pub(super) entity: &'a Entity,
}

/// What a timer means to the story's search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TimerKind {
    /// The player may have to beat it.
    Deadline,
    /// It only paces something that comes again and again.
    Interval,
    /// Nothing is lost by waiting for it.
    Delay,
}

/// What a behaviour does. Only `on_event` and `on_timer` are called while its object is out of play, and nothing is
/// while it is turned off.
pub(super) trait Rules {
    /// All that it waits for and can change in the story.
    fn footprint(&self, _world: &World, _host: Host, _footprint: &mut Footprint) {}

    fn on_event(&self, _tick: &mut Tick, _host: Host, _event: &TriggerEvent) {}

    fn on_timer(&self, _tick: &mut Tick, _host: Host) {}

    fn timer_kind(&self, _state: &State, _host: Host) -> TimerKind {
        TimerKind::Delay
    }

    fn on_turn_on(&self, _tick: &mut Tick, _host: Host) {}

    fn on_character_entered(&self, _tick: &mut Tick, _host: Host, _character: Id) {}

    /// After any tick in which the story may have changed.
    fn poll(&self, _tick: &mut Tick, _host: Host) {}

    /// Each tick, for what needs bodies. The story's search never calls it.
    fn step(&self, _tick: &mut Tick, _host: Host) {}

    /// Says what the player can use.
    fn offer<'a>(&'a self, _state: &State, _host: Host, _offer: &mut dyn FnMut(Id, UseAction<'a>)) {}
}

/// The HUD shows it.
impl Rules for Sign {}

pub(super) fn rules_of(behaviour: &Behaviour) -> &dyn Rules {
    match behaviour {
        Behaviour::Teleporter(it) => it,
        Behaviour::JumpPad(it) => it,
        Behaviour::Conveyor(it) => it,
        Behaviour::Wind(it) => it,
        Behaviour::Hurt(it) => it,
        Behaviour::Collapse(it) => it,
        Behaviour::Turret(it) => it,
        Behaviour::Trap(it) => it,
        Behaviour::Camera(it) => it,
        Behaviour::Spawner(it) => it,
        Behaviour::Countdown(it) => it,
        Behaviour::Button(it) => it,
        Behaviour::SequenceLock(it) => it,
        Behaviour::Keypad(it) => it,
        Behaviour::Secret(it) => it,
        Behaviour::Score(it) => it,
        Behaviour::PowerUp(it) => it,
        Behaviour::Note(it) => it,
        Behaviour::Sign(it) => it,
    }
}

impl<'a> Host<'a> {
    pub(super) fn find(world: &'a World, (id, kind): BehaviourKey) -> Option<(Self, &'a Behaviour)> {
        let entity = world.entities.get(&id)?;
        Some((Self { id, kind, entity }, entity.object.behaviour(kind)?))
    }

    pub(super) fn status(self, state: &State) -> BehaviourState {
        state.behaviours.get(&(self.id, self.kind)).copied().unwrap_or_default()
    }

    fn edit(self, tick: &mut Tick, change: impl FnOnce(&mut BehaviourState)) {
        tick.state.behaviours.entry((self.id, self.kind)).and_modify(change);
    }

    fn start_timer(self, tick: &mut Tick, seconds: f32) {
        let due = tick.state.tick.saturating_add(timer_ticks(seconds));
        self.edit(tick, |status| status.due = Some(due));
    }

    fn play(self, tick: &mut Tick, sound: &Option<AssetPath>) {
        tick.play_sound(sound, tick.state.position_of(tick.world, self.id));
    }

    /// Tells the story that it has done what it is for, and opens, spawns and turns on its target.
    fn activate(self, tick: &mut Tick, target: Option<&Target>) {
        tick.events.push(Event::Triggered { trigger: self.id });
        tick.raise_if_heard(TriggerEvent::Activated(self.id));
        target.into_iter().for_each(|target| tick.activate(target));
    }

    /// A lock with no target opens its own object.
    fn target_or_itself(self, target: &Option<Target>) -> Target {
        target.clone().unwrap_or(Target::Object(self.id))
    }

    fn is_zone_object(self) -> bool {
        self.entity.object.kind == ObjectKind::Zone
    }

    /// Whoever is in it.
    fn occupants(self, state: &State) -> Vec<Combatant> {
        let characters = state.story.occupants.iter().filter(|it| it.0 == self.id).map(|it| Combatant::Character(it.1));
        state.story.inside.contains(&self.id).then_some(Combatant::Player).into_iter().chain(characters).collect()
    }

    /// Where a point of its model is now, and the way that the model faces, if that is turned by `turn` degrees.
    fn mount(self, state: &State, offset: Vec3, turn: f32) -> (Vec3, Vec3) {
        let turned = Quat::from_rotation_y(turn.to_radians());
        let transform = match state.character(self.id) {
            Some(it) => {
                glam::Affine3A::from_rotation_translation(Quat::from_rotation_y(it.yaw.to_radians()), it.body.feet)
            }
            None => state.transform_of(self.id, self.entity),
        };
        // A shape's scale is its size, and would stretch the offset.
        let offset = if self.entity.object.is_brushwork() || self.is_zone_object() {
            offset / self.entity.object.scale
        } else {
            offset
        };
        let point = Vec3::from(transform.translation) + turned * transform.transform_vector3(offset);
        (point, turned * transform.transform_vector3(Vec3::NEG_Z).normalize_or(Vec3::NEG_Z))
    }
}

impl<'a> Tick<'a> {
    fn for_each_behaviour(&mut self, mut visit: impl FnMut(&mut Self, Host<'a>, &'a dyn Rules)) {
        if self.state.behaviours.is_empty() {
            return;
        }
        let mut keys = std::mem::take(&mut self.scratch.behaviours);
        keys.clear();
        keys.extend(self.state.behaviours.keys());
        for (host, behaviour) in keys.iter().filter_map(|&key| Host::find(self.world, key)) {
            if !self.state.off.contains(&host.id) && self.state.outcome.is_none() {
                visit(self, host, rules_of(behaviour));
            }
        }
        self.scratch.behaviours = keys;
    }

    pub(super) fn step_behaviours(&mut self) {
        self.for_each_behaviour(|tick, host, rules| {
            if tick.state.is_in_play(host.id) {
                rules.step(tick, host);
            }
        });
    }

    /// `arrivals` are the zones that characters have entered, with those characters.
    pub(super) fn run_behaviours(&mut self, events: &[TriggerEvent], arrivals: &[(Id, Id)]) {
        self.for_each_behaviour(|tick, host, rules| {
            events.iter().for_each(|event| rules.on_event(tick, host, event));
            for &(_, character) in arrivals.iter().filter(|it| it.0 == host.id) {
                rules.on_character_entered(tick, host, character);
            }
            if host.status(tick.state).due.is_some_and(|due| due <= tick.state.tick) {
                host.edit(tick, |status| status.due = None);
                rules.on_timer(tick, host);
            }
            if tick.state.is_in_play(host.id) {
                rules.poll(tick, host);
            }
        });
    }

    pub(super) fn set_on(&mut self, id: Id, is_on: bool) {
        let Some(entity) = self.world.entities.get(&id) else { return };
        let was_off = if is_on { self.state.off.remove(&id) } else { !self.state.off.insert(id) };
        if was_off && is_on && self.state.entities.contains_key(&id) {
            self.state.awake.insert(id);
        }
        for behaviour in &entity.object.behaviours {
            let host = Host { id, kind: behaviour.kind(), entity };
            if !is_on {
                host.edit(self, |status| status.due = None);
            } else if self.state.is_in_play(id) {
                rules_of(behaviour).on_turn_on(self, host);
            }
        }
    }

    /// Spawns what is dormant, opens doors and turns behaviours on.
    pub(super) fn activate(&mut self, target: &Target) {
        let world = self.world;
        for id in world.members(target) {
            if world.entities[&id].object.dormant && !self.state.is_in_play(id) {
                self.spawn(id);
                self.alert(id);
            }
            self.set_on(id, true);
            if world.motion(id).is_some_and(|it| it.opens != ridgeline_formats::project::object::OpenMode::Always) {
                self.set_opening(id, true);
            }
        }
    }

    /// For an object that has been spawned again. A secret is found only once.
    pub(super) fn reset_behaviours(&mut self, id: Id) {
        let own = self.state.behaviours.iter_mut().filter(|(key, _)| key.0 == id && key.1 != BehaviourKind::Secret);
        own.for_each(|(_, status)| *status = BehaviourState::default());
    }

    /// Shows a lever or a button as thrown, or at rest again, by its motion or by its model's clip "on".
    fn show_switch(&mut self, id: Id, is_thrown: bool) {
        self.set_opening(id, is_thrown);
        if is_thrown {
            self.play_clip(id, "on");
        } else {
            self.state.clips.remove(&id);
        }
    }
}
