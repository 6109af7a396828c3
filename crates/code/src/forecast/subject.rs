//! Shows a planned object, and the configuration of its provider, to what computes its attributes.

use rustc_hash::FxHashMap;
use tfsift_plan::{Action, Address, ResourceChange, Sides};
use tfsift_source::syntax::{Block, Expr, Kind, ObjectKey};

use super::inventory::{ModuleId, ObjectId};
use super::memory::Question;
use super::run::{Configuration, Run, Scope};
use crate::providers::{Peer, Subject};
use crate::value::{Hole, Value};

pub(super) struct Planned<'r, 'a> {
    pub(super) run: Run<'r, 'a>,
    pub(super) id: ObjectId,
    pub(super) change: &'a ResourceChange,
}

impl Subject for Planned<'_, '_> {
    fn change(&self) -> &ResourceChange {
        self.change
    }

    fn sides(&self) -> &Sides {
        self.run.inventory().object(self.id).sides(self.run.shared.records)
    }

    fn attribute(&self, name: &str) -> Value {
        if self.change.change.is(Action::Read)
            && let Some(argument) = self.run.received(self.id, name)
        {
            return argument;
        }
        self.run.attribute(self.id, name)
    }

    fn written(&self, name: &str) -> Value {
        self.run.written(self.id, name)
    }

    fn provider_argument(&self, name: &str) -> Value {
        let run = self.run;
        let gap = || Hole::unique(&format!("the provider's {name}")).into();
        let Some((module, provider)) = run.configuration(self.id) else { return gap() };
        run.memory().answer(
            Question::ProviderArgument(module, provider.clone(), name.to_owned()),
            || match run.code(module).declarations().provider(&provider) {
                Some(block) => run.block_member(
                    &Scope::of(module),
                    block,
                    name,
                    format!("provider.{provider}.{name}"),
                ),
                None => Value::null(),
            },
        )
    }

    fn peers(&self, wanted: &dyn Fn(&Address) -> bool) -> Vec<Peer<'_>> {
        let run = self.run;
        let own = run.configuration(self.id);
        let found = run.configurations().iter().find(|(known, _)| Some(known) == own.as_ref());
        let peers = found.into_iter().flat_map(|(_, objects)| objects).filter_map(|&id| {
            let object = run.inventory().object(id);
            let is_deferred = object.change.is_some_and(|read| read.change.is(Action::Read));
            if is_deferred || !wanted(&object.address) {
                return None;
            }
            let Sides { before, after, .. } = object.sides(run.shared.records);
            let refreshed = if object.change.is_some() { before } else { after };
            Some(Peer { refreshed, planned: after, block: run.block(id)? })
        });
        peers.collect()
    }

    fn has_moved_provider(&self) -> bool {
        let run = self.run;
        let Some(last) = run.shared.records.last_provider(self.change.address.as_str()) else {
            return false;
        };
        let Some((module, name)) = run.configuration(self.id) else { return true };
        // `aws.east` in `module.a` is `module.a.provider["example.com/a/aws"].east` in a state.
        let alias = name.find('.').map_or("", |dot| &name[dot..]);
        let start = format!("{}provider[", run.inventory().prefix(module));
        !last.starts_with(&start) || !last.ends_with(&format!("]{alias}"))
    }

    fn drift(&self) -> &[ResourceChange] {
        &self.run.shared.plan.resource_drift
    }

    fn once_per_provider(&self, name: &'static str, work: &dyn Fn() -> Value) -> Value {
        let Some((module, provider)) = self.run.configuration(self.id) else { return work() };
        self.run.memory().answer(Question::ProviderSetting(module, provider, name), work)
    }
}

impl<'r> Run<'r, '_> {
    /// The provider configuration of an object, if all the code on the way to it is at hand.
    fn configuration(self, id: ObjectId) -> Option<Configuration> {
        let object = self.inventory().object(id);
        let block = self.code(object.module).source()?.resource(object.address.local_block())?;
        let name = match block.argument("provider") {
            Some(provider) => provider_name(provider)?,
            None => object.address.resource_type().split('_').next()?.to_owned(),
        };
        self.inherited(object.module, name)
    }

    /// The configuration that `name`, such as `aws.east`, stands for in `module`.
    fn inherited(self, mut module: ModuleId, mut name: String) -> Option<Configuration> {
        loop {
            let code = self.code(module);
            let Some(caller) = self.inventory().module(module).caller else {
                return code.source().map(|_| (module, name));
            };
            if code.source()?.provider(&name).is_some_and(is_configured) {
                return Some((module, name));
            }
            let call = self.code(caller).source()?.call(code.name())?;
            if let Some(passed) = call.argument("providers") {
                let Kind::Object(passed) = &passed.kind else { return None };
                let mut passed = passed.in_order().into_iter();
                let is_asked = |key: &ObjectKey| match key {
                    ObjectKey::Name(key) => *key == name,
                    ObjectKey::Computed(key) => key.dotted().is_some_and(|key| key == name),
                };
                // A provider that the map leaves out is still inherited, by its own name.
                if let Some((_, outer)) = passed.find(|(key, _)| is_asked(key)) {
                    name = provider_name(outer)?;
                }
            }
            module = caller;
        }
    }

    /// Every provider configuration that is in use, with its objects.
    fn configurations(self) -> &'r [(Configuration, Vec<ObjectId>)] {
        self.shared.configurations.get_or_init(|| {
            let mut all = Vec::new();
            let mut positions = FxHashMap::default();
            for id in self.inventory().objects() {
                let (configuration, _) = self.memory().apart(|| self.configuration(id));
                let Some(configuration) = configuration else { continue };
                let position = *positions.entry(configuration.clone()).or_insert(all.len());
                if position == all.len() {
                    all.push((configuration, Vec::new()));
                }
                all[position].1.push(id);
            }
            all
        })
    }
}

/// `aws.east`, also in its old quoted form. One of OpenTofu's provider instances has no such name.
fn provider_name(expr: &Expr) -> Option<String> {
    let name = expr.dotted().or_else(|| Some(expr.as_literal()?.as_str()?.to_owned()))?;
    (name.matches('.').count() < 2).then_some(name)
}

/// A block with nothing but an alias only stands in for one that is passed to its module.
fn is_configured(provider: &Block) -> bool {
    !provider.blocks.is_empty()
        || provider.attributes.keys().any(|name| name != "alias" && name != "version")
}
