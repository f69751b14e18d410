use super::{
    Field, ItemKind, NameKind, TextKind, Visit, Visitor, numbers, sounds, vector, visit_name, visit_reference,
};
use crate::{
    io::path::AssetKind,
    project::{
        Id,
        definitions::DefKind,
        ranges,
        story::{
            Action, CameraStop, Condition, DialogueLine, Objective, Question, Subject, Target, Trigger, TriggerEvent,
        },
    },
};

fn object(visitor: Visitor, id: &mut Id) {
    visitor(Field::Reference(ItemKind::Object, id));
}

/// One that only places a sound or a compass mark, and never affects play.
fn optional_object(visitor: Visitor, id: &mut Option<Id>) {
    id.take_if(|id| !visit_reference(visitor, ItemKind::Object, id));
    visitor(Field::Presentation(id));
}

impl Visit for Trigger {
    fn visit(&mut self, visitor: Visitor) {
        let Self { name, when, conditions, actions, otherwise, repeats: _, prompt } = self;
        visitor(Field::EditorOnly(name));
        when.visit(visitor);
        conditions.visit(visitor);
        for action in actions.iter_mut().chain(otherwise.iter_mut()) {
            action.visit(visitor);
        }
        visitor(Field::Text(TextKind::Prompt, prompt));
    }
}

impl Visit for TriggerEvent {
    fn visit(&mut self, visitor: Visitor) {
        match self {
            Self::LevelStarts | Self::PlayerHurt => {}
            Self::AnyoneEntered(id)
            | Self::SteppedOn(id)
            | Self::Damaged(id)
            | Self::Seen(id)
            | Self::Activated(id) => {
                object(visitor, id);
            }
            Self::HealthBelow(id, fraction) => {
                object(visitor, id);
                numbers(visitor, ranges::FRACTION, [fraction]);
            }
            Self::PlayerHealthBelow(fraction) => numbers(visitor, ranges::FRACTION, [fraction]),
            Self::Entered(id) | Self::Left(id) | Self::Used(id) | Self::Killed(id) | Self::PickedUp(id) => {
                object(visitor, id);
            }
            Self::GroupCleared(group) => visitor(Field::Name(NameKind::Group, group)),
            Self::Timer(seconds) => numbers(visitor, ranges::TIMER, [seconds]),
            Self::VariableChanged(name) | Self::Answered(name, _) => visitor(Field::Name(NameKind::Variable, name)),
        }
    }
}

impl Visit for Condition {
    fn visit(&mut self, visitor: Visitor) {
        match self {
            Self::Equals(name, _) | Self::AtLeast(name, _) => visitor(Field::Name(NameKind::Variable, name)),
            Self::Has(items) => items.visit(visitor),
            Self::Gone(target) => target.visit(visitor),
            Self::Inside(zone) => object(visitor, zone),
            Self::ObjectiveDone(name) => visitor(Field::Name(NameKind::Objective, name)),
            Self::Not(condition) => condition.visit(visitor),
            Self::Same(first, second) | Self::Exceeds(first, second) => {
                [first, second].into_iter().for_each(|name| visitor(Field::Name(NameKind::Variable, name)));
            }
            Self::Chance(fraction) => numbers(visitor, ranges::FRACTION, [fraction]),
        }
    }
}

/// False if the visitor removed it.
pub(super) fn visit_target(visitor: Visitor, target: &mut Target) -> bool {
    match target {
        Target::Object(id) => visit_reference(visitor, ItemKind::Object, id),
        Target::Group(group) => visit_name(visitor, NameKind::Group, group),
    }
}

impl Visit for Target {
    fn visit(&mut self, visitor: Visitor) {
        visit_target(visitor, self);
    }
}

impl Visit for Subject {
    fn visit(&mut self, visitor: Visitor) {
        match self {
            Self::Player | Self::Activator => {}
            Self::Characters(target) => target.visit(visitor),
        }
    }
}

impl Visit for Action {
    fn visit(&mut self, visitor: Visitor) {
        match self {
            Self::Say(DialogueLine { speaker, text, voice, seconds }) => {
                visitor(Field::Text(TextKind::Speaker, speaker));
                visitor(Field::Text(TextKind::Dialogue, text));
                sounds(visitor, [voice]);
                numbers(visitor, ranges::DURATION, &mut *seconds);
                visitor(Field::Presentation(seconds));
            }
            Self::Objective(Objective { name, text, target }) => {
                visitor(Field::Name(NameKind::Objective, name));
                visitor(Field::Text(TextKind::Objective, text));
                optional_object(visitor, target);
            }
            Self::CompleteObjective(name) => visitor(Field::Name(NameKind::Objective, name)),
            Self::Open(target)
            | Self::Close(target)
            | Self::Toggle(target)
            | Self::Spawn(target)
            | Self::Remove(target)
            | Self::TurnOn(target)
            | Self::TurnOff(target)
            | Self::PlayClip(target, _)
            | Self::ChangeSide(target, _)
            | Self::Alert(target) => target.visit(visitor),
            Self::Give(items) | Self::Take(items) => items.visit(visitor),
            Self::Set(name, _) | Self::Add(name, _) => visitor(Field::Name(NameKind::Variable, name)),
            Self::Sound { sound, at } => {
                visitor(Field::Asset(AssetKind::Sound, sound));
                optional_object(visitor, at);
            }
            Self::Music(music) => music.visit(visitor),
            Self::Explode { at, explosion } => {
                object(visitor, at);
                explosion.visit(visitor);
            }
            Self::FlyThrough(stops) => stops.visit(visitor),
            Self::Wait(seconds) => numbers(visitor, ranges::SECONDS, [seconds]),
            Self::ChangeLevel(name) => visitor(Field::Name(NameKind::Level, name)),
            Self::Lose(message) => visitor(Field::Text(TextKind::Defeat, message)),
            Self::Teleport { who, to } => {
                who.visit(visitor);
                object(visitor, to);
            }
            Self::Push { who, velocity } => {
                who.visit(visitor);
                vector(visitor, ranges::PUSH, velocity);
            }
            Self::ChangeKind(target, kind) => {
                target.visit(visitor);
                visitor(Field::Name(NameKind::Definition(DefKind::Enemy), kind));
            }
            Self::Ask(Question { speaker, text, answers, variable }) => {
                visitor(Field::Text(TextKind::Speaker, speaker));
                visitor(Field::Text(TextKind::Dialogue, text));
                answers.iter_mut().for_each(|answer| visitor(Field::Text(TextKind::Answer, answer)));
                visitor(Field::Name(NameKind::Variable, variable));
            }
            Self::Checkpoint | Self::FinishLevel | Self::Win => {}
        }
    }
}

impl Visit for CameraStop {
    fn visit(&mut self, visitor: Visitor) {
        let Self { position, look_at, seconds } = self;
        for point in [position, look_at] {
            visitor(Field::Position(point));
            visitor(Field::Presentation(point));
        }
        numbers(visitor, ranges::SECONDS, [seconds]);
    }
}
