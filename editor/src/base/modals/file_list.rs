//! The files of one folder, to click on where the desktop has no file dialog.

use std::{fs, io};

use crate::base::prelude::*;

const HEIGHT: f32 = 240.0;

pub(super) struct FileList {
    shows_files: bool,
    /// A folder on a network may be slow to answer.
    reading: Option<Job<Listing>>,
    listing: Listing,
}

struct Listing {
    folder: PathBuf,
    entries: io::Result<Vec<FileEntry>>,
}

struct FileEntry {
    is_file: bool,
    name: String,
    path: PathBuf,
}

pub(super) enum FileListClick {
    Folder(PathBuf),
    File(PathBuf),
    /// A double click.
    OpenFile(PathBuf),
}

/// `path` or the closest folder above it that exists, or else the home folder.
pub(super) fn nearest_folder(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_default();
    whole.ancestors().find(|it| it.is_dir()).map(PathBuf::from).or_else(std::env::home_dir).unwrap_or("/".into())
}

/// Folders come first. Hidden files are left out.
fn read(folder: &Path, shows_files: bool) -> io::Result<Vec<FileEntry>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (name, path) = entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))?;
        entries.push(FileEntry { is_file: !path.is_dir(), name, path });
    }
    entries.retain(|entry| !entry.name.starts_with('.') && (shows_files || !entry.is_file));
    entries.sort_by_cached_key(|entry| (entry.is_file, entry.name.to_lowercase()));
    Ok(entries)
}

impl FileList {
    pub(super) fn new(context: &Context, near: PathBuf, shows_files: bool) -> Self {
        let listing = Listing { folder: PathBuf::new(), entries: Ok(Vec::new()) };
        let mut list = Self { shows_files, reading: None, listing };
        list.go_to(context, near);
        list
    }

    fn go_to(&mut self, context: &Context, near: PathBuf) {
        let shows_files = self.shows_files;
        self.listing = Listing { folder: near.clone(), entries: Ok(Vec::new()) };
        self.reading = Some(Job::start(context, move |_| {
            let folder = nearest_folder(&near);
            Listing { entries: read(&folder, shows_files), folder }
        }));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, chosen: Option<&PathBuf>) -> Option<FileListClick> {
        if let Some(Poll::Ready(Some(listing))) = self.reading.as_ref().map(Job::poll) {
            (self.reading, self.listing) = (None, listing);
        }
        let gone_to = ui.horizontal(|ui| self.show_bar(ui)).inner.map(FileListClick::Folder);
        let frame = Frame::new().fill(theme::BAR).corner_radius(4).inner_margin(4);
        let click = gone_to.or(frame.show(ui, |ui| self.show_entries(ui, chosen)).inner);
        if let Some(FileListClick::Folder(folder)) = &click {
            self.go_to(ui.ctx(), folder.clone());
        }
        click
    }

    /// Gives the folder to go to.
    fn show_bar(&self, ui: &mut Ui) -> Option<PathBuf> {
        let folder = &self.listing.folder;
        let up = icon_button(ui, icon::ARROW_UP, "Up one folder").clicked().then(|| folder.parent()).flatten();
        let home = icon_button(ui, icon::HOUSE, "Home folder").clicked().then(std::env::home_dir).flatten();
        ui.add(Label::new(RichText::new(folder.display().to_string()).weak()).truncate());
        up.map(PathBuf::from).or(home)
    }

    fn show_entries(&self, ui: &mut Ui, chosen: Option<&PathBuf>) -> Option<FileListClick> {
        let height = HEIGHT.min(ui.ctx().content_rect().height() * 0.35);
        ui.set_min_size(vec2(ui.available_width(), height));
        let entries = match &self.listing.entries {
            Ok(entries) => entries,
            Err(error) => {
                ui.colored_label(theme::ERROR, Error::io(&self.listing.folder, error).to_string());
                return None;
            }
        };
        let (mut click, row) = (None, vec2(ui.available_width(), ui.spacing().interact_size.y + 1.0));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt(&self.listing.folder).auto_shrink(false);
        area.max_height(height).min_scrolled_height(height).show_rows(ui, row.y, entries.len(), |ui, rows| {
            for FileEntry { is_file, name, path } in &entries[rows] {
                let label = format!("{}  {name}", if *is_file { icon::FILE } else { icon::FOLDER });
                let button = Button::selectable(chosen == Some(path), (label, Atom::grow()));
                let response = ui.add(button.truncate().min_size(row));
                let is_second = response.double_clicked();
                click = match is_file {
                    true if is_second && chosen == Some(path) => Some(FileListClick::OpenFile(path.clone())),
                    // The second click on a folder lands on whatever has taken its place.
                    _ if is_second || !response.clicked() => continue,
                    true => Some(FileListClick::File(path.clone())),
                    false => Some(FileListClick::Folder(path.clone())),
                };
            }
        });
        click
    }
}
