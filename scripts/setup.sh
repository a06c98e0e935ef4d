#!/usr/bin/env bash
# Installs what is missing to build, run, test or benchmark Alcove, and says nothing when all is there.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/.tools/go/bin:$PATH

readonly goal=${1:-} oldest_node=18
packages=() # to install with the system's package manager
by_hand=()  # what only the person can put right

has() { command -v "$1" >/dev/null; }
at_least() { printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort; }
has_deb() { [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]; }
# shellcheck source=/dev/null
os_release() { [[ ! -r /etc/os-release ]] || (. /etc/os-release && echo "${!1:-}"); }

manager=unknown
for candidate in apt-get dnf pacman zypper; do
	if has "$candidate"; then manager=$candidate && break; fi
done

# want APT DNF PACMAN ZYPPER: one need, as each package manager spells it.
want() {
	local -A spelling=([apt-get]=$1 [dnf]=$2 [pacman]=$3 [zypper]=$4 [unknown]=$1)
	local names
	read -ra names <<<"${spelling[$manager]}"
	packages+=("${names[@]}")
}

check_compiler() {
	echo '#include <stdlib.h>' | "${CC:-gcc}" -E - &>/dev/null ||
		want 'gcc libc6-dev' 'gcc glibc-devel' gcc 'gcc glibc-devel'
	if [[ $manager == apt-get ]] && ! has_deb ca-certificates; then packages+=(ca-certificates); fi
}

go_is_recent() {
	local version
	version=$(cd / && GOTOOLCHAIN=local go env GOVERSION 2>/dev/null) &&
		at_least "${version#go}" "$(sed -n 's/^go //p' go.mod)"
}

node_is_recent() { has node && at_least "$(node --version)" "v$oldest_node"; }

check_node() {
	if node_is_recent; then
		has npm || want npm npm npm npm-default
	elif [[ $(os_release UBUNTU_CODENAME) =~ ^(focal|jammy)$ ]]; then
		by_hand+=("Alcove needs Node.js $oldest_node or later, and this release's package is older. Run:
  sudo apt-get remove nodejs
  sudo snap install node --classic --channel=22")
	elif has node; then
		by_hand+=("Alcove needs Node.js $oldest_node or later, and $(command -v node) is $(node --version).
Put a newer one first on PATH; with nvm, run: nvm install 22")
	else
		want 'nodejs npm' 'nodejs npm' 'nodejs npm' 'nodejs-default npm-default'
	fi
}

# A snap's confinement keeps Chromium from Alcove's profiles. Ubuntu's chromium-browser is a
# script that starts the snap.
is_snap() {
	[[ $1 == /snap/* || $(readlink -f "$1") == */snap ]] || grep -qs /snap/bin/ <(head -c 4096 "$1")
}

has_browser() {
	local name path
	for name in chromium chromium-browser google-chrome google-chrome-stable brave-browser brave microsoft-edge microsoft-edge-stable; do
		if path=$(command -v "$name") && ! is_snap "$path"; then return 0; fi
	done
	return 1
}

check_browser() {
	# Alcove itself reports a bad ALCOVE_CHROMIUM.
	if [[ -n ${ALCOVE_CHROMIUM:-} ]] || has_browser; then return; fi
	if [[ $(os_release ID) == linuxmint ]]; then
		packages+=(chromium)
	elif [[ $(os_release ID)$(os_release ID_LIKE) == *ubuntu* ]]; then
		local deb
		deb=google-chrome-stable_current_$(dpkg --print-architecture).deb
		by_hand+=("Alcove needs Chromium, Chrome, Brave or Edge. Ubuntu's Chromium is a snap, which cannot
open Alcove's profiles. To install Google Chrome, run:
  wget -P /tmp https://dl.google.com/linux/direct/$deb
  sudo apt-get install /tmp/$deb")
	else
		want 'chromium chromium-sandbox' chromium chromium chromium
	fi
}

check_manual() {
	[[ -d /usr/share/doc/python3/html ]] || want python3-doc python3-docs python-docs python3-doc
}

check_test_tools() {
	if [[ $manager == apt-get ]]; then
		local name names=(xvfb openbox i3-wm xdotool x11-utils x11-xserver-utils x11-xkb-utils wmctrl xclip
			python3-doc ibus ibus-anthy ibus-gtk3 dbus dbus-x11 gnome-keyring dunst fonts-noto-core libglib2.0-bin
			zenity at-spi2-core xterm gcr xdg-utils desktop-file-utils sway xwayland wl-clipboard)
		# One test keeps Chromium's sandbox on, which needs this helper where user namespaces are off.
		if has_deb chromium-common; then names+=(chromium-sandbox); fi
		for name in "${names[@]}"; do has_deb "$name" || packages+=("$name"); done
		return
	fi
	has Xvfb || want xvfb xorg-x11-server-Xvfb xorg-server-xvfb xorg-x11-server-Xvfb
	has i3 || want i3-wm i3 i3-wm i3
	has ibus-daemon || want 'ibus ibus-anthy' 'ibus ibus-anthy ibus-gtk3' 'ibus ibus-anthy' 'ibus ibus-anthy ibus-gtk3'
	has gnome-keyring-daemon || packages+=(gnome-keyring)
	has gio || want libglib2.0-bin glib2 glib2 glib2-tools
	has dbus-launch || want dbus-x11 dbus-x11 dbus dbus-1-x11
	compgen -G '/usr/share/doc/python*/html' >/dev/null || compgen -G '/usr/share/doc/packages/python*/html' >/dev/null ||
		want python3-doc python3-docs python-docs python3-doc
	for name in xprop xwininfo xrdb setxkbmap; do has "$name" || want "$name" "$name" "xorg-$name" "$name"; done
	has Xwayland || want xwayland xorg-x11-server-Xwayland xorg-xwayland xwayland
	has wl-copy || packages+=(wl-clipboard)
	has xdg-settings || packages+=(xdg-utils)
	has desktop-file-validate || packages+=(desktop-file-utils)
	for name in dunst openbox sway xdotool wmctrl xclip zenity xterm; do has "$name" || packages+=("$name"); done
}

check_package_tools() {
	[[ $manager == apt-get ]] || by_hand+=("make test-install installs a .deb, so it needs Debian or Ubuntu.")
	has rpm && has rpm2archive || packages+=(rpm rpm2cpio)
	has git || packages+=(git)
}

install_with_apt() {
	local as_root=() install=(apt-get install --yes --no-install-recommends "${packages[@]}")
	echo "Alcove needs these packages: ${packages[*]}"
	if ((EUID != 0)); then
		if ! has sudo; then
			by_hand+=("There is no sudo here. As root, run:"$'\n'"  apt-get update && ${install[*]}")
			return
		fi
		echo "Installing them with sudo, which may ask for your password: ${install[*]}"
		as_root=(sudo)
	fi
	# One unreachable third-party source fails the update, and need not stop the install.
	"${as_root[@]}" apt-get update -qq || true
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${install[@]}" -qq -o DPkg::Lock::Timeout=300
}

install_packages() {
	local lead="Alcove needs some packages. Run:"$'\n'"  sudo"
	case $manager in
	apt-get) install_with_apt ;;
	dnf | zypper) by_hand+=("$lead $manager install ${packages[*]}") ;;
	pacman) by_hand+=("$lead pacman -S --needed ${packages[*]}") ;;
	*) by_hand+=("Install your system's equivalents of these Debian packages: ${packages[*]}") ;;
	esac
}

stop_if_help_is_needed() {
	((${#by_hand[@]} > 0)) || return 0
	printf '\n%s\n' "${by_hand[@]}" "Then run make again." >&2
	exit 1
}

# install_node_modules FOLDER WHAT [NPM FLAG...]
install_node_modules() {
	local folder=$1 what=$2 installed_from=$1/node_modules/.installed-lock.json
	shift 2
	if cmp -s "$folder/package-lock.json" "$installed_from"; then return; fi
	echo "Installing $what into $folder/node_modules."
	(cd "$folder" && npm ci --include=dev --no-audit --no-fund "$@")
	cp "$folder/package-lock.json" "$installed_from"
}

if [[ ! $goal =~ ^(build|run|test|bench|widgets|packages|cross)$ ]]; then
	echo "usage: $0 build|run|test|bench|widgets|packages|cross" >&2
	exit 2
fi

check_compiler
has go || want golang-go golang go go
check_node
[[ $goal == build || $goal == cross ]] || check_browser
[[ $goal != cross ]] || has x86_64-w64-mingw32-gcc || want gcc-mingw-w64-x86-64-win32 mingw64-gcc mingw-w64-gcc mingw64-cross-gcc
[[ $goal != test && $goal != packages ]] || check_test_tools
[[ $goal != packages ]] || check_package_tools
[[ $goal != bench ]] || check_manual
((${#packages[@]} == 0)) || install_packages
stop_if_help_is_needed

# An older distribution may just have installed a Node.js that is too old.
check_node
stop_if_help_is_needed
go_is_recent || scripts/fetch-go.sh
install_node_modules . "the UI's libraries and tools"
[[ $goal != widgets ]] || install_node_modules tests/widgets "the widgets that tests work on" --ignore-scripts --loglevel=error
# Their install scripts would download browsers of their own.
[[ $goal != bench ]] || install_node_modules tests/benchagent "the benchmark's peers" --ignore-scripts --loglevel=error
