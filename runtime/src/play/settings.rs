//! The rows of the options screen, and what changing each does.

use std::ops::RangeInclusive;

use ridgeline_formats::options::{Options, QualityLevel};

use crate::ui::{Change, Value};

const QUALITIES: [QualityLevel; 5] =
    [QualityLevel::Automatic, QualityLevel::Low, QualityLevel::Medium, QualityLevel::High, QualityLevel::Highest];

#[derive(Clone)]
pub(super) struct Setting {
    pub(super) label: &'static str,
    pub(super) note: &'static str,
    /// It belongs to the game's own window, so the editor leaves it out.
    pub(super) needs_window: bool,
    field: Field,
}

#[derive(Clone)]
enum Field {
    Switch(fn(&mut Options) -> &mut bool),
    /// With its range, its step, and how it is written.
    Number(fn(&mut Options) -> &mut f32, RangeInclusive<f32>, f32, fn(f32) -> String),
    Quality,
}

pub(super) fn all() -> Vec<Setting> {
    use Field::{Number, Quality, Switch};
    let setting = |label, note, field| Setting { label, note, needs_window: false, field };
    let of_window = |label, note, field| Setting { needs_window: true, ..setting(label, note, field) };
    let percent = |share: f32| format!("{:.0}%", share * 100.0);
    let factor = |factor: f32| format!("{factor:.2}");
    vec![
        setting("Mouse sensitivity", "", Number(|all| &mut all.mouse_sensitivity, Options::SENSITIVITY, 0.05, factor)),
        setting("Pad sensitivity", "", Number(|all| &mut all.pad_sensitivity, Options::SENSITIVITY, 0.05, factor)),
        setting("Invert look", "Push the mouse or stick forward to look down.", Switch(|all| &mut all.invert_look)),
        setting("Master volume", "", Number(|all| &mut all.master_volume, Options::VOLUME, 0.05, percent)),
        setting("Music volume", "", Number(|all| &mut all.music_volume, Options::VOLUME, 0.05, percent)),
        setting("Effects volume", "", Number(|all| &mut all.effects_volume, Options::VOLUME, 0.05, percent)),
        setting(
            "Field of view",
            "",
            Number(|all| &mut all.field_of_view, Options::FIELD_OF_VIEW, 1.0, |degrees| format!("{degrees:.0}°")),
        ),
        setting(
            "Camera motion",
            "The view bobs with each step and shakes in a blast.",
            Switch(|all| &mut all.camera_motion),
        ),
        setting(
            "Quality",
            "Low draws fewer pixels, High adds shadows, Highest smooths edges. Automatic keeps the game smooth.",
            Quality,
        ),
        setting("Text size", "", Number(|all| &mut all.text_size, Options::TEXT_SIZE, 0.1, percent)),
        of_window("Full screen", "F11 also changes this.", Switch(|all| &mut all.full_screen)),
        of_window("Vertical sync", "Takes effect after a restart.", Switch(|all| &mut all.vsync)),
    ]
}

impl Setting {
    pub(super) fn value(&self, options: &Options) -> Value {
        let options = &mut options.clone();
        match &self.field {
            Field::Switch(field) => Value::Choice(if *field(options) { "On" } else { "Off" }.into()),
            Field::Number(field, range, _, write) => {
                let number = *field(options);
                Value::Slider { share: (number - range.start()) / (range.end() - range.start()), text: write(number) }
            }
            Field::Quality => Value::Choice(format!("{:?}", options.quality)),
        }
    }

    pub(super) fn change(&self, options: &mut Options, change: Change) {
        match (&self.field, change) {
            (Field::Switch(field), _) => *field(options) ^= true,
            (Field::Number(field, range, step, _), _) => {
                let wanted = match change {
                    Change::Drag(share) => range.start() + share * (range.end() - range.start()),
                    Change::Step(steps) => *field(options) + steps as f32 * step,
                    _ => return,
                };
                *field(options) = ((wanted / step).round() / step.recip()).clamp(*range.start(), *range.end());
            }
            (Field::Quality, Change::Step(steps)) => {
                let now = QUALITIES.iter().position(|&level| level == options.quality).unwrap_or_default();
                options.quality = QUALITIES[(now as i32 + steps).rem_euclid(QUALITIES.len() as i32) as usize];
            }
            (Field::Quality, _) => {}
        }
    }
}
