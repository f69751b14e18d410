use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::io::source::Files;

fn languages(files: &[(&str, &str)]) -> Languages {
    let files =
        Files::from_iter(files.iter().map(|(name, text)| (format!("languages/{name}"), text.as_bytes().into())));
    Languages::read(&files, &Game::default())
}

#[test]
fn every_supplied_language_has_every_word_with_the_same_variables() {
    let outline = |tag| {
        let file = WordsFile::supplied(tag);
        assert_eq!(file.errors(tag), []);
        let variables = |value: String| BTreeSet::from_iter(words::variables(&value).map(String::from));
        BTreeMap::from_iter(file.messages().map(|(id, value)| (id.to_owned(), variables(value))))
    };
    assert_eq!(words::supplied_tags().count(), 8);
    words::supplied_tags().for_each(|tag| assert_eq!(outline(tag), outline("en"), "{tag}"));
}

#[test]
fn plurals_follow_each_languages_rules() {
    let days = |tag, count: u32| Languages::default().load(tag).word_with("days-ago", &[("count", count.into())]);
    assert_eq!([days("en", 1), days("en", 2)], ["1 day ago", "2 days ago"]);
    assert_eq!([21, 3, 11].map(|count| days("ru", count)), ["21 день назад", "3 дня назад", "11 дней назад"]);
}

#[test]
fn a_designers_word_wins_and_a_broken_one_is_reported_and_falls_back() {
    let german = "\u{feff}# Mine\r\nyou-died = Aus!\r\nquit = { \r\nslot = { $nummer }\r\nqiut = Raus\r\n";
    let all = languages(&[("de.ftl", german), ("it.ftl", "quit = Esci"), ("en.ftl", "paused = Halt")]);
    let (de, it) = (all.load("de"), all.load("it"));
    assert_eq!([de.word("you-died"), de.word("quit"), de.word("paused")], ["Aus!", "Beenden", "Pausiert"]);
    assert_eq!(de.word_with("slot", &[("number", 2.into())]), "Platz 2");
    assert_eq!([it.word("quit"), it.word("paused"), it.word("back"), it.name()], ["Esci", "Halt", "Back", "it"]);
    let errors = Vec::from_iter(all.files["de"].words.errors("languages/de.ftl").iter().map(ToString::to_string));
    assert!(errors[0].starts_with("languages/de.ftl, line 3, column 1: this is not valid Fluent"), "{errors:?}");
    assert!(errors[1].ends_with("`slot` is given no $nummer") && errors[2].ends_with("no word called `qiut`"));
    assert_eq!(errors.len(), 3);
}

#[test]
fn files_that_would_overwhelm_fluent_are_refused() {
    let huge_number = "quit = { 99999999999999999999999 ->\n [one] a\n *[other] b\n }";
    for text in [&format!("quit = {}", "{".repeat(100_000)), &format!("quit = {}", "{\n".repeat(100_000)), huge_number]
    {
        let all = languages(&[("en.ftl", text)]);
        assert!(all.errors[0].cause.contains("at most"), "{:?}", all.errors);
        assert_eq!(all.load("en").word("quit"), "Quit");
    }
}

#[test]
fn changing_a_word_keeps_the_rest_of_the_file() {
    let mut file = WordsFile::read("", b"# Menus\nquit = Go\n\n# Why\nback =\n    Two\n    lines\nyes = Aye").unwrap();
    file.set("back", "One").unwrap();
    file.set("quit", " ").unwrap();
    file.set("days-ago", "{ $count ->\n[one] Yesterday\n*[other] Long ago\n}").unwrap();
    assert!(file.set("no", "{ oops").is_err() && file.set("no", "x\n}").is_err());
    assert!(file.as_str().starts_with("# Menus\n\n# Why\nback = One\nyes = Aye\ndays-ago =\n"), "{file:?}");
    let english = languages(&[("en.ftl", file.as_str())]).load("en");
    assert_eq!(english.word_with("days-ago", &[("count", 1.into())]), "Yesterday");
    assert!(!file.for_shipping().as_str().contains("Why"));
}

#[test]
fn a_system_gets_the_closest_language_that_is_offered() {
    let arabic = r#"(texts: [(original: "Go", text: "اذهب")])"#;
    let all =
        languages(&[("zh-Hant.ron", "()"), ("pt-PT.ron", "()"), ("fr.ron", "(offered: false)"), ("ar.ron", arabic)]);
    let first = |wanted: &[&str]| all.in_order_of(&Vec::from_iter(wanted.iter().map(ToString::to_string)))[0];
    let cases = [("zh-CN", "zh-Hans"), ("zh-TW", "zh-Hant"), ("pt-BR", "pt"), ("pt_PT", "pt-PT"), ("de-AT", "de")];
    cases.into_iter().for_each(|(system, chosen)| assert_eq!(first(&[system]), chosen));
    assert_eq!([first(&["fr-FR", "ru"]), first(&["ar"]), first(&["C"]), first(&[])], ["ru", "en", "en", "en"]);
}

#[test]
fn a_file_that_is_not_named_for_a_language_is_reported() {
    let all = languages(&[("german.ron", "()"), ("pt_br.ftl", ""), ("notes.txt", "")]);
    assert!(all.errors[0].cause.contains("not a language tag") && all.errors[1].cause.contains("pt-BR.ftl"));
    assert_eq!((all.errors.len(), all.files.len()), (2, 8));
}

#[test]
fn a_game_that_is_not_written_in_english_falls_back_to_its_english() {
    let english = r#"(texts: [(original: "门", text: "Door"), (original: "山", text: "Hill")])"#;
    let mut all = languages(&[("en.ron", english), ("de.ron", r#"(texts: [(original: "门", text: "Tür")])"#)]);
    all.original = "zh-Hans".into();
    let shown = |tag| ["门", "山", "水"].map(|text| all.load(tag).text(text).to_owned()).join(" ");
    assert_eq!(["de", "zh-Hans", "zh-Hant"].map(shown), ["Tür Hill 水", "门 山 水", "门 山 水"]);
    assert_eq!(all.in_order_of(&["ko".into()])[0], "en");
}

#[test]
fn a_broken_escape_or_endless_nesting_spoils_only_its_own_word() {
    let nested = format!("quit = {{\n{}", "F(\n".repeat(20_000));
    for broken in [r#"quit = {"\ué"}"#, r#"quit = {"\U0041中"}"#, &nested] {
        let all = languages(&[("en.ftl", &format!("{broken}\nback = C:\\Ué {{\"\\u00e9\"}}é\n"))]);
        let english = all.load("en");
        assert_eq!([english.word("quit"), english.word("back")], ["Quit", "C:\\Ué éé"]);
    }
    assert!(WordsFile::default().set("quit", r#"{"\ué"}"#).unwrap_err().contains("4 hexadecimal digits"));
}

proptest! {
    #[test]
    fn no_fluent_text_panics(text in r#"(quit|slot|-a| |=|\n|\{|\}|\$number|->|\*|\[one\]|"|\\u|#|\.|\(|é|1){0,40}"#) {
        let all = languages(&[("en.ftl", &text)]);
        let english = all.load("en");
        english.word_with("slot", &[("number", 1.into())]);
        prop_assert_eq!(english.word("back"), "Back");
        let mut file = all.files["en"].words.clone();
        if file.set("quit", &text).is_ok() {
            prop_assert!(WordsFile::read("", file.as_str().as_bytes()).is_ok());
        }
    }
}
