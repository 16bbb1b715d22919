# shellcheck shell=bash
# Installs what the tests need and this machine lacks, and exports NODE24.

has() { command -v "$1" >/dev/null; }

missing=()
{ has g++ && has make; } || missing+=(build-essential)
has python3 || missing+=(python3)
has git || missing+=(git)
has script || missing+=(bsdutils)
has prlimit || missing+=(util-linux)
has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
has chromium || has chromium-browser || has google-chrome || missing+=(chromium)

if ((${#missing[@]} > 0)); then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}"
fi

if [[ -z ${NODE24:-} ]]; then
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/securetoolkit/node24
  export NODE24=$prefix/bin/node
  if [[ ! -x $NODE24 ]]; then
    has micromamba || {
      echo 'Set NODE24 to the path of a Node 24 binary, or install micromamba to fetch one.' >&2
      exit 1
    }
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge nodejs=24
  fi
fi

[[ $("$NODE24" --version) == v24.* ]] || {
  echo "NODE24 is not Node 24: $NODE24" >&2
  exit 1
}
