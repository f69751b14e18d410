use glam::{Vec2, Vec3, vec2};
use ridgeline_formats::{
    io::store::RealDisk,
    project::{
        Terrain, TerrainLayer,
        object::{Object, ObjectKind},
    },
};

use super::{SculptMode::*, *};
use crate::fixture::{Fixture, crate_at, pointing_at};

fn on(height: impl Fn(Vec2) -> f32) -> Fixture {
    on_terrain(Terrain::shaped(65, 65, 1.0, (-64.0, 256.0), height))
}

fn on_terrain(terrain: Terrain) -> Fixture {
    let mut fixture = Fixture::new();
    let terrain = Terrain { layers: vec![TerrainLayer::default(); 3], ..terrain };
    fixture.session.document.step("Ground", |edit| edit.set_terrain(terrain));
    fixture.session.refresh();
    fixture
}

fn flat() -> Fixture {
    on(|_| 0.0)
}

fn height(fixture: &Fixture, x: f32, z: f32) -> f32 {
    fixture.level().terrain.height_at(x, z)
}

fn hold_with_ctrl(fixture: &mut Fixture, tool: &mut Sculpt, position: [f32; 2]) {
    for phase in [Phase::Press, Phase::Drag, Phase::Drag, Phase::Drag, Phase::Release] {
        tool.pointer(&mut fixture.session, phase, &Pointer { smooth: true, ..pointing_at(position) });
        fixture.session.refresh();
    }
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[test]
fn every_brush_changes_only_what_is_under_it_as_one_step_that_undoes_exactly() {
    let mut fixture = on(|position| position.x * 0.5 + (position.y * 0.7).sin() * 2.0);
    let before = fixture.level().clone();
    for mode in SculptMode::ALL {
        fixture.drag(&mut Sculpt::new(mode), false, &[[28.0, 30.0], [34.0, 33.0], [34.0, 33.0]]);
        let (terrain, was) = (&fixture.level().terrain, &before.terrain);
        let at = |it: &Terrain, [x, z]: [usize; 2]| (it.heights.get(x, z), it.layer_weights(x, z), it.is_hole(x, z));
        let changed: Vec<_> = was.heights.region().points().filter(|&it| at(terrain, it) != at(was, it)).collect();
        assert!(changed.len() > 50, "{mode:?}");
        assert!(changed.iter().all(|[x, z]| (19..=42).contains(x) && (21..=41).contains(z)), "{mode:?}");
        assert!(fixture.session.world().terrain() == terrain, "{mode:?}");
        assert_eq!(fixture.session.document.history().1, 2);
        fixture.session.document.undo();
        fixture.session.refresh();
        assert!(fixture.level() == &before, "{mode:?}");
    }
}

#[test]
fn raise_lower_smooth_and_flatten_do_what_they_are_called_and_shift_and_ctrl_change_them() {
    let mut fixture = flat();
    fixture.drag(&mut Sculpt::new(Raise), false, &[[20.0, 20.0]; 10]);
    let peak = height(&fixture, 20.0, 20.0);
    assert!(peak > 4.0 && height(&fixture, 24.0, 20.0) < peak);
    fixture.drag(&mut Sculpt::new(Smooth), false, &[[20.0, 20.0]; 10]);
    let smoothed = height(&fixture, 20.0, 20.0);
    assert!((1.0..peak - 0.2).contains(&smoothed));
    hold_with_ctrl(&mut fixture, &mut Sculpt::new(Raise), [20.0, 20.0]);
    assert!(height(&fixture, 20.0, 20.0) < smoothed - 0.05);
    fixture.drag(&mut Sculpt::new(Flatten), false, &[&[[32.0, 20.0]], &[[20.0, 20.0]; 10][..]].concat());
    assert_near(height(&fixture, 20.0, 20.0), 0.0, 0.02);

    fixture.drag(&mut Sculpt::new(Lower), false, &[[45.0, 45.0]; 3]);
    fixture.drag(&mut Sculpt::new(Raise), true, &[[20.0, 45.0]; 3]);
    assert!(height(&fixture, 45.0, 45.0) < -1.0 && height(&fixture, 20.0, 45.0) < -1.0);
}

#[test]
fn set_height_takes_its_height_from_a_shift_click_and_a_square_brush_makes_a_square_pad() {
    let (mut fixture, mut tool) = (on(|position| position.x * 0.25), Sculpt::new(SetHeight));
    (tool.brush.is_square, tool.brush.falloff) = (true, 0.1);
    fixture.drag(&mut tool, true, &[[48.0, 10.0]]);
    assert_near(tool.brush.height, 12.0, 0.02);
    assert_eq!(fixture.session.document.history().1, 1);
    fixture.drag(&mut tool, false, &[[20.0, 20.0]; 10]);
    for corner in [13.0, 27.0] {
        assert_near(height(&fixture, corner, corner), 12.0, 0.02);
    }
}

#[test]
fn a_ramp_makes_a_cliff_walkable() {
    let mut fixture = on(|position| if position.x > 32.0 { 6.0 } else { 0.0 });
    let (foot, top) = (Vec3::new(20.0, 0.0, 30.0), Vec3::new(44.0, 6.0, 30.0));
    assert!(ridgeline_sim::walk_tester::WalkTester::player(fixture.session.world()).walk(foot, top).is_err());
    fixture.drag(&mut Sculpt::new(Ramp), false, &[[20.0, 30.0], [25.0, 50.0], [44.0, 30.0]]);
    (20..=44).for_each(|x| assert_near(height(&fixture, x as f32, 30.0), (x - 20) as f32 * 0.25, 0.02));
    assert!(ridgeline_sim::walk_tester::WalkTester::player(fixture.session.world()).walk(foot, top).is_ok());
}

#[test]
fn noise_roughens_both_ways_and_shift_takes_it_out_again() {
    let (mut fixture, mut tool) = (flat(), Sculpt::new(Noise));
    tool.brush.radius = 16.0;
    fixture.drag(&mut tool, false, &[[30.0, 30.0]; 5]);
    let (lowest, highest) = crate::terrain::height_extremes(&fixture.level().terrain);
    assert!(lowest < -0.3 && highest > 0.3);
    fixture.drag(&mut tool, true, &[[30.0, 30.0]; 5]);
    let (lowest, highest) = crate::terrain::height_extremes(&fixture.level().terrain);
    assert!(highest - lowest < 0.03);
}

#[test]
fn terrace_turns_a_slope_into_level_steps() {
    let (mut fixture, mut tool) = (on(|position| position.x * 0.5), Sculpt::new(Terrace));
    (tool.brush.radius, tool.brush.falloff) = (14.0, 0.2);
    fixture.drag(&mut tool, false, &[[30.0, 30.0]; 20]);
    for (x, level) in [(23.0, 12.0), (25.0, 12.0), (29.0, 15.0), (31.0, 15.0), (35.0, 18.0)] {
        assert_near(height(&fixture, x, 30.0), level, 0.05);
    }
}

#[test]
fn erosion_wears_a_peak_down_and_leaves_the_soil_at_its_foot() {
    let cone = |position: Vec2| (12.0 - position.distance(Vec2::splat(32.0)) * 1.5).max(0.0);
    let (mut fixture, mut tool) = (on(cone), Sculpt::new(Erode));
    (tool.brush.radius, tool.brush.falloff) = (20.0, 0.3);
    fixture.drag(&mut tool, false, &[[32.0, 32.0]; 10]);
    let rise = |radius: f32| {
        let ring = (0..16).map(|step| Vec2::from_angle(step as f32 * 0.393) * radius + 32.0);
        ring.map(|position| height(&fixture, position.x, position.y) - cone(position)).sum::<f32>() / 16.0
    };
    assert!(rise(2.0) < -0.5 && rise(9.0) > 0.1, "{} and {}", rise(2.0), rise(9.0));
}

#[test]
fn a_hole_lets_rays_through_until_shift_fills_it() {
    let (mut fixture, mut tool) = (flat(), Sculpt::new(Holes));
    let before = fixture.level().clone();
    let hits = |fixture: &Fixture, x: f32| fixture.session.raycast_point(Vec3::new(x, 5.0, 20.5), Vec3::NEG_Y, &[]);
    tool.brush.radius = 0.1;
    fixture.drag(&mut tool, false, &[[20.9, 20.9]]);
    assert!(hits(&fixture, 20.5).is_none() && hits(&fixture, 19.9).is_some() && hits(&fixture, 21.1).is_some());
    fixture.session.document.save(&RealDisk).unwrap();
    assert!(fixture.reopen().level() == fixture.level());

    fixture.drag(&mut tool, true, &[[20.5, 20.5]]);
    fixture.session.document.save(&RealDisk).unwrap();
    assert!(fixture.level() == &before && hits(&fixture, 20.5).is_some() && *fixture.reopen().level() == before);
}

#[test]
fn paint_covers_other_paint_keeps_a_soft_rim_and_is_blurred_and_wiped() {
    let (mut fixture, mut tool) = (flat(), Sculpt::new(Paint));
    let weights = |fixture: &Fixture, x: usize| fixture.level().terrain.layer_weights(x, 20);
    tool.brush.layer = 1;
    fixture.drag(&mut tool, false, &[[20.0, 20.0]; 30]);
    assert_eq!(weights(&fixture, 20)[..3], [0, 255, 0]);
    assert!((20..160).contains(&weights(&fixture, 25)[1]));

    (tool.brush.layer, tool.brush.radius, tool.brush.falloff) = (2, 2.5, 0.0);
    fixture.drag(&mut tool, false, &[[20.0, 20.0]; 30]);
    assert_eq!((weights(&fixture, 22)[2], weights(&fixture, 22)[1], weights(&fixture, 23)[2]), (255, 0, 0));
    tool.brush.radius = 12.0;
    hold_with_ctrl(&mut fixture, &mut tool, [20.0, 20.0]);
    assert!(weights(&fixture, 22)[2] < 200 && weights(&fixture, 23)[2] > 50);

    fixture.drag(&mut tool, true, &[[20.0, 20.0]; 30]);
    assert!(fixture.level().terrain.layers.iter().all(|layer| layer.paint.is_empty()));
}

#[test]
fn paint_keeps_to_the_slopes_that_it_is_given_and_to_layers_that_exist() {
    let (mut fixture, mut tool) = (on(|position| (position.x - 32.0).max(0.0)), Sculpt::new(Paint));
    (tool.brush.layer, tool.brush.slopes) = (1, Some((30.0, 90.0)));
    fixture.drag(&mut tool, false, &[[32.0, 20.0]; 5]);
    let terrain = &fixture.level().terrain;
    assert!(terrain.layer_weights(30, 20)[1] == 0 && terrain.layer_weights(33, 20)[1] > 200);
    tool.brush.layer = 5;
    fixture.drag(&mut tool, false, &[[33.0, 20.0]; 5]);
    assert_eq!(fixture.session.document.history().1, 2);
}

#[test]
fn a_quick_drag_leaves_an_even_ridge() {
    let mut fixture = flat();
    fixture.drag(&mut Sculpt::new(Raise), false, &[[5.0, 30.0], [60.0, 30.0]]);
    assert!(height(&fixture, 20.0, 30.0) > 1.0);
    (20..45).for_each(|x| assert_near(height(&fixture, x as f32, 30.0), height(&fixture, 20.0, 30.0), 0.05));
}

#[test]
fn dabs_too_light_to_move_a_sample_add_up() {
    let (mut fixture, mut feather) = (flat(), Sculpt::new(Raise));
    feather.brush.strength = 0.001;
    fixture.drag(&mut feather, false, &[[20.0, 20.0]; 100]);
    assert!((0.08..0.11).contains(&height(&fixture, 20.0, 20.0)));
}

#[test]
fn raising_and_smoothing_half_off_the_map_leaves_no_dip_and_undoes_exactly() {
    let mut fixture = flat();
    let before = fixture.level().clone();
    for corner in [[0.5, 0.5], [63.5, 30.0]] {
        fixture.drag(&mut Sculpt::new(Raise), false, &[corner; 5]);
        fixture.drag(&mut Sculpt::new(Smooth), false, &[corner; 5]);
    }
    let heights = &fixture.level().terrain.heights;
    assert!(heights.region().points().all(|[x, z]| heights.get(x, z) >= before.terrain.heights.get(x, z)));
    assert!(heights.get(64, 30) >= heights.get(62, 30) && heights.get(0, 0) >= heights.get(2, 2));
    fixture.session.document.go_to(1);
    assert_eq!(fixture.level(), &before);
}

#[test]
fn a_crate_and_a_lamp_ride_the_ground_while_a_fixed_bridge_stays_and_one_undo_restores_all() {
    let mut fixture = flat();
    let on_ground = fixture.add_crate(31.5, 31.5);
    let lamp = fixture.add(Object::new(ObjectKind::Light(Default::default()), Vec3::new(34.0, 3.0, 32.0)));
    let bridge = fixture.add(Object { fixed: true, ..crate_at(Vec3::new(30.0, 5.0, 32.0)) });
    let before = fixture.level().clone();
    fixture.drag(&mut Sculpt::new(Raise), false, &[[32.0, 32.0]; 5]);
    let y = |id| fixture.level().objects[&id].position.y;
    assert!(y(on_ground) > 2.0);
    assert_near(y(on_ground), height(&fixture, 31.5, 31.5), 0.01);
    assert_near(y(lamp), height(&fixture, 34.0, 32.0) + 3.0, 0.01);
    assert_eq!(y(bridge), 5.0);
    fixture.session.document.undo();
    assert_eq!(fixture.level(), &before);
}

#[test]
fn on_heights_that_alternate_by_a_metre_the_brush_lies_on_the_surface_in_every_cell() {
    let fixture = on(|position| (position.x + position.y) % 2.0);
    for (x, z) in (0..64).flat_map(|x| (0..64).map(move |z| (x as f32, z as f32))) {
        for position in [vec2(x + 0.2, z + 0.3), vec2(x + 0.8, z + 0.6)] {
            let ray = Ray { origin: Vec3::new(position.x, 9.0, position.y), direction: Vec3::NEG_Y };
            let at = Sculpt::default().centre(&fixture.session, &Pointer { ray, ..pointing_at([0.0; 2]) }).unwrap();
            assert_near(at.y, height(&fixture, position.x, position.y), 0.001);
        }
    }
}

#[test]
fn a_cancelled_stroke_leaves_nothing_behind_even_if_the_button_stays_down() {
    for mode in [Raise, Ramp] {
        let (mut fixture, mut tool) = (on(|position| (position.x * 0.3).sin() * 4.0), Sculpt::new(mode));
        let before = fixture.level().clone();
        tool.pointer(&mut fixture.session, Phase::Press, &pointing_at([20.0, 20.0]));
        assert!(fixture.session.document.cancel());
        for phase in [Phase::Drag, Phase::Release] {
            tool.pointer(&mut fixture.session, phase, &pointing_at([40.0, 20.0]));
        }
        assert!(fixture.level() == &before && fixture.session.document.history().1 == 1);
    }
}

#[test]
fn a_dab_on_a_large_terrain_refreshes_and_copies_only_its_own_tiles() {
    let mut fixture = on_terrain(Terrain::shaped(1025, 513, 1.0, (-64.0, 256.0), |_| 0.0));
    let before = fixture.level().terrain.heights.clone();
    Sculpt::new(Raise).pointer(&mut fixture.session, Phase::Press, &pointing_at([32.0, 32.0]));
    assert_eq!(fixture.session.refresh().heights.map(|samples| samples.max), Some([63, 63]));
    let heights = &fixture.session.world().terrain().heights;
    let copied =
        before.region().tiles().points().filter(|&at| !std::sync::Arc::ptr_eq(before.tile(at), heights.tile(at)));
    assert_eq!(copied.count(), 4);
}
