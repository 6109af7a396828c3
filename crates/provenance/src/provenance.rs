//! Everything that one plan was made from, each part read when it is first needed.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

use tfsift_plan::{Plan, Value};
use tfsift_source::{SavedModule, Sources};

use crate::files::{Files, Reading};
use crate::find::{Finder, Found, Rejected, Search};
use crate::saved::{Fault, LastApply, SavedPlan};

/// A plan, with the code, files and earlier state that it was made from.
pub struct Provenance<'a> {
    plan: &'a Plan,
    checkout: Sources,
    finder: Option<&'a Finder>,
    search: Search,
    saved: OnceLock<Result<Option<Saved>, Rejected>>,
    whole_checkout: OnceLock<Sources>,
    files: OnceLock<Files>,
}

/// A saved plan that is the same plan, down to its code.
struct Saved {
    found: Found,
    modules: HashMap<String, SavedModule>,
    code: Sources,
    last_apply: OnceLock<LastApply>,
}

impl<'a> Provenance<'a> {
    /// A plan with nothing but its checkout, so that no code is certain.
    pub fn new(plan: &'a Plan, checkout: Sources) -> Self {
        Self {
            plan,
            search: Search { folder: checkout.root().to_owned(), ..Search::default() },
            checkout,
            finder: None,
            saved: OnceLock::new(),
            whole_checkout: OnceLock::new(),
            files: OnceLock::new(),
        }
    }

    /// Adds the saved plan that `search` leads to, if there is one.
    #[must_use]
    pub fn with_saved_plan(self, finder: &'a Finder, search: Search) -> Self {
        Self { finder: Some(finder), search, ..self }
    }

    /// The plan.
    pub fn plan(&self) -> &'a Plan {
        self.plan
    }

    /// The code for places and ignore comments: the checkout, or the saved plan's if there is none.
    pub fn sources(&self) -> &Sources {
        if self.search.lacks_checkout
            && let Some(saved) = self.saved()
        {
            return &saved.code;
        }
        &self.checkout
    }

    /// Every module, to evaluate: the saved plan's, or else the checkout's.
    pub fn code(&self) -> &Sources {
        match self.saved() {
            Some(saved) => &saved.code,
            None => self.whole_checkout.get_or_init(|| self.checkout.with_all_modules(self.plan)),
        }
    }

    /// Whether [`Self::code`] is from the saved plan, and so is surely what was planned.
    pub fn is_saved(&self) -> bool {
        self.saved().is_some()
    }

    /// The name of the workspace, which only a saved plan records.
    pub fn workspace(&self) -> Option<&str> {
        self.saved()?.found.plan.workspace()
    }

    /// The values of an object before the refresh, which only a saved plan records.
    ///
    /// They lack the marks that come from the provider's schema.
    pub fn last_applied(&self, address: &str) -> Option<Value> {
        self.last_apply()?.object(address)
    }

    /// The provider configuration that the object had then: `provider["example.com/a/aws"].east`.
    pub fn last_provider(&self, address: &str) -> Option<&str> {
        self.last_apply()?.provider(address)
    }

    fn last_apply(&self) -> Option<&LastApply> {
        let saved = self.saved()?;
        Some(saved.last_apply.get_or_init(|| saved.found.plan.last_apply()))
    }

    /// The file that `file(path)` reads.
    pub fn read(&self, path: &str) -> Reading {
        self.files.get_or_init(|| self.files()).read(path)
    }

    /// Why a saved plan was not used, if one was named, or was needed and found.
    pub fn note(&self) -> Option<String> {
        let saved = if self.search.named.is_empty() { self.saved.get()? } else { self.outcome() };
        saved.as_ref().err().map(ToString::to_string)
    }

    fn saved(&self) -> Option<&Saved> {
        self.outcome().as_ref().ok()?.as_ref()
    }

    fn outcome(&self) -> &Result<Option<Saved>, Rejected> {
        self.saved.get_or_init(|| {
            let Some(finder) = self.finder else { return Ok(None) };
            finder.find(self.plan, &self.search)?.map(|found| self.adopt(found)).transpose()
        })
    }

    fn adopt(&self, found: Found) -> Result<Saved, Rejected> {
        let parse = |saved: &SavedPlan| {
            let modules = saved.modules()?;
            let code = self.checkout.with_saved_code(&modules, self.plan);
            Ok((code.ok_or(Fault::OtherCode)?, modules))
        };
        match parse(&found.plan) {
            Ok((code, modules)) => Ok(Saved { found, modules, code, last_apply: OnceLock::new() }),
            Err(fault) => Err(Rejected { file: found.file, fault }),
        }
    }

    fn files(&self) -> Files {
        let files_in = |folder: &Path| {
            Files::new(folder, self.search.repository.as_deref().unwrap_or(&self.search.folder))
        };
        match self.saved() {
            Some(Saved { found: Found { made: Some((folder, time)), .. }, modules, .. }) => {
                files_in(folder).planned_at(*time, modules)
            }
            _ => files_in(self.checkout.root()),
        }
    }
}
