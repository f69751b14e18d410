//! The scripts that a level and its definitions name, compiled.

use std::sync::Arc;

use ridgeline_formats::{AssetPath, assets::Assets, project::script::AttachedScript};

use super::World;
use crate::script::Script;

impl World {
    /// The level's own.
    pub fn set_scripts(&mut self, scripts: &[AttachedScript], assets: &Assets) {
        self.invalidate_caches();
        self.level_scripts = ridgeline_formats::project::Visit::clamped(&scripts.to_vec());
        self.load_scripts(scripts, assets);
    }

    /// Compiles again those whose files have changed.
    pub fn reload_scripts(&mut self, assets: &Assets) {
        self.invalidate_caches();
        Vec::from_iter(self.scripts.keys().cloned()).iter().for_each(|file| self.load_script(file, assets));
    }

    /// One that the level or the definitions name.
    pub fn script(&self, file: &AssetPath) -> Option<&Arc<Script>> {
        self.scripts.get(file)
    }

    pub(super) fn load_scripts(&mut self, attached: &[AttachedScript], assets: &Assets) {
        attached.iter().for_each(|it| self.load_script(&it.file, assets));
    }

    pub(super) fn load_definition_scripts(&mut self, assets: &Assets) {
        let defs = self.defs.clone();
        self.load_scripts(&defs.definitions.player.scripts, assets);
        defs.weapons.iter().for_each(|weapon| self.load_scripts(&weapon.kind.scripts, assets));
        defs.enemies.iter().for_each(|enemy| self.load_scripts(&enemy.kind.scripts, assets));
    }

    fn load_script(&mut self, file: &AssetPath, assets: &Assets) {
        let script = match assets.script(file) {
            Ok(source) if self.scripts.get(file).is_some_and(|known| Arc::ptr_eq(&known.source, &source)) => return,
            Ok(source) => Script::compile(file, source),
            Err(error) => Script::unreadable(file, error.cause),
        };
        self.scripts.insert(file.clone(), script.into());
    }
}
