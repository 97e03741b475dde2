# shellcheck shell=bash
# The set-up that build, test and lint share: install what is missing, then
# build. All of it writes to standard error, which leaves results alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
oldest_release=22
release= # Of Debian's LLVM packages; install_packages chooses it.

# The MLIR that the build folder uses, if it is configured for this checkout.
configured_mlir() {
  if [[ -f $build/build.ninja ]] &&
    grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"; then
    sed -n 's/^MLIR_DIR:[A-Z]*=//p' "$build/CMakeCache.txt"
  fi
}

# False if MLIR_DIR names an MLIR, or the build folder is configured with one that is
# not Debian's.
uses_debians_mlir() {
  [[ -z ${MLIR_DIR:-} && $(configured_mlir) =~ ^(/usr/lib/llvm-[0-9]+/|$) ]]
}

stop() {
  printf '%s\n' "$@" >&2
  exit 2
}

# packages_in GROUP...
packages_in() {
  local group package
  while read -r group package; do
    if [[ -n $group && " $* " == *" $group "* ]]; then
      echo "${package/-N/-${release:-N}}"
    fi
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

# Debian 12 or later. Ubuntu's versions of this package look like 13ubuntu10.
is_debian() {
  [[ $(dpkg-query -W -f '${Version}' base-files 2>/dev/null) =~ ^([0-9]+)([.+]|$) ]] &&
    ((BASH_REMATCH[1] >= 12))
}

# The newest MLIR that is installed or in apt's lists, if it is new enough.
newest_release() {
  apt-cache pkgnames libmlir- 2>/dev/null |
    sed -n 's/^libmlir-\([0-9]*\)-dev$/\1/p' | sort -n |
    awk -v oldest="$oldest_release" '$1 >= oldest { n = $1 } END { print n }' || true
}

# The release that MLIR_RELEASE names, or that of the MLIR in use if Debian has
# its Clang, or else the newest.
choose_release() {
  local mlir=${MLIR_DIR:-$(configured_mlir)} used newest=
  if [[ -n ${MLIR_RELEASE:-} ]]; then
    echo "$MLIR_RELEASE"
    return
  fi
  used=$(sed -n 's/^set(LLVM_VERSION \([0-9]*\).*/\1/p' "$mlir/MLIRConfig.cmake" \
    2>/dev/null) || true
  if ((${used:-0} < oldest_release)); then used=; fi
  # Asking apt takes a second, so skip it if the MLIR in use is Debian's.
  [[ $mlir == /usr/lib/llvm-$used/* ]] || newest=$(newest_release)
  if [[ -n $used && $used -le ${newest:-$used} ]]; then echo "$used"; else echo "$newest"; fi
}

apt_get() {
  local as_root=()
  if ((EUID != 0)); then as_root=(sudo); fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >&2
}

# missing_in GROUP...
missing_in() {
  local wanted
  mapfile -t wanted < <(packages_in "$@")
  missing_among "${wanted[@]}"
}

# install_packages GROUP...: these, and what the build needs.
install_packages() {
  local groups=(build "$@") missing
  if uses_debians_mlir; then groups+=(mlir); fi
  release=$(choose_release)
  [[ -z $release || $release =~ ^[0-9]+$ && $release -ge $oldest_release ]] || stop \
    "MLIR_RELEASE is '$release', and slotbench needs MLIR $oldest_release or newer."
  mapfile -t missing < <(missing_in "${groups[@]}")
  ((${#missing[@]})) || return 0

  is_debian || stop \
    "This script installs packages on Debian 12 and later only. Elsewhere, install" \
    "your system's equivalents of these, for MLIR $oldest_release or newer, then" \
    "build by hand (docs/install.md):" \
    "  ${missing[*]}"
  ((EUID == 0)) || command -v sudo >/dev/null || stop \
    "Packages are missing, and so is sudo. Run this script once as root, or:" \
    "  apt-get update && apt-get install ${missing[*]}"
  # One broken apt source fails the update, though the others may have all we need.
  apt_get update || true
  release=$(choose_release)
  [[ -n $release ]] || stop \
    "apt's sources have no MLIR $oldest_release or newer. On Debian 12 it is in the" \
    "bookworm-security suite."
  mapfile -t missing < <(missing_in "${groups[@]}")
  echo "Installing ${missing[*]}" >&2
  apt_get -y --no-install-recommends install "${missing[@]}" || stop \
    "The packages could not be installed."
}

# The MLIR that the build folder should use.
wanted_mlir() {
  if uses_debians_mlir; then
    echo "/usr/lib/llvm-$release/lib/cmake/mlir"
  else
    realpath -m "${MLIR_DIR:-$(configured_mlir)}"
  fi
}

configure() {
  local options=(-DCMAKE_MESSAGE_LOG_LEVEL=WARNING "-DMLIR_DIR:PATH=$(wanted_mlir)")
  echo "Configuring $build" >&2
  CC=clang-$release CXX=clang++-$release LDFLAGS="-fuse-ld=lld ${LDFLAGS:-}" \
    cmake --fresh -S "$root" -B "$build" -G Ninja "${options[@]}" >&2 || {
    rm -f "$build/build.ninja" # So that the next run configures again.
    exit 2
  }
}

# build_targets TARGET...
build_targets() {
  [[ $(configured_mlir) -ef $(wanted_mlir) ]] || configure
  # Fail with code 2, since callers take code 1 to mean a performance regression.
  CLANG=${CLANG:-clang-$release} \
    cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2 || exit 2
}
