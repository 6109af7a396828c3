"""The schema table: one line per resource type, with the codes of its paths."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

Names = tuple[str, ...]

SET = "s"
READ_ONLY = "r"
OPTIONAL_COMPUTED = "c"
SENSITIVE = "x"
USER_KEYS = "m"
REQUIRED_TEXT = "q"
BLOCKS = "b"

LINE_BUDGET = 32_000
LONGEST_SUFFIX = 3


@dataclass(frozen=True)
class Resource:
    """A resource type, with every path of its schema: those without a code too."""

    flags: str
    codes: Mapping[Names, str]


def render(sources: Iterable[str], rows: Iterable[tuple[str, ...]]) -> str:
    """A table sorted bytewise, because tfsift searches the text in place."""
    header = [f"# source: {source}" for source in sources]
    return "\n".join([*header, *sorted("\t".join(row) for row in rows)]) + "\n"


def schema_row(name: str, resource: Resource, budget: int = LINE_BUDGET) -> tuple[str, str, str]:
    """The columns for one type. Only a type over its budget is thinned, folded, and then cut."""
    entries = _listed(resource.codes)
    if _size(entries) > budget:
        entries = _without(REQUIRED_TEXT, entries)
    if _size(entries) > budget:
        entries = _cut(_fold(entries, resource.codes), budget)
    paths = sorted(f"{'.'.join(path)}:{codes}" for path, codes in entries.items())
    return name, resource.flags, " ".join(paths)


def _listed(schema: Mapping[Names, str]) -> dict[Names, str]:
    entries = {}
    for path, codes in schema.items():
        if codes and any(READ_ONLY in schema.get(path[:end], "") for end in range(1, len(path))):
            codes = "".join(code for code in codes if code in (SET, SENSITIVE))
        if codes:
            entries[path] = codes
    return entries


def _without(code: str, entries: dict[Names, str]) -> dict[Names, str]:
    return {path: codes.replace(code, "") for path, codes in entries.items() if codes != code}


def _fold(entries: dict[Names, str], schema: Mapping[Names, str]) -> dict[Names, str]:
    """Writes `top.**.end` for the paths that it matches, where all have the same codes."""
    # Under a map, `**` would also match keys that the user chose.
    has_map = {path[0] for path, codes in schema.items() if USER_KEYS in codes or "*" in path}
    folded = dict(entries)
    for length in range(1, LONGEST_SUFFIX + 1):
        matches = defaultdict(list)
        for path in schema:
            if len(path) > length and path[0] not in has_map:
                matches[(path[0], "**", *path[-length:])].append(path)
        for pattern, paths in matches.items():
            codes = folded.get(paths[0])
            if codes and len(paths) > 1 and all(folded.get(path) == codes for path in paths):
                for path in paths:
                    del folded[path]
                folded[pattern] = codes
    return folded


def _cut(entries: dict[Names, str], budget: int) -> dict[Names, str]:
    """Drops the deepest paths. That loses proofs, but never a code that guards against harm."""
    depth = max(map(len, entries))
    while _size(entries) > budget and depth > 1:
        entries = {
            path: codes
            for path, codes in entries.items()
            if len(path) < depth or SENSITIVE in codes or USER_KEYS in codes
        }
        depth -= 1
    return entries


def _size(entries: Mapping[Names, str]) -> int:
    return sum(len(".".join(path)) + len(codes) + 2 for path, codes in entries.items())
