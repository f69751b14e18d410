//! The navigation grid: what can be reached, and by which kinds of link.

use std::{collections::BTreeSet, sync::Arc};

use super::harness::*;
use crate::{
    maths::Random,
    walkable::{LinkKind, NavAgent, NavGrid, NavLink, NavNode, NodeId, Posture, PropStates, Reachable},
};

const START: Vec3 = vec3(32.0, 0.0, 40.0);

fn grid(test: &TestLevel) -> NavGrid {
    NavGrid::new(Arc::new(test.world()), NavAgent::PLAYER)
}

fn reach(grid: &NavGrid, from: Vec3, states: PropStates) -> Reachable {
    grid.flood_fill(&[grid.nearest(from).unwrap()], &|_| states, &|| true)
}

/// The kinds of link, other than walking, on the best path between two places.
fn link_kinds(grid: &NavGrid, from: Vec3, to: Vec3, states: PropStates) -> Option<Vec<LinkKind>> {
    let reach = reach(grid, from, states);
    let goal = grid.nearest(to).filter(|&goal| reach.contains(goal))?;
    assert!(grid.closest_point(goal, to).distance(to) < 0.8, "no node at {to}");
    let link_kinds: BTreeSet<_> = reach.path_to(grid, goal).iter().map(|(_, link)| link.kind).collect();
    Some(link_kinds.into_iter().filter(|&way| way != LinkKind::Walk).collect())
}

/// A wall across the map at z = 30, with a gap about `x`.
fn wall_with_gap(test: &mut TestLevel, x: f32, gap: f32) {
    test.block(vec3(x - gap * 0.5 - 20.0, 0.0, 30.0), vec3(40.0, 4.0, 0.3));
    test.block(vec3(x + gap * 0.5 + 20.0, 0.0, 30.0), vec3(40.0, 4.0, 0.3));
}

#[test]
fn open_ground_takes_few_nodes_and_only_the_tiles_asked_for() {
    let grid = grid(&TestLevel::new());
    grid.nearest(vec3(8.0, 0.0, 8.0)).unwrap();
    assert_eq!(grid.tiles_built(), 1);
    let reach = reach(&grid, START, PropStates::CLOSED);
    assert!(reach.is_complete());
    assert_eq!(reach.nodes().len(), 16 * 16);
}

#[test]
fn a_gap_is_found_wherever_it_lies_and_only_by_a_body_that_fits() {
    let beyond = vec3(32.0, 0.0, 20.0);
    for x in [32.0, 32.1, 32.25, 32.4] {
        let mut test = TestLevel::new();
        wall_with_gap(&mut test, x, 1.0);
        assert_eq!(link_kinds(&grid(&test), START, beyond, PropStates::CLOSED), Some(vec![]), "at {x}");
        let broad = NavGrid::new(Arc::new(test.world()), NavAgent::character(0.6, 2.0));
        assert_eq!(link_kinds(&broad, START, beyond, PropStates::CLOSED), None);
    }
}

#[test]
fn a_door_must_be_open_and_a_crate_gone() {
    for (kind, clears) in
        [("Prop(motion: (slide: (0, 4, 0)))", PropStates::OPEN), ("Prop(breakable: ())", PropStates::GONE)]
    {
        let mut test = TestLevel::new();
        wall_with_gap(&mut test, 32.0, 1.6);
        test.add(kind, vec3(32.0, 0.0, 30.0), vec3(1.6, 2.5, 0.1));
        let (grid, beyond) = (grid(&test), vec3(32.0, 0.0, 20.0));
        assert_eq!(link_kinds(&grid, START, beyond, PropStates::CLOSED), None);
        assert_eq!(link_kinds(&grid, START, beyond, clears), Some(vec![]));
    }
}

#[test]
fn a_column_holds_several_floors_and_a_low_one_is_crawled() {
    let mut test = TestLevel::new();
    wall_with_gap(&mut test, 32.0, 2.0);
    test.block(vec3(32.0, 1.3, 30.0), vec3(2.0, 2.7, 3.0));
    let grid = grid(&test);
    let [under, over] = [0.0, 4.0].map(|y| grid.node(grid.nearest(vec3(32.0, y, 30.0)).unwrap()).feet.y);
    assert_near(over - under, 4.0, 0.02);
    assert_eq!(link_kinds(&grid, START, vec3(32.0, 0.0, 20.0), PropStates::CLOSED), Some(vec![]));
}

#[test]
fn ledges_and_gaps_are_jumped_up_to_what_the_player_can() {
    for (height, expected) in [(0.45, Some(vec![])), (1.05, Some(vec![LinkKind::Jump])), (1.3, None)] {
        let mut test = TestLevel::new();
        test.block(vec3(32.0, 0.0, 30.0), vec3(4.0, height, 4.0));
        let found = link_kinds(&grid(&test), START, vec3(32.0, height, 30.0), PropStates::CLOSED);
        assert_eq!(found, expected, "{height} m up");
    }
    for (gap, expected) in [(2.0, Some(vec![LinkKind::Jump])), (5.0, Some(vec![LinkKind::Jump])), (7.5, None)] {
        let mut test = TestLevel::new();
        let [near, far] = [40.0, 36.0 - gap].map(|z| vec3(32.0, 3.0, z));
        for top in [near, far] {
            test.block(top.with_y(0.0), vec3(4.0, 3.0, 4.0));
        }
        assert_eq!(link_kinds(&grid(&test), near, far, PropStates::CLOSED), expected, "{gap} m across");
    }
}

#[test]
fn small_stones_are_jumped_between_at_any_angle() {
    for degrees in [0.0_f32, 11.0, 22.0, 33.0, 45.0, 112.0] {
        let mut test = TestLevel::new();
        let (near, far) = (START.with_y(3.0), START.with_y(3.0) + crate::maths::heading(degrees) * 5.0);
        for top in [near, far] {
            test.block(top.with_y(0.0), vec3(1.3, 3.0, 1.3));
        }
        let found = link_kinds(&grid(&test), near, far, PropStates::CLOSED);
        assert_eq!(found, Some(vec![LinkKind::Jump]), "at {degrees} degrees");
    }
}

#[test]
fn a_pit_is_reached_by_a_drop_and_leads_nowhere() {
    let mut test = TestLevel::new();
    test.ground(|x, z| if (x - 32.0).abs() < 5.0 && (z - 20.0).abs() < 5.0 { -4.0 } else { 0.0 });
    let (grid, bottom) = (grid(&test), vec3(32.0, -4.0, 20.0));
    assert_eq!(link_kinds(&grid, START, bottom, PropStates::CLOSED), Some(vec![LinkKind::Drop]));
    let from_bottom = reach(&grid, bottom, PropStates::CLOSED);
    for &node in reach(&grid, START, PropStates::CLOSED).nodes() {
        assert!(!from_bottom.contains(node) || grid.node(node).feet.y < -2.0, "{:?}", grid.node(node));
    }
}

#[test]
fn a_hole_leads_to_the_cellar_under_the_ground() {
    let mut test = TestLevel::new();
    test.level.terrain.cut_hole(glam::vec2(30.0, 30.0), glam::vec2(34.0, 36.0));
    test.block(vec3(32.0, -4.0, 24.0), vec3(12.0, 1.0, 28.0));
    let (grid, cellar) = (grid(&test), vec3(32.0, -3.0, 15.0));
    assert_eq!(link_kinds(&grid, START, cellar, PropStates::CLOSED), Some(vec![LinkKind::Drop]));
    assert_eq!(link_kinds(&grid, cellar, START, PropStates::CLOSED), None);
}

#[test]
fn a_deadly_fall_is_no_way_down() {
    let mut test = TestLevel::new();
    test.block(vec3(32.0, 0.0, 30.0), vec3(4.0, 25.0, 4.0));
    assert_eq!(link_kinds(&grid(&test), vec3(32.0, 25.0, 30.0), START, PropStates::CLOSED), None);
}

#[test]
fn ladders_and_lifts_lead_up_and_down() {
    let top = vec3(32.0, 12.0, 28.0);
    let mut test = TestLevel::new();
    test.block(top.with_y(0.0), vec3(4.0, 12.0, 4.0));
    let mut with_lift = test.clone();
    for y in [0.0, 6.0] {
        test.add("Ladder", vec3(32.0, y, 30.15), vec3(1.0, 6.0, 0.3));
    }
    with_lift.add("Prop(motion: (slide: (0, 11.8, 0), opens: OnRide))", vec3(32.0, 0.0, 31.1), vec3(2.0, 0.2, 2.0));
    for (test, way) in [(&test, LinkKind::Ladder), (&with_lift, LinkKind::Ride)] {
        let grid = grid(test);
        assert_eq!(link_kinds(&grid, START, top, PropStates::CLOSED | PropStates::OPEN), Some(vec![way]));
        assert_eq!(link_kinds(&grid, top, START, PropStates::CLOSED | PropStates::OPEN), Some(vec![way]));
    }
    assert_eq!(link_kinds(&grid(&with_lift), START, top, PropStates::CLOSED), None);
}

#[test]
fn water_is_swum_and_dived_and_left_by_a_low_bank_only() {
    for (water, gets_out) in [(-0.6, true), (-1.5, false)] {
        let mut test = TestLevel::new();
        test.ground(|_, z| if (20.0..34.0).contains(&z) { -6.0 } else { 0.0 });
        test.level.environment.water = Some(water);
        let sunken = test.pickup("key", vec3(32.0, -6.0, 27.0));
        let grid = grid(&test);
        let across = link_kinds(&grid, START, vec3(32.0, 0.0, 10.0), PropStates::CLOSED);
        assert_eq!(across.is_some_and(|link_kinds| link_kinds.contains(&LinkKind::Swim)), gets_out);
        let reach = reach(&grid, START, PropStates::CLOSED);
        assert!(grid.access_nodes(sunken).into_iter().any(|node| reach.contains(node)));
    }
}

#[test]
fn an_edit_drops_only_its_tiles_and_gives_the_same_grid_as_a_rebuild() {
    let everything = |grid: &NavGrid| -> Vec<(NodeId, NavNode, Vec<NavLink>)> {
        let reach = reach(grid, START, PropStates::ANY);
        reach.nodes().iter().map(|&id| (id, *grid.node(id), grid.links(id).to_vec())).collect()
    };
    let mut test = TestLevel::new();
    test.block(vec3(14.0, 0.0, 24.0), vec3(3.0, 1.0, 3.0));
    let mut world = test.world();
    let mut kept = NavGrid::new(Arc::new(world.clone()), NavAgent::PLAYER);
    everything(&kept);
    let held = kept.tiles_built();
    assert!(!kept.update(Arc::new(world.clone())));

    let id = test.block(vec3(20.0, 0.0, 24.0), vec3(3.0, 1.9, 3.0));
    world.set_object(id, test.level.objects.get(&id), &ASSETS);
    assert!(kept.update(Arc::new(world.clone())));
    assert_eq!(kept.tiles_built(), held - 1);
    assert!(everything(&kept) == everything(&grid(&test)));

    test.ground(|x, z| if (x - 50.0).abs() < 3.0 && (z - 50.0).abs() < 3.0 { 0.9 } else { 0.0 });
    world.set_terrain(&test.level.terrain, None);
    assert!(kept.update(Arc::new(world)));
    assert!(everything(&kept) == everything(&grid(&test)));
}

#[test]
fn a_zone_that_barely_covers_a_slab_is_entered_by_standing_on_it() {
    for (slab, is_entered) in [(0.3, true), (0.35, true), (0.45, false)] {
        let mut test = TestLevel::new();
        test.add("Prop(shape: (form: Block))", vec3(32.0, 0.0, 30.0), vec3(6.0, slab, 6.0));
        let zone = test.add("Zone", vec3(32.0, 0.0, 30.0), vec3(3.0, 0.35, 3.0));
        assert_eq!(!grid(&test).access_points(zone).is_empty(), is_entered, "{slab}");
    }
}

/// Uneven ground with a cliff, and boxes of every size at every angle, some of which move or break.
fn clutter(seed: u64) -> TestLevel {
    let (mut test, mut random) = (TestLevel::new(), Random(seed));
    test.ground(|x, z| libm::sinf(x * 0.5) * libm::sinf(z * 0.4) + if z < 14.0 { 3.0 } else { 0.0 });
    for index in 0..40 {
        let [x, z] = [(); 2].map(|()| random.between(8.0, 34.0));
        let position = vec3(x, test.level.terrain.height_at(x, z) + random.between(-1.0, 1.5), z);
        let kind = ["Prop(breakable: ())", "Prop(motion: (slide: (0, 2, 0)))"].get(index % 10).unwrap_or(&"Prop()");
        let id = test.add(kind, position, [(); 3].map(|()| random.between(0.2, 3.0)).into());
        test.object(id).rotation = vec3(random.between(-30.0, 30.0), random.between(0.0, 360.0), 0.0);
    }
    test
}

#[test]
fn links_depend_on_neither_the_order_of_asking_nor_the_thread() {
    let test = clutter(1);
    let (flooded, shared) = (grid(&test), grid(&test));
    let reach = reach(&flooded, START, PropStates::ANY);
    let (nodes, agrees) = (reach.nodes(), |&id: &NodeId| shared.links(id) == flooded.links(id));
    std::thread::scope(|scope| {
        scope.spawn(|| assert!(nodes.iter().rev().all(agrees)));
        scope.spawn(|| assert!(nodes.iter().step_by(7).all(agrees)));
    });
}

#[test]
fn a_walk_that_is_not_simulated_can_still_be_made() {
    for seed in 1..4 {
        let grid = grid(&clutter(seed));
        let is_on_ground =
            |node: &NavNode| node.posture == Posture::Standing && node.feet.y == grid.world().ground.height(node.feet);
        for &id in reach(&grid, START, PropStates::CLOSED).nodes() {
            let is_free = |link: &&NavLink| link.kind == LinkKind::Walk && link.required_states().is_empty();
            for link in grid.links(id).iter().filter(is_free) {
                let [from, to] = [id, link.to].map(|id| grid.node(id));
                if is_on_ground(from) && is_on_ground(to) {
                    assert!(grid.walks_straight(from.feet, to.feet, &|_| PropStates::CLOSED), "{from:?} to {to:?}");
                }
            }
        }
    }
}

#[test]
fn a_crate_added_by_an_edit_must_be_gone() {
    let (mut test, beyond) = (TestLevel::new(), vec3(32.0, 0.0, 20.0));
    wall_with_gap(&mut test, 32.0, 1.6);
    let mut grid = grid(&test);
    assert_eq!(link_kinds(&grid, START, beyond, PropStates::CLOSED), Some(vec![]));

    let id = test.add("Prop(breakable: ())", vec3(32.0, 0.0, 30.0), vec3(1.6, 2.5, 0.1));
    let mut world = World::clone(grid.world());
    world.set_object(id, test.level.objects.get(&id), &ASSETS);
    assert!(grid.update(Arc::new(world)));
    assert_eq!(link_kinds(&grid, START, beyond, PropStates::CLOSED), None);
    assert_eq!(link_kinds(&grid, START, beyond, PropStates::GONE), Some(vec![]));
}
