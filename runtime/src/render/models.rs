//! Draws models, one instanced call for all copies that share a pose.

use std::sync::Arc;

use glam::{Affine3A, Vec4};
use ridgeline_formats::{
    bounds::{Aabb, Sphere},
    model::{Blend, Material, Mesh, Model, Pose, Projection},
    picture::Picture,
};
use three_d::{Context, Cull, InstanceBuffer};

use super::{
    gpu::{Gpu, Pass, Sampling, Shader, Uploads, blended, solid},
    lighting::Touching,
    mesh_buffers::{MeshBuffers, Posed, rows},
    scene::{PlacedModel, Scene, culling_sphere},
    shadows::Casters,
    simplify::{CELLS_ACROSS, simplified},
    view::{Actor, View},
};

const SHADER: Shader = Shader { name: "model", source: include_str!("shaders/model.glsl") };

/// One copy of a model that a pass can see.
pub(super) struct Instance<'a> {
    model: &'a Arc<Model>,
    transform: Affine3A,
    pose: Pose,
    tint: [u8; 4],
    pub sphere: Sphere,
    distance: f32,
    /// The size of its resting pose on screen.
    pixels: f32,
    touching: Touching,
}

impl<'a> Instance<'a> {
    fn of(actor: &'a Actor) -> Self {
        Self::new(&actor.model, actor.transform, actor.pose, actor.tint)
    }

    fn new(model: &'a Arc<Model>, transform: Affine3A, pose: Pose, tint: [u8; 4]) -> Self {
        let sphere = Sphere { centre: transform.translation.into(), radius: 0.0 };
        Self { model, transform, pose, tint, sphere, distance: 0.0, pixels: f32::MAX, touching: Touching::default() }
    }

    /// The coarsest level that would not be noticed, if any. Small triangles cost a software renderer far more.
    fn detail(&self, gpu: &Gpu, pass: &Pass) -> Option<usize> {
        let pixels_in_a_cell = if gpu.is_software && !pass.is_casting() { 1.5 } else { 0.7 };
        CELLS_ACROSS.iter().rposition(|cells| self.pixels < cells * pixels_in_a_cell)
    }

    /// A batch is lit by all that touches any of it, which only a graphics card can afford.
    fn is_drawn_with(&self, other: &Self, gpu: &Gpu, pass: &Pass) -> bool {
        Arc::ptr_eq(self.model, other.model)
            && self.pose == other.pose
            && (!gpu.is_software || self.touching == other.touching)
            && self.detail(gpu, pass) == other.detail(gpu, pass)
    }

    /// An actor whose transform is relative to the camera's `space`.
    pub(super) fn held(actor: &'a Actor, space: Affine3A, pass: &Pass) -> Self {
        let touching =
            pass.lighting.touching(Aabb { min: pass.camera.position - 1.5, max: pass.camera.position + 1.5 });
        Self { transform: space * actor.transform, touching, ..Self::of(actor) }
    }

    /// Grouped by model, and nearest first within each.
    pub(super) fn all_in_view(scene: &'a Scene, view: &'a View, pass: &Pass) -> Vec<Self> {
        Self::among(scene.models.values(), &view.actors, view, pass)
    }

    pub(super) fn casting(scene: &'a Scene, view: &'a View, pass: &Pass, casters: Casters) -> Vec<Self> {
        let is_wanted = |placed: &&PlacedModel| match casters {
            Casters::Still => !placed.changes_in_play && placed.clip.is_none(),
            Casters::Moving => placed.changes_in_play || placed.clip.is_some(),
            Casters::Scenery => !placed.changes_in_play,
        };
        let actors = if casters == Casters::Moving { &view.actors[..] } else { &[] };
        Self::among(scene.models.values().filter(is_wanted), actors, view, pass)
    }

    fn among(
        placed: impl Iterator<Item = &'a PlacedModel>,
        actors: &'a [Actor],
        view: &View,
        pass: &Pass,
    ) -> Vec<Self> {
        let seen = |sphere: Sphere, instance: &dyn Fn() -> Self| {
            let (touching, distance) = (pass.sees(sphere)?, sphere.centre.distance(pass.camera.position));
            let instance = instance();
            let resting = instance.model.sphere.map(|resting| resting.transformed(&instance.transform));
            Some(Self { sphere, touching, distance, pixels: pass.pixels_across(resting.unwrap_or(sphere)), ..instance })
        };
        let placed = placed.filter(|placed| !(view.playing && placed.changes_in_play)).filter_map(|placed| {
            // Clips that don't loop are shown over and over too.
            let looped = |clip: usize| Pose::at(clip, view.seconds % placed.model.clips[clip].duration().max(0.01));
            let pose = || placed.clip.map(looped).unwrap_or_default();
            seen(placed.sphere, &|| Self::new(&placed.model, placed.transform, pose(), [0; 4]))
        });
        let actors =
            actors.iter().filter_map(|actor| seen(culling_sphere(&actor.model, &actor.transform), &|| Self::of(actor)));
        let mut seen: Vec<Self> = placed.chain(actors).collect();
        seen.sort_unstable_by_key(|instance| {
            (Arc::as_ptr(instance.model), instance.touching, instance.distance.to_bits())
        });
        seen
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surfaces {
    Solid,
    SeeThrough,
}

impl Surfaces {
    fn of(material: &Material) -> Self {
        if matches!(material.blend, Blend::Translucent | Blend::Additive) { Self::SeeThrough } else { Self::Solid }
    }
}

pub(super) struct ModelPainter {
    /// By the mesh's index in its model.
    meshes: Uploads<Model, MeshBuffers, usize>,
    /// By that and the level of detail.
    coarser: Uploads<Model, Option<(MeshBuffers, Mesh)>, (usize, usize)>,
    /// Three rows of a transform, then the tint.
    instances: [InstanceBuffer<[f32; 4]>; 4],
    white: Arc<Picture>,
}

impl ModelPainter {
    pub(super) fn new(context: &Context) -> Self {
        let instances = std::array::from_fn(|_| InstanceBuffer::new(context));
        Self {
            meshes: Uploads::default(),
            coarser: Uploads::default(),
            instances,
            white: Arc::new(Picture::from_fn(1, 1, |_, _| [255; 4])),
        }
    }

    pub(super) fn drop_unused(&mut self) {
        self.meshes.drop_unused();
        self.coarser.drop_unused();
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, pass: &Pass, instances: &[Instance], surfaces: Surfaces) {
        let has_surfaces = |instance: &Instance| instance.model.materials.iter().any(|m| Surfaces::of(m) == surfaces);
        let mut batches: Vec<&[Instance]> = match surfaces {
            Surfaces::Solid => instances.chunk_by(|a, b| a.is_drawn_with(b, gpu, pass)).collect(),
            Surfaces::SeeThrough => instances.chunks(1).collect(),
        };
        batches.retain(|batch| has_surfaces(&batch[0]));
        // Opaque surfaces go front to back to save shading; transparent ones must go back to front to blend.
        batches.sort_by_key(|batch| batch[0].distance.to_bits());
        if surfaces == Surfaces::SeeThrough {
            batches.reverse();
        }
        for batch in batches {
            self.draw_batch(gpu, pass, batch, surfaces);
        }
    }

    fn draw_batch(&mut self, gpu: &Gpu, pass: &Pass, batch: &[Instance], surfaces: Surfaces) {
        let model = batch[0].model;
        let columns: Vec<[Vec4; 4]> = (batch.iter())
            .map(|instance| {
                let [a, b, c] = rows(instance.transform * model.placement);
                [a, b, c, Vec4::from(instance.tint.map(f32::from)) / 255.0]
            })
            .collect();
        for (index, buffer) in self.instances.iter_mut().enumerate() {
            buffer.fill(&columns.iter().map(|column| column[index].to_array()).collect::<Vec<_>>());
        }
        let touching = batch.iter().fold(Touching::default(), |all, instance| all.or(instance.touching));
        let (posed, detail) = (Posed::new(model, &batch[0].pose), batch[0].detail(gpu, pass));
        for (index, mesh) in model.meshes.iter().enumerate() {
            let material = &model.materials[mesh.material];
            if !mesh.visible || mesh.triangles.is_empty() || Surfaces::of(material) != surfaces {
                continue;
            }
            let coarser = detail.and_then(|detail| {
                let upload = |mesh: Mesh| (MeshBuffers::new(&gpu.context, &mesh), mesh);
                self.coarser.get(model, (index, detail), || simplified(mesh, CELLS_ACROSS[detail]).map(upload)).as_mut()
            });
            let (buffers, mesh) = match coarser {
                Some((buffers, mesh)) => (buffers, &*mesh),
                None => (self.meshes.get(model, index, || MeshBuffers::new(&gpu.context, mesh)), mesh),
            };
            let defines = buffers.defines(&posed) + &material_defines(material);
            gpu.with_lit_program(SHADER, &defines, pass, touching, |program| {
                let shown = (pass.seconds * material.pictures_per_second) as usize % material.pictures.len().max(1);
                let sampling = if material.pixelated { Sampling::Pixelated } else { Sampling::Tiled };
                let picture = material.pictures.get(shown).unwrap_or(&self.white);
                gpu.use_packed_picture(program, "picture", picture, sampling, || material.unpack(shown));
                let adds = material.blend == Blend::Additive;
                let traits = [material.unlit || adds, material.blend == Blend::OpaqueWithGlow, adds].map(f32::from);
                program.use_uniform_if_required("traits", three_d::Vec3::from(traits));
                program.use_uniform_if_required("material_colour", three_d::Vec4::from(material.colour));
                if let Some(Projection { tile_metres, carried }) = material.projection {
                    program.use_uniform_if_required("projection", three_d::vec2(tile_metres.recip(), carried.into()));
                }
                buffers.bind(&gpu.context, program, mesh, &posed);
                for (name, buffer) in ["row0", "row1", "row2", "tint"].into_iter().zip(&self.instances) {
                    if program.requires_attribute(name) {
                        program.use_instance_attribute(name, buffer);
                    }
                }
                let cull = if material.two_sided || pass.is_casting() { Cull::None } else { Cull::Back };
                let states = if surfaces == Surfaces::Solid { solid(cull) } else { blended(cull) };
                program.draw_elements_instanced(states, pass.viewport, &buffers.indices, batch.len() as u32);
            });
        }
    }
}

fn material_defines(material: &Material) -> String {
    let blend = match material.blend {
        Blend::Opaque | Blend::OpaqueWithGlow => "",
        Blend::Masked => "#define MASKED\n",
        Blend::Translucent | Blend::Additive => "#define BLENDED\n",
    };
    let projected = if material.projection.is_some() { "#define PROJECTED\n" } else { "" };
    [blend, projected, if material.chrome { "#define CHROME\n" } else { "" }].concat()
}
