//! One of a terrain's grids as text that git can merge: a heading, then a line for each block of 8 by 8 samples.
//!
//! A line is the x and z of the block's first sample, and then its samples, row by row, in base 64. Each sample is
//! stored as its difference from the plane through its left, upper and upper left neighbours, as a zigzag varint.
//! Zeros at the end are left out. A blank line follows each, so that changes to neighbouring blocks merge.

use std::fmt::Write;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use crate::{
    Error, Result,
    project::{Heights, MAX_SAMPLES},
    text::{self, versioned::check_version},
};

pub const VERSION: u32 = 1;
pub(super) const SIDE: usize = 8;
pub(super) const HEADING: &str = "Ridgeline terrain, version";

/// Rows of `SIDE` samples. Those past the grid's edge repeat it.
pub(super) type SampleBlock = [u16; SIDE * SIDE];

pub(super) const BLANK: SampleBlock = [0; SIDE * SIDE];

pub(super) struct Grid {
    pub size: [usize; 2],
    /// Row by row.
    blocks: Vec<SampleBlock>,
    /// The other versions of blocks that the file has more than once, each with its first sample.
    pub conflicts: Vec<([usize; 2], SampleBlock)>,
}

impl Grid {
    pub(super) fn to_heights(&self) -> Heights {
        Heights::from_fn(self.size[0], self.size[1], |x, z| self.get(x, z))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.blocks.iter().all(|block| *block == BLANK)
    }

    pub(super) fn get(&self, x: usize, z: usize) -> u16 {
        self.blocks[z / SIDE * self.size[0].div_ceil(SIDE) + x / SIDE][z % SIDE * SIDE + x % SIDE]
    }
}

fn predicted(block: &SampleBlock, index: usize) -> u16 {
    match (index % SIDE, index / SIDE) {
        (0, 0) => 0,
        (_, 0) => block[index - 1],
        (0, _) => block[index - SIDE],
        _ => block[index - 1].wrapping_add(block[index - SIDE]).wrapping_sub(block[index - SIDE - 1]),
    }
}

fn write_line(text: &mut String, [x, z]: [usize; 2], block: &SampleBlock) {
    if *block == BLANK {
        let _ = write!(text, "{x} {z}\n\n");
        return;
    }
    let mut bytes = Vec::with_capacity(block.len() * 3);
    for index in 0..block.len() {
        let difference = block[index].wrapping_sub(predicted(block, index)) as i16;
        let mut rest = ((difference << 1) ^ (difference >> 15)) as u16;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
    let length = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let _ = write!(text, "{x} {z} ");
    STANDARD_NO_PAD.encode_string(&bytes[..length], text);
    text.push_str("\n\n");
}

fn read_line(line: &str) -> Option<([usize; 2], SampleBlock)> {
    let mut words = line.split_whitespace();
    let mut along = || words.next()?.parse().ok().filter(|sample| sample % SIDE == 0);
    let at = [along()?, along()?];
    let Some(samples) = words.next() else { return Some((at, BLANK)) };
    let mut bytes = STANDARD_NO_PAD.decode(samples).ok()?.into_iter();
    let mut block = BLANK;
    for index in 0..block.len() {
        let mut zigzag = 0_u16;
        for shift in [0, 7, 14] {
            let byte = bytes.next().unwrap_or(0);
            zigzag |= u16::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        block[index] = predicted(&block, index).wrapping_add((zigzag >> 1) ^ (zigzag & 1).wrapping_neg());
    }
    (bytes.next().is_none() && words.next().is_none()).then_some((at, block))
}

/// The block that begins at a sample, in a grid of this size.
pub(super) fn block_at([x, z]: [usize; 2], size: [usize; 2], sample: impl Fn(usize, usize) -> u16) -> SampleBlock {
    std::array::from_fn(|index| sample((x + index % SIDE).min(size[0] - 1), (z + index / SIDE).min(size[1] - 1)))
}

pub(super) fn write(
    [width, depth]: [usize; 2],
    block: impl Fn([usize; 2]) -> SampleBlock,
    conflicts: &[([usize; 2], SampleBlock)],
) -> Vec<u8> {
    let mut text = format!("{HEADING} {VERSION}, {width} by {depth}\n\n");
    for at in (0..depth).step_by(SIDE).flat_map(|z| (0..width).step_by(SIDE).map(move |x| [x, z])) {
        write_line(&mut text, at, &block(at));
    }
    for (at, block) in conflicts {
        write_line(&mut text, *at, block);
    }
    text.into_bytes()
}

fn read_heading(file: &str, line: &str) -> Result<[usize; 2]> {
    let error = || Error::new(file, format!("this is not a terrain file, which begins with \"{HEADING}\""));
    let (version, size) = line.strip_prefix(HEADING).and_then(|rest| rest.split_once(',')).ok_or_else(error)?;
    check_version(file, version.trim().parse().map_err(|_| error())?, VERSION)?;
    let side = |side: &str| side.trim().parse().ok().filter(|side| (2..=MAX_SAMPLES).contains(side));
    let size = size.split_once("by").and_then(|(width, depth)| Some([side(width)?, side(depth)?]));
    size.ok_or_else(|| Error::new(file, format!("a terrain has from 2 to {MAX_SAMPLES} samples along each side")))
}

/// A merge leaves a block twice if both sides wrote it. A copy whose line `is_outdated` matches loses to the
/// other. So does a blank one, which is what a side that has only just made the file has for most blocks.
pub(super) fn read(file: &str, bytes: &[u8], is_outdated: &dyn Fn(&str) -> bool) -> Result<Grid> {
    let text = text::with_plain_line_ends(file, bytes)?;
    let mut lines = text.lines().map(str::trim).zip(1_usize..).filter(|(line, _)| !line.is_empty());
    let size = read_heading(file, lines.next().map_or("", |(line, _)| line))?;
    let [across, down] = size.map(|side| side.div_ceil(SIDE));
    let incomplete = || Error::new(file, "some of the terrain is missing from this file; restore it from a backup");
    if lines.clone().count() < across * down {
        return Err(incomplete());
    }

    let mut grid = Grid { size, blocks: vec![BLANK; across * down], conflicts: Vec::new() };
    let mut sources = vec![None; across * down];
    for (line, number) in lines {
        let error = |cause: &str| Error::new(file, cause).at(format!("line {number}"));
        let (at, block) = read_line(line).ok_or_else(|| match line {
            _ if line.starts_with("<<<<<<<") => error("a merge left a conflict here; remove only its marks"),
            _ if line.starts_with(HEADING) => error("two people have resized this terrain; restore one's files"),
            _ => error("this line is damaged; restore the file from a backup"),
        })?;
        if at[0] >= size[0] || at[1] >= size[1] {
            return Err(error("this square lies outside the terrain, which may have been resized; delete the line"));
        }
        let index = at[1] / SIDE * across + at[0] / SIDE;
        let loses = |line: &str, block: &SampleBlock| *block == BLANK || is_outdated(line);
        match sources[index] {
            Some(_) if block == grid.blocks[index] || loses(line, &block) => {}
            Some(earlier) if !loses(earlier, &grid.blocks[index]) => grid.conflicts.push((at, block)),
            _ => (sources[index], grid.blocks[index]) = (Some(line), block),
        }
    }
    if sources.contains(&None) { Err(incomplete()) } else { Ok(grid) }
}
