//! Places that the player can get into and not out of.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        object::{Kind, Object},
        story::{Action, Target, Trigger, When},
    },
};
use ridgeline_sim::walkable::{Reach, SpotId};

use super::exploration::Exploration;
use crate::{
    checks::{
        problem::{Check, Fix, Problem},
        progress::finishes,
        references::awaited,
    },
    partition::Partition,
};

/// Square metres below which a pit may be only a gap between the places that were tried. The overlay still shows it.
const SMALLEST: f32 = 1.0;

/// The nodes from which the player can get back to the start, or to an end of the level or of the attempt.
pub(super) fn safe_part(exploration: &Exploration) -> Reach {
    let Exploration { subject, surfaces, progress, .. } = exploration;
    let exits = subject.cast().filter(|(id, object)| object.kind == Kind::Exit && progress.is_present(*id));
    let mut ends: BTreeSet<Id> = exits.map(|(id, _)| id).collect();
    let fired = || subject.level.triggers.iter().filter(|(id, _)| progress.fired.contains(id)).map(|(_, it)| it);
    let causes = |trigger: &Trigger| match &trigger.when {
        When::GroupCleared(group) => subject.members(&Target::Group(group.clone())),
        when => awaited(when).into_iter().collect(),
    };
    for trigger in fired() {
        let kills = |action: &Action| match action {
            Action::Take(goods) => goods.health >= subject.definitions().player.health,
            action => matches!(action, Action::Lose(_)),
        };
        if trigger.actions.iter().any(finishes) && causes(trigger).is_empty() {
            // A timer or a count ends the level, and whatever a trigger waits for may lead to that.
            ends.extend(fired().flat_map(causes));
        } else if trigger.actions.iter().any(|action| finishes(action) || kills(action)) {
            ends.extend(causes(trigger));
        }
    }
    let goals: Vec<SpotId> =
        ends.into_iter().flat_map(|id| exploration.stands(id)).chain([exploration.start]).collect();
    surfaces.leading_to(&exploration.reach, &goals, &|id| exploration.poses_of(id))
}

pub(super) fn check(exploration: &Exploration, safe: &Reach, found: &mut Vec<Problem>) {
    let surfaces = exploration.surfaces;
    let mut spots: Vec<SpotId> =
        exploration.reach.spots().iter().copied().filter(|&spot| !safe.contains(spot)).collect();
    // Until the level can be finished, all that lies beyond a drop would count.
    if !exploration.progress.is_finished {
        if spots.iter().map(|&spot| surfaces.spot(spot).side.powi(2)).sum::<f32>() >= SMALLEST {
            found.push(Problem::not_checked("pits", "the player can't get to an exit"));
        }
        return;
    }
    spots.sort();
    let mut partition = Partition::new(spots.len());
    for (index, &spot) in spots.iter().enumerate() {
        for other in surfaces.links(spot).iter().filter_map(|link| spots.binary_search(&link.to).ok()) {
            partition.join(index, other);
        }
    }
    let mut pits: BTreeMap<usize, Vec<SpotId>> = BTreeMap::new();
    spots.iter().enumerate().for_each(|(index, &spot)| pits.entry(partition.root(index)).or_default().push(spot));
    for pit in pits.into_values() {
        let area: f32 = pit.iter().map(|&spot| surfaces.spot(spot).side.powi(2)).sum();
        let cost = |spot: &&SpotId| exploration.reach.cost(**spot).map(f32::to_bits);
        let Some(&entrance) = pit.iter().min_by_key(cost).filter(|_| area >= SMALLEST) else { continue };
        let message = format!("the player can get into a pit of {area:.0} m² and not out again");
        found.push(Problem::new(Check::Pit, message).at(surfaces.spot(entrance).feet).fix(deadly(
            exploration,
            safe,
            &pit,
        )));
    }
}

/// A zone over the pit that ends the attempt, unless it would catch a player anywhere else.
fn deadly(exploration: &Exploration, safe: &Reach, pit: &[SpotId]) -> Option<Fix> {
    let surfaces = exploration.surfaces;
    let square = |&id: &SpotId| {
        let (feet, half) = (surfaces.spot(id).feet, surfaces.spot(id).side * 0.5);
        Aabb { min: feet - Vec3::new(half, 0.1, half), max: feet + Vec3::new(half, 0.5, half) }
    };
    let bounds = pit.iter().map(square).reduce(Aabb::union)?;
    let player = &exploration.subject.world.definitions().player;
    let body = Vec3::new(player.radius, player.height, player.radius);
    let caught = surfaces.spots_in(Aabb { min: bounds.min - body, max: bounds.max + body.with_y(0.0) });
    if caught.into_iter().any(|spot| safe.contains(spot)) {
        return None;
    }
    Some(Fix::new("Make it deadly", move |edit| {
        let zone = Object::new(Kind::Zone, bounds.centre().with_y(bounds.min.y));
        let zone = edit.add_object(Object { name: "Pit".into(), scale: bounds.size(), fixed: true, ..zone });
        let (id, actions) = (edit.new_id(), vec![Action::Lose("You fell.".into())]);
        edit.set_trigger(
            id,
            Some(Trigger {
                name: "Pit".into(),
                when: When::Entered(zone),
                actions: actions.into(),
                ..Trigger::default()
            }),
        );
    }))
}
