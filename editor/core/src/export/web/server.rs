//! Serves an exported site to this machine alone, for the designer to try.

use std::{
    net::Ipv4Addr,
    sync::{Arc, Mutex, PoisonError},
};

use ridgeline_formats::io::source::Files;
use tiny_http::{Header, Request, Response, Server};

use super::INDEX;

/// A browser keeps saves for each port, so the same one is used whenever it is free. 0 is any other.
const PORTS: [u16; 2] = [47_613, 0];

/// The port, and the site that is served there.
static SERVED: Mutex<Option<(u16, Arc<Files>)>> = Mutex::new(None);

/// Serves it until the program ends or another is served, and returns its address.
pub fn serve(site: Arc<Files>) -> Result<String, String> {
    let mut served = SERVED.lock().unwrap_or_else(PoisonError::into_inner);
    let port = served.as_ref().map_or_else(start, |(port, _)| Ok(*port))?;
    *served = Some((port, site));
    Ok(format!("http://{}:{port}/", Ipv4Addr::LOCALHOST))
}

fn start() -> Result<u16, String> {
    let [usual, any] = PORTS.map(|port| move || Server::http((Ipv4Addr::LOCALHOST, port)));
    let server = usual().or_else(|_| any()).map_err(|error| format!("no port could be opened ({error})"))?;
    let port = server.server_addr().to_ip().map_or(0, |address| address.port());
    std::thread::spawn(move || {
        // A browser that stops reading one file must not hold up the others.
        server.incoming_requests().for_each(|request| _ = std::thread::spawn(|| answer(request)));
    });
    Ok(port)
}

fn answer(request: Request) {
    let Some((port, site)) = SERVED.lock().unwrap_or_else(PoisonError::into_inner).clone() else { return };
    // Another site could otherwise read the game, by pointing a name of its own at this machine.
    let is_own_host = |header: &Header| {
        header.field.equiv("Host") && ["127.0.0.1", "localhost"].iter().any(|it| header.value == format!("{it}:{port}"))
    };
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let name = if path.is_empty() { INDEX } else { path };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    let mut response = match site.get(name).filter(|_| request.headers().iter().any(is_own_host)) {
        Some(bytes) => Response::from_data(bytes.clone()),
        None => Response::from_data([]).with_status_code(404),
    };
    for (name, value) in [("Content-Type", content_type), ("Cache-Control", "no-cache")] {
        Header::from_bytes(name, value).into_iter().for_each(|header| response.add_header(header));
    }
    // The browser may have gone.
    let _ = request.respond(response);
}
