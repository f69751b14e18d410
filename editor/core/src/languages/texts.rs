//! Lists all of the designer's texts that a player can read.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    Result,
    io::source::Source,
    project::{
        Id, Level, Project, Visit,
        visit::{Field, NameKind, TextKind},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct GameText {
    pub original: String,
    pub kind: TextKind,
    /// The level or the definition that it belongs to. Empty for the game's own.
    pub owner: String,
    pub trigger: Option<Id>,
}

impl GameText {
    /// Such as "mill: objective".
    pub fn label(&self) -> String {
        let kind = match self.kind {
            TextKind::Title => "title",
            TextKind::Tagline => "tagline",
            TextKind::Ending => "ending",
            TextKind::CreditRole => "role in the credits",
            TextKind::CreditName => "name in the credits",
            TextKind::Briefing => "briefing",
            TextKind::Speaker => "speaker",
            TextKind::Dialogue => "dialogue",
            TextKind::Objective => "objective",
            TextKind::Prompt => "prompt",
            TextKind::Defeat => "message on losing",
            TextKind::Attribution => "attribution",
        };
        format!("{}: {kind}", if self.owner.is_empty() { "game" } else { &self.owner })
    }

    /// It stays the same when the text is rewritten.
    pub(super) fn place(&self) -> String {
        self.trigger.map_or_else(|| self.label(), |id| format!("{} of trigger {id}", self.label()))
    }
}

struct LevelTexts {
    texts: Vec<GameText>,
    names: BTreeSet<(NameKind, String)>,
}

impl LevelTexts {
    fn of(name: &str, level: &Level) -> Self {
        // The game shows the name of a level that has no title.
        let title = if level.title.is_empty() { name } else { &level.title };
        let mut texts =
            texts_in(&Level { title: title.into(), briefing: level.briefing.clone(), ..Level::default() }, name, None);
        texts.extend(level.triggers.iter().flat_map(|(&id, trigger)| texts_in(trigger, name, Some(id))));
        Self { texts, names: level.names() }
    }
}

fn texts_in(value: &impl Visit, owner: &str, trigger: Option<Id>) -> Vec<GameText> {
    let mut texts = Vec::new();
    value.inspect(|field| {
        if let Field::Text(kind, original) = field
            && !original.trim().is_empty()
        {
            texts.push(GameText { original: original.clone(), kind, owner: owner.into(), trigger });
        }
    });
    texts
}

/// Keeps the texts of each level, so that each is read once.
#[derive(Default)]
pub struct GameTexts(BTreeMap<String, LevelTexts>);

impl GameTexts {
    /// For a level that is in memory.
    pub fn set_level(&mut self, name: &str, level: &Level) {
        self.0.insert(name.into(), LevelTexts::of(name, level));
    }

    /// Each once, in the order of the game. The levels that have not been given are read from `source`.
    pub fn list(&mut self, project: &Project, source: &dyn Source) -> Result<Vec<GameText>> {
        for name in &project.game.levels {
            if !self.0.contains_key(name) {
                self.set_level(name, &Level::read_text(source, name)?);
            }
        }
        let (levels, definitions) = (|| project.game.levels.iter().map(|name| &self.0[name]), &project.definitions);
        let mut texts = texts_in(&project.game, "", None);
        texts.extend(levels().flat_map(|level| level.texts.clone()));
        let names = levels().flat_map(|level| level.names.clone()).chain(definitions.player.names());
        for (category, name) in definitions.reachable_from(names) {
            let Some(mut definition) = category.get(definitions, &name) else { continue };
            if definition.title_mut().is_empty() {
                definition.title_mut().clone_from(&name);
            }
            texts.extend(texts_in(&definition, &format!("{} {name}", category.noun()), None));
        }
        let mut seen = BTreeSet::new();
        texts.retain(|text| seen.insert(text.original.clone()));
        Ok(texts)
    }
}
