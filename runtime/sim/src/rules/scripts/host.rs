//! Lends the game to Rhai. Its functions can borrow nothing, so they find the game here, for the time of one batch of
//! handlers.

use std::{any::TypeId, cell::RefCell, sync::LazyLock};

use rhai::{Array, CallFnOptions, Dynamic, Engine, ImmutableString, Map, Position};
use scoped_tls::scoped_thread_local;

use super::{Tick, functions};
use crate::{
    event::Event,
    scratch::{Scratch, ScriptEvent},
    script::{Handler, ScriptError, new_engine},
    state::State,
    world::World,
};

pub(super) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = new_engine();
    functions::register(&mut engine);
    // Rhai's own hook for `print` isn't told the line, so each of its forms is replaced.
    let (texts, lists) = (TypeId::of::<ImmutableString>(), [TypeId::of::<Array>(), TypeId::of::<Map>()]);
    let plain = [TypeId::of::<char>(), TypeId::of::<bool>(), TypeId::of::<()>(), TypeId::of::<f32>()];
    for kind in [texts, TypeId::of::<Dynamic>()].into_iter().chain(lists).chain(plain) {
        engine.register_raw_fn("print", [kind], |context, arguments| {
            let text = context.call_native_fn::<ImmutableString>("to_string", (arguments[0].clone(),))?;
            print(&text, context.call_position());
            Ok(text)
        });
    }
    engine.on_debug(|text, _, position| print(text, position));
    engine
});

fn print(text: &str, position: Position) {
    with_game(|tick, script| {
        let located = tick.state.scripts[script].script.error_at(position, text.into());
        tick.events.push(Event::Printed(located.to_string().into()));
    });
}

struct Game {
    state: State,
    scratch: Scratch,
    events: Vec<Event>,
    has_bodies: bool,
    /// The index of the script that is running.
    running: usize,
}

scoped_thread_local!(static WORLD: World);
scoped_thread_local!(static GAME: RefCell<Game>);

/// For a function that a handler has called. It is given the index of that script.
pub(super) fn with_game<T>(function: impl FnOnce(&mut Tick, usize) -> T) -> T {
    WORLD.with(|world| {
        GAME.with(|game| {
            let Game { state, scratch, events, has_bodies, running } = &mut *game.borrow_mut();
            let definitions = world.definitions();
            function(&mut Tick { world, definitions, state, scratch, events, has_bodies: *has_bodies }, *running)
        })
    })
}

pub(super) struct Runner<'a> {
    pub(super) world: &'a World,
    game: &'a RefCell<Game>,
}

impl Tick<'_> {
    pub(super) fn with_scripts<T>(&mut self, run: impl FnOnce(&Runner) -> T) -> T {
        use std::mem::take;
        let (state, scratch, events) = (take(self.state), take(self.scratch), take(self.events));
        let game = RefCell::new(Game { state, scratch, events, has_bodies: self.has_bodies, running: 0 });
        let result = WORLD.set(self.world, || GAME.set(&game, || run(&Runner { world: self.world, game: &game })));
        Game { state: *self.state, scratch: *self.scratch, events: *self.events, .. } = game.into_inner();
        result
    }
}

impl Runner<'_> {
    pub(super) fn read<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.game.borrow().state)
    }

    pub(super) fn take_events(&self) -> Vec<ScriptEvent> {
        std::mem::take(&mut self.game.borrow_mut().scratch.script_events)
    }

    /// The timers of a script whose object is out of play wait for it.
    pub(super) fn take_due_timer(&self, index: usize) -> Option<String> {
        let state = &mut self.game.borrow_mut().state;
        let instance = &state.scripts[index];
        let (name, _) = instance.timers.iter().filter(|it| *it.1 <= state.tick).min_by_key(|it| *it.1)?;
        let name = state.is_script_active(instance).then(|| name.clone())?;
        state.scripts[index].timers.remove(&name);
        Some(name)
    }

    pub(super) fn start(&self, index: usize) {
        let error = {
            let instance = &mut self.game.borrow_mut().state.scripts[index];
            instance.variables = Some(instance.script.instantiate(instance.owner.object(), &instance.parameters));
            (instance.has_started, instance.timers, instance.hud) = (true, Default::default(), Default::default());
            instance.script.error.clone()
        };
        match error {
            Some(error) => self.stop(index, error),
            None => _ = self.call(index, Handler::Start, &[]),
        }
    }

    fn stop(&self, index: usize, error: ScriptError) {
        let Game { state, events, .. } = &mut *self.game.borrow_mut();
        // A thousand copies of one script fail as one.
        if state.scripts.iter().all(|it| it.failure.as_ref().is_none_or(|failure| failure.0 != error)) {
            events.push(Event::ScriptFailed(error.clone().into()));
        }
        let instance = &mut state.scripts[index];
        // What it had may be half changed, or unfit to be saved.
        (instance.variables, instance.timers, instance.hud) =
            (Some(Default::default()), Default::default(), Default::default());
        instance.failure = Some((error, instance.script.hash));
    }

    /// What the handler gives back. None if it has no such handler, is running already, or fails.
    pub(super) fn call(&self, index: usize, handler: Handler, arguments: &[Dynamic]) -> Option<Dynamic> {
        let (script, count, mut variables) = {
            let game = &mut *self.game.borrow_mut();
            let (rule, instance) = (game.state.scripts[index].owner.rule(), &mut game.state.scripts[index]);
            let count = *instance.script.handlers.get(&handler).filter(|_| instance.failure.is_none())?;
            let taken = (instance.script.clone(), count, instance.variables.take()?);
            game.running = index;
            let is_news = !handler.needs_bodies() && !matches!(handler, Handler::Start | Handler::Timer);
            game.events.extend(is_news.then_some(Event::Triggered { trigger: rule }));
            taken
        };
        let (options, arguments) = (CallFnOptions::new().eval_ast(false), arguments[..count].to_vec());
        let result = ENGINE.call_fn_with_options(options, &mut variables.0, &script.ast, handler.name(), arguments);
        // Rhai says of a spent budget only that it was in this handler.
        let located = |error: ScriptError| match error.line {
            Some(_) => error,
            None => script.function_error(handler.name(), error.message),
        };
        let checked = result.map_err(|error| located(script.run_error(*error))).and_then(|value| {
            variables.check().map(|()| value).map_err(|message| script.function_error(handler.name(), message))
        });
        self.game.borrow_mut().state.scripts[index].variables = Some(variables);
        checked.map_err(|error| self.stop(index, error)).ok()
    }
}
