use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use ridgeline_formats::{
    brush::shape::{PropShape, ShapeKind},
    project::{
        Id, Terrain,
        object::{Breakable, DoorMotion, Object, ObjectKind},
    },
};
use ridgeline_sim::{PathSearch, walk_tester::WalkTester};

use super::{DEFAULT_FILL_SPACING, Fill, FillError};
use crate::{
    fixture::Fixture,
    waypoints::{PaintWaypoints, PathPreview},
};

fn shape(form: ShapeKind, min: Vec3, max: Vec3) -> Object {
    Object::shape_between(PropShape::new(form, ""), [min, max], 0)
}

fn block(fixture: &mut Fixture, min: Vec3, max: Vec3) -> Id {
    fixture.add(shape(ShapeKind::Block, min, max))
}

fn fill(fixture: &mut Fixture, area: Option<[Vec2; 2]>) -> (usize, usize) {
    let fill = Fill::new(fixture.level(), fixture.session.world().clone(), area, DEFAULT_FILL_SPACING);
    let filling = fill.plan(&|_| true).unwrap();
    filling.apply(&mut fixture.session.document);
    fixture.session.refresh();
    let (level, mut tester) = (fixture.level(), WalkTester::typical_enemy(fixture.session.world()));
    for link in level.links.values() {
        let (from, to) = (level.waypoints[&link.from].position, level.waypoints[&link.to].position);
        assert_eq!((tester.walk(from, to), tester.walk(to, from)), (Ok(()), Ok(())), "{from} {to}");
    }
    filling.counts()
}

#[track_caller]
fn metres(fixture: &Fixture, from: Vec3, to: Vec3) -> f32 {
    let path = PathPreview::new(fixture.session.world(), from, to, &mut PathSearch::default());
    assert!(path.is_complete, "{from} {to}: {path:?}");
    path.metres()
}

/// The manual shows these names, so they must keep working.
#[test]
fn a_program_can_shape_a_terrain_and_fill_it() {
    let mut fixture = Fixture::new();
    fixture.set_terrain(Terrain::shaped(65, 65, 1.0, (-64.0, 256.0), |place| place.x * 0.1));
    let (mut level, world) = (fixture.level().clone(), fixture.session.world().clone());
    crate::waypoints::Fill::new(&level, world, None, 8.0).plan(&|_| true).unwrap().add_to(&mut level);
    assert_eq!(level.waypoints.len(), 8 * 8);
    assert_eq!(level.links.len(), fill(&mut fixture, None).1);
    assert!(level.links.values().all(|link| [link.from, link.to].iter().all(|end| level.waypoints.contains_key(end))));
}

#[test]
fn long_paths_over_open_ground_are_nearly_straight() {
    let mut fixture = Fixture::new();
    fixture.set_terrain(Terrain { cell: 3.0, ..Terrain::default() });
    assert_eq!(fill(&mut fixture, None).0, 24 * 24);
    let (mut walked, mut straight) = (0.0, 0.0);
    for step in 0..40u8 {
        let out = Vec2::from_angle(f32::from(step) * 0.157) * 80.0;
        let [from, to] = [out, -out].map(|out| vec3(96.0 + out.x, 0.0, 96.0 + out.y));
        (walked, straight) = (walked + metres(&fixture, from, to), straight + from.distance(to));
    }
    assert!(walked / straight < 1.03, "{}", walked / straight);
}

#[test]
fn a_fill_leads_through_a_door_into_a_closet_and_up_a_ramp_but_not_onto_roofs() {
    let mut fixture = Fixture::new();
    // A closet between the points of the lattice, with a narrow door in its south wall.
    for (min, max) in [
        ([20.0, 20.0], [20.3, 24.0]),
        ([23.7, 20.0], [24.0, 24.0]),
        ([20.0, 20.0], [24.0, 20.3]),
        ([20.0, 23.7], [22.4, 24.0]),
    ] {
        block(&mut fixture, vec3(min[0], 0.0, min[1]), vec3(max[0], 3.0, max[1]));
    }
    let mut door = shape(ShapeKind::Block, vec3(22.4, 0.0, 23.8), vec3(23.7, 3.0, 23.9));
    let ObjectKind::Prop(prop) = &mut door.kind else { unreachable!() };
    prop.motion = Some(DoorMotion { slide: Vec3::Y * 3.0, ..DoorMotion::default() }.into());
    fixture.add(door);
    block(&mut fixture, vec3(19.0, 3.0, 19.0), vec3(28.0, 3.2, 28.0));
    // A deck on the far side of a ramp, with room to walk under it.
    fixture.add(shape(ShapeKind::Ramp, vec3(44.0, 0.0, 20.0), vec3(45.6, 3.0, 28.0)));
    block(&mut fixture, vec3(38.0, 2.8, 8.0), vec3(48.0, 3.0, 20.0));
    fill(&mut fixture, None);

    assert!((8.0..16.0).contains(&metres(&fixture, vec3(18.0, 0.0, 21.0), vec3(21.0, 0.0, 21.0))));
    assert!((35.0..55.0).contains(&metres(&fixture, vec3(40.0, 0.0, 10.0), vec3(40.0, 3.0, 10.0))));
    let on_roof = |at: Vec3| at.y > 3.1 && at.xz().distance(Vec2::splat(23.5)) < 7.0;
    assert!(!fixture.level().waypoints.values().any(|waypoint| on_roof(waypoint.position)));
}

#[test]
fn a_fill_finds_the_pass_in_a_cliff_and_goes_round_barrels() {
    let mut fixture = Fixture::new();
    let height = |at: Vec2| if (13.0..=15.0).contains(&at.y) { (at.x - 24.0) * 0.5 } else { (at.x - 30.0) * 5.0 };
    let terrain = Terrain::shaped(65, 65, 1.0, (-8.0, 32.0), |at| height(at).clamp(0.0, 5.0));
    fixture.session.document.step("Sculpt", |edit| {
        edit.set_terrain(terrain);
        edit.set_position(Id(1), vec3(60.0, 5.0, 60.0));
    });
    let mut barrel = shape(ShapeKind::Block, vec3(9.4, 0.0, 9.4), vec3(10.6, 1.2, 10.6));
    let ObjectKind::Prop(prop) = &mut barrel.kind else { unreachable!() };
    prop.breakable = Some(Breakable::default().into());
    fixture.add(barrel);
    fill(&mut fixture, None);
    assert!((70.0..90.0).contains(&metres(&fixture, vec3(20.0, 0.0, 50.0), vec3(40.0, 5.0, 50.0))));
}

#[test]
fn a_fill_keeps_what_was_painted_stays_in_its_area_and_is_one_undo_step() {
    let mut fixture = Fixture::new();
    fixture.drag(&mut PaintWaypoints::default(), false, &[[12.0, 13.0], [28.0, 13.0]]);
    let painted = fixture.level().clone();
    assert!(fill(&mut fixture, Some([Vec2::splat(5.0), Vec2::splat(36.0)])).0 > 8);
    let level = fixture.level();
    assert!(painted.waypoints.iter().all(|(id, waypoint)| level.waypoints[id] == *waypoint));
    assert!(painted.links.iter().all(|(id, link)| level.links[id] == *link));
    let is_in_area = |at: Vec3| at.max_element() <= 36.0 && at.xz().min_element() >= 5.0;
    assert!(level.waypoints.values().all(|it| is_in_area(it.position)));

    fill(&mut fixture, None);
    metres(&fixture, vec3(12.0, 0.0, 13.0), vec3(60.0, 0.0, 60.0));
    assert_eq!(fill(&mut fixture, None), (0, 0), "a second fill finds nothing to add");
    (0..2).for_each(|_| fixture.session.document.undo());
    assert!(*fixture.level() == painted);
}

#[test]
fn a_fill_can_be_cancelled_and_refuses_a_vast_level() {
    let mut fixture = Fixture::new();
    let fill = Fill::new(fixture.level(), fixture.session.world().clone(), None, f32::NAN);
    assert_eq!(fill.plan(&|fraction| fraction < 0.5).err(), Some(FillError::Cancelled));
    fill.plan(&|_| true).unwrap().apply(&mut fixture.session.document);
    let level = fixture.level();
    assert!(level.waypoints.len() == 256 && level.links.keys().all(|id| !level.waypoints.contains_key(id)));

    fixture.set_terrain(Terrain { cell: 64.0, ..Terrain::default() });
    let vast = Fill::new(fixture.level(), fixture.session.world().clone(), None, DEFAULT_FILL_SPACING);
    assert_eq!(vast.plan(&|_| true).err(), Some(FillError::TooLarge));
}
