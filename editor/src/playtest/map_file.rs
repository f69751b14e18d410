//! Saves a playtest's map as a PNG.

use crate::base::{modals::file_task::refuse_to_replace, prelude::*};

pub(super) fn save_dialog(document: &Document, map: Image) -> Box<dyn Dialog> {
    let browse = Browse::NewFile("playtest.png");
    let prompt = PathPrompt { title: "Save the playtest's map", label: "A new .png file.", button: "Save", browse };
    let info = TaskInfo::new("Saving", "The picture was not saved");
    prompt.running(beside_project(document, "playtest.png"), info, move |file, _, disk| {
        refuse_to_replace(&file)?;
        if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Error::new(file.display(), "the name must end in .png"));
        }
        store::replace(disk, &file, &map.to_png()?)?;
        Ok(TaskOutput::wrote(file))
    })
}
