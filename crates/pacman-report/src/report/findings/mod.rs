//! Strengths and weaknesses: at most one finding on each matter, stated with its figures.

mod by_ghost;
mod matters;

use super::Report;
use crate::draw::document::{Document, WIDTH};
use crate::draw::palette::{BLUE, MUTED, RED, WHITE};
use crate::draw::scene::{Path, Pen, Scene};
use crate::draw::text::BODY;

/// The weightiest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Weakness,
    Strength,
    Observation,
}

struct Finding {
    verdict: Verdict,
    headline: String,
    evidence: String,
}

pub(super) fn write(report: &Report, document: &mut Document) {
    let findings: Vec<_> = matters::ALL.iter().filter_map(|matter| matter(report)).collect();
    let headings = [
        ("Strengths", Verdict::Strength),
        ("Weaknesses", Verdict::Weakness),
        ("Other observations", Verdict::Observation),
    ];
    for (heading, verdict) in headings {
        let found: Vec<_> = findings.iter().filter(|it| it.verdict == verdict).collect();
        if !found.is_empty() || verdict != Verdict::Observation {
            document.heading(heading);
        }
        if found.is_empty() && verdict != Verdict::Observation {
            document.paragraph("These games show none.");
        }
        found.into_iter().for_each(|finding| document.scene(item(finding), 6.0));
    }
}

fn item(finding: &Finding) -> Scene {
    const INDENT: f32 = 17.0;
    let mut badge = Scene::new(INDENT, 14.0);
    badge.fill(Path::circle((5.5, 7.0), 5.5), [RED, BLUE, MUTED][finding.verdict as usize]);
    if finding.verdict != Verdict::Observation {
        badge.stroke(Path::line([(2.8, 7.0), (8.2, 7.0)]), Pen::new(WHITE, 1.3));
    }
    if finding.verdict != Verdict::Weakness {
        badge.stroke(Path::line([(5.5, 4.3), (5.5, 9.7)]), Pen::new(WHITE, 1.3));
    }
    let words = [(&finding.headline, BODY.bold()), (&finding.evidence, BODY)];
    let words = words.map(|(text, style)| Scene::wrapped(text, style, WIDTH - INDENT));
    Scene::row([badge, Scene::column(words, 0.0)], 0.0)
}
