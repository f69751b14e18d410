//! The pixels of real frames: sun shadows, lamps, and what happens when the driver refuses a shader.

use ridgeline_formats::text;

use crate::{
    programs::{TestHome, difference, editor, error_message, is_grass, pixel_fraction, read_image},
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
const OLD_GLSL: [(&str, &str); 3] =
    [("LIBGL_ALWAYS_SOFTWARE", "1"), ("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "150")];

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
    // The tower's shadow covers x from 34 to 42, and z from 28 to 36.
    let tower = |more| format!("kind: Prop(shape: (form: Block){more}), position: (32, 0, 32), scale: (4, 8, 8)");
    let (shaded, lit) = ([[35.0, 32.0], [41.0, 32.0]], [[43.0, 32.0], [28.0, 32.0], [38.0, 26.0], [38.0, 38.0]]);
    let points = [shaded[0], shaded[1], lit[0], lit[1], lit[2], lit[3]];
    let [day, night] = [DAY, NIGHT].map(|light| colours_at(&home, light, &[], ABOVE, points));
    assert!(day.iter().zip(night).all(|(day, night)| day[1] > night[1] + 50), "{day:?} {night:?}");

    // Props that play can change are drawn into the shadow map apart from the rest.
    for (tower, camera) in [(tower(""), ABOVE), (tower(", removable: true"), ABOVE), (tower(""), FAR_OFF)] {
        let found = colours_at(&home, DAY, &[&tower], camera, points);
        assert_alike(&found, &[&night[..shaded.len()], &day[shaded.len()..]].concat());
    }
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

/// The game compiles other shader variants, with every layer and light, unless it finds a software renderer.
#[test]
fn the_shaders_for_a_graphics_card_compile_and_draw() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    home.succeed(&["export", "game", "--out", "out"]);
    let _running =
        screen.start(home.command(home.path("out/game")).env("force_gl_renderer", "A graphics card"), "game");
    let first = screen.wait_for_screenshot("the terrain", |image| pixel_fraction(image, [0.5, 1.0], is_grass) > 0.05);
    // An error is shown from the second frame on.
    screen.wait_for_screenshot("another frame", |image| difference(&first, image) > 0.01);
}
