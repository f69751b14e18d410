//! Functions that do to objects what a trigger's actions do.

use ridgeline_formats::project::{
    definitions::{DefKind, Faction},
    story::TriggerEvent,
};

use super::{bodies::definition, functions};
use crate::script::Handle;

functions! {
    open(objects: Objects) ChangesObject "Opens doors and lifts, even locked ones." |call| call.each(|tick, id| tick.set_opening(id, true))?;
    close(objects: Objects) ChangesObject "Closes them." |call| call.each(|tick, id| tick.set_opening(id, false))?;
    toggle(objects: Objects) ChangesObject "Opens the doors that are closed, closes the rest, and switches lights." |call| call.each(|tick, id| tick.toggle(id))?;
    turn_on(objects: Objects) ChangesObject "Lights them, and starts their behaviours, scripts and endless motions." |call| call.each(|tick, id| tick.set_on(id, true))?;
    turn_off(objects: Objects) ChangesObject "Stops them." |call| call.each(|tick, id| tick.set_on(id, false))?;
    spawn_object(objects: Objects) ChangesObject "Brings dormant, dead or broken objects into play, as they were placed." |call| {
        call.each(|tick, id| if tick.world.dynamic_ids.contains(&id) { tick.spawn(id) })?
    };
    despawn(objects: Objects) ChangesObject "Takes them out of play." |call| call.each(|tick, id| tick.despawn(id))?;
    spawn_enemy(kind: Name, point: Vector) None
        "Makes a new character, and gives it back. With 200 such alive, it makes none, and `exists` is false." |call| {
        let (kind, point, me) = (definition(call, DefKind::Enemy, 0)?, call.vector(1)?, call.me());
        Handle(call.tick.summon(&kind, point, me).unwrap_or_default())
    };
    spawn_pickup(kind: Name, point: Vector) WritesItem "Drops a pickup on the floor below a point." |call| {
        let (kind, point) = (definition(call, DefKind::Pickup, 0)?, call.vector(1)?);
        call.tick.drop_pickups(&[kind], point + glam::Vec3::Y * 0.1)
    };
    alert(objects: Objects) None "Sends characters after the player." |call| call.each(|tick, id| tick.alert(id))?;
    play_clip(objects: Objects, clip: Name) None "A prop keeps to the clip. A character plays it once." |call| {
        let clip = call.text(1);
        call.each(|tick, id| tick.play_clip(id, &clip))?
    };
    set_kind(objects: Objects, kind: Name) None "Makes characters another kind, with the same fraction of their health." |call| {
        let kind = definition(call, DefKind::Enemy, 1)?;
        call.each(|tick, id| tick.change_kind(id, &kind))?
    };
    set_side(objects: Objects, side: Name) None "Puts characters on the side `\"enemy\"`, `\"friend\"`, or `\"rival 1\"` and so on." |call| {
        let side = match call.text(1).as_str() {
            "enemy" => Faction::Hostile,
            "friend" => Faction::Friendly,
            other => other.strip_prefix("rival ").and_then(|it| it.parse().ok()).map(Faction::Rival).ok_or(format!("there is no side \"{other}\""))?,
        };
        call.each(|tick, id| tick.change_side(id, side))?
    };
    activate() Activates "Tells triggers and scripts that this script's object is activated, as a button does." |call| {
        let me = call.me();
        call.tick.state.story.raise(TriggerEvent::Activated(me))
    };
}
