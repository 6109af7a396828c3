"""Runs the recipes in docs/workflows. The cases are beside the simulated runner that they need."""

from toolbox import REPOSITORY, YAML
from workspace import Workspace


def workflows(lab: Workspace) -> None:
    """Review against main, apply what was approved, check for drift, and merge a bump."""
    variables = {"TFSIFT": str(lab.tfsift), "TERRAFORM": str(lab.terraform.path)}
    lab.execute(YAML.path, "-B", REPOSITORY / "action/tests/live_recipes.py", variables=variables)
