//! Bloom and the colour grade, applied to a frame where it is, so that what is drawn afterwards still has its depth.

use ridgeline_formats::project::Grade;
use three_d::{Context, Cull, DepthTest, Program, RenderStates, VertexBuffer, Viewport, vec2, vec3, vec4};

use super::{
    framebuffer::{ColourMap, RenderTarget},
    gpu::{Gpu, RGB, SQUARE, Shader, blended, opaque, vector},
    lighting::unit_colour,
    pass::RenderPass,
    quality::RenderQuality,
};

const SHADER: Shader = Shader { name: "grade", source: include_str!("shaders/grade.glsl") };
/// What a bloom of 1 multiplies the blurred picture by.
const FULL_BLOOM: f32 = 2.0;
/// How much of each step of the blur comes from the wider ones.
const BLOOM_SPREAD: f32 = 0.65;
/// The widest blur has no more rows than this, whatever the size of the frame.
const COARSEST_ROWS: u32 = 24;

pub(super) struct GradeRenderer {
    square: VertexBuffer<[f32; 2]>,
    /// A copy of the frame, and then the bloom at smaller and smaller sizes.
    maps: Vec<ColourMap>,
}

/// The part of a grade that takes a pass at this quality, if any does. Exposure is applied as surfaces are lit.
pub(super) fn pass_for(grade: &Grade, quality: &RenderQuality) -> Option<Grade> {
    let (bloom, dither) = (if quality.bloom { grade.bloom } else { 0.0 }, grade.dither && grade.shades.is_some());
    Some(Grade { exposure: 0.0, bloom, dither, ..*grade }).filter(|grade| *grade != Grade::NEUTRAL)
}

fn map_sizes(viewport: Viewport, has_bloom: bool) -> Vec<[u32; 2]> {
    let mut sizes = vec![[viewport.width, viewport.height]];
    while let Some(&last) = sizes.last().filter(|last| has_bloom && (sizes.len() < 3 || last[1] > COARSEST_ROWS)) {
        sizes.push(last.map(|side| ColourMap::stored_side(side / if sizes.len() == 1 { 4 } else { 2 })));
    }
    sizes
}

impl GradeRenderer {
    pub(super) fn new(context: &Context) -> Self {
        Self { square: VertexBuffer::new_with_data(context, &SQUARE), maps: Vec::new() }
    }

    /// Leaves `target` bound. A frame that is too large for a texture stays as it is.
    pub(super) fn draw(&mut self, gpu: &Gpu, pass: &RenderPass, target: RenderTarget, grade: &Grade) {
        let Some(grade) = pass_for(grade, &pass.quality) else { return self.maps.clear() };
        let (context, pass) = (&gpu.context, &RenderPass { cut_above: None, ..*pass });
        let sizes = map_sizes(target.viewport, grade.bloom > 0.0);
        if !self.maps.iter().map(ColourMap::size).eq(sizes.iter().copied()) {
            let maps = sizes.iter().map(|&size| ColourMap::new(context, &gpu.driver, size));
            self.maps = maps.collect::<Option<_>>().unwrap_or_default();
        }
        let [frame, bloom @ ..] = &self.maps[..] else { return target.bind(context) };
        context.set_write_mask(three_d::WriteMask::COLOR_AND_DEPTH);
        target.blit_to(context, &frame.target);
        if !bloom.is_empty() {
            gpu.with_program(SHADER, "#define BLUR\n", pass, |program| self.blur(context, program));
        }
        target.bind(context);
        gpu.with_program(SHADER, if bloom.is_empty() { "" } else { "#define BLOOM\n" }, pass, |program| {
            let [width, height] = frame.size().map(|side| side as f32);
            program.use_texture("picture", &frame.texture);
            bloom.first().inspect(|bloom| program.use_texture("bloom_map", &bloom.texture));
            program.use_uniform("frame_size", vec2(width, height));
            program.use_uniform("highlights", vector(unit_colour(grade.highlights)));
            program.use_uniform("shadows", vector(unit_colour(grade.shadows)));
            program
                .use_uniform("tone", vec4(grade.contrast, grade.saturation, grade.vignette, grade.bloom * FULL_BLOOM));
            let square = grade.rows.map_or(1.0, |rows| (height / rows as f32).round().max(1.0));
            let steps = grade.shades.unwrap_or(256) as f32 - 1.0;
            program.use_uniform("coarseness", vec3(square, steps, f32::from(grade.dither)));
            self.cover(program, opaque(Cull::None), target.viewport);
        });
    }

    /// Goes down through the sizes, and then mixes each into the one above it.
    fn blur(&self, context: &Context, program: &Program) {
        let down = (1..self.maps.len()).map(|to| (to - 1, to));
        let up = (1..self.maps.len() - 1).rev().map(|to| (to + 1, to));
        for (from, to) in down.chain(up) {
            let (source, target) = (&self.maps[from], self.maps[to].target);
            let [width, height] = [source.texture.width(), source.texture.height()].map(|side| side as f32);
            target.bind(context);
            program.use_texture("picture", &source.texture);
            program.use_uniform("drawn_part", vec2(source.size()[0] as f32 / width, source.size()[1] as f32 / height));
            program.use_uniform("reach", vec2(1.0 / width, 1.0 / height) * if to > from { 1.0 } else { 0.6 });
            program.use_uniform("blur", vec2(f32::from(from == 0), if to > from { 1.0 } else { BLOOM_SPREAD }));
            self.cover(program, blended(Cull::None), target.viewport);
        }
    }

    fn cover(&self, program: &Program, states: RenderStates, viewport: Viewport) {
        program.use_vertex_attribute("corner", &self.square);
        program.draw_arrays(RenderStates { write_mask: RGB, depth_test: DepthTest::Always, ..states }, viewport, 6);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_quality_shows_costs_a_pass() {
        let (exposed, blooming) = (Grade { exposure: 2.0, ..Grade::NEUTRAL }, Grade { bloom: 0.5, ..Grade::NEUTRAL });
        assert_eq!(pass_for(&exposed, &RenderQuality::HIGHEST), None);
        assert_eq!(pass_for(&blooming, &RenderQuality::MEDIUM), None);
        assert_eq!(pass_for(&blooming, &RenderQuality::HIGH), Some(blooming));
        assert_eq!(pass_for(&Grade::RETRO, &RenderQuality::LOW), Some(Grade::RETRO));
    }
}
