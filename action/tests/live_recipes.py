"""The recipes in docs/workflows, with the Terraform that TERRAFORM names. tools/live runs this."""

import os
import shutil
import subprocess
import unittest

from job import ROOT, TFSIFT, Job
from server import TOKEN
from workflow import Files, Workflow, manual_block

CODE = """
terraform {
  backend "local" {
    path = "STATE"
  }
}

resource "terraform_data" "service" {
  input = { desired_count = 2, image = "app:1" }
}

resource "terraform_data" "network" {
  input = { zones = ["a", "b"], size = "small" }
}

resource "terraform_data" "database" {
  input = sensitive("CANARY-first")
}
"""
FACT = """
[[fact]]
type = "terraform_data"
path = "input.zones"
is = "unordered"
evidence = "The zones are a set."
"""

Edit = tuple[str, str]
SCALE = ("desired_count = 2", "desired_count = 5")
RELEASE = ("app:1", "app:2")
RESIZE = ("small", "large")
REORDER = ('"a", "b"', '"b", "a"')
ROTATE = ("CANARY-first", "CANARY-second")
# Terraform fails while it plans, and still writes the plan's file.
BREAK = (
    'resource "terraform_data" "network" {',
    """resource "terraform_data" "network" {
      lifecycle {
        precondition {
          condition     = terraform.workspace == "none"
          error_message = "Broken."
        }
      }""",
)


class Recipes(Job):
    """`CODE` is applied."""

    def setUp(self) -> None:
        """Installs what a hosted runner has, with a `gh` that only notes its arguments."""
        super().setUp()
        (self.bin / "tfsift").symlink_to(TFSIFT)
        (self.bin / "terraform").symlink_to(os.environ["TERRAFORM"])
        (self.bin / "openssl").symlink_to(shutil.which("openssl") or "openssl is needed")
        (self.bin / "gh").write_text('#!/bin/sh\necho "gh $*"\n')
        (self.bin / "gh").chmod(0o755)
        self.runner.environment |= {"CHECKPOINT_DISABLE": "1", "HOME": str(self.home)}
        self.state, self.settings = self.home / "state.json", FACT
        self.apply()

    def commit(self, *edits: Edit) -> Files:
        """The repository's files after these edits."""
        code = CODE.replace("STATE", str(self.state))
        for old, new in edits:
            self.assertIn(old, code)
            code = code.replace(old, new)
        return {"infra/main.tf": code, ".tfsift.toml": self.settings}

    def apply(self, *edits: Edit) -> None:
        """Applies from outside any workflow."""
        (self.home / "main.tf").write_text(self.commit(*edits)["infra/main.tf"])
        script = "[ -d .terraform ] || terraform init; terraform apply -auto-approve"
        variables = self.runner.environment
        subprocess.run(
            ["bash", "-ec", script], cwd=self.home, env=variables, capture_output=True, check=True
        )

    def start(self, name: str, head: Files, base: Files | None = None) -> Workflow:
        """A run for Dependabot's pull request if there is a `base`, and else for a push."""
        self.set_event({"pull_request": {"number": 7}} if base else {"ref": "refs/heads/main"})
        values = {
            "github.event.pull_request.number": "7",
            "github.event.pull_request.base.sha": "a1",
            "github.event.pull_request.head.sha": "b2",
            "github.event.pull_request.user.login": "dependabot[bot]",
            "github.repository": "acme/infra",
            "github.token": TOKEN,
            "secrets.PLAN_KEY": "an invented key",
        }
        return Workflow(name, self.runner, {"": head, "a1": base or {}}, values)

    def expect(self, run: Workflow, passed: list[str], *jobs: str) -> Workflow:
        """Runs `jobs`, or all. Only those in `passed` may pass, and tfsift may show no secret."""
        self.assertEqual(run.run(*jobs), passed, run.log)
        self.assertNotIn("CANARY", run.report + self.comment())
        return run

    def comment(self) -> str:
        """The comment, if there is one."""
        return "".join(comment["body"] for comment in self.github.comments)

    def test_review_against_the_main_branch(self) -> None:
        unapplied = self.commit(RESIZE)
        self.expect(self.start("review", self.commit(RESIZE, RELEASE), unapplied), ["review"])
        self.assertIn("1 new, 0 changed, 0 unproven, 1 the same", self.comment())
        self.assertIn("app:2", self.comment())
        self.assertNotIn("large", self.comment())

        self.expect(self.start("review", self.commit(), self.commit(BREAK)), ["review"])
        self.assertIn("🟢", self.comment())
        self.assertIn("2 gone", self.comment())
        self.assertEqual(self.github.labels, {"tfsift: no changes"})

        self.expect(self.start("review", self.commit(BREAK), self.commit()), [])
        self.assertIn("🔴", self.comment())
        self.assertEqual(self.github.labels, set())

    def test_apply_only_what_was_approved(self) -> None:
        head = self.commit(RELEASE, ROTATE)
        run = self.expect(self.start("apply", head), ["plan"], "plan")
        self.assertNotIn(b"CANARY", run.artifacts["approved"].read_bytes())

        # While it waits for approval, someone scales the service, which the plan would undo.
        self.apply(SCALE)
        self.expect(run, ["plan"], "apply")
        self.assertIn("fail-on forbids", run.log)
        self.assertNotIn("app:2", self.state.read_text())

        # What is left of that differs from the approved plan by noise alone.
        self.apply(REORDER)
        self.expect(run, ["plan", "apply"], "apply")
        self.assertIn("app:2", self.state.read_text())

        self.expect(self.start("apply", self.commit(BREAK)), [])

    def test_drift_with_expected_changes(self) -> None:
        expected = manual_block(ROOT, "[[expect]]").replace("aws_ecs_service", "terraform_data")
        self.settings += expected.replace("desired_count", "input.desired_count")
        self.apply(SCALE, REORDER)
        run = self.expect(self.start("drift", self.commit()), ["drift"])
        self.assertIn("Autoscaling sets it", run.report)
        run = self.expect(self.start("drift", self.commit(RELEASE)), [])
        self.assertIn("fail-on forbids", run.log)
        self.expect(self.start("drift", self.commit(BREAK)), [])

    def test_merge_a_harmless_bump(self) -> None:
        base = self.commit()
        run = self.expect(self.start("bump", self.commit(REORDER), base), ["plan", "merge"])
        self.assertIn("gh pr merge 7 --squash --match-head-commit b2", run.log)
        self.assertEqual(self.comment(), "")
        self.expect(self.start("bump", self.commit(REORDER, ROTATE), base), [])
        self.assertIn("terraform_data.database", self.comment())
        self.expect(self.start("bump", self.commit(BREAK), base), [])
        self.assertIn("🔴", self.comment())

        by_a_person = self.start("bump", base, base)
        by_a_person.values["github.event.pull_request.user.login"] = "someone"
        self.expect(by_a_person, [])


if __name__ == "__main__":
    unittest.main()
