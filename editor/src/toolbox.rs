//! The tools, their settings, and which one is in hand.

use ridgeline_editor_core::tools::{PaintWaypoints, Place, Scatter, Sculpt, Tool};
use ridgeline_formats::project::object::{Kind, Object};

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
    pub waypoints: PaintWaypoints,
    pub place: Option<Place>,
    pub snaps: bool,
    pub local_axes: bool,
}

impl Toolbox {
    /// Metres and degrees that snapping moves by.
    pub(crate) const GRID: f32 = 0.5;
    pub(crate) const ANGLE: f32 = 15.0;

    /// None in the modes that select and use the gizmo.
    pub(crate) fn tool(&mut self) -> Option<&mut dyn Tool> {
        match self.mode {
            Mode::Move | Mode::Rotate | Mode::Scale => None,
            Mode::Sculpt => Some(&mut self.sculpt),
            Mode::Scatter => Some(&mut self.scatter),
            Mode::Waypoints => Some(&mut self.waypoints),
            Mode::Place => self.place.as_mut().map(|place| place as &mut dyn Tool),
        }
    }

    /// Takes `object` in hand, to scatter if that tool is out and it can be, otherwise to place.
    pub(crate) fn choose(&mut self, object: Object) {
        let scatters = matches!(object.kind, Kind::Prop(_) | Kind::Billboard(_));
        if scatters {
            self.scatter.spacing =
                if matches!(object.kind, Kind::Prop(_)) { 5.0 } else { (object.scale.x * 0.9).max(1.0) };
            self.scatter.object = Some(object.clone());
        }
        if !(scatters && self.mode == Mode::Scatter) {
            (self.place, self.mode) = (Some(Place::new(object)), Mode::Place);
        }
    }

    pub(crate) fn resize_brush(&mut self, factor: f32) {
        let size = match self.mode {
            Mode::Scatter => &mut self.scatter.radius,
            Mode::Waypoints => &mut self.waypoints.spacing,
            // Its limits depend on the terrain, and its slider keeps it within them.
            Mode::Sculpt => return self.sculpt.brush.radius *= factor,
            _ => return,
        };
        *size = (*size * factor).clamp(*BRUSH_RADII.start(), *BRUSH_RADII.end());
    }

    pub(crate) fn strengthen_brush(&mut self, factor: f32) {
        match self.mode {
            Mode::Scatter => self.scatter.spacing = (self.scatter.spacing / factor).clamp(0.3, 50.0),
            _ => {
                let strength = &mut self.sculpt.brush.strength;
                *strength = (*strength * factor).clamp(*STRENGTHS.start(), *STRENGTHS.end());
            }
        }
    }

    pub(crate) fn hint(&self) -> &'static str {
        match self.mode {
            Mode::Move | Mode::Rotate | Mode::Scale => {
                "Click or drag a box to select  ·  Shift adds  ·  Ctrl inverts snapping  ·  F focuses  ·  Right button and WASD fly"
            }
            Mode::Sculpt => brushes::hint(self.sculpt.brush.mode),
            Mode::Scatter if self.scatter.object.is_none() => {
                "Choose a plant or prop among the assets  ·  Shift erases billboards"
            }
            Mode::Scatter => "Drag to scatter  ·  Shift erases  ·  [ ] size  ·  - = density",
            Mode::Waypoints => {
                "Drag to paint waypoints; enemies patrol those near them  ·  Shift erases  ·  [ ] spacing"
            }
            Mode::Place => "Click to place  ·  Drag to turn it  ·  Esc when done",
        }
    }
}
