//! Recognises a run that follows a route which anyone can download.

use std::collections::HashMap;

use flagrush_shared::{
    course::Course,
    keys::Tape,
    level::{Catalog, CatalogEntry, Version},
    run::{Run, Spec},
};

use super::identity;
use crate::{signature::Signature, store::Rejection};

pub struct KnownRoute {
    signature: Signature,
    fingerprint: Option<String>,
}

impl KnownRoute {
    /// The route that comes with a level, if one does.
    fn of(entry: &CatalogEntry) -> Option<Self> {
        let (mut tape, course) = (entry.route.clone()?, Course::Level(entry.level.clone()));
        tape.truncate(Run::replay(course.clone(), &tape).tick());
        Some(Self {
            fingerprint: identity::fingerprint(&Spec::of(&entry.id, &course), &tape),
            signature: Signature::record(course, &tape),
        })
    }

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
            let known = routes.entry(entry.level.version).or_default();
            known.extend(KnownRoute::of(entry));
        }
        Self(routes)
    }

    /// Why a run on `course` is refused, if it follows one of these, the route of its `track` or a
    /// `published` route.
    pub fn rejection(
        &self,
        course: &Course,
        track: Option<&CatalogEntry>,
        published: &[KnownRoute],
        fingerprint: &str,
        signature: &Signature,
    ) -> Option<Rejection> {
        let is_followed = |route: &KnownRoute| route.is_followed_by(fingerprint, signature);
        let levels = course.levels().iter();
        if levels
            .filter_map(|level| self.0.get(&level.version))
            .flatten()
            .chain(&track.and_then(KnownRoute::of))
            .any(is_followed)
        {
            return Some(Rejection::CopyOfBuiltInRoute);
        }
        (published.iter().any(is_followed)).then_some(Rejection::CopyOfPublishedRoute)
    }
}
