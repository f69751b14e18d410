//! A level's heights, paint and holes, in memory and on disk.

use glam::{Vec2, vec2};
use proptest::prelude::*;

use crate::{
    io::source::Files,
    project::{Heights, Level, MAX_LAYERS, Terrain, TerrainLayer, blend_layer},
};

fn painted_level() -> Level {
    let mut terrain = Terrain::shaped(70, 41, 2.0, (-10.0, 50.0), |point| point.x * 0.1 + point.y * 0.3);
    terrain.layers = vec![TerrainLayer::default(); MAX_LAYERS];
    terrain.paint(2, |point| point.x / 138.0);
    terrain.paint(7, |point| 1.5 - point.distance(vec2(130.0, 70.0)) / 20.0);
    terrain.cut_hole(vec2(60.0, 60.0), vec2(500.0, 66.0));
    terrain.assign_layer_ids();
    Level { terrain, ..Level::default() }
}

fn names(files: &Files) -> Vec<&str> {
    files.keys().map(|path| path.trim_start_matches("levels/a/")).collect()
}

#[test]
fn paint_and_holes_come_back_exactly_and_a_pack_has_only_those_in_use() {
    let level = painted_level();
    let files = level.to_files("a").unwrap();
    assert_eq!(names(&files).len(), 3 + MAX_LAYERS);
    let packed = level.to_packed_files("a").unwrap();
    assert_eq!(names(&packed), ["heights.txt", "holes.txt", "level.ron", "paint-3.txt", "paint-8.txt"]);
    assert!(Level::read(&files, "a").unwrap() == level);
    assert!(level.superseded_files(&files, "a").is_empty());
    assert_eq!(Level::default().superseded_files(&files, "a").len(), MAX_LAYERS);
    assert_eq!(names(&Level::default().to_files("a").unwrap()), ["heights.txt", "holes.txt", "level.ron"]);
}

#[test]
fn a_file_left_by_an_earlier_save_is_not_read() {
    let mut level = painted_level();
    let mut files = level.to_files("a").unwrap();
    level.terrain.heights.region().points().for_each(|[x, z]| level.terrain.holes.set(x, z, 0));
    files.extend(level.to_files("a").unwrap());
    assert!(Level::read(&files, "a").unwrap().terrain.holes.is_empty());
}

#[test]
fn a_missing_damaged_or_misfit_grid_is_named() {
    let files = painted_level().to_files("a").unwrap();
    let other_size = Level::default().to_files("a").unwrap().remove("levels/a/heights.txt");
    let whole = String::from_utf8(files["levels/a/paint-3.txt"].clone()).unwrap();
    let changed = |old: &str, new: &str| Some(whole.replacen(old, new, 1).into_bytes());
    for (bytes, cause) in [
        (None, "no such file"),
        (Some(b"PNG".to_vec()), "not a terrain file"),
        (other_size, "65 by 65"),
        (Some(whole[..whole.rfind("\n\n8 ").unwrap()].into()), "missing"),
        (changed("\n8 0 ", "\n8 0 !"), "damaged"),
        (changed("\n8 0 ", "\n800 0 "), "outside"),
        (changed("70 by", "99999 by"), "8193"),
        (changed("version 1", "version 2"), "newer"),
    ] {
        let mut files = files.clone();
        files.remove("levels/a/paint-3.txt");
        files.extend(bytes.map(|bytes| ("levels/a/paint-3.txt".into(), bytes)));
        let error = Level::read(&files, "a").unwrap_err();
        assert!(error.file == "levels/a/paint-3.txt" && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_hole_is_the_cells_within_its_rectangle_and_the_map() {
    let terrain = painted_level().terrain;
    let is_hole = |point: Vec2| terrain.is_hole_at(point.x, point.y);
    assert!([vec2(60.1, 60.1), vec2(137.9, 65.9)].into_iter().all(is_hole));
    assert!(![vec2(59.9, 61.0), vec2(70.0, 66.1), vec2(138.1, 61.0), vec2(-70.0, 61.0)].into_iter().any(is_hole));
}

proptest! {
    #![proptest_config(ridgeline_test_support::seeded(256))]
    #[test]
    fn any_heights_come_back_exactly(width in 2..20_usize, samples in prop::collection::vec(any::<u16>(), 40..200)) {
        let mut level = Level::default();
        level.terrain.heights = Heights::from_fn(width, samples.len() / width, |x, z| samples[z * width + x]);
        let windows = |(path, bytes)| (path, String::from_utf8(bytes).unwrap().replace('\n', "\r\n").into());
        let files: Files = level.to_files("a").unwrap().into_iter().map(windows).collect();
        prop_assert!(Level::read(&files, "a").unwrap() == level);
    }

    #[test]
    fn layer_weights_never_exceed_255_and_full_paint_stays_full(
        strokes in prop::collection::vec((0..MAX_LAYERS, 0.0..=1.0_f32), 1..30),
    ) {
        let (mut thin, mut full) = ([0; MAX_LAYERS], blend_layer([0; MAX_LAYERS], Some(0), 1.0));
        for (layer, opacity) in strokes {
            [thin, full] = [thin, full].map(|weights| blend_layer(weights, Some(layer), opacity));
            let [thin, full] = [thin, full].map(|weights| weights.map(u32::from).iter().sum::<u32>());
            prop_assert!(thin <= 255 && full == 255, "{thin} and {full}");
        }
        prop_assert_eq!(blend_layer(full, None, 1.0), [0; MAX_LAYERS]);
    }
}
