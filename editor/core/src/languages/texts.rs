//! Lists all of the designer's texts that a player can read.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    Result,
    io::source::Source,
    project::{
        Id, Level, Project, Visit,
        script::AttachedScript,
        visit::{Field, NameKind, TextKind},
    },
};

use crate::scripts::usage::{self, ScriptReader};

#[derive(Clone, Debug, PartialEq)]
pub struct GameText {
    pub original: String,
    pub kind: TextKind,
    /// The level or the definition that it belongs to. Empty for the game's own.
    pub owner: String,
    pub trigger: Option<Id>,
    /// The object whose behaviour or script it is in.
    pub object: Option<Id>,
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
            TextKind::Label => "label",
            TextKind::Note => "note",
            TextKind::Answer => "answer",
            TextKind::Script => "text of a script",
            TextKind::Attribution => "attribution",
        };
        format!("{}: {kind}", if self.owner.is_empty() { "game" } else { &self.owner })
    }

    /// It stays the same when the text is rewritten.
    pub(super) fn place(&self) -> String {
        let item = self.trigger.map(|id| ("trigger", id)).or(self.object.map(|id| ("object", id)));
        item.map_or_else(|| self.label(), |(noun, id)| format!("{} of {noun} {id}", self.label()))
    }
}

struct LevelTexts {
    texts: Vec<GameText>,
    names: BTreeSet<(NameKind, String)>,
    /// Each with its object, if it has one. Their files change apart from the level, so they are read for each list.
    scripts: Vec<(Option<Id>, AttachedScript)>,
}

impl LevelTexts {
    fn of(name: &str, level: &Level) -> Self {
        // The game shows the name of a level that has no title.
        let title = if level.title.is_empty() { name } else { &level.title };
        let mut texts =
            texts_in(&Level { title: title.into(), briefing: level.briefing.clone(), ..Level::default() }, name, None);
        texts.extend(level.triggers.iter().flat_map(|(&id, trigger)| texts_in(trigger, name, Some(id))));
        let mut scripts = Vec::from_iter(level.scripts.iter().map(|script| (None, script.clone())));
        for (&id, object) in level.objects.iter().filter(|(_, object)| object.has_logic()) {
            let of_behaviours = texts_in(&object.behaviours, name, None).into_iter();
            texts.extend(of_behaviours.map(|text| GameText { object: Some(id), ..text }));
            scripts.extend(object.scripts.iter().map(|script| (Some(id), script.clone())));
        }
        Self { texts, names: level.names(), scripts }
    }
}

fn texts_in(value: &impl Visit, owner: &str, trigger: Option<Id>) -> Vec<GameText> {
    let mut texts = Vec::new();
    value.inspect(|field| {
        // Only its script knows whether a parameter is shown, or is a name.
        if let Field::Text(kind, original) = field
            && kind != TextKind::Script
            && !original.trim().is_empty()
        {
            texts.push(GameText { original: original.clone(), kind, owner: owner.into(), trigger, object: None });
        }
    });
    texts
}

fn script_texts(reader: &mut ScriptReader, script: &AttachedScript, owner: &str, object: Option<Id>) -> Vec<GameText> {
    let texts = reader.shown_texts(script).into_iter().filter(|text| !text.trim().is_empty());
    texts
        .map(|original| GameText { original, kind: TextKind::Script, owner: owner.into(), trigger: None, object })
        .collect()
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
        let reader = &mut ScriptReader::new(source);
        for (name, level) in project.game.levels.iter().zip(levels()) {
            texts.extend_from_slice(&level.texts);
            texts.extend(level.scripts.iter().flat_map(|(object, script)| script_texts(reader, script, name, *object)));
        }
        texts.extend(definitions.player.scripts.iter().flat_map(|script| script_texts(reader, script, "player", None)));
        for (name, variable) in definitions.variables.iter().filter(|(_, variable)| variable.in_hud) {
            let (original, owner) = (variable.title.clone(), format!("variable {name}"));
            let text = GameText { original, kind: TextKind::Label, owner, trigger: None, object: None };
            texts.extend((!text.original.trim().is_empty()).then_some(text));
        }
        let attached = levels().flat_map(|level| &level.scripts).map(|it| &it.1).chain(&definitions.player.scripts);
        let names = levels().flat_map(|level| level.names.clone()).chain(definitions.player.names());
        for (category, name) in definitions.reachable_from(reader.names(definitions, names, attached)) {
            let Some(mut definition) = category.get(definitions, &name) else { continue };
            if definition.title_mut().is_empty() {
                definition.title_mut().clone_from(&name);
            }
            let (owner, scripts) =
                (format!("{} {name}", category.noun()), usage::of_definition(definitions, category, &name));
            texts.extend(texts_in(&definition, &owner, None));
            texts.extend(scripts.iter().flat_map(|script| script_texts(reader, script, &owner, None)));
        }
        let mut seen = BTreeSet::new();
        texts.retain(|text| seen.insert(text.original.clone()));
        Ok(texts)
    }
}
