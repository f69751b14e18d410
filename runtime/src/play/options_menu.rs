//! The rows of the options screen, and what changing each does.

use std::ops::RangeInclusive;

use ridgeline_formats::player::options::{Options, QualityLevel};

use crate::ui::{RowInput, RowValue};

const QUALITIES: [QualityLevel; 5] =
    [QualityLevel::Automatic, QualityLevel::Low, QualityLevel::Medium, QualityLevel::High, QualityLevel::Highest];
const FRAME_LIMITS: [u32; 8] = [Options::MIN_FRAME_LIMIT, 60, 90, 120, 144, 240, 360, 0];

#[derive(Clone)]
pub(super) struct OptionRow {
    pub(super) label: &'static str,
    pub(super) note: &'static str,
    /// It belongs to the game's own window, so the editor leaves it out.
    pub(super) needs_window: bool,
    field: OptionField,
}

#[derive(Clone)]
enum OptionField {
    Toggle(fn(&mut Options) -> &mut bool),
    /// With its range, its step, and how it is written.
    Number(fn(&mut Options) -> &mut f32, RangeInclusive<f32>, f32, fn(f32) -> String),
    Quality,
    FrameLimit,
}

pub(super) fn all() -> Vec<OptionRow> {
    use OptionField::{FrameLimit, Number, Quality, Toggle};
    let option = |label, note, field| OptionRow { label, note, needs_window: false, field };
    let of_window = |label, note, field| OptionRow { needs_window: true, ..option(label, note, field) };
    let percent = |fraction: f32| format!("{:.0}%", fraction * 100.0);
    let factor = |factor: f32| format!("{factor:.2}");
    let degrees = |degrees: f32| format!("{degrees:.0}°");
    let motion_note = "The view bobs with each step and shakes in a blast.";
    let quality_note =
        "Low draws fewer pixels, High adds shadows, Highest smooths edges. Automatic keeps the game smooth.";
    vec![
        option("Mouse sensitivity", "", Number(|all| &mut all.mouse_sensitivity, Options::SENSITIVITY, 0.05, factor)),
        option("Pad sensitivity", "", Number(|all| &mut all.pad_sensitivity, Options::SENSITIVITY, 0.05, factor)),
        option("Invert look", "Push the mouse or stick forward to look down.", Toggle(|all| &mut all.invert_look)),
        option("Master volume", "", Number(|all| &mut all.master_volume, Options::VOLUME, 0.05, percent)),
        option("Music volume", "", Number(|all| &mut all.music_volume, Options::VOLUME, 0.05, percent)),
        option("Effects volume", "", Number(|all| &mut all.effects_volume, Options::VOLUME, 0.05, percent)),
        option("Field of view", "", Number(|all| &mut all.field_of_view, Options::FIELD_OF_VIEW, 1.0, degrees)),
        option("Camera motion", motion_note, Toggle(|all| &mut all.camera_motion)),
        option("Quality", quality_note, Quality),
        option("Text size", "", Number(|all| &mut all.text_size, Options::TEXT_SIZE, 0.1, percent)),
        of_window("Full screen", "F11 also changes this.", Toggle(|all| &mut all.full_screen)),
        of_window("Frame limit", "The most frames a second. Fewer keep a laptop cool and quiet.", FrameLimit),
        of_window("Vertical sync", "Takes effect after a restart.", Toggle(|all| &mut all.vsync)),
    ]
}

impl OptionRow {
    pub(super) fn value(&self, options: &Options) -> RowValue {
        let options = &mut options.clone();
        match &self.field {
            OptionField::Toggle(field) => RowValue::Choice(if *field(options) { "On" } else { "Off" }.into()),
            OptionField::Number(field, range, _, write) => {
                let number = *field(options);
                let fraction = (number - range.start()) / (range.end() - range.start());
                RowValue::Slider { fraction, text: write(number) }
            }
            OptionField::Quality => RowValue::Choice(format!("{:?}", options.quality)),
            OptionField::FrameLimit if options.frame_limit == 0 => RowValue::Choice("None".into()),
            OptionField::FrameLimit => RowValue::Choice(options.frame_limit.to_string()),
        }
    }

    pub(super) fn change(&self, options: &mut Options, change: RowInput) {
        match (&self.field, change) {
            (OptionField::Toggle(field), _) => *field(options) ^= true,
            (OptionField::Number(field, range, step, _), _) => {
                let wanted = match change {
                    RowInput::Drag(fraction) => range.start() + fraction * (range.end() - range.start()),
                    RowInput::Step(steps) => *field(options) + steps as f32 * step,
                    _ => return,
                };
                *field(options) = ((wanted / step).round() / step.recip()).clamp(*range.start(), *range.end());
            }
            (OptionField::Quality, RowInput::Step(steps)) => step_through(&QUALITIES, &mut options.quality, steps),
            (OptionField::FrameLimit, RowInput::Step(steps)) => {
                step_through(&FRAME_LIMITS, &mut options.frame_limit, steps)
            }
            (OptionField::Quality | OptionField::FrameLimit, _) => {}
        }
    }
}

fn step_through<T: Copy + PartialEq>(choices: &[T], value: &mut T, steps: i32) {
    let now = choices.iter().position(|choice| choice == value).unwrap_or_default();
    *value = choices[(now as i32 + steps).rem_euclid(choices.len() as i32) as usize];
}
