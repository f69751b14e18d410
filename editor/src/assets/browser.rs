//! Everything that can be placed, as thumbnails. Click one to use it, or drag it into the viewport.

use super::Thumbnails;
use crate::{
    base::{library::LibraryItem, prelude::*},
    objects::ObjectTools,
};

const TILE: Vec2 = vec2(84.0, 98.0);

#[derive(Default)]
pub(crate) struct AssetBrowser {
    search: String,
    /// None shows all.
    folder: Option<String>,
    wants_focus: bool,
}

#[derive(Clone, Copy)]
enum TileClick {
    Use,
    View,
    Delete,
}

impl AssetBrowser {
    pub(super) fn begin_search(&mut self) {
        (self.search, self.folder, self.wants_focus) = (String::new(), None, true);
    }

    /// Shows the folder that holds what was just imported.
    pub(super) fn reveal(&mut self, path: &AssetPath, library: &Library) {
        let shows = |item: &&LibraryItem| item.asset.as_ref().is_some_and(|(shown, _)| shown == path);
        if let Some(item) = library.items.iter().filter(shows).min_by_key(|item| item.is_definition()) {
            (self.search, self.folder) = (String::new(), Some(item.folder.clone()));
        }
    }

    /// What the search finds, best first, or else what the folder holds.
    pub(crate) fn shown<'a>(&self, library: &'a Library) -> Vec<&'a LibraryItem> {
        let query = search::Query::new(&self.search);
        if query.is_empty() {
            return library
                .items
                .iter()
                .filter(|item| self.folder.as_ref().is_none_or(|it| item.folder == *it))
                .collect();
        }
        let rank = |item: &LibraryItem| {
            let file = item.asset.as_ref().filter(|_| self.search.contains('.')).map(|(path, _)| path.file_name());
            query.rank(&item.title, &item.folder).or_else(|| query.rank(file?, ""))
        };
        let mut found = Vec::from_iter(library.items.iter().filter_map(|item| Some((rank(item)?, item))));
        found.sort_by_key(|(rank, item)| (*rank, !item.is_definition()));
        found.into_iter().map(|(_, item)| item).collect()
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorContext,
        thumbnails: &mut Thumbnails,
        tools: &ObjectTools,
    ) {
        let entered = ui.horizontal(|ui| self.filters(ui, &mut editor.actions, &editor.library)).inner;
        unconverted_notice(ui, &mut editor.actions, &editor.library.unconverted);
        let shown = self.shown(&editor.library);
        let mut click = shown.first().filter(|_| entered).map(|&item| (item, TileClick::Use));
        for problem in &editor.library.problems {
            ui.colored_label(ui.visuals().warn_fg_color, format!("{}  {problem}", icon::WARNING));
        }
        if shown.is_empty() {
            ui.weak("Nothing has that name.");
        }
        let columns = (((ui.available_width() - 10.0) / (TILE.x + ui.spacing().item_spacing.x)) as usize).max(1);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, TILE.y, shown.len().div_ceil(columns), |ui, rows| {
            for row in shown.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for &item in row {
                        let is_in_use = item.placeable.as_ref().is_some_and(|it| tools.is_using(editor.tool, it));
                        let thumbnail = thumbnails.of_item(&editor.session, item);
                        // Until it has a thumbnail, its model may not be loaded.
                        let dragged = thumbnail.as_ref().map_or(item.placeable.as_ref(), |_| placeable(editor, item));
                        let clicked = tile(ui, item, dragged, thumbnail, is_in_use);
                        click = clicked.map(|click| (item, click)).or(click);
                    }
                });
            }
        });
        let Some((item, click)) = click else { return };
        match (click, placeable(editor, item).cloned(), item.asset.clone()) {
            (TileClick::Use, Some(placeable), _) => {
                let mixes = ui.input(|input| input.modifiers.command || input.modifiers.shift);
                editor.actions.push(ObjectAction::UseAsset { placeable, mixes });
            }
            (TileClick::Delete, ..) => {
                let Some(path) = &item.prefab_file else { return };
                editor.session.document.step("Delete prefab", |edit| edit.set_file(path, None));
            }
            (_, _, Some((path, kind))) => editor.actions.push(AssetAction::View(path, kind)),
            (_, _, None) => {}
        }
    }

    /// True when Enter was pressed in the search.
    fn filters(&mut self, ui: &mut Ui, actions: &mut ActionQueue, library: &Library) -> bool {
        actions.button(ui, ProjectAction::Import);
        actions.add(ui, ProjectAction::ImportFolder, Button::new(format!("{}  Folder…", icon::FOLDER_PLUS)));
        let hint = format!("{}  Search assets", icon::MAGNIFYING_GLASS);
        let id = ui.id().with("search");
        // Asked for before the field is shown, so that it gets the letters typed in this same frame.
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let search = ui.add(TextEdit::singleline(&mut self.search).id(id).hint_text(hint).desired_width(130.0));
        let mut folders: Vec<&String> = library.items.iter().map(|item| &item.folder).collect();
        folders.dedup();
        self.folder.take_if(|folder| !folders.contains(&&*folder));
        let folders: Vec<_> = std::iter::once(None).chain(folders.into_iter().cloned().map(Some)).collect();
        let name = |folder: &Option<String>| folder.clone().unwrap_or_else(|| "All".into());
        if form::tabs(ui, &mut self.folder, &folders, name) {
            self.search.clear();
        }
        search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

fn unconverted_notice(ui: &mut Ui, actions: &mut ActionQueue, paths: &BTreeSet<AssetPath>) {
    let Some(first) = paths.first() else { return };
    let (others, button) = match paths.len() - 1 {
        0 => (String::new(), "Import it"),
        count => (format!(" and {}", counted(count, "other file")), "Import them"),
    };
    ui.horizontal(|ui| {
        let notice = format!("{}  {first}{others} must be converted before use.", icon::WARNING);
        ui.colored_label(theme::WARNING, notice);
        actions.push_if(ui.button(button).clicked(), AssetAction::ImportCopied(paths.iter().cloned().collect()));
    });
}

/// A file with only clips has nothing to place.
fn placeable<'a>(editor: &EditorContext, item: &'a LibraryItem) -> Option<&'a Placeable> {
    let path = item.asset.as_ref().filter(|(_, kind)| *kind == AssetKind::Model).map(|(path, _)| path);
    let model = path.and_then(|path| editor.session.assets().model(path).ok());
    item.placeable.as_ref().filter(|_| model.is_none_or(|model| !model.has_only_clips()))
}

fn tile(
    ui: &mut Ui,
    item: &LibraryItem,
    dragged: Option<&Placeable>,
    thumbnail: Option<TextureHandle>,
    is_in_use: bool,
) -> Option<TileClick> {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &item.title));
    let (painter, visuals) = (ui.painter(), ui.style().interact(&response));
    painter.rect_filled(rect, 5, visuals.weak_bg_fill);
    let square = Rect::from_min_size(rect.min + vec2(4.0, 4.0), Vec2::splat(TILE.x - 8.0));
    match thumbnail {
        Some(texture) => {
            let size = texture.size_vec2() * square.width() / texture.size_vec2().max_elem();
            egui::Image::new(&texture).corner_radius(3).paint_at(ui, Rect::from_center_size(square.center(), size));
        }
        None => {
            let is_sound = matches!(item.asset, Some((_, AssetKind::Sound | AssetKind::File)));
            let is_script = matches!(item.asset, Some((_, AssetKind::Script)));
            let unplaced = if is_script {
                icon::CODE
            } else if is_sound {
                icon::WAVEFORM
            } else {
                icon::CLOUD_SUN
            };
            let icon = item.placeable.as_ref().map_or(unplaced, Placeable::icon);
            painter.text(square.center(), Align2::CENTER_CENTER, icon, FontId::proportional(36.0), Color32::GRAY);
        }
    }
    // An enemy or a pickup looks just like its bare model, which is listed too.
    let caption = match &item.placeable {
        Some(placeable) if item.is_definition() && item.asset.is_some() => {
            format!("{} {}", placeable.icon(), item.title)
        }
        _ => item.title.clone(),
    };
    let mut title = LayoutJob::simple_singleline(caption, FontId::proportional(11.5), visuals.text_color());
    title.wrap = egui::text::TextWrapping::truncate_at_width(square.width());
    let title = painter.layout_job(title);
    painter.galley(rect.center_bottom() - vec2(title.size().x * 0.5, 16.0), title, Color32::WHITE);
    if is_in_use {
        painter.rect_stroke(rect, 5, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
    }
    if let Some(placeable) = dragged {
        response.dnd_set_drag_payload(placeable.clone());
    }
    let response = match &item.asset {
        Some((path, AssetKind::Script)) => response.on_hover_text(format!("{path}\nClick to edit it")),
        Some((path, _)) => response.on_hover_text(format!("{path}\nDouble-click to view and adjust it")),
        None => match &item.placeable {
            Some(Placeable::Behaviour(preset)) => {
                response.on_hover_text(format!("{}\n{}", preset.title, preset.description))
            }
            _ => response,
        },
    };
    if item.prefab_file.is_some() {
        let mut click = response.clicked().then_some(TileClick::Use);
        response.context_menu(|ui| {
            click = ui.button("Delete this prefab").clicked().then_some(TileClick::Delete).or(click)
        });
        return click;
    }
    let views = response.double_clicked() || response.secondary_clicked();
    if views { Some(TileClick::View) } else { response.clicked().then_some(TileClick::Use) }
}
