# shellcheck shell=bash disable=SC2154
# The part of ./dev that builds for other systems. It uses that script's variables and functions.

# What is downloaded, and kept from one build to the next.
downloads=${FLIPBOOK_DOWNLOADS:-$build-downloads}
library_sources=$downloads/sources
source_packages=(bzip2 catch2 cli11 fmtlib giflib icu libarchive libdeflate libjpeg-turbo libspng libzstd pugixml simdjson
  utf8proc xz-utils zlib)

# own_apt deb|deb-src [APT OPTION...]. Sets `apt` to an APT with lists of its own in the current directory, so that the
# system's settings stay as they are.
own_apt() {
  mkdir -p lists/partial
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)" "${@:2}")
  apt-get indextargets --no-release-info --format "$1 \$(REPO_URI) \$(RELEASE) main" 'Component: main' |
    grep -E " $(debian_release)[a-z-]* main$" | grep -E '/debian(-security)?/ ' | sort -u >sources.list
  "${apt[@]}" update
}

# Unpacks Debian's sources of the libraries that are not there yet.
fetch_library_sources() (
  local package release apt missing=()
  for package in "${source_packages[@]}"; do [[ -d $library_sources/$package ]] || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  say "fetching the libraries' sources into $library_sources"
  rm -rf "$library_sources/apt"
  mkdir -p "$library_sources/apt"
  cd "$library_sources/apt" || return
  own_apt deb-src
  release=$(debian_release)
  for package in "${missing[@]}"; do
    # A mirror may list an update whose source it does not have.
    if ! "${apt[@]}" source --download-only "$package" >/dev/null 2>&1; then
      say "the newest source of $package cannot be fetched; taking the release's"
      rm -f "$package"_*
      "${apt[@]}" source --download-only "$package/$release" >/dev/null
    fi
    dpkg-source --no-check --no-copy --extract "$package"_*.dsc "$package" >/dev/null
    mv "$package" ..
  done
  cd .. && rm -rf apt
)

debian_release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# fetch_from_conda NAME MICROMAMBA-ARGUMENT...
fetch_from_conda() {
  [[ -f $downloads/$1/complete ]] && return
  command -v micromamba >/dev/null || refuse "this needs micromamba, to install ${*: -1} from conda-forge"
  say "fetching ${*: -1} from conda-forge into $downloads/$1"
  rm -rf "${downloads:?}/$1"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$downloads/$1" "${@:2}" >/dev/null
  touch "$downloads/$1/complete"
}

# configure_port NAME [CMAKE OPTION...]. Sets up build-NAME/ with cmake/toolchains/NAME.cmake. Warnings are errors
# there if they are in build/.
configure_port() {
  install_packages ports "$1"
  fetch_library_sources
  local flags="-O${FLIPBOOK_PORT_OPTIMISATION:-2} -DNDEBUG"
  configure "$build-$1" --toolchain "$root/cmake/toolchains/$1.cmake" -DFLIPBOOK_LIBRARY_SOURCES="$library_sources" \
    -DCMAKE_C_FLAGS_RELEASE="$flags" -DCMAKE_CXX_FLAGS_RELEASE="$flags" \
    -DFLIPBOOK_WERROR="$(sed -n 's/^FLIPBOOK_WERROR:BOOL=//p' "$build/CMakeCache.txt" 2>/dev/null)" "${@:2}"
}

build_web() (
  # Debian's Emscripten is too old for C++20.
  if ! em++ --version 2>/dev/null | grep -qE '\) ([4-9]|[1-9][0-9])\.'; then
    fetch_from_conda emscripten emscripten=4.0.9
    PATH=$downloads/emscripten/bin:$PATH
  fi
  configure_port web -DFLIPBOOK_DRAWING=OFF
  compile "$build-web" page
  say "build-web/flipbook.html is ready"
)

build_windows() {
  local libraries=$downloads/windows/Library
  CONDA_OVERRIDE_WIN=10 fetch_from_conda windows --platform win-64 libiconv cairo=1.18
  # Alone, so that the headers of other libraries beside it do not hide those of ours.
  install -D --preserve-timestamps "$libraries/include/iconv.h" "$libraries/include/iconv/iconv.h"
  configure_port windows -DFLIPBOOK_WINDOWS_LIBRARIES="$libraries"
  compile "$build-windows" zip "$@"
  say "build-windows/flipbook.exe and build-windows/flipbook-windows.zip are ready"
}

# clang-tidy on what only the page and Windows compile. It borrows the headers of their compilers.
tidy_web() {
  local headers
  headers=$(sed -n 's/^CMAKE_INSTALL_PREFIX:PATH=//p' "$build-web/CMakeCache.txt")/include
  printf '#include "%s"\n' "$root"/cli/web/engine/*.cpp >"$build-web/engine_for_tidy.cpp"
  clang-tidy --quiet --config-file="$root/.clang-tidy" "$build-web/engine_for_tidy.cpp" -- -std=c++20 -w -I"$root" \
    -DFLIPBOOK_DRAWING=0 -idirafter "$headers"
}

tidy_windows() {
  local headers=(/usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++) file
  for file in $(cd "$root" && project_files '*_windows.cpp'); do
    clang-tidy --quiet "$root/$file" -- --target=x86_64-w64-mingw32 -std=c++20 -w -I"$root" -DFLIPBOOK_DRAWING=1 \
      -isystem "${headers[0]}" -isystem "${headers[0]}/x86_64-w64-mingw32" -isystem "$library_sources/fmtlib/include" \
      -isystem "$downloads/windows/Library/include/cairo" -isystem "$downloads/windows/Library/include/iconv"
  done
}

# Debian's usual libc++ has no ranges, and installing a newer one would remove it. So that is only unpacked.
fetch_libcxx() (
  [[ -f $downloads/libcxx/complete ]] && return
  mkdir -p "$downloads/libcxx"
  cd "$downloads/libcxx" || return
  apt-get -qq -o "APT::Sandbox::User=$(id -un)" download libc++-16-dev libc++abi-16-dev
  local package
  for package in ./*.deb; do dpkg --extract "$package" . && rm "$package"; done
  touch complete
)

# The cross compiler's C library comes without iconv's encodings.
fetch_arm64_encodings() (
  [[ -f $downloads/arm64/complete ]] && return
  mkdir -p "$downloads/arm64/apt"
  cd "$downloads/arm64/apt" || return
  local apt
  own_apt deb -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Status=/dev/null
  "${apt[@]}" download libc6
  dpkg --extract libc6_*.deb ..
  cd .. && rm -rf apt && touch complete
)

# test_port arm64|libcxx [CMAKE OPTION...]. These builds are only for their tests, so they are optimised little.
test_port() {
  install_packages tests
  configure_port "$1" -DCMAKE_BUILD_TYPE=Sanitize "${@:2}"
  run_tests "$build-$1"
}
