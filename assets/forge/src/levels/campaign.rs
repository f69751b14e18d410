//! What the demo's levels share: the blank project's definitions with a few more, and the game's own text.

use ridgeline_formats::project::{
    Credit, Definitions, Game, Project,
    definitions::{EnemyConfig, KeyConfig, PickupConfig},
};

use super::tools::triggers::{items, key};

const ENDING: &str = "The dish swung round, and the whole line woke at once: the gorge, the mill, and forty farms \
    all asking what had kept you.\n\nWren wrote it up as a loose connection.";

pub(super) fn project(blank: Project, levels: Vec<String>) -> Project {
    let credit = |role: &str, name: &str| Credit { role: role.into(), names: vec![name.into()] };
    let game = Game {
        title: "The Long Signal".into(),
        tagline: "Three masts have gone quiet. Bring a wrench.".into(),
        id: "the-long-signal".into(),
        levels,
        ending: ENDING.into(),
        credits: vec![credit("Made with", "Ridgeline"), credit("The next level", "You")],
        ..blank.game
    };
    Project { game, definitions: extended(blank.definitions), imports: blank.imports }
}

fn extended(mut definitions: Definitions) -> Definitions {
    definitions.player.loadout = items(&["wrench", "rifle"], &[("bullets", 120)]);

    let [guide, trooper] = ["guide", "trooper"].map(|name| definitions.enemies.get(name).cloned().unwrap_or_default());
    let wren = EnemyConfig { title: "Wren".into(), ..guide };
    let escort = EnemyConfig { follows: true, health: 5000.0, run_speed: 6.5, ..wren.clone() };
    let drops = vec!["shells".into(), "health".into()];
    let sergeant = EnemyConfig { title: "Sergeant".into(), health: 110.0, flee_below: 0.35, drops, ..trooper };
    definitions.enemies.extend([("guide".into(), wren), ("escort".into(), escort), ("sergeant".into(), sergeant)]);

    definitions.enemies.entry("warden".into()).and_modify(|warden| warden.health = 1900.0);

    // A key need not open a door: triggers can ask for it and take it away.
    let dynamite = PickupConfig {
        title: "Dynamite".into(),
        model: "assets/pickups/dynamite.3ds".into(),
        gives: key("dynamite"),
        ..definitions.pickups.get("key").cloned().unwrap_or_default()
    };
    definitions.pickups.insert("dynamite".into(), dynamite);
    let icon = Some("assets/icons/dynamite.png".into());
    definitions.keys.insert("dynamite".into(), KeyConfig { title: "Dynamite".into(), icon });
    definitions
}
