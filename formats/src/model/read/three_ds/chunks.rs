//! Walks the chunks of a 3DS file in order. Exporters get lengths wrong, so a chunk that holds others is simply
//! stepped into, and a suspect length is corrected from where the next chunk begins.

use super::Bytes;
use crate::Result;

pub(super) const MAIN: u16 = 0x4d4d;
pub(super) const OBJECT: u16 = 0x4000;
pub(super) const MESH: u16 = 0x4100;
pub(super) const VERTICES: u16 = 0x4110;
pub(super) const FACES: u16 = 0x4120;
pub(super) const UVS: u16 = 0x4140;
pub(super) const MATERIAL: u16 = 0xafff;
const EDITOR: u16 = 0x3d3d;
const HEADER: usize = 6;

/// Whether exporters write such a chunk at a level that the walk visits.
pub(super) fn is_known(id: u16) -> bool {
    matches!(id, 0x0002 | 0x0100 | 0x3d3d | 0x3d3e | 0x4000..=0x4730 | 0xa000..=0xa3ff | 0xafff..=0xb030)
}

fn begins_chunk(file: Bytes, at: usize) -> bool {
    is_known(file.u16(at)) && (HEADER..=file.data.len().saturating_sub(at)).contains(&file.size(at + 2))
}

/// The length of the text that `bytes` starts with, with its NUL.
pub(super) fn name_length(bytes: Bytes) -> usize {
    bytes.data.iter().position(|&byte| byte == 0).unwrap_or(bytes.data.len()) + 1
}

/// Gives `visit` each chunk's id and its own data, without that of the chunks in it. True if a length was wrong.
pub(super) fn walk<'a>(file: Bytes<'a>, mut visit: impl FnMut(u16, Bytes<'a>) -> Result<()>) -> Result<bool> {
    let size = file.data.len();
    let stated_size = file.size(2);
    let cut_short = |at| file.error(at, format!("the file is cut short: it has {size} of its {stated_size} bytes"));
    let (mut at, mut wrong, mut ends) = (HEADER, stated_size > size, Vec::new());
    while at < size && (at < stated_size || begins_chunk(file, at) || at == HEADER) {
        if at + HEADER > size {
            return if stated_size > size { Err(cut_short(at)) } else { Ok(true) };
        }
        let (id, body) = (file.u16(at), at + HEADER);
        let stated_end = at.saturating_add(file.size(at + 2));
        if stated_end > size && stated_size > size {
            return Err(cut_short(at));
        }
        while ends.pop_if(|end| *end <= at).is_some() {}
        let parent_end = ends.last().copied().unwrap_or(if stated_size > at { stated_size.min(size) } else { size });
        let fits = (body..=parent_end).contains(&stated_end);
        wrong |= !fits;
        let count = usize::from(file.u16(body));
        let (own, holds_chunks) = match id {
            EDITOR | MESH | MATERIAL | 0xb000..=0xb007 => (Some(0), true),
            OBJECT => (Some(name_length(file.slice(body, size - body, "a name")?)), true),
            FACES => (Some(2 + count * 8), true),
            VERTICES => (Some(2 + count * 12), false),
            UVS => (Some(2 + count * 8), false),
            _ => (None, false),
        };
        let own_end = own.map(|own| body + own);
        let end = if holds_chunks || (fits && own_end.is_none_or(|end| end == stated_end)) {
            own_end.unwrap_or(stated_end)
        } else {
            wrong = true;
            let mut options =
                own_end.into_iter().chain([stated_end, parent_end]).filter(|&end| end >= own_end.unwrap_or(body));
            let damaged = || file.damaged(at, format!("the chunk {id:#06x} has an impossible length"));
            options.find(|&end| end == size || end == parent_end || begins_chunk(file, end)).ok_or_else(damaged)?
        };
        visit(id, file.slice(body, end - body, "a chunk")?)?;
        if holds_chunks && fits {
            ends.push(stated_end);
        }
        at = end;
    }
    Ok(wrong)
}

/// The chunks in `data`, as far as they make sense.
pub(super) fn inside(data: Bytes) -> impl Iterator<Item = (u16, Bytes)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let room = data.data.len().checked_sub(at + HEADER)?;
        let body = data.slice(at + HEADER, data.size(at + 2).checked_sub(HEADER)?.min(room), "").ok()?;
        let id = data.u16(at);
        at += HEADER + body.data.len();
        Some((id, body))
    })
}
