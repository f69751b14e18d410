//! What each part of a story can change, so that a search can leave out the parts that can't affect its goal.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::{Object, ObjectKind, OpenMode},
    story::{Action, Subject, Target, TriggerEvent},
};

use crate::{
    collision::cube_at,
    rules::{
        behaviours::{Host, rules_of},
        scripts::add_footprint,
    },
    state::{ScriptInstance, ScriptOwner},
    world::World,
};

/// Metres beyond a blast's radius at which a character may still walk into it.
const BLAST_MARGIN: f32 = 2.0;

/// One piece of a story's state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Win,
    Loss,
    /// Where the player is, other than by their own moves.
    Position,
    Health,
    Armour,
    /// Any weapon or ammunition, for what it can kill.
    Arms,
    /// The key, weapon or ammunition of this name.
    Item(String),
    /// Whether it is in play, and whether it is open.
    Object(Id),
    Variable(String),
    Objective(String),
    /// Whether this trigger has fired, or this object's behaviours have activated it.
    Fired(Id),
}

/// Why the search can't tell all that a trigger, a behaviour or a script does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// Follows "since".
    pub reason: &'static str,
    /// It can only let the player do more than the search finds, so what is found to be possible is.
    pub only_adds: bool,
}

/// What the behaviours and scripts of one object wait for and can change. The search calls that a rule, as it does a
/// trigger.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Footprint {
    pub events: Vec<TriggerEvent>,
    pub(crate) reads: Vec<Fact>,
    pub(crate) wanted_items: Vec<Items>,
    pub(crate) writes: Vec<Fact>,
    /// Where it can put the player.
    pub(crate) arrivals: Vec<Vec3>,
    pub(crate) doubt: Option<&'static str>,
    /// It lets the player go where the navigation grid says that they can't.
    pub(crate) extends_reach: bool,
    pub(crate) has_scripts: bool,
}

impl Footprint {
    pub(crate) fn move_player(&mut self, to: Option<Vec3>) {
        self.writes.push(Fact::Position);
        self.arrivals.extend(to);
    }

    pub(crate) fn doubt(&mut self, reason: &'static str) {
        self.doubt.get_or_insert(reason);
    }

    pub(crate) fn activate(&mut self, world: &World, target: Option<&Target>) {
        self.writes.extend(target.into_iter().flat_map(|target| world.members(target)).map(Fact::Object));
    }

    pub(crate) fn change_items(&mut self, items: &Items) {
        self.writes.extend(changed_by(items));
    }

    pub(crate) fn merge(&mut self, other: Self) {
        let Self { events, reads, wanted_items, writes, arrivals, doubt, extends_reach, has_scripts } = other;
        self.events.extend(events);
        self.reads.extend(reads);
        self.wanted_items.extend(wanted_items);
        self.writes.extend(writes);
        self.arrivals.extend(arrivals);
        self.doubt = self.doubt.or(doubt);
        (self.extends_reach, self.has_scripts) = (self.extends_reach || extends_reach, self.has_scripts || has_scripts);
    }
}

/// By object. The scripts of the level, the player and the weapons count as those of one more.
fn footprints(world: &World) -> BTreeMap<Id, Footprint> {
    let mut footprints = BTreeMap::<Id, Footprint>::new();
    let mut add_scripts = |owner: ScriptOwner, scripts: &[_]| {
        for instance in scripts.iter().filter_map(|it| ScriptInstance::new(world, owner.clone(), it)) {
            add_footprint(world, &instance, footprints.entry(owner.rule()).or_default());
        }
    };
    add_scripts(ScriptOwner::Level, &world.level_scripts);
    add_scripts(ScriptOwner::Player, &world.definitions().player.scripts);
    world.defs.weapons.iter().for_each(|it| add_scripts(ScriptOwner::Weapon(it.name.clone()), &it.kind.scripts));
    for &id in world.dynamic_ids.iter().filter(|_| !world.scripts.is_empty()) {
        let object = &world.entities[&id].object;
        add_scripts(ScriptOwner::Object(id), &object.scripts);
        if let ObjectKind::Enemy(enemy) = &object.kind {
            add_scripts(
                ScriptOwner::Object(id),
                world.definitions().enemies.get(&enemy.kind).map_or(&[], |it| &it.scripts),
            );
        }
    }
    for &id in &world.dynamic_ids {
        let kinds = world.entities[&id].object.behaviours.iter().map(|behaviour| behaviour.kind());
        for (host, behaviour) in kinds.filter_map(|kind| Host::find(world, (id, kind))) {
            rules_of(behaviour).footprint(world, host, footprints.entry(id).or_default());
        }
    }
    footprints
}

/// Where an action of a trigger can put the player.
pub(super) fn arrival(world: &World, when: &TriggerEvent, action: &Action) -> Option<Vec3> {
    if let Action::Teleport { who: Subject::Player | Subject::Activator, to } = action {
        return Some(world.entities.get(to)?.standing_point());
    }
    let Action::Push { who: Subject::Player | Subject::Activator, velocity } = action else { return None };
    world.landing_after(world.entities.get(&when.object()?)?.standing_point(), *velocity)
}

/// Whether it is a platform that never stops by itself, and yet may be stopped.
pub(super) fn may_stop(world: &World, index: &StoryIndex, id: Id) -> bool {
    let turns_off = |rule: &Id| match world.triggers.get(rule) {
        Some(trigger) => trigger.all_actions().any(|action| matches!(action, Action::TurnOff(_))),
        None => index.footprint(*rule).is_some_and(|footprint| footprint.has_scripts),
    };
    world.motion(id).is_some_and(|motion| motion.opens == OpenMode::Always)
        && (world.entities[&id].object.off || index.triggers_changing(&Fact::Object(id)).iter().any(turns_off))
}

pub(super) fn facts_of(items: &Items) -> impl Iterator<Item = Fact> {
    let Items { health, armour, weapons, ammunition, keys } = items;
    let amounts = [(*health, Fact::Health), (*armour, Fact::Armour)].into_iter().filter(|it| it.0 > 0.0);
    let names = weapons.iter().chain(ammunition.keys()).chain(keys);
    amounts.map(|it| it.1).chain(names.cloned().map(Fact::Item))
}

fn changed_by(items: &Items) -> Vec<Fact> {
    let arms = !(items.weapons.is_empty() && items.ammunition.is_empty());
    facts_of(items).chain(arms.then_some(Fact::Arms)).collect()
}

/// The characters and breakable props that a blast at an object could reach.
fn caught_in_blast(world: &World, at: Id, radius: f32) -> Vec<Id> {
    let Some(source) = world.entities.get(&at) else { return Vec::new() };
    let (centre, mut caught) = (source.world_bounds.centre(), Vec::new());
    world.solids.query_bounds(&cube_at(centre, radius), |id, _| caught.push(id));
    let is_near = |id: &&Id| {
        let object = &world.entities[id].object;
        matches!(object.kind, ObjectKind::Enemy(_)) && object.position.distance(centre) < radius + BLAST_MARGIN
    };
    caught.extend(world.dynamic_ids.iter().filter(is_near));
    caught.retain(|id| *id != at && world.entities[id].object.is_killable());
    caught
}

pub(super) fn writes(world: &World, action: &Action) -> Vec<Fact> {
    use Action::*;
    match action {
        Open(target) | Close(target) | Toggle(target) | Spawn(target) | Remove(target) | TurnOn(target)
        | TurnOff(target) => world.members(target).map(Fact::Object).collect(),
        Objective(objective) => vec![Fact::Objective(objective.name.clone())],
        CompleteObjective(name) => vec![Fact::Objective(name.clone())],
        Give(items) | Take(items) => changed_by(items),
        Set(name, _) | Add(name, _) => vec![Fact::Variable(name.clone())],
        Explode { at, explosion } => {
            let caught = caught_in_blast(world, *at, explosion.radius).into_iter().map(Fact::Object);
            caught.chain([Fact::Health]).filter(|_| explosion.damage > 0.0).collect()
        }
        ChangeLevel(_) | FinishLevel | Win => vec![Fact::Win],
        Lose(_) => vec![Fact::Loss],
        Teleport { who, .. } | Push { who, .. } => {
            Vec::from_iter((!matches!(who, Subject::Characters(_))).then_some(Fact::Position))
        }
        Ask(question) => vec![Fact::Variable(question.variable.clone())],
        // These decide whether it can be killed, and with what.
        ChangeKind(target, _) | ChangeSide(target, _) => world.members(target).map(Fact::Object).collect(),
        PlayClip(..) => Vec::new(),
        Say(_) | Alert(_) | Sound { .. } | Music(_) | FlyThrough(_) | Wait(_) | Checkpoint => Vec::new(),
    }
}

impl World {
    /// What the player gets by picking an object up, or from what it drops.
    pub fn items_from<'a>(&'a self, object: &'a Object) -> impl Iterator<Item = &'a Items> {
        let names = object.kind.pickups(self.definitions());
        names.iter().filter_map(|name| Some(&self.defs.pickup(name)?.kind.gives))
    }
}

/// For each fact of a level, what can change it.
#[derive(Default)]
pub struct StoryIndex {
    /// Those objects too whose behaviours or scripts can.
    triggers: BTreeMap<Fact, Vec<Id>>,
    footprints: BTreeMap<Id, Footprint>,
    /// Those that change it by being picked up, killed or broken.
    objects: BTreeMap<Fact, Vec<Id>>,
}

impl StoryIndex {
    pub fn new(world: &World) -> Self {
        let note = |lists: &mut BTreeMap<Fact, Vec<Id>>, fact: Fact, id: Id| {
            let list = lists.entry(fact).or_default();
            list.extend((list.last() != Some(&id)).then_some(id));
        };
        let mut index = Self { footprints: footprints(world), ..Self::default() };
        for (&id, footprint) in &index.footprints {
            let written = footprint.writes.iter().cloned();
            written.chain([Fact::Fired(id)]).for_each(|fact| note(&mut index.triggers, fact, id));
        }
        for (&id, trigger) in &world.triggers {
            let written = trigger.all_actions().flat_map(|action| writes(world, action));
            written.chain([Fact::Fired(id)]).for_each(|fact| note(&mut index.triggers, fact, id));
        }
        for &id in &world.dynamic_ids {
            let entity = &world.entities[&id];
            let blast = entity.object.breakable().and_then(|breakable| breakable.explosion.as_ref());
            let caught = blast.into_iter().flat_map(|blast| caught_in_blast(world, id, blast.radius));
            let given = world.items_from(&entity.object).flat_map(changed_by);
            given.chain(caught.map(Fact::Object)).for_each(|fact| note(&mut index.objects, fact, id));
        }
        index
    }

    /// Of an object that has behaviours or scripts.
    pub fn footprint(&self, rule: Id) -> Option<&Footprint> {
        self.footprints.get(&rule)
    }

    pub fn triggers_changing(&self, fact: &Fact) -> &[Id] {
        self.triggers.get(fact).map_or(&[], Vec::as_slice)
    }

    /// The pickups that give it, and what drops them or blows it up.
    pub fn objects_changing(&self, fact: &Fact) -> &[Id] {
        self.objects.get(fact).map_or(&[], Vec::as_slice)
    }
}
