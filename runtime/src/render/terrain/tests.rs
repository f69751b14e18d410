use std::collections::BTreeMap;

use glam::{Vec2, Vec3, vec2};
use ridgeline_formats::project::{Terrain, TerrainLayer};

use super::{
    indices::{is_cell_drawn, triangles},
    layers::{self, LayerLayout},
    lod::LodSelector,
    patch::{PatchKey, PatchMesh},
    splat_map::SplatMaps,
};

const FIRST: PatchKey = PatchKey { corner: [0, 0], stride: 1 };

fn shaped(samples: usize, height: impl Fn(Vec2) -> f32) -> Terrain {
    Terrain::shaped(samples, samples, 1.0, (-64.0, 256.0), height)
}

fn drawn(terrain: &Terrain, selector: &LodSelector) -> Vec<[Vec3; 3]> {
    let chosen = selector.select(terrain, |_| true, |key| (&PatchMesh::new(terrain, key)).into());
    let patch = |(key, seams)| {
        let (mesh, indices) =
            (PatchMesh::new(terrain, key), triangles(seams, |x, z| is_cell_drawn(terrain, key, x, z)));
        let corners = |triangle: &[u16; 3]| triangle.map(|index| Vec3::from(mesh.positions[usize::from(index)]));
        indices.as_chunks().0.iter().map(corners).collect::<Vec<_>>()
    };
    chosen.into_iter().flat_map(patch).collect()
}

#[test]
fn the_drawn_terrain_matches_the_collision_heights_in_every_cell_but_the_holes() {
    let mut terrain = shaped(33, |position| (position.x + position.y) % 2.0);
    terrain.cut_hole(vec2(30.0, 4.0), vec2(32.0, 7.0));
    let triangles =
        drawn(&terrain, &LodSelector { eye: Vec3::new(16.0, 2.0, 16.0), max_distance: 40.0, max_error: 0.009 });
    let centres = triangles.iter().map(|[a, b, c]| (a + b + c) / 3.0);
    let on_map: Vec<Vec3> = centres.filter(|it| (0.0..32.0).contains(&it.x) && (0.0..32.0).contains(&it.z)).collect();
    for centre in &on_map {
        assert!((terrain.height_at(centre.x, centre.z) - centre.y).abs() < 1e-3, "at {centre}");
        assert!(!terrain.is_hole_at(centre.x, centre.z));
    }
    assert_eq!(on_map.len(), 2 * (32 * 32 - 6));
}

#[test]
fn levels_of_detail_meet_with_no_crack_or_fold_and_run_on_past_the_edge() {
    let terrain = shaped(257, |position| {
        (position.x * 0.9).sin() * (position.y * 0.7).cos() * (position.x - 150.0).max(0.0) * 0.1
    });
    for (eye, max_error) in [(Vec3::new(70.0, 2.0, 100.0), 0.003), (Vec3::new(250.0, 30.0, 3.0), 0.009)] {
        let mut edges = BTreeMap::new();
        for [a, b, c] in drawn(&terrain, &LodSelector { eye, max_distance: 400.0, max_error }) {
            assert!((b - a).cross(c - a).y > 0.0, "{a} {b} {c} is folded");
            for [from, to] in [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| end.to_array().map(f32::to_bits))) {
                *edges.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
            }
        }
        let open =
            edges.iter().filter(|(_, turns)| **turns != 0).map(|((end, _), _)| Vec3::from(end.map(f32::from_bits)));
        assert!(open.map(|end| end.distance(eye)).fold(f32::MAX, f32::min) > 395.0);
    }
}

#[test]
fn a_patch_shades_only_the_layers_that_can_show_on_it() {
    let mut terrain = shaped(129, |position| (position.x - 64.0).max(0.0) * 2.0);
    terrain.layers = vec![TerrainLayer::default(); 4];
    terrain.layers[1].slope = Some((40.0, 90.0));
    terrain.paint(3, |position| f32::from(position == vec2(40.0, 2.0)));
    let shaded = |corner| {
        let key = PatchKey { corner, ..FIRST };
        let shown = layers::shown(&terrain, &PatchMesh::new(&terrain, key), &SplatMaps::new(&terrain, key).layers);
        shown.iter().map(|shown| shown.layer).collect::<Vec<_>>()
    };
    assert_eq!([[0, 0], [96, 0]].map(shaded), [vec![0], vec![0, 1]]);
    assert!(shaded([32, 0]).contains(&3) && !shaded([32, 32]).contains(&3));

    let from_afar = SplatMaps::new(&terrain, PatchKey { stride: 4, ..FIRST });
    assert_eq!((from_afar.side, from_afar.maps[0][(128 - 2) * 129 + 40]), (129, [255, 0, 0, 0]));
}

#[test]
fn a_patch_takes_the_smallest_of_three_shaders_that_has_room_for_its_layers() {
    let mut terrain = shaped(193, |position| (position.x - 128.0).max(0.0) * 2.0);
    terrain.layers = vec![TerrainLayer::default(); 7];
    terrain.layers[2].slope = Some((40.0, 90.0));
    for (layer, x, z) in [(1, 4.0, 4.0), (3, 8.0, 4.0), (4, 12.0, 4.0), (5, 4.0, 70.0), (5, 170.0, 4.0)] {
        terrain.paint(layer, |position| f32::from(position == vec2(x, z)));
    }
    let layouts = LayerLayout::all(&terrain);
    let slots = |corner| {
        let key = PatchKey { corner, ..FIRST };
        let shown = layers::shown(&terrain, &PatchMesh::new(&terrain, key), &SplatMaps::new(&terrain, key).layers);
        let filled = layouts.iter().find_map(|layout| layout.fill(&terrain, &shown)).unwrap();
        filled.iter().map(|slot| slot.layer).collect::<Vec<_>>()
    };
    assert_eq!(layouts.len(), 3);
    assert_eq!([[0, 64], [160, 0], [0, 0]].map(slots), [vec![0, 5, 0], vec![0, 2, 5, 0], vec![0, 0, 1, 3, 4, 0]]);
}
