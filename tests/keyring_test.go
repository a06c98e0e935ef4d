package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"alcove/tests/rig"
)

// bus is a D-Bus of the test's own, which starts no service by itself.
type bus struct {
	t            *testing.T
	dir, address string
	*dbus.Conn
}

const busConfig = `<busconfig><listen>unix:tmpdir=/tmp</listen>
	<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

func newBus(t *testing.T) *bus {
	b := &bus{t: t, dir: rig.Folder(t)}
	b.address = "unix:path=" + filepath.Join(b.dir, "bus")
	config := filepath.Join(b.dir, "bus.conf")
	rig.Check(t, os.WriteFile(config, []byte(busConfig), 0o600))
	b.start("", "dbus-daemon", "--nofork", "--config-file="+config, "--address="+b.address)
	rig.Until(t, "the bus is up", func() bool {
		var err error
		b.Conn, err = dbus.Connect(b.address)
		return err == nil
	})
	t.Cleanup(func() { b.Close() })
	return b
}

func (b *bus) start(stdin, name string, args ...string) (stop func()) {
	cmd := exec.Command(name, args...)
	cmd.Env = []string{"PATH=/usr/bin:/bin", "HOME=" + b.dir, "XDG_RUNTIME_DIR=" + b.dir, "DBUS_SESSION_BUS_ADDRESS=" + b.address, "DBUS_SYSTEM_BUS_ADDRESS=disabled:"}
	cmd.Stdin = strings.NewReader(stdin)
	rig.Check(b.t, cmd.Start())
	stop = func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	}
	b.t.Cleanup(stop)
	return stop
}

const (
	secrets       = "org.freedesktop.secrets"
	secretService = "org.freedesktop.Secret.Service"
	loginKeyring  = dbus.ObjectPath("/org/freedesktop/secrets/collection/login")
)

// startKeyring runs the real gnome-keyring, with its login keyring unlocked.
func (b *bus) startKeyring() (stop func()) {
	end := b.start("the desktop's password", "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	rig.Until(b.t, "the keyring is unlocked", func() bool {
		locked, err := b.Object(secrets, loginKeyring).GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	})
	return end
}

func (b *bus) lockKeyring() {
	rig.Check(b.t, b.Object(secrets, "/org/freedesktop/secrets").Call(secretService+".Lock", 0, []dbus.ObjectPath{loginKeyring}).Err)
}

func (b *bus) keyringItems() (items []dbus.ObjectPath) {
	rig.Check(b.t, b.Object(secrets, loginKeyring).StoreProperty("org.freedesktop.Secret.Collection.Items", &items))
	return items
}

func TestTheKeyringOpensTheVaultAndItsLossCostsNoLogin(t *testing.T) {
	t.Parallel()
	b, a := newBus(t), newAlcove(t)
	a.set("DBUS_SESSION_BUS_ADDRESS", b.address)
	a.refuses(1, []string{"no keyring running", "--passphrase-stdin"}, "vault", "init")
	stop := b.startKeyring()
	wantWords(t, a.run("vault", "init"), "unlocked; the keyring opens it")
	a.importLogins("Personal", "https://a.test,ann,one")

	a.quit() // it opens unasked in a new run, but not once it has been locked
	a.wantLogins("Personal", "https://a.test ann")
	a.run("vault", "lock")
	a.refuses(1, []string{"locked"}, "vault", "list")
	a.run("vault", "unlock")
	a.refusesWith("anything", 1, "has none", "vault", "export", "out.csv", "--passphrase-stdin")

	a.quit()
	b.lockKeyring()
	a.refuses(1, []string{"keyring is locked"}, "vault", "list")
	stop()
	a.refuses(1, []string{"no keyring running", "restore it"}, "vault", "unlock")
	a.refuses(1, []string{"vault already"}, "vault", "init")
	b.startKeyring()
	wantWords(t, a.runWith(passphrase, "vault", "passphrase", "--passphrase-stdin"), "its passphrase or the keyring")

	items := b.keyringItems()
	if len(items) != 1 {
		t.Fatalf("the keyring has %q", items)
	}
	rig.Check(t, b.Object(secrets, items[0]).Call("org.freedesktop.Secret.Item.Delete", 0).Err)
	a.run("vault", "lock")
	a.refuses(1, []string{"needs its passphrase", "no longer has the vault's key"}, "vault", "unlock")
	a.runWith(passphrase, "vault", "keyring", "on", "--passphrase-stdin")
	a.run("vault", "lock")
	a.run("vault", "unlock")
	a.wantLogins("Personal", "https://a.test ann")
	a.runWith(passphrase, "vault", "keyring", "off", "--passphrase-stdin")
	if items := b.keyringItems(); len(items) != 0 {
		t.Errorf("the keyring still has %q", items)
	}
}

func TestTheVaultLocksWithTheScreen(t *testing.T) {
	t.Parallel()
	session, system, a := newBus(t), newBus(t), newAlcove(t)
	a.set("DBUS_SESSION_BUS_ADDRESS", session.address, "DBUS_SYSTEM_BUS_ADDRESS", system.address)
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	const logind = "org.freedesktop.login1"
	for _, signal := range []struct {
		on   *bus
		name string
		body []any
	}{
		{session, "org.gnome.ScreenSaver.ActiveChanged", []any{true}}, {session, "org.freedesktop.ScreenSaver.ActiveChanged", []any{true}},
		{system, logind + ".Session.Lock", nil}, {system, logind + ".Manager.PrepareForSleep", []any{true}},
		{system, "org.freedesktop.DBus.Properties.PropertiesChanged", []any{logind + ".Session", map[string]dbus.Variant{"LockedHint": dbus.MakeVariant(true)}, []string{}}},
	} {
		wantWords(t, a.runWith(passphrase, "vault", "unlock", "--passphrase-stdin"), "is unlocked")
		rig.Check(t, session.Emit("/", "org.gnome.ScreenSaver.ActiveChanged", false))
		wantWords(t, a.run("vault", "status"), "is unlocked")
		rig.Check(t, signal.on.Emit("/", signal.name, signal.body...))
		rig.Until(t, signal.name+" locks it", func() bool { return strings.Contains(a.run("vault", "status"), "is locked") })
	}
}
