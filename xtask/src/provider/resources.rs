//! Finds the resource types of a provider, in each of the ways in which they are declared.

use std::collections::BTreeMap;

use super::attribute::{Attribute, attributes};
use crate::go::{Composite, Evaluator, Function, Program, Token, Unit, Value, mentions};

pub(super) struct Resource<'a> {
    /// The file that declares it, where its create and read functions are expected too.
    pub(super) file: &'a str,
    pub(super) attributes: Vec<Attribute<'a>>,
}

/// Whether a composite may give a resource its name.
pub(super) fn is_registry(composite: &Composite<'_>) -> bool {
    composite.entries.iter().any(|(_, value)| sdk_resource(value).is_some())
}

pub(super) fn find<'a>(
    provider: &str,
    program: &'a Program<'a>,
    mut evaluator: Evaluator<'a>,
) -> BTreeMap<String, Resource<'a>> {
    let prefix = format!("{provider}_");
    let mut found = BTreeMap::new();
    for unit in program.units.iter().filter(|unit| !unit.package.starts_with("vendor/")) {
        for (_, value) in unit.values() {
            // `var _ = register("acme_disk", func() *schema.Resource { ... })`.
            if let Value::Symbol(_, arguments) = evaluator.initialise(unit, value)
                && let [name, resource] = &arguments[..]
                && let Some(name) = name.text().filter(|name| name.starts_with(&prefix))
                && let Some(resource) = sdk_resource(resource)
            {
                let resource = Resource { file: &unit.file.path, attributes: attributes(resource) };
                found.insert(name.to_owned(), resource);
            }
        }
        for function in unit.functions() {
            evaluator.call(function, Vec::new());
            if function.name == "Create"
                && function.receiver.is_some()
                && let Some((name, schema)) =
                    by_methods(provider, function, program, &mut evaluator)
            {
                let name = if name.starts_with(&prefix) { name } else { format!("{prefix}{name}") };
                let resource = Resource { file: &unit.file.path, attributes: attributes(&schema) };
                found.insert(name, resource);
            }
        }
        for (name, constructor) in annotated(unit) {
            let attributes = attributes(&constructed(constructor, &mut evaluator));
            found.insert(name.to_owned(), Resource { file: &unit.file.path, attributes });
        }
        for registry in evaluator.collected.drain(..) {
            for (key, value) in &registry.entries {
                // Either `"acme_disk": resourceDisk()` or `{Name: "acme_disk", Schema: ...}`.
                let name = registry.get("Name").and_then(Value::text).unwrap_or(key);
                if let Some(resource) = sdk_resource(value).filter(|_| name.starts_with(&prefix)) {
                    let attributes = attributes(resource);
                    let file = resource.composite().map_or("", |composite| composite.file);
                    found.insert(name.to_owned(), Resource { file, attributes });
                }
            }
        }
    }
    found.retain(|_, resource| !resource.attributes.is_empty());
    found
}

/// The AWS provider names a resource in a comment on the function that makes it, as in
/// `// @SDKResource("aws_vpc", name="VPC")`.
fn annotated<'a>(unit: &'a Unit<'a>) -> impl Iterator<Item = (&'a str, Function<'a>)> {
    let marks = ["// @SDKResource(\"", "// @FrameworkResource(\""];
    let text = &unit.file.text;
    let starts = marks.into_iter().flat_map(|mark| text.match_indices(mark));
    starts.filter_map(move |(start, mark)| {
        let (name, rest) = text[start + mark.len()..].split_once('"')?;
        let (constructor, _) = rest.split_once("\nfunc ")?.1.split_once('(')?;
        Some((name, unit.functions().find(|function| function.name == constructor)?))
    })
}

/// What a constructor returns or, on the plugin framework, the schema of the type that it names.
fn constructed<'a>(constructor: Function<'a>, evaluator: &mut Evaluator<'a>) -> Value<'a> {
    let is_its_schema = |method: &Function<'_>| {
        let is_named = |receiver| mentions(constructor.body, &Token::Word(receiver));
        method.name == "Schema" && method.receiver.is_some_and(is_named)
    };
    let Some(method) = constructor.unit.functions().find(is_its_schema) else {
        let [resource, _] = evaluator.call(constructor, Vec::new());
        return resource;
    };
    let given = vec![Value::Unknown, Value::Unknown, Value::of_entries(Vec::new())];
    let [_, response] = evaluator.call(method, given);
    response.get("Schema").cloned().unwrap_or_default()
}

/// A `schema.Resource` that can be created, which a data source or a block cannot.
fn sdk_resource<'v, 'a>(value: &'v Value<'a>) -> Option<&'v Value<'a>> {
    let value = value.get("Resource").unwrap_or(value);
    let composite = value.composite().filter(|composite| composite.type_name == "Resource")?;
    composite.entries.iter().any(|(key, _)| key.starts_with("Create")).then_some(value)
}

/// The name and schema of the type that has the method `create`.
fn by_methods<'a>(
    provider: &str,
    create: Function<'a>,
    program: &'a Program<'a>,
    evaluator: &mut Evaluator<'a>,
) -> Option<(String, Value<'a>)> {
    let package = program.units.iter().filter(|unit| unit.package == create.unit.package);
    let functions = package.flat_map(Unit::functions);
    let methods: Vec<_> = functions.filter(|other| other.receiver == create.receiver).collect();
    let mut call = |name: &str| {
        let method = methods.iter().find(|method| method.name == name)?;
        let request = vec![("ProviderTypeName".to_owned(), Value::Plain(provider.into()))];
        let given = vec![Value::Unknown, Value::of_entries(request), Value::of_entries(Vec::new())];
        Some(evaluator.call(*method, given))
    };
    // The Azure providers' typed layer over the SDK.
    if let Some([name, _]) = call("ResourceType") {
        let [arguments, _] = call("Arguments")?;
        let schema = Value::of_entries(vec![("Schema".to_owned(), arguments)]);
        return Some((name.text()?.to_owned(), schema));
    }
    // The plugin framework, whose methods fill in a response.
    let ([_, metadata], [_, response]) = (call("Metadata")?, call("Schema")?);
    Some((metadata.get("TypeName")?.text()?.to_owned(), response.get("Schema")?.clone()))
}
