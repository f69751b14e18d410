//! Shaders are compiled behind the loading screen, and never during play.
//!
//! Mesa keeps a file for each thing that it compiles, be it a program or a variant that it makes at a draw.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
    thread::sleep,
    time::Duration,
};

use ridgeline_formats::{
    assets::Assets,
    images::Image,
    io::{pack::Pack, source::Source},
    player::{
        replay::Replay,
        save_slots::{ResumePoint, SaveLabel, SaveSlot, SavedGame},
        storage::PlayerFolder,
    },
    project::{Colour, Level, Project},
};
use ridgeline_sim::{ReplayRecorder, State, TICKS_PER_SECOND, World};

use crate::{
    programs::{TestHome, difference, editor, is_grass, json, pixel_fraction, succeed},
    save_and_load::shows_landscape,
    virtual_screen::{VirtualScreen, wait_for},
};

/// Ticks between the fights that are visited.
const SPACING: u32 = 20 * TICKS_PER_SECOND;

fn files_in(folder: &Path) -> usize {
    let count = |path: PathBuf| if path.is_dir() { files_in(&path) } else { 1 };
    fs::read_dir(folder).unwrap().flatten().map(|entry| count(entry.path())).sum()
}

/// Mesa writes its files on a thread of their own.
fn settled_count(folder: &Path) -> usize {
    wait_for("the driver to finish writing", || {
        let before = files_in(folder);
        sleep(Duration::from_secs(2));
        (files_in(folder) == before).then_some(before)
    })
}

/// Mesa puts a file in the folder `linked` for each program, even one that it has cached.
fn counting_programs(home: &TestHome, program: impl AsRef<Path>) -> Command {
    fs::create_dir(home.path("linked")).unwrap();
    let mut command = home.command(program.as_ref());
    command.env("MESA_SHADER_CAPTURE_PATH", home.path("linked"));
    command
}

/// The same, with an empty cache in the folder `compiled`.
fn with_cold_cache(home: &TestHome, program: impl AsRef<Path>) -> Command {
    let mut command = counting_programs(home, program);
    command.env("MESA_SHADER_CACHE_DIR", home.path("compiled"));
    command.env("MESA_DISK_CACHE_MULTI_FILE", "true").env("MESA_SHADER_CACHE_DISABLE", "false");
    command
}

fn fraction_in(image: &Image, band: [f32; 2], colour: Colour) -> f32 {
    pixel_fraction(image, band, |found| found == colour.map(i32::from))
}

/// A level, and moments of its stored win at which the player fires.
struct Fights {
    level: String,
    world: World,
    moments: Vec<State>,
}

impl Fights {
    fn new(project: &Project, pack: &Arc<Pack>, name: &str) -> Self {
        let (assets, path) = (Assets::new(pack.clone(), project.imports.clone()), Replay::nth_win_path(name, 0));
        let world = World::new(&Level::read(assets.source(), name).unwrap(), &project.definitions, &assets);
        let replay = Replay::read(&path, &pack.read(&path).unwrap()).unwrap();
        let (mut recorder, mut state) = ReplayRecorder::open(&world, &replay);
        let (mut moments, mut shots) = (Vec::<State>::new(), 0);
        while recorder.replay_step(&mut state, &world, &mut Vec::new()) {
            let has_fired = std::mem::replace(&mut shots, state.statistics().shots) != shots;
            if has_fired && moments.last().is_none_or(|last| state.tick() > last.tick() + SPACING) {
                moments.push(state.clone());
            }
        }
        assert!(moments.len() >= 3, "{name} has only {} fights", moments.len());
        // Latest first, so that playing on from one is never taken for having loaded the next.
        moments.reverse();
        Self { level: name.into(), world, moments }
    }

    fn write_quick_save(&self, saves: &Path, moment: &State) {
        let label = SaveLabel { level: self.level.clone(), ..SaveLabel::default() };
        let game = SavedGame { label, resume: ResumePoint::Moment(moment.to_save(&self.world)) };
        SaveSlot::Quick.write(&PlayerFolder::new(saves), &game, None).unwrap();
    }

    /// Loads the moment, fires two weapons while turning round, and saves.
    fn play(&self, screen: &VirtualScreen, saves: &Path, moment: &State) {
        wait_for("the fight to be played", || {
            self.write_quick_save(saves, moment);
            screen.input("key F9 keydown Left mousedown 1 sleep 1 click 4 sleep 1 mouseup 1 keyup Left key F5 sleep 1");
            let saved =
                SaveSlot::Quick.read(&PlayerFolder::new(saves)).ok().filter(|saved| saved.label.level == self.level)?;
            let ResumePoint::Moment(save) = saved.resume else { return None };
            let ticks = State::from_save(&self.world, &save).ok()?.tick().checked_sub(moment.tick())?;
            (TICKS_PER_SECOND / 2..SPACING).contains(&ticks).then_some(())
        });
    }
}

#[test]
fn the_demo_compiles_behind_its_loading_screen_and_nothing_in_its_fights() {
    let (home, screen) = (TestHome::new(), VirtualScreen::new(&[]));
    home.succeed(&["new", "demo", "--template", "demo"]);
    let exported = json(&home.succeed(&["export", "demo", "--out", "out", "--json"]));
    let game = exported["executable"].as_str().unwrap();
    let saves = PathBuf::from(succeed(home.command(game).arg("--folder")).trim());
    let pack = Arc::new(Pack::open(&home.path("out/game.pack")).unwrap());
    let project = Project::read(&*pack).unwrap();
    crate::stored_light::assert_every_lightmap_is_stored(&project, &pack);
    let [first, second] = [0, 1].map(|level| Fights::new(&project, &pack, &project.game.levels[level]));
    first.write_quick_save(&saves, &first.moments[0]);

    let (_running, theme) = (screen.start(&mut with_cold_cache(&home, game), &project.game.title), &project.game.theme);
    let is_loading = |image: &Image| fraction_in(image, [0.0, 0.7], theme.backdrop) > 0.99;
    let bar = |image: &Image| fraction_in(image, [0.88, 0.92], theme.accent);
    let early = screen.wait_for_screenshot("the progress bar", |image| is_loading(image) && bar(image) > 0.0);
    screen.wait_for_screenshot("the bar to grow", |image| is_loading(image) && bar(image) > bar(&early));
    screen.wait_for_screenshot("the title screen", |image| pixel_fraction(image, [0.5, 1.0], is_grass) > 0.02);
    let (compiled, linked) = (settled_count(&home.path("compiled")), files_in(&home.path("linked")));
    assert!((10..=24).contains(&linked) && compiled > linked, "{linked} programs, {compiled} files");

    screen.input("key Return");
    first.moments.iter().for_each(|moment| first.play(&screen, &saves, moment));
    assert_eq!((settled_count(&home.path("compiled")), files_in(&home.path("linked"))), (compiled, linked));

    second.write_quick_save(&saves, &second.moments[0]);
    screen.input("key F9");
    screen.wait_for_screenshot("the next level to be loading", is_loading);
    screen.wait_for_screenshot("the next level", |image| !is_loading(image));
    let compiled = settled_count(&home.path("compiled"));
    second.moments.iter().for_each(|moment| second.play(&screen, &saves, moment));
    assert_eq!(settled_count(&home.path("compiled")), compiled);
}

#[test]
fn the_editor_has_compiled_all_that_play_needs_by_the_time_that_it_shows_the_level() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    let _running = screen.start(counting_programs(&home, editor()).arg("game"), "valley - game - Ridgeline");
    screen.wait_for_screenshot("the landscape", |image| pixel_fraction(image, [0.4, 0.7], is_grass) > 0.2);
    let linked = settled_count(&home.path("linked"));
    screen.input("key F5");
    screen.wait_for_title("valley - game (playing) - Ridgeline");
    let at_start = screen.wait_for_screenshot("the game", shows_landscape);
    screen.input("mousedown 1 keydown Left");
    screen.wait_for_screenshot("the view to turn", |image| difference(&at_start, image) > 0.25);
    screen.input("mouseup 1 keyup Left");
    assert_eq!(files_in(&home.path("linked")), linked);
}
