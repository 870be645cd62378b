//! Rewrites XML with the slips that ROS's parser, TinyXML-2, lets pass, so that a strict parser reads it the same way.

use std::fmt::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::events::attributes::{AttrError, Attributes};

use super::names::quoted;

/// The strict parser recurses once a level. Exporters nest a few dozen deep at most.
const DEEPEST: usize = 128;

/// The strict parser compares every two attributes of an element.
const MOST_ATTRIBUTES: usize = 128;

/// ROS knows no namespaces: to it `gz:type` is one name, declared or not. Such a name becomes `gz.type` in this one.
pub const FOREIGN: &str = "foreign";

/// The longest reference to a character, `&#x10FFFF;`, with room for leading zeros.
const LONGEST_REFERENCE: usize = 16;

/// The root element as well-formed XML, with every tag on the line where it was.
///
/// `tags` are the root's tag and then those of its children that are read. Anything else outside the root is dropped.
pub fn well_formed(text: &str, tags: &[&str]) -> Result<String> {
    let mut mender = Mender { tags, line: 1, ..Mender::default() };
    let mut rest = text;
    while !rest.is_empty() {
        let line = mender.line;
        let read = mender.next_event(rest).with_context(|| format!("line {line}"))?;
        mender.line += rest[..read].matches('\n').count();
        rest = &rest[read..];
    }
    if let Some((tag, line)) = mender.open.last() {
        bail!("line {line}: not well-formed XML: the tag {} is never closed; is the file cut short?", quoted(tag));
    }
    mender.root.map(|root| root.text).context("not well-formed XML: there is no element; is it the right file?")
}

#[derive(Default)]
struct Mender<'a> {
    tags: &'a [&'a str],
    /// The line of the event that is being read.
    line: usize,
    /// The tags that await their end, each with its line.
    open: Vec<(String, usize)>,
    root: Option<Root>,
    /// Whether the open elements are outside the root.
    is_dropping: bool,
}

struct Root {
    text: String,
    /// The line that the text has reached.
    line: usize,
    /// Whether it has the tag that was asked for. If none has, the first element stands in, for the caller to refuse.
    is_wanted: bool,
    /// `ns0:`, where a library has put that before each of the format's own tags.
    prefix: String,
}

impl Mender<'_> {
    /// Copies the first event of `text`, and gives its length.
    fn next_event(&mut self, text: &str) -> Result<usize> {
        if let Some(rest) = text.strip_prefix('\u{feff}') {
            return Ok(text.len() - rest.len());
        }
        // `<! a note >` or `<!- a note ->`
        if text.starts_with("<!") && !["<!--", "<![CDATA[", "<!DOCTYPE"].iter().any(|known| text.starts_with(known)) {
            return text.find('>').map(|end| end + 1).context("not well-formed XML: `<!` is never closed");
        }
        let mut reader = Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().allow_unmatched_ends = true;
        let event = reader.read_event().map_err(|error| anyhow!("not well-formed XML: {error}"))?;
        let read = reader.buffer_position() as usize;
        match event {
            Event::Start(tag) => self.start(&tag, ">")?,
            Event::Empty(tag) => {
                self.start(&tag, "/>")?;
                self.open.pop();
            }
            Event::End(tag) => self.end(split_tag(&tag).0)?,
            Event::Text(_) | Event::GeneralRef(_) => self.text(&text[..read]),
            Event::CData(data) => self.text(&quick_xml::escape::escape(&*data)),
            Event::DocType(declarations) => {
                ensure!(
                    !declarations.contains("<!ENTITY"),
                    "XML entities are not expanded; write their values in place"
                );
            }
            // It parts the numbers on either side.
            Event::Comment(_) => self.text(" "),
            Event::Decl(_) | Event::PI(_) => {}
            Event::Eof => return Ok(text.len()),
        }
        Ok(read)
    }

    fn start(&mut self, content: &str, ending: &str) -> Result<()> {
        let (tag, attributes) = split_tag(content);
        ensure!(tag.starts_with(|first: char| first.is_alphabetic() || "_:".contains(first)), STRAY_BRACKET);
        let is_outermost = self.open.is_empty();
        if is_outermost {
            self.choose_root(tag)?;
        }
        self.open.push((tag.to_owned(), self.line));
        ensure!(self.open.len() <= DEEPEST, "elements nest more than {DEEPEST} deep, the limit");
        let Some(root) = self.output() else { return Ok(()) };
        write!(root.text, "<{}", legal_name(tag.strip_prefix(&root.prefix).unwrap_or(tag)))?;
        if is_outermost {
            write!(root.text, " xmlns:{FOREIGN}=\"{FOREIGN}\"")?;
        }
        for (count, attribute) in (1..).zip(Attributes::new(attributes, 0)) {
            ensure!(count <= MOST_ATTRIBUTES, "over {MOST_ATTRIBUTES} attributes, the limit");
            let attribute = attribute.map_err(|error| attribute_error(tag, &error))?;
            if attribute.key.0 != "xmlns" {
                write!(root.text, " {}=\"", legal_name(attribute.key.0))?;
                root.push_escaped(&attribute.value);
                root.text.push('"');
            }
        }
        root.text.push_str(ending);
        Ok(())
    }

    fn choose_root(&mut self, tag: &str) -> Result<()> {
        let (prefix, local) = tag.split_at(tag.find(':').map_or(0, |colon| colon + 1));
        let is_wanted = local == self.tags[0] && prefix != "xacro:";
        self.is_dropping = self.root.as_ref().is_some_and(|root| root.is_wanted || !is_wanted);
        // ROS drops these too, and with them a part of the robot.
        let is_lost = self.tags[1..].contains(&tag) || (is_wanted && self.is_dropping);
        ensure!(!is_lost, "this <{local}> is outside the file's first <{}>; move it inside or remove it", self.tags[0]);
        if !self.is_dropping {
            let prefix = if is_wanted { prefix } else { "" }.to_owned();
            self.root = Some(Root { text: String::new(), line: 1, is_wanted, prefix });
        }
        Ok(())
    }

    fn end(&mut self, tag: &str) -> Result<()> {
        let Some((open, line)) = self.open.pop() else { return Ok(()) };
        ensure!(
            open == tag,
            "not well-formed XML: {} ends while {} of line {line} is open",
            quoted(tag),
            quoted(&open)
        );
        let Some(root) = self.output() else { return Ok(()) };
        Ok(write!(root.text, "</{}>", legal_name(tag.strip_prefix(&root.prefix).unwrap_or(tag)))?)
    }

    fn text(&mut self, text: &str) {
        if !self.open.is_empty()
            && let Some(root) = self.output()
        {
            root.push_escaped(text);
        }
    }

    /// Where the current event goes, brought down to its line.
    fn output(&mut self) -> Option<&mut Root> {
        let root = self.root.as_mut().filter(|_| !self.is_dropping)?;
        root.text.extend((root.line..self.line).map(|_| '\n'));
        root.line = self.line;
        Some(root)
    }
}

const STRAY_BRACKET: &str = "not well-formed XML: a `<` starts no tag; write `&lt;`";

impl Root {
    /// An `&` that starts no known reference stands for itself.
    fn push_escaped(&mut self, text: &str) {
        for (at, character) in text.char_indices() {
            match character {
                '&' if !starts_with_reference(&text[at..]) => self.text.push_str("&amp;"),
                '<' => self.text.push_str("&lt;"),
                '>' => self.text.push_str("&gt;"),
                '"' => self.text.push_str("&quot;"),
                _ if is_legal(character) => self.text.push(character),
                _ if character.is_whitespace() => self.text.push(' '),
                _ => self.text.push(char::REPLACEMENT_CHARACTER),
            }
            self.line += usize::from(character == '\n');
        }
    }
}

fn is_legal(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

fn starts_with_reference(text: &str) -> bool {
    let end = text.bytes().take(LONGEST_REFERENCE).position(|byte| byte == b';');
    end.and_then(|end| quick_xml::escape::unescape(&text[..=end]).ok()).is_some_and(|meant| meant.chars().all(is_legal))
}

/// A tag's name, and its attributes.
fn split_tag(content: &str) -> (&str, &str) {
    let content = content.trim_start();
    content.split_once(char::is_whitespace).unwrap_or((content, ""))
}

fn legal_name(name: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "_-.".contains(character);
    let first = if name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') { "" } else { "_" };
    let mut legal = if name.contains(':') { format!("{FOREIGN}:{first}") } else { first.to_owned() };
    for character in name.chars() {
        match character {
            ':' => legal.push('.'),
            _ if is_plain(character) => legal.push(character),
            _ => legal.push_str(&format!("_{:x}_", u32::from(character))),
        }
    }
    legal
}

fn attribute_error(tag: &str, error: &AttrError) -> anyhow::Error {
    let cause = match error {
        AttrError::Duplicated(..) => "has the same attribute twice; keep one",
        _ => "has an attribute that is not written as name=\"value\"",
    };
    anyhow!("not well-formed XML: the tag {} {cause}", quoted(tag))
}
