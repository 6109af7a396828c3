//! A second thread for work on one text after another.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, channel, sync_channel};
use std::thread::{self, JoinHandle};

/// The most texts that wait for the thread.
const BACKLOG: usize = 2;

type Work<T> = Arc<dyn Fn(String) -> T + Send + Sync>;

/// Texts go in, and their results come out in the same order.
///
/// When the thread is behind, or could not start, the caller does the work. So the two share it
/// evenly, whatever else the caller has to do. This is no job for a thread pool, whose threads may
/// all be callers.
pub(crate) struct Helper<T> {
    work: Work<T>,
    /// It starts with the first text, which a small plan never has.
    thread: OnceCell<Option<Thread<T>>>,
    /// `None` stands for the thread's next one.
    results: VecDeque<Option<T>>,
}

struct Thread<T> {
    texts: SyncSender<String>,
    results: Receiver<T>,
    handle: JoinHandle<()>,
}

impl<T: Send + 'static> Helper<T> {
    pub(crate) fn new(work: impl Fn(String) -> T + Send + Sync + 'static) -> Self {
        Self { work: Arc::new(work), thread: OnceCell::new(), results: VecDeque::new() }
    }

    /// How many texts went in whose results have not come out.
    pub(crate) fn pending(&self) -> usize {
        self.results.len()
    }

    pub(crate) fn push(&mut self, text: String) {
        let sent = match self.thread.get_or_init(|| Thread::start(Arc::clone(&self.work))) {
            Some(thread) => thread.texts.try_send(text),
            None => Err(TrySendError::Disconnected(text)),
        };
        self.results.push_back(match sent {
            Ok(()) => None,
            Err(TrySendError::Full(text) | TrySendError::Disconnected(text)) => {
                Some((self.work)(text))
            }
        });
    }

    /// The oldest result, once it is there.
    pub(crate) fn pop(&mut self) -> Option<T> {
        if let Some(result) = self.results.pop_front()? {
            return Some(result);
        }
        if let Ok(result) = self.thread.get()?.as_ref()?.results.recv() {
            return Some(result);
        }
        // Only a panic ends the thread early, and a result must not just go missing.
        resume_unwind(self.thread.take()??.handle.join().err()?)
    }
}

impl<T: Send + 'static> Thread<T> {
    fn start(work: Work<T>) -> Option<Self> {
        let ((texts, backlog), (done, results)) = (sync_channel(BACKLOG), channel());
        let run = move || {
            // Sending fails once the helper is dropped, and then nobody wants the rest.
            let _ = backlog.into_iter().try_for_each(|text| done.send(work(text)));
        };
        Some(Self { texts, results, handle: thread::Builder::new().spawn(run).ok()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order() {
        let mut helper = Helper::new(|text| text.len());
        (0..500).for_each(|length| helper.push("x".repeat(length)));
        assert!(std::iter::from_fn(|| helper.pop()).eq(0..500));
    }
}
