//! Sends a language's table out as CSV, and takes it back.

use ridgeline_editor_core::languages::{self, CsvImport, GameText, GameTexts};
use ridgeline_formats::{Result, io::source::read_file};

use crate::base::{modals::file_task::refuse_to_replace, prelude::*};

fn texts(document: &Document) -> Result<Vec<GameText>> {
    let mut texts = GameTexts::default();
    texts.set_level(document.level_name(), document.level());
    texts.list(document.project(), &*document.source())
}

pub(crate) fn export_dialog(document: &Document, tag: String) -> Box<dyn Dialog> {
    let label = "A CSV file, for a translator to fill in with any spreadsheet.";
    let prompt = PathPrompt {
        title: "Export translations",
        label,
        button: "Export",
        browse: Browse::NewFile("translations.csv"),
    };
    let (suggestion, snapshot) = (beside_project(document, &format!("{tag}.csv")), document.snapshot());
    prompt.running(suggestion, TaskInfo::EXPORT, move |file, _, disk| {
        // It may be the one that a translator has filled in.
        refuse_to_replace(&file)?;
        let (csv, _) =
            snapshot.prepare(|document| languages::to_csv(&languages::read(document), &tag, &texts(document)?));
        store::replace(disk, &file, &csv?).map(|()| TaskOutput::wrote(file))
    })
}

pub(crate) fn import_dialog() -> Box<dyn Dialog> {
    let label = "A CSV file that was exported here. Its empty cells change nothing.";
    let prompt = PathPrompt { title: "Import translations", label, button: "Import", browse: Browse::File };
    prompt.running(PathBuf::new(), TaskInfo::IMPORT, |file, _, _| {
        let bytes = read_file(&file)?;
        Ok(TaskOutput::Continue(Box::new(move |document| import_task(document, file, bytes))))
    })
}

fn import_task(document: &Document, file: PathBuf, bytes: Vec<u8>) -> FileTask {
    FileTask::edit(TaskInfo::IMPORT, document.snapshot(), move |document| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let CsvImport { tags, changed, warnings } = languages::import_csv(document, &texts(document)?, &name, &bytes)?;
        Ok(move |editor: &mut EditorContext| {
            let summary = format!("Imported {} for {}", counted(changed, "translation"), tags.join(", "));
            warnings.iter().for_each(|warning| editor.messages.warn(warning));
            match warnings.len() {
                0 => editor.messages.info(summary),
                count => editor.messages.warn(format!("{summary}, with {} in Messages", counted(count, "warning"))),
            }
            tags.into_iter().take(1).for_each(|tag| editor.actions.push(GameAction::ShowLanguage(tag)));
        })
    })
}
