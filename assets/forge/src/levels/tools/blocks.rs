//! Building with blocks, stairs and cylinders, square to the map.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    brush::shape::{PropShape, ShapeKind},
    project::object::{Object, ObjectKind},
};

use super::{
    area::Area,
    builder::{LevelBuilder, Location, ObjectBuilder},
};

/// A gap in a wall: how far along the map's axis its middle is, its width, and its sill and top above the wall's foot.
pub(crate) type Opening = [f32; 4];

impl LevelBuilder {
    /// `surface` is a texture's name in the kit, with its folder.
    pub(crate) fn shape(
        &mut self,
        form: ShapeKind,
        surface: &str,
        location: impl Into<Location>,
        size: [f32; 3],
    ) -> ObjectBuilder<'_> {
        let shape = PropShape::new(form, format!("assets/{surface}.png")).tiled(4.0);
        let kind: ObjectKind = Object::shape(shape, Vec3::ZERO, Vec3::ONE).kind;
        self.add(kind, location).sized(size)
    }

    /// From its least corner to its greatest.
    pub(crate) fn block(&mut self, surface: &str, low: [f32; 3], high: [f32; 3]) -> ObjectBuilder<'_> {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let (base, size) = (low.midpoint(high).with_y(low.y), high - low);
        let radius = size.xz().min_element() / 2.0;
        let reach = (size / 2.0 - radius).with_y(0.0);
        let ends = [base - reach, base + reach].map(|end| end.extend(radius * 1.3 + 0.6).to_array());
        self.exclude_plants(&Area::line(&ends));
        self.shape(ShapeKind::Block, surface, base.to_array(), size.into())
    }

    /// A block with openings through its thinner side, given in order along its longer one.
    pub(crate) fn wall(&mut self, surface: &str, low: [f32; 3], high: [f32; 3], openings: &[Opening]) {
        let along = if high[0] - low[0] > high[2] - low[2] { 0 } else { 2 };
        let mut piece = |from: f32, to: f32, bottom: f32, top: f32| {
            let (mut low, mut high) = (low, high);
            (low[along], high[along], low[1], high[1]) = (from, to, bottom, top);
            if to > from + 0.01 && top > bottom + 0.01 {
                self.block(surface, low, high);
            }
        };
        let mut reached = low[along];
        for &[middle, width, sill, top] in openings {
            let (from, to) = (middle - width / 2.0, middle + width / 2.0);
            piece(reached, from, low[1], high[1]);
            piece(from, to, low[1], low[1] + sill);
            piece(from, to, low[1] + top, high[1]);
            reached = to;
        }
        piece(reached, high[along], low[1], high[1]);
    }

    /// Four walls within two corners, with the openings of the north, east, south and west ones.
    pub(crate) fn walls(&mut self, surface: &str, low: [f32; 3], high: [f32; 3], openings: [&[Opening]; 4]) {
        const THICK: f32 = 0.5;
        let ([west, foot, north], [east, top, south]) = (low, high);
        self.wall(surface, low, [east, top, north + THICK], openings[0]);
        self.wall(surface, [east - THICK, foot, north + THICK], [east, top, south - THICK], openings[1]);
        self.wall(surface, [west, foot, south - THICK], high, openings[2]);
        self.wall(surface, [west, foot, north + THICK], [west + THICK, top, south - THICK], openings[3]);
    }
}
