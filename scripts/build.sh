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

# unpack_natives LIB: puts OpenBLAS into LIB/native in place of its jar, so that a run need not unpack it.
unpack_natives() {
  mkdir "$1/native" "$1/unpacked"
  (cd "$1/unpacked" && "$JAVA_HOME/bin/jar" xf ../openblas-*.jar)
  find "$1"/unpacked/org -maxdepth 4 -name 'lib*' ! -type d ! -name 'libjni*' ! -name 'libgcc_s.so*' -exec mv {} "$1/native/" \;
  rm -r "$1/unpacked" "$1"/openblas-*.jar
}

# build_lib WORK APP: puts the jars into APP/lib.
build_lib() {
  maven_build "$1" qrc-cli
  mv "$1"/qrc-cli/target/qrc-cli-*.jar "$1/qrc-cli/target/lib/"
  unpack_natives "$1/qrc-cli/target/lib"
  mkdir -p "$2"
  [ -d "$2/lib" ] || mv "$1/qrc-cli/target/lib" "$2/"
}

# build_app WORK APP: the jars with a Java runtime of their own, as the archive and the wheel hold them.
build_app() {
  build_lib "$1" "$2"
  "$JAVA_HOME/bin/jlink" --output "$2/runtime" --strip-java-debug-attributes --no-header-files --no-man-pages \
    --add-modules java.desktop,java.logging,java.management,java.sql,jdk.incubator.vector,jdk.unsupported,jdk.xml.dom,jdk.zipfs
  cp "$root/scripts/java.options" "$2/runtime/"
}

# build_archive WORK APP JAVA: an archive of the classes that small runs load halves the time to start.
build_archive() {
  local java=("$3" "@$root/scripts/java.options" "-Dqrc.natives=$2/lib/native" -cp "$2/lib/*")
  "${java[@]}" -XX:DumpLoadedClassList="$1/classes" "$main" compare --qubits 3 --reservoirs 3 --out "$1/results" &&
    "${java[@]}" -XX:SharedClassListFile="$1/classes" -XX:SharedArchiveFile="$1/classes.jsa" -Xshare:dump &&
    mv "$1/classes.jsa" "$2/"
}

# build_spark WORK APP: makes APP/spark a Spark home, with all of qrc as one jar beside Spark's.
build_spark() {
  maven_build "$1" qrc-spark
  mv "$1/qrc-spark/target/qrc-spark-all.jar" "$1/qrc-spark/target/spark/"
  touch "$1/qrc-spark/target/spark/RELEASE"
  mkdir -p "$2"
  [ -d "$2/spark" ] || mv "$1/qrc-spark/target/spark" "$2/"
}
