//! Draws a search or a plan as SVG, with one unit for each cell. Cells count from the origin, since a viewer
//! would round the numbers of a far one.

use std::fmt::{self, Write};

use search::StopReason;

use crate::moves::directions;
use crate::{Cell, Grid, Path, Plan};

/// The longer side in pixels, unless that would leave a cell less than one.
const SIDE: i32 = 720;
const LARGEST_CELL: i32 = 32;

const SECONDS_PER_TICK: f64 = 0.25;
/// A plan rests for so many ticks before it plays again.
const PAUSE: usize = 6;

const GROUND: &str = "#faf8f2";
const WALLS: &str = "#3a3f4b";
const TERRAIN: &str = "#8a6a2f";
const EXPANDED: &str = "#2f8fe0";
const PATH: &str = "#d6336c";
const START: &str = "#2b9348";

/// Text to which a write fails if the system refuses the memory.
#[derive(Default)]
struct Text(String);

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.try_reserve(text.len()).map_err(|_| fmt::Error)?;
        self.0.write_str(text)
    }
}

pub(crate) fn svg(
    grid: &Grid,
    ends: [Cell; 2],
    expanded: impl Iterator<Item = Cell>,
    path: Option<&Path>,
) -> Result<String, StopReason> {
    let mut svg = Text::default();
    draw_search(&mut svg, grid, ends, expanded, path).map_err(|_| StopReason::Memory)?;
    Ok(svg.0)
}

fn draw_search(
    svg: &mut Text,
    grid: &Grid,
    [from, to]: [Cell; 2],
    expanded: impl Iterator<Item = Cell>,
    path: Option<&Path>,
) -> fmt::Result {
    let offset = |cell| grid.layout.offset(cell);
    let scale = begin(svg, grid, format_args!("A search from {from:?} to {to:?}"))?;
    // Marks keep a least size in pixels, so that they show on a large map.
    let size = |cells: f64, pixels: f64| cells.max(pixels / f64::from(scale));
    write!(svg, "<path d='")?;
    for (x, y) in expanded.map(offset) {
        write!(svg, "M{x} {y}h0")?;
    }
    writeln!(svg, "' stroke='{EXPANDED}' stroke-width='{:.2}'/>", size(0.55, 2.0))?;
    if let Some(path) = path {
        write!(svg, "<polyline points='")?;
        for (place, (x, y)) in path.waypoints().iter().copied().map(offset).enumerate() {
            write!(svg, "{}{x},{y}", if place == 0 { "" } else { " " })?;
        }
        writeln!(svg, "' fill='none' stroke='{PATH}' stroke-width='{:.2}'/>", size(0.22, 2.0))?;
    }
    for ((x, y), colour) in [(offset(from), START), (offset(to), PATH)] {
        writeln!(svg, "<circle cx='{x}' cy='{y}' r='{:.2}' fill='{colour}'/>", size(0.45, 6.0))?;
    }
    writeln!(svg, "</g>\n</svg>")
}

pub(crate) fn plan(grid: &Grid, plan: &Plan) -> Result<String, StopReason> {
    let mut svg = Text::default();
    draw_plan(&mut svg, grid, plan).map_err(|_| StopReason::Memory)?;
    Ok(svg.0)
}

fn draw_plan(svg: &mut Text, grid: &Grid, plan: &Plan) -> fmt::Result {
    begin(svg, grid, format_args!("A plan for {} units", plan.paths().len()))?;
    let ticks = plan.makespan() + PAUSE;
    let seconds = ticks as f64 * SECONDS_PER_TICK;
    for (unit, path) in plan.paths().iter().enumerate() {
        let Some(&goal) = path.last() else { continue };
        // The golden angle keeps the hues of neighbouring numbers apart.
        let colour = format!("hsl({},65%,45%)", unit * 137 % 360);
        let (x, y) = grid.layout.offset(goal);
        writeln!(
            svg,
            "<circle cx='{x}' cy='{y}' r='.4' fill='none' stroke='{colour}' stroke-width='.08'/>"
        )?;
        let (x, y) = grid.layout.offset(path[0]);
        write!(svg, "<circle r='.34' fill='{colour}' transform='translate({x} {y})'>")?;
        write!(
            svg,
            "<animateTransform attributeName='transform' type='translate' dur='{seconds}s' repeatCount='indefinite' values='"
        )?;
        for tick in 0..=ticks {
            let (x, y) = grid.layout.offset(*path.get(tick).unwrap_or(&goal));
            write!(svg, "{}{x} {y}", if tick == 0 { "" } else { ";" })?;
        }
        writeln!(svg, "'/></circle>")?;
    }
    writeln!(svg, "</g>\n</svg>")
}

/// Draws the map, and opens a group in which a cell is at its centre. It gives the pixels of a cell.
fn begin(svg: &mut Text, grid: &Grid, title: fmt::Arguments<'_>) -> Result<i32, fmt::Error> {
    let (width, height) = (grid.width(), grid.height());
    let scale = (SIDE / width.max(height)).clamp(1, LARGEST_CELL);
    writeln!(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' \
         viewBox='0 0 {width} {height}'>\n<title>{title}</title>\n\
         <rect width='{width}' height='{height}' fill='{GROUND}'/>",
        width * scale,
        height * scale,
    )?;
    draw_tiles(svg, grid)?;
    draw_edges(svg, grid)?;
    writeln!(
        svg,
        "<g transform='translate(.5 .5)' stroke-linecap='round' stroke-linejoin='round'>"
    )?;
    Ok(scale)
}

/// A line on each side that cannot be crossed one way or both, just inside the cell that it holds back.
fn draw_edges(svg: &mut Text, grid: &Grid) -> fmt::Result {
    const SIDES: [&str; 4] = ["m.94 0v1", "m0 .94h1", "m.06 0v1", "m0 .06h1"];
    if grid.is_plain() {
        return Ok(());
    }
    write!(svg, "<path d='")?;
    for cell in grid.layout.cells() {
        let (x, y) = grid.layout.offset(cell);
        for direction in directions(grid.closed_at(grid.layout.index(cell)) & 0b1111) {
            write!(svg, "M{x} {y}{}", SIDES[direction])?;
        }
    }
    writeln!(svg, "' stroke='{WALLS}' stroke-width='.12'/>")
}

/// One element for the walls and one for each cost above the lowest, darker for dearer ground.
fn draw_tiles(svg: &mut Text, grid: &Grid) -> fmt::Result {
    let cheapest = grid.census.cheapest();
    let mut dearest = cheapest;
    let mut outlines: [Text; 256] = std::array::from_fn(|_| Text::default());
    for y in 0..grid.height() {
        let mut x = 0;
        for run in grid.row(grid.origin().1 + y).chunk_by(u8::eq) {
            let cost = run[0];
            let len = run.len();
            if cost != cheapest {
                write!(outlines[cost as usize], "M{x} {y}h{len}v1h-{len}z")?;
                dearest = dearest.max(cost);
            }
            x += len;
        }
    }
    for (cost, Text(outline)) in (0..=u8::MAX).zip(outlines).filter(|(_, it)| !it.0.is_empty()) {
        let share = || f64::from(cost - cheapest) / f64::from(dearest - cheapest);
        let (fill, opacity) =
            if cost == 0 { (WALLS, 1.0) } else { (TERRAIN, 0.15 + 0.4 * share()) };
        writeln!(
            svg,
            "<path d='{outline}' fill='{fill}' opacity='{opacity:.2}' \
             shape-rendering='crispEdges'/>"
        )?;
    }
    Ok(())
}
