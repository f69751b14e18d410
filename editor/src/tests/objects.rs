//! The controls of the viewport, the outliner and the inspector, worked as a designer would.

use eframe::egui::{MouseWheelUnit, OutputCommand, TouchPhase, accesskit::Role};
use glam::vec3;
use ridgeline_editor_core::objects::template;
use ridgeline_formats::{brush::shape::PropShape, import_settings::ColliderKind, project::object::Light};

use super::harness::*;

const CRATE: &str = "assets/props/crate.3ds";

fn crate_at(x: f32, z: f32) -> Object {
    Object::new(ObjectKind::Prop(Prop { model: CRATE.into(), ..Prop::default() }), vec3(x, 0.0, z))
}

/// Flat ground with only `objects` on it, seen from the south with (32, 32) in the middle.
fn flat_level<const N: usize>(objects: [Object; N]) -> (TestEditor, [Id; N]) {
    let mut app = TestEditor::new();
    let editor = app.editor();
    let ids = editor.session.document.step("Clear", |edit| {
        edit.level().objects.clone().into_keys().for_each(|id| edit.set_object(id, None));
        edit.level().waypoints.clone().into_keys().for_each(|id| edit.set_waypoint(id, None));
        edit.set_terrain(Terrain::shaped(65, 65, 1.0, (0.0, 10.0), |_| 0.0));
        objects.map(|object| edit.add_object(object))
    });
    editor.view.camera = Camera { position: vec3(32.0, 10.0, 42.0), pitch: -45.0, ..Camera::default() };
    app.settle();
    (app, ids)
}

impl TestEditor {
    fn on_screen(&mut self, point: Vec3) -> Pos2 {
        let size = self.in_view(1.0, 1.0) - self.in_view(0.0, 0.0);
        let place = self.editor().view.camera.project(point, size.x / size.y).unwrap();
        self.in_view(place.x, place.y)
    }

    fn drag_with(&mut self, modifiers: Modifiers, button: PointerButton, points: &[Pos2]) {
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
    fn drag_in_level(&mut self, modifiers: Modifiers, points: &[Vec3]) {
        let points: Vec<Pos2> = points.iter().map(|&point| self.on_screen(point)).collect();
        self.drag_with(modifiers, PointerButton::Primary, &points);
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
        self.editor().session.selection.iter().copied().collect()
    }

    fn object(&mut self, id: Id) -> Object {
        self.level().objects[&id].clone()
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
    let (mut app, ids @ [a, b, c]) = flat_level([26.0, 32.0, 38.0].map(|x| crate_at(x, 32.0)));
    for (modifiers, x, selected) in [(NONE, 26.0, &ids[..1]), (Modifiers::SHIFT, 38.0, &[a, c]), (CTRL, 26.0, &[c])] {
        app.drag_in_level(modifiers, &[vec3(x, 0.8, 32.0)]);
        assert_eq!(app.selected(), selected);
    }
    app.drag_in_level(NONE, &[vec3(23.0, 0.0, 28.0), vec3(34.0, 0.0, 35.0)]);
    assert_eq!(app.selected(), [a, b]);
    app.press(NONE, Key::Escape);
    assert_eq!(app.selected(), []);
}

#[test]
fn the_gizmo_moves_many_by_the_grid_ctrl_inverts_that_and_shift_moves_copies() {
    let (mut app, ids) = flat_level([28.0, 36.0].map(|x| crate_at(x, 32.0)));
    app.select(&ids);
    let mut pull = |modifiers| {
        let from = 4.0 + app.object(ids[0]).position.x + 2.5;
        app.drag_in_level(modifiers, &[vec3(from, 0.0, 32.0), vec3(from + 1.1, 0.0, 32.0)]);
        ids.map(|id| (app.object(id).position.x * 10.0).round())
    };
    assert_eq!(pull(NONE), [290.0, 370.0]);
    assert_eq!(pull(CTRL), [301.0, 381.0]);
    assert_eq!(pull(Modifiers::SHIFT), [301.0, 381.0]);
    assert_eq!(app.level().objects.len(), 4);
    app.press(CTRL, Key::Z);
    assert_eq!(app.level().objects.len(), 2);
    app.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(app.newest().position, vec3(39.0, 0.0, 32.0));
}

#[test]
fn the_rotate_gizmo_turns_by_whole_steps_and_escape_cancels_a_drag() {
    let (mut app, [id]) = flat_level([crate_at(32.0, 32.0)]);
    app.select(&[id]);
    app.press(NONE, Key::E);
    let (centre, before) = (app.on_screen(vec3(32.0, 0.0, 32.0)), app.level().clone());
    let radius = 85.0 / (app.on_screen(vec3(33.0, 0.0, 32.0)) - centre).x;
    let ring = [30.0_f32, 45.0, 70.0]
        .map(|it| vec3(32.0, 0.0, 32.0) + vec3(it.to_radians().sin(), 0.0, it.to_radians().cos()) * radius);
    let ring = ring.map(|point| app.on_screen(point));
    app.button(ring[0], PointerButton::Primary, true);
    ring.iter().for_each(|&point| app.harness.hover_at(point));
    app.settle();
    let turned = app.object(id).rotation;
    assert!(turned.y > 0.0 && turned == Vec3::Y * (turned.y / 15.0).round() * 15.0, "{turned}");
    app.press(NONE, Key::Escape);
    app.button(ring[2], PointerButton::Primary, false);
    assert!(*app.level() == before);
}

#[test]
fn the_camera_orbits_pans_dollies_and_focuses() {
    let (mut app, [id]) = flat_level([crate_at(10.0, 10.0)]);
    let (point, step) = (vec3(30.0, 0.0, 33.0), vec2(60.0, 20.0));
    let (at, before) = (app.on_screen(point), app.editor().view.camera);
    app.drag_with(Modifiers::ALT, PointerButton::Primary, &[at, at + step]);
    assert!(app.on_screen(point).distance(at) < 1.0 && app.editor().view.camera.yaw != before.yaw);
    for view in [Key::Num1, Key::Num2] {
        app.press(Modifiers::ALT, view);
        let at = app.on_screen(point);
        app.drag_with(NONE, PointerButton::Middle, &[at, at + step]);
        assert!(app.on_screen(point).distance(at + step) < 1.0);
        let metre = |app: &mut TestEditor| app.on_screen(point).distance(app.on_screen(point + Vec3::X));
        let was = metre(&mut app);
        let (unit, delta) = (MouseWheelUnit::Point, vec2(0.0, 100.0));
        app.harness.event(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers: NONE });
        app.harness.run_steps(8);
        assert!(app.on_screen(point).distance(at + step) < 1.0 && metre(&mut app) > was * 1.2);
    }
    app.press(Modifiers::ALT, Key::Num1);
    app.select(&[id]);
    app.press(NONE, Key::F);
    assert!(app.on_screen(vec3(10.0, 0.5, 10.0)).distance(app.in_view(0.5, 0.5)) < 15.0);
}

#[test]
fn a_block_is_drawn_from_the_top_made_taller_from_the_front_and_given_a_texture() {
    let (mut app, []) = flat_level([]);
    app.press(Modifiers::ALT, Key::Num2);
    app.press(NONE, Key::C);
    app.drag_in_level(NONE, &[vec3(30.1, 0.0, 30.1), vec3(35.9, 0.0, 34.1)]);
    app.press(Modifiers::ALT, Key::Num3);
    app.drag_in_level(NONE, &[vec3(33.0, 3.0, 32.0), vec3(33.5, 4.9, 32.0)]);
    assert_eq!((app.newest().position, app.newest().scale), (vec3(33.0, 0.0, 32.0), vec3(6.0, 5.0, 4.0)));
    let (tile, wall) = (app.tile("Gravel"), app.on_screen(vec3(31.0, 1.0, 34.0)));
    app.drag(&[tile, tile + vec2(0.0, -20.0), wall]);
    assert_eq!((app.newest().as_shape().unwrap().texture.stem(), app.level().objects.len()), ("gravel", 1));
}

#[test]
fn a_block_is_pulled_clipped_textured_and_repeated_by_mouse_and_keys() {
    let block = Object::shape(PropShape::default(), vec3(32.0, 0.0, 32.0), vec3(4.0, 2.0, 4.0));
    let (mut app, [id]) = flat_level([block]);
    let brush = |app: &mut TestEditor| app.level().objects[&id].brushes().remove(0);
    app.press(NONE, Key::V);
    app.drag_in_level(NONE, &[vec3(31.0, 1.0, 34.0), vec3(31.0, 1.0, 35.0)]);
    assert_eq!(app.newest().scale, vec3(4.0, 2.0, 5.0));

    app.press(NONE, Key::K);
    app.drag_in_level(NONE, &[vec3(31.0, 2.0, 34.9), vec3(30.1, 2.0, 34.0)]);
    (0..3).for_each(|_| app.press(NONE, Key::K));
    app.press(NONE, Key::Enter);
    assert_eq!((brush(&mut app).faces().len(), brush(&mut app).volume().round()), (7, 39.0));

    app.press(NONE, Key::U);
    app.drag_in_level(NONE, &[vec3(33.0, 1.0, 35.0)]);
    let tile = app.tile("Gravel");
    app.drag(&[tile]);
    app.press(NONE, Key::ArrowRight);
    app.press(NONE, Key::Period);
    let [front, top] = [Vec3::Z, Vec3::Y].map(|normal| brush(&mut app).texture_facing(normal).clone());
    assert!(app.shows("1 face") && front.shift != top.shift && top.picture.is_empty());
    assert_eq!((front.picture.stem(), front.turn), ("gravel", 15.0));

    app.select(&[id]);
    app.press(CTRL, Key::R);
    app.press(NONE, Key::Enter);
    app.click("Hard");
    let left_out = app.level().objects.values().filter(|object| object.not_on.len() == 1).count();
    assert_eq!((left_out, app.editor().tool.name), (4, "Move"));
}

#[test]
fn an_asset_dragged_from_the_browser_lands_under_the_pointer_and_can_be_carried_onto_a_block() {
    let (mut app, _) = flat_level([Object::shape(PropShape::default(), vec3(38.0, 0.0, 30.0), vec3(6.0, 1.0, 6.0))]);
    let (tile, target) = (app.tile("Container"), app.on_screen(vec3(27.1, 0.0, 30.1)));
    app.drag(&[tile, tile + vec2(0.0, -20.0), target]);
    assert_eq!((app.newest().position, app.selected().len()), (vec3(27.0, 0.0, 30.0), 1));
    app.drag_in_level(NONE, &[vec3(26.0, 2.0, 30.0), vec3(30.0, 2.0, 30.0), vec3(37.0, 3.0, 30.0)]);
    assert!(app.newest().position.y == 1.0 && app.newest().position.distance(vec3(38.0, 1.0, 30.0)) < 1.2);
    app.press(NONE, Key::PageUp);
    assert_eq!(app.newest().position.y, 1.5);
    app.press(NONE, Key::End);
    assert_eq!(app.newest().position.y, 1.0);
}

#[test]
fn a_group_is_copied_to_another_project_and_saved_as_a_prefab_that_can_be_placed() {
    let (mut app, ids) = flat_level([30.0, 32.0].map(|x| crate_at(x, 32.0)));
    app.select(&ids);
    app.press(CTRL, Key::G);
    app.harness.event(Event::Copy);
    app.harness.step();
    let [OutputCommand::CopyText(text)] = &app.harness.output().platform_output.commands.clone()[..] else { panic!() };

    let (mut other, []) = flat_level([]);
    let at = other.on_screen(vec3(28.0, 0.0, 30.0));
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
    other.drag_in_level(NONE, &[vec3(36.0, 0.0, 34.0)]);
    assert_eq!((other.newest().position, &*other.newest().group), (vec3(37.0, 0.0, 34.0), "Stack 2"));
    let tile = other.harness.get_all_by_label("Stack").find(|it| it.rect().height() > 50.0).unwrap().rect().center();
    other.drag_with(NONE, PointerButton::Secondary, &[tile]);
    other.click("Delete this prefab");
    assert!(other.editor().library.items.iter().all(|item| item.folder != "Prefabs"));
}

#[test]
fn the_kits_walls_join_side_by_side_and_storey_on_storey_and_its_door_finds_its_doorway() {
    let (mut app, []) = flat_level([]);
    let aims = [
        ("Doorway", vec3(30.3, 0.0, 31.6), vec3(30.0, 0.0, 32.0)),
        ("Door", vec3(30.9, 2.0, 32.2), vec3(30.0, 0.0, 32.0)),
        ("Wall", vec3(33.6, 0.0, 32.5), vec3(34.0, 0.0, 32.0)),
        ("Wall", vec3(34.2, 3.0, 32.0), vec3(34.0, 3.0, 32.0)),
    ];
    for (piece, aim, lands) in aims {
        app.press(CTRL, Key::F);
        app.enter(piece);
        app.drag_in_level(NONE, &[aim]);
        assert_eq!((app.newest().position, app.newest().fixed), (lands, true), "{piece}");
    }
}

#[test]
fn the_outliner_searches_selects_hides_and_locks() {
    let lamp = Object { name: "Porch lamp".into(), ..Object::new(ObjectKind::Light(Light::default()), Vec3::ONE) };
    let (mut app, [lamp, crates @ ..]) =
        flat_level([lamp, crate_at(1.0, 1.0), crate_at(3.0, 1.0), crate_at(5.0, 1.0), crate_at(7.0, 1.0)]);
    let row = |app: &TestEditor| app.harness.get_all_by_label_contains("Crate ×4").next().unwrap().rect();
    app.drag(&[row(&app).center()]);
    assert_eq!(app.selected(), crates);
    app.drag(&[row(&app).right_center() - vec2(14.0, 0.0)]);
    assert!(app.selected().is_empty() && crates.iter().all(|&id| app.object(id).hidden));
    app.press(Modifiers::ALT, Key::H);
    assert!(!app.object(crates[0]).hidden);

    app.click("Search objects");
    app.enter("porch");
    assert!(!app.shows("Crate ×4"));
    app.click("Porch lamp");
    assert_eq!(app.selected(), [lamp]);
    app.press(NONE, Key::L);
    app.select(&[lamp]);
    app.press(NONE, Key::Delete);
    assert!(app.object(lamp).locked && app.shows("was not deleted"));
}

#[test]
fn the_inspector_changes_one_field_of_all_that_have_it_and_the_history_goes_back() {
    let lamp = |range, x| Object::new(ObjectKind::Light(Light { range, ..Light::default() }), vec3(x, 2.0, 5.0));
    let (mut app, ids) = flat_level([lamp(5.0, 1.0), lamp(9.0, 3.0), crate_at(5.0, 5.0)]);
    let before = app.level().clone();
    app.select(&ids);
    assert!(app.shows("These differ"));
    for (label, typed) in [("Range", "12"), ("Position", "13")] {
        app.harness.get_all_by_label(label).next().unwrap().click();
        app.settle();
        app.enter(typed);
    }
    assert_eq!(ids.map(|id| app.object(id)), [lamp(12.0, 11.0), lamp(12.0, 13.0), crate_at(15.0, 5.0)]);
    app.press(CTRL, Key::H);
    assert!(app.shows("of 256 MB"));
    app.click("Clear");
    assert!(*app.level() == before);
}

#[test]
fn a_prop_is_given_a_light_and_a_light_that_starts_off_is_switchable() {
    let light = Object::new(ObjectKind::Light(Light::default()), vec3(1.0, 2.0, 5.0));
    let (mut app, [light, prop]) = flat_level([light, crate_at(5.0, 5.0)]);
    app.select(&[light]);
    // "Starts off" comes after "Follows ground", "Spot beam" and "Switchable".
    app.harness.get_all_by_role(Role::CheckBox).nth(3).unwrap().click_accesskit();
    app.settle();
    assert!(app.object(light).off && matches!(app.object(light).kind, ObjectKind::Light(it) if it.switchable));
    app.select(&[prop]);
    app.harness.get_all_by_role(Role::CheckBox).last().unwrap().click_accesskit();
    app.settle();
    assert!(app.object(prop).lamp().is_some() && app.shows("Flicker"));
}

#[test]
fn a_lamp_from_the_kit_is_placed_with_its_light() {
    let mut app = TestEditor::new();
    let kind = ObjectKind::Prop(Prop { model: "assets/props/hanging_lamp.3ds".into(), ..Prop::default() });
    let lamp = template(&app.editor().session, kind).lamp().unwrap();
    assert!(lamp.light.cone.is_some() && lamp.direction.y < -0.99);
}

#[test]
fn the_editor_rests_in_the_rain_unless_an_emitter_is_selected() {
    use ridgeline_formats::project::atmosphere::EmitterPreset;
    let (mut app, ids) = flat_level([Object::emitter(EmitterPreset::Fire, vec3(5.0, 0.0, 5.0))]);
    let mut settings = LevelSettings::of(app.level());
    settings.environment.weather = Some(Default::default());
    app.document().step("Rain", |edit| edit.set_settings(settings));
    app.settle();
    app.editor().checks.wait_for_report();
    let moves = [Vec::new(), ids.into()].map(|selection: Vec<Id>| {
        app.editor().session.selection = selection.into_iter().collect();
        app.harness.run_steps(30);
        app.harness.ctx.has_requested_repaint()
    });
    assert!(moves == [false, true] && app.shows("Own texture"));
}

#[test]
fn a_models_volume_is_chosen_with_its_empty_space_in_view() {
    let (mut app, ids) = flat_level([crate_at(32.0, 32.0)]);
    app.select(&ids);
    app.click("View and adjust");
    app.run_when_woken_until(|app| app.shows("% empty"));
    app.click("Sphere");
    assert_eq!(app.editor().session.assets().model(&CRATE.into()).unwrap().volume, ColliderKind::Sphere);
}

#[test]
fn an_asset_added_on_disk_wakes_the_idle_editor_and_appears_in_the_browser() {
    let (mut app, []) = flat_level([]);
    app.settle();
    app.editor().checks.wait_for_report();
    app.harness.run_steps(30);
    assert!(!app.harness.ctx.has_requested_repaint());
    std::fs::copy(app.path("Game").join(CRATE), app.path("Game/assets/props/chest.3ds")).unwrap();
    app.run_when_woken_until(|app| app.editor().library.items.iter().any(|item| item.title == "Chest"));
}

#[test]
fn a_typed_x_keeps_an_object_on_the_ground() {
    let (mut app, ids) = flat_level([crate_at(0.0, 5.0)]);
    let slope = ridgeline_formats::project::Terrain::shaped(65, 65, 1.0, (-64.0, 256.0), |place| place.x * 0.5);
    app.document().step("Slope", |edit| edit.set_terrain(slope));
    app.select(&ids);
    app.harness.get_all_by_label("Position").next().unwrap().click();
    app.settle();
    app.enter("20");
    assert!(app.object(ids[0]).position.distance(vec3(20.0, 10.0, 5.0)) < 0.02);
}
