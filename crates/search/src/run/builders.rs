//! The ways to make and set up a search that has no options of its own.

/// For a type `$search<P, S, O>` with just the fields `run`, `observer` and `engine`, or for a
/// `$search<P, H, S, O>` that also has a heuristic.
macro_rules! builders {
    ($search:ident, $problem:ident $(, $heuristic:ident: $H:ident)?) => {
        impl<P: $problem, $($H: Heuristic<P>)?> $search<P, $($H)?> {
            /// A search with no limits.
            pub fn new($($heuristic: $H)?) -> Self {
                let run = Run::new(crate::Limits::none());
                Self { $($heuristic,)? run, observer: (), engine: Default::default() }
            }
        }

        impl<P: $problem, $($H: Heuristic<P> + Default)?> Default for $search<P, $($H)?> {
            fn default() -> Self {
                Self::new($($H::default())?)
            }
        }

        impl<P: $problem, $($H,)? S: Storage<P>, O> $search<P, $($H,)? S, O> {
            /// Sets how states are remembered. It discards any search under way.
            pub fn storage<T: Storage<P>>(self, _: T) -> $search<P, $($H,)? T, O> {
                let Self { $($heuristic,)? run, observer, .. } = self;
                let run = Run::new(run.limits);
                $search { $($heuristic,)? run, observer, engine: Default::default() }
            }

            /// Sets the observer.
            pub fn observer<T: Observer<P>>(self, observer: T) -> $search<P, $($H,)? S, T> {
                let Self { $($heuristic,)? run, engine, .. } = self;
                $search { $($heuristic,)? run, observer, engine }
            }
        }

        impl<P: $problem, $($H,)? S: Storage<P>, O> std::fmt::Debug for $search<P, $($H,)? S, O> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.run.debug(stringify!($search), f).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use builders;
