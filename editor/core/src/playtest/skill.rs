//! How well the bot fights.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Novice,
    Ordinary,
    #[default]
    Expert,
}

pub(super) struct Reflexes {
    /// Seconds from seeing a new target to turning on it.
    pub reaction: f32,
    /// Degrees by which the aim wanders.
    pub aim_error: f32,
    /// Degrees a second.
    pub turn_speed: f32,
    /// The fraction of a fight that it spends dodging.
    pub dodging: f32,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Ordinary, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Novice => "novice",
            Self::Ordinary => "ordinary",
            Self::Expert => "expert",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Novice => "Novice",
            Self::Ordinary => "Ordinary",
            Self::Expert => "Expert",
        }
    }

    pub(super) fn reflexes(self) -> Reflexes {
        match self {
            Self::Novice => Reflexes { reaction: 0.8, aim_error: 5.5, turn_speed: 180.0, dodging: 0.15 },
            Self::Ordinary => Reflexes { reaction: 0.5, aim_error: 3.6, turn_speed: 280.0, dodging: 0.55 },
            Self::Expert => Reflexes { reaction: 0.3, aim_error: 2.2, turn_speed: 420.0, dodging: 1.0 },
        }
    }
}
