//! The rules for giving and taking items.

use ridgeline_formats::{
    player::save::Inventory,
    project::{
        Definitions,
        definitions::{AmmoConfig, Items, WeaponConfig},
        ranges::POINTS,
    },
};

use crate::{maths::clamp_or_min, world::World};

pub(crate) trait InventoryRules {
    fn at_start(world: &World, carried: Option<&Inventory>) -> Self;
    /// Removes what is no longer defined.
    fn retain_defined(&mut self, definitions: &Definitions);
    /// Whether any of it would fit.
    fn has_room_for(&self, items: &Items, definitions: &Definitions) -> bool;
    fn has(&self, items: &Items) -> bool;
    fn give(&mut self, items: &Items, definitions: &Definitions);
    /// All but health, which is taken as damage.
    fn take(&mut self, items: &Items, definitions: &Definitions);
    /// Loaded and spare together. None for a weapon that needs no ammunition.
    fn shots(&self, weapon: &WeaponConfig) -> Option<u32>;
    /// None for a weapon with no magazine.
    fn loaded(&self, name: &str, weapon: &WeaponConfig) -> Option<u32>;
    fn reload(&mut self, name: &str, weapon: &WeaponConfig);
}

fn capacity(definitions: &Definitions, ammunition: &str) -> u32 {
    definitions.ammunition.get(ammunition).map_or_else(|| AmmoConfig::default().most, |kind| kind.most)
}

fn count(inventory: &Inventory, ammunition: &str) -> u32 {
    inventory.ammunition.get(ammunition).copied().unwrap_or(0)
}

impl InventoryRules for Inventory {
    fn at_start(world: &World, carried: Option<&Inventory>) -> Self {
        let definitions = world.definitions();
        let mut inventory = Self::default();
        match (&world.loadout, carried) {
            (None, Some(carried)) => {
                inventory.clone_from(carried);
                inventory.keys.clear();
            }
            (loadout, _) => {
                let loadout = loadout.as_ref().unwrap_or(&definitions.player.loadout);
                inventory.give(loadout, definitions);
                inventory.held = loadout.weapons.last().cloned();
            }
        }
        inventory.variables = carried.map(|carried| carried.variables.clone()).unwrap_or_default();
        inventory.variables.retain(|name, _| definitions.variables.get(name).is_none_or(|it| it.lasts));
        inventory.retain_defined(definitions);
        if inventory.health <= 0.0 {
            inventory.health = definitions.player.health;
        }
        inventory
    }

    fn retain_defined(&mut self, definitions: &Definitions) {
        for points in [&mut self.health, &mut self.armour] {
            *points = clamp_or_min(*points, *POINTS.start(), *POINTS.end());
        }
        self.apply_renames(definitions);
        self.weapons.retain(|name, _| definitions.weapons.contains_key(name));
        self.held = self.held.take().filter(|name| self.weapons.contains_key(name));
    }

    fn has_room_for(&self, items: &Items, definitions: &Definitions) -> bool {
        let is_new = |name| definitions.weapons.contains_key(name) && !self.weapons.contains_key(name);
        let is_full = |name: &str| count(self, name) >= capacity(definitions, name);
        (items.health > 0.0 && self.health < definitions.player.health)
            || (items.armour > 0.0 && self.armour < definitions.player.most_armour)
            || items.weapons.iter().any(is_new)
            || items.ammunition.iter().any(|(name, &given)| given > 0 && !is_full(name))
            || !items.keys.is_empty()
            || *items == Items::default()
    }

    fn has(&self, items: &Items) -> bool {
        self.health >= items.health
            && self.armour >= items.armour
            && items.weapons.iter().all(|name| self.weapons.contains_key(name))
            && items.ammunition.iter().all(|(name, &needed)| count(self, name) >= needed)
            && items.keys.is_subset(&self.keys)
    }

    fn give(&mut self, items: &Items, definitions: &Definitions) {
        self.health = (self.health + items.health).min(definitions.player.health.max(self.health));
        self.armour = (self.armour + items.armour).min(definitions.player.most_armour.max(self.armour));
        for (name, &given) in &items.ammunition {
            self.ammunition
                .insert(name.clone(), count(self, name).saturating_add(given).min(capacity(definitions, name)));
        }
        for (name, weapon) in items.weapons.iter().filter_map(|name| definitions.weapons.get_key_value(name)) {
            if !self.weapons.contains_key(name) {
                self.weapons.insert(name.clone(), 0);
                self.reload(name, weapon);
            }
        }
        self.keys.extend(items.keys.iter().cloned());
    }

    fn take(&mut self, items: &Items, definitions: &Definitions) {
        self.armour = (self.armour - items.armour).max(0.0);
        for (name, held) in &mut self.ammunition {
            *held = held.saturating_sub(items.ammunition.get(name).copied().unwrap_or(0));
        }
        self.weapons.retain(|name, _| !items.weapons.contains(name));
        self.keys.retain(|name| !items.keys.contains(name));
        self.retain_defined(definitions);
    }

    fn shots(&self, weapon: &WeaponConfig) -> Option<u32> {
        weapon.ammunition.as_deref().map(|name| count(self, name))
    }

    fn loaded(&self, name: &str, weapon: &WeaponConfig) -> Option<u32> {
        // Another weapon may have fired the shots that this one was loaded with.
        let room = weapon.magazine?.min(self.shots(weapon).unwrap_or(u32::MAX));
        Some(room.min(*self.weapons.get(name)?))
    }

    fn reload(&mut self, name: &str, weapon: &WeaponConfig) {
        let full = weapon.magazine.unwrap_or(0).min(self.shots(weapon).unwrap_or(u32::MAX));
        if let Some(loaded) = self.weapons.get_mut(name) {
            *loaded = full;
        }
    }
}
