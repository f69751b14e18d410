//! What shows while no project is open.

use std::path::PathBuf;

use eframe::egui::{Button, CentralPanel, Color32, Frame, Mesh, Painter, Rect, RichText, Ui, pos2, vec2};

use crate::{action::Action, theme};

const COLUMN: f32 = 380.0;

pub(crate) fn show(ui: &mut Ui, recent: &[PathBuf], queue: &mut Vec<Action>) {
    CentralPanel::default().frame(Frame::new()).show_inside(ui, |ui| {
        paint_ridges(ui.painter(), ui.max_rect());
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.16);
            ui.label(RichText::new("Ridgeline").size(56.0).color(Color32::WHITE));
            ui.label(RichText::new("Sculpt a landscape, fill it, press Play, and ship it.").size(17.0));
            ui.add_space(28.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            let size = vec2(COLUMN, 36.0);
            Action::NewProject.add(ui, theme::main_button(Action::NewProject.label()).min_size(size), queue);
            Action::OpenProject.add(ui, Button::new(Action::OpenProject.label()).min_size(size), queue);
            if !recent.is_empty() {
                ui.add_space(14.0);
                ui.label("Recent");
            }
            for project in recent {
                let name = project.file_name().unwrap_or_default().to_string_lossy();
                let button = Button::new(name).min_size(vec2(COLUMN, 28.0)).fill(Color32::from_black_alpha(110));
                if ui.add(button).on_hover_text(project.display().to_string()).clicked() {
                    queue.push(Action::OpenRecent(project.clone()));
                }
            }
        });
    });
}

/// Ranges of hills under an evening sky.
fn paint_ridges(painter: &Painter, area: Rect) {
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
