//! Each thing that can go wrong in a browser is put in words, and loses no save.

use ridgeline_formats::{
    images::Image,
    player::{
        save::LevelEntry,
        save_slots::{ResumePoint, SaveLabel, SaveSlot, SavedGame},
    },
};
use serde_json::json;

use super::{
    browser::Browser,
    player::{StoredFiles, first_level, shows_hud, shows_menu, shows_title},
    site::{DEMO, Fault, Site},
};
use crate::programs::{difference, is_sky, pixel_fraction};

/// A notice darkens the level behind it, as the title does not.
fn shows_notice(image: &Image) -> bool {
    shows_menu(image) && pixel_fraction(image, [0.0, 0.3], is_sky) < 0.08
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn no_chinese_character_is_taken_for_the_empty_box() {
    let mut browser = Browser::new(&["--disable-3d-apis", "--accept-lang=zh-CN"]);
    let site = Site::new(&[]);
    browser.open(&site.address);
    browser.wait_for_text("这个浏览器不支持");
    let characters: String = ('一'..='龥').chain(['\u{379}']).collect();
    let missing = browser.evaluate(&format!(
        "import('./runtime/fonts.js').then(({{ GlyphCanvas }}) => {{
            const glyphs = new GlyphCanvas('zh-Hans', 16, 1);
            return [...'{characters}'].filter((it) => !glyphs.has(it)).join('');
        }})"
    ));
    assert_eq!(missing, "\u{379}", "only the one that Unicode has not assigned");
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn a_game_that_cannot_start_says_why_in_the_players_language() {
    let mut browser = Browser::new(&["--disable-3d-apis", "--accept-lang=de-AT"]);
    let site = Site::new(&[]);
    browser.open(&site.address);
    browser.wait_for_text("weil WebGL 2 fehlt");
    browser.open(&format!("file://{}/index.html", DEMO.display()));
    browser.wait_for_text("It must be put on a website");

    let mut browser = Browser::new(&[]);
    let slow = Site::new(&[("level-1.pack", Fault::Held)]);
    browser.open(&slow.address);
    browser.wait_until("document.querySelector('progress')?.value > 0.3");
    browser.wait_for_screenshot("the loading bar", |it| {
        pixel_fraction(it, [0.85, 0.95], |it| it == [255, 176, 46]) > 0.05
    });
    for fault in
        [("input.js", Fault::Missing), (".zlib", Fault::Missing), (".zlib", Fault::Damaged), ("1.pack", Fault::Damaged)]
    {
        let site = Site::new(&[fault]);
        browser.open(&site.address);
        browser.wait_for_text("could not be downloaded");
    }
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn a_level_that_fails_to_arrive_is_fetched_again_and_the_save_for_it_is_kept() {
    let (site, mut browser) = (Site::new(&[("level-2.pack", Fault::Missing)]), Browser::new(&[]));
    browser.open(&site.address);
    browser.wait_for_screenshot("the title", shows_title);
    let (files, label) = (StoredFiles::default(), SaveLabel { level: "red_gorge".into(), ..SaveLabel::default() });
    let game = SavedGame { label, resume: ResumePoint::Start(LevelEntry::default()) };
    SaveSlot::Quick.write(&files, &game, None).unwrap();
    browser.store_files(&files);
    browser.open(&site.address);
    browser.wait_for_screenshot("the title again", shows_title);
    browser.press("Enter");
    let notice = browser.wait_for_screenshot("the notice", shows_notice);
    site.traffic.lock().unwrap().faults.clear();
    ["Enter", "Enter"].into_iter().for_each(|key| browser.press(key));
    let is_red_rock = |[red, green, blue]: [i32; 3]| red > green + 20 && green > blue;
    let rock = |image: &Image| pixel_fraction(image, [0.3, 1.0], is_red_rock);
    browser.wait_for_screenshot("the gorge's briefing", |now| shows_menu(now) && rock(now) > rock(&notice) + 0.15);
    assert_eq!(SaveSlot::Quick.read(&browser.stored_files()), Ok(game));
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn full_storage_and_a_lost_context_leave_the_last_save() {
    let (site, mut browser, world) = (Site::new(&[]), Browser::new(&[]), first_level());
    browser.open(&site.address);
    browser.start_new_game();
    browser.quick_save(&world);
    let saved = SaveSlot::Quick.read(&browser.stored_files());
    browser.evaluate("IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }");
    browser.press("F2");
    browser.wait_for_screenshot("the notice", shows_notice);
    browser.evaluate(
        "document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()",
    );
    browser.wait_for_text("The graphics driver stopped drawing it");
    assert_eq!(SaveSlot::Quick.read(&browser.stored_files()), saved);
    assert_eq!(browser.evaluate("document.querySelector('button').innerText"), json!("Reload the page"));
}

#[test]
#[ignore = "needs Chromium and the web runtime"]
fn with_storage_blocked_the_player_is_told_and_can_play_and_save_for_this_visit() {
    let (site, mut browser) = (Site::new(&[]), Browser::new(&[]));
    browser.inject(
        "Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('', 'SecurityError'); } })",
    );
    browser.open(&site.address);
    browser.wait_for_screenshot("the warning", shows_notice);
    browser.press("Enter");
    browser.start_new_game();
    browser.press("F2");
    let notice = browser.wait_for_screenshot("the notice", shows_notice);
    ["Enter", "F9"].into_iter().for_each(|key| browser.press(key));
    browser.wait_for_screenshot("the loaded game", |now| shows_hud(now) && difference(&notice, now) > 0.3);
}
