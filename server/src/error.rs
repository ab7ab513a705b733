//! Why a request was not carried out.

use std::{fmt, time::Duration};

use axum::{
    Json,
    http::{StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
};
use flagrush_shared::{keys::KeysError, name::NameError, protocol::api::Failure};

use crate::{
    player::BadSecret,
    store::{Rejection, StoreError},
};

/// A reason that can be shown to the player, and its HTTP status.
#[derive(Clone, Debug)]
pub struct Error {
    pub status: StatusCode,
    pub message: String,
    retry_after: Option<Duration>,
    player_deleted: bool,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(status: StatusCode, message: impl fmt::Display) -> Self {
        Self {
            status,
            message: message.to_string(),
            retry_after: None,
            player_deleted: false,
        }
    }

    /// The request is malformed.
    pub fn bad_request(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The request is well formed, but what it claims does not hold.
    pub fn invalid(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn not_found(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn forbidden(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    /// Adds whether the cause is that the caller's player was deleted.
    pub fn with_player_deleted(self, player_deleted: bool) -> Self {
        Self {
            player_deleted,
            ..self
        }
    }

    /// The sender is over the rate allowed for `what`, a plural.
    pub fn too_many(what: &str, wait: Duration) -> Self {
        let wait = Duration::from_secs(wait.as_secs().saturating_add(1));
        let message = format!("too many {what}: try again in {} s", wait.as_secs());
        Self {
            retry_after: Some(wait),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, message)
        }
    }

    /// The server cannot do it now, through no fault of the sender.
    pub fn unavailable(message: impl fmt::Display) -> Self {
        let error = Self::new(StatusCode::SERVICE_UNAVAILABLE, message);
        Self {
            retry_after: Some(Duration::from_secs(2)),
            ..error
        }
    }

    /// A fault of the server's, whose cause is for the log alone.
    pub fn internal(cause: impl fmt::Display) -> Self {
        tracing::error!(%cause, "internal error");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "the server failed; its log says why",
        )
    }

    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        self.retry_after.is_some()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<KeysError> for Error {
    fn from(error: KeysError) -> Self {
        Self::invalid(format!("keys, {error}"))
    }
}

impl From<NameError> for Error {
    fn from(error: NameError) -> Self {
        Self::invalid(error)
    }
}

impl From<BadSecret> for Error {
    fn from(error: BadSecret) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, error)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        let status = match &error {
            _ if error.is_temporary() => return Self::unavailable(error),
            StoreError::Database(_) => StatusCode::INTERNAL_SERVER_ERROR,
            StoreError::Missing(_) => StatusCode::NOT_FOUND,
            StoreError::Rejected(Rejection::NotAuthor) => StatusCode::FORBIDDEN,
            StoreError::Rejected(Rejection::PlayerDeleted | Rejection::PlayerUnknown) => {
                StatusCode::GONE
            }
            StoreError::Rejected(_) => StatusCode::CONFLICT,
        };
        Self::new(status, &error).with_player_deleted(error == Rejection::PlayerDeleted.into())
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let retry_after = self.retry_after.map(|wait| [(RETRY_AFTER, wait.as_secs())]);
        (
            self.status,
            retry_after,
            Json(Failure {
                error: self.message,
                deleted: self.player_deleted,
            }),
        )
            .into_response()
    }
}
