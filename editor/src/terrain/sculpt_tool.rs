//! The Sculpt tool: its brushes' hints and settings.

use eframe::egui::{SliderClamping, Widget};
use ridgeline_editor_core::terrain::{Brush, Sculpt, SculptMode};

use crate::base::prelude::*;

pub(crate) const SCULPT: ToolDef =
    ToolDef { panel: Some(Tab::Terrain), ..ToolDef::new("sculpt", icon::MOUNTAINS, "Sculpt", Key::T) };
const STRENGTHS: RangeInclusive<f32> = 0.02..=1.0;

impl ToolUi for Sculpt {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self)
    }

    fn hint(&self, editor: &EditorContext) -> &'static str {
        let is_absent = editor.session.document.level().terrain.is_absent;
        if is_absent { "This level has no terrain to sculpt" } else { hint(self.brush.mode) }
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        match &editor.session.document.level().terrain {
            terrain if terrain.is_absent => _ = editor.actions.button(ui, TerrainAction::Add),
            terrain => settings(ui, &mut self.brush, terrain),
        }
    }

    /// Its limits depend on the terrain, and its slider keeps it within them.
    fn scale_size(&mut self, factor: f32, _: &mut Snap) {
        self.brush.radius *= factor;
    }

    fn scale_strength(&mut self, factor: f32) {
        scale_within(&mut self.brush.strength, factor, STRENGTHS);
    }
}

pub(super) fn hint(mode: SculptMode) -> &'static str {
    macro_rules! with_keys {
        ($use:literal) => {
            concat!($use, "  ·  Ctrl smooths  ·  [ ] size  ·  - = strength  ·  Esc cancels a stroke")
        };
    }
    match mode {
        SculptMode::Raise => with_keys!("Drag to raise the ground  ·  Shift lowers"),
        SculptMode::Lower => with_keys!("Drag to lower the ground  ·  Shift raises"),
        SculptMode::Smooth => "Drag to even out bumps  ·  [ ] size  ·  - = strength  ·  Esc cancels a stroke",
        SculptMode::Flatten => with_keys!("Drag to level the ground at the height first clicked"),
        SculptMode::SetHeight => with_keys!("Drag to bring the ground to one height  ·  Shift and a click picks it"),
        SculptMode::Ramp => "Drag from one end of a ramp to the other  ·  Green can be walked up  ·  [ ] width",
        SculptMode::Noise => with_keys!("Drag to roughen the ground  ·  Shift inverts"),
        SculptMode::Terrace => with_keys!("Drag to cut a slope into level steps"),
        SculptMode::Erode => with_keys!("Drag to let rain cut gullies and fill hollows"),
        SculptMode::Holes => "Drag to cut a way into a cave or cellar  ·  Shift fills it in  ·  [ ] size",
        SculptMode::Paint => with_keys!("Drag to paint the chosen layer  ·  Shift wipes paint away"),
    }
}

fn labelled(ui: &mut Ui, name: &str, control: impl Widget) {
    let label = ui.weak(name);
    ui.add(control).labelled_by(label.id);
}

fn settings(ui: &mut Ui, brush: &mut Brush, terrain: &Terrain) {
    ui.spacing_mut().slider_width = 60.0;
    ui.strong(Command::of(TerrainAction::UseBrush(brush.mode)).label());
    ui.separator();
    let size = Slider::new(&mut brush.radius, Brush::radii(terrain)).clamping(SliderClamping::Always);
    labelled(ui, "Size", size.logarithmic(true).max_decimals(2).suffix(" m"));
    if brush.mode.has_strength() {
        labelled(ui, "Strength", Slider::new(&mut brush.strength, STRENGTHS).max_decimals(2));
    }
    if brush.mode != SculptMode::Holes {
        labelled(ui, "Falloff", form::drag(&mut brush.falloff, 0.0..=1.0, "").speed(0.01).max_decimals(2));
    }
    if brush.mode != SculptMode::Ramp {
        ui.checkbox(&mut brush.is_square, "Square");
    }
    let mut metres = |name, value, range| labelled(ui, name, form::drag(value, range, " m").max_decimals(2));
    match brush.mode {
        SculptMode::SetHeight => metres("Height", &mut brush.height, terrain.range.0..=terrain.range.1),
        SculptMode::Terrace => metres("Step", &mut brush.terrace, 0.2..=200.0),
        SculptMode::Noise => metres("Bumps", &mut brush.noise_size, terrain.cell..=500.0),
        SculptMode::Paint => {
            if ui.checkbox(&mut brush.slopes.is_some(), "Only on slopes").changed() {
                brush.slopes = brush.slopes.is_none().then_some((0.0, 30.0));
            }
            if let Some(slopes) = &mut brush.slopes {
                form::span(ui, slopes, 0.0..=90.0, "°");
            }
        }
        _ => {}
    }
}
