use std::io::Cursor;

use exr::prelude::{SpecificChannels, Vec2, WritableImage};
use image_webp::{ColorType, WebPEncoder};
use proptest::{prelude::*, sample::Index};
use ridgeline_formats::{
    images::{Image, skybox::Sky},
    io::source::{Files, Source},
};
use ridgeline_test_support::{corpus, seeded};
use tiff::{
    encoder::{Compression, TiffEncoder, colortype},
    tags::Tag,
};

use super::{convert, to_png};
use crate::sky;

fn pattern() -> Image {
    Image::from_fn(9, 5, |x, y| [x as u8 * 30, y as u8 * 60, 7, 255 - x as u8])
}

fn webp(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = WebPEncoder::new(&mut bytes);
    encoder.encode(image.pixels.as_flattened(), image.width, image.height, ColorType::Rgba8).unwrap();
    bytes
}

fn lzw_tiff(image: &Image) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(Compression::Lzw);
    encoder.write_image::<colortype::RGBA8>(image.width, image.height, image.pixels.as_flattened()).unwrap();
    bytes.into_inner()
}

/// Uncompressed strips or tiles, with any tags of short integers.
pub(crate) fn tiff_of([width, height]: [u16; 2], tags: &[(Tag, &[u16])], chunks: &[&[u8]]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut directory = encoder.image_directory().unwrap();
    let offsets = Vec::from_iter(chunks.iter().map(|&chunk| directory.write_data(chunk).unwrap() as u32));
    let lengths = Vec::from_iter(chunks.iter().map(|chunk| chunk.len() as u32));
    let is_tiled = tags.iter().any(|(tag, _)| *tag == Tag::TileWidth);
    directory.write_tag(if is_tiled { Tag::TileOffsets } else { Tag::StripOffsets }, &offsets[..]).unwrap();
    directory.write_tag(if is_tiled { Tag::TileByteCounts } else { Tag::StripByteCounts }, &lengths[..]).unwrap();
    directory.write_tag(Tag::ImageWidth, width).unwrap();
    directory.write_tag(Tag::ImageLength, height).unwrap();
    tags.iter().for_each(|&(tag, values)| directory.write_tag(tag, values).unwrap());
    directory.finish().unwrap();
    bytes.into_inner()
}

pub(crate) fn exr(width: usize, height: usize, light: impl Fn(usize, usize) -> [f32; 3] + Sync) -> Vec<u8> {
    let channels = SpecificChannels::rgb(|at: Vec2<usize>| <(f32, f32, f32)>::from(light(at.x(), at.y())));
    let mut bytes = Cursor::new(Vec::new());
    exr::image::Image::from_channels((width, height), channels).write().non_parallel().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

/// Rows are run-length encoded and plain by turns.
fn hdr(width: usize, height: usize, light: impl Fn(usize, usize) -> [f32; 3]) -> Vec<u8> {
    let mut bytes = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n").into_bytes();
    for y in 0..height {
        let row = Vec::from_iter((0..width).map(|x| {
            let exponent = libm::frexpf(light(x, y).into_iter().fold(0.0, f32::max)).1;
            let [red, green, blue] = light(x, y).map(|level| libm::ldexpf(level, 8 - exponent) as u8);
            [red, green, blue, (exponent + 128) as u8]
        }));
        if y % 2 == 0 {
            bytes.extend([2, 2, 0, width as u8]);
            for channel in 0..4 {
                for run in row.chunk_by(|a, b| a[channel] == b[channel]) {
                    bytes.extend([if run.len() == 1 { 1 } else { 128 + run.len() as u8 }, run[0][channel]]);
                }
            }
        } else {
            bytes.extend(row.as_flattened());
        }
    }
    bytes
}

fn converted(bytes: &[u8]) -> Image {
    Image::read("a", &to_png("a", bytes).unwrap().unwrap()).unwrap()
}

/// Green ground under a blue sky, with a sun.
fn meadow(unit: f32) -> impl Fn(usize, usize) -> [f32; 3] + Copy {
    move |x, y| {
        let light = if y >= 16 { [0.1, 0.2, 0.05] } else { [0.25, 0.4, 0.6 + y as f32 / 40.0] };
        if (x, y) == (20, 8) { [20_000.0; 3] } else { light }.map(|level| level * unit)
    }
}

fn as_sky(bytes: Vec<u8>) -> Image {
    let sky = sky::convert(&Files::from([("a.hdr".into(), bytes)]), &"a.hdr".into()).unwrap().unwrap();
    Image::read("a", &sky.files.read(&sky.path).unwrap()).unwrap()
}

#[test]
fn lossless_pictures_keep_every_pixel_whatever_they_are_named() {
    for bytes in [webp(&pattern()), lzw_tiff(&pattern())] {
        let source = Files::from([("art/wall.jpg".into(), bytes)]);
        let picture = convert(&source, &"art/wall.jpg".into()).unwrap().unwrap();
        assert_eq!(&*picture.path, "art/wall.png");
        assert_eq!(Image::read("a", &picture.files["art/wall.png"]).unwrap(), pattern());
    }
    assert_eq!(to_png("a.webp", &pattern().to_png().unwrap()), Ok(None));
}

#[test]
fn each_way_that_tiff_stores_colour_gives_red_then_blue() {
    let (kind, bits, samples) = (Tag::PhotometricInterpretation, Tag::BitsPerSample, Tag::SamplesPerPixel);
    let rgb = [(kind, &[2][..]), (bits, &[8]), (samples, &[3])];
    let with = |tag, values| [&rgb[..], &[(tag, values)]].concat();
    let palette = [(kind, &[3][..]), (bits, &[1]), (Tag::ColorMap, &[0, 65535, 0, 0, 65535, 0])];
    let deep = [65535_u16, 0, 0, 0, 0, 65535].map(u16::to_ne_bytes);
    for (name, bytes) in [
        ("planes", tiff_of([2, 1], &with(Tag::PlanarConfiguration, &[2]), &[&[255, 0], &[0, 0], &[0, 255]])),
        ("turned", tiff_of([1, 2], &with(Tag::Orientation, &[6]), &[&[0, 0, 255, 255, 0, 0]])),
        ("palette", tiff_of([2, 1], &palette, &[&[0b1000_0000]])),
        ("deep", tiff_of([2, 1], &with(bits, &[16]), &[deep.as_flattened()])),
        ("inks", tiff_of([2, 1], &[(kind, &[5]), (bits, &[8]), (samples, &[4])], &[&[0, 255, 255, 0, 255, 255, 0, 0]])),
    ] {
        assert_eq!(converted(&bytes).pixels, [[255, 0, 0, 255], [0, 0, 255, 255]], "{name}");
    }
    let premultiplied = [(kind, &[2][..]), (bits, &[8]), (samples, &[4]), (Tag::ExtraSamples, &[1])];
    assert_eq!(converted(&tiff_of([1, 1], &premultiplied, &[&[51, 0, 0, 51]])).pixels, [[255, 0, 0, 51]]);
}

#[test]
fn linear_light_that_fits_a_screen_only_becomes_srgb_and_a_normal_map_stays_as_it_is() {
    let light = |_, _| [1.0, 0.215_9, 0.0];
    for bytes in [exr(8, 4, light), hdr(8, 4, light)] {
        assert!(converted(&bytes).pixels.iter().all(|pixel| matches!(pixel, [255, 126..=128, 0, 255])));
    }
    assert_eq!(converted(&exr(1, 1, |_, _| [0.5, 0.5, 1.0])).pixels, [[128, 128, 255, 255]]);
}

#[test]
fn a_sky_is_well_exposed_whatever_its_unit_of_light() {
    for unit in [0.001, 1.0, 8.0, 30_000.0] {
        for sky in [as_sky(exr(64, 32, meadow(unit))), as_sky(hdr(64, 32, meadow(unit)))] {
            let [blue, sun, ground] = [(5, 14), (20, 8), (5, 25)].map(|(x, y)| sky.pixels[y * 64 + x]);
            assert!((110..230).contains(&blue[2]) && blue[0] + 40 < blue[2], "{unit}: {blue:?}");
            assert!((50..130).contains(&ground[1]) && sun[0] > 250, "{unit}: {ground:?}, {sun:?}");
        }
    }
}

#[test]
fn six_faces_are_converted_together_with_one_exposure() {
    let face = |(name, level): (&str, f32)| {
        (format!("sky/{name}.hdr"), hdr(8, 8, |x, _| [if x == 0 { 10.0 } else { level }; 3]))
    };
    let source =
        Files::from_iter(["px", "nx", "py", "ny", "pz", "nz"].into_iter().zip([9., 20., 40., 2., 5., 7.]).map(face));
    let sky = sky::convert(&source, &"sky/ny.hdr".into()).unwrap().unwrap();
    let shared = Vec::from_iter(sky.files.values().map(|png| Image::read("a", png).unwrap().pixels[0]));
    assert_eq!(shared, [shared[0]; 6]);
    assert_eq!(Sky::read(&sky.files, &sky.path).unwrap().faces[0].width, 8);
    assert!(sky::convert(&sky.files, &sky.path).unwrap().is_none());
}

fn one_of_each() -> [Vec<u8>; 4] {
    [webp(&pattern()), lzw_tiff(&pattern()), exr(9, 5, meadow(1.0)), hdr(9, 5, meadow(1.0))]
}

#[test]
fn a_picture_that_is_cut_short_is_never_half_read() {
    for bytes in one_of_each() {
        let whole = to_png("a", &bytes).unwrap();
        for length in 12..bytes.len() {
            assert!(to_png("a", &bytes[..length]).map_or(true, |cut| cut == whole), "{length} of {:?}", &bytes[..4]);
        }
    }
}

#[test]
fn a_picture_that_claims_too_much_is_refused_before_it_is_decoded() {
    let grey = [(Tag::PhotometricInterpretation, &[1][..]), (Tag::BitsPerSample, &[8])];
    let huge_hdr = |size: &str| format!("#?RGBE\n\n{size}\n").into_bytes();
    for bytes in [tiff_of([60_000; 2], &grey, &[&[0]]), huge_hdr("-Y 90000 +X 90000"), huge_hdr("-Y 8192 +X 16384")] {
        let error = to_png("big", &bytes).unwrap_err();
        assert!(error.file == "big" && error.cause.contains("the limit"), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn flipped_bytes_give_an_error_or_a_whole_picture(index in any::<Index>(), bits in 1..=255_u8) {
        for mut bytes in one_of_each() {
            *index.get_mut(&mut bytes) ^= bits;
            if let Ok(Some(png)) = to_png("a", &bytes) {
                prop_assert!(Image::read("a", &png).is_ok());
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_hdr_skies_have_no_blown_out_ground() {
    for name in ["meadow_sky_1k.hdr", "meadow_sky_1k.exr"] {
        let sky = as_sky(std::fs::read(corpus().join("reported/hdr-sky").join(name)).unwrap());
        let (above, ground) = sky.pixels.split_at(sky.pixels.len() * 11 / 20);
        let brightest = |pixel: &[u8; 4]| pixel[0].max(pixel[1]).max(pixel[2]);
        assert!(ground.iter().map(brightest).all(|level| (30..220).contains(&level)), "{name}");
        assert!(
            above.iter().filter(|pixel| (120..250).contains(&brightest(pixel))).count() * 10 > above.len() * 8,
            "{name}"
        );
    }
}
