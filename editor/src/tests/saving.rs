//! The editor during a save, on a disk that blocks until the test lets it go on.

use std::{
    fs, io,
    panic::AssertUnwindSafe,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    harness::*,
    project::{add_zone, level_file, restart},
};

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Succeed,
    Fail,
    Panic,
}

/// Stops with the level's files half moved into place.
#[derive(Default)]
struct HeldDisk {
    is_reached: AtomicBool,
    outcome: OnceLock<Outcome>,
}

impl HeldDisk {
    fn release(&self, outcome: Outcome) {
        self.outcome.get_or_init(|| outcome);
    }
}

impl Disk for HeldDisk {
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        RealDisk.write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        RealDisk.rename(from, to)?;
        let is_level = to.ends_with("level.ron") && !to.iter().any(|folder| folder == ".backups");
        if !is_level || self.is_reached.swap(true, Relaxed) {
            return Ok(());
        }
        match self.outcome.wait() {
            Outcome::Succeed => Ok(()),
            Outcome::Fail => RealDisk.rename(to, from).and(Err(io::Error::other("the drive is gone"))),
            Outcome::Panic => panic!("a fault"),
        }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        RealDisk.remove(path)
    }

    fn make_executable(&self, path: &Path) -> io::Result<()> {
        RealDisk.make_executable(path)
    }
}

/// Lets the save end if the test fails first, since the editor waits for it.
struct Held(Arc<HeldDisk>);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.release(Outcome::Succeed);
    }
}

impl Held {
    /// Makes an edit and begins to save it.
    fn save(app: &mut TestEditor) -> (Self, Level) {
        let (disk, edited) = (Arc::<HeldDisk>::default(), add_zone(app));
        app.app().saver.disk = disk.clone();
        press(app, CTRL, Key::S);
        app.wait_until(|_| disk.is_reached.load(Relaxed));
        (Self(disk), edited)
    }

    fn end(self, app: &mut TestEditor, outcome: Outcome) {
        self.0.release(outcome);
        app.settle();
    }
}

/// Doesn't wait for the save.
fn press(app: &mut TestEditor, modifiers: Modifiers, key: Key) {
    app.harness.key_press_modifiers(modifiers, key);
    app.harness.run_steps(3);
}

fn perform(app: &mut TestEditor, action: impl Into<Action>) {
    app.editor().actions.push(action);
    app.harness.run_steps(3);
}

fn on_disk(app: &TestEditor) -> Level {
    Document::open(&app.path("Game"), None, &RealDisk).unwrap().level().clone()
}

#[test]
fn editing_goes_on_during_a_save_and_the_status_bar_tells_the_truth() {
    let mut app = TestEditor::new();
    let (held, saved) = Held::save(&mut app);
    let later = add_zone(&mut app);
    // Long enough to look for changes on disk.
    app.harness.run_steps(90);
    assert!(app.shows("Saving…") && !app.app().modals.has_dialog());
    held.end(&mut app, Outcome::Succeed);
    app.harness.run_steps(90);
    assert!(!app.shows("Saving…") && !app.shows("Saved") && app.shows("Not saved") && !app.app().modals.has_dialog());
    assert!(on_disk(&app) == saved && *app.level() == later);
    app.press(CTRL, Key::Z);
    assert!(app.shows("Saved") && !app.shows("Not saved"));
}

#[test]
fn a_second_save_follows_the_first() {
    let mut app = TestEditor::new();
    let (held, _) = Held::save(&mut app);
    let later = add_zone(&mut app);
    press(&mut app, CTRL, Key::S);
    held.end(&mut app, Outcome::Succeed);
    assert!(on_disk(&app) == later && app.shows("Saved") && !app.document().has_unsaved_changes());
}

#[test]
fn closing_waits_for_the_save_and_asks_only_about_later_edits() {
    let mut app = TestEditor::new();
    let (held, _) = Held::save(&mut app);
    add_zone(&mut app);
    press(&mut app, CTRL, Key::Q);
    assert!(app.shows("Waiting for the save"));
    held.end(&mut app, Outcome::Succeed);
    assert!(app.shows("Save your changes?"));
    app.click("Cancel");

    let (held, _) = Held::save(&mut app);
    perform(&mut app, Action::CloseProject);
    press(&mut app, NONE, Key::Escape);
    held.end(&mut app, Outcome::Succeed);
    assert!(app.shows("Saved"), "closing was cancelled, and the save was not");

    let (held, saved) = Held::save(&mut app);
    perform(&mut app, Action::CloseProject);
    assert!(app.app().workspace.is_some());
    held.end(&mut app, Outcome::Succeed);
    assert!(app.app().workspace.is_none() && on_disk(&app) == saved);
}

#[test]
fn opening_a_level_and_renaming_one_wait_for_the_save() {
    let mut app = TestEditor::new();
    let (name, (held, saved)) = (app.document().level_name().to_owned(), Held::save(&mut app));
    perform(&mut app, ProjectAction::OpenLevel(name.clone()));
    assert_eq!(app.document().history().1, 1);
    held.end(&mut app, Outcome::Succeed);
    assert!(app.document().history().1 == 0 && *app.level() == saved);

    let (file, (held, saved)) = (level_file(&mut app), Held::save(&mut app));
    perform(&mut app, GameAction::Edit(FileEdit::RenameLevel { from: name.clone(), to: "pass".into() }));
    assert_eq!(app.document().level_name(), name);
    held.end(&mut app, Outcome::Succeed);
    app.press(CTRL, Key::S);
    assert!(level_file(&mut app).ends_with("pass/level.ron") && !file.exists() && on_disk(&app) == saved);
}

#[test]
fn an_export_waits_for_the_save_and_includes_later_edits() {
    let mut app = TestEditor::new();
    let (held, _) = Held::save(&mut app);
    let later = add_zone(&mut app);
    press(&mut app, CTRL, Key::E);
    press(&mut app, NONE, Key::Enter);
    assert!(app.shows("Waiting for the save"));
    held.0.release(Outcome::Succeed);
    app.wait_until(|app| !app.document().is_saving());
    assert!(!app.document().has_unsaved_changes() && app.app().modals.has_task());
    app.settle();
    assert!(on_disk(&app) == later);
}

#[test]
fn a_save_that_fails_or_panics_keeps_the_level_open_and_can_be_made_again() {
    for (outcome, cause) in [(Outcome::Fail, "the drive is gone"), (Outcome::Panic, "internal error")] {
        let mut app = TestEditor::new();
        let (held, edited) = Held::save(&mut app);
        perform(&mut app, Action::CloseProject);
        held.end(&mut app, outcome);
        assert!(app.shows("Your changes are still here") && app.shows(cause) && app.document().has_unsaved_changes());
        app.click("Close");
        app.press(CTRL, Key::S);
        assert!(on_disk(&app) == edited && !app.document().has_unsaved_changes());
    }
}

#[test]
fn a_panic_during_a_save_lets_it_end_and_copies_the_later_edits() {
    let mut app = TestEditor::new();
    restart(&mut app);
    let (held, saved) = Held::save(&mut app);
    let later = add_zone(&mut app);
    let running = app.harness.state_mut().take();
    let fault = move || {
        let _running = running;
        let _released_first = held;
        panic!("a fault");
    };
    assert!(std::panic::catch_unwind(AssertUnwindSafe(fault)).is_err());
    assert!(!app.path("Game/.ridgeline-pending").exists() && on_disk(&app) == saved);
    restart(&mut app);
    app.click("Recover");
    app.press(CTRL, Key::S);
    assert!(on_disk(&app) == later);
}

#[test]
fn a_read_only_file_is_named_and_an_export_that_needed_the_save_is_not_made() {
    let mut app = TestEditor::new();
    let (file, before) = (level_file(&mut app), on_disk(&app));
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    add_zone(&mut app);
    app.press(CTRL, Key::E);
    app.press(NONE, Key::Enter);
    assert!(app.shows("level.ron: this file is read-only") && !app.shows("Not exported") && on_disk(&app) == before);
    assert_eq!(app.editor().messages.lines().count(), 2);
}
