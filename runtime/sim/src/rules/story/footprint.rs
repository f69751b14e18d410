//! What each part of a story can change, so that a search can leave out the parts that can't affect its goal.

use std::collections::BTreeMap;

use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::{Object, ObjectKind},
    story::Action,
};

use crate::{collision::cube_at, world::World};

/// Metres beyond a blast's radius at which a character may still walk into it.
const BLAST_MARGIN: f32 = 2.0;

/// One piece of a story's state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Win,
    Loss,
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
    /// Whether this trigger has fired.
    Fired(Id),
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
        Open(target) | Close(target) | Toggle(target) | Spawn(target) | Remove(target) => {
            world.members(target).map(Fact::Object).collect()
        }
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
    triggers: BTreeMap<Fact, Vec<Id>>,
    /// Those that change it by being picked up, killed or broken.
    objects: BTreeMap<Fact, Vec<Id>>,
}

impl StoryIndex {
    pub fn new(world: &World) -> Self {
        let note = |lists: &mut BTreeMap<Fact, Vec<Id>>, fact: Fact, id: Id| {
            let list = lists.entry(fact).or_default();
            list.extend((list.last() != Some(&id)).then_some(id));
        };
        let mut index = Self::default();
        for (&id, trigger) in &world.triggers {
            let written = trigger.actions.iter().flat_map(|action| writes(world, action));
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

    pub fn triggers_changing(&self, fact: &Fact) -> &[Id] {
        self.triggers.get(fact).map_or(&[], Vec::as_slice)
    }

    /// The pickups that give it, and what drops them or blows it up.
    pub fn objects_changing(&self, fact: &Fact) -> &[Id] {
        self.objects.get(fact).map_or(&[], Vec::as_slice)
    }
}
