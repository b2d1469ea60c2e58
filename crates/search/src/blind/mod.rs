//! The searches that ignore costs, and remember each state with the first parent to reach it.

mod bfs;
mod bidirectional;
mod dfs;
mod layers;

pub use self::bfs::{BreadthFirst, bfs};
pub use self::bidirectional::{Bidirectional, bidirectional_bfs};
pub use self::dfs::{DepthFirst, dfs};

/// The ways to make and set up a search that has just the fields `limits`, `observer` and `engine`.
macro_rules! builders {
    ($search:ident, $problem:ident) => {
        impl<P: $problem> $search<P> {
            /// A search with no limits.
            pub fn new() -> Self {
                Self { limits: Limits::none(), observer: (), engine: Engine::new() }
            }
        }

        impl<P: $problem> Default for $search<P> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<P: $problem, S: Storage<P>, O: Observer<P>> $search<P, S, O> {
            /// Sets how states are remembered. It discards any search under way.
            pub fn storage<T: Storage<P>>(self, _: T) -> $search<P, T, O> {
                $search { limits: self.limits, observer: self.observer, engine: Engine::new() }
            }

            /// Sets the observer.
            pub fn observer<T: Observer<P>>(self, observer: T) -> $search<P, S, T> {
                $search { limits: self.limits, observer, engine: self.engine }
            }
        }

        impl<P: $problem, S: Storage<P>, O> std::fmt::Debug for $search<P, S, O> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut fields = f.debug_struct(stringify!($search));
                fields.field("limits", &self.limits).finish_non_exhaustive()
            }
        }
    };
}

use builders;
