"""Compares the evaluator in `crates/code` with `terraform console`, on generated expressions."""

import base64
import json
import os
import re
from collections import Counter
from typing import Any

from grammar import FILES, Grammar
from toolbox import LabError
from workspace import Workspace

SEED = int(os.environ.get("TFSIFT_SEED", "1"))
ROUNDS = int(os.environ.get("TFSIFT_ROUNDS", "15"))
# An evaluator that gave up on everything would never disagree.
MOST_HOLES = 0.12

# Each case is `[value]`, or `[]` after an error. Each answer is a line of its own, so that one
# which Terraform takes for unknown does not hide the others.
ANSWERS = """
locals {
  answers = [for case in local.cases : base64encode(nonsensitive(sensitive(jsonencode([
    for value in case : {
      json            = try(jsonencode(value), null)
      sensitive       = issensitive(value)
      holds_sensitive = try(issensitive(jsonencode(value)), false)
    }
  ]))))]
  types = [for case in local.cases : { _case_ = case }]
}
"""

Question = dict[str, str]


def expressions(lab: Workspace) -> None:
    """Each value, type and error must be Terraform's, and no mark may be missing."""
    for name, text in FILES.items():
        lab.write(name, text)
    grammar = Grammar(SEED)
    questions = [{"expression": text} for text in dict.fromkeys(grammar.expressions(ROUNDS))]
    questions += [{"expression": text, "type": ty} for ty, text in grammar.variables(ROUNDS)]
    cases = [
        (question, ours)
        for question, ours in zip(questions, ask_tfsift(lab, questions), strict=True)
        if "type" not in question or is_accepted(ours)
    ]
    answers = ask_console(lab, [question for question, _ in cases])
    tally: Counter[str] = Counter()
    wrong = []
    for (question, ours), theirs in zip(cases, answers, strict=True):
        verdict = judge(ours, theirs)
        tally[verdict] += 1
        if verdict == "disagree":
            wrong.append(f"{' as '.join(question.values())}\n  ours:   {ours}\n  theirs: {theirs}")
    print(f"       {len(cases)} expressions: {dict(sorted(tally.items()))}", flush=True)
    if wrong:
        raise LabError("\n".join(sorted(wrong, key=len)[:30]))
    if tally["holes"] > MOST_HOLES * len(cases):
        raise LabError(f"more than {MOST_HOLES:.0%} of the expressions gave a hole")


def is_accepted(ours: Any) -> bool:
    """`try` cannot catch what a variable refuses, which it may for a type that is not known."""
    if not isinstance(ours, dict) or ours["may_fail"]:
        return False
    return ours["json"] != "[]" and "null" not in json.dumps(ours["type"])


def ask_tfsift(lab: Workspace, questions: list[Question]) -> list[Any]:
    program = lab.tfsift.parent / "examples" / "evaluate"
    if not program.exists():
        raise LabError(f"{program} is missing; run `cargo build --workspace --examples`")
    lines = "".join(json.dumps(question) + "\n" for question in questions)
    return [json.loads(line) for line in lab.execute(program, stdin=lines).stdout.split("\n")[:-1]]


def ask_console(lab: Workspace, questions: list[Question]) -> list[Any]:
    cases, arguments, variables = [], [], []
    for number, question in enumerate(questions):
        if "type" in question:
            name = f"v{number}"
            arguments.append(f"{name} = {question['expression']}\n")
            variables.append(f'variable "{name}" {{ type = {question["type"]} }}\n')
            variables.append(f'output "{name}" {{ value = [var.{name}] }}\n')
            cases.append(f"module.typed.{name},\n")
        else:
            cases.append(f"try([{question['expression']}], []),\n")
    lab.write("typed/main.tf", "".join(variables))
    lab.write("module.tf", f'module "typed" {{\nsource = "./typed"\n{"".join(arguments)}}}\n')
    lab.write("main.tf", f"locals {{\ncases = [\n{''.join(cases)}]\n}}\n{ANSWERS}")
    lab.init()

    def console(line: str) -> str:
        return lab.execute(lab.terraform.path, "console", stdin=line + "\n").stdout

    lines = re.findall(r'^  (?:"(.*)"|.*known after apply.*),$', console("local.answers"), re.M)
    types = squeezed(console("type(local.types)")).split("_case_:")[1:]
    return [read_answer(line, ty) for line, ty in zip(lines, types, strict=True)]


def read_answer(line: str, ty: str) -> Any:
    if not line:
        return "hole"
    values = json.loads(base64.b64decode(line))
    return values[0] | {"type": ty} if values else "error"


def squeezed(text: str) -> str:
    return re.sub(r"[\s,]", "", text)


def type_pattern(ty: Any) -> str:
    """Matches what the console prints for a type, once that is squeezed."""
    match ty:
        case None:
            return ".*"
        case ["tuple", elements]:
            return r"tuple\(\[" + "".join(map(type_pattern, elements)) + r"\]\)"
        case ["object", attributes]:
            names = (re.escape(squeezed(name)) for name in attributes)
            inside = map("{}:{}".format, names, map(type_pattern, attributes.values()))
            return r"object\(\{" + "".join(inside) + r"\}\)"
        case [collection, element]:
            return rf"{collection}\({type_pattern(element)}\)"
    return str(ty)


def judge(ours: Any, theirs: Any) -> str:
    if ours == "hole":
        return "holes"
    if theirs == "hole":
        return "unknown to the console"
    if ours == theirs == "error":
        return "same errors"
    if not isinstance(ours, dict):
        return "disagree"
    if theirs == "error":
        return "values where the apply fails" if ours["may_fail"] else "disagree"
    is_marked_enough = all(ours[mark] >= theirs[mark] for mark in ("sensitive", "holds_sensitive"))
    is_typed_alike = re.match(type_pattern(["tuple", [ours["type"]]]), theirs["type"])
    is_same = ours["json"] == theirs["json"] and is_typed_alike and is_marked_enough
    return "same values" if is_same else "disagree"
