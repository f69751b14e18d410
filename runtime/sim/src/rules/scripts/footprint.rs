//! Which parts of the story a script could wait for or change, from the functions that it calls. What it does to them
//! is found by running it.

use ridgeline_formats::project::{
    Id,
    object::{ObjectKind, OpenMode},
    script::Parameter,
    story::{Target, TriggerEvent},
};

use super::functions::{self, Effect, items_named};
use crate::{
    rules::story::{Fact, Footprint},
    script::{Argument, CallSite, Handler, PLAYER},
    state::{ScriptInstance, ScriptOwner},
    world::World,
};

struct Script<'a> {
    world: &'a World,
    instance: &'a ScriptInstance,
}

impl Script<'_> {
    fn parameter(&self, name: &str) -> Option<Parameter> {
        let parameters = self.instance.script.parameters();
        Some(parameters.iter().find(|it| it.name == name)?.value_in(&self.instance.parameters))
    }

    /// The first argument, if it is a text that never changes.
    fn name(&self, call: &CallSite) -> Option<String> {
        match call.arguments.first()? {
            Argument::Text(text) => Some(text.clone()),
            Argument::Variable(name) if let Some(Parameter::Text(text)) = self.parameter(name) => Some(text),
            _ => None,
        }
    }

    /// Every text that a first argument could be, short of one that is put together.
    fn names(&self, call: &CallSite) -> Vec<String> {
        let script = &self.instance.script;
        let given = script.parameters().iter().map(|it| it.value_in(&self.instance.parameters));
        let given = given.filter_map(|it| if let Parameter::Text(text) = it { Some(text) } else { None });
        self.name(call).map_or_else(|| script.literals().map(String::from).chain(given).collect(), |name| vec![name])
    }

    /// The first argument, if it is an object that never changes.
    fn object(&self, call: &CallSite) -> Option<Id> {
        let Argument::Variable(name) = call.arguments.first()? else { return None };
        match (name.as_str(), self.parameter(name)) {
            (_, Some(Parameter::Object(id))) => Some(id),
            ("me", _) => Some(self.instance.owner.object()),
            ("player", _) => Some(PLAYER),
            _ => None,
        }
    }

    /// Every object that a first argument could be, short of one that the script comes across.
    fn objects(&self, call: &CallSite) -> Vec<Id> {
        let groups = self.instance.script.literals().map(|name| Target::Group(name.into()));
        let members = groups.flat_map(|group| Vec::from_iter(self.world.members(&group)));
        let any = || self.instance.watched.iter().map(|it| it.0).chain(members).collect();
        let mut objects: Vec<Id> = self.object(call).map_or_else(any, |id| vec![id]);
        objects.retain(|id| self.world.dynamic_ids.contains(id));
        objects
    }

    fn add_call(&self, call: &CallSite, effect: Effect, footprint: &mut Footprint) {
        let (objects, names) = (|| self.objects(call), || self.names(call).into_iter());
        let items = || names().filter_map(|name| items_named(self.world.definitions(), &name, 1));
        let may_be_player = self.object(call).is_none_or(|id| id == PLAYER);
        match effect {
            Effect::None | Effect::Senses => {}
            Effect::ReadsObject => footprint.reads.extend(objects().into_iter().map(Fact::Object)),
            Effect::ChangesObject => footprint.writes.extend(objects().into_iter().map(Fact::Object)),
            Effect::Moves => {
                let solids = objects().into_iter().filter(|id| self.world.entities[id].solid.is_some());
                let moves_props = call.name == "move_to" && solids.count() > 0;
                if may_be_player || moves_props {
                    footprint.move_player(None);
                    let places = self.instance.watched.iter().filter_map(|it| self.world.entities.get(&it.0));
                    footprint.arrivals.extend(places.filter(|_| call.name == "teleport").map(|it| it.standing_point()));
                }
                let is_placed = |it: &Argument| matches!(it, Argument::Variable(name) if name == "me" || self.parameter(name).is_some());
                let is_foreseen = call.name == "teleport" && call.arguments.get(1).is_some_and(is_placed);
                if moves_props || (may_be_player && !is_foreseen) {
                    footprint.doubt("its script changes how things move");
                }
            }
            Effect::Hurts | Effect::Explodes => {
                footprint.writes.extend(may_be_player.then_some(Fact::Health));
                let victims = objects().into_iter().filter(|id| self.world.entities[id].object.is_killable());
                footprint.writes.extend(victims.map(Fact::Object));
            }
            Effect::ReadsVariable => footprint.reads.extend(names().map(Fact::Variable)),
            Effect::WritesVariable => footprint.writes.extend(names().map(Fact::Variable)),
            Effect::ReadsItem => footprint.wanted_items.extend(items()),
            Effect::WritesItem => {
                let pickups = names().filter_map(|name| Some(self.world.defs.pickup(&name)?.kind.gives.clone()));
                items().chain(pickups).for_each(|items| footprint.change_items(&items));
            }
            Effect::WritesObjective => footprint.writes.extend(names().map(Fact::Objective)),
            Effect::Activates => footprint.writes.push(Fact::Fired(self.instance.owner.rule())),
            Effect::Wins => footprint.writes.push(Fact::Win),
            Effect::Loses => footprint.writes.push(Fact::Loss),
        }
    }

    fn events(&self, handler: Handler) -> Vec<TriggerEvent> {
        let watched =
            self.instance.watched.iter().filter_map(|&(id, is_usable)| Some((id, is_usable, self.world.object(id)?)));
        let literals = || self.instance.script.literals().map(String::from);
        let about = watched.filter_map(|(id, is_usable, object)| match handler {
            Handler::Entered if self.world.is_zone(id) => Some(TriggerEvent::Entered(id)),
            Handler::Left if self.world.is_zone(id) => Some(TriggerEvent::Left(id)),
            Handler::Used if is_usable || object.motion().is_some_and(|it| it.opens == OpenMode::OnUse) => {
                Some(TriggerEvent::Used(id))
            }
            Handler::SteppedOn if matches!(object.kind, ObjectKind::Prop(_)) => Some(TriggerEvent::SteppedOn(id)),
            Handler::Killed if object.is_killable() => Some(TriggerEvent::Killed(id)),
            Handler::Damaged if matches!(object.kind, ObjectKind::Prop(_) | ObjectKind::Enemy(_)) => {
                Some(TriggerEvent::Damaged(id))
            }
            Handler::PickedUp if matches!(object.kind, ObjectKind::Pickup(_)) => Some(TriggerEvent::PickedUp(id)),
            Handler::Activated if object.has_logic() => Some(TriggerEvent::Activated(id)),
            _ => None,
        });
        match handler {
            Handler::GroupCleared => literals()
                .filter(|it| !self.world.killable_members(it).is_empty())
                .map(TriggerEvent::GroupCleared)
                .collect(),
            Handler::VariableChanged => literals().map(TriggerEvent::VariableChanged).collect(),
            _ => about.collect(),
        }
    }
}

pub(in crate::rules) fn add_footprint(world: &World, instance: &ScriptInstance, whole: &mut Footprint) {
    let (script, mut footprint, mut senses) = (Script { world, instance }, Footprint::default(), false);
    for call in &instance.script.analysis.calls {
        // Rhai has a `push` of its own, for lists.
        let is_own = |it: &&functions::Function| it.name == call.name && it.arguments.len() == call.arguments.len();
        let is_list = call.name == "push"
            && matches!(&call.arguments[..], [Argument::Variable(name), _] if instance.script.is_list(name));
        if let Some(function) = functions::all().find(is_own).filter(|_| !is_list) {
            senses |= function.effect == Effect::Senses;
            script.add_call(call, function.effect, &mut footprint);
        }
    }
    if footprint.writes.is_empty() {
        return;
    }
    for &handler in instance.script.handlers.keys() {
        senses |= handler.needs_bodies();
        footprint.events.extend(script.events(handler));
    }
    if senses || matches!(instance.owner, ScriptOwner::Weapon(_)) {
        footprint.doubt("its script depends on how the player moves or fights, or on chance");
    }
    footprint.has_scripts = true;
    whole.merge(footprint);
}
