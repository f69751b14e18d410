// Each const up here is a parameter, which the enemy's page shows.
const HEALING_A_SECOND = 2.0;

// The game calls this sixty times a second, for each enemy of this kind. That enemy is `me`.
fn on_tick(seconds) {
    heal(me, HEALING_A_SECOND * seconds);
}
