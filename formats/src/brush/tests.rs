use std::f32::consts::TAU;

use glam::{DQuat, vec2, vec3};
use proptest::prelude::*;

use super::{
    shape::{PropShape, ShapeKind},
    *,
};
use crate::{
    project::{
        object::Object,
        room::{Opening, Room},
    },
    text,
};

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    let free = [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3::from);
    // Points on a grid make the coplanar and coincident cases that designers make.
    prop_oneof![free.clone(), free.prop_map(Vec3::round)]
}

fn any_brush() -> impl Strategy<Value = Brush> {
    let plain = FaceTexture::default;
    let cuboid =
        (point(3.0), point(3.0)).prop_map(move |(a, b)| Brush::cuboid(Aabb { min: a.min(b), max: a.max(b) }, &plain()));
    let hull = prop::collection::vec(point(3.0), 4..14).prop_map(move |points| Brush::around(points, &plain()));
    prop_oneof![cuboid, hull].prop_filter_map("flat", |brush| brush.ok().filter(|brush| brush.volume() > 0.2))
}

fn cube(side: f32) -> Brush {
    Brush::cuboid(Aabb { min: Vec3::ZERO, max: Vec3::splat(side) }, &FaceTexture::default()).unwrap()
}

fn volume(brushes: &[Brush]) -> f64 {
    brushes.iter().map(Brush::volume).sum()
}

/// Convex, with flat faces that close it, and the same once it has been saved and read.
#[track_caller]
fn assert_valid(brush: &Brush) {
    for (index, face) in brush.faces().iter().enumerate() {
        assert!(brush.corners().all(|corner| face.plane.height_of(corner.as_dvec3()) < 1e-3));
        assert!(brush.polygon(index).all(|corner| face.plane.height_of(corner.as_dvec3()).abs() < 1e-3));
    }
    let areas = brush.faces().iter().enumerate().map(|(index, face)| face.plane.normal * brush.geometry.area(index));
    assert!(areas.sum::<DVec3>().length() < 1e-2 && brush.volume() > 0.0);
    let stored = Brushes::from_iter([brush.clone()]);
    let read: Brushes = text::read("", text::compact(&stored).as_bytes()).unwrap();
    assert_eq!(read, stored);
    // Pulling a face of a nearly flat brush can make it kilometres wide.
    assert!((volume(&read) - brush.volume()).abs() < 0.02 + brush.volume() * 1e-3, "{}", brush.volume());
}

proptest! {
    #![proptest_config(ridgeline_test_support::seeded(256))]

    #[test]
    fn a_hull_holds_its_points_and_has_no_other_corners(points in prop::collection::vec(point(3.0), 4..40)) {
        let Ok(brush) = Brush::around(points.clone(), &FaceTexture::default()) else { return Ok(()) };
        assert_valid(&brush);
        prop_assert!(points.iter().all(|&point| brush.distance_to(point) < 1e-3));
        let again = Brush::around(brush.corners(), &FaceTexture::default()).unwrap();
        prop_assert!((again.volume() - brush.volume()).abs() < 0.02);
        for direction in points.iter().filter_map(|point| point.try_normalize()) {
            let reach = |points: &mut dyn Iterator<Item = Vec3>| points.map(|it| it.dot(direction)).fold(f32::MIN, f32::max);
            prop_assert!(reach(&mut brush.corners()) < reach(&mut points.iter().copied()) + 0.01);
        }
    }

    #[test]
    fn the_two_sides_of_a_clip_make_up_the_whole(brush in any_brush(), on in point(2.0), normal in point(2.0)) {
        let plane = Plane::through(on, normal);
        let halves = [plane, plane.flipped()].map(|plane| brush.clipped(plane, &FaceTexture::default()));
        let halves = Vec::from_iter(halves.into_iter().flatten());
        halves.iter().for_each(assert_valid);
        prop_assert!((volume(&halves) - brush.volume()).abs() < 0.05);
        prop_assert!((Brush::merge(&halves).unwrap().volume() - brush.volume()).abs() < 0.05);
    }

    #[test]
    fn subtracting_leaves_just_what_the_cutter_does_not_hold(
        brush in any_brush(), cutter in any_brush(), probes in prop::collection::vec(point(3.0), 60),
    ) {
        let pieces = brush.subtract(&cutter).unwrap_or(vec![brush.clone()]);
        pieces.iter().for_each(assert_valid);
        let taken = brush.intersection(&cutter).map_or(0.0, |both| both.volume());
        prop_assert!((volume(&pieces) + taken - brush.volume()).abs() < 0.1);
        for probe in probes {
            let holders = |margin: f32| pieces.iter().filter(|piece| piece.distance_to(probe) < margin).count();
            let (inside, cut) = (brush.distance_to(probe), cutter.distance_to(probe));
            prop_assert!(holders(-0.01) <= usize::from(inside < 0.0 && cut > 0.0));
            prop_assert!(holders(0.01) >= usize::from(inside < -0.01 && cut > 0.01));
        }
    }

    #[test]
    fn hollowing_leaves_walls_of_the_thickness_asked_for(brush in any_brush(), thickness in 0.05_f32..0.6) {
        let Ok(walls) = brush.hollow(thickness) else { return Ok(()) };
        walls.iter().for_each(assert_valid);
        prop_assert!((volume(&walls) + brush.grown(-thickness).unwrap().volume() - brush.volume()).abs() < 0.05);
    }

    #[test]
    fn no_run_of_edits_makes_an_invalid_brush(
        mut brush in any_brush(), edits in prop::collection::vec((0..5_u8, any::<prop::sample::Index>(), point(2.0)), 1..8),
    ) {
        for (kind, which, by) in edits {
            let (face, edges) = (which.index(brush.faces().len()), brush.edges());
            let corner = which.index(brush.corners().len());
            let edited = match kind {
                0 => brush.with_face_moved(face, by.x),
                1 => brush.extruded(face, by.x),
                2 => brush.with_corners_moved(&[corner], by).inspect(|moved| {
                    assert!(moved.distance_to(brush.corner(corner) + by).abs() < 2e-3);
                }),
                3 => brush.with_corners_moved(&edges[which.index(edges.len())], by),
                _ => brush.clipped(Plane::through(brush.bounds().centre(), by), &FaceTexture::default()),
            };
            brush = edited.unwrap_or(brush);
            assert_valid(&brush);
        }
    }

    #[test]
    fn a_locked_texture_goes_with_a_brush_that_is_turned_or_mirrored(
        mut brush in any_brush(), turn in point(3.0), shift in point(50.0), mirrors: bool,
    ) {
        for (_, texture) in brush.textures_mut() {
            *texture = FaceTexture { locked: true, turn: 30.0, shift: vec2(0.25, 0.5), ..FaceTexture::tiled("", 3.0) };
        }
        let (scale, turn) = (DVec3::new(if mirrors { -1.0 } else { 1.0 }, 1.0, 1.0), DQuat::from_scaled_axis(turn.as_dvec3()));
        let moved = brush.transformed(&DAffine3::from_scale_rotation_translation(scale, turn, shift.as_dvec3()));
        assert_valid(&moved);
        prop_assert!((moved.volume() - brush.volume()).abs() < 1e-3);
        for (index, (before, after)) in brush.faces().iter().zip(moved.faces()).enumerate() {
            for &corner in brush.corners_of(index) {
                let slide = after.uv(moved.corner(corner)) - before.uv(brush.corner(corner));
                prop_assert!((slide - slide.round()).length() < 1e-3);
            }
        }
    }

    #[test]
    fn an_object_gives_back_the_brushes_that_it_was_given(brush in any_brush(), rotation in point(180.0), far in point(3000.0)) {
        let brush = brush.transformed(&DAffine3::from_translation(far.as_dvec3()));
        let object = Object { rotation, ..Object::shape(PropShape::default(), Vec3::ZERO, Vec3::splat(3.0)) };
        let kept = &object.with_brushes(std::slice::from_ref(&brush)).unwrap().brushes()[0];
        prop_assert!(brush.corners().all(|corner| kept.distance_to(corner).abs() < 2e-3));
        prop_assert!((kept.volume() - brush.volume()).abs() < 0.02);
    }

    #[test]
    fn a_room_of_any_outline_is_sealed_but_for_its_openings(radii in prop::collection::vec(3.0_f32..8.0, 5..12), is_reversed: bool) {
        let angle = |index: usize| index as f32 / radii.len() as f32 * if is_reversed { -TAU } else { TAU };
        let outline = Vec::from_iter(radii.iter().enumerate().map(|(index, radius)| Vec2::from_angle(angle(index)) * radius));
        let mut room = Room { outline, ..Room::default() };
        room.style.trim = Some(FaceTexture::default());
        let escapes = |room: &Room, towards: Vec3| room.brushes().iter().all(|brush| brush.raycast(Vec3::Y, towards).is_none());
        let brushes = room.brushes();
        for step in 0..200 {
            let towards = Vec2::from_angle(step as f32 * 2.4).extend((step as f32 - 100.0) / 90.0);
            prop_assert!(brushes.iter().any(|brush| brush.raycast(Vec3::Y, vec3(towards.x, towards.z, towards.y)).is_some()));
        }
        let wall = room.walls()[0];
        let at = wall.from.midpoint(wall.to);
        room.openings.push(Opening { at, arched: true, ..Opening::default() });
        room.brushes().iter().for_each(assert_valid);
        let from = at - wall.outwards * 0.5;
        let through = |brush: &Brush| brush.raycast(vec3(from.x, 1.0, from.y), vec3(wall.outwards.x, 0.0, wall.outwards.y));
        prop_assert!(room.brushes().iter().filter_map(through).all(|(distance, _)| distance > 0.5));
        prop_assert!(!escapes(&room, Vec3::Y) && !escapes(&room, Vec3::NEG_Y));
    }
}

#[test]
fn planes_that_enclose_nothing_are_refused_with_the_cause() {
    let mut faces = cube(2.0).faces().to_vec();
    assert_eq!(cube(2.0).with_face_moved(1, -2.0), Err(BrushError::Empty));
    assert_eq!(cube(2.0).with_corners_moved(&[0], Vec3::ONE - cube(2.0).corner(0)), Err(BrushError::Concave));
    faces.pop();
    assert_eq!(Brush::new(faces, Contents::Solid), Err(BrushError::Open));
    let error = text::read::<Brushes>("level.ron", b"[(faces: [(plane: (0, 1, 0, 1))])]").unwrap_err();
    assert!(error.to_string().contains("don't close it"), "{error}");
}

#[test]
fn a_doorway_leaves_three_pieces_of_a_wall_and_a_hollow_cube_six() {
    let between = |min, max| Brush::cuboid(Aabb { min, max }, &FaceTexture::default()).unwrap();
    let wall = between(Vec3::ZERO, vec3(6.0, 3.0, 0.5));
    let pieces = wall.subtract(&between(vec3(2.0, -1.0, -1.0), vec3(4.0, 2.0, 1.0))).unwrap();
    assert_eq!(Vec::from_iter(pieces.iter().map(|piece| piece.bounds().size().y)), [3.0, 3.0, 1.0]);
    assert_eq!(cube(4.0).hollow(0.5).unwrap().len(), 6);
    assert_eq!(wall.subtract(&between(vec3(6.0, 0.0, 0.0), vec3(8.0, 3.0, 0.5))), None);
}

#[test]
fn every_shape_keeps_within_its_box_at_any_size_and_has_the_volume_of_its_form() {
    let share = |form, size| {
        let brushes = PropShape::new(form, "").brushes(size);
        brushes.iter().for_each(assert_valid);
        let bounds = brushes.iter().map(Brush::bounds).reduce(Aabb::union).unwrap();
        assert!(bounds.min.cmpge(Aabb::UNIT.min - 1e-4).all() && bounds.max.cmple(Aabb::UNIT.max + 1e-4).all());
        volume(&brushes)
    };
    for size in [Vec3::splat(0.001), Vec3::splat(1e5), vec3(0.1, 40.0, 900.0)] {
        assert!(ShapeKind::ALL.into_iter().all(|form| share(form, size) > 0.0));
    }
    let shares = [ShapeKind::Block, ShapeKind::Ramp, ShapeKind::STAIRS, ShapeKind::CYLINDER, ShapeKind::ARCH];
    assert_eq!(shares.map(|form| (share(form, Vec3::splat(4.0)) * 100.0).round()), [100.0, 50.0, 53.0, 77.0, 41.0]);
}

#[test]
fn a_fitted_texture_covers_its_face_once() {
    let (brush, mut texture) =
        (cube(3.0).transformed(&DAffine3::from_translation(DVec3::splat(7.3))), FaceTexture::default());
    texture.fit(Vec3::Z, brush.polygon(5), Vec2::ONE);
    let top_left = texture.uv(Vec3::Z, vec3(7.3, 10.3, 10.3));
    assert!(top_left.abs_diff_eq(top_left.round(), 1e-4));
    assert!((texture.uv(Vec3::Z, vec3(10.3, 7.3, 10.3)) - top_left).abs_diff_eq(Vec2::ONE, 1e-4));
}
