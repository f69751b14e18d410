//! The bot on small levels that each ask one thing of it.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Vec3, vec3};
use ridgeline_formats::{
    images::Image,
    project::{Id, Level, object::Object},
    text,
};

use super::harness::{level, named_level, play};
use crate::playtest::{
    DEATH, PlaytestRun, PlaytestSettings, SkillCurve, WON_ROUTE, chart_difficulty, draw_map, find_chain, playtest,
};

/// Flat ground, 64 m square, with a start at (32, 0, 56).
struct TestLevel(Level);

impl TestLevel {
    fn play_once(&self) -> crate::playtest::LevelResults {
        let settings = PlaytestSettings { seeds: 1, ..PlaytestSettings::default() };
        playtest(&[level(&self.0)], settings, &|_| true).unwrap().levels.remove(0)
    }

    fn new() -> Self {
        let mut test = Self(Level::default());
        test.add("Start", vec3(32.0, 0.0, 56.0), Vec3::ONE);
        test
    }

    fn add(&mut self, kind: &str, position: Vec3, scale: Vec3) -> u32 {
        let id = Id(self.0.last_id().0 + 1);
        let kind = text::read("test", kind.as_bytes()).unwrap();
        self.0.objects.insert(id, Object { scale, ..Object::new(kind, position) });
        id.0
    }

    fn block(&mut self, fields: &str, position: Vec3, size: Vec3) -> u32 {
        self.add(&format!("Prop(shape: (), {fields})"), position, size)
    }

    fn trigger(&mut self, fields: &str) {
        let trigger = text::read("test", format!("({fields})").as_bytes()).unwrap();
        self.0.triggers.insert(Id(self.0.last_id().0 + 1), trigger);
    }

    fn exit(&mut self, position: Vec3) -> u32 {
        self.add("Exit", position, vec3(2.0, 3.0, 2.0))
    }

    fn switch(&mut self, position: Vec3) -> u32 {
        self.block("", position, vec3(0.3, 1.4, 0.3))
    }

    /// A wall across the map, and in it a door with these fields of motion.
    fn gate(&mut self, z: f32, motion: &str) -> u32 {
        for x in [15.0, 49.0] {
            self.block("", vec3(x, 0.0, z), vec3(32.0, 5.0, 0.5));
        }
        self.block(&format!("motion: (slide: (0, 4, 0), {motion})"), vec3(32.0, 0.0, z), vec3(2.0, 4.0, 0.3))
    }

    #[track_caller]
    fn win(&self) -> PlaytestRun {
        let run = play(&level(&self.0), 1);
        assert_eq!(run.failure, None);
        run
    }
}

#[test]
fn it_works_out_the_order_of_a_key_two_switches_and_an_objective() {
    let mut test = TestLevel::new();
    test.gate(40.0, "key: \"key\"");
    let gate = test.gate(20.0, "opens: ByTrigger");
    test.add("Pickup(kind: \"key\")", vec3(60.0, 0.0, 60.0), Vec3::ONE);
    let [power, lever] = [vec3(5.0, 0.0, 25.0), vec3(28.0, 0.0, 50.0)].map(|place| test.switch(place));
    let goal = test.add("Zone", vec3(50.0, 0.0, 6.0), Vec3::splat(3.0));
    test.trigger("actions: [Objective(name: \"power\")]");
    test.trigger(&format!("when: Used({power}), actions: [CompleteObjective(\"power\")]"));
    let opens = format!("conditions: [ObjectiveDone(\"power\")], actions: [Wait(12), Open(Object({gate}))]");
    test.trigger(&format!("when: Used({lever}), {opens}"));
    test.trigger(&format!("when: Entered({goal}), actions: [Win]"));
    test.win();
}

#[test]
fn it_hunts_down_a_group_and_breaks_a_crate_for_its_key() {
    let mut test = TestLevel::new();
    let gate = test.gate(30.0, "opens: ByTrigger");
    test.gate(15.0, "key: \"key\"");
    test.block("", vec3(8.0, 0.0, 40.0), vec3(16.0, 4.0, 0.5));
    for place in [vec3(3.0, 0.0, 35.0), vec3(60.0, 0.0, 34.0)] {
        let id = test.add("Enemy(kind: \"trooper\", patrol: Stand)", place, Vec3::ONE);
        test.0.objects.get_mut(&Id(id)).unwrap().group = "guards".into();
    }
    test.trigger(&format!("when: GroupCleared(\"guards\"), actions: [Open(Object({gate}))]"));
    test.block("breakable: (drops: [\"key\"])", vec3(10.0, 0.0, 22.0), Vec3::ONE);
    test.exit(vec3(32.0, 0.0, 5.0));
    let statistics = test.win().statistics;
    assert_eq!(statistics.kills, 2);
    assert!(statistics.hits < statistics.shots, "its aim is only human");
}

#[test]
fn it_rides_a_lift_whose_switch_is_pressed_from_aboard() {
    let mut test = TestLevel::new();
    test.block("", vec3(32.0, 0.0, 25.0), vec3(10.0, 6.0, 10.0));
    let motion = "motion: (slide: (0, 5.8, 0), seconds: 3, opens: ByTrigger)";
    let lift = test.block(motion, vec3(32.0, 0.0, 31.55), vec3(3.0, 0.2, 3.0));
    let switch = test.switch(vec3(34.0, 0.0, 31.5));
    test.trigger(&format!("when: Used({switch}), actions: [Toggle(Object({lift}))], repeats: true"));
    test.exit(vec3(32.0, 6.0, 23.0));
    test.win();
}

#[test]
fn it_keeps_out_of_a_minefield_and_leaves_a_fatal_switch_alone() {
    let mut test = TestLevel::new();
    let (mines, switch) =
        (test.add("Zone", vec3(27.0, 0.0, 30.0), vec3(54.0, 3.0, 6.0)), test.switch(vec3(33.0, 0.0, 54.0)));
    test.trigger(&format!("when: Entered({mines}), actions: [Lose(\"Boom\")]"));
    test.trigger(&format!("when: Used({switch}), actions: [Set(\"alarm\", 1), Lose(\"Caught\")]"));
    test.exit(vec3(32.0, 0.0, 5.0));
    test.win();
}

#[test]
fn it_runs_for_a_timed_door_and_presses_its_switch_again_for_the_way_back() {
    let mut test = TestLevel::new();
    let gate = test.gate(40.0, "opens: ByTrigger, returns_after: 3");
    for place in [vec3(20.0, 0.0, 46.0), vec3(40.0, 0.0, 36.0)] {
        let switch = test.switch(place);
        test.trigger(&format!("when: Used({switch}), actions: [Open(Object({gate}))], repeats: true"));
    }
    let key = test.add("Pickup(kind: \"key\")", vec3(5.0, 0.0, 5.0), Vec3::ONE);
    let exit = test.exit(vec3(55.0, 0.0, 58.0));
    test.0.objects.get_mut(&Id(exit)).unwrap().dormant = true;
    test.trigger(&format!("when: PickedUp({key}), actions: [Spawn(Object({exit}))]"));
    test.win();
}

#[test]
fn it_goes_down_into_a_cellar_and_back_up_its_ladder() {
    let mut test = TestLevel::new();
    test.0.terrain.cut_hole(glam::vec2(10.0, 44.0), glam::vec2(12.0, 46.0));
    test.block("", vec3(14.0, -5.0, 48.0), vec3(16.0, 1.0, 16.0));
    test.add("Ladder", vec3(11.0, -4.0, 44.15), vec3(1.0, 4.2, 0.3));
    test.add("Pickup(kind: \"key\")", vec3(19.0, -4.0, 53.0), Vec3::ONE);
    test.gate(30.0, "key: \"key\"");
    test.exit(vec3(32.0, 0.0, 5.0));
    test.win();
}

#[test]
fn it_climbs_crates_through_a_window_and_jumps_for_what_hangs_overhead() {
    let mut test = TestLevel::new();
    for x in [15.0, 49.0] {
        test.block("", vec3(x, 0.0, 40.0), vec3(32.8, 7.0, 0.3));
    }
    test.block("", vec3(32.0, 0.0, 40.0), vec3(1.2, 2.9, 0.3));
    test.block("", vec3(32.0, 5.0, 40.0), vec3(1.2, 2.0, 0.3));
    for (z, height) in [(43.0, 1.0), (41.5, 2.0)] {
        test.block("", vec3(32.0, 0.0, z), vec3(1.0, height, 1.0));
    }
    test.add("Pickup(kind: \"key\")", vec3(20.0, 3.2, 30.0), Vec3::ONE);
    test.gate(20.0, "key: \"key\"");
    test.exit(vec3(32.0, 0.0, 5.0));
    test.win();
}

#[test]
fn with_only_a_wrench_it_closes_in_and_fetches_a_gun_for_what_is_out_of_reach() {
    let mut test = TestLevel::new();
    test.0.loadout = Some(text::read("test", b"(weapons: [\"wrench\"])").unwrap());
    let trooper = test.add("Enemy(kind: \"trooper\", patrol: Stand)", vec3(32.0, 0.0, 40.0), Vec3::ONE);
    test.block("", vec3(32.0, 0.0, 10.0), vec3(2.0, 9.0, 2.0));
    let target = test.block("breakable: ()", vec3(32.0, 9.0, 10.6), Vec3::ONE);
    test.trigger(&format!("when: Killed({target}), conditions: [Gone(Object({trooper}))], actions: [Win]"));

    test.add("Pickup(kind: \"rifle\")", vec3(60.0, 0.0, 4.0), Vec3::ONE);
    test.win();
}

#[test]
fn it_dives_for_a_key() {
    let mut test = TestLevel::new();
    let pond = |place: glam::Vec2| (place.distance(glam::vec2(14.0, 48.0)) * 0.6 - 6.0).min(0.0);
    test.0.terrain = ridgeline_formats::project::Terrain::shaped(65, 65, 1.0, (-32.0, 96.0), pond);
    test.0.environment.water = Some(-0.5);
    test.add("Pickup(kind: \"key\")", vec3(14.0, -6.0, 48.0), Vec3::ONE);
    test.gate(30.0, "key: \"key\"");
    test.exit(vec3(32.0, 0.0, 5.0));
    test.win();
}

#[test]
fn it_beats_the_kits_boss() {
    let mut test = TestLevel::new();
    let boss = test.add("Enemy(kind: \"warden\", patrol: Stand)", vec3(32.0, 0.0, 10.0), Vec3::ONE);
    test.trigger(&format!("when: Killed({boss}), actions: [Win]"));
    test.win();
}

#[test]
fn a_failure_says_what_was_out_of_reach_and_its_replay_ends_there() {
    let mut test = TestLevel::new();
    test.gate(30.0, "key: \"key\"");
    let key = test.add("Pickup(kind: \"key\")", vec3(10.0, 0.0, 10.0), Vec3::ONE);
    test.exit(vec3(32.0, 0.0, 5.0));
    let report = test.play_once();
    assert_eq!(report.to_string(), "test: not verified, won 0 of 1");
    let failure = report.runs[0].failure.as_ref().unwrap();
    assert_eq!(failure.object, Some(Id(key)));
    assert!(failure.reason.ends_with("it is behind door 4, and they never get the key \"key\""), "{failure:?}");
    let world = report.level.world();
    let end = ridgeline_sim::verify(world, &report.runs[0].replay(&report.level)).unwrap();
    assert_eq!((end.outcome(), Some(&end.player(world).feet)), (None, report.runs[0].trail.last()));
    assert!(failure.place.distance(vec3(32.0, 0.0, 30.6)) < 1.0, "the way ends at the door: {failure:?}");
}

fn skirmish() -> TestLevel {
    let mut test = TestLevel::new();
    test.add("Enemy(kind: \"stalker\", patrol: Stand)", vec3(30.0, 0.0, 30.0), Vec3::ONE);
    test.add("Pickup(kind: \"shotgun\")", vec3(40.0, 0.0, 50.0), Vec3::ONE);
    test.exit(vec3(32.0, 0.0, 5.0));
    test
}

#[test]
fn the_inventory_is_carried_on_and_neither_threads_nor_caches_change_a_run() {
    let levels = || ["one", "two"].map(|name| named_level(name, &skirmish().0).into());
    let settings = PlaytestSettings { seeds: 3, threads: 3, ..PlaytestSettings::default() };
    let tested = playtest(&levels(), settings, &|_| true).unwrap();
    let reports = &tested.levels;
    for (first, second) in reports[0].runs.iter().zip(&reports[1].runs) {
        assert!(first.inventory.weapons.contains_key("shotgun"));
        assert_eq!(second.progress.inventory.as_ref(), Some(&first.inventory));
    }
    assert_ne!(reports[0].runs[0].trail, reports[0].runs[1].trail);
    assert!(play(&levels()[0], 3) == reports[0].runs[2]);

    let chain = find_chain(&levels(), PlaytestSettings { threads: 1, ..settings }, &|_| true).unwrap();
    assert!(chain.wins[1].run == reports[1].runs[0] && tested.chain.as_ref() == Some(&chain));
    let level = &reports[1].level;
    ridgeline_sim::verify_proof(level.world(), &chain.wins[1].run.replay(level)).unwrap();
}

#[test]
fn cancelling_stops_it_within_a_second_of_the_game() {
    let asked = AtomicU32::new(0);
    let settings = PlaytestSettings { seeds: 50, threads: 1, ..PlaytestSettings::default() };
    assert!(playtest(&[level(&skirmish().0)], settings, &|_| asked.fetch_add(1, Ordering::Relaxed) < 3).is_none());
    assert_eq!(asked.into_inner(), 4);
}

#[test]
fn the_map_shows_routes_and_deaths() {
    let has = |test: &TestLevel, colour: [u8; 3]| {
        draw_map(&test.play_once(), 128).pixels.iter().any(|pixel| (0..3).all(|at| pixel[at].abs_diff(colour[at]) < 25))
    };
    let mut test = skirmish();
    assert!(has(&test, WON_ROUTE) && !has(&test, DEATH));
    test.trigger("when: Timer(2), actions: [Take(health: 500)]");
    assert!(has(&test, DEATH) && !has(&test, WON_ROUTE));
}

#[test]
fn the_map_shows_the_floor_of_a_building_and_not_its_roof() {
    let mut test = TestLevel::new();
    test.exit(vec3(32.0, 0.0, 5.0));
    test.block("", vec3(40.0, 0.0, 30.0), vec3(2.0, 4.0, 20.0));
    let open = draw_map(&test.play_once(), 128);
    test.block("", vec3(32.0, 4.0, 30.0), vec3(18.0, 0.3, 20.0));
    let grass =
        |map: &Image| map.pixels.iter().filter(|[red, green, ..]| *green > red.saturating_add(10)).count() as f32;
    assert!(grass(&draw_map(&test.play_once(), 128)) > grass(&open) * 0.98);
    assert!(open.pixels.iter().any(|pixel| pixel[..3].iter().all(|&channel| (45..65).contains(&channel))), "no wall");
}

#[test]
fn an_invulnerable_bot_crosses_what_would_kill_it_and_proves_nothing() {
    let mut test = TestLevel::new();
    let gas = test.add("Zone", vec3(32.0, 0.0, 30.0), vec3(64.0, 4.0, 8.0));
    test.trigger(&format!("when: Entered({gas}), actions: [Take(health: 500)]"));
    test.exit(vec3(32.0, 0.0, 5.0));
    let failure = test.play_once().runs[0].failure.clone().unwrap();
    assert!(failure.reason.contains("the only way through kills") && !failure.died, "{failure:?}");

    let settings = PlaytestSettings { seeds: 1, invulnerable: true, ..PlaytestSettings::default() };
    let tested = playtest(&[level(&test.0)], settings, &|_| true).unwrap();
    assert_eq!(tested.levels[0].to_string(), "test: found the way in 1 of 1, while invulnerable");
    assert!(tested.chain.is_none() && !tested.levels[0].is_verified());
}

#[test]
fn it_keeps_its_last_bullets_for_a_target_that_only_a_gun_reaches() {
    let mut test = TestLevel::new();
    test.0.loadout =
        Some(text::read("test", b"(weapons: [\"wrench\", \"rifle\"], ammunition: {\"bullets\": 5})").unwrap());
    test.add("Enemy(kind: \"stalker\", patrol: Stand)", vec3(32.0, 0.0, 44.0), Vec3::ONE);
    test.gate(30.0, "");
    test.block("", vec3(32.0, 0.0, 10.0), vec3(64.0, 2.0, 0.5));
    let target = test.block("breakable: (health: 10)", vec3(50.0, 2.0, 2.0), vec3(1.5, 1.5, 0.5));
    test.trigger(&format!("when: Killed({target}), actions: [Win]"));
    assert!(test.win().inventory.ammunition["bullets"] >= 2);
}

#[test]
fn the_difficulty_chart_finds_the_fight_and_where_the_ammunition_runs_out() {
    let mut test = TestLevel::new();
    test.0.loadout =
        Some(text::read("test", b"(weapons: [\"wrench\", \"rifle\"], ammunition: {\"bullets\": 12})").unwrap());
    test.gate(24.0, "");
    for x in [29.0, 35.0] {
        test.add("Enemy(kind: \"trooper\", patrol: Stand)", vec3(x, 0.0, 12.0), Vec3::ONE);
    }
    test.exit(vec3(32.0, 0.0, 3.0));
    let starts = PlaytestSettings { seeds: 5, ..PlaytestSettings::default() }.starts(None);
    let chart = chart_difficulty(&level(&test.0), &starts, 2, &|_| true).unwrap();
    let [novice, _, expert] = &chart.curves[..] else { panic!("{chart:?}") };
    let damage = |curve: &SkillCurve| curve.supplies.last().unwrap().damage_taken;
    assert!(damage(novice) > damage(expert) && expert.wins == 5, "{}", chart.describe(expert));
    assert_eq!((novice.supplies[0].health, novice.supplies[0].shots), (100.0, 12));
    for station in [chart.hardest_fight(novice).unwrap().0, novice.runs_dry_at().unwrap()] {
        assert!(chart.stations[station].z < 30.0, "{}", chart.describe(novice));
    }
}

#[test]
fn the_map_tints_a_zone_that_hurts_and_no_other() {
    let reds = |action: &str| {
        let mut test = TestLevel::new();
        let zone = test.add("Zone", vec3(42.0, 0.0, 30.0), vec3(8.0, 1.0, 8.0));
        test.trigger(&format!("when: Timer(1), repeats: true, conditions: [Inside({zone})], actions: [{action}]"));
        test.exit(vec3(32.0, 0.0, 5.0));
        draw_map(&test.play_once(), 128)
            .pixels
            .iter()
            .filter(|[red, green, ..]| *red > green.saturating_add(30))
            .count()
    };
    assert!(reds("Take(health: 5)") > 100 && reds("Give(health: 5)") == 0);
}

#[test]
fn it_keeps_to_its_way_through_a_story_with_too_many_states_to_compare() {
    let mut test = TestLevel::new();
    // Each plate on the floor lifts a block of its own for good.
    for number in 0..16_u8 {
        let place = vec3(f32::from(number % 8) * 6.0 + 11.0, 0.0, f32::from(number / 8) * 4.0 + 48.0);
        let plate = test.add("Zone", place, Vec3::ONE);
        let block = test.block("motion: (slide: (0, 3, 0), opens: ByTrigger)", place + Vec3::X * 2.0, Vec3::ONE);
        test.trigger(&format!("when: Entered({plate}), actions: [Open(Object({block}))]"));
    }
    test.add("Pickup(kind: \"key\")", vec3(58.0, 0.0, 44.0), Vec3::ONE);
    test.gate(40.0, "key: \"key\"");
    let gate = test.gate(20.0, "opens: ByTrigger, returns_after: 4");
    let plate = test.add("Zone", vec3(20.0, 0.0, 30.0), Vec3::ONE);
    test.trigger(&format!("when: Entered({plate}), actions: [Open(Object({gate}))], repeats: true"));
    test.exit(vec3(32.0, 0.0, 10.0));
    let run = test.win();
    assert!(run.seconds() < 25.0, "{} s is time enough for a tour of the plates", run.seconds());
}
