//! Telling a misspelled name from a different one.

/// What is left of a name without its case, spaces, punctuation and plural.
pub(crate) fn stem(name: &str) -> String {
    let is_kept = |c: &char| !c.is_whitespace() && !"_-".contains(*c);
    let mut stem: String = name.to_lowercase().chars().filter(is_kept).collect();
    // In a short name, such as `ms`, an s is seldom a plural.
    if stem.len() > 3 && stem.ends_with('s') {
        stem.pop();
    }
    stem
}

/// The first of the known names from which a slip or two of the hand would give this one.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: Vec<_> = stem(name).chars().collect();
    let slip = |known: &&str| {
        let known: Vec<_> = stem(known).chars().collect();
        let head = name.iter().zip(&known).take_while(|(a, b)| a == b).count();
        let tails = name[head..].iter().rev().zip(known[head..].iter().rev());
        name.len().max(known.len()) - head - tails.take_while(|(a, b)| a == b).count()
    };
    known.into_iter().min_by_key(slip).filter(|it| slip(it) <= 2.min(name.len() / 2))
}

/// Whether one name is the other with an inner letter dropped, or with two letters swapped. Words that
/// differ in other small ways, as `wood` and `food` or `bow` and `bowl` do, are too often both meant.
pub(crate) fn is_slip(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| Vec::from_iter(name.chars()));
    let head = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let is_dropped = |long: &[char], short: &[char]| {
        long.first().is_some_and(|it| it.is_alphabetic())
            && !short.is_empty()
            && long[1..] == *short
    };
    let is_swapped = match (&a[head..], &b[head..]) {
        ([w, x, a @ ..], [y, z, b @ ..]) => {
            (w, x, a) == (z, y, b) && w.is_alphabetic() && x.is_alphabetic()
        }
        _ => false,
    };
    let is_long = head > 0 && a.len().max(b.len()) > 3;
    is_long
        && (is_swapped || is_dropped(&a[head..], &b[head..]) || is_dropped(&b[head..], &a[head..]))
}
