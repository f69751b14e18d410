//! Burning and slowing.

use ridgeline_formats::project::definitions::{DamageKind, Shot, Slow};

use super::{Tick, damage::Damage, triggers::timer_ticks};
use crate::{TICK, event::Combatant, state::Afflictions};

/// Seconds between two hurts from a burn.
const BURN_INTERVAL: f32 = 0.5;

impl Tick<'_> {
    fn afflictions_mut(&mut self, who: Combatant) -> Option<&mut Afflictions> {
        match who {
            Combatant::Player => Some(&mut self.state.player.afflictions),
            Combatant::Character(id) => {
                self.state.character_index(id).map(|it| &mut self.state.characters[it].afflictions)
            }
            Combatant::Object(_) => None,
        }
    }

    /// A second hit starts the time again. It doesn't add to the effect.
    pub(super) fn afflict(&mut self, who: Combatant, shot: &Shot, by: Combatant) {
        let character = if let Combatant::Character(id) = who { self.state.character(id) } else { None };
        let resistances =
            character.and_then(|it| it.def(self.world)).map(|def| def.kind.resistances).unwrap_or_default();
        let Some(afflictions) = self.afflictions_mut(who) else { return };
        if let Some(burn) = shot.burn.filter(|_| resistances.fire < 1.0) {
            afflictions.burn = Some((burn, Some(by)));
        }
        if let Some(slow) = shot.slow.filter(|_| resistances.slowing < 1.0) {
            afflictions.slow = Some(Slow { seconds: slow.seconds * (1.0 - resistances.slowing), ..slow });
        }
    }

    pub(super) fn update_afflictions(&mut self) {
        let afflicted = self.state.characters.iter().filter(|it| it.afflictions != Afflictions::default());
        let player = (self.state.player.afflictions != Afflictions::default()).then_some(Combatant::Player);
        for who in Vec::from_iter(afflicted.map(|it| Combatant::Character(it.id)).chain(player)) {
            let (world, hurts) = (self.world, self.world_tick().is_multiple_of(timer_ticks(BURN_INTERVAL)));
            let can_burn = self.body_mut(who).is_some_and(|body| world.water_depth(body.feet) < 0.5);
            let Some(Afflictions { burn, slow }) = self.afflictions_mut(who) else { continue };
            let is_over = |seconds: &mut f32| std::mem::replace(seconds, *seconds - TICK) < TICK * 0.5;
            slow.take_if(|slow| is_over(&mut slow.seconds));
            burn.take_if(|(burn, _)| is_over(&mut burn.seconds) || !can_burn);
            if let Some((burn, by)) = burn.filter(|_| hurts) {
                self.damage_body(
                    who,
                    Damage { by, kind: DamageKind::Fire, ..Damage::new(burn.damage * BURN_INTERVAL) },
                );
            }
        }
    }
}
