//! A virtual X11 screen with a window manager, and a mouse and keyboard for it. For Wayland, see `wayland_screen`.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use ridgeline_formats::images::Image;
use ridgeline_runtime::render::ERROR_BANNER_COLOUR;

use crate::programs::{difference, pixel_fraction};

/// Only a test that has failed waits this long.
const TIMEOUT: Duration = Duration::from_secs(180);

/// Stopped when it is dropped, so that a failed test leaves nothing running.
pub struct ChildProcess(pub Child);

impl Drop for ChildProcess {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl ChildProcess {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs it")))
    }

    pub fn expect_success(mut self) {
        assert!(wait_for("the program to end", || self.0.try_wait().unwrap()).success());
    }
}

pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        sleep(Duration::from_millis(200));
    }
}

pub fn shows_render_error(image: &Image) -> bool {
    let banner = ERROR_BANNER_COLOUR.to_array().map(i32::from);
    pixel_fraction(image, [0.0, 1.0], |colour| colour == banner[..3]) > 0.005
}

pub struct VirtualScreen {
    display: String,
    _manager: ChildProcess,
    _server: ChildProcess,
}

impl VirtualScreen {
    /// `options` go to the X server.
    pub fn new(options: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x900x24"]).args(options);
        let mut server = ChildProcess::start(server.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut manager = Command::new("openbox");
        let manager = ChildProcess::start(manager.env("DISPLAY", &display).stdout(Stdio::null()).stderr(Stdio::null()));
        let screen = Self { display, _manager: manager, _server: server };
        wait_for("the window manager", || screen.xdotool(&["get_num_desktops"]));
        screen
    }

    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display)
    }

    pub fn start(&self, command: &mut Command, title: &str) -> ChildProcess {
        let running = ChildProcess::start(self.attach(command));
        self.wait_for_title(title);
        running
    }

    pub fn xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.attach(&mut Command::new("xdotool")).args(arguments).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    /// Runs xdotool commands, then leaves time for a slow frame.
    pub fn input(&self, commands: &str) {
        self.xdotool(&commands.split(' ').collect::<Vec<_>>()).unwrap_or_else(|| panic!("xdotool {commands} failed"));
        sleep(Duration::from_millis(400));
    }

    pub fn enter_text(&self, text: &str) {
        self.input("key ctrl+a");
        self.xdotool(&["type", "--", text]).unwrap();
        self.wait_until_still();
        self.input("key Return");
    }

    /// Points at a place in the window, from (0, 0) at its top left to (1, 1).
    pub fn move_mouse(&self, [x, y]: [f32; 2]) {
        let geometry = self.xdotool(&["getactivewindow", "getwindowgeometry", "--shell"]).unwrap();
        let value = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<u32>().ok()).unwrap();
        let [x, y] = [x * value("WIDTH=") as f32, y * value("HEIGHT=") as f32].map(f32::round);
        self.input(&format!("mousemove --window {} {x} {y}", value("WINDOW=")));
    }

    pub fn drag(&self, places: &[[f32; 2]]) {
        self.move_mouse(places[0]);
        self.input("mousedown 1");
        places.iter().for_each(|&place| self.move_mouse(place));
        self.input("mouseup 1");
    }

    pub fn wait_for_title(&self, title: &str) {
        let active_title = || self.xdotool(&["getactivewindow", "getwindowname"]);
        wait_for(&format!("the title {title}"), || active_title().filter(|found| found == title));
    }

    /// Fails the test if the window says that it can't draw the level.
    pub fn screenshot(&self) -> Image {
        let image = self.unchecked_screenshot();
        assert!(!shows_render_error(&image), "the window shows a render error, such as a refused shader");
        image
    }

    pub fn unchecked_screenshot(&self) -> Image {
        // A new window is active a moment before it can be seen.
        wait_for("a screenshot", || {
            let window = self.xdotool(&["getactivewindow"])?;
            let output =
                self.attach(&mut Command::new("import")).args(["-silent", "-window", &window, "bmp3:-"]).output();
            Image::read("the screenshot", &output.unwrap().stdout).ok()
        })
    }

    pub fn wait_for_screenshot(&self, what: &str, test: impl Fn(&Image) -> bool) -> Image {
        wait_for(what, || Some(self.screenshot()).filter(&test))
    }

    /// Still but for a blinking caret.
    pub fn wait_until_still(&self) -> Image {
        let mut last = self.screenshot();
        wait_for("the window to stop changing", || {
            sleep(Duration::from_millis(400));
            let before = std::mem::replace(&mut last, self.screenshot());
            // A new window may still be growing to fill the screen.
            let is_same_size = (before.width, before.height) == (last.width, last.height);
            (is_same_size && difference(&before, &last) < 0.0002).then_some(before)
        })
    }
}
