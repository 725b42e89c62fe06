# Sourced by the tools. `environment DIR EXTRAS` makes DIR a virtual environment that holds this
# checkout, again whenever pyproject.toml changes, and sets $bin to its programs.
root=$(cd "$(dirname "$0")/.." && pwd)

find_python() {
    for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "inkscore needs Python 3.11 or newer. Set PYTHON to one." >&2
    return 1
}

environment() {
    venv=$root/$1
    bin=$venv/bin
    wanted="$root $(cksum <"$root/pyproject.toml")"
    [ "$(cat "$venv/installed" 2>/dev/null)" = "$wanted" ] && return
    echo "Setting up $1 (once)..." >&2
    python=$(find_python)
    "$python" -m venv "$venv"
    "$bin/python" -m pip install --quiet --editable "$root$2" >&2
    echo "$wanted" >"$venv/installed"
}
