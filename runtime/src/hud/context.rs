use std::borrow::Cow;

use ridgeline_formats::player::options::{InputAction, Options};
use ridgeline_sim::{State, World, view::CameraView};

use crate::{input::bindings, render::Camera, ui::Canvas};

/// From the edge of the screen, in canvas units.
pub(super) const MARGIN: f32 = 34.0;

/// The game state that the HUD shows.
pub(crate) struct HudContext<'a> {
    pub(crate) world: &'a World,
    pub(crate) state: &'a State,
    pub(crate) eye: CameraView,
    /// As the frame was drawn, and how far it is between two ticks.
    pub(crate) camera: Camera,
    pub(crate) blend: f32,
    pub(crate) options: &'a Options,
    pub(crate) on_pad: bool,
    /// The player may not know the controls yet.
    pub(crate) first_level: bool,
}

impl HudContext<'_> {
    /// One of the designer's texts, in the player's language and with the values of the variables that it names.
    pub(super) fn text<'t>(&self, original: &'t str, canvas: &'t Canvas) -> Cow<'t, str> {
        self.state.with_variables(self.world, canvas.translate(original))
    }

    /// What to tell the player to press.
    pub(super) fn control(&self, action: InputAction, canvas: &Canvas) -> String {
        bindings::prompt(self.options, action, self.on_pad, &canvas.theme.language)
    }
}
