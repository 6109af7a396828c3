//! Works out what "(known after apply)" will be, from the plan and the code.
//!
//! An unknown argument is evaluated from its expression. A reference in it reads the plan, or the
//! state for what does not change, and each unknown found there is worked out in turn: from that
//! object's own argument, from what its provider is known to compute, or else as a named hole.
//!
//! Before anything is forecast for an object or through it, its known arguments are evaluated too.
//! If one is not as the plan has it, the code is stale or misread, and there is no forecast.

mod agree;
mod attribute;
mod body;
mod conform;
mod fill;
mod frame;
mod inventory;
mod memory;
mod modules;
mod objects;
mod pairing;
mod records;
mod repetition;
mod run;
mod secrets;
mod stored;
mod subject;

use std::cell::{Cell, OnceCell};

use tfsift_plan::Plan;
use tfsift_source::Place;

use self::agree::agrees_exactly;
use self::fill::Slot;
use self::inventory::Inventory;
pub use self::memory::Doubt;
use self::memory::Memory;
pub use self::records::Records;
use self::run::{Files, Run, Shared};
use crate::eval::Budget;
use crate::tree::ModuleTree;
use crate::value::{Site, Value};

/// After this many forecasts of one plan have each used up their budget, the others get none.
const MAX_OVERRUNS: usize = 16;

/// What an attribute or an output will be after the apply.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The whole value: what the plan shows, and for each unknown a value or a hole.
    pub value: Value,
    /// Whether the code sets it. If not, the provider computes it.
    pub is_configured: bool,
    /// Why it proves no noise, unless all the code and files that it reads are certain.
    pub doubt: Option<Doubt>,
}

/// Shows that a forecast read nothing but what the apply will read. Only a forecast can give one.
#[derive(Clone, Copy, Debug)]
pub struct Certain(());

impl Forecast {
    /// What lets this forecast prove noise.
    ///
    /// # Errors
    ///
    /// If some code or file that it read may not be the plan's.
    pub fn certainty(&self) -> Result<Certain, Doubt> {
        self.doubt.map_or(Ok(Certain(())), Err)
    }
}

/// Why there is no forecast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Withheld {
    /// The code does not give this argument, or this output, as the plan has it.
    Disagrees(String),
    /// The plan does not have it after the apply.
    NotPlanned,
    /// Its module's code is not at hand. The plan's own outline of it leaves out every function.
    NoCode,
}

/// Makes the forecasts for one plan. It does nothing until asked, and nothing twice.
pub struct Forecaster<'a> {
    plan: &'a Plan,
    tree: &'a ModuleTree<'a>,
    records: &'a dyn Records,
    shared: OnceCell<Shared<'a>>,
    overruns: Cell<usize>,
}

impl<'a> Forecaster<'a> {
    /// A forecaster for `plan`, whose code is `tree`.
    pub fn new(plan: &'a Plan, tree: &'a ModuleTree<'a>, records: &'a dyn Records) -> Self {
        Self { plan, tree, records, shared: OnceCell::new(), overruns: Cell::new(0) }
    }

    /// The top-level attribute `name` of the plan's resource change with the index `change`.
    ///
    /// # Errors
    ///
    /// If the object or the attribute will not exist, or its code is missing or disagrees with the plan.
    pub fn attribute(&self, change: usize, name: &str) -> Result<Forecast, Withheld> {
        self.forecast(|run| {
            let id = run.inventory().changed(change).ok_or(Withheld::NotPlanned)?;
            let object = run.inventory().object(id);
            // The code comes first, because the values have to be built.
            run.code(object.module).source().ok_or(Withheld::NoCode)?;
            object.sides(self.records).after.get(name).ok_or(Withheld::NotPlanned)?;
            if let Some(argument) = run.disagreement(id) {
                return Err(Withheld::Disagrees(argument));
            }
            Ok((run.attribute(id, name), run.is_configured(id, name)))
        })
    }

    /// The argument `name` of that resource change as the code gives it, with the code's marks alone.
    ///
    /// # Errors
    ///
    /// If the object will not exist, or its code disagrees with the plan.
    pub fn argument(&self, change: usize, name: &str) -> Result<Forecast, Withheld> {
        self.forecast(|run| {
            let id = run.inventory().changed(change).ok_or(Withheld::NotPlanned)?;
            match run.disagreement(id) {
                Some(argument) => Err(Withheld::Disagrees(argument)),
                None => Ok((run.written(id, name), run.is_configured(id, name))),
            }
        })
    }

    /// The output of the root module with the index `change` among the plan's output changes.
    ///
    /// # Errors
    ///
    /// If it will not exist, or its code is missing or disagrees with the part that the plan shows.
    pub fn output(&self, change: usize) -> Result<Forecast, Withheld> {
        let output = self.plan.output_changes.get(change).ok_or(Withheld::NotPlanned)?;
        let planned = output.change.values().after;
        if planned.is_null() {
            return Err(Withheld::NotPlanned);
        }
        self.forecast(|run| {
            run.code(Inventory::ROOT).source().ok_or(Withheld::NoCode)?;
            let written = run.output(Inventory::ROOT, &output.name);
            if !agrees_exactly(&planned, &written) {
                return Err(Withheld::Disagrees(output.name.clone()));
            }
            let slot = Slot {
                planned: &planned,
                example: None,
                name: &output.name,
                is_typed: false,
                may_be_computed: false,
            };
            Ok((slot.fill(&written), true))
        })
    }

    /// Where the part of a forecast with this site is written.
    pub fn place(&self, site: Site) -> Option<Place> {
        self.shared.get()?.files.place(site)
    }

    fn forecast(
        &self,
        work: impl FnOnce(Run<'_, 'a>) -> Result<(Value, bool), Withheld>,
    ) -> Result<Forecast, Withheld> {
        let shared = self.shared.get_or_init(|| Shared {
            plan: self.plan,
            records: self.records,
            inventory: Inventory::new(self.plan, self.tree.root(), self.records),
            memory: Memory::default(),
            files: Files::default(),
            configurations: OnceCell::new(),
        });
        let budget =
            if self.overruns.get() < MAX_OVERRUNS { Budget::default() } else { Budget::new(0) };
        let (result, doubt) = shared.memory.apart(|| work(Run { shared, budget: &budget }));
        self.overruns.set(self.overruns.get() + usize::from(budget.is_spent()));
        result.map(|(value, is_configured)| Forecast { value, is_configured, doubt })
    }
}
