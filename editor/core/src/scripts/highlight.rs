//! Splits Rhai into the pieces that an editor colours. It takes any text, however broken.

use std::ops::Range;

use ridgeline_sim::Script;

const KEYWORDS: [&str; 24] = [
    "break", "catch", "const", "continue", "do", "else", "false", "fn", "for", "if", "in", "let", "loop", "me",
    "player", "private", "return", "switch", "this", "throw", "true", "try", "until", "while",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Plain,
    Comment,
    Keyword,
    Number,
    Text,
    /// A call of one of the game's functions, or of Rhai's.
    Function,
    /// The name after `fn`.
    Declaration,
    /// A name in capitals.
    Constant,
}

/// Byte ranges that cover all of `source`, in order.
pub fn tokens(source: &str) -> Vec<(Range<usize>, Token)> {
    let (mut tokens, mut start, mut follows_fn) = (Vec::<(Range<usize>, Token)>::new(), 0, false);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let until = |is_end: fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
        let (length, token) = match first {
            '/' if rest.starts_with("//") => (until(|it| it == '\n'), Token::Comment),
            '/' if rest.starts_with("/*") => (rest[2..].find("*/").map_or(rest.len(), |at| at + 4), Token::Comment),
            '"' | '`' | '\'' => (text_length(rest, first), Token::Text),
            '0'..='9' => {
                let digits = &rest[..until(|it| !(is_in_name(it) || it == '.'))];
                (digits.find("..").unwrap_or(digits.len()), Token::Number)
            }
            _ if is_in_name(first) => {
                let (name, after) = rest.split_at(until(|it| !is_in_name(it)));
                (name.len(), name_token(name, after, std::mem::replace(&mut follows_fn, name == "fn")))
            }
            _ => (first.len_utf8(), Token::Plain),
        };
        match tokens.last_mut() {
            Some((range, last)) if *last == token => range.end += length,
            _ => tokens.push((start..start + length, token)),
        }
        start += length;
    }
    tokens
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn name_token(name: &str, after: &str, follows_fn: bool) -> Token {
    if follows_fn {
        Token::Declaration
    } else if KEYWORDS.contains(&name) {
        Token::Keyword
    } else if after.starts_with('(') && Script::is_function(name) {
        Token::Function
    } else if name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase) {
        Token::Constant
    } else {
        Token::Plain
    }
}

/// Only a text in backticks may go on past its line.
fn text_length(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in rest.char_indices().skip(1) {
        if letter == '\n' && quote != '`' {
            return at;
        } else if letter == quote && !is_escaped {
            return at + 1;
        }
        is_escaped = letter == '\\' && quote != '`' && !is_escaped;
    }
    rest.len()
}
