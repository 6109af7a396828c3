"""Writes the tables in rules/generated from pinned provider and CloudFormation schemas."""

import argparse
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import api_docs
import awscc
import cloudformation
import findings
import inputs
import table
import terraform_schema

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CLOUDFORMATION = f"CloudFormation schemas in cfn-lint {inputs.CFN_LINT}"
IMPORTED = (
    "comparators and schemas of hashicorp/aws 6.46.0, azurerm 4.74.0, google 7.33.0, "
    "kubernetes 3.1.0 and awscc 1.97.0 (tools/facts/sources/SOURCE.md)"
)


def build(schemas: Path | None, cache: Path) -> dict[str, str]:
    """The text of every table, by its path in the output folder."""
    tables = {}
    resources: dict[str, table.Resource] = {}
    for provider in inputs.PROVIDERS:
        name = provider.name
        file = schemas / f"{name}.json" if schemas else inputs.provider_schema(provider, cache)
        types = terraform_schema.read(file, provider)
        source = f"{provider.address} {provider.version} schema"
        tables[f"schemas/{name}.tsv"] = _schema_table(source, types)
        resources |= types

    lists = findings.read(HERE / "sources/lists.tsv")
    imported: dict[tuple[str, str], set[str]] = {}
    for finding in lists:
        imported.setdefault((finding.type, finding.path), set()).add(finding.fact)
    docs_allow = partial(api_docs.order_is_unmentioned, inputs.api_models(cache))
    found = lists + findings.read(HERE / "sources/strings.tsv")
    types = {}
    for kind in cloudformation.read(inputs.cloudformation_schemas(cache)):
        types[kind.terraform_name] = awscc.resource(kind, imported)
        found += awscc.list_order(kind, imported, docs_allow)
    tables["schemas/awscc.tsv"] = _schema_table(CLOUDFORMATION, types)

    corrections = findings.read_corrections(HERE / "sources/corrections.tsv")
    tables["attributes.tsv"] = table.render(
        (IMPORTED, CLOUDFORMATION, f"API documentation in botocore {inputs.BOTOCORE}"),
        findings.attribute_rows(found, corrections, resources),
    )
    return tables


def _schema_table(source: str, types: Mapping[str, table.Resource]) -> str:
    text = table.render([source], (table.schema_row(*item) for item in types.items()))
    # A provider that is this far into the move writes its new types on the framework.
    on_framework = sum(resource.flags == "-" for resource in types.values())
    if on_framework * 10 > len(types):
        return text.replace("\n", "\n# unlisted: framework\n", 1)
    return text


def stale(tables: Mapping[str, str], folder: Path) -> list[str]:
    """The tables in the folder that are missing, different or no longer generated."""
    on_disk = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.tsv")}
    wanted = {name: text.encode() for name, text in tables.items()}
    return sorted(name for name in on_disk | wanted if on_disk.get(name) != wanted.get(name))


def write(tables: Mapping[str, str], folder: Path) -> None:
    for name in stale(tables, folder):
        file = folder / name
        if name in tables:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(tables[name].encode())
        else:
            file.unlink()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if stale")
    parser.add_argument(
        "--schemas",
        type=Path,
        metavar="DIR",
        help="read the pinned providers' schemas from DIR/NAME.json instead of installing them",
    )
    parser.add_argument(
        "--cache",
        type=Path,
        metavar="DIR",
        default=ROOT / ".tools/facts",
        help="where inputs are installed (default: .tools/facts)",
    )
    options = parser.parse_args()
    folder = ROOT / "rules/generated"
    try:
        tables = build(options.schemas, options.cache.resolve())
        if not options.check:
            write(tables, folder)
    except (inputs.InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    if names := stale(tables, folder):
        print(f"stale: {', '.join(names)}\nrun: python3 tools/facts/generate.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
