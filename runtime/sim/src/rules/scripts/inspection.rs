//! What the editor wants to know of a script before it runs.

use std::{collections::BTreeSet, sync::LazyLock};

use super::{
    functions::{self, Kind},
    host::ENGINE,
};
use crate::{
    event::Outcome,
    script::{Argument, Handler, Script, ScriptError},
};

/// The game's, and Rhai's own.
static FUNCTION_NAMES: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let registered = ENGINE.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    let built_in = ["print", "debug", "type_of", "call", "contains", "is_def_fn", "is_def_var"];
    registered
        .into_iter()
        .chain(built_in.into_iter().chain(["object", "usable", "sound", "enemy_kind"]).map(String::from))
        .collect()
});

impl Script {
    /// Whether a name is that of a function which any script can call.
    pub fn is_function(name: &str) -> bool {
        FUNCTION_NAMES.contains(name)
    }

    /// Why it can't run, or else each call that would fail, and each handler that would never be called.
    pub fn mistakes(&self) -> Vec<ScriptError> {
        let (mut mistakes, own) = (Vec::from_iter(self.error.clone()), &self.analysis.lines);
        for call in self.analysis.calls.iter().filter(|call| !own.contains_key(&call.name)) {
            let forms = Vec::from_iter(functions::all().filter(|it| it.name == call.name));
            // Rhai has functions of some of the same names.
            let is_shared = ["push", "position", "is_empty"].contains(&call.name.as_str());
            let message = match forms.first() {
                None if !Self::is_function(&call.name) => format!("there is no function {}", call.name),
                Some(form) if !is_shared && forms.iter().all(|it| it.arguments.len() != call.arguments.len()) => {
                    format!("write it as {}", super::reference::signature(form))
                }
                _ => continue,
            };
            mistakes.push(ScriptError { file: self.file.clone(), line: call.line, message });
        }
        let is_called = |name: &str| self.analysis.calls.iter().any(|call| call.name == name);
        for name in
            own.keys().filter(|name| name.starts_with("on_") && Handler::named(name).is_none() && !is_called(name))
        {
            mistakes.push(self.function_error(name, format!("there is no handler {name}, so nothing calls it")));
        }
        mistakes.sort_by_key(|mistake| mistake.line);
        mistakes
    }

    /// The texts in its source that it shows to the player.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for call in &self.analysis.calls {
            let kinds = functions::all().find(|it| it.name == call.name).into_iter().flat_map(|it| it.arguments);
            for (argument, _) in
                call.arguments.iter().zip(kinds).filter(|it| matches!(it.1.1, Kind::Text | Kind::Texts))
            {
                match argument {
                    Argument::Text(text) => texts.push(text.clone()),
                    Argument::List(list) => texts.extend_from_slice(list),
                    Argument::Variable(name) => texts.extend(self.texts_of(name)),
                    Argument::Other => {}
                }
            }
        }
        texts
    }

    /// The ways in which it could win a level. It may name a level that the game lacks.
    pub fn endings(&self) -> Vec<Outcome> {
        let calls = |name: &'static str| self.analysis.calls.iter().filter(move |call| call.name == name);
        let named = calls("change_level").flat_map(|call| match call.arguments.first() {
            Some(Argument::Text(name)) => vec![name.clone()],
            Some(Argument::Variable(name)) => self.texts_of(name),
            _ => Vec::new(),
        });
        let finishes =
            named.map(Some).chain(calls("finish_level").map(|_| None)).map(|next| Outcome::Finished { next });
        finishes.chain(calls("win").map(|_| Outcome::Won)).collect()
    }
}
