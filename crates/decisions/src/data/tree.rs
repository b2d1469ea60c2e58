//! Reading a behaviour tree.

use super::lines::Words;
use super::{Fault, ReadError, RegistryFor};
use crate::behavior_tree::BehaviorTreeFor as Tree;
use crate::{Decide, World};

const KEYWORDS: &str = "if do timed selector selector_with_memory random_selector weighted_selector \
    sequence sequence_with_memory parallel invert succeed fail repeat retry timeout limit cooldown";

/// A node whose parent has yet to be made.
struct Subtree<'a, W: World, A> {
    tree: Tree<W, A>,
    /// The name of its first node that is not a decorator, after which the decorators are named.
    name: &'a str,
    weight: f64,
    words: Words<'a>,
}

/// Makes a node of its children.
type Make<'a, W, A> =
    Box<dyn FnOnce(Vec<Subtree<'a, W, A>>) -> Result<(Tree<W, A>, &'a str), ReadError> + 'a>;

impl<W: World, A: Clone> RegistryFor<W, A> {
    /// Reads a behaviour tree. Each line is one of these, with the meaning of the
    /// [function](crate::behavior_tree::BehaviorTreeFor) of that name:
    ///
    /// | Line | Children |
    /// |---|---|
    /// | `if CONDITION`, `if not CONDITION`, `do ACTION`, `timed SPAN ACTION` | None |
    /// | `selector NAME`, `sequence NAME`, `selector_with_memory NAME`, `sequence_with_memory NAME`, `random_selector NAME` | Some |
    /// | `weighted_selector NAME` | Some, each with its weight first, as in `3 do graze` |
    /// | `parallel NEEDED NAME` | At least the number needed |
    /// | `invert`, `succeed`, `fail`, `repeat TIMES`, `repeat forever`, `retry TIMES`, `retry forever` | One |
    /// | `timeout SPAN`, `limit SPAN`, `cooldown SPAN` | One |
    ///
    /// A span is such as `1.5 s`, `200 ms`, `2 min` or `3 ticks`.
    ///
    /// # Errors
    /// At a line that is none of those or names what is not registered, or if the file has more than
    /// 4 MB or 1,024 levels.
    pub fn behavior_tree(&self, text: &str) -> Result<Tree<W, A>, ReadError> {
        let file = Words::of_file(text);
        self.check(file)?;
        let lines = file.lines()?;
        let mut nodes = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            if index > 0 && line.parent.is_none() {
                return Err(line
                    .words
                    .expected("one root, with every other line indented under it"));
            }
            let under = line.parent.map(|parent| keyword(without_weight(lines[parent].words).1).0);
            let (weight, words) = without_weight(line.words);
            match (weight, under.as_deref() == Some("weighted_selector")) {
                (None, true) => {
                    return Err(words.expected("a weight of 0 or more, as in `3 do graze`"));
                }
                (Some(_), false) => return Err(line.words.expected("no weight here")),
                _ => nodes.push((self.node(words)?, weight.unwrap_or(1.0))),
            }
        }

        // From the last line up, each node's children are made before it.
        let mut children = Vec::from_iter(lines.iter().map(|_| Vec::new()));
        for (line, (make, weight)) in lines.iter().zip(nodes).rev() {
            let mut own = children.pop().unwrap_or_default();
            own.reverse();
            let (mut tree, name) = make(own)?;
            let Some(parent) = line.parent else {
                tree.design().check().map_err(|fault| line.words.error(Fault::Design(fault)))?;
                tree.parts.add_spares(self.spares());
                return Ok(tree);
            };
            children[parent].push(Subtree { tree, name, weight, words: line.words });
        }
        Err(file.expected("a root"))
    }

    fn node<'a>(&'a self, words: Words<'a>) -> Result<Make<'a, W, A>, ReadError> {
        let (keyword, rest) = keyword(words);
        let times = || match rest.is("forever") {
            true => Ok(u32::MAX),
            false => rest.count().and_then(|(times, rest)| rest.nothing().map(|()| times)),
        };
        let span = || rest.span().and_then(|(span, rest)| rest.nothing().map(|()| span));
        let plain = |make: fn(&'a str, &'a str, Vec<_>) -> _| {
            composite(rest, 1, move |id, all| {
                make(id, "", all.into_iter().map(|it| it.1).collect())
            })
        };
        match &*keyword {
            "if" => {
                let (condition, is_negated) = self.find_condition(rest)?;
                let tree = Tree::from(condition.clone());
                let tree = if is_negated { Tree::invert(rest.as_str(), tree) } else { tree };
                leaf(tree, rest)
            }
            "do" => {
                let (action, status) = self.find_action(rest)?.clone();
                leaf(Tree::leaf(action, status), rest)
            }
            "timed" => {
                let (span, name) = rest.span()?;
                leaf(Tree::timed(self.find_action(name)?.0.clone(), span), name)
            }
            "selector" => plain(Tree::selector),
            "selector_with_memory" => plain(Tree::selector_with_memory),
            "random_selector" => plain(Tree::random_selector),
            "sequence" => plain(Tree::sequence),
            "sequence_with_memory" => plain(Tree::sequence_with_memory),
            "weighted_selector" => {
                composite(rest, 1, |id, all| Tree::weighted_selector(id, "", all))
            }
            "parallel" => {
                let (needed, name) = rest.count()?;
                composite(name, needed as usize, move |id, all| {
                    Tree::parallel(id, "", needed as usize, all.into_iter().map(|it| it.1))
                })
            }
            "invert" => decorator(words, rest.nothing()?, |id, (), it| Tree::invert(id, it)),
            "succeed" => decorator(words, rest.nothing()?, |id, (), it| Tree::succeed(id, it)),
            "fail" => decorator(words, rest.nothing()?, |id, (), it| Tree::fail(id, it)),
            "repeat" => decorator(words, times()?, Tree::repeat),
            "retry" => decorator(words, times()?, Tree::retry),
            "timeout" => decorator(words, span()?, Tree::timeout),
            "limit" => decorator(words, span()?, Tree::limit),
            "cooldown" => decorator(words, span()?, Tree::cooldown),
            _ => Err(words.split_first().0.unknown("a kind of node", KEYWORDS.split(' '))),
        }
    }
}

/// The longest keyword that a line begins with, which may have spaces for its underscores.
fn keyword(words: Words<'_>) -> (String, Words<'_>) {
    let longer = |(keyword, rest): &(String, Words<'_>)| {
        let (word, _) = rest.split_first();
        format!("{keyword}_{}", word.as_str().to_lowercase())
    };
    let (first, rest) = words.split_first();
    let first = (first.as_str().to_lowercase(), rest);
    let all =
        std::iter::successors(Some(first.clone()), |it| Some((longer(it), it.1.split_first().1)));
    all.take(3).filter(|it| KEYWORDS.split(' ').any(|known| known == it.0)).last().unwrap_or(first)
}

fn without_weight(words: Words<'_>) -> (Option<f64>, Words<'_>) {
    let (first, rest) = words.split_first();
    let weight = first.as_str().parse().ok().filter(|it| (0.0..f64::INFINITY).contains(it));
    (weight, if weight.is_some() { rest } else { words })
}

fn leaf<'a, W: World + 'a, A: 'a>(
    tree: Tree<W, A>,
    name: Words<'a>,
) -> Result<Make<'a, W, A>, ReadError> {
    let name = name.name()?;
    Ok(Box::new(move |children| match children.first() {
        Some(child) => Err(child
            .words
            .expected("no line under a condition or an action; put both under a sequence")),
        None => Ok((tree, name)),
    }))
}

fn composite<'a, W: World + 'a, A: 'a>(
    name: Words<'a>,
    fewest: usize,
    make: impl FnOnce(&'a str, Vec<(f64, Tree<W, A>)>) -> Tree<W, A> + 'a,
) -> Result<Make<'a, W, A>, ReadError> {
    let id = name.name()?;
    Ok(Box::new(move |children| {
        if children.len() < fewest.max(1) {
            return Err(name.expected(
                "a line indented under this one, or for a parallel node as many as it needs",
            ));
        }
        Ok((make(id, children.into_iter().map(|it| (it.weight, it.tree)).collect()), id))
    }))
}

fn decorator<'a, W: World + 'a, A: 'a, T: 'a>(
    words: Words<'a>,
    argument: T,
    make: fn(String, T, Tree<W, A>) -> Tree<W, A>,
) -> Result<Make<'a, W, A>, ReadError> {
    Ok(Box::new(move |children| {
        let Ok([child]) = <[_; 1]>::try_from(children) else {
            return Err(words.expected("exactly one line indented under this one"));
        };
        let id = format!("{} {}", keyword(words).0, text_support::shortened(child.name, 60));
        Ok((make(id, argument, child.tree), child.name))
    }))
}
