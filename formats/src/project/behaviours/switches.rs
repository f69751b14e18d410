//! Behaviours that the player works, to set other things off.

use super::setting::settings;
use crate::{
    AssetPath,
    project::{Id, story::Target, visit::TextKind},
};

settings! {
    /// Sets something off when it is pressed or shot.
    Button {
        /// What it opens, spawns and turns on. Triggers can wait for it too.
        activates: Option<Target> = None => Activates("Activates"),
        pressed: bool = true => Toggle("When pressed"),
        shot: bool = false => Toggle("When shot"),
        prompt: String = String::new() => Text("Prompt", TextKind::Prompt),
        /// Otherwise it works only once.
        resets_after: Option<f32> = None => OptionalSeconds("Resets after"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Opens when all of its levers or buttons have been used.
    SequenceLock {
        switches: Vec<Id> = Vec::new() => Switches("Switches"),
        /// One that is used out of turn resets them all.
        in_order: bool = true => Toggle("In order"),
        /// What it opens, spawns and turns on. With nothing chosen, it opens itself.
        activates: Option<Target> = None => Activates("Activates"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Asks for a code.
    Keypad {
        code: String = "1234".into() => Digits("Code"),
        /// What it opens, spawns and turns on. With nothing chosen, it opens itself.
        activates: Option<Target> = None => Activates("Activates"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }
}
