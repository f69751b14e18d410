//! The questions that stand between the designer and lost work.

use std::{path::PathBuf, sync::Arc, time::SystemTime};

use eframe::egui::{Label, RichText, ScrollArea, TextEdit, Ui};
use ridgeline_editor_core::document::{Backup, autosave::RecoveryFile};
use ridgeline_formats::AssetPath;

use super::buttons;
use crate::{action::Action, theme};

pub(crate) enum Question {
    /// With the log of the crash that left it, if there is one.
    Recover(Arc<RecoveryFile>, Option<PathBuf>),
    Changed {
        files: Vec<String>,
        is_unsaved: bool,
    },
    /// A save was refused. `then` was waiting for it.
    Conflict {
        files: Vec<String>,
        then: Option<Action>,
    },
    Backups {
        all: Vec<Backup>,
        chosen: usize,
        with_definitions: bool,
    },
    Move {
        from: AssetPath,
        to: String,
        error: Option<String>,
    },
}

pub(crate) enum Choice {
    Nothing,
    Recover(Arc<RecoveryFile>),
    DiscardCopy(Arc<RecoveryFile>),
    Reload,
    SaveOver(Option<Action>),
    Restore { backup: Backup, with_definitions: bool },
    Move(AssetPath, String),
}

fn age(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs();
    let units = [("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)];
    let (unit, length) = units.into_iter().find(|&(_, length)| seconds >= 2 * length).unwrap_or(units[3]);
    format!("{} {unit}s ago", (seconds / length).max(2))
}

fn list(ui: &mut Ui, files: &[String]) {
    files.iter().take(8).for_each(|file| _ = ui.monospace(file));
    ui.add_space(4.0);
}

impl Question {
    pub(super) fn title(&self) -> &'static str {
        match self {
            Self::Recover(..) => "Recover unsaved work?",
            Self::Changed { .. } => "Files changed on disk",
            Self::Conflict { .. } => "Not saved: files changed on disk",
            Self::Backups { .. } => "Earlier versions",
            Self::Move { .. } => "Rename or move an asset",
        }
    }

    /// Enter chooses the first button, so that one never loses anything.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        Some(match self {
            Self::Recover(copy, log) => {
                let (label, when) = (&copy.label, age(copy.written));
                ui.label(format!("Ridgeline stopped before “{}” of {} was saved.", label.level, label.title));
                ui.label(format!("A copy was made {when}. Recovering opens it and changes no file until you save."));
                ui.weak(label.root().display().to_string());
                if let Some(log) = log {
                    let words = format!("The fault is described in {}", log.display());
                    ui.add(Label::new(RichText::new(words).weak()).selectable(true));
                }
                match buttons(ui, &["Recover", "Not now", "Delete the copy"])? {
                    0 => Choice::Recover(copy.clone()),
                    1 => Choice::Nothing,
                    _ => Choice::DiscardCopy(copy.clone()),
                }
            }
            Self::Changed { files, is_unsaved } => {
                ui.label("Another program has changed or removed:");
                list(ui, files);
                let (names, reload) = match is_unsaved {
                    true => (["Keep mine", "Reload, losing my changes"], 1),
                    false => (["Reload", "Keep mine"], 0),
                };
                ui.label("If you keep yours, you are asked again before a save replaces any of these.");
                if buttons(ui, &names)? == reload { Choice::Reload } else { Choice::Nothing }
            }
            Self::Conflict { files, then } => {
                ui.label("Saving would replace what another program has written in:");
                list(ui, files);
                ui.label("If you save over it, it is kept among the earlier versions.");
                match buttons(ui, &["Cancel", "Save over it", "Reload, losing my changes"])? {
                    0 => Choice::Nothing,
                    1 => Choice::SaveOver(then.clone()),
                    _ => Choice::Reload,
                }
            }
            Self::Backups { all, .. } if all.is_empty() => {
                ui.label("There are none yet. Each save keeps the version that it replaces.");
                buttons(ui, &["Close"]).map(|_| Choice::Nothing)?
            }
            Self::Backups { all, chosen, with_definitions } => {
                ui.label("Each save keeps the version that it replaces. Restoring one can be undone.");
                ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show(ui, |ui| {
                    for (place, backup) in all.iter().enumerate() {
                        let back = if place == 0 { "The version before".into() } else { format!("{} back", place + 1) };
                        ui.selectable_value(chosen, place, format!("{back}, replaced {}", age(backup.replaced_at())));
                    }
                });
                ui.checkbox(with_definitions, "Also the player, weapons, enemies and pickups as they were then");
                match buttons(ui, &["Restore", "Cancel"])? {
                    0 => Choice::Restore { backup: all[*chosen], with_definitions: *with_definitions },
                    _ => Choice::Nothing,
                }
            }
            Self::Move { from, to, error } => {
                let label =
                    ui.label(format!("The new path of {from}. Every level, prefab and definition will follow."));
                let field = ui.add(TextEdit::singleline(to).desired_width(f32::INFINITY)).labelled_by(label.id);
                if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
                error.iter().for_each(|error| _ = ui.colored_label(theme::ERROR, error));
                match buttons(ui, &["Move", "Cancel"])? {
                    0 => Choice::Move(from.clone(), to.trim().into()),
                    _ => Choice::Nothing,
                }
            }
        })
    }
}
