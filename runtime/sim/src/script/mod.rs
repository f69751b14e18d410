//! A script's source, compiled. What scripts can do to a game is in `rules/scripts`.

mod analysis;
mod handler;
mod language;
mod maths;
mod variables;

pub(crate) use analysis::{Analysis, Argument, CallSite};
pub(crate) use handler::Handler;
pub(crate) use language::{Handle, PLAYER, new_engine};
pub(crate) use maths::{MATHS, number};
pub(crate) use variables::Variables;

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, LazyLock},
};

use glam::Vec3;
use rhai::{AST, Dynamic, Engine, EvalAltResult, ParseError, Position, Scope};
use ridgeline_formats::{
    AssetPath,
    project::{Id, script::Parameter},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use language::Declared;

/// It knows none of the game's functions, so a script's top level can only work out values.
static COMPILER: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = new_engine();
    language::register_declarations(&mut engine);
    engine
});

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptError {
    pub file: AssetPath,
    /// From 1. None if it is about the whole file.
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// A constant at a script's top level, which the inspector can change for each use of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptParameter {
    pub name: String,
    pub default: Parameter,
    /// It is an object that the player can use.
    pub is_usable: bool,
}

#[derive(Default)]
pub struct Script {
    pub(crate) file: AssetPath,
    pub(crate) source: Arc<str>,
    /// Of its source without comments or layout.
    pub(crate) hash: u64,
    pub(crate) ast: AST,
    /// Its constants and variables as its top level leaves them.
    initial: Scope<'static>,
    parameters: Vec<ScriptParameter>,
    /// For each handler that it has, how many arguments that takes.
    pub(crate) handlers: BTreeMap<Handler, usize>,
    pub(crate) analysis: Analysis,
    /// Why it can't run at all.
    pub(crate) error: Option<ScriptError>,
}

impl Script {
    /// Never fails: one with an error has no handlers.
    pub fn compile(file: &AssetPath, source: Arc<str>) -> Self {
        let mut script = Self { file: file.clone(), source, ..Self::default() };
        match script.load() {
            Ok(()) => script,
            Err(error) => Self { file: script.file, source: script.source, error: Some(error), ..Self::default() },
        }
    }

    pub(crate) fn unreadable(file: &AssetPath, cause: String) -> Self {
        let error = Some(ScriptError { file: file.clone(), line: None, message: cause });
        Self { file: file.clone(), error, ..Self::default() }
    }

    pub fn file(&self) -> &AssetPath {
        &self.file
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// Why it can't run at all, if it can't.
    pub fn error(&self) -> Option<&ScriptError> {
        self.error.as_ref()
    }

    /// In the order that they are declared.
    pub fn parameters(&self) -> &[ScriptParameter] {
        &self.parameters
    }

    /// Every text in its source, any of which may name a definition, a group or a sound.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.analysis.literals.iter().map(String::as_str)
    }

    /// Whether a variable of this name holds a list to begin with.
    pub(crate) fn is_list(&self, name: &str) -> bool {
        self.analysis.lists.contains(name)
    }

    /// The text, or the list of texts, that a name of its top level holds to begin with.
    pub(crate) fn texts_of(&self, name: &str) -> Vec<String> {
        let Some(value) = self.initial.get(name).cloned() else { return Vec::new() };
        let items = value.clone().into_array().unwrap_or(vec![value]);
        items.into_iter().filter_map(|item| item.into_string().ok()).collect()
    }

    /// Its source on one line, without comments. Empty if it doesn't compile.
    pub fn compacted(&self) -> String {
        COMPILER.compact_script(&*self.source).unwrap_or_default()
    }

    fn load(&mut self) -> Result<(), ScriptError> {
        self.ast = COMPILER.compile(&*self.source).map_err(|error| self.syntax_error(&error))?;
        self.hash = xxh3_64(self.compacted().as_bytes());
        self.analysis = Analysis::of(&self.ast);
        let mut scope = Scope::new();
        COMPILER.run_ast_with_scope(&mut scope, &self.ast).map_err(|error| self.top_level_error(*error))?;
        for (name, is_constant, value) in scope.clone_visible().iter() {
            let declared = value.clone().try_cast::<Declared>();
            if is_constant && let Some(default) = declared.clone().map(|it| it.0).or_else(|| plain_parameter(&value)) {
                self.initial.push_constant_dynamic(name, to_dynamic(&default));
                let is_usable = declared.is_some_and(|it| it.1);
                self.parameters.push(ScriptParameter { name: name.into(), default, is_usable });
            } else if is_constant {
                self.initial.push_constant_dynamic(name, value);
            } else {
                self.initial.push_dynamic(name, declared.map_or(value, |it| to_dynamic(&it.0)));
            }
        }
        self.parameters.sort_by_key(|it| self.analysis.declarations.iter().position(|name| *name == it.name));
        variables::check(&self.initial).map_err(|message| self.error_at(Position::NONE, message))?;
        for function in self.ast.iter_functions() {
            if let Some(handler) = Handler::named(function.name) {
                self.handlers.insert(handler, function.params.len());
            }
        }
        match self.handlers.iter().find(|(handler, count)| **count > handler.arguments().len()) {
            Some((handler, _)) => {
                Err(self.function_error(handler.name(), format!("write it as {}", handler.signature())))
            }
            None => Ok(()),
        }
    }

    /// Its variables for one use of it. A parameter that it lacks, or that is of another type, is ignored.
    pub(crate) fn instantiate(&self, me: Id, given: &BTreeMap<String, Parameter>) -> Variables {
        let mut scope = Scope::new();
        scope.push_constant("me", Handle(me)).push_constant("player", Handle(PLAYER));
        for (name, is_constant, value) in self.initial.iter() {
            match self.parameters.iter().find(|it| it.name == name) {
                Some(parameter) => scope.push_constant_dynamic(name, to_dynamic(&parameter.value_in(given))),
                None if is_constant => scope.push_constant_dynamic(name, value),
                None => scope.push_dynamic(name, value),
            };
        }
        Variables(scope)
    }

    pub(crate) fn error_at(&self, position: Position, message: String) -> ScriptError {
        ScriptError { file: self.file.clone(), line: position.line(), message }
    }

    pub(crate) fn function_error(&self, name: &str, message: String) -> ScriptError {
        ScriptError { file: self.file.clone(), line: self.analysis.lines.get(name).copied(), message }
    }

    fn syntax_error(&self, error: &ParseError) -> ScriptError {
        self.error_at(error.position(), error.err_type().to_string())
    }

    fn top_level_error(&self, error: EvalAltResult) -> ScriptError {
        let is_early =
            matches!(error, EvalAltResult::ErrorFunctionNotFound(..) | EvalAltResult::ErrorVariableNotFound(..));
        let mut error = self.run_error(error);
        error.message += if is_early { ". The game can be reached only from a handler, such as on_start" } else { "" };
        error
    }

    pub(crate) fn run_error(&self, mut error: EvalAltResult) -> ScriptError {
        let mut position = Position::NONE;
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, at) = error {
            (error, position) = (*inner, at);
        }
        let position = error.take_position().or_else(position);
        let message = match error {
            EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
            EvalAltResult::ErrorTooManyOperations(_) => {
                format!("it took more than {} steps at once, and may be in an endless loop", language::MAX_STEPS)
            }
            EvalAltResult::ErrorDataTooLarge(what, _) => format!("it used too much memory: {}", what.to_lowercase()),
            EvalAltResult::ErrorStackOverflow(_) => "its functions call each other too deeply".into(),
            EvalAltResult::ErrorFunctionNotFound(call, _) => format!("no function takes these arguments: {call}"),
            EvalAltResult::ErrorVariableNotFound(name, _)
                if self.initial.contains(&name) || name == "me" || name == "player" =>
            {
                format!("this function can't see {name}, since it was called without a !. Call it as name!(…)")
            }
            other => other.to_string(),
        };
        self.error_at(position, message)
    }
}

impl ScriptParameter {
    /// The one that is given, if it suits, or else the default.
    pub fn value_in(&self, given: &BTreeMap<String, Parameter>) -> Parameter {
        match (&self.default, given.get(&self.name)) {
            (Parameter::Number(_), Some(&Parameter::Whole(whole))) => Parameter::Number(whole as f32),
            (default, Some(given)) if std::mem::discriminant(default) == std::mem::discriminant(given) => given.clone(),
            (default, _) => default.clone(),
        }
    }
}

fn plain_parameter(value: &Dynamic) -> Option<Parameter> {
    let number = value.as_float().ok().filter(|it| it.is_finite()).map(Parameter::Number);
    let whole = value.as_int().ok().and_then(|it| it.try_into().ok()).map(Parameter::Whole);
    let (toggle, text) = (value.as_bool().ok().map(Parameter::Toggle), value.clone().into_string().ok());
    let vector = value.clone().try_cast::<Vec3>().filter(|it| it.is_finite()).map(Parameter::Vector);
    number.or(whole).or(toggle).or(text.map(Parameter::Text)).or(vector)
}

fn to_dynamic(parameter: &Parameter) -> Dynamic {
    match parameter {
        Parameter::Number(number) => (*number).into(),
        Parameter::Whole(whole) => i64::from(*whole).into(),
        Parameter::Toggle(is_on) => (*is_on).into(),
        Parameter::Text(text) | Parameter::Enemy(text) => text.into(),
        Parameter::Vector(vector) => Dynamic::from(*vector),
        Parameter::Object(id) => Dynamic::from(Handle(*id)),
        Parameter::Sound(sound) => sound.as_deref().unwrap_or_default().into(),
    }
}
