//! The parts of a report.

/// In order. The summary comes before the first numbered part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Summary,
    SetUp,
    Design,
    Paths,
    Score,
    Behaviour,
    Comparison,
    Findings,
    Notes,
}

impl Part {
    pub(super) const ALL: [Self; 9] = {
        use Part::*;
        [Summary, SetUp, Design, Paths, Score, Behaviour, Comparison, Findings, Notes]
    };

    /// Its title, the word for its file, and then the other headings that name it in notes.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Summary => &["Introduction", "summary"],
            Self::SetUp => &["Set-up", "set-up"],
            Self::Design => &["Design", "design"],
            Self::Paths => &["Paths", "paths", "path"],
            Self::Score => &["Score and distance over time", "score", "score and distance"],
            Self::Behaviour => {
                &["Design against behaviour", "behaviour", "behavior", "design against behavior"]
            }
            Self::Comparison => &["Comparison with other agents", "comparison"],
            Self::Findings => &["Strengths and weaknesses", "findings", "analysis"],
            Self::Notes => &["Author's notes", "notes"],
        }
    }

    pub(super) fn title(self) -> &'static str {
        self.names()[0]
    }

    pub(super) fn file_name(self) -> String {
        format!("{}-{}.pdf", self as usize, self.names()[1])
    }

    /// The part that a heading names, whatever its case, number, punctuation and closing remark in
    /// brackets.
    pub(super) fn named(heading: &str) -> Option<Self> {
        let letters = |text: &str| bare(text).replace(|c: char| !c.is_alphabetic(), "");
        let unremarked = heading.rsplit_once('(').map_or(heading, |(before, _)| before);
        let spellings = [heading, unremarked].map(letters);
        let is_spelled = |name: &&str| spellings.contains(&letters(name));
        Self::ALL.into_iter().find(|part| part.names().iter().any(is_spelled))
    }

    /// Whether the report's own heading for the part says all that this one does.
    pub(super) fn heading_covers(self, heading: &str) -> bool {
        let heading = bare(heading);
        let unnumbered = heading.strip_prefix(&(self as usize).to_string()).unwrap_or(&heading);
        // The summary has no heading of its own.
        self != Self::Summary && bare(self.title()).contains(unnumbered)
    }
}

/// A heading without its case, spaces, punctuation and opening "Part".
fn bare(heading: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "’–—".contains(c);
    let bare = heading.to_lowercase().replace('&', "and").replace(is_filler, "");
    bare.strip_prefix("part").unwrap_or(&bare).to_owned()
}
