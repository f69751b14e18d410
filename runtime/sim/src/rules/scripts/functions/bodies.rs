//! Functions that move things, and hurt them.

use glam::Vec3;
use ridgeline_formats::project::{
    definitions::{DefKind, Explosion, Items},
    ranges,
};

use super::{Call, functions, senses::pose};
use crate::{
    event::Combatant,
    maths::angle_delta,
    rules::{damage::Damage, explosions::Blast},
    scratch::ShotRequest,
    state::InventoryRules,
};

functions! {
    move_to(object: Object, point: Vector) Moves
        "Puts the player, a character or a prop there. A prop carries and pushes bodies, and waits if it would squash one." |call| {
        let (point, (_, yaw)) = (call.vector(1)?, pose(call, 0)?);
        place(call, point, yaw)?
    };
    turn_to(object: Object, yaw: Number) None "Turns a character or a prop. At zero it faces -Z, and more turns it left." |call| {
        let (yaw, (point, _)) = (angle_delta(0.0, call.number(1, ranges::PARAMETER)? % 360.0), pose(call, 0)?);
        match call.tick.state.character_index(call.object(0)) {
            Some(index) => call.tick.state.characters[index].yaw = yaw,
            None if call.body(0) == Combatant::Player => Err("the player turns only by teleport")?,
            None => place(call, point, yaw)?,
        }
    };
    teleport(object: Object, to: Object) Moves "Puts the player or a character where another object is, facing as that does." |call| {
        let (point, yaw) = pose(call, 1)?;
        let point = call.tick.world.entities.get(&call.object(1)).filter(|it| it.solid.is_some()).map_or(point, |it| it.standing_point());
        call.tick.teleport(call.body(0), point, Some(yaw))
    };
    push(object: Object, velocity: Vector) Moves "Adds to the velocity of the player or a character." |call| {
        call.tick.push(call.body(0), call.vector(1)?)
    };
    set_velocity(object: Object, velocity: Vector) Moves "Replaces it." |call| {
        let (who, velocity) = (call.body(0), call.vector(1)?);
        call.tick.body_mut(who).into_iter().for_each(|body| body.velocity = Vec3::ZERO);
        call.tick.push(who, velocity)
    };
    set_time_scale(fraction: Number) Moves
        "From 0 to 1. It slows characters, shots, doors and hazards, but not the player, triggers or scripts." |call| {
        call.tick.state.clock.scale = Some(call.number(0, ranges::FRACTION)?).filter(|&scale| scale < 1.0)
    };
    damage(objects: Objects, amount: Number) Hurts "Hurts the player, characters or breakable props." |call| {
        let damage = Damage::new(call.number(1, ranges::POINTS)?);
        call.each(|tick, id| _ = tick.damage_body(tick.state.combatant(id), damage))?
    };
    heal(object: Object, amount: Number) None "Gives health to the player or a living character, up to the most that they have." |call| {
        let (health, tick) = (call.number(1, ranges::POINTS)?, &mut *call.tick);
        let id = call.arguments[0].read_lock::<crate::script::Handle>().map(|it| it.0).unwrap_or_default();
        if let Some((index, (left, whole))) = tick.state.character_index(id).zip(tick.state.health_of(tick.world, id)) {
            tick.state.characters[index].health = if left > 0.0 { (left + health).min(whole) } else { 0.0 };
        } else if id == crate::script::PLAYER && tick.state.is_alive() {
            tick.state.inventory.give(&Items { health, ..Items::default() }, tick.definitions);
        }
    };
    fire(weapon: Name, from: Vector, direction: Vector) None "Fires one shot of a weapon, for the side that this script's object is on." |call| {
        let (tick, name) = (&call.tick, definition(call, DefKind::Weapon, 0)?);
        let weapon = tick.world.defs.weapon_index(&name).map(|index| &tick.world.defs.weapons[index]).ok_or("no weapon")?;
        let request = ShotRequest::new(weapon.source, tick.state.combatant(call.me()), call.vector(1)?, call.direction(2)?);
        call.tick.fire_shot(request)
    };
    explode(point: Vector, damage: Number, metres: Number) Explodes "Sets off an explosion that spares nobody." |call| {
        let (damage, radius) = (call.number(1, ranges::POINTS)?, call.number(2, ranges::BLAST_RADIUS)?);
        let explosion = Explosion { damage, radius, ..Explosion::default() };
        call.tick.explode(Blast { ignored: &[call.me()], ..Blast::new(call.vector(0)?, &explosion, None) })
    };
}

/// An argument that names a definition, which may since have been renamed.
pub(super) fn definition(call: &Call, kind: DefKind, index: usize) -> Result<String, String> {
    let (mut name, definitions) = (call.text(index), call.tick.definitions);
    definitions.apply_rename(kind, &mut name);
    let is_defined = kind.get(definitions, &name).is_some();
    if is_defined { Ok(name) } else { Err(format!("the game has no {} \"{name}\"", kind.noun())) }
}

fn place(call: &mut Call, point: Vec3, yaw: f32) -> Result<(), String> {
    let (who, before) = (call.body(0), pose(call, 0)?);
    let (Combatant::Object(id), tick) = (who, &mut *call.tick) else {
        call.tick.teleport(who, point, None);
        return Ok(());
    };
    let is_free =
        |entity: &&std::sync::Arc<crate::world::Entity>| entity.collider.is_some() && entity.object.motion().is_none();
    let entity =
        tick.world.entities.get(&id).filter(is_free).ok_or("only a prop that is not a door or a lift can be moved")?;
    let status =
        *tick.state.entities.get(&id).ok_or("this prop can't change in play; tick Removable in its inspector")?;
    let moved_to = [status.moved_to.map_or(before, |[earlier, _]| earlier), (point, yaw)];
    tick.edit_entity(id, |status| status.moved_to = Some(moved_to));
    tick.state.awake.insert(id);
    if tick.has_bodies && entity.solid.is_some() && !tick.push_bodies(id, entity, status.transform(entity, 1.0)) {
        tick.edit_entity(id, |blocked| blocked.moved_to = status.moved_to);
    }
    Ok(())
}
