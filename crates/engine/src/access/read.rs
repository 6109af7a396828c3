//! The grants that one side of a change makes, as a [`Grantor`] describes them.

use tfsift_rules::access::{Grantor, Kind};

use super::grant::{Condition, Grant};
use super::object::{Object, Result};
use super::policy;
use super::term::{Term, distinct};

const UNNAMED: &str = "(unnamed)";

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) grantor: &'a Grantor,
    pub(super) resource_type: &'a str,
    pub(super) resource: usize,
    /// Whether the change has no other side, as a create and a delete have not.
    pub(super) is_only_side: bool,
    pub(super) is_forecast: bool,
}

impl Reader<'_> {
    pub(super) fn grants(self, object: Object<'_>) -> Result<Vec<Grant>> {
        let grantor = self.grantor;
        let holder = self.holder(object)?;
        let path = grantor.policy.as_ref().or(grantor.each.as_ref());
        let base = Grant {
            resource: self.resource,
            attribute: path.and_then(|path| path.split('.').next()).map(str::to_owned),
            kind: grantor.kind,
            is_forecast: self.is_forecast,
            scope: holder.as_ref().map(|holder| self.scope(holder)).unwrap_or_default(),
            ..Grant::default()
        };
        let holder = holder.map(|holder| Term::all(holder.words));
        if let Some(path) = &grantor.policy {
            let terms = [self.identity(object)?, Vec::new(), Vec::from_iter(holder)];
            return policy::grants(object, path, &Grant { terms, ..base });
        }
        if !grantor.switches.is_empty() {
            return self.blocks(object, &base, &holder.unwrap_or_default());
        }
        object.in_each(grantor.each.as_deref(), |block| {
            Ok(Vec::from_iter(self.grant(block, &base, holder.as_ref())?))
        })
    }

    /// The scope of an owner, or the keys of the identity that it is.
    pub(super) fn owned(self, object: Object<'_>) -> Result<Vec<String>> {
        Ok(match self.holder(object)? {
            Some(holder) => vec![self.scope(&holder)],
            None => self.who(object)?.into_iter().map(|term| term.key).collect(),
        })
    }

    fn scope(self, holder: &Term) -> String {
        format!("{} {}", self.grantor.family(self.resource_type), holder.key)
    }

    fn holder(self, object: Object<'_>) -> Result<Option<Term>> {
        if let Some(template) = &self.grantor.holder {
            let holder = object.fill(template)?.pop().unwrap_or_default();
            return Ok(Some(self.spelled(holder)));
        }
        let mut names = Vec::new();
        for (attribute, value) in object.resource.members() {
            let is_name = (value.as_str().is_some() && !value.is_unset()) || value.is_unknown();
            if is_name && self.grantor.is_named_by_rest(attribute) {
                names.push(object.term(value)?);
            }
        }
        if self.grantor.holder_is_all_but.is_empty() {
            return Ok(None);
        }
        // The state has `projects/p/topics/t` where the configuration has `p` and `t`.
        let keys = names.iter().flat_map(|name| name.key.rsplit('/').step_by(2)).map(Term::fixed);
        let key = Term::listing(Term::default(), &distinct(keys)).key;
        Ok(Some(Term::new(key, Term::listing(Term::default(), &names).words)))
    }

    fn spelled(self, term: Term) -> Term {
        if self.grantor.ignores_case { term.in_lower_case() } else { term }
    }

    fn read(self, terms: Vec<Term>, read: fn(Term) -> Term) -> Vec<Term> {
        distinct(terms.into_iter().map(|term| read(self.spelled(term))))
    }

    fn who(self, object: Object<'_>) -> Result<Vec<Term>> {
        Ok(self.read(object.terms(&self.grantor.who)?, Term::into_party))
    }

    /// Who carries a policy. There is nobody for a resource's policy, whose statements say who.
    fn identity(self, object: Object<'_>) -> Result<Vec<Term>> {
        let mut who = self.who(object)?;
        if who.is_empty() && !self.grantor.who.0.is_empty() {
            // Two policies without a name are not the same one.
            let key = format!("{UNNAMED} {}", self.resource);
            who.push(Term::new(key, Term::fixed(UNNAMED).words));
        }
        Ok(who)
    }

    fn grant(
        self,
        block: Object<'_>,
        base: &Grant,
        holder: Option<&Term>,
    ) -> Result<Option<Grant>> {
        let grantor = self.grantor;
        if !block.passes(&grantor.when)? {
            return Ok(None);
        }
        let (what, on) = (block.terms(&grantor.what)?, block.terms(&grantor.on)?);
        let (what, mut on) = match grantor.kind {
            Kind::Inbound | Kind::Outbound => {
                (self.read(what, Term::into_ports), self.read(on, Term::into_party))
            }
            _ => (self.read(what, Term::into_pattern), self.read(on, Term::into_pattern)),
        };
        let mut who = self.who(block)?;
        let (near, far) =
            if grantor.kind == Kind::Outbound { (&mut who, &mut on) } else { (&mut on, &mut who) };
        // At the holder's own end, `*` is all of the holder.
        if near.is_empty() || (holder.is_some() && near.iter().all(Term::is_all)) {
            *near = vec![holder.cloned().unwrap_or_default()];
        }
        if far.is_empty() {
            far.extend(grantor.default_peer.iter().map(|peer| Term::fixed(peer).into_party()));
        }
        if far.is_empty() || what.is_empty() {
            return Ok(None);
        }

        let is_deny = grantor.deny_when.as_ref().map_or(Ok(false), |test| block.passes(test))?;
        let name = grantor.name.as_ref().and_then(|name| block.block.get(name));
        let name = name.filter(|name| !name.sensitive).and_then(|name| name.as_str());
        let grant =
            Grant { name: name.map(Term::fixed), is_deny, terms: [who, what, on], ..base.clone() };
        Ok(Some(grant.with_conditions(self.conditions(block)?)))
    }

    fn conditions(self, block: Object<'_>) -> Result<Vec<Condition>> {
        let mut conditions = Vec::new();
        for (key, template) in &self.grantor.conditions {
            let values = block.fill(template)?;
            let is_void = values.iter().any(|value| value.key == "*" && !value.is_secret());
            if !values.is_empty() && !is_void {
                conditions.push(Condition::new("", key, values));
            }
        }
        Ok(conditions)
    }

    /// A block on public access denies by each switch that is on.
    fn blocks(self, object: Object<'_>, base: &Grant, holder: &Term) -> Result<Vec<Grant>> {
        let (mut on, mut off) = (Vec::new(), Vec::new());
        for switch in &self.grantor.switches {
            if object.setting(switch)? == "true" {
                on.push(Term::fixed(switch));
            } else if self.is_only_side && self.grantor.kind == Kind::DefaultBlock {
                // No old side shows the switch as on, yet it was.
                off.push(Term::fixed(&format!("{switch} = false")));
            }
        }
        let grant = |(is_deny, switches): (bool, Vec<Term>)| {
            let everyone = vec![Term::fixed("*").into_party()];
            let terms = [everyone, distinct(switches), vec![holder.clone()]];
            Grant { is_deny, terms, ..base.clone() }
        };
        let sets = [(true, on), (false, off)].into_iter().filter(|(_, set)| !set.is_empty());
        Ok(sets.map(grant).collect())
    }
}
