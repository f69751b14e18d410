//! What a level's scripts name. Nothing that one of them names is called unused or out of reach by a mere reading.

use ridgeline_formats::project::{
    Level,
    object::Object,
    script::{AttachedScript, Parameter},
};
use ridgeline_sim::World;

/// Every text in the scripts that run in a level. `objects` must hold all that have any.
pub(crate) fn literals<'a>(
    world: &'a World,
    level: &'a Level,
    objects: impl Iterator<Item = &'a Object>,
) -> impl Iterator<Item = &'a str> {
    let definitions = world.definitions();
    let of_weapons = definitions.weapons.values().flat_map(|weapon| &weapon.scripts);
    let of_enemies = definitions.enemies.values().flat_map(|enemy| &enemy.scripts);
    let of_game = definitions.player.scripts.iter().chain(of_weapons).chain(of_enemies);
    let attached = objects.flat_map(|object| &object.scripts).chain(&level.scripts).chain(of_game);
    attached.flat_map(|script| texts_of(world, script))
}

/// Those of its source, and those that it is given.
fn texts_of<'a>(world: &'a World, attached: &'a AttachedScript) -> impl Iterator<Item = &'a str> {
    let given = attached.parameters.values().filter_map(|parameter| match parameter {
        Parameter::Text(text) => Some(text.as_str()),
        _ => None,
    });
    world.script(&attached.file).into_iter().flat_map(|script| script.literals()).chain(given)
}
