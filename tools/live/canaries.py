"""Checks that tfsift prints no value that `terraform show` keeps to itself.

Each string in the code is a canary: a word that occurs nowhere else, and that does not look like
a secret. So only what tfsift knows of Terraform's own text can keep it out of a report.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import cloud
from toolbox import LabError
from workspace import Workspace

FORMATS = ["text", "json", "markdown", "html", "sarif", "github", "gitlab"]

# In `canary_code`, `@stays` is the same before and after the edit, and `@@changes` is not.
_PLACEHOLDER = re.compile(r"(@@?)([a-z]+)")
_CANARY = re.compile(r"cnry[a-z]+?q")

# The exceptions. A canary whose name starts with `key` names an element, as a `name` or a `Sid`
# does. One that starts with `code` is no secret, and stands on a line that a finding may quote.
_MAY_BE_PRINTED = ("cnrykey", "cnrycode")


def with_canaries(version: str, *files: str) -> str:
    """The code of those files in `canary_code`, as it is in the `old` or the `new` version."""

    def canary(placeholder: re.Match[str]) -> str:
        signs, name = placeholder.groups()
        return f"cnry{name}{version if signs == '@@' else ''}q"

    folder = Path(__file__).with_name("canary_code")
    code = "\n".join((folder / f"{name}.tf.in").read_text() for name in files)
    return _PLACEHOLDER.sub(canary, code)


def printed(lab: Workspace, plan: str) -> Iterator[tuple[str, str]]:
    """Each way to run tfsift on the plan, with all that it prints."""
    report = lab.report(stdin=plan)
    entries = [*report["resources"], *report["outputs"], *report["drift"]]
    commands = [["--format", name] for name in FORMATS] + [["fix"]]
    commands += [["explain", address] for address in sorted({e["address"] for e in entries})]
    for command in commands:
        result = lab.execute(lab.tfsift, *command, "-", exits=(0, 1), stdin=plan)
        yield " ".join(command), result.stdout + result.stderr


def expect_no_more_than_terraform(lab: Workspace, *, shown: str, hidden: list[str]) -> None:
    """Without `shown` and `hidden`, a silent tfsift or a talkative Terraform would pass."""
    plan = lab.plan()
    ceiling = set(_CANARY.findall(lab.show("tfplan")))
    for canary in hidden:
        if canary in ceiling or canary not in plan + lab.read("main.tf"):
            raise LabError(f"{canary} should be in the input, and not in Terraform's text")

    leaks: dict[str, list[str]] = {}
    for command, text in printed(lab, plan):
        if command == "--format text" and shown not in text:
            raise LabError(f"tfsift does not show {shown}:\n{text}")
        for canary in set(_CANARY.findall(text)) - ceiling:
            if not canary.startswith(_MAY_BE_PRINTED):
                leaks.setdefault(canary, []).append(command)
    if leaks:
        listed = json.dumps(leaks, indent=2, sort_keys=True)
        raise LabError(f"tfsift prints what `terraform show` does not:\n{listed}")


def canaries(lab: Workspace) -> None:
    """Unchanged members, marked elements, documents, and literals that are only hashed."""
    lab.write("main.tf", with_canaries("old", "builtin"))
    lab.apply()
    lab.write("main.tf", with_canaries("new", "builtin"))
    hidden = ["cnryenvironmentq", "cnryhashednewq", "cnryfirstoldq", "cnryuntouchedq"]
    expect_no_more_than_terraform(lab, shown="cnryoutputnewq", hidden=hidden)


def canaries_in_a_deferred_read(lab: Workspace) -> None:
    lab.write("main.tf", with_canaries("new", "builtin", "deferred_read"))
    hidden = ["cnryreadmarkednewq", "cnryreadhashednewq", "cnryreadlaternewq"]
    expect_no_more_than_terraform(lab, shown="cnryreadplainnewq", hidden=hidden)


def canaries_that_come_and_go(lab: Workspace) -> None:
    """The values of objects that are created, destroyed and forgotten."""
    lab.write("main.tf", with_canaries("old", "comings_and_goings", "forgotten"))
    lab.apply()
    lab.write("main.tf", with_canaries("new", "comings_and_goings", "forgetting"))
    hidden = ["cnryownoldq", "cnryamongnewq", "cnrymapkeyoldq", "cnryleafnewq", "cnryhashednewq"]
    expect_no_more_than_terraform(lab, shown="cnryplainnewq", hidden=hidden)


def aws_canaries(lab: Workspace) -> None:
    """Also drift under `ignore_changes`, which Terraform does not show."""
    lab.write("main.tf", with_canaries("old", "aws", "aws_comings_and_goings"))
    lab.apply()
    outside = {"Name": "outside", "Value": "cnryvaluedriftq", "Description": "cnrydriftq"}
    cloud.call("ssm", "AmazonSSM.PutParameter", Overwrite=True, Type="String", **outside)
    tagged = {"ResourceType": "Parameter", "ResourceId": "outside"}
    tags = [{"Key": "Holder", "Value": "cnrytagdriftq"}]
    cloud.call("ssm", "AmazonSSM.AddTagsToResource", Tags=tags, **tagged)
    lab.write("main.tf", with_canaries("new", "aws", "aws_comings_and_goings"))
    hidden = ["cnrydriftq", "cnrytagdriftq", "cnryenvironmentq", "cnryhashednewq"]
    hidden += ["cnrysecureoldq", "cnrysecurenewq", "cnrymarkedruleoldq", "cnrymarkedrulenewq"]
    expect_no_more_than_terraform(lab, shown="cnrytagnewq", hidden=hidden)
