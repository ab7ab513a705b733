//! JSON over `fetch`.

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, RequestInit, Response};

use super::{json_text, property, set_property, window};

const TIMEOUT_MS: u32 = 15_000;

const NO_CONTENT: u16 = 204;
const TOO_LARGE: u16 = 413;

#[derive(Clone)]
pub enum Failure {
    /// No answer came, so the request may or may not have been carried out.
    Unreachable,
    Refused {
        status: u16,
        message: String,
    },
}

impl Failure {
    pub fn message(&self) -> &str {
        match self {
            Self::Unreachable => "The server cannot be reached.",
            Self::Refused { message, .. } => message,
        }
    }
}

/// Sends `body` as JSON, unless it is `undefined` or `null`.
pub async fn fetch(
    method: &str,
    path: &str,
    secret: &str,
    body: &JsValue,
) -> Result<JsValue, Failure> {
    let request = RequestInit::new();
    let headers = js_sys::Object::new();
    set_property(
        &headers,
        "Authorization",
        &format!("Bearer {secret}").into(),
    );
    if body.is_object() {
        set_property(&headers, "Content-Type", &"application/json".into());
        request.set_body(&json_text(body).into());
    }
    request.set_method(method);
    request.set_headers(&headers);
    request.set_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MS)));

    let unreachable = |_| Failure::Unreachable;
    let sent = window().fetch_with_str_and_init(path, &request);
    let response: Response = JsFuture::from(sent)
        .await
        .map_err(unreachable)?
        .unchecked_into();
    let text = JsFuture::from(response.text().map_err(unreachable)?)
        .await
        .map_err(unreachable)?;
    let answer = js_sys::JSON::parse(&text.as_string().unwrap_or_default()).unwrap_or_default();
    let status = response.status();
    match property(&answer, "error").as_string() {
        Some(message) => Err(Failure::Refused { status, message }),
        None if status == NO_CONTENT || response.ok() && answer.is_object() => Ok(answer),
        None if status == TOO_LARGE => Err(Failure::Refused {
            status,
            message: "That is too large to send.".into(),
        }),
        // Whatever answered is not the server: a proxy whose server is gone, or a login page.
        None => Err(Failure::Unreachable),
    }
}

/// Text made safe for a path segment or a query value.
pub fn escape(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

/// The full address of `path`, which is relative to the page.
pub fn absolute(path: &str) -> String {
    let page = window().location().href().unwrap_or_default();
    web_sys::Url::new_with_base(path, &page)
        .map(|url| url.href())
        .unwrap_or_default()
}
