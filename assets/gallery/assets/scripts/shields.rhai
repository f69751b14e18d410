// A shield takes damage first, and recharges after a quiet spell.
// Attach it to the level or to the player.

const CAPACITY = 50.0;
const QUIET_SECONDS = 3.0;
const RECHARGE = 20.0;

let spent = 0.0;
let wait = 0.0;

fn absorb_damage(amount) {
    let taken = clamp(amount, 0, CAPACITY - spent);
    spent += taken;
    wait = QUIET_SECONDS;
    amount - taken
}

fn on_tick(seconds) {
    wait -= seconds;
    if wait <= 0.0 { spent = clamp(spent - RECHARGE * seconds, 0, CAPACITY); }
    show_bar("Shield", 1.0 - spent / CAPACITY, "#50c8ff");
}
