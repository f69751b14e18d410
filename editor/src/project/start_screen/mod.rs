//! What shows while no project is open: the templates, and the recent projects.

mod backdrop;
pub(crate) mod snapshots;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use eframe::egui::CornerRadius;
use ridgeline_formats::project::GAME_FILE;

use crate::base::prelude::*;

const CARD: Vec2 = vec2(212.0, 246.0);
const RECENT: Vec2 = vec2(316.0, 62.0);
const GAP: f32 = 16.0;
const TILE_FILL: Color32 = Color32::from_rgba_premultiplied(14, 15, 23, 215);

#[derive(Default)]
pub(crate) struct StartScreen {
    /// Where the images of the recent projects are kept, if anywhere.
    snapshot_folder: Option<PathBuf>,
    template_images: BTreeMap<Template, Option<TextureHandle>>,
    recent: BTreeMap<PathBuf, RecentProject>,
}

struct RecentProject {
    image: Option<TextureHandle>,
    /// Another thread looks, since a network drive that has gone can take a minute to answer.
    is_missing: Arc<AtomicBool>,
}

impl RecentProject {
    fn new(context: &Context, snapshot_folder: Option<&Path>, project: &Path) -> Self {
        let image = snapshot_folder.and_then(|folder| snapshots::read(folder, project));
        let (is_missing, game, window) = (Arc::<AtomicBool>::default(), project.join(GAME_FILE), context.clone());
        let found = Self { image: image.map(|image| images::upload(context, &image)), is_missing: is_missing.clone() };
        std::thread::spawn(move || {
            if !game.exists() {
                is_missing.store(true, Relaxed);
                window.request_repaint();
            }
        });
        found
    }
}

impl StartScreen {
    pub(crate) fn new(snapshot_folder: Option<&Path>) -> Self {
        Self { snapshot_folder: snapshot_folder.map(Path::to_owned), ..Self::default() }
    }

    /// The recent projects may have changed.
    pub(crate) fn invalidate(&mut self) {
        self.recent.clear();
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, recent: &mut Vec<PathBuf>, actions: &mut ActionQueue) {
        CentralPanel::default().frame(Frame::new()).show_inside(ui, |ui| {
            let whole = ui.max_rect();
            backdrop::paint(ui.painter(), whole);
            let width = (CARD.x + GAP) * Template::ALL.len() as f32 + GAP + RECENT.x;
            let corner = whole.min + ((whole.size() - vec2(width, 520.0)) * vec2(0.5, 0.4)).max(Vec2::splat(GAP));
            let area = UiBuilder::new().max_rect(Rect::from_min_max(corner, whole.max));
            ScrollArea::both().show(&mut ui.new_child(area), |ui| {
                ui.label(RichText::new(format!("{} Ridgeline", icon::MOUNTAINS)).size(52.0).color(Color32::WHITE));
                ui.label(RichText::new("Sculpt a landscape, fill it, press Play, and ship it.").size(18.0));
                ui.add_space(26.0);
                ui.spacing_mut().item_spacing = vec2(GAP, 8.0);
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| self.templates(ui, actions));
                    ui.add_space(GAP);
                    ui.vertical(|ui| self.projects(ui, recent, actions));
                });
            });
            let foot = Rect::from_min_max(whole.left_bottom() + vec2(GAP, -36.0), whole.max - vec2(GAP, 6.0));
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(foot).layout(Layout::left_to_right(Align::Center)));
            ui.weak(format!("Version {}", env!("CARGO_PKG_VERSION")));
            at_right(ui, |ui| {
                let button = Button::new(Command::of(Action::Preferences).label()).frame_when_inactive(false);
                actions.add(ui, Action::Preferences, button)
            });
        });
    }

    fn templates(&mut self, ui: &mut Ui, actions: &mut ActionQueue) {
        caption(ui, "Start a new game");
        ui.horizontal(|ui| {
            for template in Template::ALL {
                let (name, description) = template.name_and_description();
                let (rect, response) = tile(ui, CARD, name);
                let image_rect = Rect::from_min_size(rect.min, vec2(CARD.x, CARD.x * 9.0 / 16.0)).shrink(1.5);
                let image = self.template_images.entry(template).or_insert_with(|| template_image(ui, template));
                paint_image(ui, image_rect, image.as_ref(), CornerRadius { nw: 7, ne: 7, sw: 0, se: 0 });
                let text = &mut ui.new_child(text_area(rect.with_min_y(image_rect.max.y).shrink(12.0)));
                text.spacing_mut().item_spacing.y = 3.0;
                text.label(RichText::new(name).size(18.0).color(Color32::WHITE));
                text.add(Label::new(description).wrap());
                actions.push_if(response.clicked(), ProjectAction::New(template));
            }
        });
    }

    fn projects(&mut self, ui: &mut Ui, recent: &mut Vec<PathBuf>, actions: &mut ActionQueue) {
        caption(ui, "Open a project");
        let open = Button::new(Command::of(ProjectAction::Open).label()).min_size(vec2(RECENT.x, 36.0));
        actions.add(ui, ProjectAction::Open, open);
        if recent.is_empty() && ridgeline_runtime::window::takes_dropped_files() {
            ui.label("Or drop a project's folder on this window.");
        }
        let height = (ui.ctx().content_rect().bottom() - ui.cursor().top() - 48.0).max(RECENT.y);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for project in recent.clone() {
                let look = || RecentProject::new(ui.ctx(), self.snapshot_folder.as_deref(), &project);
                let RecentProject { image, is_missing } = self.recent.entry(project.clone()).or_insert_with(look);
                match recent_row(ui, &project, image.as_ref(), !is_missing.load(Relaxed)) {
                    (_, true) => {
                        recent.retain(|other| *other != project);
                        if let Some(folder) = &self.snapshot_folder {
                            snapshots::remove(folder, &project);
                        }
                    }
                    (true, false) => actions.push(ProjectAction::OpenRecent(project)),
                    (false, false) => {}
                }
            }
        });
    }
}

/// Each is a view of its template, or of a level that was begun from it, made by `ridgeline render`. Drawing it here would hold up the first frames.
fn template_image(ui: &Ui, template: Template) -> Option<TextureHandle> {
    let bytes: &[u8] = match template {
        Template::Blank => include_bytes!("blank.jpg"),
        Template::Indoor => include_bytes!("indoor.jpg"),
        Template::Demo => include_bytes!("demo.jpg"),
        Template::Gallery => include_bytes!("gallery.jpg"),
    };
    Some(images::upload(ui.ctx(), &Image::read("portrait.jpg", bytes).ok()?))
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
    ui.painter().rect(rect, 8, TILE_FILL, edge, StrokeKind::Inside);
    (rect, response.on_hover_cursor(CursorIcon::PointingHand))
}

fn paint_image(ui: &Ui, rect: Rect, image: Option<&TextureHandle>, corners: CornerRadius) {
    match image {
        Some(image) => egui::Image::new(image).corner_radius(corners).paint_at(ui, rect),
        None => backdrop::paint(&ui.painter_at(rect), rect),
    }
}

/// Whether it was clicked, and whether its button for leaving the list was.
fn recent_row(ui: &mut Ui, project: &Path, image: Option<&TextureHandle>, is_there: bool) -> (bool, bool) {
    let name = project.file_name().unwrap_or_default().to_string_lossy();
    let (rect, response) = tile(ui, RECENT, &name);
    let swatch = Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(89.0, 50.0));
    paint_image(ui, swatch, image, CornerRadius::same(4));
    let text = &mut ui.new_child(text_area(rect.shrink2(vec2(34.0, 10.0)).with_min_x(swatch.max.x + 10.0)));
    text.spacing_mut().item_spacing.y = 2.0;
    text.add(Label::new(RichText::new(&*name).size(16.0).color(Color32::WHITE)).truncate());
    let place = match is_there {
        true => RichText::new(project.parent().unwrap_or(project).display().to_string()).weak(),
        false => RichText::new("It has been moved or deleted").color(theme::WARNING),
    };
    text.add(Label::new(place.size(12.0)).truncate());
    let corner =
        &mut ui.new_child(text_area(Rect::from_min_size(rect.right_center() - vec2(33.0, 11.0), vec2(28.0, 22.0))));
    (response.clicked(), icon_button(corner, icon::X, "Take it off this list").clicked())
}
