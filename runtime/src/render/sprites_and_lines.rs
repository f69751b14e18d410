//! Draws sprites and lines, which both become blended quads.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use ridgeline_formats::images::Image;
use three_d::{Context, Cull, DepthTest, RenderStates, VertexBuffer};

use super::{
    frame_view::{DebugLine, Sprite, SpriteFacing},
    gpu::{Gpu, SQUARE, Shader, blended},
    pass::RenderPass,
    texture::Sampling,
};

const SHADER: Shader = Shader { name: "sprite", source: include_str!("shaders/sprite.glsl") };
const LINE_POINTS: f32 = 2.6;
const HIDDEN_LINE_OPACITY: f32 = 0.22;

#[derive(Default)]
struct Batch {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
}

impl Batch {
    /// `position` gives the position of each corner of a square from -1 to 1.
    fn push(&mut self, colour: [u8; 4], additive: bool, position: impl Fn(Vec2) -> Vec3) {
        let [r, g, b, a] = colour.map(|channel| f32::from(channel) / 255.0);
        self.positions.extend(SQUARE.map(|corner| position(corner.into()).to_array()));
        self.uvs.extend(SQUARE.map(|corner| corner.map(|along| along * 0.5 + 0.5)));
        self.colours.extend([[r * a, g * a, b * a, if additive { 0.0 } else { a }]; 6]);
    }

    /// Two halves that meet along its middle, since one tapered quad would bend its texture at the diagonal.
    fn push_beam(&mut self, sprite: &Sprite, start_scale: f32, position: impl Fn(Vec2) -> Vec3) {
        for side in [-1.0, 1.0] {
            let across = |corner: Vec2| (corner.y * 0.5 + 0.5) * side;
            let scale = |corner: Vec2| if corner.x < 0.0 { start_scale } else { 1.0 };
            self.push(sprite.colour, sprite.additive, |corner| position(corner.with_y(across(corner) * scale(corner))));
            self.uvs.truncate(self.uvs.len() - SQUARE.len());
            self.uvs.extend(SQUARE.map(|corner| [0.5, 0.5 + 0.5 * across(corner.into())]));
        }
    }

    fn push_triangle(&mut self, sprite: &Sprite, corners: [Vec3; 3], uvs: [Vec2; 3]) {
        self.push(sprite.colour, sprite.additive, |_| Vec3::ZERO);
        let start = self.positions.len() - SQUARE.len();
        self.positions.splice(start.., corners.map(Vec3::into));
        self.uvs.splice(start.., uvs.map(Vec2::into));
        self.colours.truncate(start + corners.len());
    }

    fn push_column(&mut self, sprite: &Sprite, position: impl Fn(Vec2) -> Vec3) {
        let upper = |corner: Vec2| corner.with_x(corner.x.max(0.0));
        self.push(sprite.colour, sprite.additive, |corner| position(upper(corner)));
        self.uvs.truncate(self.uvs.len() - SQUARE.len());
        self.uvs.extend(SQUARE.map(|corner| (upper(corner.into()) * 0.5 + 0.5).to_array()));
    }
}

pub(super) struct SpriteRenderer {
    positions: VertexBuffer<[f32; 3]>,
    uvs: VertexBuffer<[f32; 2]>,
    colours: VertexBuffer<[f32; 4]>,
    dot: Arc<Image>,
    /// Fades towards its long edges, which smooths a line.
    stroke: Arc<Image>,
}

impl SpriteRenderer {
    pub(super) fn new(context: &Context) -> Self {
        let dot = Image::from_fn(32, 32, |x, y| {
            let from_centre = (Vec2::new(x as f32, y as f32) - 15.5).length() / 15.5;
            [255, 255, 255, ((1.0 - from_centre * from_centre).max(0.0).powi(2) * 255.0) as u8]
        });
        let stroke = Image::from_fn(1, 4, |_, y| [255, 255, 255, [90, 255, 255, 90][y as usize]]);
        let (positions, uvs, colours) =
            (VertexBuffer::new(context), VertexBuffer::new(context), VertexBuffer::new(context));
        Self { positions, uvs, colours, dot: Arc::new(dot), stroke: Arc::new(stroke) }
    }

    /// `space` takes the sprites into the world.
    pub(super) fn draw_sprites(&mut self, gpu: &Gpu, pass: &RenderPass, sprites: &[Sprite], space: Affine3A) {
        let from_world = space.inverse();
        let eye = from_world.transform_point3(pass.camera.position);
        let [right, up] = [Vec3::X, Vec3::Y].map(|axis| from_world.transform_vector3(pass.camera.orientation() * axis));
        let texture = |sprite: &Sprite| sprite.texture.as_ref().map(Arc::as_ptr);
        let mut sprites: Vec<&Sprite> = sprites.iter().collect();
        // Decals, then alpha-blended sprites back to front, then additive ones, whose order doesn't matter.
        sprites.sort_by_cached_key(|sprite| match sprite.facing {
            SpriteFacing::Triangle { .. } => (0, 0, texture(sprite)),
            SpriteFacing::Surface { .. } | SpriteFacing::Flat { .. } => (1, 0, texture(sprite)),
            _ if sprite.additive => (3, 0, texture(sprite)),
            _ => (2, !sprite.centre.distance(eye).to_bits(), texture(sprite)),
        });
        let mut light_of = pass.baked.for_sprites(pass.camera.position);
        for run in sprites.chunk_by(|a, b| texture(a) == texture(b)) {
            let mut batch = Batch::default();
            for sprite in run {
                let first = batch.colours.len();
                let (centre, [across, along]) = (sprite.centre, half_axes(sprite, eye, right, up));
                let position = |corner: Vec2| space.transform_point3(centre + across * corner.x + along * corner.y);
                match sprite.facing {
                    SpriteFacing::Beam { start_size, .. } => {
                        batch.push_beam(sprite, start_size / sprite.size, position)
                    }
                    SpriteFacing::Triangle { corners, uvs } => batch.push_triangle(sprite, corners, uvs),
                    SpriteFacing::Column { .. } => batch.push_column(sprite, position),
                    _ => batch.push(sprite.colour, sprite.additive, position),
                }
                if sprite.is_lit {
                    let light = ((light_of(sprite) + pass.lighting.live_light_at(sprite.centre))
                        * pass.lighting.exposure)
                        .map(f32::sqrt)
                        .extend(1.0);
                    batch.colours[first..]
                        .iter_mut()
                        .for_each(|colour| *colour = (glam::Vec4::from(*colour) * light).into());
                }
            }
            self.fill(&batch);
            self.draw(gpu, pass, run[0].texture.as_ref().unwrap_or(&self.dot), DepthTest::LessOrEqual, 1.0);
        }
    }

    pub(super) fn draw_lines(&mut self, gpu: &Gpu, pass: &RenderPass, lines: &[DebugLine], pixels_per_point: f32) {
        if lines.is_empty() {
            return;
        }
        let (camera, forward) = (pass.camera, pass.camera.forward());
        let half_width =
            LINE_POINTS * pixels_per_point.max(1.0) * camera.half_height_at(1.0) / pass.viewport.height as f32;
        let sight = |point: Vec3| if camera.orthographic.is_some() { forward } else { point - camera.position };
        let nearer = camera.orthographic.map_or(0.004, |half| half * 0.01);
        let mut batch = Batch::default();
        for &DebugLine { ends: [from, to], colour } in lines {
            let sideways = (to - from).cross(sight(from)).normalize_or_zero() * half_width;
            batch.push(colour, false, |corner| {
                let end = if corner.x < 0.0 { from } else { to };
                // Drawn a little nearer than it is, so that a line on a surface shows.
                end + sideways * corner.y * sight(end).dot(forward) - sight(end) * nearer
            });
        }
        self.fill(&batch);
        self.draw(gpu, pass, &self.stroke, DepthTest::Greater, HIDDEN_LINE_OPACITY);
        self.draw(gpu, pass, &self.stroke, DepthTest::LessOrEqual, 1.0);
    }

    fn fill(&mut self, batch: &Batch) {
        self.positions.fill(&batch.positions);
        self.uvs.fill(&batch.uvs);
        self.colours.fill(&batch.colours);
    }

    fn draw(&self, gpu: &Gpu, pass: &RenderPass, texture: &Arc<Image>, depth_test: DepthTest, opacity: f32) {
        gpu.with_program(SHADER, "", pass, |program| {
            gpu.bind_texture(program, "albedo_map", texture, Sampling::CLAMPED);
            program.use_uniform("opacity", opacity);
            program.use_vertex_attribute("position", &self.positions);
            program.use_vertex_attribute("uv", &self.uvs);
            program.use_vertex_attribute("colour", &self.colours);
            let states = RenderStates { depth_test, ..blended(Cull::None) };
            program.draw_arrays(states, pass.viewport, self.positions.vertex_count());
        });
    }
}

/// From a sprite's centre to the middle of its right and top edges.
fn half_axes(sprite: &Sprite, eye: Vec3, right: Vec3, up: Vec3) -> [Vec3; 2] {
    let turned = |(right, up): (Vec3, Vec3), radians: f32| {
        let (sin, cos) = radians.sin_cos();
        [right * cos + up * sin, up * cos - right * sin].map(|axis| axis * sprite.size * 0.5)
    };
    let streak = |half: Vec3| [half, half.cross(sprite.centre - eye).normalize_or_zero() * sprite.size * 0.5];
    match sprite.facing {
        SpriteFacing::Camera { radians } => turned((right, up), radians),
        SpriteFacing::Surface { normal, radians } => {
            turned(normal.normalize_or(Vec3::Y).any_orthonormal_pair(), radians)
        }
        SpriteFacing::Triangle { .. } => [Vec3::ZERO; 2],
        SpriteFacing::Flat { halves } => halves,
        SpriteFacing::Streak { half_length } | SpriteFacing::Beam { half_length, .. } => streak(half_length),
        SpriteFacing::Column { height } => streak(Vec3::Y * height),
    }
}
