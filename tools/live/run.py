#!/usr/bin/env python3
"""Proves tfsift's fixes with real Terraform, and regenerates the recorded plans."""

import argparse
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cloud
from checks import AWS_CHECKS, BUILTIN_CHECKS
from isolation import leave_network
from recipes import RECIPES, regenerate
from toolbox import CACHE, MOTO, OPENTOFU, REPOSITORY, TERRAFORM, YAML, LabError, Package, Tool
from workflows import workflows
from workspace import Workspace


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[Workspace], None]
    terraform: Package
    tools: tuple[Tool, ...] = ()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command",
        nargs="?",
        default="all",
        choices=["all", "builtin", "regenerate"],
        help="every check (the default), those that need no provider, or the recorded plans",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these checks or scenarios")
    parser.add_argument("--tfsift", type=Path, help="the binary to test (default: build one)")
    parser.add_argument(
        "--write", action="store_true", help="regenerate into testdata/, not .tools/scenarios/"
    )
    return parser.parse_intermixed_args()


def select_jobs(arguments: argparse.Namespace) -> list[Job]:
    if arguments.command == "regenerate":
        into = cloud.SCENARIOS if arguments.write else CACHE / "scenarios"
        jobs = [
            Job(name, partial(regenerate, scenario=name, into=into), it.terraform, it.tools)
            for name, it in RECIPES.items()
        ]
    else:
        jobs = [
            Job(check.__name__, check, terraform, (YAML,) if check is workflows else ())
            for terraform in (TERRAFORM, OPENTOFU)
            for check in BUILTIN_CHECKS
        ]
        if arguments.command == "all":
            jobs += [
                Job(check.__name__, check, TERRAFORM, (*providers, MOTO))
                for check, *providers in AWS_CHECKS
            ]
    names = sorted({job.name for job in jobs})
    if unknown := set(arguments.names).difference(names):
        raise LabError(f"no such name: {', '.join(sorted(unknown))}; try {', '.join(names)}")
    return [job for job in jobs if not arguments.names or job.name in arguments.names]


def build() -> Path:
    target = REPOSITORY / "target"
    command = ["cargo", "build", "--quiet", "--locked", "--target-dir", str(target)]
    command += ["--workspace", "--bins", "--examples"]
    if subprocess.run(command, cwd=REPOSITORY, check=False).returncode:
        raise LabError("tfsift does not build")
    return target / "debug" / "tfsift"


def passes(job: Job, tfsift: Path) -> bool:
    start = time.monotonic()
    failure = None
    with tempfile.TemporaryDirectory(prefix="tfsift-") as temporary:
        home, folder = Path(temporary), Path(temporary) / "work"
        folder.mkdir()
        try:
            with cloud.running(home) if MOTO in job.tools else nullcontext():
                job.work(Workspace(folder, home, job.terraform, tfsift))
        except (LabError, subprocess.TimeoutExpired) as error:
            failure = error
    outcome = "FAILED" if failure else "ok"
    seconds = time.monotonic() - start
    print(f"{outcome:6} {job.name} ({job.terraform.name}, {seconds:.0f} s)", flush=True)
    if failure:
        print(failure, flush=True)
    return failure is None


def main() -> int:
    # Unwinding stops the servers and removes the temporary folders.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    arguments = parse_arguments()
    try:
        jobs = select_jobs(arguments)
        for tool in dict.fromkeys(tool for job in jobs for tool in (job.terraform, *job.tools)):
            tool.install()
        if arguments.command != "regenerate" and not arguments.tfsift:
            arguments.tfsift = build()
            sys.argv += ["--tfsift", str(arguments.tfsift)]
    except LabError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    leave_network()
    tfsift = Path(arguments.tfsift or "tfsift").resolve()
    failed = sum(not passes(job, tfsift) for job in jobs)
    print(f"{len(jobs) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
