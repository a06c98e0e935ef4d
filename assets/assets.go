// Package assets holds the embedded files that are not UI code. `make` bundles those in dist.
package assets

import _ "embed"

// CompanionManifest is the manifest of the extension that reports a Space's tabs.
//
//go:embed companion/manifest.json
var CompanionManifest []byte

// CompanionWorker is that extension's service worker.
//
//go:embed dist/companion.js
var CompanionWorker []byte

// CompanionCapture is its content script, which reports a sign-in form as the person sends it.
//
//go:embed dist/capture.js
var CompanionCapture []byte

// BesidePage is its content script for windows that stand side by side, which catches shortcuts.
//
//go:embed dist/beside-page.js
var BesidePage string

// BesideChrome does the same in the chrome's window.
//
//go:embed dist/beside-chrome.js
var BesideChrome string

// CompanionTitles is its other content script, which slows a page that floods its title.
//
//go:embed dist/titles.js
var CompanionTitles []byte

// Forms is the script that finds and fills sign-in forms. It declares the variable `forms`.
//
//go:embed dist/forms.js
var Forms string

// FocusGuard is the script that notices a key taking the focus off a page.
//
//go:embed dist/guard.js
var FocusGuard string

// Resting is the script that hibernation runs in a page. It declares the variable `resting`.
//
//go:embed dist/resting.js
var Resting string

// Sites is the script that reads and sets a site's permissions in Chromium's settings.
//
//go:embed dist/sites.js
var Sites string

// Icon is Alcove's icon, as PNG.
//
//go:embed icon.png
var Icon []byte
