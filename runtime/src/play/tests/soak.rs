//! A soak test: hours of random input in the demo, in the menus too.

use std::sync::Arc;

use egui::{Event, Key, Pos2, vec2};
use glam::Vec3;
use ridgeline_formats::{
    assets::Assets,
    player::save::LevelEntry,
    project::{Level, Project, object::ObjectKind},
};
use ridgeline_sim::{
    TICKS_PER_SECOND,
    angles::{angle_delta, pitch_of, yaw_of},
};

use super::harness::Harness;
use crate::play::{LoadedLevel, PlayStatus, PlayerProfile, level_session::LevelSession, screen::Screen};

const MOVES: [Key; 12] =
    [Key::W, Key::W, Key::A, Key::S, Key::D, Key::Space, Key::E, Key::R, Key::C, Key::Num1, Key::Num2, Key::Num3];
const RARE_KEYS: [Key; 5] = [Key::Escape, Key::F5, Key::F9, Key::Tab, Key::Enter];
/// Random input would never leave the first field, so the player is teleported this often, and after most deaths.
const TICKS_PER_TELEPORT: u32 = 90 * TICKS_PER_SECOND;

struct Soak {
    harness: Harness,
    random: fastrand::Rng,
    /// Each level, with the places of its enemies and pickups.
    levels: Vec<(LoadedLevel, Vec<Vec3>)>,
    assets: Arc<Assets>,
    kills: u32,
    _data: tempfile::TempDir,
}

impl Soak {
    fn new() -> Self {
        let (files, data) = (Arc::new(ridgeline_assets::demo()), tempfile::tempdir().unwrap());
        let project = Project::read(&*files).unwrap();
        let assets = Arc::new(Assets::new(files.clone(), project.imports.clone()));
        let level = |name: &String| {
            let objects = Level::read(&*files, name).unwrap().objects.into_values();
            let targets = objects.filter(|object| matches!(object.kind, ObjectKind::Enemy(_) | ObjectKind::Pickup(_)));
            (LoadedLevel::load(name, &project.definitions, &assets).unwrap(), targets.map(|it| it.position).collect())
        };
        let levels = project.game.levels.iter().map(level).collect();
        let mut harness = Harness::with_project(
            project,
            assets.clone(),
            Some(PlayerProfile::open(crate::platform::Storage::new(data.path()))),
        );
        harness.frame_seconds = 0.1;
        Self { harness, random: fastrand::Rng::with_seed(1), levels, assets, kills: 0, _data: data }
    }

    fn run(&mut self, game_seconds: u32) {
        let (mut played, mut moved_at, mut idle_frames) = (0, 0, 0);
        while played < game_seconds * TICKS_PER_SECOND {
            let (tick, kills) = (self.harness.view.state().tick(), self.harness.view.state().statistics().kills);
            let events = self.random_events();
            self.harness.frame(events);
            // Or else how long a thread takes would decide which of the random events the game gets.
            if matches!(self.harness.view.flow.screens.last(), Some((Screen::Loading, _))) {
                self.harness.finish_tasks();
            }
            self.harness.discard_audio();
            (self.harness.status, self.harness.view.flow.quit) = (PlayStatus::Running, false);
            // A load goes to another tick without playing the ones between.
            let gone = self.harness.view.state().tick().checked_sub(tick).filter(|&gone| gone < 20).unwrap_or(0);
            let is_over = self.harness.view.state().outcome().is_some();
            let gone = if is_over { 0 } else { gone };
            self.kills += self.harness.view.state().statistics().kills.saturating_sub(kills) * gone.min(1);
            (played, idle_frames) = (played + gone, if gone == 0 { idle_frames + 1 } else { 0 });
            assert!(idle_frames < 100_000, "the game can't be got back to");
            if idle_frames % 20 == 19 {
                self.harness.tap(if self.random.bool() { Key::Escape } else { Key::Enter });
            } else if played - moved_at > TICKS_PER_TELEPORT
                || (is_over && idle_frames == 1 && self.random.u8(..10) > 0)
            {
                self.teleport();
                moved_at = played;
            }
        }
    }

    fn random_events(&mut self) -> Vec<Event> {
        let (harness, random) = (&self.harness, &mut self.random);
        let (player, alive) = (harness.player(), harness.view.state().characters(&harness.session().level.world));
        let ways = alive.filter(|other| other.health > 0.0).map(|other| other.feet - player.feet - Vec3::Y * 0.5);
        // The aim drifts towards whoever is nearest, or hardly a shot would hit.
        let way = ways.min_by_key(|way| way.length_squared().to_bits()).unwrap_or(Vec3::X);
        let degrees = vec2(-angle_delta(player.yaw, yaw_of(way)), player.pitch - pitch_of(way));
        let mut events = vec![Event::MouseMoved(degrees * 8.0 + vec2(random.f32() - 0.5, random.f32() - 0.5) * 60.0)];
        let anywhere = Pos2::new(random.f32() * harness.size.x, random.f32() * harness.size.y);
        match random.u32(..1000) {
            0..400 => events.push(harness.key(MOVES[random.usize(..MOVES.len())], random.bool())),
            400..600 => events.extend([Event::PointerMoved(anywhere), harness.button(anywhere, random.bool())]),
            600..603 => {
                let key = RARE_KEYS[random.usize(..RARE_KEYS.len())];
                events.extend([harness.key(key, true), harness.key(key, false)]);
            }
            _ => {}
        }
        events
    }

    fn teleport(&mut self) {
        let (level, places) = &self.levels[self.random.usize(..self.levels.len())];
        let mut level = level.clone();
        level.start = Some((places[self.random.usize(..places.len())], self.random.f32() * 360.0));
        let progress = LevelEntry { seed: self.random.u64(..), ..LevelEntry::default() };
        self.harness.view.flow.campaign.session = LevelSession::at_start(level, progress, &self.assets);
    }
}

#[test]
fn ten_minutes_of_random_play_hold_fights_and_no_panic() {
    let mut soak = Soak::new();
    soak.run(600);
    assert!(soak.kills > 5, "{}", soak.kills);
}

#[test]
#[ignore = "long, and must have the process to itself"]
fn soak_of_ten_game_hours() {
    let mut soak = Soak::new();
    let tenths: Vec<u32> = (0..10)
        .map(|_| {
            soak.run(3600);
            ridgeline_test_support::resident_kilobytes().unwrap()
        })
        .collect();
    println!("kB resident after each tenth: {tenths:?}");
    assert!(tenths[9] <= tenths[..5].iter().max().unwrap() * 11 / 10);
    println!("{} kills", soak.kills);
    assert!(soak.kills > 100);
}
