//! Draws the chunks of merged brushwork.

use std::sync::Arc;

use ridgeline_formats::images::Image;
use ridgeline_scene::brushwork::{Chunk, ChunkMesh, Surface, SurfaceKind};
use ridgeline_scene::light::LightmapKey;
use three_d::{Context, Cull, ElementBuffer, Program, VertexBuffer};

use super::{
    gpu::{Gpu, LIGHTMAP, Shader, opaque},
    gpu_cache::GpuCache,
    lighting::LightMask,
    lightmap_atlas::AtlasSlot,
    material::{self, RenderQueue},
    mesh_buffers::use_attribute,
    pass::RenderPass,
    sky_and_water::SkyRenderer,
    visible_brushwork::VisibleMesh,
};

const SHADER: Shader =
    Shader { name: "brush", source: concat!(include_str!("shaders/surface.glsl"), include_str!("shaders/brush.glsl")) };

struct ChunkBuffers {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    uvs: VertexBuffer<[f32; 2]>,
    /// In the chunk's lightmap.
    texels: VertexBuffer<[f32; 2]>,
    /// One for each mesh.
    triangles: Vec<ElementBuffer<u32>>,
    /// Of all the opaque meshes, which cast their shadows in one draw.
    casters: ElementBuffer<u32>,
}

pub(super) struct BrushRenderer {
    chunks: GpuCache<Chunk, ChunkBuffers>,
    white: Arc<Image>,
}

impl BrushRenderer {
    pub(super) fn new() -> Self {
        Self { chunks: GpuCache::default(), white: material::white() }
    }

    pub(super) fn drop_unused(&mut self) {
        self.chunks.drop_unused();
    }

    pub(super) fn upload_lightmaps(gpu: &Gpu, pass: &RenderPass, meshes: &[VisibleMesh]) {
        meshes.iter().for_each(|seen| _ = lightmap_of(gpu, pass, seen.chunk));
    }

    /// `meshes` are nearest first, with those of one chunk together.
    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &RenderPass,
        sky: &SkyRenderer,
        meshes: &[VisibleMesh],
        queue: RenderQueue,
    ) {
        // Chunks are built already cut.
        let (pass, mut last_cast) = (&RenderPass { cut_above: None, ..*pass }, std::ptr::null());
        for nth in 0..meshes.len() {
            let seen = &meshes[if queue == RenderQueue::Opaque { nth } else { meshes.len() - 1 - nth }];
            let surface = &seen.chunk.meshes[seen.index].surface;
            if !is_drawn(surface, pass, queue) {
                continue;
            }
            let buffers = self.chunks.get(seen.chunk, (), || ChunkBuffers::new(&gpu.context, &seen.chunk.meshes));
            let mut triangles = &buffers.triangles[seen.index];
            if pass.is_casting() && surface.kind == SurfaceKind::Opaque {
                triangles = &buffers.casters;
                if std::mem::replace(&mut last_cast, Arc::as_ptr(seen.chunk)) == Arc::as_ptr(seen.chunk) {
                    continue;
                }
            }
            let (lights, lightmap) = match pass.is_casting() {
                true => Default::default(),
                false => (pass.lighting.mask_for(seen.bounds), lightmap_of(gpu, pass, seen.chunk)),
            };
            buffers.draw(gpu, pass, sky, (surface, &self.white), triangles, (lights, lightmap, queue));
        }
    }

    /// Draws a triangle with each of the surface's textures.
    pub(super) fn preload(
        &self,
        gpu: &Gpu,
        pass: &RenderPass,
        sky: &SkyRenderer,
        surface: &Surface,
        lights: LightMask,
    ) {
        let buffers =
            ChunkBuffers::upload(&gpu.context, [&[[0.0; 3]; 3]; 2], [&[[0.0; 2]; 3]; 2], Vec::new(), &[0, 1, 2]);
        for frame in 0..surface.material.textures.len().max(1) {
            let pass = &RenderPass { seconds: (frame as f32 + 0.5) / surface.material.textures_per_second, ..*pass };
            for queue in [RenderQueue::Opaque, RenderQueue::Transparent] {
                if is_drawn(surface, pass, queue) {
                    buffers.draw(
                        gpu,
                        pass,
                        sky,
                        (surface, &self.white),
                        &buffers.casters,
                        (lights, lightmap_of(gpu, pass, &Chunk::default()), queue),
                    );
                }
            }
        }
    }
}

fn lightmap_of(gpu: &Gpu, pass: &RenderPass, chunk: &Chunk) -> AtlasSlot {
    let key = chunk.lightmap.as_ref().map_or(LightmapKey::Chunk(0), |lightmap| lightmap.0);
    let centre = chunk.meshes.first().map_or(pass.camera.position, |mesh| mesh.bounds.centre());
    gpu.lightmaps.borrow_mut().slot(&gpu.context, key, centre, &pass.baked)
}

fn is_drawn(surface: &Surface, pass: &RenderPass, queue: RenderQueue) -> bool {
    queue.draws(&surface.material)
        && match surface.kind {
            SurfaceKind::Opaque | SurfaceKind::Masked => true,
            SurfaceKind::Glass | SurfaceKind::Liquid | SurfaceKind::Sky => !pass.is_casting(),
            SurfaceKind::Clip => pass.shows_clip,
        }
}

impl ChunkBuffers {
    fn new(context: &Context, meshes: &[ChunkMesh]) -> Self {
        let (mut positions, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut texels, mut triangles, mut casters) = (Vec::new(), Vec::new(), Vec::new());
        for mesh in meshes {
            let mut indices = Vec::new();
            for polygon in &mesh.polygons {
                let (first, start) = (positions.len() as u32, indices.len());
                for corner in 2..polygon.corners.len() as u32 {
                    indices.extend([first, first + corner - 1, first + corner]);
                }
                if mesh.surface.kind == SurfaceKind::Opaque && polygon.casts_shadow() {
                    casters.extend_from_slice(&indices[start..]);
                }
                for (corner, (normal, uv)) in polygon.corners.iter().zip(polygon.shading()) {
                    positions.push(corner.to_array());
                    normals.push(normal.to_array());
                    uvs.push([uv.x, 1.0 - uv.y]);
                    texels.push(polygon.texel(*corner).to_array());
                }
            }
            triangles.push(ElementBuffer::new_with_data(context, &indices));
        }
        Self::upload(context, [&positions, &normals], [&uvs, &texels], triangles, &casters)
    }

    fn upload(
        context: &Context,
        vectors: [&[[f32; 3]]; 2],
        coordinates: [&[[f32; 2]]; 2],
        triangles: Vec<ElementBuffer<u32>>,
        casters: &[u32],
    ) -> Self {
        let [positions, normals] = vectors.map(|values| VertexBuffer::new_with_data(context, values));
        let [uvs, texels] = coordinates.map(|values| VertexBuffer::new_with_data(context, values));
        Self { positions, normals, uvs, texels, triangles, casters: ElementBuffer::new_with_data(context, casters) }
    }

    fn draw(
        &self,
        gpu: &Gpu,
        pass: &RenderPass,
        sky: &SkyRenderer,
        (Surface { kind, material }, white): (&Surface, &Arc<Image>),
        triangles: &ElementBuffer<u32>,
        (lights, lightmap, queue): (LightMask, AtlasSlot, RenderQueue),
    ) {
        let draw = |program: &Program, states| {
            use_attribute(program, "position", &self.positions);
            use_attribute(program, "normal", &self.normals);
            use_attribute(program, "uv", &self.uvs);
            use_attribute(program, "texel", &self.texels);
            program.draw_elements(states, pass.viewport, triangles);
        };
        let defines = match kind {
            _ if triangles.count() == 0 => return,
            SurfaceKind::Sky => return sky.with_program(gpu, pass, true, |program| draw(program, opaque(Cull::Back))),
            _ => &(material::brush_defines(material, queue, pass) + LIGHTMAP),
        };
        let lights = if material.unlit { LightMask { lamps: 0, ..lights } } else { lights };
        gpu.with_lit_program(SHADER, defines, pass, lights, |program| {
            gpu.lightmaps.borrow().bind(program, lightmap.page);
            program.use_uniform_if_required("lightmap_transform", three_d::Vec4::from(lightmap.transform.to_array()));
            material::bind(gpu, program, material, white, pass.seconds);
            queue.states(material, pass).into_iter().for_each(|states| draw(program, states));
        });
    }
}
