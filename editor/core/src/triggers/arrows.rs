//! The arrows that show what a trigger or a key acts on.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
    story::{Action, Target},
};

use super::{targets::target_uses, text_template::TriggerPart};
use crate::{Session, tools::picking::local_bounds};

#[derive(Clone, Debug, PartialEq)]
pub struct TriggerArrow {
    /// None for a key and its door.
    pub cause: Option<(Id, TriggerPart)>,
    /// None where the cause has no position, such as the start of the level, and for the cause itself.
    pub from: Option<Vec3>,
    pub to: Vec<Vec3>,
    pub verb: &'static str,
}

pub fn bounds_centre(session: &Session, object: &Object) -> Vec3 {
    object.transform().transform_point3(local_bounds(session, object).centre())
}

pub fn of_triggers(session: &Session, triggers: &[Id]) -> Vec<TriggerArrow> {
    let level = session.document.level();
    let points = |target: &Target| -> Vec<Vec3> {
        let centre = |id: &Id| Some(bounds_centre(session, level.objects.get(id)?));
        match target {
            Target::Object(id) => centre(id).into_iter().collect(),
            Target::Group(name) => session.document.object_index().members(name).iter().filter_map(centre).collect(),
        }
    };
    let mut arrows = Vec::new();
    for (&id, trigger) in triggers.iter().filter_map(|id| level.triggers.get_key_value(id)) {
        let (mut from, mut drawn) = (None, Vec::new());
        for usage in target_uses(trigger) {
            // One arrow is enough for enemies that are spawned and then alerted.
            let Some(target) = usage.target.filter(|target| !drawn.contains(target)) else { continue };
            let to = points(&target);
            arrows.push(TriggerArrow { cause: Some((id, usage.part)), from, to: to.clone(), verb: usage.verb });
            if usage.part == TriggerPart::When && !to.is_empty() {
                from = Some(to.iter().sum::<Vec3>() / to.len() as f32);
            }
            drawn.push(target);
        }
    }
    arrows
}

/// From each key to the doors that it opens, where either is selected.
pub fn of_selected_locks(session: &Session) -> Vec<TriggerArrow> {
    let (level, pickups) = (session.document.level(), &session.document.project().definitions.pickups);
    let keys_in = |object: &Object| {
        let ObjectKind::Pickup(pickup) = &object.kind else { return None };
        pickups.get(&pickup.kind).map(|kind| &kind.gives.keys).filter(|keys| !keys.is_empty())
    };
    let is_locked = |object: &Object| object.motion().is_some_and(|motion| motion.key.is_some());
    let mut selected = session.selection.iter().filter_map(|id| level.objects.get(id));
    if !selected.any(|object| is_locked(object) || keys_in(object).is_some()) {
        return Vec::new();
    }
    let arrow = |(id, holder): (&Id, &Object)| {
        let keys = keys_in(holder)?;
        let opens = |door: &Object| door.motion().and_then(|it| it.key.as_ref()).is_some_and(|key| keys.contains(key));
        let shown = |door: &Id| session.selection.contains(id) || session.selection.contains(door);
        let doors = level.objects.iter().filter(|(id, door)| opens(door) && shown(id));
        let to: Vec<Vec3> = doors.map(|(_, door)| bounds_centre(session, door)).collect();
        let from = Some(bounds_centre(session, holder));
        (!to.is_empty()).then_some(TriggerArrow { cause: None, from, to, verb: "unlocks" })
    };
    level.objects.iter().filter_map(arrow).collect()
}

/// Whether the level can give the player this key: by a pickup, a drop, a trigger or the loadout.
pub fn is_key_obtainable(session: &Session, key: &str) -> bool {
    let (level, definitions) = (session.document.level(), &session.document.project().definitions);
    let holds = |pickup: &String| definitions.pickups.get(pickup).is_some_and(|kind| kind.gives.keys.contains(key));
    let placed = level.objects.values().flat_map(|object| object.kind.pickups(definitions)).any(holds);
    let mut actions = level.triggers.values().flat_map(|trigger| &trigger.actions);
    let given = actions.any(|action| matches!(action, Action::Give(items) if items.keys.contains(key)));
    placed || given || level.loadout.as_ref().unwrap_or(&definitions.player.loadout).keys.contains(key)
}
