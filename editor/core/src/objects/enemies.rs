//! Turns props into enemies.

use ridgeline_formats::{
    AssetPath, Result,
    assets::import,
    project::{
        definitions::EnemyConfig,
        object::{Enemy, Object, ObjectKind},
    },
};

use crate::{
    Session,
    document::{Gesture, naming::unused_name},
};

/// The name of the enemy kind that uses `model`. If there is none, one is added to the gesture `gesture`.
pub fn enemy_kind_for(session: &mut Session, gesture: Gesture, model: &AssetPath) -> Result<String> {
    let mut definitions = session.document.project().definitions.clone();
    if let Some((name, _)) = definitions.enemies.iter().find(|(_, kind)| kind.model == *model) {
        return Ok(name.clone());
    }
    let title = import::display_name(model);
    let loaded = session.assets().model(model)?;
    let mut kind = EnemyConfig { title: title.into(), ..EnemyConfig::for_model(model.clone(), &loaded) };
    crate::game::model_fit::enemy(&mut kind, &loaded);
    let name = unused_name(title, |name| definitions.enemies.contains_key(name));
    definitions.enemies.insert(name.clone(), kind);
    session.document.edit(gesture).set_definitions(definitions);
    Ok(name)
}

/// Turns the selected props into enemies that patrol the nearest waypoints.
pub fn make_enemies(session: &mut Session) -> Result<()> {
    const GESTURE: Gesture = Gesture::new("Make enemy");
    for id in session.selection.clone() {
        let Some(object) = session.document.level().objects.get(&id).cloned() else { continue };
        let ObjectKind::Prop(prop) = &object.kind else { continue };
        if prop.shape.is_some() || object.locked {
            continue;
        }
        let kind = enemy_kind_for(session, GESTURE, &prop.model).inspect_err(|_| _ = session.document.cancel())?;
        let kind = ObjectKind::Enemy(Enemy { kind, ..Enemy::default() });
        session.document.edit(GESTURE).set_object(id, Some(Object { kind, ..object }));
    }
    session.document.finish();
    Ok(())
}
