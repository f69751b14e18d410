//! The models and sounds that a level's behaviours, triggers and scripts can bring into play.

use std::collections::BTreeSet;

use ridgeline_formats::{
    AssetPath,
    assets::AssetKind,
    project::{
        Level, Visit,
        definitions::DefKind,
        object::{Object, ObjectKind},
    },
};
use ridgeline_sim::World;

#[derive(Clone, Default)]
pub(super) struct UnplacedAssets {
    pub(super) models: BTreeSet<AssetPath>,
    pub(super) sounds: BTreeSet<AssetPath>,
}

impl UnplacedAssets {
    pub(super) fn of(level: &Level, world: &World) -> Self {
        let definitions = world.definitions();
        let (mut names, mut paths) = (level.triggers.names(), level.scripts.asset_paths());
        names.extend(level.scripts.names());
        let is_enemy = |object: &Object| matches!(object.kind, ObjectKind::Enemy(_));
        for object in level.objects.values().filter(|object| object.has_logic() || is_enemy(object)) {
            names.extend(object.names());
            paths.extend(object.behaviours.asset_paths().into_iter().chain(object.scripts.asset_paths()));
        }
        // Any weapon may have been carried in from another level.
        for scripts in definitions.weapons.values().map(|weapon| &weapon.scripts).chain([&definitions.player.scripts]) {
            names.extend(scripts.names());
            paths.extend(scripts.asset_paths());
        }

        let (mut found, mut enemies) = (Self::default(), BTreeSet::new());
        // A script may name an enemy, whose own script names another.
        loop {
            for (kind, path) in BTreeSet::from_iter(paths.drain(..)) {
                if let Some(script) = world.script(&path) {
                    names.extend(definitions.names_among(script.literals()));
                    // Another kind of file may be music, which is streamed.
                    found
                        .sounds
                        .extend(script.literals().map(AssetPath::from).filter(|path| path.extension() == "wav"));
                } else if kind == AssetKind::Model {
                    found.models.insert(path);
                } else if kind == AssetKind::Sound {
                    found.sounds.insert(path);
                }
            }
            let reached = definitions.reachable_from(names.iter().cloned());
            for (_, name) in reached.into_iter().filter(|(kind, _)| *kind == DefKind::Enemy) {
                if let Some(enemy) = definitions.enemies.get(&name).filter(|_| enemies.insert(name)) {
                    paths.extend(enemy.asset_paths());
                }
            }
            if paths.is_empty() {
                return found;
            }
        }
    }
}
