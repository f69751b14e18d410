//! The supplies that are worth a detour.

use ridgeline_formats::project::{definitions::Items, object::ObjectKind};

use super::perception::Perception;
use crate::story::Act;

/// The pickups that are worth having, each with the metres of detour that it is worth.
pub(super) fn wanted_pickups(view: &Perception) -> Vec<(Act, f32)> {
    let placed = view.level.objects.iter().filter_map(|(&id, object)| {
        let ObjectKind::Pickup(pickup) = &object.kind else { return None };
        // What the story depends on is taken when the plan says so.
        (view.state.is_in_play(id) && !view.survey.slice.removable.contains(&id)).then_some((
            Act::Take(id),
            &pickup.kind,
            object.position,
        ))
    });
    let dropped = view.state.drops().iter().map(|(name, position)| (Act::take_drop(*position), name, *position));
    let wanted = placed.chain(dropped).filter_map(|(task, name, position)| {
        let worth = detour_worth(view, view.level.items_of(name)?);
        (position.distance(view.player.feet) < worth).then_some((task, worth))
    });
    wanted.collect()
}

fn detour_worth(view: &Perception, items: &Items) -> f32 {
    let (owned, definitions) = (view.state.inventory(), view.world.definitions());
    // What would mostly be wasted is left for later.
    let top_up = |given: f32, has: f32, most: f32, urgency: f32| {
        let lack = 1.0 - has / most;
        if given > 0.0 && most - has >= (given * 0.6).min(most * 0.3) { 14.0 + urgency * lack * lack } else { 0.0 }
    };
    let is_new = |name: &String| definitions.weapons.contains_key(name) && !owned.weapons.contains_key(name);
    let ammunition = items.ammunition.iter().map(|(name, &given)| {
        let most = definitions.ammunition.get(name).map_or(200, |kind| kind.most) as f32;
        let mut weapons = owned.weapons.keys().filter_map(|name| definitions.weapons.get(name));
        let urgency = if weapons.any(|it| it.ammunition.as_ref() == Some(name)) { 40.0 } else { 0.0 };
        top_up(given as f32, owned.ammunition.get(name).copied().unwrap_or(0) as f32, most, urgency)
    });
    ammunition
        .chain([top_up(items.health, owned.health, view.kind.health, 220.0)])
        .chain([top_up(items.armour, owned.armour, view.kind.most_armour, 35.0)])
        .chain(items.weapons.iter().any(is_new).then_some(90.0))
        .fold(0.0, f32::max)
}
