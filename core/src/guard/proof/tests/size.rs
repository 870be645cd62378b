//! The kernel stays small enough to audit, and knows nothing of what drives it.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;

const MOST_LINES: usize = 2_930;

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The lines of a file or a folder that have code, without their comments and tests.
fn code_in(path: &Path) -> Vec<String> {
    if path.is_dir() {
        let paths = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
        return paths.filter(|path| !path.ends_with("tests")).flat_map(|path| code_in(&path)).collect();
    }
    let code = |line: &str| line.split("//").next().map(str::trim).filter(|code| !code.is_empty()).map(String::from);
    let text = fs::read_to_string(path).unwrap();
    text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().filter_map(code).collect()
}

fn kernel() -> Vec<String> {
    let lines = code_in(&source().join("guard/proof"));
    assert!(lines.iter().any(|line| line.starts_with("pub fn accept(")), "this is not the kernel");
    lines
}

#[test]
fn the_kernel_is_small() {
    let count = kernel().len();
    assert!(count <= MOST_LINES, "{count} lines of code");
}

#[test]
fn the_kernel_names_neither_the_search_nor_the_guard() {
    let is_foreign = |word: &str| ["search", "Search", "Guard"].contains(&word);
    let mut lines = kernel();
    lines.retain(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(is_foreign));

    assert!(lines.is_empty(), "{lines:#?}");
}

#[test]
fn the_search_makes_no_key() {
    let lines = code_in(&source().join("guard/search"));
    let forges =
        |line: &String| ["Key", "Prover::new", "Guard", "copy_from(", "copy_into"].iter().any(|it| line.contains(it));
    assert!(!lines.is_empty() && !lines.iter().any(forges));
}

/// With frames that it can write, the search could have a proof use those of a forged model.
#[test]
fn frames_are_lent_only_for_the_key() {
    let code = kernel().join(" ");
    let signatures = code.split("pub fn ").skip(1).filter_map(|function| function.split('{').next());
    let lenders: Vec<_> =
        signatures.filter(|it| it.split_once("->").is_some_and(|it| it.1.contains("Frames"))).collect();
    assert!(!lenders.is_empty() && lenders.iter().all(|line| line.contains("&Key")), "{lenders:#?}");
}

#[test]
fn the_safety_argument_lists_each_file_of_the_kernel_and_gives_true_sizes() {
    let page = fs::read_to_string(source().join("../../docs/safety.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once(".rs` | "));
    let mut listed = 0;
    for (file, rest) in rows {
        let lines = code_in(&source().join(file).with_extension("rs")).len();
        assert!(rest.starts_with(&std::format!("{lines} |")), "{file}.rs has {lines} lines of code");
        listed += if file.starts_with("guard/proof/") { lines } else { 0 };
    }
    assert_eq!(listed, kernel().len());
}
