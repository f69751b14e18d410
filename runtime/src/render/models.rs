//! Draws models, one instanced call for all copies that share a pose.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    images::Image,
    model::{Mesh, Model, Pose},
};
use ridgeline_scene::scene_data::{PlacedModel, SceneData, culling_sphere};
use three_d::{Context, InstanceBuffer, VertexBuffer};

use super::{
    frame_view::{FrameView, RenderActor},
    gpu::{Gpu, Shader},
    gpu_cache::GpuCache,
    lighting::LightMask,
    material::{self, RenderQueue},
    mesh_buffers::{EvaluatedPose, MeshBuffers, rows, shifted_uvs, use_attribute},
    mesh_lod::{CELLS_ACROSS, simplified},
    pass::RenderPass,
    shadows::Casters,
};

const SHADER: Shader =
    Shader { name: "model", source: concat!(include_str!("shaders/surface.glsl"), include_str!("shaders/model.glsl")) };

/// One copy of a model that a pass can see.
pub(super) struct Instance<'a> {
    model: &'a Arc<Model>,
    transform: Affine3A,
    pose: Pose,
    tint: [u8; 4],
    texture_shift: Vec3,
    pub sphere: BoundingSphere,
    distance: f32,
    /// The size of its resting pose on screen.
    pixels: f32,
    lights: LightMask,
}

impl<'a> Instance<'a> {
    fn from_actor(actor: &'a RenderActor) -> Self {
        Self::new(&actor.model, actor.transform, actor.pose, actor.tint)
    }

    fn new(model: &'a Arc<Model>, transform: Affine3A, pose: Pose, tint: [u8; 4]) -> Self {
        let sphere = BoundingSphere { centre: transform.translation.into(), radius: 0.0 };
        let (texture_shift, lights) = (Vec3::ZERO, LightMask::default());
        Self { model, transform, pose, tint, texture_shift, sphere, distance: 0.0, pixels: f32::MAX, lights }
    }

    /// The coarsest level that would not be noticed, if any.
    fn lod(&self, pass: &RenderPass) -> Option<usize> {
        CELLS_ACROSS.iter().rposition(|cells| self.pixels < cells * pass.quality.model_lod_pixels)
    }

    fn can_batch_with(&self, other: &Self, pass: &RenderPass) -> bool {
        Arc::ptr_eq(self.model, other.model)
            && self.pose == other.pose
            && self.texture_shift == other.texture_shift
            && self.lights == other.lights
            && self.lod(pass) == other.lod(pass)
    }

    /// An actor whose transform is relative to the camera's `space`.
    pub(super) fn view_model(actor: &'a RenderActor, space: Affine3A, pass: &RenderPass) -> Self {
        let lights = pass.lighting.mask_for(Aabb { min: pass.camera.position - 1.5, max: pass.camera.position + 1.5 });
        Self { transform: space * actor.transform, lights, ..Self::from_actor(actor) }
    }

    /// Grouped by model, and nearest first within each.
    pub(super) fn visible(scene: &'a SceneData, view: &'a FrameView, pass: &RenderPass) -> Vec<Self> {
        Self::cull(scene.models.values(), &view.actors, view, pass)
    }

    pub(super) fn casters(scene: &'a SceneData, view: &'a FrameView, pass: &RenderPass, casters: Casters) -> Vec<Self> {
        let is_wanted = |placed: &&PlacedModel| match casters {
            Casters::Static => !placed.changes_in_play && placed.clip.is_none(),
            Casters::Dynamic => placed.changes_in_play || placed.clip.is_some(),
            Casters::Scenery => !placed.changes_in_play,
        };
        let actors = if casters == Casters::Dynamic { &view.actors[..] } else { &[] };
        Self::cull(scene.models.values().filter(is_wanted), actors, view, pass)
    }

    fn cull(
        placed: impl Iterator<Item = &'a PlacedModel>,
        actors: &'a [RenderActor],
        view: &FrameView,
        pass: &RenderPass,
    ) -> Vec<Self> {
        let seen = |sphere: BoundingSphere, instance: &dyn Fn() -> Self| {
            let (lights, distance) = (pass.cull_sphere(sphere)?, sphere.centre.distance(pass.camera.position));
            let instance = instance();
            let resting = instance.model.sphere.map(|resting| resting.transformed(&instance.transform));
            Some(Self { sphere, lights, distance, pixels: pass.pixels_across(resting.unwrap_or(sphere)), ..instance })
        };
        let placed = placed.filter(|placed| !(view.playing && placed.changes_in_play)).filter_map(|placed| {
            // Clips that don't loop are shown over and over too.
            let looped = |clip: usize| Pose::at(clip, view.seconds % placed.model.clips[clip].duration().max(0.01));
            let pose = || placed.clip.map(looped).unwrap_or_default();
            seen(placed.sphere, &|| Self::new(&placed.model, placed.transform, pose(), [0; 4]))
        });
        let actors = actors.iter().enumerate().filter_map(|(index, actor)| {
            let texture_shift = view.texture_shifts.get(&index).copied().unwrap_or_default();
            seen(culling_sphere(&actor.model, &actor.transform), &|| Self { texture_shift, ..Self::from_actor(actor) })
        });
        let mut seen: Vec<Self> = placed.chain(actors).collect();
        seen.sort_unstable_by_key(|seen| (Arc::as_ptr(seen.model), seen.lights, seen.distance.to_bits()));
        seen
    }
}

pub(super) struct ModelRenderer {
    /// By the mesh's index in its model.
    meshes: GpuCache<Model, MeshBuffers, usize>,
    /// By that and the level of detail.
    lods: GpuCache<Model, Option<(MeshBuffers, Mesh)>, (usize, usize)>,
    /// Three rows of a transform, then the tint.
    instances: [InstanceBuffer<[f32; 4]>; 4],
    /// Of the conveyor that is being drawn.
    shifted_uvs: VertexBuffer<[f32; 2]>,
    white: Arc<Image>,
}

impl ModelRenderer {
    pub(super) fn new(context: &Context) -> Self {
        let instances = std::array::from_fn(|_| InstanceBuffer::new(context));
        let (white, shifted_uvs) = (material::white(), VertexBuffer::new(context));
        Self { meshes: GpuCache::default(), lods: GpuCache::default(), instances, shifted_uvs, white }
    }

    pub(super) fn drop_unused(&mut self) {
        self.meshes.drop_unused();
        self.lods.drop_unused();
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, pass: &RenderPass, instances: &[Instance], surfaces: RenderQueue) {
        let has_surfaces = |instance: &Instance| instance.model.materials.iter().any(|it| surfaces.draws(it));
        let mut batches: Vec<&[Instance]> = match surfaces {
            RenderQueue::Opaque => instances.chunk_by(|a, b| a.can_batch_with(b, pass)).collect(),
            RenderQueue::Transparent => instances.chunks(1).collect(),
        };
        batches.retain(|batch| has_surfaces(&batch[0]));
        // Opaque surfaces go front to back to save shading; transparent ones must go back to front to blend.
        batches.sort_by_key(|batch| batch[0].distance.to_bits());
        if surfaces == RenderQueue::Transparent {
            batches.reverse();
        }
        for batch in batches {
            self.draw_batch(gpu, pass, batch, surfaces);
        }
    }

    /// Draws a model with each of the textures that its materials play in turn.
    pub(super) fn preload(&mut self, gpu: &Gpu, pass: &RenderPass, model: &Arc<Model>, lights: LightMask) {
        let instance = [Instance { lights, ..Instance::new(model, Affine3A::ZERO, Pose::default(), [0; 4]) }];
        let animated = model.materials.iter().filter(|it| it.textures.len() > 1 && it.textures_per_second > 0.0);
        let moments =
            animated.flat_map(|it| (1..it.textures.len()).map(|nth| (nth as f32 + 0.5) / it.textures_per_second));
        for seconds in moments.chain([0.0]) {
            let pass = RenderPass { seconds, ..*pass };
            self.draw(gpu, &pass, &instance, RenderQueue::Opaque);
            if !pass.is_casting() {
                self.draw(gpu, &pass, &instance, RenderQueue::Transparent);
            }
        }
    }

    fn draw_batch(&mut self, gpu: &Gpu, pass: &RenderPass, batch: &[Instance], surfaces: RenderQueue) {
        let model = batch[0].model;
        let attributes = |instance: &Instance| {
            let [a, b, c] = rows(instance.transform * model.placement);
            [a, b, c, Vec4::from(instance.tint.map(f32::from)) / 255.0]
        };
        let columns: Vec<[Vec4; 4]> = batch.iter().map(attributes).collect();
        for (index, buffer) in self.instances.iter_mut().enumerate() {
            buffer.fill(&columns.iter().map(|column| column[index].to_array()).collect::<Vec<_>>());
        }
        let lights = batch[0].lights;
        let (posed, lod) = (EvaluatedPose::new(model, &batch[0].pose), batch[0].lod(pass));
        for (index, mesh) in model.meshes.iter().enumerate() {
            let material = &model.materials[mesh.material];
            if !mesh.visible || mesh.triangles.is_empty() || !surfaces.draws(material) {
                continue;
            }
            let coarser = lod.and_then(|lod| {
                let upload = |mesh: Mesh| (MeshBuffers::new(gpu, &mesh), mesh);
                self.lods.get(model, (index, lod), || simplified(mesh, CELLS_ACROSS[lod]).map(upload)).as_mut()
            });
            let (buffers, mesh) = match coarser {
                Some((buffers, mesh)) => (buffers, &*mesh),
                None => (self.meshes.get(model, index, || MeshBuffers::new(gpu, mesh)), mesh),
            };
            let defines = buffers.defines(gpu) + material::defines(material, mesh, surfaces, pass).as_str();
            gpu.with_lit_program(SHADER, &defines, pass, lights, |program| {
                material::bind(gpu, program, material, &self.white, pass.seconds);
                buffers.bind(&gpu.context, program, mesh, &posed);
                if batch[0].texture_shift != Vec3::ZERO {
                    let shift =
                        (batch[0].transform * model.placement).inverse().transform_vector3(batch[0].texture_shift);
                    self.shifted_uvs.fill(&shifted_uvs(mesh, shift));
                    use_attribute(program, "uv", &self.shifted_uvs);
                }
                for (name, buffer) in ["row0", "row1", "row2", "tint"].into_iter().zip(&self.instances) {
                    if program.requires_attribute(name) {
                        program.use_instance_attribute(name, buffer);
                    }
                }
                for states in surfaces.states(material, pass) {
                    program.draw_elements_instanced(states, pass.viewport, &buffers.indices, batch.len() as u32);
                }
            });
        }
    }
}
