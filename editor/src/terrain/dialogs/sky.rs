//! Imports a sky and puts it over the level, as one undo step.

use ridgeline_import::PreparedImport;

use crate::base::prelude::*;

pub(crate) fn import_dialog(document: &Document) -> Box<dyn Dialog> {
    let (label, project) =
        ("A panorama, a cross, a strip, or any one of six faces that lie together.", document.source());
    let prompt = PathPrompt { title: "Import a sky", label, button: "Import", browse: Browse::File };
    prompt.running(PathBuf::new(), TaskInfo::IMPORT, move |file, _, _| {
        let imported = ridgeline_import::prepare_as(&file, &*project, Some(AssetKind::Sky))?;
        if imported.kind != AssetKind::Sky {
            return Err(Error::new(file.display(), "a sky must be an image, such as a PNG, JPEG, HDR or EXR"));
        }
        Ok(TaskOutput::apply(move |editor| add_sky(editor, imported)))
    })
}

fn add_sky(editor: &mut EditorContext, PreparedImport { path, files, .. }: PreparedImport) {
    let document = &mut editor.session.document;
    let mut settings = LevelSettings::of(document.level());
    settings.environment.sky = Some(path.clone());
    document.step(&format!("Import {}", path.file_name()), |edit| {
        edit.add_files(files);
        edit.set_settings(settings);
    });
    editor.messages.info(format!("Imported {path}"));
    editor.actions.push(Action::ShowPanel(Tab::Viewport));
    editor.actions.push(Action::ShowPanel(Tab::Sky));
}
