#!/usr/bin/env bash
# Lays out, around TREE/bin/alcove, the other files that every kind of installation has.
set -euo pipefail
umask 022
tree=$(realpath "${1:?usage: $0 TREE}")
cd "$(dirname "$0")/.."
readonly program=$tree/bin/alcove share=$tree/share

put() { install -D -m 644 "$1" "$share/$2"; }

rm -rf "$share"
put packaging/alcove.desktop applications/alcove.desktop
put assets/icon.png icons/hicolor/128x128/apps/alcove.png
put assets/icon.svg icons/hicolor/scalable/apps/alcove.svg
put <("$program" completion bash) bash-completion/completions/alcove
put <("$program" completion zsh) zsh/site-functions/_alcove
put <("$program" completion fish) fish/vendor_completions.d/alcove.fish
for page in README.md docs/*; do put "$page" "doc/alcove/$page"; done
go run ./packaging/inventory "$program" "$share/doc/alcove"
install -m 755 packaging/install.sh "$tree/install.sh"
