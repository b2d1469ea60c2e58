//! A tree of objects, as JSON usually has it: each with its `children` or its `value`, and perhaps
//! its `name`, its `type` and its `probability`.

use super::draft::Edge;
use super::error::Fault;
use super::literal::Kind;
use super::meaning::Meaning;
use crate::Level;
use crate::name::Word;

const NO_OBJECT: &str = "expected an object with children or a value";
/// Types of node that do not say who moves.
const NO_ROLES: [&str; 5] = ["leaf", "terminal", "internal", "inner", "root"];
/// Parts of the keys that say who moves, or how likely a child is.
const SIGNS: [&str; 10] =
    ["max", "min", "tomove", "agent", "side", "chance", "prob", "weight", "odds", "likel"];

impl Meaning<'_, '_> {
    /// `outer` is the root's object, or a dict from names to objects, whose children may be names.
    pub(super) fn objects(&mut self, outer: usize) -> Result<(), Fault> {
        self.draft.has_objects = true;
        match self.kind(outer) {
            Kind::Dict if self.literal.has_children(outer) => {
                let root = self.draft.add(None, self.spot(outer));
                self.pending.push_back((outer, root));
            }
            Kind::Dict => {
                for (key, object) in self.literal.pairs(outer) {
                    let node = self.draft.define(&self.key(key)?, self.spot(key));
                    self.pending.push_back((object, node));
                }
            }
            _ => return Err(self.spot(outer).fault(NO_OBJECT)),
        }
        while let Some((object, node)) = self.pending.pop_front() {
            if !matches!(self.kind(object), Kind::Dict) {
                return Err(self.spot(object).fault(NO_OBJECT));
            }
            self.literal.pairs(object).try_for_each(|(key, value)| self.field(node, key, value))?;
        }
        Ok(())
    }

    fn field(&mut self, node: usize, key: usize, value: usize) -> Result<(), Fault> {
        let word = self.word(key);
        let spot = self.spot(value);
        match (word.as_str(), self.kind(value)) {
            (_, Kind::Nothing) => {}
            ("name", _) => self.draft.name(node, &self.key(value)?),
            ("id" | "label", _) if self.draft.nodes[node].name.is_none() => {
                self.draft.name(node, &self.key(value)?);
            }
            ("id" | "label" | "probability" | "prob" | "p", _) => {}
            ("value" | "val" | "utility" | "score", _) => {
                let number = self.value(value)?.ok_or(spot.fault("expected a number"))?;
                self.draft.set_value(node, number, spot)?;
            }
            ("children", Kind::List(_)) if self.draft.nodes[node].children.is_empty() => {
                for child in self.literal.parts(value) {
                    let edge = self.object_child(child)?;
                    self.draft.nodes[node].children.push(edge);
                }
            }
            ("children", _) => return Err(spot.fault("expected one list of children")),
            ("type" | "nodetype" | "kind" | "player" | "turn", _) => {
                let said = self.word(value);
                let role = Level::named(&said);
                self.draft.nodes[node].role = role;
                if role.is_none() && !NO_ROLES.contains(&&*said) {
                    return Err(spot.fault("expected max, min, chance or leaf"));
                }
            }
            ("ismax" | "maximizing" | "ismaximizing" | "maximizingplayer", _) => {
                self.draft.nodes[node].role = Some(match &*self.word(value) {
                    "true" => Level::Max,
                    "false" => Level::Min,
                    _ => return Err(spot.fault("expected true or false")),
                });
            }
            _ if self.may_matter(&word, value) => {
                return Err(self.spot(key).fault(format!(
                    "the key {} may change the answer, and is not read; use the keys \
                     name, children, value, type and probability",
                    Word(&self.key(key)?)
                )));
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a key that is not ours seems to say who moves, or what follows.
    fn may_matter(&self, key: &str, value: usize) -> bool {
        let key = key.replace("terminal", "").replace("maxdepth", "");
        let is_object = |item| matches!(self.kind(item), Kind::Dict);
        SIGNS.iter().any(|sign| key.contains(sign))
            || matches!(self.kind(value), Kind::List(_)) && self.literal.parts(value).any(is_object)
            || Level::named(&self.word(value)).is_some()
            || self.literal.has_children(value)
    }

    fn object_child(&mut self, item: usize) -> Result<Edge, Fault> {
        let spot = self.spot(item);
        let is_reference = self.draft.has_keys() && self.defined(item).is_some();
        if is_reference || matches!(self.kind(item), Kind::Name(_)) {
            let to = self.draft.refer(&self.key(item)?, spot)?;
            return Ok(Edge { to, probability: None, spot });
        }
        let to = self.draft.add(None, spot);
        match self.value(item)? {
            Some(value) => self.draft.set_value(to, value, spot)?,
            None => self.pending.push_back((item, to)),
        }
        let is_probability = |&(key, value): &(usize, usize)| {
            ["probability", "prob", "p"].contains(&&*self.word(key))
                && !matches!(self.kind(value), Kind::Nothing)
        };
        let is_object = matches!(self.kind(item), Kind::Dict);
        let given = self.literal.pairs(item).find(is_probability).filter(|_| is_object);
        let probability = given.map(|(_, value)| {
            self.probability(value).ok_or(self.spot(value).fault("expected a probability"))
        });
        Ok(Edge { to, probability: probability.transpose()?, spot })
    }

    /// A name in lower case and with nothing between its words, or nothing for any other item.
    pub(super) fn word(&self, item: usize) -> String {
        let Kind::Name(name) = self.kind(item) else { return String::new() };
        name.to_lowercase().replace(['_', '-', ' '], "")
    }
}
