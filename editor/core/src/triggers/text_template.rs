//! Describes every event, condition and action as a text template with operands, for the forms and the summaries.

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::{
        Id,
        definitions::{Explosion, Faction, Items, Music},
        ranges,
        story::{
            Action, CameraStop, Condition, DialogueLine, Objective, Question, Subject, Target, Trigger, TriggerEvent,
        },
    },
};

use super::target_filter::TargetFilter;

/// Stands for an object that the designer has yet to pick.
const UNSET_TARGET: Target = Target::Object(Id::NONE);

/// A trigger's event, or one of its conditions or actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TriggerPart {
    When,
    Condition(usize),
    Action(usize),
    Otherwise(usize),
}

/// One of a trigger's targets: its part, and how many of that part's targets come before it.
pub type TargetPlace = (TriggerPart, usize);

pub struct TextTemplate<'a> {
    /// With `{}` for each operand.
    pub text: &'static str,
    pub operands: Vec<Operand<'a>>,
}

impl<'a> TextTemplate<'a> {
    pub(super) fn into_slots(self) -> impl Iterator<Item = (TargetFilter, TargetSlot<'a>)> {
        self.operands.into_iter().filter_map(|operand| match operand {
            Operand::Objects(filter, slot) => Some((filter, slot)),
            _ => None,
        })
    }
}

pub enum Operand<'a> {
    Objects(TargetFilter, TargetSlot<'a>),
    Variable(&'a mut String),
    Number(&'a mut i32),
    Seconds(&'a mut f32, ranges::Range),
    /// Shown as a percentage.
    Fraction(&'a mut f32),
    Velocity(&'a mut Vec3),
    Text(&'a mut String),
    Clip(&'a mut String),
    EnemyKind(&'a mut String),
    Side(&'a mut Faction),
    Question {
        speaker: &'a mut String,
        text: &'a mut String,
        answers: &'a mut Vec<String>,
    },
    Line(&'a mut DialogueLine),
    NewObjective {
        name: &'a mut String,
        text: &'a mut String,
    },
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
    Subject(&'a mut Subject),
}

impl TargetSlot<'_> {
    /// None until something is chosen.
    pub fn get(&self) -> Option<Target> {
        let target = match self {
            Self::One(id) => Target::Object(**id),
            Self::Optional(id) => Target::Object((**id)?),
            Self::Group(name) => Target::Group((*name).clone()),
            Self::Either(target) => (*target).clone(),
            Self::Subject(Subject::Characters(target)) => target.clone(),
            Self::Subject(Subject::Player | Subject::Activator) => return None,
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
            (Self::Subject(held), target) => **held = target.map_or(Subject::Player, Subject::Characters),
        }
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Optional(_) | Self::Subject(Subject::Player | Subject::Activator))
    }

    /// What a sentence says in place of an object, if it names the player or whoever set the trigger off.
    pub fn pronoun(&self) -> Option<&'static str> {
        let Self::Subject(subject) = self else { return None };
        match subject {
            Subject::Player => Some("the player"),
            Subject::Activator => Some("whoever entered"),
            Subject::Characters(_) => None,
        }
    }

    pub fn takes_groups(&self) -> bool {
        matches!(self, Self::Group(_) | Self::Either(_) | Self::Subject(_))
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
            // Each is kept once, so that two variables don't become the same.
            let alike = kept.iter().position(|old| match (&operand, old) {
                (Operand::Objects(filter, _), Operand::Objects(old_filter, _)) => filter == old_filter,
                (new, old) => std::mem::discriminant(new) == std::mem::discriminant(old),
            });
            if let Some(mut old) = alike.map(|index| kept.remove(index)) {
                match (&mut operand, &mut old) {
                    (Operand::Objects(_, TargetSlot::Subject(new)), Operand::Objects(_, TargetSlot::Subject(old))) => {
                        new.clone_from(old);
                    }
                    (Operand::Objects(_, new), Operand::Objects(_, old)) => new.set(old.get()),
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
    let Trigger { when, conditions, actions, otherwise, .. } = trigger;
    let conditions = conditions.iter_mut().enumerate().map(|(at, it)| (TriggerPart::Condition(at), it.template()));
    let actions = actions.iter_mut().enumerate().map(|(at, it)| (TriggerPart::Action(at), it.template()));
    let otherwise = otherwise.iter_mut().enumerate().map(|(at, it)| (TriggerPart::Otherwise(at), it.template()));
    std::iter::once((TriggerPart::When, when.template())).chain(conditions).chain(actions).chain(otherwise)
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

fn answer() -> String {
    "answer".into()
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
            Self::AnyoneEntered(zone) => template("anyone enters {}", [one(TargetFilter::Zone, zone)]),
            Self::SteppedOn(id) => template("the player steps on {}", [one(TargetFilter::Floor, id)]),
            Self::Damaged(id) => template("{} is hit", [one(TargetFilter::Hittable, id)]),
            Self::HealthBelow(id, fraction) => template(
                "the health of {} falls below {}",
                [one(TargetFilter::Destructible, id), Operand::Fraction(fraction)],
            ),
            Self::PlayerHurt => template("the player is hurt", []),
            Self::PlayerHealthBelow(fraction) => {
                template("the player's health falls below {}", [Operand::Fraction(fraction)])
            }
            Self::Seen(id) => template("the player is seen by {}", [one(TargetFilter::Watcher, id)]),
            Self::Activated(id) => template("{} is activated", [one(TargetFilter::Behaving, id)]),
            Self::Answered(name, number) => {
                template("the player gives answer {} for {}", [Operand::Number(number), Operand::Variable(name)])
            }
        }
    }

    fn menu() -> Vec<(&'static str, Vec<Self>)> {
        let does = [Self::Entered, Self::Left, Self::Used, Self::PickedUp, Self::SteppedOn].map(|it| it(Id::NONE));
        let fight = vec![
            Self::Killed(Id::NONE),
            Self::GroupCleared(String::new()),
            Self::Damaged(Id::NONE),
            Self::HealthBelow(Id::NONE, 0.5),
            Self::Seen(Id::NONE),
            Self::PlayerHurt,
            Self::PlayerHealthBelow(0.25),
        ];
        vec![
            ("The player", does.into_iter().chain([Self::Answered(answer(), 1)]).collect()),
            ("Objects", vec![Self::AnyoneEntered(Id::NONE), Self::Activated(Id::NONE)]),
            ("The fight", fight),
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
        Condition::Same(first, second) => {
            ("{} is the same as {}", "{} differs from {}", vec![Variable(first), Variable(second)])
        }
        Condition::Exceeds(first, second) => {
            ("{} is more than {}", "{} is no more than {}", vec![Variable(first), Variable(second)])
        }
        Condition::Chance(odds) => ("a chance of {} comes up", "a chance of {} fails", vec![Operand::Fraction(odds)]),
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
            ("Two variables", both_ways(&[Self::Same, Self::Exceeds].map(|it| it(variable(), "other".into())))),
            ("Luck", vec![Self::Chance(0.5)]),
        ]
    }
}

impl TriggerElement for Action {
    fn template(&mut self) -> TextTemplate<'_> {
        let anywhere = |id| Operand::Objects(TargetFilter::Anything, TargetSlot::Optional(id));
        let subject = |who| Operand::Objects(TargetFilter::Character, TargetSlot::Subject(who));
        match self {
            Self::Say(line) => template("say {}", [Operand::Line(line)]),
            Self::Objective(Objective { name, text, target }) => template(
                "set the objective {} pointing at {}",
                [Operand::NewObjective { name, text }, anywhere(target)],
            ),
            Self::CompleteObjective(name) => template("complete the objective {}", [Operand::Objective(name)]),
            Self::Open(target) => template("open {}", [either(TargetFilter::Door, target)]),
            Self::Close(target) => template("close {}", [either(TargetFilter::Door, target)]),
            Self::Toggle(target) => template("toggle {}", [either(TargetFilter::Toggled, target)]),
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
            Self::TurnOn(target) => template("turn on {}", [either(TargetFilter::Switchable, target)]),
            Self::TurnOff(target) => template("turn off {}", [either(TargetFilter::Switchable, target)]),
            Self::Teleport { who, to } => {
                template("teleport {} to {}", [subject(who), one(TargetFilter::Anything, to)])
            }
            Self::Push { who, velocity } => template("push {} at {}", [subject(who), Operand::Velocity(velocity)]),
            Self::PlayClip(target, clip) => {
                template("animate {} with the clip {}", [either(TargetFilter::Animated, target), Operand::Clip(clip)])
            }
            Self::ChangeKind(target, kind) => {
                template("change {} into {}", [either(TargetFilter::Character, target), Operand::EnemyKind(kind)])
            }
            Self::ChangeSide(target, side) => {
                template("put {} on the side {}", [either(TargetFilter::Character, target), Operand::Side(side)])
            }
            Self::Ask(Question { speaker, text, answers, variable }) => template(
                "ask {} and set {}",
                [Operand::Question { speaker, text, answers }, Operand::Variable(variable)],
            ),
        }
    }

    fn menu() -> Vec<(&'static str, Vec<Self>)> {
        let on_objects =
            [Self::Open, Self::Close, Self::Toggle, Self::Spawn, Self::Remove, Self::TurnOn, Self::TurnOff];
        let mut objects = Vec::from(on_objects.map(|action| action(UNSET_TARGET)));
        objects.push(Self::Explode { at: Id::NONE, explosion: Explosion::default() });
        objects.push(Self::PlayClip(UNSET_TARGET, String::new()));
        let characters = vec![
            Self::Alert(UNSET_TARGET),
            Self::ChangeKind(UNSET_TARGET, String::new()),
            Self::ChangeSide(UNSET_TARGET, Faction::Friendly),
        ];
        let player = vec![
            Self::Give(Items::default()),
            Self::Take(Items::default()),
            Self::Teleport { who: Subject::Player, to: Id::NONE },
            Self::Push { who: Subject::Player, velocity: Vec3::Y * 8.0 },
        ];
        let answers = vec!["Yes".into(), "No".into()];
        let story = vec![
            Self::Say(DialogueLine::default()),
            Self::Ask(Question { answers, variable: answer(), ..Question::default() }),
            Self::Objective(Objective::default()),
            Self::CompleteObjective(String::new()),
            Self::FlyThrough(Vec::new()),
            Self::Sound { sound: AssetPath::default(), at: None },
            Self::Music(Music::default()),
        ];
        let ends = [Self::ChangeLevel(String::new()), Self::Win, Self::Lose("You have failed".into())];
        vec![
            ("Objects", objects),
            ("Characters", characters),
            ("The player", player),
            ("Logic", vec![Self::Wait(1.0), Self::Set(variable(), 1), Self::Add(variable(), 1)]),
            ("Story", story),
            ("The level", [Self::Checkpoint, Self::FinishLevel].into_iter().chain(ends).collect()),
        ]
    }
}
