//! Where sounds are heard from, and the space round that place.

use glam::Vec3;

use crate::platform::Placement;

/// Metres within which a sound is at full volume, and beyond which it is silent.
const FULL_VOLUME_DISTANCE: f32 = 5.0;
pub(super) const SILENT_DISTANCE: f32 = 160.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Listener {
    pub(crate) position: Vec3,
    pub(crate) right: Vec3,
    pub(crate) under_water: bool,
}

impl Listener {
    pub(super) fn placement(&self, position: Option<Vec3>) -> Placement {
        let offset = position.map_or(Vec3::ZERO, |position| position - self.position);
        let distance = offset.length();
        let gain = (FULL_VOLUME_DISTANCE / distance.max(FULL_VOLUME_DISTANCE)).powf(0.8)
            * (1.0 - distance / SILENT_DISTANCE).max(0.0);
        // A very near sound is heard in both ears.
        Placement { gain, panning: 0.85 * offset.dot(self.right) / distance.max(1.5) }
    }
}

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Acoustics {
    /// The gain of the reverb.
    pub(crate) echo: f32,
    /// From a cupboard to a hall.
    pub(crate) size: f32,
    /// How much the weather's sound is dulled.
    pub(crate) shelter: f32,
}
