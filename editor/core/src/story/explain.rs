//! Says why a search never got somewhere, by following what it lacked back to the first cause.

use std::cell::{OnceCell, RefCell};

use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::ObjectKind,
    story::{Condition, TriggerEvent},
};
use ridgeline_sim::story::Fact;

use super::{
    barrier::Ways,
    cause::Cause,
    coverage::Coverage,
    gaps::GapFinder,
    moves::MapMoves,
    observed::{Context, Lack, Refusal},
    search::{Act, Limits, Order, Search, is_won},
};

/// Situations that may be spent on finding why two things never come together.
const BUDGET: usize = 5000;

pub(crate) struct Explainer<'a> {
    pub moves: &'a MapMoves<'a>,
    pub search: &'a Search<'a>,
    pub coverage: Coverage,
    pub(super) name: &'a dyn Fn(Id) -> String,
    pub(super) keep_going: &'a dyn Fn() -> bool,
    pub(super) ways: OnceCell<Ways>,
    pub(super) gaps: RefCell<GapFinder>,
    /// What is being explained, so that a circle of causes ends.
    asked: RefCell<Vec<Fact>>,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(
        moves: &'a MapMoves<'a>,
        search: &'a Search<'a>,
        name: &'a dyn Fn(Id) -> String,
        keep_going: &'a dyn Fn() -> bool,
    ) -> Self {
        let (ways, gaps, asked) = Default::default();
        Self { moves, search, coverage: Coverage::new(moves, search), name, keep_going, ways, gaps, asked }
    }

    pub(crate) fn reaches(&self, id: Id) -> bool {
        self.coverage.reaches(self.moves, self.search, id)
    }

    fn once(&self, fact: Fact, explain: impl FnOnce() -> Option<Cause>) -> Option<Cause> {
        if self.asked.borrow().contains(&fact) || self.asked.borrow().len() > 64 {
            return None;
        }
        self.asked.borrow_mut().push(fact);
        let cause = explain();
        self.asked.borrow_mut().pop();
        cause
    }

    /// Why the level is never won.
    pub(crate) fn why_no_win(&self) -> Cause {
        let (survey, is_wanted) = (self.moves.survey, |id: &&Id| !self.moves.rules.avoided_exits.contains(id));
        let exits = survey.slice.exits.iter().filter(is_wanted).filter_map(|&exit| {
            let lack = if self.search.observed.was_present(exit) { Lack::Unreached(exit) } else { Lack::Absent(exit) };
            self.follow(lack)
        });
        let triggers = survey.index.triggers_changing(&Fact::Win).iter().filter(is_wanted);
        let cause = exits.chain(triggers.filter_map(|&trigger| self.why_not_fired(trigger))).next();
        cause
            .or_else(|| self.first_death())
            .unwrap_or_else(|| Cause::new("nothing that the player can do finishes it", []))
    }

    /// What kills a player who does nothing wrong, such as a time limit.
    pub(super) fn first_death(&self) -> Option<Cause> {
        let refusals = self.search.observed.refused.iter().rev();
        refusals.filter(|(act, _)| !self.search.observed.done.contains(act)).find_map(|(_, &why)| self.death_by(why))
    }

    fn death_by(&self, refusal: Refusal) -> Option<Cause> {
        let Refusal::Killed(id) = refusal else { return None };
        Some(Cause::new(format!("{} ends the attempt first", (self.name)(id)), [id]))
    }

    /// `trigger` may also be an object that has behaviours or scripts.
    pub(crate) fn why_not_fired(&self, trigger: Id) -> Option<Cause> {
        let (observed, level) = (&self.search.observed, Context { world: self.moves.world(), name: self.name });
        if let Some(footprint) = self.moves.survey.index.footprint(trigger) {
            let events = footprint.events.iter().filter(|event| event.object().is_some());
            let mut lacks = events.filter_map(|event| observed.event_lack(&level, event, &|id| self.reaches(id)));
            let is_off = level.world.object(trigger).is_some_and(|it| it.off) && !observed.fired.contains(&trigger);
            let off = || Lack::Unchanged(Fact::Object(trigger), format!("nothing turns {} on", (self.name)(trigger)));
            return self.once(Fact::Fired(trigger), || self.follow(lacks.next().or_else(|| is_off.then(off))?));
        }
        let explain = || match observed.lack(&level, trigger, &|id| self.reaches(id)) {
            Some(lack) => self.follow(lack),
            None => self.why_never_together(trigger),
        };
        self.once(Fact::Fired(trigger), explain)
            .filter(|_| !observed.fired.contains(&trigger))
            .map(|it| it.through(trigger))
    }

    /// For a trigger whose event and conditions each come true at some time.
    fn why_never_together(&self, id: Id) -> Option<Cause> {
        let (observed, trigger, name) = (&self.search.observed, self.moves.world().trigger(id)?, self.name);
        let asks_for = |item: &String| {
            let names = |items: &Items| {
                items.keys.contains(item) || items.ammunition.contains_key(item) || items.weapons.contains(item)
            };
            trigger.conditions.iter().any(|it| matches!(it, Condition::Has(items) if names(items)))
        };
        if let Some((item, &taker)) = observed.items_taken.iter().find(|(item, _)| asks_for(item)) {
            let subject = if let TriggerEvent::Used(switch) = trigger.when {
                format!("using {}", name(switch))
            } else {
                name(id)
            };
            let what = if observed.keys.contains(item) { "the key " } else { "" };
            let text = format!("{subject} needs {what}\"{item}\", which {} has used up by then", name(taker));
            let site = self.moves.world().trigger(taker).and_then(|taker| taker.when.object());
            return Some(Cause::new(text, trigger.when.object().into_iter().chain(site).chain([taker])));
        }
        let apart = || Cause::new(format!("the event and the conditions of {} never come together", name(id)), []);
        let Some((object, &visit)) = trigger.when.object().zip(observed.ready.get(&id)).filter(|it| *it.1 > 0) else {
            return self.first_death().or(Some(apart()));
        };
        let limits = Limits { order: Order::Novelty, budget: BUDGET, stops_at_goal: true, keep_going: self.keep_going };
        let later = Search::run(self.moves, &self.search.situation_at(self.moves, visit), &is_won, limits);
        let later = Explainer::new(self.moves, &later, name, self.keep_going);
        later.asked.borrow_mut().clone_from(&self.asked.borrow());
        if later.reaches(object) || !later.search.is_exhaustive {
            return Some(apart());
        }
        let text = format!("by the time that {} is ready, the player can't get back to {}", name(id), name(object));
        Some(Cause::new(text, [object]).since(": it is ", Some(later.barrier(object).cause)))
    }

    fn follow(&self, lack: Lack) -> Option<Cause> {
        let own = |items: Option<Id>| Cause::new(lack.describe(self.name), items);
        match &lack {
            Lack::Absent(id) => {
                self.why_unchanged(&Fact::Object(*id)).map(|it| it.through(*id)).or(Some(own(Some(*id))))
            }
            Lack::Unreached(id) => Some(own(Some(*id)).since(": it is ", Some(self.barrier(*id).cause))),
            Lack::Remaining(id) => self.why_remaining(*id).or(Some(own(Some(*id)))),
            Lack::Unchanged(Fact::Fired(id), _) => self.why_not_fired(*id).or(Some(own(Some(*id)))),
            Lack::Unchanged(fact, _) => self.why_unchanged(fact).or(Some(own(None))),
            Lack::Impossible(_) => Some(own(None)),
        }
    }

    /// Why the first of the things that could change a fact never does.
    pub(super) fn why_unchanged(&self, fact: &Fact) -> Option<Cause> {
        let (index, observed) = (&self.moves.survey.index, &self.search.observed);
        let of_objects = index.objects_changing(fact).iter().filter_map(|&id| self.follow(observed.removal_lack(id)?));
        let of_triggers = index.triggers_changing(fact).iter().filter_map(|&id| self.why_not_fired(id));
        // A trigger that has fired, and yet never got to its action, was cut short.
        let has_fired = index.triggers_changing(fact).iter().any(|id| observed.fired.contains(id));
        let time_limit = observed.refused.get(&Act::Wait).filter(|_| has_fired).and_then(|&why| self.death_by(why));
        self.once(fact.clone(), || of_objects.chain(of_triggers).next()).or(time_limit)
    }

    /// Why something is never picked up, killed or broken.
    fn why_remaining(&self, id: Id) -> Option<Cause> {
        let (object, name) = (self.moves.world().object(id)?, (self.name)(id));
        if matches!(object.kind, ObjectKind::Pickup(_)) {
            return (!self.reaches(id)).then(|| self.follow(Lack::Unreached(id)))?;
        } else if !self.moves.survey.targets.contains(&id) {
            let friend = object
                .is_killable()
                .then(|| Cause::new(format!("{name} is a friend, whom the player can't hurt"), [id]));
            return self.why_unchanged(&Fact::Object(id)).or(friend);
        }
        let why = match self.search.observed.refused.get(&Act::Kill(id)) {
            Some(Refusal::OutOfRange(..2.0)) => "the player has no weapon".into(),
            Some(Refusal::OutOfRange(metres)) => {
                format!("the shortest line of fire is {metres:.0} m, and the player has no weapon that reaches so far")
            }
            Some(Refusal::OutOfAmmunition) => "the player has too little ammunition".into(),
            Some(Refusal::Immune) => "it resists every weapon that the player can have".into(),
            Some(Refusal::Friend) => "it is on the player's side".into(),
            Some(Refusal::Shut(door) | Refusal::TooLate(door)) => format!("{} is in the way", (self.name)(*door)),
            Some(Refusal::Killed(_) | Refusal::Drowned | Refusal::Fell) => return self.first_death(),
            None | Some(Refusal::TooClose) => {
                "there is no line of fire to it from anywhere that the player can go".into()
            }
        };
        let cause = Cause { place: Some(object.position), ..Cause::new(format!("{name} can't be hit: {why}"), [id]) };
        let is_unarmed = matches!(
            self.search.observed.refused.get(&Act::Kill(id)),
            Some(Refusal::OutOfRange(_) | Refusal::OutOfAmmunition | Refusal::Immune)
        );
        let arms = self.moves.survey.index.objects_changing(&Fact::Arms).iter().filter(|_| is_unarmed);
        let missed = arms.copied().find(|&id| self.search.observed.was_present(id) && !self.reaches(id));
        let missed = self.once(Fact::Arms, || self.follow(Lack::Unreached(missed?)));
        Some(cause.since(", and ", missed))
    }
}
