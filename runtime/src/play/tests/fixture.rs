//! A campaign of two flat levels. The player starts facing north, with the exit eight metres ahead.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use ridgeline_formats::{
    assets::Assets,
    import_settings::ImportSettings,
    io::source::Files,
    project::{
        Credit, Id, Level, Project,
        definitions::{AmmoConfig, Attack, EnemyConfig, Items, KeyConfig, Music, PickupConfig, WeaponConfig},
        object::{Enemy, Object, ObjectKind},
        story::{Action, Trigger, TriggerEvent},
    },
};

use crate::audio::test_backend::tone;

pub(super) const TITLE_HERTZ: f32 = 200.0;
pub(super) const CALM_HERTZ: f32 = 500.0;
pub(super) const COMBAT_HERTZ: f32 = 900.0;
pub(super) const SHOT_HERTZ: f32 = 3000.0;

pub(super) struct Fixture {
    pub(super) project: Project,
    pub(super) assets: Files,
    pub(super) levels: BTreeMap<&'static str, Level>,
}

impl Fixture {
    pub(super) fn new() -> Self {
        let mut project = Project::default();
        let game = &mut project.game;
        (game.title, game.ending, game.levels) =
            ("Dust".into(), "The dust settled.".into(), vec!["one".into(), "two".into()]);
        game.credits.push(Credit { role: "Design".into(), names: vec!["The designer".into()] });
        game.theme.music = Some("title".into());
        let credited =
            ImportSettings { author: "The modeller".into(), licence: "CC BY 4.0".into(), ..Default::default() };
        project.imports.insert("assets/jeep.3ds".into(), credited);

        let definitions = &mut project.definitions;
        definitions.music = Music { calm: Some("calm".into()), combat: Some("combat".into()), ambience: None };
        definitions.ammunition.insert("bullets".into(), AmmoConfig::default());
        let weapon = |title: &str, slot| WeaponConfig { title: title.into(), slot, ..Default::default() };
        let mut rifle = WeaponConfig { ammunition: Some("bullets".into()), magazine: Some(10), ..weapon("Rifle", 2) };
        rifle.sounds.fire = Some("shot".into());
        definitions.weapons.insert("rifle".into(), rifle);
        definitions.weapons.insert("pistol".into(), weapon("Pistol", 1));
        let loadout = &mut definitions.player.loadout;
        (loadout.weapons, loadout.ammunition) =
            (vec!["pistol".into(), "rifle".into()], [("bullets".into(), 50)].into());
        let attacks = vec![Attack::default()];
        let guard = EnemyConfig { title: "Guard".into(), health: 500.0, boss: true, attacks, ..Default::default() };
        definitions.enemies.insert("guard".into(), guard);
        definitions.keys.insert("red".into(), KeyConfig { title: "Red key".into(), icon: None });
        let gives = Items { keys: ["red".into()].into(), ..Default::default() };
        definitions.pickups.insert("key".into(), PickupConfig { title: "Red key".into(), gives, ..Default::default() });

        let level = |title: &str| Level { title: title.into(), ..Default::default() };
        let first = Level { briefing: "Cross the plain.".into(), ..level("The Plain") };
        let sounds = [("title", TITLE_HERTZ), ("calm", CALM_HERTZ), ("combat", COMBAT_HERTZ), ("shot", SHOT_HERTZ)];
        let assets = sounds.map(|(name, hertz)| (name.into(), tone(hertz))).into();
        let mut fixture = Self { project, assets, levels: [("one", first), ("two", level("The Fort"))].into() };
        for name in ["one", "two"] {
            fixture.place(name, ObjectKind::Start, 0.0, 0.0);
            fixture.place(name, ObjectKind::Exit, 0.0, 8.0).scale = Vec3::splat(2.0);
        }
        fixture
    }

    pub(super) fn level(&mut self, name: &str) -> &mut Level {
        self.levels.get_mut(name).unwrap()
    }

    /// Puts an object on the ground, so many metres east and north of the start.
    pub(super) fn place(&mut self, name: &str, kind: ObjectKind, east: f32, north: f32) -> &mut Object {
        let level = self.level(name);
        let (x, z) = (level.terrain.size().x * 0.5 + east, level.terrain.size().y * 0.5 - north);
        let object = Object::new(kind, Vec3::new(x, level.terrain.height_at(x, z), z));
        let id = Id(level.last_id().0 + 1);
        level.objects.entry(id).or_insert(object)
    }

    /// The guard faces the start.
    pub(super) fn guard(&mut self, name: &str, east: f32, north: f32) {
        let guard =
            self.place(name, ObjectKind::Enemy(Enemy { kind: "guard".into(), ..Default::default() }), east, north);
        guard.rotation.y = east.atan2(-north).to_degrees();
    }

    pub(super) fn trigger(&mut self, name: &str, when: TriggerEvent, actions: Vec<Action>) {
        let level = self.level(name);
        let trigger = Trigger { when, actions: actions.into(), ..Default::default() };
        level.triggers.insert(Id(level.last_id().0 + 1), trigger);
    }

    pub(super) fn load_assets(&self) -> Arc<Assets> {
        Arc::new(Assets::new(Arc::new(self.files()), Default::default()))
    }

    pub(super) fn files(&self) -> Files {
        let mut files = self.assets.clone();
        files.extend(self.levels.iter().flat_map(|(name, level)| level.to_files(name).unwrap()));
        files
    }
}
