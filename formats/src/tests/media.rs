//! Images and heightmaps.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use proptest::{prelude::*, sample::Index};

use super::fixtures::*;
use crate::{
    assets::heightmap::{Heightmap, RawLayout, RawSample},
    images::Image,
    model::Model,
};

/// Red on top and blue below, in each format.
pub(super) fn images() -> Vec<Vec<u8>> {
    let image = RgbImage::from_fn(16, 32, |_, y| image::Rgb(if y < 16 { [200, 0, 0] } else { [0, 0, 200] }));
    let mut all = vec![Vec::new()];
    let mut writer = pcx::WriterRgb::new(&mut all[0], (16, 32), (72, 72)).unwrap();
    image.chunks(48).for_each(|row| writer.write_row(row).unwrap());
    writer.finish().unwrap();
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Tga];
    all.extend(formats.map(|format| encode(&image, format)));
    all
}

pub(super) fn encode(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn images_are_read_by_content_and_never_half() {
    for bytes in images() {
        let whole = Image::read("misnamed.png", &bytes).unwrap();
        assert!(whole.pixel(0, 0)[0] > 190 && whole.pixel(15, 31)[2] > 190 && whole.height == 32);
        for length in 0..bytes.len() {
            let cut = Image::read("a", &bytes[..length]).ok();
            assert!(cut.is_none_or(|image| image == whole), "{length} of {:?}", &bytes[..4]);
        }
    }
}

/// Red on top and blue below as it is stored, with private EXIF data after the orientation.
fn photo(orientation: u8) -> Vec<u8> {
    let mut jpeg = images().swap_remove(2);
    let exif = [&b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7], b"Secret"];
    jpeg.splice(2..2, [&[0xff, 0xe1, 0, 40][..], &exif.concat()].concat());
    jpeg
}

#[test]
fn a_photo_is_upright_before_and_after_cooking_and_stays_a_jpeg() {
    // Where the stored top ends up, for each orientation.
    let (top, bottom, left, right) = ((8, 0), (8, 31), (0, 8), (31, 8));
    for (orientation, (x, y)) in (1..).zip([top, top, bottom, bottom, left, right, right, left]) {
        let image = Image::read("a", &photo(orientation)).unwrap();
        assert!(image.pixel(x, y)[0] > 190 && image.width == if orientation > 4 { 32 } else { 16 }, "{orientation}");
        let cooked = image.cook("a", &photo(orientation)).unwrap();
        assert!(cooked.starts_with(b"\xff\xd8") && memchr::memmem::find(&cooked, b"Secret").is_none());
        assert_eq!(Image::read("a", &cooked).unwrap(), image);
    }
}

#[test]
fn a_models_texture_ignores_a_photos_orientation() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n";
    let source = files([("a.obj", obj.into()), ("a.mtl", "newmtl a\nmap_Kd a.jpg\n".into()), ("a.jpg", photo(6))]);
    let model = Model::load(&source, &"a.obj".into(), &Default::default()).unwrap();
    let (texture, stored) = (&model.materials[0].textures[0], Image::read("a", &photo(1)).unwrap());
    assert_eq!(**texture, stored);
    assert_eq!(Image::read("a", &texture.cook("a", &photo(6)).unwrap()).unwrap(), stored);
}

#[test]
#[ignore = "needs the corpus"]
fn a_real_photo_is_upright_before_and_after_cooking() {
    let bytes = std::fs::read(ridgeline_test_support::corpus().join("reported/exif-orientation/IMG_0001.JPG")).unwrap();
    let (image, stored) = (Image::read("a", &bytes).unwrap(), Image::read_as_stored("a", &bytes).unwrap());
    assert_eq!(image, Image::from_fn(96, 160, |x, y| stored.pixel(y, 95 - x)));
    assert_eq!(Image::read("a", &image.cook("a", &bytes).unwrap()).unwrap(), image);
}

#[test]
fn an_unused_fourth_byte_is_not_transparency() {
    let tga = [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8][..], &[3, 2, 1, 0]].concat();
    assert_eq!(Image::read("a.tga", &tga).unwrap().pixels, [[1, 2, 3, 255]]);
}

#[test]
fn an_image_that_claims_too_much_is_refused_before_it_is_decoded() {
    for (side, message) in [(30_000, "the limit"), (9_000, "can't hold")] {
        let tga = [&[0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &i16s(&[side, side]), &[24, 0]].concat();
        assert!(Image::read("a.tga", &tga).unwrap_err().cause.contains(message));
    }
    assert!(Image::read("a.png", b"GIF89a").unwrap_err().cause.contains("a picture in GIF format"));
}

fn hills(width: usize, height: usize, bits: u8, phase: f32) -> Heightmap {
    let sample = |index: usize| {
        let (x, y) = ((index % width) as f32, (index / width) as f32);
        let waves = libm::sinf(x * 0.11 + phase) * libm::cosf(y * 0.07) + libm::sinf(x * 0.031 - y * 0.053 + phase);
        ((waves * 0.24 + 0.5) * if bits == 8 { 255.0 } else { 65_535.0 }) as u16
    };
    Heightmap { width, height, bits, samples: (0..width * height).map(sample).collect() }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_heightmap_of_any_shape_comes_back_from_png_and_raw(
        width in 33..200_usize, height in 33..200_usize, bits in prop_oneof![Just(8_u8), Just(16)], phase in 0.0..6.0_f32,
    ) {
        let map = hills(width, height, bits, phase);
        prop_assert!(Heightmap::read("a.png", &map.to_png().unwrap(), None).unwrap() == map);
        let mut raw = map.to_raw();
        prop_assert!(Heightmap::read("a.raw", &raw, None).unwrap() == map, "{:?}", RawLayout::guess("a.raw", &raw));
        if bits == 16 {
            raw.chunks_mut(2).for_each(<[u8]>::reverse);
            prop_assert!(Heightmap::read("a.r16", &raw, None).unwrap() == map);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn flipped_bytes_in_images_are_survived(index in any::<Index>(), bits in 1..=255_u8) {
        for mut bytes in images() {
            *index.get_mut(&mut bytes) ^= bits;
            if let Ok(image) = Image::read("a", &bytes) {
                prop_assert_eq!(image.pixels.len(), (image.width * image.height) as usize);
            }
        }
    }
}

#[test]
fn rarer_kinds_of_raw_sample_are_told_apart_and_flat_ground_is_square() {
    let map = hills(65, 65, 8, 1.0);
    let bytes = map.to_raw();
    let floats = f32s(&bytes.iter().map(|&byte| f32::from(byte) * 3.3 - 40.0).collect::<Vec<_>>());
    for (bytes, sample) in [
        (bytes.iter().flat_map(|&byte| [byte; 3]).collect(), RawSample::Rgb),
        (bytes.repeat(3), RawSample::RgbPlanes),
        (floats, RawSample::Float),
        (vec![0; 65 * 65 * 2], RawSample::LittleEndian16),
    ] {
        assert_eq!(RawLayout::guess("a.raw", &bytes), Some(RawLayout { width: 65, height: 65, sample }));
    }
}

#[test]
fn shapes_that_could_pass_for_others_are_guessed_right() {
    let ramp = Heightmap { width: 65, height: 65, bits: 16, samples: (0..65 * 65).map(|index| index * 15).collect() };
    let mut widened = hills(64, 64, 8, 0.0);
    (widened.bits, widened.samples) = (16, widened.samples.iter().map(|sample| sample * 257).collect());
    let oblong = [hills(256, 128, 8, 0.0), hills(256, 64, 8, 1.0), hills(64, 256, 16, 2.0), hills(512, 32, 16, 3.0)];
    for map in oblong.into_iter().chain([ramp, widened]) {
        let read = Heightmap::read("a.raw", &map.to_raw(), None).unwrap();
        assert_eq!((read.width, read.height, read.bits), (map.width, map.height, map.bits));
    }
}

#[test]
fn a_given_layout_overrules_the_guess_but_must_fit() {
    let (bytes, sample) = ([0, 1, 0, 2, 0, 3, 1, 0], RawSample::BigEndian16);
    let read = |width, height| Heightmap::read("a.raw", &bytes, Some(RawLayout { width, height, sample }));
    assert_eq!(read(2, 2).unwrap().samples, [1, 2, 3, 256]);
    assert!(read(3, 2).unwrap_err().cause.contains("take 12 bytes"));
    assert!(read(usize::MAX, 0).unwrap_err().cause.contains("can't be"));
    assert!(Heightmap::read("a.raw", &[0; 7], None).unwrap_err().cause.contains("cut short"));
}
