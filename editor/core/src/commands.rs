//! What menus, keys and the gizmo do to the selection.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use ridgeline_formats::{
    AssetPath, Result, import,
    project::{
        Id, Level,
        definitions::EnemyKind,
        object::{Enemy, Kind, Object},
        waypoint::Link,
    },
};

use crate::{Session, document::Transaction};

/// Limits that keep every edit within what a level file may hold.
pub const MAX_DISTANCE: f32 = 50_000.0;
pub const SCALES: std::ops::RangeInclusive<f32> = 0.01..=1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub orientation: Quat,
    pub scale: Vec3,
}

/// Those of the selection, in its order.
pub fn placements(session: &Session) -> Vec<Placement> {
    let placement = |&id: &Id| {
        let object = session.document.level().objects.get(&id);
        let (orientation, scale) = object.map_or((Quat::IDENTITY, Vec3::ONE), |it| (it.orientation(), it.scale));
        Some(Placement { position: session.document.position(id)?, orientation, scale })
    };
    session.selection.iter().filter_map(placement).collect()
}

/// Adds to the gesture `name`. What stands on the ground stays on it.
pub fn set_placements(session: &mut Session, name: &str, placements: &[Placement]) {
    let before = self::placements(session);
    let mut edit = session.document.edit(name);
    for ((&id, new), old) in session.selection.iter().zip(placements).zip(before) {
        if !(new.position.is_finite() && new.orientation.is_finite() && new.scale.is_finite()) {
            continue;
        }
        let mut position = new.position.clamp(Vec3::splat(-MAX_DISTANCE), Vec3::splat(MAX_DISTANCE));
        position.y += rise(edit.level(), id, old.position, position);
        edit.set_position(id, position);
        if let Some(mut object) = edit.level().objects.get(&id).cloned() {
            if !new.orientation.abs_diff_eq(old.orientation, 1e-6) {
                object.set_orientation(new.orientation);
            }
            object.scale = new.scale.map(|factor| factor.clamp(*SCALES.start(), *SCALES.end()));
            edit.set_object(id, Some(object));
        }
    }
}

/// How far an item that stands on the ground must rise to still do so after a level move.
fn rise(level: &Level, id: Id, from: Vec3, to: Vec3) -> f32 {
    let ground = |at: Vec3| level.terrain.height_at(at.x, at.z);
    let stands = crate::terrain::follower(level, id).is_some() && from.y < ground(from) + 0.05;
    if stands { ground(to) - ground(from) } else { 0.0 }
}

pub fn delete(session: &mut Session) {
    let selection = std::mem::take(&mut session.selection);
    session.document.step("Delete", |edit| {
        for id in selection {
            edit.set_object(id, None);
            if edit.level().waypoints.contains_key(&id) {
                edit.set_waypoint(id, None);
            }
        }
    });
}

/// Copies the selection a step aside, with the links between its waypoints, and selects the copies.
pub fn duplicate(session: &mut Session) {
    let originals = std::mem::take(&mut session.selection);
    session.selection = session.document.step("Duplicate", |edit| {
        let copies: BTreeMap<Id, Id> = originals.into_iter().map(|id| (id, edit.new_id())).collect();
        for (original, &copy) in &copies {
            let (object, waypoint) = (edit.level().objects.get(original), edit.level().waypoints.get(original));
            let (object, waypoint) = (object.cloned(), waypoint.cloned());
            let Some(from) = object.as_ref().map(|it| it.position).or(waypoint.as_ref().map(|it| it.position)) else {
                continue;
            };
            edit.set_object(copy, object);
            if waypoint.is_some() {
                edit.set_waypoint(copy, waypoint);
            }
            let aside = from + Vec3::new(1.0, 0.0, 1.0);
            edit.set_position(copy, aside + Vec3::Y * rise(edit.level(), copy, from, aside));
        }
        copy_links(edit, &copies);
        copies.into_values().collect()
    });
}

fn copy_links(edit: &mut Transaction, copies: &BTreeMap<Id, Id>) {
    let between_copies =
        |link: &Link| Some(Link { from: *copies.get(&link.from)?, to: *copies.get(&link.to)?, ..*link });
    for link in edit.level().links.values().filter_map(between_copies).collect::<Vec<_>>() {
        let id = edit.new_id();
        edit.set_link(id, Some(link));
    }
}

/// Lets each selected item fall to the first surface below it, or rise to the ground if it is buried.
pub fn drop_to_surface(session: &mut Session) {
    let selection: Vec<Id> = session.selection.iter().copied().collect();
    let landing = |&id: &Id| {
        let position = session.document.position(id)?;
        let ground = position.with_y(session.document.level().terrain.height_at(position.x, position.z));
        let surface = session.surface_along(position + Vec3::Y * 0.05, Vec3::NEG_Y, &selection);
        Some((id, surface.filter(|_| position.y > ground.y).unwrap_or(ground)))
    };
    let landings: Vec<(Id, Vec3)> = selection.iter().filter_map(landing).collect();
    session
        .document
        .step("Drop to surface", |edit| landings.into_iter().for_each(|(id, at)| edit.set_position(id, at)));
}

/// The name of the enemy kind that uses `model`. If there is none, one is added to the gesture `gesture`.
pub fn enemy_kind_for(session: &mut Session, gesture: &str, model: &AssetPath) -> Result<String> {
    let mut definitions = session.document.project().definitions.clone();
    if let Some((name, _)) = definitions.enemies.iter().find(|(_, kind)| kind.model == *model) {
        return Ok(name.clone());
    }
    let title = import::title(model);
    let kind =
        EnemyKind { title: title.into(), ..EnemyKind::for_model(model.clone(), &*session.assets().model(model)?) };
    let name = unused_name(title, |name| definitions.enemies.contains_key(name));
    definitions.enemies.insert(name.clone(), kind);
    session.document.edit(gesture).set_definitions(definitions);
    Ok(name)
}

/// `wanted`, or that with the first number that makes it free.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// Turns the selected props into enemies that patrol the nearest waypoints.
pub fn make_enemies(session: &mut Session) -> Result<()> {
    const GESTURE: &str = "Make enemy";
    for id in session.selection.clone() {
        let Some(object) = session.document.level().objects.get(&id).cloned() else { continue };
        let Kind::Prop(prop) = &object.kind else { continue };
        let kind = enemy_kind_for(session, GESTURE, &prop.model).inspect_err(|_| _ = session.document.cancel())?;
        let kind = Kind::Enemy(Enemy { kind, ..Enemy::default() });
        session.document.edit(GESTURE).set_object(id, Some(Object { kind, ..object }));
    }
    session.document.finish();
    Ok(())
}
