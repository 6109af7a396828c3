"""Compares the facts in `rules/computed` with what the real providers compute against moto."""

import json
import re
import zipfile
from pathlib import Path
from typing import Any

from toolbox import REPOSITORY, LabError
from workspace import Workspace, changes

# By address and attribute: `{"value": ...}`, `{"document": ...}`, "fresh" or "hole".
Forecasts = dict[tuple[str, str], Any]

# The first shows the account. The others wait for the apply.
READS = """
data "aws_caller_identity" "early" {}
data "aws_caller_identity" "late" { depends_on = [aws_vpc.a] }
data "aws_partition" "late" { depends_on = [aws_vpc.a] }
data "aws_region" "late" { depends_on = [aws_vpc.a] }
data "aws_arn" "late" { arn = aws_cloudwatch_log_group.a.arn }
data "aws_service_principal" "late" {
  service_name = "logs"
  depends_on   = [aws_vpc.a]
}
resource "terraform_data" "a" {}
"""


def forecasts(lab: Workspace, plan: str) -> Forecasts:
    program = lab.tfsift.parent / "examples" / "forecast"
    if not program.exists():
        raise LabError(f"{program} is missing; run `cargo build --workspace --examples`")
    lines = map(json.loads, lab.execute(program, stdin=plan).stdout.splitlines())
    return {(address, name): answer for address, name, answer in lines}


def read_while_planning(plan: str) -> dict[str, dict[str, Any]]:
    objects = json.loads(plan)["prior_state"]["values"]["root_module"]["resources"]
    return {entry["address"]: entry["values"] for entry in objects}


def type_of(address: str) -> str:
    return address.rsplit(".", 1)[0]


def claimed_types() -> set[str]:
    """The first type of each section that gives `apply` as a source."""
    files = (REPOSITORY / "rules" / "computed").glob("*.facts")
    text = "".join(path.read_text() for path in files)
    return set(re.findall(r"^\[([\w.]+).*\nsource: .*apply", text, re.MULTILINE))


def contradictions(answers: Forecasts, state: dict[str, dict[str, Any]]) -> list[str]:
    found = []
    for (address, name), answer in answers.items():
        applied = state[address][name]
        if answer == "fresh":
            is_wrong = applied in (None, "")
        elif name == "tags_all":
            is_wrong = answer != "hole" and answer["value"] != (applied or {})
        else:
            is_wrong = answer != "hole" and answer != {"value": applied}
        if is_wrong:
            found.append(f"{address}.{name}: forecast {answer!r}, applied {applied!r}")
    return found


def aws_computed(lab: Workspace) -> None:
    """Forecasts the creation of every object, applies it, and forecasts its replacement."""
    lab.write("main.tf", Path(__file__).with_suffix(".tf").read_text() + READS)
    with zipfile.ZipFile(lab.folder / "code.zip", "w") as code:
        code.writestr("main.py", "")
    creation = lab.plan()
    lab.run("apply", "-parallelism=40", "tfplan")
    resources = [address for address in changes(creation) if not address.startswith("data.")]
    replacement = lab.plan("-refresh=false", *(f"-replace={address}" for address in resources))
    state = {}
    for entry in json.loads(lab.read("terraform.tfstate"))["resources"]:
        prefix = "data." if entry["mode"] == "data" else ""
        state[f"{prefix}{entry['type']}.{entry['name']}"] = entry["instances"][0]["attributes"]
    created, replaced = forecasts(lab, creation), forecasts(lab, replacement)
    # Nothing was edited, so a new object that is known at all is the same as the applied one.
    problems = contradictions(created, state) + contradictions(replaced, state)
    answered = {
        type_of(address)
        for (address, name), answer in [*created.items(), *replaced.items()]
        if answer != "hole" and name != "tags_all"
    }
    problems += [f"no fact about {name} was checked" for name in claimed_types() - answered]
    if problems:
        raise LabError("\n".join(sorted(set(problems))))
