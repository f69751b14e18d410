//! The navigation grid: what can be reached, and by which kinds of link.

use std::{collections::BTreeSet, sync::Arc};

use super::harness::*;
use crate::nav_grid::{LinkKind, NavAgent, NavGrid, NavLink, NavNode, NodeId, PropStates, Reachable};

const START: Vec3 = vec3(32.0, 0.0, 40.0);

fn surfaces(plan: &Plan) -> NavGrid {
    NavGrid::new(Arc::new(plan.world()), NavAgent::PLAYER)
}

fn reach(surfaces: &NavGrid, from: Vec3, poses: PropStates) -> Reachable {
    surfaces.flood_fill(&[surfaces.nearest(from).unwrap()], &|_| poses, &|| true)
}

/// The kinds of link, other than walking, on the best path between two places.
fn ways(surfaces: &NavGrid, from: Vec3, to: Vec3, poses: PropStates) -> Option<Vec<LinkKind>> {
    let reach = reach(surfaces, from, poses);
    let goal = surfaces.nearest(to).filter(|&goal| reach.contains(goal))?;
    assert!(surfaces.closest_point(goal, to).distance(to) < 0.8, "no spot at {to}");
    let ways: BTreeSet<_> = reach.path_to(surfaces, goal).iter().map(|(_, link)| link.kind).collect();
    Some(ways.into_iter().filter(|&way| way != LinkKind::Walk).collect())
}

/// A wall across the map at z = 30, with a gap about `x`.
fn wall_with_gap(plan: &mut Plan, x: f32, gap: f32) {
    plan.block(vec3(x - gap * 0.5 - 20.0, 0.0, 30.0), vec3(40.0, 4.0, 0.3));
    plan.block(vec3(x + gap * 0.5 + 20.0, 0.0, 30.0), vec3(40.0, 4.0, 0.3));
}

#[test]
fn open_ground_takes_few_spots_and_only_the_tiles_asked_for() {
    let surfaces = surfaces(&Plan::new());
    surfaces.nearest(vec3(8.0, 0.0, 8.0)).unwrap();
    assert_eq!(surfaces.tiles_built(), 1);
    let reach = reach(&surfaces, START, PropStates::CLOSED);
    assert!(reach.is_complete());
    assert_eq!(reach.nodes().len(), 16 * 16);
}

#[test]
fn a_gap_is_found_wherever_it_lies_and_only_by_a_body_that_fits() {
    let beyond = vec3(32.0, 0.0, 20.0);
    for x in [32.0, 32.1, 32.25, 32.4] {
        let mut plan = Plan::new();
        wall_with_gap(&mut plan, x, 1.0);
        assert_eq!(ways(&surfaces(&plan), START, beyond, PropStates::CLOSED), Some(vec![]), "at {x}");
        let broad = NavGrid::new(Arc::new(plan.world()), NavAgent::character(0.6, 2.0));
        assert_eq!(ways(&broad, START, beyond, PropStates::CLOSED), None);
    }
}

#[test]
fn a_door_must_be_open_and_a_crate_gone() {
    for (kind, clears) in
        [("Prop(motion: (slide: (0, 4, 0)))", PropStates::OPEN), ("Prop(breakable: ())", PropStates::GONE)]
    {
        let mut plan = Plan::new();
        wall_with_gap(&mut plan, 32.0, 1.6);
        plan.add(kind, vec3(32.0, 0.0, 30.0), vec3(1.6, 2.5, 0.1));
        let (surfaces, beyond) = (surfaces(&plan), vec3(32.0, 0.0, 20.0));
        assert_eq!(ways(&surfaces, START, beyond, PropStates::CLOSED), None);
        assert_eq!(ways(&surfaces, START, beyond, clears), Some(vec![]));
    }
}

#[test]
fn a_column_holds_several_floors_and_a_low_one_is_crawled() {
    let mut plan = Plan::new();
    wall_with_gap(&mut plan, 32.0, 2.0);
    plan.block(vec3(32.0, 1.3, 30.0), vec3(2.0, 2.7, 3.0));
    let surfaces = surfaces(&plan);
    let [under, over] = [0.0, 4.0].map(|y| surfaces.node(surfaces.nearest(vec3(32.0, y, 30.0)).unwrap()).feet.y);
    assert_near(over - under, 4.0, 0.02);
    assert_eq!(ways(&surfaces, START, vec3(32.0, 0.0, 20.0), PropStates::CLOSED), Some(vec![]));
}

#[test]
fn ledges_and_gaps_are_jumped_up_to_what_the_player_can() {
    for (height, expected) in [(0.45, Some(vec![])), (1.05, Some(vec![LinkKind::Jump])), (1.3, None)] {
        let mut plan = Plan::new();
        plan.block(vec3(32.0, 0.0, 30.0), vec3(4.0, height, 4.0));
        assert_eq!(
            ways(&surfaces(&plan), START, vec3(32.0, height, 30.0), PropStates::CLOSED),
            expected,
            "{height} m up"
        );
    }
    for (gap, expected) in [(2.0, Some(vec![LinkKind::Jump])), (5.0, Some(vec![LinkKind::Jump])), (7.5, None)] {
        let mut plan = Plan::new();
        let [near, far] = [40.0, 36.0 - gap].map(|z| vec3(32.0, 3.0, z));
        for top in [near, far] {
            plan.block(top.with_y(0.0), vec3(4.0, 3.0, 4.0));
        }
        assert_eq!(ways(&surfaces(&plan), near, far, PropStates::CLOSED), expected, "{gap} m across");
    }
}

#[test]
fn small_stones_are_jumped_between_at_any_angle() {
    for degrees in [0.0_f32, 11.0, 22.0, 33.0, 45.0, 112.0] {
        let mut plan = Plan::new();
        let (near, far) = (START.with_y(3.0), START.with_y(3.0) + crate::maths::heading(degrees) * 5.0);
        for top in [near, far] {
            plan.block(top.with_y(0.0), vec3(1.3, 3.0, 1.3));
        }
        assert_eq!(
            ways(&surfaces(&plan), near, far, PropStates::CLOSED),
            Some(vec![LinkKind::Jump]),
            "at {degrees} degrees"
        );
    }
}

#[test]
fn a_pit_is_reached_by_a_drop_and_leads_nowhere() {
    let mut plan = Plan::new();
    plan.ground(|x, z| if (x - 32.0).abs() < 5.0 && (z - 20.0).abs() < 5.0 { -4.0 } else { 0.0 });
    let (surfaces, bottom) = (surfaces(&plan), vec3(32.0, -4.0, 20.0));
    assert_eq!(ways(&surfaces, START, bottom, PropStates::CLOSED), Some(vec![LinkKind::Drop]));
    let reach = reach(&surfaces, START, PropStates::CLOSED);
    let back = surfaces.leading_to(&reach, &[surfaces.nearest(START).unwrap()], &|_| PropStates::CLOSED);
    for &spot in reach.nodes() {
        assert_eq!(back.contains(spot), surfaces.node(spot).feet.y > -2.0, "{:?}", surfaces.node(spot));
    }
}

#[test]
fn a_hole_leads_to_the_cellar_under_the_ground() {
    let mut plan = Plan::new();
    plan.level.terrain.cut_hole(glam::vec2(30.0, 30.0), glam::vec2(34.0, 36.0));
    plan.block(vec3(32.0, -4.0, 24.0), vec3(12.0, 1.0, 28.0));
    let (surfaces, cellar) = (surfaces(&plan), vec3(32.0, -3.0, 15.0));
    assert_eq!(ways(&surfaces, START, cellar, PropStates::CLOSED), Some(vec![LinkKind::Drop]));
    assert_eq!(ways(&surfaces, cellar, START, PropStates::CLOSED), None);
}

#[test]
fn a_deadly_fall_is_no_way_down() {
    let mut plan = Plan::new();
    plan.block(vec3(32.0, 0.0, 30.0), vec3(4.0, 25.0, 4.0));
    assert_eq!(ways(&surfaces(&plan), vec3(32.0, 25.0, 30.0), START, PropStates::CLOSED), None);
}

#[test]
fn ladders_and_lifts_lead_up_and_down() {
    let top = vec3(32.0, 12.0, 28.0);
    let mut plan = Plan::new();
    plan.block(top.with_y(0.0), vec3(4.0, 12.0, 4.0));
    let mut with_lift = plan.clone();
    for y in [0.0, 6.0] {
        plan.add("Ladder", vec3(32.0, y, 30.15), vec3(1.0, 6.0, 0.3));
    }
    with_lift.add("Prop(motion: (slide: (0, 11.8, 0), opens: OnRide))", vec3(32.0, 0.0, 31.1), vec3(2.0, 0.2, 2.0));
    for (plan, way) in [(&plan, LinkKind::Ladder), (&with_lift, LinkKind::Ride)] {
        let surfaces = surfaces(plan);
        assert_eq!(ways(&surfaces, START, top, PropStates::CLOSED | PropStates::OPEN), Some(vec![way]));
        assert_eq!(ways(&surfaces, top, START, PropStates::CLOSED | PropStates::OPEN), Some(vec![way]));
    }
    assert_eq!(ways(&surfaces(&with_lift), START, top, PropStates::CLOSED), None);
}

#[test]
fn water_is_swum_and_dived_and_left_by_a_low_bank_only() {
    for (water, gets_out) in [(-0.6, true), (-1.5, false)] {
        let mut plan = Plan::new();
        plan.ground(|_, z| if (20.0..34.0).contains(&z) { -6.0 } else { 0.0 });
        plan.level.environment.water = Some(water);
        let sunken = plan.pickup("key", vec3(32.0, -6.0, 27.0));
        let surfaces = surfaces(&plan);
        let across = ways(&surfaces, START, vec3(32.0, 0.0, 10.0), PropStates::CLOSED);
        assert_eq!(across.is_some_and(|ways| ways.contains(&LinkKind::Swim)), gets_out);
        let reach = reach(&surfaces, START, PropStates::CLOSED);
        assert!(surfaces.access_nodes(sunken).into_iter().any(|spot| reach.contains(spot)));
    }
}

#[test]
fn an_edit_drops_only_its_tiles_and_leaves_what_a_fresh_survey_finds() {
    let everything = |surfaces: &NavGrid| -> Vec<(NodeId, NavNode, Vec<NavLink>)> {
        let reach = reach(surfaces, START, PropStates::ANY);
        reach.nodes().iter().map(|&id| (id, *surfaces.node(id), surfaces.links(id).to_vec())).collect()
    };
    let mut plan = Plan::new();
    plan.block(vec3(14.0, 0.0, 24.0), vec3(3.0, 1.0, 3.0));
    let mut world = plan.world();
    let mut kept = NavGrid::new(Arc::new(world.clone()), NavAgent::PLAYER);
    everything(&kept);
    let held = kept.tiles_built();
    assert!(!kept.update(Arc::new(world.clone())));

    let id = plan.block(vec3(20.0, 0.0, 24.0), vec3(3.0, 1.9, 3.0));
    world.set_object(id, plan.level.objects.get(&id), &ASSETS);
    assert!(kept.update(Arc::new(world.clone())));
    assert_eq!(kept.tiles_built(), held - 1);
    assert!(everything(&kept) == everything(&surfaces(&plan)));

    plan.ground(|x, z| if (x - 50.0).abs() < 3.0 && (z - 50.0).abs() < 3.0 { 0.9 } else { 0.0 });
    world.set_terrain(&plan.level.terrain, None);
    assert!(kept.update(Arc::new(world)));
    assert!(everything(&kept) == everything(&surfaces(&plan)));
}

#[test]
fn a_zone_that_barely_covers_a_slab_is_entered_by_standing_on_it() {
    for (slab, is_entered) in [(0.3, true), (0.35, true), (0.45, false)] {
        let mut plan = Plan::new();
        plan.add("Prop(shape: (form: Block))", vec3(32.0, 0.0, 30.0), vec3(6.0, slab, 6.0));
        let zone = plan.add("Zone", vec3(32.0, 0.0, 30.0), vec3(3.0, 0.35, 3.0));
        assert_eq!(!surfaces(&plan).access_points(zone).is_empty(), is_entered, "{slab}");
    }
}
