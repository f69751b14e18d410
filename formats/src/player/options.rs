//! `options.ron`: a player's settings and bindings, in the game's data folder.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::storage::PlayerStorage;
use crate::{
    Result,
    text::versioned::{self, Migration, Version, Versioned},
};

const FILE_NAME: &str = "options.ron";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub version: Version<2>,
    pub mouse_sensitivity: f32,
    pub pad_sensitivity: f32,
    pub invert_look: bool,
    /// Degrees across a 16:9 screen.
    pub field_of_view: f32,
    pub camera_motion: bool,
    pub master_volume: f32,
    pub music_volume: f32,
    pub effects_volume: f32,
    pub full_screen: bool,
    pub vsync: bool,
    /// The most frames a second, or 0 for no limit.
    pub frame_limit: u32,
    pub quality: QualityLevel,
    pub text_size: f32,
    /// A language's tag. With none, the game follows the system's.
    pub language: Option<String>,
    /// Actions that are not listed keep their default controls.
    pub bindings: BTreeMap<InputAction, Binding>,
}

impl Versioned for Options {
    const MIGRATIONS: &[Migration] = &[versioned::unchanged];
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: Version,
            mouse_sensitivity: 1.0,
            pad_sensitivity: 1.0,
            invert_look: false,
            field_of_view: 95.0,
            camera_motion: true,
            master_volume: 0.8,
            music_volume: 0.5,
            effects_volume: 1.0,
            full_screen: false,
            vsync: true,
            frame_limit: 240,
            quality: QualityLevel::Automatic,
            text_size: 1.0,
            language: None,
            bindings: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QualityLevel {
    /// Chosen to suit the graphics driver.
    Automatic,
    Low,
    Medium,
    High,
    Highest,
}

/// Two controls of the keyboard or mouse, then one of the pad.
pub type Binding = [Option<Control>; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum InputAction {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Jump,
    Crouch,
    Fire,
    Reload,
    Use,
    NextWeapon,
    PreviousWeapon,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    QuickSave,
    QuickLoad,
    /// By its number key.
    Weapon(u8),
    SecondFire,
    Ability,
    Torch,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Control {
    /// Named for what is in its place on a US keyboard, such as "W", "Space" or "Shift".
    Key(String),
    /// Left, right, middle, back and forward, from 1.
    Mouse(u8),
    WheelUp,
    WheelDown,
    Pad(PadControl),
}

/// The face buttons are named by their place, since makers letter them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PadControl {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStickPress,
    RightStickPress,
    Select,
    Start,
    DPad(PadDirection),
    LeftStick(PadDirection),
    RightStick(PadDirection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PadDirection {
    Up,
    Down,
    Left,
    Right,
}

impl Options {
    pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=5.0;
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 70.0..=120.0;
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;
    pub const TEXT_SIZE: RangeInclusive<f32> = 0.8..=1.4;
    pub const MIN_FRAME_LIMIT: u32 = 30;

    /// The defaults when there is no file yet. A number outside its range is brought into it.
    pub fn read(storage: &dyn PlayerStorage) -> Result<Self> {
        let Some(bytes) = storage.read(FILE_NAME) else { return Ok(Self::default()) };
        let mut options: Self = versioned::read(&storage.describe(FILE_NAME), &bytes?)?;
        for (value, range) in [
            (&mut options.mouse_sensitivity, Self::SENSITIVITY),
            (&mut options.pad_sensitivity, Self::SENSITIVITY),
            (&mut options.field_of_view, Self::FIELD_OF_VIEW),
            (&mut options.master_volume, Self::VOLUME),
            (&mut options.music_volume, Self::VOLUME),
            (&mut options.effects_volume, Self::VOLUME),
            (&mut options.text_size, Self::TEXT_SIZE),
        ] {
            *value = value.clamp(*range.start(), *range.end());
        }
        if options.frame_limit != 0 {
            options.frame_limit = options.frame_limit.max(Self::MIN_FRAME_LIMIT);
        }
        Ok(options)
    }

    /// A file that can't be read, perhaps for one typo, is kept as `options.ron.unread`.
    pub fn write(&self, storage: &dyn PlayerStorage) -> Result<()> {
        let old = storage.read(FILE_NAME).transpose()?;
        if let Some(old) = old.as_ref().filter(|_| Self::read(storage).is_err()) {
            storage.replace(&format!("{FILE_NAME}.unread"), old)?;
        }
        storage.replace(FILE_NAME, &versioned::write_over(FILE_NAME, self, old.as_deref())?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::player::storage::PlayerFolder;

    #[test]
    fn options_come_back_as_written_and_within_range() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(Options::read(&PlayerFolder::new(folder.path())), Ok(Options::default()));
        let mut options = Options { invert_look: true, field_of_view: 900.0, frame_limit: 1, ..Default::default() };
        let stick = Control::Pad(PadControl::LeftStick(PadDirection::Up));
        options.bindings.insert(InputAction::Weapon(2), [Some(Control::Key("J".into())), None, Some(stick)]);
        options.write(&PlayerFolder::new(folder.path())).unwrap();
        assert_eq!(
            Options::read(&PlayerFolder::new(folder.path())),
            Ok(Options { field_of_view: 120.0, frame_limit: 30, ..options })
        );
    }

    #[test]
    fn the_first_version_opens_with_the_default_frame_limit() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), "(version: 1, vsync: false)").unwrap();
        assert_eq!(
            Options::read(&PlayerFolder::new(folder.path())),
            Ok(Options { vsync: false, frame_limit: 240, ..Default::default() })
        );
    }

    #[test]
    fn a_file_with_a_typo_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), "(vsnyc: false)").unwrap();
        assert!(
            Options::read(&PlayerFolder::new(folder.path())).unwrap_err().to_string().contains("options.ron, line 1")
        );
        Options::default().write(&PlayerFolder::new(folder.path())).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("options.ron.unread")).unwrap(), "(vsnyc: false)");
    }
}
