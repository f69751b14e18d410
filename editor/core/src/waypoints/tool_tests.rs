use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    object::{Enemy, Object, ObjectKind, Patrol},
    waypoint::WaypointLink,
};
use ridgeline_sim::{PathSearch, walk_tester::WalkTester};

use super::{PaintWaypoints, WaypointMode, WaypointTool};
use crate::{
    fixture::{Fixture, crate_at},
    waypoints::{PathPreview, delete_route, place_along},
};

fn tool(mode: WaypointMode) -> WaypointTool {
    let mut tool = WaypointTool::default();
    tool.set_mode(mode);
    tool
}

fn block(fixture: &mut Fixture, min: Vec3, max: Vec3) {
    fixture.add(Object { scale: (max - min) * 0.5, ..crate_at(((min + max) * 0.5).with_y(min.y)) });
}

/// Three in a row from (10, 10), four metres apart.
fn painted() -> (Fixture, Vec<Id>) {
    let mut fixture = Fixture::new();
    fixture.drag(&mut tool(WaypointMode::Paint), false, &[[10.0, 10.0], [18.0, 10.0]]);
    let ids = fixture.level().waypoints.keys().copied().collect();
    (fixture, ids)
}

fn path(fixture: &Fixture, from: Vec3, to: Vec3) -> PathPreview {
    PathPreview::new(fixture.session.world(), from, to, &mut PathSearch::default())
}

#[test]
fn a_stroke_through_a_doorway_leaves_waypoints_that_lead_through_it() {
    let mut fixture = Fixture::new();
    block(&mut fixture, vec3(20.0, 0.0, 0.0), vec3(20.4, 3.0, 20.0));
    block(&mut fixture, vec3(20.0, 0.0, 21.3), vec3(20.4, 3.0, 64.0));
    let stroke = [[19.0, 11.0], [19.0, 20.65], [21.4, 20.65], [21.4, 11.0]];
    fixture.drag(&mut tool(WaypointMode::Paint), false, &stroke);
    let round = path(&fixture, vec3(19.0, 0.0, 11.0), vec3(21.4, 0.0, 11.0));
    assert!(round.is_complete && (19.0..23.0).contains(&round.metres()), "{round:?}");
    assert_eq!(fixture.session.document.history().1, 3, "one step for the stroke");
    let (level, mut scout) = (fixture.level(), WalkTester::typical_enemy(fixture.session.world()));
    let at = |id: Id| level.waypoints[&id].position;
    assert!(level.links.values().all(|link| !link.one_way && scout.walk(at(link.from), at(link.to)).is_ok()));
}

#[test]
fn a_stroke_keeps_to_the_floor_that_it_began_on() {
    let mut fixture = Fixture::new();
    block(&mut fixture, vec3(14.0, 3.0, 2.0), vec3(24.0, 3.3, 30.0));
    fixture.drag(&mut tool(WaypointMode::Paint), false, &[[10.0, 10.0], [30.0, 10.0]]);
    assert!(fixture.level().waypoints.values().all(|waypoint| waypoint.position.y < 0.1 && !waypoint.fixed));
    assert_eq!((fixture.level().waypoints.len(), fixture.level().links.len()), (6, 5));

    fixture.drag(&mut tool(WaypointMode::Paint), false, &[[18.0, 6.0], [18.0, 22.0]]);
    let on_deck = fixture.level().waypoints.values().filter(|waypoint| waypoint.position.y > 3.2 && waypoint.fixed);
    assert_eq!((on_deck.count(), fixture.level().links.len()), (5, 9));
}

#[test]
fn a_link_is_redrawn_as_a_jump() {
    let (mut fixture, ids) = painted();
    fixture.drag(&mut tool(WaypointMode::Jump), false, &[[10.0, 10.0], [14.0, 10.0]]);
    let jumps = Vec::from_iter(fixture.level().links.values().filter(|link| link.jump));
    assert_eq!(jumps, [&WaypointLink { from: ids[0], to: ids[1], one_way: false, jump: true }]);
}

#[test]
fn waypoints_are_dragged_linked_unlinked_and_erased() {
    let (mut fixture, ids) = painted();
    fixture.drag(&mut tool(WaypointMode::Move), false, &[[14.2, 10.1], [14.0, 13.0]]);
    assert!(fixture.level().waypoints[&ids[1]].position.distance(vec3(14.0, 0.0, 13.0)) < 0.02);

    let mut one_way = tool(WaypointMode::OneWay);
    fixture.drag(&mut one_way, false, &[[18.0, 10.0]]);
    fixture.drag(&mut one_way, false, &[[10.0, 10.0]]);
    assert_eq!(
        fixture.level().links.values().last(),
        Some(&WaypointLink { from: ids[2], to: ids[0], one_way: true, jump: false })
    );
    fixture.drag(&mut tool(WaypointMode::Link), false, &[[10.0, 10.0], [18.0, 10.0]]);
    assert!(fixture.level().links.len() == 3 && fixture.level().links.values().all(|link| !link.one_way));
    fixture.drag(&mut tool(WaypointMode::Link), true, &[[10.0, 10.0], [14.0, 13.0]]);
    assert_eq!(fixture.level().links.len(), 2);
    fixture.drag(&mut tool(WaypointMode::Erase), false, &[[18.0, 10.0]]);
    assert_eq!((fixture.level().waypoints.len(), fixture.level().links.len()), (2, 0));
}

#[test]
fn cover_is_marked_on_a_waypoint_or_added_where_there_is_none() {
    let (mut fixture, ids) = painted();
    fixture.drag(&mut tool(WaypointMode::Cover), false, &[[10.0, 10.0]]);
    fixture.drag(&mut tool(WaypointMode::Cover), false, &[[22.0, 14.0]]);
    let cover: Vec<Id> = fixture.level().waypoints.iter().filter(|(_, it)| it.cover).map(|(&id, _)| id).collect();
    assert!(cover.len() == 2 && cover[0] == ids[0] && fixture.session.document.links_of(cover[1]).count() == 1);
}

#[test]
fn clicks_make_a_route_for_the_selected_enemy_and_deleting_it_frees_the_enemy() {
    let (mut fixture, ids) = painted();
    let enemy = fixture.add(Object::new(ObjectKind::Enemy(Enemy::default()), vec3(5.0, 0.0, 5.0)));
    let patrol = |fixture: &Fixture| match &fixture.level().objects[&enemy].kind {
        ObjectKind::Enemy(enemy) => enemy.patrol,
        _ => unreachable!(),
    };
    fixture.session.selection.insert(enemy);
    let mut tool = tool(WaypointMode::Route);
    [18.0, 18.0, 10.0, 14.0].into_iter().for_each(|x| fixture.drag(&mut tool, false, &[[x, 10.0]]));
    fixture.drag(&mut tool, true, &[[10.0, 10.0]]);
    let route = tool.route.unwrap();
    assert!(fixture.level().routes[&route].stops.iter().map(|stop| stop.waypoint).eq([ids[2], ids[1]]));
    assert_eq!(patrol(&fixture), Patrol::Route(route));
    delete_route(&mut fixture.session.document, route);
    assert!(fixture.level().routes.is_empty() && patrol(&fixture) == Patrol::Nearby);
}

#[test]
fn a_path_is_shown_between_two_clicks_and_stops_at_what_blocks_it() {
    let (mut fixture, _) = painted();
    let mut tool = tool(WaypointMode::Path);
    [[9.0, 10.0], [19.0, 10.0]].into_iter().for_each(|place| fixture.drag(&mut tool, false, &[place]));
    let [from, to] = tool.path_ends(&fixture.session, None).unwrap();
    assert!((path(&fixture, from, to).metres() - 10.0).abs() < 0.05);
    block(&mut fixture, vec3(15.5, 0.0, 2.0), vec3(16.5, 3.0, 18.0));
    let blocked = path(&fixture, from, to);
    assert!(!blocked.is_complete && blocked.points.last().unwrap().x < 15.5, "{blocked:?}");
}

#[test]
fn walking_off_a_ledge_lays_a_one_way_link() {
    let mut fixture = Fixture::new();
    block(&mut fixture, vec3(4.0, 0.0, 6.0), vec3(15.0, 2.0, 14.0));
    let xs = (0..60u8).map(|step| 6.0 + f32::from(step) * 0.3).filter(|x| !(15.3..16.5).contains(x));
    let footsteps: Vec<Vec3> = xs.map(|x| vec3(x, if x < 15.3 { 2.0 } else { 0.0 }, 10.0)).collect();
    assert!(place_along(&mut fixture.session, &footsteps, 4.0) >= 5);
    fixture.session.refresh();
    assert_eq!(fixture.level().links.values().filter(|link| link.one_way).count(), 1);
    let (top, foot) = (footsteps[0], footsteps[footsteps.len() - 1]);
    assert!(path(&fixture, top, foot).is_complete && !path(&fixture, foot, top).is_complete);
}

#[test]
fn a_painted_loop_of_waypoints_is_closed_and_erasing_takes_the_links() {
    let mut fixture = Fixture::new();
    let square = [[10.0, 10.0], [22.1, 10.0], [22.1, 22.2], [9.8, 22.2], [10.0, 10.0]];
    fixture.drag(&mut PaintWaypoints::default(), false, &square);
    assert_eq!((fixture.level().waypoints.len(), fixture.level().links.len()), (12, 12));
    assert!(fixture.level().waypoints.keys().all(|&id| fixture.session.document.links_of(id).count() == 2));
    fixture.drag(&mut PaintWaypoints::default(), true, &[[14.0, 10.0]]);
    assert_eq!((fixture.level().waypoints.len(), fixture.level().links.len()), (11, 10));
}

#[test]
fn waypoints_are_not_linked_through_a_wall() {
    let mut fixture = Fixture::new();
    fixture.add(Object { scale: Vec3::new(0.2, 2.0, 5.0), ..crate_at(Vec3::new(16.0, 0.0, 10.0)) });
    fixture.drag(&mut PaintWaypoints::default(), false, &[[10.0, 10.0], [22.1, 10.0]]);
    assert_eq!((fixture.level().waypoints.len(), fixture.level().links.len()), (4, 2));
}
