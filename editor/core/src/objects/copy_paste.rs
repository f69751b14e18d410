//! Duplicating, copying, pasting and deleting, with the links, routes and triggers that belong to the selection.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Quat, Vec3};
use ridgeline_formats::{
    AssetPath, Error, Result,
    bounds::Aabb,
    io::source::Files,
    project::{
        Id, Visit,
        object::{Object, ObjectKind},
        prefab::{self, Prefab},
        story::Target,
        visit::{Field, NameKind},
        waypoint::{PatrolRoute, Waypoint},
    },
};

use super::{
    Snap,
    ground_follow::STANDING_TOLERANCE,
    groups, references, remove_float_noise, selection,
    transform::{self, clamp_position},
};
use crate::{
    Session,
    document::{Document, Gesture, Transaction, naming::unused_name},
    triggers::{TriggerPart, scripts, targets::target_uses},
};

/// The selection as a prefab, and where in the level its origin is. It may still refer to items outside itself.
fn selection_to_prefab(session: &Session, snap: Snap) -> Option<(Prefab, Vec3)> {
    let (document, ids) = (&session.document, &session.selection);
    let level = document.level();
    // The origin lies a whole number of grid squares from the pieces, so that they land on the grid again.
    let points = Aabb::from_points(ids.iter().filter_map(|&id| document.position(id)))?;
    let anchor = transform::SnapAnchor::of(session, ids)?;
    let origin = anchor.point + anchor.snap(snap).point(points.centre() - anchor.point);
    let origin = origin.with_y(points.min.y);

    let whole = groups::contained_in(document, ids);
    let mut prefab = Prefab::default();
    for &id in ids {
        if let Some(object) = level.objects.get(&id) {
            let group = groups::path(object.groups().filter(|group| whole.contains(*group)));
            let position = remove_float_noise(object.position - origin);
            prefab.objects.insert(id, Object { position, group, locked: false, hidden: false, ..object.clone() });
        } else if let Some(waypoint) = level.waypoints.get(&id) {
            let position = remove_float_noise(waypoint.position - origin);
            prefab.waypoints.insert(id, Waypoint { position, ..waypoint.clone() });
            let links = document.links_of(id).filter_map(|link| Some((link, level.links.get(&link)?.clone())));
            prefab.links.extend(links.filter(|(_, link)| ids.contains(&link.from) && ids.contains(&link.to)));
        }
    }
    let is_inside = |it: &PatrolRoute| !it.stops.is_empty() && it.stops.iter().all(|stop| ids.contains(&stop.waypoint));
    prefab.routes = level.routes.iter().filter(|(_, it)| is_inside(it)).map(|(&id, it)| (id, it.clone())).collect();

    let is_ours = |target: &Target| match target {
        Target::Object(id) => ids.contains(id),
        Target::Group(name) => whole.contains(name),
    };
    // A trigger is copied with its event's object. If the event has none, it is copied when all its targets are.
    let targets = |trigger| target_uses(trigger).into_iter().filter_map(|usage| Some((usage.part, usage.target?)));
    let comes_along = |trigger| match &targets(trigger).collect::<Vec<_>>()[..] {
        [(TriggerPart::When, subject), ..] => is_ours(subject),
        targets => !targets.is_empty() && targets.iter().all(|(_, target)| is_ours(target)),
    };
    for (&id, trigger) in level.triggers.iter().filter(|&(_, trigger)| comes_along(trigger)) {
        references::map_positions(prefab.triggers.entry(id).or_insert(trigger.clone()), |point| point - origin);
    }
    Some((prefab, origin))
}

/// Removes the references to items that are not in the prefab.
fn drop_external_references(prefab: &mut Prefab) {
    let Prefab { objects, waypoints, links, routes, triggers, .. } = prefab;
    links.retain(|_, link| waypoints.contains_key(&link.from) && waypoints.contains_key(&link.to));
    let inside: BTreeSet<Id> = objects.keys().chain(waypoints.keys()).chain(routes.keys()).copied().collect();
    let mut drop_outside = |field: Field| {
        if let Field::Reference(_, id) = field
            && !inside.contains(id)
        {
            *id = Id::NONE;
        }
    };
    routes.visit(&mut drop_outside);
    objects.visit(&mut drop_outside);
    let groups: BTreeSet<String> = objects.values().flat_map(Object::groups).map(String::from).collect();
    let ids: BTreeSet<Id> = objects.keys().copied().collect();
    let is_inside = |target: &Target| match target {
        Target::Object(id) => ids.contains(id),
        Target::Group(name) => groups.contains(name),
    };
    objects.values_mut().for_each(|object| references::retarget_logic(object, &|it| Some(it).filter(is_inside)));
    let kept = |(&id, trigger)| Some((id, references::retargeted(trigger, |it| Some(it).filter(is_inside))?));
    *triggers = triggers.iter().filter_map(kept).collect();
}

/// The selection as a prefab that needs nothing else of this level. None if nothing is selected.
pub fn copy(session: &Session, snap: Snap) -> Option<Prefab> {
    let (mut prefab, origin) = selection_to_prefab(session, snap)?;
    drop_external_references(&mut prefab);
    let ground = |point: Vec3| session.document.level().terrain.height_at(origin.x + point.x, origin.z + point.z);
    let stands = positions(&mut prefab).any(|point| origin.y + point.y < ground(*point) + STANDING_TOLERANCE);
    if stands && follows_ground(&prefab) {
        raise(&mut prefab, |point| origin.y - ground(point));
    }
    Some(prefab)
}

/// Whether its heights are relative to the ground, and not to its origin.
pub(crate) fn follows_ground(prefab: &Prefab) -> bool {
    !prefab.objects.values().any(|object| object.fixed) && !prefab.waypoints.values().any(|waypoint| waypoint.fixed)
}

fn positions(prefab: &mut Prefab) -> impl Iterator<Item = &mut Vec3> {
    let objects = prefab.objects.values_mut().map(|object| &mut object.position);
    objects.chain(prefab.waypoints.values_mut().map(|waypoint| &mut waypoint.position))
}

pub(crate) fn raise(prefab: &mut Prefab, metres: impl Fn(Vec3) -> f32) {
    references::map_positions(prefab, |point| point + Vec3::Y * metres(point));
}

/// Reads a prefab's file or the clipboard's text.
pub fn read(file: &str, bytes: &[u8]) -> Result<Prefab> {
    let mut prefab = Prefab::read(file, bytes)?;
    drop_external_references(&mut prefab);
    if prefab.is_empty() { Err(Error::new(file, "it has no objects or waypoints")) } else { Ok(prefab) }
}

/// One of a prefab's objects, when the prefab is placed at `origin` and rotated by `yaw` degrees.
pub fn placed(object: &Object, origin: Vec3, yaw: f32) -> Object {
    let mut object = Object { position: placed_point(object.position, origin, yaw), ..object.clone() };
    transform::add_yaw(&mut object, yaw);
    object
}

pub fn placed_point(point: Vec3, origin: Vec3, yaw: f32) -> Vec3 {
    clamp_position(remove_float_noise(origin + Quat::from_rotation_y(yaw.to_radians()) * point))
}

/// New names for those of `names` that are taken, all different.
fn renames(names: BTreeSet<String>, is_taken: impl Fn(&str) -> bool) -> BTreeMap<String, String> {
    let (mut renames, mut given) = (BTreeMap::new(), names.clone());
    for name in names.into_iter().filter(|name| is_taken(name)) {
        let new = groups::free_name(&name, |name| is_taken(name) || given.contains(name));
        given.insert(new.clone());
        renames.insert(name, new);
    }
    renames
}

/// The variables that belong to more than the triggers: those of the game, the score, and any that a script names.
fn game_variables(session: &Session, prefab: &Prefab) -> BTreeSet<String> {
    if prefab.triggers.is_empty() {
        return BTreeSet::new();
    }
    let (level, definitions) = (session.document.level(), &session.document.project().definitions);
    let with_logic = session.document.object_index().with_logic().iter().map(|id| &level.objects[id]);
    let in_scripts = scripts::literals(session.world(), level, with_logic.chain(prefab.objects.values()));
    definitions.variables.keys().cloned().chain(in_scripts.chain(["score"]).map(String::from)).collect()
}

/// Adds a copy to the gesture, linked within itself. Returns the new id for each of the prefab's.
/// The variables in `shared` keep their names; others that the prefab both sets and tests get new ones.
fn insert(
    document: &mut Document,
    gesture: Gesture,
    prefab: &Prefab,
    (origin, yaw): (Vec3, f32),
    shared: &BTreeSet<String>,
) -> BTreeMap<Id, Id> {
    let own_groups = prefab.objects.values().flat_map(Object::groups).map(String::from).collect();
    let groups = renames(own_groups, |name| document.object_index().has_group(name));
    let in_use = references::variables(document.level().triggers.values());
    let local = &references::local_variables(prefab.triggers.values()) - shared;
    let variables = renames(local, |name| in_use.contains(name));
    let route_names: BTreeSet<String> = document.level().routes.values().map(|route| route.name.clone()).collect();
    let is_start = |object: &Object| object.kind == ObjectKind::Start;
    let has_start = document.object_index().markers().iter().any(|id| is_start(&document.level().objects[id]));

    let mut edit = document.edit(gesture);
    // A level has one start.
    let is_wanted = |id: &Id| !(has_start && prefab.objects.get(id).is_some_and(is_start));
    let ids: BTreeMap<Id, Id> = prefab.ids().filter(is_wanted).map(|id| (id, edit.new_id())).collect();
    let new = |id: Id| ids.get(&id).copied().unwrap_or(id);

    let mut copy = prefab.mapped(|field| match field {
        Field::Reference(_, id) => *id = new(*id),
        Field::Name(NameKind::Group, name) => *name = groups.get(name).unwrap_or(name).clone(),
        Field::Name(NameKind::Variable, name) => *name = variables.get(name).unwrap_or(name).clone(),
        Field::Position(point) => *point = placed_point(*point, origin, yaw),
        _ => {}
    });
    copy.objects.retain(|id, _| ids.contains_key(id));
    let is_there = |target: &Target| !matches!(target, Target::Object(id) if !is_wanted(id));
    for (id, mut object) in copy.objects {
        references::retarget_logic(&mut object, &|target| Some(target).filter(is_there));
        transform::add_yaw(&mut object, yaw);
        edit.set_object(new(id), Some(object));
    }
    for (id, waypoint) in copy.waypoints {
        edit.set_waypoint(new(id), Some(waypoint));
    }
    for (id, link) in copy.links {
        edit.set_link(new(id), Some(link));
    }
    for (id, route) in copy.routes {
        let name = groups::free_name(&route.name, |name| route_names.contains(name));
        edit.set_route(new(id), Some(PatrolRoute { name, ..route }));
    }
    for (id, mut trigger) in copy.triggers {
        // No saved game knows the copy's actions, so they can have the ids that a file needn't state.
        trigger.actions = trigger.actions.to_vec().into();
        trigger.otherwise = trigger.otherwise.to_vec().into();
        edit.set_trigger(new(id), references::retargeted(&trigger, |target| Some(target).filter(is_there)));
    }
    ids
}

fn select_copies(session: &mut Session, ids: &BTreeMap<Id, Id>) {
    session.selection = ids.values().copied().filter(|&id| session.document.position(id).is_some()).collect();
}

/// Adds to the gesture a copy with its origin at `origin`, rotated by `yaw` degrees, and selects it.
pub fn instantiate(session: &mut Session, gesture: Gesture, prefab: &Prefab, origin: Vec3, yaw: f32) {
    let shared = game_variables(session, prefab);
    let ids = insert(&mut session.document, gesture, prefab, (origin, yaw), &shared);
    select_copies(session, &ids);
}

/// Adds to the gesture a copy of the selection in the same place, and selects it. The copies link to each other as
/// the originals do, and to the same items outside the selection.
pub fn duplicate_in_place(session: &mut Session, gesture: Gesture) {
    let Some((mut prefab, origin)) = selection_to_prefab(session, Snap::default()) else { return };
    let (level, whole) = (session.document.level(), groups::contained_in(&session.document, &session.selection));
    // Measuring from the origin and back would round the positions.
    prefab.objects.iter_mut().for_each(|(id, object)| object.position = level.objects[id].position);
    prefab.waypoints.iter_mut().for_each(|(id, waypoint)| waypoint.position = level.waypoints[id].position);
    prefab.triggers.values_mut().for_each(|trigger| references::map_positions(trigger, |point| point + origin));
    let others = level.triggers.iter().filter(|(id, _)| !prefab.triggers.contains_key(id));
    let shared = &references::variables(others.map(|(_, trigger)| trigger)) | &game_variables(session, &prefab);

    let ids = insert(&mut session.document, gesture, &prefab, (Vec3::ZERO, 0.0), &shared);
    let mut edit = session.document.edit(gesture);
    // Part of a group is copied into that group.
    for (original, id) in &ids {
        let objects = &edit.level().objects;
        let Some((original, copy)) = objects.get(original).zip(objects.get(id)) else { continue };
        let group = groups::path(original.groups().filter(|group| !whole.contains(*group)).chain(copy.groups()));
        edit.set_object(*id, Some(Object { group, ..copy.clone() }));
    }
    select_copies(session, &ids);
}

/// Copies the selection to just beside itself, so that pressing again lays a row.
pub fn duplicate(session: &mut Session, snap: Snap) {
    const GESTURE: Gesture = Gesture::new("Duplicate");
    session.document.finish();
    duplicate_in_place(session, GESTURE);
    if let Some(grab) = transform::TransformDrag::new(session, GESTURE) {
        grab.move_by(session, grab.duplicate_offset(snap), Snap { enabled: false, ..snap });
    }
    session.document.finish();
}

/// Removes these, with the parts of triggers and the settings that refer to them. Returns how many triggers changed.
pub(crate) fn remove(edit: &mut Transaction, ids: &BTreeSet<Id>) -> usize {
    let objects = ids.iter().filter_map(|id| edit.level().objects.get(id));
    let mut emptied: BTreeSet<String> = objects.flat_map(Object::groups).map(String::from).collect();
    for &id in ids {
        edit.set_object(id, None);
        if edit.level().waypoints.contains_key(&id) {
            edit.set_waypoint(id, None);
        }
    }
    emptied.retain(|group| edit.object_index().members(group).is_empty());
    references::retarget_all(edit, |target| match &target {
        Target::Object(id) if ids.contains(id) => None,
        Target::Group(name) if emptied.contains(name) => None,
        Target::Object(_) | Target::Group(_) => Some(target),
    })
}

/// Deletes the selection, except locked objects. Returns how many triggers were changed or deleted.
pub fn delete(session: &mut Session) -> usize {
    let deleted = selection::editable(session);
    session.selection.retain(|id| !deleted.contains(id));
    session.document.step("Delete", |edit| remove(edit, &deleted))
}

/// Adds the selection to the project's prefabs as one group, under the first free name like `name`.
pub fn save_prefab(session: &mut Session, name: &str, snap: Snap) -> Result<AssetPath> {
    let name: String = name.chars().filter(|&it| it.is_alphanumeric() || " _-".contains(it)).take(60).collect();
    let name =
        Some(name.trim()).filter(|name| !name.is_empty()).map_or("Prefab".into(), ridgeline_formats::portable_name);
    let taken = Prefab::list(&*session.document.source());
    let name = unused_name(&name, |name| taken.iter().any(|path| path.stem().to_lowercase() == name.to_lowercase()));
    let path = AssetPath::join(prefab::FOLDER, &format!("{name}.ron"));
    let mut prefab = copy(session, snap).ok_or_else(|| Error::new(&path, "select what it should hold"))?;
    let outermost: BTreeSet<_> = prefab.objects.values().map(|object| object.groups().next()).collect();
    if prefab.objects.len() > 1 && (outermost.len() > 1 || outermost.contains(&None)) {
        let outer = groups::free_name(&name, |name| prefab.objects.values().any(|object| object.in_group(name)));
        for object in prefab.objects.values_mut() {
            object.group = groups::path([outer.as_str()].into_iter().chain(object.groups()));
        }
    }
    let files = Files::from([(path.to_string(), prefab.to_bytes(&path)?)]);
    session.document.step("Save prefab", |edit| edit.add_files(files));
    Ok(path)
}
