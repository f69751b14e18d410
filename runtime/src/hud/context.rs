use ridgeline_formats::player::options::{InputAction, Options};
use ridgeline_sim::{State, World, view::CameraView};

use crate::{input::bindings, ui::Canvas};

/// From the edge of the screen, in canvas units.
pub(super) const MARGIN: f32 = 34.0;

/// The game state that the HUD shows.
pub(crate) struct HudContext<'a> {
    pub(crate) world: &'a World,
    pub(crate) state: &'a State,
    pub(crate) eye: CameraView,
    pub(crate) options: &'a Options,
    pub(crate) on_pad: bool,
    /// The player may not know the controls yet.
    pub(crate) first_level: bool,
}

impl HudContext<'_> {
    /// What to tell the player to press.
    pub(super) fn control(&self, action: InputAction, canvas: &Canvas) -> String {
        bindings::prompt(self.options, action, self.on_pad, &canvas.theme.language)
    }
}
