//! The rows of the options screen, and what changing each does.

use std::ops::RangeInclusive;

use ridgeline_formats::{
    language::Language,
    player::options::{Options, QualityLevel},
};

use crate::{
    platform::IS_BROWSER,
    ui::{RowInput, RowValue},
};

const QUALITIES: [QualityLevel; 5] =
    [QualityLevel::Automatic, QualityLevel::Low, QualityLevel::Medium, QualityLevel::High, QualityLevel::Highest];
const FRAME_LIMITS: [u32; 8] = [Options::MIN_FRAME_LIMIT, 60, 90, 120, 144, 240, 360, 0];

/// `label` and `note` are the ids of words.
#[derive(Clone)]
pub(super) struct OptionRow {
    pub(super) label: &'static str,
    pub(super) note: Option<&'static str>,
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

/// The editor's window is not the game's to change, and a browser paces its own frames.
pub(super) fn offered(is_shipped: bool) -> impl Iterator<Item = OptionRow> {
    use OptionField::{FrameLimit, Number, Quality, Toggle};
    let option = |label, field| OptionRow { label, note: None, field };
    let noted = |label, note, field| OptionRow { label, note: Some(note), field };
    let percent = |fraction: f32| format!("{:.0}%", fraction * 100.0);
    let factor = |factor: f32| format!("{factor:.2}");
    let degrees = |degrees: f32| format!("{degrees:.0}°");
    let everywhere = [
        option("mouse-sensitivity", Number(|all| &mut all.mouse_sensitivity, Options::SENSITIVITY, 0.05, factor)),
        option("pad-sensitivity", Number(|all| &mut all.pad_sensitivity, Options::SENSITIVITY, 0.05, factor)),
        noted("invert-look", "invert-look-note", Toggle(|all| &mut all.invert_look)),
        option("master-volume", Number(|all| &mut all.master_volume, Options::VOLUME, 0.05, percent)),
        option("music-volume", Number(|all| &mut all.music_volume, Options::VOLUME, 0.05, percent)),
        option("effects-volume", Number(|all| &mut all.effects_volume, Options::VOLUME, 0.05, percent)),
        option("field-of-view", Number(|all| &mut all.field_of_view, Options::FIELD_OF_VIEW, 1.0, degrees)),
        noted("camera-motion", "camera-motion-note", Toggle(|all| &mut all.camera_motion)),
        noted("quality", "quality-note", Quality),
        option("text-size", Number(|all| &mut all.text_size, Options::TEXT_SIZE, 0.1, percent)),
    ];
    let full_screen = is_shipped.then(|| noted("full-screen", "full-screen-note", Toggle(|all| &mut all.full_screen)));
    let pacing = [
        noted("frame-limit", "frame-limit-note", FrameLimit),
        noted("vsync", "vsync-note", Toggle(|all| &mut all.vsync)),
    ];
    everywhere.into_iter().chain(full_screen).chain((is_shipped && !IS_BROWSER).then_some(pacing).into_iter().flatten())
}

impl OptionRow {
    pub(super) fn value(&self, options: &Options, language: &Language) -> RowValue {
        let options = &mut options.clone();
        match &self.field {
            OptionField::Toggle(field) => RowValue::Choice(language.word(if *field(options) { "on" } else { "off" })),
            OptionField::Number(field, range, _, write) => {
                let number = *field(options);
                let fraction = (number - range.start()) / (range.end() - range.start());
                RowValue::Slider { fraction, text: write(number) }
            }
            OptionField::Quality => RowValue::Choice(language.word(match options.quality {
                QualityLevel::Automatic => "quality-automatic",
                QualityLevel::Low => "quality-low",
                QualityLevel::Medium => "quality-medium",
                QualityLevel::High => "quality-high",
                QualityLevel::Highest => "quality-highest",
            })),
            OptionField::FrameLimit if options.frame_limit == 0 => RowValue::Choice(language.word("frame-limit-none")),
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
