//! Health, armour, keys, the weapon and a boss's health.

use egui::{Align2, Color32, Pos2, Rect, pos2, vec2};
use ridgeline_formats::AssetPath;
use ridgeline_sim::view::{HeldWeapon, WeaponPhase};

use super::context::{HudContext, MARGIN};
use crate::ui::{Canvas, TextStyle, UiTheme};

const ARMOUR: Color32 = Color32::from_rgb(110, 185, 255);
const GAUGE_WIDTH: f32 = 150.0;

pub(super) fn paint(canvas: &Canvas, hud: &HudContext) {
    let (definitions, inventory) = (hud.world.definitions(), hud.state.inventory());
    let corner = canvas.area.left_bottom() + vec2(MARGIN, -MARGIN);
    let health = inventory.health / definitions.player.health;
    let colour = if health <= 0.3 { UiTheme::DANGER } else { canvas.theme.text };
    gauge(canvas, corner, definitions.icons.health.as_ref(), inventory.health, health, colour);
    if inventory.armour > 0.0 {
        let fraction = inventory.armour / definitions.player.most_armour;
        let beside = corner + vec2(GAUGE_WIDTH + 26.0, 0.0);
        gauge(canvas, beside, definitions.icons.armour.as_ref(), inventory.armour, fraction, ARMOUR);
    }
    for (index, name) in inventory.keys.iter().enumerate() {
        let (def, at) = (definitions.keys.get(name), corner + vec2(14.0, -86.0 - 28.0 * index as f32));
        canvas.icon(def.and_then(|def| def.icon.as_ref()), at, 24.0, canvas.theme.accent);
        let title = def.map_or(name.as_str(), |def| title_or_name(&def.title, name));
        let title = canvas.translate(title);
        let style = TextStyle::heading(13.0, canvas.theme.text).shadowed();
        canvas.text(at + vec2(22.0, 0.0), Align2::LEFT_CENTER, title, style);
    }
    if let Some(held) = hud.state.held_weapon(hud.world, 1.0) {
        weapon(canvas, hud, &held);
    }
    let breath = hud.state.player(hud.world).breath;
    if breath < 1.0 {
        named_bar(canvas, canvas.area.center() + vec2(0.0, 130.0), 180.0, &canvas.word("air"), breath, ARMOUR);
    }
    let bosses = hud.state.characters(hud.world).filter(|boss| boss.kind.boss && boss.fighting && boss.health > 0.0);
    for (index, boss) in bosses.take(3).enumerate() {
        let at = pos2(canvas.area.center().x, 108.0 + 40.0 * index as f32);
        named_bar(
            canvas,
            at,
            340.0,
            canvas.translate(&boss.kind.title),
            boss.health / boss.kind.health,
            UiTheme::DANGER,
        );
    }
}

fn title_or_name<'a>(title: &'a str, name: &'a str) -> &'a str {
    if title.is_empty() { name } else { title }
}

fn background(canvas: &Canvas, rect: Rect) {
    canvas.slanted(rect, canvas.theme.shade(0.6));
}

fn gauge(canvas: &Canvas, corner: Pos2, icon: Option<&AssetPath>, amount: f32, fraction: f32, colour: Color32) {
    background(canvas, Rect::from_min_size(corner - vec2(-2.0, 58.0), vec2(GAUGE_WIDTH + 8.0, 48.0)));
    canvas.icon(icon, corner + vec2(30.0, -34.0), 30.0, colour);
    let (text, style) = (format!("{:.0}", amount.ceil().max(0.0)), TextStyle::heading(36.0, colour));
    let style = canvas.fitted(&text, style, GAUGE_WIDTH - 60.0);
    canvas.text(corner + vec2(58.0, -33.0), Align2::LEFT_CENTER, &text, style);
    let bar = Rect::from_min_size(corner - vec2(6.5, 7.0), vec2(GAUGE_WIDTH + 8.0, 7.0));
    canvas.bar(bar, fraction, colour, canvas.theme.shade(0.6));
}

fn named_bar(canvas: &Canvas, centre: Pos2, width: f32, name: &str, fraction: f32, colour: Color32) {
    canvas.label(centre - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, name, TextStyle::heading(14.0, canvas.theme.text));
    canvas.bar(Rect::from_center_size(centre, vec2(width, 8.0)), fraction, colour, canvas.theme.shade(0.6));
}

fn weapon(canvas: &Canvas, hud: &HudContext, held: &HeldWeapon) {
    let (theme, definitions) = (canvas.theme, hud.world.definitions());
    let corner = canvas.area.right_bottom() - vec2(MARGIN, MARGIN);
    let mut top = corner.y;
    if let Some(ready) = held.loaded.or(held.spare) {
        let ammunition = held.kind.ammunition.as_ref().and_then(|name| definitions.ammunition.get(name));
        let most = held.kind.magazine.or(ammunition.map(|def| def.most)).unwrap_or(ready).max(1);
        let fraction = ready as f32 / most as f32;
        let colour =
            if ready == 0 || (held.loaded.is_some() && fraction <= 0.2) { UiTheme::DANGER } else { theme.text };
        let spare = held.loaded.and(held.spare);
        let left = corner - vec2(GAUGE_WIDTH + if spare.is_some() { 76.0 } else { 8.0 }, 0.0);
        let fraction = if held.phase == WeaponPhase::Reloading { held.progress } else { fraction };
        gauge(canvas, left, ammunition.and_then(|def| def.icon.as_ref()), ready as f32, fraction, colour);
        if let Some(spare) = spare {
            let rect = Rect::from_min_max(corner - vec2(62.0, 58.0), corner - vec2(0.0, 10.0));
            background(canvas, rect);
            let (text, style) = (spare.to_string(), TextStyle::heading(19.0, theme.accent));
            canvas.text(rect.center(), Align2::CENTER_CENTER, &text, canvas.fitted(&text, style, 50.0));
        }
        top -= 64.0;
    }
    // While changing weapons, all of them are listed.
    let changing = matches!(held.phase, WeaponPhase::Drawing | WeaponPhase::Lowering);
    let owned = hud.state.inventory().weapons.keys().filter(|name| changing || *name == held.name);
    let mut listed: Vec<_> = owned.filter_map(|name| Some((definitions.weapons.get(name)?, name))).collect();
    listed.sort_by_key(|(def, _)| def.slot);
    for (def, name) in listed.into_iter().rev() {
        let title = canvas.translate(title_or_name(&def.title, name));
        let text = if changing { format!("{title}   {}", def.slot) } else { title.into() };
        let colour = if changing && name == held.name { theme.accent } else { theme.text };
        let style = TextStyle::heading(15.0, colour).shadowed();
        top = canvas.text(pos2(corner.x, top), Align2::RIGHT_BOTTOM, &text, style).top() - 6.0;
    }
}
