//! What is a secret: by its value, by its name and by its shape.
//!
//! The words and prefixes are data, in `rules/secrets.toml`.

mod assignments;
mod commands;
mod encoded;
mod escapes;
mod forms;
mod innocent;
mod known;
mod mask;
mod members;
mod memo;
mod names;
mod public;
mod shapes;
pub(crate) mod telltales;
mod unmarked;
mod words;

pub use self::known::RunSecrets;
pub(crate) use self::known::Secrets;
pub(crate) use self::mask::{SENSITIVE, mask_ranges};
pub(crate) use self::members::{has_secret_argument, is_label, is_payload, is_secret_member};
pub(crate) use self::names::is_secret_name;
pub(crate) use self::public::is_public_by_nature;
pub use self::unmarked::SECRET_SEARCH;
