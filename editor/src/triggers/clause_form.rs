//! One event, condition or action, as a sentence whose words are its controls.

use ridgeline_editor_core::triggers::{
    Operand, TargetFilter, TargetPlace, TargetSlot, TriggerElement, TriggerNames, TriggerPart, side_name, targets,
};
use ridgeline_formats::project::story::{CameraStop, Subject, Target};

use crate::{
    base::prelude::*,
    objects::{
        settings_form,
        target_chip::{self, chip, menu_button},
    },
};

/// Metres ahead of the camera that a new view looks at.
const LOOK_DISTANCE: f32 = 20.0;

/// What the form can't do by changing the trigger.
pub(super) enum ClauseRequest {
    Pick(TargetPlace),
    PickIfNeeded(TriggerPart),
    SetTarget(TargetPlace, BTreeSet<Id>),
    Reveal(BTreeSet<Id>),
    Look(Camera),
}

pub(super) struct ClauseForm<'a> {
    pub forms: ValueForms<'a>,
    pub session: &'a Session,
    pub names: TriggerNames,
    pub camera: Camera,
    pub picking: Option<TargetPlace>,
    pub request: Option<ClauseRequest>,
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

fn question(ui: &mut Ui, speaker: &mut String, answers: &mut Vec<String>) {
    form::text(ui, "Speaker", speaker);
    let most = answers.len().max(ranges::MAX_ANSWERS);
    settings_form::rows(ui, answers, |ui, index, answer| _ = form::text(ui, &format!("Answer {}", index + 1), answer));
    if answers.len() < ranges::MAX_ANSWERS && ui.button(format!("{}  Add an answer", icon::PLUS)).clicked() {
        answers.push(String::new());
    }
    answers.truncate(most);
}

impl ClauseForm<'_> {
    /// Every kind of `P`. Gives a blank of the one chosen.
    pub(super) fn menu<P: TriggerElement>(&self, ui: &mut Ui) -> Option<P> {
        let (mut sections, mut chosen) = (P::menu(), None);
        let rest = sections.split_off(sections.len().div_ceil(2));
        let mut column = |ui: &mut Ui, sections: Vec<(&str, Vec<P>)>| {
            ui.set_width(215.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            for (heading, blanks) in sections {
                ui.label(RichText::new(heading).small().color(theme::ACCENT));
                for mut blank in blanks {
                    if ui.add(Button::new(blank.template().menu_label()).min_size([215.0, 0.0].into())).clicked() {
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
            let (mut operands, mut has_menu, mut earlier) = (clause.operands.into_iter(), false, Vec::new());
            for piece in clause.text.split("{}").map(str::trim) {
                if !piece.is_empty() && !std::mem::replace(&mut has_menu, true) {
                    let text = format!("{piece} {}", icon::CARET_DOWN);
                    blank = ui.menu_button(text, |ui| self.menu::<P>(ui)).inner.flatten();
                } else if !piece.is_empty() {
                    ui.label(piece);
                }
                match operands.next() {
                    Some(Operand::Objects(filter, slot)) => {
                        earlier.push(slot.get());
                        self.target(ui, (part, earlier.len() - 1), filter, slot);
                    }
                    Some(operand) => self.operand(ui, earlier.first().and_then(Option::as_ref), operand),
                    None => {}
                }
            }
        });
        if let Some(blank) = blank {
            phrase.change_to(blank);
            self.request = Some(ClauseRequest::PickIfNeeded(part));
        }
    }

    /// `target` is what the sentence has named so far.
    fn operand(&mut self, ui: &mut Ui, target: Option<&Target>, operand: Operand) {
        match operand {
            Operand::Variable(name) => {
                ui.add(TextEdit::singleline(name).hint_text("variable").desired_width(76.0)).on_hover_text(
                    "A whole number that begins each level at zero, unless the Game screen makes it last",
                );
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
            Operand::Fraction(fraction) => {
                let mut percent = *fraction * 100.0;
                if ui.add(form::drag(&mut percent, 0.0..=100.0, "%").speed(0.5).max_decimals(0)).changed() {
                    *fraction = percent.round() / 100.0;
                }
            }
            Operand::Clip(clip) => {
                let clips = target.map(|target| self.clips_of(target)).unwrap_or_default();
                choose(ui, clip, "Pick something whose model has clips", clips.iter().map(|it| (it, it)));
            }
            Operand::EnemyKind(kind) => {
                choose(ui, kind, "The game has no enemies", self.forms.definitions.enemies.keys().map(|it| (it, it)));
            }
            Operand::Side(side) => {
                search::popup(&chip(ui, side_name(*side), false)).show(|ui| {
                    let rows = settings_form::sides().map(|(side, name)| MenuRow::new(side, name));
                    *side = search::list(ui, rows.collect()).unwrap_or(*side);
                });
            }
            Operand::Question { text, .. } => _ = ui.add(form::paragraph(text, "What is asked", 2)),
            Operand::Text(text) => _ = ui.add(form::paragraph(text, "What the player reads", 1)),
            Operand::NewObjective { text, .. } => _ = ui.add(form::paragraph(text, "What the player must do", 1)),
            Operand::Line(line) => _ = ui.add(form::paragraph(&mut line.text, "What is said", 2)),
            Operand::Objective(name) => {
                choose(ui, name, "No trigger sets an objective yet", self.names.objectives.iter())
            }
            Operand::Level(name) => {
                choose(ui, name, "", self.session.document.project().game.levels.iter().map(|it| (it, it)))
            }
            detailed => _ = ui.label(RichText::new(detailed.describe(&self.names, &|_| String::new())).strong()),
        }
    }

    /// The rows below a sentence, for what doesn't fit in one.
    pub(super) fn details<P: TriggerElement>(&mut self, ui: &mut Ui, phrase: &mut P) {
        ui.spacing_mut().item_spacing.x = 6.0;
        for operand in phrase.template().operands {
            match operand {
                Operand::Line(line) => self.forms.line_details(ui, line),
                Operand::Question { speaker, answers, .. } => question(ui, speaker, answers),
                Operand::Velocity(velocity) => {
                    form::vector(ui, "Velocity", velocity, ranges::PUSH, "").on_hover_text("Along the level's axes");
                }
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

    fn target(&mut self, ui: &mut Ui, place: TargetPlace, filter: TargetFilter, mut slot: TargetSlot) {
        let (level, target, is_picking) = (self.session.document.level(), slot.get(), self.picking == Some(place));
        let members = target.as_ref().map(|target| target_chip::members(level, target)).unwrap_or_default();
        let text = match &target {
            _ if is_picking => format!("{} Picking…", icon::EYEDROPPER),
            None if slot.is_optional() => slot.pronoun().unwrap_or("nothing in particular").into(),
            None => format!("{} Pick {}", icon::EYEDROPPER, filter.noun()),
            Some(target) => target_chip::caption(&self.session.document, target),
        };
        let response = chip(ui, text, members.is_empty() && (target.is_some() || !slot.is_optional()));
        if target.is_none() && !is_picking && slot.pronoun().is_none() {
            self.request = response.clicked().then_some(ClauseRequest::Pick(place)).or(self.request.take());
            return;
        }
        search::popup(&response).show(|ui| {
            if menu_button(ui, icon::EYEDROPPER, "Pick in the viewport") {
                self.request = Some(ClauseRequest::Pick(place));
            }
            if !members.is_empty() && menu_button(ui, icon::CROSSHAIR, "Select and show it") {
                self.request = Some(ClauseRequest::Reveal(members));
            }
            if let TargetSlot::Subject(subject) = &mut slot {
                for (who, name) in [(Subject::Player, "The player"), (Subject::Activator, "Whoever entered")] {
                    if menu_button(ui, icon::PERSON_SIMPLE, name) {
                        **subject = who;
                    }
                }
            } else if slot.is_optional() && menu_button(ui, icon::X, "Nothing in particular") {
                slot.set(None);
            }
            ui.separator();
            if let Some(target) = search::list(ui, target_chip::candidates(level, self.camera.position, filter, &slot))
            {
                self.request = Some(ClauseRequest::SetTarget(place, target_chip::members(level, &target)));
            }
        });
    }

    /// The clips that the models of a target have.
    fn clips_of(&self, target: &Target) -> BTreeSet<String> {
        let members = targets::members(self.session.document.level(), target);
        let models = members
            .filter(|(_, it)| !it.is_brushwork())
            .filter_map(|(_, object)| picking::model_of(self.session, object));
        models.flat_map(|model| Vec::from_iter(model.clips.iter().map(|clip| clip.name.clone()))).collect()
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
