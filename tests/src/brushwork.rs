//! The pixels of brushwork: hidden faces, occlusion culling, sky and liquids, in levels with no terrain.

use std::fs;

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Contents, FaceKind, FaceTexture},
    images::Image,
    project::{
        Id, Level, Terrain,
        object::{Interior, Object, ObjectKind},
    },
    text,
};

use crate::programs::{TestHome, difference, pixel_fraction, read_image};

const EVEN_LIGHT: &str = "sunlight: (0, 0, 0), ambient: (255, 255, 255)";
const OVERHEAD_SUN: &str = "sun_elevation: 80, sunlight: (255, 255, 255), ambient: (60, 60, 60)";
const DOWN: &str = "0,3,0.1:0,0,0";

fn plain(colour: [u8; 3]) -> FaceTexture {
    FaceTexture { colour, ..FaceTexture::default() }
}

fn block(min: [f32; 3], max: [f32; 3], texture: &FaceTexture) -> Brush {
    Brush::cuboid(Aabb { min: min.into(), max: max.into() }, texture).unwrap()
}

fn floor(colour: [u8; 3]) -> Brush {
    block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0], &plain(colour))
}

fn objects(brushes: &[Brush]) -> Vec<Object> {
    brushes.chunks(1).filter_map(Object::from_brushes).collect()
}

fn render(home: &TestHome, light: &str, objects: Vec<Object>, cameras: &[&str]) -> Vec<Image> {
    let mut level: Level = text::read("test", format!("(environment: ({light}))").as_bytes()).unwrap();
    level.terrain = Terrain::absent();
    level.objects.extend((1..).map(Id).zip(objects.into_iter().chain([Object::new(ObjectKind::Start, Vec3::ZERO)])));
    home.write_level(&level);
    // One view alone would not be numbered.
    let options = Vec::from_iter(cameras.iter().chain(&cameras[..1]).map(|camera| format!("--camera={camera}")));
    let arguments = ["render", "game", "--out", "view.png", "--size", "480x300"];
    home.succeed(&Vec::from_iter(arguments.into_iter().chain(options.iter().map(String::as_str))));
    (1..=cameras.len()).map(|number| read_image(&home.path(&format!("view-{number}.png")))).collect()
}

fn middle(image: &Image) -> [u8; 4] {
    image.pixels[(image.height / 2 * image.width + image.width / 2) as usize]
}

/// A sealed hall with a striped floor and posts at odd angles, in bays whose walls have a doorway or a slit.
fn hall(home: &TestHome) -> Vec<Brush> {
    let stripes = Image::from_fn(16, 16, |x, y| [120 + x as u8 * 8, 60 + y as u8 * 6, 0, 255]);
    fs::write(home.path("game/assets/stripes.png"), stripes.to_png().unwrap()).unwrap();
    let texture = FaceTexture::tiled("assets/stripes.png", 1.7);
    let mut brushes = block([-5.0, -0.5, -60.0], [5.0, 4.0, 4.0], &texture).hollow(0.5).unwrap();
    for bay in 1..7_u8 {
        let (z, gap, wall) = (f32::from(bay) * -8.0, if bay == 3 { 0.03 } else { 1.5 }, plain([bay * 40, 90, 0]));
        brushes.push(block([-5.0, 0.0, z], [0.0, 3.5, z + 0.4], &wall));
        brushes.push(block([gap, 0.0, z], [4.5, 3.5, z + 0.4], &wall));
        let corners = [[-3.0, 0.0, 2.0], [-1.3, 0.0, 2.7], [-2.4, 0.0, 4.1], [-2.0, 3.7, 3.0], [-2.6, 3.7, 3.2]];
        brushes.push(Brush::around(corners.map(|it| Vec3::from(it) + Vec3::Z * z), &plain([250, 0, 0])).unwrap());
    }
    brushes
}

#[test]
fn merged_and_culled_brushes_look_as_they_do_drawn_one_by_one_and_have_no_cracks() {
    let home = TestHome::with_project();
    let merged = objects(&hall(&home));
    // One that play can remove is drawn whole, as a door is, and hides nothing.
    let mut apart = merged.clone();
    for object in &mut apart {
        let ObjectKind::Prop(prop) = &mut object.kind else { panic!("brushwork is a prop") };
        prop.removable = true;
    }
    let cameras = ["0.01,1.7,2:0.01,1.6,-50", "3,0.3,-3:-3,1,-20", "0.02,1,-23:0,1,-50", "-1,3,-58:1,0,-40"];
    let [merged, apart] = [merged, apart].map(|objects| render(&home, EVEN_LIGHT, objects, &cameras));
    for ((merged, apart), camera) in merged.iter().zip(&apart).zip(cameras) {
        assert!(difference(merged, apart) < 0.002, "{camera}: {}", difference(merged, apart));
        assert!(merged.pixels.iter().all(|pixel| pixel[2] < 100), "the sky shows from {camera}");
    }
}

#[test]
fn of_two_faces_in_one_plane_only_the_later_shows() {
    let inlay = block([-7.3, -0.4, -6.1], [8.1, 0.0, 7.7], &plain([0, 255, 0]));
    let images = render(&TestHome::with_project(), EVEN_LIGHT, objects(&[floor([255, 0, 0]), inlay]), &["1,2,1:0,0,0"]);
    assert_eq!(pixel_fraction(&images[0], [0.0, 1.0], |[red, green, _]| green > 200 && red < 30), 1.0);
}

#[test]
fn a_sky_face_shows_only_the_sky_and_lets_the_sun_in() {
    let home = TestHome::with_project();
    let roof = |kind| block([-9.0, 4.0, -9.0], [9.0, 5.0, 9.0], &FaceTexture { kind, ..FaceTexture::default() });
    let behind = block([-1.0, 8.0, -7.0], [1.0, 9.0, -5.0], &plain([255, 0, 0]));
    let views = |more: &[Brush]| {
        render(&home, OVERHEAD_SUN, objects(&[&[floor([200; 3])], more].concat()), &[DOWN, "0,1,0:0,8,-6"])
    };
    let (open, sky) = (views(&[]), views(&[roof(FaceKind::Sky), behind]));
    assert!(middle(&sky[0]) == middle(&open[0]) && difference(&sky[1], &open[1]) < 0.001);
    assert!(middle(&views(&[roof(FaceKind::Textured)])[0])[0] + 80 < middle(&open[0])[0]);
}

#[test]
fn a_liquid_is_seen_through_from_both_sides_and_clip_not_at_all() {
    let home = TestHome::with_project();
    let pool = |from, to| block([from, 0.0, -9.0], [to, 2.0, 9.0], &plain([0, 255, 0])).with_contents(Contents::Liquid);
    let clip = block([-9.0, 2.2, -9.0], [9.0, 2.5, 9.0], &plain([0, 0, 255])).with_contents(Contents::Clip);
    let roof = block([-9.0, 4.0, -9.0], [9.0, 5.0, 9.0], &plain([255, 0, 0]));
    let mut brushes = objects(&[floor([255, 0, 0]), roof, pool(-9.0, 0.3), pool(0.3, 9.0), clip]);
    // The roof keeps the sky's light out.
    let fill = ObjectKind::Interior(Interior { ambient: [255; 3], fog: [0; 3], visibility: 1000.0 });
    brushes.push(Object { scale: Vec3::splat(20.0), ..Object::new(fill, Vec3::NEG_Y) });
    let images = render(&home, EVEN_LIGHT, brushes, &[DOWN, "0,1,0.1:0,4,0"]);
    for image in &images {
        let is_blend = |[red, green, blue]: [i32; 3]| (40..110).contains(&red) && green > 150 && blue < 20;
        assert!(pixel_fraction(image, [0.0, 1.0], is_blend) > 0.999, "{:?}", middle(image));
    }
}

#[test]
fn what_is_behind_a_masked_face_shows_through_its_holes() {
    let home = TestHome::with_project();
    let bars = Image::from_fn(16, 16, |x, _| [0, 255, 0, if x < 8 { 255 } else { 0 }]);
    fs::write(home.path("game/assets/bars.png"), bars.to_png().unwrap()).unwrap();
    let grate = block([-9.0, 0.0, -9.0], [9.0, 0.1, 9.0], &FaceTexture::tiled("assets/bars.png", 1.0));
    let image = &render(&home, EVEN_LIGHT, objects(&[floor([255, 0, 0]), grate]), &[DOWN])[0];
    // The bars shade the floor.
    let is_only = |channel: usize, colour: [i32; 3]| colour[channel] > 100 && colour[1 - channel] < 40;
    let shares = [0, 1].map(|channel| pixel_fraction(image, [0.0, 1.0], |colour| is_only(channel, colour)));
    assert!(shares.iter().all(|share| (0.4..0.6).contains(share)), "{shares:?}");
}
