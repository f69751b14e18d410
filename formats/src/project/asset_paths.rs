//! Every asset that definitions and levels name, so that an export packs just those.

use std::collections::BTreeSet;

use super::{
    definitions::{Definitions, Delivery, Effects, EnemySounds, Music, PlayerSounds, Shot, Sounds, WeaponSounds},
    level::Level,
    object::Kind,
    story::Action,
};
use crate::{AssetPath, path::AssetKind};

#[derive(Default)]
struct Named(BTreeSet<(AssetKind, AssetPath)>);

impl Named {
    fn add<'a>(&mut self, kind: AssetKind, paths: impl IntoIterator<Item = &'a AssetPath>) {
        self.0.extend(paths.into_iter().filter(|path| !path.is_empty()).map(|path| (kind, path.clone())));
    }

    fn sounds<const N: usize>(&mut self, sounds: [&Option<AssetPath>; N]) {
        self.add(AssetKind::Sound, sounds.into_iter().flatten());
    }

    fn music(&mut self, Music { calm, combat, ambience }: &Music) {
        self.sounds([calm, combat, ambience]);
    }

    fn shot(&mut self, shot: &Shot) {
        self.sounds([&shot.hit_sound]);
        match &shot.delivery {
            Delivery::Melee | Delivery::Hitscan => {}
            Delivery::Projectile(projectile) => {
                self.add(AssetKind::Model, &projectile.model);
                self.sounds([&projectile.bounce_sound]);
                self.add(AssetKind::Sound, projectile.explosion.iter().flat_map(|explosion| &explosion.sound));
            }
            Delivery::Blast(explosion) => self.sounds([&explosion.sound]),
        }
    }
}

impl Definitions {
    /// Sorted, and each named once.
    pub fn asset_paths(&self) -> Vec<(AssetKind, AssetPath)> {
        // Lists are taken apart in full, so that a new field can't be forgotten here.
        let mut named = Named::default();
        let PlayerSounds { footsteps, jump, land, hurt, death } = &self.player.sounds;
        named.add(AssetKind::Sound, footsteps);
        named.sounds([jump, land, hurt, death]);
        for weapon in self.weapons.values() {
            let WeaponSounds { fire, reload, empty, draw } = &weapon.sounds;
            named.add(AssetKind::Model, [&weapon.model]);
            named.sounds([fire, reload, empty, draw]);
            named.shot(&weapon.shot);
        }
        for enemy in self.enemies.values() {
            let EnemySounds { alert, pain, death, footstep } = &enemy.sounds;
            named.add(AssetKind::Model, [&enemy.model]);
            named.sounds([alert, pain, death, footstep]);
            for attack in &enemy.attacks {
                named.sounds([&attack.sound]);
                named.shot(&attack.shot);
            }
        }
        for pickup in self.pickups.values() {
            named.add(AssetKind::Model, [&pickup.model]);
            named.sounds([&pickup.sound]);
        }
        let Effects { flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash } = &self.effects;
        let effects = [flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash];
        let icons = self.ammunition.values().map(|kind| &kind.icon).chain(self.keys.values().map(|kind| &kind.icon));
        named.add(AssetKind::Picture, icons.chain(effects).chain([&self.icons.health, &self.icons.armour]).flatten());
        let Sounds { impact, impact_flesh, hit_marker, splash, door, locked, switch, objective, dialogue, win } =
            &self.sounds;
        named.sounds([impact, impact_flesh, hit_marker, splash, door, locked, switch, objective, dialogue, win]);
        named.music(&self.music);
        named.0.into_iter().collect()
    }
}

impl Level {
    /// Sorted, and each named once. The assets of enemies and pickups are listed by the definitions.
    pub fn asset_paths(&self) -> Vec<(AssetKind, AssetPath)> {
        let mut named = Named::default();
        named.add(AssetKind::Sky, &self.environment.sky);
        named.add(AssetKind::Picture, self.terrain.layers.iter().map(|layer| &layer.picture));
        named.music(&self.music);
        for object in self.objects.values() {
            match &object.kind {
                Kind::Prop(prop) => {
                    match &prop.shape {
                        Some(shape) => named.add(AssetKind::Picture, [&shape.picture]),
                        None => named.add(AssetKind::Model, [&prop.model]),
                    }
                    named.add(AssetKind::Sound, prop.motion.iter().flat_map(|motion| &motion.sound));
                    if let Some(breakable) = &prop.breakable {
                        named.sounds([&breakable.sound]);
                        named.add(AssetKind::Sound, breakable.explosion.iter().flat_map(|explosion| &explosion.sound));
                    }
                }
                Kind::Billboard(billboard) => named.add(AssetKind::Picture, [&billboard.picture]),
                _ => {}
            }
        }
        for action in self.triggers.values().flat_map(|trigger| &trigger.actions) {
            match action {
                Action::Say(line) => named.sounds([&line.voice]),
                Action::Sound { sound, .. } => named.add(AssetKind::Sound, [sound]),
                Action::Music(music) => named.music(music),
                Action::Explode { explosion, .. } => named.sounds([&explosion.sound]),
                _ => {}
            }
        }
        named.0.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text;

    fn names(paths: Vec<(AssetKind, AssetPath)>) -> String {
        paths.iter().map(|(_, path)| &**path).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn assets_that_only_a_projectile_or_a_trigger_names_are_listed() {
        let definitions = br#"(enemies: {"boss": (model: "a", attacks: [(sound: "c", shot: (delivery:
            Projectile(model: "b", explosion: (sound: "d"))))])}, weapons: {"bare": ()})"#;
        assert_eq!(names(text::read::<Definitions>("", definitions).unwrap().asset_paths()), "a b c d");

        let level = br#"(objects: {1: (position: (0, 0, 0), kind: Prop(model: "a", motion: (sound: "b")))},
            triggers: {2: (when: Used(1), conditions: [Not(Gone(Group("g")))], actions: [Say(text: "", voice: "c"),
            Music(calm: "d"), Explode(at: 1, explosion: (sound: "e")), Sound(sound: "b"), Open(Object(1))])})"#;
        let level: Level = text::read("", level).unwrap();
        assert_eq!(names(level.asset_paths()), "a b c d e");
        assert_eq!(text::read::<Level>("", &text::write("", &level, 2).unwrap()).unwrap(), level);
    }
}
