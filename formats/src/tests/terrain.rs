//! A level's heights, paint and holes, in memory and on disk.

use glam::{Vec2, vec2};
use proptest::prelude::*;

use crate::{
    project::{Layer, Level, MAX_LAYERS, Terrain, coated},
    source::Files,
};

fn painted_level() -> Level {
    let mut terrain = Terrain::shaped(70, 41, 2.0, (-10.0, 50.0), |place| place.x * 0.1 + place.y * 0.3);
    terrain.layers = vec![Layer::default(); MAX_LAYERS];
    terrain.paint(2, |place| place.x / 138.0);
    terrain.paint(7, |place| 1.5 - place.distance(vec2(130.0, 70.0)) / 20.0);
    terrain.cut_hole(vec2(60.0, 60.0), vec2(500.0, 66.0));
    Level { terrain, ..Level::default() }
}

fn names(files: &Files) -> Vec<&str> {
    files.keys().map(|path| path.trim_start_matches("levels/a/")).collect()
}

#[test]
fn paint_and_holes_come_back_exactly_and_have_images_only_if_they_are_used() {
    let level = painted_level();
    let files = level.to_files("a").unwrap();
    assert_eq!(names(&files), ["height.png", "holes.png", "level.ron", "paint-3.png", "paint-8.png"]);
    assert!(Level::read(&files, "a").unwrap() == level);
    assert!(level.unused_files("a").iter().all(|file| !files.contains_key(file)));
    assert_eq!(level.unused_files("a").len(), 6);
    assert_eq!(names(&Level::default().to_files("a").unwrap()), ["height.png", "level.ron"]);
}

#[test]
fn an_image_left_by_an_earlier_save_is_not_read() {
    let mut level = painted_level();
    let mut files = level.to_files("a").unwrap();
    level.terrain.heights.region().points().for_each(|[x, z]| level.terrain.holes.set(x, z, 0));
    files.extend(level.to_files("a").unwrap());
    assert!(Level::read(&files, "a").unwrap().terrain.holes.is_empty());
}

#[test]
fn a_missing_damaged_or_misfit_image_is_named() {
    let files = painted_level().to_files("a").unwrap();
    let other_size = Level::default().to_files("a").unwrap().remove("levels/a/height.png");
    for (bytes, cause) in [(None, "no such file"), (Some(b"\x89PNG".to_vec()), ""), (other_size, "65 by 65")] {
        let mut files = files.clone();
        files.remove("levels/a/paint-3.png");
        files.extend(bytes.map(|bytes| ("levels/a/paint-3.png".into(), bytes)));
        let error = Level::read(&files, "a").unwrap_err();
        assert!(error.file == "levels/a/paint-3.png" && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_hole_is_the_cells_within_its_rectangle_and_the_map() {
    let terrain = painted_level().terrain;
    let is_hole = |place: Vec2| terrain.is_hole_at(place.x, place.y);
    assert!([vec2(60.1, 60.1), vec2(137.9, 65.9)].into_iter().all(is_hole));
    assert!(![vec2(59.9, 61.0), vec2(70.0, 66.1), vec2(138.1, 61.0), vec2(-70.0, 61.0)].into_iter().any(is_hole));
}

proptest! {
    #[test]
    fn coats_never_add_up_to_more_than_the_whole_and_a_full_one_stays_full(
        coats in prop::collection::vec((0..MAX_LAYERS, 0.0..=1.0_f32), 1..30),
    ) {
        let (mut thin, mut full) = ([0; MAX_LAYERS], coated([0; MAX_LAYERS], Some(0), 1.0));
        for (layer, opacity) in coats {
            [thin, full] = [thin, full].map(|shares| coated(shares, Some(layer), opacity));
            let [thin, full] = [thin, full].map(|shares| shares.map(u32::from).iter().sum::<u32>());
            prop_assert!(thin <= 255 && full == 255, "{thin} and {full}");
        }
        prop_assert_eq!(coated(full, None, 1.0), [0; MAX_LAYERS]);
    }
}
