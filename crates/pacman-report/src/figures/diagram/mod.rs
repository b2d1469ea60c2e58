//! A design as boxes and arrows.

mod layout;

use std::iter::zip;

use pacman_engine::{Design, Node, NodeKind, Technique};

use self::layout::{ARROWHEAD, Arrow, lay_out};
use crate::draw::palette::{BLUE, Color, GREEN, INK, MUTED, ORANGE, WHITE};
use crate::draw::scene::{Path, Pen, Point, Scene};
use crate::draw::text::{Align, LABEL, SMALL};
use crate::words::kind_name;

pub(crate) const MAX_NODES: usize = 200;
pub(crate) const MAX_EDGES: usize = 600;

struct NodeBox {
    id: String,
    words: Scene,
    fill: Color,
    pen: Pen,
    radius: f32,
}

pub(crate) struct Diagram {
    boxes: Vec<NodeBox>,
    arrows: Vec<(usize, usize, Option<Scene>)>,
    /// The boxes that a decision went through.
    marked: Vec<usize>,
    /// Whether some box stands for a node that is drawn in full elsewhere.
    pub(crate) has_repeats: bool,
}

impl Diagram {
    /// There is none for a design that is empty, or over the limits.
    pub(crate) fn new(design: &Design) -> Option<Self> {
        let Design { nodes, edges, technique, .. } = design;
        if !(1..=MAX_NODES).contains(&nodes.len()) || edges.len() > MAX_EDGES {
            return None;
        }
        let is_tree = matches!(
            technique,
            Technique::DecisionTree | Technique::BehaviorTree | Technique::TaskNetwork
        );
        let starts = |at| at == 0 && *technique == Technique::StateMachine;
        let mut boxes: Vec<_> =
            zip(nodes, 0..).map(|(it, at)| node_box(it, starts(at), false)).collect();
        let mut has_parent: Vec<_> = (0..nodes.len()).map(|at| at == 0).collect();
        let mut arrows = Vec::new();
        for edge in edges {
            let (from, mut to) = (edge.from, edge.to);
            // A tree stays a tree, with its children in order, if a shared node is drawn again.
            if is_tree && std::mem::replace(&mut has_parent[to], true) {
                boxes.push(node_box(&nodes[to], false, true));
                to = boxes.len() - 1;
            }
            let style = LABEL.color(INK).align(Align::Centre);
            let lines = style.clamp(edge.label.trim(), 78.0, 5);
            let label = (!lines.is_empty()).then(|| Scene::tight(&lines, style).padded(2.0, 0.0));
            arrows.push((from, to, label));
        }
        Some(Self { has_repeats: boxes.len() > nodes.len(), boxes, arrows, marked: Vec::new() })
    }

    /// Marks a way through the design. Of a node's boxes, it takes the one that the way leads to.
    pub(crate) fn mark<'a>(mut self, way: impl IntoIterator<Item = &'a Node>) -> Self {
        for node in way {
            let next = self.arrows.iter().filter(|it| Some(&it.0) == self.marked.last());
            let mut boxes = next.map(|it| it.1).chain(0..self.boxes.len());
            let found = boxes.find(|&at| self.boxes[at].id == node.id);
            self.marked.extend(found);
        }
        self
    }

    /// Drawn downwards or sideways, whichever suits this room, and the scale at which it fits.
    pub(crate) fn fit(&self, width: f32, height: f32) -> (Scene, f32) {
        let [down, sideways] = [false, true].map(|sideways| {
            let scene = self.draw(sideways).padded(1.0, 1.0);
            let scale = (width / scene.width).min(height / scene.height).min(1.0);
            (scene, scale)
        });
        if sideways.1 > down.1 * 1.05 { sideways } else { down }
    }

    fn draw(&self, sideways: bool) -> Scene {
        let turn = |(x, y): Point| if sideways { (y, x) } else { (x, y) };
        let size = |scene: &Scene| turn((scene.width, scene.height));
        let arrow = |(from, to, label): &(usize, usize, Option<Scene>)| Arrow {
            from: *from,
            to: *to,
            label: label.as_ref().map(size),
        };
        // A box with many arrows is widened to keep them apart.
        let box_size = |(at, node): (usize, &NodeBox)| {
            let arrows = self.arrows.iter().filter(|it| it.0 == at || it.1 == at).count();
            let (across, along) = size(&node.words);
            (across.max(9.0 * arrows.min(16) as f32), along)
        };
        let sizes: Vec<_> = self.boxes.iter().enumerate().map(box_size).collect();
        let layout = lay_out(&sizes, &Vec::from_iter(self.arrows.iter().map(arrow)));

        let (width, height) = turn(layout.size);
        let mut scene = Scene::new(width, height);
        let corner = |of: &Scene, centre| {
            let (x, y) = turn(centre);
            (x - of.width / 2.0, y - of.height / 2.0)
        };
        for (route, (from, to, label)) in zip(layout.routes, &self.arrows) {
            let (x, y) = route.base;
            let half = ARROWHEAD * 0.45;
            let is_marked = self.marked.windows(2).any(|pair| pair == [*from, *to]);
            let pen = if is_marked { Pen::new(INK, 2.0) } else { Pen::new(MUTED, 0.7) };
            scene.stroke(route.path.map(turn), pen);
            scene.fill(Path::polygon([(x - half, y), route.tip, (x + half, y)]).map(turn), MUTED);
            if let Some((label, centre)) = label.as_ref().zip(route.label_centre) {
                let at = corner(label, centre);
                scene.fill(Path::rectangle(at, label.width, label.height), WHITE);
                scene.place(label.clone(), at);
            }
        }
        for (at, ((node, size), centre)) in zip(zip(&self.boxes, sizes), layout.centres).enumerate()
        {
            let (x, y) = turn(centre);
            let (width, height) = turn(size);
            let outline =
                Path::rounded((x - width / 2.0, y - height / 2.0), width, height, node.radius);
            let is_marked = self.marked.contains(&at);
            let (fill, pen) = if is_marked {
                (ORANGE.tint(0.6), Pen::new(INK, 2.4))
            } else {
                (node.fill, node.pen)
            };
            scene.paint(outline, Some(fill), Some(pen));
            scene.place(node.words.clone(), corner(&node.words, centre));
        }
        scene
    }
}

fn node_box(node: &Node, is_start: bool, is_repeat: bool) -> NodeBox {
    let (color, radius) = match node.kind {
        NodeKind::State | NodeKind::Action => (ORANGE, 6.0),
        NodeKind::Condition | NodeKind::Method => (GREEN, 1.5),
        _ => (BLUE, 1.5),
    };
    let kind = if is_start { "first state" } else { kind_name(node.kind) };
    let style = SMALL.size(8.0).bold().align(Align::Centre);
    let name = Scene::tight(&style.clamp(&node.id, 84.0, 5), style);
    let kind = Scene::tight(&[kind.to_owned()], LABEL.size(6.5).align(Align::Centre));
    let words = Scene::column([name, kind], -1.0).padded(6.0, 2.5);

    let pen = Pen::new(color, if is_start { 1.8 } else { 0.8 });
    let (fill, pen) = if is_repeat { (WHITE, pen.dashed()) } else { (color.tint(0.14), pen) };
    NodeBox { id: node.id.clone(), words, fill, pen, radius }
}
