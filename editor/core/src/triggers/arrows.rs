//! The arrows that show what a trigger, a key, a behaviour or a script acts on.

use glam::Vec3;
use ridgeline_formats::project::{
    Id, Visit,
    behaviours::SettingValue,
    object::{Object, ObjectKind},
    story::{Action, Target, Trigger},
};

use super::{scripts, targets::target_uses, text_template::TriggerPart};
use crate::{Session, tools::picking::local_bounds};

#[derive(Clone, Debug, PartialEq)]
pub struct TriggerArrow {
    /// None unless it is a trigger's.
    pub cause: Option<(Id, TriggerPart)>,
    /// None where the cause has no position, such as the start of the level, and for the cause itself.
    pub from: Option<Vec3>,
    pub to: Vec<Vec3>,
    pub verb: String,
}

pub fn bounds_centre(session: &Session, object: &Object) -> Vec3 {
    object.transform().transform_point3(local_bounds(session, object).centre())
}

fn centres(session: &Session, target: &Target) -> Vec<Vec3> {
    let centre = |id: &Id| Some(bounds_centre(session, session.document.level().objects.get(id)?));
    match target {
        Target::Object(id) => centre(id).into_iter().collect(),
        Target::Group(name) => session.document.object_index().members(name).iter().filter_map(centre).collect(),
    }
}

pub fn of_triggers(session: &Session, triggers: &[Id]) -> Vec<TriggerArrow> {
    let level = session.document.level();
    let mut arrows = Vec::new();
    for (&id, trigger) in triggers.iter().filter_map(|id| level.triggers.get_key_value(id)) {
        let (mut from, mut drawn) = (None, Vec::new());
        for usage in target_uses(trigger) {
            // One arrow is enough for enemies that are spawned and then alerted.
            let Some(target) = usage.target.filter(|target| !drawn.contains(target)) else { continue };
            let to = centres(session, &target);
            arrows.push(TriggerArrow { cause: Some((id, usage.part)), from, to: to.clone(), verb: usage.verb.into() });
            if usage.part == TriggerPart::When && !to.is_empty() {
                from = Some(to.iter().sum::<Vec3>() / to.len() as f32);
            }
            drawn.push(target);
        }
    }
    arrows
}

/// Between each object and what its behaviours and scripts name, where either is selected.
pub fn of_selected_logic(session: &Session) -> Vec<TriggerArrow> {
    let (index, selection, mut arrows) = (session.document.object_index(), &session.selection, Vec::new());
    let is_selected = |target: &Target| match target {
        Target::Object(id) => selection.contains(id),
        Target::Group(name) => !index.members(name).is_disjoint(selection),
    };
    for id in index.with_logic().iter().filter(|_| !selection.is_empty()) {
        let object = &session.document.level().objects[id];
        if !(selection.contains(id) || object.logic_targets().iter().any(is_selected)) {
            continue;
        }
        let own = Target::Object(*id);
        let mut add = |from: &Target, to: &Target, verb: String| {
            let from = centres(session, from).pop().filter(|_| from != to);
            arrows.extend(from.map(|_| TriggerArrow { cause: None, from, to: centres(session, to), verb }));
        };
        for setting in object.behaviours.clone().iter_mut().flat_map(|behaviour| behaviour.settings()) {
            if let SettingValue::Switches(switches) = setting.value {
                (1..)
                    .zip(switches)
                    .for_each(|(number, switch)| add(&Target::Object(*switch), &own, format!("{number}")));
            } else if let SettingValue::Activates(Some(target)) = setting.value {
                add(&own, target, "activates".into());
            } else if let SettingValue::Zone(zone) | SettingValue::Object(zone) = setting.value {
                add(&own, &Target::Object(*zone), setting.label.to_lowercase());
            }
        }
        for script in &object.scripts {
            script.targets().iter().for_each(|target| add(&own, target, script.file.stem().into()));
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
        (!to.is_empty()).then_some(TriggerArrow { cause: None, from, to, verb: "unlocks".into() })
    };
    level.objects.iter().filter_map(arrow).collect()
}

/// Whether the level can give the player this key: by a pickup, a drop, a trigger, a script or the loadout.
pub fn is_key_obtainable(session: &Session, key: &str) -> bool {
    let (level, definitions) = (session.document.level(), &session.document.project().definitions);
    let holds = |pickup: &String| definitions.pickups.get(pickup).is_some_and(|kind| kind.gives.keys.contains(key));
    let placed = level.objects.values().flat_map(|object| object.kind.pickups(definitions)).any(holds);
    let mut actions = level.triggers.values().flat_map(Trigger::all_actions);
    let given = actions.any(|action| matches!(action, Action::Give(items) if items.keys.contains(key)));
    let with_logic = session.document.object_index().with_logic().iter().map(|id| &level.objects[id]);
    let scripted = scripts::literals(session.world(), level, with_logic).any(|text| text == key);
    placed || given || scripted || level.loadout.as_ref().unwrap_or(&definitions.player.loadout).keys.contains(key)
}
