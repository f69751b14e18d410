use proptest::prelude::*;
use ridgeline_formats::{
    io::store::RealDisk,
    project::story::{Action, DialogueLine, Trigger},
};

use super::*;
use crate::{
    checks::{Check, check_project},
    fixture::Fixture,
};

/// Makes the level say these lines, in one trigger.
fn say(fixture: &mut Fixture, lines: &[&str]) {
    let line = |text: &&str| Action::Say(DialogueLine { text: (*text).into(), ..Default::default() });
    let trigger = Trigger { actions: Vec::from_iter(lines.iter().map(line)).into(), ..Default::default() };
    fixture.session.document.step("Write", |edit| edit.set_trigger(ridgeline_formats::project::Id(7), Some(trigger)));
}

fn texts(document: &Document) -> Vec<GameText> {
    let mut texts = GameTexts::default();
    texts.set_level(document.level_name(), document.level());
    texts.list(document.project(), &*document.source()).unwrap()
}

fn row(document: &Document, original: &str) -> Row {
    rows(&read(document), "de", &texts(document)).into_iter().find(|row| row.original == original).unwrap()
}

fn translate(document: &mut Document, original: &str, text: &str) {
    let row = row(document, original);
    edit(document, Gesture::new("Translate"), "de", |files| row.translate(files, "de", text)).unwrap();
    document.finish();
}

fn csv(document: &Document) -> String {
    String::from_utf8(to_csv(&read(document), "de", &texts(document)).unwrap()).unwrap()
}

fn import(document: &mut Document, csv: &[u8]) -> Result<CsvImport> {
    import_csv(document, &texts(document), "de.csv", csv)
}

fn problems(fixture: &mut Fixture, check: Check) -> Vec<String> {
    fixture.save();
    let all = check_project(&fixture.path("Test Game"), &RealDisk).unwrap();
    all.iter().filter(|found| found.problem.check == check).map(ToString::to_string).collect()
}

#[test]
fn a_translation_is_saved_undone_and_used() {
    let mut fixture = Fixture::new();
    say(&mut fixture, &["Mind the door."]);
    translate(&mut fixture.session.document, "Mind the door.", "Vorsicht, Tür.");
    translate(&mut fixture.session.document, "You died", "Aus!");
    assert!(!fixture.session.refresh().assets);
    fixture.save();
    let german = read(&fixture.reopen()).load("de");
    assert_eq!((german.text("Mind the door."), &*german.word("you-died")), ("Vorsicht, Tür.", "Aus!"));
    fixture.session.document.undo();
    fixture.save();
    assert_eq!(read(&fixture.reopen()).load("de").word("you-died"), "Du bist gestorben");
}

#[test]
fn a_rewritten_text_is_out_of_date_and_a_new_one_is_missing() {
    let mut fixture = Fixture::new();
    say(&mut fixture, &["Go north to the mill.", "Run!"]);
    assert_eq!(problems(&mut fixture, Check::MissingTranslation), [""; 0], "nobody has begun to translate");
    for text in texts(&fixture.session.document) {
        translate(&mut fixture.session.document, &text.original, &text.original.to_uppercase());
    }
    say(&mut fixture, &["Run!", "Go south to the mill.", "Wait."]);
    assert_eq!(
        problems(&mut fixture, Check::OutdatedTranslation),
        ["\"Go south to the mill.\" (test: dialogue) has changed since it was translated into de"]
    );
    assert_eq!(
        problems(&mut fixture, Check::MissingTranslation),
        ["\"Wait.\" (test: dialogue) has no translation into de"]
    );
    let document = &mut fixture.session.document;
    assert_eq!(read(document).load("de").text("Go south to the mill."), "Go south to the mill.");
    let shipped = for_shipping(&read(document), &texts(document)).unwrap();
    assert!(shipped.len() == 1 && !String::from_utf8_lossy(&shipped["languages/de.ron"]).contains("north"));

    // It must not come back from a spreadsheet as if someone had checked it.
    assert_eq!(import(document, csv(document).as_bytes()).unwrap().changed, 0);
    assert_eq!(row(document, "Go south to the mill.").text, "GO NORTH TO THE MILL.");
    translate(document, "Go south to the mill.", "Nach Süden.");
    assert_eq!(read(document).files["de"].translation.get("Go north to the mill."), None);
}

#[test]
fn an_added_language_lacks_its_words_and_a_broken_file_is_never_replaced() {
    let mut fixture = Fixture::new();
    assert_eq!(add(&mut fixture.session.document, " PT-pt ").unwrap(), "pt-PT");
    assert_eq!(problems(&mut fixture, Check::MissingTranslation), [""; 0], "it has Brazil's words");
    add(&mut fixture.session.document, "it").unwrap();
    assert!(problems(&mut fixture, Check::MissingTranslation)[0].ends_with("into it, and show in English"));
    assert!(add(&mut fixture.session.document, "../italian").is_err());

    std::fs::write(fixture.path("Test Game/languages/de.ron"), "(texts: [oops").unwrap();
    assert!(problems(&mut fixture, Check::UnreadableFile)[0].starts_with("languages/de.ron, line 1"));
    assert!(edit(&mut fixture.session.document, Gesture::new("Translate"), "de", |_| Ok(())).is_err());
}

#[test]
fn no_cell_can_be_taken_for_a_formula_a_number_or_a_date() {
    let mut fixture = Fixture::new();
    let risky = ["=1+1", "+49 30", "-Hello", "@you", "007", "1/2", "May 5", "TRUE", "Falsch", "\t=A1", "'quoted'"];
    say(&mut fixture, &[&risky[..], &["It is 5 miles to the mill."]].concat());
    let written = csv(&fixture.session.document);
    assert!(written.starts_with("\u{feff}\"key\",\"where\",\"original\",\"de\",\"note\"\r\n"));
    risky.iter().for_each(|cell| assert!(written.contains(&format!(",\"'{cell}\",")), "{cell}"));
    assert!(written.contains(",\"It is 5"));
}

#[test]
fn a_table_is_read_however_the_spreadsheet_saved_it() {
    let mut fixture = Fixture::new();
    say(&mut fixture, &["Two\nlines"]);
    let document = &mut fixture.session.document;
    let key = csv(document).lines().find(|line| line.contains("\"Two")).unwrap().split('"').nth(1).unwrap().to_owned();
    let sheet = |between: &str| {
        format!(
            "My notes\r\n\r\nok{between} DE {between}Key\r\nx{between}\"Zwei, ß;\r\n\"\"Zeilen\"\"\"{between}{key}\r\n{between}{between}\r\n"
        )
    };
    let utf16 = format!("\u{feff}{}", sheet("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [sheet(",").into_bytes(), sheet(";").into_bytes(), utf16] {
        let imported = import(document, &bytes).unwrap();
        assert_eq!(imported, CsvImport { tags: vec!["de".into()], changed: 1, warnings: vec![] });
        assert_eq!(row(document, "Two\nlines").text, "Zwei, ß;\n\"Zeilen\"");
        document.undo();
    }
    assert!(
        import(document, b"key,de\nx,Gr\xfc\xdfe")
            .unwrap_err()
            .to_string()
            .contains("de.csv: this is not a CSV file in UTF-8")
    );
    assert!(import(document, b"key,klingon\n").unwrap_err().cause.contains("add the language first"));
    let warnings = import(document, b"key,de\nword-quit,{ oops\nnonsense,Hallo").unwrap().warnings;
    assert!(warnings[0].starts_with("de.csv, row 2: this is not valid Fluent") && warnings[1].contains("row 3"));
}

#[test]
fn a_translation_of_a_text_that_changed_meanwhile_is_kept_as_out_of_date() {
    let mut fixture = Fixture::new();
    say(&mut fixture, &["Go north."]);
    let filled = csv(&fixture.session.document).replace("\"Go north.\",\"\"", "\"Go north.\",\"Nach Norden.\"");
    say(&mut fixture, &["Head for the pole."]);
    let document = &mut fixture.session.document;
    assert_eq!(import(document, filled.as_bytes()).unwrap().warnings.len(), 1);
    let row = row(document, "Head for the pole.");
    assert_eq!((&*row.text, row.status), ("Nach Norden.", Status::OutOfDate("Go north.".into())));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]
    #[test]
    fn any_translation_comes_back_from_its_own_table(text in "[ '=\"0-9a山,;\n\t-]{0,6}[a'=1山]") {
        let mut fixture = Fixture::new();
        say(&mut fixture, &["Hello"]);
        let document = &mut fixture.session.document;
        translate(document, "Hello", &text);
        let table = csv(document);
        document.undo();
        prop_assert_eq!(import(document, table.as_bytes()).unwrap().changed, 1);
        prop_assert_eq!(row(document, "Hello").text, text);
    }
}
