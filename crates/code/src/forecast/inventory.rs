//! The instances of modules, and the objects that will be in each after the apply.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsift_plan::{self as plan, Action, Address, Key, Plan, ResourceChange, Sides};

use super::records::Records;
use crate::tree::ModuleRef;

/// One instance of a module.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ModuleId(usize);

/// One instance of a resource or data source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ObjectId(usize);

#[derive(Clone)]
pub(super) struct ModuleInstance<'a> {
    pub(super) code: ModuleRef<'a>,
    pub(super) caller: Option<ModuleId>,
    pub(super) key: Option<Key>,
}

pub(super) struct Object<'a> {
    pub(super) address: Address,
    pub(super) module: ModuleId,
    pub(super) change: Option<&'a ResourceChange>,
    sides: OnceCell<Sides>,
}

impl Object<'_> {
    /// Its values before and after the apply. Both are null if the state lacks it.
    pub(super) fn sides(&self, records: &dyn Records) -> &Sides {
        self.sides.get_or_init(|| {
            if let Some(resource) = self.change {
                let mut sides = resource.change.values();
                if resource.change.is(Action::Read) && sides.before.is_null() {
                    sides.before = records.last_applied(self.address.as_str()).unwrap_or_default();
                }
                return sides;
            }
            let mut sides = Sides::default();
            sides.after = records.object(self.address.as_str()).unwrap_or(plan::Value::NULL);
            sides
        })
    }
}

/// The instances of one resource block in one instance of its module.
pub(super) type Instances = BTreeMap<Option<Key>, ObjectId>;

/// The calling module, the name of the call and the key of the instance.
type CallInstance<'a> = (ModuleId, &'a str, Option<Key>);

pub(super) struct Inventory<'a> {
    /// It grows, since a module that only passes values on has no object to announce it.
    modules: RefCell<Vec<ModuleInstance<'a>>>,
    entered: RefCell<FxHashMap<CallInstance<'a>, ModuleId>>,
    objects: Vec<Object<'a>>,
    blocks: FxHashMap<ModuleId, FxHashMap<String, Instances>>,
    /// By index into the plan's resource changes.
    changed: Vec<Option<ObjectId>>,
}

impl<'a> Inventory<'a> {
    pub(super) const ROOT: ModuleId = ModuleId(0);

    pub(super) fn new(plan: &'a Plan, root: ModuleRef<'a>, records: &dyn Records) -> Self {
        let mut inventory = Self {
            modules: RefCell::new(vec![ModuleInstance { code: root, caller: None, key: None }]),
            entered: RefCell::default(),
            objects: Vec::new(),
            blocks: FxHashMap::default(),
            changed: Vec::new(),
        };
        let mut seen = FxHashSet::default();
        for resource in &plan.resource_changes {
            let is_current = resource.deposed.is_none();
            let is_leaving =
                resource.change.is(Action::Delete) || resource.change.is(Action::Forget);
            let mut object = None;
            if is_current {
                seen.insert(resource.address.as_str());
            }
            if is_current && !is_leaving {
                object = inventory.add(resource.address.clone(), Some(resource));
            }
            inventory.changed.push(object);
        }
        for address in plan.unchanged.iter().filter(|address| seen.insert(address)) {
            inventory.add(Address::lenient(address), None);
        }
        let mut only_in_state = records.addresses();
        only_in_state.retain(|address| seen.insert(address));
        only_in_state.sort_unstable();
        for address in only_in_state {
            inventory.add(Address::lenient(address), None);
        }
        inventory
    }

    fn add(&mut self, address: Address, change: Option<&'a ResourceChange>) -> Option<ObjectId> {
        let mut module = Self::ROOT;
        for step in address.modules() {
            let called = self.module(module).code.called(&step.name)?;
            module = self.enter(module, called, step.key.clone());
        }
        let id = ObjectId(self.objects.len());
        let block = self.blocks.entry(module).or_default().entry(address.local_block().to_owned());
        block.or_default().insert(address.key().cloned(), id);
        self.objects.push(Object { address, module, change, sides: OnceCell::new() });
        Some(id)
    }

    /// The instance `key` of the module that `caller` calls.
    pub(super) fn enter(
        &self,
        caller: ModuleId,
        code: ModuleRef<'a>,
        key: Option<Key>,
    ) -> ModuleId {
        *self.entered.borrow_mut().entry((caller, code.name(), key.clone())).or_insert_with(|| {
            let mut modules = self.modules.borrow_mut();
            modules.push(ModuleInstance { code, caller: Some(caller), key });
            ModuleId(modules.len() - 1)
        })
    }

    pub(super) fn module(&self, id: ModuleId) -> ModuleInstance<'a> {
        self.modules.borrow()[id.0].clone()
    }

    /// The start of every address in a module instance, such as `module.app["a"].`.
    pub(super) fn prefix(&self, id: ModuleId) -> String {
        let ModuleInstance { code, caller, key } = self.module(id);
        let Some(caller) = caller else { return String::new() };
        let key = key.map(|key| key.to_string()).unwrap_or_default();
        format!("{}module.{}{key}.", self.prefix(caller), code.name())
    }

    pub(super) fn object(&self, id: ObjectId) -> &Object<'a> {
        &self.objects[id.0]
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (0..self.objects.len()).map(ObjectId)
    }

    pub(super) fn instances(&self, module: ModuleId, block: &str) -> Option<&Instances> {
        self.blocks.get(&module)?.get(block)
    }

    /// The object of a resource change, unless it goes away.
    pub(super) fn changed(&self, change: usize) -> Option<ObjectId> {
        *self.changed.get(change)?
    }
}
