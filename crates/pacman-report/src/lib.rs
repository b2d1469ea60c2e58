#![doc = include_str!("../README.md")]

mod animation;
mod draw;
mod figures;
mod leaderboard;
mod measures;
mod pages;
mod pictures;
mod report;
mod study;
mod words;

pub use animation::gif;
pub use draw::font::{Font, FontError};
pub use leaderboard::Leaderboard;
pub use pages::player_html;
pub use pictures::{decision_svg, design_svg, paths_svg};
pub use report::{File, Notes, Pdf, Remark, Report, ReportOptions, image_folder};
pub use study::{ReportError, Study};
