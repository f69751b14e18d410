//! The graph of levels and their exits, for finding which levels a new game can reach.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    AssetPath,
    project::{
        Definitions, Id, Level,
        object::ObjectKind,
        script::AttachedScript,
        story::{Action, Actions},
    },
};
use ridgeline_sim::{Destination, Outcome, World, story::LEVEL_SCRIPTS};

/// The exit objects, and the triggers and scripted objects that finish a level, each with an outcome.
pub(crate) type Exits = Vec<(Id, Outcome)>;

/// `endings` gives those of a script.
pub(crate) fn exits_of(
    level: &Level,
    definitions: &Definitions,
    endings: &dyn Fn(&AssetPath) -> Vec<Outcome>,
) -> Exits {
    let mut exits = Exits::new();
    let mut add_scripts = |id: Id, scripts: &[AttachedScript]| {
        exits.extend(scripts.iter().flat_map(|script| endings(&script.file)).map(|outcome| (id, outcome)));
    };
    let weapons = definitions.weapons.values().map(|weapon| &weapon.scripts);
    weapons
        .chain([&level.scripts, &definitions.player.scripts])
        .for_each(|scripts| add_scripts(LEVEL_SCRIPTS, scripts));
    for (&id, object) in &level.objects {
        add_scripts(id, &object.scripts);
        if let ObjectKind::Enemy(enemy) = &object.kind {
            add_scripts(id, definitions.enemies.get(&enemy.kind).map_or(&[], |kind| &kind.scripts));
        }
    }
    let objects = level.objects.iter().filter(|(_, object)| object.kind == ObjectKind::Exit);
    exits.extend(objects.map(|(&id, _)| (id, Outcome::Finished { next: None })));
    for (&id, trigger) in &level.triggers {
        exits.extend([&trigger.actions, &trigger.otherwise].into_iter().filter_map(outcome_of).map(|it| (id, it)));
    }
    exits
}

/// For the level that a world was made from.
pub(crate) fn exits_in(level: &Level, world: &World) -> Exits {
    exits_of(level, world.definitions(), &|file| world.script(file).map_or(Vec::new(), |script| script.endings()))
}

/// The first action that ends a level decides how it ends.
fn outcome_of(actions: &Actions) -> Option<Outcome> {
    actions.iter().find_map(|action| {
        if let Action::ChangeLevel(name) = action {
            Some(Outcome::Finished { next: Some(name.clone()) })
        } else if matches!(action, Action::FinishLevel) {
            Some(Outcome::Finished { next: None })
        } else {
            matches!(action, Action::Win).then_some(Outcome::Won)
        }
    })
}

/// Assumes that every exit is usable, so a level that it calls unreachable really is.
pub(crate) struct LevelGraph {
    /// In the game's order.
    pub levels: Vec<String>,
    destinations: BTreeMap<String, BTreeSet<Destination>>,
}

impl LevelGraph {
    /// A level with no exit is assumed to lead to the next, so that the missing exit is reported only once.
    pub(crate) fn new<'a>(levels: impl IntoIterator<Item = (&'a String, &'a Exits)>) -> Self {
        let (levels, exits): (Vec<_>, Vec<_>) = levels.into_iter().map(|(name, exits)| (name.clone(), exits)).unzip();
        let destinations = levels.iter().zip(exits).map(|(name, exits)| {
            let outcomes =
                exits.iter().map(|exit| &exit.1).chain(exits.is_empty().then_some(&Outcome::Finished { next: None }));
            (name.clone(), outcomes.filter_map(|outcome| Destination::after(&levels, name, outcome)).collect())
        });
        Self { destinations: destinations.collect(), levels }
    }

    pub(crate) fn destinations(&self, level: &str) -> impl Iterator<Item = &Destination> {
        self.destinations.get(level).into_iter().flatten()
    }

    /// `from` and all that is reachable from it, breadth first.
    fn reachable_from(&self, from: &Destination) -> Vec<Destination> {
        let (mut reached, mut done) = (vec![from.clone()], 0);
        while let Some(destination) = reached.get(done).cloned() {
            done += 1;
            if let Destination::Level(name) = destination {
                let new: Vec<_> = self.destinations(&name).filter(|it| !reached.contains(it)).cloned().collect();
                reached.extend(new);
            }
        }
        reached
    }

    fn reachable(&self) -> Vec<Destination> {
        self.levels.first().map(|first| self.reachable_from(&Destination::Level(first.clone()))).unwrap_or_default()
    }

    pub(crate) fn leads_to_ending(&self, from: &Destination) -> bool {
        self.reachable_from(from).contains(&Destination::Ending)
    }

    /// The levels that a new game can't reach.
    pub(crate) fn unreachable_levels(&self) -> impl Iterator<Item = &String> {
        let reachable = self.reachable();
        self.levels.iter().filter(move |&name| !reachable.contains(&Destination::Level(name.clone())))
    }

    /// Describes where a new game goes instead, if it can't reach the ending.
    pub(crate) fn describe_unreachable_ending(&self) -> Option<String> {
        let reachable = self.reachable();
        if reachable.contains(&Destination::Ending) {
            return None;
        }
        let steps = reachable.iter().map(ToString::to_string).map(|name| {
            let onward: Vec<_> = self.destinations(&name).map(ToString::to_string).collect();
            match onward.is_empty() {
                true => format!("{name} is not a level of the game"),
                false => format!("{name} leads to {}", onward.join(" or ")),
            }
        });
        Some(format!("no exits lead from New game to the ending: {}", steps.collect::<Vec<_>>().join(", ")))
    }
}
