use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, vec3};
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    brush::{Brush, FaceTexture},
    io::source::Files,
    project::{
        Definitions, Environment, Id, Level, Terrain,
        object::{Light, Object, ObjectKind},
    },
};
use ridgeline_scene::{
    light::{ChannelLevels, LightmapKey, luminance},
    scene_data::SceneData,
};

use crate::{BackgroundBaker, Baker, bake_level};

const GREY: [u8; 3] = [180; 3];
/// Of `GREY`.
const ALBEDO: f32 = 0.498;

fn assets() -> Assets {
    Assets::new(std::sync::Arc::new(Files::new()), Default::default())
}

fn block(min: [f32; 3], max: [f32; 3]) -> Object {
    let texture = FaceTexture { colour: GREY, ..FaceTexture::default() };
    Object::from_brushes(&[Brush::cuboid(Aabb { min: min.into(), max: max.into() }, &texture).unwrap()]).unwrap()
}

fn lamp(position: Vec3, range: f32) -> Object {
    Object::new(ObjectKind::Light(Light { colour: [255; 3], brightness: 0.5, range, ..Light::default() }), position)
}

/// Walls of 10 cm round the space from the origin to `size`: floor, ceiling, and then the low and high ends of X and Z.
fn room([x, y, z]: [f32; 3]) -> Vec<Object> {
    let far = [x + 0.1, y + 0.1, z + 0.1];
    vec![
        block([-0.1; 3], [far[0], 0.0, far[2]]),
        block([-0.1, y, -0.1], far),
        block([-0.1; 3], [0.0, far[1], far[2]]),
        block([x, -0.1, -0.1], far),
        block([-0.1; 3], [far[0], far[1], 0.0]),
        block([-0.1, -0.1, z], far),
    ]
}

fn level(objects: impl IntoIterator<Item = Object>) -> Level {
    Level { terrain: Terrain::absent(), objects: (1..).map(Id).zip(objects).collect(), ..Level::default() }
}

fn baked(level: &Level) -> Baker {
    bake_level(level, &Definitions::default(), &assets())
}

fn on_floor(baker: &Baker, x: f32, z: f32) -> f32 {
    luminance(baker.surface_light(vec3(x, 0.0, z), Vec3::Y).unwrap())
}

fn at_rest<T>(work: impl FnOnce(&ChannelLevels) -> T) -> T {
    work(&ChannelLevels { seconds: 0.0, lamps: &BTreeMap::new(), lit_lamps: None, openness: &BTreeMap::new() })
}

/// A scene and its baker, for edits.
struct Editing(SceneData, Baker);

impl Editing {
    fn new(level: &Level) -> Self {
        let mut editing = Self(SceneData::new(level, &Definitions::default(), &assets()), Baker::default());
        editing.finish();
        editing
    }

    /// Returns the lightmaps that were baked again.
    fn finish(&mut self) -> BTreeSet<LightmapKey> {
        self.0.take_changes().into_iter().for_each(|changes| self.1.apply(changes));
        self.1.finish(&mut |_| true);
        self.1.take_updates().into_iter().map(|update| update.0).collect()
    }

    fn set(&mut self, id: u32, object: Option<&Object>) -> BTreeSet<LightmapKey> {
        self.0.set_object(Id(id), object, &Definitions::default(), &assets());
        self.finish()
    }
}

#[test]
fn open_ground_gets_the_sky_and_the_sun_as_they_are_set() {
    let level = level([block([-4.0, -1.0, -4.0], [4.0, 0.0, 4.0])]);
    let environment = &level.environment;
    let sun = ridgeline_scene::light::sunlight(environment) * environment.sun_direction().y;
    let expected = ridgeline_scene::light::linear(environment.ambient) + sun;
    assert!(baked(&level).surface_light(Vec3::ZERO, Vec3::Y).unwrap().abs_diff_eq(expected, 0.012));
}

/// In a closed room all the light that walls take in is the lamp's, which fixes the mean whatever the room's shape.
#[test]
fn bounced_light_keeps_energy() {
    let (centre, range) = (Vec3::splat(2.0), 100.0);
    let baker = baked(&level(room([4.0; 3]).into_iter().chain([lamp(centre, range)])));
    let (mut direct, mut total) = (0.0, 0.0);
    for [x, z] in (0..400).map(|index| [index % 20, index / 20].map(|step| step as f32 * 0.2 + 0.1)) {
        direct += 0.5 * (centre - vec3(x, 0.0, z)).normalize().y;
        total += on_floor(&baker, x, z);
    }
    let missing = 1.0 - total * (1.0 - ALBEDO) / direct;
    assert!((0.0..0.06).contains(&missing), "{missing}");
}

#[test]
fn no_light_gets_into_a_closed_room_at_any_angle_or_on_any_floor() {
    let mut random = fastrand::Rng::with_seed(3);
    for has_terrain in [false, false, true, true] {
        let (yaw, shift) = (random.f32() * 90.0, vec3(20.0 + random.f32(), 0.0, 20.0 + random.f32()));
        let turn = glam::Quat::from_rotation_y(yaw.to_radians());
        let place = |point: Vec3| turn * point + shift;
        let walls = room([4.0, 2.5, 3.0]).into_iter().skip(1);
        let walls = walls.map(|wall| Object { position: place(wall.position), rotation: Vec3::Y * yaw, ..wall });
        let lamps = [vec3(-0.2, 0.3, 1.0), vec3(2.0, 2.7, 1.0)].map(|outside| lamp(place(outside), 10.0));
        let floor = (!has_terrain).then(|| block([12.0, -1.0, 12.0], [28.0, 0.0, 28.0]));
        let mut level = level(walls.chain(lamps).chain(floor));
        if has_terrain {
            level.terrain = Terrain::shaped(33, 33, 1.0, (0.0, 10.0), |_| 0.0);
        }
        let baker = baked(&level);
        for _ in 0..2000 {
            let point = place(vec3(0.02 + random.f32() * 3.96, 0.0, 0.02 + random.f32() * 2.96));
            let floor = match has_terrain {
                true => at_rest(|levels| baker.light().on_ground(&level.terrain, [point.x, point.z].into(), levels))
                    .map(|it| it.colour + it.sun),
                false => baker.surface_light(point, Vec3::Y),
            };
            let body = place(vec3(0.25 + random.f32() * 3.5, 0.2 + random.f32() * 2.1, 0.25 + random.f32() * 2.5));
            let probe = at_rest(|levels| baker.light().probe_at(body, None, levels)).unwrap();
            assert!(floor.unwrap().max_element() < 1e-3, "{floor:?} at {point}, yaw {yaw}, terrain {has_terrain}");
            assert!(probe.colour.max_element() + probe.sun < 2e-3, "{probe:?} at {body}, yaw {yaw}");
        }
    }
}

#[test]
fn no_seam_shows_between_brushes_or_chunks() {
    let tiles =
        (0..12).map(|index| block([index as f32 * 1.7 - 10.0, -1.0, -4.0], [index as f32 * 1.7 - 8.3, 0.0, 4.0]));
    let others = [block([-10.0, 0.0, 1.5], [10.0, 3.0, 2.0]), lamp(vec3(-1.0, 1.0, 0.0), 9.0)];
    let baker = baked(&Level {
        environment: Environment { sunlight: [0; 3], ..Default::default() },
        ..level(tiles.chain(others))
    });
    for x in (1..12).map(|index| index as f32 * 1.7 - 10.0).chain([-0.37]) {
        for z in [-2.0, 0.1, 1.3] {
            let [left, right] = [x - 0.004, x + 0.004].map(|x| on_floor(&baker, x, z));
            assert!((left - right).abs() < left * 0.04, "{left} and {right} at {x}, {z}");
        }
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads_and_from_any_camera() {
    let mut objects = room([20.0, 3.0, 5.0]);
    objects[3] = lamp(vec3(3.0, 2.0, 2.0), 8.0);
    let level = Level { terrain: Terrain::shaped(40, 40, 1.0, (-5.0, 5.0), |at| at.x * 0.02 - 1.0), ..level(objects) };
    let bytes = [(1, Vec3::ZERO), (3, Vec3::splat(30.0))].map(|(threads, eye)| {
        let mut baker = Baker::for_level(&level, &Definitions::default(), &assets());
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            while baker.progress().is_some() {
                baker.step(eye, &|| false);
            }
        });
        baker.light().write("light").unwrap()
    });
    assert!(bytes[0] == bytes[1]);
}

#[test]
fn an_edit_is_baked_only_where_it_matters_and_ends_as_a_whole_bake_does() {
    let far_room =
        room([4.0, 3.0, 4.0]).into_iter().map(|wall| Object { position: wall.position + Vec3::X * 200.0, ..wall });
    let mut level = level([lamp(vec3(1.0, 2.0, 1.0), 5.0)].into_iter().chain(room([9.0, 3.0, 4.0])).chain(far_room));
    let mut editing = Editing::new(&level);
    let all = editing.1.light().updates().count();
    assert!(editing.set(2, Some(&Object { name: "Floor".into(), ..level.objects[&Id(2)].clone() })).is_empty());

    for (id, object) in [(1, lamp(vec3(7.0, 2.0, 3.0), 5.0)), (99, block([5.0, 0.0, 1.0], [6.0, 2.5, 3.0]))] {
        let redone = editing.set(id, Some(&object));
        level.objects.insert(Id(id), object);
        let whole = baked(&level);
        assert!(!redone.is_empty() && redone.len() < all + 8, "{redone:?}");
        assert!(redone.iter().all(|key| !matches!(key, LightmapKey::Probes([x, _, _]) if *x > 3)));
        for [x, z] in [[1.0, 1.0], [4.0, 2.0], [7.0, 3.0], [8.5, 0.5]] {
            let [edited, fresh] = [&editing.1, &whole].map(|baker| on_floor(baker, x, z));
            assert!((edited - fresh).abs() < fresh * 0.1 + 0.004, "{edited} and {fresh} at {x}, {z}");
        }
    }
}

#[test]
fn closing_the_only_opening_darkens_the_far_end_of_a_hall() {
    let mut walls = room([40.0, 6.0, 6.0]);
    let end = walls.swap_remove(2);
    let mut editing = Editing::new(&level(walls));
    assert!(on_floor(&editing.1, 25.0, 3.0) > 0.002);
    editing.set(99, Some(&end));
    assert!(on_floor(&editing.1, 25.0, 3.0) < 0.0005 && on_floor(&editing.1, 1.0, 3.0) < 0.002);
}

#[test]
fn the_background_baker_comes_to_rest_and_the_next_one_reads_its_cache() {
    let (folder, level) =
        (tempfile::tempdir().unwrap(), level(room([3.0; 3]).into_iter().chain([lamp(Vec3::ONE, 5.0)])));
    let run = || {
        let (mut scene, (redraws, redrawn)) =
            (SceneData::new(&level, &Definitions::default(), &assets()), std::sync::mpsc::channel());
        let baker = BackgroundBaker::start(Some(folder.path().into()), move || _ = redraws.send(()));
        let mut updates = baker.exchange(scene.take_changes(), Vec3::ZERO);
        while baker.progress().is_some() {
            redrawn.recv().unwrap();
        }
        updates.extend(baker.exchange(scene.take_changes(), Vec3::ZERO));
        drop(baker);
        // It ends when the thread does.
        redrawn.iter().count();
        let count = updates.len();
        scene.light.apply(updates);
        (scene.light, count)
    };
    let ((first, refinements), (second, updates)) = (run(), run());
    assert!(first == second && first == *baked(&level).light());
    assert!(updates == second.updates().count() && refinements > updates);
}
