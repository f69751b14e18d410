//! Whole games: which chains of wins are found, and which are not.

use std::sync::Arc;

use ridgeline_formats::{
    io::source::Files,
    player::{replay::Replay, save::LevelEntry},
    project::Level,
    text,
};
use ridgeline_sim::{Command, Difficulty, record};

use super::harness::named_level;
use crate::playtest::{
    ChainGap, Playtest, PlaytestLevel, PlaytestSettings, Skill, WinChain, Winner, find_chain, playtest,
};

/// The player starts at (32, 56), facing north. Zone 2 is six metres ahead, and zone 3 is six metres beyond it.
fn level(fields: &str, objects: &str, triggers: &str) -> Level {
    let written = format!(
        "({fields} objects: {{
            1: (kind: Start, position: (32, 0, 56)),
            2: (kind: Zone, position: (32, 0, 50), scale: (2, 3, 2)),
            3: (kind: Zone, position: (32, 0, 44), scale: (2, 3, 2)),
            {objects}
        }}, triggers: {{ {triggers} }})"
    );
    text::read("test", written.as_bytes()).unwrap()
}

fn leading(action: &str) -> Level {
    level("", "", &format!("10: (when: Entered(2), actions: [{action}])"))
}

const NEEDS_SHOTGUN: &str = r#"10: (when: Entered(3), conditions: [Has(weapons: ["shotgun"])], actions: [Win])"#;

fn armoury(action: &str) -> Level {
    leading(&format!(r#"Give(weapons: ["shotgun"]), {action}"#))
}

/// The bot never wastes a shot, so only a player gets through.
fn beyond_the_bot(conditions: &str, actions: &str) -> Level {
    let wasteful = r#"Not(Has(ammunition: {"bullets": 120}))"#;
    level("", "", &format!(r#"10: (when: Entered(2), conditions: [{wasteful}, {conditions}], actions: [{actions}])"#))
}

fn game(levels: &[(&str, &Level)], designer_win: &Files) -> Vec<Arc<PlaytestLevel>> {
    levels.iter().map(|(name, level)| named_level(name, level).with_designer_wins(designer_win).into()).collect()
}

const SETTINGS: PlaytestSettings = PlaytestSettings {
    seeds: 2,
    difficulty: Difficulty::Normal,
    threads: 2,
    skill: Skill::Expert,
    invulnerable: false,
};

/// Also shows that export would find the same chain, and that each win begins with what the last one left.
fn play(levels: &[(&str, &Level)], designer_win: &Files) -> (Playtest, WinChain) {
    let loaded = game(levels, designer_win);
    let tested = playtest(&loaded, SETTINGS, &|_| true).unwrap();
    let chain = find_chain(&loaded, PlaytestSettings { threads: 1, ..SETTINGS }, &|_| true).unwrap();
    assert_eq!(tested.chain.as_ref(), Some(&chain));
    assert!(tested.levels.iter().all(|level| level.runs.len() == 2));
    for pair in chain.wins.windows(2) {
        assert_eq!(pair[1].run.progress.inventory.as_ref(), Some(&pair[0].run.inventory));
    }
    (tested, chain)
}

fn verified(tested: &Playtest) -> Vec<bool> {
    tested.levels.iter().map(|level| level.is_verified()).collect()
}

fn walk_north(name: &str, level: &Level, progress: LevelEntry) -> Vec<u8> {
    let commands = [Command { fire: true, ..Command::default() }.moving(1.0, 0.0); 300];
    record(name, named_level(name, level).world(), progress, commands).to_bytes().unwrap()
}

#[test]
fn a_game_that_loops_is_not_verified_though_each_level_is_won() {
    let (onward, back) = (leading("FinishLevel"), leading(r#"ChangeLevel("a")"#));
    let (tested, chain) = play(&[("a", &onward), ("b", &back), ("c", &onward)], &Files::new());
    let cause = "no exits lead from New game to the ending: a leads to b, b leads to a";
    assert_eq!(chain.gap, Some(ChainGap::NoEnding(cause.into())));
    assert!(tested.levels.iter().all(|level| level.wins() == 2 && !level.is_verified()));
}

#[test]
fn a_level_is_played_without_what_a_skipped_one_gives() {
    let (armoury, last) = (armoury("FinishLevel"), level("", "", NEEDS_SHOTGUN));
    let (tested, chain) = play(&[("a", &leading(r#"ChangeLevel("c")"#)), ("b", &armoury), ("c", &last)], &Files::new());
    assert!(matches!(&chain.gap, Some(ChainGap::NotWon { level, .. }) if level == "c"), "{chain}");
    assert_eq!((verified(&tested), tested.levels[1].wins(), tested.levels[2].wins()), (vec![true, false, false], 2, 0));

    let (_, chain) = play(&[("a", &leading("FinishLevel")), ("b", &armoury), ("c", &last)], &Files::new());
    assert_eq!((chain.is_complete(), &*chain.route()), (true, "a, b, c, the ending"));
}

#[test]
fn a_level_with_its_own_loadout_has_only_that() {
    let armed = level(r#"loadout: (weapons: ["shotgun"]),"#, "", NEEDS_SHOTGUN);
    assert!(play(&[("a", &leading("FinishLevel")), ("b", &armed)], &Files::new()).1.is_complete());
    let disarmed = level(r#"loadout: (weapons: ["wrench"]),"#, "", NEEDS_SHOTGUN);
    assert!(!play(&[("a", &armoury("FinishLevel")), ("b", &disarmed)], &Files::new()).1.is_complete());
}

#[test]
fn a_hub_is_visited_twice_and_left_past_the_exit_that_was_taken_before() {
    let hub = level("", "", &format!(r#"{NEEDS_SHOTGUN}, 11: (when: Entered(2), actions: [ChangeLevel("b")])"#));
    let (_, chain) = play(&[("hub", &hub), ("b", &armoury(r#"ChangeLevel("hub")"#))], &Files::new());
    assert_eq!((chain.is_complete(), &*chain.route()), (true, "hub, b, hub, the ending"));

    let (_, chain) = play(&[("hub", &hub), ("b", &leading(r#"ChangeLevel("hub")"#))], &Files::new());
    assert_eq!((chain.is_complete(), &*chain.route()), (false, "hub, b, hub"));
}

#[test]
fn a_branch_that_fails_is_left_for_another_and_win_ends_the_game_early() {
    let exits =
        r#"10: (when: Entered(2), actions: [FinishLevel]), 11: (when: Entered(3), actions: [ChangeLevel("c")])"#;
    let (fork, locked, winning) = (level("", "", exits), level("", "", NEEDS_SHOTGUN), leading("Win"));
    let (tested, chain) = play(&[("a", &fork), ("b", &locked), ("c", &winning), ("d", &winning)], &Files::new());
    assert_eq!((chain.is_complete(), &*chain.route()), (true, "a, c, the ending"));
    assert_eq!(verified(&tested), [true, false, true, false]);
}

#[test]
fn a_designer_win_counts_only_if_its_commands_win_with_what_is_carried_in() {
    let last = beyond_the_bot(r#"Has(weapons: ["shotgun"])"#, "Win");
    let armed = [("a", &armoury("FinishLevel")), ("b", &last)];
    let (_, chain) = play(&armed, &Files::new());
    let Some(ChainGap::NotWon { level, progress, .. }) = chain.gap else { panic!("it was won") };
    let designer_win = Files::from([(Replay::win_path(&level), walk_north(&level, &last, progress))]);
    let (tested, chain) = play(&armed, &designer_win);
    assert!(chain.is_complete() && chain.wins[1].winner == Winner::Designer && verified(&tested) == [true, true]);

    let (_, chain) = play(&[("a", &leading("FinishLevel")), ("b", &last)], &designer_win);
    assert!(chain.to_string().ends_with("with what a left, and nor do the controls of your own win"), "{chain}");
    let (_, chain) = play(&armed, &Files::from([(Replay::win_path("b"), b"junk".to_vec())]));
    assert!(chain.to_string().contains("levels/b/win.replay"), "{chain}");
}

#[test]
fn a_designer_win_is_used_where_the_bots_leaves_too_little() {
    // The bot takes the plain exit, and a player who walks straight on takes the one that gives the shotgun.
    let mut first = beyond_the_bot("", r#"Give(weapons: ["shotgun"]), FinishLevel"#);
    first.objects.extend(level("", "4: (kind: Exit, position: (38, 0, 56), scale: (2, 3, 2))", "").objects);
    let levels = [("a", &first), ("b", &level("", "", NEEDS_SHOTGUN))];
    assert!(!play(&levels, &Files::new()).1.is_complete());
    let designer_win = Files::from([(Replay::win_path("a"), walk_north("a", &first, LevelEntry::default()))]);
    let winners: Vec<_> = play(&levels, &designer_win).1.wins.iter().map(|win| win.winner).collect();
    assert_eq!(winners, [Winner::Designer, Winner::Bot]);
}
