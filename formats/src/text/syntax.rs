//! A lossless RON syntax tree, for editing part of a file in place. Text that is not RON gives nonsense,
//! but never a panic: the typed parser is what reports mistakes.

use std::ops::Range;

pub(super) const INDENT: &str = "    ";

/// A span of a text, and what replaces it.
pub type Edit = (Range<usize>, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Comment,
    Open,
    Close,
    Comma,
    Colon,
    /// A name or a number.
    Word,
    /// A string, a character, or anything unknown.
    Other,
}

/// The tokens within `span`, without the white space between them.
pub(super) fn tokens(source: &str, span: Range<usize>) -> impl Iterator<Item = (Token, Range<usize>)> {
    let (source, mut at) = (&source[..span.end], span.start);
    std::iter::from_fn(move || {
        let rest = source[at..].trim_ascii_start();
        let (token, length) = first_token(rest)?;
        let start = source.len() - rest.len();
        at = start + length;
        Some((token, start..at))
    })
}

fn first_token(text: &str) -> Option<(Token, usize)> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.+-".contains(byte);
    Some(match text.as_bytes() {
        [b'/', b'/', ..] => (Token::Comment, text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => (Token::Comment, block_comment_length(text.as_bytes())),
        [b'(' | b'[' | b'{', ..] => (Token::Open, 1),
        [b')' | b']' | b'}', ..] => (Token::Close, 1),
        [b',', ..] => (Token::Comma, 1),
        [b':', ..] => (Token::Colon, 1),
        [b'"' | b'\'', ..] => (Token::Other, quoted_length(text.as_bytes())),
        [b'r', b'"' | b'#', ..] => (Token::Other, raw_length(text)),
        bytes @ [first, ..] if in_word(first) => (Token::Word, bytes.iter().take_while(|byte| in_word(byte)).count()),
        _ => (Token::Other, text.chars().next()?.len_utf8()),
    })
}

fn block_comment_length(text: &[u8]) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        match text[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

fn raw_length(text: &str) -> usize {
    let hashes = &text[1..text.len() - text[1..].trim_start_matches('#').len()];
    let Some(body) = text[1 + hashes.len()..].strip_prefix('"') else { return 1 + hashes.len() };
    body.find(&format!("\"{hashes}")).map_or(text.len(), |end| text.len() - body.len() + end + 1 + hashes.len())
}

/// One value in a text.
#[derive(Clone, Copy, Debug)]
pub struct RonNode<'a> {
    source: &'a str,
    start: usize,
    end: usize,
}

/// A struct, tuple, list or map. Its parts, in order, make up all of its text.
pub struct RonContainer<'a> {
    /// Any name, and the bracket.
    pub(super) head: &'a str,
    /// The rest of the bracket's line, if no entry begins on it.
    pub(super) opening: &'a str,
    pub entries: Vec<RonEntry<'a>>,
    /// From the last entry's line through the closing bracket.
    pub(super) tail: &'a str,
}

pub struct RonEntry<'a> {
    /// The comments and white space before it.
    pub(super) leading: &'a str,
    pub key: Option<&'a str>,
    /// The key and the value.
    pub whole: RonNode<'a>,
    pub value: RonNode<'a>,
    /// Any comma, and the rest of the line if no other entry is on it.
    pub(super) trailing: &'a str,
    pub(super) has_comma: bool,
}

impl<'a> RonNode<'a> {
    /// The value that a file holds, after any attributes.
    pub fn root(source: &'a str) -> Self {
        let mut code = tokens(source, 0..source.len()).filter(|(token, _)| *token != Token::Comment);
        let mut first = code.next();
        while first.as_ref().is_some_and(|(_, span)| &source[span.clone()] == "#") {
            code.find(|(_, span)| &source[span.clone()] == "]");
            first = code.next();
        }
        Self { source, start: first.map_or(source.len(), |(_, span)| span.start), end: source.len() }
    }

    pub fn text(self) -> &'a str {
        &self.source[self.span()]
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.end
    }

    /// The value of a struct's field. It reads no further than that.
    pub fn field(self, name: &str) -> Option<Self> {
        self.entries()?.find(|entry| entry.key == Some(name)).map(|entry| entry.value)
    }

    /// An edit for [`apply_edits`] that makes `field`, such as `id: 3`, the first of this struct.
    pub fn with_first_field(self, field: &str) -> Option<Edit> {
        let mut entries = self.entries()?;
        let after_bracket = entries.at;
        Some(match entries.next() {
            Some(first) => (first.whole.start..first.whole.start, format!("{field}, ")),
            None => (after_bracket..after_bracket, field.into()),
        })
    }

    /// An edit for [`apply_edits`] that adds, after this struct's own fields, those of `other` that it lacks.
    pub(crate) fn with_fields_of(self, other: RonNode) -> Option<Edit> {
        let (after_bracket, own) = (self.entries()?.at, self.container()?.entries);
        let lacking = other.entries()?.filter(|field| own.iter().all(|present| present.key != field.key));
        let fields = Vec::from_iter(lacking.map(|field| field.whole.text())).join(", ");
        let (at, comma) = own.last().map_or((after_bracket, ""), |last| (last.whole.end, ", "));
        (!fields.is_empty()).then(|| (at..at, format!("{comma}{fields}")))
    }

    pub fn container(self) -> Option<RonContainer<'a>> {
        let mut reader = self.entries()?;
        let head = &self.source[self.start..reader.at];
        let opening = reader.rest_of_line(reader.at);
        let entries = reader.by_ref().collect();
        Some(RonContainer { head, opening, entries, tail: &self.source[reader.at..self.end] })
    }

    fn entries(self) -> Option<Entries<'a>> {
        let mut first_two = tokens(self.source, self.span()).filter(|(token, _)| *token != Token::Comment).take(2);
        let (_, bracket) = first_two.find(|(token, _)| *token == Token::Open)?;
        Some(Entries { source: self.source, at: bracket.end, end: self.end })
    }
}

struct Entries<'a> {
    source: &'a str,
    at: usize,
    end: usize,
}

impl<'a> Entries<'a> {
    /// Moves past the comments after `self.at` on its line, and the line's end. Returns all since `from`.
    fn rest_of_line(&mut self, from: usize) -> &'a str {
        let mut passed = self.at;
        for (token, span) in tokens(self.source, self.at..self.end) {
            if let Some(line_end) = self.source[passed..span.start].find('\n') {
                self.at = passed + line_end + 1;
                break;
            }
            if token != Token::Comment {
                break;
            }
            passed = span.end;
        }
        &self.source[from..self.at]
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = RonEntry<'a>;

    fn next(&mut self) -> Option<RonEntry<'a>> {
        let source = self.source;
        let (mut start, mut value_start, mut key, mut comma) = (None, None, None, None);
        let (mut end, mut depth) = (self.at, 0_usize);
        for (token, span) in tokens(source, self.at..self.end) {
            match token {
                Token::Comment => continue,
                Token::Close if depth == 0 => break,
                Token::Comma if depth == 0 => {
                    comma = Some(span.end);
                    break;
                }
                Token::Colon if depth == 0 && key.is_none() => {
                    (key, value_start) = (start.map(|start| &source[start..end]), None);
                    continue;
                }
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::Comma | Token::Colon | Token::Word | Token::Other => {}
            }
            start.get_or_insert(span.start);
            value_start.get_or_insert(span.start);
            end = span.end;
        }
        let (whole, value) = (RonNode { source, start: start?, end }, RonNode { source, start: value_start?, end });
        let leading = &source[self.at..whole.start];
        self.at = comma.unwrap_or(end);
        Some(RonEntry { leading, key, whole, value, trailing: self.rest_of_line(end), has_comma: comma.is_some() })
    }
}

impl<'a> RonEntry<'a> {
    /// The key, and all that comes between it and the value.
    pub(super) fn label(&self) -> &'a str {
        &self.whole.source[self.whole.start..self.value.start]
    }

    /// From its key through its comma.
    pub(super) fn span_with_comma(&self) -> Range<usize> {
        let comma = tokens(self.trailing, 0..self.trailing.len()).find(|(token, _)| *token == Token::Comma);
        self.whole.start..self.whole.end + comma.map_or(0, |(_, span)| span.end)
    }
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    tokens(text, 0..text.len()).filter(|(token, _)| *token == Token::Comment).map(|(_, span)| &text[span])
}

/// The whole lines of comments and white space that `text` begins with, and the rest.
pub(super) fn split_lines(text: &str) -> (&str, &str) {
    let (mut lines, mut passed) = (0, 0);
    for (token, span) in tokens(text, 0..text.len()).chain([(Token::Other, text.len()..text.len())]) {
        lines = text[passed..span.start].rfind('\n').map_or(lines, |at| passed + at + 1);
        if token != Token::Comment {
            break;
        }
        passed = span.end;
    }
    text.split_at(lines)
}

/// `source` with each span replaced. The spans must not overlap.
pub fn apply_edits(source: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|(span, _)| span.start);
    let (mut text, mut copied) = (String::with_capacity(source.len()), 0);
    for (span, replacement) in edits {
        text += &source[copied..span.start];
        text += &replacement;
        copied = span.end;
    }
    text + &source[copied..]
}
