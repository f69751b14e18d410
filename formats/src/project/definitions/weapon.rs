//! The player's weapons, and the shots that they share with enemies.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::DamageKind;
use crate::{
    AssetPath,
    project::{Colour, script::AttachedScript},
    text::is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "WeaponKind", default, deny_unknown_fields)]
pub struct WeaponConfig {
    pub title: String,
    /// The number key that selects it. Weapons that share one take turns.
    pub slot: u8,
    /// Seen in the player's hands.
    pub model: AssetPath,
    /// Places the model before the eye: +X is right, +Y up and -Z ahead.
    pub offset: Vec3,
    /// Degrees of pitch, yaw and roll.
    pub rotation: Vec3,
    pub scale: f32,
    /// Mirrors the model into the other hand.
    pub mirrored: bool,
    /// The vertical field of view that it is drawn with, in degrees.
    pub field_of_view: f32,
    /// In the model's space. When absent, its first attachment or else its foremost point.
    pub muzzle: Option<Vec3>,
    pub shot: Shot,
    /// Seconds from one shot to the next.
    pub interval: f32,
    /// Keeps firing while the button is held.
    pub automatic: bool,
    /// A name in `Definitions::ammunition`. None needs none.
    pub ammunition: Option<String>,
    /// Shots between reloads. None never reloads.
    pub magazine: Option<u32>,
    pub reload_seconds: f32,
    pub draw_seconds: f32,
    /// Degrees that a shot lifts the aim.
    pub recoil: f32,
    /// Metres within which enemies of ordinary hearing notice a shot.
    pub noise: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub charge: Option<Charge>,
    #[serde(skip_serializing_if = "is_default")]
    pub second_fire: Option<SecondFire>,
    /// Magnifies the view by this much while the second fire's button is held, and narrows the spread alike.
    #[serde(skip_serializing_if = "is_default")]
    pub zoom: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub scripts: Vec<AttachedScript>,
    pub sounds: WeaponSounds,
}

impl Default for WeaponConfig {
    fn default() -> Self {
        Self {
            title: String::new(),
            slot: 1,
            model: AssetPath::default(),
            offset: Vec3::ZERO,
            rotation: Vec3::ZERO,
            scale: 1.0,
            mirrored: false,
            field_of_view: 55.0,
            muzzle: None,
            shot: Shot::default(),
            interval: 0.25,
            automatic: true,
            ammunition: None,
            magazine: None,
            reload_seconds: 1.5,
            draw_seconds: 0.35,
            recoil: 0.6,
            noise: 35.0,
            charge: None,
            second_fire: None,
            zoom: None,
            scripts: Vec::new(),
            sounds: WeaponSounds::default(),
        }
    }
}

/// The shot leaves when the button is let go, and is stronger the longer that was held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Charge {
    /// Until it is full.
    pub seconds: f32,
    /// Multiplies the damage when it is full.
    pub factor: f32,
}

impl Default for Charge {
    fn default() -> Self {
        Self { seconds: 1.0, factor: 3.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SecondFire {
    pub shot: Shot,
    /// Seconds until the next shot of either kind.
    pub interval: f32,
    pub automatic: bool,
    /// How much of the weapon's ammunition one shot takes.
    pub cost: u32,
    pub charge: Option<Charge>,
    pub sound: Option<AssetPath>,
}

impl Default for SecondFire {
    fn default() -> Self {
        let shot = Shot { pellets: 5, spread: 4.0, ..Shot::default() };
        Self { shot, interval: 0.8, automatic: false, cost: 3, charge: None, sound: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponSounds {
    pub fire: Option<AssetPath>,
    pub reload: Option<AssetPath>,
    pub empty: Option<AssetPath>,
    pub draw: Option<AssetPath>,
}

/// What one pull of a trigger, or one blow, does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shot {
    pub delivery: Delivery,
    /// For each pellet or projectile that hits.
    pub damage: f32,
    pub pellets: u32,
    /// Degrees from the aim to the edge of the cone that pellets fall in.
    pub spread: f32,
    /// Metres that a blow or a bullet reaches.
    pub range: f32,
    /// Metres a second given to a body of 80 kg.
    pub push: f32,
    /// Replaces the ordinary sound of an impact.
    pub hit_sound: Option<AssetPath>,
    /// The bodies that it passes through before one stops it.
    #[serde(skip_serializing_if = "is_default")]
    pub pierces: u32,
    /// Makes a bullet a beam.
    #[serde(skip_serializing_if = "is_default")]
    pub beam: Option<Beam>,
    #[serde(skip_serializing_if = "is_default")]
    pub burn: Option<Burn>,
    #[serde(skip_serializing_if = "is_default")]
    pub slow: Option<Slow>,
}

impl Shot {
    /// Of its direct hit.
    pub fn damage_kind(&self) -> DamageKind {
        match self.delivery {
            Delivery::Melee => DamageKind::Melee,
            Delivery::Hitscan if self.beam.is_some() => DamageKind::Beam,
            Delivery::Hitscan => DamageKind::Bullet,
            Delivery::Projectile(_) => DamageKind::Projectile,
            Delivery::Blast(_) => DamageKind::Blast,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Beam {
    pub colour: Colour,
    pub width: f32,
}

impl Default for Beam {
    fn default() -> Self {
        Self { colour: [90, 220, 255], width: 0.12 }
    }
}

/// Sets whoever is hit on fire.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Burn {
    /// For each second.
    pub damage: f32,
    pub seconds: f32,
}

impl Default for Burn {
    fn default() -> Self {
        Self { damage: 8.0, seconds: 3.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slow {
    /// The fraction of their speed that is left to whoever is hit.
    pub speed: f32,
    pub seconds: f32,
}

impl Default for Slow {
    fn default() -> Self {
        Self { speed: 0.4, seconds: 3.0 }
    }
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            delivery: Delivery::Hitscan,
            damage: 10.0,
            pellets: 1,
            spread: 0.0,
            range: 200.0,
            push: 0.0,
            hit_sound: None,
            pierces: 0,
            beam: None,
            burn: None,
            slow: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Delivery {
    Melee,
    Hitscan,
    Projectile(Projectile),
    /// Explodes at the attacker, who is not hurt by it.
    Blast(Explosion),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Projectile {
    pub model: Option<AssetPath>,
    pub speed: f32,
    /// The fraction of gravity that pulls it: 0 for a rocket, 1 for a grenade.
    pub gravity: f32,
    /// The fraction of speed that it keeps off a wall. None ends at the first touch.
    pub bounce: Option<f32>,
    /// Degrees a second at which it turns towards a foe ahead of it.
    #[serde(skip_serializing_if = "is_default")]
    pub homing: f32,
    /// Seconds until it ends by itself.
    pub fuse: f32,
    pub explosion: Option<Explosion>,
    /// Leaves smoke behind.
    pub trail: bool,
    pub glow: Option<Colour>,
    pub bounce_sound: Option<AssetPath>,
}

impl Default for Projectile {
    fn default() -> Self {
        Self {
            model: None,
            speed: 30.0,
            gravity: 0.0,
            bounce: None,
            homing: 0.0,
            fuse: 8.0,
            explosion: None,
            trail: false,
            glow: None,
            bounce_sound: None,
        }
    }
}

/// Damage and push fall evenly to nothing at the radius, and stop at cover.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Explosion {
    pub damage: f32,
    pub radius: f32,
    /// Metres a second given to a body of 80 kg.
    pub push: f32,
    pub sound: Option<AssetPath>,
}

impl Default for Explosion {
    fn default() -> Self {
        Self { damage: 100.0, radius: 5.0, push: 10.0, sound: None }
    }
}
