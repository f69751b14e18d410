//! A trigger summarised as a sentence, and the names that a level's triggers share.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{
    Definitions, Level,
    definitions::{Faction, Items},
    story::{Target, Trigger},
};

use super::text_template::{Operand, TextTemplate, TriggerElement, TriggerPart, templates};
use crate::document::naming::unused_name;

pub fn side_name(side: Faction) -> String {
    match side {
        Faction::Hostile => "Hostile".into(),
        Faction::Friendly => "Friendly".into(),
        Faction::Rival(number) => format!("Rival {number}"),
    }
}

#[derive(Debug, Default)]
pub struct TriggerNames {
    pub variables: BTreeSet<String>,
    /// The first text of each, by its name.
    pub objectives: BTreeMap<String, String>,
}

impl TriggerNames {
    pub fn of(level: &Level) -> Self {
        let mut names = Self::default();
        for mut trigger in level.triggers.values().cloned() {
            for operand in templates(&mut trigger).flat_map(|(_, template)| template.operands) {
                match operand {
                    Operand::Variable(name) => _ = names.variables.insert(name.clone()),
                    Operand::NewObjective { name, text } => {
                        names.objectives.entry(name.clone()).or_insert_with(|| text.clone());
                    }
                    _ => {}
                }
            }
        }
        names
    }

    /// With the variables that the game declares.
    pub fn of_game(level: &Level, definitions: &Definitions) -> Self {
        let mut names = Self::of(level);
        names.variables.extend(definitions.variables.keys().cloned());
        names
    }

    pub fn unused_objective(&self) -> String {
        unused_name("objective", |name| self.objectives.contains_key(name))
    }

    /// Names the objective that a blank sets, or has it refer to one that the level has.
    pub fn fill_in<P: TriggerElement>(&self, mut blank: P) -> P {
        for operand in blank.template().operands {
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
pub fn summarise(trigger: &Trigger, names: &TriggerNames, name: &dyn Fn(&Target) -> String) -> String {
    let mut text = String::new();
    for (part, template) in templates(&mut trigger.clone()) {
        text += match part {
            TriggerPart::When if trigger.repeats => "Whenever ",
            TriggerPart::When => "When ",
            TriggerPart::Condition(0) => ", if ",
            TriggerPart::Condition(_) => " and ",
            TriggerPart::Action(0) => ": ",
            TriggerPart::Otherwise(0) if trigger.actions.is_empty() => ": nothing happens. Otherwise ",
            TriggerPart::Otherwise(0) => ". Otherwise ",
            TriggerPart::Action(_) | TriggerPart::Otherwise(_) => ", then ",
        };
        text += &template.describe(names, name);
    }
    text + if trigger.all_actions().next().is_none() { ": nothing happens." } else { "." }
}

impl TextTemplate<'_> {
    fn describe(&self, names: &TriggerNames, name: &dyn Fn(&Target) -> String) -> String {
        let mut text = String::new();
        for (index, piece) in self.text.split("{}").enumerate() {
            match self.operands.get(index) {
                Some(Operand::Objects(_, slot))
                    if slot.is_optional() && slot.get().is_none() && slot.pronoun().is_none() => {}
                Some(operand) => text += &format!("{piece}{}", operand.describe(names, name)),
                None => text += piece,
            }
        }
        text
    }

    /// Its text in a menu, with the operands left out.
    pub fn menu_label(&self) -> String {
        let mut text = self.text.to_owned();
        for operand in &self.operands {
            text = text.replacen("{}", if matches!(operand, Operand::Explosion(_)) { "an explosion" } else { "…" }, 1);
        }
        text
    }
}

impl Operand<'_> {
    pub fn describe(&self, names: &TriggerNames, name: &dyn Fn(&Target) -> String) -> String {
        let quoted = |text: &str| match text.char_indices().nth(48) {
            Some((cut, _)) => format!("“{}…”", &text[..cut]),
            None => format!("“{text}”"),
        };
        let or_blank = |text: &str| if text.is_empty() { "…".to_owned() } else { text.to_owned() };
        match self {
            Self::Objects(_, slot) => slot.get().map_or(slot.pronoun().unwrap_or("…").into(), |target| name(&target)),
            Self::Variable(name) | Self::Level(name) | Self::Clip(name) | Self::EnemyKind(name) => or_blank(name),
            Self::Fraction(fraction) => format!("{}%", (**fraction * 1000.0).round() / 10.0),
            Self::Velocity(velocity) => format!("{} m/s", (velocity.length() * 10.0).round() / 10.0),
            Self::Side(side) => side_name(**side),
            Self::Number(number) => number.to_string(),
            Self::Seconds(seconds, _) => format!("{} s", (**seconds * 100.0).round() / 100.0),
            Self::Text(text) | Self::NewObjective { text, .. } | Self::Question { text, .. } => quoted(text),
            Self::Line(line) => quoted(&line.text),
            Self::Objective(name) => names.objectives.get(*name).map_or_else(|| or_blank(name), |text| quoted(text)),
            Self::Items(items) => describe_items(items),
            Self::Sound(path) => or_blank(path.stem()),
            Self::Music(music) => {
                let first = [&music.calm, &music.combat, &music.ambience].into_iter().flatten().next();
                first.map_or("silence", |path| path.stem()).into()
            }
            Self::Explosion(_) => "an explosion".into(),
            Self::CameraStops(stops) if stops.len() == 1 => "1 view".into(),
            Self::CameraStops(stops) => format!("{} views", stops.len()),
        }
    }
}

fn describe_items(Items { health, armour, weapons, ammunition, keys }: &Items) -> String {
    let points = [(health, "health"), (armour, "armour")].into_iter().filter(|(points, _)| **points > 0.0);
    let mut items: Vec<String> = points.map(|(points, name)| format!("{points:.0} {name}")).collect();
    items.extend(weapons.iter().chain(keys).cloned());
    items.extend(ammunition.iter().map(|(name, count)| format!("{count} {name}")));
    if items.is_empty() { "nothing".into() } else { items.join(" and ") }
}
