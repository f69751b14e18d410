//! Headless Chromium, driven through the DevTools protocol on a pipe.

use std::{
    io::{BufRead, BufReader, Write},
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::{ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use ridgeline_formats::images::Image;
use serde_json::{Value, json};

use crate::virtual_screen::{ChildProcess, shows_render_error, wait_for};

/// Small, since every pixel is drawn by the processor.
pub(super) const SIZE: [u32; 2] = [640, 360];
const FLAGS: &str = "--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader \
    --no-first-run --disable-quic --disable-background-networking --disable-component-update --disable-sync";
const TIMEOUT: Duration = Duration::from_secs(180);

pub(super) struct Browser {
    process: ChildProcess,
    commands: ChildStdin,
    messages: Receiver<Value>,
    last_id: u64,
    session: Option<Value>,
    has_navigated: bool,
    /// All that the page or the browser has warned of, such as a WebGL error.
    pub complaints: Vec<String>,
    /// The address of each request.
    pub requests: Vec<String>,
    pub folder: tempfile::TempDir,
}

impl Browser {
    /// `CHROMIUM` names the program, if that is not `chromium`.
    pub(super) fn new(flags: &[&str]) -> Self {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("sh"));
        // It reads the protocol from its third file, and writes to its fourth.
        command.args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"]);
        command.args(FLAGS.split_whitespace()).args(flags).arg(format!("--user-data-dir={}", folder.path().display()));
        command.args((folder.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        command.env("HOME", folder.path()).env_remove("DISPLAY").process_group(0);
        let mut process = ChildProcess::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let (commands, output) = (process.0.stdin.take().unwrap(), BufReader::new(process.0.stdout.take().unwrap()));
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            output
                .split(0)
                .map_while(Result::ok)
                .try_for_each(|text| sender.send(serde_json::from_slice(&text).ok()?).ok())
        });
        let mut browser = Self {
            process,
            commands,
            messages,
            last_id: 0,
            session: None,
            has_navigated: false,
            complaints: vec![],
            requests: vec![],
            folder,
        };
        let downloads = browser.folder.path().join("downloads");
        browser.call("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": downloads}));
        let page = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let session =
            browser.call("Target.attachToTarget", json!({"targetId": page, "flatten": true}))["sessionId"].take();
        browser.session = Some(session);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let screen = json!({"width": SIZE[0], "height": SIZE[1], "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser
    }

    pub(super) fn call(&mut self, method: &str, parameters: Value) -> Value {
        // For a moment after a navigation, Chromium has no page to ask.
        let is_ready = |answer: &Value| answer["error"]["message"] != "Not attached to an active page";
        let mut answer = wait_for("the new page", || Some(self.ask(method, &parameters)).filter(is_ready));
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].take()
    }

    fn ask(&mut self, method: &str, parameters: &Value) -> Value {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        write!(self.commands, "{command}\0").unwrap();
        loop {
            let message =
                self.messages.recv_timeout(TIMEOUT).unwrap_or_else(|_| panic!("Chromium did not answer {method}"));
            let event = &message["params"];
            match message["method"].as_str() {
                None if message["id"] == self.last_id => return message,
                Some("Page.frameNavigated") => self.has_navigated = true,
                Some("Network.requestWillBeSent") => {
                    self.requests.push(event["request"]["url"].as_str().unwrap().into())
                }
                Some("Runtime.consoleAPICalled" | "Runtime.exceptionThrown") => self.complaints.push(event.to_string()),
                // Reading a save's thumbnail back is slow, as it says.
                Some("Log.entryAdded") if !event.to_string().contains("due to ReadPixels") => {
                    self.complaints.push(event["entry"]["text"].to_string());
                }
                _ => {}
            }
        }
    }

    pub(super) fn evaluate(&mut self, script: &str) -> Value {
        let mut answer =
            self.call("Runtime.evaluate", json!({"expression": script, "awaitPromise": true, "returnByValue": true}));
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].take()
    }

    /// It runs in each page that is opened from now on, before the page's own scripts.
    pub(super) fn inject(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    pub(super) fn open(&mut self, address: &str) {
        self.has_navigated = false;
        self.call("Page.navigate", json!({"url": address}));
        // Any call takes the events that have come.
        wait_for(address, || {
            (!self.call("Browser.getVersion", json!({})).is_null() && self.has_navigated).then_some(())
        });
    }

    pub(super) fn wait_until(&mut self, condition: &str) {
        wait_for(condition, || (self.evaluate(condition) == true).then_some(()));
    }

    pub(super) fn wait_for_text(&mut self, text: &str) {
        self.wait_until(&format!("document.body?.innerText.includes({})", json!(text)));
    }

    /// Waits until the game has taken the input so far.
    pub(super) fn next_frames(&mut self) {
        self.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    /// By the name of its place, such as `KeyW`.
    pub(super) fn press(&mut self, code: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "code": code, "key": code}));
        }
        self.next_frames();
    }

    pub(super) fn move_mouse(&mut self, [x, y]: [i32; 2]) {
        self.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}));
        self.next_frames();
    }

    pub(super) fn click(&mut self, [x, y]: [i32; 2]) {
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
        self.next_frames();
    }

    /// `RIDGELINE_SCREENSHOT` names a file for the latest.
    pub(super) fn screenshot(&mut self) -> Image {
        let png = self.call("Page.captureScreenshot", json!({"optimizeForSpeed": true}))["data"].take();
        let png = BASE64_STANDARD.decode(png.as_str().unwrap()).unwrap();
        std::env::var_os("RIDGELINE_SCREENSHOT").into_iter().for_each(|file| std::fs::write(file, &png).unwrap());
        let image = Image::read("the screenshot", &png).unwrap();
        assert!(!shows_render_error(&image), "the page shows a render error: {:?}", self.complaints);
        image
    }

    pub(super) fn wait_for_screenshot(&mut self, what: &str, test: impl Fn(&Image) -> bool) -> Image {
        wait_for(what, || Some(self.screenshot()).filter(&test))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Its helpers would outlive it for a while, and keep drawing.
        let _ = Command::new("sh").args(["-c", &format!("kill -9 -{}", self.process.0.id())]).status();
    }
}
