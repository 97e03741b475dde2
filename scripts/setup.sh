# shellcheck shell=bash
# The set-up that build, test and lint share: install what is missing, then
# build. All of it writes to standard error, which leaves results alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# The MLIR that the build folder uses, if it is configured for this checkout.
configured_mlir() {
  if [[ -f $build/build.ninja ]] &&
    grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"; then
    sed -n 's/^MLIR_DIR:[A-Z]*=//p' "$build/CMakeCache.txt"
  fi
}

# The build folder remembers an MLIR of one's own.
uses_debians_mlir() {
  [[ -z ${MLIR_DIR:-} && $(configured_mlir) =~ ^(/usr/lib/llvm-22/|$) ]]
}

stop() {
  printf '%s\n' "$@" >&2
  exit 2
}

# packages_in GROUP...
packages_in() {
  local group package
  while read -r group package; do
    if [[ -n $group && " $* " == *" $group "* ]]; then echo "$package"; fi
  done <"$root/scripts/packages.txt"
}

# missing_among PACKAGE...
missing_among() {
  local installed package
  installed=$(dpkg-query -W -f '${db:Status-Status}=${Package} ' "$@" \
    2>/dev/null) || true
  for package; do
    if [[ $installed != installed=$package\ * &&
      $installed != *\ installed=$package\ * ]]; then echo "$package"; fi
  done
}

is_debian_12() {
  [[ $(dpkg-query -W -f '${Version}' base-files 2>/dev/null) == 12.*+deb12* ]]
}

# install_packages GROUP...: these, and what the build needs.
install_packages() {
  local groups=(build "$@") wanted missing as_root=()
  if uses_debians_mlir; then groups+=(mlir); fi
  mapfile -t wanted < <(packages_in "${groups[@]}")
  mapfile -t missing < <(missing_among "${wanted[@]}")
  ((${#missing[@]})) || return 0

  is_debian_12 || stop \
    "This script installs packages on Debian 12 only. Elsewhere, install your" \
    "system's equivalents of these, then build by hand (docs/install.md):" \
    "  ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || stop \
      "Packages are missing, and so is sudo. As root, run:" \
      "  apt-get update && apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One broken source fails the update, though the others may have all we need.
  "${as_root[@]}" apt-get -qq update >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -y --no-install-recommends install "${missing[@]}" >&2 || stop \
    "The packages could not be installed. Those of LLVM 22 need Debian's" \
    "bookworm-security suite among apt's sources."
}

is_configured() {
  local current
  current=$(configured_mlir)
  [[ $current -ef ${MLIR_DIR:-$current} ]]
}

configure() {
  local options=(-DCMAKE_MESSAGE_LOG_LEVEL=WARNING)
  if [[ -n ${MLIR_DIR:-} ]]; then
    options+=("-DMLIR_DIR:PATH=$(realpath -m "$MLIR_DIR")")
  fi
  echo "Configuring $build" >&2
  CC=clang-22 CXX=clang++-22 LDFLAGS="-fuse-ld=lld ${LDFLAGS:-}" \
    cmake --fresh -S "$root" -B "$build" -G Ninja "${options[@]}" >&2 || {
    rm -f "$build/build.ninja" # So that the next run configures again.
    exit 2
  }
}

# build_targets TARGET...
build_targets() {
  is_configured || configure
  # Exit code 1 would read as a regression.
  cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2 || exit 2
}
