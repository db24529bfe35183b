# shellcheck shell=bash
# Finds JDK 25 and Maven, and installs what is missing for this user alone. Sourced by the other scripts.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/qrc4j

fail() {
  echo "qrc: $1" >&2
  exit 1
}

# conda_install FOLDER "PACKAGE..." ADVICE
conda_install() {
  local conda packages
  read -ra packages <<<"$2"
  for conda in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if command -v "$conda" >/dev/null; then
      echo "qrc: installing $2 into $tools/$1" >&2
      mkdir -p "$tools"
      rm -rf "${tools:?}/$1"
      "$conda" create -y -q -p "$tools/$1" --override-channels -c conda-forge "${packages[@]}" >"$tools/$1.log" 2>&1 </dev/null && return
      fail "$conda could not install $2 (see $tools/$1.log); $3"
    fi
  done
  fail "$3"
}

# Sets JAVA_HOME to the first of these folders that holds JDK 25.
first_jdk() {
  local home
  for home in "$@"; do
    if [ -x "$home/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  return 1
}

jdk_on_path() {
  java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p'
}

# QRC_JDK_FOLDERS, separated by colons, replaces the usual places in which JDKs are installed.
use_jdk() {
  local folders folder
  IFS=: read -ra folders <<<"${QRC_JDK_FOLDERS:-/usr/lib/jvm:/usr/java:/opt:/Library/Java/JavaVirtualMachines:/opt/homebrew/opt:$HOME/.sdkman/candidates/java:$HOME/.jdks}"
  first_jdk "${JAVA_HOME:-}" && return
  for folder in "${folders[@]}"; do
    first_jdk "$folder"/* "$folder"/*/Contents/Home "$folder"/*/libexec/openjdk.jdk/Contents/Home && return
  done
  first_jdk "$tools/jdk/lib/jvm" || first_jdk "$(jdk_on_path)" && return
  local advice="install JDK 25 (for example Temurin, from adoptium.net) and set JAVA_HOME to it"
  conda_install jdk 'openjdk=25' "$advice"
  first_jdk "$tools/jdk/lib/jvm" || fail "$advice"
}

maven_version=3.10.3

# An older Maven, the user's or conda's, fetches this one from the repository that it is set up for.
use_maven() {
  local own=$tools/apache-maven-$maven_version/bin older
  if [ ! -x "$own/mvn" ]; then
    mvn -B --version 2>/dev/null | grep -E '^Apache Maven (3\.[1-9][0-9]|[4-9])' >/dev/null && return
    if ! older=$(command -v mvn); then
      older=$tools/maven/bin/mvn
      [ -x "$older" ] || conda_install maven maven "install Maven 3.10 or later, so that mvn is on the PATH"
    fi
    echo "qrc: installing Maven $maven_version into $tools" >&2
    mkdir -p "$tools"
    (cd "$tools" && "$older" -B -q dependency:3.11.0:unpack -Dmdep.overWriteReleases -DoutputDirectory=. \
      "-Dartifact=org.apache.maven:apache-maven:$maven_version:tar.gz:bin") >"$tools/maven.log" 2>&1 </dev/null ||
      fail "Maven $maven_version could not be fetched (see $tools/maven.log); install it, so that mvn is on the PATH"
  fi
  PATH=$own:$PATH
}

# Python, with QuTiP and Qiskit Aer to check and time our results against, and what builds and checks the package.
# shellcheck disable=SC2034
peer=$tools/peer/bin
peer_packages='python qutip=5.3 qiskit-aer=0.17=cpu* jpype1 pandas pandas-stubs tqdm types-tqdm matplotlib-base scikit-learn'
peer_packages+=' pip hatchling pytest mypy ruff shellcheck nbclient ipykernel mkdocs-material'

use_peer() {
  [ "$(cat "$tools/peer/packages" 2>/dev/null)" != "$peer_packages" ] || return 0
  conda_install peer "$peer_packages" "install conda, mamba or micromamba, which then fetches Python, QuTiP and Qiskit Aer"
  echo "$peer_packages" >"$tools/peer/packages"
}
