use std::sync::Arc;

use glam::{Vec3Swizzles, vec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, FaceKind, FaceTexture},
    io::source::Files,
    project::{
        Definitions, Terrain,
        atmosphere::{Decal, Emitter, EmitterPreset, WeatherKind},
    },
};

use super::*;
use crate::{
    audio::Acoustics,
    render::{Camera, Sprite, SpriteFacing},
};

const EYE: Vec3 = vec3(32.0, 1.6, 32.0);

struct Place {
    level: Level,
    assets: Assets,
    world: World,
    atmosphere: Atmosphere,
}

impl Place {
    /// On flat ground at zero.
    fn new(objects: impl IntoIterator<Item = Object>, weather: Option<WeatherKind>) -> Self {
        let terrain = Terrain::shaped(65, 65, 1.0, (0.0, 10.0), |_| 0.0);
        let mut level = Level { terrain, objects: (1..).map(Id).zip(objects).collect(), ..Level::default() };
        level.environment.weather = weather.map(|kind| Weather { kind, amount: 1.0, sound: Some("rain".into()) });
        let assets = Assets::new(Arc::new(Files::new()), Default::default());
        let (world, atmosphere) =
            (World::new(&level, &Definitions::default(), &assets), Atmosphere::new(&level, &assets));
        Self { level, assets, world, atmosphere }
    }

    fn set(&mut self, id: u32, object: Option<Object>) {
        self.world.set_object(Id(id), object.as_ref(), &self.assets);
        self.atmosphere.set_object(Id(id), object.as_ref(), &self.world, &self.assets);
    }

    /// Looking along -Z.
    fn sprites(&self, position: Vec3, seconds: f32) -> Vec<Sprite> {
        let mut view = FrameView {
            camera: Camera { position, pitch: 0.0, yaw: 0.0, ..Camera::default() },
            seconds,
            ..FrameView::default()
        };
        self.atmosphere.draw(&mut view, &self.world, &|_| true);
        view.sprites
    }

    fn decal_corners(&self) -> Vec<(Vec3, glam::Vec2)> {
        let corners = |sprite: Sprite| {
            let SpriteFacing::Triangle { corners, uvs } = sprite.facing else { panic!("it is no decal") };
            corners.into_iter().zip(uvs)
        };
        self.sprites(EYE, 0.0).into_iter().flat_map(corners).collect()
    }

    fn heard(&self, ear: Vec3) -> (Vec<PlacedLoop>, Acoustics) {
        match self.atmosphere.heard(&self.world, ear, &|_| true) {
            [AudioCommand::SetPlacedLoops(loops), AudioCommand::SetAcoustics(acoustics)] => (loops, acoustics),
            other => panic!("{other:?}"),
        }
    }
}

fn block(min: Vec3, max: Vec3, kind: FaceKind) -> Object {
    Object::from_brushes(&[Brush::cuboid(Aabb { min, max }, &FaceTexture { kind, ..FaceTexture::default() }).unwrap()])
        .unwrap()
}

/// Round the eye, with walls 10 cm thick.
fn room(half: f32, height: f32, roof: FaceKind) -> Vec<Object> {
    let (min, max) = ((EYE - half).with_y(0.0), (EYE + half).with_y(height));
    let walls = [
        (min, max.with_x(min.x + 0.1)),
        (min, max.with_z(min.z + 0.1)),
        (min.with_x(max.x - 0.1), max),
        (min.with_z(max.z - 0.1), max),
    ];
    let walls = walls.into_iter().map(|(min, max)| block(min, max, FaceKind::Textured));
    walls.chain([block(min.with_y(height), max + Vec3::Y * 0.1, roof)]).collect()
}

fn centres(sprites: &[Sprite]) -> Vec<Vec3> {
    sprites.iter().map(|sprite| sprite.centre).collect()
}

#[test]
fn each_preset_keeps_near_its_box_and_depends_only_on_the_time() {
    for preset in EmitterPreset::ALL {
        let emitter = Object::emitter(preset, vec3(32.0, 0.0, 22.0));
        let place = Place::new([emitter.clone()], None);
        let [first, later, again] = [7.0, 7.1, 7.0].map(|seconds| place.sprites(EYE, seconds));
        assert!(
            first.len() > 8 && centres(&first) == centres(&again) && centres(&first) != centres(&later),
            "{preset:?}"
        );
        assert!(
            first.iter().all(|it| it.centre.distance(emitter.position) < emitter.scale.length() * 3.0),
            "{preset:?}"
        );
        let glows = matches!(preset, EmitterPreset::Fire | EmitterPreset::Sparks);
        assert!(first.iter().all(|sprite| sprite.is_lit != glows), "{preset:?}");
        assert!(
            place.sprites(vec3(32.0, 1.6, 600.0), 7.0).is_empty() && place.sprites(EYE.with_z(5.0), 7.0).is_empty()
        );
    }
}

#[test]
fn a_crowd_of_emitters_has_a_bounded_cost_and_the_nearest_is_drawn() {
    let huge = |number: u32| Object {
        kind: ObjectKind::Emitter(Emitter { amount: [f32::NAN, 1e30][number as usize % 2], ..Emitter::default() }),
        scale: vec3(1e5, 3.0, 1.0),
        ..Object::emitter(EmitterPreset::Fire, vec3(32.0, 0.0, 5.0))
    };
    let usual = |number: u32| Object::emitter(EmitterPreset::Fire, vec3(32.0, 0.0, 10.0 + number as f32 * 0.03));
    assert_eq!(Place::new((0..30).map(huge), None).sprites(EYE, 1.0).len(), MAX_PARTICLES);
    let sprites = Place::new((0..500).map(usual), None).sprites(EYE, 1.0);
    assert!(sprites.len() == MAX_PARTICLES && sprites.iter().all(|sprite| sprite.centre.z > 21.0));
}

#[test]
fn rain_and_snow_stay_out_of_a_room_and_fall_outside_it() {
    for kind in [WeatherKind::Rain, WeatherKind::Snow] {
        let place = Place::new(room(3.0, 3.0, FaceKind::Textured), Some(kind));
        let fallen = Vec::from_iter((0..20).flat_map(|step| centres(&place.sprites(EYE, step as f32 * 0.37))));
        let is_within = |at: &Vec3| (at.xz() - EYE.xz()).abs().max_element() < 2.9;
        let mut on_map = fallen.iter().filter(|at| at.xz().min_element() > 1.0 && at.xz().max_element() < 63.0);
        assert!(on_map.all(|at| at.y > if is_within(at) { 3.1 } else { 0.0 }), "{kind:?}");
        assert!(fallen.iter().filter(|at| at.y < 2.0).count() > 500, "{kind:?}");
    }
}

#[test]
fn rain_passes_sky_and_a_roof_that_is_taken_away_and_splashes_where_it_lands() {
    let splashes_inside = |place: &Place| {
        let sprites = (0..10).flat_map(|step| place.sprites(EYE, step as f32 * 0.37));
        let splashes = sprites.filter(|it| matches!(it.facing, SpriteFacing::Surface { .. }) && it.centre.y < 0.05);
        splashes.filter(|it| it.centre.distance(EYE) < 4.5).count()
    };
    assert!(splashes_inside(&Place::new(room(5.0, 3.0, FaceKind::Sky), Some(WeatherKind::Rain))) > 10);
    let mut place = Place::new(room(5.0, 3.0, FaceKind::Textured), Some(WeatherKind::Rain));
    assert_eq!(splashes_inside(&place), 0);
    place.set(5, None);
    assert!(splashes_inside(&place) > 10);
}

#[test]
fn a_column_of_weather_casts_its_ray_once() {
    let (mut columns, weather, mut rays) = (Columns::default(), Weather::default(), Vec::new());
    for frame in 0..60 {
        let camera = Camera { position: EYE - Vec3::Z * frame as f32 * 0.1, ..Camera::default() };
        let sight = FieldOfView::of(&FrameView { camera, ..FrameView::default() });
        columns.draw(&mut Vec::new(), &weather, &sight, frame as f32 / 60.0, &mut |at| {
            rays.push(at.to_array().map(f32::to_bits));
            None
        });
    }
    assert!(rays.len() > 500 && rays.len() == std::collections::BTreeSet::from_iter(&rays).len());
}

#[test]
fn a_decal_is_upright_on_its_wall_is_cut_at_the_edge_and_follows_edits() {
    let wall = |right: f32| block(vec3(28.0, 0.0, 27.9), vec3(right, 3.0, 28.0), FaceKind::Textured);
    let decal = Object::new(ObjectKind::Decal(Decal::default()), vec3(32.0, 1.5, 28.0));
    let decal = Object { rotation: Vec3::Y * 180.0, scale: vec3(2.0, 1.0, 1.0), ..decal };
    let mut place = Place::new([wall(32.5), decal], None);
    let bounds = |place: &Place| Aabb::from_points(place.decal_corners().into_iter().map(|(corner, _)| corner));
    let Aabb { min, max } = bounds(&place).unwrap();
    assert!(
        min.abs_diff_eq(vec3(31.0, 1.0, 28.0), 0.02) && max.abs_diff_eq(vec3(32.5, 2.0, 28.0), 0.02) && min.z > 28.0
    );
    for (corner, uv) in place.decal_corners() {
        assert!(uv.abs_diff_eq((corner.xy() - min.xy()) / glam::vec2(2.0, 1.0), 0.01), "{corner} {uv}");
    }
    place.set(1, Some(wall(40.0)));
    assert!((bounds(&place).unwrap().max.x - 33.0).abs() < 0.02);
    place.set(1, None);
    assert_eq!(bounds(&place), None);
}

#[test]
fn a_decal_follows_the_ground_and_leaves_out_its_holes() {
    let decal = Object::new(ObjectKind::Decal(Decal::default()), vec3(32.0, 0.3, 26.0));
    let mut place = Place::new([Object { rotation: Vec3::X * 90.0, scale: Vec3::splat(4.0), ..decal }], None);
    assert!(!place.decal_corners().is_empty());
    place.level.terrain = Terrain::shaped(65, 65, 1.0, (0.0, 10.0), |at| 0.3 + 0.15 * at.y.sin());
    (20..32).for_each(|z| place.level.terrain.holes.set(33, z, 255));
    place.world.set_terrain(&place.level.terrain, None);
    place.atmosphere.terrain_changed();
    let corners = place.decal_corners();
    let height = |at: Vec3| at.y - place.level.terrain.height_at(at.x, at.z);
    assert!(corners.len() > 30 && corners.iter().all(|&(at, _)| (0.0..0.02).contains(&height(at)) && at.x < 33.01));
}

#[test]
fn a_room_echoes_and_dulls_the_rain_and_a_hall_echoes_more() {
    let heard = |objects| Place::new(objects, Some(WeatherKind::Rain)).heard(EYE);
    let [(outside, field), (_, yard), (inside, cell), (_, hall)] = [
        Vec::new(),
        room(6.0, 4.0, FaceKind::Sky),
        room(2.0, 2.6, FaceKind::Textured),
        room(14.0, 9.0, FaceKind::Textured),
    ]
    .map(heard);
    assert_eq!([field.echo, field.shelter, yard.echo, yard.shelter], [0.0; 4]);
    assert!(cell.echo > 0.1 && hall.echo > cell.echo && hall.size > cell.size * 1.5, "{cell:?} {hall:?}");
    assert!(cell.shelter > 0.9 && (0.3..0.7).contains(&(inside[0].volume / outside[0].volume)));
}

#[test]
fn a_sound_is_heard_within_its_range() {
    let sound = LoopingSound { sound: "hum".into(), range: 10.0, volume: 7.0, switchable: false };
    let place = Place::new([Object::new(ObjectKind::Sound(sound), EYE)], None);
    let hum = PlacedLoop { id: Id(1), sound: "hum".into(), volume: 1.0, source: Some((EYE, 10.0)) };
    assert_eq!([9.0, 11.0].map(|metres| place.heard(EYE + Vec3::X * metres).0), [vec![hum], vec![]]);
}

#[test]
fn none_of_it_is_in_the_levels_hash() {
    let kinds = [
        ObjectKind::Emitter(Emitter::default()),
        ObjectKind::Decal(Decal::default()),
        ObjectKind::Sound(LoopingSound::default()),
    ];
    let dressed = Place::new(kinds.map(|kind| Object::new(kind, EYE)), Some(WeatherKind::Snow));
    assert_eq!(dressed.world.content_hash(), Place::new([], None).world.content_hash());
}
