#!/usr/bin/env bash
# Puts a Go that is recent enough into .tools/go. Go's toolchains are published as modules, so
# even a Go from before toolchain switching can fetch one, through the proxy it is set up with.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly release=go1.26.8 tools=$PWD/.tools
declare -Ar checksums=(
	[linux-amd64]=h1:ZOmGe1OnfREDMIdb1Qi4G9JSuDPBLGExZMQ4nis1RXM=
	[linux-arm64]=h1:sYL/O6MqS68ML0kjsQ36WoYIpJqkw60TxizWUYUKQMc=
)

mkdir -p "$tools"
scratch=$(mktemp -d "$tools/fetch-go.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# A module of its own, because an old Go cannot read Alcove's go.mod.
echo 'module fetch' >go.mod
export GOTOOLCHAIN=local GOFLAGS=-modcacherw GOWORK=off

platform=$(go env GOHOSTOS)-$(go env GOHOSTARCH)
version=v0.0.1-$release.$platform
# On other platforms, Go's checksum database vouches for the download.
if [[ -v checksums[$platform] ]]; then
	echo "golang.org/toolchain $version ${checksums[$platform]}" >go.sum
	echo "golang.org/toolchain $version/go.mod h1:8wlg68NqwW7eMnI1aABk/C2pDYXj8mrMY4TyRfiLeS0=" >>go.sum
fi

echo "This machine's Go is too old for Alcove. Fetching $release into .tools/go."
GOMODCACHE=$scratch/modules go mod download "golang.org/toolchain@$version"
root=$scratch/modules/golang.org/toolchain@$version

# A module can hold neither execute bits nor other modules' go.mod files.
chmod -R u+w "$root"
chmod -R +x "$root/bin" "$root/pkg/tool"
find "$root" -name _go.mod | while read -r file; do mv "$file" "${file%_go.mod}go.mod"; done
rm -rf "$tools/go"
mv "$root" "$tools/go"
