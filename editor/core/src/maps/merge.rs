//! Merges a new import with the level as it is now, part by part, given hashes of what the last import made.
//!
//! What only the map has changed is taken from it. What has been changed, added or deleted here stays so.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::swap,
};

use ridgeline_formats::{
    project::{
        Id, Level, Visit,
        object::{Object, ObjectKind},
        story::Trigger,
        visit::Field,
        waypoint::{PatrolRoute, Waypoint, WaypointLink},
    },
    text::stable_hash,
};

use super::{record::Record, report::ImportReport};

/// Hexadecimal digits in the hash of a part.
const DIGITS: usize = 6;

/// Something whose parts can be changed on either side without a conflict.
trait Parts: Sized {
    fn hashes(&self) -> Vec<u64>;
    fn swap_part(&mut self, other: &mut Self, part: usize);

    fn describe(&self) -> Option<String> {
        None
    }

    fn digest(&self) -> String {
        self.hashes().iter().map(|hash| format!("{:06x}", hash >> 40)).collect()
    }
}

macro_rules! one_part {
    ($($kind:ty),*) => {$(
        impl Parts for $kind {
            fn hashes(&self) -> Vec<u64> {
                vec![stable_hash(self)]
            }

            fn swap_part(&mut self, other: &mut Self, _: usize) {
                swap(self, other);
            }
        }
    )*};
}

one_part!(Waypoint, WaypointLink, PatrolRoute);

impl Parts for Trigger {
    fn hashes(&self) -> Vec<u64> {
        vec![stable_hash(&Self { name: String::new(), ..self.clone() }), stable_hash(&self.name)]
    }

    fn swap_part(&mut self, other: &mut Self, part: usize) {
        if part == 0 {
            swap(self, other);
        }
        swap(&mut self.name, &mut other.name);
    }

    fn describe(&self) -> Option<String> {
        Some(format!("the trigger “{}”", self.name))
    }
}

/// Its brushes are measured from its position, so the two are one part.
impl Parts for Object {
    fn hashes(&self) -> Vec<u64> {
        #[rustfmt::skip]
        let Self {
            name, kind, position, rotation, scale, fixed, group, dormant, not_on, skippable, behaviours, scripts, off,
            light, hidden, locked,
        } = self;
        let (body, settings) = if let ObjectKind::Prop(prop) = kind {
            let body = (&prop.model, &prop.shape, &prop.room, &prop.brushes, &prop.part, &prop.cuts_terrain);
            (stable_hash(&body), stable_hash(&(&prop.motion, &prop.breakable, prop.removable, &prop.clip)))
        } else {
            (0, stable_hash(kind))
        };
        vec![
            stable_hash(&(body, position, rotation, scale, fixed)),
            settings,
            stable_hash(name),
            stable_hash(group),
            stable_hash(&(dormant, not_on, skippable, off)),
            stable_hash(&(behaviours, scripts)),
            stable_hash(&(hidden, locked)),
            stable_hash(light),
        ]
    }

    fn swap_part(&mut self, other: &mut Self, part: usize) {
        macro_rules! fields {
            ($ours:ident, $theirs:ident: $($field:ident),*) => {{ $(swap(&mut $ours.$field, &mut $theirs.$field);)* }};
        }
        if let (ObjectKind::Prop(ours), ObjectKind::Prop(theirs)) = (&mut self.kind, &mut other.kind) {
            match part {
                0 => fields!(ours, theirs: model, shape, room, brushes, part, cuts_terrain),
                1 => fields!(ours, theirs: motion, breakable, removable, clip),
                _ => {}
            }
        } else if part == 1 {
            swap(&mut self.kind, &mut other.kind);
        }
        match part {
            0 => fields!(self, other: position, rotation, scale, fixed),
            2 => fields!(self, other: name),
            3 => fields!(self, other: group),
            4 => fields!(self, other: dormant, not_on, skippable, off),
            5 => fields!(self, other: behaviours, scripts),
            6 => fields!(self, other: hidden, locked),
            7 => fields!(self, other: light),
            _ => {}
        }
    }

    fn describe(&self) -> Option<String> {
        let [x, y, z] = self.position.to_array();
        let name = if self.name.is_empty() { "the brush" } else { &self.name };
        Some(format!("{name} at ({x:.1}, {y:.1}, {z:.1})"))
    }
}

/// Only the settings that a map gives.
impl Parts for Level {
    fn hashes(&self) -> Vec<u64> {
        let it = &self.environment;
        let light = stable_hash(&(it.sun_yaw, it.sun_elevation, it.sunlight, it.ambient));
        vec![stable_hash(&self.title), stable_hash(&it.sky), light, stable_hash(&it.fog), stable_hash(&it.movement)]
    }

    fn swap_part(&mut self, other: &mut Self, part: usize) {
        let (ours, theirs) = (&mut self.environment, &mut other.environment);
        match part {
            0 => swap(&mut self.title, &mut other.title),
            1 => swap(&mut ours.sky, &mut theirs.sky),
            2 => {
                (ours.sun_yaw, ours.sun_elevation) = (theirs.sun_yaw, theirs.sun_elevation);
                (ours.sunlight, ours.ambient) = (theirs.sunlight, theirs.ambient);
            }
            3 => swap(&mut ours.fog, &mut theirs.fog),
            _ => swap(&mut ours.movement, &mut theirs.movement),
        }
    }

    fn describe(&self) -> Option<String> {
        Some("the level's title, sky, light or movement".into())
    }
}

#[derive(Default)]
struct Merge {
    added: usize,
    changed: usize,
    removed: BTreeSet<Id>,
    conflicts: Vec<String>,
}

impl Merge {
    /// Takes each part that only the map has changed. Returns whether there was any.
    fn item<T: Parts>(&mut self, ours: &mut T, mut theirs: T, before: &str, now: &str) -> bool {
        if before == now {
            return false;
        }
        let (here, mut is_changed, mut is_conflict) = (ours.digest(), false, false);
        for part in 0..now.len() / DIGITS {
            let [before, now, here] = [before, now, &here].map(|digest| digest.get(part * DIGITS..(part + 1) * DIGITS));
            if now != before && here == before {
                ours.swap_part(&mut theirs, part);
                is_changed = true;
            }
            is_conflict |= now != before && here != before && here != now;
        }
        let conflict = ours.describe().filter(|_| is_conflict);
        self.conflicts
            .extend(conflict.map(|it| format!("{it} was changed both here and in the map, and is kept as it is here")));
        is_changed
    }

    fn items<T: Parts>(
        &mut self,
        ours: &mut BTreeMap<Id, T>,
        theirs: BTreeMap<Id, T>,
        before: &Record,
        now: &mut Record,
    ) {
        ours.retain(|id, item| {
            let Some(recorded) = before.items.get(id).filter(|_| !theirs.contains_key(id)) else { return true };
            // Being hidden or locked in the editor is no reason to outlive the map.
            let [here, then] =
                [&item.digest(), &recorded.3].map(|digest| String::from_iter(digest.chars().take(6 * DIGITS)));
            if here == then {
                self.removed.insert(*id);
            } else {
                self.conflicts.extend(
                    item.describe().map(|it| format!("{it} is gone from the map, but was changed here, and is kept")),
                );
            }
            here != then
        });
        for (id, item) in theirs {
            let (digest, counts) = (item.digest(), usize::from(item.describe().is_some()));
            match (before.items.get(&id), ours.get_mut(&id)) {
                (Some(recorded), Some(here)) => {
                    self.changed += counts * usize::from(self.item(here, item, &recorded.3, &digest))
                }
                (Some(_), None) => _ = self.removed.insert(id),
                (None, _) => {
                    ours.insert(id, item);
                    self.added += counts;
                }
            }
            now.items.entry(id).and_modify(|recorded| recorded.3 = digest);
        }
    }
}

fn names_any(item: &impl Visit, ids: &BTreeSet<Id>) -> bool {
    let mut is_named = false;
    item.inspect(|field| is_named |= matches!(field, Field::Reference(_, id) if ids.contains(id)));
    is_named
}

/// Takes what is no longer there out of all that named it. What is left of an imported item counts as imported.
fn forget(level: &mut Level, gone: &BTreeSet<Id>, now: &mut Record, report: &mut ImportReport) {
    let clear = |field: Field| {
        if let Field::Reference(_, id) = field
            && gone.contains(id)
        {
            *id = Id::NONE;
        }
    };
    level.links.retain(|_, link| !names_any(link, gone));
    level.routes.values_mut().for_each(|route| *route = route.mapped(clear));
    let may_name = |object: &&mut Object| !object.is_brushwork() || object.has_logic() || object.as_room().is_some();
    level.objects.values_mut().filter(may_name).for_each(|object| *object = object.mapped(clear));
    level.triggers.retain(|id, trigger| {
        if !names_any(trigger, gone) {
            return true;
        }
        let Some(recorded) = now.items.get_mut(id) else {
            report.warn(format!("the trigger “{}” names something that is gone from the map", trigger.name));
            return true;
        };
        let is_as_imported = trigger.digest() == recorded.3;
        trigger.conditions.retain(|condition| !names_any(condition, gone));
        trigger.actions.retain_mut(|action| !names_any(action, gone));
        trigger.otherwise.retain_mut(|action| !names_any(action, gone));
        if is_as_imported {
            recorded.3 = trigger.digest();
        }
        !trigger.when.object().is_some_and(|id| gone.contains(&id))
    });
}

/// `before` is the record of the last import, and `now` gets the hashes of this one.
pub(super) fn merge(level: &mut Level, mut new: Level, before: &Record, now: &mut Record, report: &mut ImportReport) {
    use std::mem::take;
    let (mut merge, visible) = (Merge::default(), level.objects.len() + level.triggers.len());
    merge.items(&mut level.objects, take(&mut new.objects), before, now);
    merge.items(&mut level.triggers, take(&mut new.triggers), before, now);
    let removed = visible + merge.added - level.objects.len() - level.triggers.len();
    merge.items(&mut level.waypoints, take(&mut new.waypoints), before, now);
    merge.items(&mut level.links, take(&mut new.links), before, now);
    merge.items(&mut level.routes, take(&mut new.routes), before, now);
    now.settings = new.digest();
    if !report.is_update {
        (level.title, level.environment, level.terrain) = (new.title, new.environment, new.terrain);
        return;
    }
    merge.item(level, new, &before.settings, &now.settings);
    forget(level, &merge.removed, now, report);
    report
        .notes
        .push(format!("Objects and triggers: {} added, {} changed and {removed} removed", merge.added, merge.changed));
    report.warnings.append(&mut merge.conflicts);
}
