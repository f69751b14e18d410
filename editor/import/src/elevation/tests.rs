use std::io::Cursor;

use ridgeline_formats::assets::heightmap::Heightmap;
use ridgeline_test_support::corpus;
use tiff::{
    encoder::{Compression, DeflateLevel, Predictor, TiffEncoder, colortype::GrayI16},
    tags::Tag,
};

use super::{Elevation, is_elevation_data, read};
use crate::image::tests::{exr, tiff_of};

const SIDE: usize = 33;

/// Below the sea in the north-west, rising 10 m a sample to the east and 1 m to the south.
fn slope(index: usize) -> i16 {
    (index % SIDE * 10 + index / SIDE) as i16 - 100
}

/// `keys` are pairs of a GeoTIFF key and its value.
fn geotiff(steps: [f64; 2], north: f64, keys: &[[u16; 2]], height: impl Fn(usize) -> i16) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let encoder = TiffEncoder::new(&mut bytes).unwrap().with_predictor(Predictor::Horizontal);
    let mut encoder = encoder.with_compression(Compression::Deflate(DeflateLevel::Fast));
    let mut image = encoder.new_image::<GrayI16>(SIDE as u32, SIDE as u32).unwrap();
    if keys.contains(&[3072, 2263]) {
        image.encoder().write_tag(Tag::GeoAsciiParamsTag, "New York Long Island (ftUS) + NAVD88 height|").unwrap();
    }
    let entries = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
    let keys = Vec::from_iter([1, 1, 0, keys.len() as u16].into_iter().chain(entries));
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[steps[0], steps[1], 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 9.0, north, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, "-500").unwrap();
    image.write_data(&Vec::from_iter((0..SIDE * SIDE).map(height))).unwrap();
    bytes.into_inner()
}

fn text_grid(header: &str) -> Vec<u8> {
    let heights = Vec::from_iter((0..SIDE * SIDE).map(|index| slope(index).to_string()));
    format!("NCOLS {SIDE}\r\nnrows\t{SIDE}\r\n{header}\r\n{}", heights.join(" ")).into_bytes()
}

struct Land(Heightmap, Elevation);

impl Land {
    fn read(file: &str, bytes: &[u8]) -> Self {
        let (heightmap, elevation) = read(file, bytes, None).unwrap();
        Self(heightmap, elevation.unwrap())
    }

    fn metres(&self) -> [f32; 2] {
        [self.0.width, self.0.height].map(|samples| (samples - 1) as f32 * self.1.cell)
    }

    fn height(&self, index: usize) -> f32 {
        self.1.lowest + f32::from(self.0.samples[index]) / 65535.0 * (self.1.highest - self.1.lowest)
    }
}

#[test]
fn a_survey_in_metres_keeps_its_spacing_and_every_height_below_the_sea_too() {
    let projected = geotiff([30.0; 2], 5e6, &[[1024, 1]], slope);
    for bytes in [projected, text_grid("xllcorner 500000\nyllcorner 0\ncellsize 30,0")] {
        let land = Land::read("a", &bytes);
        assert_eq!((land.1.cell, land.1.lowest, land.1.highest, land.1.scale), (30.0, -100.0, 252.0, 1.0));
        assert!((0..SIDE * SIDE).all(|index| (land.height(index) - f32::from(slope(index))).abs() < 0.01));
        assert!(is_elevation_data(&"a".into(), &bytes));
    }
}

#[test]
fn degrees_feet_and_web_mercator_become_true_metres_on_square_cells() {
    let second = 1.0 / 3600.0;
    for (bytes, spacing, highest) in [
        (geotiff([second; 2], 60.0, &[[1024, 2]], slope), [15.5, 30.95], 252.0),
        (text_grid(&format!("yllcorner -60\ncellsize {second}")), [15.5, 30.95], 252.0),
        (geotiff([10.0; 2], 1e6, &[[1024, 1], [3076, 9003]], slope), [3.048; 2], 76.81),
        (geotiff([10.0; 2], 1e6, &[[1024, 1], [3076, 9003], [4099, 9001]], slope), [3.048; 2], 252.0),
        (geotiff([10.0; 2], 1e6, &[[1024, 1], [3072, 2263], [4096, 5703]], slope), [3.048; 2], 252.0),
        (geotiff([20.0; 2], 8_399_738.0, &[[1024, 1], [3072, 3857]], slope), [10.0; 2], 252.0),
        (geotiff([90.0; 2], 5e6, &[[1024, 1]], slope), [90.0; 2], 252.0),
    ] {
        let land = Land::read("a", &bytes);
        let is_true = |axis: usize| (land.metres()[axis] / 32.0 / spacing[axis] - 1.0).abs() < 0.005;
        assert!(is_true(0) && is_true(1) && land.1.cell <= 64.0, "{:?} for {spacing:?}", land.metres());
        assert!((land.height(land.0.samples.len() - 1) - highest).abs() < 0.01, "{:?}", land.1);
    }
}

#[test]
fn rows_that_run_north_are_turned_over() {
    let land = Land::read("a", &geotiff([30.0, -30.0], 5e6, &[[1024, 1]], slope));
    assert_eq!(land.height(0).round(), f32::from(slope(SIDE * (SIDE - 1))));
}

#[test]
fn gaps_are_filled_from_around_them_and_leave_no_pit() {
    let is_gap = |index: usize| (12..17).contains(&(index % SIDE)) && (10..20).contains(&(index / SIDE));
    for marker in [-500, -9999, i16::MIN] {
        let bytes = geotiff([30.0; 2], 5e6, &[[1024, 1]], |index| if is_gap(index) { marker } else { slope(index) });
        let land = Land::read("a", &bytes);
        assert_eq!((land.1.gaps, land.1.lowest), (50, -100.0));
        let error = |index: usize| (land.height(index) - f32::from(slope(index))).abs();
        assert!((0..SIDE * SIDE).all(|index| error(index) < if is_gap(index) { 15.0 } else { 0.01 }));
    }
}

#[test]
fn tiles_are_put_together_and_one_that_is_left_out_is_a_gap() {
    let tags = [(Tag::PhotometricInterpretation, &[1][..]), (Tag::BitsPerSample, &[16]), (Tag::SampleFormat, &[2])];
    let tags = [&tags[..], &[(Tag::TileWidth, &[16]), (Tag::TileLength, &[16])]].concat();
    let tile = |height: i16| height.to_ne_bytes().repeat(256);
    let land = Land::read("a", &tiff_of([20, 18], &tags, &[&tile(-5), &tile(10), &tile(20), &[]]));
    assert_eq!([15, 16, 16 * 20].map(|index| land.height(index).round()), [-5.0, 10.0, 20.0]);
    assert_eq!((land.1.gaps, land.1.spacing), (8, None));
}

#[test]
fn an_srtm_tile_has_the_shape_of_its_latitude_and_is_scaled_to_fit_a_level() {
    let bytes = Vec::from_iter((0..SIDE * SIDE).flat_map(|index| slope(index).to_be_bytes()));
    let land = Land::read("tiles/n59e010.hgt", &bytes);
    let [across, along] = land.metres();
    assert!((across / 56_640.0 - 1.0).abs() < 0.005 && (along / 111_400.0 - 1.0).abs() < 0.005, "{across} by {along}");
    assert!((99_000.0..100_000.0).contains(&(along * land.1.scale)) && land.1.cell * land.1.scale <= 64.0);
    assert_eq!(land.height(0), -100.0);
}

#[test]
fn pictures_have_no_scale_and_keep_their_depth() {
    let grey = [(Tag::PhotometricInterpretation, &[1][..]), (Tag::BitsPerSample, &[16])];
    let samples = [0_u16, 1, 32_768, 65_535];
    let tiff = tiff_of([2, 2], &grey, &[samples.map(u16::to_ne_bytes).as_flattened()]);
    for bytes in [tiff, exr(2, 2, |x, y| [f32::from(samples[y * 2 + x]) / 65535.0; 3])] {
        let expected = Heightmap { width: 2, height: 2, bits: 16, samples: samples.into() };
        assert_eq!(read("a", &bytes, None), Ok((expected, None)));
        assert!(!is_elevation_data(&"a".into(), &bytes));
    }
}

#[test]
fn bad_elevation_data_is_refused_with_the_cause() {
    let whole = geotiff([30.0; 2], 5e6, &[], slope);
    for (file, bytes, message) in [
        ("a.tif", &whole[..whole.len() / 2], "cut short"),
        ("a.tif", &geotiff([30.0; 2], 5e6, &[], |_| -500), "no heights"),
        ("a.hgt", &[0; 2000], "cut short"),
        ("a.asc", b"ncols 16000\nnrows 8000\n1 2 3", "cut short"),
        ("a.asc", b"ncols 1e12\nnrows 1e12\n1 2 3", "the limit"),
        ("a.asc", b"ncols 2\nnrows 2\n1 2\n3 x", "row 2, column 2"),
        ("a.asc", b"ncols 2\nnrows 1\n1 2", "two samples"),
    ] {
        let error = read(file, bytes, None).unwrap_err().to_string();
        assert!(error.starts_with(file) && error.contains(message), "{error}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_tiff_heightmaps_are_read_with_their_scale() {
    let bytes = |name: &str| std::fs::read(corpus().join("reported/geotiff-heightmap").join(name)).unwrap();
    let land = Land::read("dem.tif", &bytes("dem.tif"));
    assert_eq!((land.1.cell, land.1.highest - land.1.lowest, land.metres()), (30.0, 900.0, [3840.0; 2]));
    let (plain, elevation) = read("height16.tif", &bytes("height16.tif"), None).unwrap();
    assert_eq!((plain.width, plain.bits, plain.range(), elevation), (129, 16, (0, 65535), None));
}
