//! Weston, nested in a virtual screen. xdotool's input and screenshots reach its windows, but their titles don't.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use crate::virtual_screen::{ChildProcess, VirtualScreen, wait_for};

const SETTINGS: &str = "[core]
idle-time=0
[shell]
num-workspaces=2
panel-position=none
startup-animation=none
background-color=0xffff00ff
";
const SOCKET: &str = "wayland-test";

pub struct WaylandScreen {
    _compositor: ChildProcess,
    /// Its active window is the whole Wayland desktop, whose background is magenta.
    pub outer: VirtualScreen,
    socket: PathBuf,
    folder: tempfile::TempDir,
}

impl WaylandScreen {
    /// `size` is in points, and `size` times `scale` must fit in 1600 by 900.
    pub fn new([width, height]: [u32; 2], scale: u32) -> Self {
        let (outer, folder) = (VirtualScreen::new(&[]), tempfile::tempdir().unwrap());
        let (settings, socket) = (folder.path().join("weston.ini"), folder.path().join(SOCKET));
        fs::write(&settings, SETTINGS).unwrap();
        let mut weston = Command::new("weston");
        weston.args(["--backend=x11-backend.so", &format!("--socket={SOCKET}")]);
        weston.args([format!("--width={width}"), format!("--height={height}"), format!("--scale={scale}")]);
        weston.arg(format!("--config={}", settings.display())).env_remove("WAYLAND_DISPLAY");
        weston.env("XDG_RUNTIME_DIR", folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let compositor = outer.start(&mut weston, "Weston Compositor - screen0");
        wait_for("Weston's socket", || socket.exists().then_some(()));
        // Weston adds up the pointer's motions, and may miss where it was at the start. The corner stops both.
        [[0.99, 0.99], [0.0, 0.0]].into_iter().for_each(|corner| outer.move_mouse(corner));
        Self { _compositor: compositor, outer, socket, folder }
    }

    pub fn start(&self, command: &mut Command) -> ChildProcess {
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", &self.socket).env("XDG_RUNTIME_DIR", self.folder.path());
        ChildProcess::start(command)
    }

    /// Goes to the other workspace, so that the windows get no frame callbacks, as when they are minimised.
    pub fn hide_windows(&self) {
        self.outer.input("keydown super sleep 0.3 key Down sleep 0.3 keyup super");
    }

    pub fn show_windows(&self) {
        self.outer.input("keydown super sleep 0.3 key Up sleep 0.3 keyup super");
    }
}
