//! How an enemy takes damage, and what it does as its health falls.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{AssetPath, project::Colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    Melee,
    Bullet,
    Beam,
    Projectile,
    Blast,
    Fire,
    /// Falls, crushers and the like, which nothing resists.
    Other,
}

/// The fraction of each kind of damage that it ignores. At 1 it is immune, and at -1 it takes double.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resistances {
    pub melee: f32,
    pub bullets: f32,
    pub beams: f32,
    pub projectiles: f32,
    pub blasts: f32,
    pub fire: f32,
    /// Shortens the time for which it is slowed.
    pub slowing: f32,
}

impl Resistances {
    /// What damage of this kind is multiplied by.
    pub fn factor(&self, kind: DamageKind) -> f32 {
        1.0 - match kind {
            DamageKind::Melee => self.melee,
            DamageKind::Bullet => self.bullets,
            DamageKind::Beam => self.beams,
            DamageKind::Projectile => self.projectiles,
            DamageKind::Blast => self.blasts,
            DamageKind::Fire => self.fire,
            DamageKind::Other => 0.0,
        }
    }
}

/// A ball on its body. A hit there ignores its resistances.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeakPoint {
    /// From its feet: +X is right, +Y up and -Z ahead.
    pub offset: Vec3,
    pub radius: f32,
    /// Multiplies the damage.
    pub factor: f32,
    pub glow: Option<Colour>,
}

impl Default for WeakPoint {
    fn default() -> Self {
        Self { offset: Vec3::new(0.0, 1.2, 0.3), radius: 0.25, factor: 3.0, glow: Some([255, 140, 40]) }
    }
}

/// What happens when its health falls below a fraction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Phase {
    pub below: f32,
    /// A name in `Definitions::enemies`. It keeps the same fraction of its health.
    pub becomes: Option<String>,
    /// Kinds of enemy that appear round it.
    pub summons: Vec<String>,
    pub sound: Option<AssetPath>,
}

impl Default for Phase {
    fn default() -> Self {
        Self { below: 0.5, becomes: None, summons: Vec::new(), sound: None }
    }
}
