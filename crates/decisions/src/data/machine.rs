//! Reading a state machine.

use hashbrown::HashSet;

use super::lines::{Line, Words};
use super::{Fault, ReadError, RegistryFor};
use crate::fsm::StateMachineFor;
use crate::{DesignError, World};

impl<W: World + 'static, A: Clone> RegistryFor<W, A> {
    /// Reads a state machine, which starts in its first state or group. Each line is one of these:
    ///
    /// | Line | Under it |
    /// |---|---|
    /// | `state ACTION` | Its transitions |
    /// | `group NAME` | Its transitions, and its states and [groups](StateMachineFor::group) |
    /// | `if CONDITION -> TARGET`, `if not CONDITION -> TARGET`, `after SPAN -> TARGET` | Nothing |
    ///
    /// A span is such as `1.5 s`, `200 ms`, `2 min` or `3 ticks`.
    ///
    /// # Errors
    /// At a line that is none of those or names what is not there, or if the file has more than 4 MB
    /// or 1,024 levels.
    pub fn state_machine(&self, text: &str) -> Result<StateMachineFor<W, A>, ReadError> {
        let file = Words::of_file(text);
        self.check(file)?;
        let lines = file.lines()?;
        let mut members = vec![Vec::new(); lines.len()];
        let mut names = HashSet::new();
        for line in &lines {
            let Some(name) = defined_by(line) else { continue };
            if !name.name().map(|_| names.insert(name.spaced()))? {
                return Err(name.error(Fault::Design(DesignError::Repeated(name.as_str().into()))));
            }
            if let Some(parent) = line.parent {
                members[parent].push(name.spaced());
            }
        }

        let mut machine = StateMachineFor::new();
        let mut targets = Vec::new();
        for (line, members) in lines.iter().zip(members) {
            let (keyword, rest) = line.words.split_first();
            let parent = line.parent.map(|parent| &lines[parent]);
            let is_in_group = parent.is_none_or(|it| it.words.split_first().0.is("group"));
            machine = if keyword.is("if") || keyword.is("after") {
                let source = parent.and_then(defined_by);
                let source =
                    source.ok_or_else(|| line.words.expected("this under a state or a group"))?;
                let (trigger, target) =
                    rest.split_at_arrow().ok_or_else(|| rest.expected("-> and a state"))?;
                targets.push(target);
                self.transition(machine, [&source.spaced(), &target.spaced()], keyword, trigger)?
            } else if defined_by(line).is_none() {
                return Err(
                    keyword.unknown("state, group, if or after", ["state", "group", "after"])
                );
            } else if !is_in_group {
                return Err(line.words.expected("this at the margin, or under a group"));
            } else if keyword.is("state") {
                machine.state(self.find_action(rest)?.0.clone())
            } else if members.is_empty() {
                return Err(rest.expected("a state indented under this group"));
            } else {
                machine.group(rest.spaced(), "", members.iter().map(String::as_str))
            };
        }
        if let Some(target) = targets.iter().find(|target| !names.contains(&target.spaced())) {
            let names = lines.iter().filter_map(defined_by).map(Words::as_str);
            return Err(target.unknown("a state or a group of this file", names));
        }
        machine.states.add_spares(self.spares());
        Ok(machine)
    }

    fn transition(
        &self,
        machine: StateMachineFor<W, A>,
        [from, to]: [&str; 2],
        keyword: Words<'_>,
        trigger: Words<'_>,
    ) -> Result<StateMachineFor<W, A>, ReadError> {
        if keyword.is("after") {
            let (span, rest) = trigger.span()?;
            return rest.nothing().map(|()| machine.timeout(from, to, span));
        }
        let (condition, is_negated) = self.find_condition(trigger)?;
        let holds = condition.holds.clone();
        Ok(machine
            .transition(from, to, trigger.as_str(), move |world| holds.ask(world) != is_negated))
    }
}

/// The name of the state or group, if the line is one.
fn defined_by<'a>(line: &Line<'a>) -> Option<Words<'a>> {
    let (keyword, name) = line.words.split_first();
    (keyword.is("state") || keyword.is("group")).then_some(name)
}
