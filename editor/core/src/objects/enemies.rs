//! Turns props into enemies.

use ridgeline_formats::{
    AssetPath, Result,
    project::object::{Enemy, Object, ObjectKind},
};

use crate::{Session, document::Gesture, game::new_enemy};

/// The name of the enemy kind that uses `model`. If there is none, one is added to the gesture `gesture`.
pub fn enemy_kind_for(session: &mut Session, gesture: Gesture, model: &AssetPath) -> Result<String> {
    let enemies = &session.document.project().definitions.enemies;
    match enemies.iter().find(|(_, kind)| kind.model == *model) {
        Some((name, _)) => Ok(name.clone()),
        None => new_enemy::add(&mut session.document.edit(gesture), model),
    }
}

/// Turns the selected props into enemies that patrol the nearest waypoints.
pub fn make_enemies(session: &mut Session) -> Result<()> {
    const GESTURE: Gesture = Gesture::new("Make enemy");
    for id in session.selection.clone() {
        let Some(object) = session.document.level().objects.get(&id).cloned() else { continue };
        let ObjectKind::Prop(prop) = &object.kind else { continue };
        if prop.is_brushwork() || object.locked {
            continue;
        }
        let kind = enemy_kind_for(session, GESTURE, &prop.model).inspect_err(|_| _ = session.document.cancel())?;
        let kind = ObjectKind::Enemy(Enemy { kind, ..Enemy::default() });
        session.document.edit(GESTURE).set_object(id, Some(Object { kind, ..object }));
    }
    session.document.finish();
    Ok(())
}
