//! The worked solution as a picture.

mod diagram;
mod dot;
mod geometry;
mod sheet;
mod svg;
mod tikz;

use crate::Trace;
pub use diagram::Drawing;
pub use sheet::Sheet;

/// Why a tree was not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// It has more than [`Trace::MAX_DRAWN_NODES`] nodes.
    #[error("the tree has {nodes} nodes, and a drawing holds at most {}", Trace::MAX_DRAWN_NODES)]
    TooLarge {
        /// How many nodes it has.
        nodes: usize,
    },
    /// It is for a page, and has more than [`Drawing::MAX_PRINTED_NODES`] nodes.
    #[error("the tree has {nodes} nodes, and a page holds at most {}", Drawing::MAX_PRINTED_NODES)]
    TooLargeToPrint {
        /// How many nodes it has.
        nodes: usize,
    },
    /// It is for a sheet, and would have to be shrunk until it could not be read.
    #[error(
        "the tree would be printed at {percent}% of its size, too small to read; a page holds about 34 leaves and 7 moves"
    )]
    Illegible {
        /// The scale at which it would fit.
        percent: u8,
    },
    /// There are more trees than [`Sheet::MAX_PAGES`].
    #[error("a sheet holds at most {} trees", Sheet::MAX_PAGES)]
    TooManyPages,
}

impl Drawing {
    /// The most nodes that a drawing on a page may have.
    pub const MAX_PRINTED_NODES: usize = 500;

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        svg::draw(self, 1.0)
    }

    /// The picture in Graphviz's DOT language.
    pub fn dot(&self) -> String {
        dot::draw(self)
    }

    /// A LaTeX document of one page, whose `tikzpicture` can be copied into another.
    ///
    /// # Errors
    /// If the tree has more than [`MAX_PRINTED_NODES`](Self::MAX_PRINTED_NODES) nodes.
    pub fn tikz(&self) -> Result<String, DrawError> {
        Self::check_printable(self.figures.len())
            .map(|()| text_support::latex_document(&tikz::draw(self, None)))
    }

    fn check_printable(nodes: usize) -> Result<(), DrawError> {
        if nodes > Self::MAX_PRINTED_NODES {
            Err(DrawError::TooLargeToPrint { nodes })
        } else {
            Ok(())
        }
    }
}
