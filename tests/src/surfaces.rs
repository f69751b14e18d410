//! The pixels of surfaces that glow, move, shine and are see-through, and of a level's exposure, bloom and grade.

use std::fs;

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, FaceKind, FaceTexture},
    images::Image,
    project::{
        Id, Level, Terrain,
        object::{Object, ObjectKind},
    },
    text,
};

use crate::programs::{TestHome, pixel_fraction, read_image};

const SIDE: u32 = 96;
const DARK: &str = "sunlight: (0, 0, 0), ambient: (0, 0, 0)";
const EVEN_LIGHT: &str = "sunlight: (0, 0, 0), ambient: (255, 255, 255)";
/// It is in the west, 45 degrees up.
const SUN: &str = "sun_yaw: 90, sun_elevation: 45, sunlight: (200, 200, 200), ambient: (0, 0, 0)";
const GREY: [u8; 4] = [100, 100, 100, 255];

struct Studio(TestHome);

impl Studio {
    /// `settings` are the entries of `assets.ron`.
    fn new(pictures: &[(&str, Image)], settings: &str) -> Self {
        let home = TestHome::with_project();
        for (name, image) in pictures {
            fs::write(home.path(&format!("game/assets/{name}.png")), image.to_png().unwrap()).unwrap();
        }
        fs::write(home.path("game/assets.ron"), format!("(version: 2, assets: {{{settings}}})")).unwrap();
        Self(home)
    }

    fn render(&self, environment: &str, brushes: &[Brush], cameras: &[String], seconds: &str) -> Vec<Image> {
        let objects = brushes.chunks(1).filter_map(Object::from_brushes);
        let mut level = level(environment, "");
        level.terrain = Terrain::absent();
        level.objects.extend((1..).map(Id).zip(objects.chain([Object::new(ObjectKind::Start, Vec3::ZERO)])));
        self.render_level(&level, cameras, seconds)
    }

    fn render_level(&self, level: &Level, cameras: &[String], seconds: &str) -> Vec<Image> {
        self.0.write_level(level);
        let options = cameras.iter().map(|camera| format!("--camera={camera}"));
        let options = Vec::from_iter(options.chain([format!("--size={SIDE}x{SIDE}"), format!("--seconds={seconds}")]));
        let arguments = ["render", "game", "--out", "view.png"].into_iter().chain(options.iter().map(String::as_str));
        self.0.succeed(&Vec::from_iter(arguments));
        match cameras.len() * seconds.split(',').count() {
            1 => vec![read_image(&self.0.path("view.png"))],
            count => (1..=count).map(|number| read_image(&self.0.path(&format!("view-{number}.png")))).collect(),
        }
    }
}

fn level(environment: &str, objects: &str) -> Level {
    text::read("test", format!("(environment: ({environment}), objects: {{{objects}}})").as_bytes()).unwrap()
}

fn plain(colour: [u8; 4]) -> Image {
    Image::from_fn(4, 4, |_, _| colour)
}

fn picture(name: &str) -> FaceTexture {
    FaceTexture::tiled(format!("assets/{name}.png"), 8.0)
}

fn block(min: [f32; 3], max: [f32; 3], texture: &FaceTexture) -> Brush {
    Brush::cuboid(Aabb { min: min.into(), max: max.into() }, texture).unwrap()
}

/// A floor of 8 m that one copy of a picture covers. They lie too far apart to light each other.
fn tile(index: u8, texture: &FaceTexture) -> Brush {
    let x = f32::from(index) * 16.0;
    block([x, -1.0, 0.0], [x + 8.0, 0.0, 8.0], texture)
}

/// Looks down at a point of a tile.
fn above(index: u8, across: f32, down: f32) -> String {
    let x = f32::from(index) * 16.0 + across;
    format!("{x},3,{}:{x},0,{down}", down + 0.01)
}

fn pixel(image: &Image, x: u32, y: u32) -> [i32; 3] {
    let [red, green, blue, _] = image.pixels[(y * SIDE + x) as usize].map(i32::from);
    [red, green, blue]
}

fn middles(images: &[Image]) -> Vec<[i32; 3]> {
    images.iter().map(|image| pixel(image, SIDE / 2, SIDE / 2)).collect()
}

#[track_caller]
fn assert_near(found: &[[i32; 3]], expected: &[[i32; 3]]) {
    let mut channels = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(found.len() == expected.len() && channels.all(|(a, b)| a.abs_diff(*b) <= 3), "{found:?}, not {expected:?}");
}

#[test]
fn a_surface_glows_in_its_own_colours_or_in_its_maps() {
    let half = Image::from_fn(16, 16, |x, _| [0, if x < 8 { 200 } else { 0 }, 0, 255]);
    let pictures =
        [("own", plain([100, 50, 0, 255])), ("sign", plain(GREY)), ("sign_glow", half), ("dull", plain(GREY))];
    let studio =
        Studio::new(&pictures, r#""assets/own.png": (surface: (glow: 2)), "assets/sign.png": (surface: (glow: 1))"#);
    let tiles = [tile(0, &picture("own")), tile(1, &picture("sign")), tile(2, &picture("dull"))];
    let cameras = [above(0, 4.0, 4.0), above(1, 2.0, 4.0), above(1, 6.0, 4.0), above(2, 4.0, 4.0)];
    assert_near(&middles(&studio.render(DARK, &tiles, &cameras, "0")), &[[200, 100, 0], [0, 200, 0], [0; 3], [0; 3]]);
}

#[test]
fn a_texture_scrolls_across_and_down_and_plays_its_frames_at_its_rate() {
    let (red, green, blue) = ([200, 0, 0], [0, 200, 0], [0, 0, 200]);
    let opaque = |[red, green, blue]: [i32; 3]| [red, green, blue, 255].map(|channel| channel as u8);
    let quarters =
        Image::from_fn(16, 16, |x, y| opaque([[red, green], [blue, [0; 3]]][y as usize / 8][x as usize / 8]));
    let strip = Image::from_fn(4, 12, |_, y| opaque([red, green, blue][y as usize / 4]));
    let studio = Studio::new(
        &[("across", quarters.clone()), ("down", quarters), ("strip", strip)],
        r#""assets/across.png": (surface: (scroll: (0.25, 0))), "assets/down.png": (surface: (scroll: (0, 0.25))),
           "assets/strip.png": (frames: 3, surface: (frame_rate: 2, glow: 1), unlit: true)"#,
    );
    let tiles = [tile(0, &picture("across")), tile(1, &picture("down")), tile(2, &picture("strip"))];
    let found =
        studio.render(EVEN_LIGHT, &tiles, &[above(0, 5.0, 1.0), above(1, 1.0, 5.0), above(2, 4.0, 4.0)], "0,1.2");
    assert_near(&middles(&found), &[green, red, blue, red, red, blue]);
}

#[test]
fn panes_blend_from_far_to_near_and_cast_no_shadow() {
    let studio = Studio::new(&[("red", plain([255, 0, 0, 255]))], r#""assets/red.png": (surface: (opacity: 0.5))"#);
    let floor = tile(0, &FaceTexture { colour: [0, 200, 0], ..FaceTexture::default() });
    let pane =
        |y: f32, [from, to]: [f32; 2], texture: &FaceTexture| block([from, y, 3.0], [to, y + 0.05, 5.0], texture);
    let (red, blue) = (picture("red"), FaceTexture { colour: [0, 0, 255], opacity: 0.5, ..FaceTexture::default() });
    let panes = [pane(1.0, [1.0, 3.0], &red), pane(1.5, [1.0, 3.0], &blue), pane(2.0, [1.0, 3.0], &red), floor.clone()];
    // The shadows would lie from 2 to 5 m across.
    let cameras = [above(0, 2.0, 4.0), "3.6,0.5,4.01:3.6,0,4".into()];
    let [through, beside] = middles(&studio.render(SUN, &panes, &cameras, "0"))[..] else { panic!("two views") };
    let [bare] = middles(&studio.render(SUN, &[floor], &cameras[1..], "0"))[..] else { panic!("one view") };
    assert_near(&[beside], &[bare]);
    let lit = |eighths: i32| bare[1] * 255 / 200 * eighths / 8;
    assert_near(&[through], &[[lit(5), bare[1] / 8, lit(2)]]);
}

#[test]
fn a_normal_map_is_found_by_its_name_and_a_highlight_lies_opposite_the_sun() {
    let leans = Image::from_fn(16, 16, |x, _| [if x < 8 { 64 } else { 192 }, 128, 238, 255]);
    let pictures = [("bumpy", plain(GREY)), ("bumpy_n", leans), ("matt", plain(GREY)), ("shiny", plain(GREY))];
    let studio = Studio::new(&pictures, r#""assets/shiny.png": (surface: (shine: 0.7))"#);
    let tiles = [tile(0, &picture("bumpy")), tile(1, &picture("matt")), tile(2, &picture("shiny"))];
    let (facing_sun, back_to_sun) = ("38,2,4:36,0,4".into(), "34,2,4:36,0,4".into());
    let cameras = [above(0, 2.0, 4.0), above(0, 6.0, 4.0), above(1, 4.0, 4.0), facing_sun, back_to_sun];
    let found = Vec::from_iter(middles(&studio.render(SUN, &tiles, &cameras, "0")).iter().map(|colour| colour[1]));
    let [west, east, flat, highlight, away] = found[..] else { panic!("five views") };
    assert!(west > flat + 6 && east < flat - 15, "{found:?}");
    assert!(highlight > flat + 80 && (away - flat).abs() < 4, "{found:?}");
}

#[test]
fn a_grade_exposes_tints_blooms_and_coarsens_the_picture() {
    let ramp = Image::from_fn(64, 64, |x, y| [x as u8 * 4, y as u8 * 4, 60, 255]);
    let studio = Studio::new(&[("ramp", ramp), ("lamp", plain([255; 4]))], r#""assets/lamp.png": (unlit: true)"#);
    let brushes = [tile(0, &picture("ramp")), block([4.3, 0.0, 3.7], [4.9, 0.01, 4.3], &picture("lamp"))];
    let view = |grade: &str| {
        let environment = format!("sunlight: (0, 0, 0), ambient: (128, 128, 128), grade: ({grade})");
        studio.render(&environment, &brushes, &[above(0, 4.0, 4.0)], "0").remove(0)
    };
    let (neutral, at) = (view(""), |image: &Image| pixel(image, SIDE / 2, SIDE / 2));
    assert_near(&[at(&neutral), at(&view("exposure: 2"))], &[[63, 63, 30], [126, 126, 60]]);
    assert_near(&[at(&view("saturation: 0, highlights: (255, 128, 0), shadows: (0, 0, 100)"))], &[[59, 30, 77]]);

    let bloomed = view("bloom: 1");
    let gain = |x, y| pixel(&bloomed, x, y)[2] - pixel(&neutral, x, y)[2];
    assert!(gain(SIDE / 2, SIDE / 2) > 20 && gain(0, 0) < 10, "{} {}", gain(SIDE / 2, SIDE / 2), gain(0, 0));

    let retro = view("shades: 4, dither: true, rows: 60");
    assert!(retro.pixels.as_flattened().iter().all(|channel| channel % 85 == 0));
    assert!((0..SIDE).all(|y| (0..SIDE).all(|x| pixel(&retro, x, y) == pixel(&retro, x & !1, y & !1))));
    // The dither keeps the mean, where rounding would make all of this black.
    let blue = pixel_fraction(&retro, [0.0, 0.3], |[.., blue]| blue == 85);
    assert!((blue - 30.0 / 85.0).abs() < 0.05, "{blue}");
}

#[test]
fn a_billboard_keeps_its_shape_from_above_and_deep_water_takes_no_shadow() {
    let studio = Studio::new(&[("tree", plain([255, 0, 0, 255]))], "");
    let objects = r#"1: (kind: Start, position: (2, 0, 2)),
        2: (kind: Billboard(picture: "assets/tree.png"), position: (10, 0, 10), scale: (4, 4, 4)),
        3: (kind: Prop(shape: (form: Block)), position: (32, 0, 32), scale: (4, 12, 8))"#;
    let cameras = ["10,2,22:10,2,10".into(), "10,14,10.3:10,2,10".into()];
    let views = studio.render_level(&level(EVEN_LIGHT, objects), &cameras, "0");
    let [side, top] = [0, 1].map(|view| pixel_fraction(&views[view], [0.0, 1.0], |[red, green, _]| red > green + 150));
    assert!(side > 0.03 && (top / side - 1.0).abs() < 0.2, "{side} {top}");

    let cameras = ["38,9,32.01:38,0,32".into(), "38,9,48.01:38,0,48".into()];
    let found = middles(&studio.render_level(&level(&format!("{SUN}, water: 3"), objects), &cameras, "0"));
    assert_near(&found[..1], &found[1..]);
}

#[test]
fn sky_faces_show_the_sky_below_the_horizon_too() {
    let sky = Image::from_fn(64, 32, |_, y| if y < 12 { [0, 0, 200, 255] } else { [200, 200, 200, 255] });
    let whole = Image::from_fn(64, 32, |x, y| if y < 20 { [200, 200, 200, 255] } else { [0, 200, x as u8, 255] });
    let studio = Studio::new(&[("upper", sky), ("whole", whole)], "");
    let pit = [tile(0, &FaceTexture { kind: FaceKind::Sky, ..FaceTexture::default() })];
    let [mirrored, own] = ["upper", "whole"].map(|name| {
        middles(&studio.render(&format!("sky: \"assets/{name}.png\""), &pit, &["4,2,6:4,0,4".into()], "0"))[0]
    });
    assert_near(&[mirrored, [own[0], own[1], 0]], &[[0, 0, 200], [0, 200, 0]]);
}
