//! Finds a font for each character: the designer's, the standard one, or else one of the system's. No character is
//! ever drawn as an empty box.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use egui::{
    Context, FontData, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use ridgeline_formats::language::Language;
use skrifa::{
    FontRef, MetadataProvider,
    charmap::Charmap,
    instance::{LocationRef, Size},
};

use crate::platform::{self, SystemFont, Task};

/// egui's own for letters, and then for emoji. Its icons are left out, since among them is Chinese punctuation.
static STANDARD: LazyLock<Vec<Arc<FontData>>> = LazyLock::new(|| {
    let fonts = platform::standard_fonts();
    fonts.families[&FontFamily::Proportional].iter().take(2).map(|name| fonts.font_data[name].clone()).collect()
});

/// Of a character that only the system may have.
#[derive(Clone, Copy, PartialEq)]
enum Glyph {
    Wanted,
    Sought,
    /// egui takes a font at the start of the pass after this one.
    AddedIn(u64),
    Missing,
}

#[derive(Default)]
pub(crate) struct Fonts {
    own: Option<(Arc<str>, Arc<[u8]>)>,
    is_own_ready: bool,
    /// Chinese and Japanese draw the same characters differently, so each language has its own system fonts.
    language: String,
    glyphs: RefCell<BTreeMap<char, Glyph>>,
    search: Option<Task<Vec<SystemFont>>>,
}

impl Fonts {
    /// With the designer's font. None if it is not TrueType or OpenType, on which egui would panic.
    pub(super) fn with_own(name: &str, bytes: Arc<[u8]>) -> Option<Self> {
        let is_usable = baseline_from_middle(&bytes, 0).is_some();
        is_usable.then(|| Self { own: Some((name.into(), bytes)), ..Self::default() })
    }

    pub(super) fn has_own(&self) -> bool {
        self.is_own_ready
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Those of `characters` that only the system could draw.
    pub(crate) fn lacking(&self, characters: impl IntoIterator<Item = char>) -> Vec<char> {
        let own = self.own.as_ref().and_then(|(_, bytes)| charmap(bytes, 0));
        let is_own = |character: char| own.as_ref().is_some_and(|map| map.map(character).is_some());
        characters.into_iter().filter(|&character| !is_own(character) && !is_standard(character)).collect()
    }

    /// Call it in each frame, before any text is drawn.
    pub(super) fn update(&mut self, context: &Context, language: &Language) {
        self.install_own(context);
        if self.language != language.tag() {
            // All at once, since each new font makes egui draw every glyph again.
            let wanted = self.lacking(language.characters()).into_iter().map(|it| (it, Glyph::Wanted)).collect();
            (self.language, self.glyphs, self.search) = (language.tag().into(), RefCell::new(wanted), None);
        }
        if let Some(search) = self.search.take_if(Task::poll) {
            self.install_found(context, search.join().unwrap_or_default());
        }
        if self.search.is_none() {
            let wanted = self.glyphs.get_mut().iter_mut().filter(|(_, glyph)| **glyph == Glyph::Wanted);
            let wanted = Vec::from_iter(wanted.map(|(character, glyph)| {
                *glyph = Glyph::Sought;
                *character
            }));
            let language = self.language.clone();
            self.search = (!wanted.is_empty()).then(|| Task::spawn(move || platform::find_fonts(&wanted, &language)));
        }
    }

    fn install_own(&mut self, context: &Context) {
        let Some((name, bytes)) = self.own.as_ref().filter(|_| !self.is_own_ready) else { return };
        let family = FontFamily::Name(name.clone());
        self.is_own_ready = context.fonts(|fonts| fonts.families().contains(&family));
        if !self.is_own_ready {
            add_font(context, name, FontData::from_owned(bytes.to_vec()), &family);
        }
    }

    fn install_found(&mut self, context: &Context, fonts: Vec<SystemFont>) {
        let maps = Vec::from_iter(fonts.iter().filter_map(|font| charmap(&font.data.font, font.data.index)));
        for (&character, glyph) in self.glyphs.get_mut().iter_mut().filter(|(_, glyph)| **glyph == Glyph::Sought) {
            let is_found = maps.iter().any(|map| map.map(character).is_some());
            *glyph = if is_found { Glyph::AddedIn(context.cumulative_pass_nr()) } else { Glyph::Missing };
        }
        // The first font of a family sets the height of its lines, and egui centres the others on it.
        let standard = SystemFont { name: "standard".into(), data: (*STANDARD[0]).clone() };
        let baseline = |data: &FontData| baseline_from_middle(&data.font, data.index).unwrap_or_default();
        for SystemFont { name, mut data } in [standard].into_iter().chain(fonts) {
            data.tweak.y_offset_factor += baseline(&STANDARD[0]) - baseline(&data);
            add_font(context, &format!("{} {name}", self.language), data, &self.system_family());
        }
    }

    fn system_family(&self) -> FontFamily {
        FontFamily::Name(format!("system fonts for {}", self.language).into())
    }

    /// Splits `text` into runs of one font. A character is blank while its font is sought, and `?` if there is none.
    pub(super) fn runs(&self, context: &Context, text: &str) -> Vec<(FontFamily, String)> {
        if self.own.is_none() && text.is_ascii() {
            return vec![(FontFamily::Proportional, text.into())];
        }
        let own = self.own.as_ref().and_then(|(name, bytes)| Some((name, charmap(bytes, 0)?)));
        let place = |character: char| match &own {
            Some((name, map)) if map.map(character).is_some() => match self.is_own_ready {
                true => (FontFamily::Name((*name).clone()), character),
                false => (FontFamily::Proportional, ' '),
            },
            _ if is_standard(character) => (FontFamily::Proportional, character),
            _ => match *self.glyphs.borrow_mut().entry(character).or_insert(Glyph::Wanted) {
                Glyph::AddedIn(pass) if pass < context.cumulative_pass_nr() => (self.system_family(), character),
                Glyph::Missing => (FontFamily::Proportional, if character.is_whitespace() { ' ' } else { '?' }),
                _ => {
                    context.request_repaint();
                    (FontFamily::Proportional, ' ')
                }
            },
        };
        let placed = Vec::from_iter(text.chars().filter(|&character| !is_invisible(character)).map(place));
        let run = |run: &[(FontFamily, char)]| (run[0].0.clone(), run.iter().map(|(_, character)| character).collect());
        placed.chunk_by(|a, b| a.0 == b.0).map(run).collect()
    }
}

fn add_font(context: &Context, name: &str, data: FontData, family: &FontFamily) {
    let families = vec![InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest }];
    context.add_font(FontInsert::new(name, data, families));
    context.request_repaint();
}

fn charmap(font: &[u8], index: u32) -> Option<Charmap<'_>> {
    FontRef::from_index(font, index).ok().map(|font| font.charmap())
}

fn is_standard(character: char) -> bool {
    static MAPS: LazyLock<Vec<Charmap>> =
        LazyLock::new(|| STANDARD.iter().filter_map(|data| charmap(&data.font, data.index)).collect());
    character.is_ascii() || MAPS.iter().any(|map| map.map(character).is_some())
}

/// Controls, joiners, direction marks and variation selectors, which come with pasted text.
fn is_invisible(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// How far below the middle of a line its baseline is, in ems. None for what is not a font.
fn baseline_from_middle(font: &[u8], index: u32) -> Option<f32> {
    let metrics = FontRef::from_index(font, index).ok()?.metrics(Size::unscaled(), LocationRef::default());
    let offset = (metrics.ascent + metrics.descent - metrics.leading) / 2.0;
    (metrics.units_per_em > 0).then(|| offset / f32::from(metrics.units_per_em))
}
