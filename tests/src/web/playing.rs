//! The demo is played, embedded and verified.

use std::{fs, process::Command};

use ridgeline_formats::{
    images::Image,
    player::{
        options::{Options, QualityLevel},
        replay::Replay,
    },
};
use ridgeline_sim::verify;

use super::{
    browser::Browser,
    player::{IS_LOCKED, MIDDLE, StoredFiles, first_level, shows_hud, shows_menu, shows_title},
    site::{DEMO, Fault, Site, export},
};
use crate::{
    programs::{difference, editor, is_grass, pixel_fraction},
    virtual_screen::wait_for,
};

/// Keeps the loudest sample that has gone to each ear, and stands in for a gamepad.
const PROBES: &str = "
    window.loudest = [0, 0];
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) {
            const ears = connect.call(this, new ChannelSplitterNode(this.context));
            for (const ear of [0, 1]) {
                const [meter, samples] = [new AnalyserNode(this.context), new Float32Array(2048)];
                connect.call(ears, meter, ear);
                setInterval(() => {
                    meter.getFloatTimeDomainData(samples);
                    if (this.context.state === 'running') loudest[ear] = Math.max(loudest[ear], ...samples);
                }, 40);
            }
        }
        return connect.apply(this, arguments);
    };
    window.pad = { index: 0, mapping: 'standard', axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
    navigator.getGamepads = () => [null, pad];";

const SOUND_ON_THE_RIGHT: &str = "import('./runtime/sound.js').then(({ Speakers, toBuffer }) => {
    const tone = Float32Array.from({ length: 1_000_000 }, (_, frame) => Math.sin(frame / 10) / 5);
    new Speakers(20000).play(toBuffer(tone, tone, 22050), 0, 1, 0.85, 1);
})";

/// A tenth of a second of rain on the left, over and over.
const RAIN_IN_A_HALL: &str = "import('./runtime/sound.js').then(({ Speakers, toBuffer, silence }) => {
    silence();
    const [speakers, noise] = [new Speakers(20000), Float32Array.from({ length: 2205 }, () => Math.random() - 0.5)];
    speakers.setReverb(0.45, 1, 0);
    const rain = speakers.repeat(toBuffer(noise, noise, 22050), 3, 1);
    rain.moveTo(1, -1, 0);
    setTimeout(() => Object.assign(window, { rain, loudest: [0, 0] }), 500);
})";

/// The fraction that differs of the skyline, where nothing moves and no message is shown. It is scaled down, since the
/// game may lower its resolution.
fn view_difference(a: &Image, b: &Image) -> f32 {
    let band =
        |image: &Image| Image::from_fn(320, 40, |x, y| image.pixels[((y + 48) * image.width + x + 190) as usize]);
    difference(&band(a).resized(80, 10), &band(b).resized(80, 10))
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn the_demo_is_started_turned_fired_saved_and_continued_after_a_reload() {
    let (site, mut browser, world) = (Site::new(&[]), Browser::new(&[]), first_level());
    browser.inject(PROBES);
    browser.open(&site.address);
    browser.wait_for_screenshot("the title", shows_title);
    browser.move_mouse(MIDDLE);
    browser.start_new_game();
    browser.wait_until(IS_LOCKED);
    browser.wait_until("loudest[0] > 0.02 && loudest[1] > 0.02");
    let (ahead, start) = (browser.screenshot(), browser.quick_save(&world));

    // At 0.06 degrees a count.
    (1..=5).for_each(|step| browser.move_mouse([MIDDLE[0] - 50 * step, MIDDLE[1]]));
    let turned = browser.screenshot();
    assert!(view_difference(&ahead, &turned) > 0.3);
    browser.click([MIDDLE[0] - 250, MIDDLE[1]]);
    let saved = browser.quick_save(&world);
    let turn = (saved.player(&world).yaw - start.player(&world).yaw).rem_euclid(360.0);
    assert!((turn - 15.0).abs() < 0.1, "{turn}");
    assert_eq!((start.statistics().shots, saved.statistics().shots), (0, 1));

    browser.evaluate("document.exitPointerLock()");
    browser.wait_for_screenshot("the pause menu", shows_menu);
    ["ArrowUp", "ArrowUp", "Enter"].into_iter().for_each(|key| browser.press(key));
    let file = browser.folder.path().join("downloads/millbrook.replay");
    let replay = Replay::read("the download", &wait_for("the replay", || fs::read(&file).ok())).unwrap();
    assert_eq!(verify(&world, &replay).unwrap().statistics().shots, 1);

    browser.open(&site.address);
    browser.wait_for_screenshot("the title again", shows_title);
    browser.press("Enter");
    browser.wait_for_screenshot("the saved view", |now| shows_hud(now) && view_difference(&turned, now) < 0.05);
    let continued = browser.quick_save(&world);
    assert!(continued.player(&world).yaw == saved.player(&world).yaw && continued.inventory() == saved.inventory());

    let press_f5 = "dispatchEvent(new KeyboardEvent('keydown', { code: 'F5', cancelable: true }))";
    assert_eq!(browser.evaluate(press_f5), false, "a habit from the desktop must not reload the page");
    browser.evaluate("pad.axes[2] = 1");
    browser.wait_for_screenshot("the pad to turn", |now| view_difference(&turned, now) > 0.3);
    browser.evaluate("pad.axes[2] = 0; Object.defineProperty(document, 'hidden', { value: true, configurable: true })");
    browser.evaluate("document.dispatchEvent(new Event('visibilitychange')); delete document.hidden");
    browser.wait_for_screenshot("a hidden tab to pause", shows_menu);
    browser.press("F11");
    browser.wait_until("document.fullscreenElement !== null");

    assert_eq!(browser.complaints, [""; 0]);
    let elsewhere = browser.requests.iter().filter(|url| !url.starts_with(&site.address) && !url.starts_with("blob:"));
    assert_eq!(Vec::from_iter(elsewhere), [""; 0]);
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn the_title_shows_in_an_iframe_after_a_small_download_and_in_the_systems_language() {
    let site = Site::new(&[("level-2.pack", Fault::Held)]);
    let mut browser = Browser::new(&["--accept-lang=zh-CN"]);
    browser.open(&site.embedding_page());
    let chinese = browser.wait_for_screenshot("the title", shows_title);
    let sent = site.traffic.lock().unwrap().bytes_sent;
    assert!(sent <= 8_000_000, "{sent}");
    // With the page's scripts still in it.
    let gzipped = Command::new("gzip").arg("--stdout").arg(editor().with_file_name("ridgeline-runtime.wasm")).output();
    assert!((1_000_000..=3_500_000).contains(&gzipped.unwrap().stdout.len()));
    assert!(fs::read_to_string(DEMO.join("NOTICES.txt")).unwrap().contains("\nwasm-bindgen "));

    // The title's five characters have dense strokes in the middle, where blanks or empty boxes would have none.
    let is_inked =
        |image: &Image, x: u32, y: u32| image.pixels[(y * image.width + x) as usize][..3].iter().all(|&it| it > 200);
    let has_strokes =
        |image: &Image, left: u32| (0..100).filter(|at| is_inked(image, left + at % 10, 81 + at / 10)).count() > 12;
    browser.wait_for_screenshot("the Chinese title", |image| (0..5).all(|index| has_strokes(image, 65 + 34 * index)));
    browser.move_mouse([600, 20]);
    browser.click([600, 20]);
    browser.press("Enter");
    browser.wait_for_screenshot("a key to reach the iframe", |now| difference(&chinese, now) > 0.3);
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn the_highest_qualitys_shadows_agree_with_the_baked_ones_and_cause_no_webgl_error() {
    let (site, mut browser) = (Site::new(&[]), Browser::new(&[]));
    browser.open(&site.address);
    let plain = browser.wait_for_screenshot("the title", shows_title);
    let files = StoredFiles::default();
    Options { quality: QualityLevel::Highest, ..Options::default() }.write(&files).unwrap();
    browser.store_files(&files);
    browser.open(&site.address);
    let shaded = browser.wait_for_screenshot("the title again", shows_title);
    let sunlit = |image| pixel_fraction(image, [0.6, 1.0], |colour| colour[0] + colour[1] > 220);
    // The lower quality has only baked shadows, so this fails if either kind leaves the village too bright or too dark.
    assert!(
        (sunlit(&shaded) / sunlit(&plain) - 1.0).abs() < 0.15 && pixel_fraction(&shaded, [0.5, 1.0], is_grass) > 0.05
    );
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn runs_that_were_recorded_natively_verify_and_a_damaged_pack_does_not() {
    let (site, mut browser) = (Site::new(&[]), Browser::new(&["--disable-3d-apis"]));
    browser.open(&format!("{}index.html?verify", site.address));
    browser.wait_until("/^(verified|failed)/.test(document.title)");
    assert_eq!(browser.evaluate("document.title"), "verified");
    browser.wait_for_text("chain of wins: millbrook, red_gorge, wardens_peak, the ending");

    // This page is silent, so one sound can be heard by itself.
    browser.click(MIDDLE);
    browser.evaluate(&format!("{PROBES}; {SOUND_ON_THE_RIGHT}"));
    browser.wait_until("loudest[1] > 0.1 && loudest[0] > 0 && loudest[0] < loudest[1] / 3");
    browser.evaluate(RAIN_IN_A_HALL);
    browser.wait_until("window.rain?.hasEnded === false && loudest[0] > 0.1 && loudest[1] < loudest[0] / 3");

    let damaged = Site::new(&[("level-3.pack", Fault::Damaged)]);
    browser.open(&format!("{}?verify", damaged.address));
    browser.wait_until("document.title.startsWith('failed: data/level-3.pack') && document.title.includes('damaged')");
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn behaviours_and_scripts_play_the_same_as_they_did_natively() {
    let (site, mut browser) = (Site::of(export("gallery"), &[]), Browser::new(&["--disable-3d-apis"]));
    browser.open(&format!("{}?verify", site.address));
    browser.wait_until("/^(verified|failed)/.test(document.title)");
    assert_eq!(browser.evaluate("document.title"), "verified");
    browser.wait_for_text("chain of wins: behaviours, scripts, lights, the ending");
}
