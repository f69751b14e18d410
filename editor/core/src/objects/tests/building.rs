use ridgeline_formats::{brush::shape::ShapeKind, project::object::ObjectKind};
use ridgeline_sim::walk_tester::WalkTester;

use super::{faces::FaceDrag, *};
use crate::{brushes::csg, objects::Build, tools::picking::world_bounds};

fn corners(fixture: &Fixture, id: Id) -> [Vec3; 2] {
    let bounds = world_bounds(&fixture.session, fixture.get(id));
    [bounds.min, bounds.max].map(remove_float_noise)
}

fn draw(fixture: &mut Fixture, build: &mut Build, rays: &[Ray]) -> [Vec3; 2] {
    fixture.sweep(build, &rays.iter().map(|&ray| pointer(ray)).collect::<Vec<_>>());
    corners(fixture, fixture.selected()[0])
}

#[test]
fn a_drag_builds_its_footprint_a_line_a_wall_and_a_click_a_small_block_on_top() {
    let (mut fixture, mut build) = (Fixture::new(), Build::default());
    let mut drawn = |points: &[[f32; 2]]| {
        draw(&mut fixture, &mut build, &points.iter().map(|&[x, z]| from_above(x, z)).collect::<Vec<_>>())
    };
    assert_eq!(drawn(&[[16.1, 9.9], [10.2, 14.1]]), [vec3(10.0, 0.0, 10.0), vec3(16.0, 3.0, 14.0)]);
    assert_eq!(drawn(&[[20.0, 10.0], [28.0, 10.1]]), [vec3(20.0, 0.0, 10.0), vec3(28.0, 3.0, 10.5)]);
    assert_eq!(drawn(&[[11.0, 11.0]]), [vec3(11.0, 3.0, 11.0), vec3(13.0, 6.0, 13.0)]);
    assert_eq!(fixture.session.document.history().1, 3);
}

#[test]
fn a_ramp_climbs_the_way_that_it_was_drawn() {
    let (mut fixture, mut build) = (Fixture::new(), Build::default());
    build.shape.form = ShapeKind::Ramp;
    for (along, aside) in [(Vec3::X, Vec3::Z), (Vec3::NEG_X, Vec3::Z), (Vec3::Z, Vec3::X), (Vec3::NEG_Z, Vec3::X)] {
        let at = |metres: f32, across: f32| vec3(30.0, 0.0, 30.0) + along * metres + aside * across;
        let above = |point: Vec3| from_above(point.x, point.z);
        draw(&mut fixture, &mut build, &[above(at(4.0, 0.0)), above(at(10.0, 2.0))]);
        let surface = fixture.session.raycast_point(at(8.0, 1.0).with_y(9.0), Vec3::NEG_Y, &[]).unwrap();
        assert_near(surface, at(8.0, 1.0).with_y(2.0));
    }
}

#[test]
fn shift_sets_the_height_and_a_side_view_draws_upright() {
    let (mut fixture, mut build, eye) = (Fixture::new(), Build::default(), vec3(14.0, 10.0, 40.0));
    let [start, end, top] =
        [vec3(10.0, 0.0, 10.0), vec3(14.0, 0.0, 14.0), vec3(14.0, 5.1, 14.0)].map(|it| pointer(towards(eye, it)));
    fixture.sweep(&mut build, &[start, end, Pointer { invert: true, ..top }]);
    assert_eq!((fixture.first_selected().scale, build.height), (vec3(4.0, 5.0, 4.0), 5.0));

    build.working_distance = Some(10.0);
    let rays = [vec3(30.0, 8.0, 40.0), vec3(36.0, 9.0, 40.0)].map(|origin| Ray { origin, direction: Vec3::NEG_Z });
    assert_eq!(draw(&mut fixture, &mut build, &rays), [vec3(30.0, 8.0, 25.0), vec3(36.0, 9.0, 30.0)]);
}

fn pull(fixture: &mut Fixture, from: Vec3, to: Vec3) {
    let eye = vec3(30.0, 20.0, 40.0);
    let (face, point) = faces::pick(&faces::of_selection(&fixture.session), towards(eye, from)).unwrap();
    let drag = FaceDrag::new(&fixture.session, face, point, towards(eye, from)).unwrap();
    drag.drag(&mut fixture.session, towards(eye, to), ON);
    fixture.session.document.finish();
}

#[test]
fn a_dragged_face_moves_alone_onto_the_grid_and_never_through_the_opposite_one() {
    let mut fixture = Fixture::new();
    let id =
        fixture.add(Object::shape_between(PropShape::default(), [vec3(10.0, 0.0, 10.0), vec3(14.2, 3.0, 12.0)], 1));
    fixture.select(&[id]);
    pull(&mut fixture, vec3(14.2, 1.0, 11.0), vec3(14.2, 1.0, 11.0));
    assert_eq!(fixture.session.document.history().1, 1);
    pull(&mut fixture, vec3(14.2, 1.0, 11.0), vec3(16.1, 1.0, 11.0));
    assert_eq!(corners(&fixture, id), [vec3(10.0, 0.0, 10.0), vec3(16.0, 3.0, 12.0)]);
    pull(&mut fixture, vec3(12.0, 3.0, 11.0), vec3(12.0, -4.0, 11.0));
    assert_eq!(corners(&fixture, id), [vec3(10.0, 0.0, 10.0), vec3(16.0, 0.5, 12.0)]);
}

#[test]
fn selected_faces_in_one_plane_move_together_on_zones_too() {
    let mut fixture = Fixture::new();
    let block = fixture.add_block(vec3(10.0, 0.0, 10.0), vec3(14.0, 3.0, 12.0));
    let zone = fixture.add(Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Zone, vec3(4.0, 0.0, 4.0)) });
    let lower = fixture.add_block(vec3(1.0, 0.0, 10.0), vec3(2.0, 1.0, 12.0));
    fixture.select(&[block, zone, lower]);
    pull(&mut fixture, vec3(12.0, 3.0, 11.0), vec3(12.0, 5.0, 11.0));
    assert_eq!([block, zone, lower].map(|id| fixture.get(id).scale.y), [5.0, 5.0, 1.0]);
}

#[test]
fn a_hollowed_block_with_a_carved_doorway_is_a_room_that_can_be_walked_into() {
    let mut fixture = Fixture::new();
    let block = fixture.add_block(vec3(20.0, -0.5, 20.0), vec3(28.0, 4.0, 28.0));
    fixture.select(&[block]);
    assert!(csg::hollow(&mut fixture.session, 3.0).is_err());
    csg::hollow(&mut fixture.session, 0.5).unwrap();
    fixture.session.refresh();
    assert_eq!(fixture.selected().len(), 6);
    assert_eq!(*fixture.session.document.object_index().members("Room"), fixture.session.selection);
    let (outside, inside) = (vec3(24.0, 0.0, 32.0), vec3(24.0, 0.0, 24.0));
    let can_enter = |fixture: &Fixture| WalkTester::player(fixture.session.world()).walk(outside, inside).is_ok();
    assert!(!can_enter(&fixture));
    assert!(fixture.selected().iter().all(|&id| fixture.session.world().props_penetrating(id).is_empty()));

    let cutter = fixture.add_block(vec3(23.0, 0.0, 27.0), vec3(25.0, 2.5, 29.0));
    let before = fixture.level().clone();
    fixture.select(&[cutter]);
    csg::carve(&mut fixture.session).unwrap();
    fixture.session.refresh();
    assert!(can_enter(&fixture) && !fixture.level().objects.contains_key(&cutter));
    assert_eq!(fixture.session.document.object_index().members("Room").len(), 8);
    assert_near(fixture.session.raycast_point(vec3(24.0, 1.0, 27.75), Vec3::Y, &[]).unwrap(), vec3(24.0, 2.5, 27.75));
    fixture.session.document.undo();
    assert_eq!(fixture.level(), &before);
}

#[test]
fn a_room_stretches_with_its_walls_as_thick_as_they_were() {
    let mut fixture = Fixture::new();
    let mut room = |width: f32| {
        let block = fixture.add_block(vec3(10.0, 0.0, 10.0), vec3(10.0 + width, 4.0, 16.0));
        fixture.select(&[block]);
        csg::hollow(&mut fixture.session, 0.5).unwrap();
        fixture.selected()
    };
    let (wide, narrow) = (room(9.0), room(6.0));
    pull(&mut fixture, vec3(16.0, 2.0, 13.0), vec3(19.0, 2.0, 13.0));
    let pieces = |ids: &[Id]| ids.iter().map(|&id| corners(&fixture, id)).collect::<Vec<_>>();
    assert_eq!(pieces(&narrow), pieces(&wide));
}
