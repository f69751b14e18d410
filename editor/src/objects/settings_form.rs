//! One form for the settings of every behaviour, and for the parameters of scripts.

use ridgeline_editor_core::{
    objects::behaviours::usual_enemy,
    triggers::{TargetFilter, TargetSlot, side_name, targets},
};
use ridgeline_formats::project::{
    behaviours::{PowerUpEffect, Setting, SettingValue, Wave},
    definitions::Faction,
    story::Target,
    visit::TextKind,
};

use super::{
    object_pick::{self, PickRequest},
    target_chip::{self, chip},
};
use crate::base::{prelude::*, widgets::shot_form};

const EFFECTS: [(PowerUpEffect, &str); 5] = [
    (PowerUpEffect::Damage, "More damage"),
    (PowerUpEffect::Speed, "More speed"),
    (PowerUpEffect::Jump, "Higher jumps"),
    (PowerUpEffect::Protection, "Protection"),
    (PowerUpEffect::Regeneration, "Regeneration"),
];

pub(crate) struct SettingsForm<'a> {
    editor: &'a EditorContext,
    /// Objects as they must become to be targets, such as a prop that is now a door. Store them with the settings. A
    /// script's parameters change none.
    pub targets: Vec<(Id, Object)>,
}

pub(crate) fn sides() -> impl Iterator<Item = (Faction, String)> {
    let sides = [Faction::Hostile, Faction::Friendly].into_iter().chain((1..=4).map(Faction::Rival));
    sides.map(|side| (side, side_name(side)))
}

/// A row for each item, with the menu that moves or removes it.
pub(crate) fn rows<T: Clone>(ui: &mut Ui, items: &mut Vec<T>, mut row: impl FnMut(&mut Ui, usize, &mut T)) {
    let (count, mut list_edit) = (items.len(), None);
    for (index, item) in items.iter_mut().enumerate() {
        let line = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.allocate_ui(vec2(ui.available_width() - 22.0, 21.0), |ui| {
                ui.set_min_width(ui.available_width());
                ui.horizontal(|ui| row(ui, index, item));
            });
            ui.spacing_mut().button_padding.x = 2.0;
            list_edit = ListEdit::menu(ui, index, count).or(list_edit);
        };
        ui.push_id(index, |ui| ui.horizontal(line));
    }
    ListEdit::apply(list_edit, items);
}

/// Places in an object's own axes. `another` gives the one that its button adds.
pub(crate) fn points(ui: &mut Ui, label: &str, points: &mut Vec<Vec3>, another: impl FnOnce(&[Vec3]) -> Vec3) {
    ui.push_id(label, |ui| {
        rows(ui, points, |ui, index, point| {
            form::vector(ui, &format!("{label} {}", index + 1), point, ranges::MOTION_OFFSET, "");
        });
        if ui.button(format!("{}  Add a {}", icon::PLUS, label.to_lowercase())).clicked() {
            points.push(another(points));
        }
    });
}

fn pick(ui: &Ui, field: egui::Id, filter: TargetFilter, takes_several: bool) {
    PickRequest { field, filter, takes_several }.send(ui.ctx());
}

impl<'a> SettingsForm<'a> {
    pub(crate) fn new(editor: &'a EditorContext) -> Self {
        Self { editor, targets: Vec::new() }
    }

    pub(crate) fn setting(&mut self, ui: &mut Ui, Setting { label, help, value }: Setting) {
        let rows = ui.scope(|ui| self.value(ui, label, value)).response;
        if !help.is_empty() && !ui.ctx().any_popup_open() && rows.contains_pointer() {
            let label = Rect::from_min_size(rows.rect.min, vec2(90.0, ui.spacing().interact_size.y));
            ui.interact(label, rows.id.with("help"), Sense::hover()).on_hover_text(help);
        }
    }

    /// The rows of one setting or parameter.
    pub(crate) fn value(&mut self, ui: &mut Ui, label: &str, value: SettingValue) {
        let forms = ValueForms::new(&self.editor.session, &self.editor.library);
        let enemies = || forms.definitions.enemies.keys().map(|name| (name.clone(), name));
        match value {
            SettingValue::Number(number, range, unit) => _ = form::number(ui, label, number, range, unit),
            SettingValue::OptionalSeconds(seconds) => {
                form::optional_number(ui, label, seconds, 3.0, ranges::DURATION, " s");
            }
            SettingValue::Whole(number) => _ = form::number(ui, label, number, i32::MIN..=i32::MAX, ""),
            SettingValue::Toggle(is_on) => _ = form::toggle(ui, label, is_on),
            SettingValue::Text(text, TextKind::Note) => {
                _ = form::row(ui, label, |ui| ui.add(form::paragraph(text, "", 4)))
            }
            SettingValue::Text(text, _) => _ = form::text(ui, label, text),
            SettingValue::Digits(code) => {
                if form::text(ui, label, code).changed() {
                    *code = code.chars().filter(char::is_ascii_digit).take(ranges::MAX_CODE_DIGITS).collect();
                }
            }
            SettingValue::Sound(sound) => _ = forms.sound(ui, label, sound),
            SettingValue::Point(point) | SettingValue::Offset(point) => {
                form::vector(ui, label, point, ranges::MOTION_OFFSET, "");
            }
            SettingValue::Points(all) => {
                points(ui, label, all, |all| all.last().map_or(Vec3::NEG_Z * 6.0, |last| *last + Vec3::X * 3.0));
            }
            SettingValue::Velocity(velocity) => _ = form::vector(ui, label, velocity, ranges::CARRY_SPEED, ""),
            SettingValue::Object(id) => self.target(ui, label, TargetFilter::Anything, TargetSlot::One(id)),
            SettingValue::Zone(id) => self.target(ui, label, TargetFilter::Zone, TargetSlot::One(id)),
            SettingValue::Switches(switches) => _ = ui.push_id(label, |ui| self.switches(ui, switches)),
            SettingValue::Activates(target) => {
                let mut held = target.clone().unwrap_or(Target::Object(Id::NONE));
                self.target(ui, label, TargetFilter::Activatable, TargetSlot::Either(&mut held));
                *target = TargetSlot::Either(&mut held).get();
            }
            SettingValue::Enemy(kind) => _ = form::row(ui, label, |ui| form::menu(ui, kind, "Choose…", enemies())),
            SettingValue::Side(side) => {
                form::row(ui, label, |ui| form::menu(ui, side, &side_name(*side), sides()));
            }
            SettingValue::Shot(shot) => {
                ui.collapsing(label, |ui| shot_form::show(ui, forms, shot));
            }
            SettingValue::Waves(waves) => {
                ui.push_id(label, |ui| {
                    rows(ui, waves, |ui, index, Wave { enemy, count }| {
                        form::row(ui, &format!("Wave {}", index + 1), |ui| {
                            ui.add(form::drag(count, ranges::WAVE, ""));
                            form::menu(ui, enemy, "Choose…", enemies())
                        });
                    });
                });
                if ui.button(format!("{}  Add a wave", icon::PLUS)).clicked() {
                    let first = || Wave { enemy: usual_enemy(forms.definitions), ..Wave::default() };
                    waves.push(waves.last().cloned().unwrap_or_else(first));
                }
            }
            SettingValue::Effect(effect) => _ = form::choice(ui, label, effect, EFFECTS),
        }
    }

    fn target(&mut self, ui: &mut Ui, label: &str, filter: TargetFilter, mut slot: TargetSlot) {
        let (session, field, target) = (&self.editor.session, ui.id().with(("pick", label)), slot.get());
        let (level, mut picked) = (session.document.level(), object_pick::take_answer(ui.ctx(), field));
        let is_missing = target.as_ref().is_some_and(|it| targets::members(level, it).next().is_none());
        let text = match &target {
            Some(target) => target_chip::caption(&session.document, target),
            None => format!("{} Pick…", icon::EYEDROPPER),
        };
        let response = form::row(ui, label, |ui| chip(ui, text, is_missing));
        if target.is_none() && response.clicked() {
            pick(ui, field, filter, slot.takes_groups());
        } else if target.is_some() {
            search::popup(&response).show(|ui| {
                if target_chip::menu_button(ui, icon::EYEDROPPER, "Pick in the viewport") {
                    pick(ui, field, filter, slot.takes_groups());
                }
                if target_chip::menu_button(ui, icon::X, "Nothing") {
                    slot.set(None);
                }
                ui.separator();
                let rows = target_chip::candidates(level, self.editor.view.camera.position, filter, &slot);
                picked = search::list(ui, rows).map(|target| target_chip::members(level, &target)).or(picked.take());
            });
        }
        if let Some((target, objects)) = picked.and_then(|it| targets::choose(session, filter, &slot, &it).ok()) {
            slot.set(Some(target));
            self.targets.extend(objects);
        }
    }

    fn switches(&self, ui: &mut Ui, switches: &mut Vec<Id>) {
        let (document, field) = (&self.editor.session.document, ui.id().with("pick"));
        rows(ui, switches, |ui, index, id| {
            let caption = target_chip::caption(document, &Target::Object(*id));
            form::row(ui, &format!("Switch {}", index + 1), |ui| ui.add(Label::new(caption).truncate()));
        });
        if ui.button(format!("{}  Add a switch", icon::EYEDROPPER)).clicked() {
            pick(ui, field, TargetFilter::Usable, true);
        }
        let is_usable = |id: &Id| document.level().objects.get(id).is_some_and(|it| TargetFilter::Usable.matches(it));
        for id in object_pick::take_answer(ui.ctx(), field).into_iter().flatten().filter(is_usable) {
            switches.extend((!switches.contains(&id)).then_some(id));
        }
    }
}
