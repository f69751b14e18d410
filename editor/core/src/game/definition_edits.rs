//! Adding, copying, renaming and deleting definitions. Each is one undo step, however many levels it touches.

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::import,
    project::{
        Definitions, Visit,
        definitions::{AmmoConfig, DefKind, Definition, EnemyConfig, Items, PickupConfig, WeaponConfig},
        visit::{Field, NameKind},
    },
};

use super::{model_fit, new_enemy, rewrite::LevelRewrite};
use crate::{
    Session,
    document::{Document, naming::unused_name},
};

const FILE: &str = "definitions.ron";

/// Adds a definition with working defaults, fitted to `model` if one is given. Returns its name.
pub fn add(session: &mut Session, category: DefKind, model: Option<&AssetPath>) -> Result<String> {
    let definitions = &session.document.project().definitions;
    let loaded = model.map(|path| session.assets().model(path)).transpose()?;
    let path = model.cloned().unwrap_or_default();
    let entry = match category {
        DefKind::Weapon => {
            let is_free = |slot: &u8| definitions.weapons.values().all(|weapon| weapon.slot != *slot);
            let mut kind = WeaponConfig { model: path, slot: (1..=9).find(is_free).unwrap_or(9), ..Default::default() };
            let gun = definitions.weapons.values().find(|other| other.shot.delivery == kind.shot.delivery);
            kind.sounds = gun.map(|gun| gun.sounds.clone()).unwrap_or_default();
            if let Some(model) = loaded {
                model_fit::weapon(&mut kind, &model);
            }
            Definition::Weapon(kind.into())
        }
        DefKind::Enemy if model.is_some() => return session.document.step("Add enemy", |it| new_enemy::add(it, &path)),
        DefKind::Enemy => {
            Definition::Enemy(EnemyConfig { attacks: vec![Default::default()], ..Default::default() }.into())
        }
        DefKind::Pickup => {
            let sound = definitions.pickups.values().find_map(|pickup| pickup.sound.clone());
            Definition::Pickup(PickupConfig { model: path, sound, spins: true, ..Default::default() })
        }
        DefKind::Key => Definition::Key(definitions.keys.values().next().cloned().unwrap_or_default()),
        DefKind::Ammunition => Definition::Ammunition(AmmoConfig::default()),
    };
    let wanted = model.map_or(category.noun(), import::display_name);
    Ok(insert(&mut session.document, &format!("Add {}", category.noun()), category, wanted, entry))
}

/// Returns the name of the copy.
pub fn copy(document: &mut Document, category: DefKind, name: &str) -> Option<String> {
    let entry = category.get(&document.project().definitions, name)?;
    Some(insert(document, &format!("Copy {name}"), category, name, entry))
}

fn insert(document: &mut Document, step: &str, category: DefKind, wanted: &str, mut entry: Definition) -> String {
    let mut definitions = document.project().definitions.clone();
    let name = unused_name(wanted, |name| category.get(&definitions, name).is_some());
    *entry.title_mut() = title_for(&name);
    entry.insert(&mut definitions, &name);
    document.step(step, |edit| edit.set_definitions(definitions));
    name
}

/// `rocket_launcher` as `Rocket launcher`.
pub fn title_for(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Also updates the references in every level, and the title if that was derived from the name.
pub fn rename(document: &mut Document, category: DefKind, from: &str, to: &str) -> Result<()> {
    let (mut definitions, to) = (document.project().definitions.clone(), to.trim());
    let Some(mut entry) = category.get(&definitions, from).filter(|_| from != to) else { return Ok(()) };
    if to.is_empty() {
        return Err(Error::new(FILE, "a name can't be empty"));
    }
    if category.get(&definitions, to).is_some() {
        return Err(Error::new(FILE, format!("another {} is called “{to}”", category.noun())));
    }
    let levels = LevelRewrite::new(document, |field| field.rename(NameKind::Definition(category), from, to))?;
    if *entry.title_mut() == title_for(from) {
        retitle_pickups(&mut definitions, category, from, &title_for(from), &title_for(to));
        *entry.title_mut() = title_for(to);
    }
    category.remove(&mut definitions, from);
    entry.insert(&mut definitions, to);
    definitions.record_rename(category, from, to);
    document.step(&format!("Rename {from}"), |edit| {
        edit.set_definitions(definitions);
        levels.apply(edit);
    });
    Ok(())
}

/// Takes it out of the loadout, pickups and drops that list it. One that a level uses is refused, since that level
/// might no longer be winnable, and so is ammunition that a weapon needs.
pub fn delete(document: &mut Document, category: DefKind, name: &str) -> Result<()> {
    let removal = |field: Field| field.rename(NameKind::Definition(category), name, "");
    let mut definitions = document.project().definitions.clone();
    let levels = LevelRewrite::new(document, removal)?.changed;
    let mut users: Vec<String> = levels.iter().map(|level| format!("the level “{level}”")).collect();
    let fires_it = |it: &WeaponConfig| category == DefKind::Ammunition && it.ammunition.as_deref() == Some(name);
    users.extend(definitions.weapons.iter().filter(|it| fires_it(it.1)).map(|it| format!("the weapon “{}”", it.0)));
    if !users.is_empty() {
        return Err(Error::new(FILE, format!("“{name}” is still used by {}", users.join(" and "))));
    }
    category.remove(&mut definitions, name);
    let definitions = definitions.mapped(removal);
    document.step(&format!("Delete {name}"), |edit| edit.set_definitions(definitions));
    Ok(())
}

/// Puts a weapon in the player's hands at the start of the game, or takes it away.
pub fn set_starts_with(definitions: &mut Definitions, name: &str, starts_with: bool) {
    let loadout = &mut definitions.player.loadout;
    loadout.weapons.retain(|weapon| weapon != name);
    // The last is the one that is held.
    loadout.weapons.extend(starts_with.then(|| name.to_owned()));
}

/// The pickup that gives this weapon, key or ammunition. If the game has none, one is added as an undo step.
pub fn pickup_for(document: &mut Document, category: DefKind, name: &str) -> Option<String> {
    let mut definitions = document.project().definitions.clone();
    if category == DefKind::Key {
        let pickup = crate::triggers::doors::pickup_for_key(&mut definitions, name);
        document.step("Add pickup", |edit| edit.set_definitions(definitions));
        return Some(pickup);
    }
    if let Some((pickup, _)) = definitions.pickups.iter().find(|(_, pickup)| gives(&pickup.gives, category, name)) {
        return Some(pickup.clone());
    }
    let weapon = definitions.weapons.get(name).filter(|_| category == DefKind::Weapon);
    let ammunition = if weapon.is_some() { weapon?.ammunition.as_deref() } else { Some(name) };
    let rounds = ammunition.and_then(|name| Some((name.into(), definitions.ammunition.get(name)?.most.div_ceil(4))));
    let weapons = Vec::from_iter(weapon.map(|_| name.to_owned()));
    let gives = Items { weapons, ammunition: rounds.into_iter().collect(), ..Items::default() };
    let is_alike = |other: &Items| other.weapons.len() == gives.weapons.len() && !other.ammunition.is_empty();
    let like = definitions.pickups.values().find(|pickup| is_alike(&pickup.gives)).cloned().unwrap_or_default();
    let model = weapon.map_or(like.model.clone(), |weapon| weapon.model.clone());
    let title = category.get(&definitions, name)?.title_mut().clone();
    let pickup = unused_name(name, |name| definitions.pickups.contains_key(name));
    definitions.pickups.insert(pickup.clone(), PickupConfig { title, gives, model, ..like });
    document.step("Add pickup", |edit| edit.set_definitions(definitions));
    Some(pickup)
}

/// Whether this weapon, key or ammunition is the main item of a pickup that gives these items.
fn gives(items: &Items, category: DefKind, name: &str) -> bool {
    match category {
        DefKind::Weapon => items.weapons.iter().any(|weapon| weapon == name),
        DefKind::Key => items.keys.contains(name),
        DefKind::Ammunition => items.weapons.is_empty() && items.ammunition.contains_key(name),
        DefKind::Enemy | DefKind::Pickup => false,
    }
}

fn retitle_pickups(definitions: &mut Definitions, category: DefKind, name: &str, from: &str, to: &str) {
    for pickup in definitions.pickups.values_mut().filter(|it| it.title == from && gives(&it.gives, category, name)) {
        pickup.title = to.into();
    }
}

/// Updates the pickups that shared a title or model with the item that they give, after that item has changed.
pub fn update_pickups(before: &Definitions, after: &mut Definitions) {
    for category in [DefKind::Weapon, DefKind::Key, DefKind::Ammunition] {
        for name in category.names(before) {
            if let Some((mut old, mut new)) = category.get(before, &name).zip(category.get(after, &name)) {
                retitle_pickups(after, category, &name, old.title_mut(), new.title_mut());
            }
        }
    }
    for (name, new) in &after.weapons {
        let Some(old) = before.weapons.get(name) else { continue };
        for pickup in after.pickups.values_mut().filter(|it| it.model == old.model && it.gives.weapons.contains(name)) {
            pickup.model.clone_from(&new.model);
        }
    }
}
