//! Serves `dist/` to this machine only.

use std::{
    fs::File,
    path::{Component, Path, PathBuf},
};

use anyhow::anyhow;
use tiny_http::{Header, Request, Response, Server};

use crate::site::DIST;

pub fn serve(port: u16) -> anyhow::Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|e| anyhow!("cannot listen on port {port}: {e}"))?;
    eprintln!("Priors is at http://localhost:{port}/ (Ctrl-C stops it)");
    for request in server.incoming_requests() {
        // A browser that hangs up early is no reason to stop.
        let _ = respond(request);
    }
    Ok(())
}

fn respond(request: Request) -> std::io::Result<()> {
    let asked = request.url().split('?').next().filter(|path| *path != "/").unwrap_or("index.html");
    // Only plain names, so that nothing outside the site can be asked for.
    let names = Path::new(asked).components().filter(|part| matches!(part, Component::Normal(_)));
    let path = Path::new(DIST).join(names.collect::<PathBuf>());
    let media_type = mime_guess::from_path(&path).first_or_octet_stream();
    match (File::open(&path), Header::from_bytes("Content-Type", media_type.as_ref())) {
        (Ok(file), Ok(header)) if path.is_file() => {
            request.respond(Response::from_file(file).with_header(header))
        }
        _ => request.respond(Response::empty(404)),
    }
}
