//! Functions for variables, items, dialogue, timers and endings.

use ridgeline_formats::project::{
    Definitions,
    definitions::{DefKind, Items},
    ranges,
    story::{Action, CameraStop, DialogueLine, Objective, Question},
};

use super::{Call, functions, to_vector};
use crate::{
    rules::triggers::timer_ticks,
    state::{InventoryRules, MenuKind},
};

const MAX_TIMERS: usize = 64;
/// Of the whole level, so that a script can't fill the memory with new names.
const MAX_VARIABLES: usize = 4096;
const MAX_OBJECTIVES: usize = 256;
const MAX_NAME_BYTES: usize = 100;

functions! {
    variable(name: Name) ReadsVariable "One of the variables that triggers use too." |call| i64::from(call.tick.state.variable(&call.text(0)));
    set_variable(name: Name, value: Whole) WritesVariable "Sets it." |call| set_variable(call, call.whole(1))?;
    add_variable(name: Name, amount: Whole) WritesVariable "Adds to it." |call| {
        set_variable(call, call.tick.state.variable(&call.text(0)).saturating_add(call.whole(1)))?
    };
    has_item(name: Name, count: Whole) ReadsItem
        "Whether the player has so much of a weapon, an ammunition or a key, or of `\"health\"` or `\"armour\"`." |call| {
        call.tick.state.inventory.has(&items(call)?)
    };
    give_item(name: Name, count: Whole) WritesItem "Gives it to them." |call| call.tick.give(&items(call)?);
    take_item(name: Name, count: Whole) WritesItem "Takes it away. Taking health hurts." |call| call.act(&Action::Take(items(call)?));
    after(seconds: Number, name: Name) None "Calls `on_timer(name)` later. It replaces a timer of the same name." |call| {
        let (due, name) = (call.tick.state.tick.saturating_add(timer_ticks(call.number(0, ranges::TIMER)?)), short_name(call, 1)?);
        let timers = &mut call.instance().timers;
        timers.insert(name, due);
        (timers.len() <= MAX_TIMERS).then_some(()).ok_or(format!("a script may have at most {MAX_TIMERS} timers"))?
    };
    cancel(name: Name) None "Stops a timer." |call| {
        let name = call.text(0);
        call.instance().timers.remove(&name);
    };
    say(speaker: Text, text: Text) None "Queues a line of dialogue. The speaker may be empty." |call| {
        call.act(&Action::Say(DialogueLine { speaker: call.text(0), text: call.text(1), ..DialogueLine::default() }))
    };
    ask(text: Text, answers: Texts) None
        "Shows up to nine answers, and calls `on_answer` with the one chosen. The player can also walk away." |call| {
        let answers = call.list(1).iter().take(ranges::MAX_ANSWERS).map(ToString::to_string).collect();
        let source = call.keep(&Action::Ask(Question { text: call.text(0), answers, ..Question::default() }));
        let asker = (call.instance().owner.clone(), call.instance().file.clone());
        call.tick.open_menu(MenuKind::Question(source, Some(asker)), true)
    };
    set_objective(name: Name, text: Text, target: Object) WritesObjective
        "Adds or rewords an objective. The compass points at the target, unless that is `player`." |call| {
        let target = Some(call.object(2)).filter(|&id| id != crate::script::PLAYER);
        call.act(&Action::Objective(Objective { name: short_name(call, 0)?, text: call.text(1), target }));
        (call.tick.state.story.objectives.len() <= MAX_OBJECTIVES).then_some(()).ok_or("there are too many objectives")?
    };
    complete_objective(name: Name) WritesObjective "Marks it as done." |call| call.act(&Action::CompleteObjective(call.text(0)));
    fly_through(points: List, look_at: Vector, seconds: Number) None "Flies the camera through a list of points, with so long at each." |call| {
        let (look_at, seconds) = (call.vector(1)?, call.number(2, ranges::SECONDS)?);
        let stop = |point| Ok(CameraStop { position: to_vector(point)?, look_at, seconds });
        call.act(&Action::FlyThrough(call.list(0).iter().map(stop).collect::<Result<_, String>>()?))
    };
    checkpoint() None "Saves the game." |call| call.act(&Action::Checkpoint);
    finish_level() Wins "Ends the level as an exit does." |call| call.act(&Action::FinishLevel);
    change_level(name: Name) Wins "Ends it, and goes on with the level of this name." |call| call.act(&Action::ChangeLevel(call.text(0)));
    win() Wins "Ends the whole game." |call| call.act(&Action::Win);
    lose(message: Text) Loses "Ends the attempt." |call| call.act(&Action::Lose(call.text(0)));
}

pub(super) fn short_name(call: &Call, index: usize) -> Result<String, String> {
    Some(call.text(index))
        .filter(|it| it.len() <= MAX_NAME_BYTES)
        .ok_or(format!("a name may have at most {MAX_NAME_BYTES} letters"))
}

fn set_variable(call: &mut Call, value: i32) -> Result<(), String> {
    let (name, variables) = (short_name(call, 0)?, &call.tick.state.story.variables);
    if variables.len() >= MAX_VARIABLES && !variables.contains_key(&name) {
        return Err(format!("a level may have at most {MAX_VARIABLES} variables"));
    }
    call.tick.set_variable(&name, value);
    Ok(())
}

/// So much of what a script calls `name`. None if the game has no such thing.
pub(in crate::rules::scripts) fn items_named(definitions: &Definitions, name: &str, count: u32) -> Option<Items> {
    let defined = |kind: DefKind| {
        let mut name = name.to_owned();
        definitions.apply_rename(kind, &mut name);
        kind.get(definitions, &name).map(|_| name)
    };
    let (mut items, points) = (Items::default(), (count as f32).min(*ranges::POINTS.end()));
    match name {
        "health" => items.health = points,
        "armour" => items.armour = points,
        _ if let Some(name) = defined(DefKind::Ammunition) => _ = items.ammunition.insert(name, count),
        _ if let Some(name) = defined(DefKind::Weapon) => items.weapons.extend((count > 0).then_some(name)),
        _ => items.keys.extend(Some(defined(DefKind::Key)?).filter(|_| count > 0)),
    }
    Some(items)
}

fn items(call: &Call) -> Result<Items, String> {
    let (name, count) = (call.text(0), call.whole(1).max(0) as u32);
    items_named(call.tick.definitions, &name, count)
        .ok_or(format!("the game has no weapon, ammunition or key \"{name}\""))
}
