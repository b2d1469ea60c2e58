//! A problem that is given by Python callables.

use std::cell::{Cell, OnceCell};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple};
use search::Problem;

use crate::callbacks::{Failure, Object};
use crate::convert::number;

/// A problem as the Python class `Space` holds it.
#[derive(FromPyObject)]
pub(crate) struct Space<'py> {
    start: Bound<'py, PyAny>,
    successors: Bound<'py, PyAny>,
    goal: Bound<'py, PyAny>,
    heuristic: Option<Bound<'py, PyAny>>,
    /// Lists what `successors` gave, if that was not a list.
    items: Bound<'py, PyAny>,
    /// Says whether a successor is a step, and not a bare state.
    is_step: Bound<'py, PyAny>,
    /// Refuses a tuple that is a step among bare states.
    check_state: Option<Bound<'py, PyAny>>,
    has_costs: bool,
}

pub(crate) type Action<'a> = Option<Bound<'a, PyAny>>;

pub(crate) struct Callbacks<'a> {
    space: &'a Space<'a>,
    /// The goal, if it is a state and not a test.
    goal: Option<Object<'a>>,
    /// The first successor settles this for all.
    gives_steps: OnceCell<bool>,
    has_float_costs: Cell<bool>,
    failure: &'a Failure,
}

impl<'a> Callbacks<'a> {
    /// Also gives the start.
    pub(crate) fn new(space: &'a Space<'a>, failure: &'a Failure) -> PyResult<(Self, Object<'a>)> {
        let goal = (!space.goal.is_callable()).then(|| Object::hashed(space.goal.clone(), failure));
        let (gives_steps, has_float_costs) = Default::default();
        let problem =
            Self { space, goal: goal.transpose()?, gives_steps, has_float_costs, failure };
        Ok((problem, Object::hashed(space.start.clone(), failure)?))
    }

    pub(crate) fn estimate(&self, state: &Object<'a>) -> f64 {
        let Some(heuristic) = &self.space.heuristic else { return 0.0 };
        self.failure.attempt(|| heuristic.call1((&state.value,))?.extract()).unwrap_or(0.0)
    }

    /// A sum of whole steps is an `int`.
    pub(crate) fn cost(&self, py: Python<'_>, cost: f64) -> Py<PyAny> {
        number(py, cost, !self.has_float_costs.get())
    }

    #[inline]
    fn successor(&self, item: Bound<'a, PyAny>) -> PyResult<(Action<'a>, Bound<'a, PyAny>, f64)> {
        let is_step = match self.gives_steps.get() {
            Some(&known) => known,
            None => {
                let is_step = self.space.is_step.call1((&item,))?.is_truthy()?;
                *self.gives_steps.get_or_init(|| is_step)
            }
        };
        if is_step {
            return self.step(item);
        }
        if let Some(check) = &self.space.check_state
            && item.is_instance_of::<PyTuple>()
        {
            check.call1((&item,))?;
        }
        Ok((None, item, 1.0))
    }

    #[inline]
    fn step(&self, item: Bound<'a, PyAny>) -> PyResult<(Action<'a>, Bound<'a, PyAny>, f64)> {
        let listed = item.cast_exact::<PyList>().ok().map(PyListMethods::to_tuple);
        let parts = listed.as_ref().or_else(|| item.cast().ok());
        let Some(parts) = parts.filter(|it| matches!(it.len(), 2 | 3)) else {
            return Err(PyTypeError::new_err(format!(
                "expected a successor as (state, cost) or (state, action, cost), not {}",
                item.repr()?
            )));
        };
        let cost = parts.get_borrowed_item(parts.len() - 1)?;
        // Python would make a float object of an `int` on the way.
        let whole =
            cost.is_exact_instance_of::<PyInt>().then(|| cost.extract::<i64>().ok()).flatten();
        let Ok(number) = whole.map_or_else(|| cost.extract(), |whole| Ok(whole as f64)) else {
            let message = format!("expected a number as the cost at the end of {}", item.repr()?);
            return Err(PyTypeError::new_err(message));
        };
        let action = (parts.len() == 3).then(|| parts.get_item(1)).transpose()?;
        if !self.space.has_costs && number != f64::INFINITY {
            return Ok((action, parts.get_item(0)?, 1.0));
        }
        let is_float = || cost.is_instance_of::<PyFloat>() || number.fract() != 0.0;
        if whole.is_none() && number.is_finite() && is_float() {
            self.has_float_costs.set(true);
        }
        Ok((action, parts.get_item(0)?, number))
    }
}

impl<'a> Problem for Callbacks<'a> {
    type State = Object<'a>;
    type Action = Action<'a>;
    type Cost = f64;

    fn successors(&self, state: &Object<'a>, mut emit: impl FnMut(Action<'a>, Object<'a>, f64)) {
        self.failure.attempt(|| {
            let listed = self.space.successors.call1((&state.value,))?;
            // A built-in callable runs no bytecode, so Python would not look for Ctrl-C.
            let py = listed.py();
            py.check_signals()?;
            let mut take = |item| {
                let (action, next, cost) = self.successor(item)?;
                if cost != f64::INFINITY {
                    emit(action, Object::hashed(next, self.failure)?, cost);
                }
                self.failure.check(py)
            };
            match listed.cast_exact::<PyList>() {
                Ok(list) => list.iter().try_for_each(take),
                Err(_) => (self.space.items.call1((&state.value, listed))?.try_iter()?)
                    .try_for_each(|item| py.check_signals().and_then(|()| take(item?))),
            }
        });
    }

    fn is_goal(&self, state: &Object<'a>) -> bool {
        let test = || self.space.goal.call1((&state.value,))?.is_truthy();
        self.goal
            .as_ref()
            .map_or_else(|| self.failure.attempt(test) == Some(true), |it| it == state)
    }

    fn has_failed(&self) -> bool {
        self.failure.has_happened()
    }
}
