//! What a report covers, and the words that it is given.

use pacman_agents::AgentKind;

use super::Notes;
use crate::Font;

/// The options of a [`Study`](crate::Study) beyond those of its games.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReportOptions {
    /// How many seeds each agent plays against each ghost: 5 by default.
    pub seeds: u16,
    /// The agents to compare with: all by default.
    pub rivals: Vec<AgentKind>,
    /// The title, in place of the usual one.
    pub title: Option<String>,
    /// The name under the title.
    pub author: Option<String>,
    /// What the map is called. A built-in map needs none.
    pub map_name: Option<String>,
    /// Your own words.
    #[serde(skip)]
    pub notes: Notes,
    /// Fonts for the characters that the report's own font, and those before them, lack.
    #[serde(skip)]
    pub fonts: Vec<Font>,
    /// Commands for the reader to run, each after a sentence that introduces it.
    pub commands: Vec<(String, String)>,
}

impl Default for ReportOptions {
    fn default() -> Self {
        Self {
            seeds: 5,
            rivals: AgentKind::ALL.to_vec(),
            title: None,
            author: None,
            map_name: None,
            notes: Notes::default(),
            fonts: Vec::new(),
            commands: Vec::new(),
        }
    }
}

impl ReportOptions {
    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Pac-Man agent: design and test report")
    }

    pub(super) fn author(&self) -> Option<&str> {
        self.author.as_deref().filter(|name| !name.trim().is_empty())
    }
}
