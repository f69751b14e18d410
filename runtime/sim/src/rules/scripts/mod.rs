//! Calls the scripts' handlers. What they can call in turn is in `functions`.

mod footprint;
mod functions;
mod host;
mod inspection;
mod names;
mod reference;

pub(super) use footprint::add_footprint;
pub use reference::script_reference;

use std::collections::BTreeMap;

use rhai::Dynamic;
use ridgeline_formats::{
    AssetPath,
    project::{Id, story::TriggerEvent},
};

use super::Tick;
use crate::{
    TICK,
    command::Command,
    event::Combatant,
    scratch::ScriptEvent,
    script::{Handle, Handler, PLAYER, number},
    state::{FIRST_SUMMONED, ScriptInstance, ScriptOwner, State},
};
use host::Runner;

/// A shot that a script fires tells of itself and its hits, which may fire more.
const MAX_ROUNDS: usize = 4;

type IsHeld = fn(&Command) -> bool;

/// The buttons, by the names that scripts know them by.
const BUTTONS: [(&str, IsHeld); 8] = [
    ("fire", |it| it.fire),
    ("second_fire", |it| it.second_fire),
    ("ability", |it| it.ability),
    ("jump", |it| it.jump),
    ("crouch", |it| it.crouch),
    ("run", |it| it.run),
    ("use", |it| it.interact),
    ("reload", |it| it.reload),
];

pub(super) fn id_of(who: Combatant) -> Id {
    match who {
        Combatant::Player => PLAYER,
        Combatant::Character(id) | Combatant::Object(id) => id,
    }
}

fn object(id: Id) -> Dynamic {
    Dynamic::from(Handle(id))
}

impl State {
    /// Its object is in play and turned on, or its weapon is in hand.
    pub(crate) fn is_script_active(&self, instance: &ScriptInstance) -> bool {
        instance.failure.is_none()
            && match &instance.owner {
                ScriptOwner::Level | ScriptOwner::Player => true,
                ScriptOwner::Weapon(name) => self.inventory.held.as_ref() == Some(name),
                ScriptOwner::Object(id) => self.is_on(*id),
            }
    }

    pub(super) fn combatant(&self, id: Id) -> Combatant {
        match id {
            PLAYER => Combatant::Player,
            _ if id >= FIRST_SUMMONED || self.character(id).is_some() => Combatant::Character(id),
            _ => Combatant::Object(id),
        }
    }
}

/// The handler that an event goes to, its arguments, and the object that a script must watch to hear of it.
fn handler_for(event: &TriggerEvent, damage: &BTreeMap<Id, f32>) -> Option<(Handler, Vec<Dynamic>, Option<Id>)> {
    use TriggerEvent::*;
    let about = |handler: Handler, id: Id| Some((handler, vec![object(id)], Some(id)));
    let hurt =
        |id: Id| Some((Handler::Damaged, vec![object(id), damage.get(&id).copied().unwrap_or(0.0).into()], Some(id)));
    match event {
        &Entered(zone) => Some((Handler::Entered, vec![object(zone), object(PLAYER)], Some(zone))),
        &Left(id) => about(Handler::Left, id),
        &Used(id) => about(Handler::Used, id),
        &SteppedOn(id) => about(Handler::SteppedOn, id),
        &Killed(id) => about(Handler::Killed, id),
        &PickedUp(id) => about(Handler::PickedUp, id),
        &Seen(id) => about(Handler::Seen, id),
        &Activated(id) => about(Handler::Activated, id),
        &Damaged(id) => hurt(id),
        PlayerHurt => hurt(PLAYER),
        GroupCleared(name) => Some((Handler::GroupCleared, vec![name.into()], None)),
        VariableChanged(name) => Some((Handler::VariableChanged, vec![name.into()], None)),
        // A script hears of these by one of the others.
        LevelStarts | Timer(_) | AnyoneEntered(_) | HealthBelow(..) | PlayerHealthBelow(_) | Answered(..) => None,
    }
}

impl Runner<'_> {
    /// Calls a handler of each script that has it and `hears`.
    fn broadcast(&self, handler: Handler, arguments: &[Dynamic], hears: impl Fn(&State, &ScriptInstance) -> bool) {
        for index in 0..self.read(|state| state.scripts.len()) {
            let is_called = self.read(|state| {
                let instance = &state.scripts[index];
                instance.has_started && instance.script.handlers.contains_key(&handler) && hears(state, instance)
            });
            if is_called {
                self.call(index, handler, arguments);
            }
        }
    }

    fn start_and_run_timers(&self) {
        for index in 0..self.read(|state| state.scripts.len()) {
            if self.read(|state| !state.scripts[index].has_started && state.is_script_active(&state.scripts[index])) {
                self.start(index);
            }
            while let Some(name) = self.take_due_timer(index) {
                self.call(index, Handler::Timer, &[name.into()]);
            }
        }
    }

    fn tell(&self, event: &TriggerEvent, damage: &BTreeMap<Id, f32>) {
        let Some((handler, arguments, subject)) = handler_for(event, damage) else { return };
        self.broadcast(handler, &arguments, |state, it| {
            // An object hears of its own end.
            let is_own =
                Some(it.owner.object()) == subject && it.failure.is_none() && !state.off.contains(&it.owner.object());
            let is_own = is_own && matches!(it.owner, ScriptOwner::Object(_));
            is_own || (state.is_script_active(it) && subject.is_none_or(|id| it.watches(id)))
        });
        if handler == Handler::Killed {
            self.broadcast(Handler::AnyKilled, &arguments, State::is_script_active);
        }
    }

    fn tell_only_scripts(&self, event: ScriptEvent) {
        let is_shooter =
            |state: &State, it: &ScriptInstance, by| it.owner.object() == id_of(by) && state.is_script_active(it);
        match event {
            ScriptEvent::Pressed(button) => self.broadcast(Handler::Press, &[button.into()], State::is_script_active),
            ScriptEvent::Fired(by) => self.broadcast(Handler::Fire, &[], |state, it| is_shooter(state, it, by)),
            ScriptEvent::Hit { by, source, object: id, point } => {
                let weapon = self.world.defs.weapons.iter().find(|it| [it.source, it.second_source].contains(&source));
                self.broadcast(Handler::Hit, &[object(id), Dynamic::from(point)], |state, it| match &it.owner {
                    // Its projectile may land after it has been put away.
                    ScriptOwner::Weapon(name) => by == Combatant::Player && weapon.is_some_and(|it| it.name == *name),
                    _ => is_shooter(state, it, by),
                });
            }
        }
    }
}

impl Tick<'_> {
    pub(super) fn tell_scripts(&mut self, event: ScriptEvent) {
        if !self.state.scripts.is_empty() {
            self.scratch.script_events.push(event);
        }
    }

    pub(super) fn note_presses(&mut self, command: &Command) {
        for (name, is_held) in BUTTONS {
            if is_held(command) && !is_held(&self.state.player.held) {
                self.tell_scripts(ScriptEvent::Pressed(name));
            }
        }
    }

    pub(super) fn run_scripts(&mut self, events: &[TriggerEvent], arrivals: &[(Id, Id)], damage: &BTreeMap<Id, f32>) {
        if !self.state.scripts.is_empty() && self.state.outcome.is_none() {
            let has_bodies = self.has_bodies;
            self.with_scripts(|runner| {
                runner.start_and_run_timers();
                events.iter().for_each(|event| runner.tell(event, damage));
                for &(zone, who) in arrivals {
                    let hears = |state: &State, it: &ScriptInstance| it.watches(zone) && state.is_script_active(it);
                    runner.broadcast(Handler::Entered, &[object(zone), object(who)], hears);
                }
                for round in (0..MAX_ROUNDS).filter(|_| has_bodies) {
                    runner.take_events().into_iter().for_each(|event| runner.tell_only_scripts(event));
                    if round == 0 {
                        runner.broadcast(Handler::Tick, &[TICK.into()], State::is_script_active);
                    }
                }
            });
        }
        self.scratch.script_events.clear();
    }

    pub(super) fn answer_script(&mut self, owner: &ScriptOwner, file: &AssetPath, answer: u8) {
        let asker = self.state.scripts.iter().position(|it| it.owner == *owner && it.file == *file);
        if let Some(index) = asker.filter(|&index| self.state.is_script_active(&self.state.scripts[index])) {
            self.with_scripts(|runner| _ = runner.call(index, Handler::Answer, &[i64::from(answer).into()]));
        }
    }

    /// What the scripts of `id` let through.
    pub(super) fn absorb_damage(&mut self, id: Id, mut amount: f32) -> f32 {
        let absorbs = |state: &State, it: &ScriptInstance| {
            let is_own = it.owner.object() == id && it.script.handlers.contains_key(&Handler::AbsorbDamage);
            is_own && it.has_started && state.is_script_active(it)
        };
        // The story's search takes no credit for shields, whose state it doesn't keep up.
        if self.scratch.is_absorbing || !self.has_bodies || amount >= super::out_of_bounds::FATAL_DAMAGE {
            return amount;
        }
        for index in 0..self.state.scripts.len() {
            if absorbs(self.state, &self.state.scripts[index]) {
                self.scratch.is_absorbing = true;
                let left = self.with_scripts(|runner| runner.call(index, Handler::AbsorbDamage, &[amount.into()]));
                let left = left.filter(|it| it.is_int() || it.is_float()).map(|it| number(&it));
                amount = left.filter(|it| it.is_finite()).map_or(amount, |it| it.clamp(0.0, 1e6));
                self.scratch.is_absorbing = false;
            }
        }
        amount
    }
}
