#!/usr/bin/env bash
# Packs a staged TREE into FOLDER: a tarball, a .deb, an .rpm, the notices, the SBOM and their sums.
set -euo pipefail
umask 022
readonly usage="usage: $0 NFPM TREE FOLDER"
nfpm=$(realpath "${1:?$usage}") tree=$(realpath "${2:?$usage}") out=$(realpath -m "${3:?$usage}")
config=$(realpath "$(dirname "$0")/nfpm.yaml")

# package_version spells what `git describe` gives so that dpkg and rpm order it: 1.0~rc1, 1.0, 1.0+3.gabc.
package_version() {
	local tag=${1#v} later=
	if [[ $tag =~ ^(.*)-([0-9]+-g[0-9a-f]+(-dirty)?)$ || $tag =~ ^(.*)-(dirty)$ ]]; then
		tag=${BASH_REMATCH[1]} later=+${BASH_REMATCH[2]//-/.}
	fi
	if [[ $tag =~ ^[0-9]+\. ]]; then
		tag=${tag/-/\~}
		echo "${tag//-/.}$later"
	else
		echo "0~$(date --utc --date="@$SOURCE_DATE_EPOCH" +%Y%m%d%H%M%S).${1//[^[:alnum:]]/.}"
	fi
}

read -r _ version < <("$tree/bin/alcove" version)
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(date +%s)} MAINTAINER=${MAINTAINER:-NOASSERTION}
ARCH=$(go env GOARCH)
PACKAGE_VERSION=$(package_version "$version")
GLIBC=$(readelf --version-info "$tree/bin/alcove" | grep -oP 'GLIBC_\K[0-9.]+' | sort --version-sort | tail -1)
export ARCH PACKAGE_VERSION GLIBC
readonly name=alcove-${version#v}-linux-$ARCH

mkdir -p "$out"
rm -f "$out"/alcove-*
cd "$tree"
find . -exec touch --date="@$SOURCE_DATE_EPOCH" {} +
tar --create --sort=name --owner=0 --group=0 --numeric-owner --mode=go=rX --transform="s,^\.,$name," . | gzip --no-name >"$out/$name.tar.gz"
for kind in deb rpm; do "$nfpm" package --config "$config" --packager $kind --target "$out/$name.$kind" >/dev/null; done
cp share/doc/alcove/THIRD-PARTY-NOTICES.txt "$out"
cp share/doc/alcove/sbom.spdx.json "$out/$name.spdx.json"
cd "$out"
sha256sum "$name".* THIRD-PARTY-NOTICES.txt | tee SHA256SUMS
