//! `hanoi explore`, and what its server lets in.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

const SETUP: &str = r#"{"puzzle": {"pegs": 3, "disks": 3}, "ask": "setup"}"#;

fn explore(flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command
        .args(["explore", "--no-open"])
        .args(flags)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

struct Running {
    child: Child,
    host: String,
    view: String,
}

impl Running {
    fn start(flags: &[&str]) -> Self {
        let mut child = explore(flags).args(["--port", "0"]).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, view) = line.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { child, host: host.into(), view: view.into() }
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = format!("{headers}\r\nContent-Length: {}", body.len());
        stream
            .write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream
    }

    fn status(&self, request: &str, headers: &str, body: &str) -> u16 {
        let mut start = [0; "HTTP/1.1 200".len()];
        self.send(request, headers, body).read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    fn own_host(&self) -> String {
        format!("Host: {}", self.host)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_address_is_on_loopback_and_names_the_puzzle() {
    let usual = Running::start(&[]);
    assert!(usual.host.starts_with("127.0.0.1:") && usual.view.is_empty());
    let sage = Running::start(&["-p", "4", "--from", "012", "--notation", "sage"]);
    assert_eq!(sage.view, "#pegs=4&disks=3&from=321");
}

#[test]
fn a_port_in_use_or_a_puzzle_past_the_limits_is_refused() {
    let server = Running::start(&[]);
    let port = server.host.split_once(':').unwrap().1;
    for (flags, status, cause) in [(["--port", port], 2, "--port"), (["-n", "33"], 3, "32 disks")] {
        let output = explore(&flags).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(
            output.stdout.is_empty() && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Running::start(&[]);
    let (host, own) = (&server.host, server.own_host());
    for (headers, status) in [
        (format!("{own}\r\nOrigin: http://{host}"), 200),
        (own.replace("127.0.0.1", "localhost"), 200),
        (own.replace("127.0.0.1", "other.example"), 403),
        (own.replace("127.0.0.1", "localhost.example"), 403),
        (format!("{own}\r\nOrigin: http://other.example"), 403),
        (format!("{own}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(server.status("POST /ask", &headers, SETUP), status, "{headers}");
        assert_eq!(server.status("GET /", &headers, ""), status, "{headers}");
    }
}

#[test]
fn files_on_disk_and_bad_requests_are_refused() {
    let server = Running::start(&[]);
    let own = server.own_host();
    for request in ["GET /Cargo.toml", "GET /../Cargo.toml", "GET /graph"] {
        assert_eq!(server.status(request, &own, ""), 404, "{request}");
    }
    assert_eq!(server.status("POST /ask", &own, "{"), 400);
    assert_eq!(server.status("POST /ask", &own, &"[".repeat(100_000)), 400);
    assert_eq!(server.status("POST /ask", &own, &" ".repeat((4 << 20) + 1)), 413);
}
