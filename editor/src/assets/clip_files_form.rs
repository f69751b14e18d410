//! The files that a model takes clips from, and an offer of those that fit it.

use ridgeline_editor_core::game::{characters, clip_libraries::Rigs};

use crate::base::prelude::*;

#[derive(Default)]
pub(super) struct ClipFilesForm {
    /// The project's models when the search began.
    searched: Vec<AssetPath>,
    search: Option<Job<Rigs>>,
    rigs: Option<Rigs>,
}

impl ClipFilesForm {
    pub(super) fn offer(&mut self, ui: &mut Ui, editor: &mut EditorContext, path: &AssetPath, model: &Model) {
        if model.bones.is_empty() || model.has_only_clips() {
            return;
        }
        let document = &mut editor.session.document;
        if self.searched != editor.library.models {
            self.searched.clone_from(&editor.library.models);
            let (source, imports) = (document.source(), document.project().imports.clone());
            self.search = Some(Job::start(ui.ctx(), move |_| Rigs::load(&*source, &imports)));
        }
        if let Some(Poll::Ready(rigs)) = self.search.as_ref().map(Job::poll) {
            (self.rigs, self.search) = (rigs, None);
        }
        let has = document.project().imports.get(path).map_or(&[][..], |settings| &settings.clip_files);
        let files = self.rigs.as_ref().map(|rigs| rigs.clip_files_for(path, has)).unwrap_or_default();
        if files.is_empty() {
            return;
        }
        ui.label(format!("The clips of {} fit its skeleton.", characters::file_names(&files)));
        if ui.button(format!("{}  Use those clips", icon::PERSON_SIMPLE_RUN)).clicked() {
            document.step("Use clips", |edit| {
                edit.change_project(|source, project| characters::take_clips(source, project, path, &files))
            });
        }
    }

    pub(super) fn list(&self, ui: &mut Ui, files: &mut Vec<AssetPath>, path: &AssetPath, model: &Model) {
        if model.bones.is_empty() && files.is_empty() {
            return;
        }
        form::section(ui, "Clips from other files", |ui| {
            files.retain(|file| {
                let row = |ui: &mut Ui| {
                    let removed = icon_button(ui, icon::TRASH, &format!("Leave out {}", file.file_name())).clicked();
                    ui.add(Label::new(import::display_name(file)).truncate()).on_hover_text(&**file);
                    removed
                };
                !ui.horizontal(row).inner
            });
            let animated = self.rigs.iter().flat_map(Rigs::with_clips);
            let others: Vec<_> = animated.filter(|file| *file != path && !files.contains(file)).cloned().collect();
            let mut added = AssetPath::default();
            ui.add_enabled_ui(!others.is_empty(), |ui| form::asset(ui, "Add a file", &mut added, &others));
            files.extend(Some(added).filter(|file| !file.is_empty()));
        });
    }
}

/// Says which models play this one's clips.
pub(super) fn users(ui: &mut Ui, editor: &mut EditorContext, path: &AssetPath, model: &Model) {
    if model.has_only_clips() {
        ui.label(format!("This file has {} for a skeleton, and no model.", counted(model.clips.len(), "clip")));
    }
    let imports = &editor.session.document.project().imports;
    let users: Vec<_> = imports.iter().filter(|(_, it)| it.clip_files.contains(path)).map(|(user, _)| user).collect();
    if !users.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label("Its clips are played by");
            for user in users {
                let clicked = ui.link(import::display_name(user)).clicked();
                editor.actions.push_if(clicked, AssetAction::View(user.clone(), AssetKind::Model));
            }
        });
    } else if model.has_only_clips() {
        ui.weak("Import a character whose bones have the same names, and it will play them.");
    }
}
