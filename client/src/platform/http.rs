//! JSON over `fetch`.

use flagrush_shared::protocol::api::PLAYER_HEADER;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, RequestInit};

use super::{json_text, property, set_property, window};

/// Longer than the server waits for a locked database, and than its limit on a request.
const TIMEOUT_MS: u32 = 35_000;

pub const NOT_FOUND: u16 = 404;
/// The status of every refusal whose cause is that the player was deleted.
pub const PLAYER_DELETED: u16 = 410;
const NO_CONTENT: u16 = 204;
const TOO_LARGE: u16 = 413;
const UNPROCESSABLE: u16 = 422;

#[derive(Clone, Debug, PartialEq)]
pub enum RequestError {
    /// No answer came, so the request may or may not have been carried out.
    Unreachable,
    Refused {
        status: u16,
        message: String,
        retry_after_ms: Option<u32>,
    },
}

impl RequestError {
    pub fn refused(status: u16, message: &str) -> Self {
        Self::Refused {
            status,
            message: message.into(),
            retry_after_ms: None,
        }
    }

    /// An answer that the page cannot use, and that asking again would not change.
    pub fn invalid(message: &str) -> Self {
        Self::refused(UNPROCESSABLE, message)
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Unreachable => "The server cannot be reached.",
            Self::Refused { message, .. } => message,
        }
    }

    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        matches!(
            self,
            Self::Unreachable
                | Self::Refused {
                    status: 408 | 429 | 500..,
                    ..
                }
        )
    }

    pub fn retry_after_ms(&self) -> Option<u32> {
        match self {
            Self::Unreachable => None,
            Self::Refused { retry_after_ms, .. } => *retry_after_ms,
        }
    }
}

pub struct Response {
    pub body: Result<JsValue, RequestError>,
    /// From the server, or from a proxy that answered in its place.
    pub retry_after_ms: Option<u32>,
}

/// Sends `body` as JSON, unless it is `undefined` or `null`.
pub async fn fetch(method: &str, path: &str, secret: &str, body: &JsValue) -> Response {
    let request = RequestInit::new();
    let headers = js_sys::Object::new();
    set_property(&headers, PLAYER_HEADER, &secret.into());
    if body.is_object() {
        set_property(&headers, "Content-Type", &"application/json".into());
        request.set_body(&json_text(body).into());
    }
    request.set_method(method);
    request.set_headers(&headers);
    request.set_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MS)));
    exchange(path, &request).await.unwrap_or(Response {
        body: Err(RequestError::Unreachable),
        retry_after_ms: None,
    })
}

async fn exchange(path: &str, request: &RequestInit) -> Result<Response, JsValue> {
    let sent = window().fetch_with_str_and_init(&absolute(path), request);
    let response: web_sys::Response = JsFuture::from(sent).await?.unchecked_into();
    let text = JsFuture::from(response.text()?).await?;
    let json = js_sys::JSON::parse(&text.as_string().unwrap_or_default()).unwrap_or_default();
    let retry_after = response.headers().get("Retry-After")?;
    let (status, retry_after_ms) = (response.status(), retry_after.as_deref().map(delay_ms));
    let body = match property(&json, "error").as_string() {
        Some(message) if property(&json, "deleted") == true => {
            Err(RequestError::refused(PLAYER_DELETED, &message))
        }
        Some(message) => Err(RequestError::Refused {
            status,
            message,
            retry_after_ms,
        }),
        None if status == NO_CONTENT || response.ok() && json.is_object() => Ok(json),
        None if status == TOO_LARGE => {
            Err(RequestError::refused(status, "That is too large to send."))
        }
        // Whatever answered is not the server: a proxy whose server is gone, or a login page.
        None => Err(RequestError::Unreachable),
    };
    Ok(Response {
        body,
        retry_after_ms,
    })
}

/// Reads `Retry-After`, which is seconds or a date. Anything else is no delay.
fn delay_ms(retry_after: &str) -> u32 {
    match retry_after.parse::<u32>() {
        Ok(seconds) => seconds.saturating_mul(1000),
        Err(_) => (js_sys::Date::parse(retry_after) - js_sys::Date::now()) as u32,
    }
}

/// Text made safe for a path segment or a query value.
pub fn escape(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

/// The full address of `path`, which is relative to the page.
pub fn absolute(path: &str) -> String {
    let page = window().location().href().unwrap_or_default();
    let Ok(url) = web_sys::Url::new_with_base(path, &page) else {
        return String::new();
    };
    // `fetch` refuses an address with a password in it, and an invite must not pass one on.
    url.set_username("");
    url.set_password("");
    url.href()
}
