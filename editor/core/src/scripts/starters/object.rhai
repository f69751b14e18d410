// Each const up here is a parameter, which the inspector shows.
const GREETING = "Hello.";

// Each let up here keeps its value, and is saved with the game.
let uses = 0;

// The game calls this when the player presses Use on the object.
fn on_used() {
    uses += 1;
    say("", GREETING);
    print(`Used ${uses} times`);
}
