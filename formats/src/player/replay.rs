//! One run through one level: how it began, and the controls at every tick.
//!
//! Little-endian: magic, `u32` version, `u64` checksum of the rest, then one deflated stream. That holds a `u32`
//! length, that many bytes of RON, and the commands as nine columns of one byte a tick. Version 1 lacks the
//! last of them.
//!
//! A project keeps a level's wins as text, each on a line in base 64, so that git can merge two people's.

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    command::{Command, WeaponSwitch},
    save::{LevelEntry, Snapshot},
};
use crate::{
    Error, Result,
    io::file_type,
    text::{self, versioned::check_version},
};

pub const EXTENSION: &str = "replay";
/// Four hours. A longer play is recorded this far.
pub const MAX_TICKS: usize = 4 * 60 * 60 * 60;
/// Ticks from one of a replay's `hashes` to the next.
pub const TICKS_PER_HASH: usize = 600;
pub const VERSION: u32 = 2;
const MAGIC: &[u8; 8] = b"RIDGEREP";
const MAX_TEXT_BYTES: usize = 16 << 20;
const MAX_REPLAYS_PER_FILE: usize = 64;
const COLUMNS: usize = 9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// The name of the level's folder.
    pub level: String,
    /// The version of the rules, and the hash of the level and definitions, that it was made on.
    pub rules: u32,
    pub content: u64,
    pub progress: LevelEntry,
    pub beginning: ReplayStart,
    #[serde(skip)]
    pub commands: Vec<Command>,
    /// The commands before which invulnerability was turned on, and off again, in order.
    pub invulnerability: Vec<u32>,
    /// Hashes of the state after every [`TICKS_PER_HASH`] commands, and after the last.
    pub hashes: Vec<u64>,
    pub last_hash: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ReplayStart {
    /// As a player begins the level.
    #[default]
    Start,
    /// At the position and yaw that the designer chose.
    Placed(Vec3, f32),
    /// From a saved game, or from where an edit interrupted play.
    Moment(Snapshot),
}

impl Replay {
    /// Where a level's winning run is kept: the designer's own in a project, and the one to verify in a pack.
    pub fn win_path(level: &str) -> String {
        format!("levels/{level}/win.{EXTENSION}")
    }

    /// Where a pack has the win of each visit to a level, counting from 0 for the one at [`Self::win_path`].
    pub fn nth_win_path(level: &str, index: usize) -> String {
        if index == 0 { Self::win_path(level) } else { format!("levels/{level}/win-{}.{EXTENSION}", index + 1) }
    }

    pub fn is_invulnerable_at(&self, command: usize) -> bool {
        self.invulnerability.partition_point(|&turned| turned as usize <= command) % 2 == 1
    }

    /// If the run was assisted, the reason why it doesn't prove that the level can be won.
    pub fn assist_reason(&self) -> Option<&'static str> {
        match self.beginning {
            ReplayStart::Placed(..) => Some("it did not begin at the level's start"),
            ReplayStart::Moment(_) => Some("it was resumed after an edit or from a saved game"),
            ReplayStart::Start if !self.invulnerability.is_empty() => Some("the player was invulnerable"),
            ReplayStart::Start => None,
        }
    }

    /// The same run always gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let name = format!("the replay of {}", self.level);
        let text = text::write(&name, self, 0)?;
        if text.len() > MAX_TEXT_BYTES || self.commands.len() > MAX_TICKS {
            return Err(Error::new(name, "it is too long to be stored"));
        }
        Ok(with_checksum(&[&(text.len() as u32).to_le_bytes()[..], &text, &to_columns(&self.commands)].concat()))
    }

    /// Several replays as one text file.
    pub fn to_lines(replays: &[Self]) -> Result<Vec<u8>> {
        let lines = replays.iter().map(|replay| Ok(STANDARD.encode(replay.to_bytes()?) + "\n"));
        lines.collect::<Result<String>>().map(String::into_bytes)
    }

    /// The first, if the file has several.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        Self::read_all(file, bytes).swap_remove(0)
    }

    /// Always returns at least one result.
    pub fn read_all(file: &str, bytes: &[u8]) -> Vec<Result<Self>> {
        if !bytes.starts_with(STANDARD.encode(&MAGIC[..6]).as_bytes()) {
            return vec![Self::read_one(file, bytes)];
        }
        let lines = bytes.split(u8::is_ascii_whitespace).filter(|line| !line.is_empty()).take(MAX_REPLAYS_PER_FILE);
        lines.map(|line| Self::read_one(file, &STANDARD.decode(line).unwrap_or(MAGIC.into()))).collect()
    }

    fn read_one(file: &str, bytes: &[u8]) -> Result<Self> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            let wanted = "a .replay file that a game or the editor wrote";
            return Err(file_type::wrong_type(file, bytes, "a replay", wanted));
        };
        let damaged = || Error::new(file, "this replay is damaged or incomplete");
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        check_version(file, version, VERSION)?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        if xxh3_64(body) != u64::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        let most = 4 + MAX_TEXT_BYTES + MAX_TICKS * COLUMNS;
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(body, most).map_err(|_| damaged())?;
        let (length, rest) = plain.split_first_chunk().ok_or_else(damaged)?;
        let (text, columns) = rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(damaged)?;
        let added = vec![0; if version == 1 { columns.len() / (COLUMNS - 1) } else { 0 }];
        let commands = from_columns(&[columns, &added].concat()).ok_or_else(damaged)?;
        let replay = Self { commands, ..text::read(file, text)? };
        let whole = replay.invulnerability.is_sorted() && replay.hashes.len() == replay.commands.len() / TICKS_PER_HASH;
        whole.then_some(replay).ok_or_else(damaged)
    }
}

/// Deflates `plain`, and puts the header before it.
fn with_checksum(plain: &[u8]) -> Vec<u8> {
    let body = miniz_oxide::deflate::compress_to_vec(plain, 6);
    [&MAGIC[..], &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
}

/// Each control in a column of its own, and aim as its change, leaves long runs that deflate well.
fn to_columns(commands: &[Command]) -> Vec<u8> {
    let mut columns = vec![0; commands.len() * COLUMNS];
    let mut before = Command::default();
    for (tick, command) in commands.iter().enumerate() {
        let Command {
            forward,
            right,
            yaw,
            pitch,
            run,
            jump,
            crouch,
            fire,
            reload,
            interact,
            second_fire,
            ability,
            torch,
            switch,
        } = *command;
        let (kind, slot) = match switch {
            None => (0, 0),
            Some(WeaponSwitch::Slot(slot)) => (1, slot),
            Some(WeaponSwitch::Next) => (2, 0),
            Some(WeaponSwitch::Previous) => (3, 0),
        };
        let buttons =
            [run, jump, crouch, fire, reload, interact].iter().fold(kind, |bits, &held| bits << 1 | u8::from(held));
        let [yaw_low, yaw_high] = yaw.wrapping_sub(before.yaw).to_le_bytes();
        let [pitch_low, pitch_high] = pitch.wrapping_sub(before.pitch).to_le_bytes();
        let more_buttons = u8::from(second_fire) | u8::from(ability) << 1 | u8::from(torch) << 2;
        let row = [forward as u8, right as u8, yaw_low, yaw_high, pitch_low, pitch_high, buttons, slot, more_buttons];
        for (column, byte) in row.into_iter().enumerate() {
            columns[column * commands.len() + tick] = byte;
        }
        before = *command;
    }
    columns
}

fn from_columns(columns: &[u8]) -> Option<Vec<Command>> {
    let ticks = columns.len() / COLUMNS;
    if ticks > MAX_TICKS || !columns.len().is_multiple_of(COLUMNS) {
        return None;
    }
    let (mut yaw, mut pitch) = (0_u16, 0_i16);
    let row = |tick| {
        let [forward, right, yaw_low, yaw_high, pitch_low, pitch_high, buttons, slot, more_buttons] =
            std::array::from_fn(|column| columns[column * ticks + tick]);
        let [interact, reload, fire, crouch, jump, run] = std::array::from_fn(|bit| buttons >> bit & 1 == 1);
        let switch = [None, Some(WeaponSwitch::Slot(slot)), Some(WeaponSwitch::Next), Some(WeaponSwitch::Previous)];
        let switch = switch[usize::from(buttons >> 6)];
        yaw = yaw.wrapping_add(u16::from_le_bytes([yaw_low, yaw_high]));
        pitch = pitch.wrapping_add(i16::from_le_bytes([pitch_low, pitch_high]));
        let (forward, right) = (forward as i8, right as i8);
        let [second_fire, ability, torch] = std::array::from_fn(|bit| more_buttons >> bit & 1 == 1);
        Command {
            forward,
            right,
            yaw,
            pitch,
            run,
            jump,
            crouch,
            fire,
            reload,
            interact,
            second_fire,
            ability,
            torch,
            switch,
        }
    };
    Some((0..ticks).map(row).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn replay(commands: Vec<Command>) -> Replay {
        let hashes = vec![u64::MAX; commands.len() / TICKS_PER_HASH];
        Replay { level: "峡谷".into(), rules: 1, content: 7, commands, hashes, last_hash: 9, ..Replay::default() }
    }

    proptest! {
        #![proptest_config(ridgeline_test_support::seeded(256))]
        #[test]
        fn any_commands_come_back_exactly(columns in prop::collection::vec(any::<[u8; COLUMNS]>(), 0..40)) {
            let mut replay = replay(from_columns(columns.as_flattened()).unwrap());
            (replay.beginning, replay.invulnerability) = (ReplayStart::Placed(Vec3::ONE, 3.0), vec![2, 5]);
            prop_assert_eq!(Replay::read("a", &replay.to_bytes().unwrap()), Ok(replay));
        }
    }

    #[test]
    fn ten_minutes_of_play_make_a_small_file() {
        let command = |tick: usize| {
            let seconds = tick as f32 / 60.0;
            let aim = Command::default().looking(libm::sinf(seconds * 0.7) * 170.0, libm::sinf(seconds * 1.3) * 20.0);
            Command { fire: tick % 200 < 40, ..aim.moving(1.0, (tick / 90 % 3) as f32 - 1.0) }
        };
        let bytes = replay((0..36_000).map(command).collect()).to_bytes().unwrap();
        assert!(bytes.len() < 60_000, "{}", bytes.len());
    }

    #[test]
    fn any_damage_is_refused_and_a_later_version_is_told_apart() {
        let whole = replay(vec![Command::default().moving(1.0, 0.0); 700]).to_bytes().unwrap();
        for at in 0..whole.len() {
            assert!(Replay::read("a.replay", &whole[..at]).is_err());
            let mut changed = whole.clone();
            changed[at] ^= 0x10;
            let error = Replay::read("a.replay", &changed).unwrap_err();
            assert_eq!((&*error.file, error.cause.contains("newer")), ("a.replay", (8..12).contains(&at)));
        }
        assert!(Replay::read("a.replay", b"\x89PNG\r\n\x1a\n").unwrap_err().cause.contains("a picture in PNG format"));
    }

    #[test]
    fn sizes_past_the_limits_are_refused_whatever_the_checksum() {
        let text = text::write("a", &replay(Vec::new()), 0).unwrap();
        let opening = [&(text.len() as u32).to_le_bytes()[..], &text].concat();
        assert!(Replay::read("a", &with_checksum(&opening)).is_ok());
        for extra in [3, TICKS_PER_HASH * COLUMNS, (MAX_TICKS + 1) * COLUMNS, 32 << 20] {
            assert!(Replay::read("a", &with_checksum(&[opening.clone(), vec![0; extra]].concat())).is_err(), "{extra}");
        }
        assert!(Replay::read("a", &with_checksum(&[0xff; 40])).is_err());
    }
}
