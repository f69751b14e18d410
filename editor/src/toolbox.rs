//! The tools, their settings, and which one is in hand.

use ridgeline_editor_core::{
    objects::Snap,
    tools::{Build, Place, Scatter, Sculpt, Tool, WaypointTool},
};

use crate::{
    brushes::{self, STRENGTHS},
    theme::icon,
};

pub(crate) const BRUSH_RADII: std::ops::RangeInclusive<f32> = 1.0..=128.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Move,
    Rotate,
    Scale,
    Build,
    Sculpt,
    Scatter,
    Waypoints,
    /// Entered by choosing an asset.
    Place,
}

impl Mode {
    pub(crate) fn icon_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => (icon::ARROWS_OUT_CARDINAL, "Move"),
            Self::Rotate => (icon::ARROW_CLOCKWISE, "Rotate"),
            Self::Scale => (icon::RESIZE, "Scale"),
            Self::Build => (icon::CUBE_TRANSPARENT, "Build"),
            Self::Sculpt => (icon::MOUNTAINS, "Sculpt"),
            Self::Scatter => (icon::TREE_EVERGREEN, "Scatter"),
            Self::Waypoints => (icon::PATH, "Waypoints"),
            Self::Place => (icon::PLUS_CIRCLE, "Place"),
        }
    }
}

#[derive(Default)]
pub(crate) struct Toolbox {
    pub mode: Mode,
    pub sculpt: Sculpt,
    pub scatter: Scatter,
    pub waypoints: WaypointTool,
    pub place: Option<Place>,
    pub build: Build,
    pub snap: Snap,
    pub local_axes: bool,
}

impl Toolbox {
    /// None in the modes that select and use the gizmo.
    pub(crate) fn tool(&mut self) -> Option<&mut dyn Tool> {
        match self.mode {
            Mode::Move | Mode::Rotate | Mode::Scale => None,
            Mode::Sculpt => Some(&mut self.sculpt),
            Mode::Build => Some(&mut self.build),
            Mode::Scatter => Some(&mut self.scatter),
            Mode::Waypoints => Some(&mut self.waypoints),
            Mode::Place => self.place.as_mut().map(|place| place as &mut dyn Tool),
        }
    }

    pub(crate) fn resize_brush(&mut self, factor: f32) {
        let size = match self.mode {
            Mode::Move | Mode::Rotate | Mode::Scale | Mode::Build | Mode::Place => {
                return self.snap.step_grid(factor > 1.0);
            }
            Mode::Scatter => &mut self.scatter.radius,
            Mode::Waypoints => &mut self.waypoints.paint.spacing,
            // Its limits depend on the terrain, and its slider keeps it within them.
            Mode::Sculpt => return self.sculpt.brush.radius *= factor,
        };
        *size = (*size * factor).clamp(*BRUSH_RADII.start(), *BRUSH_RADII.end());
    }

    pub(crate) fn strengthen_brush(&mut self, factor: f32) {
        match self.mode {
            Mode::Scatter => {
                self.scatter.density =
                    (self.scatter.density * factor).clamp(*Scatter::DENSITIES.start(), *Scatter::DENSITIES.end())
            }
            _ => {
                let strength = &mut self.sculpt.brush.strength;
                *strength = (*strength * factor).clamp(*STRENGTHS.start(), *STRENGTHS.end());
            }
        }
    }

    pub(crate) fn hint(&self) -> &'static str {
        match self.mode {
            Mode::Move | Mode::Rotate => {
                "Click or drag a box to select  ·  Shift adds, or drags a copy  ·  Ctrl inverts snapping  ·  F focuses  ·  Right button and WASD fly"
            }
            Mode::Scale => {
                "Drag a face of a shape or zone, or the gizmo of anything else  ·  Ctrl inverts snapping  ·  [ ] grid"
            }
            Mode::Build => {
                "Drag out a footprint; Shift sets its height  ·  Drag the dots to resize  ·  Click a picture to cover it  ·  [ ] grid"
            }
            Mode::Sculpt => brushes::hint(self.sculpt.brush.mode),
            Mode::Scatter if self.scatter.mix.is_empty() => {
                "Choose a plant or prop among the assets  ·  Shift erases scenery"
            }
            Mode::Scatter => {
                "Drag to scatter  ·  Ctrl+click mixes assets  ·  Shift erases them, Shift+Ctrl all scenery  ·  [ ] size  ·  - = density"
            }
            Mode::Waypoints => crate::waypoint_modes::hint(self.waypoints.mode()),
            Mode::Place => "Click to place  ·  Drag, or , and . to turn it  ·  Ctrl inverts snapping  ·  Esc when done",
        }
    }
}
