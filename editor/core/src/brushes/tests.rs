use std::collections::BTreeSet;

use glam::{Vec2, Vec3, vec2, vec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{
        Brush, Contents, FaceKind, FaceTexture,
        shape::{PropShape, ShapeKind},
    },
    model::Pose,
    project::{
        Id, Level,
        object::{Object, ObjectKind},
        room::{Opening, Room},
    },
};

use super::{texturing::TextureEdit, *};
use crate::{
    document::{Gesture, kind_info::brushwork_name},
    fixture::Fixture,
    objects::{Build, Repeat, copy_paste, faces, mirror::mirror, transform::TransformDrag},
    tools::{
        Phase, Pointer, Tool,
        face_picking::{FaceId, pick_face},
        picking::{Ray, local_bounds, pick},
    },
    triggers::doors::{self, DoorStyle},
};

/// It sees the tops of things, and their sides towards +X and +Z.
const EYE: Vec3 = vec3(22.0, 10.0, 22.0);
const LOW: Vec3 = vec3(10.0, 0.0, 10.0);
const HIGH: Vec3 = vec3(14.0, 3.0, 12.0);

fn from(origin: Vec3, target: Vec3) -> Pointer {
    let ray = Ray { origin, direction: (target - origin).normalize() };
    Pointer { ray, invert: false, smooth: false, seconds: 0.0 }
}

fn at(target: Vec3) -> Pointer {
    from(EYE, target)
}

fn shifted(target: Vec3) -> Pointer {
    Pointer { invert: true, ..at(target) }
}

fn block(min: Vec3, max: Vec3) -> Object {
    Object::shape_between(PropShape::default(), [min, max], 0)
}

fn plain(min: Vec3, max: Vec3) -> Object {
    Object::from_brushes(&block(min, max).brushes()).unwrap()
}

fn bounds(object: &Object) -> [Vec3; 2] {
    let Aabb { min, max } = object.brushes().iter().map(Brush::bounds).reduce(Aabb::union).unwrap();
    [min, max].map(|corner| (corner * 1000.0).round() / 1000.0)
}

fn volume(object: &Object) -> f64 {
    (object.brushes().iter().map(Brush::volume).sum::<f64>() * 100.0).round() / 100.0
}

/// A level with these objects, which are all selected.
struct Bench(Fixture);

impl Bench {
    fn with<const N: usize>(objects: [Object; N]) -> (Self, [Id; N]) {
        let mut fixture = Fixture::new();
        let ids = objects.map(|object| fixture.add(object));
        fixture.session.selection = ids.into();
        (Self(fixture), ids)
    }

    fn get(&self, id: Id) -> &Object {
        &self.0.level().objects[&id]
    }

    fn selected(&self) -> Vec<&Object> {
        self.0.session.selection.iter().map(|&id| self.get(id)).collect()
    }

    fn face(&self, point: Vec3) -> FaceId {
        pick_face(&self.0.session, at(point).ray).unwrap().id
    }

    fn uv(&self, face: FaceId, point: Vec3) -> Vec2 {
        face.get(&self.0.session).unwrap().1.uv(point)
    }

    fn sweep(&mut self, tool: &mut dyn Tool, pointers: &[Pointer]) {
        let drags = pointers.iter().map(|it| (Phase::Drag, it));
        let release = (Phase::Release, &pointers[pointers.len() - 1]);
        for (phase, pointer) in [(Phase::Press, &pointers[0])].into_iter().chain(drags).chain([release]) {
            tool.pointer(&mut self.0.session, phase, pointer);
            self.0.refresh();
        }
    }

    /// Checks that `edit` is one step, which undo takes back and redo makes again.
    #[track_caller]
    fn one_step<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let (before, steps) = (self.0.level().clone(), self.0.session.document.history().1);
        let result = edit(self);
        let after = self.0.level().clone();
        assert_eq!(self.0.session.document.history().1, steps + 1);
        self.0.session.document.undo();
        assert!(*self.0.level() == before);
        self.0.session.document.redo();
        assert!(*self.0.level() == after);
        self.0.refresh();
        result
    }

    #[track_caller]
    fn drag(&mut self, tool: &mut dyn Tool, pointers: &[Pointer]) {
        self.one_step(|bench| bench.sweep(tool, pointers));
    }

    #[track_caller]
    fn run<T>(&mut self, command: impl FnOnce(&mut crate::Session) -> Result<T, String>) -> T {
        self.one_step(|bench| command(&mut bench.0.session).unwrap())
    }

    #[track_caller]
    fn retexture(&mut self, faces: impl Into<BTreeSet<FaceId>>, change: TextureEdit) {
        self.one_step(|bench| texturing::step(&mut bench.0.session, &faces.into(), &change));
    }
}

#[track_caller]
fn assert_same_texel(a: Vec2, b: Vec2) {
    assert!(((a - b) - (a - b).round()).length() < 1e-3, "{a} is not {b}");
}

#[test]
fn a_pick_finds_the_face_of_any_brushwork_below_the_cutaway() {
    let filled = |contents, x: f32| {
        let brush = block(vec3(x, 0.0, 30.0), vec3(x + 4.0, 2.0, 34.0)).brushes().remove(0);
        Object::from_brushes(&[brush.with_contents(contents)]).unwrap()
    };
    let (mut bench, [room, inside, water, bush, clip, under]) = Bench::with([
        Object::room(Room::default(), vec3(12.0, 0.5, 12.0)),
        plain(vec3(11.0, 0.5, 11.0), vec3(12.0, 1.5, 12.0)),
        filled(Contents::Liquid, 10.0),
        filled(Contents::Decoration, 20.0),
        filled(Contents::Clip, 30.0),
        block(vec3(29.0, 0.0, 29.0), vec3(35.0, 0.5, 35.0)),
    ]);
    let session = &mut bench.0.session;
    session.selection.clear();
    let down = |x, z| Ray { origin: vec3(x, 50.0, z), direction: Vec3::NEG_Y };
    let picked = [(11.5, 11.5), (12.0, 32.0), (22.0, 32.0), (30.05, 32.0), (32.0, 32.0)];
    assert_eq!(picked.map(|(x, z)| pick(session, down(x, z), false)), [room, water, bush, clip, under].map(Some));
    session.cut_above = Some(3.0);
    assert_eq!(pick(session, down(11.5, 11.5), false), Some(inside));
    let floor = pick_face(session, down(13.0, 13.0)).unwrap();
    assert_eq!((floor.id.object, floor.point.y, floor.normal), (room, 0.5, Vec3::Y));
    assert_eq!(pick_face(session, down(9.1, 12.0)).unwrap().point.y, 3.0);
}

#[test]
fn brushwork_is_named_by_its_proportions() {
    let sizes = [[6.0, 3.0, 0.5], [6.0, 0.5, 6.0], [1.0, 4.0, 1.0], [6.0, 0.5, 0.5], [2.0, 2.0, 2.0]].map(Vec3::from);
    let names = |make: fn(Vec3, Vec3) -> Object| sizes.map(|size| brushwork_name(&make(Vec3::ZERO, size)).unwrap());
    assert_eq!(names(block), ["Wall", "Floor", "Pillar", "Beam", "Block"]);
    assert_eq!(names(plain), ["Wall", "Floor", "Pillar", "Beam", "Brush"]);
    let askew = Object { rotation: Vec3::Y * 45.0, ..block(Vec3::ZERO, sizes[0]) };
    assert_eq!(brushwork_name(&Object::from_brushes(&askew.brushes()).unwrap()), Some("Wall"));
}

#[test]
fn every_shape_lies_on_the_face_that_it_is_drawn_on_and_grows_out_of_it() {
    let turns = [Vec3::ZERO, vec3(0.0, 30.0, 0.0), vec3(-25.0, 30.0, 0.0), vec3(90.0, 0.0, 0.0)];
    for (rotation, form) in turns.into_iter().flat_map(|turn| ShapeKind::ALL.map(|form| (turn, form))) {
        let wall =
            Object { rotation, ..Object::shape(PropShape::default(), vec3(30.0, 20.0, 30.0), vec3(12.0, 12.0, 1.0)) };
        let (out, eye) = (wall.orientation() * Vec3::Z, wall.point(vec3(1.0, 7.0, 12.0)));
        let [start, end] = [vec3(-2.0, 3.0, 0.5), vec3(1.0, 6.0, 0.5)].map(|point| wall.point(point));
        let (mut bench, mut build) = (Bench::with([wall]).0, Build::default());
        build.shape.form = form;
        bench.drag(&mut build, &[from(eye, start), from(eye, end)]);
        let (made, unturn) = (bench.selected()[0], bench.selected()[0].transform());
        let corners = Aabb::UNIT.corners().map(|corner| unturn.transform_point3(corner));
        let heights = corners.map(|corner| (corner - start).dot(out));
        assert_eq!(heights.iter().filter(|height| height.abs() < 1e-3).count(), 4, "{rotation} {form:?}");
        assert!(heights.iter().all(|height| *height > -1e-3) && made.as_shape().unwrap().form == form);
        assert!([start, end].iter().all(|drawn| corners.iter().any(|corner| corner.distance(*drawn) < 0.36)));
    }
}

#[test]
fn a_line_draws_an_arch_and_a_spiral_that_reaches_the_room_above() {
    let room = |y: f32| Object::room(Room::default(), vec3(30.0, y, 30.0));
    let (mut bench, mut build) = (Bench::with([room(0.5), room(5.0)]).0, Build::default());
    let eye = vec3(31.0, 3.0, 32.0);
    build.shape.form = ShapeKind::SPIRAL;
    bench.drag(&mut build, &[from(eye, vec3(28.0, 0.5, 29.5)), from(eye, vec3(31.0, 0.5, 29.5))]);
    assert_eq!((bench.selected()[0].position, bench.selected()[0].scale), (vec3(29.5, 0.5, 29.5), vec3(3.0, 4.5, 3.0)));
    build.shape.form = ShapeKind::ARCH;
    bench.drag(&mut build, &[at(vec3(10.0, 0.0, 10.0)), at(vec3(10.0, 0.0, 14.0))]);
    assert_eq!(bounds(bench.selected()[0]), [vec3(10.0, 0.0, 10.0), vec3(10.5, 3.0, 14.0)]);
    assert!(pick_face(&bench.0.session, from(vec3(5.0, 1.0, 12.0), vec3(15.0, 1.0, 12.0)).ray).is_none());
}

#[test]
fn a_pulled_face_takes_those_in_its_plane_and_a_shape_stays_one() {
    let stairs =
        Object::shape_between(PropShape::new(ShapeKind::STAIRS, ""), [vec3(12.0, 0.0, 0.0), vec3(14.0, 2.0, 4.0)], 0);
    let (mut bench, ids) = Bench::with([
        block(LOW, HIGH),
        plain(vec3(12.0, 0.0, 6.0), vec3(14.0, 1.0, 8.0)),
        stairs,
        plain(Vec3::ZERO, Vec3::ONE),
    ]);
    let mut tool = Reshape::default();
    bench.drag(&mut tool, &[at(vec3(14.0, 1.0, 11.0)), at(vec3(15.6, 1.0, 11.0))]);
    assert_eq!(ids.map(|id| bounds(bench.get(id))[1].x), [15.5, 15.5, 15.5, 1.0]);
    assert_eq!(ids.map(|id| bench.get(id).as_shape().is_some()), [true, false, true, false]);

    // The narrower ones would turn inside out, so all stay where they last could.
    bench.drag(&mut tool, &[15.5, 13.0, 11.0].map(|x| at(vec3(x, 1.0, 11.0))));
    assert_eq!(ids.map(|id| bounds(bench.get(id))[1].x), [13.0, 13.0, 13.0, 1.0]);
    assert!(tool.refusal.unwrap().contains("thick"));
}

#[test]
fn extruding_adds_a_brush_outwards_and_slices_one_off_inwards() {
    let ((mut bench, [id]), mut tool) = (Bench::with([block(LOW, HIGH)]), Reshape::default());
    bench.drag(&mut tool, &[14.0, 12.0, 16.0].map(|x| shifted(vec3(x, 1.0, 11.0))));
    assert_eq!([bench.get(id), bench.selected()[0]].map(bounds), [[LOW, HIGH], [LOW.with_x(14.0), HIGH.with_x(16.0)]]);
    bench.drag(&mut tool, &[3.0, 2.0].map(|y| shifted(vec3(11.0, y, 11.0))));
    assert_eq!([bench.get(id), bench.selected()[0]].map(bounds), [[LOW, HIGH.with_y(2.0)], [LOW.with_y(2.0), HIGH]]);
    assert_eq!(bench.0.level().objects.values().filter_map(Object::as_shape).count(), 3);
}

#[test]
fn shared_vertices_and_edges_move_together_onto_the_grid_and_never_make_a_dent() {
    let (mut bench, ids) = Bench::with([block(LOW, HIGH), block(LOW.with_x(14.0), HIGH.with_x(16.0))]);
    let (mut tool, edge) = (Reshape::default(), HIGH.with_z(11.0));
    bench.drag(&mut tool, &[shifted(edge), shifted(edge.with_y(4.1))]);
    assert_eq!(ids.map(|id| volume(bench.get(id))), [28.0, 14.0]);

    let corner = HIGH.with_y(4.0);
    bench.drag(&mut tool, &[at(corner), at(corner + vec3(0.1, 0.0, 1.1))]);
    let has_corner =
        |bench: &Bench, id, at: Vec3| bench.get(id).brushes()[0].corners().any(|it| it.distance(at) < 1e-3);
    assert!(ids.iter().all(|&id| has_corner(&bench, id, corner.with_z(13.0))));
    assert!(bench.one_step(|bench| tool.nudge(&mut bench.0.session, Vec3::NEG_Y)));
    assert!(ids.iter().all(|&id| has_corner(&bench, id, vec3(14.0, 3.5, 13.0))));

    let (mut bench, [id]) = Bench::with([block(LOW, HIGH)]);
    bench.drag(&mut tool, &[shifted(HIGH), shifted(HIGH.with_y(1.0))]);
    let before = bench.get(id).clone();
    bench.sweep(&mut tool, &[at(HIGH.with_y(1.0)), at(vec3(11.0, 1.0, 10.5))]);
    assert!(tool.refusal.unwrap().contains("dent") && *bench.get(id) == before);
}

#[test]
fn a_clip_keeps_either_side_or_both() {
    let line = [vec3(11.0, 3.0, 11.9), vec3(11.0, 3.0, 10.1)].map(at);
    for (keep, kept) in [(ClipKeep::Smaller, &[6.0][..]), (ClipKeep::Larger, &[18.0]), (ClipKeep::Both, &[6.0, 18.0])] {
        let (mut bench, mut tool) = (Bench::with([block(LOW, HIGH)]).0, Clip::default());
        tool.keep = keep;
        bench.0.session.selection.clear();
        bench.sweep(&mut tool, &line);
        assert_eq!(tool.marks(&bench.0.session).polygons.len(), if keep == ClipKeep::Both { 1 } else { 6 });
        bench.run(|session| tool.apply(session));
        let mut volumes = Vec::from_iter(bench.selected().into_iter().filter(|it| faces::is_box(it)).map(volume));
        volumes.sort_by(f64::total_cmp);
        assert_eq!(volumes, kept);
    }
    let ((mut bench, [id]), mut tool) = (Bench::with([block(LOW, HIGH)]), Clip::default());
    assert!(tool.apply(&mut bench.0.session).is_err());
    for point in [vec3(12.0, 3.0, 11.9), vec3(13.9, 3.0, 10.5), vec3(13.9, 1.5, 12.0)] {
        bench.sweep(&mut tool, &[at(point)]);
    }
    bench.run(|session| tool.apply(session));
    assert_eq!((bench.get(id).brushes()[0].faces().len(), volume(bench.get(id))), (7, 23.25));
}

#[test]
fn carving_works_at_any_angle_and_spares_a_room() {
    let cutter = Object { rotation: vec3(0.0, 0.0, 45.0), ..block(vec3(12.5, 1.0, 5.0), vec3(13.5, 2.0, 15.0)) };
    let room = Object::room(Room::default(), vec3(12.0, 0.0, 17.0));
    let (mut bench, [wall, room_id, cutter_id]) = Bench::with([block(LOW, HIGH), room.clone(), cutter.clone()]);
    bench.0.session.selection = [cutter_id].into();
    assert_eq!(bench.run(csg::carve), 1);
    assert_eq!((volume(bench.get(wall)), bench.get(room_id), bench.0.level().objects.len()), (22.0, &room, 3));
    bench.0.session.selection = [bench.0.add(cutter)].into();
    assert_eq!(csg::carve(&mut bench.0.session), Err(csg::ROOM_IS_SPARED.into()));
    bench.0.session.selection = [room_id].into();
    assert!(csg::hollow(&mut bench.0.session, 0.1).unwrap_err().contains("room"));
    bench.run(parts::convert);
    assert!(faces::is_plain_brushes(bench.get(room_id)) && volume(bench.get(room_id)) == volume(&room));
}

#[test]
fn a_hollowed_cylinder_merges_back_and_its_pieces_join_and_split() {
    let tower = Object {
        rotation: vec3(10.0, 20.0, 0.0),
        ..Object::shape(PropShape::new(ShapeKind::CYLINDER, ""), LOW, Vec3::splat(6.0))
    };
    let (mut bench, _) = Bench::with([tower.clone()]);
    bench.run(|session| csg::hollow(session, 0.5));
    assert_eq!(bench.selected().len(), 18);
    let last = *bench.0.session.selection.last().unwrap();
    let text = format!("(when: Used({}), actions: [])", last.0);
    let trigger = ridgeline_formats::text::read("trigger", text.as_bytes()).unwrap();
    let trigger = bench.0.session.document.step("Add", |edit| edit.add_trigger(trigger));
    bench.run(parts::join);
    let joined = *bench.0.session.selection.first().unwrap();
    assert_eq!((bench.selected().len(), bench.get(joined).local_brushes().len()), (1, 18));
    assert_eq!(bench.0.level().triggers[&trigger].when, ridgeline_formats::project::story::TriggerEvent::Used(joined));
    bench.run(parts::split);
    assert_eq!(bench.selected().len(), 18);
    bench.run(csg::merge);
    assert!((volume(bench.selected()[0]) - volume(&tower)).abs() < 0.02 && bench.0.level().objects.len() == 2);
}

#[test]
fn contents_change_what_stops_a_ray() {
    let (mut bench, [id]) = Bench::with([block(LOW, HIGH)]);
    for (contents, height) in [(Contents::Liquid, 0.0), (Contents::Solid, 3.0)] {
        bench.run(|session| parts::set_contents(session, contents));
        let top = bench.0.session.raycast_point(vec3(11.0, 9.0, 11.0), Vec3::NEG_Y, &[]).unwrap();
        assert!((top.y - height).abs() < 0.01 && bounds(bench.get(id)) == [LOW, HIGH]);
    }
}

#[test]
fn a_mirror_reflects_every_kind_of_brushwork_and_a_doors_swing() {
    let shape =
        |form| Object { rotation: Vec3::Y * 30.0, ..Object::shape(PropShape::new(form, ""), LOW, vec3(3.0, 4.0, 5.0)) };
    let outline = vec![vec2(0.0, 0.0), vec2(6.0, 0.0), vec2(0.0, 4.0)];
    let room =
        Room { outline, openings: vec![Opening { at: vec2(2.0, 0.0), ..Opening::default() }], ..Room::default() };
    let mut door = block(LOW, HIGH);
    let swing = DoorStyle::Swings.motion(&door, Aabb::UNIT);
    if let ObjectKind::Prop(prop) = &mut door.kind {
        prop.motion = Some(swing.into());
    }
    let wedge = Object::from_brushes(&shape(ShapeKind::Ramp).brushes()).unwrap();
    let all = ShapeKind::ALL.map(shape).into_iter().chain([wedge, door, Object::room(room, LOW)]);
    for (object, axis) in all.flat_map(|object| Vec3::AXES.map(|axis| (object.clone(), axis))) {
        let (mut bench, [id]) = Bench::with([object.clone()]);
        let middle = local_bounds(&bench.0.session, &object).transformed(&object.transform()).centre();
        if mirror(&mut bench.0.session, axis).is_err() {
            assert!(axis == Vec3::Y && object.as_room().is_some());
            continue;
        }
        let corners =
            |it: &Object| Vec::from_iter(doors::partly_open(it, 1.0).brushes().iter().flat_map(Brush::corners));
        let after = corners(bench.get(id));
        for corner in corners(&object).into_iter().map(|corner| middle + (corner - middle).reflect(axis)) {
            assert!(after.iter().any(|it| it.distance(corner) < 0.005), "{axis} {:?}", object.as_shape());
        }
        assert_eq!(faces::is_plain_brushes(bench.get(id)), faces::is_plain_brushes(&object));
    }
}

#[test]
fn a_repeat_lays_a_row_or_a_ring() {
    let (mut bench, [id]) = Bench::with([plain(LOW, HIGH)]);
    let mut tool = Repeat::default();
    let places =
        |bench: &Bench| BTreeSet::from_iter(bench.selected().iter().map(|it| it.position.as_ivec3().to_array()));
    bench.sweep(&mut tool, &[at(vec3(12.0, 0.0, 14.1))]);
    bench.run(|session| tool.apply(session));
    assert_eq!(places(&bench), [11, 14, 17, 20].map(|z| [12, 0, z]).into());
    (bench.0.session.selection, tool.is_round) = ([id].into(), true);
    bench.sweep(&mut tool, &[at(vec3(17.0, 0.0, 11.0))]);
    bench.run(|session| tool.apply(session));
    assert_eq!(places(&bench), [[12, 0, 11], [17, 0, 16], [22, 0, 11], [17, 0, 6]].into());
}

#[test]
fn brushes_and_rooms_are_scaled_and_copied_without_keeping_a_scale() {
    for object in [plain(vec3(7.0, 0.0, 7.0), vec3(13.0, 3.0, 13.0)), Object::room(Room::default(), LOW)] {
        let (mut bench, [id]) = Bench::with([object]);
        let session = &mut bench.0.session;
        TransformDrag::new(session, Gesture::new("Scale")).unwrap().scale_by(session, vec3(2.0, 1.0, 1.0));
        let bytes = copy_paste::copy(session, Default::default()).unwrap().to_bytes("clipboard").unwrap();
        let prefab = copy_paste::read("clipboard", &bytes).unwrap();
        copy_paste::instantiate(session, Gesture::new("Paste"), &prefab, vec3(30.0, 0.0, 10.0), 0.0);
        assert_eq!(
            [bench.get(id), bench.selected()[0]].map(|it| bounds(it).map(|at| at.x)),
            [[4.0, 16.0], [24.0, 36.0]]
        );
        assert_eq!(bench.get(id).scale, Vec3::ONE);
    }
}

#[test]
fn painting_all_of_a_shape_keeps_it_and_painting_a_face_changes_only_that() {
    let ((mut bench, [id]), mut tool) = (Bench::with([block(LOW, HIGH)]), TextureTool::default());
    tool.mode = TextureMode::Paint;
    tool.hold(FaceTexture::tiled("brick.png", 1.0));
    bench.drag(&mut tool, &[shifted(vec3(12.0, 3.0, 11.0))]);
    assert_eq!(bench.get(id).as_shape(), Some(&PropShape::new(ShapeKind::Block, "brick.png").tiled(1.0)));
    tool.hold(FaceTexture { kind: FaceKind::Sky, ..FaceTexture::default() });
    bench.drag(&mut tool, &[at(vec3(12.0, 3.0, 11.0)), at(vec3(12.0, 1.0, 12.0))]);
    let brush = &bench.get(id).brushes()[0];
    let skies = brush.faces().iter().filter(|face| face.texture.kind == FaceKind::Sky).map(|face| face.normal());
    assert_eq!(Vec::from_iter(skies), [Vec3::Y, Vec3::Z]);
    assert_eq!(texturing::similar(&bench.0.session, &[bench.face(vec3(14.0, 1.0, 11.0))].into()).len(), 4);
}

#[test]
fn a_texture_slides_turns_fits_and_is_carried_round_corners() {
    let (mut bench, mut tool) = (Bench::with([block(LOW, HIGH)]).0, TextureTool::default());
    let (front, side, top) = (vec3(12.0, 1.5, 12.0), vec3(14.0, 1.5, 11.0), vec3(12.0, 3.0, 11.0));
    let [front_face, side_face, top_face] = [front, side, top].map(|point| bench.face(point));
    bench.sweep(&mut tool, &[at(front)]);
    let before = bench.uv(front_face, front);
    bench.drag(&mut tool, &[front, front + Vec3::X * 0.3, front + Vec3::X * 0.51].map(at));
    assert_same_texel(bench.uv(front_face, front + Vec3::X * 0.5), before);

    bench.retexture([front_face], TextureEdit::Fit(vec2(2.0, 1.0)));
    assert_same_texel(bench.uv(front_face, HIGH), Vec2::ZERO);
    assert!((bench.uv(front_face, LOW.with_z(12.0)) - bench.uv(front_face, HIGH)).abs_diff_eq(vec2(-2.0, 1.0), 1e-3));
    for change in [TextureEdit::TurnBy(30.0), TextureEdit::ScaleBy(1.5), TextureEdit::Flip(0)] {
        bench.retexture([front_face], change);
        assert_same_texel(bench.uv(front_face, front), vec2(0.0, 0.5));
    }

    (tool.mode, tool.carries_alignment) = (TextureMode::Pick, true);
    bench.sweep(&mut tool, &[at(front)]);
    bench.drag(&mut tool, &[at(side), at(top)]);
    for corner in [HIGH, HIGH.with_y(0.7)] {
        assert_same_texel(bench.uv(side_face, corner), bench.uv(front_face, corner));
    }
    assert_same_texel(bench.uv(top_face, HIGH.with_z(10.3)), bench.uv(side_face, HIGH.with_z(10.3)));
    bench.retexture([front_face], TextureEdit::Reset);
    assert_same_texel(bench.uv(front_face, front), before);
}

#[test]
fn the_pieces_round_a_hole_are_textured_as_one_face() {
    let cutter = Object { rotation: Vec3::Z * 45.0, ..block(vec3(12.0, 1.0, 5.0), vec3(13.0, 2.0, 15.0)) };
    let ((mut bench, [_, cutter]), mut tool) = (Bench::with([block(LOW, HIGH), cutter]), TextureTool::default());
    bench.0.session.selection = [cutter].into();
    bench.run(csg::carve);
    bench.sweep(&mut tool, &[at(vec3(13.8, 1.5, 12.0))]);
    let faces = tool.faces(&bench.0.session);
    assert_eq!(faces.len(), 4);
    bench.retexture(faces.clone(), TextureEdit::Fit(Vec2::ONE));
    faces.iter().for_each(|&face| assert_same_texel(bench.uv(face, vec3(11.0, 1.5, 12.0)), vec2(0.25, 0.5)));
    bench.retexture(faces.clone(), TextureEdit::TurnBy(20.0));
    faces.iter().for_each(|&face| assert_same_texel(bench.uv(face, HIGH), bench.uv(*faces.first().unwrap(), HIGH)));
}

#[test]
fn a_locked_texture_goes_with_its_brush() {
    let (mut bench, [id]) = Bench::with([plain(LOW, HIGH)]);
    let (point, shift) = (vec3(12.3, 1.0, 12.0), Vec3::X * 0.5);
    let (face, before) = (bench.face(point), bench.uv(bench.face(point), point));
    bench.retexture([face], TextureEdit::Lock(true));
    let moved = bench.get(id).position + shift;
    bench.one_step(|bench| bench.0.session.document.step("Move", |edit| edit.set_position(id, moved)));
    assert_same_texel(bench.uv(face, point + shift), before);
}

#[test]
fn painting_a_room_changes_its_style_or_one_wall() {
    let mut room = Room::default();
    room.style.trim = Some(FaceTexture::tiled("oak.png", 1.0));
    let object = Object { rotation: Vec3::Y * 20.0, ..Object::room(room, vec3(30.0, 1.0, 30.0)) };
    let ((mut bench, [id]), mut tool) = (Bench::with([object.clone()]), TextureTool::default());
    tool.mode = TextureMode::Paint;
    let mut paint = |bench: &mut Bench, picture: &str, point: [f32; 3], invert| {
        tool.hold(FaceTexture::tiled(picture, 2.0));
        bench.drag(&mut tool, &[Pointer { invert, ..from(object.point(Vec3::Y), object.point(point.into())) }]);
    };
    paint(&mut bench, "floor", [1.0, 0.0, 1.0], false);
    paint(&mut bench, "ceiling", [1.0, 3.5, 1.0], false);
    paint(&mut bench, "trim", [2.71, 0.1, 0.0], false);
    paint(&mut bench, "first", [2.75, 1.0, 0.0], false);
    paint(&mut bench, "east", [2.75, 2.0, 1.0], false);
    let Room { style, wall_textures, .. } = bench.get(id).as_room().unwrap().clone();
    let pictures =
        [style.floor, style.ceiling.unwrap(), style.trim.unwrap(), style.walls].map(|it| it.picture.to_string());
    assert_eq!(pictures, ["floor", "ceiling", "trim", ""]);
    assert_eq!(
        Vec::from_iter(wall_textures.iter().map(|it| (it.at, &*it.texture.picture))),
        [(vec2(3.0, 0.0), "east")]
    );
    paint(&mut bench, "all", [0.0, 2.0, 2.75], true);
    let room = bench.get(id).as_room().unwrap();
    assert_eq!((&*room.style.walls.picture, room.wall_textures.len()), ("all", 0));
}

#[test]
fn textures_stay_in_line_when_a_wall_becomes_a_door() {
    for make in [block, plain] {
        let wall = Object { rotation: Vec3::Y * 30.0, ..make(vec3(10.3, 0.2, 10.0), vec3(12.0, 2.9, 10.4)) };
        let (bench, mut door) = (Bench::with([]).0, wall.clone());
        let motion = DoorStyle::Swings.motion(&wall, local_bounds(&bench.0.session, &wall));
        if let ObjectKind::Prop(prop) = &mut door.kind {
            prop.motion = Some(motion.into());
        }
        let (model, brush) = (bench.0.session.assets().prop_model(&door).unwrap().unwrap(), &wall.brushes()[0]);
        let (mesh, open) = (&model.meshes[0], &doors::partly_open(&door, 0.7).brushes()[0]);
        let corners = (0..6).flat_map(|face| brush.polygon(face).map(move |corner| (face, corner)));
        for (vertex, (face, corner)) in corners.enumerate() {
            let (own, uv) = (model.positions(mesh, &Pose::default())[vertex], brush.faces()[face].uv(corner));
            assert!(door.transform().transform_point3(own).distance(corner) < 1e-3);
            assert_same_texel(mesh.uvs[vertex], uv);
            assert_same_texel(open.faces()[face].uv(door.transform_when_open(0.7).transform_point3(own)), uv);
        }
    }
}

#[test]
fn random_use_of_the_tools_leaves_only_valid_objects_and_can_all_be_undone() {
    let shape = |form, x: f32| Object::shape(PropShape::new(form, ""), vec3(x, 0.0, 12.0), Vec3::splat(3.0));
    let (mut bench, _) = Bench::with([
        block(LOW, HIGH),
        shape(ShapeKind::ARCH, 15.0),
        Object::room(Room::default(), vec3(7.0, 0.5, 14.0)),
    ]);
    let (start, first_step) = (bench.0.level().clone(), bench.0.session.document.history().1);
    let (mut build, mut reshape, mut clip, mut paint) = <(Build, Reshape, Clip, TextureTool)>::default();
    let mut random = fastrand::Rng::with_seed(7);
    paint.mode = TextureMode::Paint;
    for round in 0..400 {
        let session = &bench.0.session;
        let corners = session.brushwork().flat_map(|(id, _)| session.brushes(id)).flat_map(Brush::corners);
        let corner = random.choice(Vec::from_iter(corners)).unwrap_or(LOW);
        let pointers = [0, 1, 2].map(|step| {
            let spread = if step == 0 && random.bool() { 0.0 } else { 4.0 };
            let target = corner + (vec3(random.f32(), random.f32(), random.f32()) - 0.5) * spread;
            Pointer { invert: random.u8(..4) == 0, smooth: random.u8(..4) == 0, ..at(target) }
        });
        let (before, session) = (bench.0.level().clone(), &mut bench.0.session);
        let result = match random.u8(..16) {
            0 => csg::carve(session).map(drop),
            1 => csg::hollow(session, 0.25),
            2 => csg::merge(session),
            3 => parts::join(session),
            4 => parts::split(session),
            5 => mirror(session, Vec3::AXES[random.usize(..3)]),
            choice => {
                (build.shape.form, clip.keep) = (ShapeKind::ALL[random.usize(..6)], clip.keep.next());
                paint.hold(FaceTexture::tiled("", 1.0 + random.f32()));
                session.selection.extend(pick_face(session, pointers[1].ray).map(|hit| hit.id.object));
                let tools: [&mut dyn Tool; 4] = [&mut build, &mut clip, &mut paint, &mut reshape];
                bench.sweep(tools[usize::from(choice - 6).min(3)], &pointers);
                if choice == 7 { clip.apply(&mut bench.0.session) } else { Ok(()) }
            }
        };
        bench.0.refresh();
        assert!(result.is_ok() || *bench.0.level() == before, "round {round} was refused, and changed the level");
        let changed = bench.0.level().objects.iter().filter(|(id, object)| before.objects.get(id) != Some(object));
        for (_, object) in changed.filter(|(_, object)| matches!(object.kind, ObjectKind::Prop(_))) {
            let brushes = object.brushes();
            assert!(!brushes.is_empty() && brushes.iter().all(|brush| brush.volume() > 0.0), "round {round}");
        }
    }
    assert!(bench.0.session.document.history().1 > first_step + 150);
    let files = bench.0.level().to_files("test").unwrap();
    assert!(Level::read(&files, "test").unwrap().objects == bench.0.level().objects);
    bench.0.session.document.go_to(first_step);
    assert!(*bench.0.level() == start);
}
