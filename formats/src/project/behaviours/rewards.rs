//! Behaviours that give the player something, or tell them something.

use serde::{Deserialize, Serialize};

use super::setting::settings;
use crate::{
    AssetPath,
    project::{ranges, visit::TextKind},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PowerUpEffect {
    /// Multiplies the damage that the player deals.
    #[default]
    Damage,
    Speed,
    /// Multiplies the height of a jump.
    Jump,
    /// Divides the damage that the player takes.
    Protection,
    /// Its strength is health a second.
    Regeneration,
}

settings! {
    /// Counts in the level's summary once it is found. A door with this gives no prompt.
    Secret {
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Adds to the score when it is collected, killed, broken or entered.
    Score {
        points: i32 = 100 => Whole("Points"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Makes the player stronger for a while when it is collected.
    PowerUp {
        effect: PowerUpEffect = PowerUpEffect::Damage => Effect("Effect"),
        /// A multiplier, or for regeneration the health a second.
        strength: f32 = 3.0 => Number("Strength", ranges::POWER_UP, ""),
        seconds: f32 = 20.0 => Number("Lasts", ranges::DURATION, " s"),
        /// Shown while it lasts.
        title: String = "Power-up".into() => Text("Title", TextKind::Label),
        /// Otherwise it is gone for good.
        returns_after: Option<f32> = None => OptionalSeconds("Returns after"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// A page that the player can read.
    Note {
        title: String = String::new() => Text("Title", TextKind::Label),
        text: String = "Write the note here.".into() => Text("Text", TextKind::Note),
    }

    /// Shows a few words above it, while it is in sight.
    Sign {
        text: String = "Sign".into() => Text("Text", TextKind::Label),
        range: f32 = 15.0 => Number("Seen within", ranges::DISTANCE, " m"),
    }
}
