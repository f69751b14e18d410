//! Other people's glTF materials, as `ridgeline render` draws them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use glam::Vec3;
use ridgeline_formats::{images::Image, text};
use ridgeline_test_support::corpus;
use serde_json::json;

use crate::programs::{TestHome, pixel_fraction, read_image, succeed};

const SIDE: u32 = 72;
const EVEN_LIGHT: &str = "sunlight: (0, 0, 0), ambient: (255, 255, 255)";
const DARK: &str = "sunlight: (0, 0, 0), ambient: (0, 0, 0)";
const BLACK: &str = "(0, 0, 0)";
const WHITE: &str = "(255, 255, 255)";

/// Each model, about a metre high, from the front and against a wall. `distance` is from its middle.
fn render(home: &TestHome, models: &[PathBuf], light: &str, wall: &str, distance: f32) -> Vec<Image> {
    let wall = format!("kind: Prop(shape: (form: Block, colour: {wall})), position: (32, 15, 36), scale: (64, 9, 1)");
    let (mut objects, mut cameras) = (format!("1: (kind: Start, position: (2, 0, 2)), 2: ({wall})"), Vec::new());
    for (index, model) in models.iter().enumerate() {
        let (x, folder) = (8 + index * 3, format!("game/assets/{index}"));
        fs::create_dir_all(home.path(&folder)).unwrap();
        succeed(home.command("cp").arg("-r").arg(model.with_file_name(".")).arg(&folder));
        let path = format!("assets/{index}/{}", model.file_name().unwrap().display());
        objects += &format!(", {}: (kind: Prop(model: \"{path}\"), position: ({x}, 20, 32))", index + 3);
        cameras.push(format!("--camera={x},20.5,{}:{x},20.5,32", 32.0 - distance));
    }
    let level = format!("(environment: ({light}, fog: (1000, 2000)), objects: {{{objects}}})");
    home.write_level(&text::read("test", level.as_bytes()).unwrap());
    // One view alone would not be numbered.
    cameras.push(cameras[0].clone());
    let size = format!("--size={SIDE}x{SIDE}");
    let arguments =
        ["render", "game", "--out", "view.png", &size].into_iter().chain(cameras.iter().map(String::as_str));
    home.succeed(&Vec::from_iter(arguments));
    (1..=models.len()).map(|number| read_image(&home.path(&format!("view-{number}.png")))).collect()
}

fn colour(pixel: [u8; 4]) -> Vec3 {
    Vec3::from_slice(&pixel.map(f32::from)) / 255.0
}

/// From -1 to 1, whatever the brightness and the colour of the light.
fn correlation(ours: &[Vec3], theirs: &[Vec3]) -> f32 {
    let [ours, theirs] = [ours, theirs].map(|pixels| {
        let mean = pixels.iter().sum::<Vec3>() / pixels.len() as f32;
        Vec::from_iter(pixels.iter().map(|pixel| pixel - mean))
    });
    let dot = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f32>();
    dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt()
}

/// The card, less its edges.
fn middle(image: &Image) -> Vec<Vec3> {
    (6..SIDE - 6).flat_map(|y| (6..SIDE - 6).map(move |x| colour(image.pixels[(y * SIDE + x) as usize]))).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn the_gltf_sample_sets_match_their_thumbnails() {
    let sample = |set: &str, number: usize| corpus().join(format!("gltf/{set}/{set}_{number:02}.gltf"));
    let thumbnail = |set: &str, number: usize| {
        middle(&read_image(&corpus().join(format!("gltf/{set}/Figures/Thumbnails/{set}_{number:02}.png"))))
    };
    // All of this sample is cut away.
    let background = thumbnail("Material_AlphaMask", 3);
    for (set, count) in [
        ("Material_AlphaBlend", 7),
        ("Material_AlphaMask", 7),
        ("Mesh_PrimitiveVertexColor", 6),
        ("Texture_Sampler", 14),
    ] {
        let (home, models) = (TestHome::with_project(), Vec::from_iter((0..count).map(|number| sample(set, number))));
        let [on_black, on_white] = [BLACK, WHITE].map(|wall| render(&home, &models, EVEN_LIGHT, wall, 0.92));
        let thumbnails = Vec::from_iter((0..count).map(|number| thumbnail(set, number)));
        for (number, (on_black, on_white)) in on_black.iter().zip(&on_white).enumerate() {
            let wall = colour(on_white.pixels[0]);
            let layers = middle(on_black).into_iter().zip(middle(on_white)).zip(&background);
            let ours =
                Vec::from_iter(layers.map(|((black, white), behind)| black * 0.7 + (white - black) / wall * behind));
            let scores = Vec::from_iter(thumbnails.iter().map(|theirs| correlation(&ours, theirs)));
            assert!(scores[number] > 0.85, "{set} {number}: {scores:?}");
            if (set, number) == ("Material_AlphaBlend", 2) {
                // A correlation can't tell one even veil from another, so this is held to the alpha that it states.
                let [black, white] = [on_black, on_white].map(|image| middle(image)[0].y / wall.y);
                assert!((1.0 - (white - black) - 0.7).abs() < 0.02, "{black} {white}");
            } else {
                assert!(scores.iter().all(|&other| scores[number] > other - 0.02), "{set} {number}: {scores:?}");
            }
        }
    }

    let home = TestHome::new();
    for number in 0..6 {
        let described = home.run(&["inspect", sample("Compatibility", number).to_str().unwrap()]);
        assert_eq!(described.status.success(), number < 4, "{described:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_reported_materials_look_as_their_authors_saw_them() {
    let home = TestHome::with_project();
    let view = |file: &str, light: &str, wall: &str, distance: f32| {
        render(&home, &[corpus().join("reported").join(file)], light, wall, distance).remove(0)
    };
    let fraction = |image: &Image, test: fn([i32; 3]) -> bool| pixel_fraction(image, [0.0, 1.0], test);
    let is_green = |[red, green, blue]: [i32; 3]| green > 100 && green > red * 3 / 2 && green > blue * 3 / 2;
    let is_black = |colour: [i32; 3]| colour.iter().all(|&channel| channel < 20);

    let console = view("emissive-map/console.glb", DARK, BLACK, 1.4);
    assert!(fraction(&console, is_green) > 0.05 && fraction(&console, is_black) > 0.5);
    assert!(fraction(&view("emissive-map/console.glb", EVEN_LIGHT, BLACK, 1.3), is_black) < 0.01);
    assert!(fraction(&view("vertex-colour-with-texture/tinted.glb", EVEN_LIGHT, BLACK, 1.4), is_green) > 0.1);

    let case = view("transmission-glass/case.glb", EVEN_LIGHT, BLACK, 1.6);
    assert!(fraction(&case, |[red, green, blue]| red.max(green).max(blue) - red.min(green).min(blue) > 50) > 0.01);
}

/// A card facing +Z, whose texture is `image`.
fn write_card(folder: &Path, material: &serde_json::Value, image: &Image) -> PathBuf {
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0_f32]];
    let positions = corners.into_iter().flat_map(|[x, y]| [x, y, 0.0]);
    let data =
        Vec::from_iter(positions.chain(corners.into_iter().flat_map(|[x, y]| [x, 1.0 - y])).flat_map(f32::to_le_bytes));
    let accessor =
        |offset, kind| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4, "type": kind});
    let card = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "card.bin", "byteLength": data.len()}],
        "bufferViews": [{"buffer": 0, "byteLength": data.len()}],
        "accessors": [accessor(0, "VEC3"), accessor(48, "VEC2")],
        "images": [{"uri": "card.png"}],
        "textures": [{"source": 0}],
        "materials": [material],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "nodes": [{"mesh": 0}],
    });
    fs::create_dir_all(folder).unwrap();
    for (name, bytes) in
        [("card.gltf", card.to_string().into()), ("card.bin", data), ("card.png", image.to_png().unwrap())]
    {
        fs::write(folder.join(name), bytes).unwrap();
    }
    folder.join("card.gltf")
}

#[test]
fn a_card_is_cut_at_its_own_alpha_however_small_its_texture_is_drawn() {
    let home = TestHome::with_project();
    let material =
        json!({"alphaMode": "MASK", "alphaCutoff": 0.75, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let card = write_card(&home.path("card"), &material, &Image::from_fn(256, 256, |x, _| [255, 0, 0, x as u8]));
    let view = render(&home, &[card], EVEN_LIGHT, BLACK, 0.866).remove(0);
    let kept = pixel_fraction(&view, [0.1, 0.9], |[red, ..]| red > 100);
    assert!((kept - 0.25).abs() < 0.02, "{kept}");
}

#[test]
fn a_normal_maps_green_points_up_and_its_red_to_the_right() {
    let home = TestHome::with_project();
    // Its quarters lean up, down, right and left.
    let leans = [[128, 218, 218, 255], [128, 37, 218, 255], [218, 128, 218, 255], [37, 128, 218, 255]];
    let map = Image::from_fn(64, 64, |x, _| leans[x as usize / 16]);
    let card = [write_card(&home.path("card"), &json!({"normalTexture": {"index": 0}}), &map)];
    let brightness = |sun: &str| {
        let light = format!("{sun}, sunlight: (255, 255, 255), ambient: (0, 0, 0)");
        let view = render(&home, &card, &light, BLACK, 0.866).remove(0);
        [9, 27, 45, 63].map(|x| i32::from(view.pixels[(SIDE * SIDE / 2 + x) as usize][1]))
    };
    let [up, down, right, left] = brightness("sun_yaw: 0, sun_elevation: 45");
    assert!(up > right + 30 && right > down + 60 && (right - left).abs() < 8, "{up} {down} {right} {left}");
    // The camera looks south, so the west is on its right.
    let [up, _, right, left] = brightness("sun_yaw: 45, sun_elevation: 5");
    assert!(right > up + 30 && up > left + 60, "{up} {right} {left}");
}
