//! An enemy's model with its capsule, head zone, eyes and muzzle, each of which can be dragged.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2};
use ridgeline_editor_core::game::model_fit;
use ridgeline_formats::project::definitions::EnemyConfig;
use ridgeline_runtime::render::{RenderActor, RenderQuality};

use self::HandleKind::*;
use super::page;
use crate::base::prelude::*;

/// Points that the rows below the preview need.
const ROWS: f32 = 120.0;
const BODY: Color32 = Color32::from_rgb(0, 190, 100);
const HEAD: Color32 = Color32::from_rgb(255, 70, 70);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum HandleKind {
    Height,
    Radius,
    Head,
    Eyes,
    Muzzle,
    WeakPoint(usize),
}

pub(super) struct EnemyPreview {
    yaw: f32,
    pitch: f32,
    shows_attack: bool,
}

impl Default for EnemyPreview {
    fn default() -> Self {
        Self { yaw: 235.0, pitch: -8.0, shows_attack: false }
    }
}

/// Shows the body's own space shrunk to one size, so that neither a beetle nor a giant is clipped by the frustum.
struct ScaledView {
    rect: Rect,
    camera: Camera,
    shrink: f32,
}

impl ScaledView {
    fn on_screen(&self, point: Vec3) -> Option<Pos2> {
        let place = self.camera.project(point * self.shrink, self.rect.aspect_ratio())?;
        Some(self.rect.lerp_inside(vec2(place.x, place.y)))
    }

    /// The point under `at` that is as far away as `like`.
    fn beside(&self, like: Vec3, at: Pos2) -> Vec3 {
        let (place, camera) = ((at - self.rect.min) / self.rect.size(), self.camera);
        let direction = camera.direction_through(Vec2::new(place.x, place.y), self.rect.aspect_ratio());
        let distance = (like * self.shrink - camera.position).dot(camera.forward()) / direction.dot(camera.forward());
        (camera.position + direction * distance) / self.shrink
    }
}

impl EnemyPreview {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, preview: &RenderScene, name: &str) {
        let Some(before) = editor.session.document.project().definitions.enemies.get(name).cloned() else { return };
        let Some(model) = page::model(ui, &editor.session, &before.model) else { return };
        let mut kind = before.clone();
        let size = vec2(ui.available_width(), (ui.available_height() - ROWS).max(80.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::drag());
        self.yaw -= response.drag_delta().x * 0.5;
        self.pitch = (self.pitch - response.drag_delta().y * 0.5).clamp(-70.0, 40.0);

        let BoundingSphere { centre, radius } =
            model.sphere.unwrap_or(BoundingSphere { centre: Vec3::ZERO, radius: 1.0 });
        let shrink = radius.max(1e-3).recip();
        let framed = BoundingSphere { centre: centre * shrink, radius: 1.25 / rect.aspect_ratio().min(1.0) };
        let camera = Camera { yaw: self.yaw, pitch: self.pitch, vertical_fov_degrees: 30.0, ..Camera::default() };
        let view = ScaledView { rect, camera: camera.framing(framed), shrink };
        let attack = model_fit::attack_pose(&kind, &model).filter(|_| self.shows_attack);
        let pose = attack.unwrap_or_else(|| model_fit::idle_pose(&model));
        let transform = Affine3A::from_scale(Vec3::splat(shrink));
        let mut lines = to_lines(outline(&kind, &model));
        lines.iter_mut().for_each(|line| line.ends = line.ends.map(|end| end * shrink));
        let actors = vec![RenderActor { model: model.clone(), transform, pose, tint: [0; 4], object: None }];
        let quality = RenderQuality { shadows: false, ..RenderQuality::default() };
        let camera = view.camera;
        preview.paint(ui, rect, FrameView { camera, actors, lines, quality, ..FrameView::default() });
        for handle in [Height, Radius, Head, Eyes, Muzzle].into_iter().chain((0..kind.weak_points.len()).map(WeakPoint))
        {
            if (handle != Head || model.hit_boxes.is_empty()) && drag_handle(ui, &view, handle, &mut kind) {
                self.shows_attack = handle == Muzzle;
            }
        }
        self.rows(ui, &mut editor.actions, &mut kind, &model);
        if kind != before {
            page::edit_definitions(editor, Gesture::new(&format!("Fit {name}")), |_, all| {
                _ = all.enemies.insert(name.into(), kind)
            });
        }
    }

    fn rows(&mut self, ui: &mut Ui, actions: &mut ActionQueue, kind: &mut EnemyConfig, model: &Model) {
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.shows_attack, false, "Idle");
            ui.selectable_value(&mut self.shows_attack, true, "Attacking");
            ui.separator();
            if ui.button(format!("{}  Fit to the model", icon::MAGIC_WAND)).clicked() {
                model_fit::enemy(kind, model);
            }
            let settings = ui.button(format!("{}  Import settings", icon::GEAR));
            if settings.on_hover_text("Its size, facing and skin, and what each clip is for").clicked() {
                actions.push(AssetAction::View(kind.model.clone(), AssetKind::Model));
            }
        });
        ui.columns_const(|[left, right]| {
            form::number(left, "Height", &mut kind.height, ranges::ENEMY_HEIGHT, " m");
            form::number(left, "Radius", &mut kind.radius, ranges::ENEMY_RADIUS, " m");
            form::number(left, "Eyes at", &mut kind.eye_height, ranges::eye_height(kind.height), " m");
            form::percent(right, "Head zone", &mut kind.head_share).on_hover_text("Of its height, from the top");
            form::vector(right, "Muzzle", &mut kind.muzzle, ranges::ENEMY_MUZZLE, "");
            if !model.hit_boxes.is_empty() {
                page::note(right, "Bullets use this model's own hit boxes.");
            }
        });
    }
}

fn outline(kind: &EnemyConfig, model: &Model) -> Overlay {
    let mut overlay = Overlay::default();
    let mut cylinder = |radius: f32, [low, high]: [f32; 2], colour: Color32| {
        let at = |fraction: f32, y: f32| Vec2::from_angle(fraction * TAU).extend(0.0).xzy() * radius + Vec3::Y * y;
        [low, high].into_iter().for_each(|y| overlay.curve(32, colour.to_array(), |fraction| at(fraction, y)));
        (0..4).map(|side| side as f32 / 4.0).for_each(|it| overlay.line(at(it, low), at(it, high), colour.to_array()));
    };
    cylinder(kind.radius, [0.0, kind.height], BODY);
    if kind.head_share > 0.0 && model.hit_boxes.is_empty() {
        cylinder(kind.radius * 0.6, [kind.height * (1.0 - kind.head_share), kind.height], HEAD);
    }
    for point in &kind.weak_points {
        for [across, up] in [[Vec3::X, Vec3::Y], [Vec3::Y, Vec3::Z], [Vec3::Z, Vec3::X]] {
            let around = |turn: Vec2| point.offset + (across * turn.x + up * turn.y) * point.radius;
            overlay.curve(24, theme::CONDITION.to_array(), |fraction| around(Vec2::from_angle(fraction * TAU)));
        }
    }
    let (eyes, ahead) = (Vec3::Y * kind.eye_height, Vec3::NEG_Z * kind.height * 0.35);
    overlay.line(eyes, eyes + ahead, theme::EVENT.to_array());
    overlay.line(kind.muzzle, kind.muzzle + ahead, theme::ACCENT.to_array());
    overlay
}

/// True while it is dragged.
fn drag_handle(ui: &Ui, view: &ScaledView, handle: HandleKind, kind: &mut EnemyConfig) -> bool {
    let right = view.camera.orientation() * Vec3::X;
    let (point, colour, name) = match handle {
        Height => (Vec3::Y * kind.height, BODY, "Top"),
        Radius => (Vec3::Y * kind.height * 0.3 + right * kind.radius, BODY, "Side"),
        Head => (Vec3::Y * kind.height * (1.0 - kind.head_share) - right * kind.radius * 0.6, HEAD, "Chin"),
        Eyes => (Vec3::new(0.0, kind.eye_height, kind.height * -0.35), theme::EVENT, "Eyes"),
        Muzzle => (kind.muzzle, theme::ACCENT, "Shots"),
        WeakPoint(index) => (kind.weak_points[index].offset, theme::CONDITION, "Weak point"),
    };
    let Some(at) = view.on_screen(point) else { return false };
    let area = Rect::from_center_size(at, vec2(18.0, 18.0)).intersect(view.rect);
    let response = ui.interact(area, ui.id().with(handle), Sense::drag()).on_hover_cursor(CursorIcon::Grab);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("{name} handle")));
    let painter = ui.painter_at(view.rect);
    painter.circle(at, if response.hovered() { 7.5 } else { 5.5 }, colour, Stroke::new(1.5, Color32::BLACK));
    let text = painter.layout_no_wrap(name.into(), FontId::proportional(12.0), colour);
    let label = Align2::LEFT_CENTER.anchor_size(at + vec2(13.0, 0.0), text.size());
    painter.rect_filled(label.expand2(vec2(4.0, 1.0)), 6, Color32::from_black_alpha(170));
    painter.galley(label.min, text, colour);

    let Some(pointer) = response.interact_pointer_pos().filter(|_| response.drag_delta() != vec2(0.0, 0.0)) else {
        return response.dragged();
    };
    let (to, hundredths) = (view.beside(point, view.rect.clamp(pointer)), |value: f32| (value * 100.0).round() / 100.0);
    match handle {
        Height => kind.height = hundredths(to.y).clamp(0.2, 60.0),
        Radius => kind.radius = hundredths(to.dot(right)).clamp(0.1, 20.0),
        Head => kind.head_share = hundredths(1.0 - to.y / kind.height.max(0.2)).clamp(0.0, 1.0),
        Eyes => kind.eye_height = hundredths(to.y).min(kind.height).max(0.1),
        Muzzle => kind.muzzle = to.map(hundredths),
        WeakPoint(index) => kind.weak_points[index].offset = to.map(hundredths),
    }
    true
}
