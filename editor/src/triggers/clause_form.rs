//! One event, condition or action, as a sentence whose words are its controls.

use ridgeline_editor_core::triggers::{
    Operand, TargetFilter, TargetSlot, TriggerElement, TriggerNames, TriggerPart, targets,
};
use ridgeline_formats::project::story::{CameraStop, Target};

use super::target_picker::name_of;
use crate::base::prelude::*;

/// Metres ahead of the camera that a new view looks at.
const LOOK_DISTANCE: f32 = 20.0;
const CHIP: Color32 = Color32::from_rgb(44, 72, 104);

/// What the form can't do by changing the trigger.
pub(super) enum ClauseRequest {
    Pick(TriggerPart),
    PickIfNeeded(TriggerPart),
    SetTarget(TriggerPart, BTreeSet<Id>),
    Reveal(BTreeSet<Id>),
    Look(Camera),
}

pub(super) struct ClauseForm<'a> {
    pub forms: ValueForms<'a>,
    pub document: &'a Document,
    pub names: TriggerNames,
    pub camera: Camera,
    pub picking: Option<TriggerPart>,
    pub request: Option<ClauseRequest>,
}

fn chip(ui: &mut Ui, text: String, is_wrong: bool) -> Response {
    let colour = if is_wrong { theme::WARNING } else { Color32::WHITE };
    ui.add(Button::new(RichText::new(text).color(colour)).fill(CHIP).truncate())
}

/// A chip with a menu of `options`, each a value and its label.
fn choose<'a>(ui: &mut Ui, value: &mut String, none: &str, options: impl Iterator<Item = (&'a String, &'a String)>) {
    let options: Vec<_> = options.collect();
    let shown = options.iter().find(|option| option.0 == value).map(|option| option.1.clone());
    let missing = if value.is_empty() { "Choose…".into() } else { format!("{value} (missing)") };
    search::popup(&chip(ui, shown.clone().unwrap_or(missing), shown.is_none())).show(|ui| {
        if options.is_empty() {
            ui.weak(none);
        }
        let rows = options.into_iter().map(|(it, text)| MenuRow { is_current: it == value, ..MenuRow::new(it, text) });
        if let Some(chosen) = search::list(ui, rows.collect()) {
            value.clone_from(chosen);
        }
    });
}

impl ClauseForm<'_> {
    /// Every kind of `P`. Gives a blank of the one chosen.
    pub(super) fn menu<P: TriggerElement>(&self, ui: &mut Ui) -> Option<P> {
        let (mut sections, mut chosen) = (P::menu(), None);
        let rest = sections.split_off(sections.len().min(if sections.len() > 4 { 3 } else { 4 }));
        let mut column = |ui: &mut Ui, sections: Vec<(&str, Vec<P>)>| {
            ui.set_width(190.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            for (heading, blanks) in sections {
                ui.label(RichText::new(heading).small().color(theme::ACCENT));
                for mut blank in blanks {
                    if ui.add(Button::new(blank.template().menu_label()).min_size([190.0, 0.0].into())).clicked() {
                        chosen = Some(self.names.fill_in(blank));
                    }
                }
            }
        };
        ui.horizontal_top(|ui| {
            for sections in [sections, rest].into_iter().filter(|sections| !sections.is_empty()) {
                ui.vertical(|ui| column(ui, sections));
            }
        });
        chosen
    }

    /// Its first words are the menu that changes what kind it is.
    pub(super) fn sentence<P: TriggerElement>(&mut self, ui: &mut Ui, part: TriggerPart, phrase: &mut P) {
        let (clause, mut blank) = (phrase.template(), None);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let (mut operands, mut has_menu) = (clause.operands.into_iter(), false);
            for piece in clause.text.split("{}").map(str::trim) {
                if !piece.is_empty() && !std::mem::replace(&mut has_menu, true) {
                    let text = format!("{piece} {}", icon::CARET_DOWN);
                    blank = ui.menu_button(text, |ui| self.menu::<P>(ui)).inner.flatten();
                } else if !piece.is_empty() {
                    ui.label(piece);
                }
                if let Some(operand) = operands.next() {
                    self.operand(ui, part, operand);
                }
            }
        });
        if let Some(blank) = blank {
            phrase.change_to(blank);
            self.request = Some(ClauseRequest::PickIfNeeded(part));
        }
    }

    fn operand(&mut self, ui: &mut Ui, part: TriggerPart, operand: Operand) {
        match operand {
            Operand::Objects(filter, slot) => self.target(ui, part, filter, slot),
            Operand::Variable(name) => {
                ui.add(TextEdit::singleline(name).hint_text("variable").desired_width(76.0))
                    .on_hover_text("A whole number that begins each level at zero");
                if self.names.variables.iter().any(|other| other != name) {
                    search::popup(&icon_button(ui, icon::CARET_DOWN, "The level's variables")).show(|ui| {
                        let rows = self.names.variables.iter().map(|it| MenuRow::new(it, it));
                        if let Some(chosen) = search::list(ui, rows.collect()) {
                            name.clone_from(chosen);
                        }
                    });
                }
            }
            Operand::Number(number) => _ = ui.add(form::drag(number, -1_000_000..=1_000_000, "")),
            Operand::Seconds(seconds, range) => _ = ui.add(form::drag(seconds, range, " s").max_decimals(2)),
            Operand::Text(text) => _ = ui.add(form::paragraph(text, "What the player reads", 1)),
            Operand::NewObjective { text, .. } => _ = ui.add(form::paragraph(text, "What the player must do", 1)),
            Operand::Line(line) => _ = ui.add(form::paragraph(&mut line.text, "What is said", 2)),
            Operand::Objective(name) => {
                choose(ui, name, "No trigger sets an objective yet", self.names.objectives.iter())
            }
            Operand::Level(name) => choose(ui, name, "", self.document.project().game.levels.iter().map(|it| (it, it))),
            detailed => _ = ui.label(RichText::new(detailed.describe(&self.names, &|_| String::new())).strong()),
        }
    }

    /// The rows below a sentence, for what doesn't fit in one.
    pub(super) fn details<P: TriggerElement>(&mut self, ui: &mut Ui, phrase: &mut P) {
        ui.spacing_mut().item_spacing.x = 6.0;
        for operand in phrase.template().operands {
            match operand {
                Operand::Line(line) => self.forms.line_details(ui, line),
                Operand::Items(items) => self.forms.items(ui, items),
                Operand::Sound(sound) => self.forms.required_sound(ui, "Sound", sound),
                Operand::Music(music) => self.forms.music(ui, music),
                Operand::Explosion(explosion) => self.forms.explosion(ui, explosion),
                Operand::CameraStops(stops) => self.views(ui, stops),
                Operand::NewObjective { name, text } if self.names.objectives.values().any(|other| other != text) => {
                    let others = self.names.objectives.iter().filter(|(_, other)| *other != text);
                    let is_new = others.clone().all(|(other, _)| other != name);
                    let new = (if is_new { name.clone() } else { self.names.unused_objective() }, "Nothing".to_owned());
                    let options = std::iter::once(new).chain(others.map(|(name, text)| (name.clone(), text.clone())));
                    form::choice(ui, "Replaces", name, options);
                }
                _ => {}
            }
        }
    }

    fn target(&mut self, ui: &mut Ui, part: TriggerPart, filter: TargetFilter, mut slot: TargetSlot) {
        let (level, target) = (self.document.level(), slot.get());
        let members: BTreeSet<Id> = target.iter().flat_map(|it| targets::members(level, it)).map(|it| *it.0).collect();
        let text = match (&target, members.first()) {
            _ if self.picking == Some(part) => format!("{} Picking…", icon::EYEDROPPER),
            (None, _) if slot.is_optional() => "nothing in particular".into(),
            (None, _) => format!("{} Pick {}", icon::EYEDROPPER, filter.noun()),
            (Some(Target::Group(name)), _) => format!("{} {name} ({})", icon::USERS_THREE, members.len()),
            (Some(_), Some(id)) => object_kinds::caption(&level.objects[id]),
            (Some(target), None) => name_of(level, target),
        };
        let response = chip(ui, text, members.is_empty() && (target.is_some() || !slot.is_optional()));
        if target.is_none() && self.picking != Some(part) {
            self.request = response.clicked().then_some(ClauseRequest::Pick(part)).or(self.request.take());
            return;
        }
        search::popup(&response).show(|ui| {
            let button = |ui: &mut Ui, symbol: &str, name: &str| {
                ui.button(format!("{symbol}  {name}")).clicked().then(|| ui.close()).is_some()
            };
            if button(ui, icon::EYEDROPPER, "Pick in the viewport") {
                self.request = Some(ClauseRequest::Pick(part));
            }
            if !members.is_empty() && button(ui, icon::CROSSHAIR, "Select and show it") {
                self.request = Some(ClauseRequest::Reveal(members));
            }
            if slot.is_optional() && button(ui, icon::X, "Nothing in particular") {
                slot.set(None);
            }
            ui.separator();
            if let Some(target) = search::list(ui, self.candidates(filter, &slot)) {
                let members = targets::members(level, &target).map(|it| *it.0).collect();
                self.request = Some(ClauseRequest::SetTarget(part, members));
            }
        });
    }

    /// The groups, and then the objects with the nearest to the camera first.
    fn candidates(&self, filter: TargetFilter, slot: &TargetSlot) -> Vec<MenuRow<Target>> {
        let level = self.document.level();
        let groups = targets::groups(level).into_iter().filter(|_| slot.takes_groups());
        let groups =
            groups.map(|name| MenuRow::new(Target::Group(name.into()), format!("{}  {name}", icon::USERS_THREE)));
        let mut objects: Vec<_> =
            level.objects.iter().filter(|it| slot.takes_objects() && filter.matches(it.1)).collect();
        objects.sort_by_key(|(_, object)| object.position.distance(self.camera.position) as u32);
        let objects = objects.into_iter().map(|(&id, object)| MenuRow {
            aside: format!("{:.0} m", object.position.distance(self.camera.position)),
            ..MenuRow::new(Target::Object(id), object_kinds::caption(object))
        });
        groups.chain(objects).collect()
    }

    fn views(&mut self, ui: &mut Ui, stops: &mut Vec<CameraStop>) {
        let centimetres = |point: glam::Vec3| (point * 100.0).round() / 100.0;
        let (position, count, mut list_edit) = (centimetres(self.camera.position), stops.len(), None);
        let look_at = centimetres(position + self.camera.forward() * LOOK_DISTANCE);
        let here = CameraStop { position, look_at, seconds: 2.0 };
        for (index, stop) in stops.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                ui.label(format!("View {}", index + 1));
                ui.add(form::drag(&mut stop.seconds, ranges::SECONDS, " s").max_decimals(1))
                    .on_hover_text("Until the next view, or after the last until the player has control");
                at_right(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    list_edit = ListEdit::menu(ui, index, count).or(list_edit);
                    if icon_button(ui, icon::CAMERA, "Replace it with what the viewport shows").clicked() {
                        *stop = CameraStop { seconds: stop.seconds, ..here.clone() };
                    }
                    if icon_button(ui, icon::EYE, "Look from here").clicked() {
                        let gaze = (stop.look_at - stop.position).normalize_or(glam::Vec3::NEG_Z);
                        let (yaw, pitch) = ((-gaze.x).atan2(-gaze.z).to_degrees(), gaze.y.asin().to_degrees());
                        self.request =
                            Some(ClauseRequest::Look(Camera { position: stop.position, yaw, pitch, ..self.camera }));
                    }
                });
            });
        }
        ListEdit::apply(list_edit, stops);
        if ui.button(format!("{}  Add the viewport's view", icon::CAMERA)).clicked() {
            stops.push(here);
        }
    }
}
