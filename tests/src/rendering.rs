//! The pixels of real frames: sun shadows, lamps, textures, the driver's limits, and a shader that it refuses.

use std::{fs, path::Path};

use ridgeline_formats::{images::Image, text};

use crate::{
    programs::{TestHome, difference, editor, error_message, is_grass, pixel_fraction, read_image, succeed},
    virtual_screen::{VirtualScreen, shows_render_error, wait_for},
};

type Rgb = [u8; 3];

/// The sun is in the west, 45 degrees up, so a shadow reaches as far east as its caster is high.
const DAY: &str = "sun_yaw: 90, sun_elevation: 45, sunlight: (255, 255, 255), ambient: (90, 90, 90)";
const NIGHT: &str = "sunlight: (0, 0, 0), ambient: (90, 90, 90)";
/// From a point to the camera that looks at it.
const ABOVE: [f32; 3] = [0.0, 20.0, 1.0];
/// Beyond the near shadow map.
const FAR_OFF: [f32; 3] = [0.0, 24.0, 150.0];
/// Mesa then offers OpenGL 3.3, but compiles only the older GLSL that egui uses.
const OLD_GLSL: [(&str, &str); 4] = [
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("LIBGL_ALWAYS_SOFTWARE", "1"),
    ("MESA_GL_VERSION_OVERRIDE", "3.3"),
    ("MESA_GLSL_VERSION_OVERRIDE", "150"),
];
/// Mesa then passes for a graphics card, and reports every OpenGL error.
const FAKE_GPU: [(&str, &str); 2] = [("force_gl_renderer", "FakeGPU"), ("MESA_DEBUG", "1")];
/// Mesa's software anisotropic filter takes minutes over a whole landscape.
const NO_ANISOTROPY: [(&str, &str); 1] =
    [("MESA_EXTENSION_OVERRIDE", "-GL_EXT_texture_filter_anisotropic -GL_ARB_texture_filter_anisotropic")];

/// Renders `objects` on flat, plain terrain, and returns the terrain's colour at each `[x, z]`.
fn colours_at<const N: usize>(
    home: &TestHome,
    light: &str,
    objects: &[&str],
    [right, up, back]: [f32; 3],
    points: [[f32; 2]; N],
) -> [Rgb; N] {
    let objects: Vec<_> = objects.iter().zip(2..).map(|(object, id)| format!("{id}: ({object})")).collect();
    let level = format!(
        "(environment: ({light}, fog: (1000, 2000)), objects: {{1: (kind: Start, position: (2, 0, 2)), {}}})",
        objects.join(", ")
    );
    home.write_level(&text::read("test", level.as_bytes()).unwrap());

    let cameras = points.map(|[x, z]| format!("--camera={},{up},{}:{x},0,{z}", x + right, z + back));
    let render = ["render", "game", "--out", "view.png", "--size", "9x721"];
    home.succeed(&[&render[..], &cameras.each_ref().map(String::as_str)].concat());
    std::array::from_fn(|index| {
        let image = read_image(&home.path(&format!("view-{}.png", index + 1)));
        let [red, green, blue, _] = image.pixels[image.pixels.len() / 2];
        [red, green, blue]
    })
}

#[track_caller]
fn assert_alike(found: &[Rgb], expected: &[Rgb]) {
    let mut channels = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(channels.all(|(a, b)| a.abs_diff(*b) <= 2), "{found:?} should be {expected:?}");
}

#[test]
fn a_sun_shadow_leaves_only_ambient_light_behind_its_caster_and_changes_nothing_elsewhere() {
    let home = TestHome::with_project();
    // The tower's shadow covers x from 34 to 42, and z from 28 to 36. It is black, so it bounces no light.
    let tower = |more| {
        format!("kind: Prop(shape: (form: Block, colour: (0, 0, 0)){more}), position: (32, 0, 32), scale: (4, 8, 8)")
    };
    let (shaded, lit) = ([[35.0, 32.0], [41.0, 32.0]], [[43.0, 32.0], [28.0, 32.0], [38.0, 26.0], [38.0, 38.0]]);
    let points = [shaded[0], shaded[1], lit[0], lit[1], lit[2], lit[3]];
    let [day, night] = [DAY, NIGHT].map(|light| colours_at(&home, light, &[], ABOVE, points));
    assert!(day.iter().zip(night).all(|(day, night)| day[1] > night[1] + 50), "{day:?} {night:?}");

    // Props that play can change are drawn into the shadow map apart from the rest.
    for (tower, camera) in [(tower(""), ABOVE), (tower(", removable: true"), ABOVE), (tower(""), FAR_OFF)] {
        let found = colours_at(&home, DAY, &[&tower], camera, points);
        // It hides some of the sky too. Light adds up as the squares of the colours.
        let mut expected = colours_at(&home, NIGHT, &[&tower], camera, points);
        for (point, channel) in (shaded.len()..points.len()).flat_map(|point| [0, 1, 2].map(|it| (point, it))) {
            let [sky, day, night] = [&expected, &day, &night].map(|it| f32::from(it[point][channel]).powi(2));
            expected[point][channel] = (sky + day - night).sqrt().round() as u8;
        }
        assert_alike(&found, &expected);
    }
}

#[test]
fn a_decal_covers_the_ground_from_near_and_far_and_is_dark_at_night() {
    let home = TestHome::with_project();
    let decal = "kind: Decal(texture: \"assets/ground/snow.png\", colour: (255, 0, 0)), \
        position: (32, 0, 32), rotation: (90, 0, 0), scale: (8, 8, 1)";
    let points = [[32.0, 32.0], [38.0, 32.0]];
    let is_red = |[red, green, _]: Rgb| red > 150 && green < 20;
    for camera in [ABOVE, FAR_OFF] {
        assert_eq!(colours_at(&home, DAY, &[decal], camera, points).map(is_red), [true, false]);
    }
    let [[red, green, _], _] = colours_at(&home, NIGHT, &[decal], ABOVE, points);
    assert!((20..120).contains(&red) && green < 20, "{red} {green}");
}

#[test]
fn a_lamp_adds_only_its_own_colour_and_falls_off_to_nothing_at_its_range() {
    let home = TestHome::with_project();
    let lamp = |colour, brightness: f32| {
        format!("kind: Light(colour: {colour}, brightness: {brightness}, range: 10), position: (32, 2, 32)")
    };
    let points = [[32.0, 32.0], [35.0, 32.0], [32.0, 38.0], [21.0, 32.0]];
    let unlit = colours_at(&home, NIGHT, &[], ABOVE, points);
    for (colour, channel) in [("(255, 0, 0)", 0), ("(0, 0, 255)", 2)] {
        let lit = colours_at(&home, NIGHT, &[&lamp(colour, 1.5)], ABOVE, points);
        let [below, near, far, _] = [0, 1, 2, 3].map(|at| i32::from(lit[at][channel]) - i32::from(unlit[at][channel]));
        assert!(below > near + 15 && near > far + 15 && far > 10, "{lit:?} over {unlit:?}");
        let mut expected = unlit;
        for at in 0..3 {
            expected[at][channel] = lit[at][channel];
        }
        assert_alike(&lit, &expected);

        // More than four lamps take another variant of the shader.
        assert_alike(&colours_at(&home, NIGHT, &[lamp(colour, 0.25).as_str(); 6], ABOVE, points), &lit);
    }
}

#[test]
fn a_refused_shader_fails_the_render_command() {
    let home = TestHome::with_project();
    let message = error_message(home.command(editor()).envs(OLD_GLSL).args(["render", "game", "--out", "view.png"]));
    assert!(message.contains("shader: ") && message.contains("GLSL"), "{message}");
    assert!(!home.path("view.png").exists());
}

#[test]
fn a_refused_shader_is_reported_in_the_editor_and_in_the_game() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    home.succeed(&["export", "game", "--out", "out"]);
    let in_editor = (editor(), &["game"][..], "valley - game - Ridgeline");
    for (program, arguments, title) in [in_editor, (home.path("out/game"), &[], "game")] {
        let _running = screen.start(home.command(program).args(arguments).envs(OLD_GLSL), title);
        wait_for("the error banner", || shows_render_error(&screen.unchecked_screenshot()).then_some(()));
    }
}

#[track_caller]
fn assert_no_gl_error(log: &str) {
    assert!(!log.contains("GL_") && !log.contains("Mesa"), "{log}");
}

/// Loading draws all that a level holds, so this reaches more than is in view.
#[test]
fn a_graphics_card_draws_every_quality_with_no_opengl_error() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    home.succeed(&["export", "game", "--out", "out"]);
    let data = succeed(home.command(home.path("out/game")).arg("--folder"));
    fs::create_dir_all(data.trim()).unwrap();
    for quality in ["Automatic", "Highest", "High", "Medium", "Low"] {
        fs::write(Path::new(data.trim()).join("options.ron"), format!("(quality: {quality})")).unwrap();
        let mut game = home.command(home.path("out/game"));
        game.envs(FAKE_GPU).envs(NO_ANISOTROPY).stderr(fs::File::create(home.path("log")).unwrap());
        let running = screen.start(&mut game, "game");
        let first = screen.wait_for_screenshot("the terrain", |it| pixel_fraction(it, [0.5, 1.0], is_grass) > 0.05);
        // An error is shown from the second frame on.
        screen.wait_for_screenshot("another frame", |image| difference(&first, image) > 0.001);
        screen.input("key alt+F4");
        running.expect_success();
        assert_no_gl_error(&fs::read_to_string(home.path("log")).unwrap());
    }
}

/// A slab 40 m wide round (32, 32), with this texture.
fn slab(home: &TestHome, texture: &Image, tile_metres: f32) -> String {
    fs::write(home.path("game/assets/slab.png"), texture.to_png().unwrap()).unwrap();
    let shape = format!("(form: Block, picture: \"assets/slab.png\", tile_metres: {tile_metres})");
    format!("kind: Prop(shape: {shape}), position: (32, 0, 32), scale: (40, 0.01, 40)")
}

#[test]
fn a_picture_beyond_the_drivers_limit_is_scaled_down_and_the_smallest_mipmap_is_its_mean() {
    let home = TestHome::with_project();
    let (red, blue, purple) = ([200, 0, 0, 255], [0, 0, 200, 255], [100, 0, 100, 255]);
    let halves = |width, height| Image::from_fn(width, height, |x, _| if x < width / 2 { red } else { blue });
    let colours = |texture: Image, tile_metres| {
        colours_at(&home, DAY, &[&slab(&home, &texture, tile_metres)], ABOVE, [[26.0, 32.0], [30.003, 32.0]])
    };
    let small = colours(halves(64, 2), 8.0);
    assert!(small[0][0] > 100 && small[1][2] > 100, "{small:?}");
    // Mesa's limit is 16384.
    assert_alike(&colours(halves(16_385, 2), 8.0), &small);
    assert_alike(&colours(halves(1024, 1024), 0.01), &colours(Image::from_fn(2, 2, |_, _| purple), 0.01));
}

#[test]
fn a_graphics_card_keeps_a_slanting_texture_sharp() {
    let home = TestHome::with_project();
    let stripes = Image::from_fn(256, 256, |x, _| if x < 128 { [255; 4] } else { [0, 0, 0, 255] });
    let level = format!("(environment: ({DAY}), objects: {{1: ({})}})", slab(&home, &stripes, 0.5));
    home.write_level(&text::read("test", level.as_bytes()).unwrap());
    let contrast = |variables: &[(&str, &str)]| {
        let render = ["render", "game", "--out", "view.png", "--size", "64x401", "--camera=32,1.5,50:32,0,32"];
        let output = home.command(editor()).envs(variables.iter().copied()).args(render).output().unwrap();
        assert_no_gl_error(&String::from_utf8_lossy(&output.stderr));
        let row = read_image(&home.path("view.png")).pixels[200 * 64..][..64].to_vec();
        row.iter().map(|pixel| pixel[1]).max().unwrap() - row.iter().map(|pixel| pixel[1]).min().unwrap()
    };
    let (trilinear, anisotropic) = (contrast(&[]), contrast(&FAKE_GPU));
    assert!(trilinear < 60 && anisotropic > 120, "{trilinear} and {anisotropic}");
}

/// A glTF file of `count` triangles in rows. If it is skinned, only their bones put them there.
fn write_row_of_triangles(home: &TestHome, name: &str, count: u16, is_skinned: bool) {
    let place = |index: u16| [f32::from(index % 20), f32::from(index / 20), 0.0];
    let corners = |index| {
        let [x, y, _] = if is_skinned { [0.0; 3] } else { place(index) };
        [x, y, 0.0, x + 1.0, y, 0.0, x, y + 1.0, 0.0]
    };
    let positions = (0..count).flat_map(corners).flat_map(f32::to_le_bytes);
    let weights = (0..count * 3).flat_map(|_| [1.0_f32, 0.0, 0.0, 0.0]).flat_map(f32::to_le_bytes);
    let joints = (0..count * 3).flat_map(|vertex| [vertex / 3, 0, 0, 0]).flat_map(u16::to_le_bytes);
    let bytes: Vec<u8> = positions.chain(weights).chain(joints).collect();
    let (vertices, bones): (usize, Vec<u16>) = (usize::from(count) * 3, (0..count).collect());
    let mut nodes: Vec<_> = bones.iter().map(|&bone| serde_json::json!({"translation": place(bone)})).collect();
    nodes.push(if is_skinned { serde_json::json!({"mesh": 0, "skin": 0}) } else { serde_json::json!({"mesh": 0}) });
    let gltf = serde_json::json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": (0..=count).collect::<Vec<_>>()}],
        "nodes": nodes,
        "skins": [{"joints": bones}],
        "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}}]}],
        "accessors": [
            {"bufferView": 0, "count": vertices, "type": "VEC3", "componentType": 5126, "min": [0, 0, 0], "max": [20, 20, 0]},
            {"bufferView": 0, "count": vertices, "type": "VEC4", "componentType": 5126, "byteOffset": vertices * 12},
            {"bufferView": 0, "count": vertices, "type": "VEC4", "componentType": 5123, "byteOffset": vertices * 28},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": format!("{name}.bin"), "byteLength": bytes.len()}],
    });
    fs::write(home.path(&format!("{name}.bin")), bytes).unwrap();
    fs::write(home.path(&format!("{name}.gltf")), gltf.to_string()).unwrap();
}

#[test]
fn a_mesh_is_posed_the_same_whether_or_not_its_bones_fit_in_the_uniforms() {
    let home = TestHome::new();
    for count in [200, 400] {
        let [skinned, fixed] = [true, false].map(|is_skinned| {
            write_row_of_triangles(&home, "row", count, is_skinned);
            home.succeed(&["render", "row.gltf", "--out", "view.png", "--size", "400x400"]);
            read_image(&home.path("view.png"))
        });
        assert!(pixel_fraction(&fixed, [0.0, 1.0], |[red, green, _]| red > green + 60) > 0.05);
        assert!(difference(&skinned, &fixed) < 0.002, "{count} bones: {}", difference(&skinned, &fixed));
    }
}
