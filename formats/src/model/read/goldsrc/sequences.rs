//! A GoldSrc model's sequences, whose frames may be in numbered files beside it.

use std::collections::BTreeMap;

use super::{Bytes, ReadContext, Table, channels};
use crate::{
    AssetPath, Error, Result, audio,
    model::{
        Clip, ClipRole, Marker, MarkerKind,
        animation::{PackedTrack, Track},
        read::MAX_CLIPS,
        roles,
    },
};

const MAX_FRAMES: usize = 100_000;
const MAX_BLENDS: usize = 16;
const MAX_EVENTS: usize = 1024;

/// A track for each bone, in each of a sequence's blends.
type Variants = Vec<Vec<Track>>;

pub(super) fn read(file: Bytes, bones: Table, ctx: &mut ReadContext) -> Result<()> {
    let sequences = file.listed(file, 164, 176, "the sequences")?;
    ctx.check_limit(sequences.count, MAX_CLIPS, "sequences")?;
    ctx.raw.counts.clips = Some(sequences.count);
    let still = |bone| Ok(PackedTrack { base: channels(bone, 64)?, step: channels(bone, 88)?, values: Vec::new() });
    let skeleton: Vec<PackedTrack> = bones.rows().map(still).collect::<Result<_>>()?;
    let mut groups: BTreeMap<usize, Result<(AssetPath, Vec<u8>)>> = BTreeMap::new();
    for sequence in sequences.rows() {
        let (frame_count, blends) = (sequence.size(56).max(1), sequence.size(120).max(1));
        if frame_count > MAX_FRAMES || blends > MAX_BLENDS {
            return Err(sequence.damaged(56, format!("a sequence can't have {frame_count} frames in {blends} blends")));
        }
        ctx.reserve_memory(blends * bones.count, size_of::<PackedTrack>())?;
        let variants = match sequence.size(156) {
            0 => Ok(read_variants(file, sequence, &skeleton, ctx)?),
            group => match groups.entry(group).or_insert_with(|| group_file(group, ctx)) {
                Ok((path, data)) => read_variants(Bytes::new(path, data), sequence, &skeleton, ctx),
                Err(error) => Err(error.clone()),
            },
        };
        // A numbered file that is missing or damaged costs the model only its own clips.
        let warn = |error| ctx.warn(format!("the clip \"{}\" was left out: {error}", sequence.name(0, 32)));
        let Ok(variants) = variants.map_err(warn) else { continue };
        let first_frame = ctx.raw.model.animation.add_take(frame_count, variants);
        let clip = describe(file, sequence, ctx)?;
        ctx.raw.model.clips.push(Clip { first_frame, frame_count, ..clip });
    }
    Ok(())
}

/// The path that the model stores is that of the game's folder, so the name is made from the model's own.
fn group_file(group: usize, ctx: &mut ReadContext) -> Result<(AssetPath, Vec<u8>)> {
    let name = format!("{}{group:02}.mdl", ctx.path.stem());
    let path = ctx.search.sibling(&name).ok_or_else(|| Error::new(&name, "this file is not beside the model"))?;
    let data = ctx.read_companion(&path)?;
    if !data.starts_with(b"IDSQ") {
        return Err(Error::new(path, "this is not a file of GoldSrc sequences"));
    }
    Ok((path, data))
}

fn read_variants(file: Bytes, sequence: Bytes, skeleton: &[PackedTrack], ctx: &mut ReadContext) -> Result<Variants> {
    let (frame_count, blends) = (sequence.size(56).max(1), sequence.size(120).max(1));
    let offsets = file.table(sequence.size(124), blends * skeleton.len(), 12, "a sequence's frames")?;
    let mut variants = Vec::with_capacity(blends);
    for blend in 0..blends {
        let mut tracks = Vec::with_capacity(skeleton.len());
        for (bone, still) in skeleton.iter().enumerate() {
            let (row, mut track) = (offsets.row(blend * skeleton.len() + bone), still.clone());
            for channel in (0..6).filter(|channel| row.u16(channel * 2) != 0) {
                if track.values.is_empty() {
                    ctx.reserve_memory(frame_count, size_of::<[i16; 6]>())?;
                    track.values = vec![[0; 6]; frame_count];
                }
                unpack_runs(file, row.start + usize::from(row.u16(channel * 2)), channel, &mut track.values)?;
            }
            // The game pins the motion bone on the axes that the first three motion bits name.
            for axis in (0..3).filter(|axis| bone == sequence.size(72) && sequence.i32(68) >> axis & 1 != 0) {
                (track.base[axis], track.step[axis]) = (0.0, 0.0);
            }
            let rests = track.values.is_empty() && track.base == still.base;
            tracks.push(if rests { Track::Rest } else { Track::Packed(Box::new(track)) });
        }
        variants.push(tracks);
    }
    Ok(variants)
}

/// Each run states how many values it stores and how many frames it covers; its last value fills the rest.
fn unpack_runs(file: Bytes, mut at: usize, channel: usize, mut frames: &mut [[i16; 6]]) -> Result<()> {
    while !frames.is_empty() {
        let run = file.slice(at, 2, "a sequence's frames")?;
        let (stored, covered) = (usize::from(run.data[0]), usize::from(run.data[1]));
        if covered == 0 {
            return Err(run.damaged(0, "a run of frames is empty"));
        }
        let values = file.slice(at + 2, stored * 2, "a sequence's frames")?;
        let (now, later) = frames.split_at_mut(covered.min(frames.len()));
        for (index, frame) in now.iter_mut().enumerate() {
            frame[channel] = values.i16(index.min(stored.saturating_sub(1)) * 2);
        }
        (at, frames) = (at + 2 + stored * 2, later);
    }
    Ok(())
}

fn describe(file: Bytes, sequence: Bytes, ctx: &mut ReadContext) -> Result<Clip> {
    let name = sequence.name(0, 32);
    let frames_per_second = sequence.try_f32(32).filter(|rate| (0.01..=10_000.0).contains(rate)).unwrap_or(30.0);
    let travel = libm::hypotf(sequence.try_f32(76).unwrap_or(0.0), sequence.try_f32(80).unwrap_or(0.0));
    let steps = sequence.size(56).saturating_sub(1);
    let role = roles::guess(&name).or_else(|| role_of_activity(sequence.i32(40)));
    // Where the blend's angle is zero: level, and straight ahead.
    let neutral = |axis: usize| {
        let (start, end) = (sequence.try_f32(136 + axis * 4)?, sequence.try_f32(144 + axis * 4)?);
        (start != end).then(|| (start / (start - end)).clamp(0.0, 1.0))
    };
    let events = file.listed(sequence, 48, 76, "a sequence's events")?;
    ctx.check_limit(events.count, MAX_EVENTS, "events in one sequence")?;
    // An event may send us looking for a sound, which costs more than its size.
    ctx.reserve_memory(events.count, 4096)?;
    let marker = |event: Bytes| Some(Marker { frame: event.size(0), kind: marker_kind(event, role, ctx)? });
    Ok(Clip {
        name,
        frames_per_second,
        looping: sequence.i32(36) & 1 != 0,
        role,
        markers: events.rows().filter_map(marker).collect(),
        ground_speed: (travel > 0.0 && steps > 0).then(|| travel * frames_per_second / steps as f32),
        blend: (sequence.size(120) > 1).then(|| [0, 1].map(|axis| neutral(axis).unwrap_or(0.5))),
        ..Clip::default()
    })
}

/// Half-Life's numbers for what a monster is doing.
fn role_of_activity(activity: i32) -> Option<ClipRole> {
    match activity {
        1 => Some(ClipRole::Idle),
        3 => Some(ClipRole::Walk),
        4 => Some(ClipRole::Run),
        7 | 8 => Some(ClipRole::Jump),
        26 | 27 | 70..=76 => Some(ClipRole::Pain),
        28..=31 => Some(ClipRole::Attack),
        32 => Some(ClipRole::Reload),
        33 => Some(ClipRole::Draw),
        36..=39 | 66..=69 => Some(ClipRole::Death),
        _ => None,
    }
}

fn marker_kind(event: Bytes, role: Option<ClipRole>, ctx: &mut ReadContext) -> Option<MarkerKind> {
    let option = event.name(12, 64);
    match event.i32(4) {
        // Muzzle flashes.
        5001 | 5011 | 5021 | 5031 => Some(MarkerKind::Strike),
        1004 | 1008 | 5004 if option.to_lowercase().contains("step") => Some(MarkerKind::Footstep),
        1004 | 1008 | 5004 => {
            let path = ctx.search.find(&format!("sound/{}", option.trim_start_matches('*')), audio::EXTENSIONS)?;
            // Read once, so that an import or an export takes it along.
            (ctx.raw.files.contains(&path) || ctx.read_companion(&path).is_ok()).then_some(MarkerKind::Sound(path))
        }
        // Low numbers mean whatever the monster's own code says, which in an attack is the hit.
        1..1000 if role == Some(ClipRole::Attack) => Some(MarkerKind::Strike),
        _ => None,
    }
}
