//! The Game screen's page for translating the game, and changing its own words.

pub(crate) mod csv_files;
mod table;

use ridgeline_editor_core::languages::{self, Entry, GameTexts, Row};
use ridgeline_formats::language::{Languages, WordsFile, tag};

use self::table::TranslationTable;
use crate::base::prelude::*;

#[derive(Default)]
pub(crate) struct LanguagesPage {
    chosen: Option<String>,
    new_tag: String,
    /// Why the last change was not made.
    error: Option<String>,
    texts: GameTexts,
    contents: Option<Contents>,
    last_pass: u64,
    table: TranslationTable,
}

/// As they were at one revision of the document.
struct Contents {
    revision: u64,
    languages: Languages,
    /// By tag: the language's name, and its rows.
    tables: BTreeMap<String, (String, Vec<Row>)>,
}

impl LanguagesPage {
    pub(crate) fn choose(&mut self, tag: String) {
        self.chosen = Some(tag);
    }

    fn read(&mut self, document: &Document) -> Contents {
        self.texts.set_level(document.level_name(), document.level());
        let (texts, mut languages) =
            (self.texts.list(document.project(), &*document.source()), languages::read(document));
        let texts = texts.map_err(|error| languages.errors.push(error)).unwrap_or_default();
        let table =
            |tag: &String| (tag.clone(), (languages.load(tag).name(), languages::rows(&languages, tag, &texts)));
        Contents { revision: document.revision(), tables: languages.files.keys().map(table).collect(), languages }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, document: &mut Document, actions: &mut ActionQueue) {
        // Other pages may have changed the other levels since this one was last shown.
        if std::mem::replace(&mut self.last_pass, ui.ctx().cumulative_pass_nr()) + 1 < self.last_pass {
            (self.texts, self.contents) = Default::default();
        }
        let kept = self.contents.take().filter(|contents| contents.revision == document.revision());
        let contents = kept.unwrap_or_else(|| self.read(document));
        let chosen = self.chosen.clone().filter(|tag| contents.tables.contains_key(tag));
        let tag = chosen.unwrap_or_else(|| contents.languages.original.clone());
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(10);
        let list = Panel::left("languages").resizable(false).exact_size(230.0).frame(frame);
        list.show_inside(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.list(ui, document, &contents, &tag)));
        CentralPanel::default().frame(frame).show_inside(ui, |ui| {
            self.header(ui, document, actions, &contents, &tag);
            let is_original = tag == contents.languages.original;
            self.table.show(ui, document, (&tag, is_original), &contents.tables[&tag].1);
        });
        self.contents = Some(contents);
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        Contents { languages, tables, .. }: &Contents,
        chosen: &str,
    ) {
        ui.label(RichText::new("Languages").size(18.0).strong());
        ui.weak("You write in");
        let mut original = languages.original.clone();
        form::menu(ui, &mut original, "", tables.iter().map(|(tag, (name, _))| (tag.clone(), name)));
        if original != languages.original {
            let game = ridgeline_formats::project::Game { language: original, ..document.project().game.clone() };
            document.step("Change the game's language", |edit| edit.set_game(game));
        }
        ui.separator();
        for (tag, (name, rows)) in tables {
            let texts = || rows.iter().filter(|row| matches!(row.entry, Entry::Text(_)));
            let progress = match texts().filter(|row| !row.needs_work()).count() {
                _ if *tag == languages.original => "original".into(),
                _ if !languages.offered().any(|offered| offered == tag) => "not offered".into(),
                _ if languages.files[tag].translation.texts.is_empty() => "menus only".into(),
                done => format!("{done} of {}", texts().count()),
            };
            let button = Button::selectable(tag == chosen, (name, Atom::grow(), RichText::new(progress).weak()));
            if ui.add(button.truncate().min_size(vec2(ui.available_width(), 24.0))).on_hover_text(tag).clicked() {
                (self.chosen, self.error) = (Some(tag.clone()), None);
            }
        }
        ui.separator();
        ui.horizontal(|ui| {
            let field =
                ui.add(TextEdit::singleline(&mut self.new_tag).hint_text("A tag, such as it").desired_width(130.0));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let add = ui.add_enabled(!self.new_tag.trim().is_empty(), Button::new(format!("{} Add", icon::PLUS)));
            if add.on_hover_text("Add a language by its tag, such as it, ko or pt-PT").clicked() || is_entered {
                match languages::add(document, &self.new_tag) {
                    Ok(tag) => (self.chosen, self.new_tag, self.error) = (Some(tag), String::new(), None),
                    Err(error) => self.error = Some(error.cause),
                }
            }
        });
    }

    fn header(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        actions: &mut ActionQueue,
        contents: &Contents,
        tag: &str,
    ) {
        let (files, is_original) = (&contents.languages.files[tag], tag == contents.languages.original);
        let is_supplied = Languages::default().files.contains_key(tag);
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(&contents.tables[tag].0).size(18.0).strong());
            ui.add_space(12.0);
            let mut offered = files.translation.offered || is_original;
            if ui.add_enabled(!is_original, egui::Checkbox::new(&mut offered, "Offer it to players")).changed() {
                let offer = languages::edit(document, Gesture::new("Offer a language"), tag, |files| {
                    files.translation.offered = offered;
                    Ok(())
                });
                self.error = offer.err().map(|error| error.to_string());
            }
            let export =
                ui.button(format!("{} Export CSV…", icon::EXPORT)).on_hover_text("For a translator's spreadsheet");
            actions.push_if(export.clicked(), GameAction::ExportTranslations(tag.into()));
            let import = ui.button(format!("{} Import CSV…", icon::DOWNLOAD_SIMPLE));
            actions.push_if(import.clicked(), GameAction::ImportTranslations);
            let (label, can_remove) = match is_supplied || is_original {
                true => ("Clear", !files.translation.texts.is_empty() || files.words != WordsFile::default()),
                false => ("Remove", true),
            };
            let remove = ui.add_enabled(can_remove, Button::new(format!("{} {label}", icon::TRASH)));
            if remove.on_hover_text("Delete all that this project has in this language. It can be undone").clicked() {
                languages::remove(document, tag);
            }
        });
        if WordsFile::supplied(tag) != WordsFile::default() && tag::closest(tag, [tag::ENGLISH].into_iter()).is_none() {
            ui.weak("The supplied words are model-translated, and no native speaker has checked them.");
        }
        if files.needs_shaping() && !is_original {
            ui.colored_label(theme::WARNING, "The game can't yet draw this script, so it is not offered to players.");
        }
        for error in contents.languages.errors.iter().map(ToString::to_string).chain(self.error.clone()) {
            ui.colored_label(theme::ERROR, format!("{}  {error}", icon::X_CIRCLE));
        }
    }
}
