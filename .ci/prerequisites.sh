# shellcheck shell=bash
# Installs what the tests need and this machine lacks.

has() { command -v "$1" >/dev/null; }

missing=()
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
