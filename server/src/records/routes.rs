//! Recognises a run that follows a route which anyone can download.

use std::collections::HashMap;

use flagrush_shared::{
    course::Course,
    keys::Tape,
    level::{Catalog, Version},
    run::{Run, Spec},
};

use super::identity;
use crate::{signature::Signature, store::Rejection};

pub struct KnownRoute {
    signature: Signature,
    fingerprint: Option<String>,
}

impl KnownRoute {
    /// From a row of [`crate::store::Store::earlier_routes`].
    pub fn published(course: &Course, keys: &str, fingerprint: Option<String>) -> Self {
        let signature = Signature::record(course.clone(), &Tape::parse(keys).unwrap_or_default());
        Self {
            signature,
            fingerprint,
        }
    }

    fn is_followed_by(&self, fingerprint: &str, signature: &Signature) -> bool {
        self.fingerprint.as_deref() == Some(fingerprint) || signature.copies(&self.signature, 1)
    }
}

/// The routes of the built-in levels and of those in `--levels`.
pub struct BuiltInRoutes(HashMap<Version, Vec<KnownRoute>>);

impl BuiltInRoutes {
    pub fn new(catalog: &Catalog) -> Self {
        let mut routes = HashMap::<_, Vec<_>>::new();
        for entry in catalog.entries() {
            let Some(mut tape) = entry.route.clone() else {
                continue;
            };
            let course = Course::Level(entry.level.clone());
            tape.truncate(Run::replay(course.clone(), &tape).tick());
            routes
                .entry(entry.level.version)
                .or_default()
                .push(KnownRoute {
                    fingerprint: identity::fingerprint(&Spec::of(&entry.id, &course), &tape),
                    signature: Signature::record(course, &tape),
                });
        }
        Self(routes)
    }

    /// Why a run on `course` is refused, if it follows one of these or a `published` route.
    pub fn rejection(
        &self,
        course: &Course,
        published: &[KnownRoute],
        fingerprint: &str,
        signature: &Signature,
    ) -> Option<Rejection> {
        let is_followed = |route: &KnownRoute| route.is_followed_by(fingerprint, signature);
        let levels = course.levels().iter();
        if levels
            .filter_map(|level| self.0.get(&level.version))
            .flatten()
            .any(is_followed)
        {
            return Some(Rejection::CopyOfBuiltInRoute);
        }
        (published.iter().any(is_followed)).then_some(Rejection::CopyOfPublishedRoute)
    }
}
