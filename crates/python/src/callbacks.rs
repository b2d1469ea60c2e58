//! Python's objects and exceptions inside a search, whose traits have no room for an error.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::convert::value_error;

/// The first exception of a search. Once there is one, no more Python code is run.
#[derive(Default)]
pub(crate) struct Failure(OnceLock<PyErr>);

impl Failure {
    #[inline]
    pub(crate) fn attempt<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.has_happened() {
            return None;
        }
        call().map_err(|error| self.0.set(error)).ok()
    }

    #[inline]
    pub(crate) fn has_happened(&self) -> bool {
        self.0.get().is_some()
    }

    /// Raises the exception, if there is one.
    #[inline]
    pub(crate) fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.0.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }

    /// The exception, or else the search's own error, or else its result.
    pub(crate) fn settle<T>(
        &self,
        py: Python<'_>,
        result: Result<T, search::Error>,
    ) -> PyResult<T> {
        self.check(py)?;
        result.map_err(|error| match error {
            search::Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
            // The library's words for these two name parts of its Rust API.
            search::Error::Chance => value_error("solve takes no game with chance; use alpha_beta"),
            search::Error::PlayVaries => value_error(
                "the same move gave different states; play must not change its state or roll dice",
            ),
            _ => value_error(error),
        })
    }
}

/// An object that compares as Python compares it. Its hash is taken once.
#[derive(Clone)]
pub(crate) struct Object<'a> {
    pub(crate) value: Bound<'a, PyAny>,
    hash: isize,
    failure: &'a Failure,
}

impl<'a> Object<'a> {
    #[inline]
    pub(crate) fn hashed(value: Bound<'a, PyAny>, failure: &'a Failure) -> PyResult<Self> {
        Ok(Self { hash: value.hash()?, value, failure })
    }

    /// For an object that is only ever compared.
    pub(crate) fn unhashed(value: Bound<'a, PyAny>, failure: &'a Failure) -> Self {
        Self { value, hash: 0, failure }
    }
}

impl PartialEq for Object<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let compare = || self.failure.attempt(|| self.value.eq(&other.value)) == Some(true);
        self.hash == other.hash && (self.value.is(&other.value) || compare())
    }
}

impl Eq for Object<'_> {}

impl Hash for Object<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// The objects themselves. They outlive the search, and so its `Failure`.
pub(crate) fn unwrap<'a>(objects: impl IntoIterator<Item = Object<'a>>) -> Vec<Py<PyAny>> {
    objects.into_iter().map(|object| object.value.unbind()).collect()
}
