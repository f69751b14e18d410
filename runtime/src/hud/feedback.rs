//! The crosshair, hit markers, damage indicators, screen tints and notifications.

use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use glam::Vec3;
use ridgeline_sim::{Combatant, Event, TICK};

use super::{
    compass::bearing,
    context::{HudContext, MARGIN},
};
use crate::ui::{Canvas, TextStyle, UiTheme};

const HIT_SECONDS: f32 = 0.3;
const HURT_SECONDS: f32 = 1.4;
const NOTIFICATION_SECONDS: f32 = 3.5;
const MAX_NOTIFICATIONS: usize = 5;
const WATER: Color32 = Color32::from_rgb(20, 110, 140);
const FIRE: Color32 = Color32::from_rgb(255, 120, 20);
const FROST: Color32 = Color32::from_rgb(150, 215, 255);

/// Each entry is stored with its age in seconds.
#[derive(Default)]
pub(crate) struct HudFeedback {
    /// Whether the hit was to the head, and whether it killed.
    hit_marker: Option<((bool, bool), f32)>,
    damage_indicators: Vec<(Vec3, f32)>,
    pickups: Vec<(String, f32)>,
    /// The id of a small line, and the text of a large one. Only the first is shown, and ages.
    banners: Vec<((&'static str, String), f32)>,
    /// Each from 0 to 1.
    damage_flash: f32,
    pickup_flash: f32,
    teleport_flash: f32,
    crosshair_spread: f32,
}

impl HudFeedback {
    pub(crate) fn update(&mut self, seconds: f32) {
        fn age<T>((_, age): &mut (T, f32), seconds: f32) -> f32 {
            *age += seconds;
            *age
        }
        self.hit_marker.take_if(|hit| age(hit, seconds) > HIT_SECONDS);
        self.damage_indicators.retain_mut(|indicator| age(indicator, seconds) < HURT_SECONDS);
        self.pickups.retain_mut(|pickup| age(pickup, seconds) < NOTIFICATION_SECONDS);
        let speed = if self.banners.len() > 1 { 1.7 } else { 1.0 };
        if self.banners.first_mut().is_some_and(|banner| age(banner, seconds * speed) > NOTIFICATION_SECONDS) {
            self.banners.remove(0);
        }
        self.damage_flash = (self.damage_flash - seconds * 1.3).max(0.0);
        self.pickup_flash = (self.pickup_flash - seconds * 3.0).max(0.0);
        self.teleport_flash = (self.teleport_flash - seconds * 3.0).max(0.0);
        self.crosshair_spread = (self.crosshair_spread - seconds * 5.0).max(0.0);
    }

    pub(crate) fn on_event(&mut self, event: &Event) {
        match event {
            Event::Fired { by: Combatant::Player, .. } => self.crosshair_spread = 1.0,
            &Event::Hit { head, killed, .. } => {
                // A later pellet of the same shot must not hide the kill.
                let killed = killed || self.hit_marker.is_some_and(|((_, killed), age)| killed && age == 0.0);
                self.hit_marker = Some(((head, killed), 0.0));
            }
            Event::Hurt { damage, from, .. } => {
                self.damage_flash = (self.damage_flash + 0.35 + damage / 60.0).min(1.0);
                self.damage_indicators.retain(|(position, _)| from.is_none_or(|from| from.distance(*position) > 1.5));
                self.damage_indicators.extend(from.map(|from| (from, 0.0)));
            }
            Event::PickedUp { title } => {
                self.pickup_flash = 1.0;
                push_notification(&mut self.pickups, title.to_string());
            }
            Event::Objective { text, done } => {
                let overline = if *done { "objective-complete" } else { "new-objective" };
                push_notification(&mut self.banners, (overline, text.to_string()));
            }
            Event::SecretFound => push_notification(&mut self.banners, ("secret-found", String::new())),
            Event::Teleported { who: Combatant::Player, from, to, .. } if from.distance(*to) > 2.0 => {
                self.teleport_flash = 1.0
            }
            _ => {}
        }
    }

    pub(crate) fn announce_level(&mut self, title: &str) {
        push_notification(&mut self.banners, ("entering", title.into()));
    }

    /// Tints the screen under water, when zoomed in, burning, slowed or hurt, and on a teleport or a pickup.
    /// `pool` is the colour of the liquid brush that the eye is in.
    pub(crate) fn paint_tint(&self, canvas: &Canvas, hud: &HudContext, pool: Option<glam::Vec3>) {
        let (eye, player) = (&hud.eye, hud.state.player(hud.world));
        let health = hud.state.inventory().health / hud.world.definitions().player.health;
        if eye.zoom > 1.0 {
            canvas.vignette(Color32::BLACK.gamma_multiply(1.0 - eye.zoom.recip()));
        }
        if player.slowed {
            canvas.fill(canvas.area, FROST.gamma_multiply(0.08));
            canvas.vignette(FROST.gamma_multiply(0.7));
        }
        if player.burning {
            let seconds = hud.state.tick() as f32 * TICK;
            canvas.vignette(FIRE.gamma_multiply(0.65 + 0.1 * (seconds * 9.0).sin() + 0.05 * (seconds * 23.0).sin()));
        }
        if self.teleport_flash > 0.0 {
            canvas.fill(canvas.area, FROST.gamma_multiply(self.teleport_flash.powi(2) * 0.45));
        }
        if eye.under_water {
            let pool = pool.map(|colour| (colour * 255.0).as_u8vec3());
            let liquid = pool.map_or(WATER, |colour| Color32::from_rgb(colour.x, colour.y, colour.z));
            canvas.fill(canvas.area, liquid.gamma_multiply(0.2));
            canvas.vignette(liquid.gamma_multiply(0.6));
        }
        let damage = self.damage_flash.max(((0.3 - health) * 2.5).min(0.8));
        if damage > 0.0 {
            canvas.vignette(Color32::from_rgb(170, 0, 0).gamma_multiply(damage * 0.9));
        } else if self.pickup_flash > 0.0 {
            canvas.vignette(canvas.theme.accent.gamma_multiply(self.pickup_flash * 0.3));
        }
    }

    pub(super) fn paint(&self, canvas: &Canvas, hud: &HudContext) {
        let (theme, centre, eye) = (canvas.theme, canvas.area.center(), &hud.eye);
        let spokes = |canvas: &Canvas, turn: f32, from: f32, to: f32, colour| {
            for direction in (0..4).map(|quarter| Vec2::angled((quarter as f32 + turn) * std::f32::consts::FRAC_PI_2)) {
                let at = |distance: f32| centre + direction * distance;
                canvas.line([at(from - 0.8), at(to + 0.8)], 3.8, theme.shade(0.55));
                canvas.line([at(from), at(to)], 2.0, colour);
            }
        };
        let gap = 5.0 + self.crosshair_spread * 5.0;
        spokes(canvas, 0.0, gap, gap + 7.0, theme.text);
        if let Some(charge) = hud.state.held_weapon(hud.world, 1.0).and_then(|held| held.charge) {
            charge_ring(canvas, charge);
        }
        if let Some(((head, killed), age)) = self.hit_marker {
            let colour = match (killed, head) {
                (true, _) => UiTheme::DANGER,
                (false, true) => theme.accent,
                (false, false) => theme.text,
            };
            spokes(&canvas.faded(2.0 - 2.0 * age / HIT_SECONDS), 0.5, 11.0, if killed { 25.0 } else { 19.0 }, colour);
        }
        for &(from, age) in &self.damage_indicators {
            let canvas = canvas.faded(1.6 * (1.0 - age / HURT_SECONDS));
            let direction = |offset: f32| Vec2::angled((bearing(eye, from) + offset - 90.0).to_radians());
            let arc: Vec<_> = (-6..=6).map(|step| centre + direction(step as f32 * 3.5) * 120.0).collect();
            canvas.line(arc.clone(), 9.0, Color32::from_black_alpha(90));
            canvas.line(arc, 6.0, UiTheme::DANGER);
            canvas.arrow(centre + direction(0.0) * 130.0, direction(0.0) * 10.0, UiTheme::DANGER);
        }
        for (index, (title, age)) in self.pickups.iter().rev().enumerate() {
            let at = pos2(MARGIN, canvas.area.center().y + 70.0 - 24.0 * index as f32);
            let canvas = canvas.faded((NOTIFICATION_SECONDS - age) * 2.0);
            let text = format!("+ {}", hud.text(title, &canvas));
            canvas.label(at, Align2::LEFT_CENTER, &text, TextStyle::heading(15.0, theme.text));
        }
        if let Some(((overline, text), age)) = self.banners.first() {
            let canvas = canvas.faded((age * 5.0 + 0.2).min((NOTIFICATION_SECONDS - age) * 2.5));
            let (overline, text) = (canvas.word(overline), hud.text(text, &canvas));
            // A heading with no text takes the text's place.
            let (overline, text) =
                if text.is_empty() { (String::new(), &*overline) } else { (overline.clone(), &*text) };
            let lift = if overline.is_empty() { 10.0 } else { 0.0 };
            let at = pos2(centre.x, (canvas.area.height() * 0.24).max(150.0));
            let style = canvas.fitted(text, TextStyle::body(24.0, theme.text).shadowed(), canvas.area.width() * 0.7);
            let width = canvas.measure(text, style).x * 1.4 + 220.0;
            canvas.band(Rect::from_center_size(at + vec2(0.0, 6.0), vec2(width, 66.0)), theme.shade(0.65));
            canvas.text(at - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, &overline, TextStyle::heading(14.0, theme.accent));
            canvas.text(at + vec2(0.0, 2.0 - lift), Align2::CENTER_TOP, text, style);
        }
    }
}

/// Closes round the crosshair as a shot is charged, from 0 to 1.
fn charge_ring(canvas: &Canvas, charge: f32) {
    let arc = |fraction: f32| {
        let degrees = (0..=32).map(|step| step as f32 / 32.0 * fraction * 360.0 - 90.0);
        Vec::from_iter(degrees.map(|degrees| canvas.area.center() + Vec2::angled(degrees.to_radians()) * 30.0))
    };
    canvas.line(arc(1.0), 6.0, canvas.theme.shade(0.45));
    canvas.line(arc(charge), 3.5, if charge >= 1.0 { canvas.theme.accent } else { canvas.theme.text });
}

fn push_notification<T>(list: &mut Vec<(T, f32)>, item: T) {
    if list.len() >= MAX_NOTIFICATIONS {
        list.remove(0);
    }
    list.push((item, 0.0));
}
