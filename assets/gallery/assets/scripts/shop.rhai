// Sells supplies for points. Attach it to a prop or a character.

const price = 100;
const paid_sound = sound("assets/sounds/coin.wav");

fn on_start() {
    set_prompt("Buy supplies");
}

fn on_used(object) {
    ask(`Each costs ${price} points. You have {score}.`, ["50 armour", "60 bullets", "3 rockets"]);
}

fn on_answer(number) {
    if variable("score") < price {
        say("Shopkeeper", "Come back with more points.");
        return;
    }
    add_variable("score", -price);
    play_sound(paid_sound);
    switch number {
        1 => give_item("armour", 50),
        2 => give_item("bullets", 60),
        3 => give_item("rockets", 3),
    }
}
