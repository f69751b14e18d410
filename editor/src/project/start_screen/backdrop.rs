//! The start screen's backdrop.

use eframe::egui::Mesh;

use crate::base::prelude::*;

/// Ranges of hills under an evening sky.
pub(super) fn paint(painter: &Painter, area: Rect) {
    let mut mesh = Mesh::default();
    let mut band = |top: &dyn Fn(f32) -> f32, upper: Color32, lower: Color32| {
        let first = mesh.vertices.len() as u32;
        for step in 0..=320 {
            let across = step as f32 / 320.0;
            mesh.colored_vertex(area.lerp_inside(vec2(across, top(across))), upper);
            mesh.colored_vertex(pos2(area.lerp_inside(vec2(across, 0.0)).x, area.bottom()), lower);
        }
        for at in (0..320).map(|step| first + step * 2) {
            mesh.indices.extend([at, at + 1, at + 2, at + 1, at + 3, at + 2]);
        }
    };
    band(&|_| 0.0, Color32::from_rgb(18, 22, 40), Color32::from_rgb(190, 104, 74));
    for (range, [red, green, blue]) in [[112, 70, 84], [76, 52, 74], [46, 38, 58], [25, 25, 37]].into_iter().enumerate()
    {
        let peaks = |along: f32| (along + range as f32 * 2.3).sin().abs();
        let top = |x: f32| {
            0.6 + range as f32 * 0.085 + peaks(x * 5.0) * 0.08 + peaks(x * 13.7) * 0.03 + peaks(x * 31.0) * 0.01
        };
        band(&top, Color32::from_rgb(red, green, blue), Color32::from_rgb(red + 10, green + 4, blue));
    }
    painter.add(mesh);
}
