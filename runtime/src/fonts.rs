//! Font fallback: when text needs a character that egui's fonts lack, a system font that has it is added.

use std::{
    collections::BTreeSet,
    sync::mpsc::{self, Receiver, Sender},
};

use eframe::egui::{
    Context, FontData, FontFamily, FontId, FullOutput, Plugin, Shape, Ui,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use skrifa::{FontRef, MetadataProvider};

/// Costs nothing until such a character is drawn. The system's fonts are then searched on another thread.
pub fn add_system_fallbacks(context: &Context) {
    context.add_plugin(FontFallbacks::default());
}

#[derive(Default)]
struct FontFallbacks {
    seen: BTreeSet<char>,
    unchecked: Vec<char>,
    searcher: Option<Sender<Vec<char>>>,
}

impl FontFallbacks {
    fn collect_chars(&mut self, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.collect_chars(shape)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let job = &text.galley.job;
                // A named family is the designer's font, which is only used for characters that it has.
                let sections =
                    job.sections.iter().filter(|section| !matches!(section.format.font_id.family, FontFamily::Name(_)));
                let characters =
                    sections.filter_map(|section| job.text.get(section.byte_range.clone())).flat_map(str::chars);
                self.unchecked.extend(characters.filter(|&character| self.seen.insert(character)));
            }
            _ => {}
        }
    }
}

impl Plugin for FontFallbacks {
    fn debug_name(&self) -> &'static str {
        "system font fallbacks"
    }

    fn output_hook(&mut self, output: &mut FullOutput) {
        output.shapes.iter().for_each(|clipped| self.collect_chars(&clipped.shape));
        if !self.unchecked.is_empty() {
            output.viewport_output.values_mut().for_each(|viewport| viewport.repaint_delay = Default::default());
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let mut missing = std::mem::take(&mut self.unchecked);
        missing.retain(|&character| !ui.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), character)));
        if missing.is_empty() {
            return;
        }
        let searcher = self.searcher.get_or_insert_with(|| {
            let (sender, requests) = mpsc::channel();
            let context = ui.ctx().clone();
            std::thread::spawn(move || search(&context, &requests));
            sender
        });
        // If the search has ended, the characters stay as boxes.
        let _ = searcher.send(missing);
    }
}

fn search(context: &Context, requests: &Receiver<Vec<char>>) {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut added: Vec<(&'static [u8], u32)> = Vec::new();
    for mut missing in requests {
        loop {
            missing
                .retain(|&character| !added.iter().any(|&(bytes, index)| count_glyphs(bytes, index, &[character]) > 0));
            let Some(face) = best_face(&system, &missing) else { break };
            // egui copies owned font data, and these fonts are large and stay for the life of the process.
            let Some(bytes) = system.with_face_data(face.id, |bytes, _| &*bytes.to_vec().leak()) else { break };
            added.push((bytes, face.index));
            let families = [FontFamily::Proportional, FontFamily::Monospace]
                .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            let data = FontData { index: face.index, ..FontData::from_static(bytes) };
            context.add_font(FontInsert::new(&face.post_script_name, data, families.into()));
            context.request_repaint();
        }
    }
}

/// The face with the most of `characters`, and among those the plainest.
fn best_face<'a>(system: &'a fontdb::Database, characters: &[char]) -> Option<&'a fontdb::FaceInfo> {
    if characters.is_empty() {
        return None;
    }
    let rank = |face: &'a fontdb::FaceInfo| {
        let count = system.with_face_data(face.id, |bytes, index| count_glyphs(bytes, index, characters))?;
        let upright = face.style == fontdb::Style::Normal;
        let regular = face.weight == fontdb::Weight::NORMAL;
        (count > 0).then(|| ((count, upright, !face.monospaced, regular, face.post_script_name.contains("Sans")), face))
    };
    system.faces().filter_map(rank).max_by_key(|(rank, _)| *rank).map(|(_, face)| face)
}

/// How many of `characters` the font has outlines for.
fn count_glyphs(bytes: &[u8], index: u32, characters: &[char]) -> usize {
    let Ok(font) = FontRef::from_index(bytes, index) else { return 0 };
    let (map, outlines) = (font.charmap(), font.outline_glyphs());
    characters.iter().filter_map(|&character| outlines.get(map.map(character)?)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_face_that_has_the_letters_is_chosen() {
        let mut system = fontdb::Database::new();
        for data in eframe::egui::FontDefinitions::default().font_data.values() {
            system.load_font_data(data.font.to_vec());
        }
        assert!(best_face(&system, &['Ж', 'é']).unwrap().post_script_name.starts_with("Ubuntu"));
        assert!(best_face(&system, &['山']).is_none());
        assert_eq!(count_glyphs(b"not a font", 0, &['a']), 0);
    }
}
