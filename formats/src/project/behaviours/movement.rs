//! Behaviours that move whoever touches them.

use glam::Vec3;

use super::setting::settings;
use crate::{AssetPath, project::ranges};

settings! {
    /// Sends whoever touches it to its exit.
    Teleporter {
        to: Vec3 = Vec3::new(0.0, 0.0, -10.0) => Point("Exit"),
        /// The way that they face at the exit, from the way that this faces.
        facing: f32 = 0.0 => Number("Facing", ranges::TURN, "°"),
        /// Characters go through it too, and plan their way by it.
        enemies: bool = true => Toggle("Enemies too"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Throws whoever touches it in an arc, to land unhurt.
    JumpPad {
        to: Vec3 = Vec3::new(0.0, 0.0, -10.0) => Point("Lands at"),
        /// How far the top of the arc is above its higher end.
        height: f32 = 4.0 => Number("Height", ranges::ARC_HEIGHT, " m"),
        /// Characters are thrown too, and plan their way by it.
        enemies: bool = true => Toggle("Enemies too"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Carries whoever stands on it.
    Conveyor {
        velocity: Vec3 = Vec3::new(0.0, 0.0, -3.0) => Velocity("Carries at"),
    }

    /// Blows whoever is in it along, on the ground or in the air. It can lift them.
    Wind {
        velocity: Vec3 = Vec3::new(0.0, 0.0, -4.0) => Velocity("Blows at"),
    }
}
