//! A level, with the navigation grid and lookups that all its runs share.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    Result,
    bounds::Aabb,
    io::source::Source,
    player::replay::Replay,
    project::{
        Id, Level,
        definitions::Items,
        object::{Object, ObjectKind},
        story::{Action, Target, Trigger, TriggerEvent},
    },
};
use ridgeline_sim::{
    World,
    walkable::{AccessPoint, NavAgent, NavGrid},
};

use super::play_history;
use crate::{
    document::kind_info::pickups_from,
    game::level_graph::{Exits, exits_of},
};

/// Metres of detour that the bot takes to keep out of a zone that loses the level, and of one that hurts.
const DEADLY_COST: f32 = 500.0;
const HURTFUL_COST: f32 = 25.0;

/// In the game's order.
pub(super) type Levels = [Arc<PlaytestLevel>];

pub struct PlaytestLevel {
    pub name: String,
    pub(super) grid: NavGrid,
    pub(super) water: Option<f32>,
    /// Those that play can change, and those that a trigger lets the player use.
    pub(super) objects: BTreeMap<Id, Object>,
    pub(super) triggers: BTreeMap<Id, Trigger>,
    pub(super) exits: Exits,
    /// The designer's own, which may be of an earlier version of the level.
    pub(super) designer_wins: Vec<Result<Replay>>,
    access_cache: BTreeMap<Id, OnceLock<Vec<AccessPoint>>>,
    /// Harmful zones, each with its cost.
    hazards: Vec<(Id, f32)>,
    /// The inverse transform and size of each zone and exit.
    zones: BTreeMap<Id, (Affine3A, Vec3)>,
}

impl PlaytestLevel {
    /// `world` must have been made from `level`.
    pub fn new(name: &str, level: &Level, world: Arc<World>) -> Self {
        let is_used = |id: Id| level.triggers.values().any(|trigger| trigger.when == TriggerEvent::Used(id));
        let objects = level.objects.iter().filter(|&(&id, object)| object.is_dynamic() || is_used(id));
        let objects: BTreeMap<_, _> = objects.map(|(&id, object)| (id, object.clone())).collect();
        let hazards = level.triggers.values().filter_map(|trigger| {
            let TriggerEvent::Entered(zone) = trigger.when else { return None };
            let cost = trigger.actions.iter().find_map(|action| {
                let Action::Take(items) = action else {
                    return matches!(action, Action::Lose(_)).then_some(DEADLY_COST);
                };
                (items.health > 0.0).then_some(HURTFUL_COST.max(items.health))
            })?;
            Some((zone, cost))
        });
        let zones = objects.iter().filter(|(_, object)| matches!(object.kind, ObjectKind::Zone | ObjectKind::Exit));
        Self {
            name: name.to_owned(),
            grid: NavGrid::new(world, NavAgent::PLAYER),
            access_cache: objects.keys().map(|&id| (id, OnceLock::new())).collect(),
            triggers: level.triggers.clone(),
            exits: exits_of(level),
            designer_wins: Vec::new(),
            water: level.environment.water,
            hazards: hazards.collect(),
            zones: zones.map(|(&id, zone)| (id, (zone.transform().inverse(), zone.scale))).collect(),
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

    /// The cost of coming within `margin` of a zone that does harm, of those that `count`.
    pub(super) fn hazard_cost(&self, feet: Vec3, margin: f32, counts: impl Fn(Id) -> bool) -> f32 {
        let near = self.hazards.iter().filter(|&&(zone, _)| self.is_near_zone(zone, feet, margin) && counts(zone));
        near.fold(0.0, |sum, (_, cost)| sum + cost)
    }

    /// The cost of coming within `margin` of one of these exits, or of the zone that sets it off.
    pub(super) fn avoided_exit_cost(&self, exits: &BTreeSet<Id>, feet: Vec3, margin: f32) -> f32 {
        let zone_of = |id: &Id| match self.triggers.get(id) {
            Some(Trigger { when: TriggerEvent::Entered(zone), .. }) => *zone,
            _ => *id,
        };
        if exits.iter().any(|id| self.is_near_zone(zone_of(id), feet, margin)) { DEADLY_COST } else { 0.0 }
    }

    pub(super) fn is_near_zone(&self, zone: Id, feet: Vec3, margin: f32) -> bool {
        self.zones.get(&zone).is_some_and(|&(to_local, size)| {
            let (place, slack) = (to_local.transform_point3(feet), Vec3::new(margin, 0.1, margin) / size);
            let head = Vec3::Y * self.world().definitions().player.height / size;
            (place + slack + head).cmpge(Aabb::UNIT.min).all() && (place - slack).cmple(Aabb::UNIT.max).all()
        })
    }

    /// Whether the level is lost if this character dies, or this prop breaks.
    pub(super) fn must_survive(&self, id: Id) -> bool {
        let mut on_death = self.triggers.values().filter(|trigger| trigger.when == TriggerEvent::Killed(id));
        on_death.any(|trigger| trigger.actions.iter().any(|action| matches!(action, Action::Lose(_))))
    }

    /// Whether using a switch sends a door or lift somewhere.
    pub(super) fn is_moved_by(&self, moved: Id, switch: Id) -> bool {
        let on_use = self.triggers.values().filter(|trigger| trigger.when == TriggerEvent::Used(switch));
        on_use.flat_map(|trigger| &trigger.actions).any(|action| {
            let (Action::Open(target) | Action::Close(target) | Action::Toggle(target)) = action else { return false };
            match target {
                Target::Object(id) => *id == moved,
                Target::Group(group) => self.objects.get(&moved).is_some_and(|object| object.in_group(group)),
            }
        })
    }

    /// What a pickup of this name gives.
    pub(super) fn items_of(&self, name: &str) -> Option<&Items> {
        self.world().definitions().pickups.get(name).map(|kind| &kind.gives)
    }

    /// What the player gets by picking an object up, or from what it drops.
    pub(super) fn items_from(&self, object: &Object) -> Vec<&Items> {
        let names = pickups_from(&object.kind, self.world().definitions());
        names.iter().filter_map(|name| self.items_of(name)).collect()
    }

    /// What a designer would call an object.
    pub(super) fn title(&self, id: Id) -> String {
        let Some(object) = self.objects.get(&id) else { return format!("object {}", id.0) };
        use ObjectKind::*;
        let kind = match &object.kind {
            _ if !object.name.is_empty() => return format!("\"{}\"", object.name),
            ObjectKind::Exit => return "the exit".into(),
            ObjectKind::Pickup(pickup) => &pickup.kind,
            ObjectKind::Enemy(enemy) => &enemy.kind,
            ObjectKind::Zone => "zone",
            ObjectKind::Ladder => "ladder",
            ObjectKind::Prop(prop) if !prop.model.is_empty() => prop.model.stem(),
            Prop(_) | Billboard(_) | Light(_) | Interior(_) | Start => "object",
        };
        format!("{kind} {}", id.0)
    }
}
