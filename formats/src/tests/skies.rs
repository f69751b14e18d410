//! Skies, painted with the direction that each pixel lies in so that any wrong turn shows.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use ridgeline_test_support::corpus;

use super::fixtures::files;
use crate::{
    assets::import,
    images::{
        Image,
        skybox::{self, Sky},
    },
    io::source::Files,
};

const SIDE: u32 = 16;
/// Forward, right and down for the front, right, back, left, top and bottom, as seen from inside.
const VIEWS: [[Vec3; 3]; 6] = [
    [Vec3::NEG_Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::Z],
];
/// The same for the faces of an OpenGL cube map, from its specification.
const CUBE_MAP: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y],
];

fn colour(direction: Vec3) -> [u8; 4] {
    (direction.normalize() * 127.0 + 128.0).extend(255.0).to_array().map(|channel| channel as u8)
}

fn view([forward, right, down]: [Vec3; 3], side: u32) -> Image {
    let centred = |at: u32| (at as f32 + 0.5) * 2.0 / side as f32 - 1.0;
    Image::from_fn(side, side, |x, y| colour(forward + right * centred(x) + down * centred(y)))
}

fn assert_true_to_direction(source: &Files, path: &str) {
    let sky = Sky::read(source, &path.into()).unwrap();
    for (index, (face, axes)) in sky.faces.iter().zip(CUBE_MAP).enumerate() {
        let expected = view(axes, face.width).pixels;
        let worst = face.pixels.as_flattened().iter().zip(expected.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(worst < Some(10), "{path}: face {index} is off by {worst:?}");
    }
}

#[test]
fn six_faces_meet_under_each_naming_scheme_however_the_top_is_turned() {
    let schemes = [
        ["day_front", "day_right", "day_back", "day_left", "day_top", "day_bottom"],
        ["desertft", "desertlf", "desertbk", "desertrt", "desertup", "desertdn"],
        ["posz", "posx", "negz", "negx", "posy", "negy"],
        ["Sky North 2", "Sky East 2", "Sky South 2", "Sky West 2", "Sky Up 2", "Sky Down 2"],
        ["Cam_0_Front+Z", "Cam_3_Right-X", "Cam_1_Back-Z", "Cam_2_Left+X", "Cam_4_Up+Y", "Cam_5_Down-Y"],
        ["box_zp", "box_xp", "box_zn", "box_xn", "box_yp", "box_yn"],
        ["pos-z", "pos-x", "neg-z", "neg-x", "pos-y", "neg-y"],
        ["skyZ+", "skyX+", "skyZ-", "skyX-", "skyY+", "skyY-"],
        ["forward", "right", "backward", "left", "zenith", "nadir"],
    ];
    for (turns, names) in schemes.into_iter().enumerate() {
        let mut views = VIEWS;
        for [_, right, down] in &mut views[4..] {
            (0..turns).for_each(|_| (*right, *down) = (*down, -*right));
        }
        let face =
            |index: usize| (format!("{}.png", names[index]), view(views[index], SIDE << (index / 5)).to_png().unwrap());
        let source: Files = (0..6).map(face).collect();
        source.keys().for_each(|path| assert_true_to_direction(&source, path));
    }
}

#[test]
fn a_panorama_has_its_centre_ahead() {
    let panorama = Image::from_fn(128, 64, |x, y| {
        let (turn, tilt) = (((x as f32 + 0.5) / 128.0 - 0.5) * TAU, (y as f32 + 0.5) / 64.0 * PI);
        colour(Vec3::new(libm::sinf(turn) * libm::sinf(tilt), libm::cosf(tilt), -libm::cosf(turn) * libm::sinf(tilt)))
    });
    assert_true_to_direction(&files([("left.png", panorama.to_png().unwrap())]), "left.png");
}

/// Each letter is a face, and `b` the back upside down.
fn unfolded(rows: &[&str]) -> Image {
    let faces = VIEWS.map(|axes| view(axes, SIDE));
    Image::from_fn(SIDE * rows[0].len() as u32, SIDE * rows.len() as u32, |x, y| {
        let (letter, x, y) = (rows[(y / SIDE) as usize].as_bytes()[(x / SIDE) as usize], x % SIDE, y % SIDE);
        match "FRBLUD".find(char::from(letter)) {
            Some(face) => faces[face].pixel(x, y),
            None if letter == b'b' => faces[2].pixel(SIDE - 1 - x, SIDE - 1 - y),
            None => [(x % 3) as u8, 0, 0, 255],
        }
    })
}

#[test]
fn crosses_strips_and_grids_are_cut_into_faces() {
    for rows in [
        ".U.. LFRB .D..",
        "..U. BLFR ..D.",
        "U... FRBL D...",
        "...U RBLF ...D",
        ".U. LFR .D. .b.",
        ".U. LFR .D. .B.",
        "RLUDFB",
        "LRUDFB",
        "FRBLUD",
        "FBLRDU",
        "UDFRBL",
        "R L U D F B",
        "RLU DFB",
        "FLB DUR",
        "RL UD FB",
    ] {
        let image = unfolded(&Vec::from_iter(rows.split(' ')));
        assert_true_to_direction(&files([(rows, image.to_png().unwrap())]), rows);
    }
}

#[test]
fn a_photo_or_panorama_of_the_same_shape_is_not_cut_up() {
    for (width, height) in [(192, 32), (96, 64), (64, 96), (96, 72), (72, 96)] {
        let horizon = |y| if y < height / 2 { 250 } else { 20 };
        let image = Image::from_fn(width, height, |x, y| [x as u8, (x * y % 5 + y) as u8, horizon(y), 255]);
        assert!(!skybox::is_unfolded_cube(&image), "{width} by {height}");
    }
}

#[test]
fn only_the_bottom_may_be_missing() {
    let face = |(name, axes)| (format!("a_{name}.png"), view(axes, SIDE).to_png().unwrap());
    let mut source: Files = ["ft", "rt", "bk", "lf", "up"].into_iter().zip(VIEWS).map(face).collect();
    assert_eq!(Sky::read(&source, &"a_up.png".into()).unwrap().faces[3].width, SIDE);
    source.remove("a_bk.png");
    assert!(Sky::read(&source, &"a_up.png".into()).unwrap_err().cause.contains("back"));
}

#[test]
#[ignore = "needs the corpus"]
fn real_skies_have_seams_no_rougher_than_their_insides() {
    for file in ["skies/castle/foggy_sky_top.png", "skies/irrlicht/irrlicht2_lf.jpg"] {
        let (source, path) = import::source_around(&corpus().join(file)).unwrap();
        let sky = Sky::read(&source, &path).unwrap();
        let look = |face: usize, at: Vec3| {
            sky.faces[face].sample(glam::Vec2::new(at.dot(CUBE_MAP[face][1]), at.dot(CUBE_MAP[face][2])) / 2.0 + 0.5)
        };
        for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|(a, b)| a / 2 != b / 2) {
            let (from, to) = (CUBE_MAP[a][0], CUBE_MAP[b][0]);
            let contrast = |other: usize, inward: Vec3| -> u32 {
                let points = (-99..100).map(|step| from + to + from.cross(to) * (step as f32 / 100.0));
                points.map(|point| u32::from(look(a, point)[1].abs_diff(look(other, point + inward)[1]))).sum()
            };
            let (across, inside) = (contrast(b, Vec3::ZERO), contrast(a, to * -0.02));
            assert!(across <= inside + 200, "{file}: faces {a} and {b} differ by {across}, against {inside}");
        }
    }
}
