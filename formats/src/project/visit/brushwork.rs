use glam::Vec2;

use super::{Field, ItemKind, Visit, Visitor, numbers, presentation, visit_reference};
use crate::{
    brush::{
        Brushes, FaceTexture,
        shape::{PropShape, ShapeKind},
    },
    io::path::AssetKind,
    project::{
        brushwork::TerrainCut,
        ranges,
        room::{Opening, Room, RoomStyle, WallTexture},
    },
};

impl Visit for PropShape {
    fn visit(&mut self, visitor: Visitor) {
        let Self { form, texture, tile_metres, colour, local_texture } = self;
        match form {
            ShapeKind::Block | ShapeKind::Ramp | ShapeKind::Stairs { rise: _ } | ShapeKind::Cylinder { sides: _ } => {}
            ShapeKind::Arch { sides: _, thickness } => numbers(visitor, ranges::THICKNESS, [thickness]),
            ShapeKind::Spiral { rise: _, turn } => numbers(visitor, ranges::SPIRAL_TURN, [turn]),
        }
        visitor(Field::Asset(AssetKind::Texture, texture));
        numbers(visitor, ranges::SHAPE_TILE, [&mut *tile_metres]);
        presentation(visitor, [tile_metres, colour, local_texture]);
    }
}

impl Visit for Brushes {
    fn visit(&mut self, visitor: Visitor) {
        self.textures_mut().for_each(|texture| texture.visit(visitor));
    }
}

impl Visit for FaceTexture {
    fn visit(&mut self, visitor: Visitor) {
        let Self { kind: _, picture, colour: _, opacity, size: _, shift: _, turn: _, axes: _, locked: _, smooth: _ } =
            self;
        visitor(Field::Asset(AssetKind::Texture, picture));
        numbers(visitor, ranges::FRACTION, [opacity]);
        visitor(Field::Presentation(self));
    }
}

fn points<'a>(visitor: Visitor, points: impl IntoIterator<Item = &'a mut Vec2>) {
    numbers(visitor, ranges::ROOM_POINT, points.into_iter().flat_map(|Vec2 { x, y }| [x, y]));
}

impl Visit for Room {
    fn visit(&mut self, visitor: Visitor) {
        let Self { outline, height, thickness, style, openings, wall_textures, floor_holes, ceiling_holes } = self;
        points(visitor, outline.iter_mut().chain(floor_holes.iter_mut().chain(ceiling_holes).flatten()));
        numbers(visitor, ranges::ROOM_HEIGHT, [height]);
        numbers(visitor, ranges::THICKNESS, [thickness]);
        let RoomStyle { floor, walls, ceiling, trim } = style;
        [floor, walls].into_iter().chain(ceiling).chain(&mut *trim).for_each(|texture| texture.visit(visitor));
        visitor(Field::Presentation(trim));
        for Opening { at, width, height, sill, arched: _, door } in openings {
            points(visitor, [at]);
            numbers(visitor, ranges::OPENING_SIZE, [width, height]);
            numbers(visitor, ranges::OPENING_SILL, [sill]);
            visit_reference(visitor, ItemKind::Object, door);
            visitor(Field::EditorOnly(door));
        }
        for WallTexture { at, texture } in wall_textures.iter_mut() {
            points(visitor, [at]);
            texture.visit(visitor);
        }
        visitor(Field::Presentation(wall_textures));
    }
}

impl Visit for TerrainCut {
    fn visit(&mut self, visitor: Visitor) {
        let Self { cells: _, rim } = self;
        visit_reference(visitor, ItemKind::Object, rim);
    }
}
