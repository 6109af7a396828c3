# shellcheck shell=bash
# Shared by the scripts in this folder. Outside programs are installed, pinned, under .tools/.

set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TOOLS=$ROOT/.tools

# Terraform would otherwise ask a server for its latest version.
export CHECKPOINT_DISABLE=1

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

step() {
  printf '== %s\n' "$*" >&2
}

# conda_tool NAME=VERSION: puts a program from conda-forge on PATH.
conda_tool() {
  local prefix=$TOOLS/${1/=/-}
  if [[ ! -e $prefix/.installed ]]; then
    command -v micromamba >/dev/null ||
      die "micromamba is needed to install $1; get it as" \
        "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html says"
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels \
      --channel conda-forge "$1" >&2 || die "could not install $1 from conda-forge"
    touch "$prefix/.installed"
  fi
  PATH=$prefix/bin:$PATH
}

# pip_tool NAME==VERSION...: puts a Python environment with these packages on PATH.
pip_tool() {
  local prefix=$TOOLS/${1/==/-}
  if [[ $(cat "$prefix/.installed" 2>/dev/null) != "$*" ]]; then
    python3 -m venv --clear "$prefix" ||
      die "Python 3.11 or later, with its venv module, is needed to install $*"
    "$prefix/bin/pip" install --quiet "$@" >&2 || die "could not install $* with pip"
    echo "$*" >"$prefix/.installed"
  fi
  PATH=$prefix/bin:$PATH
}

# use_binary [PATH]: sets TFSIFT to the absolute path of the binary under test.
use_binary() {
  local binary=${1:-$ROOT/target/debug/tfsift}
  [[ -f $binary && -x $binary ]] || die "no binary at $binary; run \`cargo build\`, or give its path"
  TFSIFT=$(cd "$(dirname "$binary")" && pwd)/$(basename "$binary")
  export TFSIFT
}

# use_scratch: sets SCRATCH to a new folder outside the checkout, removed on exit.
use_scratch() {
  SCRATCH=$(mktemp -d)
  trap 'rm -rf "$SCRATCH"' EXIT
}

# expect STATUS COMMAND...: runs a command, and keeps all that it prints for `said` and `unsaid`.
expect() {
  local status=0
  PRINTED=$("${@:2}" 2>&1) || status=$?
  ((status == $1)) || die "\`${*:2}\` exited $status, not $1:"$'\n'"$PRINTED"
}

said() {
  [[ $PRINTED == *"$1"* ]] || die "\"$1\" is missing from:"$'\n'"$PRINTED"
}

unsaid() {
  [[ $PRINTED != *"$1"* ]] || die "\"$1\" should not be in:"$'\n'"$PRINTED"
}

# does_the_job BINARY: has an installed tfsift lint a plan in $SCRATCH/infra, outside the checkout.
# The finding needs the built-in facts and the sources, and the rule's page needs its text.
does_the_job() (
  cp -R "$ROOT/testdata/scenarios/lakeformation-reorder/." "$SCRATCH/infra"
  cd "$SCRATCH/infra" || exit
  expect 1 "$1" plan.json
  said spurious-replacement
  said main.tf:
  expect 0 "$1" explain spurious-replacement
  said replace
)

# use_quick_builds: makes every `cargo install` a debug build in one shared folder, which starts with
# the dependencies that the checkout has compiled. These builds show that the sources are whole, and
# tell nothing of speed. Needs SCRATCH.
use_quick_builds() {
  export CARGO_TARGET_DIR=$TOOLS/install-target CARGO_INCREMENTAL=0
  if [[ ! -d $CARGO_TARGET_DIR/debug && -d $ROOT/target/debug/deps ]]; then
    mkdir -p "$CARGO_TARGET_DIR"
    tar -C "$ROOT/target" --exclude '*tfsift*' --format posix -cf - debug/{.fingerprint,build,deps} |
      tar -C "$CARGO_TARGET_DIR" -xf -
  fi
  # pre-commit and the action call cargo themselves, and no variable stands for --debug.
  mkdir "$SCRATCH/quick"
  cat >"$SCRATCH/quick/cargo" <<END
#!/bin/sh
[ "\$1" != install ] || set -- "\$@" --debug
exec "$(command -v cargo)" "\$@"
END
  chmod +x "$SCRATCH/quick/cargo"
  PATH=$SCRATCH/quick:$PATH
}

# snapshot FOLDER: commits the files of the checkout, edits included, to a new repository there.
# From then on, Git leaves out the user's own settings.
snapshot() {
  mkdir -p "$1"
  (cd "$ROOT" && git ls-files -z --cached --others --exclude-standard |
    while IFS= read -r -d '' file; do [[ ! -e $file ]] || printf '%s\0' "$file"; done |
    tar --null --files-from - -cf -) | tar -xf - -C "$1"
  export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=check GIT_COMMITTER_NAME=check
  export GIT_AUTHOR_EMAIL=check@localhost GIT_COMMITTER_EMAIL=check@localhost
  git -C "$1" init --quiet
  git -C "$1" add --all
  git -C "$1" commit --quiet --message "Snapshot"
}
