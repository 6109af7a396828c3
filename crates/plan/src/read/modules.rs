//! The `configuration` key.

use std::io::Read;

use super::document::Draft;
use super::window::Window;
use crate::configuration::{body, members, strings};
use crate::{
    Argument, Body, Call, Data, Error, Expression, Map, Module, Output, Resource, Value, Variable,
};

impl Draft {
    pub(super) fn configuration(&mut self, window: &mut Window<impl Read>) -> Result<(), Error> {
        window.members(|window, key| match key {
            "provider_config" => window.members(|window, name| {
                let settings = body(take(&mut members(window.value()?), "expressions"));
                self.secrets.add_named_constants(&settings);
                self.plan.providers.insert(name.to_owned(), settings);
                Ok(())
            }),
            "root_module" => self.module(window).map(|root| self.plan.configuration = Some(root)),
            _ => window.skip(),
        })
    }

    fn module(&mut self, window: &mut Window<impl Read>) -> Result<Module, Error> {
        let mut module = Module::default();
        window.members(|window, key| match key {
            "resources" => window.elements(|window| {
                module.resources.push(resource(members(window.value()?)));
                Ok(())
            }),
            "module_calls" => window.members(|window, name| {
                module.calls.insert(name.to_owned(), self.call(window)?);
                Ok(())
            }),
            "outputs" => window.members(|window, name| {
                module.outputs.insert(name.to_owned(), output(members(window.value()?)));
                Ok(())
            }),
            "variables" => window.members(|window, name| {
                let mut block = members(window.value()?);
                let sensitive = is_sensitive(&block);
                self.secrets.add_variable(name, &take(&mut block, "default"), sensitive);
                module.variables.insert(name.to_owned(), Variable { sensitive });
                Ok(())
            }),
            _ => window.skip(),
        })?;
        module.resources.sort_by(|a, b| a.address.cmp(&b.address));
        Ok(module)
    }

    fn call(&mut self, window: &mut Window<impl Read>) -> Result<Call, Error> {
        let (mut module, mut block) = (Module::default(), Vec::new());
        window.members(|window, key| {
            match key {
                "module" => module = self.module(window)?,
                _ => block.push((key.to_owned(), window.value()?)),
            }
            Ok(())
        })?;
        let mut block = Map::from(block);
        let source = take(&mut block, "source").as_str().unwrap_or_default().to_owned();
        let Resource { arguments, count, for_each, depends_on, .. } = resource(block);
        for (name, argument) in &arguments {
            if let Argument::Expression(Expression::Constant(value)) = argument {
                let sensitive = module.variables.get(name).is_some_and(|block| block.sensitive);
                self.secrets.add_variable(name, value, sensitive);
            }
        }
        Ok(Call { source, arguments, count, for_each, depends_on, module })
    }
}

fn resource(mut block: Map) -> Resource {
    Resource {
        address: take(&mut block, "address").as_str().unwrap_or_default().to_owned(),
        arguments: body(take(&mut block, "expressions")),
        count: block.remove("count_expression").map(Expression::from_value),
        for_each: block.remove("for_each_expression").map(Expression::from_value),
        depends_on: strings(take(&mut block, "depends_on")),
        provider: take(&mut block, "provider_config_key").as_str().unwrap_or_default().to_owned(),
        provisioners: take(&mut block, "provisioners").children().map(provisioner).collect(),
    }
}

fn provisioner(block: &Value) -> (String, Body) {
    let kind = block.get("type").and_then(Value::as_str).unwrap_or_default();
    (kind.to_owned(), body(block.get("expressions").cloned().unwrap_or_default()))
}

fn output(mut block: Map) -> Output {
    Output {
        sensitive: is_sensitive(&block),
        expression: Expression::from_value(take(&mut block, "expression")),
        depends_on: strings(take(&mut block, "depends_on")),
    }
}

fn is_sensitive(block: &Map) -> bool {
    block.get("sensitive").is_some_and(|flag| flag.data == Data::Bool(true))
}

fn take(block: &mut Map, key: &str) -> Value {
    block.remove(key).unwrap_or_default()
}
