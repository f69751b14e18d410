//! Version 1 named actions, weapons and attacks by their places in lists. They are given their ids.

use std::ops::Range;

use ridgeline_formats::{
    Result,
    player::save::Inventory,
    project::{
        Id,
        definitions::Delivery,
        object::ObjectKind,
        story::{Action, ActionId},
    },
    text::{
        self, compact,
        syntax::{RonNode, apply_edits},
    },
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    event::Combatant,
    world::{ShotId, World},
};

#[derive(Clone, Copy, Deserialize)]
struct OldCue {
    trigger: Id,
    action: usize,
}

#[derive(Deserialize)]
struct OldRunning {
    next: OldCue,
    wait: f32,
}

#[derive(Deserialize)]
struct OldTask {
    cue: OldCue,
    done: bool,
}

#[derive(Deserialize)]
enum OldSource {
    Weapon(usize),
    /// The kind of character, and its attack.
    Attack(serde::de::IgnoredAny, usize),
}

#[derive(Deserialize)]
struct OldMissile {
    source: OldSource,
    by: Combatant,
}

type Edit = (Range<usize>, String);

fn read<T: DeserializeOwned>(node: RonNode) -> Result<T> {
    text::read("the saved game", node.text().as_bytes())
}

/// Replaces the field `name` of `node` with the text that `change` makes of its value.
fn convert<T: DeserializeOwned>(
    node: Option<RonNode>,
    name: &str,
    change: impl FnOnce(T) -> String,
) -> Result<Option<Edit>> {
    node.and_then(|node| node.field(name)).map(|field| Ok((field.span(), change(read(field)?)))).transpose()
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

impl OldCue {
    fn actions(self, world: &World) -> impl Iterator<Item = (ActionId, &Action)> {
        world.triggers.get(&self.trigger).into_iter().flat_map(|trigger| trigger.actions.with_ids())
    }

    /// The nearest action of the right kind, since an update may have moved it along.
    fn find(self, world: &World, is_right: fn(&Action) -> bool) -> Option<(String, &Action)> {
        let right = self.actions(world).enumerate().filter(|(_, (_, action))| is_right(action));
        let (_, (id, action)) = right.min_by_key(|(place, _)| (place.abs_diff(self.action), *place < self.action))?;
        Some((format!("(trigger:{},action:{})", self.trigger, compact(&id)), action))
    }

    fn text(self, world: &World, is_right: fn(&Action) -> bool) -> Option<String> {
        self.find(world, is_right).map(|(text, _)| text)
    }
}

fn story_edits(story: Option<RonNode>, world: &World) -> Result<Vec<Edit>> {
    let running = |OldRunning { next, wait }| {
        // It stopped just after a wait.
        let waits = next.actions(world).enumerate().filter(|(_, (_, action))| matches!(action, Action::Wait(_)));
        let passed = waits.map(|(place, _)| place + 1).min_by_key(|place| place.abs_diff(next.action));
        let done = list(next.actions(world).take(passed.unwrap_or(next.action)).map(|(id, _)| compact(&id)));
        format!("(trigger:{},done:{done},wait:{})", next.trigger, compact(&wait))
    };
    let task = |OldTask { cue, done }| match cue.find(world, |action| matches!(action, Action::Objective(_)))? {
        (cue, Action::Objective(objective)) => {
            Some(format!("(name:{},cue:{cue},done:{done})", compact(&objective.name)))
        }
        _ => None,
    };
    let line = |cue: OldCue| cue.text(world, |action| matches!(action, Action::Say(_)));
    let music = |cue: OldCue| cue.text(world, |action| matches!(action, Action::Music(_)));
    let flight = |(cue, seconds): (OldCue, f32)| {
        Some(format!("({},{})", cue.text(world, |action| matches!(action, Action::FlyThrough(_)))?, compact(&seconds)))
    };
    let optional = |text: Option<String>| text.unwrap_or("None".into());
    let edits = [
        convert(story, "running", |old: Vec<_>| list(old.into_iter().map(running)))?,
        convert(story, "tasks", |old: Vec<_>| list(old.into_iter().filter_map(task)))?,
        convert(story, "lines", |old: Vec<_>| list(old.into_iter().filter_map(line)))?,
        convert(story, "music", |old: Option<_>| optional(old.and_then(music)))?,
        convert(story, "flight", |old: Option<_>| optional(old.and_then(flight)))?,
    ];
    Ok(edits.into_iter().flatten().collect())
}

/// An export now leaves unused definitions out, so an index may have shifted. The shooter tells which is meant.
fn source(OldMissile { source, by }: OldMissile, inventory: &Inventory, world: &World) -> Option<ShotId> {
    let defs = &world.defs;
    match (source, by) {
        (OldSource::Attack(_, attack), Combatant::Character(id)) => {
            let ObjectKind::Enemy(enemy) = &world.entities.get(&id)?.object.kind else { return None };
            Some(defs.enemies[defs.enemy_index(&enemy.kind)?].attacks.get(attack)?.source)
        }
        (OldSource::Weapon(place), _) => {
            let launchers = defs.weapons.iter().enumerate().filter(|(_, weapon)| {
                inventory.weapons.contains_key(&weapon.name)
                    && matches!(weapon.kind.shot.delivery, Delivery::Projectile(_))
            });
            launchers.min_by_key(|(other, _)| other.abs_diff(place)).map(|(_, weapon)| weapon.source)
        }
        (OldSource::Attack(..), Combatant::Player | Combatant::Object(_)) => None,
    }
}

pub(super) fn migrate(old: &str, world: &World) -> Result<String> {
    let root = RonNode::root(old);
    let mut edits = story_edits(root.field("story"), world)?;
    let inventory = root.field("inventory").map(read).transpose()?.unwrap_or_default();
    let projectiles = root.field("missiles").and_then(RonNode::container).map(|list| list.entries).unwrap_or_default();
    for projectile in projectiles {
        // One whose source is unknown ends at the next tick.
        let source = source(read(projectile.value)?, &inventory, world).unwrap_or(ShotId(0));
        edits.extend(projectile.value.field("source").map(|field| (field.span(), compact(&source))));
    }
    Ok(apply_edits(old, edits))
}
