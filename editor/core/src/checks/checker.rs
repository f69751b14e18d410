//! Caches each check's result, and reruns only those that an edit could have changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec2;
use ridgeline_formats::project::{
    Id,
    object::{Kind, Object},
};
use ridgeline_sim::World;

use super::{
    areas::{Area, Areas},
    assets, bodies,
    campaign::OtherLevels,
    conflicts, ends, islands,
    links::{self, BrokenLink},
    news::News,
    patrols,
    problem::{Check, Problem},
    reach::{ReachMap, Surveyor},
    references, story,
    subject::{Subject, is_cast},
    support,
};
use crate::{document::Change, world_update::apply_changes};

/// All that is known to be wrong with a level.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// In order of check, so errors first.
    pub problems: Vec<Arc<Problem>>,
    pub broken_links: BTreeMap<Id, BrokenLink>,
    pub reach: Arc<ReachMap>,
}

impl Report {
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
pub(super) enum Survey {
    Story,
    Network,
    Definitions,
    Assets,
    Campaign,
}

const SURVEYS: [Survey; 5] = [Survey::Story, Survey::Network, Survey::Definitions, Survey::Assets, Survey::Campaign];

pub(super) struct Checker {
    pub subject: Subject,
    areas: Areas,
    /// Objects, waypoints and links.
    stale: BTreeSet<Id>,
    stale_surveys: BTreeSet<Survey>,
    of_items: BTreeMap<Id, Vec<Arc<Problem>>>,
    of_surveys: BTreeMap<Survey, Vec<Arc<Problem>>>,
    broken_links: BTreeMap<Id, BrokenLink>,
    /// Links that lack a waypoint, and so have no area.
    loose_links: BTreeSet<Id>,
    other_levels: OtherLevels,
    surveyor: Surveyor,
    pub is_reach_stale: bool,
    of_reach: Vec<Arc<Problem>>,
    reach: Arc<ReachMap>,
}

fn set<T>(items: &mut BTreeMap<Id, T>, id: Id, item: Option<T>) -> Option<T> {
    match item {
        Some(item) => items.insert(id, item),
        None => items.remove(&id),
    }
}

impl Checker {
    pub(super) fn new(subject: Subject) -> Self {
        let (areas, stale, stale_surveys, of_items, of_surveys, broken_links, loose_links) = Default::default();
        let (surveyor, is_reach_stale, of_reach, reach) = Default::default();
        let mut checker = Self {
            subject,
            areas,
            stale,
            stale_surveys,
            of_items,
            of_surveys,
            broken_links,
            loose_links,
            other_levels: OtherLevels::default(),
            surveyor,
            is_reach_stale,
            of_reach,
            reach,
        };
        checker.doubt_everything();
        checker
    }

    fn doubt_everything(&mut self) {
        let level = &self.subject.level;
        self.stale.extend(level.objects.keys().chain(level.waypoints.keys()).chain(level.links.keys()));
        self.stale_surveys.extend(SURVEYS);
    }

    fn doubt(&mut self, area: Area) {
        self.stale.extend(self.areas.overlapping(area));
        self.stale_surveys.insert(Survey::Network);
        self.is_reach_stale = true;
    }

    /// The context's terrain must be up to date already.
    pub(super) fn hear(&mut self, mut news: News) {
        let (changes, reloaded) = (std::mem::take(&mut news.changes), news.assets);
        let objects: Vec<Id> = news.objects.keys().copied().collect();
        let solids = |world: &World| -> Vec<_> { objects.iter().filter_map(|&id| world.solid_range(id)).collect() };
        let (solids_before, bodies_before) = (solids(&self.subject.world), bodies::sizes(&self.subject.world));
        self.copy_edits(news);

        let Subject { project, level, world, assets, .. } = &mut self.subject;
        apply_changes(world, &changes, level, &project.definitions, assets, reloaded);
        if reloaded || changes.contains(&Change::Terrain) || bodies::sizes(world) != bodies_before {
            self.doubt_everything();
        }
        for range in solids_before.into_iter().chain(solids(&self.subject.world)) {
            self.doubt(Area::under(range));
        }
        if changes.contains(&Change::Layers) {
            self.stale_surveys.insert(Survey::Assets);
        }
        if changes.iter().any(|change| matches!(change, Change::File(path) if path.starts_with("levels/"))) {
            self.other_levels = OtherLevels::default();
        }
        self.stale_surveys.insert(Survey::Campaign);
    }

    /// Copies edits into the context's project and level, and invalidates the checks that each affects.
    fn copy_edits(&mut self, news: News) {
        if let Some(name) = news.level_name {
            self.subject.level_name = name;
        }
        if let Some(project) = news.project {
            self.subject.project = project;
            self.stale.extend(&self.subject.cast);
            self.stale_surveys.extend(SURVEYS);
        }
        if let Some(mut settings) = news.settings {
            let flooded = self.subject.level.environment.water != settings.environment.water;
            settings.swap_with(&mut self.subject.level);
            self.stale_surveys.extend([Survey::Story, Survey::Assets]);
            if flooded {
                self.doubt_everything();
            }
        }
        for samples in news.ground {
            let cell = self.subject.level.terrain.cell;
            let corner = |sample: [usize; 2], margin: f32| (Vec2::from(sample.map(|at| at as f32)) + margin) * cell;
            self.doubt(Area { min: corner(samples.min, -1.0), max: corner(samples.max, 1.0) });
        }
        news.objects.into_iter().for_each(|(id, object)| self.copy_object(id, object));

        if !(news.waypoints.is_empty() && news.links.is_empty() && news.routes.is_empty()) {
            self.stale_surveys.insert(Survey::Network);
        }
        let level = &mut self.subject.level;
        for (id, waypoint) in news.waypoints {
            self.stale.insert(id);
            match set(&mut level.waypoints, id, waypoint) {
                Some(old) => self.stale.extend(self.areas.overlapping(Area::around(old.position, 0.0))),
                None => self.stale.extend(&self.loose_links),
            }
        }
        for (id, link) in news.links {
            set(&mut level.links, id, link);
            self.stale.insert(id);
        }
        for (id, route) in news.routes {
            set(&mut level.routes, id, route);
        }
        for (id, trigger) in news.triggers {
            set(&mut level.triggers, id, trigger);
            self.stale_surveys.extend([Survey::Story, Survey::Assets]);
        }
    }

    fn copy_object(&mut self, id: Id, object: Option<Object>) {
        let Subject { level, cast, .. } = &mut self.subject;
        let was_cast = cast.remove(&id);
        cast.extend(object.as_ref().is_some_and(is_cast).then_some(id));
        let old = set(&mut level.objects, id, object);
        let kinds = [old.as_ref(), level.objects.get(&id)].map(|object| object.map(|object| &object.kind));
        if kinds[0] != kinds[1] {
            self.stale_surveys.extend([Survey::Story, Survey::Assets]);
        }
        if was_cast || cast.contains(&id) {
            self.stale_surveys.insert(Survey::Story);
        }
        if kinds.iter().any(|kind| matches!(kind, Some(Kind::Enemy(_)))) {
            self.stale_surveys.insert(Survey::Network);
        }
        self.stale.insert(id);
    }

    /// Checks one object, waypoint or link again. False if none needed it.
    pub(super) fn check_an_item(&mut self) -> bool {
        // The newest first: those are what the designer is looking at.
        let Some(id) = self.stale.pop_last() else { return false };
        let (subject, mut found, mut broken) = (&self.subject, Vec::new(), None);
        let area = if let Some(object) = subject.level.objects.get(&id) {
            Some(
                bodies::check(subject, id, object, &mut found)
                    .unwrap_or_else(|| support::check(subject, id, object, &mut found)),
            )
        } else if let Some(waypoint) = subject.level.waypoints.get(&id) {
            Some(bodies::check_waypoint(subject, id, waypoint, &mut found))
        } else {
            subject.level.links.get(&id).and_then(|link| links::check(subject, id, link, &mut found, &mut broken))
        };
        self.loose_links.remove(&id);
        self.loose_links.extend((area.is_none() && !found.is_empty()).then_some(id));
        self.areas.set(id, area);
        set(&mut self.broken_links, id, broken);
        set(&mut self.of_items, id, (!found.is_empty()).then(|| found.into_iter().map(Arc::new).collect()));
        true
    }

    /// Reruns one whole-level check. False if none needed it.
    pub(super) fn make_a_survey(&mut self) -> bool {
        let Some(survey) = self.stale_surveys.pop_first() else { return false };
        let (subject, mut found) = (&self.subject, Vec::new());
        match survey {
            Survey::Story => {
                conflicts::check(subject, &mut found);
                ends::check(subject, &mut found);
                references::check(subject, &mut found);
                story::check(subject, &mut found);
                self.is_reach_stale = true;
            }
            Survey::Network => {
                patrols::check(subject, &mut found);
                islands::check(subject, &mut found);
            }
            Survey::Definitions => assets::check_project(&subject.project, &subject.assets, &mut found),
            Survey::Campaign => self.other_levels.check(subject, &mut found),
            Survey::Assets => assets::check_level(subject, &mut found),
        }
        self.of_surveys.insert(survey, found.into_iter().map(Arc::new).collect());
        true
    }

    /// The slowest check, and the last. It stops when `keep_going` returns false, and keeps the grid tiles built so
    /// far.
    pub(super) fn survey_reach(&mut self, go_on: &dyn Fn() -> bool) {
        let (mut found, is_reported) = (Vec::new(), |id| self.of_items.contains_key(&id));
        if self.is_reach_stale
            && let Some(map) = self.surveyor.survey(&self.subject, &is_reported, go_on, &mut found)
        {
            (self.is_reach_stale, self.reach) = (false, map.into());
            self.of_reach = found.into_iter().map(Arc::new).collect();
        }
    }

    pub(super) fn finish(&mut self) -> Report {
        while self.check_an_item() || self.make_a_survey() {}
        self.survey_reach(&|| true);
        self.report()
    }

    /// For when the project's own problems are listed apart from any level's.
    pub(super) fn skip(&mut self, survey: Survey) {
        self.stale_surveys.remove(&survey);
    }

    pub(super) fn report(&self) -> Report {
        let lists = self.of_surveys.values().chain(self.of_items.values()).chain([&self.of_reach]);
        let mut problems: Vec<_> = lists.flatten().cloned().collect();
        problems.sort_by_key(|problem| problem.check);
        Report { problems, broken_links: self.broken_links.clone(), reach: self.reach.clone() }
    }
}
