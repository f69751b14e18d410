//! Describes every event, condition and action as a text template with operands, for the forms and the summaries.

use ridgeline_formats::{
    AssetPath,
    project::{
        Id,
        definitions::{Explosion, Items, Music},
        ranges,
        story::{Action, CameraStop, Condition, DialogueLine, Objective, Target, Trigger, TriggerEvent},
    },
};

use super::target_filter::TargetFilter;

/// Stands for an object that the designer has yet to pick.
const UNSET_TARGET: Target = Target::Object(Id::NONE);

/// A trigger's event, or one of its conditions or actions. Each points at one target at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TriggerPart {
    When,
    Condition(usize),
    Action(usize),
}

pub struct TextTemplate<'a> {
    /// With `{}` for each operand.
    pub text: &'static str,
    pub operands: Vec<Operand<'a>>,
}

pub enum Operand<'a> {
    Objects(TargetFilter, TargetSlot<'a>),
    Variable(&'a mut String),
    Number(&'a mut i32),
    Seconds(&'a mut f32, ranges::Range),
    Text(&'a mut String),
    Line(&'a mut DialogueLine),
    NewObjective { name: &'a mut String, text: &'a mut String },
    Objective(&'a mut String),
    Level(&'a mut String),
    Items(&'a mut Items),
    Sound(&'a mut AssetPath),
    Music(&'a mut Music),
    Explosion(&'a mut Explosion),
    CameraStops(&'a mut Vec<CameraStop>),
}

/// The field in which an event, condition or action stores its target.
pub enum TargetSlot<'a> {
    One(&'a mut Id),
    Optional(&'a mut Option<Id>),
    Group(&'a mut String),
    Either(&'a mut Target),
}

impl TargetSlot<'_> {
    /// None until something is chosen.
    pub fn get(&self) -> Option<Target> {
        let target = match self {
            Self::One(id) => Target::Object(**id),
            Self::Optional(id) => Target::Object((**id)?),
            Self::Group(name) => Target::Group((*name).clone()),
            Self::Either(target) => (*target).clone(),
        };
        Some(target).filter(|target| *target != UNSET_TARGET && *target != Target::Group(String::new()))
    }

    /// A target that it can't hold leaves it unset.
    pub fn set(&mut self, target: Option<Target>) {
        match (self, target) {
            (Self::One(held), Some(Target::Object(id))) => **held = id,
            (Self::One(held), _) => **held = Id::NONE,
            (Self::Optional(held), Some(Target::Object(id))) => **held = Some(id),
            (Self::Optional(held), _) => **held = None,
            (Self::Group(held), Some(Target::Group(name))) => **held = name,
            (Self::Group(held), _) => held.clear(),
            (Self::Either(held), target) => **held = target.unwrap_or(UNSET_TARGET),
        }
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Optional(_))
    }

    pub fn takes_groups(&self) -> bool {
        matches!(self, Self::Group(_) | Self::Either(_))
    }

    pub fn takes_objects(&self) -> bool {
        !matches!(self, Self::Group(_))
    }
}

/// An event, a condition or an action.
pub trait TriggerElement: Clone {
    fn template(&mut self) -> TextTemplate<'_>;

    /// A default value of each kind, under the headings of a menu.
    fn menu() -> Vec<(&'static str, Vec<Self>)>;

    /// Becomes `blank`, keeping what still makes sense in it.
    fn change_to(&mut self, mut blank: Self) {
        let mut kept = self.template().operands;
        for mut operand in blank.template().operands {
            for old in &mut kept {
                match (&mut operand, old) {
                    (Operand::Objects(filter, new), Operand::Objects(old_filter, old)) if filter == old_filter => {
                        new.set(old.get());
                    }
                    (Operand::Variable(new), Operand::Variable(old)) => new.clone_from(old),
                    (Operand::Number(new), Operand::Number(old)) => **new = **old,
                    (Operand::Items(new), Operand::Items(old)) => new.clone_from(old),
                    (Operand::Objective(new), Operand::Objective(old)) => new.clone_from(old),
                    _ => {}
                }
            }
        }
        *self = blank;
    }
}

pub fn templates(trigger: &mut Trigger) -> impl Iterator<Item = (TriggerPart, TextTemplate<'_>)> {
    let Trigger { when, conditions, actions, .. } = trigger;
    let conditions = conditions.iter_mut().enumerate().map(|(at, it)| (TriggerPart::Condition(at), it.template()));
    let actions = actions.iter_mut().enumerate().map(|(at, it)| (TriggerPart::Action(at), it.template()));
    std::iter::once((TriggerPart::When, when.template())).chain(conditions).chain(actions)
}

fn template<'a, const N: usize>(text: &'static str, operands: [Operand<'a>; N]) -> TextTemplate<'a> {
    TextTemplate { text, operands: operands.into() }
}

fn one(filter: TargetFilter, id: &mut Id) -> Operand<'_> {
    Operand::Objects(filter, TargetSlot::One(id))
}

fn either(filter: TargetFilter, target: &mut Target) -> Operand<'_> {
    Operand::Objects(filter, TargetSlot::Either(target))
}

fn variable() -> String {
    "count".into()
}

impl TriggerElement for TriggerEvent {
    fn template(&mut self) -> TextTemplate<'_> {
        match self {
            Self::LevelStarts => template("the level starts", []),
            Self::Entered(zone) => template("the player enters {}", [one(TargetFilter::Zone, zone)]),
            Self::Left(zone) => template("the player leaves {}", [one(TargetFilter::Zone, zone)]),
            Self::Used(id) => template("the player uses {}", [one(TargetFilter::Usable, id)]),
            Self::Killed(id) => template("{} dies or breaks", [one(TargetFilter::Destructible, id)]),
            Self::GroupCleared(group) => template(
                "all of {} are destroyed",
                [Operand::Objects(TargetFilter::Destructible, TargetSlot::Group(group))],
            ),
            Self::PickedUp(id) => template("the player picks up {}", [one(TargetFilter::Pickup, id)]),
            Self::Timer(seconds) => template("the clock reaches {}", [Operand::Seconds(seconds, ranges::TIMER)]),
            Self::VariableChanged(name) => template("the variable {} changes", [Operand::Variable(name)]),
        }
    }

    fn menu() -> Vec<(&'static str, Vec<Self>)> {
        vec![
            ("The player", [Self::Entered, Self::Left, Self::Used, Self::PickedUp].map(|it| it(Id::NONE)).into()),
            ("The fight", vec![Self::Killed(Id::NONE), Self::GroupCleared(String::new())]),
            ("The level", vec![Self::LevelStarts, Self::Timer(10.0), Self::VariableChanged(variable())]),
        ]
    }
}

fn condition_template(condition: &mut Condition, holds: bool) -> TextTemplate<'_> {
    use Operand::{Number, Variable};
    let (yes, no, operands) = match condition {
        Condition::Equals(name, value) => ("{} is {}", "{} is not {}", vec![Variable(name), Number(value)]),
        Condition::AtLeast(name, min) => ("{} is at least {}", "{} is less than {}", vec![Variable(name), Number(min)]),
        Condition::Has(items) => ("the player has {}", "the player lacks {}", vec![Operand::Items(items)]),
        Condition::Gone(target) => ("{} is gone", "{} is not gone", vec![either(TargetFilter::Removable, target)]),
        Condition::Inside(id) => ("the player is in {}", "the player is outside {}", vec![one(TargetFilter::Zone, id)]),
        Condition::ObjectiveDone(name) => ("{} is done", "{} is not done", vec![Operand::Objective(name)]),
        Condition::Not(inner) => return condition_template(inner, !holds),
    };
    TextTemplate { text: if holds { yes } else { no }, operands }
}

impl TriggerElement for Condition {
    fn template(&mut self) -> TextTemplate<'_> {
        condition_template(self, true)
    }

    fn menu() -> Vec<(&'static str, Vec<Self>)> {
        let both_ways = |all: &[Self]| all.iter().flat_map(|it| [it.clone(), Self::Not(it.clone().into())]).collect();
        vec![
            ("The player", both_ways(&[Self::Has(Items::default()), Self::Inside(Id::NONE)])),
            ("An object or group", both_ways(&[Self::Gone(UNSET_TARGET)])),
            ("An objective", both_ways(&[Self::ObjectiveDone(String::new())])),
            ("A variable", both_ways(&[Self::Equals(variable(), 1), Self::AtLeast(variable(), 1)])),
        ]
    }
}

impl TriggerElement for Action {
    fn template(&mut self) -> TextTemplate<'_> {
        let anywhere = |id| Operand::Objects(TargetFilter::Anything, TargetSlot::Optional(id));
        match self {
            Self::Say(line) => template("say {}", [Operand::Line(line)]),
            Self::Objective(Objective { name, text, target }) => template(
                "set the objective {} pointing at {}",
                [Operand::NewObjective { name, text }, anywhere(target)],
            ),
            Self::CompleteObjective(name) => template("complete the objective {}", [Operand::Objective(name)]),
            Self::Open(target) => template("open {}", [either(TargetFilter::Door, target)]),
            Self::Close(target) => template("close {}", [either(TargetFilter::Door, target)]),
            Self::Toggle(target) => template("open or close {}", [either(TargetFilter::Door, target)]),
            Self::Spawn(target) => template("spawn {}", [either(TargetFilter::Dormant, target)]),
            Self::Remove(target) => template("remove {}", [either(TargetFilter::Removable, target)]),
            Self::Alert(target) => template("send {} after the player", [either(TargetFilter::Character, target)]),
            Self::Give(items) => template("give the player {}", [Operand::Items(items)]),
            Self::Take(items) => template("take away {}", [Operand::Items(items)]),
            Self::Set(name, value) => template("set {} to {}", [Operand::Variable(name), Operand::Number(value)]),
            Self::Add(name, value) => template("add {} to {}", [Operand::Number(value), Operand::Variable(name)]),
            Self::Sound { sound, at } => template("play the sound {} from {}", [Operand::Sound(sound), anywhere(at)]),
            Self::Music(music) => template("change the music to {}", [Operand::Music(music)]),
            Self::Explode { at, explosion } => {
                template("set off {} at {}", [Operand::Explosion(explosion), one(TargetFilter::Anything, at)])
            }
            Self::FlyThrough(stops) => template("fly the camera through {}", [Operand::CameraStops(stops)]),
            Self::Wait(seconds) => template("wait {}", [Operand::Seconds(seconds, ranges::SECONDS)]),
            Self::Checkpoint => template("save a checkpoint", []),
            Self::ChangeLevel(name) => template("go to the level {}", [Operand::Level(name)]),
            Self::FinishLevel => template("finish the level", []),
            Self::Win => template("win the game", []),
            Self::Lose(message) => template("lose, saying {}", [Operand::Text(message)]),
        }
    }

    fn menu() -> Vec<(&'static str, Vec<Self>)> {
        let on_objects = [Self::Open, Self::Close, Self::Toggle, Self::Spawn, Self::Remove, Self::Alert];
        let mut objects = Vec::from(on_objects.map(|action| action(UNSET_TARGET)));
        objects.push(Self::Explode { at: Id::NONE, explosion: Explosion::default() });
        let story = vec![
            Self::Say(DialogueLine::default()),
            Self::Objective(Objective::default()),
            Self::CompleteObjective(String::new()),
            Self::FlyThrough(Vec::new()),
            Self::Sound { sound: AssetPath::default(), at: None },
            Self::Music(Music::default()),
        ];
        let ends = [Self::ChangeLevel(String::new()), Self::Win, Self::Lose("You have failed".into())];
        vec![
            ("Objects", objects),
            ("The player", vec![Self::Give(Items::default()), Self::Take(Items::default())]),
            ("Logic", vec![Self::Wait(1.0), Self::Set(variable(), 1), Self::Add(variable(), 1)]),
            ("Story", story),
            ("The level", [Self::Checkpoint, Self::FinishLevel].into_iter().chain(ends).collect()),
        ]
    }
}
