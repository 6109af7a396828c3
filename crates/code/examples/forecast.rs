//! Prints forecasts for `tools/live`, which compares them with what real providers compute.
//!
//! It reads the JSON of a plan that was made in the current folder, from a root module alone. For
//! each unknown attribute it writes a line: the address, the name, and one of `{"value": ...}`,
//! `{"document": ...}` for JSON text whose spelling is not known, `"fresh"` and `"hole"`.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use serde_json::{Value as Json, json};
use tfsift_code::ModuleTree;
use tfsift_code::eval::File;
use tfsift_code::forecast::{Forecaster, Records};
use tfsift_code::functions::{json_decode, json_encode};
use tfsift_code::value::Value;
use tfsift_plan::{self as plan, Plan, SecretSearch};
use tfsift_source::Sources;

/// The refreshed state is the only record that these plans need.
struct State<'a>(&'a Plan);

impl Records for State<'_> {
    fn addresses(&self) -> Vec<&str> {
        self.0.prior_state.addresses().collect()
    }

    fn object(&self, address: &str) -> Option<plan::Value> {
        self.0.prior_state.object(address)
    }

    fn last_applied(&self, _address: &str) -> Option<plan::Value> {
        None
    }

    fn last_provider(&self, _address: &str) -> Option<&str> {
        None
    }

    fn is_saved(&self, _module_key: &str) -> bool {
        true
    }

    fn folder(&self, _module_key: &str) -> Option<String> {
        None
    }

    fn read(&self, _path: &str) -> (File, bool) {
        (File::Unknown, true)
    }

    fn workspace(&self) -> Option<&str> {
        None
    }

    fn timestamp(&self) -> Option<&str> {
        None
    }

    fn is_secret(&self, _name: &str, _text: &str) -> bool {
        false
    }
}

fn describe(forecast: &Value) -> Json {
    let known = |value: &Value| serde_json::from_str::<Json>(json_encode(value).as_str()?).ok();
    if let Some(value) = known(forecast) {
        json!({ "value": value })
    } else if let Some(document) = json_decode(forecast).as_ref().and_then(known) {
        json!({ "document": document })
    } else {
        json!(if forecast.is_fresh() { "fresh" } else { "hole" })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let plan = Plan::from_json(&text, SecretSearch::MARKS_ONLY)?;
    let sources = Sources::load(Path::new("."), &plan);
    let tree = ModuleTree::new(&plan, &sources);
    let state = State(&plan);
    let forecaster = Forecaster::new(&plan, &tree, &state);
    let mut output = std::io::stdout().lock();
    for (index, resource) in plan.resource_changes.iter().enumerate() {
        let after = resource.change.values().after;
        for (name, _) in after.as_map().into_iter().flatten().filter(|(_, new)| new.is_unknown()) {
            let forecast = forecaster.attribute(index, name);
            let answer = forecast.map_or(json!("hole"), |forecast| describe(&forecast.value));
            writeln!(output, "{}", json!([resource.address.as_str(), name, answer]))?;
        }
    }
    Ok(())
}
