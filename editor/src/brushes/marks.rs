//! Paints a tool's handles and highlights, which show through the level.

use eframe::egui::{Mesh, Shape};
use ridgeline_editor_core::{brushes::Marks, tools::overlay::Rgba};

use crate::base::prelude::*;

/// Metres in front of the camera at which lines and polygons are cut off.
const NEAR: f32 = 0.1;

fn colour([red, green, blue, alpha]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The part of a convex polygon, or of a line, that is in front of the camera.
fn project(canvas: &ViewCanvas, corners: &[Vec3]) -> Vec<Pos2> {
    let (eye, forward) = (canvas.camera.position, canvas.camera.forward());
    let mut points = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|corner| (corner - eye).dot(forward) - NEAR);
        points.extend((start >= 0.0).then_some(from));
        points.extend(((start < 0.0) != (end < 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    points.into_iter().filter_map(|point| canvas.on_screen(point)).collect()
}

pub(crate) fn paint(canvas: &ViewCanvas, marks: Marks) {
    let (painter, mut fill) = (&canvas.painter, Mesh::default());
    for (polygon, tint) in marks.polygons {
        let (first, points) = (fill.vertices.len() as u32, project(canvas, &polygon));
        (2..points.len() as u32).for_each(|corner| fill.add_triangle(first, first + corner - 1, first + corner));
        points.into_iter().for_each(|point| fill.colored_vertex(point, colour(tint)));
    }
    painter.add(Shape::mesh(fill));
    for (ends, tint) in marks.overlay.lines {
        if let [from, to, ..] = project(canvas, &ends)[..] {
            painter.line_segment([from, to], Stroke::new(1.5, colour(tint)));
        }
    }
    for (point, radius, tint) in marks.dots {
        if let Some(at) = canvas.on_screen(point).filter(|at| canvas.rect.contains(*at)) {
            painter.circle(at, radius, colour(tint), Stroke::new(1.0, Color32::from_black_alpha(200)));
        }
    }
    let line = |row: f32| canvas.rect.center_bottom() - vec2(0.0, 17.0 + 22.0 * row);
    if let Some(caption) = marks.caption {
        canvas.label(line(1.0), &caption, Color32::WHITE);
    }
    if let Some(refusal) = marks.refusal {
        canvas.label(line(2.0), &refusal, theme::WARNING);
    }
}
