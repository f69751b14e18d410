//! What shows while no project is open: the templates, and the recent projects.

mod ridges;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use eframe::egui::{
    Align, Button, CentralPanel, Color32, CornerRadius, CursorIcon, Frame, Label, Layout, Rect, Response, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType,
    vec2,
};
use ridgeline_formats::{images::Image, project::GAME_FILE};

use crate::{
    action::Action,
    panels::thumbnails,
    preferences::Preferences,
    snapshots,
    subforms::{at_right, icon_button},
    template::Template,
    theme::{self, icon},
};

const CARD: Vec2 = vec2(304.0, 268.0);
const RECENT: Vec2 = vec2(360.0, 62.0);
const GAP: f32 = 16.0;
const GLASS: Color32 = Color32::from_rgba_premultiplied(14, 15, 23, 215);

#[derive(Default)]
pub(crate) struct StartScreen {
    portraits: BTreeMap<Template, Option<TextureHandle>>,
    /// The picture of each recent project, and whether it is still there.
    recent: BTreeMap<PathBuf, (Option<TextureHandle>, bool)>,
}

impl StartScreen {
    /// The recent projects may have changed.
    pub(crate) fn look_again(&mut self) {
        self.recent.clear();
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, preferences: &mut Preferences, queue: &mut Vec<Action>) {
        CentralPanel::default().frame(Frame::new()).show_inside(ui, |ui| {
            let whole = ui.max_rect();
            ridges::paint(ui.painter(), whole);
            let width = (CARD.x + GAP) * Template::ALL.len() as f32 + GAP + RECENT.x;
            let corner = whole.min + ((whole.size() - vec2(width, 520.0)) * vec2(0.5, 0.4)).max(Vec2::splat(GAP));
            let area = UiBuilder::new().max_rect(Rect::from_min_max(corner, whole.max));
            ScrollArea::both().show(&mut ui.new_child(area), |ui| {
                ui.label(RichText::new(format!("{} Ridgeline", icon::MOUNTAINS)).size(52.0).color(Color32::WHITE));
                ui.label(RichText::new("Sculpt a landscape, fill it, press Play, and ship it.").size(18.0));
                ui.add_space(26.0);
                ui.spacing_mut().item_spacing = vec2(GAP, 8.0);
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| self.templates(ui, queue));
                    ui.add_space(GAP);
                    ui.vertical(|ui| self.projects(ui, preferences, queue));
                });
            });
            let foot = Rect::from_min_max(whole.left_bottom() + vec2(GAP, -36.0), whole.max - vec2(GAP, 6.0));
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(foot).layout(Layout::left_to_right(Align::Center)));
            ui.weak(format!("Version {}", env!("CARGO_PKG_VERSION")));
            at_right(ui, |ui| {
                let button = Button::new(Action::Preferences.label()).frame_when_inactive(false);
                Action::Preferences.add(ui, button, queue)
            });
        });
    }

    fn templates(&mut self, ui: &mut Ui, queue: &mut Vec<Action>) {
        caption(ui, "Start a new game");
        ui.horizontal(|ui| {
            for template in Template::ALL {
                let (name, purpose) = template.name_and_purpose();
                let (rect, response) = tile(ui, CARD, name);
                let picture = Rect::from_min_size(rect.min, vec2(CARD.x, CARD.x * 9.0 / 16.0)).shrink(1.5);
                let portrait = self.portraits.entry(template).or_insert_with(|| portrait(ui, template));
                paint_picture(ui, picture, portrait.as_ref(), CornerRadius { nw: 7, ne: 7, sw: 0, se: 0 });
                let words = &mut ui.new_child(text_area(rect.with_min_y(picture.max.y).shrink(12.0)));
                words.spacing_mut().item_spacing.y = 3.0;
                words.label(RichText::new(name).size(18.0).color(Color32::WHITE));
                words.add(Label::new(purpose).wrap());
                if response.clicked() {
                    queue.push(Action::NewProject(template));
                }
            }
        });
    }

    fn projects(&mut self, ui: &mut Ui, preferences: &mut Preferences, queue: &mut Vec<Action>) {
        caption(ui, "Go on with one");
        Action::OpenProject.add(ui, Button::new(Action::OpenProject.label()).min_size(vec2(RECENT.x, 36.0)), queue);
        if preferences.recent.is_empty() {
            ui.label("Or drop a project's folder on this window.");
        }
        let height = (ui.ctx().content_rect().bottom() - ui.cursor().top() - 48.0).max(RECENT.y);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for project in preferences.recent.clone() {
                let look = || {
                    let picture = preferences.folder().and_then(|folder| snapshots::read(folder, &project));
                    let texture = picture.map(|picture| thumbnails::upload(ui.ctx(), &picture, TextureOptions::LINEAR));
                    (texture, project.join(GAME_FILE).exists())
                };
                let (picture, is_there) = self.recent.entry(project.clone()).or_insert_with(look);
                match recent_row(ui, &project, picture.as_ref(), *is_there) {
                    (_, true) => {
                        preferences.recent.retain(|other| *other != project);
                        preferences.folder().inspect(|folder| snapshots::forget(folder, &project));
                    }
                    (true, false) => queue.push(Action::OpenRecent(project)),
                    (false, false) => {}
                }
            }
        });
    }
}

/// Each is the first view of its template, from `ridgeline render`. Drawing it here would hold up the first frames.
fn portrait(ui: &Ui, template: Template) -> Option<TextureHandle> {
    let bytes: &[u8] = match template {
        Template::Blank => include_bytes!("blank.jpg"),
        Template::Demo => include_bytes!("demo.jpg"),
    };
    Some(thumbnails::upload(ui.ctx(), &Image::read("portrait.jpg", bytes).ok()?, TextureOptions::LINEAR))
}

fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(15.0).color(theme::ACCENT));
}

fn text_area(rect: Rect) -> UiBuilder {
    UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))
}

fn tile(ui: &mut Ui, size: Vec2, name: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let is_lit = response.contains_pointer() || response.has_focus();
    let edge = if is_lit { Stroke::new(1.5, theme::ACCENT) } else { Stroke::new(1.0, Color32::from_white_alpha(24)) };
    ui.painter().rect(rect, 8, GLASS, edge, StrokeKind::Inside);
    (rect, response.on_hover_cursor(CursorIcon::PointingHand))
}

fn paint_picture(ui: &Ui, rect: Rect, picture: Option<&TextureHandle>, corners: CornerRadius) {
    match picture {
        Some(picture) => eframe::egui::Image::new(picture).corner_radius(corners).paint_at(ui, rect),
        None => ridges::paint(&ui.painter_at(rect), rect),
    }
}

/// Whether it was clicked, and whether its button for leaving the list was.
fn recent_row(ui: &mut Ui, project: &Path, picture: Option<&TextureHandle>, is_there: bool) -> (bool, bool) {
    let name = project.file_name().unwrap_or_default().to_string_lossy();
    let (rect, response) = tile(ui, RECENT, &name);
    let swatch = Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(89.0, 50.0));
    paint_picture(ui, swatch, picture, CornerRadius::same(4));
    let words = &mut ui.new_child(text_area(rect.shrink2(vec2(34.0, 10.0)).with_min_x(swatch.max.x + 10.0)));
    words.spacing_mut().item_spacing.y = 2.0;
    words.add(Label::new(RichText::new(&*name).size(16.0).color(Color32::WHITE)).truncate());
    let place = match is_there {
        true => RichText::new(project.parent().unwrap_or(project).display().to_string()).weak(),
        false => RichText::new("It has been moved or deleted").color(theme::WARNING),
    };
    words.add(Label::new(place.size(12.0)).truncate());
    let corner =
        &mut ui.new_child(text_area(Rect::from_min_size(rect.right_center() - vec2(33.0, 11.0), vec2(28.0, 22.0))));
    (response.clicked(), icon_button(corner, icon::X, "Take it off this list").clicked())
}
