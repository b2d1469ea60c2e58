//! The quick reader: from tokens to a tree in one pass, with nothing kept but the tree.
//!
//! It takes the two forms that large trees come in: every node named, or only numbers in square
//! brackets. It declines any other text, right or wrong, and the full reader then has its turn.

use super::error::{Fault, Spot};
use super::limits::{Nesting, afford, too_large};
use super::token::{Atom, Bracket, Mark, Tokens};
use crate::memory::{LETTERING, SEARCHING};
use crate::{Level, NodeId, Tree, Value};

/// Why there is no tree: a limit that the full reader would meet too, or else `None`.
type Declined = Option<Fault>;

/// The tree, and whether the text named its nodes.
pub(super) fn read(text: &str) -> Result<(Tree, bool), Declined> {
    let mut tokens = Tokens::new(text);
    tokens.skip_assignment();
    let named = has_names(tokens);
    let nesting = Nesting::default();
    let reader = Reader { tokens, named, tree: Tree::empty(), open: vec![], nesting };
    Ok((reader.read()?, named))
}

/// Whether each list begins with a name, which may be an integer.
fn has_names(mut tokens: Tokens<'_>) -> bool {
    let mut start = tokens;
    if (0..2).all(|_| matches!(start.mark(), Some((Mark::Open(Bracket::Square), _)))) {
        return false;
    }
    loop {
        match tokens.mark() {
            Some((Mark::Open(Bracket::Round), _)) => return true,
            Some((Mark::End, _)) => return false,
            Some(_) => {}
            None => match tokens.atom() {
                Ok((Atom::Name(_), _)) => return true,
                Ok(_) => {}
                Err(_) => return false,
            },
        }
    }
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    named: bool,
    tree: Tree,
    /// The brackets that are not yet closed.
    open: Vec<(Bracket, Holds)>,
    nesting: Nesting,
}

#[derive(Clone, Copy)]
enum Holds {
    Nothing,
    Name(NodeId),
    Value(NodeId, Value),
    Children(NodeId),
}

/// What can stand between two commas.
enum Item<'a> {
    Atom(Atom<'a>),
    /// A whole subtree, which is already in the tree.
    Node,
}

impl<'a> Reader<'a> {
    fn read(mut self) -> Result<Tree, Declined> {
        let start = self.tokens.spot();
        loop {
            let mut item = self.item()?;
            // Each closing bracket makes its list an item of the list round it.
            loop {
                let Some(&(opener, holds)) = self.open.last() else {
                    return self.finish(&item, start);
                };
                let only_groups = matches!((opener, holds), (Bracket::Round, Holds::Nothing));
                match self.tokens.mark() {
                    Some((Mark::Comma, spot)) => break self.add(item, spot)?,
                    Some((Mark::Close(Bracket::Round), _)) if only_groups => drop(self.open.pop()),
                    Some((Mark::Close(bracket), spot)) => {
                        self.add(item, spot)?;
                        item = self.close(bracket)?;
                    }
                    _ => return Err(None),
                }
            }
        }
    }

    /// Reads opening brackets up to an atom, or up to a bracket that closes after a comma.
    #[inline(always)]
    fn item(&mut self) -> Result<Item<'a>, Declined> {
        loop {
            let plain = if self.named { self.tokens.plain_leaf() } else { None };
            if let Some((name, value, spot)) = plain {
                let leaf = self.node(name, spot)?;
                self.tree.close(leaf, Some(value));
                return Ok(Item::Node);
            }
            match self.tokens.mark() {
                None => return self.tokens.atom().map(|(atom, _)| Item::Atom(atom)).or(Err(None)),
                Some((Mark::Open(bracket @ (Bracket::Round | Bracket::Square)), spot)) => {
                    self.nesting.allow(
                        &mut self.open,
                        &self.tokens,
                        self.tree.nodes().len(),
                        spot,
                    )?;
                    let holds = match bracket {
                        Bracket::Square if !self.named => Holds::Name(self.node("", spot)?),
                        _ => Holds::Nothing,
                    };
                    self.open.push((bracket, holds));
                }
                Some((Mark::Close(bracket), _)) => return self.close(bracket),
                Some(_) => return Err(None),
            }
        }
    }

    /// Puts an item into the innermost list.
    #[inline(always)]
    fn add(&mut self, item: Item<'_>, spot: Spot) -> Result<(), Declined> {
        let top = self.open.len() - 1;
        self.open[top].1 = match (self.open[top].1, item) {
            (Holds::Name(node) | Holds::Children(node), Item::Node) => Holds::Children(node),
            (Holds::Name(node) | Holds::Children(node), Item::Atom(Atom::Number(value)))
                if !self.named =>
            {
                let leaf = self.node("", spot)?;
                self.tree.close(leaf, Some(value));
                Holds::Children(node)
            }
            _ if !self.named => return Err(None),
            (Holds::Nothing, Item::Atom(Atom::Name(name))) => Holds::Name(self.node(&name, spot)?),
            (Holds::Name(node), Item::Atom(Atom::Number(value))) => Holds::Value(node, value),
            (Holds::Nothing, Item::Atom(Atom::Number(number)))
                if number.as_i64().is_some() && !self.may_be_in_a_list_of_leaves() =>
            {
                Holds::Name(self.node(&number.to_string(), spot)?)
            }
            _ => return Err(None),
        };
        Ok(())
    }

    /// As the 3 is in `('A', [3, 5])` and in `['max', [3, 5], [2, 9]]`.
    fn may_be_in_a_list_of_leaves(&self) -> bool {
        let [.., (parent, Holds::Name(_) | Holds::Children(_)), (Bracket::Square, _)] =
            self.open[..]
        else {
            return false;
        };
        parent == Bracket::Round || Level::named(self.tree.name(self.tree.root())).is_some()
    }

    #[inline(always)]
    fn node(&mut self, name: &str, spot: Spot) -> Result<NodeId, Fault> {
        self.tree.open(name).map_err(|error| too_large(error, spot))
    }

    /// Ends the innermost list.
    #[inline(always)]
    fn close(&mut self, bracket: Bracket) -> Result<Item<'a>, Declined> {
        match self.open.pop().filter(|&(opener, _)| opener == bracket) {
            Some((_, Holds::Value(node, value))) => self.tree.close(node, Some(value)),
            Some((_, Holds::Children(node))) => self.tree.close(node, None),
            _ => return Err(None),
        }
        Ok(Item::Node)
    }

    fn finish(mut self, root: &Item<'_>, spot: Spot) -> Result<Tree, Declined> {
        let mut marks = std::iter::repeat_with(|| self.tokens.mark().map(|(mark, _)| mark));
        if !matches!(root, Item::Node)
            || marks.find(|&it| it != Some(Mark::Semicolon)) != Some(Some(Mark::End))
        {
            return Err(None);
        }
        self.open = Vec::new();
        let size = (self.tree.nodes().len(), self.nesting.deepest());
        if !self.named {
            afford(&LETTERING, size, spot)?;
            self.tree.letter();
        }
        afford(&SEARCHING, size, spot)?;
        Ok(self.tree)
    }
}
