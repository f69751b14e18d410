//! A level, with the navigation grid and lookups that all its runs share.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use glam::Vec3;
use ridgeline_formats::{
    Result,
    bounds::Aabb,
    io::source::Source,
    player::replay::Replay,
    project::{
        Id, Level,
        definitions::Items,
        object::{Object, ObjectKind},
        story::TriggerEvent,
    },
};
use ridgeline_sim::{
    Outcome, Setup, State, World,
    story::{StorySim, unplaced_name},
    walkable::{AccessPoint, NavAgent, NavGrid},
};

use super::play_history;
use crate::{
    game::level_graph::{Exits, exits_in},
    story::Survey,
};

/// Seconds in a zone within which harm counts as its doing.
const DANGER_SECONDS: f32 = 10.0;

/// In the game's order.
pub(super) type Levels = [Arc<PlaytestLevel>];

pub struct PlaytestLevel {
    pub name: String,
    pub(super) grid: NavGrid,
    /// Those that play can change, and those that a trigger lets the player use.
    pub(super) objects: BTreeMap<Id, Object>,
    pub(super) exits: Exits,
    /// The designer's own, which may be of an earlier version of the level.
    pub(super) designer_wins: Vec<Result<Replay>>,
    access_cache: BTreeMap<Id, OnceLock<Vec<AccessPoint>>>,
    /// None if the start has no floor.
    survey: OnceLock<Option<Survey>>,
}

impl PlaytestLevel {
    /// `world` must have been made from `level`.
    pub fn new(name: &str, level: &Level, world: Arc<World>) -> Self {
        let is_used = |id: Id| level.triggers.values().any(|trigger| trigger.when == TriggerEvent::Used(id));
        let objects = level.objects.iter().filter(|&(&id, object)| object.is_dynamic() || is_used(id));
        let objects: BTreeMap<_, _> = objects.map(|(&id, object)| (id, object.clone())).collect();
        Self {
            name: name.to_owned(),
            exits: exits_in(level, &world),
            grid: NavGrid::new(world, NavAgent::PLAYER),
            access_cache: objects.keys().map(|&id| (id, OnceLock::new())).collect(),
            designer_wins: Vec::new(),
            survey: OnceLock::new(),
            objects,
        }
    }

    /// Reads the designer's wins of this level from the project.
    pub fn with_designer_wins(self, project: &dyn Source) -> Self {
        Self { designer_wins: play_history::designer_wins(project, &self.name), ..self }
    }

    pub fn world(&self) -> &Arc<World> {
        self.grid.world()
    }

    pub(super) fn access_points(&self, id: Id) -> &[AccessPoint] {
        self.access_cache.get(&id).map_or(&[], |cached| cached.get_or_init(|| self.grid.access_points(id)))
    }

    /// Made when it is first needed. None if that is cancelled, and Some(None) if the start has no floor.
    pub(super) fn survey(&self, keep_going: &dyn Fn() -> bool) -> Option<Option<&Survey>> {
        if self.survey.get().is_none() {
            // The tiles are shared, so threads that all begin this share the work.
            let start = Survey::start_node(&self.grid, &State::new(self.world(), Setup::default()));
            let survey = start.map_or(Some(None), |start| Survey::new(&self.grid, start, keep_going).map(Some))?;
            self.survey.get_or_init(|| survey);
        }
        self.survey.get().map(Option::as_ref)
    }

    /// The zones that hurt or kill a player who stays in them as the level begins.
    pub(super) fn dangerous_zones(&self) -> Vec<Id> {
        let (world, Some(Some(survey))) = (self.world(), self.survey.get()) else { return Vec::new() };
        let start = StorySim::new(world, &survey.slice, &State::new(world, Setup::default()));
        let health_after = |zones: &[Id]| {
            let mut story = start.clone();
            story.overlap_zones(zones);
            story.wait(DANGER_SECONDS);
            let is_lost = matches!(story.state().outcome(), Some(Outcome::Lost(_)));
            if is_lost { 0.0 } else { story.state().inventory().health }
        };
        survey.slice.zones.keys().copied().filter(|&zone| health_after(&[zone]) < health_after(&[])).collect()
    }

    pub(super) fn is_near_exit(&self, id: Id, feet: Vec3, margin: f32) -> bool {
        self.objects.get(&id).is_some_and(|exit| {
            let (place, slack) =
                (exit.transform().inverse().transform_point3(feet), Vec3::new(margin, 0.1, margin) / exit.scale);
            let head = Vec3::Y * self.world().definitions().player.height / exit.scale;
            (place + slack + head).cmpge(Aabb::UNIT.min).all() && (place - slack).cmple(Aabb::UNIT.max).all()
        })
    }

    /// What a pickup of this name gives.
    pub(super) fn items_of(&self, name: &str) -> Option<&Items> {
        self.world().definitions().pickups.get(name).map(|kind| &kind.gives)
    }

    /// What a designer would call an object or a trigger.
    pub(super) fn title(&self, id: Id) -> String {
        if let Some(name) = unplaced_name(id) {
            return name.into();
        }
        let Some(object) = self.world().object(id) else {
            let name = self.world().trigger(id).map(|trigger| &trigger.name).filter(|name| !name.is_empty());
            return name.map_or(format!("trigger {}", id.0), |name| format!("the trigger \"{name}\""));
        };
        use ObjectKind::*;
        let kind = match &object.kind {
            _ if !object.name.is_empty() => return format!("\"{}\"", object.name),
            ObjectKind::Exit => return "the exit".into(),
            _ if let Some(behaviour) = object.behaviours.first() => &behaviour.kind().title().to_lowercase(),
            ObjectKind::Pickup(pickup) => &pickup.kind,
            ObjectKind::Enemy(enemy) => &enemy.kind,
            ObjectKind::Zone => "zone",
            ObjectKind::Ladder => "ladder",
            ObjectKind::Prop(prop) if !prop.model.is_empty() => prop.model.stem(),
            ObjectKind::Prop(prop) if prop.motion.is_some() => "door",
            Emitter(_) | Decal(_) | Sound(_) => "object",
            Prop(_) | Billboard(_) | Light(_) | Interior(_) | Start => "object",
        };
        format!("{kind} {}", id.0)
    }
}
