//! ConExp's `.cex` files.

use std::collections::HashMap;

use anyhow::{Context as _, Result, anyhow, bail};
use fca::Context;
use roxmltree::{Document, Node};

use super::findings::Findings;

/// Reads the first context of the file.
pub(super) fn read(text: &str, findings: &mut Findings) -> Result<Context> {
    let document = Document::parse(text).context("this is not the XML of a .cex file")?;
    let line = |node: Node<'_, '_>| document.text_pos_at(node.range().start).row;
    let contexts = Vec::from_iter(within(document.root_element(), "Contexts", "Context"));
    let Some(&context) = contexts.first() else {
        bail!("there is no <Context> in <Contexts>, as a .cex file has");
    };
    if contexts.len() > 1 {
        findings.add("context", format!("the first of {}", contexts.len()));
    }
    if let Some(kind) = context.attribute("Type").filter(|&kind| kind != "Binary") {
        bail!(
            "line {}: expected a context of the type `Binary`, found `{kind}`",
            line(context)
        );
    }

    let attributes = Vec::from_iter(within(context, "Attributes", "Attribute"));
    let mut indices = HashMap::new();
    for (index, &attribute) in attributes.iter().enumerate() {
        let identifier = attribute.attribute("Identifier");
        if identifier.is_none() || indices.insert(identifier, index).is_some() {
            bail!(
                "line {}: the attribute needs an `Identifier` of its own",
                line(attribute)
            );
        }
    }
    let objects = Vec::from_iter(within(context, "Objects", "Object"));
    let index = |cross: Node<'_, '_>| {
        let identifier = cross.attribute("AttributeIdentifier");
        indices.get(&identifier).copied().ok_or_else(|| {
            let identifier = identifier.unwrap_or_default();
            anyhow!(
                "line {}: no attribute has the identifier `{identifier}`",
                line(cross)
            )
        })
    };
    let row = |&object| {
        within(object, "Intent", "HasAttribute")
            .map(index)
            .collect()
    };
    let rows = objects
        .iter()
        .map(row)
        .collect::<Result<Vec<Vec<usize>>>>()?;
    Ok(Context::new(
        objects.iter().map(name),
        attributes.iter().map(name),
        rows,
    )?)
}

/// The elements called `item` in the children called `list`.
fn within<'a, 'x>(
    node: Node<'a, 'x>,
    list: &str,
    item: &str,
) -> impl Iterator<Item = Node<'a, 'x>> {
    let lists = node
        .children()
        .filter(move |child| child.has_tag_name(list));
    lists
        .flat_map(|list| list.children())
        .filter(move |child| child.has_tag_name(item))
}

fn name<'a>(node: &Node<'a, '_>) -> &'a str {
    let name = node.children().find(|child| child.has_tag_name("Name"));
    name.and_then(|name| name.text()).unwrap_or_default().trim()
}
