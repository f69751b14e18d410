//! A trigger summarised as a sentence, and the names that a level's triggers share.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{
    Level,
    definitions::Goods,
    story::{Target, Trigger},
};

use super::clause::{Clause, Operand, Part, Phrase, clauses};
use crate::naming::unused_name;

#[derive(Debug, Default)]
pub struct Vocabulary {
    pub variables: BTreeSet<String>,
    /// The first text of each, by its name.
    pub objectives: BTreeMap<String, String>,
}

impl Vocabulary {
    pub fn of(level: &Level) -> Self {
        let mut known = Self::default();
        for mut trigger in level.triggers.values().cloned() {
            for operand in clauses(&mut trigger).flat_map(|(_, clause)| clause.operands) {
                match operand {
                    Operand::Variable(name) => _ = known.variables.insert(name.clone()),
                    Operand::NewObjective { name, text } => {
                        known.objectives.entry(name.clone()).or_insert_with(|| text.clone());
                    }
                    _ => {}
                }
            }
        }
        known
    }

    pub fn unused_objective(&self) -> String {
        unused_name("objective", |name| self.objectives.contains_key(name))
    }

    /// Names the objective that a blank sets, or has it refer to one that the level has.
    pub fn fill_in<P: Phrase>(&self, mut blank: P) -> P {
        for operand in blank.clause().operands {
            match operand {
                Operand::NewObjective { name, .. } => *name = self.unused_objective(),
                Operand::Objective(name) => *name = self.objectives.keys().next_back().cloned().unwrap_or_default(),
                _ => {}
            }
        }
        blank
    }
}

/// Such as "When the player uses Switch, if the player has key: open Door, then wait 2 s."
pub fn sentence(trigger: &Trigger, known: &Vocabulary, name: &dyn Fn(&Target) -> String) -> String {
    let mut text = String::new();
    for (part, clause) in clauses(&mut trigger.clone()) {
        text += match part {
            Part::When if trigger.repeats => "Whenever ",
            Part::When => "When ",
            Part::Condition(0) => ", if ",
            Part::Condition(_) => " and ",
            Part::Action(0) => ": ",
            Part::Action(_) => ", then ",
        };
        text += &clause.in_words(known, name);
    }
    text + if trigger.actions.is_empty() { ": nothing happens." } else { "." }
}

impl Clause<'_> {
    fn in_words(&self, known: &Vocabulary, name: &dyn Fn(&Target) -> String) -> String {
        let mut text = String::new();
        for (index, piece) in self.words.split("{}").enumerate() {
            match self.operands.get(index) {
                Some(Operand::Objects(_, slot)) if slot.is_optional() && slot.get().is_none() => {}
                Some(operand) => text += &format!("{piece}{}", operand.in_words(known, name)),
                None => text += piece,
            }
        }
        text
    }

    /// Its text in a menu, with the operands left out.
    pub fn outline(&self) -> String {
        let mut text = self.words.to_owned();
        for operand in &self.operands {
            text = text.replacen("{}", if matches!(operand, Operand::Explosion(_)) { "an explosion" } else { "…" }, 1);
        }
        text
    }
}

impl Operand<'_> {
    pub fn in_words(&self, known: &Vocabulary, name: &dyn Fn(&Target) -> String) -> String {
        let quoted = |text: &str| match text.char_indices().nth(48) {
            Some((cut, _)) => format!("“{}…”", &text[..cut]),
            None => format!("“{text}”"),
        };
        let or_blank = |text: &str| if text.is_empty() { "…".to_owned() } else { text.to_owned() };
        match self {
            Self::Objects(_, slot) => slot.get().map_or("…".into(), |target| name(&target)),
            Self::Variable(name) | Self::Level(name) => or_blank(name),
            Self::Number(number) => number.to_string(),
            Self::Seconds(seconds, _) => format!("{} s", (**seconds * 100.0).round() / 100.0),
            Self::Text(text) | Self::NewObjective { text, .. } => quoted(text),
            Self::Line(line) => quoted(&line.text),
            Self::Objective(name) => known.objectives.get(*name).map_or_else(|| or_blank(name), |text| quoted(text)),
            Self::Goods(goods) => goods_in_words(goods),
            Self::Sound(path) => or_blank(path.stem()),
            Self::Music(music) => {
                let first = [&music.calm, &music.combat, &music.ambience].into_iter().flatten().next();
                first.map_or("silence", |path| path.stem()).into()
            }
            Self::Explosion(_) => "an explosion".into(),
            Self::Views(stops) if stops.len() == 1 => "1 view".into(),
            Self::Views(stops) => format!("{} views", stops.len()),
        }
    }
}

fn goods_in_words(Goods { health, armour, weapons, ammunition, keys }: &Goods) -> String {
    let points = [(health, "health"), (armour, "armour")].into_iter().filter(|(points, _)| **points > 0.0);
    let mut items: Vec<String> = points.map(|(points, name)| format!("{points:.0} {name}")).collect();
    items.extend(weapons.iter().chain(keys).cloned());
    items.extend(ammunition.iter().map(|(name, count)| format!("{count} {name}")));
    if items.is_empty() { "nothing".into() } else { items.join(" and ") }
}
