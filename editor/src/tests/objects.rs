//! The controls of the viewport, the outliner and the inspector, worked as a designer would.

use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, OutputCommand, PointerButton, Pos2, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;
use glam::{Vec3, vec3};
use ridgeline_formats::{
    import_settings::ColliderKind,
    model::shape::PropShape,
    project::{
        Id, Terrain,
        object::{Light, Object, ObjectKind, Prop},
    },
};
use ridgeline_runtime::render::Camera;

use super::rig::Rig;

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CRATE: &str = "assets/props/crate.3ds";

fn crate_at(x: f32, z: f32) -> Object {
    Object::new(ObjectKind::Prop(Prop { model: CRATE.into(), ..Prop::default() }), vec3(x, 0.0, z))
}

/// Flat ground with only `objects` on it, seen from the south with (32, 32) in the middle.
fn yard<const N: usize>(objects: [Object; N]) -> (Rig, [Id; N]) {
    let mut rig = Rig::new();
    let desk = rig.desk();
    let ids = desk.session.document.step("Clear", |edit| {
        edit.level().objects.clone().into_keys().for_each(|id| edit.set_object(id, None));
        edit.level().waypoints.clone().into_keys().for_each(|id| edit.set_waypoint(id, None));
        edit.set_terrain(Terrain::from_fn(65, 65, 1.0, (0.0, 10.0), |_| 0.0));
        objects.map(|object| edit.add_object(object))
    });
    desk.navigator.camera = Camera { position: vec3(32.0, 10.0, 42.0), pitch: -45.0, ..Camera::default() };
    rig.settle();
    (rig, ids)
}

impl Rig {
    fn spot(&mut self, point: Vec3) -> Pos2 {
        let size = self.in_view(1.0, 1.0) - self.in_view(0.0, 0.0);
        let place = self.desk().navigator.camera.project(point, size.x / size.y).unwrap();
        self.in_view(place.x, place.y)
    }

    fn sweep_with(&mut self, modifiers: Modifiers, button: PointerButton, points: &[Pos2]) {
        self.harness.input_mut().modifiers = modifiers;
        self.harness.hover_at(points[0]);
        self.harness.event(Event::PointerButton { pos: points[0], button, pressed: true, modifiers });
        points.iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event(Event::PointerButton { pos: points[points.len() - 1], button, pressed: false, modifiers });
        self.harness.step();
        self.harness.input_mut().modifiers = NONE;
        // Long enough for the next click not to count as a double one.
        self.harness.run_steps(7);
    }

    /// Drags through points of the level. One point is a click.
    fn sweep(&mut self, modifiers: Modifiers, points: &[Vec3]) {
        let points: Vec<Pos2> = points.iter().map(|&point| self.spot(point)).collect();
        self.sweep_with(modifiers, PointerButton::Primary, &points);
    }

    /// Draws only the frames that the editor asks for, as its window does.
    fn run_when_woken_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..3000 {
            if is_done(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
            if self.harness.ctx.has_requested_repaint() {
                self.harness.step();
            }
        }
        panic!("it never happened");
    }

    fn selected(&mut self) -> Vec<Id> {
        self.desk().session.selection.iter().copied().collect()
    }

    fn choose(&mut self, ids: &[Id]) {
        self.desk().session.selection = ids.iter().copied().collect();
        self.settle();
    }

    fn object(&mut self, id: Id) -> Object {
        self.level().objects[&id].clone()
    }

    fn newest(&mut self) -> Object {
        self.level().objects.values().next_back().unwrap().clone()
    }

    fn tile(&mut self, title: &str) -> Pos2 {
        self.press(CTRL, Key::F);
        self.harness.event(Event::Text(title.into()));
        self.settle();
        self.harness.get_all_by_label(title).next().unwrap().rect().center()
    }
}

#[test]
fn a_click_selects_shift_or_ctrl_adds_a_box_takes_what_is_in_it_and_escape_clears() {
    let (mut rig, ids @ [a, b, c]) = yard([26.0, 32.0, 38.0].map(|x| crate_at(x, 32.0)));
    for (modifiers, x, selected) in [(NONE, 26.0, &ids[..1]), (Modifiers::SHIFT, 38.0, &[a, c]), (CTRL, 26.0, &[c])] {
        rig.sweep(modifiers, &[vec3(x, 0.8, 32.0)]);
        assert_eq!(rig.selected(), selected);
    }
    rig.sweep(NONE, &[vec3(23.0, 0.0, 28.0), vec3(34.0, 0.0, 35.0)]);
    assert_eq!(rig.selected(), [a, b]);
    rig.press(NONE, Key::Escape);
    assert_eq!(rig.selected(), []);
}

#[test]
fn the_gizmo_moves_many_by_the_grid_ctrl_inverts_that_and_shift_moves_copies() {
    let (mut rig, ids) = yard([28.0, 36.0].map(|x| crate_at(x, 32.0)));
    rig.choose(&ids);
    let mut pull = |modifiers| {
        let from = 4.0 + rig.object(ids[0]).position.x + 2.5;
        rig.sweep(modifiers, &[vec3(from, 0.0, 32.0), vec3(from + 1.1, 0.0, 32.0)]);
        ids.map(|id| (rig.object(id).position.x * 10.0).round())
    };
    assert_eq!(pull(NONE), [290.0, 370.0]);
    assert_eq!(pull(CTRL), [301.0, 381.0]);
    assert_eq!(pull(Modifiers::SHIFT), [301.0, 381.0]);
    assert_eq!(rig.level().objects.len(), 4);
    rig.press(CTRL, Key::Z);
    assert_eq!(rig.level().objects.len(), 2);
    rig.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(rig.newest().position, vec3(39.0, 0.0, 32.0));
}

#[test]
fn the_rotate_gizmo_turns_by_whole_steps_and_escape_cancels_a_drag() {
    let (mut rig, [id]) = yard([crate_at(32.0, 32.0)]);
    rig.choose(&[id]);
    rig.press(NONE, Key::E);
    let (centre, before) = (rig.spot(vec3(32.0, 0.0, 32.0)), rig.level().clone());
    let radius = 85.0 / (rig.spot(vec3(33.0, 0.0, 32.0)) - centre).x;
    let ring = [30.0_f32, 45.0, 70.0]
        .map(|it| vec3(32.0, 0.0, 32.0) + vec3(it.to_radians().sin(), 0.0, it.to_radians().cos()) * radius);
    let ring = ring.map(|point| rig.spot(point));
    rig.button(ring[0], PointerButton::Primary, true);
    ring.iter().for_each(|&point| rig.harness.hover_at(point));
    rig.settle();
    let turned = rig.object(id).rotation;
    assert!(turned.y > 0.0 && turned == Vec3::Y * (turned.y / 15.0).round() * 15.0, "{turned}");
    rig.press(NONE, Key::Escape);
    rig.button(ring[2], PointerButton::Primary, false);
    assert!(*rig.level() == before);
}

#[test]
fn the_camera_orbits_pans_dollies_and_focuses() {
    let (mut rig, [id]) = yard([crate_at(10.0, 10.0)]);
    let (point, step) = (vec3(30.0, 0.0, 33.0), vec2(60.0, 20.0));
    let (at, before) = (rig.spot(point), rig.desk().navigator.camera);
    rig.sweep_with(Modifiers::ALT, PointerButton::Primary, &[at, at + step]);
    assert!(rig.spot(point).distance(at) < 1.0 && rig.desk().navigator.camera.yaw != before.yaw);
    for view in [Key::Num1, Key::Num2] {
        rig.press(Modifiers::ALT, view);
        let at = rig.spot(point);
        rig.sweep_with(NONE, PointerButton::Middle, &[at, at + step]);
        assert!(rig.spot(point).distance(at + step) < 1.0);
        let metre = |rig: &mut Rig| rig.spot(point).distance(rig.spot(point + Vec3::X));
        let was = metre(&mut rig);
        let delta = vec2(0.0, 100.0);
        rig.harness.event(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            phase: TouchPhase::Move,
            modifiers: NONE,
        });
        rig.harness.run_steps(8);
        assert!(rig.spot(point).distance(at + step) < 1.0 && metre(&mut rig) > was * 1.2);
    }
    rig.press(Modifiers::ALT, Key::Num1);
    rig.choose(&[id]);
    rig.press(NONE, Key::F);
    assert!(rig.spot(vec3(10.0, 0.5, 10.0)).distance(rig.in_view(0.5, 0.5)) < 15.0);
}

#[test]
fn a_block_is_drawn_from_the_top_made_taller_from_the_front_and_given_a_picture() {
    let (mut rig, []) = yard([]);
    rig.press(Modifiers::ALT, Key::Num2);
    rig.press(NONE, Key::C);
    rig.sweep(NONE, &[vec3(30.1, 0.0, 30.1), vec3(35.9, 0.0, 34.1)]);
    rig.press(Modifiers::ALT, Key::Num3);
    rig.sweep(NONE, &[vec3(33.0, 3.0, 32.0), vec3(33.5, 4.9, 32.0)]);
    assert_eq!((rig.newest().position, rig.newest().scale), (vec3(33.0, 0.0, 32.0), vec3(6.0, 5.0, 4.0)));
    let (tile, wall) = (rig.tile("Gravel"), rig.spot(vec3(31.0, 1.0, 34.0)));
    rig.drag(&[tile, tile + vec2(0.0, -20.0), wall]);
    assert_eq!((rig.newest().as_shape().unwrap().texture.stem(), rig.level().objects.len()), ("gravel", 1));
}

#[test]
fn an_asset_dragged_from_the_browser_lands_under_the_pointer_and_can_be_carried_onto_a_block() {
    let (mut rig, _) = yard([Object::shape(PropShape::default(), vec3(38.0, 0.0, 30.0), vec3(6.0, 1.0, 6.0))]);
    let (tile, target) = (rig.tile("Container"), rig.spot(vec3(27.1, 0.0, 30.1)));
    rig.drag(&[tile, tile + vec2(0.0, -20.0), target]);
    assert_eq!((rig.newest().position, rig.selected().len()), (vec3(27.0, 0.0, 30.0), 1));
    rig.sweep(NONE, &[vec3(26.0, 2.0, 30.0), vec3(30.0, 2.0, 30.0), vec3(37.0, 3.0, 30.0)]);
    assert!(rig.newest().position.y == 1.0 && rig.newest().position.distance(vec3(38.0, 1.0, 30.0)) < 1.2);
    rig.press(NONE, Key::PageUp);
    assert_eq!(rig.newest().position.y, 1.5);
    rig.press(NONE, Key::End);
    assert_eq!(rig.newest().position.y, 1.0);
}

#[test]
fn a_group_is_copied_to_another_project_and_saved_as_a_prefab_that_can_be_placed() {
    let (mut rig, ids) = yard([30.0, 32.0].map(|x| crate_at(x, 32.0)));
    rig.choose(&ids);
    rig.press(CTRL, Key::G);
    rig.harness.event(Event::Copy);
    rig.harness.step();
    let [OutputCommand::CopyText(text)] = &rig.harness.output().platform_output.commands.clone()[..] else { panic!() };

    let (mut other, []) = yard([]);
    let at = other.spot(vec3(28.0, 0.0, 30.0));
    other.harness.hover_at(at);
    other.harness.event(Event::Paste("a shopping list".into()));
    other.settle();
    assert!(other.shows("holds no objects"));
    other.harness.event(Event::Paste(text.clone()));
    other.settle();
    assert_eq!((other.newest().position, &*other.newest().group), (vec3(29.0, 0.0, 30.0), "Group"));

    other.click("Group name");
    other.enter("Stack");
    other.click("Save as a prefab");
    other.press(CTRL, Key::F);
    other.enter("Stack");
    other.sweep(NONE, &[vec3(36.0, 0.0, 34.0)]);
    assert_eq!((other.newest().position, &*other.newest().group), (vec3(37.0, 0.0, 34.0), "Stack 2"));
    let tile = other.harness.get_all_by_label("Stack").find(|it| it.rect().height() > 50.0).unwrap().rect().center();
    other.sweep_with(NONE, PointerButton::Secondary, &[tile]);
    other.click("Delete this prefab");
    assert!(other.desk().library.items.iter().all(|item| item.shelf != "Prefabs"));
}

#[test]
fn the_kits_walls_join_side_by_side_and_storey_on_storey_and_its_door_finds_its_doorway() {
    let (mut rig, []) = yard([]);
    let aims = [
        ("Doorway", vec3(30.3, 0.0, 31.6), vec3(30.0, 0.0, 32.0)),
        ("Door", vec3(30.9, 2.0, 32.2), vec3(30.0, 0.0, 32.0)),
        ("Wall", vec3(33.6, 0.0, 32.5), vec3(34.0, 0.0, 32.0)),
        ("Wall", vec3(34.2, 3.0, 32.0), vec3(34.0, 3.0, 32.0)),
    ];
    for (piece, aim, lands) in aims {
        rig.press(CTRL, Key::F);
        rig.enter(piece);
        rig.sweep(NONE, &[aim]);
        assert_eq!((rig.newest().position, rig.newest().fixed), (lands, true), "{piece}");
    }
}

#[test]
fn the_outliner_searches_selects_hides_and_locks() {
    let lamp = Object { name: "Porch lamp".into(), ..Object::new(ObjectKind::Light(Light::default()), Vec3::ONE) };
    let (mut rig, [lamp, crates @ ..]) =
        yard([lamp, crate_at(1.0, 1.0), crate_at(3.0, 1.0), crate_at(5.0, 1.0), crate_at(7.0, 1.0)]);
    let row = |rig: &Rig| rig.harness.get_all_by_label_contains("Crate ×4").next().unwrap().rect();
    rig.drag(&[row(&rig).center()]);
    assert_eq!(rig.selected(), crates);
    rig.drag(&[row(&rig).right_center() - vec2(14.0, 0.0)]);
    assert!(rig.selected().is_empty() && crates.iter().all(|&id| rig.object(id).hidden));
    rig.press(Modifiers::ALT, Key::H);
    assert!(!rig.object(crates[0]).hidden);

    rig.click("Search objects");
    rig.enter("porch");
    assert!(!rig.shows("Crate ×4"));
    rig.click("Porch lamp");
    assert_eq!(rig.selected(), [lamp]);
    rig.press(NONE, Key::L);
    rig.choose(&[lamp]);
    rig.press(NONE, Key::Delete);
    assert!(rig.object(lamp).locked && rig.shows("was not deleted"));
}

#[test]
fn the_inspector_changes_one_field_of_all_that_have_it_and_the_history_goes_back() {
    let lamp = |range, x| Object::new(ObjectKind::Light(Light { range, ..Light::default() }), vec3(x, 2.0, 5.0));
    let (mut rig, ids) = yard([lamp(5.0, 1.0), lamp(9.0, 3.0), crate_at(5.0, 5.0)]);
    let before = rig.level().clone();
    rig.choose(&ids);
    assert!(rig.shows("These differ"));
    for (label, typed) in [("Range", "12"), ("Position", "13")] {
        rig.harness.get_all_by_label(label).next().unwrap().click();
        rig.settle();
        rig.enter(typed);
    }
    assert_eq!(ids.map(|id| rig.object(id)), [lamp(12.0, 11.0), lamp(12.0, 13.0), crate_at(15.0, 5.0)]);
    rig.press(CTRL, Key::H);
    assert!(rig.shows("of 256 MB"));
    rig.click("Clear");
    assert!(*rig.level() == before);
}

#[test]
fn a_models_volume_is_chosen_with_its_empty_space_in_view() {
    let (mut rig, ids) = yard([crate_at(32.0, 32.0)]);
    rig.choose(&ids);
    rig.click("View and adjust");
    rig.run_when_woken_until(|rig| rig.shows("% empty"));
    rig.click("Sphere");
    assert_eq!(rig.desk().session.assets().model(&CRATE.into()).unwrap().volume, ColliderKind::Sphere);
}

#[test]
fn an_asset_added_on_disk_wakes_the_idle_editor_and_appears_in_the_browser() {
    let (mut rig, []) = yard([]);
    rig.settle();
    rig.desk().guides.checks.wait_for_report();
    rig.harness.run_steps(30);
    assert!(!rig.harness.ctx.has_requested_repaint());
    std::fs::copy(rig.path("Game").join(CRATE), rig.path("Game/assets/props/chest.3ds")).unwrap();
    rig.run_when_woken_until(|rig| rig.desk().library.items.iter().any(|item| item.title == "Chest"));
}

#[test]
fn a_typed_x_keeps_an_object_on_the_ground() {
    let (mut rig, ids) = yard([crate_at(0.0, 5.0)]);
    let slope = ridgeline_formats::project::Terrain::from_fn(65, 65, 1.0, (-64.0, 256.0), |place| place.x * 0.5);
    rig.desk().session.document.step("Slope", |edit| edit.set_terrain(slope));
    rig.choose(&ids);
    rig.harness.get_all_by_label("Position").next().unwrap().click();
    rig.settle();
    rig.enter("20");
    assert!(rig.object(ids[0]).position.distance(vec3(20.0, 10.0, 5.0)) < 0.02);
}
