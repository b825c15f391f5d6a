//! A graph as SVG. `layout-rs` places the boxes and routes the arrows, and we draw them.

use html_escape::encode_text;
use layout::core::base::Orientation::TopToBottom;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::{LineStyleKind, StyleAttr};
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use secateur_ir::{Result, ensure};

use super::Graph;

/// The most boxes, and the most arrows, that are laid out as SVG. Graphviz can take more.
pub const MAX_SVG_NODES: usize = 600;

const CHARACTER_WIDTH: f64 = 7.25;
const LINE_HEIGHT: f64 = 16.0;
const PADDING: f64 = 8.0;
const STYLE: &str = "text{font:12px monospace;white-space:pre;fill:#202124}rect{fill:#fff;stroke:#5f6368;rx:5px}\
path{fill:none;stroke:#5f6368}marker path{fill:context-stroke;stroke:none}\
text.dead{fill:#9aa0a6;font-style:italic}rect.dead{fill:#f1f3f4;stroke:#bdc1c6}path.dead{stroke:#bdc1c6}";
const ARROWHEAD: &str = concat!(
    r#"<marker id="head" markerWidth="9" markerHeight="8" refX="9" refY="4" orient="auto-start-reverse">"#,
    r#"<path d="M0 0L9 4L0 8z"/></marker>"#
);

impl Graph {
    /// The graph as a picture that needs nothing else to be shown.
    pub fn to_svg(&self) -> Result<String> {
        let size = self.nodes.len().max(self.arrows.len());
        ensure!(
            size <= MAX_SVG_NODES,
            "this graph is too large for SVG, whose limit is {MAX_SVG_NODES} boxes or arrows"
        );
        let mut layout = VisualGraph::new(TopToBottom);
        let mut handles = Vec::new();
        for (number, node) in self.nodes.iter().enumerate() {
            let columns = node.lines.iter().map(|line| line.text.chars().count()).max().unwrap_or(0);
            let size = Point::new(
                columns as f64 * CHARACTER_WIDTH + 2.0 * PADDING,
                node.lines.len() as f64 * LINE_HEIGHT + PADDING,
            );
            let (shape, look) = (ShapeKind::new_box(""), StyleAttr::simple());
            handles.push(layout.add_node(Element::create_with_properties(
                shape,
                look,
                TopToBottom,
                size,
                number.to_string(),
            )));
        }
        for arrow in &self.arrows {
            let line_style = if arrow.dead { LineStyleKind::Dashed } else { LineStyleKind::Normal };
            layout.add_edge(Arrow { line_style, ..Arrow::simple("") }, handles[arrow.from], handles[arrow.to]);
        }
        let mut canvas = Canvas { graph: self, shapes: String::new(), corner: Point::zero() };
        if !self.nodes.is_empty() {
            layout.do_it(false, false, false, &mut canvas);
        }
        let (width, height, shapes) = (canvas.corner.x + 3.0 * PADDING, canvas.corner.y + 3.0 * PADDING, canvas.shapes);
        let open = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" style="background:#fff">"#
        );
        Ok(format!("{open}\n<style>{STYLE}</style>\n{ARROWHEAD}\n{shapes}</svg>\n"))
    }
}

struct Canvas<'a> {
    graph: &'a Graph,
    shapes: String,
    corner: Point,
}

impl Canvas<'_> {
    fn reach(&mut self, point: Point) -> String {
        self.corner = Point::new(self.corner.x.max(point.x), self.corner.y.max(point.y));
        format!("{:.0} {:.0}", point.x, point.y)
    }
}

fn class(dead: bool) -> &'static str {
    if dead { r#" class="dead""# } else { "" }
}

impl RenderBackend for Canvas<'_> {
    fn draw_rect(&mut self, at: Point, size: Point, _: &StyleAttr, number: Option<String>, _: Option<ClipHandle>) {
        let Some(node) = number.and_then(|number| self.graph.nodes.get(number.parse::<usize>().ok()?)) else { return };
        self.reach(at.add(size));
        let (Point { x, y }, Point { x: width, y: height }) = (at, size);
        self.shapes += &format!(
            r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}"{}/>"#,
            class(node.is_dead())
        );
        for (line, row) in node.lines.iter().zip(1..) {
            let (x, y) = (x + PADDING, y + f64::from(row) * LINE_HEIGHT);
            self.shapes +=
                &format!("\n<text x=\"{x:.0}\" y=\"{y:.0}\"{}>{}</text>", class(line.dead), encode_text(&line.text));
        }
        self.shapes.push('\n');
    }

    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        dead: bool,
        heads: (bool, bool),
        _: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        let mut curve = String::new();
        for (at, &(first, second)) in path.iter().enumerate() {
            let (first, second) = (self.reach(first), self.reach(second));
            curve += &match at {
                0 => format!("M{first}C{second}"),
                1 => format!(" {first} {second}"),
                _ => format!("S{first} {second}"),
            };
        }
        let end = if heads.0 { "start" } else { "end" };
        self.shapes += &format!("<path d=\"{curve}\" marker-{end}=\"url(#head)\"{}/>\n", class(dead));
    }

    // A graph of unlabelled boxes and arrows needs none of these.
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_text(&mut self, _: Point, _: &str, _: &StyleAttr) {}
    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}
