//! What a player does in the browser, and what can be seen of the game from outside it.

use std::{collections::BTreeMap, sync::Arc};

use ridgeline_formats::{
    Result,
    assets::Assets,
    images::Image,
    io::pack::Pack,
    player::{
        save_slots::{ResumePoint, SaveSlot},
        storage::PlayerStorage,
    },
    project::{Level, Project},
};
use ridgeline_sim::{State, World};
use serde_json::json;

use super::{browser::Browser, site::DEMO};
use crate::{
    programs::{is_sky, pixel_fraction},
    virtual_screen::wait_for,
};

pub(super) const MIDDLE: [i32; 2] = [320, 180];
pub(super) const IS_LOCKED: &str = "document.pointerLockElement !== null";
const ACCENT: [i32; 3] = [255, 176, 46];
/// Gives the game's store of files.
const OPEN_STORE: &str =
    "const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const database = await done(indexedDB.open(JSON.parse(document.querySelector('#site').textContent).storage));
    const store = database.transaction('files', 'readwrite').objectStore('files');";

/// By the bar behind its chosen row. A loading bar is lower down.
pub(super) fn shows_menu(image: &Image) -> bool {
    pixel_fraction(image, [0.15, 0.84], |colour| colour == ACCENT) > 0.015
}

pub(super) fn shows_title(image: &Image) -> bool {
    shows_menu(image) && pixel_fraction(image, [0.0, 0.3], is_sky) > 0.1
}

/// By the red heart beside the player's health.
pub(super) fn shows_hud(image: &Image) -> bool {
    !shows_menu(image) && pixel_fraction(image, [0.86, 0.93], |[red, green, _]| red > 200 && green < 80) > 0.002
}

pub(super) fn first_level() -> World {
    let pack = Arc::new(Pack::open(&DEMO.join("data/level-1.pack")).unwrap());
    let (project, level) = (Project::read(&*pack).unwrap(), Level::read(&*pack, "millbrook").unwrap());
    World::new(&level, &project.definitions, &Assets::new(pack, project.imports.clone()))
}

/// A copy of what the browser has stored.
#[derive(Default)]
pub(super) struct StoredFiles(pub std::cell::RefCell<BTreeMap<String, Vec<u8>>>);

impl PlayerStorage for StoredFiles {
    fn read(&self, name: &str) -> Option<Result<Vec<u8>>> {
        self.0.borrow().get(name).cloned().map(Ok)
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.0.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn describe(&self, name: &str) -> String {
        name.into()
    }
}

impl Browser {
    pub(super) fn stored_files(&mut self) -> StoredFiles {
        let read = "const [names, files] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
            return Object.fromEntries(names.map((name, index) => [name, [...files[index]]]));";
        StoredFiles(
            serde_json::from_value(self.evaluate(&format!("(async () => {{ {OPEN_STORE} {read} }})()"))).unwrap(),
        )
    }

    /// The game finds them when it is next opened.
    pub(super) fn store_files(&mut self, files: &StoredFiles) {
        let write = "store.put(new Uint8Array(bytes), name); await new Promise((resolve) => store.transaction.oncomplete = resolve);";
        let all = json!(*files.0.borrow());
        self.evaluate(&format!(
            "(async () => {{ {OPEN_STORE} for (const [name, bytes] of Object.entries({all})) {write} }})()"
        ));
    }

    /// From the title, past the briefing and the opening fly-through.
    pub(super) fn start_new_game(&mut self) {
        self.wait_for_screenshot("the title", shows_title);
        wait_for("the game", || {
            self.press("Space");
            shows_hud(&self.screenshot()).then_some(())
        });
    }

    pub(super) fn quick_save(&mut self, world: &World) -> State {
        let saved_at = |browser: &mut Self| SaveSlot::Quick.read(&browser.stored_files()).ok();
        let before = saved_at(self);
        self.press("F2");
        let saved = wait_for("the quick save", || saved_at(self).filter(|saved| Some(saved) != before.as_ref()));
        let ResumePoint::Moment(save) = saved.resume else { panic!("a quick save holds a moment") };
        State::from_save(world, &save).unwrap()
    }
}
