use ridgeline_formats::{
    brush::shape::{PropShape, ShapeKind},
    import_settings::{ColliderFit, ColliderKind},
    model::Model,
    project::object::Object,
};

use super::harness::*;
use crate::FittedVolume;

fn add(test: &mut TestLevel, form: ShapeKind, position: Vec3, size: Vec3) -> Id {
    let id = test.block(position, size);
    *test.object(id) = Object::shape(PropShape::new(form, ""), position, size);
    id
}

#[test]
fn ramps_and_stairs_are_climbed_and_blocks_and_cylinders_stop_the_player() {
    for (form, climbs) in
        [(ShapeKind::Ramp, true), (ShapeKind::STAIRS, true), (ShapeKind::Block, false), (ShapeKind::CYLINDER, false)]
    {
        let mut test = TestLevel::new();
        add(&mut test, form, vec3(32.0, 0.0, 32.0), vec3(5.0, 3.0, 5.0));
        add(&mut test, ShapeKind::Block, vec3(32.0, 0.0, 19.5), vec3(5.0, 3.0, 20.0));
        test.start(vec3(32.0, 0.0, 36.0));
        let mut game = test.play();
        game.hold(forward(), 1.6);
        assert_near(game.feet().y, if climbs { 3.0 } else { 0.0 }, 0.05);
        assert_eq!(game.feet().z < 29.5, climbs, "{form:?}");
    }
}

#[test]
fn solids_that_cut_into_each_other_overlap_and_those_that_only_touch_do_not() {
    let mut test = TestLevel::new();
    let mut shape = |form, x, y| add(&mut test, form, vec3(x, y, 10.0), Vec3::splat(2.0));
    let (block, beside, above) =
        (shape(ShapeKind::Block, 10.0, 0.0), shape(ShapeKind::Ramp, 8.0, 0.0), shape(ShapeKind::Block, 10.0, 2.0));
    let (cutting, twin) = (shape(ShapeKind::CYLINDER, 11.5, 0.0), shape(ShapeKind::CYLINDER, 11.5, 0.0));
    let world = test.world();
    assert_eq!(world.props_penetrating(block), [cutting, twin]);
    assert_eq!(world.props_penetrating(twin), [block, cutting]);
    assert!(world.props_penetrating(beside).is_empty() && world.props_penetrating(above).is_empty());
}

#[test]
fn half_of_a_ramps_box_is_empty_and_an_adjustment_resizes_the_volume_about_its_base() {
    let ramp =
        ASSETS.prop_model(&Object::shape(PropShape::new(ShapeKind::Ramp, ""), Vec3::ZERO, Vec3::ONE)).unwrap().unwrap();
    let of = |model: &Model, kind| FittedVolume::all_for_model(model).into_iter().find(|it| it.kind == kind).unwrap();
    assert_near(of(&ramp, ColliderKind::Box).empty_share, 0.5, 0.03);
    assert_near(of(&ramp, ColliderKind::Sphere).empty_share, 1.0 - 0.5 / 2.72, 0.03);
    assert_eq!(of(&ramp, ColliderKind::Mesh).empty_share, 0.0);
    let stairs = Object::shape(PropShape::new(ShapeKind::STAIRS, ""), Vec3::ZERO, Vec3::ONE);
    let stairs = ASSETS.prop_model(&stairs).unwrap().unwrap();
    assert_near(of(&stairs, ColliderKind::Box).empty_share, 0.375, 0.03);
    assert_near(of(&stairs, ColliderKind::Boxes).empty_share, 0.0, 0.03);

    let volume_fit = ColliderFit { scale: Vec3::splat(0.5), offset: Vec3::X };
    let adjusted = of(&Model { volume_fit, ..(*ramp).clone() }, ColliderKind::Box);
    assert_near(adjusted.cubic_metres, 0.125, 1e-4);
    assert!(adjusted.edges.as_flattened().contains(&vec3(1.25, 0.5, 0.25)));
}

#[test]
fn hiding_and_locking_leave_saves_and_replays_valid() {
    let mut test = TestLevel::new();
    let id = add(&mut test, ShapeKind::Block, Vec3::ZERO, Vec3::ONE);
    let before = test.world().content_hash();
    (test.object(id).hidden, test.object(id).locked) = (true, true);
    assert_eq!(test.world().content_hash(), before);
}

#[test]
fn a_trigger_reaches_the_groups_within_the_one_that_it_names() {
    let mut test = TestLevel::new();
    let ids = ["yard/wave", "yard", "yards"].map(|group| {
        let id = test.enemy("dummy", vec3(10.0, 0.0, 10.0));
        (test.object(id).dormant, test.object(id).group) = (true, group.into());
        id
    });
    test.trigger(r#"actions: [Spawn(Group("yard"))]"#, &[]);
    let mut game = test.play();
    game.wait(0.1);
    assert_eq!(ids.map(|id| game.drawn(id).is_some()), [true, true, false]);
}
