use glam::Quat;
use ridgeline_formats::project::waypoint::Waypoint;

use super::{transform::TransformDrag, *};
use crate::document::Gesture;

fn grab(fixture: &mut Fixture, ids: &[Id]) -> TransformDrag {
    fixture.select(ids);
    TransformDrag::new(&fixture.session, Gesture::new("Move")).unwrap()
}

#[test]
fn a_snapped_move_lands_on_the_grid_along_its_own_axis_and_keeps_the_selection_rigid() {
    let mut fixture = Fixture::new();
    let large = fixture.add(Object { scale: Vec3::splat(2.0), fixed: true, ..crate_at(vec3(10.13, 1.0, 20.13)) });
    let small = fixture.add_crate(15.0, 20.0);
    let grab = grab(&mut fixture, &[large, small]);
    (0..100).for_each(|step| grab.move_by(&mut fixture.session, Vec3::X * step as f32 * 0.02, ON));
    assert_eq!(fixture.get(large).position, vec3(12.0, 1.0, 20.13));
    assert_eq!(fixture.get(small).position, vec3(16.87, 0.0, 20.0));
    fixture.session.document.finish();
    assert_eq!(fixture.session.document.history().1, 3);
}

#[test]
fn a_shape_snaps_by_its_corner_and_a_turned_object_along_its_own_axes() {
    let mut fixture = Fixture::new();
    let wall = fixture.add_block(vec3(10.0, 0.0, 10.0), vec3(10.5, 3.0, 14.0));
    grab(&mut fixture, &[wall]).move_by(&mut fixture.session, Vec3::X * 1.1, ON);
    assert_eq!(fixture.get(wall).position.x, 11.25);
    let turned = fixture.add(Object { rotation: Vec3::Y * 30.0, ..crate_at(vec3(30.0, 0.0, 30.0)) });
    let along = fixture.get(turned).orientation() * Vec3::X;
    grab(&mut fixture, &[turned]).move_along_local_axes(&mut fixture.session, along * 2.1, ON);
    assert_near(fixture.get(turned).position, vec3(30.0, 0.0, 30.0) + along * 2.0);
}

#[test]
fn many_objects_turn_and_scale_about_one_pivot_and_four_quarter_turns_change_nothing() {
    let mut fixture = Fixture::new();
    let ids = [10.0, 14.0].map(|x| fixture.add_block(vec3(x, 0.0, 19.0), vec3(x + 1.0, 1.0, 21.0)));
    let before = fixture.level().clone();
    fixture.select(&ids);
    transform::rotate(&mut fixture.session, 90.0);
    assert_eq!((fixture.get(ids[0]).position, fixture.get(ids[0]).rotation), (vec3(12.5, 0.0, 22.0), Vec3::Y * 90.0));
    (0..3).for_each(|_| transform::rotate(&mut fixture.session, 90.0));
    assert_eq!(fixture.level(), &before);

    grab(&mut fixture, &ids).scale_by(&mut fixture.session, vec3(2.0, 3.0, 1.0));
    assert_eq!((fixture.get(ids[1]).position.x, fixture.get(ids[1]).scale), (16.5, vec3(2.0, 3.0, 2.0)));
    fixture.session.document.cancel();
    grab(&mut fixture, &ids).rotate_by(&mut fixture.session, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    assert_eq!((fixture.get(ids[1]).position, fixture.get(ids[1]).rotation), (vec3(12.5, 2.0, 20.0), Vec3::Z * 90.0));
}

#[test]
fn a_stack_follows_a_slope_as_it_is_moved_while_a_building_stays_level() {
    let mut fixture = Fixture::new();
    fixture.slope();
    let [below, above] = [2.0, 4.0].map(|y| fixture.add(crate_at(vec3(8.0, y, 20.0))));
    grab(&mut fixture, &[below, above]).move_by(&mut fixture.session, Vec3::X * 8.0, OFF);
    assert_near(fixture.get(above).position, vec3(16.0, 6.0, 20.0));
    let floor = fixture.add_block(vec3(14.0, 3.0, 18.0), vec3(18.0, 4.0, 22.0));
    grab(&mut fixture, &[below, floor]).move_by(&mut fixture.session, Vec3::X * 8.0, OFF);
    assert_near(fixture.get(below).position, vec3(24.0, 4.0, 20.0));
}

#[test]
fn a_dragged_crate_stands_on_what_it_is_dragged_over_and_a_block_slides_level() {
    let mut fixture = Fixture::new();
    let (load, table) = (fixture.add_crate(10.0, 10.0), fixture.add_block(vec3(20.0, 0.0, 8.0), vec3(26.0, 1.5, 12.0)));
    let held = grab(&mut fixture, &[load]);
    let carry = DirectDrag::new(&fixture.session, held, from_above(10.5, 10.0), vec3(10.5, 2.0, 10.0));
    for (x, y) in [(23.0, 1.5), (30.0, 0.0)] {
        carry.drag(&mut fixture.session, from_above(x + 0.6, 10.0), ON);
        fixture.session.refresh();
        assert_near(fixture.get(load).position, vec3(x, y, 10.0));
    }
    let held = grab(&mut fixture, &[table]);
    let carry = DirectDrag::new(&fixture.session, held, from_above(23.0, 10.0), vec3(23.0, 1.5, 10.0));
    carry.drag(&mut fixture.session, from_above(30.1, 10.0), ON);
    assert_eq!(fixture.get(table).position, vec3(30.0, 0.0, 10.0));
}

#[test]
fn a_dropped_stack_stays_a_stack_a_group_falls_as_one_and_what_is_buried_rises() {
    let mut fixture = Fixture::new();
    fixture.add_block(vec3(8.0, 0.0, 8.0), vec3(12.0, 1.0, 12.0));
    let stack = [5.0, 9.0].map(|y| fixture.add(crate_at(vec3(10.0, y, 10.0))));
    let pair = [4.0, 7.0].map(|y| fixture.add(Object { group: "Pair".into(), ..crate_at(vec3(30.0, y, 10.0)) }));
    let buried = fixture.add(crate_at(vec3(40.0, -5.0, 10.0)));
    let ids = [stack[0], stack[1], pair[0], pair[1], buried];
    fixture.select(&ids);
    transform::drop_to_surface(&mut fixture.session);
    assert_eq!(ids.map(|id| (fixture.get(id).position.y * 10.0).round()), [10.0, 30.0, 0.0, 30.0, 0.0]);
}

#[test]
fn nudging_goes_by_squares_aligning_finds_the_grid_and_neither_moves_what_is_locked() {
    let mut fixture = Fixture::new();
    let (free, locked) = (fixture.add_crate(10.2, 10.3), fixture.add(Object { locked: true, ..crate_at(Vec3::ONE) }));
    fixture.select(&[free, locked]);
    transform::align_to_grid(&mut fixture.session, OFF);
    transform::nudge(&mut fixture.session, vec3(0.3, 0.0, -0.9), ON);
    copy_paste::delete(&mut fixture.session);
    fixture.session.document.undo();
    assert_eq!([free, locked].map(|id| fixture.get(id).position), [vec3(10.0, 0.0, 10.0), Vec3::ONE]);
}

#[test]
fn moving_one_object_among_many_touches_only_it_and_leaves_the_list_alone() {
    let mut fixture = Fixture::new();
    let nth_crate = |index: u16| crate_at(vec3(f32::from(index % 60), 0.0, f32::from(index / 60)));
    let ids: Vec<Id> =
        fixture.session.document.step("Add", |edit| (0..3000).map(|it| edit.add_object(nth_crate(it))).collect());
    fixture.session.refresh();
    let mut tree = outliner::ObjectTree::default();
    assert!(tree.update(&fixture.session.document, "", |_| "Crate".into()));
    grab(&mut fixture, &ids[7..8]).move_by(&mut fixture.session, Vec3::X * 3.0, ON);
    fixture.session.document.finish();
    assert_eq!(fixture.session.refresh().objects, [ids[7]].into());
    assert!(!tree.update(&fixture.session.document, "", |_| unreachable!()));
}

#[test]
fn all_that_follows_the_ground_keeps_its_height_above_it_and_what_is_fixed_does_not() {
    let mut fixture = Fixture::new();
    fixture.slope();
    let hovering = fixture.add(crate_at(vec3(8.0, 3.0, 20.0)));
    let fixed = fixture.add(Object { fixed: true, ..crate_at(vec3(8.0, 2.0, 40.0)) });
    let [free, pinned] = [false, true].map(|fixed| {
        let waypoint = Waypoint { position: vec3(8.0, 2.2, 10.0), fixed, ..Waypoint::default() };
        fixture.session.document.step("Add", |edit| edit.add_waypoint(waypoint))
    });
    let ids = [hovering, fixed, free, pinned];
    let heights = |fixture: &Fixture| ids.map(|id| (fixture.session.document.position(id).unwrap().y * 10.0).round());
    grab(&mut fixture, &ids).move_by(&mut fixture.session, Vec3::X * 8.0, OFF);
    assert_eq!(heights(&fixture), [50.0, 20.0, 42.0, 22.0]);
    fixture.select(&[hovering]);
    (0..4).for_each(|_| transform::nudge(&mut fixture.session, Vec3::X, Snap { metres: 1.0, ..ON }));
    assert_eq!(heights(&fixture)[0], 60.0);
}

#[test]
fn a_stack_on_a_table_stays_level_until_it_is_moved_off() {
    let mut fixture = Fixture::new();
    fixture.slope();
    fixture.add_block(vec3(4.0, 0.0, 18.0), vec3(14.0, 5.0, 22.0));
    let stack = [5.0, 7.0].map(|y| fixture.add(crate_at(vec3(8.0, y, 20.0))));
    let held = grab(&mut fixture, &stack);
    for (shift, heights) in [(Vec3::X * 4.0, [5.0, 7.0]), (Vec3::Z * 9.0, [2.0, 4.0]), (Vec3::X * 24.0, [8.0, 10.0])] {
        held.move_by(&mut fixture.session, shift, OFF);
        assert_eq!(stack.map(|id| (fixture.get(id).position.y * 10.0).round() / 10.0), heights);
    }
}
