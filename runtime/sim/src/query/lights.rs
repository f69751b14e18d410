//! The lamps that play has lit or moved, and what it has taken out of their way.

use ridgeline_formats::project::{
    Id,
    light::{Lamp, LampMode, Torch},
    object::ObjectKind,
};

use crate::{
    state::{Presence, State},
    world::World,
};

impl State {
    /// The lit lamps of all that play can change, where they are now. One that a script has moved counts as moving.
    pub fn lamps<'a>(&'a self, world: &'a World, blend: f32) -> impl Iterator<Item = (Id, Lamp)> {
        let blend = self.clock.blend(blend);
        world.lamps.iter().filter(|&&id| self.is_on(id)).filter_map(move |&id| {
            let (entity, status) = (world.entities.get(&id)?, self.entities.get(&id));
            let transform = match self.character(id) {
                Some(character) => character.transform(character.def(world)?, blend),
                None => self.animated(id, entity, status?.transform(entity, blend), blend),
            };
            let (_, facing, position) = transform.to_scale_rotation_translation();
            let lamp = entity.object.lamp_at(position, facing)?;
            let has_moved = status.is_some_and(|status| status.moved_to.is_some());
            Some((id, if has_moved { Lamp { mode: LampMode::Moving, ..lamp } } else { lamp }))
        })
    }

    /// How far each prop is out of the light's way, from 0 to 1. Those that are as they were placed are left out.
    pub fn openness<'a>(&'a self, world: &'a World, blend: f32) -> impl Iterator<Item = (Id, f32)> {
        let blend = self.clock.blend(blend);
        self.entities.iter().filter_map(move |(&id, status)| {
            let is_away = status.presence != Presence::Present || status.moved_to.is_some();
            let open = if is_away { 1.0 } else { status.open_before + (status.open - status.open_before) * blend };
            (open > 0.0 && matches!(world.object(id)?.kind, ObjectKind::Prop(_))).then_some((id, open))
        })
    }

    /// The player's torch, while it is on.
    pub fn torch<'a>(&self, world: &'a World) -> Option<&'a Torch> {
        world.definitions().player.torch.as_ref().filter(|_| self.is_torch_on)
    }
}
