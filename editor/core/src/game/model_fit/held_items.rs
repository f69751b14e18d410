//! What a character holds, by the names of the parts that follow its hands.

use ridgeline_formats::model::{BoneName, Mesh, Model, Side, split_words};

use super::has_word;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Melee,
    Ranged,
    Magic,
    /// Carried beside a weapon.
    Shield,
    Other,
}

/// Each matches the end of a word too, as in `greatsword` and `crossbow`.
const ITEMS: [(Item, &[&str]); 5] = [
    (Item::Shield, &["shield", "buckler", "book"]),
    (Item::Ranged, &["bow", "gun", "pistol", "rifle", "revolver", "blaster", "launcher", "smg", "sniper"]),
    (Item::Magic, &["wand", "staff"]),
    (
        Item::Melee,
        &["sword", "axe", "knife", "dagger", "mace", "hammer", "club", "spear", "katana", "scythe", "shovel"],
    ),
    (Item::Other, &["throwable", "grenade", "bomb", "mug", "torch", "potion"]),
];
/// A part with one of these words is a piece of something, and not a thing to choose.
const PIECES: [&str; 16] = [
    "blade", "hilt", "handle", "grip", "guard", "body", "barrel", "stock", "mag", "magazine", "scope", "slide",
    "string", "metal", "wood", "mat",
];

#[derive(Clone, Copy)]
pub(super) struct HeldItem<'a> {
    pub part: &'a str,
    pub item: Item,
    pub is_left: bool,
}

impl HeldItem<'_> {
    fn is_weapon(&self) -> bool {
        matches!(self.item, Item::Melee | Item::Ranged | Item::Magic)
    }
}

/// KayKit starts the names of such weapons, and of their clips, with `2H`.
pub(super) fn is_two_handed(name: &str) -> bool {
    name.to_lowercase().contains("2h")
}

/// In the file's order.
pub(super) fn find(model: &Model) -> Vec<HeldItem<'_>> {
    let in_hand = model.bones_from(BoneName::is_forearm_or_hand);
    let on_left = model.bones_from(|name| name.side == Some(Side::Left));
    let is_held = |mesh: &&Mesh| (0..mesh.uvs.len()).all(|at| mesh.main_bone(at).is_some_and(|bone| in_hand[bone]));
    let mut found: Vec<HeldItem> = Vec::new();
    for mesh in model.meshes.iter().filter(|mesh| mesh.visible).filter(is_held) {
        let words = split_words(&mesh.name);
        let is_named =
            |nouns: &[&str]| words.iter().any(|word| word != "elbow" && nouns.iter().any(|it| word.ends_with(it)));
        if let Some(&(item, _)) = ITEMS.iter().find(|(_, nouns)| is_named(nouns))
            && found.iter().all(|other| other.part != mesh.name)
        {
            found.push(HeldItem { part: &mesh.name, item, is_left: mesh.main_bone(0).is_some_and(|it| on_left[it]) });
        }
    }
    found
}

/// The first in its right hand, or else in its left.
pub(super) fn weapon(model: &Model) -> Option<HeldItem<'_>> {
    find(model).into_iter().filter(HeldItem::is_weapon).min_by_key(|weapon| weapon.is_left)
}

/// A file may put every choice of weapon in one hand. Gives the parts to hide so that one is left, with a shield.
pub(in crate::game) fn spare_items(model: &Model) -> Vec<String> {
    let mut items = find(model);
    items.retain(|item| !has_word(item.part, &PIECES));
    let in_left = items.iter().filter(|item| item.is_left).count();
    if in_left.max(items.len() - in_left) < 2 {
        return Vec::new();
    }
    let main = items.iter().min_by_key(|item| (!item.is_weapon(), item.is_left)).copied().unwrap_or(items[0]);
    let has_free_hand = main.item != Item::Ranged && !is_two_handed(main.part);
    let shield = items.iter().find(|item| has_free_hand && item.item == Item::Shield && item.is_left != main.is_left);
    let is_kept = |part: &str| part == main.part || shield.is_some_and(|shield| shield.part == part);
    items.iter().filter(|item| !is_kept(item.part)).map(|item| item.part.to_owned()).collect()
}
