//! Draws models, one instanced call for all copies that share a pose.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use ridgeline_formats::{
    images::Image,
    model::{Mesh, Model},
};
use ridgeline_scene::light::UnwrappedModel;
use three_d::{Context, InstanceBuffer, VertexBuffer};

use super::{
    gpu::{Gpu, LIGHTMAP, Shader},
    gpu_cache::GpuCache,
    instance::Instance,
    material::{self, RenderQueue},
    mesh_buffers::{EvaluatedPose, MeshBuffers, rows, shifted_uvs, use_attribute},
    mesh_lod::{CELLS_ACROSS, simplified},
    pass::RenderPass,
};

const SHADER: Shader =
    Shader { name: "model", source: concat!(include_str!("shaders/surface.glsl"), include_str!("shaders/model.glsl")) };

const INSTANCE_ATTRIBUTES: [&str; 6] = ["row0", "row1", "row2", "tint", "baked", "baked_direction"];

pub(super) struct ModelRenderer {
    /// By the mesh's index in its model.
    meshes: GpuCache<Model, MeshBuffers, usize>,
    /// By that and the level of detail.
    lods: GpuCache<Model, Option<(MeshBuffers, Mesh)>, (usize, usize)>,
    /// Each vertex's place in the lightmap, by the mesh's index.
    texels: GpuCache<UnwrappedModel, VertexBuffer<[f32; 2]>, usize>,
    /// One for each of `INSTANCE_ATTRIBUTES`.
    instances: [InstanceBuffer<[f32; 4]>; 6],
    /// Of the conveyor that is being drawn.
    shifted_uvs: VertexBuffer<[f32; 2]>,
    white: Arc<Image>,
}

impl ModelRenderer {
    pub(super) fn new(context: &Context) -> Self {
        let instances = std::array::from_fn(|_| InstanceBuffer::new(context));
        let (white, shifted_uvs) = (material::white(), VertexBuffer::new(context));
        Self {
            meshes: GpuCache::default(),
            lods: GpuCache::default(),
            texels: GpuCache::default(),
            instances,
            shifted_uvs,
            white,
        }
    }

    pub(super) fn drop_unused(&mut self) {
        self.meshes.drop_unused();
        self.lods.drop_unused();
        self.texels.drop_unused();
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
    pub(super) fn preload(&mut self, gpu: &Gpu, pass: &RenderPass, instance: Instance) {
        let (model, instance) = (instance.model, [instance]);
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
            [a, b, c, Vec4::from(instance.tint.map(f32::from)) / 255.0, instance.baked[0], instance.baked[1]]
        };
        let columns: Vec<[Vec4; 6]> = batch.iter().map(attributes).collect();
        for (index, buffer) in self.instances.iter_mut().enumerate().take(if pass.is_casting() { 4 } else { 6 }) {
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
            let defines = buffers.defines(gpu)
                + material::defines(material, mesh, surfaces, pass).as_str()
                + batch[0].lightmap.map_or("", |_| LIGHTMAP);
            gpu.with_lit_program(SHADER, &defines, pass, lights, |program| {
                material::bind(gpu, program, material, &self.white, pass.seconds);
                buffers.bind(&gpu.context, program, mesh, &posed);
                if let Some((unwrapped, page)) = batch[0].lightmap {
                    let upload = || {
                        VertexBuffer::new_with_data(
                            &gpu.context,
                            &Vec::from_iter(unwrapped.texels[index].iter().map(|it| it.to_array())),
                        )
                    };
                    use_attribute(program, "texel", self.texels.get(unwrapped, index, upload));
                    gpu.lightmaps.borrow().bind(program, page);
                }
                if batch[0].texture_shift != Vec3::ZERO {
                    let shift =
                        (batch[0].transform * model.placement).inverse().transform_vector3(batch[0].texture_shift);
                    self.shifted_uvs.fill(&shifted_uvs(mesh, shift));
                    use_attribute(program, "uv", &self.shifted_uvs);
                }
                for (name, buffer) in INSTANCE_ATTRIBUTES.into_iter().zip(&self.instances) {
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
