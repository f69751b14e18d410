//! Snapping to the grid and to angles, and rounding.

use glam::Vec3;

/// Grid and angle snapping, for placing, moving, rotating and resizing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snap {
    pub enabled: bool,
    pub metres: f32,
    pub degrees: f32,
}

impl Default for Snap {
    fn default() -> Self {
        Self { enabled: true, metres: 0.5, degrees: 15.0 }
    }
}

impl Snap {
    pub const GRIDS: [f32; 8] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
    pub const ANGLES: [f32; 6] = [1.0, 5.0, 15.0, 30.0, 45.0, 90.0];

    /// As it is while Ctrl is, or is not, held.
    #[must_use]
    pub fn inverted_if(self, inverts: bool) -> Self {
        Self { enabled: self.enabled != inverts, ..self }
    }

    /// Goes to the next coarser grid, or the next finer.
    pub fn step_grid(&mut self, coarser: bool) {
        let mut grids = Self::GRIDS.into_iter();
        let next = if coarser { grids.find(|&it| it > self.metres) } else { grids.rfind(|&it| it < self.metres) };
        self.metres = next.unwrap_or(self.metres);
    }

    pub(crate) fn length(self, metres: f32) -> f32 {
        if self.enabled { round_to_step(metres, self.metres) } else { metres }
    }

    pub(crate) fn point(self, point: Vec3) -> Vec3 {
        point.map(|metres| self.length(metres))
    }

    pub(crate) fn angle(self, degrees: f32) -> f32 {
        round_to_step(degrees, if self.enabled { self.degrees } else { 1.0 })
    }
}

/// The nearest multiple of `step`. It is computed in `f64`, so that 3 steps of 0.1 are written as 0.3.
pub(crate) fn round_to_step(value: f32, step: f32) -> f32 {
    let steps_in_one = (1e6 / (f64::from(step) * 1e6).round()).min(1e6);
    // Adding zero turns -0 into 0.
    ((f64::from(value) * steps_in_one).round() / steps_in_one) as f32 + 0.0
}

/// Removes the floating-point error that rotation leaves on round numbers.
pub(crate) fn remove_float_noise(values: Vec3) -> Vec3 {
    values.map(|value| Some(round_to_step(value, 0.005)).filter(|round| (round - value).abs() < 2e-4).unwrap_or(value))
}
