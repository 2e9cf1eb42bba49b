#!/usr/bin/env bash
# Runs a command beside a real system, in namespaces that nothing can leave and that end with the command.
#
#   with.sh ssh|slurm|ray|kubernetes|buckets|offline COMMAND...
#
# The command gets $CLUSTER_KIND, $CLUSTER_FOLDER, and $CLUSTER_TARGET: the arguments of `targets add`, a line each.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
setup=$here/../../packaging/setup.sh
export CLUSTER_KIND=$1

# For the environments of the tests' components, jobs and models.
fetch_wheels() (
    flock 9
    [ ! -d "$CLUSTER_VERTEX/wheels" ] || return 0
    pip=("$CLUSTER_VERTEX/bin/pip" download --quiet --dest "$CLUSTER_VERTEX/fetching")
    "${pip[@]}" --constraint <("$CLUSTER_VERTEX/bin/pip" freeze) kfp pandas pip scikit-learn termcolor
    mv "$CLUSTER_VERTEX/fetching" "$CLUSTER_VERTEX/wheels"
) 9<"$CLUSTER_VERTEX"

if [ -z "${CLUSTER_FOLDER:-}" ]; then
    if [ "$(id -u)" -ne 0 ] || ! unshare --net --pid --fork --mount-proc true; then
        echo "Skipped: a private cluster takes root, with network, mount and process namespaces."
        exit 77
    fi
    "$setup" apt clusters containers
    tools=()
    case $1 in
    buckets) tools=(buckets) ;;
    offline)
        CLUSTER_VERTEX=$("$setup" python vertex)
        CLUSTER_VERTEX_1=$("$setup" python vertex-1)
        export CLUSTER_VERTEX CLUSTER_VERTEX_1
        fetch_wheels
        ;;
    ray) tools=(ray) ;;
    kubernetes) tools=(buckets kubernetes) && "$setup" apt kubernetes ;;
    esac
    CLUSTER_PYTORCH=$("$setup" conda pytorch)
    CLUSTER_PYTHON=$("$setup" python test)
    CLUSTER_LOGGERS=$("$setup" python loggers)
    export CLUSTER_PYTORCH CLUSTER_PYTHON CLUSTER_LOGGERS
    for list in "${tools[@]}"; do PATH=$("$setup" conda "$list")/bin:$PATH; done
    # Short, since sockets lie in it.
    CLUSTER_FOLDER=$(mktemp -d /tmp/cluster.XXXX)
    export CLUSTER_FOLDER
    trap 'rm -rf "$CLUSTER_FOLDER"' EXIT
    unshare --net --pid --fork --mount-proc --kill-child "$0" "$@"
    exit
fi

shift
dir=$CLUSTER_FOLDER
caller=$PWD
cd "$dir"
mkdir shared local pytorch python loggers
chmod 755 .
chmod 1777 shared local
# For nodes and users that cannot see where these lie.
mount --bind -o ro "$CLUSTER_PYTORCH" pytorch
mount --bind -o ro "$CLUSTER_PYTHON" python
mount --bind -o ro "$CLUSTER_LOGGERS" loggers
ip link set lo up
mount -t tmpfs private /run
unset http_proxy https_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY all_proxy
export AWS_EC2_METADATA_DISABLED=true

set -E
trap 'tail -n 20 "$dir"/*.log' ERR

await() {
    local deadline=$((SECONDS + 180))
    until timeout 180 "$@" >await.log 2>&1; do
        [ $SECONDS -lt $deadline ] || { tail -n 20 ./*.log; echo "Never succeeded: $*"; exit 1; }
        sleep 0.2
    done
}

# Takes the port that `cut` blocks until `mend`, and then the target's arguments.
target() {
    local rule="OUTPUT -p tcp --dport $1 -j REJECT --reject-with tcp-reset"
    echo "iptables -A $rule" >./cut
    echo "iptables -D $rule" >mend
    shift
    CLUSTER_TARGET=$(printf '%s\n' "$@")
    export CLUSTER_TARGET
}

# shellcheck source=/dev/null
. "$here/fixtures/$CLUSTER_KIND.sh"
cd "$caller"
trap - ERR
TMPDIR=$dir/local "$@"
