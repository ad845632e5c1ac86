//! The HTTP server: routes, size and time limits, and CORS.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode, Uri};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::node::Node;
use crate::refusal::{Stop, log_fault};
use crate::relay::Relay;
use crate::{codec, friendbot, rpc};

/// Further connections wait to be accepted.
const MAX_CONNECTIONS: usize = 512;
/// For a request's headers, and again for its body.
const READ_TIMEOUT: Duration = Duration::from_secs(30);

type Response = hyper::Response<Full<Bytes>>;

pub async fn serve(listener: TcpListener, node: Arc<Node>) {
    let slots = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let relay = Arc::new(Relay::new());
    while let Ok(slot) = slots.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely out of file descriptors, which come back as connections close.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        // Answers are small and awaited, so holding one back to fill a packet only adds delay.
        let _ = stream.set_nodelay(true);
        let (node, relay) = (node.clone(), relay.clone());
        tokio::spawn(async move {
            let service = service_fn(|request| answer(request, node.clone(), relay.clone()));
            let mut server = http1::Builder::new();
            server.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT);
            // A connection that breaks is its client's concern.
            let _ = server.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
            drop(slot);
        });
    }
}

async fn answer(
    request: Request<Incoming>,
    node: Arc<Node>,
    relay: Arc<Relay>,
) -> Result<Response, Infallible> {
    let origin = request.headers().get(header::ORIGIN).cloned();
    // Withholding the CORS header would hide the answer from a foreign page, but still do as it asked.
    if origin.as_ref().is_some_and(|origin| !is_local(origin)) {
        return Ok(problem(StatusCode::FORBIDDEN, "the devnet answers only pages served from this machine"));
    }
    let mut response = match request.uri().path().trim_end_matches('/') {
        "/relay" => join_relay(request, relay),
        "/relay/down" => switch_relay(request.method(), || relay.set_up(false)),
        "/relay/up" => switch_relay(request.method(), || relay.set_up(true)),
        "/relay/limited" => switch_relay(request.method(), || relay.set_limited(true)),
        "/relay/unlimited" => switch_relay(request.method(), || relay.set_limited(false)),
        _ => route(request, node).await,
    };
    response.headers_mut().insert(header::VARY, HeaderValue::from_static("origin"));
    if let Some(origin) = origin {
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    }
    Ok(response)
}

fn is_local(origin: &HeaderValue) -> bool {
    let uri = Uri::try_from(origin.as_bytes()).unwrap_or_default();
    uri.host().is_some_and(|host| {
        matches!(host, "localhost" | "127.0.0.1" | "[::1]") || host.ends_with(".localhost")
    })
}

fn join_relay(request: Request<Incoming>, relay: Arc<Relay>) -> Response {
    let Ok(response) = create_response_with_body(&request, Full::default) else {
        return problem(StatusCode::BAD_REQUEST, "the relay takes WebSocket connections");
    };
    let Some(place) = relay.admit() else {
        return problem(StatusCode::SERVICE_UNAVAILABLE, "the relay is down or full");
    };
    tokio::spawn(async move {
        if let Ok(client) = hyper::upgrade::on(request).await {
            // A connection that breaks is its client's concern.
            let _ = relay.carry(TokioIo::new(client)).await;
        }
        drop(place);
    });
    response
}

fn switch_relay(method: &Method, switch: impl FnOnce()) -> Response {
    if method != Method::POST {
        return problem(StatusCode::METHOD_NOT_ALLOWED, "the relay is switched by POST");
    }
    switch();
    no_content()
}

async fn route(request: Request<Incoming>, node: Arc<Node>) -> Response {
    let (head, body) = request.into_parts();
    let body = tokio::time::timeout(READ_TIMEOUT, read_body(body))
        .await
        .unwrap_or_else(|_| Err("the request took too long to arrive".into()));
    let work = match (head.method, head.uri.path().trim_end_matches('/'), body) {
        (Method::OPTIONS, ..) => return preflight(&head.headers),
        (Method::POST, "/rpc", Err(reason)) => return reply(StatusCode::OK, &rpc::unreadable(&reason)),
        (Method::POST, "/rpc", Ok(body)) => {
            tokio::task::spawn_blocking(move || match rpc::answer(&node, &body) {
                Some(answer) => reply(StatusCode::OK, &answer),
                None => no_content(),
            })
        }
        (Method::GET | Method::POST, "/friendbot", Err(reason)) => {
            return problem(StatusCode::BAD_REQUEST, &reason);
        }
        (Method::GET | Method::POST, "/friendbot", Ok(body)) => {
            let query = head.uri.query().unwrap_or_default().as_bytes();
            let mut fields = form_urlencoded::parse(query).chain(form_urlencoded::parse(&body));
            let address = fields.find(|(name, _)| name == "addr").unwrap_or_default().1.into_owned();
            tokio::task::spawn_blocking(move || fund(&node, &address).unwrap_or_else(|error| fault(&error)))
        }
        (_, "/rpc", _) => {
            return problem(StatusCode::METHOD_NOT_ALLOWED, "JSON-RPC requests are sent by POST");
        }
        (_, "/friendbot", _) => {
            return problem(StatusCode::METHOD_NOT_ALLOWED, "friendbot takes GET or POST");
        }
        _ => return problem(StatusCode::NOT_FOUND, "the devnet serves /rpc, /friendbot and /relay"),
    };
    work.await.unwrap_or_else(|panic| fault(&panic.into()))
}

/// Keeps one byte more than a request may have, so that an oversized one is known as such. The rest is
/// read and dropped, since a client that is cut off never sees the error.
async fn read_body(mut body: Incoming) -> Result<Vec<u8>, String> {
    let mut kept = Vec::new();
    while let Some(frame) = body.frame().await {
        let data = frame.map_err(|error| error.to_string())?.into_data().unwrap_or_default();
        let room = rpc::MAX_REQUEST_BYTES + 1 - kept.len();
        kept.extend_from_slice(&data[..data.len().min(room)]);
    }
    Ok(kept)
}

fn fund(node: &Node, address: &str) -> anyhow::Result<Response> {
    match friendbot::fund(node, address) {
        Ok(applied) => {
            let receipt = json!({
                "successful": true,
                "hash": applied.hash().to_string(),
                "envelope_xdr": codec::base64(&applied.envelope)?,
            });
            Ok(reply(StatusCode::OK, &receipt))
        }
        Err(Stop::Refused((), reason)) => Ok(problem(StatusCode::BAD_REQUEST, &reason)),
        Err(Stop::Fault(error)) => Err(error),
    }
}

fn preflight(asked: &HeaderMap) -> Response {
    let mut response = no_content();
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_METHODS, HeaderValue::from_static("GET, POST"));
    headers.insert(header::ACCESS_CONTROL_MAX_AGE, HeaderValue::from_static("7200"));
    if let Some(names) = asked.get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, names.clone());
    }
    response
}

fn fault(error: &anyhow::Error) -> Response {
    log_fault(error);
    problem(StatusCode::INTERNAL_SERVER_ERROR, &format!("{error:#}"))
}

/// The form of friendbot's errors, in which clients read `detail`.
fn problem(status: StatusCode, detail: &str) -> Response {
    reply(status, &json!({ "title": status.canonical_reason(), "status": status.as_u16(), "detail": detail }))
}

fn reply(status: StatusCode, body: &Value) -> Response {
    let mut response = Response::new(body.to_string().into());
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

fn no_content() -> Response {
    let mut response = Response::default();
    *response.status_mut() = StatusCode::NO_CONTENT;
    response
}
