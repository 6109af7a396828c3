//! From bytes to documents.

mod between;
mod changes;
mod chunks;
mod digest;
mod document;
mod modules;
mod object;
mod scout;
mod secrets;
mod state;
mod window;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use self::between::Between;
use self::window::Window;
use crate::{Error, Plan, SecretSearch};

/// One JSON document of the input.
#[derive(Clone, Debug)]
pub enum Document {
    /// A plan.
    Plan(Box<Plan>),
    /// The text of one of tfsift's own JSON reports.
    Report(String),
}

/// Reads the plans in a stream, one after another.
///
/// The stream may be UTF-8 or, with a byte order mark, UTF-16, and may have the lines that the
/// `setup-terraform` wrapper prints around each plan. Anything else is an error, and so is a
/// stream with no document. The first error ends the iteration.
pub struct Reader<R> {
    window: Window<Decoder<R>>,
    between: Between,
    options: Options,
    done: bool,
}

#[derive(Clone, Copy)]
struct Options {
    search: SecretSearch,
    keep_text: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    ///
    /// [`Plan::secrets`] gets what `search` finds in variables, provider settings, resources and
    /// outputs, whether or not they change.
    pub fn new(source: R, search: SecretSearch) -> Self {
        Self {
            window: Window::new(decoder(source), search),
            between: Between::default(),
            options: Options { search, keep_text: false },
            done: false,
        }
    }

    /// Whether to keep each plan's JSON as [`Plan::text`]. That takes memory for all of it.
    #[must_use]
    pub fn keep_text(mut self, keep: bool) -> Self {
        self.options.keep_text = keep;
        self
    }

    fn read(&mut self) -> Result<Option<Document>, Error> {
        if !self.between.seek_document(&mut self.window)? {
            return Ok(None);
        }
        document::read(&mut self.window, self.options).map(Some)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Document, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        let next = self.read().transpose();
        self.done = !matches!(next, Some(Ok(_)));
        next
    }
}

/// Drops a byte order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass unchecked.
pub fn decode(source: impl Read) -> impl Read {
    decoder(source)
}

type Decoder<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;

fn decoder<R: Read>(source: R) -> Decoder<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}
