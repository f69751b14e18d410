//! Placing behaviours, giving them to objects, and adjusting them in the viewport.

mod defaults;
pub mod guides;
pub mod handles;
mod presets;
#[cfg(test)]
mod tests;

pub use crate::document::Kit;
pub(super) use crate::document::install_missing;
pub(super) use defaults::fit_to_level;
pub use defaults::usual_enemy;
pub use presets::BehaviourPreset;

use ridgeline_formats::project::{
    Id, Visit,
    behaviours::BehaviourKind,
    object::{Object, ObjectKind},
};

use super::selection;
use crate::{Session, document::Gesture};

/// Whether the behaviour would ever do anything on this object.
pub fn suits(kind: BehaviourKind, object: &Object) -> bool {
    use BehaviourKind::*;
    let (is_prop, is_zone) = (matches!(object.kind, ObjectKind::Prop(_)), object.kind == ObjectKind::Zone);
    let is_character = matches!(object.kind, ObjectKind::Enemy(_));
    match kind {
        Teleporter | JumpPad | Conveyor | Wind | Hurt => is_prop || is_zone,
        Collapse => is_prop,
        Button | Keypad | Note => is_prop || is_character,
        Secret | Score | PowerUp => is_prop || is_zone || is_character || matches!(object.kind, ObjectKind::Pickup(_)),
        Turret | Trap | Camera | Spawner | Countdown | SequenceLock | Sign => object.can_behave(),
    }
}

/// Gives one to each selected object that it suits, as one undo step.
pub fn add(session: &mut Session, kind: BehaviourKind, kit: Kit) {
    let behaviour = defaults::working(kind, &session.document.project().definitions);
    let given = |id: Id| {
        let object = session.document.level().objects.get(&id)?;
        // Fitted alone, so that the points of what it already has stay where they are.
        let mut alone = Object { behaviours: vec![behaviour.clone()], ..object.clone() };
        defaults::fit_points(session, &mut alone, Some(id));
        (suits(kind, object) && object.behaviour(kind).is_none()).then_some((id, alone.behaviours))
    };
    let given: Vec<_> = selection::editable(session).into_iter().filter_map(given).collect();
    if !given.is_empty() {
        session.document.step("Add behaviour", |edit| {
            install_missing(edit, behaviour.asset_paths(), kit);
            given.into_iter().for_each(|(id, added)| edit.change_object(id, |object| object.behaviours.extend(added)));
        });
    }
}

/// Takes it from the selected objects, as one undo step.
pub fn remove(session: &mut Session, kind: BehaviourKind) {
    let ids = selection::editable(session);
    session.document.step("Remove behaviour", |edit| {
        for id in ids {
            edit.change_object(id, |object| object.behaviours.retain(|behaviour| behaviour.kind() != kind));
        }
    });
}

/// Makes the change from `before` to `after` in each selected object that had the same settings. `targets` are the
/// objects that the new settings name, as they must become.
pub fn change(session: &mut Session, before: &Object, after: &Object, targets: Vec<(Id, Object)>) {
    let ids = selection::editable(session);
    let mut edit = session.document.edit(Gesture::new("Change behaviour"));
    targets.into_iter().for_each(|(id, object)| edit.set_object(id, Some(object)));
    for id in ids {
        edit.change_object(id, |object| {
            if before.off != after.off && object.can_behave() {
                object.off = after.off;
            }
            for behaviour in &mut object.behaviours {
                if let Some((_, new)) = before.behaviours.iter().zip(&after.behaviours).find(|it| it.0 == behaviour) {
                    behaviour.clone_from(new);
                }
            }
        });
    }
}
