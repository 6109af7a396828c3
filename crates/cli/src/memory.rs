//! What is left for the end of the process to free.

/// Freeing a large plan piece by piece takes a fifth of the run, and exiting does it at once. A run
/// may have any number of plans, so this is only for what it has one of.
pub(crate) fn leave<T>(value: T) {
    std::mem::forget(value);
}
