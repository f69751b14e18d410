//! Which language the game is shown in: the player's choice or their system's, of those that can be drawn.

use std::{collections::BTreeMap, sync::Arc};

use ridgeline_formats::language::{Language, Languages};

use crate::{
    platform::{self, Task},
    ui::Fonts,
};

pub(super) struct LanguageChoice {
    pub(super) current: Arc<Language>,
    languages: Languages,
    /// The system's languages, best first.
    pub(super) preferred: Vec<String>,
    /// For those that have been looked into.
    can_draw: BTreeMap<String, bool>,
    check: Option<(String, Task<bool>)>,
    /// A test's system has other fonts.
    pub(super) has_glyphs: fn(&[char], &str) -> bool,
}

impl LanguageChoice {
    pub(super) fn new(languages: Languages, preferred: Vec<String>, chosen: Option<&String>) -> Self {
        let wanted = Vec::from_iter(chosen.into_iter().chain(&preferred).cloned());
        let current = languages.load(languages.in_order_of(&wanted)[0]).into();
        Self { current, languages, preferred, can_draw: BTreeMap::new(), check: None, has_glyphs: platform::has_glyphs }
    }

    pub(super) fn is_checking(&self) -> bool {
        self.check.is_some()
    }

    /// A language is used while its glyphs are looked for, and given up if they are missing. The others are looked
    /// into only when the player `can_choose`, since searching a system's fonts is slow.
    pub(super) fn update(&mut self, chosen: Option<&String>, can_choose: bool, fonts: &Fonts) {
        if let Some((tag, check)) = self.check.take_if(|(_, check)| check.poll()) {
            self.can_draw.insert(tag, check.join().unwrap_or(false));
        }
        let order = self.languages.in_order_of(&Vec::from_iter(chosen.into_iter().chain(&self.preferred).cloned()));
        let best = order.iter().find(|tag| self.can_draw.get(**tag) != Some(&false));
        let best = best.copied().unwrap_or(&self.languages.original);
        if best != self.current.tag() {
            self.current = self.languages.load(best).into();
        }
        for tag in [best].into_iter().chain(self.languages.offered().filter(|_| can_choose)) {
            if self.check.is_some() || self.can_draw.contains_key(tag) {
                continue;
            }
            // A stray symbol is no reason to withhold a language.
            let letters =
                fonts.lacking(self.languages.load(tag).characters().into_iter().filter(|it| it.is_alphabetic()));
            if letters.is_empty() {
                self.can_draw.insert(tag.into(), true);
            } else {
                let (has_glyphs, language) = (self.has_glyphs, tag.to_owned());
                self.check = Some((tag.into(), Task::spawn(move || has_glyphs(&letters, &language))));
            }
        }
    }

    /// The tag that is so many places on from the current one, of those that can be drawn.
    pub(super) fn step(&self, steps: i32) -> String {
        let is_listed = |tag: &&str| *tag == self.current.tag() || self.can_draw.get(*tag) == Some(&true);
        let listed = Vec::from_iter(self.languages.offered().filter(is_listed));
        let now = listed.iter().position(|tag| *tag == self.current.tag()).unwrap_or_default();
        listed[(now as i32 + steps).rem_euclid(listed.len() as i32) as usize].into()
    }
}
