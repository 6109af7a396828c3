//! A tab-separated file that says something about types and paths, in which `*` is any text.

use tfsift_rules::Wildcard;

pub(crate) struct Listing(Vec<([Wildcard; 2], &'static str)>);

impl Listing {
    pub(crate) fn parse(files: &[&'static str]) -> Self {
        let entry = |line: &'static str| {
            let mut columns = line.splitn(3, '\t');
            let mut pattern = || Wildcard::new(columns.next()?).ok();
            Some(([pattern()?, pattern()?], columns.next()?))
        };
        Self(files.iter().flat_map(|file| file.lines()).filter_map(entry).collect())
    }

    /// The rest of the first line that matches.
    pub(crate) fn get(&self, resource_type: &str, path: &str) -> Option<&'static str> {
        let mut entries = self.0.iter();
        let (_, rest) = entries
            .find(|([types, paths], _)| types.matches(resource_type) && paths.matches(path))?;
        Some(rest)
    }
}
