//! A level's emitters, decals, weather, looping sounds and echo. They read the world, and never affect it.

mod decals;
mod emitters;
mod field_of_view;
mod open_air;
mod surroundings;
#[cfg(test)]
mod tests;
mod textures;
mod weather;

use std::{cell::RefCell, collections::BTreeMap};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    assets::Assets,
    project::{
        Environment, Id, Level, Visit,
        atmosphere::{LoopingSound, Weather},
        object::{Object, ObjectKind},
    },
};
use ridgeline_sim::World;

use self::{
    decals::PlacedDecal, emitters::PlacedEmitter, field_of_view::FieldOfView, open_air::OpenAir,
    surroundings::Surroundings, weather::Columns,
};
use crate::{
    audio::{AudioCommand, PlacedLoop},
    render::FrameView,
};

/// In one frame. The nearest objects have theirs first.
const MAX_PARTICLES: usize = 1500;
const MAX_DECAL_TRIANGLES: usize = 6000;

/// It is told of each change to a level, as the render scene is, and is drawn with a world that has had them too.
#[derive(Clone, Default)]
pub struct Atmosphere {
    emitters: BTreeMap<Id, PlacedEmitter>,
    decals: BTreeMap<Id, PlacedDecal>,
    sounds: BTreeMap<Id, (Vec3, LoopingSound)>,
    weather: Option<Weather>,
    rays: RefCell<RayCache>,
}

/// What has been learnt of the world by casting rays.
#[derive(Clone, Default)]
struct RayCache {
    air: OpenAir,
    columns: Columns,
    surroundings: Option<Surroundings>,
}

impl Atmosphere {
    pub fn new(level: &Level, assets: &Assets) -> Self {
        let mut atmosphere = Self::default();
        atmosphere.set_environment(&level.environment);
        level.objects.iter().for_each(|(&id, object)| atmosphere.add(id, object, assets));
        atmosphere
    }

    pub fn set_environment(&mut self, environment: &Environment) {
        self.weather = environment.weather.clamped();
        self.rays.take();
    }

    pub fn terrain_changed(&mut self) {
        self.decals.values_mut().for_each(PlacedDecal::invalidate);
        self.rays.take();
    }

    /// Adds, changes or (with `None`) removes an object of any kind, since a prop may be a roof or bear a decal.
    pub fn set_object(&mut self, id: Id, object: Option<&Object>, world: &World, assets: &Assets) {
        self.emitters.remove(&id);
        self.decals.remove(&id);
        self.sounds.remove(&id);
        let bounds = world.solid_bounds(id);
        self.decals.values_mut().filter(|decal| decal.depends_on(id, bounds)).for_each(PlacedDecal::invalidate);
        self.rays.take();
        object.inspect(|object| self.add(id, object, assets));
    }

    fn add(&mut self, id: Id, object: &Object, assets: &Assets) {
        if let ObjectKind::Emitter(emitter) = &object.kind {
            self.emitters.insert(id, PlacedEmitter::new(id, object, emitter.clamped(), assets));
        } else if let ObjectKind::Decal(decal) = &object.kind {
            self.decals.insert(id, PlacedDecal::new(object, &decal.clamped(), assets));
        } else if let ObjectKind::Sound(sound) = &object.kind {
            self.sounds.insert(id, (object.position, sound.clamped()));
        }
    }

    /// Adds what its camera can see to `view`. `is_on` is asked only about switchable emitters.
    pub fn draw(&self, view: &mut FrameView, world: &World, is_on: &dyn Fn(Id) -> bool) {
        let sight = FieldOfView::of(view);
        let decals = self.decals.values().filter_map(|decal| Some((decal.distance_in(&sight)?, decal)));
        let limit = view.sprites.len() + MAX_DECAL_TRIANGLES;
        for (distance, decal) in nearest_first(decals) {
            decal.draw(&mut view.sprites, world, &sight, distance);
            view.sprites.truncate(limit);
        }
        let emitters = self.emitters.iter().filter(|(id, emitter)| !emitter.is_switchable() || is_on(**id));
        let emitters = emitters.filter_map(|(_, emitter)| Some((emitter.distance_in(&sight)?, emitter)));
        let limit = view.sprites.len() + MAX_PARTICLES;
        for (distance, emitter) in nearest_first(emitters) {
            let room = limit - view.sprites.len();
            view.sprites.extend(emitter.particles(&sight, distance, view.seconds).take(room));
        }
        // It would hide a plan, and fall on roofs that are cut away.
        if let Some(weather) = self.weather.as_ref().filter(|_| !sight.is_plan()) {
            let RayCache { air, columns, .. } = &mut *self.rays.borrow_mut();
            columns.draw(&mut view.sprites, weather, &sight, view.seconds, &mut |at| air.ground_below(world, at));
        }
    }

    /// What a listener at `ear` hears. `is_on` is asked only about switchable sounds.
    pub(crate) fn heard(&self, world: &World, ear: Vec3, is_on: &dyn Fn(Id) -> bool) -> [AudioCommand; 2] {
        let RayCache { air, surroundings, .. } = &mut *self.rays.borrow_mut();
        surroundings.take_if(|known| !known.holds_at(ear));
        let surroundings = surroundings.get_or_insert_with(|| Surroundings::survey(air, world, ear));
        let mut loops = Vec::new();
        for (&id, &(position, LoopingSound { ref sound, volume, range, switchable })) in &self.sounds {
            if position.distance(ear) < range && !sound.is_empty() && (!switchable || is_on(id)) {
                loops.push(PlacedLoop { id, sound: sound.clone(), volume, source: Some((position, range)) });
            }
        }
        if let Some(Weather { amount, sound: Some(sound), .. }) = &self.weather {
            let volume = amount.sqrt() * surroundings.weather_volume;
            loops.push(PlacedLoop { id: Id::NONE, sound: sound.clone(), volume, source: None });
        }
        [AudioCommand::SetPlacedLoops(loops), AudioCommand::SetAcoustics(surroundings.acoustics)]
    }

    pub(crate) fn sounds(&self) -> impl Iterator<Item = &AssetPath> {
        let weather = self.weather.iter().flat_map(|weather| &weather.sound);
        self.sounds.values().map(|(_, it)| &it.sound).chain(weather).filter(|path| !path.is_empty())
    }
}

/// Whether an emitter or a sound is on as a level begins.
pub fn starts_on(object: &Object) -> bool {
    !(object.off || object.dormant)
}

fn nearest_first<T>(items: impl Iterator<Item = (f32, T)>) -> impl Iterator<Item = (f32, T)> {
    let mut sorted = Vec::new();
    // An insertion sort of the few that are in view is far less code than the library's.
    for item in items {
        sorted.insert(sorted.partition_point(|nearer: &(f32, T)| nearer.0 <= item.0), item);
    }
    sorted.into_iter()
}
