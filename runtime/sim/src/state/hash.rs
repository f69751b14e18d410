//! The state's hash, which tells whether two runs have played alike.

use ridgeline_formats::text::stable_hash;

use super::{State, WeaponState};
use crate::event::Outcome;

fn sorted<'a, T: Ord + 'a>(values: impl Iterator<Item = &'a T>) -> Vec<&'a T> {
    let mut values = Vec::from_iter(values);
    values.sort();
    values
}

impl State {
    /// The same on every system. It leaves out names, and all that depends on text, such as the line being spoken.
    pub fn hash(&self) -> u64 {
        #[rustfmt::skip]
        let Self {
            progress, tick, random, player, inventory, weapon, characters, entities, awake, projectiles, drops, story,
            combat_timer, statistics, outcome, behaviours, off, scripts, kinds, summoned, clips: _, power_ups, clock,
            is_torch_on: _, map_layout: _, are_scripts_stale: _, moved: _, scratch: _,
        } = self;
        let held = (
            (inventory.health, inventory.armour, inventory.held.is_some(), inventory.keys.len()),
            (sorted(inventory.weapons.values()), sorted(inventory.ammunition.values())),
            WeaponState { next: weapon.next.as_ref().map(|_| String::new()), ..weapon.clone() },
        );
        let projectiles: Vec<_> = projectiles.iter().map(|it| (it.by, it.position, it.velocity, it.age)).collect();
        let drops: Vec<_> = drops.iter().map(|(_, position)| position).collect();
        let story = (
            (sorted(story.variables.values()), &story.spent, &story.inside),
            Vec::from_iter(story.running.iter().map(|running| (running.trigger, running.done.len(), running.wait))),
            Vec::from_iter(story.objectives.iter().map(|objective| objective.done)),
            story.fly_through.map(|(_, seconds)| seconds),
            (&story.occupants, story.menus.len()),
        );
        let outcome = outcome.as_ref().map(|outcome| match outcome {
            Outcome::Finished { .. } => 0,
            Outcome::Won => 1,
            Outcome::Died => 2,
            Outcome::Lost(_) => 3,
        });
        let bodies = (player, characters, entities, awake, projectiles, drops);
        let scripts = scripts.iter().map(|it| (&it.variables, &it.timers, it.failure.is_some()));
        let logic = (behaviours, off, Vec::from_iter(scripts), kinds.len(), summoned, power_ups, clock);
        let story = (story, logic);
        stable_hash(&(progress.difficulty, tick, random, held, bodies, story, combat_timer, statistics, outcome))
    }
}
