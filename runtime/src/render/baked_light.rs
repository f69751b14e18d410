//! A level's baked light at one moment, with its lamps switched and its doors open as they are then.

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use ridgeline_formats::project::Id;
use ridgeline_scene::{
    light::{ChannelLevels, Irradiance, sunlight},
    scene_data::SceneData,
};

use super::frame_view::{FrameView, Sprite, SpriteFacing};

/// Particles within a cube of so many metres share their light.
const PARTICLE_CELL: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct BakedLight<'a> {
    pub scene: &'a SceneData,
    pub levels: ChannelLevels<'a>,
}

impl<'a> BakedLight<'a> {
    pub(super) fn new(scene: &'a SceneData, view: &'a FrameView) -> Self {
        let lit_lamps = view.playing.then_some(&view.lit_lamps);
        Self {
            scene,
            levels: ChannelLevels { seconds: view.seconds, lamps: &scene.lamps, lit_lamps, openness: &view.openness },
        }
    }

    /// For what moves.
    pub(super) fn at(&self, point: Vec3) -> Irradiance {
        self.scene.probe_at(point, &self.levels)
    }

    /// For a billboard or a prop that is still at `position`, where it was placed.
    pub(super) fn of(&self, id: Id, position: Vec3, centre: Vec3) -> Irradiance {
        let own = self.scene.light.scenery_probe(id, position);
        own.map_or_else(|| self.at(centre), |(map, index)| map.at(index, &self.levels))
    }

    /// A function that gives the linear light of each sprite that takes any.
    pub(super) fn for_sprites(self, eye: Vec3) -> impl FnMut(&Sprite) -> Vec3 {
        let (environment, mut known) = (&self.scene.environment, HashMap::<IVec3, Irradiance>::new());
        let (towards_sun, sunlight) = (environment.sun_direction(), sunlight(environment));
        let mut last_mark = None;
        move |sprite| {
            let normal = match sprite.facing {
                SpriteFacing::Surface { normal, .. } => normal,
                SpriteFacing::Flat { halves: [across, along] } => across.cross(along),
                SpriteFacing::Triangle { corners: [a, b, c], .. } => (b - a).cross(c - a),
                SpriteFacing::Camera { .. }
                | SpriteFacing::Streak { .. }
                | SpriteFacing::Beam { .. }
                | SpriteFacing::Column { .. } => {
                    let cell = (sprite.centre / PARTICLE_CELL).round().as_ivec3();
                    let light = known.entry(cell).or_insert_with(|| self.at(sprite.centre));
                    return light.colour * 1.2 + sunlight * light.sun * 0.5;
                }
            };
            let normal = normal.normalize_or(Vec3::Y) * normal.dot(eye - sprite.centre).signum();
            // All of a decal's triangles have one centre.
            last_mark.take_if(|last: &mut (Vec3, Irradiance)| last.0 != sprite.centre);
            let (_, light) = last_mark.get_or_insert_with(|| (sprite.centre, self.at(sprite.centre + normal * 0.15)));
            light.facing(normal) + sunlight * light.sun * normal.dot(towards_sun).max(0.0)
        }
    }
}
