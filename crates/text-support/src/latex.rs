//! Documents for `pdflatex` that need only TikZ.

/// A whole document, on A4 paper that lies on its side.
pub fn latex_document(body: &str) -> String {
    let preamble = [
        r"\documentclass{article}",
        r"\usepackage[T1]{fontenc}",
        r"\usepackage[a4paper,landscape,margin=15mm]{geometry}",
        r"\usepackage{tikz}",
        r"\pagestyle{empty}",
        r"\setlength{\parindent}{0pt}",
        r"\begin{document}",
    ];
    format!("{}\n{body}\\end{{document}}\n", preamble.join("\n"))
}

/// Text as LaTeX prints it. A character that its fonts lack is spelled as Python spells it.
pub fn latex_text(text: &str) -> String {
    let character = |c: char| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '.' | '(' | ')' | ':' | '=' | '+' | '/' => c.into(),
        ' ' => "\\ ".into(),
        // The braces keep `--` and its like from becoming one sign.
        '!'..='~' => format!("{{\\symbol{{{}}}}}", u32::from(c)),
        'À'..='ÿ' if c.is_alphabetic() => c.into(),
        'α' => "$\\alpha$".into(),
        'β' => "$\\beta$".into(),
        // These two are narrowed to the one character's width that the layout gives them.
        '∞' => "\\scalebox{0.65}[1]{$\\infty$}".into(),
        '→' => "\\scalebox{0.55}[1]{$\\to$}".into(),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '−' => "{-}".into(),
        '…' => "...".into(),
        '\0'..='\u{ffff}' => format!("{{\\symbol{{92}}}}u{:04x}", u32::from(c)),
        _ => format!("{{\\symbol{{92}}}}U{:08x}", u32::from(c)),
    };
    text.chars().map(character).collect::<Vec<String>>().concat()
}
