//! The copies of models that a pass can see, each with its light.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    model::{Model, Pose},
    project::Id,
};
use ridgeline_scene::{
    light::{Irradiance, LightmapKey, UnwrappedModel},
    scene_data::{PlacedModel, culling_sphere},
};

use super::{
    frame_view::{FrameView, RenderActor},
    gpu::Gpu,
    lighting::LightMask,
    mesh_lod::CELLS_ACROSS,
    pass::RenderPass,
    shadows::Casters,
};

/// Metres from where it was placed beyond which a lift or a train leaves its lightmap behind, and takes the probes.
const LIGHTMAP_TRAVEL: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Instance<'a> {
    pub model: &'a Arc<Model>,
    pub transform: Affine3A,
    pub pose: Pose,
    pub tint: [u8; 4],
    pub texture_shift: Vec3,
    pub sphere: BoundingSphere,
    pub distance: f32,
    /// The size of its resting pose on screen.
    pixels: f32,
    pub lights: LightMask,
    /// The prop that it is, as that was placed.
    placed: Option<(Id, &'a PlacedModel)>,
    /// With its page of the atlas.
    pub lightmap: Option<(&'a Arc<UnwrappedModel>, usize)>,
    /// The shader's `baked` and `baked_direction`.
    pub baked: [Vec4; 2],
}

impl<'a> Instance<'a> {
    fn new(model: &'a Arc<Model>, transform: Affine3A, pose: Pose, tint: [u8; 4]) -> Self {
        Self {
            model,
            transform,
            pose,
            tint,
            texture_shift: Vec3::ZERO,
            sphere: BoundingSphere { centre: transform.translation.into(), radius: 0.0 },
            distance: 0.0,
            pixels: f32::MAX,
            lights: LightMask::default(),
            placed: None,
            lightmap: None,
            baked: [Vec4::ZERO; 2],
        }
    }

    fn from_actor(actor: &'a RenderActor) -> Self {
        Self::new(&actor.model, actor.transform, actor.pose, actor.tint)
    }

    /// With no size, for preloading.
    pub(super) fn unseen(model: &'a Arc<Model>, lights: LightMask) -> Self {
        Self { lights, ..Self::new(model, Affine3A::ZERO, Pose::default(), [0; 4]) }
    }

    fn with_probe(self, light: Irradiance) -> Self {
        Self { baked: [light.colour.extend(light.sun), light.dominant_direction().extend(0.0)], ..self }
    }

    /// A shadow is cast by the model that it was unwrapped from.
    pub(super) fn with_lightmap(
        self,
        gpu: &Gpu,
        pass: &RenderPass,
        id: Id,
        unwrapped: &'a Arc<UnwrappedModel>,
    ) -> Self {
        if pass.is_casting() {
            return self;
        }
        let key = LightmapKey::Model(id, unwrapped.hash);
        let slot = gpu.lightmaps.borrow_mut().slot(&gpu.context, key, self.sphere.centre, &pass.baked);
        Self {
            model: &unwrapped.model,
            lightmap: Some((unwrapped, slot.page)),
            baked: [slot.transform, Vec4::ZERO],
            ..self
        }
    }

    fn lit(self, gpu: &Gpu, pass: &RenderPass) -> Self {
        let position = Vec3::from(self.transform.translation);
        let travel = |placed: &PlacedModel| position.distance(placed.transform.translation.into());
        match self.placed {
            Some((id, placed @ PlacedModel { unwrapped: Some(unwrapped), .. })) if travel(placed) < LIGHTMAP_TRAVEL => {
                self.with_lightmap(gpu, pass, id, unwrapped)
            }
            Some((id, placed)) if travel(placed) < 0.1 => {
                self.with_probe(pass.baked.of(id, placed.transform.translation.into(), self.sphere.centre))
            }
            _ => self.with_probe(pass.baked.at(self.sphere.centre)),
        }
    }

    /// The coarsest level that would not be noticed, if any. A lightmap fits only the whole mesh.
    pub(super) fn lod(&self, pass: &RenderPass) -> Option<usize> {
        CELLS_ACROSS
            .iter()
            .rposition(|cells| self.pixels < cells * pass.quality.model_lod_pixels)
            .filter(|_| self.lightmap.is_none())
    }

    fn batch_key(&self) -> (*const Model, Option<usize>, LightMask) {
        (Arc::as_ptr(self.model), self.lightmap.map(|lightmap| lightmap.1), self.lights)
    }

    pub(super) fn can_batch_with(&self, other: &Self, pass: &RenderPass) -> bool {
        self.batch_key() == other.batch_key()
            && self.pose == other.pose
            && self.texture_shift == other.texture_shift
            && self.lod(pass) == other.lod(pass)
    }

    /// An actor whose transform is relative to the camera's `space`.
    pub(super) fn view_model(actor: &'a RenderActor, space: Affine3A, pass: &RenderPass) -> Self {
        let eye = pass.camera.position;
        let lights = pass.lighting.mask_for(Aabb { min: eye - 1.5, max: eye + 1.5 });
        Self { transform: space * actor.transform, lights, ..Self::from_actor(actor) }
            .with_probe(pass.baked.at(eye - Vec3::Y * 0.2))
    }

    pub(super) fn visible(gpu: &Gpu, view: &'a FrameView, pass: &RenderPass<'a>) -> Vec<Self> {
        Self::grouped(Self::cull(|_| true, &view.actors, view, pass).map(|seen| seen.lit(gpu, pass)))
    }

    pub(super) fn casters(view: &'a FrameView, pass: &RenderPass<'a>, casters: Casters) -> Vec<Self> {
        let is_wanted = |placed: &PlacedModel| match casters {
            Casters::Static => !placed.changes_in_play && placed.clip.is_none(),
            Casters::Dynamic => placed.changes_in_play || placed.clip.is_some(),
            Casters::Scenery => !placed.changes_in_play,
        };
        Self::grouped(Self::cull(is_wanted, if casters == Casters::Dynamic { &view.actors } else { &[] }, view, pass))
    }

    /// Without whoever carries the lamp.
    pub(super) fn shading_lamp(view: &'a FrameView, pass: &RenderPass<'a>, lamp: Vec3) -> Vec<Self> {
        let casts = |it: &Self| {
            it.sphere.centre.distance(lamp) > it.sphere.radius || it.placed.is_some_and(|it| it.1.unwrapped.is_some())
        };
        Self::grouped(Self::cull(|_| true, &view.actors, view, pass).filter(casts))
    }

    /// By model, and nearest first within each.
    fn grouped(instances: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut instances = Vec::from_iter(instances);
        instances.sort_unstable_by_key(|it| (it.batch_key(), it.distance.to_bits()));
        instances
    }

    fn cull(
        is_wanted: impl Fn(&PlacedModel) -> bool,
        actors: &'a [RenderActor],
        view: &FrameView,
        pass: &RenderPass<'a>,
    ) -> impl Iterator<Item = Self> {
        let seen = move |sphere: BoundingSphere, instance: &dyn Fn() -> Self| {
            let (lights, distance) = (pass.cull_sphere(sphere)?, sphere.centre.distance(pass.camera.position));
            let instance = instance();
            let resting = instance.model.sphere.map(|resting| resting.transformed(&instance.transform));
            Some(Self { sphere, lights, distance, pixels: pass.pixels_across(resting.unwrap_or(sphere)), ..instance })
        };
        let models = &pass.baked.scene.models;
        let placed =
            models.iter().filter(move |(_, placed)| is_wanted(placed) && !(view.playing && placed.changes_in_play));
        let placed = placed.filter_map(move |(&id, placed)| {
            // Clips that don't loop are shown over and over too.
            let looped = |clip: usize| Pose::at(clip, view.seconds % placed.model.clips[clip].duration().max(0.01));
            let pose = || placed.clip.map(looped).unwrap_or_default();
            seen(placed.sphere, &|| Self {
                placed: placed.is_prop.then_some((id, placed)),
                ..Self::new(&placed.model, placed.transform, pose(), [0; 4])
            })
        });
        placed.chain(actors.iter().enumerate().filter_map(move |(index, actor)| {
            seen(culling_sphere(&actor.model, &actor.transform), &|| {
                let placed = actor.object.and_then(|id| Some((id, models.get(&id)?)));
                let placed = placed.filter(|(_, placed)| placed.is_prop && Arc::ptr_eq(&placed.model, &actor.model));
                let texture_shift = view.texture_shifts.get(&index).copied().unwrap_or_default();
                Self { texture_shift, placed, ..Self::from_actor(actor) }
            })
        }))
    }
}
