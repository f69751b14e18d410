//! The site's files, with a stand-in for the runtime. `tests/src/web` plays the real one in a browser.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use ridgeline_formats::{
    io::{pack::Pack, source::Source, store::RealDisk},
    project::Game,
};
use ridgeline_sim::RUNTIME_MARK;

use super::{tests::winnable, *};
use crate::{fixture::Fixture, game::levels};

fn runtime() -> Vec<u8> {
    let count = |count: usize| [count as u8 | 0x80, (count >> 7) as u8 | 0x80, (count >> 14) as u8];
    let section = |(name, bytes): (&str, &str)| {
        let content = [&count(name.len()), name.as_bytes(), bytes.as_bytes()].concat();
        [&[0], &count(content.len())[..], &content].concat()
    };
    let page = include_str!("../../../../runtime/web/page/index.html");
    let sections = [("mark", RUNTIME_MARK), ("page/index.html", page), ("page/main.js", "play()")].map(section);
    [b"\0asm\x01\0\0\0".to_vec(), sections.concat()].concat()
}

fn export_site(fixture: &mut Fixture, out: &str) -> Result<ExportReport> {
    fixture.save();
    std::fs::write(fixture.path("runtime.wasm"), runtime()).unwrap();
    export(&fixture.path("Test Game"), &fixture.path(out), &fixture.path("runtime.wasm"), &RealDisk, &|_| true)
}

#[test]
fn a_title_stays_text_in_the_page() {
    let (mut fixture, title) = (winnable(), "</title></script><!--<script>alert(\"{{site}}\")&amp;");
    let game = Game { title: title.into(), ..fixture.session.document.project().game.clone() };
    fixture.session.document.step("Retitle", |edit| edit.set_game(game));
    let exported = export_site(&mut fixture, "site").unwrap();
    assert_eq!((exported.system, &exported.executable), (TargetOs::Web, &fixture.path("site/index.html")));
    let page = std::fs::read_to_string(&exported.executable).unwrap();
    assert!(
        page.contains("<title>&lt;/title&gt;&lt;/script&gt;&lt;!--&lt;script&gt;alert(&quot;{{site}}&quot;)&amp;amp;<")
    );
    assert!(page.matches("<script").count() == 3 && !page.contains("<!--") && !page.contains("://"));
    let settings = page.split("id=\"site\">").nth(1).unwrap().split("</script>").next().unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(settings).unwrap()["languages"][0]["title"], title);
}

#[test]
fn each_level_has_a_pack_and_an_export_replaces_only_its_own_files() {
    let mut fixture = winnable();
    let copy = levels::copy(&mut fixture.session.document, "test").unwrap();
    export_site(&mut fixture, "site").unwrap();
    let second = Pack::open(&fixture.path("site/data/level-2.pack")).unwrap();
    assert!(second.list("levels")[0].name == copy && second.list("").len() == 1);

    levels::delete(&mut fixture.session.document, &copy).unwrap();
    std::fs::write(fixture.path("site/data/mine.txt"), "mine").unwrap();
    export_site(&mut fixture, "site").unwrap();
    let names = FolderSource::new(fixture.path("site")).list("data").into_iter().map(|entry| entry.name);
    assert_eq!(Vec::from_iter(names), ["level-1.pack", "mine.txt", "wins.pack"]);

    std::fs::write(fixture.path("site/index.html"), "My home page").unwrap();
    assert!(export_site(&mut fixture, "site").unwrap_err().cause.contains("in the way"));
    assert_eq!(std::fs::read(fixture.path("site/index.html")).unwrap(), b"My home page");
}

#[test]
fn a_runtime_that_is_cut_short_is_refused() {
    let fixture = winnable();
    std::fs::write(fixture.path("cut.wasm"), &runtime()[..runtime().len() - 3]).unwrap();
    let exported =
        export(&fixture.path("Test Game"), &fixture.path("site"), &fixture.path("cut.wasm"), &RealDisk, &|_| true);
    assert!(exported.unwrap_err().to_string().contains("cut.wasm: this runtime is damaged"));
}

#[test]
fn a_zip_has_its_page_at_the_root_and_is_served_to_this_machine_alone() {
    let mut fixture = winnable();
    let exported = export_site(&mut fixture, "site.zip").unwrap();
    let mut zip = zip::ZipArchive::new(std::fs::File::open(fixture.path("site.zip")).unwrap()).unwrap();
    assert!(zip.by_name("index.html").is_ok() && exported.executable == Path::new("index.html"));

    let address = serve(exported.site.unwrap()).unwrap();
    let own = address.trim_start_matches("http://").trim_end_matches('/');
    let get = |path: &str, host: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(own).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    assert!(own.starts_with("127.0.0.1:") && get("/?verify", own).contains("<title>Test Game</title>"));
    assert!(get("/runtime/main.js?1", own).contains("text/javascript"));
    assert!(get("/../Test%20Game/game.ron", own).contains(" 404 ") && get("/", "example.invalid").contains(" 404 "));
}
