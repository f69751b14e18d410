//! Tells a frame what play has done to the level's lamps, and adds the player's torch.

use glam::Vec3;
use ridgeline_formats::project::light::LampMode;
use ridgeline_sim::{State, World};

use crate::render::{FrameView, PointLight};

/// In the camera's space. It is held a little aside, so that what it lights is not flat.
const TORCH_OFFSET: Vec3 = Vec3::new(-0.15, -0.15, 0.0);
const UNLIT_TINT: [u8; 4] = [0, 0, 0, 190];

pub(super) fn add_lamps(view: &mut FrameView, world: &World, state: &State, blend: f32) {
    for (id, lamp) in state.lamps(world, blend) {
        if lamp.mode == LampMode::Moving {
            view.lights.push(PointLight::of(&lamp, view.seconds));
        } else {
            view.lit_lamps.insert(id);
        }
    }
    // The bulb of a lamp that is off would still glow.
    for actor in view.actors.iter_mut().filter(|actor| actor.object.is_some_and(|id| !view.lit_lamps.contains(&id))) {
        let object = actor.object.and_then(|id| world.object(id));
        if object.is_some_and(|object| object.is_light_fitting() && !object.has_logic()) {
            actor.tint = UNLIT_TINT;
        }
    }
    view.openness = state.openness(world, blend).collect();
}

pub(super) fn add_torch(view: &mut FrameView, world: &World, state: &State) {
    let facing = view.camera.orientation();
    view.lights.extend(state.torch(world).map(|torch| PointLight {
        position: view.camera.position + facing * TORCH_OFFSET,
        colour: torch.colour,
        brightness: torch.brightness,
        range: torch.range,
        cone: Some((facing * Vec3::NEG_Z, torch.cone)),
    }));
}
