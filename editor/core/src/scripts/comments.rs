//! Takes a designer's comments out of a script that is to be shipped.

use ridgeline_formats::AssetPath;
use ridgeline_sim::Script;

use super::highlight::{Token, tokens};

/// Each line stays where it was, so that an error in a player's log names the right one.
pub(crate) fn without_comments(file: &AssetPath, source: &str) -> String {
    let piece = |(range, token): (_, Token)| match token {
        Token::Comment => format!(" {}", "\n".repeat(str::matches(&source[range], '\n').count())),
        _ => str::to_owned(&source[range]),
    };
    let stripped = String::from_iter(tokens(source).into_iter().map(piece));
    // Only Rhai's parser follows nested comments and raw texts, and it keeps no lines.
    let [meant, left] = [source, &stripped].map(|text| Script::compile(file, text.into()).compacted());
    if left == meant { stripped } else { meant }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_texts_and_lines_stay() {
        let strip = |source: &str| without_comments(&"a.rhai".into(), source);
        assert_eq!(strip("// secret\nlet a = \"//\"; /* secret\n*/ let b = 1;"), " \nlet a = \"//\";  \n let b = 1;");
        let awkward = strip("/* /* secret */ secret */ let a = #\"say \"hi // there\"#;");
        assert!(!awkward.contains("secret") && awkward.contains("hi // there"), "{awkward}");
    }
}
