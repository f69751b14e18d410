//! The dark surfaces that show through a terrain hole wherever nothing has been built under it.

use glam::Vec3;
use ridgeline_formats::{bounds::Aabb, project::Terrain};
use three_d::{Cull, ElementBuffer, VertexBuffer};

use crate::render::{
    gpu::{Gpu, Shader, opaque},
    pass::RenderPass,
};

const SHADER: Shader = Shader { name: "underground", source: include_str!("../shaders/underground.glsl") };
/// Metres from a hole, or from a camera that is underground, within which the terrain's underside is drawn.
const UNDERSIDE_DISTANCE: f32 = 40.0;

#[derive(Clone, Copy)]
pub(super) enum UndergroundSurface {
    Underside,
    /// A patch as if it had no holes, behind all else that is drawn.
    BehindHoles,
}

/// The places from which the underside can be seen. `holed` are the bounds of the patches in view that have holes.
pub(super) fn openings(terrain: &Terrain, eye: Vec3, holed: impl Iterator<Item = Aabb>) -> Vec<Aabb> {
    let is_below = !terrain.holes.is_empty() && eye.y < terrain.height_at(eye.x, eye.z);
    holed.chain(is_below.then_some(Aabb { min: eye, max: eye })).collect()
}

pub(super) fn is_near(openings: &[Aabb], patch: Aabb) -> bool {
    let gap = |opening: &Aabb| (opening.min - patch.max).max(patch.min - opening.max).with_y(0.0).max_element();
    openings.iter().any(|opening| gap(opening) < UNDERSIDE_DISTANCE)
}

impl UndergroundSurface {
    pub(super) fn draw(
        self,
        gpu: &Gpu,
        pass: &RenderPass,
        positions: &VertexBuffer<[f32; 3]>,
        indices: &ElementBuffer<u16>,
    ) {
        let (behind_holes, cull) = match self {
            Self::Underside => (0.0_f32, Cull::Front),
            Self::BehindHoles => (1.0, Cull::Back),
        };
        gpu.with_program(SHADER, "", pass, |program| {
            program.use_uniform("behind_holes", behind_holes);
            program.use_vertex_attribute("position", positions);
            program.draw_elements(opaque(cull), pass.viewport, indices);
        });
    }
}
