# shellcheck shell=bash
# Builds the command into a folder from which it runs. Sourced after toolchain.sh, with $root at the top of the checkout.
: "${root:?}"

main=org.qrc4j.cli.Qrc

# maven_build FOLDER MODULES: a copy of the sources keeps this build apart from any other, and from stale classes.
maven_build() {
  use_maven
  local module log=$root/.launcher/build.log
  mkdir -p "$root/.launcher"
  for module in "$root"/*/pom.xml; do
    module=$(basename "$(dirname "$module")")
    mkdir -p "$1/$module/src"
    cp "$root/$module/pom.xml" "$1/$module/"
    cp -R "$root/$module/src/main" "$1/$module/src/"
  done
  cp -R "$root/pom.xml" "$root/.mvn" "$1/"
  if ! (cd "$1" && mvn -B -q -Dquick -Dmaven.test.skip -pl "$2" -am package) >"$log" 2>&1 </dev/null; then
    tail -n 20 "$log" >&2
    fail "the build failed; the whole log is $log"
  fi
}

# build_lib WORK APP: puts the jars into APP/lib.
build_lib() {
  maven_build "$1" qrc-cli
  mv "$1"/qrc-cli/target/qrc-cli-*.jar "$1/qrc-cli/target/lib/"
  mkdir -p "$2"
  [ -d "$2/lib" ] || mv "$1/qrc-cli/target/lib" "$2/"
}

# build_archive WORK APP JAVA: an archive of the classes that small runs load halves the time to start.
build_archive() {
  local java=("$3" "@$root/scripts/java.options" -cp "$2/lib/*")
  "${java[@]}" -XX:DumpLoadedClassList="$1/classes" "$main" compare --qubits 3 --reservoirs 3 --out "$1/results" &&
    "${java[@]}" -XX:SharedClassListFile="$1/classes" -XX:SharedArchiveFile="$1/classes.jsa" -Xshare:dump &&
    mv "$1/classes.jsa" "$2/"
}

# build_spark WORK APP: makes APP/spark a Spark home, with all of qrc as one jar beside Spark's.
build_spark() {
  maven_build "$1" qrc-spark
  mv "$1/qrc-spark/target/qrc-spark-all.jar" "$1/qrc-spark/target/spark/"
  touch "$1/qrc-spark/target/spark/RELEASE"
  [ -d "$2/spark" ] || mv "$1/qrc-spark/target/spark" "$2/"
}
