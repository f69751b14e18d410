use glam::Vec3Swizzles;
use ridgeline_formats::project::object::{Billboard, Enemy, ObjectKind, Patrol};

use super::*;
use crate::{assets::watch::Watch, document::Gesture, tools::picking::world_bounds, waypoints::PaintWaypoints};

fn crate_in_hand(fixture: &Fixture) -> Place {
    let mut tool = Place::new(template(&fixture.session, crate_at(Vec3::ZERO).kind));
    tool.snap = ON;
    tool
}

#[test]
fn the_preview_is_what_a_click_places_and_what_stands_on_a_fixed_object_is_fixed() {
    let mut fixture = Fixture::new();
    fixture.add_block(vec3(20.0, 4.0, 20.0), vec3(30.0, 5.0, 24.0));
    let mut tool = crate_in_hand(&fixture);
    for (x, y, fixed) in [(10.0, 0.0, false), (25.0, 5.0, true)] {
        let pointer = pointer(from_above(x + 0.1, 22.2));
        let ghosts = tool.ghosts(&fixture.session, &pointer);
        fixture.sweep(&mut tool, &[pointer]);
        assert_eq!(ghosts, [fixture.first_selected().clone()]);
        assert_near(ghosts[0].position, vec3(x, y, 22.0));
        assert_eq!(ghosts[0].fixed, fixed);
    }
}

#[test]
fn a_new_enemy_patrols_only_where_there_are_waypoints() {
    let mut fixture = Fixture::new();
    fixture.define(|definitions| _ = definitions.enemies.insert("guard".into(), Default::default()));
    fixture.drag(&mut PaintWaypoints::default(), false, &[[10.0, 10.0], [18.0, 10.0]]);
    fixture.refresh();
    let guard = |patrol| ObjectKind::Enemy(Enemy { kind: "guard".into(), patrol });
    let mut tool = Place::new(template(&fixture.session, guard(Patrol::Nearby)));
    for (z, patrol) in [(50.0, Patrol::Stand), (14.0, Patrol::Nearby)] {
        fixture.sweep(&mut tool, &[pointer(from_above(12.0, z))]);
        assert_eq!(fixture.first_selected().kind, guard(patrol));
    }
}

#[test]
fn what_is_aimed_low_on_a_wall_stands_at_its_foot_and_a_drag_turns_it() {
    let mut fixture = Fixture::new();
    fixture.add_block(vec3(20.0, 0.0, 19.0), vec3(30.0, 5.0, 20.0));
    let mut tool = crate_in_hand(&fixture);
    fixture.sweep(&mut tool, &[pointer(towards(vec3(25.0, 6.0, 40.0), vec3(25.0, 1.0, 20.0)))]);
    assert_near(fixture.first_selected().position, vec3(25.0, 0.0, 21.0));
    fixture.sweep(&mut tool, &[pointer(from_above(10.0, 40.0)), pointer(from_above(4.0, 33.8))]);
    assert_eq!((fixture.first_selected().rotation.y, fixture.level().objects.len()), (45.0, 4));
    assert_eq!(fixture.session.document.history().1, 3);
}

#[test]
fn pieces_of_a_building_set_join_level_and_in_line_whatever_the_ground_and_the_turn() {
    let mut fixture = Fixture::new();
    fixture.slope();
    fixture.make_modular();
    let first = Object { rotation: Vec3::Y * 30.0, fixed: true, ..crate_at(vec3(20.3, 5.2, 20.1)) };
    let (origin, along) = (first.position, first.orientation() * Vec3::X);
    fixture.add(first);
    let mut tool = crate_in_hand(&fixture);
    for (aim, lands) in [(origin + along * 2.4, origin + along * 2.0), (origin + along * 0.3, origin + Vec3::Y * 2.0)] {
        fixture.sweep(&mut tool, &[pointer(from_above(aim.x, aim.z))]);
        assert_near(fixture.first_selected().position, lands);
        assert!(fixture.first_selected().fixed && (fixture.first_selected().rotation.y - 30.0) % 90.0 == 0.0);
    }
    let drag = transform::TransformDrag::new(&fixture.session, Gesture::new("Move")).unwrap();
    drag.move_by(&mut fixture.session, along * 1.7, ON);
    assert_near(fixture.first_selected().position, origin + along * 2.0 + Vec3::Y * 2.0);
}

fn plant(texture: &str) -> Object {
    Object::new(ObjectKind::Billboard(Billboard { texture: texture.into(), ..Billboard::default() }), Vec3::ZERO)
}

fn scattered(fixture: &Fixture) -> Vec<&Object> {
    fixture.level().objects.values().filter(|object| matches!(object.kind, ObjectKind::Billboard(_))).collect()
}

#[test]
fn the_brush_paints_a_mix_to_its_density_within_its_limits_and_not_indoors() {
    let mut fixture = Fixture::new();
    fixture.add_block(vec3(30.0, 3.0, 30.0), vec3(34.0, 4.0, 34.0));
    let mut scatter = Scatter::default();
    (scatter.radius, scatter.density, scatter.sizes, scatter.turn) = (10.0, 20.0, (2.0, 3.0), 20.0);
    scatter.mix = vec![plant("a.png"), plant("b.png")];
    fixture.sweep(&mut scatter, &[pointer(from_above(28.0, 30.0)); 30]);
    let copies = scattered(&fixture);
    assert_eq!(copies.len(), 63);
    assert!(scatter.mix.iter().all(|kind| copies.iter().any(|copy| copy.kind == kind.kind)));
    for copy in &copies {
        assert!((2.0..=3.0).contains(&copy.scale.y) && copy.rotation.y.abs() <= 20.0);
        assert!((copy.position.xz() - 32.0).abs().max_element() > 2.0);
        assert_eq!(copies.iter().filter(|other| other.position.distance(copy.position) < 1.5).count(), 1);
    }

    let mut steep = Fixture::new();
    steep.slope();
    for (slopes, grows) in [((0.0, 10.0), false), ((20.0, 90.0), false), ((10.0, 20.0), true)] {
        scatter.slopes = slopes;
        steep.sweep(&mut scatter, &[pointer(from_above(30.0, 30.0))]);
        assert_eq!(!scattered(&steep).is_empty(), grows);
    }
}

#[test]
fn the_eraser_takes_what_is_chosen_or_all_scenery_but_nothing_locked_or_built() {
    let mut fixture = Fixture::new();
    let at = |object: Object| Object { position: vec3(20.0, 0.0, 20.0), ..object };
    let ids = [plant("a.png"), plant("b.png"), crate_at(Vec3::ZERO), Object { locked: true, ..plant("a.png") }]
        .map(|it| fixture.add(at(it)));
    let wall = fixture.add_block(vec3(21.0, 0.0, 21.0), vec3(22.0, 3.0, 22.0));
    let mut scatter = Scatter::default();
    scatter.mix = vec![plant("a.png")];
    for (smooth, left) in [(false, &ids[1..]), (true, &ids[3..])] {
        fixture.sweep(&mut scatter, &[Pointer { invert: true, smooth, ..pointer(from_above(18.0, 20.0)) }]);
        assert_eq!(fixture.level().objects.keys().copied().collect::<Vec<_>>(), [&[Id(1)], left, &[wall]].concat());
    }
}

#[test]
fn a_model_that_changes_on_disk_is_loaded_again_and_one_that_breaks_keeps_its_objects() {
    let mut fixture = Fixture::new();
    let id = fixture.add_crate(20.0, 20.0);
    let (file, steps) = (fixture.path("Test Game").join(CRATE), fixture.session.document.history().1);
    let (mut watch, cube) = (Watch::new(fixture.session.document.root()), std::fs::read_to_string(&file).unwrap());
    let taller = cube.replace(" 2 -1\n", " 5.0 -1\n").replace(" 2 1\n", " 5.0 1\n");
    for (text, height, problems) in [(taller, 5.0, 0), ("f 1 2 3".into(), 1.0, 1)] {
        std::fs::write(&file, text).unwrap();
        assert!(watch.poll().is_empty(), "it may still be being written");
        assert_eq!(fixture.session.reload(watch.poll()), [CRATE.into()].into());
        assert!(fixture.session.refresh().objects.contains(&id) && watch.poll().is_empty());
        assert_eq!(world_bounds(&fixture.session, fixture.get(id)).max.y, height);
        let top = fixture.session.raycast_point(vec3(20.0, 9.0, 20.0), Vec3::NEG_Y, &[]).unwrap();
        assert_near(top, vec3(20.0, height, 20.0));
        assert_eq!((fixture.session.asset_problems().len(), fixture.session.document.history().1), (problems, steps));
    }
}
