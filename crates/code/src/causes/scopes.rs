//! Module instances, the changes in each, and what names mean at a point in the code.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsift_plan::{Action, Key, Map, ModuleStep, Plan};
use tfsift_source::Module;
use tfsift_source::syntax::{Block, Expr};

use crate::tree::ModuleRef;

/// One step of the part of a value that is asked about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pick {
    /// A name, or an index as text.
    Key(Rc<str>),
    /// Every element, or one that cannot be determined.
    Any,
    /// No element: only the keys or the length matter.
    Shape,
}

impl Pick {
    pub(super) fn as_key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Any | Self::Shape => None,
        }
    }
}

/// A piece of syntax, equal only to itself.
pub(super) struct ByAddress<'a, T>(pub(super) &'a T);

impl<T> Clone for ByAddress<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ByAddress<'_, T> {}

impl<T> PartialEq for ByAddress<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for ByAddress<'_, T> {}

impl<T> Hash for ByAddress<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// An index into [`Scopes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScopeId(usize);

/// What a scope adds to the one around it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Binding<'a> {
    /// The inside of a module, whose outer scope is the instance of its call.
    Module(&'a str),
    /// `each` and `count` in one instance of a block.
    Instance(Option<ByAddress<'a, Block>>, Pick),
    /// The variables of a `for`, at one key of its collection.
    For { key_name: Option<&'a str>, value_name: &'a str, over: ByAddress<'a, Expr>, key: Pick },
    /// The iterator of a `dynamic` block.
    Dynamic { iterator: &'a str, over: ByAddress<'a, Expr> },
}

pub(super) struct Scope<'a> {
    pub(super) binding: Option<Binding<'a>>,
    pub(super) outer: Option<ScopeId>,
    /// The innermost module instance.
    pub(super) module: ScopeId,
    pub(super) code: Option<ModuleRef<'a>>,
}

/// The changes directly in one module instance.
#[derive(Default)]
pub(super) struct Changed<'a> {
    /// By address within the module, then by instance key. Deletes have no values to refer to.
    pub(super) resources: FxHashMap<&'a str, BTreeMap<Option<Rc<str>>, usize>>,
    /// Deletes included.
    pub(super) all: Vec<usize>,
    /// The instances of each call that have changes in or below them.
    pub(super) calls: BTreeMap<&'a str, Vec<ScopeId>>,
}

pub(super) struct Scopes<'a> {
    arena: Vec<Scope<'a>>,
    interned: FxHashMap<(ScopeId, Binding<'a>), ScopeId>,
    changed: FxHashMap<ScopeId, Changed<'a>>,
    /// The module instance of each change.
    homes: Vec<ScopeId>,
    /// The values of the root module's variables.
    pub(super) inputs: &'a Map,
}

impl<'a> Scopes<'a> {
    pub(super) const ROOT: ScopeId = ScopeId(0);

    pub(super) fn new(plan: &'a Plan, code: ModuleRef<'a>) -> Self {
        let root = Scope { binding: None, outer: None, module: Self::ROOT, code: Some(code) };
        let mut scopes = Self {
            arena: vec![root],
            interned: FxHashMap::default(),
            changed: FxHashMap::default(),
            homes: Vec::new(),
            inputs: &plan.variables,
        };
        let (mut module_address, mut home) = ("", Self::ROOT);
        for (index, resource) in plan.resource_changes.iter().enumerate() {
            // The changes of one module instance mostly come together.
            if resource.address.module_address() != module_address {
                module_address = resource.address.module_address();
                home = scopes.enter_changed(resource.address.modules());
            }
            scopes.homes.push(home);
            let changed = scopes.changed.entry(home).or_default();
            changed.all.push(index);
            if !resource.change.is(Action::Delete) && !resource.change.is(Action::Forget) {
                let instances =
                    changed.resources.entry(resource.address.local_block()).or_default();
                instances.insert(resource.address.key().map(key_text), index);
            }
        }
        scopes
    }

    /// The module instance that `steps` lead to, noted in each caller as one with changes.
    fn enter_changed(&mut self, steps: &'a [ModuleStep]) -> ScopeId {
        let mut home = Self::ROOT;
        for step in steps {
            let known = self.arena.len();
            let inner = self.enter(home, &step.name, pick(step.key.as_ref()));
            if inner.0 >= known {
                let calls = &mut self.changed.entry(home).or_default().calls;
                calls.entry(&step.name).or_default().push(inner);
            }
            home = inner;
        }
        home
    }

    pub(super) fn get(&self, id: ScopeId) -> &Scope<'a> {
        &self.arena[id.0]
    }

    /// `id` and the scopes around it, up to the root module.
    pub(super) fn outwards(&self, id: ScopeId) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::successors(Some(self.get(id)), |scope| scope.outer.map(|id| self.get(id)))
    }

    pub(super) fn home(&self, change: usize) -> ScopeId {
        self.homes[change]
    }

    pub(super) fn changed(&self, module: ScopeId) -> Option<&Changed<'a>> {
        self.changed.get(&module)
    }

    pub(super) fn module(&self, id: ScopeId) -> Option<&'a Module> {
        self.get(id).code.map(ModuleRef::declarations)
    }

    /// The inside of one instance of the call `name` in `module`.
    pub(super) fn enter(&mut self, module: ScopeId, name: &'a str, key: Pick) -> ScopeId {
        let call = self.module(module).and_then(|module| module.call(name));
        let instance = self.bind(module, Binding::Instance(call.map(ByAddress), key));
        self.bind(instance, Binding::Module(name))
    }

    pub(super) fn bind(&mut self, outer: ScopeId, binding: Binding<'a>) -> ScopeId {
        let next = ScopeId(self.arena.len());
        let id = *self.interned.entry((outer, binding.clone())).or_insert(next);
        if id == next {
            let Scope { mut module, mut code, .. } = *self.get(outer);
            if let Binding::Module(name) = binding {
                (module, code) = (id, code.and_then(|code| code.called(name)));
            }
            self.arena.push(Scope { binding: Some(binding), outer: Some(outer), module, code });
        }
        id
    }
}

pub(super) fn pick(key: Option<&Key>) -> Pick {
    key.map_or(Pick::Any, |key| Pick::Key(key_text(key)))
}

fn key_text(key: &Key) -> Rc<str> {
    match key {
        Key::Index(index) => index.to_string().into(),
        Key::Name(name) => name.as_str().into(),
    }
}
