//! Follows a name wherever it is used: through the definitions, the open level, and the levels and prefabs on disk.

use ridgeline_formats::{
    Result,
    prefab::Prefab,
    project::{
        Definitions, Level,
        definitions::Goods,
        object::{Kind, Object},
        story::Trigger,
    },
    source::Files,
    text,
};

use super::category::Category;
use crate::{
    document::{Document, LevelSettings, Transaction},
    story::{Operand, clauses},
};

/// Gives everything that is called `from` the name `to`. With none, lists drop it and the rest is left empty.
pub(super) struct Renaming<'a> {
    pub category: Category,
    pub from: &'a str,
    pub to: Option<&'a str>,
}

impl Renaming<'_> {
    fn name(&self, category: Category, name: &mut String) {
        if category == self.category && name == self.from {
            *name = self.to.unwrap_or_default().into();
        }
    }

    fn renamed(&self, category: Category, name: String) -> Option<String> {
        if category == self.category && name == self.from { self.to.map(String::from) } else { Some(name) }
    }

    fn list<L: Default + IntoIterator<Item = String> + FromIterator<String>>(&self, category: Category, names: &mut L) {
        *names = std::mem::take(names).into_iter().filter_map(|name| self.renamed(category, name)).collect();
    }

    fn goods(&self, Goods { weapons, ammunition, keys, health: _, armour: _ }: &mut Goods) {
        self.list(Category::Weapon, weapons);
        self.list(Category::Key, keys);
        let rounds = std::mem::take(ammunition).into_iter();
        ammunition.extend(rounds.filter_map(|(name, count)| Some((self.renamed(Category::Ammunition, name)?, count))));
    }

    /// Only the references. The definition itself keeps its name.
    pub(super) fn definitions(&self, definitions: &mut Definitions) {
        self.goods(&mut definitions.player.loadout);
        definitions.pickups.values_mut().for_each(|pickup| self.goods(&mut pickup.gives));
        definitions.enemies.values_mut().for_each(|enemy| self.list(Category::Pickup, &mut enemy.drops));
        for weapon in definitions.weapons.values_mut() {
            weapon.ammunition = weapon.ammunition.take().and_then(|name| self.renamed(Category::Ammunition, name));
        }
    }

    fn object(&self, object: &mut Object) {
        match &mut object.kind {
            Kind::Enemy(enemy) => self.name(Category::Enemy, &mut enemy.kind),
            Kind::Pickup(pickup) => self.name(Category::Pickup, &mut pickup.kind),
            Kind::Prop(prop) => {
                if let Some(motion) = &mut prop.motion {
                    motion.key = motion.key.take().and_then(|key| self.renamed(Category::Key, key));
                }
                prop.breakable.iter_mut().for_each(|breakable| self.list(Category::Pickup, &mut breakable.drops));
            }
            _ => {}
        }
    }

    pub(super) fn level(&self, level: &mut Level) {
        level.loadout.iter_mut().for_each(|loadout| self.goods(loadout));
        level.objects.values_mut().for_each(|object| self.object(object));
        for operand in operands(level) {
            if let Operand::Goods(goods) = operand {
                self.goods(goods);
            }
        }
    }
}

pub(super) fn operands(level: &mut Level) -> impl Iterator<Item = Operand<'_>> {
    level.triggers.values_mut().flat_map(|trigger: &mut Trigger| clauses(trigger)).flat_map(|(_, it)| it.operands)
}

/// The levels of a game after one change to them all.
pub(super) struct Mended {
    open: Level,
    /// The new text of each other level and each prefab that changed.
    others: Files,
    /// The names of the levels that changed.
    pub changed: Vec<String>,
}

impl Mended {
    /// Fails, before anything has changed, if one of the levels can't be read.
    pub(super) fn new(document: &Document, change: impl Fn(&mut Level)) -> Result<Self> {
        let mut mended = Self { open: document.level().clone(), others: Files::new(), changed: Vec::new() };
        for name in &document.project().game.levels {
            let differs = if name == document.level_name() {
                change(&mut mended.open);
                mended.open != *document.level()
            } else {
                mended.others.extend(rewrite(document, name, &change)?);
                mended.others.contains_key(&text_file(name))
            };
            mended.changed.extend(differs.then(|| name.clone()));
        }
        let source = document.source();
        // A prefab that can't be read can't be placed either, so it is no reason to refuse.
        for path in Prefab::list(&*source) {
            let Ok(before) = source.read(&path).and_then(|bytes| Prefab::read(&path, &bytes)) else { continue };
            let mut piece =
                Level { objects: before.objects.clone(), triggers: before.triggers.clone(), ..Level::default() };
            change(&mut piece);
            let after = Prefab { objects: piece.objects, triggers: piece.triggers, ..before.clone() };
            if after != before {
                mended.others.insert(path.to_string(), after.to_bytes(&path)?);
            }
        }
        Ok(mended)
    }

    pub(super) fn apply(self, edit: &mut Transaction) {
        edit.set_settings(LevelSettings::of(&self.open));
        self.open.objects.into_iter().for_each(|(id, object)| edit.set_object(id, Some(object)));
        self.open.triggers.into_iter().for_each(|(id, trigger)| edit.set_trigger(id, Some(trigger)));
        self.others.into_iter().for_each(|(path, bytes)| edit.set_file(&path, Some(bytes)));
    }
}

pub(super) fn text_file(level: &str) -> String {
    format!("levels/{level}/level.ron")
}

/// A level that is not open, without its terrain's images, which can take seconds to decode.
pub(super) fn read_text(document: &Document, name: &str) -> Result<Level> {
    text::read(&text_file(name), &document.source().read(&text_file(name))?)
}

pub(super) fn write_text(level: &Level, name: &str) -> Result<(String, Vec<u8>)> {
    Ok((text_file(name), text::write(&text_file(name), level, 2)?))
}

fn rewrite(document: &Document, name: &str, change: impl Fn(&mut Level)) -> Result<Option<(String, Vec<u8>)>> {
    let before = read_text(document, name)?;
    let mut after = before.clone();
    change(&mut after);
    (after != before).then(|| write_text(&after, name)).transpose()
}
