//! What variables, behaviours and scripts show to the player.

use std::borrow::Cow;

use glam::Affine3A;
use ridgeline_formats::project::{
    Id,
    behaviours::{Behaviour, BehaviourKind},
};

use crate::{
    TICK,
    rules::{SCORE, digits_of},
    script::ScriptError,
    state::{HudItem, MenuKind, State},
    view::{BehaviourView, HudLine, MenuContent, MenuView},
    world::World,
};

impl State {
    /// Replaces `{name}` with the value of the score, or of a variable that the definitions list.
    pub fn with_variables<'a>(&self, world: &World, text: &'a str) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(text);
        let score = (self.score(world).is_some() || !self.scripts.is_empty()).then_some(SCORE);
        for name in world.definitions().variables.keys().map(String::as_str).chain(score) {
            if text.contains('{') {
                text = text.replace(&format!("{{{name}}}"), &self.variable(name).to_string()).into();
            }
        }
        text
    }

    /// None in a game that keeps none, or whose designer has listed that variable.
    pub fn score(&self, world: &World) -> Option<i32> {
        let is_kept = || self.behaviours.keys().any(|key| key.1 == BehaviourKind::Score);
        let is_shown = !world.definitions().variables.contains_key(SCORE);
        (is_shown && (self.inventory.variables.contains_key(SCORE) || is_kept())).then(|| self.variable(SCORE))
    }

    pub fn hud_lines<'a>(&'a self, world: &'a World) -> Vec<HudLine<'a>> {
        let mut lines = Vec::new();
        for (&(id, kind), status) in self.behaviours.iter().filter(|it| it.0.1 == BehaviourKind::Countdown) {
            if let Some(Behaviour::Countdown(countdown)) = world.object(id).and_then(|it| it.behaviour(kind))
                && let Some(due) = status.due.filter(|_| self.is_in_play(id))
            {
                lines.push(HudLine::Countdown {
                    title: &countdown.title,
                    seconds: due.saturating_sub(self.tick) as f32 * TICK,
                });
            }
        }
        lines.extend(self.score(world).map(HudLine::Score));
        for (name, variable) in world.definitions().variables.iter().filter(|it| it.1.in_hud) {
            let title = if variable.title.is_empty() { name } else { &variable.title };
            lines.push(HudLine::Variable { title, value: self.variable(name) });
        }
        let bars = self.active_power_ups(world).map(|(it, left)| (&it.title, left / it.seconds));
        lines.extend(bars.map(|(title, fraction)| HudLine::Bar { title, fraction, colour: None }));
        let scripts = self.scripts.iter().filter(|it| !it.hud.is_empty() && self.is_script_active(it));
        lines.extend(scripts.flat_map(|it| &it.hud).map(|(title, item)| match item {
            HudItem::Text(text) => HudLine::Text(text),
            &HudItem::Bar(fraction, colour) => HudLine::Bar { title, fraction, colour: Some(colour) },
        }));
        lines
    }

    /// The question, keypad or note that is open.
    pub fn menu<'a>(&'a self, world: &'a World) -> Option<MenuView<'a>> {
        let menu = self.story.menus.first()?;
        let content = match menu.kind {
            MenuKind::Question(source, _) => {
                let question = self.story.question(world, source)?;
                MenuContent::Question { speaker: &question.speaker, text: &question.text, answers: &question.answers }
            }
            MenuKind::Keypad(id) => {
                let Behaviour::Keypad(keypad) = world.object(id)?.behaviour(BehaviourKind::Keypad)? else {
                    return None;
                };
                let typed = self.behaviours.get(&(id, BehaviourKind::Keypad))?.typed.to_string().split_off(1);
                MenuContent::Keypad { typed, length: digits_of(keypad).len() }
            }
            MenuKind::Note(id) => {
                let Behaviour::Note(note) = world.object(id)?.behaviour(BehaviourKind::Note)? else { return None };
                MenuContent::Note { title: &note.title, text: &note.text }
            }
        };
        let (choices, highlighted, can_close) = (self.choices(world), menu.highlighted, menu.anchor.is_some());
        Some(MenuView { content, choices, highlighted, can_close })
    }

    pub fn behaviours<'a>(&'a self, world: &'a World, blend: f32) -> impl Iterator<Item = BehaviourView<'a>> {
        let blend = self.clock.blend(blend);
        self.behaviours.iter().filter(|(key, _)| self.is_on(key.0)).filter_map(move |(&(id, kind), status)| {
            let entity = world.entities.get(&id)?;
            let (behaviour, mut bounds) = (entity.object.behaviour(kind)?, entity.bounds());
            let transform = match self.character(id) {
                Some(character) => {
                    bounds = character.size.cylinder_at(glam::Vec3::ZERO).bounds();
                    Affine3A::from_translation(character.transform(character.def(world)?, blend).translation.into())
                }
                None => self.animated(id, entity, self.entities.get(&id)?.transform(entity, blend), blend),
            };
            let alarm =
                if let Behaviour::Camera(camera) = behaviour { status.seconds / (camera.seconds + TICK) } else { 0.0 };
            Some(BehaviourView { object: id, behaviour, transform, bounds, alarm })
        })
    }

    /// Why each script that has been stopped was.
    pub fn script_failures(&self) -> impl Iterator<Item = &ScriptError> {
        self.scripts.iter().filter_map(|instance| Some(&instance.failure.as_ref()?.0))
    }

    /// Adds what its behaviours do to how a prop is drawn: aiming, shaking and bobbing.
    pub(super) fn animated(
        &self,
        id: Id,
        entity: &crate::world::Entity,
        mut transform: Affine3A,
        blend: f32,
    ) -> Affine3A {
        let seconds = (self.tick.wrapping_sub(self.clock.skipped) as f32 + blend) * TICK;
        for kind in entity.object.behaviours.iter().map(Behaviour::kind) {
            let status = self.behaviours.get(&(id, kind)).copied().unwrap_or_default();
            let mut turn = status.turn + crate::maths::angle_delta(status.turn, status.turn_before) * (1.0 - blend);
            match kind {
                BehaviourKind::Collapse if status.stage == 1 => {
                    transform.translation +=
                        glam::Vec3A::new(libm::sinf(seconds * 70.0), 0.0, libm::cosf(seconds * 53.0)) * 0.025;
                }
                BehaviourKind::Score | BehaviourKind::PowerUp if entity.is_collected() && entity.solid.is_none() => {
                    turn = seconds * 115.0 + id.0 as f32 % 360.0;
                    transform.translation.y += 0.06 * libm::sinf(seconds * 2.6) + 0.06;
                }
                _ => {}
            }
            transform.matrix3 = glam::Mat3A::from_rotation_y(turn.to_radians()) * transform.matrix3;
        }
        transform
    }
}
