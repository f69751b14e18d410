//! Everything that can be placed, as thumbnails. Click one to take it in hand, or drag it into the viewport.

use eframe::egui::{
    Align2, Color32, FontId, Image, Key, Rect, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo,
    WidgetType, text::LayoutJob, vec2,
};
use ridgeline_editor_core::{document::KindKey, objects::selection};
use ridgeline_formats::{assets::AssetKind, project::object::ObjectKind};

use super::thumbnails::Thumbnails;
use crate::{
    action::Action,
    arranging,
    desk::Desk,
    library::{self, Item, Placeable},
    theme::{ACCENT, icon},
    toolbox::Mode,
};

const TILE: Vec2 = vec2(84.0, 98.0);

#[derive(Default)]
pub(crate) struct AssetBrowser {
    search: String,
    /// None shows all.
    shelf: Option<String>,
    wants_focus: bool,
    thumbnails: Thumbnails,
}

#[derive(Clone, Copy)]
enum Wish {
    Take,
    View,
    Delete,
}

impl AssetBrowser {
    pub(crate) fn begin_search(&mut self) {
        (self.search, self.shelf, self.wants_focus) = (String::new(), None, true);
    }

    /// Shows the shelf that holds what was just imported.
    pub(crate) fn reveal(&mut self, item: &Item) {
        (self.search, self.shelf) = (String::new(), Some(item.shelf.clone()));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let entered = ui.horizontal(|ui| self.filters(ui, desk)).inner;
        let search = self.search.to_lowercase();
        let items = &desk.library.items;
        let mut shown: Vec<usize> = (0..items.len())
            .filter(|&index| match &self.shelf {
                Some(shelf) if search.is_empty() => items[index].shelf == *shelf,
                _ => items[index].title.to_lowercase().contains(&search),
            })
            .collect();
        shown.sort_by_key(|&index| items[index].title.to_lowercase() != search);
        let mut wish = shown.first().filter(|_| entered).map(|&index| (index, Wish::Take));
        for problem in &desk.library.problems {
            ui.colored_label(ui.visuals().warn_fg_color, format!("{}  {problem}", icon::WARNING));
        }
        if shown.is_empty() {
            ui.weak("Nothing has that name.");
        }
        let columns = (((ui.available_width() - 10.0) / (TILE.x + ui.spacing().item_spacing.x)) as usize).max(1);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, TILE.y, shown.len().div_ceil(columns), |ui, rows| {
            for row in shown.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for &index in row {
                        wish = self.tile(ui, desk, &items[index]).map(|wish| (index, wish)).or(wish);
                    }
                });
            }
        });
        let Some((index, wish)) = wish else { return };
        match (wish, items[index].placeable.clone(), items[index].asset.clone()) {
            (Wish::Take, Some(placeable), _) => {
                take(desk, placeable, ui.input(|input| input.modifiers.command || input.modifiers.shift))
            }
            (Wish::Delete, ..) => {
                let Some(path) = &items[index].prefab_file else { return };
                desk.session.document.step("Delete prefab", |edit| edit.set_file(path, None));
            }
            (_, _, Some((path, kind))) => desk.view_asset(&path, kind),
            (_, _, None) => {}
        }
    }

    /// True when Enter was pressed in the search.
    fn filters(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        Action::Import.button(ui, &mut desk.actions);
        let hint = format!("{}  Search assets", icon::MAGNIFYING_GLASS);
        let id = ui.id().with("search");
        // Asked for before the field is shown, so that it gets the letters typed in this same frame.
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let search = ui.add(TextEdit::singleline(&mut self.search).id(id).hint_text(hint).desired_width(130.0));
        let mut shelves: Vec<&String> = desk.library.items.iter().map(|item| &item.shelf).collect();
        shelves.dedup();
        self.shelf.take_if(|shelf| !shelves.contains(&&*shelf));
        ScrollArea::horizontal().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for shelf in std::iter::once(None).chain(shelves.into_iter().cloned().map(Some)) {
                let name = shelf.clone().unwrap_or_else(|| "All".into());
                if ui.selectable_value(&mut self.shelf, shelf, name).clicked() {
                    self.search.clear();
                }
            }
        });
        search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn tile(&mut self, ui: &mut Ui, desk: &Desk, item: &Item) -> Option<Wish> {
        let (rect, response) = ui.allocate_exact_size(TILE, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &item.title));
        let (painter, visuals) = (ui.painter(), ui.style().interact(&response));
        painter.rect_filled(rect, 5, visuals.weak_bg_fill);
        let square = Rect::from_min_size(rect.min + vec2(4.0, 4.0), Vec2::splat(TILE.x - 8.0));
        match self.thumbnails.of_item(ui.ctx(), desk, item) {
            Some(texture) => {
                let size = texture.size_vec2() * square.width() / texture.size_vec2().max_elem();
                Image::new(&texture).corner_radius(3).paint_at(ui, Rect::from_center_size(square.center(), size));
            }
            None => {
                let is_sound = matches!(item.asset, Some((_, AssetKind::Sound | AssetKind::File)));
                let unplaced = if is_sound { icon::WAVEFORM } else { icon::CLOUD_SUN };
                let icon = match &item.placeable {
                    Some(Placeable::Kind(kind)) => library::describe(kind).0,
                    Some(Placeable::Prefab(_)) => icon::PUZZLE_PIECE,
                    None => unplaced,
                };
                painter.text(square.center(), Align2::CENTER_CENTER, icon, FontId::proportional(36.0), Color32::GRAY);
            }
        }
        // An enemy or a pickup looks just like its bare model, which is listed too.
        let caption = match &item.placeable {
            Some(Placeable::Kind(kind @ (ObjectKind::Enemy(_) | ObjectKind::Pickup(_)))) => {
                format!("{} {}", library::describe(kind).0, item.title)
            }
            _ => item.title.clone(),
        };
        let mut title = LayoutJob::simple_singleline(caption, FontId::proportional(11.5), visuals.text_color());
        title.wrap = eframe::egui::text::TextWrapping::truncate_at_width(square.width());
        let title = painter.layout_job(title);
        painter.galley(rect.center_bottom() - vec2(title.size().x * 0.5, 16.0), title, Color32::WHITE);
        if matches!(&item.placeable, Some(Placeable::Kind(kind)) if is_in_hand(desk, kind)) {
            painter.rect_stroke(rect, 5, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
        }
        if let Some(placeable) = &item.placeable {
            response.dnd_set_drag_payload(placeable.clone());
        }
        let response = match &item.asset {
            Some((path, _)) => response.on_hover_text(format!("{path}\nDouble-click to view and adjust it")),
            None => response,
        };
        if item.prefab_file.is_some() {
            let mut wish = response.clicked().then_some(Wish::Take);
            response
                .context_menu(|ui| wish = ui.button("Delete this prefab").clicked().then_some(Wish::Delete).or(wish));
            return wish;
        }
        let views = response.double_clicked() || response.secondary_clicked();
        if views { Some(Wish::View) } else { response.clicked().then_some(Wish::Take) }
    }
}

/// A picture without holes covers the selected shapes, or the next to be built. Anything else is taken in hand.
fn take(desk: &mut Desk, placeable: Placeable, adds: bool) {
    let objects = &desk.session.document.level().objects;
    let has_shapes = desk.session.selection.iter().any(|id| objects.get(id).is_some_and(|it| it.as_shape().is_some()));
    if let Some(picture) = placeable.surface(&desk.session).filter(|_| has_shapes || desk.toolbox.mode == Mode::Build) {
        return arranging::paint_shapes(desk, selection::editable(&desk.session), picture);
    }
    desk.take(&placeable, adds);
}

fn is_in_hand(desk: &Desk, kind: &ObjectKind) -> bool {
    let (toolbox, shape) = (&desk.toolbox, &desk.toolbox.build.shape);
    match (toolbox.mode, kind) {
        (Mode::Place, _) => {
            let held = toolbox.place.as_ref().and_then(|place| place.object());
            held.is_some_and(|held| KindKey::of(&held.kind) == KindKey::of(kind))
        }
        (Mode::Scatter, _) => toolbox.scatter.holds(kind),
        (Mode::Build, ObjectKind::Billboard(billboard)) => billboard.texture == shape.texture,
        (Mode::Build, ObjectKind::Prop(prop)) => prop.shape.as_ref().is_some_and(|it| it.form == shape.form),
        _ => false,
    }
}
