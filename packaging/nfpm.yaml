# The .deb and the .rpm. dist.sh sets the variables, and runs nfpm in the staged tree.
name: alcove
arch: ${ARCH}
version: ${PACKAGE_VERSION}
version_schema: none
release: "1"
section: web
priority: optional
maintainer: ${MAINTAINER}
license: NOASSERTION
description: |-
  Browser that keeps your identities apart
  Each Space is an isolated Chromium, and all of them share one keyboard-first
  window. It has an encrypted vault for passwords, and can let your own Codex
  work in a Space.
contents:
  - { src: bin/alcove, dst: /usr/bin/alcove }
  - { src: share/applications/alcove.desktop, dst: /usr/share/applications/alcove.desktop }
  - { src: share/icons/hicolor/128x128/apps/alcove.png, dst: /usr/share/icons/hicolor/128x128/apps/alcove.png }
  - { src: share/icons/hicolor/scalable/apps/alcove.svg, dst: /usr/share/icons/hicolor/scalable/apps/alcove.svg }
  - { src: share/bash-completion/completions/alcove, dst: /usr/share/bash-completion/completions/alcove }
  - { src: share/fish/vendor_completions.d/alcove.fish, dst: /usr/share/fish/vendor_completions.d/alcove.fish }
  - { src: share/zsh/site-functions/_alcove, dst: /usr/share/zsh/vendor-completions/_alcove, packager: deb }
  - { src: share/zsh/site-functions/_alcove, dst: /usr/share/zsh/site-functions/_alcove, packager: rpm }
  - { src: share/doc/alcove, dst: /usr/share/doc/alcove, type: tree }
  # Images that drop /usr/share/doc keep this one file.
  - { src: share/doc/alcove/THIRD-PARTY-NOTICES.txt, dst: /usr/share/doc/alcove/copyright, packager: deb }
overrides:
  deb:
    depends:
      - libc6 (>= ${GLIBC})
      # With a version, Ubuntu's stand-in for the snap, which cannot work, does not count as chromium.
      - chromium (>= 120) | google-chrome-stable | brave-browser | microsoft-edge-stable
      - xdg-utils
    recommends: [chromium-sandbox]
    suggests: [xwayland, gnome-keyring, at-spi2-core]
  rpm:
    depends:
      - libc.so.6(GLIBC_${GLIBC})(64bit)
      - (chromium or google-chrome-stable or brave-browser or microsoft-edge-stable)
      - xdg-utils
    suggests: [gnome-keyring, at-spi2-core]
rpm:
  buildhost: localhost
