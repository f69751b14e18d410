use std::cell::Cell;

use glam::{Vec2, Vec3, vec2};
use ridgeline_formats::{
    assets::heightmap::Heightmap,
    project::{Id, Terrain, TerrainLayer, object::Object},
};

use super::*;
use crate::fixture::{Fixture, crate_at};

const ALWAYS: ProgressFn = &|_| true;

fn generated(generator: &TerrainGenerator) -> Terrain {
    generator.generate(&Terrain::default(), ALWAYS).unwrap().terrain
}

fn points(terrain: &Terrain) -> impl Iterator<Item = Vec2> {
    terrain.heights.region().points().map(|[x, z]| vec2(x as f32, z as f32) * terrain.cell)
}

fn fraction_where(terrain: &Terrain, counts: impl Fn(Vec2) -> bool) -> f32 {
    points(terrain).filter(|&point| counts(point)).count() as f32 / points(terrain).count() as f32
}

/// A slope with paint and a hole, a crate on it and a fixed one above.
fn level_with_objects() -> (Fixture, [Id; 2]) {
    let mut terrain = Terrain::shaped(65, 65, 1.0, (-64.0, 256.0), |point| point.x * 0.25);
    terrain.layers = vec![TerrainLayer::default(); 2];
    terrain.paint(1, |point| f32::from(point.y > 40.0));
    terrain.cut_hole(vec2(10.0, 10.0), vec2(14.0, 12.0));
    let mut fixture = Fixture::new();
    fixture.set_terrain(terrain);
    let loose = fixture.add(crate_at(Vec3::new(20.0, 5.0, 30.0)));
    let fixed = fixture.add(Object { fixed: true, ..crate_at(Vec3::new(20.0, 9.0, 30.0)) });
    (fixture, [loose, fixed])
}

#[test]
fn a_seed_always_makes_the_same_land_and_another_seed_makes_other_land() {
    for form in Landform::ALL {
        let generator = TerrainGenerator::new(form, [65, 97], 2.0);
        let terrain = generated(&generator);
        assert_eq!((terrain.heights.width(), terrain.heights.depth(), terrain.size()), (65, 97, vec2(128.0, 192.0)));
        assert!(terrain == generated(&generator), "{form:?}");
        assert!(terrain != generated(&TerrainGenerator { seed: 2, ..generator }), "{form:?}");
    }
}

#[test]
fn each_landform_has_its_character() {
    let [hills, mountains, island, canyon] =
        Landform::ALL.map(|form| generated(&TerrainGenerator::new(form, [129; 2], 2.0)));
    let steep = |it: &Terrain| fraction_where(it, |point| it.normal_at(point.x, point.y).y < 0.75);
    assert!(steep(&hills) < 0.01 && steep(&mountains) > 0.05 && (0.05..0.5).contains(&steep(&canyon)));
    assert!(height_extremes(&mountains).1 > height_extremes(&hills).1 * 1.5);

    let is_land = |point: Vec2| island.height_at(point.x, point.y) > 0.0;
    assert!((0.2..0.7).contains(&fraction_where(&island, is_land)));
    assert!(!points(&island).filter(|point| point.min_element() == 0.0 || point.max_element() == 256.0).any(is_land));

    let floor = |z: usize| (0..129).map(|x| canyon.height_of(x, z)).fold(f32::MAX, f32::min);
    assert!((0..129).all(|z| floor(z) < height_extremes(&canyon).1 * 0.1), "the canyon runs right through");
}

#[test]
fn the_preview_is_the_land_that_is_made_and_erosion_wears_it() {
    let generator = TerrainGenerator::new(Landform::Mountains, [385, 129], 1.0);
    let (preview, terrain) = (generator.preview(ALWAYS).unwrap(), generated(&generator));
    let apart = |other: &Terrain, metres: f32| {
        fraction_where(&terrain, |it| (other.height_at(it.x, it.y) - terrain.height_at(it.x, it.y)).abs() > metres)
    };
    assert!(preview.heights.width() == 257 && apart(&preview, generator.height * 0.05) < 0.02);
    assert!(apart(&generated(&TerrainGenerator { erosion: 0.0, ..generator }), 0.2) > 0.3);
    let image = shaded_map(&preview, Some(0.0), 120);
    assert_eq!((image.width, image.height), (120, 40));
}

#[test]
fn long_work_reports_rising_progress_and_can_be_cancelled() {
    let (generator, latest) = (TerrainGenerator::new(Landform::Hills, [300, 65], 1.0), Cell::new(0.0));
    let rises = |fraction: f32| fraction >= latest.replace(fraction) - 1e-6 && fraction <= 1.0;
    assert!(generator.generate(&Terrain::default(), &rises).is_some() && latest.get() > 0.85);
    for limit in [0.01, 0.1, 0.5, 0.8] {
        assert!(generator.generate(&Terrain::default(), &|fraction| fraction < limit).is_none());
    }
    assert!(resize(&Terrain::default(), [129; 2], 1.0, ResizeMode::Stretch, &|fraction| fraction < 0.3).is_none());
}

#[test]
fn generating_an_island_brings_the_sea_centres_the_level_on_it_and_is_one_step() {
    let (mut fixture, [loose, fixed]) = level_with_objects();
    let before = fixture.level().clone();
    let island = TerrainGenerator::new(Landform::Island, [129; 2], 1.0).generate(&before.terrain, ALWAYS).unwrap();
    island.apply(&mut fixture.session.document);
    let level = fixture.level();
    assert!(level.environment.water == Some(0.0) && level.terrain.layers.len() == 2 && level.terrain.holes.is_empty());
    let on_ground = Vec3::new(52.0, level.terrain.height_at(52.0, 62.0), 62.0);
    assert!(level.objects[&loose].position.abs_diff_eq(on_ground, 0.01));
    assert_eq!(level.objects[&fixed].position, Vec3::new(52.0, 9.0, 62.0));
    fixture.session.document.undo();
    assert!(fixture.level() == &before);
}

#[test]
fn more_detail_keeps_the_land_its_paint_its_holes_and_what_stands_on_it() {
    let (mut fixture, [loose, _]) = level_with_objects();
    let finer = resize(&fixture.level().terrain, [129; 2], 0.5, ResizeMode::Stretch, ALWAYS).unwrap();
    finer.apply(&mut fixture.session.document);
    let terrain = &fixture.level().terrain;
    assert!(points(terrain).all(|point| (terrain.height_at(point.x, point.y) - point.x * 0.25).abs() < 0.03));
    assert_eq!([(9, 79), (9, 83), (128, 128)].map(|(x, z)| terrain.layer_weights(x, z)[1]), [0, 255, 255]);
    assert_eq!(terrain.heights.region().points().filter(|&[x, z]| terrain.is_hole(x, z)).count(), 8 * 4);
    assert!(fixture.level().objects[&loose].position.abs_diff_eq(Vec3::new(20.0, 5.0, 30.0), 0.01));
}

#[test]
fn extending_and_cropping_back_gives_the_same_level() {
    let (mut fixture, [_, fixed]) = level_with_objects();
    let before = fixture.level().clone();
    let mut change_to = |samples| {
        let anchor = ResizeMode::Anchor(vec2(1.0, 0.5));
        resize(&fixture.level().terrain, samples, 1.0, anchor, ALWAYS).unwrap().apply(&mut fixture.session.document);
        fixture.level().clone()
    };
    let larger = change_to([129, 97]);
    assert_eq!(larger.objects[&fixed].position, Vec3::new(84.0, 9.0, 46.0));
    assert!(larger.terrain.is_hole_at(75.0, 27.0) && larger.terrain.height_at(3.0, 3.0).abs() < 0.01);
    assert!(change_to([65, 65]) == before);
}

#[test]
fn a_new_range_keeps_the_heights_within_it() {
    let (mut fixture, _) = level_with_objects();
    set_range(&fixture.level().terrain, (-1.0, 10.0), ALWAYS).unwrap().apply(&mut fixture.session.document);
    let terrain = &fixture.level().terrain;
    assert!(points(terrain).all(|at| (terrain.height_at(at.x, at.y) - (at.x * 0.25).min(10.0)).abs() < 0.005));
    assert!(terrain.range == (-1.0, 10.0) && terrain.is_hole(10, 10));
}

#[test]
fn an_exported_heightmap_comes_back_as_the_same_level() {
    let (mut fixture, _) = level_with_objects();
    let before = fixture.level().clone();
    let heightmap = Heightmap::read("a.png", &to_heightmap(&before.terrain).to_png().unwrap(), None).unwrap();
    let settings = HeightmapSettings::guess(&heightmap, &before.terrain);
    import(&before.terrain, &heightmap, settings, ALWAYS).unwrap().apply(&mut fixture.session.document);
    assert!(fixture.level() == &before);
}

#[test]
fn a_heightmap_comes_in_at_full_depth_and_leaves_nothing_off_a_smaller_map() {
    let mut fixture = Fixture::new();
    let samples = (0..70 * 40).map(|index| (index * 23 + 1) as u16).collect();
    let heightmap = Heightmap { width: 70, height: 40, bits: 16, samples };
    let settings =
        HeightmapSettings { headroom: false, ..HeightmapSettings::guess(&heightmap, &fixture.level().terrain) };
    import(&fixture.level().terrain, &heightmap, settings, ALWAYS).unwrap().apply(&mut fixture.session.document);
    assert_eq!(to_heightmap(&fixture.level().terrain), heightmap);
    let start = fixture.level().objects[&Id(1)].position;
    assert!(start.z < 39.0 && (start.y - fixture.level().terrain.height_at(start.x, start.z)).abs() < 0.01);
}

#[test]
fn the_steps_of_an_8_bit_heightmap_are_evened_out() {
    let heightmap = Heightmap { width: 65, height: 65, bits: 8, samples: (0..65 * 65).map(|it| it % 65 / 3).collect() };
    let settings =
        HeightmapSettings { black: 0.0, white: 255.0, ..HeightmapSettings::guess(&heightmap, &Terrain::default()) };
    let terrain = import(&Terrain::default(), &heightmap, settings, ALWAYS).unwrap().terrain;
    assert!((3..60).all(|x| (terrain.height_of(x + 1, 9) - terrain.height_of(x, 9) - 1.0 / 3.0).abs() < 0.02));
}

#[test]
fn a_resize_takes_the_views_of_a_fly_through_along() {
    use ridgeline_formats::{project::story::Trigger, text};
    let mut fixture = Fixture::new();
    let flight = |point: &str| {
        let trigger = format!("(actions: [FlyThrough([(position: {point}, look_at: {point})])])");
        text::read::<Trigger>("", trigger.as_bytes()).unwrap()
    };
    let document = &mut fixture.session.document;
    let id = document.step("Add", |edit| edit.add_trigger(flight("(10, 5, 20)")));
    let centred = ResizeMode::Anchor(glam::Vec2::splat(0.5));
    resize(&document.level().terrain, [129, 129], 1.0, centred, &|_| true).unwrap().apply(document);
    assert_eq!(document.level().triggers[&id], flight("(42, 5, 52)"));
}
