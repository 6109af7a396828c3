//! The files of a Python package that holds an API's models or a manual. Nothing in it is run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::repository::File;

pub(crate) struct Package {
    folder: PathBuf,
    name: &'static str,
    pub(crate) version: String,
}

impl Package {
    /// `folder` is where `pip install --target` has put it.
    pub(crate) fn open(folder: &Path, name: &'static str) -> Result<Self> {
        let start = format!("{}-", name.replace('-', "_"));
        let version = names_in(folder)?.iter().find_map(|entry| {
            Some(entry.strip_prefix(&start)?.strip_suffix(".dist-info")?.to_owned())
        });
        let version = version.with_context(|| {
            format!(
                "found no {name}; run pip install --no-deps --target {} {name}",
                folder.display()
            )
        })?;
        Ok(Self { folder: folder.to_owned(), name, version })
    }

    /// How a table cites it.
    pub(crate) fn source(&self) -> String {
        format!("{} {}", self.name, self.version)
    }

    /// The files in the folder `inner`, at any depth, whose path from there `wanted` accepts.
    pub(crate) fn files(&self, inner: &str, wanted: impl Fn(&str) -> bool) -> Result<Vec<File>> {
        let top = self.folder.join(inner);
        let (mut open, mut files) = (names_in(&top)?, Vec::new());
        while let Some(path) = open.pop() {
            let entry = top.join(&path);
            if entry.is_dir() {
                open.extend(names_in(&entry)?.iter().map(|name| format!("{path}/{name}")));
            } else if wanted(&path) {
                let text = fs::read_to_string(&entry).with_context(|| cannot_read(&entry))?;
                files.push(File { path, text });
            }
        }
        files.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(files)
    }
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder).with_context(|| cannot_read(folder))?;
    entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
