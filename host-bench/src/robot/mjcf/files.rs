//! A model's files, and one tree of their elements with each `<include>` replaced by what it names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use roxmltree::{Document, NodeId};

use crate::input::names::{self, quoted};
use crate::input::xml::{self, Element};
use crate::input::{MIB, TextFile};

/// Bytes, of all the files together.
const LARGEST_MODEL: u64 = 16 * MIB;
const MOST_FILES: usize = 1024;
/// Levels of elements through all the files. The readers recurse once a level.
const DEEPEST: usize = 128;

/// Whether the file's root element is MuJoCo's. A pipe cannot be read twice, so it is not looked into.
pub fn is_mjcf(path: &Path) -> bool {
    // A URDF may hold a <mujoco> of settings.
    let has_root = |TextFile { text, .. }| match xml::first_tag(&text).as_deref() {
        Some("mujoco" | "mujocoinclude") => true,
        Some("robot") => false,
        _ => text.contains("<mujoco") && !text.contains("<robot"),
    };
    path.is_file() && TextFile::read(path, LARGEST_MODEL).is_ok_and(has_root)
}

pub struct Files {
    /// The main file first.
    texts: Vec<TextFile>,
    /// The file that each `<include>` of each file names.
    includes: HashMap<(usize, NodeId), usize>,
}

pub struct Tag<'a> {
    pub element: Element<'a>,
    pub children: Vec<Tag<'a>>,
}

impl Files {
    /// As in MuJoCo, no file is included twice. That also rules out rings, and includes that multiply.
    pub fn read(path: &Path) -> Result<Self> {
        let mut files = Self { texts: vec![load(path)?], includes: HashMap::new() };
        let mut seen = HashSet::from([identity(path)?]);
        let (mut bytes, mut index) = (files.texts[0].text.len(), 0);
        while let Some(file) = files.texts.get(index) {
            let (document, mut found) = (parse(file)?, Vec::new());
            for node in document.descendants().filter(|node| node.has_tag_name("include")) {
                let include = Element { file, node };
                let path = find(include, files.texts[0].folder())?;
                if !seen.insert(identity(&path)?) {
                    let path = path.display();
                    return Err(include.error(format!(
                        "{path} is already included, or includes itself; each file may be included once"
                    )));
                }
                let text = load(&path).with_context(|| include.place())?;
                bytes += text.text.len();
                if bytes as u64 > LARGEST_MODEL || seen.len() > MOST_FILES {
                    let most = LARGEST_MODEL / MIB;
                    return Err(
                        include.error(format!("the model has over {MOST_FILES} files or {most} MiB, the limits"))
                    );
                }
                files.includes.insert((index, node.id()), files.texts.len() + found.len());
                found.push(text);
            }
            files.texts.extend(found);
            index += 1;
        }
        Ok(files)
    }

    pub fn included(&self) -> impl Iterator<Item = &Path> {
        self.texts[1..].iter().map(|file| file.path.as_path())
    }

    pub fn parse(&self) -> Result<Vec<Document<'_>>> {
        self.texts.iter().map(parse).collect()
    }

    /// The main file's root, given what `parse` returned.
    pub fn join<'a>(&'a self, documents: &'a [Document<'a>]) -> Result<Tag<'a>> {
        self.tag(documents, 0, Element { file: &self.texts[0], node: documents[0].root_element() }, 1)
    }

    fn tag<'a>(
        &'a self,
        documents: &'a [Document<'a>],
        file: usize,
        element: Element<'a>,
        depth: usize,
    ) -> Result<Tag<'a>> {
        if depth > DEEPEST {
            return Err(element.error(format!("elements and includes nest more than {DEEPEST} deep, the limit")));
        }
        let mut children = Vec::new();
        for child in element.children() {
            if let Some(&other) = self.includes.get(&(file, child.node.id())) {
                let root = Element { file: &self.texts[other], node: documents[other].root_element() };
                children.extend(self.tag(documents, other, root, depth + 1)?.children);
            } else {
                children.push(self.tag(documents, file, child, depth + 1)?);
            }
        }
        Ok(Tag { element, children })
    }
}

fn load(path: &Path) -> Result<TextFile> {
    xml::read(path, LARGEST_MODEL, &["mujoco"])
}

fn parse(file: &TextFile) -> Result<Document<'_>> {
    xml::parse(&file.text).with_context(|| file.path.display().to_string())
}

fn identity(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("{}: cannot read this file", path.display()))
}

/// MuJoCo looks from the main file's folder first, and then from that of the file with the `<include>`.
fn find(include: Element, main_folder: &Path) -> Result<PathBuf> {
    include.check_attributes(&["file"])?;
    if include.children().next().is_some() {
        return Err(include.error("an <include> cannot hold elements; end it with `/>`"));
    }
    let name = include.text("file")?.replace('\\', "/");
    let mut paths = [main_folder, include.file.folder()].into_iter().map(|folder| folder.join(&name));
    paths.find(|path| path.is_file()).ok_or_else(|| {
        include.error(format!("the included file {} is missing; put it there or correct the name", quoted(&name)))
    })
}

impl<'a> Tag<'a> {
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.element.tag() == tag)
    }

    /// What all the sections with this tag hold.
    pub fn within(&self, section: &'static str) -> impl Iterator<Item = &Self> {
        self.all(section).flat_map(|section| &section.children)
    }

    /// MJCF has no place for other tools' tags, so one that is not known is misspelt, or means something new.
    pub fn check_tags(&self, known: &[&'static str]) -> Result<()> {
        match self.children.iter().map(|child| child.element).find(|child| !known.contains(&child.tag())) {
            Some(child) => Err(child.error(names::unknown("tag", child.tag(), known.iter().copied()))),
            None => Ok(()),
        }
    }
}
