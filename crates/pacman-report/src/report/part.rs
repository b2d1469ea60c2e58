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

    /// The part that a heading names, whatever its case, number and punctuation.
    pub(super) fn named(heading: &str) -> Option<Self> {
        let letters = |text: &str| {
            let text =
                text.to_lowercase().replace('&', "and").replace(|c: char| !c.is_alphabetic(), "");
            text.strip_prefix("part").map_or(text.clone(), str::to_owned)
        };
        let heading = letters(heading);
        Self::ALL.into_iter().find(|part| part.names().iter().any(|name| letters(name) == heading))
    }
}
