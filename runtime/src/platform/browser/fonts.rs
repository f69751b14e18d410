//! The system's glyphs, as a canvas draws them.

use std::collections::BTreeMap;

use egui::{FontData, FontDefinitions, FontFamily};
use wasm_bindgen::prelude::*;

use crate::platform::{
    SystemFont,
    traced_font::{EM, ORIGIN, SIDE, TracedGlyph, write_font},
};

const GLYPHS_PER_FONT: usize = 8192;

#[wasm_bindgen(raw_module = "./fonts.js")]
extern "C" {
    type GlyphCanvas;
    #[wasm_bindgen(constructor)]
    fn new(language: &str, em: u32, side: usize) -> GlyphCanvas;
    /// None if the system has no glyph for it.
    #[wasm_bindgen(method)]
    fn advance(this: &GlyphCanvas, character: &str) -> Option<f32>;
    #[wasm_bindgen(method)]
    fn coverage(this: &GlyphCanvas, character: &str, x: f32, y: f32) -> Vec<u8>;
}

/// Only egui's font for letters. Its others would be a sixth of the download.
pub(crate) fn standard_fonts() -> FontDefinitions {
    let (mut fonts, name) = (FontDefinitions::empty(), "Ubuntu-Light");
    fonts.font_data.insert(name.into(), FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT).into());
    fonts.families.extend([FontFamily::Proportional, FontFamily::Monospace].map(|family| (family, vec![name.into()])));
    fonts
}

pub(crate) fn has_glyphs(characters: &[char], language: &str) -> bool {
    let canvas = GlyphCanvas::new(language, EM, SIDE);
    characters.iter().all(|character| canvas.advance(&character.to_string()).is_some())
}

pub(crate) fn find_fonts(characters: &[char], language: &str) -> Vec<SystemFont> {
    let canvas = GlyphCanvas::new(language, EM, SIDE);
    let trace = |&character: &char| {
        let text = character.to_string();
        let advance = canvas.advance(&text)?;
        Some((character, TracedGlyph::new(&canvas.coverage(&text, ORIGIN.x, ORIGIN.y), advance)))
    };
    let font = |characters: &[char]| {
        let glyphs = BTreeMap::from_iter(characters.iter().filter_map(trace));
        let mut data = FontData::from_owned(write_font(&glyphs));
        // An automatic hinter would pull at each of the many points.
        data.tweak.hinting_override = Some(false);
        (!glyphs.is_empty()).then(|| SystemFont { name: glyphs.keys().collect(), data })
    };
    characters.chunks(GLYPHS_PER_FONT).filter_map(font).collect()
}
