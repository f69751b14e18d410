//! The game in a real window: leaving it and coming back, its sound device, and how it fails.

use std::{
    fs::{self, File},
    io::Read,
    path::PathBuf,
    process::{Command, Stdio},
    sync::mpsc,
    time::Duration,
};

use ridgeline_formats::player::{replay::Replay, save_slots::SaveSlot};

use ridgeline_formats::player::storage::PlayerFolder;

use crate::{
    programs::{TestHome, difference, editor, succeed},
    save_and_load::shows_landscape,
    virtual_screen::{VirtualScreen, wait_for},
    wayland_screen::WaylandScreen,
};

/// An export of the blank project.
struct Game {
    home: TestHome,
    data: PathBuf,
}

impl Game {
    fn export() -> Self {
        let home = TestHome::with_project();
        home.succeed(&["export", "game", "--out", "out"]);
        let data = succeed(home.command(home.path("out/game")).arg("--folder")).trim().into();
        Self { home, data }
    }

    /// As a click starts it, with no terminal.
    fn command(&self) -> Command {
        let mut command = self.home.command(self.home.path("out/game"));
        command.stderr(Stdio::null());
        command
    }

    /// Enter goes on through the menus, and only in play does F5 save.
    fn play(&self, screen: &VirtualScreen) {
        let saved = || fs::read(self.data.join(SaveSlot::Quick.file_name())).ok();
        let before = saved();
        wait_for("a quick save", || {
            screen.input("key Return sleep 0.5 key F5 sleep 0.5");
            (saved() != before).then_some(())
        });
    }

    /// A pause writes it.
    fn replay_longer_than(&self, ticks: usize) -> Replay {
        let read = || Replay::read("last.replay", &fs::read(self.data.join("last.replay")).ok()?).ok();
        wait_for("the game to pause", || read().filter(|replay| replay.commands.len() > ticks))
    }

    fn log(&self, name: &str) -> String {
        fs::read_to_string(self.data.join(name)).unwrap_or_default()
    }

    /// `leave_and_return` lets go of the S key while it is away.
    fn assert_pauses_and_lets_go(&self, screen: &VirtualScreen, leave_and_return: impl FnOnce()) {
        self.play(screen);
        let at_start = screen.screenshot();
        screen.input("keydown s");
        screen.wait_for_screenshot("the view to move", |moved| difference(&at_start, moved) > 0.1);
        leave_and_return();
        let walked = self.replay_longer_than(0).commands;
        assert!(walked.last().unwrap().forward < 0);
        self.play(screen);
        screen.input("key Escape");
        let resumed = self.replay_longer_than(walked.len()).commands;
        assert!(resumed[walked.len()..].iter().all(|command| command.forward == 0));
    }
}

fn active_window(screen: &VirtualScreen) -> String {
    screen.xdotool(&["getactivewindow"]).unwrap()
}

fn wait_for_grab(screen: &VirtualScreen) {
    wait_for("the mouse to be grabbed", || {
        screen.xdotool(&["mousemove", "0", "0", "getmouselocation"]).filter(|place| !place.starts_with("x:0 y:0 "))
    });
}

#[test]
fn a_minimised_game_pauses_lets_go_of_keys_and_grabs_the_mouse_again() {
    let (game, screen) = (Game::export(), VirtualScreen::new(&[]));
    let _running = screen.start(&mut game.command(), "game");
    let window = active_window(&screen);
    game.assert_pauses_and_lets_go(&screen, || {
        screen.input(&format!("windowminimize --sync {window}"));
        game.replay_longer_than(0);
        screen.input(&format!("keyup s windowactivate --sync {window}"));
    });
    screen.input("key Return");
    wait_for_grab(&screen);
}

#[test]
fn a_game_that_was_hidden_on_wayland_comes_back_paused_with_no_key_held() {
    let (game, screen) = (Game::export(), WaylandScreen::new([1400, 860], 1));
    let _running = screen.start(&mut game.command());
    game.assert_pauses_and_lets_go(&screen.outer, || {
        screen.hide_windows();
        screen.outer.input("keyup s");
        screen.show_windows();
    });
}

#[test]
fn play_in_the_editor_pauses_when_minimised_and_leaves_no_threads_behind() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    let running = screen.start(home.command(editor()).arg("game"), "valley - game - Ridgeline");
    let threads = |prefix: &str| {
        let tasks = fs::read_dir(format!("/proc/{}/task", running.0.id())).unwrap().flatten();
        tasks.filter(|task| fs::read_to_string(task.path().join("comm")).is_ok_and(|it| it.starts_with(prefix))).count()
    };
    let press_f5 = |title| {
        screen.input("key F5");
        screen.wait_for_title(title);
    };
    screen.wait_until_still();
    for _ in 0..2 {
        press_f5("valley - game (playing) - Ridgeline");
        press_f5("valley - game - Ridgeline");
    }
    wait_for("the audio threads to end", || (threads("audio") == 0).then_some(()));
    press_f5("valley - game (playing) - Ridgeline");
    screen.wait_for_screenshot("the game", shows_landscape);
    assert!(threads("gilrs") <= 1 && threads("gamepads") <= 1);

    let window = active_window(&screen);
    screen.input(&format!("windowminimize --sync {window} sleep 1 windowactivate --sync {window}"));
    // Only a paused game is still.
    screen.wait_until_still();
    screen.input("key Return");
    wait_for_grab(&screen);
}

#[test]
fn the_mouse_turns_as_far_on_a_dense_screen() {
    let (game, screen) = (Game::export(), VirtualScreen::new(&[]));
    let _running = screen.start(game.command().env("WINIT_X11_SCALE_FACTOR", "2"), "game");
    screen.move_mouse([0.5, 0.2]);
    game.play(&screen);
    let before = screen.screenshot();
    screen.input("mousemove_relative -- -200 0 mousemove_relative -- -300 0");
    screen.wait_for_screenshot("the view to turn", |turned| difference(&before, turned) > 0.1);
    game.play(&screen);
    screen.input("key Escape");
    let commands = game.replay_longer_than(0).commands;
    let turned = (commands.last().unwrap().yaw_degrees() - commands[0].yaw_degrees()).rem_euclid(360.0);
    assert!((turned - 30.0).abs() < 0.1, "{turned}");
}

#[test]
fn music_is_heard_from_a_device_that_comes_after_the_start_and_stops_while_minimised() {
    let (game, screen) = (Game::export(), VirtualScreen::new(&[]));
    let (settings, speaker) = (game.home.path(".asoundrc"), game.home.path("speaker"));
    fs::write(&settings, "pcm.!default { type hw card 31 }").unwrap();
    let _running = screen.start(&mut game.command(), "game");
    let window = active_window(&screen);
    screen.screenshot();

    succeed(Command::new("mkfifo").arg(&speaker));
    fs::write(&settings, format!("pcm.!default {{ type file slave.pcm null file {speaker:?} }}")).unwrap();
    let (sender, heard) = mpsc::channel();
    std::thread::spawn(move || {
        // A tenth of a second at a time, which sets the device's pace.
        let (mut speaker, mut samples) = (File::open(speaker).unwrap(), vec![0; 4800 * 8]);
        while speaker.read_exact(&mut samples).is_ok() {
            let is_loud = |sample: &[u8; 4]| f32::from_ne_bytes(*sample).abs() > 0.001;
            let _ = sender.send(samples.as_chunks().0.iter().any(is_loud));
            std::thread::sleep(Duration::from_millis(100));
        }
    });
    let wait_to_hear = |what, loud| {
        let mut run = 0;
        wait_for(what, || {
            heard.try_iter().for_each(|is_loud| run = if is_loud == loud { run + 1 } else { 0 });
            (run >= 10).then_some(())
        })
    };
    wait_to_hear("music", true);
    screen.input(&format!("windowminimize --sync {window}"));
    wait_to_hear("silence", false);
    screen.input(&format!("windowactivate --sync {window}"));
    wait_to_hear("the music again", true);
}

#[test]
fn a_game_that_loses_its_window_says_so_and_keeps_its_saves_replay_and_log() {
    let (game, screen) = (Game::export(), VirtualScreen::new(&[]));
    let running = screen.start(game.command().env("force_gl_renderer", "llvmpipe 9000"), "game");
    game.play(&screen);
    // This destroys it, without asking.
    screen.input(&format!("windowclose {}", active_window(&screen)));
    screen.wait_for_title("The game has stopped");
    drop(running);
    let log = game.log("game.log");
    assert!(log.contains("\nGPU: llvmpipe 9000") && log.contains(" Mesa ") && log.trim().lines().count() > 5, "{log}");
    assert!(SaveSlot::Quick.read(&PlayerFolder::new(&game.data)).is_ok());
    game.replay_longer_than(0);

    let glsl_too_old = [("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "150")];
    let _running = screen.start(game.command().envs(glsl_too_old), "game");
    wait_for("the refused shader in the log", || game.log("game.log").contains("shader: ").then_some(()));
    assert_eq!(game.log("game.previous.log"), log);
}

#[test]
fn with_no_opengl_at_all_the_player_still_gets_a_message() {
    let (game, screen) = (Game::export(), VirtualScreen::new(&["-extension", "GLX"]));
    let mut command = game.command();
    let mut running = screen.start(command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"), "The game can't start");
    assert!(game.log("game.log").contains("OpenGL 3.3 is needed"));
    // On a busy machine, a key that is sent as the dialog opens can be lost.
    let ended = wait_for("the game to end", || {
        screen.input("key alt+F4");
        running.0.try_wait().unwrap()
    });
    assert_eq!(ended.code(), Some(1));
}
