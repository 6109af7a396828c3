//! What is not known, and what can still be said of it.

use std::sync::Arc;

use super::{Identity, Type, Value};

/// How many origins a hole remembers.
const MAX_ORIGINS: usize = 16;
/// How long a name may grow by steps into a hole.
const MAX_NAME: usize = 400;

/// A value that is not known. It is cheap to clone.
#[derive(Clone)]
pub struct Hole(Arc<Facts>);

#[derive(Clone)]
struct Facts {
    name: Arc<str>,
    identity: Identity,
    kind: HoleKind,
    ty: Type,
    content: Content,
    /// Empty if the hole is an origin itself.
    origins: Arc<[Hole]>,
    bounds: Option<(f64, f64)>,
}

/// What a hole's value has to do with the values before the apply.
#[derive(Clone, Debug)]
pub enum HoleKind {
    /// It may be anything.
    Anything,
    /// It is looked up, and was this the last time: a guess, never a proof.
    Lookup(Value),
    /// It never repeats, so it differs from every known value, null and `""` included.
    Fresh,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Nullable,
    NotNull,
    Word,
}

impl Hole {
    /// A hole that may be anything, null included. Two with one name are the same value.
    pub fn new(name: &str) -> Self {
        Self::with_identity(name, Identity::of("named", &[name.into()]))
    }

    /// A hole that is the same as no other but its clones, such as one call of `uuid()`.
    pub fn unique(name: &str) -> Self {
        Self::with_identity(name, Identity::unique())
    }

    fn with_identity(name: &str, identity: Identity) -> Self {
        Self(Arc::new(Facts {
            name: name.into(),
            identity,
            kind: HoleKind::Anything,
            ty: Type::Unknown,
            content: Content::Nullable,
            origins: Arc::default(),
            bounds: None,
        }))
    }

    /// The result of `operation`, which must depend on nothing but `inputs`. Its name shows none
    /// of their content, but the caller has to mark it if they are.
    pub fn derived(operation: &str, inputs: &[Value]) -> Self {
        let mut origins: Vec<Self> = Vec::new();
        for origin in inputs.iter().flat_map(Value::holes).flat_map(Self::origins) {
            let is_new = origins.iter().all(|seen| seen.identity() != origin.identity());
            if is_new && origins.len() < MAX_ORIGINS {
                origins.push(origin.clone());
            }
        }
        let name = match origins.as_slice() {
            [] => format!("{operation}(...)"),
            [only] => format!("{operation}({})", only.name()),
            [first, ..] => format!("{operation}({}, ...)", first.name()),
        };
        Self::with_identity(&name, Identity::of(operation, inputs))
            .edit(|facts| facts.origins = origins.into())
    }

    fn edit(mut self, change: impl FnOnce(&mut Facts)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// Sets the kind.
    #[must_use]
    pub fn of_kind(self, kind: HoleKind) -> Self {
        self.edit(|facts| facts.kind = kind)
    }

    /// Says what type it surely has. It may still be null.
    #[must_use]
    pub fn of_type(self, ty: Type) -> Self {
        self.edit(|facts| facts.ty = ty)
    }

    /// Says that it is not null.
    #[must_use]
    pub fn not_null(self) -> Self {
        self.edit(|facts| facts.content = facts.content.max(Content::NotNull))
    }

    /// Says that it is a string such as an ID or an ARN: not null, not empty, and without quotes,
    /// backslashes or control characters, so that it cannot break out of a JSON string.
    #[must_use]
    pub fn word(self) -> Self {
        self.of_type(Type::String).edit(|facts| facts.content = Content::Word)
    }

    /// Says that it is a number in this range, as `1 / 3` is, whose last digits are not known.
    pub(crate) fn between(self, low: f64, high: f64) -> Self {
        self.of_type(Type::Number).not_null().edit(|facts| facts.bounds = Some((low, high)))
    }

    /// Says that it depends on more than it was derived from, so that no other hole is the same.
    #[must_use]
    pub fn unrepeatable(self) -> Self {
        self.edit(|facts| facts.identity = Identity::unique())
    }

    pub(crate) fn renamed(self, name: &str) -> Self {
        self.edit(|facts| facts.name = name.into())
    }

    /// This hole after a conversion to `target`.
    pub(super) fn converted(&self, target: &Type) -> Self {
        let ty = target.filled();
        let identity = if target.is_pinned() {
            Identity::of("convert", &[self.clone().into(), Value::null_of(target.clone())])
        } else {
            Identity::unique()
        };
        let kind = match self.kind() {
            HoleKind::Lookup(guess) => {
                guess.convert(target).map_or(HoleKind::Anything, HoleKind::Lookup)
            }
            HoleKind::Fresh if ty == Type::String || ty == Type::Unknown => HoleKind::Fresh,
            // An object may lose the attribute that was new, and "01" is the number 1.
            _ => HoleKind::Anything,
        };
        let content = if self.may_be_null() { Content::Nullable } else { Content::NotNull };
        let origins = self.origins().into();
        Self(Arc::new(Facts {
            name: self.0.name.clone(),
            identity,
            kind,
            ty,
            content,
            origins,
            bounds: None,
        }))
    }

    /// The member or element `key`. `written` is the step as the code spells it, such as `.arn`.
    pub(crate) fn step(&self, key: &Value, written: &str) -> Self {
        let ty = match (self.declared_type(), key.as_str()) {
            (Type::List(element) | Type::Map(element), _) => Type::clone(element),
            (Type::Object(types), Some(name)) => types.get(name).cloned().unwrap_or(Type::Unknown),
            _ => Type::Unknown,
        };
        let guess = self.guess().and_then(|guess| match key.as_number() {
            Some(index) => {
                let element = guess.as_elements()?.get(index.to_usize()?)?;
                Some(element.clone().marked(guess.is_sensitive()))
            }
            None => guess.get(key.as_str()?),
        });
        let written = if self.name().len() < MAX_NAME { written } else { "" };
        Self::derived("index", &[self.clone().into(), key.clone()])
            .renamed(&format!("{}{written}", self.name()))
            .of_type(ty)
            .of_kind(guess.map_or(HoleKind::Anything, HoleKind::Lookup))
    }

    /// Where it comes from, as `aws_kms_key.main.arn` or `sha256(aws_kms_key.main.arn)`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Holes with one identity hold the same value.
    pub fn identity(&self) -> Identity {
        self.0.identity
    }

    /// What it has to do with the values before the apply.
    pub fn kind(&self) -> &HoleKind {
        &self.0.kind
    }

    /// The first few of the holes that it was computed from, or itself if there are none.
    pub fn origins(&self) -> &[Self] {
        if self.0.origins.is_empty() { std::slice::from_ref(self) } else { &self.0.origins }
    }

    /// Whether it never repeats.
    pub fn is_fresh(&self) -> bool {
        matches!(self.kind(), HoleKind::Fresh)
    }

    /// Whether it is the clock or the random generator: another on each apply, yet the same request.
    pub fn is_call_without_input(&self) -> bool {
        self.is_fresh() && matches!(self.name(), "timestamp()" | "uuid()")
    }

    /// Whether its name says all there is to it.
    ///
    /// `aws_kms_key.main.arn` does, and `substr(aws_kms_key.main.arn)` leaves out the arguments.
    pub fn is_named_in_full(&self) -> bool {
        let plain = Value::from(Self::new(self.name()));
        let identity = Value::from(self.clone()).identity();
        self.is_call_without_input()
            || identity == plain.identity()
            || plain.converted(&Type::String).is_some_and(|text| identity == text.identity())
    }

    /// Whether it may turn out to be null.
    pub fn may_be_null(&self) -> bool {
        self.0.content == Content::Nullable && !self.is_fresh()
    }

    pub(crate) fn is_word(&self) -> bool {
        self.0.content == Content::Word
    }

    pub(crate) fn bounds(&self) -> Option<(f64, f64)> {
        self.0.bounds
    }

    pub(super) fn declared_type(&self) -> &Type {
        &self.0.ty
    }

    fn guess(&self) -> Option<&Value> {
        match self.kind() {
            HoleKind::Lookup(guess) => Some(guess),
            HoleKind::Anything | HoleKind::Fresh => None,
        }
    }
}
