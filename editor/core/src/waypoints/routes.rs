//! Patrol routes, and who walks them.

use ridgeline_formats::project::{
    Id,
    object::{ObjectKind, Patrol},
    waypoint::PatrolRoute,
};

use crate::document::{Document, Gesture, Transaction, naming::unused_name};

/// Adds an empty route to the gesture, for those of `objects` that are enemies to patrol.
pub fn add_route(document: &mut Document, gesture: Gesture, objects: impl IntoIterator<Item = Id>) -> Id {
    let mut edit = document.edit(gesture);
    let name = unused_name("Patrol", |name| edit.level().routes.values().any(|route| route.name == name));
    let id = edit.new_id();
    edit.set_route(id, Some(PatrolRoute { name, stops: Vec::new() }));
    assign_route(&mut edit, Patrol::Route(id), objects);
    id
}

pub fn change_route(document: &mut Document, gesture: Gesture, id: Id, change: impl FnOnce(&mut PatrolRoute)) {
    if let Some(mut route) = document.level().routes.get(&id).cloned() {
        change(&mut route);
        document.edit(gesture).set_route(id, Some(route));
    }
}

/// Skips objects that are not enemies.
pub fn assign_route(edit: &mut Transaction, patrol: Patrol, objects: impl IntoIterator<Item = Id>) {
    for id in objects {
        edit.change_object(id, |object| {
            if let ObjectKind::Enemy(enemy) = &mut object.kind {
                enemy.patrol = patrol;
            }
        });
    }
}

/// Its enemies go back to the nearest waypoints.
pub fn delete_route(document: &mut Document, id: Id) {
    let walks_it = |kind: &ObjectKind| matches!(kind, ObjectKind::Enemy(enemy) if enemy.patrol == Patrol::Route(id));
    let objects = document.level().objects.iter();
    let walkers: Vec<Id> = objects.filter(|(_, object)| walks_it(&object.kind)).map(|(&id, _)| id).collect();
    document.step("Delete the route", |edit| {
        assign_route(edit, Patrol::Nearby, walkers);
        edit.set_route(id, None);
    });
}
