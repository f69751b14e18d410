//! What surfaces are made of, and how each is painted.

use glam::{Vec2, vec2};

use crate::{
    colour::{Colour, hex, toned},
    maths::{floor_i32, fract, smoothstep},
    random::Random,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Paint(pub(crate) u32, pub(crate) Pattern);

/// Sizes are in metres.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pattern {
    Plain,
    /// Gives its own light, where the format can say so.
    Glow,
    Metal,
    /// The grain runs along the shape's longest side.
    Timber,
    /// Upright boards of this width; on a floor they run along Z.
    Planks(f32),
    /// Courses of this height.
    Masonry(f32),
    /// Rows of this height, on slopes that fall away from the origin.
    Tiles(f32),
    Plaster,
    /// Weathered, with moss on top in this colour.
    Rock(u32),
    /// Slanting dark stripes of this width.
    Hazard(f32),
    /// Grooves this far apart, across the shape's longest side.
    Ribbed(f32),
    Scales(f32),
}

/// A point on a surface.
pub(super) struct SurfacePoint {
    /// The model's space, flattened along the nearest axis, so that patterns carry on from one shape to the next.
    pub(super) flat: Vec2,
    /// Along and across the shape's longest side.
    pub(super) grain: Vec2,
    /// How much the surface faces up.
    pub(super) upward: f32,
    pub(super) falls_along_x: bool,
    /// The width of a texel.
    pub(super) texel: f32,
}

impl SurfacePoint {
    /// 1 within `width` of a line that lies `distance` away, blurred by a texel.
    pub(super) fn line(&self, distance: f32, width: f32) -> f32 {
        smoothstep(width + self.texel * 0.7, width - self.texel * 0.7, distance)
    }

    /// The tone of rows of rounded plates, each lapping over the row below.
    fn overlapping(&self, point: Vec2, size: f32, random: Random) -> f32 {
        let Vec2 { x: across, y: up } = point / size;
        let sideways = |row: i32| (fract(across + 0.5 * row as f32) - 0.5).abs();
        let above_hem = |row| up - row as f32 - 3.2 * sideways(row) * sideways(row) * sideways(row);
        let row = floor_i32(up) - i32::from(above_hem(floor_i32(up)) < 0.0);
        let shade = random.at(floor_i32(across + 0.5 * row as f32), row) - 0.5;
        let seam = self.line((0.5 - sideways(row)) * size, size * 0.02);
        0.3 * shade + 0.3 * smoothstep(0.2, 0.04, above_hem(row))
            - 0.6 * smoothstep(-0.3, 0.0, above_hem(row + 1))
            - 0.4 * seam
    }

    /// The tone of one block among others: a dark joint, a lit upper rim, a shaded lower one.
    fn block(&self, within: Vec2, size: Vec2, joint: f32, wobble: f32) -> f32 {
        let round = joint * 3.0;
        let outside = (within - size / 2.0).abs() - size / 2.0 + round;
        let inset = round - outside.max(Vec2::ZERO).length() - outside.max_element().min(0.0) + wobble * joint;
        let rim = if outside.y > outside.x { (within.y - size.y / 2.0).signum() * 0.26 + 0.06 } else { 0.1 };
        let gap = self.line(inset, joint);
        rim * self.line(inset, joint * 3.2) * (1.0 - gap) - 0.62 * gap
    }
}

fn grain(random: Random, along_across: Vec2, fineness: f32) -> f32 {
    let point = along_across * fineness;
    let wander = random.noise(point * vec2(0.1, 0.25));
    let streak = random.fork(1).noise(vec2(point.x * 0.045, point.y + 0.9 * wander));
    0.08 * wander + 0.07 * streak - 0.2 * smoothstep(0.45, 0.7, streak.abs()) * f32::from(streak < 0.0)
}

impl Paint {
    pub(super) fn glows(self) -> bool {
        self.1 == Pattern::Glow
    }

    /// How brightly its edges are picked out.
    pub(super) fn wear(self) -> f32 {
        match self.1 {
            Pattern::Metal | Pattern::Hazard(_) => 0.6,
            Pattern::Plaster | Pattern::Masonry(_) | Pattern::Glow => 0.15,
            _ => 0.38,
        }
    }

    pub(super) fn colour_at(self, surface: &SurfacePoint, random: Random) -> Colour {
        let (colour, flat, texel) = (hex(self.0), surface.flat, surface.texel);
        let dabs = |size: f32| {
            smoothstep(-0.25, 0.25, random.noise(flat / size) + 0.4 * random.noise(flat / size * 2.7)) - 0.5
        };
        let brushed = 0.055 * dabs(texel * 16.0);
        let tone = match self.1 {
            Pattern::Plain | Pattern::Glow | Pattern::Metal => 0.0,
            Pattern::Timber => grain(random, surface.grain, 0.36 / texel),
            Pattern::Planks(width) => {
                let (board, across) = (floor_i32(flat.x / width), fract(flat.x / width) * width);
                let gap = surface.line(across.min(width - across), width * 0.03);
                let wood = grain(random.fork(board as u32), vec2(flat.y, flat.x), 0.36 / texel);
                wood + 0.26 * (random.at(board, 0) - 0.5) + 0.2 * surface.line(across, width * 0.13) - 0.85 * gap
            }
            Pattern::Masonry(height) => {
                let (size, row) = (vec2(height * 2.0, height), floor_i32(flat.y / height));
                let along = flat.x / size.x + 0.5 * row as f32 + 0.2 * random.at(0, row);
                let within = vec2(fract(along), fract(flat.y / height)) * size;
                let (shade, warmth) = (random.at(floor_i32(along), row), random.at(row, floor_i32(along) + 99));
                let tone = surface.block(within, size, height * 0.035, 0.6 * random.noise(flat / height * 3.0));
                let stone = colour.lerp(hex(0xc79c6c), 0.3 * warmth * warmth);
                return toned(stone, tone + 0.28 * (shade - 0.5) + 0.08 * dabs(height * 0.5));
            }
            Pattern::Tiles(size) => {
                let [across, down] = if surface.falls_along_x { [flat.y, flat.x] } else { [flat.x, flat.y] };
                surface.overlapping(vec2(across, -down.abs()), size, random)
            }
            Pattern::Scales(size) => 0.55 * surface.overlapping(vec2(surface.grain.y, surface.grain.x), size, random),
            Pattern::Plaster => 0.05 * dabs(0.5) - 0.1 * smoothstep(0.62, 0.7, random.fork(2).noise(flat * 5.0)),
            Pattern::Rock(moss) => {
                let strata = random.noise(vec2(flat.x * 0.012, flat.y * 0.11) / texel);
                let cover = smoothstep(
                    0.72,
                    0.8,
                    surface.upward + 0.3 * random.noise(flat / texel / 14.0) + 0.1 * dabs(texel * 5.0),
                );
                let tone =
                    0.13 * dabs(texel * 22.0) - 0.16 * smoothstep(0.3, 0.4, strata) * (1.0 - surface.upward.abs());
                return toned(colour.lerp(hex(moss), cover * 0.85), tone);
            }
            Pattern::Hazard(width) => {
                let stripe =
                    surface.line((fract((flat.x + flat.y) / width / 2.0) - 0.5).abs() * width * 2.0, width / 2.0);
                return toned(colour.lerp(hex(0x35303a), stripe), brushed);
            }
            Pattern::Ribbed(pitch) => {
                let along = fract(surface.grain.x / pitch);
                0.16 * along - 0.55 * surface.line(along.min(1.0 - along) * pitch, pitch * 0.12)
            }
        };
        toned(colour, tone + brushed)
    }
}
