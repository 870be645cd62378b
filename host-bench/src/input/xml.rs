//! Parsed XML, and elements that know their place in the file.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use quick_xml::Reader;
use quick_xml::events::Event;
use roxmltree::{Document, Node};

use super::TextFile;
use super::lenient_xml::{FOREIGN, well_formed};
use super::names::{self, quoted};

/// Reads a file of at most `most` bytes for `parse`, and mends its slips. `tags` are as for [`well_formed`].
pub fn read(path: &Path, most: u64, tags: &[&str]) -> Result<TextFile> {
    let file = TextFile::read(path, most)?;
    let text = well_formed(&file.text, tags).with_context(|| path.display().to_string())?;
    Ok(TextFile { text, ..file })
}

/// Parses what [`read`] or [`well_formed`] gave, and nothing else: they keep the limits that make parsing safe.
pub fn parse(mended: &str) -> Result<Document<'_>> {
    Document::parse(mended).map_err(|error| anyhow!("not well-formed XML: {error}"))
}

/// The name of the first element, without its prefix. The rest of the text is not read.
pub fn first_tag(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().as_ref().to_owned()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub file: &'a TextFile,
    pub node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn place(self) -> String {
        self.file.place(self.node.range().start)
    }

    pub fn error(self, message: impl Display) -> Error {
        self.file.error(self.node.range().start, message)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    /// Whether its tag had a prefix, and so belongs to another tool.
    pub fn is_foreign(self) -> bool {
        self.node.tag_name().namespace() == Some(FOREIGN)
    }

    /// The child with this tag. A second is refused, unless it is a plain copy of the first.
    pub fn optional(self, tag: &'static str) -> Result<Option<Self>> {
        let mut found = self.all(tag);
        let Some(first) = found.next() else { return Ok(None) };
        let is_copy = |other: &Self| {
            !first.node.has_children()
                && !other.node.has_children()
                && first.node.attributes().eq(other.node.attributes())
        };
        match found.find(|other| !is_copy(other)) {
            Some(second) => Err(second.error(format!("a second <{tag}> in one <{}>; keep one", self.tag()))),
            None => Ok(Some(first)),
        }
    }

    pub fn required(self, tag: &'static str) -> Result<Self> {
        self.optional(tag)?.ok_or_else(|| self.error(format!("<{}> needs a <{tag}>", self.tag())))
    }

    /// Refuses a child that looks like a misspelling of one of `tags`. Other tags belong to other tools.
    pub fn check_spelling(self, tags: &[&'static str]) -> Result<()> {
        for child in self.children().filter(|child| !child.is_foreign() && !tags.contains(&child.tag())) {
            if names::nearest(child.tag(), tags.iter().copied()).is_some() {
                return Err(child.error(names::unknown("tag", child.tag(), tags.iter().copied())));
            }
        }
        Ok(())
    }

    /// Refuses an attribute that is absent from `known`, since its default would apply in silence.
    pub fn check_attributes(self, known: &[&'static str]) -> Result<()> {
        self.refuse_attribute(known, |_| true)
    }

    /// The same for a tag that makers add attributes to: refuses only those that look like misspellings.
    pub fn check_attribute_spelling(self, known: &[&'static str]) -> Result<()> {
        self.refuse_attribute(known, |name| names::nearest(name, known.iter().copied()).is_some())
    }

    fn refuse_attribute(self, known: &[&'static str], is_refused: impl Fn(&str) -> bool) -> Result<()> {
        let mut plain = self.node.attributes().filter(|found| found.namespace().is_none()).map(|found| found.name());
        let Some(name) = plain.find(|name| !known.contains(name) && is_refused(name)) else { return Ok(()) };
        Err(self.error(names::unknown(&format!("<{}> attribute", self.tag()), name, known.iter().copied())))
    }

    pub fn text(self, attribute: &str) -> Result<&'a str> {
        self.node.attribute(attribute).ok_or_else(|| self.missing(attribute))
    }

    pub fn name(self) -> Result<&'a str> {
        let name = self.text("name")?;
        names::check(name).map_err(|error| self.error(error))?;
        Ok(name)
    }

    pub fn missing(self, attribute: &str) -> Error {
        self.error(format!("<{}> needs the attribute `{attribute}`", self.tag()))
    }

    /// An attribute of `N` finite numbers.
    pub fn numbers<const N: usize>(self, attribute: &str) -> Result<Option<[f64; N]>> {
        let Some(text) = self.node.attribute(attribute) else { return Ok(None) };
        let parsed: Option<Vec<f64>> =
            text.split_whitespace().map(|word| word.parse().ok().filter(|value: &f64| value.is_finite())).collect();
        parsed.and_then(|values| values.try_into().ok()).map(Some).ok_or_else(|| {
            let wanted = if N == 1 { "a number".to_owned() } else { format!("{N} numbers with spaces between them") };
            self.error(format!("<{}> `{attribute}` is {}; write {wanted}, such as 0.25", self.tag(), quoted(text)))
        })
    }

    pub fn number(self, attribute: &str) -> Result<Option<f64>> {
        Ok(self.numbers(attribute)?.map(|[value]| value))
    }
}
