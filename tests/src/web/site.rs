//! The exported demo, served below a path with no special headers, by a server that can be made to fail.

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock, Mutex},
};

use tiny_http::{Header, Response, Server};

use crate::programs::{TestHome, editor, json, succeed};

const PATH: &str = "/games/the%20demo/";

/// Exported once for all the tests.
pub(super) static DEMO: LazyLock<PathBuf> = LazyLock::new(|| export("demo"));

/// Exports a template as a zip file, and unpacks it beside the editor.
pub(super) fn export(template: &str) -> PathBuf {
    let (home, folder) = (TestHome::new(), editor().with_file_name(format!("web-{template}")));
    home.succeed(&["new", "game", "--template", template]);
    let report = json(&home.succeed(&["export", "game", "--for", "web", "--out", "site.zip", "--json"]));
    assert!(
        report["executable"] == "index.html" && report["system"] == "web" && report["verified"] == true,
        "{report}"
    );
    assert_eq!(report["warnings"], json("[]"));
    let _ = std::fs::remove_dir_all(&folder);
    succeed(home.command("unzip").args(["-q", "site.zip", "-d"]).arg(&folder));
    folder
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    Missing,
    Damaged,
    /// It is not answered.
    Held,
}

#[derive(Default)]
pub(super) struct Traffic {
    /// For the files whose names end so.
    pub faults: Vec<(&'static str, Fault)>,
    pub bytes_sent: usize,
}

pub(super) struct Site {
    server: Arc<Server>,
    pub address: String,
    pub traffic: Arc<Mutex<Traffic>>,
}

impl Site {
    pub(super) fn new(faults: &[(&'static str, Fault)]) -> Self {
        Self::of(DEMO.clone(), faults)
    }

    pub(super) fn of(folder: PathBuf, faults: &[(&'static str, Fault)]) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let traffic = Arc::new(Mutex::new(Traffic { faults: faults.into(), bytes_sent: 0 }));
        let site = Self {
            address: format!("http://{}{PATH}", server.server_addr()),
            server: server.clone(),
            traffic: traffic.clone(),
        };
        let embedding = format!(
            "<link rel=icon href=data:,><body style=margin:0><iframe src='{}' style='border:0;width:100vw;height:100vh;display:block' \
             sandbox='allow-scripts allow-same-origin allow-pointer-lock' allow='fullscreen; gamepad'></iframe>",
            site.address
        );
        std::thread::spawn(move || {
            let mut held = Vec::new();
            for request in server.incoming_requests() {
                let name = request.url().split('?').next().unwrap().strip_prefix(PATH).map(String::from);
                let name = name.map(|name| if name.is_empty() { "index.html".into() } else { name });
                let mut bytes =
                    name.as_ref().map_or(Some(embedding.clone().into()), |name| std::fs::read(folder.join(name)).ok());
                let (name, mut traffic) = (name.unwrap_or_default(), traffic.lock().unwrap());
                match traffic.faults.iter().find(|(end, _)| name.ends_with(end)).map(|(_, fault)| fault) {
                    Some(Fault::Missing) => bytes = None,
                    Some(Fault::Damaged) => bytes.iter_mut().for_each(|bytes| bytes[60_000] ^= 1),
                    Some(Fault::Held) => {
                        held.push(request);
                        continue;
                    }
                    None => {}
                }
                traffic.bytes_sent += bytes.as_ref().map_or(0, Vec::len);
                let kind = Header::from_bytes(
                    "Content-Type",
                    if name.ends_with(".js") { "text/javascript" } else { "text/html" },
                );
                let status = if bytes.is_some() { 200 } else { 404 };
                let response =
                    Response::from_data(bytes.unwrap_or_default()).with_status_code(status).with_header(kind.unwrap());
                std::thread::spawn(|| request.respond(response));
            }
        });
        site
    }

    /// A page of another origin that shows the game in an iframe.
    pub(super) fn embedding_page(&self) -> String {
        self.address.replace("127.0.0.1", "localhost").replace(PATH, "/")
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
