//! Makes levels of puzzles and hazards that can be finished by construction, and broken twins of them.
//!
//! A level is a chain of stages, each as wide as the map and ended by a wall. A stage holds all that it needs, so
//! nobody has to go back. Sizes come from the player's numbers in `docs/rules.md`: nothing here asks the simulation,
//! the bot or the checks.

mod builder;
mod hazards;
mod locks;
mod moves;
mod verdicts;

use ridgeline_formats::project::{Id, Level, definitions::Items};

use self::builder::Builder;

struct Puzzle {
    level: Level,
    /// From the start to the exit.
    stages: Vec<&'static str>,
    /// The variants that the stages chose, in order.
    ways: Vec<&'static str>,
    cause: Option<Cause>,
}

/// Why a broken twin can't be finished. A good message names any one of `ids`, or has `word` in it.
#[derive(Debug)]
struct Cause {
    stage: &'static str,
    ids: Vec<Id>,
    word: Option<&'static str>,
}

/// Builds a stage, and returns what is to blame if it is the broken one.
type Stage = fn(&mut Builder) -> Vec<Id>;

const STAGES: [(&str, Stage); 16] = [
    ("deadly floor", hazards::deadly_floor),
    ("hurting floor", hazards::hurting_floor),
    ("beams", hazards::beams),
    ("jets", hazards::jets),
    ("platform", hazards::platform),
    ("order", locks::order),
    ("levers", locks::levers),
    ("keys", locks::keys),
    ("hold", locks::hold),
    ("race", locks::race),
    ("target", locks::target),
    ("collect", locks::collect),
    ("wave", locks::wave),
    ("tunnel", moves::tunnel),
    ("window", moves::window),
    ("lift", moves::lift),
];

/// The same seed gives the same stages, but for the one that is broken.
fn generate(seed: u64, broken: bool) -> Puzzle {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut chosen = STAGES.to_vec();
    // No kind comes twice, so stages can't share a variable, a group or a key.
    random.shuffle(&mut chosen);
    chosen.truncate(random.usize(2..=4));
    let flawed = random.usize(..chosen.len());
    let stages: Vec<_> = chosen.iter().map(|stage| stage.0).collect();

    let mut builder = Builder::new(random.fork());
    // No launcher, since a rocket jump would clear the hazards.
    let mut loadout = Items { weapons: vec!["wrench".into()], ..Items::default() };
    if !stages.contains(&"target") {
        loadout.weapons.push("rifle".into());
        loadout.ammunition.insert("bullets".into(), random.u32(60..=120));
    }
    builder.level.loadout = Some(loadout);

    let mut cause = None;
    for (index, (stage, build)) in chosen.into_iter().enumerate() {
        builder.begin_stage(random.fork(), broken && index == flawed);
        let ids = build(&mut builder);
        if builder.broken {
            cause = Some(Cause { stage, ids, word: (stage == "tunnel").then_some("breath") });
        }
    }
    builder.begin_stage(random.fork(), false);
    let ways = std::mem::take(&mut builder.ways);
    Puzzle { level: builder.finish(), stages, ways, cause }
}
