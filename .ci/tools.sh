# What the scripts here share: timed steps, and the tools beyond Rust, in a cache that outlives the checkout.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/rpg-toolkit-ci
scratch=$(mktemp -d)
times=()
trap 'rm -rf "$scratch"; printf "%s\n" "" "${times[@]}"; printf "%5d s  in all\n" $SECONDS' EXIT

# step NAME COMMAND... runs a command, and notes its time for the table at the end.
step() {
  local start=$SECONDS
  echo "== $1"
  "${@:2}"
  times+=("$(printf '%5d s  %s' $((SECONDS - start)) "$1")")
}

# test_page runs the page's tests, which hold it against the optimised commands.
test_page() {
  install_debian chromium-headless-shell
  RPG_COMMANDS=target/release CHROMIUM=$(command -v chromium-headless-shell) npm --prefix bins/web test
}

# install_debian NAME, unless there is a command of that name.
install_debian() {
  command -v "$1" >/dev/null && return
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1"
}

# with_conda NAME PACKAGE... -- COMMAND... runs a command with those packages of conda-forge first on the path.
with_conda() {
  local prefix=$tools/$1 packages=()
  for (( ; ; )); do
    shift
    [[ $1 == -- ]] && break
    packages+=("$1")
  done
  if [[ ! -e $prefix/complete ]]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${packages[@]}"
    touch "$prefix/complete"
  fi
  PATH=$prefix/bin:$PATH "${@:2}"
}

# with_target TARGET COMMAND... runs a command with a Rust that has the target: rustup's, or else conda-forge's.
with_target() {
  if timeout 120 rustup target add "$1" 2>/dev/null; then
    "${@:2}"
  else
    with_conda "rust-$1" rust=1.96 "rust-std-$1" -- "${@:2}"
  fi
}

# with_rust VERSION COMMAND... runs a command with that release of Rust: rustup's, or else conda-forge's.
with_rust() {
  if timeout 300 rustup toolchain install --profile minimal --no-self-update "$1" 2>/dev/null; then
    RUSTUP_TOOLCHAIN=$1 "${@:2}"
  else
    with_conda "rust-$1" "rust=$1" -- "${@:2}"
  fi
}
