//! Finding and setting the targets of triggers.

use std::collections::BTreeSet;

use ridgeline_formats::project::{
    Id, Level,
    object::{DoorMotion, Object, ObjectKind, OpenMode},
    story::{Target, Trigger},
};

use super::{
    doors::DoorStyle,
    target_filter::TargetFilter,
    text_template::{TargetPlace, TargetSlot, TriggerPart, templates},
};
use crate::{
    Session,
    document::{Gesture, kind_info::KindInfo, naming::unused_name},
    tools::picking::local_bounds,
};

/// The target of one part of a trigger.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetUse {
    pub part: TriggerPart,
    /// How many of the part's targets come before it.
    pub nth: usize,
    pub filter: TargetFilter,
    pub target: Option<Target>,
    pub is_optional: bool,
    pub takes_groups: bool,
    /// The words that lead up to it, such as "open".
    pub verb: &'static str,
}

impl TargetUse {
    pub fn place(&self) -> TargetPlace {
        (self.part, self.nth)
    }
}

pub fn target_uses(trigger: &Trigger) -> Vec<TargetUse> {
    let mut found = Vec::new();
    for (part, template) in templates(&mut trigger.clone()) {
        let verb = template.text.split("{}").map(str::trim).find(|piece| !piece.is_empty()).unwrap_or_default();
        for (nth, (filter, slot)) in template.into_slots().enumerate() {
            let (is_optional, takes_groups) = (slot.is_optional(), slot.takes_groups());
            found.push(TargetUse { part, nth, filter, target: slot.get(), is_optional, takes_groups, verb });
        }
    }
    found
}

/// The first part that does nothing until it is given a target.
pub fn first_unset(trigger: &Trigger) -> Option<TargetUse> {
    target_uses(trigger).into_iter().find(|usage| usage.target.is_none() && !usage.is_optional)
}

pub fn members<'a>(level: &'a Level, target: &'a Target) -> Box<dyn Iterator<Item = (&'a Id, &'a Object)> + 'a> {
    match target {
        Target::Object(id) => Box::new(level.objects.get_key_value(id).into_iter()),
        Target::Group(name) => Box::new(level.objects.iter().filter(move |(_, object)| object.in_group(name))),
    }
}

pub fn groups(level: &Level) -> BTreeSet<&str> {
    level.objects.values().flat_map(Object::groups).collect()
}

/// The triggers that target any of `objects`, directly or through a group.
pub fn triggers_targeting(level: &Level, objects: &BTreeSet<Id>) -> Vec<Id> {
    let groups = BTreeSet::from_iter(objects.iter().filter_map(|id| level.objects.get(id)).flat_map(Object::groups));
    let is_about = |usage: &TargetUse| match &usage.target {
        Some(Target::Object(id)) => objects.contains(id),
        Some(Target::Group(name)) => groups.contains(name.as_str()),
        None => false,
    };
    level.triggers.iter().filter(|(_, trigger)| target_uses(trigger).iter().any(is_about)).map(|(&id, _)| id).collect()
}

fn slots(trigger: &mut Trigger) -> impl Iterator<Item = (TargetPlace, TargetFilter, TargetSlot<'_>)> {
    templates(trigger).flat_map(|(part, template)| {
        template.into_slots().enumerate().map(move |(nth, (filter, slot))| ((part, nth), filter, slot))
    })
}

const SET_TARGET: Gesture = Gesture::new("Aim trigger");

/// Sets a part's target to the suitable objects of `picked`, as one undo step. Several become a group, and each
/// is changed as the part needs: made a door, made dormant, and so on. The error says why none is suitable.
pub fn set_target(session: &mut Session, trigger: Id, place: TargetPlace, picked: &BTreeSet<Id>) -> Result<(), String> {
    session.document.finish();
    let result = set_target_in_gesture(session, SET_TARGET, trigger, place, picked);
    session.document.finish();
    result
}

pub(super) fn set_target_in_gesture(
    session: &mut Session,
    gesture: Gesture,
    id: Id,
    place: TargetPlace,
    picked: &BTreeSet<Id>,
) -> Result<(), String> {
    let level = session.document.level();
    let mut trigger = level.triggers.get(&id).cloned().ok_or("That trigger is gone.")?;
    let (_, filter, slot) = slots(&mut trigger).find(|it| it.0 == place).ok_or("That part of the trigger is gone.")?;
    let (target, mut chosen) = choose(session, filter, &slot, picked)?;
    // A level has many zones, which a sentence could not otherwise tell apart.
    if filter == TargetFilter::Zone && !trigger.name.is_empty() {
        for (_, zone) in chosen.iter_mut().filter(|(_, zone)| zone.name.is_empty()) {
            zone.name = format!("{} zone", trigger.name);
        }
    }
    // The enemies that are spawned are usually also the ones to alert.
    let fills_alert = filter == TargetFilter::Dormant
        && chosen.iter().any(|(_, object)| TargetFilter::Character.accepts(&object.kind));
    for (other, other_filter, mut slot) in slots(&mut trigger) {
        if other == place
            || (fills_alert && other_filter == TargetFilter::Character && slot.get().is_none() && !slot.is_optional())
        {
            slot.set(Some(target.clone()));
        }
    }
    let mut edit = session.document.edit(gesture);
    chosen.into_iter().for_each(|(id, object)| edit.set_object(id, Some(object)));
    edit.set_trigger(id, Some(trigger));
    Ok(())
}

/// Those of `picked` that can be a target. The error says why there are none, or too many.
pub fn suitable(
    level: &Level,
    filter: TargetFilter,
    picked: &BTreeSet<Id>,
    takes_several: bool,
) -> Result<Vec<(Id, Object)>, String> {
    let picked = picked.iter().filter_map(|id| Some((*id, level.objects.get(id)?.clone())));
    let mut chosen: Vec<(Id, Object)> = picked.filter(|(_, object)| filter.can_become(object)).collect();
    if chosen.iter().any(|(_, object)| filter.matches(object)) {
        chosen.retain(|(_, object)| filter.matches(object));
    }
    match chosen.len() {
        0 => Err(format!("That won't do here. Pick {}.", filter.noun())),
        2.. if !takes_several => Err(format!("Pick only one: {}.", filter.noun())),
        _ => Ok(chosen),
    }
}

/// The target that stands for the suitable objects of `picked`, and those objects as they must become.
pub fn choose(
    session: &Session,
    filter: TargetFilter,
    slot: &TargetSlot,
    picked: &BTreeSet<Id>,
) -> Result<(Target, Vec<(Id, Object)>), String> {
    let level = session.document.level();
    let mut chosen = suitable(level, filter, picked, slot.takes_groups())?;
    let target = match &chosen[..] {
        [(only, _)] if slot.takes_objects() => Target::Object(*only),
        _ => Target::Group(group_for(level, filter, &mut chosen)),
    };
    chosen.iter_mut().for_each(|(_, object)| prepare(session, filter, object));
    Ok((target, chosen))
}

/// The group that holds just these, or else a new one that they are put in. They stay in the groups that they had.
fn group_for(level: &Level, filter: TargetFilter, chosen: &mut [(Id, Object)]) -> String {
    let is_shared = |name: &&str| chosen.iter().all(|(_, object)| object.in_group(name));
    let shared: Vec<String> = chosen[0].1.groups().take_while(is_shared).map(String::from).collect();
    let size = |name: &str| level.objects.values().filter(|it| it.in_group(name) && filter.accepts(&it.kind)).count();
    if let Some(name) = shared.last().filter(|name| size(name) == chosen.len()) {
        return name.clone();
    }
    let named = level.triggers.values().flat_map(target_uses).filter_map(|usage| usage.target);
    let (named, present): (Vec<Target>, _) = (named.collect(), groups(level));
    let first = &chosen[0].1;
    let wanted = KindInfo::of(&first.kind).group_name.or(first.motion().map(|_| "doors")).unwrap_or("group");
    let name = unused_name(wanted, |name| present.contains(name) || named.contains(&Target::Group(name.into())));
    for (_, object) in chosen {
        let mut path: Vec<&str> = object.groups().collect();
        path.insert(shared.len(), &name);
        object.group = path.join("/");
    }
    name
}

fn prepare(session: &Session, filter: TargetFilter, object: &mut Object) {
    let (is_met, motion) = (filter.matches(object), DoorStyle::Slides.motion(object, local_bounds(session, object)));
    // A door only needs opening, whatever else it does.
    let is_door = object.motion().is_some_and(|motion| motion.opens != OpenMode::Always);
    let waits_when_off = TargetFilter::Switchable.matches(object) && !is_door;
    let switches = matches!(filter, TargetFilter::Toggled | TargetFilter::Switchable | TargetFilter::Activatable);
    let spawns_or_removes = matches!(filter, TargetFilter::Dormant | TargetFilter::Removable);
    let has_flag = matches!(object.kind, ObjectKind::Light(_)) || object.is_emitter_or_sound();
    if (switches && object.lamp().is_some()) || ((switches || spawns_or_removes) && has_flag) {
        object.make_switchable();
    }
    match (filter, &mut object.kind) {
        (TargetFilter::Dormant, _) => object.dormant = true,
        (TargetFilter::Activatable, _) if object.dormant => {}
        (TargetFilter::Activatable, _) if waits_when_off => object.off = true,
        _ if is_met => {}
        (TargetFilter::Door | TargetFilter::Toggled, ObjectKind::Prop(prop)) => {
            prop.motion = Some(Box::new(DoorMotion { opens: OpenMode::ByTrigger, ..motion }));
        }
        (TargetFilter::Destructible, ObjectKind::Prop(prop)) => prop.breakable = Some(Box::default()),
        (TargetFilter::Removable | TargetFilter::Animated, ObjectKind::Prop(prop)) => prop.removable = true,
        (TargetFilter::Activatable, ObjectKind::Prop(prop)) => {
            prop.motion = Some(Box::new(DoorMotion { opens: OpenMode::ByTrigger, ..motion }));
        }
        (TargetFilter::Activatable, _) => object.dormant = true,
        _ => {}
    }
}
