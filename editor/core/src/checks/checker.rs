//! Caches each check's result, and reruns only those that an edit could have changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec2;
use ridgeline_formats::bounds::Aabb;
use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
    script::is_script,
};
use ridgeline_sim::World;

use super::{
    Check, Problem,
    area_index::{Area, AreaIndex, set},
    assets, behaviours, body_placement,
    campaign::OtherLevels,
    context::{CheckContext, is_dynamic},
    dead_triggers, floating_and_buried, lights, merge_conflicts,
    pending_edits::PendingEdits,
    reachability::{ReachChecker, ReachMap},
    references, scripts, start_and_exit, translations, waypoint_islands,
    waypoint_links::{self, BrokenLink},
    waypoint_patrols,
};
use crate::{document::Change, languages::GameTexts, session::world_update::apply_changes};

/// All that is known to be wrong with a level.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CheckReport {
    /// In order of check, so errors first.
    pub problems: Vec<Arc<Problem>>,
    pub broken_links: BTreeMap<Id, BrokenLink>,
    pub reach: Arc<ReachMap>,
}

impl CheckReport {
    pub fn errors(&self) -> usize {
        self.problems.partition_point(|problem| problem.is_error())
    }

    /// False if a check was left out or cut short.
    pub fn is_complete(&self) -> bool {
        self.problems.binary_search_by_key(&Check::NotChecked, |problem| problem.check).is_err()
    }

    pub fn warnings(&self) -> usize {
        self.problems.len() - self.errors()
    }
}

/// The checks that look at a whole level, from the quickest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LevelCheck {
    Story,
    Waypoints,
    LevelScripts,
    DefinitionScripts,
    Definitions,
    Assets,
    Campaign,
    Translations,
}

const LEVEL_CHECKS: [LevelCheck; 8] = [
    LevelCheck::Story,
    LevelCheck::Waypoints,
    LevelCheck::LevelScripts,
    LevelCheck::DefinitionScripts,
    LevelCheck::Definitions,
    LevelCheck::Assets,
    LevelCheck::Campaign,
    LevelCheck::Translations,
];

pub(super) struct Checker {
    pub context: CheckContext,
    areas: AreaIndex,
    /// Objects, waypoints and links.
    stale: BTreeSet<Id>,
    pub stale_checks: BTreeSet<LevelCheck>,
    item_problems: BTreeMap<Id, Vec<Arc<Problem>>>,
    level_problems: BTreeMap<LevelCheck, Vec<Arc<Problem>>>,
    broken_links: BTreeMap<Id, BrokenLink>,
    /// Links that lack a waypoint, and so have no area.
    dangling_links: BTreeSet<Id>,
    other_levels: OtherLevels,
    texts: GameTexts,
    reach_checker: ReachChecker,
    pub is_reach_stale: bool,
    reach_problems: Vec<Arc<Problem>>,
    reach: Arc<ReachMap>,
}

/// Of a solid, or of brushwork that may hold liquid.
fn filled_bounds(world: &World, id: Id) -> Option<Aabb> {
    let brushwork = || world.object(id).filter(|object| object.is_brushwork());
    world.solid_bounds(id).or_else(|| Some(world.prop_bounds(id)?.transformed(&brushwork()?.transform())))
}

impl Checker {
    pub(super) fn new(context: CheckContext) -> Self {
        let mut checker = Self {
            context,
            areas: AreaIndex::default(),
            stale: BTreeSet::new(),
            stale_checks: BTreeSet::new(),
            item_problems: BTreeMap::new(),
            level_problems: BTreeMap::new(),
            broken_links: BTreeMap::new(),
            dangling_links: BTreeSet::new(),
            other_levels: OtherLevels::default(),
            texts: GameTexts::default(),
            reach_checker: ReachChecker::default(),
            is_reach_stale: false,
            reach_problems: Vec::new(),
            reach: Arc::default(),
        };
        checker.invalidate_all();
        checker
    }

    fn invalidate_all(&mut self) {
        let level = &self.context.level;
        self.stale.extend(level.objects.keys().chain(level.waypoints.keys()).chain(level.links.keys()));
        self.stale_checks.extend(LEVEL_CHECKS);
    }

    fn invalidate(&mut self, area: Area) {
        self.stale.extend(self.areas.overlapping(area));
        self.stale_checks.insert(LevelCheck::Waypoints);
        self.is_reach_stale = true;
    }

    /// The context's terrain must be up to date already.
    pub(super) fn apply_changes(&mut self, mut edits: PendingEdits) {
        let (changes, reloaded) = (std::mem::take(&mut edits.changes), edits.assets);
        let objects: Vec<Id> = edits.objects.keys().copied().collect();
        let solids = |world: &World| -> Vec<_> { objects.iter().filter_map(|&id| filled_bounds(world, id)).collect() };
        let solids_before = solids(&self.context.world);
        let bodies_before = body_placement::walk_parameters(&self.context.world);
        self.copy_edits(edits);

        let CheckContext { project, level, world, assets, .. } = &mut self.context;
        apply_changes(world, &changes, level, &project.definitions, assets, reloaded);
        if reloaded || changes.contains(&Change::Terrain) || body_placement::walk_parameters(world) != bodies_before {
            self.invalidate_all();
        }
        for bounds in solids_before.into_iter().chain(solids(&self.context.world)) {
            self.invalidate(Area::under(bounds));
        }
        if changes.contains(&Change::Layers) {
            self.stale_checks.insert(LevelCheck::Assets);
        }
        if changes.iter().any(|change| matches!(change, Change::File(path) if path.starts_with("levels/"))) {
            (self.other_levels, self.texts) = Default::default();
        }
        if changes.iter().any(|change| matches!(change, Change::File(path) if is_script(path))) {
            self.stale_checks.extend([LevelCheck::Story, LevelCheck::DefinitionScripts]);
            self.other_levels = OtherLevels::default();
        }
        if self.stale_checks.contains(&LevelCheck::Story) {
            self.stale_checks.insert(LevelCheck::LevelScripts);
        }
        if self.stale_checks.contains(&LevelCheck::Story) || changes.iter().any(|it| matches!(it, Change::File(_))) {
            self.stale_checks.insert(LevelCheck::Translations);
        }
        self.stale_checks.insert(LevelCheck::Campaign);
    }

    /// Copies edits into the context's project and level, and invalidates the checks that each affects.
    fn copy_edits(&mut self, edits: PendingEdits) {
        if let Some(name) = edits.level_name {
            self.context.level_name = name;
        }
        if let Some(project) = edits.project {
            self.context.project = project;
            self.other_levels = OtherLevels::default();
            self.stale.extend(&self.context.dynamic);
            self.stale_checks.extend(LEVEL_CHECKS);
        }
        if let Some(mut settings) = edits.settings {
            let (before, after) = (&self.context.level.environment, &settings.environment);
            let moves_otherwise = before.water != after.water || before.movement != after.movement;
            settings.swap_with(&mut self.context.level);
            self.stale_checks.extend([LevelCheck::Story, LevelCheck::Assets]);
            if moves_otherwise {
                self.invalidate_all();
            }
        }
        for samples in edits.changed_samples {
            let cell = self.context.level.terrain.cell;
            let corner = |sample: [usize; 2], margin: f32| (Vec2::from(sample.map(|at| at as f32)) + margin) * cell;
            self.invalidate(Area { min: corner(samples.min, -1.0), max: corner(samples.max, 1.0) });
        }
        edits.objects.into_iter().for_each(|(id, object)| self.copy_object(id, object));

        if !(edits.waypoints.is_empty() && edits.links.is_empty() && edits.routes.is_empty()) {
            self.stale_checks.insert(LevelCheck::Waypoints);
        }
        let level = &mut self.context.level;
        for (id, waypoint) in edits.waypoints {
            self.stale.insert(id);
            match set(&mut level.waypoints, id, waypoint) {
                Some(old) => self.stale.extend(self.areas.overlapping(Area::around(old.position, 0.0))),
                None => self.stale.extend(&self.dangling_links),
            }
        }
        for (id, link) in edits.links {
            set(&mut level.links, id, link);
            self.stale.insert(id);
        }
        for (id, route) in edits.routes {
            set(&mut level.routes, id, route);
        }
        for (id, trigger) in edits.triggers {
            set(&mut level.triggers, id, trigger);
            self.stale_checks.extend([LevelCheck::Story, LevelCheck::Assets]);
        }
    }

    fn copy_object(&mut self, id: Id, object: Option<Object>) {
        let CheckContext { level, dynamic, .. } = &mut self.context;
        let was_dynamic = dynamic.remove(&id);
        dynamic.extend(object.as_ref().is_some_and(is_dynamic).then_some(id));
        let old = set(&mut level.objects, id, object);
        let kinds = [old.as_ref(), level.objects.get(&id)].map(|object| object.map(|object| &object.kind));
        let logic = [old.as_ref(), level.objects.get(&id)]
            .map(|object| object.map(|it| (&it.behaviours, &it.scripts, it.light.is_some())));
        if kinds[0] != kinds[1] || logic[0] != logic[1] {
            self.stale_checks.extend([LevelCheck::Story, LevelCheck::Assets]);
        }
        if was_dynamic || dynamic.contains(&id) {
            self.stale_checks.insert(LevelCheck::Story);
        }
        if kinds.iter().any(|kind| matches!(kind, Some(ObjectKind::Enemy(_)))) {
            self.stale_checks.insert(LevelCheck::Waypoints);
        }
        self.stale.insert(id);
    }

    /// Checks one object, waypoint or link again. False if none needed it.
    pub(super) fn check_next_item(&mut self) -> bool {
        // The newest first: those are what the designer is looking at.
        let Some(id) = self.stale.pop_last() else { return false };
        let (context, mut found, mut broken) = (&self.context, Vec::new(), None);
        let area = if let Some(object) = context.level.objects.get(&id) {
            let area = body_placement::check(context, id, object, &mut found);
            area.or_else(|| Some(floating_and_buried::check(context, id, object, &mut found)))
        } else if let Some(waypoint) = context.level.waypoints.get(&id) {
            Some(body_placement::check_waypoint(context, id, waypoint, &mut found))
        } else {
            let link = context.level.links.get(&id);
            link.and_then(|link| waypoint_links::check(context, id, link, &mut found, &mut broken))
        };
        self.dangling_links.remove(&id);
        self.dangling_links.extend((area.is_none() && !found.is_empty()).then_some(id));
        self.areas.set(id, area);
        set(&mut self.broken_links, id, broken);
        set(&mut self.item_problems, id, (!found.is_empty()).then(|| found.into_iter().map(Arc::new).collect()));
        true
    }

    /// Reruns one whole-level check. False if none needed it.
    pub(super) fn run_next_level_check(&mut self) -> bool {
        let Some(check) = self.stale_checks.pop_first() else { return false };
        let (context, mut found) = (&self.context, Vec::new());
        match check {
            LevelCheck::Story => {
                merge_conflicts::check(context, &mut found);
                start_and_exit::check(context, &mut found);
                references::check(context, &mut found);
                behaviours::check(context, &mut found);
                lights::check(context, &mut found);
                dead_triggers::check(context, &mut found);
                self.is_reach_stale = true;
            }
            LevelCheck::Waypoints => {
                waypoint_patrols::check(context, &mut found);
                waypoint_islands::check(context, &mut found);
            }
            LevelCheck::LevelScripts => scripts::check_level(context, &mut found),
            LevelCheck::DefinitionScripts => scripts::check_project(&context.project, &context.assets, &mut found),
            LevelCheck::Definitions => assets::check_project(&context.project, &context.assets, &mut found),
            LevelCheck::Campaign => {
                let carried = self.other_levels.check(context, &mut found);
                self.is_reach_stale |= carried != context.carried;
                self.context.carried = carried;
            }
            LevelCheck::Translations => {
                let texts = &mut self.texts;
                let with_open_level = move || {
                    texts.set_level(&context.level_name, &context.level);
                    texts
                };
                translations::check(&context.project, context.assets.source(), with_open_level, &mut found);
            }
            LevelCheck::Assets => assets::check_level(context, &mut found),
        }
        self.level_problems.insert(check, found.into_iter().map(Arc::new).collect());
        true
    }

    /// The slowest check, and the last. If it is cancelled, it keeps the grid tiles built so far.
    pub(super) fn check_reach(&mut self, keep_going: &dyn Fn() -> bool) {
        let (mut found, is_reported) = (Vec::new(), |id| self.item_problems.contains_key(&id));
        if self.is_reach_stale
            && let Some(map) = self.reach_checker.check(&self.context, &is_reported, keep_going, &mut found)
        {
            (self.is_reach_stale, self.reach) = (false, map.into());
            self.reach_problems = found.into_iter().map(Arc::new).collect();
        }
    }

    pub(super) fn finish(&mut self) -> CheckReport {
        while self.check_next_item() || self.run_next_level_check() {}
        self.check_reach(&|| true);
        self.report()
    }

    pub(super) fn report(&self) -> CheckReport {
        let lists = self.level_problems.values().chain(self.item_problems.values()).chain([&self.reach_problems]);
        let mut problems: Vec<_> = lists.flatten().cloned().collect();
        problems.sort_by_key(|problem| problem.check);
        CheckReport { problems, broken_links: self.broken_links.clone(), reach: self.reach.clone() }
    }
}
