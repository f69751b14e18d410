use glam::{Affine3A, Mat4, Quat};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    model::Pose,
};

use super::harness::*;
use crate::{OverlapQuery, PathSearch, maths::Random};

#[test]
fn a_doorway_lets_through_all_but_its_single_box() {
    let cases =
        [("doorway.obj", true), ("doorway_boxes.obj", true), ("doorway_none.obj", true), ("doorway_box.obj", false)];
    for (model, passes) in cases {
        let mut test = TestLevel::new();
        test.prop(model, vec3(32.0, 0.0, 36.0));
        let mut game = test.play();
        game.hold(forward(), 1.5);
        assert_eq!(game.feet().z < 35.0, passes, "{model}");
        assert_eq!(can_walk(&game.world, vec3(32.0, 0.0, 40.0), vec3(32.0, 0.0, 30.0)), passes);
        assert_eq!(can_walk(&game.world, vec3(33.3, 0.0, 40.0), vec3(33.3, 0.0, 30.0)), model == "doorway_none.obj");
    }
}

#[test]
fn a_bridge_is_walked_over_and_under() {
    let mut test = TestLevel::new();
    test.ground(|_, z| ((z - 32.0).abs() - 5.0).clamp(-4.0, 0.0));
    test.add(r#"Prop(model: "cube.obj")"#, vec3(32.0, -0.2, 32.0), vec3(3.0, 0.3, 12.0));
    let world = test.world();
    assert!(can_walk(&world, vec3(32.0, 0.0, 42.0), vec3(32.0, 0.1, 32.0)));
    assert!(can_walk(&world, vec3(20.0, -4.0, 32.0), vec3(44.0, -4.0, 32.0)));
    assert!(!can_walk(&world, vec3(20.0, -4.0, 32.0), vec3(32.0, 0.1, 32.0)), "the deck is overhead");
}

#[test]
fn a_cliff_is_walked_down_but_not_up() {
    let mut test = TestLevel::new();
    test.ground(|_, z| if z < 30.0 { 3.0 } else { 0.0 });
    let (world, top, foot) = (test.world(), vec3(32.0, 3.0, 25.0), vec3(32.0, 0.0, 38.0));
    assert!(can_walk(&world, top, foot) && !can_walk(&world, foot, top));
}

#[test]
fn every_volume_holds_every_vertex_however_it_is_placed() {
    for name in ["doorway_box.obj", "doorway_boxes.obj", "doorway.obj", "ball.obj", "pill.obj"] {
        let mut test = TestLevel::new();
        let id = test.add(&format!("Prop(model: {name:?})"), vec3(30.0, 9.0, 30.0), vec3(2.0, 0.7, 1.3));
        test.object(id).rotation = vec3(20.0, 50.0, -70.0);
        let (transform, world, model) =
            (test.object(id).transform(), test.world(), ASSETS.model(&name.into()).unwrap());
        let touching = |centre| world.props_touching(&OverlapQuery::Sphere(BoundingSphere { centre, radius: 0.01 }));
        for vertex in model.meshes.iter().flat_map(|mesh| model.positions(mesh, &Pose::default())) {
            assert_eq!(touching(transform.transform_point3(vertex)), [id], "{name} {vertex}");
        }
        let outline = world.volume_outline(id);
        assert!(outline.len() >= 12);
        for &point in outline.as_flattened() {
            assert_eq!(touching(point), [id]);
        }
    }
}

#[test]
fn round_volumes_stop_rays_and_bodies_at_their_surface() {
    let radius = 0.75_f32.sqrt();
    for (name, scale, surface) in [("ball.obj", 2.0, radius * 2.0), ("pill.obj", 1.0, 0.18_f32.sqrt())] {
        let mut test = TestLevel::new();
        test.add(&format!("Prop(model: {name:?})"), vec3(32.0, 0.0, 34.0), Vec3::splat(scale));
        let mut game = test.play();
        let hit = game.world.raycast(vec3(32.0, 1.0, 40.0), Vec3::NEG_Z, 20.0).unwrap();
        assert_near(hit.distance, 6.0 - surface, 0.01);
        assert!(hit.normal.z > 0.99);
        game.hold(forward(), 1.0);
        assert_near(game.feet().z, 34.0 + surface + 0.35, 0.05);
        game.hold(forward().looking(20.0, 0.0), 2.0);
        assert!(game.feet().z < 32.0, "{name} is slid round");
    }
}

#[test]
fn points_spheres_boxes_and_frustums_find_the_props_that_they_touch() {
    let mut test = TestLevel::new();
    let turned = test.block(vec3(20.0, 0.0, 20.0), Vec3::splat(2.0));
    test.object(turned).rotation.y = 45.0;
    let ball = test.prop("ball.obj", vec3(40.0, 0.0, 20.0));
    let world = test.world();
    let sphere = |x, z, radius| OverlapQuery::Sphere(BoundingSphere { centre: vec3(x, 0.5, z), radius });
    let turn = Quat::from_rotation_y(45_f32.to_radians());
    let cube = |x, z| OverlapQuery::Box(Aabb::UNIT, Affine3A::from_rotation_translation(turn, vec3(x, 0.0, z)));
    let frustum = |x: f32, far: f32| {
        let projection = glam::camera::rh::proj::opengl::perspective(0.8, 1.0, 0.1, far);
        OverlapQuery::Frustum(Mat4::from_translation(vec3(x, 1.0, 60.0)) * projection.inverse())
    };
    let cases = [
        (OverlapQuery::Point(vec3(21.3, 1.0, 20.0)), vec![turned]),
        (OverlapQuery::Point(vec3(20.9, 1.0, 20.9)), vec![]),
        (sphere(21.0, 21.0, 0.45), vec![turned]),
        (sphere(21.0, 21.0, 0.38), vec![]),
        (sphere(41.0, 21.0, 0.6), vec![ball]),
        (sphere(41.0, 21.0, 0.5), vec![]),
        (cube(21.0, 21.0), vec![turned]),
        (cube(21.1, 21.1), vec![]),
        (frustum(30.0, 100.0), vec![turned, ball]),
        (frustum(45.0, 100.0), vec![ball]),
        (frustum(30.0, 30.0), vec![]),
    ];
    for (probe, expected) in cases {
        assert_eq!(world.props_touching(&probe), expected, "{probe:?}");
    }
}

#[test]
fn rays_agree_with_a_slow_march_and_with_trying_every_prop() {
    let (mut test, mut random) = (TestLevel::new(), Random(5));
    test.ground(|x, z| libm::sinf(x * 0.4) * 3.0 + libm::cosf(z * 0.9) * 2.0 + (x * z) % 1.5);
    let mut point = |low: f32, high: f32| Vec3::from_array([(); 3].map(|()| random.between(low, high)));
    for _ in 0..40 {
        test.block(point(0.0, 64.0).with_y(0.0), point(0.5, 9.0));
    }
    test.block(vec3(32.0, 19.0, 32.0), vec3(500.0, 1.0, 8.0));
    let (world, terrain) = (test.world(), &test.level.terrain);
    let mut hits = 0;
    for _ in 0..400 {
        let origin = point(-30.0, 94.0).with_y(point(9.5, 18.0).y);
        let direction = (point(0.0, 64.0) * vec3(1.0, 0.3, 1.0) - origin).normalize();
        let on_map = |at: &Vec3| (0.0..=64.0).contains(&at.x) && (0.0..=64.0).contains(&at.z);
        let mut march = (0..7500).map(|step| origin + direction * (step as f32 * 0.02)).filter(on_map);
        let below = |at: &Vec3| at.y < terrain.height_at(at.x, at.z);
        let marched = march.by_ref().skip_while(below).find(below).map(|at| at.distance(origin));
        let ground = world.raycast_terrain(origin, direction, 150.0);
        assert_near(ground.unwrap_or(-1.0), marched.unwrap_or(-1.0), 0.025);

        let boxes = test.level.objects.values().map(|object| Aabb::UNIT.transformed(&object.transform()));
        let boxes = boxes.filter_map(|bounds| bounds.clip_ray(origin, direction));
        let nearest = boxes.map(|(enter, _)| enter).chain(ground).fold(150.0, f32::min);
        assert_near(world.raycast(origin, direction, 150.0).map_or(150.0, |hit| hit.distance), nearest, 0.001);
        hits += usize::from(nearest < 150.0);
    }
    assert!((100..390).contains(&hits), "{hits}");
}

#[test]
fn a_ray_can_ignore_props_and_needs_no_end() {
    let mut test = TestLevel::new();
    let [near, far] = [30.0, 20.0].map(|z| test.block(vec3(32.0, 0.0, z), Vec3::splat(2.0)));
    // So far away that it shares the near one's place in the broad phase.
    let remote = test.block(vec3(32.0, 0.0, 30.0 - 1024.0), Vec3::splat(2.0));
    let (world, origin) = (test.world(), vec3(32.0, 1.0, 40.0));
    let hit =
        |ignored: &[Id]| world.raycast_ignoring(origin, Vec3::NEG_Z, f32::INFINITY, ignored).map(|hit| hit.object);
    let hits = [hit(&[]), hit(&[near]), hit(&[near, far]), hit(&[near, far, remote])];
    assert_eq!(hits, [Some(Some(near)), Some(Some(far)), Some(Some(remote)), None]);
    assert_eq!(world.props_touching(&OverlapQuery::Point(vec3(32.0, 1.0, 30.0))), [near]);
    assert_eq!(world.raycast(Vec3::NAN, Vec3::X, 5.0), None);
    assert_eq!(world.raycast(Vec3::splat(1e30), Vec3::NEG_ONE.normalize(), f32::MAX), None);
}

#[test]
fn a_path_takes_the_short_way_and_keeps_to_one_way_links() {
    let mut test = TestLevel::new();
    let long = test.trail(&[(10.0, 10.0), (10.0, 50.0), (50.0, 50.0), (50.0, 10.0)]);
    let middle = test.trail(&[(30.0, 10.0)])[0];
    test.link(long[0], middle);
    test.link(middle, long[3]);
    test.level.links.values_mut().next_back().unwrap().one_way = true;
    test.trail(&[(62.0, 62.0)]);
    let (world, mut search, mut path) = (test.world(), PathSearch::default(), Vec::new());
    let (west, east) = (vec3(9.0, 0.0, 9.0), vec3(51.0, 0.0, 9.0));
    assert!(world.find_path(west, east, &mut search, &mut path) && path.len() == 3);
    assert!(world.find_path(east, west, &mut search, &mut path) && path.len() == 4);
    assert!(!world.find_path(west, vec3(62.0, 0.0, 62.0), &mut search, &mut path));
    assert_eq!(path.last().map(|end| (end.x, end.z)), Some((50.0, 50.0)));
}

#[test]
fn a_planned_path_is_straight_over_open_ground_and_can_be_walked_round_what_is_put_in_its_way() {
    let mut test = TestLevel::new();
    let zigzag: Vec<_> =
        (0..13).map(|step| (8.0 + step as f32 * 4.0, if step % 2 == 0 { 30.0 } else { 34.0 })).collect();
    test.trail(&zigzag);
    let planned = |test: &TestLevel| {
        let (world, mut path) = (test.world(), Vec::new());
        let mut tester = crate::walk_tester::WalkTester::typical_enemy(&world);
        assert!(tester.plan_path(vec3(8.0, 0.0, 30.0), vec3(56.0, 0.0, 30.0), &mut PathSearch::default(), &mut path));
        assert!(path.windows(2).all(|leg| tester.walks_straight(leg[0], leg[1])), "{path:?}");
        path
    };
    let open = planned(&test);
    assert!(open.len() == 4 && open.iter().all(|point| point.z == 30.0), "{open:?}");
    let post = test.prop("missing.3ds", vec3(28.0, 0.0, 30.0));
    test.object(post).scale = vec3(1.0, 3.0, 1.0);
    assert!(planned(&test).contains(&vec3(28.0, 0.0, 34.0)));
}
