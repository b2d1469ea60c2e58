//! One finding from results that differ by ghost.
//!
//! A fault is a weakness only if the games show that it could be avoided, because some rival did
//! better against the same ghost. Otherwise the map or the ghost may be to blame.

use indexmap::{IndexMap, IndexSet};

use super::{Finding, Report, Verdict};
use crate::measures::{Series, share};
use crate::words::{list, name};

/// What may be said of one matter. Each headline ends in the word that comes before the ghosts.
pub(super) struct Matter<'a> {
    report: &'a Report,
    evidence: String,
    /// Each with the number of ghosts that it names.
    candidates: Vec<(Finding, usize)>,
}

impl<'a> Matter<'a> {
    pub(super) fn new(report: &'a Report, evidence: String) -> Self {
        Self { report, evidence, candidates: Vec::new() }
    }

    /// A strength, if the agent earns it against most of the ghosts.
    pub(super) fn merit(mut self, headline: &str, has_it: impl Fn(&Series) -> bool) -> Self {
        let report = self.report;
        let earned = report.series_where(|it| has_it(it) && report.plays_in_earnest(it));
        if 2 * earned.len() > report.own().series.len() {
            self.add(Verdict::Strength, headline, &earned, "");
        }
        self
    }

    /// A weakness if some rival `did_better` than the agent, and otherwise an observation.
    pub(super) fn fault(
        mut self,
        headline: &str,
        has_it: impl Fn(&Series) -> bool,
        did_better: impl Fn(&Series, &Series) -> bool,
    ) -> Self {
        let report = self.report;
        let betters = |own: &Series| -> Vec<&str> {
            let better = report.rivals_against(own).filter(|(_, theirs)| did_better(theirs, own));
            better.map(|(rival, _)| rival).collect()
        };
        let faulty = report.series_where(has_it);
        let avoidable: Vec<_> = faulty.iter().filter(|it| !betters(it).is_empty()).collect();
        let rivals: IndexSet<_> = faulty.iter().flat_map(|it| betters(it)).collect();
        if !avoidable.is_empty() {
            let ghosts = report.ghosts(avoidable.into_iter().copied());
            let rivals = list(rivals.into_iter().map(name));
            let proof = format!(" Rivals that did better against {ghosts}: {rivals}.");
            self.add(Verdict::Weakness, headline, &faulty, &proof);
        } else if !faulty.is_empty() {
            let doubt = " No rival did clearly better, so this is not counted as a weakness.";
            self.add(Verdict::Observation, headline, &faulty, doubt);
        }
        self
    }

    /// A weakness whatever the rivals did.
    pub(super) fn mistake(mut self, headline: &str, has_it: impl Fn(&Series) -> bool) -> Self {
        let faulty = self.report.series_where(has_it);
        if !faulty.is_empty() {
            self.add(Verdict::Weakness, headline, &faulty, "");
        }
        self
    }

    /// The weightiest thing to say.
    pub(super) fn finding(self) -> Option<Finding> {
        self.candidates.into_iter().map(|it| it.0).min_by_key(|finding| finding.verdict)
    }

    /// As `finding`, but in a matter of degree one ghost does not outweigh all the others.
    pub(super) fn finding_on_balance(mut self) -> Option<Finding> {
        let all_but_one = self.report.own().series.len() - 1;
        let is_broad =
            |it: &(Finding, usize)| it.0.verdict == Verdict::Strength && it.1 >= all_but_one;
        match self.candidates.iter().position(is_broad) {
            Some(at) => Some(self.candidates.swap_remove(at).0),
            None => self.finding(),
        }
    }

    fn add(&mut self, verdict: Verdict, headline: &str, against: &[&Series], last_words: &str) {
        let headline = format!("{headline} {}", self.report.ghosts(against.iter().copied()));
        let evidence = format!("{}{last_words}", self.evidence);
        self.candidates.push((Finding { verdict, headline, evidence }, against.len()));
    }
}

impl Report {
    /// A figure for every ghost, as in `3 against random and wary; 0 against perfect`.
    pub(super) fn by_ghost(&self, figure: impl Fn(&Series) -> String) -> String {
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for series in &self.own().series {
            groups.entry(figure(series)).or_default().push(name(&series.ghost));
        }
        let is_one_group = groups.len() == 1;
        let group = |(figure, ghosts): (_, Vec<_>)| match is_one_group {
            true => format!("{figure} against each ghost"),
            false => format!("{figure} against {}", list(ghosts)),
        };
        Vec::from_iter(groups.into_iter().map(group)).join("; ")
    }

    /// Each rival's name, and its games against the ghost of this series.
    pub(super) fn rivals_against(&self, own: &Series) -> impl Iterator<Item = (&str, &Series)> {
        self.rivals().iter().filter_map(|rival| {
            let theirs = rival.series.iter().find(|theirs| theirs.ghost == own.ghost)?;
            Some((rival.agent.as_str(), theirs))
        })
    }

    /// The mean share of the squares visited, of those that the walls and the turn limit allow.
    pub(super) fn coverage(&self, series: &Series) -> f64 {
        let squares = series.games.iter().map(|game| game.squares).sum();
        share(squares, series.games.len() * self.most_squares())
    }

    pub(super) fn most_squares(&self) -> usize {
        self.reachable_squares().min(usize::from(self.record().rules.turns) + 1)
    }

    /// An agent that hides, or whose games end at once, passes some tests without any merit.
    pub(super) fn plays_in_earnest(&self, series: &Series) -> bool {
        self.most_squares() > 1 && self.coverage(series) > 0.5
    }

    pub(super) fn against_most(&self, test: impl Fn(&Series) -> bool) -> bool {
        2 * self.series_where(test).len() > self.own().series.len()
    }

    pub(super) fn series_where(&self, test: impl Fn(&Series) -> bool) -> Vec<&Series> {
        self.own().series.iter().filter(|series| test(series)).collect()
    }

    pub(super) fn ghosts<'a>(&self, series: impl ExactSizeIterator<Item = &'a Series>) -> String {
        let noun = match series.len() {
            all if all == self.own().series.len() => return "every ghost".to_owned(),
            1 => "ghost",
            _ => "ghosts",
        };
        format!("the {} {noun}", list(series.map(|series| name(&series.ghost))))
    }
}
