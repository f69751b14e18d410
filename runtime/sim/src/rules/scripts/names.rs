//! Finds, before a script runs, the names in its calls that the game lacks.

use std::collections::BTreeMap;

use ridgeline_formats::project::{Project, definitions::DefKind, script::Parameter};

use super::{BUTTONS, functions};
use crate::script::{Argument, Script, ScriptError};

impl Script {
    /// Each call that is given a sound, a definition, a level or a button that isn't there. Only a name that is
    /// written in the call, or is one of the parameters, is known before play.
    pub fn missing_names(
        &self,
        given: &BTreeMap<String, Parameter>,
        project: &Project,
        has_sound: &dyn Fn(&str) -> bool,
    ) -> Vec<ScriptError> {
        let mut errors = Vec::new();
        for call in self.analysis.calls.iter().filter(|call| !self.analysis.lines.contains_key(&call.name)) {
            let declared = functions::all().find(|it| it.name == call.name).into_iter().flat_map(|it| it.arguments);
            for (argument, (role, _)) in call.arguments.iter().zip(declared) {
                let name = self.known_text(argument, given);
                let message = name.and_then(|name| lacking(&call.name, role, &name, project, has_sound));
                errors.extend(message.map(|message| ScriptError { file: self.file.clone(), line: call.line, message }));
            }
        }
        errors
    }

    fn known_text(&self, argument: &Argument, given: &BTreeMap<String, Parameter>) -> Option<String> {
        match argument {
            Argument::Text(text) => Some(text.clone()),
            Argument::Variable(name) => match self.parameters().iter().find(|it| it.name == *name)?.value_in(given) {
                Parameter::Text(text) | Parameter::Enemy(text) => Some(text),
                Parameter::Sound(sound) => sound.map(|path| path.to_string()),
                Parameter::Number(_)
                | Parameter::Whole(_)
                | Parameter::Toggle(_)
                | Parameter::Vector(_)
                | Parameter::Object(_) => None,
            },
            Argument::List(_) | Argument::Other => None,
        }
    }
}

/// What to say if `name` means nothing as the argument `role` of a function.
fn lacking(
    function: &str,
    role: &str,
    name: &str,
    project: &Project,
    has_sound: &dyn Fn(&str) -> bool,
) -> Option<String> {
    let definitions = &project.definitions;
    let defined = |kind: DefKind| {
        let mut name = name.to_owned();
        definitions.apply_rename(kind, &mut name);
        (kind.noun(), kind.get(definitions, &name).is_some())
    };
    let (noun, exists) = match (function, role) {
        (_, "sound") => ("sound", name.is_empty() || has_sound(name)),
        (_, "weapon") => defined(DefKind::Weapon),
        ("spawn_pickup", "kind") => defined(DefKind::Pickup),
        (_, "kind") => defined(DefKind::Enemy),
        (_, "button") => ("button", BUTTONS.iter().any(|it| it.0 == name)),
        ("change_level", _) => ("level", project.game.levels.iter().any(|level| level == name)),
        ("has_item" | "give_item" | "take_item", "name") => {
            ("weapon, ammunition or key", functions::items_named(definitions, name, 1).is_some())
        }
        _ => return None,
    };
    (!exists).then(|| format!("the game has no {noun} \"{name}\""))
}
