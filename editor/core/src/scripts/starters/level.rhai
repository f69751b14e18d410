// Each const up here is a parameter, which the inspector shows.
const GREETING = "The level has begun.";

// Each let up here keeps its value, and is saved with the game.
let kills = 0;

fn on_start() {
    say("", GREETING);
}

fn on_any_killed() {
    kills += 1;
    show_text("kills", `Destroyed: ${kills}`);
}
