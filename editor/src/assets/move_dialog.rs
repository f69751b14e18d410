//! Renames or moves an asset, and updates everything that refers to it.

use ridgeline_editor_core::assets::asset_move;
use ridgeline_formats::{import_settings::ImportTable, io::source::Source};

use crate::base::prelude::*;

pub(super) struct MoveDialog {
    from: AssetPath,
    to: String,
    error: Option<String>,
    source: Arc<dyn Source>,
    imports: ImportTable,
    level: String,
}

impl MoveDialog {
    pub(super) fn new(document: &Document, from: AssetPath) -> Self {
        let (source, imports) = (document.source(), document.project().imports.clone());
        Self { to: from.to_string(), from, error: None, source, imports, level: document.level_name().into() }
    }

    fn task(&self) -> FileTask {
        let (source, imports, level) = (self.source.clone(), self.imports.clone(), self.level.clone());
        let (from, to) = (self.from.clone(), self.to.trim().to_owned());
        FileTask::new(TaskInfo::new("Finding what refers to it", "Not moved"), move |_, _| {
            let planned = asset_move::plan(&source, &imports, &level, &from, &to)?;
            Ok(TaskOutput::apply(move |editor| {
                let (from, to) = (planned.from.clone(), planned.to.clone());
                planned.apply(&mut editor.session.document);
                editor.messages.info(format!("Moved to {to}. Its files follow when you save"));
                editor.actions.push(AssetAction::FollowMove(from, to));
            }))
        })
    }
}

impl Dialog for MoveDialog {
    fn title(&self) -> &'static str {
        "Rename or move an asset"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let label = ui.label(format!("The new path of {}. Every level, prefab and definition will follow.", self.from));
        let field = ui.add(TextEdit::singleline(&mut self.to).desired_width(f32::INFINITY)).labelled_by(label.id);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        }
        Some(if buttons(ui, &["Move", "Cancel"])? == 0 { Reply::Start(vec![self.task()]) } else { Reply::Close })
    }

    fn error_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.error)
    }
}
