//! A client of the HTTP interface.

use flagrush_shared::protocol::api::{Board, Failure};
use reqwest::{Method, header::HeaderMap};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The secret of the test's player with this number.
pub fn secret(player: u32) -> String {
    format!("5ec4e7{player:026x}")
}

#[derive(Clone)]
pub struct Api {
    base: String,
    http: reqwest::Client,
    headers: HeaderMap,
}

impl Api {
    /// `base` is the game's address, ending in `/`.
    pub fn new(base: String) -> Self {
        let http = reqwest::Client::builder()
            .no_proxy()
            .timeout(std::time::Duration::from_secs(90))
            .build()
            .expect("build a client");
        Self {
            base,
            http,
            headers: HeaderMap::new(),
        }
    }

    /// The same client, sending this header too.
    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers
            .insert(name, value.parse().expect("a valid header"));
        api
    }

    /// The same client, with that player's [`secret`].
    pub fn player(&self, player: u32) -> Self {
        self.with("authorization", &format!("Bearer {}", secret(player)))
    }

    /// Fails only if no whole answer comes.
    pub async fn try_send(
        &self,
        method: Method,
        path: &str,
        body: Vec<u8>,
    ) -> reqwest::Result<Reply> {
        let request = self.http.request(method, format!("{}{path}", self.base));
        let response = request
            .headers(self.headers.clone())
            .body(body)
            .send()
            .await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Reply {
            status,
            headers,
            body: response.bytes().await?.into(),
        })
    }

    pub async fn send(&self, method: Method, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        self.try_send(method, path, body.into())
            .await
            .expect("the server answers")
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send(Method::POST, path, body.to_string()).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        self.send(Method::PUT, path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send(Method::DELETE, path, "").await
    }

    pub async fn post_run(&self, level: &str, name: &str, keys: &str) -> Reply {
        self.post(
            "api/runs",
            json!({"level": level, "name": name, "keys": keys}),
        )
        .await
    }

    /// The board at `api/boards/{name_and_query}`.
    pub async fn board(&self, name_and_query: &str) -> Board {
        self.get(&format!("api/boards/{name_and_query}"))
            .await
            .json()
    }
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().expect("headers are ASCII"))
    }

    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(
            (200..300).contains(&self.status),
            "{}: {}",
            self.status,
            self.text()
        );
    }

    /// The body of a success.
    #[track_caller]
    pub fn json<T: DeserializeOwned>(&self) -> T {
        self.assert_ok();
        serde_json::from_slice(&self.body).expect("the answer has the type expected")
    }

    /// Asserts a failure with this status, whose message has `words` in it.
    #[track_caller]
    pub fn assert_refused(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.text());
        let Failure { error, .. } = serde_json::from_slice(&self.body).expect("a failure is JSON");
        assert!(error.contains(words), "{error:?} lacks {words:?}");
    }
}
