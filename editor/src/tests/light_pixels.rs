//! The pixels of baked and moving light, with shadow maps and without.

use std::sync::Arc;

use eframe::glow;
use glam::{Affine3A, Vec3, vec3};
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    brush::{Brush, Contents, FaceTexture},
    images::Image,
    import_settings::{ImportSettings, ImportTable},
    io::source::Files,
    model::Pose,
    project::{
        Definitions, Id, Level, Terrain,
        light::Flicker,
        object::{Interior, Light, Object, ObjectKind},
    },
};
use ridgeline_runtime::render::{
    Camera, FrameView, PointLight, RenderActor, RenderQuality, RenderScene, ViewModel, placeholder_model,
};

use crate::cli::headless;

const WHITE: [u8; 3] = [200; 3];
const BULB: Light = Light {
    colour: [255; 3],
    brightness: 0.8,
    range: 14.0,
    radius: 0.12,
    cone: None,
    wrap: 0.0,
    flicker: Flicker::Steady,
    switchable: false,
};

fn brush(min: [f32; 3], max: [f32; 3], texture: &FaceTexture) -> Brush {
    Brush::cuboid(Aabb { min: min.into(), max: max.into() }, texture).unwrap()
}

fn coloured(min: [f32; 3], max: [f32; 3], colour: [u8; 3]) -> Object {
    Object::from_brushes(&[brush(min, max, &FaceTexture { colour, ..FaceTexture::default() })]).unwrap()
}

fn block(min: [f32; 3], max: [f32; 3]) -> Object {
    coloured(min, max, WHITE)
}

fn lamp(light: Light, position: [f32; 3]) -> Object {
    Object::new(ObjectKind::Light(light), position.into())
}

fn removable(mut object: Object) -> Object {
    object.make_switchable();
    object
}

/// Closed by walls of 10 cm, from -6 to 6 in X and -3 to 3 in Z.
fn room() -> Vec<Object> {
    let shell = brush([-6.1, -0.1, -3.1], [6.1, 3.1, 3.1], &FaceTexture { colour: WHITE, ..FaceTexture::default() });
    shell.hollow(0.1).unwrap().chunks(1).filter_map(Object::from_brushes).collect()
}

/// Divides that room at X = 0.
fn partition() -> Object {
    block([-0.05, 0.0, -3.0], [0.05, 3.0, 3.0])
}

struct Lit {
    gl: Arc<glow::Context>,
    scene: RenderScene,
    assets: Assets,
    quality: RenderQuality,
}

/// Runs `check` at two qualities. The first of `objects` has the id 1, and the room stands in the default daylight.
fn in_room(objects: Vec<Object>, check: impl Fn(&Lit)) {
    let objects = (1..).map(Id).zip(objects.into_iter().chain(room())).collect();
    let level = Level { terrain: Terrain::absent(), objects, ..Level::default() };
    let lava = Image::from_fn(2, 2, |_, _| [255, 110, 20, 255]).to_png().unwrap();
    let imports = ImportTable::from([("lava.png".into(), ImportSettings { unlit: true, ..Default::default() })]);
    let (scene, assets) =
        (RenderScene::default(), Assets::new(Arc::new(Files::from([("lava.png".into(), lava)])), imports));
    scene.set_level(&level, &Definitions::default(), &assets);
    scene.update_light(ridgeline_bake::bake_level(&level, &Definitions::default(), &assets).light().updates());
    headless::with_context(|gl| {
        let mut lit = Lit { gl: gl.clone(), scene, assets, quality: RenderQuality::HIGH };
        check(&lit);
        lit.quality = RenderQuality::MEDIUM;
        check(&lit);
    })
    .unwrap();
}

impl Lit {
    fn view(&self, position: Vec3, yaw: f32, pitch: f32) -> FrameView {
        let camera = Camera { position, yaw, pitch, ..Camera::default() };
        FrameView { camera, playing: true, quality: self.quality, ..FrameView::default() }
    }

    fn draw(&self, view: &FrameView) -> Image {
        self.scene.capture(&self.gl, [63, 63], view).unwrap()
    }

    fn middle(&self, view: &FrameView) -> [i32; 3] {
        let [red, green, blue, _] = self.draw(view).pixels[63 * 63 / 2];
        [red, green, blue].map(i32::from)
    }

    fn floor_with(&self, [x, z]: [f32; 2], change: impl FnOnce(&mut FrameView)) -> [i32; 3] {
        let mut view = self.view(vec3(x, 0.3, z), 0.0, -89.9);
        change(&mut view);
        self.middle(&view)
    }

    fn floor(&self, at: [f32; 2]) -> i32 {
        self.floor_with(at, |_| {})[1]
    }

    /// Of all that is seen from a point.
    fn brightest_from(&self, point: Vec3, change: impl Fn(&mut FrameView)) -> u8 {
        let ways = [0.0, 72.0, 144.0, 216.0, 288.0].into_iter().flat_map(|yaw| [(yaw, -30.0), (yaw, 30.0)]);
        let pixels = ways.flat_map(|(yaw, pitch)| {
            let mut view = self.view(point, yaw, pitch);
            change(&mut view);
            self.draw(&view).pixels
        });
        pixels.map(|[red, green, blue, _]| red.max(green).max(blue)).max().unwrap()
    }
}

#[test]
fn a_pillar_casts_a_shadow_that_is_softer_from_a_larger_lamp() {
    for (radius, widths) in [(0.0, 0..4), (0.6, 7..30)] {
        let pillar = coloured([-0.5, 0.0, -3.0], [0.0, 3.0, 0.0], [0; 3]);
        in_room(vec![pillar, lamp(Light { radius, ..BULB }, [-2.5, 2.0, 0.0])], |lit| {
            let across = Vec::from_iter((-15..15).map(|step| lit.floor([3.0, step as f32 * 0.1])));
            let (dark, light) = (across[0], across[29]);
            assert!(dark + 30 < light, "{across:?}");
            let partly = across.iter().filter(|&&it| it > dark + (light - dark) / 3 && it < light - (light - dark) / 6);
            assert!(widths.contains(&partly.count()), "{radius}: {across:?}");
        });
    }
}

#[test]
fn neither_daylight_nor_a_lamp_leaks_through_a_wall_onto_surfaces_characters_or_the_gun() {
    let blazing = Light { brightness: 8.0, ..BULB };
    in_room(vec![partition(), lamp(blazing, [-0.1, 0.2, 0.0]), lamp(blazing, [3.0, 3.2, 0.0])], |lit| {
        let actor = |at: Vec3, size: f32| RenderActor {
            model: placeholder_model(),
            transform: Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(size)),
            pose: Pose::default(),
            tint: [0; 4],
            object: None,
        };
        for side in [1.0, -1.0] {
            let gun =
                ViewModel { actor: actor(vec3(0.0, -0.1, -0.5), 0.2), sprites: Vec::new(), vertical_fov_degrees: 60.0 };
            let body = FrameView {
                actors: vec![actor(vec3(0.4 * side, 0.6, 0.0), 0.5)],
                ..lit.view(vec3(0.4 * side, 0.8, 2.0), 0.0, 0.0)
            };
            let held = FrameView { view_model: Some(gun), ..lit.view(vec3(0.4 * side, 1.6, 1.0), 0.0, 0.0) };
            for view in [body, held] {
                let brightest = lit.middle(&view).into_iter().max().unwrap();
                assert!(if side > 0.0 { brightest <= 3 } else { brightest > 40 }, "{brightest} at {side}");
            }
        }
        assert!(lit.brightest_from(vec3(1.5, 1.5, 0.0), |_| {}) <= 2);
        assert!(lit.floor_with([1.5, 0.0], |view| view.has_work_light = true)[1] > 120);
    });
}

#[test]
fn a_red_wall_bounces_red_light_where_a_spot_does_not_shine() {
    let spot = Object {
        rotation: Vec3::Y * 90.0,
        ..lamp(Light { cone: Some(50.0), brightness: 6.0, ..BULB }, [-3.0, 1.5, 0.0])
    };
    in_room(vec![spot, coloured([-6.0, 0.0, -3.0], [-5.9, 3.0, 3.0], [240, 20, 20])], |lit| {
        let ([red, green, _], [far_red, ..]) =
            (lit.floor_with([-4.5, 0.0], |_| {}), lit.floor_with([5.0, 0.0], |_| {}));
        assert!(red > 80 && green * 4 < red && (8..red / 2).contains(&far_red), "{red} {green} {far_red}");
    });
}

#[test]
fn lava_lights_its_cave() {
    let pool = brush([-5.0, 0.0, -2.0], [-2.0, 0.1, 2.0], &FaceTexture::tiled("lava.png", 1.0));
    in_room(Vec::from_iter(Object::from_brushes(&[pool.with_contents(Contents::Liquid)])), |lit| {
        let [above, far] = [-3.5, 5.0].map(|x| lit.middle(&lit.view(vec3(x, 2.0, 0.0), 0.0, 89.9)));
        assert!(above[0] > 150 && above[0] > above[1] * 2 && far[0] > 10 && far[0] * 2 < above[0], "{above:?} {far:?}");
    });
}

#[test]
fn lamps_switch_and_pulse_with_their_bounced_light() {
    let [switched, pulsing] = [Light { switchable: true, ..BULB }, Light { flicker: Flicker::Pulse, ..BULB }];
    in_room(vec![lamp(switched, [-3.0, 2.0, 0.0]), lamp(pulsing, [3.0, 2.0, 0.0]), partition()], |lit| {
        let on = lit.floor_with([-3.0, 0.0], |view| _ = view.lit_lamps.insert(Id(1)))[1];
        assert!(on > 150 && lit.brightest_from(vec3(-3.0, 1.5, 0.0), |_| {}) == 0, "{on}");
        assert_eq!(lit.floor_with([-3.0, 0.0], |view| view.playing = false)[1], on);
        let [full, low] = [0.0, 1.25].map(|seconds| lit.floor_with([3.0, 0.0], |view| view.seconds = seconds)[1]);
        assert!((full - on).abs() < 8 && (low * 3 - full).abs() < 20, "{on} {full} {low}");
    });
}

#[test]
fn a_door_lets_light_through_as_it_opens() {
    let door = removable(block([-0.04, 0.0, -1.0], [0.04, 3.0, 1.0]));
    let sides = [block([-0.05, 0.0, -3.0], [0.05, 3.0, -1.0]), block([-0.05, 0.0, 1.0], [0.05, 3.0, 3.0])];
    in_room([door.clone(), lamp(BULB, [-2.0, 2.0, 0.0])].into_iter().chain(sides).collect(), |lit| {
        let model = lit.assets.prop_model(&door).unwrap().unwrap();
        let closed = RenderActor {
            model,
            transform: door.transform(),
            pose: Pose::default(),
            tint: [0; 4],
            object: Some(Id(1)),
        };
        assert!(lit.brightest_from(vec3(1.5, 1.5, 0.0), |view| view.actors.push(closed.clone())) <= 2);
        assert!(lit.middle(&FrameView { actors: vec![closed], ..lit.view(vec3(-1.0, 1.5, 0.0), -90.0, 0.0) })[1] > 140);
        let opened = |at, open: f32| lit.floor_with(at, |view| _ = view.openness.insert(Id(1), open))[1];
        let [half, whole, beside] = [opened([1.5, 0.0], 0.5), opened([1.5, 0.0], 1.0), opened([0.5, 2.5], 1.0)];
        assert!(
            whole > 100 && half < whole - 20 && half > whole / 2 && (10..whole / 2).contains(&beside),
            "{half} {whole} {beside}"
        );
    });
}

#[test]
fn a_torch_lights_only_its_beam_and_a_moving_light_casts_shadows() {
    in_room(vec![partition()], |lit| {
        let light =
            PointLight { position: vec3(-2.0, 2.0, 0.0), colour: [255; 3], brightness: 1.0, range: 12.0, cone: None };
        let under = |at, light: PointLight| lit.floor_with(at, |view| view.lights.push(light))[1];
        let torch = PointLight { cone: Some((Vec3::NEG_Y, 40.0)), ..light };
        assert!(under([-2.2, 0.0], torch) > 150 && under([-3.0, 0.0], torch) == 0);
        let all_round = [[-5.5, 0.0], [-2.0, 2.8], [-2.0, -2.8], [-0.3, 0.1]].map(|at| under(at, light));
        assert!(all_round.iter().all(|&light| light > 100), "{all_round:?}");
        for count in [1, 6] {
            assert_eq!(lit.brightest_from(vec3(1.5, 1.5, 0.0), |view| view.lights.extend(vec![light; count])), 0);
        }
    });
}

#[test]
fn an_interior_keeps_its_ambient_light_and_its_fog() {
    let interior = |settings| Object {
        scale: vec3(6.05, 3.1, 6.1),
        ..Object::new(ObjectKind::Interior(settings), vec3(3.025, -0.05, 0.0))
    };
    in_room(vec![interior(Interior { ambient: [120; 3], fog: [0, 0, 255], visibility: 6.0 }), partition()], |lit| {
        let [near, far] = [lit.floor_with([3.0, 0.0], |_| {}), lit.middle(&lit.view(vec3(5.5, 1.5, 0.0), 90.0, 0.0))];
        assert!((80..125).contains(&near[0]) && far[2] > 240 && far[0] < 10, "{near:?} {far:?}");
        assert_eq!(lit.brightest_from(vec3(-3.0, 1.5, 0.0), |_| {}), 0);
    });
}
