#!/usr/bin/env bash
# Copies the Alcove that lies beside this script into PREFIX, or with --uninstall takes it out again.
# It never touches anyone's Spaces or settings.
set -euo pipefail
umask 022

fail() {
	printf 'alcove: %s\nhint: %s\n' "$1" "$2" >&2
	exit 1
}

if ((EUID == 0)); then usual=/usr/local; else usual=$HOME/.local; fi
prefix=${PREFIX:-$usual}
prefix=${prefix/#\~\//"$HOME"/} # not every shell expands it in PREFIX=~/…
[[ $prefix == /* && $prefix != *[[:cntrl:]]* ]] || fail "PREFIX is not an absolute path on one line: $prefix" "leave it out to use $usual"
prefix=${prefix%/}
root=${DESTDIR:-}$prefix
tree=$(dirname "$(realpath "$0")")

readonly entry=share/applications/alcove.desktop manual=share/doc/alcove
readonly copied=(
	share/icons/hicolor/128x128/apps/alcove.png
	share/icons/hicolor/scalable/apps/alcove.svg
	share/bash-completion/completions/alcove
	share/zsh/site-functions/_alcove
	share/fish/vendor_completions.d/alcove.fish
)

# check_writable SUDO_COMMAND asks before anything is changed, so that nothing is left half done.
check_writable() {
	local file folder
	for file in bin/alcove "$entry" "$manual" "${copied[@]}"; do
		folder=$(dirname "$root/$file")
		while [[ ! -e $folder ]]; do folder=$(dirname "$folder"); done
		[[ -d $folder && -w $folder ]] || fail "cannot write to $folder" "choose another PREFIX, or run: sudo PREFIX=${prefix@Q} $1"
	done
}

# exec_word gives a path as an Exec line needs it. It has quotes only if it must, as xdg-utils 1.1 cannot read them.
exec_word() {
	if [[ $1 == *[\ \"\'\\\>\<~\|\&\;\$*?#\(\)\`]* ]]; then
		# shellcheck disable=SC2016
		printf '"%s"' "$(sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g' <<<"$1")"
	else
		printf %s "${1//%/%%}"
	fi
}

# The entry names the program by its path, since a desktop's PATH often lacks ~/.local/bin.
placed_entry() {
	local line
	while IFS= read -r line; do
		[[ $line != Exec=alcove* ]] || line=Exec=$(exec_word "$prefix/bin/alcove")${line#Exec=alcove}
		printf '%s\n' "$line"
	done <"$tree/$entry"
}

tell_desktop() {
	[[ -z ${DESTDIR:-} ]] || return 0
	touch -c "$root/share/icons/hicolor" # which outdates its cache
	if command -v update-desktop-database >/dev/null; then update-desktop-database -q "$root/share/applications"; fi
}

put_in() {
	[[ -x $tree/bin/alcove ]] || fail "there is no $tree/bin/alcove" "run this script in the unpacked tarball, or run make install"
	[[ $(realpath -m "$root") != "$tree" ]] || fail "PREFIX is the folder that holds this script" "choose another"
	check_writable "${tree@Q}/install.sh"
	local file
	install -D -m 755 "$tree/bin/alcove" "$root/bin/alcove" # a new file, so a running Alcove goes on
	install -D -m 644 /dev/stdin "$root/$entry" < <(placed_entry)
	for file in "${copied[@]}"; do install -D -m 644 "$tree/$file" "$root/$file"; done
	rm -rf "${root:?}/$manual"
	mkdir -p "$root/$manual"
	cp -R --no-preserve=mode "$tree/$manual/." "$root/$manual"
	tell_desktop

	echo "Installed $root/bin/alcove"
	[[ -z ${DESTDIR:-} ]] || return 0
	[[ :$PATH: == *:"$prefix/bin":* ]] || echo "Add $prefix/bin to PATH to run it by name."
	local searched=:${XDG_DATA_HOME:-$HOME/.local/share}:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}:
	[[ ${searched//\/:/:} == *:"$prefix/share":* ]] || echo "Add $prefix/share to XDG_DATA_DIRS for your desktop to find it."
	echo "To make it your default browser, run: alcove default-browser --set"
}

take_out() {
	[[ -e $root/bin/alcove || -e $root/$entry ]] || fail "Alcove is not installed in $root" "give the PREFIX that it was installed with"
	check_writable "${tree@Q}/install.sh --uninstall"
	local file
	for file in bin/alcove "$entry" "${copied[@]}"; do rm -f "$root/$file"; done
	rm -rf "${root:?}/$manual"
	tell_desktop
	echo "Removed Alcove from $root. Your Spaces and settings are still there."
}

case $* in
'') put_in ;;
--uninstall) take_out ;;
*) fail "unknown arguments: $*" "usage: [PREFIX=FOLDER] [DESTDIR=FOLDER] $0 [--uninstall]" ;;
esac
