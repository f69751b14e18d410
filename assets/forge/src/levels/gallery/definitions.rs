//! The blank project's definitions, with weapons and enemies that show what those can do.

use glam::Vec3;
use ridgeline_formats::project::{
    Credit, Definitions, Game, Project,
    definitions::{
        Beam, Burn, Charge, Delivery, EnemyConfig, Faction, Phase, PickupConfig, Projectile, Resistances, SecondFire,
        Shot, Slow, VariableConfig, WeakPoint, WeaponConfig,
    },
};

use super::rooms::{script, sound};
use crate::levels::tools::triggers::items;

pub(in crate::levels) fn project(blank: Project, levels: Vec<String>) -> Project {
    let game = Game {
        title: "Gallery".into(),
        tagline: "Each room shows one thing. Open it in the editor to see how.".into(),
        id: "ridgeline-gallery".into(),
        levels,
        ending: "Select anything that you saw, and the inspector shows how it is made.".into(),
        credits: vec![Credit { role: "Made with".into(), names: vec!["Ridgeline".into()] }],
        ..blank.game
    };
    let mut definitions = blank.definitions;
    definitions.player.loadout = items(&["wrench", "rifle"], &[("bullets", 240)]);
    add_weapons(&mut definitions);
    add_enemies(&mut definitions);
    definitions.variables.insert("visits".into(), VariableConfig { lasts: true, ..VariableConfig::default() });
    Project { game, definitions, imports: blank.imports }
}

fn add_weapons(definitions: &mut Definitions) {
    let like = |name: &str, title: &str, slot: u8| WeaponConfig {
        title: title.into(),
        slot,
        ..definitions.weapons[name].clone()
    };
    let beam = |colour, width| Some(Beam { colour, width });

    let mut lance = WeaponConfig {
        shot: Shot { damage: 25.0, pierces: 3, beam: beam([90, 200, 255], 0.06), ..Shot::default() },
        interval: 0.5,
        magazine: Some(8),
        charge: Some(Charge { seconds: 0.8, factor: 4.0 }),
        zoom: Some(3.0),
        ..like("rifle", "Lance", 6)
    };
    lance.sounds.fire = sound("beam");

    let near = Shot { damage: 2.0, range: 12.0, spread: 1.5, ..Shot::default() };
    let frost =
        Shot { beam: beam([190, 235, 255], 0.14), slow: Some(Slow { speed: 0.25, seconds: 4.0 }), ..near.clone() };
    let mut torch = WeaponConfig {
        shot: Shot { beam: beam([255, 130, 30], 0.14), burn: Some(Burn { damage: 15.0, seconds: 3.0 }), ..near },
        second_fire: Some(SecondFire {
            shot: frost,
            interval: 0.12,
            automatic: true,
            sound: sound("beam"),
            ..SecondFire::default()
        }),
        interval: 0.12,
        recoil: 0.0,
        ammunition: Some("bullets".into()),
        magazine: None,
        ..like("shotgun", "Torch", 7)
    };
    torch.sounds.fire = sound("sizzle");

    let mut seeker = like("rocket_launcher", "Seeker", 8);
    if let Delivery::Projectile(rocket) = &mut seeker.shot.delivery {
        (rocket.homing, rocket.speed) = (120.0, 18.0);
    }

    // Only the boss's script fires it.
    let model = Some("assets/weapons/bolt.3ds".into());
    let bolt = Projectile { model, speed: 8.0, fuse: 4.0, glow: Some([255, 90, 40]), ..Projectile::default() };
    let shot = Shot { delivery: Delivery::Projectile(bolt), damage: 8.0, ..Shot::default() };
    let ember = WeaponConfig { shot, ..like("rifle", "Ember", 9) };

    for (name, looks_like, weapon) in
        [("lance", "rifle", lance), ("torch", "shotgun", torch), ("seeker", "rocket_launcher", seeker)]
    {
        let gives = items(&[name], &[if name == "seeker" { ("rockets", 6) } else { ("bullets", 60) }]);
        let pickup = PickupConfig { title: weapon.title.clone(), gives, ..definitions.pickups[looks_like].clone() };
        definitions.pickups.insert(name.into(), pickup);
        definitions.weapons.insert(name.into(), weapon);
    }
    definitions.weapons.insert("ember".into(), ember);
}

fn add_enemies(definitions: &mut Definitions) {
    let like = |name: &str, title: &str| EnemyConfig { title: title.into(), ..definitions.enemies[name].clone() };
    let wild = EnemyConfig { side: Faction::Rival(1), jump_height: 1.5, ..like("stalker", "Wild stalker") };
    let dummy = EnemyConfig {
        sight_range: 0.0,
        hearing: 0.0,
        attacks: Vec::new(),
        walk_speed: 0.0,
        run_speed: 0.0,
        drops: Vec::new(),
        ..like("trooper", "Dummy")
    };
    let warden = like("warden", "The Overseer");
    let overseer = EnemyConfig {
        health: 600.0,
        attacks: warden.attacks[1..].to_vec(),
        resistances: Resistances { bullets: 0.4, blasts: 0.5, ..Resistances::default() },
        weak_points: vec![WeakPoint {
            offset: Vec3::new(0.0, 2.1, -0.8),
            radius: 0.35,
            factor: 2.0,
            ..WeakPoint::default()
        }],
        phases: vec![Phase { summons: vec!["stalker".into(); 2], sound: sound("warden_alert"), ..Phase::default() }],
        scripts: vec![script("spiral_boss")],
        ..warden
    };
    definitions.enemies.extend([("wild".into(), wild), ("dummy".into(), dummy), ("overseer".into(), overseer)]);
}
