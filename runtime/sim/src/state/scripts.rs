//! The state of each script in play.

use std::{collections::BTreeMap, sync::Arc};

use ridgeline_formats::{
    AssetPath,
    project::{
        Colour, Id,
        definitions::DefKind,
        script::{AttachedScript, Parameter},
    },
};
use serde::{Deserialize, Serialize};

use super::State;
use crate::{
    script::{Handler, PLAYER, Script, ScriptError, Variables},
    world::World,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum ScriptOwner {
    Level,
    Player,
    Weapon(String),
    /// An object, whether the script is its own or its kind's.
    Object(Id),
}

impl ScriptOwner {
    /// What the script calls `me`.
    pub(crate) fn object(&self) -> Id {
        match self {
            Self::Level | Self::Player | Self::Weapon(_) => PLAYER,
            Self::Object(id) => *id,
        }
    }

    /// What the story calls it.
    pub(crate) fn rule(&self) -> Id {
        if let Self::Object(id) = self { *id } else { PLAYER }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum HudItem {
    Text(String),
    Bar(f32, Colour),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ScriptInstance {
    pub(crate) owner: ScriptOwner,
    pub(crate) file: AssetPath,
    /// None while it is running.
    pub(crate) variables: Option<Variables>,
    pub(crate) has_started: bool,
    /// The tick at which each runs out, by name.
    pub(crate) timers: BTreeMap<String, u32>,
    pub(crate) hud: BTreeMap<String, HudItem>,
    pub(crate) prompt: String,
    /// Why it was stopped, and the hash of the source that it had then.
    pub(crate) failure: Option<(ScriptError, u64)>,
    #[serde(skip)]
    pub(crate) script: Arc<Script>,
    #[serde(skip)]
    pub(crate) parameters: Arc<BTreeMap<String, Parameter>>,
    /// The objects whose events it hears, each with whether it lets the player use it.
    #[serde(skip)]
    pub(crate) watched: Vec<(Id, bool)>,
}

impl ScriptInstance {
    pub(crate) fn new(world: &World, owner: ScriptOwner, attached: &AttachedScript) -> Option<Self> {
        let (script, me) = (world.script(&attached.file)?.clone(), owner.object());
        let can_be_used = script.handlers.contains_key(&Handler::Used);
        let named = script.parameters().iter().filter_map(|it| match it.value_in(&attached.parameters) {
            Parameter::Object(id) => Some((id, it.is_usable && can_be_used)),
            _ => None,
        });
        let watched = named.chain([(me, can_be_used && me != PLAYER)]).filter(|it| it.0 != Id::NONE).collect();
        let variables = Some(script.instantiate(me, &attached.parameters));
        let (timers, hud, prompt) = Default::default();
        let (file, has_started, failure) = (attached.file.clone(), false, None);
        let parameters = Arc::new(attached.parameters.clone());
        Some(Self { owner, file, variables, has_started, timers, hud, prompt, failure, script, parameters, watched })
    }

    /// Carries on from where `earlier` was. One that was stopped starts afresh once its source has changed.
    fn resume(&mut self, earlier: Self) {
        if earlier.failure.as_ref().is_some_and(|failure| failure.1 != self.script.hash) {
            return;
        }
        if let Some((variables, earlier)) = self.variables.as_mut().zip(earlier.variables.as_ref()) {
            variables.restore(earlier);
        }
        (self.has_started, self.timers, self.hud) = (earlier.has_started, earlier.timers, earlier.hud);
        (self.prompt, self.failure) = (earlier.prompt, earlier.failure);
    }

    pub(crate) fn watches(&self, id: Id) -> bool {
        self.watched.iter().any(|it| it.0 == id)
    }
}

impl State {
    /// Each script that is attached to something in this game.
    pub(crate) fn attached_scripts<'a>(&self, world: &'a World) -> Vec<(ScriptOwner, &'a AttachedScript)> {
        let mut all = Vec::new();
        let mut add = |owner: ScriptOwner, scripts: &'a [AttachedScript]| {
            all.extend(scripts.iter().map(|attached| (owner.clone(), attached)));
        };
        add(ScriptOwner::Level, &world.level_scripts);
        add(ScriptOwner::Player, &world.definitions().player.scripts);
        world.defs.weapons.iter().for_each(|it| add(ScriptOwner::Weapon(it.name.clone()), &it.kind.scripts));
        for &id in &world.dynamic_ids {
            add(ScriptOwner::Object(id), &world.entities[&id].object.scripts);
        }
        for (character, def) in self.characters.iter().filter_map(|it| Some((it, it.def(world)?))) {
            add(ScriptOwner::Object(character.id), &def.kind.scripts);
        }
        all
    }

    /// Gives each attached script an instance, keeping the state of those that it had.
    pub(crate) fn bind_scripts(&mut self, world: &World) {
        self.are_scripts_stale = false;
        if world.scripts.is_empty() {
            return self.scripts.clear();
        }
        // The same script may be attached to one owner several times, so those are matched in order.
        let mut earlier = BTreeMap::<_, Vec<ScriptInstance>>::new();
        for mut instance in std::mem::take(&mut self.scripts).into_iter().rev() {
            if let ScriptOwner::Weapon(name) = &mut instance.owner {
                world.definitions().apply_rename(DefKind::Weapon, name);
            }
            earlier.entry((instance.owner.clone(), instance.file.clone())).or_default().push(instance);
        }
        for (owner, attached) in self.attached_scripts(world) {
            let Some(mut instance) = ScriptInstance::new(world, owner, attached) else { continue };
            let known = earlier.get_mut(&(instance.owner.clone(), instance.file.clone())).and_then(Vec::pop);
            known.into_iter().for_each(|known| instance.resume(known));
            self.scripts.push(instance);
        }
    }
}
