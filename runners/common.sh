# For the launch scripts. Sets `jar` to the jar of `profile` and `client_options` for the JVM, and
# moves the arguments that come before a `--`, which are the cluster's own, from "$@" to `own`.
jar=${FORAGER_JAR:-$(dirname "${BASH_SOURCE[0]}")/../target/forager-$profile.jar}
if [[ ! -f $jar ]]; then
  echo "There is no $jar. Build it with 'mvn -DskipTests -P$profile package', or set FORAGER_JAR." >&2
  exit 2
fi

own=()
for ((i = 1; i <= $#; i++)); do
  if [[ ${!i} == -- ]]; then
    own=("${@:1:i-1}")
    shift "$i"
    break
  fi
done

# A client that only submits jobs would spend half its processor time in the optimizing compiler.
client_options=-XX:TieredStopAtLevel=1
