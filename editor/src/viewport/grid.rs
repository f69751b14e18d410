//! Aids to the eye: the snapping grid, and the marks of a top view.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::base::prelude::*;

/// Lines that would be fewer points apart than this are left out.
const MIN_LINE_GAP: f32 = 9.0;
/// Every so many lines is a stronger one.
const MAJOR_LINE_EVERY: i64 = 8;
/// Squares from the middle of a patch to its edge.
const PATCH_RADIUS: i32 = 8;
const PLANE_RADIUS: i32 = 40;
/// Half the height of the widest top view that shows billboards, in metres.
const MAX_RING_ZOOM: f32 = 150.0;
const MAX_RINGS: usize = 3000;

pub(super) fn paint_ortho_grid(canvas: &ViewCanvas, metres: f32) {
    let Some(half) = canvas.camera.orthographic else { return };
    let (painter, rect) = (&canvas.painter, canvas.rect);
    let points_per_metre = rect.height() * 0.5 / half;
    let step = metres * (MIN_LINE_GAP / (metres * points_per_metre)).max(1.0).log2().ceil().exp2();
    let corner = canvas.ray(rect.min).origin;
    for (side, direction) in
        [Vec3::X, Vec3::NEG_Y].map(|along| canvas.camera.orientation() * along).into_iter().enumerate()
    {
        let start = corner.dot(direction.round());
        let lines = (start / step).ceil() as i64..;
        let places = lines.map(|line| (line, rect.min[side] + (line as f32 * step - start) * points_per_metre));
        for (line, at) in places.take((rect.size()[side] / (step * points_per_metre)) as usize + 1) {
            let stroke =
                Stroke::new(1.0, Color32::from_white_alpha(if line % MAJOR_LINE_EVERY == 0 { 80 } else { 26 }));
            if side == 0 {
                painter.vline(at, rect.y_range(), stroke)
            } else {
                painter.hline(rect.x_range(), at, stroke)
            };
        }
    }
    let text = painter.layout_no_wrap(format!("Squares of {step} m"), FontId::proportional(12.0), Color32::WHITE);
    let area = Align2::LEFT_BOTTOM.anchor_size(pos2(rect.left() + 12.0, rect.bottom() - 10.0), text.size());
    painter.rect_filled(area.expand2(vec2(6.0, 2.0)), 8, Color32::from_black_alpha(140));
    painter.galley(area.min, text, Color32::WHITE);
}

/// Level squares at the height of `around`, which fade away from it.
pub(super) fn add_patch(overlay: &mut Overlay, around: Vec3, metres: f32) {
    let middle = ((around / metres).round() * metres).with_y(around.y + 0.01);
    for (x, z) in (-PATCH_RADIUS..=PATCH_RADIUS).flat_map(|x| (-PATCH_RADIUS..=PATCH_RADIUS).map(move |z| (x, z))) {
        let from = middle + Vec3::new(x as f32, 0.0, z as f32) * metres;
        for to in [from + Vec3::X * metres, from + Vec3::Z * metres] {
            let nearness = 1.0 - from.midpoint(to).distance(middle) / (metres * PATCH_RADIUS as f32);
            if nearness > 0.0 {
                overlay.line(from, to, [255, 255, 255, (nearness * 130.0) as u8]);
            }
        }
    }
}

/// Squares on the work plane round where the camera looks, which are larger the further off that is.
pub(super) fn add_work_plane(overlay: &mut Overlay, camera: Camera, height: f32) {
    let above = (camera.position.y - height).abs();
    let (metres, forward) = ((above / 12.0).max(1.0).log2().ceil().exp2(), camera.forward());
    let ahead = camera.position + forward * (above / forward.y.abs()).min(metres * PLANE_RADIUS as f32 * 0.7);
    let middle = ((ahead / metres).round() * metres).with_y(height - 0.01);
    for line in -PLANE_RADIUS..=PLANE_RADIUS {
        let (aside, half) = (line as f32 * metres, ((PLANE_RADIUS.pow(2) - line.pow(2)) as f32).sqrt() * metres);
        for (across, along) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
            let centre = middle + across * aside;
            let is_major = ((centre.dot(across) / metres).round() as i64) % MAJOR_LINE_EVERY == 0;
            overlay.line(centre - along * half, centre + along * half, [255, 255, 255, if is_major { 90 } else { 36 }]);
        }
    }
}

/// Billboards are edge on from above, so each gets a ring.
pub(super) fn ring_billboards(overlay: &mut Overlay, session: &Session, camera: Camera) {
    let Some(half) = camera.orthographic.filter(|&half| camera.pitch < 0.0 && half < MAX_RING_ZOOM) else { return };
    let near = session.document.near(camera.position.xz(), half * 2.5);
    let objects = near.filter_map(|id| session.document.level().objects.get(&id));
    let is_ringed =
        |it: &&Object| matches!(it.kind, ObjectKind::Billboard(_)) && !it.hidden && it.scale.x > half * 0.04;
    for object in objects.filter(is_ringed).take(MAX_RINGS) {
        let around = |fraction: f32| (Vec2::from_angle(fraction * TAU) * object.scale.x * 0.3).extend(0.3).xzy();
        overlay.curve(10, [15, 60, 20, 220], |fraction| object.position + around(fraction));
    }
}
