package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"alcove/tests/rig"
)

const waterPassword = "marmot-Qx7-zebra"

// portals are three sites with an invoice for each week. Water wants a password every week. Power wants a
// human once, and makes an invoice only when it is asked to. Phone is down at each week's first visit.
type portals struct {
	clock *rig.Clock
	port  string

	mu       sync.Mutex // guards the fields below
	received []string   // each "week portal what"
	holding  bool       // power takes the next order, and never answers
}

func newPortals(t *testing.T, clock *rig.Clock) *portals {
	p := &portals{clock: clock}
	routes := http.NewServeMux()
	routes.HandleFunc("water.test/", p.water)
	routes.HandleFunc("power.test/", p.power)
	routes.HandleFunc("phone.test/", p.phone)
	routes.Handle("water.test/icon.svg", http.NotFoundHandler())
	routes.Handle("power.test/icon.svg", http.NotFoundHandler())
	routes.Handle("phone.test/icon.svg", http.NotFoundHandler())
	server := httptest.NewServer(routes)
	t.Cleanup(func() { server.Config.Close() })
	p.port = server.URL[strings.LastIndex(server.URL, ":"):]
	return p
}

func (p *portals) address(name string) string { return "http://" + name + ".test" + p.port + "/" }

func (p *portals) week() string {
	_, week := p.clock.Now().ISOWeek()
	return fmt.Sprint(week)
}

// receive counts from 1.
func (p *portals) receive(what string) (times int) {
	p.mu.Lock()
	p.received = append(p.received, p.week()+" "+what)
	p.mu.Unlock()
	return p.count(p.week() + " " + what)
}

func (p *portals) count(what string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(p.received), func(got string) bool { return got != what }))
}

func (p *portals) hold(holding bool) (was bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	was, p.holding = p.holding, holding
	return was
}

func invoiceOf(name, week string) string {
	return fmt.Sprintf("%%PDF-1.4\n%% %s, week %s\n%%%%EOF\n", name, week)
}

func (p *portals) invoices(w http.ResponseWriter, r *http.Request, name, more string) {
	if week, ok := strings.CutSuffix(r.URL.Path[1:], ".pdf"); ok {
		p.receive(name + " download")
		w.Header().Set("Content-Type", "application/pdf")
		w.Header().Set("Content-Disposition", `attachment; filename="invoice.pdf"`)
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, invoiceOf(name, week))
		return
	}
	page(w, "Invoices", fmt.Sprintf(`<a href="/%s.pdf">Invoice</a>%s`, p.week(), more))
}

func (p *portals) water(w http.ResponseWriter, r *http.Request) {
	switch user := "ann" + p.week(); {
	case r.PostFormValue("user") == "ann" && r.PostFormValue("password") == waterPassword:
		p.receive("water sign-in")
		http.SetCookie(w, &http.Cookie{Name: "user", Value: user})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case userOf(r) == user:
		p.invoices(w, r, "water", "")
	default:
		page(w, "Water", `<form method="post"><input name="user" aria-label="User">
			<input name="password" type="password" aria-label="Password"> <button>Sign in</button></form>`)
	}
}

func (p *portals) power(w http.ResponseWriter, r *http.Request) {
	const order = `<form method="post" action="/order"><input type="hidden" name="copies" value="1"><button>Issue</button></form>`
	switch {
	case r.Method == http.MethodPost && r.URL.Path == "/human":
		p.receive("power human")
		http.SetCookie(w, &http.Cookie{Name: "user", Value: "human", MaxAge: 3600})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case userOf(r) != "human":
		page(w, "Challenge", `<h1>Confirm that you are human</h1><form method="post" action="/human"></form>
			<script>onclick = () => { onclick = null, document.forms[0].submit() }</script>`)
	case r.Method == http.MethodPost:
		if p.receive("power order"); p.hold(false) {
			_ = r.ParseForm() // or the server would not notice that its client has gone
			<-r.Context().Done()
		}
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case p.count(p.week()+" power order") == 0:
		page(w, "Power", order)
	default:
		p.invoices(w, r, "power", order)
	}
}

func (p *portals) phone(w http.ResponseWriter, r *http.Request) {
	if p.receive("phone visit") == 1 {
		http.Error(w, "Down for maintenance", http.StatusServiceUnavailable)
		return
	}
	p.invoices(w, r, "phone", "")
}
