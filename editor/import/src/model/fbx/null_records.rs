//! Assimp 5.2 writes binary FBX 7.5 without the null record that ends each list of nodes, and `ufbx` needs those of
//! the top level.

const START: &[u8] = b"Kaydara FBX Binary  \0\x1a\0\x4c\x1d\0\0";
/// A node's end, its count of properties and their length, each in 8 bytes, then the length of its name.
const HEADER_BYTES: usize = 25;
const NULL_RECORD: [u8; HEADER_BYTES] = [0; HEADER_BYTES];

/// Where the node at `start` ends, and where its children begin.
fn node_at(bytes: &[u8], start: usize) -> Option<(usize, usize)> {
    let header = bytes.get(start..)?.get(..HEADER_BYTES)?;
    let number = |at: usize| usize::try_from(u64::from_le_bytes(*header[at..].first_chunk()?)).ok();
    let (end, children) = (number(0)?, number(16)?.checked_add(start + HEADER_BYTES + usize::from(header[24]))?);
    (children <= end && end <= bytes.len()).then_some((end, children))
}

/// None if the file has them, or is damaged in another way.
pub(super) fn restore(bytes: &[u8]) -> Option<Vec<u8>> {
    if !bytes.starts_with(START) || bytes[..node_at(bytes, START.len())?.0].ends_with(&NULL_RECORD) {
        return None;
    }
    let (mut restored, mut at) = (START.to_vec(), START.len());
    while let Some((top_end, top_children)) = node_at(bytes, at) {
        let terminator = if top_children < top_end { &NULL_RECORD[..] } else { &[] };
        let (top, shift) = (at, restored.len() - at);
        while at < top_end {
            let (end, children) = node_at(bytes, at)?;
            let new_end = end + shift + if at == top { terminator.len() } else { 0 };
            restored.extend((new_end as u64).to_le_bytes());
            restored.extend(&bytes[at + 8..children]);
            at = children;
        }
        restored.extend(terminator);
    }
    restored.extend(NULL_RECORD);
    Some(restored)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn node(end: u64, name: u8) -> Vec<u8> {
        [&end.to_le_bytes()[..], &[0; 16], &[1, name]].concat()
    }

    #[test]
    fn each_top_node_with_children_gets_a_null_record_and_what_follows_moves() {
        let written = [START, &node(79, b'A'), &node(79, b'a'), &node(105, b'B'), b"footer"].concat();
        let right = [START, &node(104, b'A'), &node(79, b'a'), &NULL_RECORD, &node(130, b'B'), &NULL_RECORD].concat();
        assert_eq!(restore(&right), None);
        assert_eq!(restore(&written), Some(right));
    }
}
