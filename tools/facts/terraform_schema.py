"""Reads the output of `terraform providers schema -json`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from inputs import InputError, Provider
from table import (
    BLOCKS,
    OPTIONAL_COMPUTED,
    READ_ONLY,
    REQUIRED_TEXT,
    SENSITIVE,
    SET,
    USER_KEYS,
    Names,
    Resource,
)

Block = dict[str, Any]
Entries = Iterator[tuple[Names, str]]


def read(file: Path, provider: Provider) -> dict[str, Resource]:
    """The provider's managed resource types, by name."""
    try:
        schemas = json.loads(file.read_bytes())["provider_schemas"]
        (schema,) = (s for address, s in schemas.items() if address.endswith(f"/{provider.name}"))
        blocks = {name: resource["block"] for name, resource in schema["resource_schemas"].items()}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{file} does not hold the schema of {provider.address} ({error}); "
            "write it with `terraform providers schema -json`"
        ) from error
    return {
        name: Resource("legacy" if provider.flag_legacy and is_legacy(block) else "-", codes(block))
        for name, block in blocks.items()
    }


def is_legacy(block: Block) -> bool:
    """Whether the legacy SDK built this resource. It adds an optional, computed `id`."""
    identifier = block.get("attributes", {}).get("id", {})
    return _origin(identifier) == OPTIONAL_COMPUTED and not _beyond_legacy(block)


def _beyond_legacy(block: Block) -> bool:
    """Whether the schema says something that the legacy SDK has no way to say."""
    attributes = block.get("attributes", {}).values()
    if any("nested_type" in a or a["type"] == "dynamic" for a in attributes):
        return True
    for name, nested in block.get("block_types", {}).items():
        fields = nested["block"].get("attributes", {}).values()
        # Its only single block is `timeouts`, whose fields it never describes.
        if nested["nesting_mode"] == "single" and (
            name != "timeouts" or any("description" in field for field in fields)
        ):
            return True
        if _beyond_legacy(nested["block"]):
            return True
    return False


def codes(block: Block) -> dict[Names, str]:
    """Every path in a resource's schema, with its codes."""
    found: dict[Names, str] = {}
    for path, code in _block(block, ()):
        found[path] = found.get(path, "") + code
    return found


def _block(block: Block, parent: Names) -> Entries:
    for name, attribute in block.get("attributes", {}).items():
        path = (*parent, name)
        if nested := attribute.get("nested_type"):
            yield from _nested(nested["nesting_mode"], nested, path)
        else:
            yield from _type(attribute["type"], path)
        yield path, _origin(attribute) + (SENSITIVE if attribute.get("sensitive") else "")
    for name, nested in block.get("block_types", {}).items():
        yield from _nested(nested["nesting_mode"], nested["block"], (*parent, name))


def _origin(attribute: Block) -> str:
    if attribute.get("required") and attribute.get("type") == "string":
        return REQUIRED_TEXT
    if not attribute.get("computed"):
        return ""
    if not attribute.get("optional"):
        return READ_ONLY
    match attribute.get("type"):
        case ["list" | "set", ["object", _]]:
            return OPTIONAL_COMPUTED + BLOCKS
    return OPTIONAL_COMPUTED


def _nested(mode: str, block: Block, path: Names) -> Entries:
    yield path, SET if mode == "set" else ""
    yield from _block(block, (*path, "*") if mode == "map" else path)


def _type(kind: object, path: Names) -> Entries:
    match kind:
        case "dynamic":
            yield path, USER_KEYS
        case ["object", dict(fields)]:
            yield path, ""
            for name, field in fields.items():
                yield from _type(field, (*path, name))
        case ["map", ["object", _] as element]:
            yield path, ""
            yield from _type(element, (*path, "*"))
        case ["map", element]:
            yield path, USER_KEYS
            yield from _type(element, (*path, "*"))
        case [("list" | "set") as collection, element]:
            yield path, SET if collection == "set" else ""
            # A list in a list has no name of its own, and its codes are not the outer one's.
            if not (isinstance(element, list) and element[0] in ("list", "set")):
                yield from _type(element, path)
        case _:
            yield path, ""
