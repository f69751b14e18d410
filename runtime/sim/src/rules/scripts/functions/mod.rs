//! The game's functions, as tables. The engine, the checks and the reference page are all made from them.

mod bodies;
mod display;
mod objects;
mod senses;
mod story;

pub(super) use story::items_named;

use std::any::TypeId;

use glam::Vec3;
use rhai::{Array, Dynamic, Engine, EvalAltResult, ImmutableString};
use ridgeline_formats::project::{Colour, Id, ranges, story::Action};

use super::{Tick, host::with_game};
use crate::{
    event::Combatant,
    script::{Handle, number},
    state::{ActionRef, ScriptInstance},
};

pub(super) const SECTIONS: [(&str, &[Function]); 5] = [
    ("Looking at the game", senses::FUNCTIONS),
    ("Moving and hurting", bodies::FUNCTIONS),
    ("Objects", objects::FUNCTIONS),
    ("The story", story::FUNCTIONS),
    ("The HUD and sound", display::FUNCTIONS),
];

pub(super) fn all() -> impl Iterator<Item = &'static Function> {
    SECTIONS.iter().flat_map(|(_, functions)| *functions)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Whole,
    Vector,
    Object,
    /// An object, or a list of them.
    Objects,
    Name,
    /// What the player reads.
    Text,
    Texts,
    List,
}

/// How a function bears on the story. Those with a name or an object mean their first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    /// Its result depends on how the player moves and fights, or on chance.
    Senses,
    ReadsObject,
    ChangesObject,
    Moves,
    Hurts,
    Explodes,
    ReadsVariable,
    WritesVariable,
    ReadsItem,
    WritesItem,
    WritesObjective,
    Activates,
    Wins,
    Loses,
}

type Outcome = Result<Dynamic, String>;

pub(super) struct Function {
    pub(super) name: &'static str,
    pub(super) arguments: &'static [(&'static str, Kind)],
    pub(super) effect: Effect,
    pub(super) help: &'static str,
    run: fn(&mut Call) -> Outcome,
}

/// Declares functions as `name(argument: Kind) Effect "help" |call| result;`.
macro_rules! functions {
    ($($name:ident($($argument:ident: $kind:ident),*) $effect:ident $help:literal |$call:ident| $body:expr;)*) => {
        pub(super) const FUNCTIONS: &[super::Function] = &[$(super::Function {
            name: stringify!($name),
            arguments: &[$((stringify!($argument), super::Kind::$kind)),*],
            effect: super::Effect::$effect,
            help: $help,
            run: |$call| Ok(rhai::Dynamic::from($body)),
        }),*];
    };
}

use functions;

/// One call of a function. Its arguments are of the kinds that were declared.
pub(super) struct Call<'a, 'b> {
    tick: &'a mut Tick<'b>,
    script: usize,
    arguments: &'a [&'a mut Dynamic],
}

impl Call<'_, '_> {
    fn number(&self, index: usize, range: ranges::Range) -> Result<f32, String> {
        let number = Some(number(self.arguments[index])).filter(|it| it.is_finite());
        number.map(|it| it.clamp(*range.start(), *range.end())).ok_or_else(|| "a number is not finite".into())
    }

    fn whole(&self, index: usize) -> i32 {
        self.arguments[index].as_int().unwrap_or(0).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    fn vector(&self, index: usize) -> Result<Vec3, String> {
        to_vector(self.arguments[index])
    }

    fn direction(&self, index: usize) -> Result<Vec3, String> {
        self.vector(index)?.try_normalize().ok_or_else(|| "the direction has no length".into())
    }

    fn object(&self, index: usize) -> Id {
        self.arguments[index].read_lock::<Handle>().map_or(Id::NONE, |handle| handle.0)
    }

    fn body(&self, index: usize) -> Combatant {
        self.tick.state.combatant(self.object(index))
    }

    fn list(&self, index: usize) -> Array {
        self.arguments[index]
            .read_lock::<Array>()
            .map_or_else(|| vec![self.arguments[index].clone()], |list| list.clone())
    }

    /// Does something to each object of the first argument.
    fn each(&mut self, mut change: impl FnMut(&mut Tick, Id)) -> Result<(), String> {
        for item in self.list(0) {
            change(self.tick, item.try_cast::<Handle>().ok_or("the list holds something that is not an object")?.0);
        }
        Ok(())
    }

    fn text(&self, index: usize) -> String {
        self.arguments[index].to_string()
    }

    fn colour(&self, index: usize) -> Result<Colour, String> {
        let text = self.text(index);
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6).and_then(|it| u32::from_str_radix(it, 16).ok());
        let [_, red, green, blue] =
            digits.ok_or(format!("\"{text}\" is not a colour, such as \"#ff8800\""))?.to_be_bytes();
        Ok([red, green, blue])
    }

    fn instance(&mut self) -> &mut ScriptInstance {
        &mut self.tick.state.scripts[self.script]
    }

    fn me(&self) -> Id {
        self.tick.state.scripts[self.script].owner.object()
    }

    /// Does it just as a trigger would.
    fn act(&mut self, action: &Action) {
        let source = self.keep(action);
        self.tick.run_action(action, source, None);
    }

    fn keep(&mut self, action: &Action) -> ActionRef {
        self.tick.state.story.keep_scripted(action)
    }
}

fn to_vector(value: &Dynamic) -> Result<Vec3, String> {
    let vector = value.read_lock::<Vec3>().map(|it| *it).filter(|it| it.is_finite());
    let vector = vector.ok_or("a vector is missing, or has a part that is not finite")?;
    Ok(vector.clamp(Vec3::splat(*ranges::POSITION.start()), Vec3::splat(*ranges::POSITION.end())))
}

impl Kind {
    fn types(self) -> Vec<TypeId> {
        match self {
            Self::Number => vec![TypeId::of::<f32>(), TypeId::of::<i64>()],
            Self::Whole => vec![TypeId::of::<i64>()],
            Self::Vector => vec![TypeId::of::<Vec3>()],
            Self::Object => vec![TypeId::of::<Handle>()],
            Self::Objects => vec![TypeId::of::<Handle>(), TypeId::of::<Array>()],
            Self::Name | Self::Text => vec![TypeId::of::<ImmutableString>()],
            Self::Texts | Self::List => vec![TypeId::of::<Array>()],
        }
    }
}

pub(super) fn register(engine: &mut Engine) {
    for function in all() {
        let mut signatures = vec![Vec::new()];
        for (_, kind) in function.arguments {
            let longer =
                |types: &Vec<TypeId>| Vec::from_iter(kind.types().into_iter().map(|it| [&types[..], &[it]].concat()));
            signatures = signatures.iter().flat_map(longer).collect();
        }
        for types in signatures {
            engine.register_raw_fn(function.name, types, move |context, arguments| {
                let result = with_game(|tick, script| (function.run)(&mut Call { tick, script, arguments }));
                let failure = |why| {
                    EvalAltResult::ErrorRuntime(format!("{}: {why}", function.name).into(), context.call_position())
                };
                result.map_err(|why| failure(why).into())
            });
        }
    }
}
