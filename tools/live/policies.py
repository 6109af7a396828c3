"""Compares the forecast of `aws_iam_policy_document` with the provider, on generated documents.

Each document is in the code twice. The provider reads one copy while it plans. The other waits for
the apply, with some of its strings unknown, and is forecast.
"""

import json
import os
import random
from typing import Any

from computed import forecasts, read_while_planning
from toolbox import AWS_3_71, AWS_6, LabError
from workspace import Workspace

SEED = int(os.environ.get("TFSIFT_SEED", "1"))
DOCUMENTS = 120

PROVIDER = """
terraform {
  required_providers { aws = { source = "hashicorp/aws", version = "VERSION" } }
}
provider "aws" {
  region     = "us-east-1"
  access_key = "test"
  secret_key = "test"
  endpoints {
    ec2 = "http://127.0.0.1:5555"
    iam = "http://127.0.0.1:5555"
    sts = "http://127.0.0.1:5555"
  }
}
resource "terraform_data" "gate" { input = "" }
"""

WORDS = ["*", "s3:Get*", "s3:get*", "arn:a", "arn:a/*", "%", "&{aws:userid}", "a<b>&é", 'q"\\']
# In the copy that waits, these become an unknown that will be empty, and the other copy's name.
UNKNOWN, COPY = "@unknown@", "@copy@"


class Generator:
    def __init__(self, *, is_old: bool) -> None:
        self.random = random.Random(SEED)
        self.is_old = is_old

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def words(self, fewest: int = 1) -> list[str]:
        return self.random.choices(WORDS, k=self.random.randint(fewest, 3))

    def strings(self, words: list[Any]) -> str:
        listed = [
            UNKNOWN + word if isinstance(word, str) and self.chance(0.1) else word for word in words
        ]
        return json.dumps(listed, ensure_ascii=False)

    def sids(self, pool: str) -> list[str]:
        """None is there twice, which the provider would refuse."""
        return self.random.sample([*pool, "", ""], self.random.randint(0, 3))

    def statement(self, sid: str) -> str:
        lines = [f'sid = "{sid}"'] if sid or self.chance(0.3) else []
        if self.chance(0.4):
            lines.append(f'effect = "{self.random.choice(["Allow", "Deny"])}"')
        for name in ("actions", "not_actions", "resources", "not_resources"):
            if self.chance(0.4):
                lines.append(f"{name} = {self.strings(self.words(0))}")
        for _ in range(self.random.randint(0, 2 if self.is_old else 3)):
            block = self.random.choice(["principals", "principals", "not_principals"])
            kind = self.random.choice(["AWS", "AWS", "Service", "*"])
            names = self.strings(["*"] if self.chance(0.3) else self.words())
            lines.append(f'{block} {{\ntype = "{kind}"\nidentifiers = {names}\n}}')
        keys = [(test, key) for test in ("Bool", "Null") for key in ("k", "&{k}")]
        # aws 3.71 crashes on some repeated keys.
        pick = self.random.sample if self.is_old else self.random.choices
        for test, key in pick(keys, k=self.random.randint(0, 3)):
            extra = [self.random.choice([False, 60, ""])] if self.chance(0.2) else []
            values = self.strings([*self.words(0), *extra])
            lines.append(
                f'condition {{\ntest = "{test}"\nvariable = "{key}"\nvalues = {values}\n}}'
            )
        return "statement {\n" + "\n".join(lines) + "\n}"

    def given_statement(self, sid: str) -> dict[str, Any]:
        def some() -> str | list[str]:
            return self.random.choice(WORDS) if self.chance(0.4) else self.words(0)

        value = self.random.choice([True, 60]) if self.chance(0.1) else some()
        members = {
            "Effect": "Deny",
            self.random.choice(["Action", "action", "NotAction"]): some(),
            "Resource": some(),
            "Comment": "dropped",
            "Principal": self.random.choice(
                ["*", "arn:a", {}, {"*": ["*"]}, {"AWS": some()}, {"AWS": some(), "Service": "s"}]
            ),
            "Condition": self.random.choice([{}, {"Bool": {}}, {"Bool": {"k": value, "j": "v"}}]),
        }
        return {"Sid": sid} | {key: value for key, value in members.items() if self.chance(0.6)}

    def given_document(self, pool: str) -> str:
        header = {"Id": "given", "Version": self.random.choice(["2008-10-17", "2012-10-17"])}
        document: dict[str, Any] = {key: text for key, text in header.items() if self.chance(0.4)}
        document["Statement"] = [self.given_statement(sid) for sid in self.sids(pool)]
        text = json.dumps(document, ensure_ascii=False)
        return f"jsonencode({text})" if self.chance(0.5) else json.dumps(text, ensure_ascii=False)

    def document(self, number: int) -> str:
        def earlier() -> str:
            return f"data.aws_iam_policy_document.{COPY}{self.random.randrange(number)}.json"

        lines = [self.statement(sid) for sid in self.sids("ABC")]
        if self.chance(0.2):
            lines.append('policy_id = "own"')
        if self.chance(0.5):
            sources = [self.given_document("AB"), self.given_document("CD")]
            if number and self.chance(0.3):
                sources = [earlier()]
            if self.is_old and self.chance(0.5):
                lines.append(f"source_json = {sources.pop()}")
            lines.append(f"source_policy_documents = [{', '.join(sources)}]")
        if self.chance(0.4):
            last = earlier() if number and self.chance(0.3) else self.given_document("AAD")
            lines.append(f"override_policy_documents = [{self.given_document('BC')}, {last}]")
        if self.is_old and self.chance(0.2):
            lines.append(f"override_json = {self.given_document('AC')}")
        return "\n".join(lines)


def both_copies(number: int, body: str) -> str:
    now = body.replace(UNKNOWN, "").replace(COPY, "now")
    later = body.replace(UNKNOWN, "${terraform_data.gate.output}").replace(COPY, "later")
    header = 'data "aws_iam_policy_document"'
    return (
        f'{header} "now{number}" {{\n{now}\n}}\n'
        f'{header} "later{number}" {{\n{later}\ndepends_on = [terraform_data.gate]\n}}\n'
    )


def respelled(policy: dict[str, Any]) -> object:
    """A policy without the spellings in which older versions differ. Its order is still checked."""
    statements = policy.get("Statement") or []
    for statement in statements:
        statement.setdefault("Sid", "")
        for keys in statement.get("Condition", {}).values():
            for key, values in keys.items():
                keys[key] = sorted(values if isinstance(values, list) else [values])
        # A condition whose tests are all empty is written as `{}`, or left out.
        statement.setdefault("Condition", {})
    return policy | {"Statement": statements}


def compare(lab: Workspace, version: str, most_holes: float) -> None:
    generator = Generator(is_old=version.startswith("3."))
    documents = [both_copies(number, generator.document(number)) for number in range(DOCUMENTS)]
    lab.write("main.tf", PROVIDER.replace("VERSION", version) + "".join(documents))
    plan = lab.plan()
    read = read_while_planning(plan)
    answers = {key: answer for key, answer in forecasts(lab, plan).items() if "json" in key[1]}
    problems = []
    for (address, name), answer in answers.items():
        text = read[address.replace("later", "now")][name]
        if answer == "hole" or answer == {"value": text}:
            continue
        if "document" not in answer or respelled(answer["document"]) != respelled(json.loads(text)):
            problems.append(f"{address}.{name}: forecast {answer!r}, read {text!r}")
    holes = list(answers.values()).count("hole")
    if not answers or holes > most_holes * len(answers):
        problems.append(f"{holes} of {len(answers)} forecasts have holes")
    if problems:
        raise LabError(f"with seed {SEED}:\n" + "\n".join(problems))


def aws_policies(lab: Workspace) -> None:
    compare(lab, AWS_6.version, most_holes=0.2)


def aws_old_policies(lab: Workspace) -> None:
    compare(lab, AWS_3_71.version, most_holes=0.5)
