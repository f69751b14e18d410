//! Font fallback for egui's own widgets: when text needs a character that egui's fonts lack, a system font that has it is added.

use std::{
    collections::BTreeSet,
    sync::mpsc::{self, Receiver, Sender},
};

use eframe::egui::{
    Context, FontFamily, FontId, FullOutput, Plugin, Shape, Ui,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};

use crate::platform;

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
                // The named families are the game's, which finds its own glyphs.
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
    let language = platform::system_languages().into_iter().next().unwrap_or_default();
    for font in requests.iter().flat_map(|missing| platform::find_fonts(&missing, &language)) {
        let families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        context.add_font(FontInsert::new(&font.name, font.data, families.into()));
        context.request_repaint();
    }
}
