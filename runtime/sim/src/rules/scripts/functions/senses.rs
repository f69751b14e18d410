//! Functions that read the game, and change nothing in it.

use glam::Vec3;
use rhai::{Array, Dynamic, Map};
use ridgeline_formats::project::{Id, object::ObjectKind, ranges, story::Target};

use super::{Call, functions};
use crate::{
    TICK,
    event::Combatant,
    maths::heading,
    rules::{
        scripts::{BUTTONS, id_of, object},
        shooting::{HitTarget, Trace},
    },
    script::PLAYER,
};

functions! {
    position(object: Object) Senses "Where its feet, or its base, are." |call| pose(call, 0)?.0;
    middle(object: Object) Senses "The middle of its body." |call| middle(call, 0)?;
    facing(object: Object) Senses "The way that it faces, level with the ground." |call| heading(pose(call, 0)?.1);
    velocity(object: Object) Senses "Of the player or a character, in metres a second." |call| {
        call.tick.body_mut(call.body(0)).map_or(Vec3::ZERO, |body| body.velocity)
    };
    on_ground(object: Object) Senses "Whether the player or a character stands on something." |call| {
        call.tick.body_mut(call.body(0)).is_some_and(|body| body.footing.is_some())
    };
    eye() Senses "Where the player looks from." |call| call.tick.state.player.camera.eye;
    aim() Senses "The way that the player looks." |call| call.tick.state.player.aim();
    is_held(button: Name) Senses
        "Whether the player holds `\"fire\"`, `\"second_fire\"`, `\"ability\"`, `\"jump\"`, `\"crouch\"`, `\"run\"`, `\"use\"` or `\"reload\"`." |call| {
        let name = call.text(0);
        let (_, is_held) = BUTTONS.iter().find(|it| it.0 == name).ok_or(format!("there is no button \"{name}\""))?;
        is_held(&call.tick.state.player.held) && call.tick.state.is_playing()
    };
    health(object: Object) Senses "What is left of it. Zero for what can't be hurt." |call| health(call).0;
    max_health(object: Object) None "Its health when it is unhurt." |call| health(call).1;
    exists(object: Object) ReadsObject "Whether it is in play: not dormant, dead, broken, taken or removed." |call| {
        let (id, state) = (call.object(0), &call.tick.state);
        id == PLAYER || (state.is_in_play(id) && (state.character(id).is_some() || call.tick.world.object(id).is_some()))
    };
    is_open(object: Object) ReadsObject "Whether a door or lift is open, or opening." |call| {
        call.tick.state.motion_of(call.object(0)).opening
    };
    is_inside(zone: Object) Senses "Whether the player is in a zone." |call| {
        call.tick.state.story.inside.contains(&call.object(0))
    };
    is_fighting(object: Object) Senses "Whether a character has someone to fight." |call| {
        call.tick.state.character(call.object(0)).is_some_and(|character| character.target.is_some())
    };
    is_enemy(object: Object) None "Whether it is a character who fights the player." |call| {
        call.tick.state.character(call.object(0)).is_some_and(|character| character.side.is_hostile())
    };
    kind(object: Object) None "The name of a character's or a pickup's kind. Empty for anything else." |call| kind(call);
    group(name: Name) None "A list of the objects of a group that play can change." |call| {
        Array::from_iter(call.tick.world.members(&Target::Group(call.text(0))).map(object))
    };
    characters_near(point: Vector, metres: Number) Senses "A list of the living characters there, the nearest first." |call| {
        let (point, range) = (call.vector(0)?, call.number(1, ranges::SHOT_RANGE)?);
        let living = call.tick.state.characters.iter().filter(|character| character.is_alive());
        let mut near = Vec::from_iter(living.map(|it| (it.body.feet.distance(point), it.id)).filter(|it| it.0 <= range));
        near.sort_by_key(|&(distance, id)| (distance.to_bits(), id));
        Array::from_iter(near.into_iter().map(|(_, id)| object(id)))
    };
    ray(from: Vector, direction: Vector, metres: Number) Senses
        "What a shot of this script's object would hit: a map with `point`, `normal`, `distance` and `object`, or `()` for nothing." |call| ray(call)?;
    is_clear(from: Vector, to: Vector) Senses "Whether no ground or prop, but its own, lies between two points." |call| {
        call.tick.state.scene(call.tick.world).ignoring(&[call.me()]).is_clear(call.vector(0)?, call.vector(1)?)
    };
    time() Senses "Seconds since the level began." |call| call.tick.state.tick as f32 * TICK;
    random() Senses "A number from 0 up to 1. A replay gets the same ones." |call| call.tick.state.random.next_f32();
}

fn missing(id: Id) -> String {
    if id == Id::NONE { "no object has been picked for this".into() } else { format!("object #{id} is gone") }
}

/// The position and yaw of an argument.
pub(super) fn pose(call: &Call, index: usize) -> Result<(Vec3, f32), String> {
    let (id, state) = (call.object(index), &call.tick.state);
    if id == PLAYER {
        return Ok((state.player.body.feet, state.player.yaw));
    } else if let Some(character) = state.character(id) {
        return Ok((character.body.feet, character.yaw));
    }
    let entity = call.tick.world.entities.get(&id).ok_or_else(|| missing(id))?;
    let moved = state.entities.get(&id).and_then(|status| status.moved_to).map(|[_, now]| now);
    Ok(moved.unwrap_or_else(|| (state.transform_of(id, entity).translation.into(), entity.object.rotation.y)))
}

pub(super) fn middle(call: &Call, index: usize) -> Result<Vec3, String> {
    let (id, state, world) = (call.object(index), &call.tick.state, call.tick.world);
    let middle =
        if id == PLAYER { Some(state.player_cylinder(world).point_at(0.5)) } else { state.position_of(world, id) };
    middle.ok_or_else(|| missing(id))
}

fn health(call: &Call) -> (f32, f32) {
    call.tick.state.health_of(call.tick.world, call.object(0)).unwrap_or_default()
}

fn kind(call: &Call) -> String {
    let (id, world) = (call.object(0), call.tick.world);
    if let Some(ObjectKind::Pickup(pickup)) = world.object(id).map(|object| &object.kind) {
        return pickup.kind.clone();
    }
    call.tick.state.character(id).and_then(|it| it.def(world)).map(|def| def.name.clone()).unwrap_or_default()
}

fn ray(call: &Call) -> Result<Dynamic, String> {
    let (origin, direction, max) = (call.vector(0)?, call.direction(1)?, call.number(2, ranges::SHOT_RANGE)?);
    let by: Combatant = call.tick.state.combatant(call.me());
    let Some(hit) = call.tick.trace_shot(Trace { by, origin, direction, max, width: 0.0, pierced: &[] }) else {
        return Ok(Dynamic::UNIT);
    };
    let id = match hit.target {
        HitTarget::Ground => Id::NONE,
        HitTarget::Prop(id) => id,
        HitTarget::Body { who, .. } => id_of(who),
    };
    let (point, normal) = (Dynamic::from(origin + direction * hit.distance), Dynamic::from(hit.normal));
    let fields = [("point", point), ("normal", normal), ("distance", hit.distance.into()), ("object", object(id))];
    Ok(Map::from_iter(fields.map(|(name, value)| (name.into(), value))).into())
}
