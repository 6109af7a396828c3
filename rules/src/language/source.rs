//! Where a fact was read.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

use super::one_or_many::OneOrMany;

/// Where a fact was read.
#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a source is a text, or a table of `schema` or `package` with `version`, of \
                 `repository` with `at`, or of `file`"
)]
pub(super) enum Source {
    /// A URL. In your own facts, any text.
    Text(String),
    /// The schema of a provider's release, with its descriptions.
    Schema {
        /// The provider's address, such as `hashicorp/aws`.
        schema: String,
        version: String,
        /// The attributes that speak to the claim.
        at: Option<OneOrMany<String>>,
    },
    /// A package on `PyPI` that holds an API's models or documentation.
    Package {
        package: String,
        version: String,
        /// The models and their members.
        at: Option<OneOrMany<String>>,
    },
    /// A repository on GitHub.
    Repository {
        /// `OWNER/NAME`.
        repository: String,
        /// The tag or the commit.
        version: Option<String>,
        /// The files, and what to read in them.
        at: OneOrMany<String>,
    },
    /// A file or a folder of this project, such as a recorded plan.
    File { file: String },
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = match self {
            Self::Text(text) | Self::File { file: text } => return f.write_str(text),
            Self::Repository { repository, version, at } => {
                f.write_str(repository)?;
                if let Some(version) = version {
                    write!(f, " {version}")?;
                }
                Some(at)
            }
            Self::Schema { schema, version, at } => {
                write!(f, "{schema} {version} schema")?;
                at.as_ref()
            }
            Self::Package { package, version, at } => {
                write!(f, "{package} {version}")?;
                at.as_ref()
            }
        };
        match places {
            Some(OneOrMany(places)) => write!(f, ", {}", places.join("; ")),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_shown_with_its_version_and_every_place() {
        let shown = |json| serde_json::from_str::<Source>(json).unwrap().to_string();
        assert_eq!(shown(r#"{"repository": "a/b", "at": "x.go"}"#), "a/b, x.go");
        assert_eq!(
            shown(r#"{"repository": "a/b", "version": "v1", "at": ["x.go", "y.md z"]}"#),
            "a/b v1, x.go; y.md z"
        );
        assert_eq!(shown(r#"{"schema": "a/b", "version": "1"}"#), "a/b 1 schema");
    }
}
