//! Checks that the first level leads to the ending, and that something leads to each level, with what.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use ridgeline_formats::{
    AssetPath,
    assets::Assets,
    project::{
        Definitions, Level, Project,
        definitions::{AmmoConfig, Items},
        story::Action,
    },
};
use ridgeline_sim::{Destination, Inventory, Script};

use super::{Check, Problem, context::CheckContext};
use crate::game::level_graph::{Exits, LevelGraph, exits_of};

/// What the game as a whole needs to know of a level.
#[derive(Clone)]
pub(super) struct LevelSummary {
    pub exits: Exits,
    loadout: Option<Items>,
    /// All that its pickups, drops and triggers give.
    supplies: Vec<Items>,
}

impl LevelSummary {
    pub(super) fn of(level: &Level, definitions: &Definitions, assets: &Assets) -> Self {
        let pickups: BTreeSet<&String> = level.objects.values().flat_map(|it| it.kind.pickups(definitions)).collect();
        let found = pickups.into_iter().filter_map(|name| Some(&definitions.pickups.get(name)?.gives));
        let actions = level.triggers.values().flat_map(|trigger| trigger.all_actions());
        let given = actions.filter_map(|action| if let Action::Give(items) = action { Some(items) } else { None });
        let endings =
            |file: &AssetPath| assets.script(file).map_or(Vec::new(), |it| Script::compile(file, it).endings());
        let known = RefCell::new(BTreeMap::new());
        let once = |file: &AssetPath| known.borrow_mut().entry(file.clone()).or_insert_with(|| endings(file)).clone();
        Self {
            exits: exits_of(level, definitions, &once),
            loadout: level.loadout.clone(),
            supplies: found.chain(given).cloned().collect(),
        }
    }

    pub(super) fn read(assets: &Assets, name: &str, definitions: &Definitions) -> Result<Self, String> {
        let level =
            Level::read_text(assets.source(), name).map_err(|error| format!("a level can't be read ({error})"))?;
        Ok(Self::of(&level, definitions, assets))
    }
}

/// The most that could be carried into a level: each weapon of the levels that lead to it, with full ammunition.
/// None for a level that only New game leads to. A level that can't be read may give anything.
pub(super) fn carried_into(project: &Project, levels: &Summaries, level: &str) -> Option<Inventory> {
    let (names, definitions) = (&project.game.levels, &project.definitions);
    let readable = || names.iter().filter_map(|name| Some((name, levels.get(name)?.as_ref().ok()?)));
    let graph = LevelGraph::new(readable().map(|(name, summary)| (name, &summary.exits)));
    let leads_to = |from: &str, to: &str| graph.destinations(from).any(|it| *it == Destination::Level(to.into()));
    let is_played = |level: &str| graph.unreachable_levels().all(|name| name != level);
    let is_unknown = readable().count() < names.len() || !is_played(level);
    let (mut items, mut pending, mut seen) = (Vec::new(), vec![level], BTreeSet::new());
    while let Some(later) = pending.pop() {
        items.extend((names.first().is_some_and(|first| first == later)).then_some(&definitions.player.loadout));
        for (name, summary) in
            readable().filter(|(name, _)| is_played(name) && leads_to(name, later) && seen.insert(*name))
        {
            items.extend(summary.supplies.iter().chain(&summary.loadout));
            pending.extend(summary.loadout.is_none().then_some(name.as_str()));
        }
    }
    let mut carried = Inventory::default();
    if is_unknown {
        carried.weapons.extend(definitions.weapons.keys().map(|name| (name.clone(), 0)));
        items.extend(definitions.pickups.values().map(|pickup| &pickup.gives).chain([&definitions.player.loadout]));
    }
    for Items { weapons, ammunition, .. } in items {
        let most =
            |name: &String| definitions.ammunition.get(name).map_or(AmmoConfig::default().most, |kind| kind.most);
        carried.weapons.extend(weapons.iter().map(|name| (name.clone(), 0)));
        carried.ammunition.extend(ammunition.keys().map(|name| (name.clone(), most(name))));
    }
    (is_unknown || !seen.is_empty()).then_some(carried)
}

/// By name, or why it can't be read.
pub(super) type Summaries = BTreeMap<String, Result<LevelSummary, String>>;

pub(super) fn check(project: &Project, levels: &Summaries, found: &mut Vec<Problem>) {
    let exits = project.game.levels.iter().map(|name| levels[name].as_ref().map(|summary| (name, &summary.exits)));
    let graph = match exits.collect::<Result<Vec<_>, _>>() {
        Ok(exits) => LevelGraph::new(exits),
        Err(cause) => return found.push(Problem::not_checked("the way from New game to the ending", cause)),
    };
    if let Some(cause) = graph.describe_unreachable_ending() {
        found.push(Problem::new(Check::UnreachableEnding, cause));
    }
    for name in graph.unreachable_levels() {
        let message = format!("no exits lead from New game to the level \"{name}\"");
        found.push(Problem::new(Check::UnreachableLevel, message));
    }
}

/// The levels that are not open, each read once.
#[derive(Default)]
pub(super) struct OtherLevels(Summaries);

impl OtherLevels {
    /// Checks the game with the open level as it stands, and returns what can be carried into that.
    pub(super) fn check(&mut self, context: &CheckContext, found: &mut Vec<Problem>) -> Option<Inventory> {
        let (project, definitions) = (&context.project, context.definitions());
        self.0.insert(context.level_name.clone(), Ok(LevelSummary::of(&context.level, definitions, &context.assets)));
        for name in &project.game.levels {
            self.0.entry(name.clone()).or_insert_with(|| LevelSummary::read(&context.assets, name, definitions));
        }
        check(project, &self.0, found);
        carried_into(project, &self.0, &context.level_name)
    }
}
