//! A graph in Graphviz's language.

use html_escape::encode_text;

use super::Graph;

const GREY: &str = "#9aa0a6";

impl Graph {
    /// The graph as DOT, for Graphviz to lay out.
    pub fn to_dot(&self) -> String {
        let colour = |dead| if dead { GREY } else { "black" };
        let mut dot = String::from("digraph {\n  node [shape=box, style=rounded, fontname=monospace, fontsize=11];\n");
        for (number, node) in self.nodes.iter().enumerate() {
            // Graphviz expands `\N` and the like even in such a label, unless the backslash is doubled.
            let line = |line: &super::graph::Line| {
                let text = encode_text(&line.text).replace('\\', "\\\\");
                format!(r#"<font color="{}">{text}</font><br align="left"/>"#, colour(line.dead))
            };
            let label: String = node.lines.iter().map(line).collect();
            dot += &format!("  n{number} [color=\"{}\", label=<{label}>];\n", colour(node.is_dead()));
        }
        for arrow in &self.arrows {
            dot += &format!("  n{} -> n{} [color=\"{}\"];\n", arrow.from, arrow.to, colour(arrow.dead));
        }
        dot + "}\n"
    }
}
