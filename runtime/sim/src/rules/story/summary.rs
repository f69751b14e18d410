//! What a search needs to know of a story's state: which states are alike, and what the clock has in store.

use ridgeline_formats::{
    project::{Id, object::OpenMode, story::TriggerEvent},
    text::stable_hash,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{footprint::Fact, sim::StorySim};
use crate::{
    TICK,
    rules::behaviours::TimerKind,
    state::{EntityState, InventoryRules, MenuKind, Presence},
};

/// Seconds beyond which a countdown is too slow to make a race.
const LONGEST_RACE: f32 = 90.0;
/// Seconds that a search waits for a delay to pass, so that its stages are not each a state.
const LONGEST_DELAY: f32 = 10.0;

/// One thing that is true of a state. Two states with the same atoms differ only in time, health and supplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StoryAtom {
    /// The rest is a hash.
    Object(Id, u64),
    Spent(Id),
    Other(u64),
}

impl StoryAtom {
    fn named(name: &str, kind: u8, value: i64) -> Self {
        Self::Other(xxh3_64_with_seed(name.as_bytes(), (value as u64) << 8 | u64::from(kind)))
    }

    fn numbered(id: Id, kind: u8, value: u64) -> Self {
        Self::Other(xxh3_64_with_seed(&id.0.to_le_bytes(), value << 8 | u64::from(kind)))
    }

    /// The sum of a state's hashes is its key.
    pub fn hash(self) -> u64 {
        match self {
            Self::Object(id, state) => xxh3_64_with_seed(&id.0.to_le_bytes(), state << 8 | 0xff),
            Self::Spent(id) => xxh3_64_with_seed(&id.0.to_le_bytes(), 0xfe),
            Self::Other(hash) => hash,
        }
    }
}

/// Something that will happen by itself.
struct Countdown {
    seconds: f32,
    repeats: bool,
}

impl StorySim<'_> {
    /// Whether it matters which way a door or lift is bound. It doesn't if the player can turn it at will.
    fn is_door_tracked(&self, id: Id, entity: &EntityState) -> bool {
        self.world.motion(id).is_some_and(|motion| match motion.opens {
            OpenMode::OnUse | OpenMode::OnApproach => motion.key.is_some() && !entity.unlocked,
            OpenMode::OnRide | OpenMode::ByTrigger => true,
            OpenMode::Always => false,
        })
    }

    pub fn atoms(&self, mut visit: impl FnMut(StoryAtom)) {
        let (slice, state) = (self.slice, &self.state);
        for id in self.tracked_objects() {
            let door = state.entities.get(&id).map_or(0, |entity| {
                let is_locked = self.world.motion(id).is_some_and(|motion| motion.key.is_some()) && !entity.unlocked;
                let is_tracked = self.is_door_tracked(id, entity);
                let is_shutting = !entity.opening && entity.open > 0.0;
                u64::from(is_locked)
                    | ((u64::from(entity.opening) << 1 | u64::from(is_shutting) << 2) * u64::from(is_tracked))
            });
            let character = state.character(id).filter(|it| it.is_alive());
            let kind = character.map_or(0, |it| (it.def as u64) << 1 | u64::from(it.side.is_hostile()));
            visit(StoryAtom::Object(
                id,
                kind << 6 | state.presence(id) as u64 | door << 2 | u64::from(state.off.contains(&id)) << 5,
            ));
        }
        for (&(id, kind), status) in &state.behaviours {
            let summoned = state.summoned_by(id).count() as u64;
            let value =
                (status.stage << 10 | summoned) << 2 | u64::from(status.due.is_some()) << 1 | u64::from(status.done);
            visit(StoryAtom::numbered(id, 32 + kind as u8, value));
        }
        for (index, it) in (0..).zip(&state.scripts) {
            let summary = (&it.variables, Vec::from_iter(it.timers.keys()), it.has_started, it.failure.is_some());
            visit(StoryAtom::numbered(Id(index), 11, stable_hash(&summary)));
        }
        for menu in &state.story.menus {
            let question = if let MenuKind::Question(source, _) = menu.kind {
                state.story.question(self.world, source)
            } else {
                None
            };
            visit(StoryAtom::numbered(menu.kind.rule(), 12, question.map_or(0, stable_hash)));
        }
        for (name, &(low, high)) in &slice.variables {
            visit(StoryAtom::named(name, 0, state.story.variable(name).clamp(low, high).into()));
        }
        for objective in &state.story.objectives {
            if slice.facts.contains(&Fact::Objective(objective.name.clone())) {
                visit(StoryAtom::named(&objective.name, 1, objective.done.into()));
            }
        }
        for key in state.inventory.keys.iter().filter(|key| slice.facts.contains(&Fact::Item((*key).clone()))) {
            visit(StoryAtom::named(key, 2, 0));
        }
        for (index, items) in (0..).zip(&slice.wanted_items) {
            visit(StoryAtom::numbered(Id(index), 3, state.inventory.has(items).into()));
            for name in items.ammunition.keys() {
                visit(StoryAtom::named(name, 4, state.inventory.ammunition.get(name).map_or(0, |&it| it.into())));
            }
            for name in items.weapons.iter().filter(|name| state.inventory.weapons.contains_key(*name)) {
                visit(StoryAtom::named(name, 5, 0));
            }
        }
        for (name, _) in &state.drops {
            if self.world.defs.pickup(name).is_some_and(|def| slice.asks_for(&def.kind.gives)) {
                visit(StoryAtom::named(name, 6, 0));
            }
        }
        let is_tracked = |id: &&Id| slice.triggers.get(id).is_some_and(|trigger| trigger.is_tracked);
        state.story.spent.iter().filter(is_tracked).for_each(|&id| visit(StoryAtom::Spent(id)));
        for running in &state.story.running {
            visit(StoryAtom::numbered(
                running.trigger,
                7,
                (running.done.len() as u64) << 1 | u64::from(running.otherwise),
            ));
        }
        self.timers().filter(|timer| !timer.2).for_each(|timer| visit(StoryAtom::numbered(timer.0, 8, 0)));
        state.story.inside.iter().for_each(|&zone| visit(StoryAtom::numbered(zone, 9, 0)));
    }

    pub fn key(&self) -> u64 {
        let mut key = 0_u64;
        self.atoms(|atom| key = key.wrapping_add(atom.hash()));
        key
    }

    fn countdowns(&self) -> impl Iterator<Item = Countdown> {
        let timers = self.timers().map(|(_, ticks, repeats)| Countdown { seconds: ticks as f32 * TICK, repeats });
        let rules = self
            .rule_timers()
            .map(|(ticks, kind)| Countdown { seconds: ticks as f32 * TICK, repeats: kind != TimerKind::Deadline });
        let waits = self.waiting_triggers().map(|running| {
            let trigger = &self.world.triggers[&running.trigger];
            let repeats = trigger.repeats && matches!(trigger.when, TriggerEvent::Timer(_));
            Countdown { seconds: running.wait.max(TICK), repeats }
        });
        let doors = self.state.awake.iter().filter_map(|&id| {
            let (entity, motion) = (self.state.entities.get(&id)?, self.world.motion(id)?);
            let seconds = match entity.opening {
                true => (2.0 - entity.open) * motion.seconds + motion.returns_after? - entity.rested,
                false => entity.open * motion.seconds,
            };
            let counts = seconds > 0.0 && entity.presence == Presence::Present && self.is_door_tracked(id, entity);
            counts.then_some(Countdown { seconds, repeats: false })
        });
        let breath = self.world.definitions().player.breath_seconds.filter(|_| self.holds_breath);
        let breath = breath.map(|it| Countdown { seconds: it + 1.0 - self.state.player.submerged, repeats: false });
        timers.chain(rules).chain(waits).chain(doors).chain(breath)
    }

    /// Seconds within which, if nothing has changed by itself, nothing will. Zero for a story at rest.
    pub fn horizon(&self) -> f32 {
        let period =
            |id: Id| if let TriggerEvent::Timer(seconds) = self.world.triggers[&id].when { seconds } else { 0.0 };
        let periods = self.timers().filter(|timer| timer.2).map(|timer| period(timer.0) * 2.0);
        self.countdowns().map(|it| it.seconds).chain(periods).fold(0.0, |most, seconds| most.max(seconds + 0.1))
    }

    /// Whether something will soon happen, once, that the player may have to beat.
    pub fn is_race(&self) -> bool {
        self.countdowns().any(|countdown| !countdown.repeats && countdown.seconds < LONGEST_RACE)
    }

    /// False only if waiting will leave an object as it is.
    pub fn may_change_by_itself(&self, id: Id) -> bool {
        let has_timers = self.timers().next().is_some() || self.rule_timers().next().is_some();
        self.state.awake.contains(&id) || !self.state.story.running.is_empty() || has_timers
    }

    pub fn has_repeating_timer(&self) -> bool {
        self.timers().any(|timer| timer.2)
    }

    /// The seconds left of all countdowns. More is better, since the player can always wait.
    pub fn time_in_hand(&self, with_repeating: bool) -> f32 {
        self.countdowns().filter(|it| with_repeating || !it.repeats).map(|it| it.seconds).sum()
    }

    /// Whether a door or lift is on its way, or a behaviour has a short delay and no clock is running.
    pub fn is_moving(&self) -> bool {
        let is_short =
            |(ticks, kind): (u32, TimerKind)| kind == TimerKind::Delay && ticks as f32 * TICK < LONGEST_DELAY;
        let is_delayed = self.rule_timers().any(is_short) && self.countdowns().all(|countdown| countdown.repeats);
        is_delayed
            || self.state.awake.iter().any(|&id| {
                let moves = self.world.motion(id).is_some_and(|motion| motion.opens != OpenMode::Always);
                let entity = self.state.entities.get(&id).filter(|it| moves && it.presence == Presence::Present);
                entity.is_some_and(|entity| entity.open != f32::from(entity.opening))
            })
    }
}
