use glam::Vec3;
use ridgeline_formats::project::object::{Object, ObjectKind};

use crate::{
    fixture::{Fixture, crate_at, pointing_at},
    objects::{Place, Scatter, Snap, copy_paste, enemies},
    tools::picking::pick,
    waypoints::PaintWaypoints,
};

#[test]
fn objects_are_placed_on_each_other_and_picked_from_the_top() {
    let mut fixture = Fixture::new();
    let mut place = Place::new(crate_at(Vec3::ZERO));
    fixture.drag(&mut place, false, &[[20.0, 20.0]]);
    fixture.drag(&mut place, false, &[[20.0, 20.0]]);
    let top = *fixture.session.selection.first().unwrap();
    assert!((fixture.level().objects[&top].position.y - 2.0).abs() < 0.05);
    assert_eq!(pick(&fixture.session, pointing_at([20.5, 20.0]).ray, true), Some(top));
    assert_eq!(pick(&fixture.session, pointing_at([22.0, 20.0]).ray, true), None);
}

#[test]
fn placing_a_start_moves_the_one_that_there_is() {
    let mut fixture = Fixture::new();
    fixture.drag(&mut Place::new(Object::new(ObjectKind::Start, Vec3::ZERO)), false, &[[10.0, 12.0]]);
    let starts: Vec<Vec3> = fixture.level().objects.values().map(|object| object.position.round()).collect();
    assert_eq!(starts, [Vec3::new(10.0, 0.0, 12.0)]);
}

#[test]
fn scattered_copies_keep_apart_and_the_eraser_takes_only_them() {
    let mut fixture = Fixture::new();
    let mut scatter = Scatter::default();
    scatter.mix = vec![crate_at(Vec3::ZERO)];
    fixture.drag(&mut scatter, false, &[[58.0, 58.0]; 20]);
    let copies: Vec<Vec3> = fixture.level().objects.values().skip(1).map(|object| object.position).collect();
    assert!(copies.len() > 3 && copies.iter().all(|at| at.max_element() <= 64.0));
    assert!(copies.iter().all(|a| copies.iter().all(|b| a == b || a.distance(*b) > 4.0)));
    fixture.drag(&mut scatter, true, &[[58.0, 58.0]]);
    assert_eq!(fixture.level().objects.len(), 1);
}

#[test]
fn duplicated_waypoints_link_to_each_other_and_a_deleted_one_comes_back_with_its_links() {
    let mut fixture = Fixture::new();
    fixture.drag(&mut PaintWaypoints::default(), false, &[[10.0, 10.0], [18.1, 10.0]]);
    fixture.session.selection = fixture.level().waypoints.keys().copied().collect();
    copy_paste::duplicate(&mut fixture.session, Snap::default());
    let copies = fixture.session.selection.clone();
    assert_eq!((copies.len(), fixture.level().links.len()), (3, 4));
    assert!(fixture.level().links.values().all(|link| copies.contains(&link.from) == copies.contains(&link.to)));
    let before = fixture.level().clone();
    copy_paste::delete(&mut fixture.session);
    assert_eq!(fixture.level().links.len(), 2);
    fixture.session.document.undo();
    assert_eq!(fixture.level(), &before);
}

#[test]
fn a_prop_becomes_an_enemy_of_its_own_size_in_one_step() {
    let mut fixture = Fixture::new();
    let id = fixture.add_crate(20.0, 20.0);
    fixture.session.selection.insert(id);
    enemies::make_enemies(&mut fixture.session).unwrap();
    assert!(matches!(&fixture.level().objects[&id].kind, ObjectKind::Enemy(enemy) if enemy.kind == "crate"));
    assert_eq!(fixture.session.document.project().definitions.enemies["crate"].height, 2.0);
    fixture.session.document.undo();
    assert!(fixture.session.document.project().definitions.enemies.is_empty());
    assert!(matches!(fixture.level().objects[&id].kind, ObjectKind::Prop(_)));
}
