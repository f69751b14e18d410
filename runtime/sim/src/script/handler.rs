//! The functions that the game calls, if a script has them.

macro_rules! handlers {
    ($($handler:ident $name:literal ($($argument:literal),*) $help:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Handler {
            $($handler,)*
        }

        impl Handler {
            pub(crate) const ALL: &[Self] = &[$(Self::$handler,)*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$handler => $name,)* }
            }

            pub(crate) fn arguments(self) -> &'static [&'static str] {
                match self { $(Self::$handler => &[$($argument),*],)* }
            }

            pub(crate) fn help(self) -> &'static str {
                match self { $(Self::$handler => $help,)* }
            }
        }
    };
}

handlers! {
    Start "on_start" () "The level starts, or its object spawns.",
    Tick "on_tick" ("seconds") "Sixty times a second, with the time of one tick.",
    Timer "on_timer" ("name") "A timer that `after` set has run out.",
    Entered "on_entered" ("zone", "who") "The player or a character enters a zone.",
    Left "on_left" ("zone") "The player leaves a zone.",
    Used "on_used" ("object") "The player presses Use on it. With this handler, its own object can be used.",
    SteppedOn "on_stepped_on" ("object") "The player steps onto a prop.",
    Damaged "on_damaged" ("object", "amount") "It has been hit. The player's own scripts hear of the player.",
    Killed "on_killed" ("object") "A character dies, or a prop breaks.",
    PickedUp "on_picked_up" ("object") "The player picks it up.",
    Seen "on_seen" ("object") "A character, camera or turret catches sight of the player.",
    Activated "on_activated" ("object") "A behaviour does what it is for, as when a button is pressed.",
    GroupCleared "on_group_cleared" ("name") "The last of a group is destroyed.",
    VariableChanged "on_variable_changed" ("name") "One of the level's variables changes.",
    Answer "on_answer" ("number") "The player answers this script's `ask`. The first answer is 1.",
    Press "on_press" ("button") "The player presses a button. `is_held` lists their names.",
    Fire "on_fire" () "The player fires, or the character that it is on does.",
    Hit "on_hit" ("object", "point") "Such a shot hits something. For the ground, `exists(object)` is false.",
    AnyKilled "on_any_killed" ("object") "Any character dies, or any prop breaks.",
    AbsorbDamage "absorb_damage" ("amount") "Its object, or the player, is about to be hurt. Give back the damage that gets through.",
}

impl Handler {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|handler| handler.name() == name)
    }

    pub(crate) fn signature(self) -> String {
        format!("{}({})", self.name(), self.arguments().join(", "))
    }

    /// Whether it depends on how the player moves and fights, which the story's search doesn't play.
    pub(crate) fn needs_bodies(self) -> bool {
        use Handler::*;
        matches!(self, Tick | Damaged | Seen | Press | Fire | Hit | AnyKilled | AbsorbDamage)
    }
}
