//! HTML in Markdown. It stays text, except for comments and images.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

/// The elements that people put round an image to place it.
const FRAMES: [&str; 6] = ["p", "div", "center", "figure", "figcaption", "br"];
/// The elements inside which there are no tags or comments.
const RAW_TEXT: [&str; 3] = ["script", "style", "textarea"];

enum Piece<'a> {
    Text(&'a str),
    /// From `<` to `>`.
    Tag(&'a str),
}

/// One tag or comment in a line of text.
pub(super) fn inline(html: &str) -> Vec<Event<'static>> {
    let events = |piece| match piece {
        Piece::Tag(tag) if is_image(tag) => image(tag).into(),
        Piece::Tag(text) | Piece::Text(text) => vec![Event::Text(text.to_owned().into())],
    };
    pieces(html).into_iter().flat_map(events).collect()
}

pub(super) fn block(html: &str) -> Vec<Event<'static>> {
    let pieces = pieces(html);
    let has_image = pieces.iter().any(|piece| matches!(piece, Piece::Tag(tag) if is_image(tag)));
    let mut events = Vec::new();
    let mut text = String::new();
    for piece in pieces {
        match piece {
            Piece::Tag(tag) if is_image(tag) => {
                events.extend(trimmed(&std::mem::take(&mut text)));
                events.extend(image(tag));
            }
            Piece::Tag(tag) if has_image && FRAMES.contains(&&*element(tag)) => text.push(' '),
            Piece::Tag(source) | Piece::Text(source) => text.push_str(source),
        }
    }
    events.extend(trimmed(&text));
    events
}

fn trimmed(text: &str) -> Option<Event<'static>> {
    let text = text.trim();
    (!text.is_empty()).then(|| Event::Text(text.to_owned().into()))
}

/// The length of the comment that the text starts with, if it ends before another starts.
pub(super) fn comment_length(text: &str) -> Option<usize> {
    let next = text.strip_prefix("<!--")?.find("<!--").map_or(text.len(), |at| at + "<!--".len());
    // The dashes that open it may also close it, as in `<!-->`.
    Some(2 + text[2..next].find("-->")? + "-->".len())
}

/// All but the comments.
fn pieces(mut html: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some(start) = html.find('<') {
        let (text, rest) = html.split_at(start);
        pieces.push(Piece::Text(text));
        html = rest;
        // After a backtick it is meant as code, though Markdown has none inside HTML.
        if let Some(length) = comment_length(html).filter(|_| !text.ends_with('`')) {
            html = &html[length..];
        } else if element(html).is_empty() {
            pieces.push(Piece::Text("<"));
            html = &html[1..];
        } else if let Some(end) = tag_end(html).filter(|_| !RAW_TEXT.contains(&&*element(html))) {
            pieces.push(Piece::Tag(&html[..=end]));
            html = &html[end + 1..];
        } else {
            break;
        }
    }
    pieces.push(Piece::Text(html));
    pieces
}

/// The name of the element that a tag opens or closes, in lower case.
fn element(tag: &str) -> String {
    let name = tag[1..].strip_prefix('/').unwrap_or(&tag[1..]);
    name.chars().take_while(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}

/// The first `>` that is in no attribute's value.
fn tag_end(html: &str) -> Option<usize> {
    let mut rest = html;
    loop {
        rest = &rest[rest.find(['=', '>'])?..];
        match rest.strip_prefix('=') {
            Some(after) => rest = value(after).1,
            None => return Some(html.len() - rest.len()),
        }
    }
}

/// Splits an attribute's value from what follows it.
fn value(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let quoted = ['"', '\''].into_iter().find_map(|mark| text.strip_prefix(mark)?.split_once(mark));
    let unquoted = || text.split_at(text.find([' ', '\t', '\n', '>']).unwrap_or(text.len()));
    quoted.unwrap_or_else(unquoted)
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    let mut rest = tag;
    loop {
        let (before, after) = rest.split_once('=')?;
        let (value, after) = value(after);
        if before.split_whitespace().next_back().is_some_and(|it| it.eq_ignore_ascii_case(name)) {
            return Some(value.replace("&quot;", "\"").replace("&amp;", "&"));
        }
        rest = after;
    }
}

fn is_image(tag: &str) -> bool {
    element(tag) == "img" && attribute(tag, "src").is_some()
}

fn image(tag: &str) -> [Event<'static>; 3] {
    let [dest_url, alt, title] =
        ["src", "alt", "title"].map(|name| attribute(tag, name).unwrap_or_default().into());
    let start = Tag::Image { link_type: LinkType::Inline, dest_url, title, id: "".into() };
    [Event::Start(start), Event::Text(alt), Event::End(TagEnd::Image)]
}
