//! The page and the explorer, served on loopback.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use hanoigraph::Watch;
use include_dir::{Dir, include_dir};
use tokio::sync::Semaphore;

use crate::{Answer, Explorer};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The most bytes in a request.
const LARGEST_REQUEST: usize = 4 << 20;

/// The most requests that are worked on at once. One page makes six at most.
const MOST_AT_ONCE: usize = 32;

/// On every response: the page loads only what is here, and no other page may embed any of it.
const SAFEGUARDS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// A port on 127.0.0.1, and no other address, on which to serve the explorer.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

struct Shared {
    explorer: Explorer,
    port: u16,
    places: Arc<Semaphore>,
}

impl Server {
    /// Takes a port; 0 takes any that is free. Connections wait until [`Server::run`].
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(self, explorer: Explorer) -> io::Result<()> {
        let places = Arc::new(Semaphore::new(MOST_AT_ONCE));
        let shared = Arc::new(Shared { explorer, port: self.address.port(), places });
        let routes = Router::new()
            .route("/ask", post(ask))
            .fallback_service(get(file))
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(middleware::from_fn_with_state(shared.clone(), guard))
            .with_state(shared);
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Small answers would otherwise wait up to 40 ms for company.
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
        })
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, self.media_type)], self.body).into_response()
    }
}

fn refuse(status: StatusCode, message: &str) -> Response {
    (status, Answer::refusal(message)).into_response()
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = if is_ours(request.headers(), shared.port) {
        next.run(request).await
    } else {
        let message =
            format!("the explorer answers only its own page, at http://127.0.0.1:{}/", shared.port);
        refuse(StatusCode::FORBIDDEN, &message)
    };
    for (name, value) in SAFEGUARDS {
        response
            .headers_mut()
            .insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    response
}

/// Whether a request names this server, and comes from no other site's page.
fn is_ours(headers: &HeaderMap, port: u16) -> bool {
    let Some(Ok(host)) = headers.get(header::HOST).map(HeaderValue::to_str) else { return false };
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port == port.to_string()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

/// Cancels a search when its handler is dropped, as it is when the connection closes.
struct CancelOnDrop(Watch);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// A request that is well formed gets status 200, even if its answer is a refusal.
async fn ask(State(shared): State<Arc<Shared>>, body: Result<Bytes, BytesRejection>) -> Response {
    let request = match body.map(|body| serde_json::from_slice(&body)) {
        Ok(Ok(request)) => request,
        Ok(Err(error)) => return refuse(StatusCode::BAD_REQUEST, &format!("bad request: {error}")),
        Err(rejection) => {
            let message =
                format!("a request must arrive whole, within {} MiB", LARGEST_REQUEST >> 20);
            return refuse(rejection.status(), &message);
        }
    };
    let Ok(place) = shared.places.clone().try_acquire_owned() else {
        let message = format!("the explorer is at work on {MOST_AT_ONCE} requests; try again soon");
        return refuse(StatusCode::TOO_MANY_REQUESTS, &message);
    };
    let watch = Watch::default();
    let _cancel = CancelOnDrop(watch.clone());
    let work = tokio::task::spawn_blocking(move || {
        let _place = place;
        shared.explorer.answer(&request, &watch).unwrap_or_else(Answer::from)
    });
    match work.await {
        Ok(answer) => answer.into_response(),
        Err(_) => refuse(StatusCode::INTERNAL_SERVER_ERROR, "the explorer failed on this request"),
    }
}

async fn file(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let (status, file) = match PAGE.get_file(path) {
        Some(file) => (StatusCode::OK, file),
        None => (StatusCode::NOT_FOUND, PAGE.get_file("missing.html").expect("it is embedded")),
    };
    let media_type = match file.path().extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    (status, [(header::CONTENT_TYPE, media_type)], file.contents()).into_response()
}
