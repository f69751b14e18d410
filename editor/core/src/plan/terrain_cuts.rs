//! Keeps the terrain open where it would pass through a cellar or a tunnel.
//!
//! Only whole cells can be cut out. A rim of brushes stands in for the parts of those cells that lie outside the walls.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, FaceTexture},
    project::{
        Id, Region, TILE, Terrain,
        brushwork::TerrainCut,
        object::{Object, ObjectKind},
        room::{Room, RoomStyle},
    },
};

use super::{PlacedRoom, outline, placed::raised};
use crate::document::{Change, Transaction, kind_info::terrain_cut};

/// Ground that is less than these metres below a floor would flicker through it.
const FLUSH: f32 = 0.05;
/// Metres above a ceiling through which a stairwell still opens the ground.
const SHAFT: f32 = 1.25;
/// The most cells that one object cuts.
const MAX_CELLS: usize = 1 << 18;

type Cell = [usize; 2];

pub(crate) fn cells_of(cut: &TerrainCut, terrain: &Terrain) -> impl Iterator<Item = Cell> {
    let last = terrain.heights.region().max;
    let run = move |&[x, z, count]: &[u32; 3]| {
        let (x, z) = (x as usize, z as usize);
        (x..x.saturating_add(count as usize).min(last[0])).filter(move |_| z < last[1]).map(move |x| [x, z])
    };
    cut.cells.iter().flat_map(run)
}

fn map_bounds(object: &Object) -> [Vec2; 2] {
    let of_brushes = || object.brush_bounds().unwrap_or(Aabb::UNIT).transformed(&object.transform());
    PlacedRoom::new(Id::NONE, object).map_or_else(|| [of_brushes().min.xz(), of_brushes().max.xz()], |it| it.bounds)
}

/// The convex spaces that an object takes up, which no ground may enter.
fn volumes(object: &Object, texture: &FaceTexture) -> Vec<Brush> {
    let Some((room, placed)) = object.as_room().zip(PlacedRoom::new(Id::NONE, object)) else {
        let brushes = object.brushes();
        let corners = Vec::from_iter(brushes.iter().flat_map(Brush::corners));
        let hull = (corners.len() <= 256).then(|| Brush::around(corners.iter().copied(), texture).ok()).flatten();
        return Vec::from_iter(hull.or_else(|| Brush::cuboid(Aabb::from_points(corners)?, texture).ok()));
    };
    // Its floor comes in convex pieces.
    let bare = Room {
        outline: placed.outline.clone(),
        style: RoomStyle { ceiling: None, ..RoomStyle::default() },
        ..Room::default()
    };
    let floors = bare.brushes().into_iter().filter(|brush| brush.bounds().max.y < 0.01);
    let top = placed.ceiling + if room.style.ceiling.is_some() { room.thickness + 0.01 } else { SHAFT };
    let pieces = floors.map(|it| (Vec::from_iter(it.corners().map(Vec3::xz)), [placed.floor - FLUSH, top]));
    let shaft = |hole: &Vec<Vec2>| {
        (hole.iter().map(|&it| placed.to_level.transform_point2(it)).collect(), [placed.ceiling, top + SHAFT])
    };
    let all = pieces.chain(room.ceiling_holes.iter().map(shaft));
    all.filter_map(|(outline, heights)| Brush::prism(&outline, heights, texture).ok()).collect()
}

/// The ground in a cell: one flat piece, or two.
fn ground(terrain: &Terrain, [x, z]: Cell) -> Vec<Vec<Vec3>> {
    let [first, east, south, last] = [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]]
        .map(|[x, z]| Vec3::new(x as f32 * terrain.cell, terrain.height_of(x, z), z as f32 * terrain.cell));
    match (first.y + last.y - east.y - south.y).abs() < 2e-5 {
        true => vec![vec![first, east, last, south]],
        false => vec![vec![first, east, south], vec![east, last, south]],
    }
}

/// The square metres of the map that the part of `polygon` inside `volume` covers.
fn area_inside(polygon: &[Vec3], volume: &Brush) -> f32 {
    let mut corners = polygon.to_vec();
    for face in volume.faces() {
        let height = |point: Vec3| face.plane.height_of(point.as_dvec3()) as f32;
        let clipped = corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(|(&from, &to)| {
            let (a, b) = (height(from), height(to));
            [(a <= 0.0).then_some(from), ((a > 0.0) != (b > 0.0)).then(|| from.lerp(to, a / (a - b)))]
        });
        corners = clipped.flatten().collect();
    }
    outline::area(&Vec::from_iter(corners.into_iter().map(Vec3::xz))).abs()
}

/// That of the layer that shows most in a cell.
fn ground_texture(terrain: &Terrain, [x, z]: Cell) -> FaceTexture {
    let middle = (Vec2::new(x as f32, z as f32) + 0.5) * terrain.cell;
    let slope = terrain.normal_at(middle.x, middle.y).y.min(1.0).acos().to_degrees();
    let holds = |rule: Option<(f32, f32)>, value: f32| rule.is_none_or(|(low, high)| (low..=high).contains(&value));
    let height = terrain.height_at(middle.x, middle.y);
    let ruled =
        terrain.layers.iter().rposition(|it| it.has_rule() && holds(it.slope, slope) && holds(it.height, height));
    let mut weights = terrain.layer_weights(x, z).map(u32::from);
    weights[ruled.unwrap_or(0)] += 255_u32.saturating_sub(weights.iter().sum());
    let shown = terrain.layers.iter().zip(weights).max_by_key(|(_, weight)| *weight);
    shown.map(|(layer, _)| FaceTexture::tiled(layer.texture.clone(), layer.size)).unwrap_or_default()
}

/// The earth under a piece of ground, down past `floor`, less all of `volumes`.
fn rim(polygon: &[Vec3], floor: f32, volumes: &[Brush], texture: &FaceTexture) -> Vec<Brush> {
    let bottom = polygon.iter().fold(floor, |lowest, corner| lowest.min(corner.y)) - 0.25;
    let corners = polygon.iter().flat_map(|corner| [*corner, raised(corner.xz(), bottom)]);
    let Ok(column) = Brush::around(corners, texture) else { return Vec::new() };
    let Some(top) = column.faces().iter().find(|face| face.plane.normal.y > 1e-3).map(|face| face.plane) else {
        return Vec::new();
    };
    let without = |pieces: Vec<Brush>, volume: &Brush| {
        pieces.into_iter().flat_map(|piece| piece.subtract(volume).unwrap_or_else(|| vec![piece])).collect()
    };
    let mut pieces: Vec<Brush> = volumes.iter().fold(vec![column], without);
    pieces.retain(|piece| piece.faces().iter().any(|face| face.plane == top));
    for (normal, laid) in pieces.iter_mut().flat_map(Brush::textures_mut) {
        laid.clone_from(texture);
        if normal.y > 0.3 {
            laid.set_axes(normal, [Vec3::X, Vec3::Z]);
        }
    }
    pieces
}

/// The cells that an object cuts, of those that `is_open` says are not holes yet, and its rim.
fn cut(terrain: &Terrain, own: &[Brush], all: &[Brush], is_open: impl Fn(Cell) -> bool) -> (Vec<Cell>, Vec<Brush>) {
    let (mut cells, mut brushes, half) = (Vec::new(), Vec::new(), terrain.cell * 0.5);
    let Some(bounds) = own.iter().map(Brush::bounds).reduce(Aabb::union) else { return (cells, brushes) };
    let near = terrain.cells_within(bounds.min.xz() - half, bounds.max.xz() + half);
    let (whole, speck) = (terrain.cell * terrain.cell, 1e-3);
    for cell in near.into_iter().flat_map(Region::points).take(MAX_CELLS).filter(|&cell| !is_open(cell)) {
        let ground = ground(terrain, cell);
        let inside = |volume: &Brush| ground.iter().map(|polygon| area_inside(polygon, volume)).sum::<f32>();
        let most = own.iter().map(inside).fold(0.0, f32::max);
        if most > speck {
            cells.push(cell);
        }
        if most > speck && most < whole - speck {
            let texture = ground_texture(terrain, cell);
            brushes.extend(ground.iter().flat_map(|polygon| rim(polygon, bounds.min.y, all, &texture)));
        }
    }
    (cells, brushes)
}

fn runs(mut cells: Vec<Cell>) -> Vec<[u32; 3]> {
    cells.sort_by_key(|&[x, z]| [z, x]);
    let runs = cells.chunk_by(|a, b| [a[0] + 1, a[1]] == *b);
    runs.map(|run| [run[0][0], run[0][1], run.len()].map(|number| number as u32)).collect()
}

/// The parts of the map in which the gesture has changed the ground, or what cuts it.
fn changed_areas(edit: &Transaction, originals: &BTreeMap<Id, Option<Object>>) -> Vec<[Vec2; 2]> {
    let (level, terrain) = (edit.level(), &edit.level().terrain);
    let corner = |sample: Cell| Vec2::new(sample[0] as f32, sample[1] as f32) * terrain.cell;
    let of_ground = edit.changes().filter_map(|change| match *change {
        Change::Terrain | Change::Layers => Some([Vec2::splat(-1e9), Vec2::splat(1e9)]),
        Change::Tile(at) => Some([at.map(|it| it * TILE), at.map(|it| (it + 1) * TILE)].map(corner)),
        _ => None,
    });
    let versions = originals.iter().flat_map(|(id, old)| old.iter().chain(level.objects.get(id)));
    versions.map(map_bounds).chain(of_ground).collect()
}

/// Once, at the end of a gesture.
pub(super) fn keep(edit: &mut Transaction) {
    let (objects, index) = (&edit.level().objects, edit.object_index());
    let matters = |&(id, old): &(Id, Option<&Object>)| {
        old.iter().copied().chain(objects.get(&id)).any(|it| terrain_cut(it).is_some() || it.as_room().is_some())
    };
    let originals = BTreeMap::from_iter(edit.originals().filter(matters).map(|(id, old)| (id, old.cloned())));
    let areas = changed_areas(edit, &originals);
    if originals.is_empty() && (areas.is_empty() || index.cutters().is_empty()) {
        return;
    }
    let is_replaced = edit.changes().any(|change| *change == Change::Terrain);
    let mut terrain = edit.level().terrain.clone();
    let meets = |id: &Id, area: [Vec2; 2]| outline::bounds_meet(area, map_bounds(&objects[id]), terrain.cell * 2.0);
    let is_near = |id: &&Id| areas.iter().any(|&area| meets(id, area));
    let cutters = Vec::from_iter(index.cutters().iter().filter(is_near).copied());

    // What a new object says that it has cut belongs to the one that it was copied from, unless the terrain is new too.
    let held = |id: &Id| match originals.get(id) {
        Some(old) if !is_replaced || !objects.contains_key(id) => old.as_ref().and_then(terrain_cut),
        _ => objects.get(id).and_then(terrain_cut),
    };
    let involved = BTreeSet::from_iter(originals.keys().chain(&cutters).copied());
    let released = involved.iter().filter(|id| !is_replaced || objects.contains_key(id)).filter_map(held);
    let mut holes = BTreeMap::from_iter(released.flat_map(|cut| cells_of(cut, &terrain)).map(|cell| (cell, 0)));
    let mut old_rims = BTreeMap::from_iter(involved.iter().filter_map(|id| Some((*id, held(id)?.rim))));
    // A rim that was copied along with its object is the copy's own.
    let is_new = |id: Id| edit.originals().any(|(other, old)| other == id && old.is_none());
    let copies = cutters.iter().filter(|id| !old_rims.contains_key(id));
    let copied = Vec::from_iter(copies.filter_map(|id| Some((*id, terrain_cut(&objects[id])?.rim))));
    old_rims.extend(copied.into_iter().filter(|&(_, rim)| rim != Id::NONE && is_new(rim)));

    let (plain, mut made) = (FaceTexture::default(), Vec::new());
    for &id in &cutters {
        let (mut cells, mut brushes) = (Vec::new(), Vec::new());
        if !terrain.is_absent {
            let neighbours =
                index.cutters().union(index.rooms()).filter(|other| meets(other, map_bounds(&objects[&id])));
            let all = Vec::from_iter(neighbours.flat_map(|other| volumes(&objects[other], &plain)));
            let is_open = |cell: Cell| holes.get(&cell).map_or(terrain.is_hole(cell[0], cell[1]), |&it| it > 0);
            (cells, brushes) = cut(&terrain, &volumes(&objects[&id], &plain), &all, is_open);
        }
        holes.extend(cells.iter().map(|&cell| (cell, u8::MAX)));
        let name = Some(objects[&id].name.as_str()).filter(|name| !name.is_empty()).unwrap_or("a cut");
        let rim = Object::from_brushes(&brushes).map(|it| Object {
            name: format!("Ground round {name}"),
            locked: true,
            ..it
        });
        made.push((id, runs(cells), rim));
    }

    for (id, cells, rim) in made {
        let old = rim.as_ref().and_then(|_| old_rims.remove(&id)).filter(|it| edit.level().objects.contains_key(it));
        let rim_id = rim.as_ref().map_or(Id::NONE, |_| old.unwrap_or_else(|| edit.new_id()));
        if rim.is_some() {
            edit.set_object(rim_id, rim);
        }
        edit.change_object(id, |object| {
            if let ObjectKind::Prop(prop) = &mut object.kind {
                prop.cuts_terrain = Some(TerrainCut { cells, rim: rim_id }.into());
            }
        });
    }
    super::upkeep::remove(edit, old_rims.into_values().collect());
    holes.retain(|&[x, z], value| terrain.holes.get(x, z) != *value);
    holes.iter().for_each(|(&[x, z], &value)| terrain.holes.set(x, z, value));
    for at in BTreeSet::from_iter(holes.keys().map(|cell| cell.map(|sample| sample / TILE))) {
        edit.set_tile(at, terrain.tile(at));
    }
}
