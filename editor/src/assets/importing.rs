//! Imports a file or a pack as one undo step, and asks before it replaces an earlier version.

use ridgeline_editor_core::assets::importing;
use ridgeline_formats::{import_settings::ImportTable, io::source::Source};
use ridgeline_import::{Incoming, OnChange, PreparedImport};

use crate::base::prelude::*;

const MAX_LISTED_FILES: usize = 8;

/// The project, as a task that imports into it needs it.
#[derive(Clone)]
pub(crate) struct Importer {
    project: Arc<dyn Source>,
    imports: Arc<ImportTable>,
}

impl Importer {
    pub(crate) fn new(document: &Document) -> Self {
        Self { project: document.source(), imports: document.project().imports.clone().into() }
    }

    pub(crate) fn task(self, file: PathBuf) -> FileTask {
        FileTask::new(TaskInfo::IMPORT, move |progress, _| {
            let incoming = ridgeline_import::read(&file, &progress.reporter())?;
            let replaces = incoming.replaces(&*self.project, &self.imports);
            if replaces.is_empty() {
                return Ok(self.finish(incoming, OnChange::KeepBoth));
            }
            let name = file.file_name().unwrap_or_default().display().to_string();
            Ok(TaskOutput::Show(Box::new(ReplaceDialog { importer: self, incoming: Some(incoming), name, replaces })))
        })
    }

    fn finish(&self, incoming: Incoming, on_change: OnChange) -> TaskOutput {
        let imported = incoming.prepare(&*self.project, &self.imports, on_change);
        TaskOutput::apply(move |editor| add(editor, imported))
    }
}

fn add(editor: &mut EditorContext, mut imported: PreparedImport) {
    let name = imported.pack.clone().unwrap_or(imported.path.clone());
    let (step, done) = if imported.replaced.is_empty() { ("Import", "Imported") } else { ("Replace", "Replaced") };
    editor.session.document.step(&format!("{step} {}", name.file_name()), |edit| importing::add(edit, &mut imported));
    editor.refresh();
    let PreparedImport { path, kind, pack, assets, notes, warnings, refused, .. } = imported;
    let count = pack.map(|_| format!(", with {}", counted(assets.len(), "asset"))).unwrap_or_default();
    editor.messages.info(std::iter::once(format!("{done} {name}{count}")).chain(notes).collect::<Vec<_>>().join(". "));
    warnings.iter().for_each(|warning| editor.messages.warn(warning));
    refused.iter().for_each(|error| editor.messages.error(error));
    editor.actions.push(AssetAction::Reveal(path, kind));
    editor.actions.push_if(!refused.is_empty(), AssetAction::ListRefused(refused));
}

struct ReplaceDialog {
    importer: Importer,
    incoming: Option<Incoming>,
    name: String,
    replaces: Vec<String>,
}

impl Dialog for ReplaceDialog {
    fn title(&self) -> &'static str {
        "Replace the earlier version?"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.label(format!("The project has a version of {} already. These files differ:", self.name));
        self.replaces.iter().take(MAX_LISTED_FILES).for_each(|path| _ = ui.monospace(path));
        if self.replaces.len() > MAX_LISTED_FILES {
            ui.weak(format!("and {} more", self.replaces.len() - MAX_LISTED_FILES));
        }
        ui.label("If you replace them, what is placed follows, and your import settings stay. You can undo it.");
        let on_change = match buttons(ui, &["Replace", "Keep both", "Cancel"])? {
            0 => OnChange::Replace,
            1 => OnChange::KeepBoth,
            _ => return Some(Reply::Close),
        };
        let (importer, incoming) = (self.importer.clone(), self.incoming.take()?);
        Some(Reply::Start(vec![FileTask::new(TaskInfo::IMPORT, move |_, _| Ok(importer.finish(incoming, on_change)))]))
    }

    fn holds_tasks(&self) -> bool {
        true
    }
}
