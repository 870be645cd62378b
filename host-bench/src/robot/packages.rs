//! Finds the folder of a ROS package, with or without ROS.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use crate::input::MIB;
use crate::input::names::quoted;
use crate::input::xml;

/// How far a search for `package.xml` goes below a workspace's folder, and how many folders it looks into.
const DEEPEST: usize = 8;
const MOST_FOLDERS: usize = 20_000;

/// The build tools pass over a folder that holds one of these.
const IGNORE_MARKERS: [&str; 3] = ["CATKIN_IGNORE", "COLCON_IGNORE", "AMENT_IGNORE"];

/// `NAME=DIR`: where `package://NAME/` is.
#[derive(Clone, Debug)]
pub struct Package {
    pub name: String,
    pub folder: PathBuf,
}

impl std::str::FromStr for Package {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, folder) = text.split_once('=').ok_or("write NAME=DIR, such as my_robot=../my_robot")?;
        Ok(Self { name: name.to_owned(), folder: folder.into() })
    }
}

pub struct Packages<'a> {
    given: &'a [Package],
    /// The packages under each folder that was searched, by that folder and the search's depth.
    searched: BTreeMap<(PathBuf, usize), Vec<Package>>,
}

impl<'a> Packages<'a> {
    pub fn new(given: &'a [Package]) -> Self {
        Self { given, searched: BTreeMap::new() }
    }

    /// The package as a file in `folder` sees it, or why there is none. A folder that merely has its name counts if it
    /// `holds` what is wanted, or if nothing else is found.
    pub fn find(&mut self, name: &str, folder: &Path, holds: impl Fn(&Path) -> bool) -> Result<PathBuf, String> {
        let folder = absolute(folder)?;
        if let Some(package) = self.given_or_own(name, &folder)? {
            return Ok(package);
        }
        let mut namesakes = folder.ancestors().filter_map(|above| namesake(name, above));
        let nearest = namesakes.clone().next();
        let fits = |folder: &PathBuf| declared_name(folder).map_or_else(|| holds(folder), |declared| declared == name);
        if let Some(package) = namesakes.find(fits) {
            return Ok(package);
        }
        self.elsewhere(name, &folder)?.or(nearest).ok_or_else(|| {
            format!(
                "no package {} is above or beside this file, or in AMENT_PREFIX_PATH or ROS_PACKAGE_PATH; add --package \
                 {}=DIR",
                quoted(name),
                name.escape_debug()
            )
        })
    }

    /// The same, but a folder that merely has the name does not count.
    pub fn find_declared(&mut self, name: &str, folder: &Path) -> Result<Option<PathBuf>, String> {
        let folder = absolute(folder)?;
        self.given_or_own(name, &folder)?.map_or_else(|| self.elsewhere(name, &folder), |package| Ok(Some(package)))
    }

    fn given_or_own(&mut self, name: &str, folder: &Path) -> Result<Option<PathBuf>, String> {
        match self.given.iter().rfind(|package| package.name == name) {
            Some(package) => Ok(Some(package.folder.clone())),
            None => self.first_under(name, folder.ancestors().map(|above| (above.to_owned(), 0))),
        }
    }

    /// Where ROS would look, and then beside the file and in its workspace.
    fn elsewhere(&mut self, name: &str, folder: &Path) -> Result<Option<PathBuf>, String> {
        let mut installed = folders_in("AMENT_PREFIX_PATH").into_iter().map(|prefix| prefix.join("share").join(name));
        if let Some(package) = installed.find(|package| package.is_dir()) {
            return Ok(Some(package));
        }
        let listed = folders_in("ROS_PACKAGE_PATH").into_iter().map(|root| (root, DEEPEST));
        let beside =
            folder.ancestors().map(|above| (above.to_owned(), if above.ends_with("src") { DEEPEST } else { 1 }));
        self.first_under(name, listed.chain(beside))
    }

    /// The package under the first of these folders that has one. Each comes with how deep to look.
    fn first_under(
        &mut self,
        name: &str,
        roots: impl Iterator<Item = (PathBuf, usize)>,
    ) -> Result<Option<PathBuf>, String> {
        for root in roots {
            let packages = self.searched.entry(root).or_insert_with_key(|(root, depth)| packages_under(root, *depth));
            let mut found = packages.iter().filter(|package| package.name == name).map(|package| &package.folder);
            match (found.next(), found.next()) {
                (Some(first), Some(second)) => {
                    let (first, second, name) = (first.display(), second.display(), name.escape_debug());
                    return Err(format!("both {first} and {second} are its package; choose with --package {name}=DIR"));
                }
                (Some(only), None) => return Ok(Some(only.clone())),
                _ => {}
            }
        }
        Ok(None)
    }
}

fn absolute(folder: &Path) -> Result<PathBuf, String> {
    Path::new(".").join(folder).canonicalize().map_err(|error| error.to_string())
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).unwrap_or_default();
    std::env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect()
}

/// `above` itself or the folder in it, if either is called `name`.
fn namesake(name: &str, above: &Path) -> Option<PathBuf> {
    let inside = above.join(name);
    // `robot/robot/` is often the package's Python module, so the folder above wins unless it is a mere wrapper.
    let is_it = above.ends_with(name) && !inside.join("package.xml").is_file();
    if is_it { Some(above.to_owned()) } else { inside.is_dir().then_some(inside) }
}

/// The name in a folder's `package.xml`. A broken one, which may be anybody's, names nothing.
fn declared_name(folder: &Path) -> Option<String> {
    let path = Some(folder.join("package.xml")).filter(|path| path.is_file())?;
    let file = xml::read(&path, MIB, &["package"]).ok()?;
    let document = xml::parse(&file.text).ok()?;
    let name = document.root_element().children().find(|child| child.has_tag_name("name"))?;
    Some(name.text()?.trim().to_owned())
}

/// Breadth first, through links, and never into a package.
fn packages_under(root: &Path, deepest: usize) -> Vec<Package> {
    let (mut packages, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting = VecDeque::from([(root.to_owned(), 0)]);
    while let Some((folder, depth)) = waiting.pop_front() {
        let is_ignored = depth > 0 && IGNORE_MARKERS.iter().any(|marker| folder.join(marker).exists());
        if is_ignored || !folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        if let Some(name) = declared_name(&folder) {
            packages.push(Package { name, folder });
        } else if depth < deepest {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let mut inside: Vec<_> = visible.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
            inside.sort();
            let room = MOST_FOLDERS.saturating_sub(seen.len() + waiting.len());
            waiting.extend(inside.into_iter().take(room).map(|path| (path, depth + 1)));
        }
    }
    packages
}
