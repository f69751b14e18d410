//! The built programs from outside: their size, their memory, and the time to their first frame.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::Command,
    thread::sleep,
    time::Duration,
};

use ridgeline_tests::{
    programs::{editor, json, succeed},
    virtual_screen::{ChildProcess, VirtualScreen},
};

use crate::{
    fixture::{Fixture, number},
    measurement::{Measurement, milliseconds},
};

/// A row of the screen, read from the file in which the X server keeps it.
struct Scanline {
    file: File,
    offset: u64,
}

impl Scanline {
    /// Starts the screen too.
    fn with_screen(fixture: &Fixture) -> (VirtualScreen, Self) {
        const ROW: u64 = 560;
        let screen = VirtualScreen::new(&["-fbdir", fixture.home.path("").to_str().unwrap()]);
        let mut file = File::open(fixture.home.path("Xvfb_screen0")).unwrap();
        let mut header = [[0; 4]; 20];
        file.read_exact(header.as_flattened_mut()).unwrap();
        let [length, row_length, colours] = [0, 12, 19].map(|field| u64::from(u32::from_be_bytes(header[field])));
        (screen, Self { file, offset: length + colours * 12 + ROW * row_length })
    }

    fn read(&mut self) -> Vec<[u8; 4]> {
        let mut pixels = vec![[0; 4]; 1600];
        self.file.seek(SeekFrom::Start(self.offset)).unwrap();
        self.file.read_exact(pixels.as_flattened_mut()).unwrap();
        pixels
    }

    /// Milliseconds from `cause` until half of the row has changed, and shows more than a loading screen's one colour.
    /// A window's frame alone is far less.
    fn time_change(&mut self, cause: impl FnOnce()) -> f64 {
        let before = self.read();
        milliseconds(|| {
            cause();
            let colours = |now: &[[u8; 4]]| now.iter().collect::<BTreeSet<_>>().len();
            let changed = |now: &[[u8; 4]]| now.iter().zip(&before).filter(|(a, b)| a[..3] != b[..3]).count();
            let seen = (0..30_000).any(|_| {
                sleep(Duration::from_millis(2));
                let now = self.read();
                changed(&now) > before.len() / 2 && colours(&now) > 16
            });
            assert!(seen, "nothing was drawn");
        })
    }
}

pub(crate) fn start(fixture: &Fixture) -> Vec<Measurement> {
    let (game, peer) = (fixture.game(), fixture.peer("frame", &[]));
    let (screen, mut scanline) = Scanline::with_screen(fixture);
    let mut play = || play_game(fixture, &screen, &mut scanline, game, "Scene");
    // As for the peer, the shader cache is warm.
    if !fixture.home.path("data").exists() {
        play();
    }
    let (first_frame, memory) = play();
    let play_start = press_play(fixture, &screen, &mut scanline);
    let their_first_frame = number(&peer["first_frame_ms"]);
    vec![
        Measurement { name: "first_frame", ours: first_frame, peer: their_first_frame, unit: "ms" },
        Measurement { name: "memory", ours: memory, peer: number(&peer["peak_rss_mb"]), unit: "MiB" },
        Measurement { name: "play_start", ours: play_start, peer: their_first_frame, unit: "ms" },
    ]
}

/// The time to its first frame, and its peak memory after running about and turning right round.
fn play_game(fixture: &Fixture, screen: &VirtualScreen, row: &mut Scanline, game: &Path, title: &str) -> (f64, f64) {
    let (mut command, mut running) = (fixture.home.command(game), None);
    let data = PathBuf::from(succeed(fixture.home.command(game).arg("--folder")).trim());
    let _ = fs::remove_dir_all(&data);
    fs::create_dir_all(&data).unwrap();
    fs::write(data.join("options.ron"), "(quality: Medium)").unwrap();
    let first_frame = row.time_change(|| running = Some(ChildProcess::start(screen.attach(&mut command))));
    screen.wait_for_title(title);
    screen.input("key Return sleep 0.5 key Return sleep 1 key Return sleep 1 key space sleep 1 keydown w keydown shift sleep 3 keydown Left sleep 3");
    screen.input("keyup Left keyup shift keyup w");
    assert!(data.join("saves/checkpoint.save").exists(), "the game did not begin");
    let peak = ridgeline_test_support::peak_kilobytes(running.as_ref().unwrap().0.id());
    (first_frame, f64::from(peak.unwrap()) / 1024.0)
}

/// Against the limits that are set for it, there being no peer.
pub(crate) fn demo(fixture: &Fixture) -> Vec<Measurement> {
    let exported =
        json(&fixture.home.succeed(&["export", fixture.demo().to_str().unwrap(), "--out", "shipped", "--json"]));
    let (screen, mut scanline) = Scanline::with_screen(fixture);
    let game = exported["executable"].as_str().unwrap();
    let (_, memory) = play_game(fixture, &screen, &mut scanline, Path::new(game), "The Long Signal");
    vec![
        Measurement { name: "demo_size", ours: number(&exported["bytes"]) / 1e6, peer: 30.0, unit: "MB" },
        Measurement { name: "demo_memory", ours: memory, peer: 300.0, unit: "MiB" },
    ]
}

fn press_play(fixture: &Fixture, screen: &VirtualScreen, scanline: &mut Scanline) -> f64 {
    let _running = screen.start(fixture.home.command(editor()).arg(&fixture.project), "scene - Scene - Ridgeline");
    screen.input("sleep 3");
    screen.wait_until_still();
    let took = scanline.time_change(|| _ = screen.xdotool(&["key", "--delay", "0", "F5"]));
    screen.wait_for_title("scene - Scene (playing) - Ridgeline");
    took
}

pub(crate) fn binary(fixture: &Fixture) -> Vec<Measurement> {
    let megabytes = |file: &Path| file.metadata().unwrap().len() as f64 / 1e6;
    let peer = megabytes(Path::new(succeed(Command::new("which").arg("godot3-runner")).trim()));
    vec![Measurement { name: "binary", ours: megabytes(fixture.game()), peer, unit: "MB" }]
}
