//! The editor's real window on X11 and Wayland: closing, keyboards, the pointer, small and dense screens, and files.

use std::{fs, process::Command};

use glam::Vec3;
use ridgeline_editor_core::document::autosave::RecoveryFile;
use ridgeline_formats::{
    images::Image,
    io::source::FolderSource,
    project::{Level, object::Object},
};

use crate::{
    programs::{TestHome, difference, editor, is_grass, pixel_fraction, succeed},
    virtual_screen::{ChildProcess, VirtualScreen, wait_for},
    wayland_screen::WaylandScreen,
};

const SAVED: &str = "valley - game - Ridgeline";
const UNSAVED: &str = "*valley - game - Ridgeline";
/// A place in the window where the level shows bare ground.
const GROUND: [f32; 2] = [0.45, 0.55];
/// Rows of the outliner, in pixels: the player's start, and something of which there can be copies.
const START: [u32; 2] = [80, 100];
const PROP: [u32; 2] = [80, 200];
const WAYLAND_TITLE_BAR: u32 = 35;

/// It can't reach the desktop portal of whoever runs the tests.
fn command(home: &TestHome) -> Command {
    let mut command = home.command(editor());
    command.arg("game").env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command
}

fn wait_for_level(screen: &VirtualScreen) -> Image {
    screen.wait_for_screenshot("the level", |image| pixel_fraction(image, [0.3, 0.7], is_grass) > 0.1);
    screen.wait_until_still()
}

fn start(screen: &VirtualScreen, command: &mut Command) -> ChildProcess {
    let running = screen.start(command, SAVED);
    wait_for_level(screen);
    running
}

/// In pixels from the window's top left corner.
fn click(screen: &VirtualScreen, [x, y]: [u32; 2]) {
    let window = screen.xdotool(&["getactivewindow"]).unwrap();
    screen.input(&format!("mousemove --window {window} {x} {y} click 1"));
}

fn select(screen: &VirtualScreen, row: [u32; 2]) {
    let before = screen.wait_until_still();
    click(screen, row);
    screen.wait_for_screenshot("the selection", |after| difference(&before, after) > 0.005);
    screen.wait_until_still();
}

fn saved_level(home: &TestHome) -> Level {
    Level::read(&FolderSource::new(home.path("game")), "valley").unwrap()
}

fn save_edit(screen: &VirtualScreen, home: &TestHome) -> Level {
    screen.wait_for_title(UNSAVED);
    // By the place of S, which is the same in every layout here.
    screen.input("key ctrl+39");
    screen.wait_for_title(SAVED);
    saved_level(home)
}

fn newest(level: &Level) -> Object {
    level.objects.values().next_back().unwrap().clone()
}

fn recovered_level(home: &TestHome) -> Level {
    RecoveryFile::all(&home.path("data/ridgeline/recovery"))[0].open().unwrap().level().clone()
}

fn terminate(running: ChildProcess) {
    succeed(Command::new("sh").args(["-c", &format!("kill {}", running.0.id())]));
    running.expect_success();
}

/// Two edits, of which the second comes too soon after the first for autosave.
fn duplicate_and_delete_all(screen: &VirtualScreen) {
    select(screen, PROP);
    screen.input("key ctrl+d");
    screen.wait_for_title(UNSAVED);
    let before = screen.wait_until_still();
    screen.input("key ctrl+a key Delete");
    screen.wait_for_screenshot("an empty level", |after| difference(&before, after) > 0.01);
}

#[test]
fn closing_a_minimised_editor_brings_it_back_to_ask() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    let running = start(&screen, &mut command(&home));
    screen.input("key ctrl+a key Delete");
    screen.wait_for_title(UNSAVED);
    let window = screen.xdotool(&["getactivewindow"]).unwrap();
    screen.input(&format!("windowminimize --sync {window}"));
    succeed(screen.attach(Command::new("wmctrl").args(["-i", "-c", &window])));
    screen.wait_for_title(UNSAVED);
    screen.wait_until_still();
    screen.input("key Return");
    running.expect_success();
    assert!(saved_level(&home).objects.is_empty());
}

#[test]
fn the_last_edit_is_kept_when_the_display_is_lost() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    let mut running = start(&screen, &mut command(&home));
    duplicate_and_delete_all(&screen);
    drop(screen);
    wait_for("the editor to end", || running.0.try_wait().unwrap());
    assert!(recovered_level(&home).objects.is_empty());
}

#[test]
fn keys_work_on_french_german_and_russian_keyboards() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    let use_layout = |name| {
        screen.wait_until_still();
        succeed(screen.attach(Command::new("setxkbmap").arg(name)));
        screen.input("key shift");
    };
    let _running = start(&screen, &mut command(&home));
    let first = |level: &Level| level.objects.values().next().unwrap().clone();
    let blank = saved_level(&home);
    select(&screen, START);

    // Keys are given by their X11 codes, and so by place. Shift with 59 is the French full stop.
    use_layout("fr");
    screen.input("key shift+59");
    assert_ne!(first(&save_edit(&screen, &home)).rotation, first(&blank).rotation);
    use_layout("ru");
    screen.input("key ctrl+52");
    assert!(save_edit(&screen, &home) == blank);
    // AltGr with 9 is the German closing bracket, which doubles the grid and so a nudge.
    use_layout("de");
    screen.input("keydown 108 key 18 keyup 108 key Prior");
    let on_the_grid = first(&save_edit(&screen, &home)).position;
    screen.input("key Prior");
    assert_eq!(first(&save_edit(&screen, &home)).position, on_the_grid + Vec3::Y);

    // What is pasted lands under the pointer, and so shows how the camera has moved. 38 is a US keyboard's A.
    use_layout("fr");
    select(&screen, PROP);
    screen.move_mouse(GROUND);
    screen.input("key ctrl+c sleep 1 key ctrl+v");
    let before = newest(&save_edit(&screen, &home)).position;
    let still = screen.wait_until_still();
    screen.input("mousedown 3 keydown 38");
    screen.wait_for_screenshot("the camera to fly", |image| difference(&still, image) > 0.05);
    screen.input("keyup 38 mouseup 3 key ctrl+v");
    let leftwards = glam::Quat::from_rotation_y(first(&blank).rotation.y.to_radians()) * Vec3::NEG_X;
    assert!((newest(&save_edit(&screen, &home)).position - before).dot(leftwards) > 0.4);
}

#[test]
fn looking_around_goes_on_past_the_screens_edge_and_puts_the_pointer_back() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    let _running = start(&screen, &mut command(&home));
    screen.move_mouse(GROUND);
    let (pointer, before) = (screen.xdotool(&["getmouselocation"]), screen.wait_until_still());
    // A full turn is 1800 counts.
    screen.input("mousedown 3 mousemove_relative 20 0");
    screen.wait_for_screenshot("the first step", |image| difference(&before, image) > 0.02);
    screen.wait_until_still();
    screen.input("mousemove_relative 900 0 mousemove_relative 880 0 mouseup 3");
    screen.wait_for_screenshot("a full turn", |image| difference(&before, image) < 0.005);
    wait_for("the pointer to go back", || (screen.xdotool(&["getmouselocation"]) == pointer).then_some(()));

    // Ctrl crouches, and Q changes weapon.
    screen.input("key F5");
    screen.wait_for_title("valley - game (playing) - Ridgeline");
    screen.input("key ctrl+q sleep 1 key F5");
    screen.wait_for_title(SAVED);
}

#[test]
fn with_no_file_dialog_on_the_desktop_a_file_is_imported_by_mouse() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    fs::create_dir(home.path("art")).unwrap();
    fs::write(home.path("art/moss.png"), Image::from_fn(4, 4, |_, _| [0, 99, 0, 255]).to_png().unwrap()).unwrap();
    let _running = start(&screen, command(&home).env("PATH", home.path("no zenity")));
    screen.input("key ctrl+i");
    let Image { width, height, .. } = screen.wait_until_still();
    // Browse, the home folder's first entry, that folder's first entry, and Import.
    for [x, y] in [[191, -4], [0, -64], [0, -64], [208, 197]] {
        let before = screen.wait_until_still();
        click(&screen, [(width / 2).strict_add_signed(x), (height / 2).strict_add_signed(y)]);
        screen.wait_for_screenshot("the click to show", |image| difference(&before, image) > 0.0002);
    }
    screen.wait_for_title(UNSAVED);
    screen.wait_until_still();
    save_edit(&screen, &home);
    assert!(home.path("game/assets/textures/moss.png").exists());
}

#[test]
fn on_a_laptop_at_150_percent_the_window_fits_and_an_object_is_dragged_to_the_pointer() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&["-screen", "0", "1920x1080x24"]));
    let _running = start(&screen, command(&home).env("WINIT_X11_SCALE_FACTOR", "1.5"));
    let Image { width, height, .. } = screen.screenshot();
    assert!(width == 1920 && (1030..1080).contains(&height), "{width} by {height}");

    // A crate is placed under the pointer, which shows where each place is in the level.
    screen.input("key ctrl+p");
    screen.enter_text("place crate");
    let (from, to) = ([0.4, 0.6], [0.55, 0.6]);
    screen.drag(&[to]);
    let target = newest(&save_edit(&screen, &home)).position;
    screen.input("key ctrl+z");
    screen.drag(&[from]);
    let placed = newest(&save_edit(&screen, &home)).position;
    screen.input("key Escape key Escape");
    screen.drag(&[from]);
    screen.wait_until_still();
    screen.drag(&[from, [0.47, 0.6], to]);
    let dragged = newest(&save_edit(&screen, &home)).position;
    assert!(dragged.distance(target) < 0.15 * placed.distance(target), "{placed} went to {dragged}, not {target}");
}

#[test]
fn on_wayland_the_window_fits_the_clipboard_works_and_a_hidden_editor_ends_in_order() {
    let (home, wayland) = (TestHome::with_project(), WaylandScreen::new([1280, 720], 1));
    let (running, screen, blank) = (wayland.start(&mut command(&home)), &wayland.outer, saved_level(&home));
    let image = wait_for_level(screen);
    let is_light = |colour: [i32; 3]| colour.iter().all(|&channel| channel > 200);
    assert!(pixel_fraction(&image, [0.0, 0.04], is_light) > 0.8, "the title bar is on the screen");
    let is_status_bar = |colour| colour == [23, 25, 31];
    assert!(pixel_fraction(&image, [0.975, 1.0], is_status_bar) > 0.7, "and so is the status bar");

    select(screen, [PROP[0], PROP[1] + WAYLAND_TITLE_BAR]);
    screen.input("key ctrl+c");
    screen.move_mouse(GROUND);
    screen.wait_until_still();
    screen.input("key ctrl+v");
    screen.wait_until_still();
    screen.input("key ctrl+s");
    wait_for("the pasted object", || (saved_level(&home).objects.len() > blank.objects.len()).then_some(()));

    let before = screen.wait_until_still();
    screen.input("key ctrl+a key Delete");
    screen.wait_for_screenshot("an empty level", |after| difference(&before, after) > 0.01);
    wayland.hide_windows();
    screen.wait_for_screenshot("the desktop", |image| pixel_fraction(image, [0.0, 1.0], is_grass) == 0.0);
    terminate(running);
    assert!(recovered_level(&home).objects.is_empty());
}

#[test]
#[ignore = "needs fcitx5"]
fn chinese_is_typed_into_a_name_with_a_real_input_method() {
    for shows_preedit_in_the_field in ["False", "True"] {
        let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
        let profile = "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=pinyin\n[Groups/0/Items/0]\n\
            Name=keyboard-us\n[Groups/0/Items/1]\nName=pinyin\n[GroupOrder]\n0=Default\n";
        fs::create_dir_all(home.path("config/fcitx5/conf")).unwrap();
        let write = |name, text: &str| fs::write(home.path("config/fcitx5").join(name), text).unwrap();
        write("profile", profile);
        write("config", "[Behavior]\nActiveByDefault=True\n");
        write("conf/xim.conf", &format!("UseOnTheSpot={shows_preedit_in_the_field}\n"));
        let mut fcitx = home.command("fcitx5");
        fcitx.args(["--disable", "all", "--enable", "xcb,xim,keyboard,pinyin,punctuation,classicui", "--verbose=*=0"]);
        let _fcitx = ChildProcess::start(screen.attach(&mut fcitx));
        let servers = || succeed(screen.attach(Command::new("xprop").args(["-root", "XIM_SERVERS"])));
        wait_for("the input method", || servers().contains("fcitx").then_some(()));

        let _running = start(&screen, command(&home).env("XMODIFIERS", "@im=fcitx").env("LC_ALL", "C.UTF-8"));
        select(&screen, START);
        click(&screen, [screen.wait_until_still().width - 60, 110]);
        // Escape drops a word and Enter keeps its letters. Neither leaves the field, as the last Enter does.
        for keys in ["s h a n space", "y a o Escape", "m e n space", "a b Return", "Return"] {
            screen.wait_until_still();
            screen.input(&format!("key --delay 100 {keys}"));
        }
        // With no field to type in, L is the shortcut that locks.
        screen.wait_until_still();
        screen.input("key l");
        let start = save_edit(&screen, &home).objects.values().next().unwrap().clone();
        assert_eq!((&*start.name, start.locked), ("山门ab", true));
    }
}
