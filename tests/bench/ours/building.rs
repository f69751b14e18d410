//! The test building of the `bake` benchmark, as a level and as the description that Cycles is given.
//!
//! Every block lies on the grid of texels, so each texel is either wholly in the open or wholly hidden.

use std::collections::BTreeSet;

use glam::{IVec3, Vec3, vec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, FaceKind, FaceTexture},
    project::{
        Colour, Environment, Id, Level, Terrain,
        light::Light,
        object::{Object, ObjectKind},
    },
};
use serde_json::{Value, json};

/// Metres along a texel's side.
const TEXEL: f32 = 0.25;
const WALL: f32 = 0.25;
const HEIGHT: f32 = 3.5;
/// Inside the outer walls.
const ROOMS: Aabb = Aabb { min: vec3(WALL, 0.0, WALL), max: vec3(16.0, HEIGHT, 12.0) };

const PLASTER: Colour = [215, 210, 198];
const RED: Colour = [205, 70, 55];
const GREEN: Colour = [80, 185, 95];
const BLUE: Colour = [85, 120, 215];
const WOOD: Colour = [180, 140, 95];
const STONE: Colour = [150, 150, 145];

/// An opening's two ends along its wall, its sill and its top.
type Opening = [f32; 4];

pub(crate) struct Building {
    blocks: Vec<(Aabb, Colour)>,
    lamps: Vec<Object>,
    environment: Environment,
}

/// A rectangle of exposed texels, counted in texels from the origin.
pub(crate) struct Patch {
    corner: IVec3,
    /// The directions of its rows and columns. Their cross product is its normal.
    axes: [IVec3; 2],
    size: [i32; 2],
    colour: Colour,
}

impl Building {
    /// A hall with a pillar and three windows, a room with one window, and a room with none.
    pub(crate) fn new() -> Self {
        let environment = Environment { sun_yaw: 125.0, sun_elevation: 38.0, ..Environment::default() };
        let mut building = Self { blocks: Vec::new(), lamps: Vec::new(), environment };
        building.block([-2.0, -0.5, -2.0], [18.25, -0.25, 14.25], STONE);
        building.block([0.0, -0.25, 0.0], [16.25, 0.0, 12.25], WOOD);
        building.block([-0.5, HEIGHT, -0.5], [16.75, HEIGHT + WALL, 12.75], PLASTER);
        let (window, door) = (|from| [from, from + 2.0, 1.0, 2.75], |from| [from, from + 1.5, 0.0, 2.5]);
        building.wall(0, [0.0, 16.25], 0.0, RED, &[door(2.0)]);
        building.wall(0, [0.0, 16.25], 12.0, PLASTER, &[window(3.5), window(12.0)]);
        building.wall(2, [WALL, 12.0], 0.0, PLASTER, &[window(2.5), window(7.5)]);
        building.wall(2, [WALL, 12.0], 16.0, BLUE, &[]);
        building.wall(2, [WALL, 12.0], 9.0, GREEN, &[door(2.0), door(8.5)]);
        building.wall(0, [9.25, 16.0], 6.0, PLASTER, &[]);
        building.block([4.25, 0.0, 5.5], [5.0, HEIGHT, 6.25], PLASTER);
        building.block([12.0, 0.0, 2.25], [13.5, 1.0, 3.25], WOOD);

        let light = |colour, brightness, range, radius| Light { colour, brightness, range, radius, ..Light::default() };
        building.lamp([2.5, 2.75, 4.0], light([255, 206, 140], 1.5, 10.0, 0.12), 0.0);
        building.lamp([7.0, 2.5, 9.0], light([255, 240, 220], 1.0, 8.0, 0.3), 0.0);
        building.lamp([14.5, 2.5, 1.5], light([255, 180, 110], 1.5, 9.0, 0.12), 0.0);
        building.lamp([11.0, 2.75, 8.0], light([170, 205, 255], 1.0, 7.0, 0.2), 0.0);
        building.lamp([11.0, 3.0, 5.0], Light { cone: Some(70.0), ..light([255; 3], 3.0, 10.0, 0.08) }, -50.0);
        building
    }

    fn block(&mut self, min: [f32; 3], max: [f32; 3], colour: Colour) {
        self.blocks.push((Aabb { min: min.into(), max: max.into() }, colour));
    }

    /// It runs along X or Z, and begins at `across` on the other.
    fn wall(&mut self, axis: usize, [mut start, end]: [f32; 2], across: f32, colour: Colour, openings: &[Opening]) {
        let corner = |along, y, across| if axis == 0 { [along, y, across] } else { [across, y, along] };
        let mut part = |[from, to, low, high]: Opening| {
            if high > low {
                self.block(corner(from, low, across), corner(to, high, across + WALL), colour);
            }
        };
        for &[from, to, sill, top] in openings {
            [[start, from, 0.0, HEIGHT], [from, to, 0.0, sill], [from, to, top, HEIGHT]]
                .into_iter()
                .for_each(&mut part);
            start = to;
        }
        part([start, end, 0.0, HEIGHT]);
    }

    fn lamp(&mut self, position: [f32; 3], light: Light, pitch: f32) {
        self.lamps.push(Object { rotation: Vec3::X * pitch, ..Object::new(ObjectKind::Light(light), position.into()) });
    }

    /// The ground's underside is not drawn, and so is baked by neither side.
    pub(crate) fn level(&self) -> Level {
        let solid = |(index, &(bounds, colour)): (usize, &(Aabb, Colour))| {
            let mut brush = Brush::cuboid(bounds, &FaceTexture { colour, ..FaceTexture::default() }).unwrap();
            let undersides = brush.textures_mut().filter(|(normal, _)| index == 0 && normal.y < -0.5);
            undersides.for_each(|(_, texture)| texture.kind = FaceKind::Hidden);
            Object::from_brushes(&[brush]).unwrap()
        };
        let start = Object::new(ObjectKind::Start, vec3(7.0, 0.0, 2.0));
        let objects = self.blocks.iter().enumerate().map(solid).chain(self.lamps.clone()).chain([start]);
        let (environment, objects) = (self.environment.clone(), (1..).map(Id).zip(objects).collect());
        Level { environment, terrain: Terrain::absent(), objects, ..Level::default() }
    }

    pub(crate) fn patches(&self) -> Vec<Patch> {
        let cells = |bounds: Aabb| [bounds.min, bounds.max].map(|corner| (corner / TEXEL).round().as_ivec3());
        let is_open = |point: Vec3| {
            let is_inside = |(bounds, _): &(Aabb, Colour)| point.clamp(bounds.min, bounds.max) == point;
            point.y > self.blocks[0].0.min.y && !self.blocks.iter().any(is_inside)
        };
        let mut patches = Vec::new();
        for &(bounds, colour) in &self.blocks {
            let [min, max] = cells(bounds);
            for (axis, is_positive) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
                let [a, b] = [1, 2].map(|next| IVec3::AXES[(axis + next) % 3]);
                let (axes, mut corner) = (if is_positive { [a, b] } else { [b, a] }, min);
                corner[axis] = if is_positive { max[axis] } else { min[axis] };
                let face = Patch { corner, axes, size: axes.map(|along| along.dot(max - min)), colour };
                let is_exposed = |&cell: &[i32; 2]| is_open(face.centre(cell) + face.normal() * TEXEL * 0.5);
                patches.extend(face.split(face.cells().filter(is_exposed).collect()));
            }
        }
        patches
    }

    /// Its format is in the peers' README.
    pub(crate) fn description(&self) -> Value {
        let linear = |colour: Colour| (Vec3::from(colour.map(f32::from)) / 255.0).powf(2.0);
        let patch = |patch: &Patch| {
            let (corner, axes) = (patch.corner.as_vec3() * TEXEL, patch.axes.map(|axis| axis.as_vec3() * TEXEL));
            json!({"corner": corner, "steps": axes, "size": patch.size, "albedo": linear(patch.colour)})
        };
        let lamps = self.lamps.iter().filter_map(Object::lamp).map(|lamp| {
            let Light { colour, brightness, range, radius, cone, .. } = lamp.light;
            let (pos, dir, light) = (lamp.position, lamp.direction, linear(colour) * brightness);
            json!({"pos": pos, "dir": dir, "light": light, "range": range, "radius": radius, "cone_deg": cone})
        });
        let sky = linear(self.environment.ambient);
        json!({
            "patches": Vec::from_iter(self.patches().iter().map(patch)),
            "lamps": Vec::from_iter(lamps),
            "sun": {"towards": self.environment.sun_direction(), "light": linear(self.environment.sunlight) * 1.25},
            "sky": {"above": sky, "below": sky * vec3(0.75, 0.6, 0.45)},
        })
    }
}

pub(crate) fn is_indoors(point: Vec3) -> bool {
    point.clamp(ROOMS.min, ROOMS.max) == point
}

impl Patch {
    pub(crate) fn normal(&self) -> Vec3 {
        self.axes[0].cross(self.axes[1]).as_vec3()
    }

    /// The middle of each texel, row by row.
    pub(crate) fn texels(&self) -> impl Iterator<Item = Vec3> {
        self.cells().map(|cell| self.centre(cell))
    }

    /// Each one's row and column.
    fn cells(&self) -> impl Iterator<Item = [i32; 2]> {
        (0..self.size[1]).flat_map(|row| (0..self.size[0]).map(move |column| [row, column]))
    }

    fn at(&self, [row, column]: [i32; 2]) -> IVec3 {
        self.corner + self.axes[0] * column + self.axes[1] * row
    }

    fn centre(&self, cell: [i32; 2]) -> Vec3 {
        (self.at(cell).as_vec3() + (self.axes[0] + self.axes[1]).as_vec3() * 0.5) * TEXEL
    }

    /// Covers these of its cells with rectangles.
    fn split(&self, mut cells: BTreeSet<[i32; 2]>) -> Vec<Self> {
        let mut parts = Vec::new();
        while let Some(&[row, column]) = cells.first() {
            let width = (0..).find(|across| !cells.contains(&[row, column + across])).unwrap();
            let line = |down| (0..width).map(move |across| [row + down, column + across]);
            let height = (0..).find(|&down| !line(down).all(|cell| cells.contains(&cell))).unwrap();
            (0..height).flat_map(line).for_each(|cell| _ = cells.remove(&cell));
            parts.push(Self { corner: self.at([row, column]), size: [width, height], ..*self });
        }
        parts
    }
}
