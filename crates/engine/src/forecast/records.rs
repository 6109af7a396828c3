//! The states, files and secrets that a forecast may draw on.

use tfsift_code::eval::File;
use tfsift_code::forecast::Records;
use tfsift_plan::{Data, Map, Value};
use tfsift_provenance::{Provenance, Reading};

use crate::secrets::{Secrets, is_secret_member, telltales};

pub(crate) struct PlanRecords<'a> {
    pub(crate) provenance: &'a Provenance<'a>,
    pub(crate) secrets: Secrets,
}

impl Records for PlanRecords<'_> {
    fn addresses(&self) -> Vec<&str> {
        self.provenance.plan().prior_state.addresses().collect()
    }

    fn object(&self, address: &str) -> Option<Value> {
        self.provenance.plan().prior_state.object(address)
    }

    fn last_applied(&self, address: &str) -> Option<Value> {
        self.provenance.last_applied(address)
    }

    fn last_provider(&self, address: &str) -> Option<&str> {
        self.provenance.last_provider(address)
    }

    fn is_saved(&self, _module_key: &str) -> bool {
        self.provenance.is_saved()
    }

    fn folder(&self, module_key: &str) -> Option<String> {
        self.provenance.code().folder(module_key)
    }

    fn read(&self, path: &str) -> (File, bool) {
        match self.provenance.read(path) {
            Reading::Certain(bytes) => (File::Contents(bytes), true),
            Reading::Doubtful(bytes) => (File::Contents(bytes), false),
            Reading::Missing => (File::Missing, true),
            Reading::Unknown => (File::Unknown, true),
        }
    }

    fn workspace(&self) -> Option<&str> {
        self.provenance.workspace()
    }

    fn timestamp(&self) -> Option<&str> {
        self.provenance.plan().timestamp.as_deref()
    }

    fn is_secret(&self, name: &str, text: &str) -> bool {
        let holder = Value::from(Data::Map(Map::from([(name.to_owned(), text.into())])));
        is_secret_member(&holder, name)
            || !self.secrets.find(text).is_empty()
            || !telltales::find(text).is_empty()
    }
}
