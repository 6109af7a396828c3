//! Completions, man pages, and the links between the Markdown pages.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};
use walkdir::WalkDir;

use crate::common::{Run, testdata, tfsift};

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = Run::of(tfsift(&testdata()).args(["completions", shell]));
        assert_eq!(run.code, 0);
        for word in ["fail-on", "comment", "pull-request"] {
            assert!(run.stdout.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn every_page_that_the_man_page_refers_to_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let page = Run::of(tfsift(folder.path()).arg("man")).stdout;
    assert!(page.contains(".TH tfsift 1") && page.contains(r"\-\-fail\-on"), "{page}");

    assert_eq!(Run::of(tfsift(folder.path()).args(["man", "man1"])).code, 0);
    let others: Vec<_> = page.lines().filter_map(|line| line.strip_suffix("(1)")).collect();
    assert!(others.contains(&r"tfsift\-comment"), "{others:?}");
    for name in others {
        let file = folder.path().join(format!("man1/{}.1", name.replace('\\', "")));
        assert!(fs::read_to_string(file).unwrap().contains(name));
    }
    assert_eq!(Run::of(tfsift(folder.path()).args(["man", "man1/tfsift.1"])).code, 2);
}

/// What GitHub calls the headings of a page: `## The --since flag` is `the---since-flag`.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = Parser::new(&text).into_offset_iter().filter_map(|(event, span)| {
        matches!(event, Event::Start(Tag::Heading { .. })).then(|| &text[span])
    });
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_within_the_repository_leads_somewhere() {
    let entries = WalkDir::new(env!("CARGO_MANIFEST_DIR")).into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target")
    });
    let files = entries.map(|entry| entry.unwrap().into_path());
    let (mut checked, mut broken) = (0, Vec::new());
    for page in files.filter(|file| file.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            if dest_url.contains("://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            checked += 1;
            if !target.exists() || !(anchor.is_empty() || anchors(&target).contains(&anchor.into()))
            {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert!(checked > 100 && broken.is_empty(), "of {checked} links: {broken:#?}");
}
