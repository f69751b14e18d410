//! Rhai as scripts have it: with budgets, the same results on every system, and no way out of the game.

use rhai::{
    Dynamic, Engine, EvalAltResult,
    packages::{BasicArrayPackage, BasicMapPackage, CorePackage, LogicPackage, MoreStringPackage, Package},
};
use ridgeline_formats::project::{Id, script::Parameter};

use super::maths;

/// For one call of a handler.
pub(super) const MAX_STEPS: u64 = 25_000;
/// In one value, and in all of a script's variables together.
pub(super) const MAX_ITEMS: usize = 1000;
pub(super) const MAX_TEXT_BYTES: usize = 16 << 10;

/// The player, as a script's object. No level has so high an id.
pub(crate) const PLAYER: Id = Id(u32::MAX);

/// What a script calls an object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Handle(pub(crate) Id);

/// A parameter whose type no literal could say, and whether the player can use it.
#[derive(Clone)]
pub(super) struct Declared(pub(super) Parameter, pub(super) bool);

pub(crate) fn new_engine() -> Engine {
    let mut engine = Engine::new_raw();
    // Without Rhai's own maths, whose results differ between systems.
    CorePackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    maths::register(&mut engine);
    // Code that is named by a text would hide from the checks.
    for symbol in ["**", "**=", "eval", "Fn", "curry"] {
        engine.disable_symbol(symbol);
    }
    // Every limit is set, since the defaults differ between debug and release builds.
    engine.set_max_operations(MAX_STEPS).set_max_call_levels(12).set_max_expr_depths(64, 64);
    engine.set_max_array_size(MAX_ITEMS).set_max_map_size(MAX_ITEMS).set_max_string_size(MAX_TEXT_BYTES);
    engine.set_max_variables(256).set_max_functions(256).set_max_strings_interned(0);

    let no_sleep = || Err::<(), Box<EvalAltResult>>("a script can't sleep; use after(seconds, name)".into());
    engine.register_fn("sleep", move |_: i64| no_sleep()).register_fn("sleep", move |_: f32| no_sleep());
    engine.register_fn("parse_json", |_: &str| Err::<Dynamic, Box<EvalAltResult>>("a script can't read JSON".into()));

    let name = |it: &mut Handle| if it.0 == PLAYER { "player".into() } else { format!("object #{}", it.0) };
    engine.register_type_with_name::<Handle>("object").register_fn("to_string", name).register_fn("to_debug", name);
    engine.register_fn("==", |a: Handle, b: Handle| a == b).register_fn("!=", |a: Handle, b: Handle| a != b);
    engine
}

pub(super) fn register_declarations(engine: &mut Engine) {
    let sound = |path: &str| Parameter::Sound((!path.is_empty()).then(|| path.into()));
    engine.register_fn("object", || Declared(Parameter::Object(Id::NONE), false));
    engine.register_fn("usable", || Declared(Parameter::Object(Id::NONE), true));
    engine.register_fn("sound", move |path: &str| Declared(sound(path), false));
    engine.register_fn("enemy_kind", |kind: &str| Declared(Parameter::Enemy(kind.into()), false));
}
