package spaces

import (
	"path/filepath"
	"slices"

	"alcove/spaces/chromium"
	"alcove/spaces/companion"
)

func (s *Space) profile() string { return filepath.Join(s.dir, "profile") }

// drivingFlags are for a Chromium that Alcove drives.
var drivingFlags = []string{
	"--no-startup-window",
	// The debugging pipe alone would turn navigator.webdriver on, and sign-ins refuse that.
	"--disable-blink-features=AutomationControlled",
	// Older versions load the companion only with this. Chromium 156 does not need it.
	"--enable-unsafe-extension-debugging",
}

// launchOptions is how a Space's Chromium differs from the chrome's.
func (s *Space) launchOptions(program chromium.Program, headed bool) chromium.Options {
	o := chromium.Options{
		Program: program,
		Profile: s.profile(),
		Flags:   slices.Clone(drivingFlags),
		Preferences: []chromium.Preference{
			// Chromium keeps session cookies only when it expects to restore the session.
			{Name: "session.restore_on_startup", Value: "1"},
			// Prefetches and prerenders would slip past the agent's gate.
			{Name: "net.network_prediction_options", Value: "2"},
			{Name: "bookmark_bar.show_on_all_tabs", Value: "false"},
			// The chrome shows downloads, and the bubble would cover an agent's small window.
			{Name: "download_bubble.partial_view_enabled", Value: "false"},
		},
	}
	if headed {
		o.Flags = append(o.Flags, "--ozone-platform=x11")
	} else {
		o.Flags = append(o.Flags, "--headless", "--window-size=1280,887") // a page of 1280×800
	}
	if proxy := s.Routing().Proxy; proxy != "" {
		// A call's UDP would otherwise go round the proxy, and show the real address.
		o.Flags = append(o.Flags, "--proxy-server="+proxy, "--webrtc-ip-handling-policy=disable_non_proxied_udp")
	}
	if s.unattended {
		o.Flags = append(o.Flags, "--deny-permission-prompts") // or a page would wait for ever for its answer
	}
	if s.private {
		o.Scratch = s.dir
		o.Flags = append(o.Flags, "--disable-background-networking", "--disable-component-update")
	} else {
		// An incognito window would be outside every Space.
		o.Preferences = append(o.Preferences, chromium.Preference{Name: "incognito.mode_availability", Value: "1"})
	}
	return o
}

// leaveOnDesktop changes how a Chromium starts for a Neighbour.
func leaveOnDesktop(o *chromium.Options, shortcuts companion.Shortcuts) {
	o.Preferences = append(o.Preferences, shortcuts.Preferences()...)
	o.Flags = append(o.Flags, "--allow-browser-signin=false") // or the toolbar offers a sync that is switched off
}
