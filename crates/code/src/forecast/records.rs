//! What a forecast needs to know besides the plan and the code.

use tfsift_plan as plan;

use crate::eval::File;

/// The states, files and settings that a plan was made with.
pub trait Records {
    /// The address of every current object in the refreshed state, data sources included.
    fn addresses(&self) -> Vec<&str>;

    /// The refreshed values of an object, with their marks.
    fn object(&self, address: &str) -> Option<plan::Value>;

    /// Its values at the last apply. The refreshed state has no data source that is deferred.
    fn last_applied(&self, address: &str) -> Option<plan::Value>;

    /// The provider configuration that it had then: `module.a.provider["example.com/a/aws"].east`.
    fn last_provider(&self, address: &str) -> Option<&str>;

    /// Whether the code of the module with this key is that in the saved plan.
    fn is_saved(&self, module_key: &str) -> bool;

    /// Its `path.module`, such as `.` or `modules/bucket`.
    fn folder(&self, module_key: &str) -> Option<String>;

    /// A file, by the path that the code gives, and whether it is surely as the plan saw it.
    fn read(&self, path: &str) -> (File, bool);

    /// The name of the workspace.
    fn workspace(&self) -> Option<&str>;

    /// When the plan was made.
    fn timestamp(&self) -> Option<&str>;

    /// Whether `text`, found under `name`, is a secret although nothing marks it.
    ///
    /// It is then marked, so that an encoded or hashed copy of it is marked too.
    fn is_secret(&self, name: &str, text: &str) -> bool;
}
