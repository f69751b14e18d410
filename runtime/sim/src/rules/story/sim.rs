//! A copy of a game in which triggers, doors, pickups and breath follow the real rules, while nobody walks or fights.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{EnemyConfig, Faction, Items, WeaponConfig},
    object::OpenMode,
    story::TriggerEvent,
};

use super::{footprint::Fact, slice::StorySlice};
use crate::{
    Inventory, TICK, TICKS_PER_SECOND,
    event::{Combatant, Event, Outcome},
    mover::GroundContact,
    rules::{
        Tick,
        behaviours::{Host, TimerKind, rules_of},
        damage::Damage,
        out_of_bounds::FATAL_DAMAGE,
        triggers::timer_ticks,
    },
    scratch::Scratch,
    state::{Character, InventoryRules, Presence, RunningTrigger, State},
    world::World,
};

/// Ticks within which what an act sets off at once has happened. A loop of triggers never comes to rest.
const MAX_SETTLING_TICKS: u32 = 120;
/// Ticks between two looks at the player's breath.
const BREATH_TICKS: u32 = 10;

/// What has happened since it was last asked for.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct StoryNews {
    /// The ticks that were played and not skipped, as a measure of work.
    pub steps: usize,
    pub fired: Vec<Id>,
    /// Each key, weapon or ammunition that was taken away, and the trigger that took it.
    pub items_taken: Vec<(String, Id)>,
}

#[derive(Clone)]
pub struct StorySim<'a> {
    pub(super) world: &'a World,
    pub(super) slice: &'a StorySlice,
    pub(super) state: State,
    pub(super) holds_breath: bool,
    overlapped: Vec<Id>,
    ended_by: Option<Id>,
    /// Where the rules have put the player, since that was last asked.
    relocation: Option<Vec3>,
    news: StoryNews,
}

impl<'a> StorySim<'a> {
    /// Keeps only what is in the slice, so that it is cheap to copy.
    pub fn new(world: &'a World, slice: &'a StorySlice, game: &State) -> Self {
        let is_kept = |id: Id| slice.tracks(id) || slice.supplies.contains(&id) || slice.explosives.contains(&id);
        let is_rule = |id: Id| slice.triggers.contains_key(&id);
        let is_summoned = |it: &Character| it.is_alive() && it.summons.is_some_and(|it| is_rule(it.by));
        let mut state = State {
            progress: game.progress.clone(),
            tick: game.tick,
            player: game.player.clone(),
            inventory: game.inventory.clone(),
            characters: game.characters.iter().filter(|it| is_kept(it.id) || is_summoned(it)).cloned().collect(),
            entities: game.entities.iter().filter(|(id, _)| is_kept(**id)).map(|(&id, &it)| (id, it)).collect(),
            awake: game.awake.iter().copied().filter(|&id| is_kept(id)).collect(),
            drops: game.drops.clone(),
            story: game.story.clone(),
            outcome: game.outcome.clone(),
            behaviours: game.behaviours.iter().filter(|(key, _)| is_rule(key.0)).map(|(&key, &it)| (key, it)).collect(),
            off: game.off.clone(),
            scripts: game.scripts.iter().filter(|it| is_rule(it.owner.rule())).cloned().collect(),
            summoned: game.summoned,
            ..State::default()
        };
        state.story.running.retain(|running| slice.triggers.contains_key(&running.trigger));
        state
            .story
            .menus
            .retain(|menu| is_rule(menu.kind.rule()) && !matches!(menu.kind, crate::state::MenuKind::Note(_)));
        (state.story.occupants, state.story.arrivals) = Default::default();
        state.story.inside.retain(|zone| slice.zones.contains_key(zone));
        for id in Vec::from_iter(state.entities.keys().copied()) {
            state.refresh_placement(world, id);
        }
        let overlapped = state.story.inside.clone();
        Self {
            world,
            slice,
            state,
            holds_breath: false,
            overlapped,
            ended_by: None,
            relocation: None,
            news: StoryNews::default(),
        }
    }

    /// Objects that are not in the slice count as in play, and as they were placed.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The exit or trigger that ended the attempt, if one did.
    pub fn ended_by(&self) -> Option<Id> {
        self.ended_by
    }

    pub fn news(&self) -> &StoryNews {
        &self.news
    }

    pub fn take_news(&mut self) -> StoryNews {
        std::mem::take(&mut self.news)
    }

    fn apply(&mut self, rule: impl FnOnce(&mut Tick)) {
        let (world, scratch, events) = (self.world, &mut Scratch::default(), &mut Vec::new());
        let definitions = world.definitions();
        rule(&mut Tick { world, definitions, state: &mut self.state, scratch, events, has_bodies: false });
        let mut last_fired = None;
        for event in events {
            match *event {
                Event::Triggered { trigger } => {
                    self.news.fired.extend((!self.news.fired.contains(&trigger)).then_some(trigger));
                    last_fired = Some(trigger);
                }
                // A behaviour or a script says that it has fired just before it acts.
                Event::Ended => {
                    self.ended_by = self.ended_by.or(last_fired.filter(|id| !world.triggers.contains_key(id)))
                }
                Event::Teleported { who: Combatant::Player, to, .. } => {
                    let body = world.defs.player_size.cylinder_at(to).padded(0.05);
                    let is_there =
                        |id: &&Id| world.entities.get(id).is_some_and(|it| it.is_touched_by(body, &it.transform));
                    (self.overlapped, self.relocation) =
                        (self.slice.zones.keys().filter(is_there).copied().collect(), Some(to));
                }
                _ => {}
            }
        }
    }

    /// Where a teleporter, a jump pad or the like has put the player, if one has.
    pub fn relocation(&self) -> Option<Vec3> {
        self.relocation
    }

    pub fn take_relocation(&mut self) -> Option<Vec3> {
        self.relocation.take()
    }

    /// What the player can choose in the open menu, if one is. None closes it.
    pub fn choices(&self) -> Vec<Option<u8>> {
        let (numbers, menu) = (self.state.choices(self.world), self.state.story.menus.first());
        let closes = menu.is_some_and(|menu| menu.anchor.is_some() || numbers.is_empty());
        numbers.into_iter().map(Some).chain(closes.then_some(None)).collect()
    }

    pub fn choose(&mut self, choice: Option<u8>) {
        self.apply(|tick| tick.choose(choice));
        self.step();
        self.settle();
    }

    /// The living characters that behaviours and scripts of the slice have made.
    pub fn summoned(&self) -> impl Iterator<Item = Id> {
        self.state.characters.iter().filter(|it| it.summons.is_some() && it.is_alive()).map(|it| it.id)
    }

    /// The ticks until each timer of a behaviour or a script runs out.
    pub(super) fn rule_timers(&self) -> impl Iterator<Item = (u32, TimerKind)> {
        let (state, left) = (&self.state, |due: u32| due.saturating_sub(self.state.tick).max(1));
        let behaviours = state.behaviours.iter().filter(|(key, _)| !state.off.contains(&key.0));
        let behaviours = behaviours.filter_map(move |(&key, status)| {
            let (due, (host, behaviour)) = (status.due?, Host::find(self.world, key)?);
            Some((left(due), rules_of(behaviour).timer_kind(state, host)))
        });
        let scripts = state.scripts.iter().filter(|it| state.is_script_active(it)).flat_map(|it| it.timers.values());
        behaviours.chain(scripts.map(move |&due| (left(due), TimerKind::Deadline)))
    }

    /// The running triggers that wait for time to pass, and not for an answer.
    pub(super) fn waiting_triggers(&self) -> impl Iterator<Item = &RunningTrigger> {
        self.state.story.running.iter().filter(|running| !self.state.story.is_asking(running.trigger))
    }

    fn zones_in_play(&self) -> Vec<Id> {
        self.overlapped.iter().copied().filter(|&zone| self.state.is_in_play(zone)).collect()
    }

    /// Whether the next tick has something to handle.
    fn has_news(&self) -> bool {
        let story = &self.state.story;
        !story.events.is_empty() || story.fly_through.is_some() || self.zones_in_play() != story.inside
    }

    fn step(&mut self) {
        let (world, slice, holds_breath) = (self.world, self.slice, self.holds_breath);
        let (mut ended_by, mut items_taken) = (self.ended_by, Vec::new());
        let (zones, has_timers) = (self.zones_in_play(), self.timers().next().is_some());
        self.apply(|tick| {
            tick.state.tick = tick.state.tick.wrapping_add(1);
            // Where a platform that never stops has got to is no part of the story.
            tick.state.awake.retain(|&id| world.motion(id).is_none_or(|motion| motion.opens != OpenMode::Always));
            tick.update_entities();
            if holds_breath {
                tick.update_breath();
            }
            tick.update_zones(&zones);
            tick.update_fly_through(true);
            if tick.state.outcome.is_some() {
                return;
            }
            let is_busy = !(tick.state.story.running.is_empty() && tick.state.story.events.is_empty());
            let mut before = (is_busy || has_timers).then(|| tick.state.inventory.clone());
            tick.handle_events(
                slice.triggers.keys().filter_map(|id| world.triggers.get_key_value(id)),
                |state, trigger| {
                    ended_by = ended_by.or(state.outcome.as_ref().map(|_| trigger));
                    if let Some(before) = before.as_mut().filter(|before| **before != state.inventory) {
                        items_taken.extend(lost_items(before, &state.inventory).map(|name| (name.clone(), trigger)));
                        before.clone_from(&state.inventory);
                    }
                },
            );
            let story = &mut tick.state.story;
            story.lines.clear();
            story.running.retain(|running| {
                running.done.len() < slice.triggers[&running.trigger].actions
                    || world.triggers[&running.trigger].repeats
            });
            // A question that can't matter is left unanswered.
            story.menus.retain(|menu| slice.triggers.contains_key(&menu.kind.rule()));
            tick.state.characters.retain(|it| {
                it.summons.is_none_or(|summons| it.health > 0.0 && slice.triggers.contains_key(&summons.by))
            });
            tick.state.kinds.clear();
        });
        (self.ended_by, self.news.steps) = (ended_by.or(self.ended_by), self.news.steps + 1);
        self.news.items_taken.append(&mut items_taken);
    }

    /// For each timer that is still to come, the ticks until it does, and whether it repeats.
    pub(super) fn timers(&self) -> impl Iterator<Item = (Id, u32, bool)> {
        self.slice.triggers().filter_map(|id| {
            let (trigger, now) = (self.world.triggers.get(&id)?, self.state.tick);
            let TriggerEvent::Timer(seconds) = trigger.when else { return None };
            let period = timer_ticks(seconds);
            (trigger.repeats || now < period).then_some((id, period - now % period, trigger.repeats))
        })
    }

    /// Plays on until something may have changed, or for `most` ticks. Returns how many it played.
    fn advance(&mut self, most: u32) -> u32 {
        let mut quiet = if self.holds_breath { BREATH_TICKS } else { u32::MAX };
        self.apply(|tick| quiet = quiet.min(tick.skip_quiet_ticks(None).saturating_add(1)));
        let waits = self.waiting_triggers().map(|running| (running.wait / TICK) as u32);
        let waits = waits.chain(self.rule_timers().map(|timer| timer.0));
        let ticks = waits.chain(self.timers().map(|timer| timer.1)).fold(most.min(quiet), u32::min);
        let skipped = if self.has_news() { 0 } else { ticks.saturating_sub(1) };
        if skipped > 0 {
            self.apply(|tick| _ = tick.skip_quiet_ticks(Some(skipped)));
            self.state.tick = self.state.tick.wrapping_add(skipped);
            self.state.story.running.iter_mut().for_each(|running| running.wait -= skipped as f32 * TICK);
            self.state.player.submerged += f32::from(self.holds_breath) * skipped as f32 * TICK;
        }
        self.step();
        skipped + 1
    }

    /// Lets at most `seconds` pass, until `is_over` or the attempt ends. Returns whether either happened.
    pub fn wait_until(&mut self, seconds: f32, mut is_over: impl FnMut(&Self) -> bool) -> bool {
        let mut left = (seconds * TICKS_PER_SECOND as f32).ceil() as u32;
        while self.state.outcome.is_none() && !is_over(self) {
            if left == 0 {
                return false;
            }
            left -= self.advance(left);
        }
        true
    }

    pub fn wait(&mut self, seconds: f32) {
        self.wait_until(seconds, |_| false);
    }

    /// Lets what has just been set off take effect.
    pub fn settle(&mut self) {
        for _ in 0..MAX_SETTLING_TICKS {
            let state = &self.state;
            let is_burning = state.awake.iter().any(|id| state.entities.get(id).is_some_and(|it| it.fuse.is_some()));
            if state.outcome.is_some() || !(is_burning || self.has_news()) {
                return;
            }
            self.step();
        }
    }

    /// Puts the player somewhere, which sets nothing off. Only with `holds_breath` does breath run out.
    pub fn place(&mut self, feet: Vec3, holds_breath: bool) {
        let player = &mut self.state.player;
        (player.body.feet, player.camera.eye) = (feet, feet + Vec3::Y * player.eye_height());
        player.submerged = if holds_breath { player.submerged } else { 0.0 };
        self.holds_breath = holds_breath;
    }

    /// Says which zones the player's body overlaps, whether or not they are in play.
    pub fn overlap_zones(&mut self, zones: &[Id]) {
        self.overlapped = zones.to_vec();
        self.settle();
    }

    pub fn overlapped_zones(&self) -> &[Id] {
        &self.overlapped
    }

    /// Puts the player on a prop, or on none.
    pub fn stand_on(&mut self, floor: Option<Id>) {
        self.state.player.body.footing = Some(GroundContact { normal: Vec3::Y, object: floor });
        self.apply(|tick| tick.start_lift_on_boarding());
    }

    pub fn use_object(&mut self, id: Id) {
        self.apply(|tick| tick.use_object(id));
        self.settle();
    }

    /// Does what a player at a door does to move it: comes near, or presses Use.
    pub fn try_door(&mut self, id: Id) {
        match self.world.motion(id).map(|motion| motion.opens) {
            Some(OpenMode::OnUse) => self.use_object(id),
            Some(OpenMode::OnApproach) => self.apply(|tick| tick.operate(id, true)),
            Some(OpenMode::OnRide | OpenMode::ByTrigger | OpenMode::Always) | None => {}
        }
    }

    pub fn reach_exit(&mut self, id: Id) {
        if self.state.outcome.is_none() && self.state.is_in_play(id) {
            self.ended_by = Some(id);
            self.apply(|tick| tick.end_level(Outcome::Finished { next: None }));
        }
    }

    /// Even with no room for it, since the player can make room.
    pub fn pick_up(&mut self, id: Id) {
        let Some(entity) = self.world.entities.get(&id) else { return };
        let items = self.world.items_from(&entity.object);
        self.apply(|tick| {
            items.for_each(|items| tick.give(items));
            tick.remove_pickup(id);
        });
        self.settle();
    }

    /// Takes one of `State::drops`.
    pub fn pick_up_drop(&mut self, index: usize) {
        let (name, _) = self.state.drops.remove(index);
        if let Some(def) = self.world.defs.pickup(&name) {
            self.give(&def.kind.gives);
        }
    }

    pub fn give(&mut self, items: &Items) {
        self.apply(|tick| tick.give(items));
    }

    /// What is left of a character's or a prop's health.
    pub fn health_of(&self, id: Id) -> f32 {
        self.state.health_of(self.world, id).map_or(0.0, |(left, _)| left)
    }

    /// A character's kind and side, as they are now.
    pub fn character(&self, id: Id) -> Option<(&'a EnemyConfig, Faction)> {
        let character = self.state.character(id)?;
        Some((&character.def(self.world)?.kind, character.side))
    }

    /// Kills a character, with its feet at `place` if one is given, or breaks a prop, or hits
    /// one that can't break. The player keeps clear of a blast.
    pub fn kill(&mut self, id: Id, place: Option<Vec3>) {
        if let Some((index, place)) = self.state.character_index(id).zip(place) {
            self.state.characters[index].body.feet = place;
        }
        let was_invulnerable = std::mem::replace(&mut self.state.player.invulnerable, true);
        let damage = Damage { by: Some(Combatant::Player), ..Damage::new(FATAL_DAMAGE) };
        self.apply(|tick| {
            if !tick.damage_character(id, damage) && tick.state.presence(id) == Presence::Present {
                tick.damage_prop(id, damage, 0.0);
                tick.break_prop(id, damage.by);
            }
        });
        self.state.player.invulnerable = was_invulnerable;
        self.settle();
    }

    /// Loaded and spare together. None for a weapon that needs no ammunition.
    pub fn shots(&self, weapon: &WeaponConfig) -> Option<u32> {
        self.state.inventory.shots(weapon)
    }

    pub fn spend_ammunition(&mut self, name: &str, shots: u32) {
        let spent = Items { ammunition: [(name.to_owned(), shots)].into(), ..Items::default() };
        self.state.inventory.take(&spent, self.world.definitions());
    }

    /// Leaves the player as a hard fight might: barely alive, with no armour or ammunition.
    pub fn exhaust(&mut self) {
        let inventory = &mut self.state.inventory;
        (inventory.health, inventory.armour) = (inventory.health.min(0.5), 0.0);
        inventory.ammunition.clear();
    }

    pub fn set_invulnerable(&mut self) {
        self.state.set_invulnerable(true);
    }

    pub fn hurt(&mut self, damage: f32) {
        self.apply(|tick| tick.damage_player(Damage::new(damage)));
    }

    /// Whether going in or out of a zone can no longer change anything.
    pub fn is_inert(&self, zone: Id) -> bool {
        let is_away = !self.state.is_in_play(zone) && self.horizon() == 0.0;
        is_away || self.slice.zones.get(&zone).into_iter().flatten().all(|&trigger| self.state.has_fired(trigger))
    }

    pub(super) fn tracked_objects(&self) -> impl Iterator<Item = Id> + use<'a> {
        let range = self.slice.facts.range(Fact::Object(Id(0))..=Fact::Object(Id(u32::MAX)));
        range.filter_map(|fact| if let Fact::Object(id) = fact { Some(*id) } else { None })
    }
}

fn lost_items<'a>(before: &'a Inventory, after: &'a Inventory) -> impl Iterator<Item = &'a String> {
    let spent = before.ammunition.iter().filter(|(name, shots)| after.ammunition.get(*name) < Some(shots));
    let weapons = before.weapons.keys().filter(|name| !after.weapons.contains_key(*name));
    before.keys.difference(&after.keys).chain(weapons).chain(spent.map(|(name, _)| name))
}
