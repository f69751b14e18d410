//! Hashes what affects play, and nothing else: no names, text, textures, sounds or light.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    AssetPath,
    assets::AssetKind,
    player::save::LevelEntry,
    project::{
        Visit,
        definitions::{DefKind, Definition},
        story::Target,
        visit::{Field, ItemKind, NameKind, TextKind},
    },
    text::{compact, stable_hash},
};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::World;

/// Names are hashed by the order in which they are first met, so renaming changes nothing.
#[derive(Clone, Default)]
pub(super) struct GameplayHasher {
    hash: Xxh3,
    names: Vec<(NameKind, String)>,
    numbers: BTreeMap<(NameKind, String), usize>,
    /// Those that have been met, and are yet to be hashed.
    scripts: Vec<AssetPath>,
    /// The texts of scripts and their parameters, each with whether it has been hashed.
    script_texts: BTreeMap<String, bool>,
}

impl GameplayHasher {
    fn add(&mut self, value: &impl Serialize) {
        self.hash.update(compact(value).as_bytes());
    }

    fn number(&mut self, kind: NameKind, name: &str) -> usize {
        *self.numbers.entry((kind, name.into())).or_insert_with(|| {
            self.names.push((kind, name.into()));
            self.names.len()
        })
    }

    fn gameplay<T: Visit>(&mut self, value: &T) -> T {
        value.mapped(|field| match field {
            Field::Name(kind, name) => *name = self.number(kind, name).to_string(),
            Field::Asset(AssetKind::Script, file) => self.scripts.push(std::mem::take(file)),
            Field::Text(TextKind::Script, text) => _ = self.script_texts.entry(text.clone()).or_default(),
            other => other.clear_unless_gameplay(),
        })
    }

    fn add_gameplay(&mut self, value: &(impl Visit + Serialize)) {
        let value = self.gameplay(value);
        self.add(&value);
    }
}

/// A hash of one definition, or of a part of one, with the names that it holds.
pub(super) fn gameplay_hash(value: &(impl Visit + Serialize)) -> u64 {
    stable_hash(&value.mapped(|field| field.clear_unless_gameplay()))
}

impl World {
    /// Of all that can affect any run through the level.
    pub fn content_hash(&self) -> u64 {
        self.hash_with(&self.definitions().weapons, &self.definitions().ammunition)
    }

    /// Of all that can affect a run that begins so. Saves and replays hold this.
    pub fn run_hash(&self, progress: &LevelEntry) -> u64 {
        let mut carried = progress.inventory.clone().unwrap_or_default();
        carried.apply_renames(self.definitions());
        carried.weapons.retain(|name, _| self.definitions().weapons.contains_key(name));
        self.hash_with(&carried.weapons, &carried.ammunition)
    }

    fn hash_with<W, A>(&self, weapons: &BTreeMap<String, W>, ammunition: &BTreeMap<String, A>) -> u64 {
        let (mut hasher, definitions) = (self.hash.get_or_init(|| self.hash_level()).clone(), self.definitions());
        hasher.add_gameplay(&definitions.player);
        hasher.add(&definitions.difficulties);
        let carried = weapons.keys().map(|name| (DefKind::Weapon, name));
        for (category, name) in carried.chain(ammunition.keys().map(|name| (DefKind::Ammunition, name))) {
            hasher.number(NameKind::Definition(category), name);
        }
        // Each definition that is hashed may name more.
        let mut next = 0;
        self.hash_scripts(&mut hasher);
        while let Some((kind, name)) = hasher.names.get(next).cloned() {
            next += 1;
            if kind == NameKind::Variable && definitions.variables.get(&name).is_some_and(|it| it.lasts) {
                hasher.add(&next);
            }
            if let NameKind::Definition(category) = kind {
                self.hash_definition(&mut hasher, category, &name);
                self.hash_scripts(&mut hasher);
            }
        }
        hasher.hash.digest()
    }

    /// A script counts by its source, and by whatever its texts could name.
    fn hash_scripts(&self, hasher: &mut GameplayHasher) {
        for script in std::mem::take(&mut hasher.scripts).iter().filter_map(|file| self.scripts.get(file)) {
            hasher.add(&script.hash);
            script.literals().for_each(|text| _ = hasher.script_texts.entry(text.into()).or_default());
        }
        let unhashed = hasher.script_texts.iter_mut().filter(|(_, is_hashed)| !**is_hashed);
        let texts = Vec::from_iter(unhashed.map(|(text, is_hashed)| {
            *is_hashed = true;
            text.clone()
        }));
        for (kind, name) in self.definitions().names_among(texts.iter().map(String::as_str)) {
            hasher.number(kind, &name);
        }
        for text in texts {
            hasher.add(&Vec::from_iter(self.members(&Target::Group(text))));
        }
    }

    fn hash_definition(&self, hasher: &mut GameplayHasher, category: DefKind, name: &str) {
        let defs = &self.defs;
        match category.get(&defs.definitions, name) {
            Some(Definition::Weapon(kind)) => {
                hasher.add_gameplay(&kind);
                let weapon = defs.weapon_index(name).map(|index| &defs.weapons[index]);
                hasher.add(&weapon.map(|weapon| (weapon.muzzle, weapon.wind_up)));
            }
            Some(Definition::Enemy(kind)) => {
                hasher.add_gameplay(&kind);
                hasher.add(&defs.enemy_index(name).map(|index| defs.enemies[index].attacks_hash));
            }
            Some(Definition::Pickup(kind)) => hasher.add_gameplay(&kind),
            Some(Definition::Ammunition(kind)) => hasher.add_gameplay(&kind),
            // A key works by its name alone.
            Some(Definition::Key(_)) | None => {}
        }
    }

    fn hash_level(&self) -> GameplayHasher {
        let (mut hasher, terrain) = (GameplayHasher::default(), self.terrain());
        for tile in terrain.heights.region().tiles().points() {
            hasher.hash.update(terrain.heights.tile(tile).map(u16::to_le_bytes).as_flattened());
        }
        for (at, tile) in terrain.holes.tiles() {
            hasher.hash.update(at.map(|index| (index as u32).to_le_bytes()).as_flattened());
            hasher.hash.update(&**tile);
        }
        hasher.add(&(terrain.cell, terrain.range, self.ground.size, self.liquids.water));
        hasher.add_gameplay(&self.loadout);
        hasher.add_gameplay(&self.waypoints);
        hasher.add_gameplay(&self.links);
        hasher.add_gameplay(&self.routes);
        self.level_scripts.iter().for_each(|script| hasher.add_gameplay(script));

        let mut targets = BTreeSet::new();
        for (id, trigger) in &self.triggers {
            let trigger = hasher.gameplay(trigger);
            // Without the actions' ids, which only saved games use.
            hasher.add(&(id, &trigger.when, &trigger.conditions, &*trigger.actions, trigger.repeats));
            trigger.otherwise.iter().for_each(|action| hasher.add(action));
            trigger.inspect(|field| {
                if let Field::Reference(ItemKind::Object, id) = field {
                    targets.insert(*id);
                }
            });
        }
        let named = self.dynamic_ids.iter().map(|id| &self.entities[id].object).filter(|it| it.has_logic());
        for target in named.flat_map(|object| object.logic_targets()).chain(self.level_scripts.targets()) {
            match target {
                Target::Object(id) => _ = targets.insert(id),
                Target::Group(name) => _ = hasher.number(NameKind::Group, &name),
            }
        }
        for (id, entity) in &self.entities {
            let is_dynamic = self.dynamic_ids.contains(id);
            if !is_dynamic && entity.solid.is_none() && entity.pool.is_none() && !targets.contains(id) {
                continue;
            }
            // A group matters only to the triggers that name it.
            let object = entity.object.mapped(|field| {
                if let Field::Name(NameKind::Group, name) = field
                    && !(is_dynamic && hasher.numbers.contains_key(&(NameKind::Group, name.clone())))
                {
                    name.clear();
                }
            });
            hasher.add_gameplay(&object);
            // A toggle switches it, whatever its light is like.
            if is_dynamic && object.is_light_fitting() {
                hasher.add(&true);
            }
            hasher.add(&(id, entity.collider.as_ref().map(|it| (it.hash, it.bounds.min, it.bounds.max))));
        }
        hasher
    }
}
