"""Runs the jobs of a recipe in docs/workflows, as far as the recipes need.

Anything that it does not model is an error, so that a test cannot pass by skipping it.
"""

import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from runner import STEP_KEYS, Context, Runner

JOB_KEYS = {"if", "needs", "runs-on", "permissions", "environment", "steps"}
EVEN_AFTER_A_FAILURE = "${{ !cancelled() }}"

Files = dict[str, str]


def manual_block(root: Path, start: str) -> str:
    """The fenced block of docs/ci.md that opens with `start`."""
    blocks: list[str] = re.findall(r"(?ms)^```\w+\n(.*?)^```", (root / "docs/ci.md").read_text())
    [block] = (block for block in blocks if block.startswith(start))
    return block


@dataclass
class Workflow:
    """One run of a recipe."""

    name: str
    runner: Runner
    # The files of each commit. A checkout without a `ref` takes those under "".
    commits: dict[str, Files]
    # What expressions can name, such as `secrets.PLAN_KEY`.
    values: dict[str, str]
    passed: list[str] = field(default_factory=list)
    artifacts: dict[str, Path] = field(default_factory=dict)
    log: str = ""
    # What tfsift wrote to the log and to the summary.
    report: str = ""

    def run(self, *jobs: str) -> list[str]:
        """Runs these jobs, or all, and returns those that have passed so far."""
        recipe = (self.runner.action / f"docs/workflows/{self.name}.yml").read_text()
        # Every scalar stays text, as an action's inputs are.
        for name, job in yaml.load(recipe, yaml.BaseLoader)["jobs"].items():
            assert job.keys() <= JOB_KEYS
            is_ready = "needs" not in job or job["needs"] in self.passed
            is_wanted = (not jobs or name in jobs) and Context(self.values).holds(job.get("if"))
            if is_ready and is_wanted and self._job(job["steps"]):
                self.passed.append(name)
        return self.passed

    def _job(self, steps: list[dict[str, Any]]) -> bool:
        workspace = Path(tempfile.mkdtemp(dir=self.runner.workspace))
        context, is_passing = Context(self.values), True
        for step in steps:
            assert step.keys() <= STEP_KEYS | {"working-directory"}
            assert step.get("if", EVEN_AFTER_A_FAILURE) == EVEN_AFTER_A_FAILURE
            outputs = context.steps[step.get("id", "")] = {}
            if is_passing or "if" in step:
                if "uses" in step:
                    status = self._use(step["uses"], context.fill_all(step["with"]), workspace)
                else:
                    status = self._shell(step, context, workspace, outputs)
                is_passing &= status == 0 or step.get("continue-on-error") == "true"
        return is_passing

    def _shell(
        self, step: dict[str, Any], context: Context, workspace: Path, outputs: dict[str, str]
    ) -> int:
        assert "${{" not in step["run"], "an expression in a script is code"
        with tempfile.NamedTemporaryFile("r") as output:
            variables = context.fill_all(step.get("env", {})) | {"GITHUB_OUTPUT": output.name}
            # Without `shell`, a runner sets -e, but not pipefail.
            process = subprocess.run(
                ["bash", "-e", "-c", step["run"]],
                cwd=workspace / step.get("working-directory", ""),
                env=self.runner.environment | variables,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                check=False,
            )
            outputs |= dict(line.split("=", 1) for line in output.read().splitlines())
        self.log += process.stdout + process.stderr
        return process.returncode

    def _use(self, action: str, given: dict[str, str], workspace: Path) -> int:
        path = workspace / given.get("path", "")
        match action.split("@")[0]:
            case "OWNER/tfsift":
                result = replace(self.runner, workspace=workspace).run(given)
                self.log += result.log
                self.report += result.log + result.summary
                return result.status
            case "actions/checkout":
                (path / ".git").mkdir(parents=True)
                for name, text in self.commits[given.get("ref", "")].items():
                    (path / name).parent.mkdir(parents=True, exist_ok=True)
                    (path / name).write_text(text)
            case "actions/upload-artifact":
                self.artifacts[given["name"]] = path
            case "actions/download-artifact":
                path.mkdir()
                shutil.copy(self.artifacts[given["name"]], path)
            case "hashicorp/setup-terraform":
                assert given == {"terraform_wrapper": "false"}
            case other:
                raise NotImplementedError(other)
        return 0
