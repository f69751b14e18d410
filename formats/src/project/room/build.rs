//! Makes the brushes of a room.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{MAX_HOLES, MAX_OPENINGS, Opening, Room, Wall};
use crate::brush::{Brush, Contents, Face, FaceTexture, Plane};

/// Each is metres out from the wall, and then metres high or wide.
const SKIRTING: (f32, f32) = (0.04, 0.22);
const CORNICE: (f32, f32) = (0.08, 0.16);
const FRAME: (f32, f32) = (0.06, 0.16);
const ARCH_SIDES: u8 = 8;
/// The cosine of the most by which a wall may turn from an opening's own, and still be cut by it.
const SAME_WALL: f32 = 0.6;

fn raised(point: Vec2, y: f32) -> Vec3 {
    vec3(point.x, y, point.y)
}

fn without(brushes: Vec<Brush>, cutter: &Brush) -> Vec<Brush> {
    brushes.into_iter().flat_map(|brush| brush.subtract(cutter).unwrap_or_else(|| vec![brush])).collect()
}

/// The space that an opening takes out of the walls, and that with its frame.
struct Cut {
    wall: Wall,
    middle: Vec2,
    width: f32,
    hole: Brush,
    framed: Brush,
}

impl Room {
    /// In the object's space.
    pub fn brushes(&self) -> Vec<Brush> {
        let (walls, style) = (self.walls(), &self.style);
        if walls.len() < 3 {
            return Vec::new();
        }
        let pieces = convex_pieces(&walls);
        let mut brushes = self.slab(&pieces, -self.thickness, (Vec3::Y, &style.floor), &self.floor_holes);
        if let Some(ceiling) = &style.ceiling {
            brushes.extend(self.slab(&pieces, self.height, (Vec3::NEG_Y, ceiling), &self.ceiling_holes));
        }
        let cuts = Vec::from_iter(self.openings.iter().take(MAX_OPENINGS).filter_map(|opening| self.cut(opening)));
        (0..walls.len()).for_each(|index| brushes.extend(self.wall_brushes(&walls, index, &cuts)));
        brushes
    }

    /// The brush that fills an opening, `depth` metres to each side of the outline.
    pub fn opening_brush(&self, opening: &Opening, depth: f32, texture: &FaceTexture) -> Option<Brush> {
        let wall = self.nearest_wall(opening.at)?;
        let (middle, half, top) = (wall.nearest_point(opening.at), opening.width * 0.5, opening.sill + opening.height);
        let rise = if opening.arched { half.min(opening.height) } else { 0.0 };
        let curve = (0..=ARCH_SIDES).map(|corner| {
            let (sine, cosine) = libm::sincosf(f32::from(corner) / f32::from(ARCH_SIDES) * PI);
            vec2(cosine * half, top - rise + sine * rise)
        });
        let profile = curve.chain([vec2(-half, opening.sill), vec2(half, opening.sill)]);
        let placed = |point: Vec2, out: f32| raised(middle + wall.direction() * point.x + wall.outwards * out, point.y);
        Brush::around(profile.flat_map(|point| [placed(point, -depth), placed(point, depth)]), texture).ok()
    }

    fn cut(&self, opening: &Opening) -> Option<Cut> {
        let texture = self.style.trim.as_ref().unwrap_or(&self.style.walls);
        // Deep enough for the walls of a round room, which curve away from it.
        let hole = self.opening_brush(opening, self.thickness * 2.0 + opening.width, texture)?;
        let wall = self.nearest_wall(opening.at)?;
        let (middle, framed) = (wall.nearest_point(opening.at), hole.grown(FRAME.1).ok()?);
        Some(Cut { wall, middle, width: opening.width, hole, framed })
    }

    /// A floor or a ceiling from `low` up, with its own texture on the side that faces the room.
    fn slab(&self, pieces: &[Vec<Vec2>], low: f32, inner: (Vec3, &FaceTexture), holes: &[Vec<Vec2>]) -> Vec<Brush> {
        let (high, style) = (low + self.thickness, &self.style);
        let piece = |outline: &Vec<Vec2>| {
            let mut brush = Brush::prism(outline, [low, high], &style.walls).ok()?;
            brush
                .textures_mut()
                .filter(|(normal, _)| normal.dot(inner.0) > 0.5)
                .for_each(|it| it.1.clone_from(inner.1));
            Some(brush)
        };
        let rim = style.trim.as_ref().unwrap_or(&style.walls);
        let holes = holes.iter().take(MAX_HOLES).filter_map(|it| Brush::prism(it, [low - 1.0, high + 1.0], rim).ok());
        holes.fold(pieces.iter().filter_map(piece).collect(), |brushes, hole| without(brushes, &hole))
    }

    fn wall_brushes(&self, walls: &[Wall], index: usize, cuts: &[Cut]) -> Vec<Brush> {
        let (wall, inside) = (walls[index], self.thickness);
        let is_near = |cut: &&Cut| {
            wall.outwards.dot(cut.wall.outwards) > SAME_WALL
                && wall.distance_to(cut.middle) < cut.width * 0.75 + FRAME.1
        };
        let cuts = Vec::from_iter(cuts.iter().filter(is_near));
        let own = self.wall_textures.iter().rfind(|it| self.nearest_wall(it.at) == Some(wall));
        let texture = own.map_or(&self.style.walls, |own| &own.texture);
        let with_holes = |brushes| cuts.iter().fold(brushes, |brushes, cut| without(brushes, &cut.hole));
        let mut brushes = with_holes(Vec::from_iter(band(walls, index, [0.0, inside], [0.0, self.height], texture)));
        let Some(trim) = &self.style.trim else { return brushes };
        let moulding = |out: f32, heights: [f32; 2]| {
            band(walls, index, [inside, inside + out], heights, trim).map(|it| it.with_contents(Contents::Decoration))
        };
        let cornice = self.style.ceiling.as_ref().and(moulding(CORNICE.0, [self.height - CORNICE.1, self.height]));
        let runs = Vec::from_iter(moulding(SKIRTING.0, [0.0, SKIRTING.1]).into_iter().chain(cornice));
        brushes.extend(cuts.iter().fold(runs, |runs, cut| without(runs, &cut.framed)));
        let facing = moulding(FRAME.0, [0.0, self.height]);
        let frames = cuts.iter().filter_map(|cut| facing.as_ref()?.intersection(&cut.framed));
        brushes.extend(with_holes(frames.collect()));
        brushes
    }
}

/// A strip along one wall, between two depths in from the outline and two heights. It is mitred at each end.
fn band(walls: &[Wall], index: usize, depths: [f32; 2], heights: [f32; 2], texture: &FaceTexture) -> Option<Brush> {
    let [before, wall, after] = [walls.len() - 1, 0, 1].map(|step| walls[(index + step) % walls.len()]);
    let mitre = |other: Wall| (wall.direction() + other.direction()).normalize_or(wall.direction());
    let upright = |point: Vec2, normal: Vec2| Plane::through(raised(point, 0.0), raised(normal, 0.0));
    let outer = upright(wall.from, wall.outwards);
    let planes = [
        outer.offset((-depths[0]).into()),
        outer.offset((-depths[1]).into()).flipped(),
        upright(wall.from, -mitre(before)),
        upright(wall.to, mitre(after)),
        Plane::through(Vec3::Y * heights[0], Vec3::NEG_Y),
        Plane::through(Vec3::Y * heights[1], Vec3::Y),
    ];
    Brush::new(planes.map(|plane| Face::new(plane, texture)).into(), Contents::Solid).ok()
}

/// The outline itself if it is convex, and otherwise trapezoids that fill it.
fn convex_pieces(walls: &[Wall]) -> Vec<Vec<Vec2>> {
    let corners = Vec::from_iter(walls.iter().map(|wall| wall.from));
    if walls.iter().all(|wall| corners.iter().all(|corner| (corner - wall.from).dot(wall.outwards) < 1e-4)) {
        return vec![corners];
    }
    let mut rows = Vec::from_iter(corners.iter().map(|corner| corner.y));
    rows.sort_by(f32::total_cmp);
    rows.dedup_by(|a, b| *a - *b < 2e-3);
    let at = |wall: &Wall, z: f32| wall.from.lerp(wall.to, (z - wall.from.y) / (wall.to.y - wall.from.y)).with_y(z);
    let mut trapezoids: Vec<([&Wall; 2], [f32; 2])> = Vec::new();
    for (&near, &far) in rows.iter().zip(&rows[1..]) {
        let middle = near.midpoint(far);
        let mut crossed = Vec::from_iter(walls.iter().filter(|wall| (wall.from.y > middle) != (wall.to.y > middle)));
        crossed.sort_by(|a, b| at(a, middle).x.total_cmp(&at(b, middle).x));
        for &sides in crossed.as_chunks::<2>().0 {
            match trapezoids.iter_mut().find(|known| known.0 == sides && known.1[1] == near) {
                Some(known) => known.1[1] = far,
                None => trapezoids.push((sides, [near, far])),
            }
        }
    }
    trapezoids.iter().map(|(sides, rows)| sides.iter().flat_map(|wall| rows.map(|z| at(wall, z))).collect()).collect()
}
