//go:build !race

package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/web/webtest"
)

// A pagesTest has the host on a phone 375 px wide, behind a relay, and a guest at a desk.
type pagesTest struct {
	*testing.T
	game        *Game
	network     *relay
	host, guest *webtest.Page
}

// testPages runs its subtests in the same two windows, each from no game in progress.
func testPages(t *testing.T, browser *webtest.Chromium, g *Game) {
	network := newRelay(t, g.HostLink)
	phone, desk := thrifty(browser.OpenPhone(network.link, 375, 560)), thrifty(browser.Open(g.GuestLink, 660, 400))
	for _, subtest := range []struct {
		name string
		run  func(*pagesTest)
	}{
		{"a double click removes one player", (*pagesTest).doubleClickRemovesOne},
		{"a repeated press gives no error", (*pagesTest).repeatsGiveNoError},
		{"an aim and a putt outlast a network cut", (*pagesTest).puttOutlastsCut},
		{"commands in a network cut are carried out once", (*pagesTest).commandsOutlastCut},
		{"Space putts after a click on any button", (*pagesTest).spacePuttsAfterClicks},
		{"the Remove button shows on a phone", (*pagesTest).removeButtonShows},
		{"why a game ended stays on show, and a finished round is kept", (*pagesTest).endIsExplained},
		{"a removed guest is told so for the rest of the game", (*pagesTest).removalIsExplained},
		{"a card of 18 holes is legible", (*pagesTest).cardIsLegible},
	} {
		t.Run(subtest.name, func(t *testing.T) {
			pt := &pagesTest{t, g, network, phone.For(t), desk.For(t)}
			network.restore()
			pt.do(host, command{Type: "end"})
			pt.both(saying("#title", "No game in progress"))
			subtest.run(pt)
		})
	}
}

// do gives the room a command directly.
func (t *pagesTest) do(who visitor, c command) {
	t.Helper()
	t.game.hub.update(func() {
		if err := t.game.hub.room.handle(who, c); err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
	})
}

func (t *pagesTest) both(condition string) {
	t.Helper()
	t.host.Wait(condition)
	t.guest.Wait(condition)
}

// await returns the room's state once it passes a test.
func (t *pagesTest) await(what string, test func(*state) bool) *state {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(tickPeriod) {
		if st := t.game.snapshot(); test(st) {
			return st
		}
	}
	t.Fatalf("the game never saw %s", what)
	return nil
}

// start begins a game of the host, Ann, and the guest, Bo, and waits for Ann's turn.
func (t *pagesTest) start() {
	t.do(host, command{Type: "open", Name: "Ann"})
	t.guest.Fill("#guest-name", "Bo")
	t.guest.Click("#join")
	t.host.Wait(saying("#seats", "Bo"))
	t.host.Click("#start")
	t.host.Wait(yourTurn)
}

// putt strikes the ball of whoever is next, directly: into the cup from the tee, or else a few centimetres.
func (t *pagesTest) putt(holed bool) {
	st := t.await("a turn", func(st *state) bool { return st.Play.Step == aiming })
	player := slices.IndexFunc(st.Seats, func(s seatState) bool { return s.ID == st.Play.Seat })
	aim := tap
	if holed {
		aim = ace
	}
	aim.Angle = st.Play.Way.Sub(st.Seats[player].Ball.Plan()).Angle()
	var who visitor
	t.game.hub.update(func() { who = t.game.hub.room.seats[player].owner })
	t.do(who, command{Type: "putt", Serial: st.Play.Serial, Aim: aim})
}

func centreOf(p *webtest.Page, selector string) (at [2]float64) {
	p.Wait(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	p.Eval(fmt.Sprintf("(box => [box.x + box.width / 2, box.y + box.height / 2])(document.querySelector(%q).getBoundingClientRect())", selector), &at)
	return at
}

// click sends one click of a series: a count of 2 is the second half of a double click.
func click(p *webtest.Page, at [2]float64, count int) {
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		p.Send("Input.dispatchMouseEvent", map[string]any{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": count})
	}
}

// names returns the players, once the game has had all that the host's page has sent.
func (t *pagesTest) names() (names []string) {
	t.host.Fill("#seats input", "Last")
	for _, s := range t.await("the new name", func(st *state) bool { return st.Seats[0].Name == "Last" }).Seats[1:] {
		names = append(names, s.Name)
	}
	return names
}

func (t *pagesTest) doubleClickRemovesOne() {
	t.do(host, command{Type: "open"})
	for _, name := range []string{"Bo", "Cy", "Dee"} {
		t.do(host, command{Type: "add", Name: name})
	}
	const second = "#seats li:nth-child(2) button"
	t.host.Wait(`document.querySelector("#seats").children.length === 4`)
	at := centreOf(t.host, second)
	click(t.host, at, 1)
	t.host.Wait(fmt.Sprintf(`document.querySelector("#seats").children.length === 3 && document.elementFromPoint(%g, %g).closest(%q)`, at[0], at[1], second))
	click(t.host, at, 2)
	// Not every browser counts a double tap as two clicks of a series.
	t.host.Eval(fmt.Sprintf(`[1, 2].flatMap(() => [
		new PointerEvent("pointerdown", {pointerType: "touch", clientX: 1, clientY: 1}), new MouseEvent("click", {detail: 1, clientX: 1, clientY: 1}),
	]).forEach((event, i) => document.querySelector(i < 2 ? "#seats" : %q).dispatchEvent(event))`, second), nil)
	if names := t.names(); !slices.Equal(names, []string{"Cy", "Dee"}) {
		t.Errorf("the other players are %q", names)
	}
}

func (t *pagesTest) repeatsGiveNoError() {
	for _, p := range []*webtest.Page{t.host, t.guest} {
		p.Eval(`{
			const toast = document.querySelector("#toast");
			window.errors = [];
			new MutationObserver(() => toast.matches(".bad") && errors.push(toast.textContent)).observe(toast, {childList: true});
		}`, nil)
	}
	// The game is held, so that it answers none of the presses before the last, as on a slow network.
	thrice := func(p *webtest.Page, selector string) {
		at := centreOf(p, selector)
		t.game.hub.update(func() {
			for _, count := range []int{1, 2, 1} {
				click(p, at, count)
			}
		})
	}
	thrice(t.host, "#new-game")
	thrice(t.guest, "#join")
	thrice(t.host, "#seats li:nth-child(2) button")
	thrice(t.guest, "#join")
	thrice(t.guest, "#stand")
	t.guest.Click("#join")
	t.guest.Wait(saying("#lobby", "You're in"))
	t.host.Wait(`document.querySelector("#seats").children.length === 2`)
	thrice(t.host, "#start")
	t.host.Wait(yourTurn)
	t.host.Fill("#strength", "5")
	thrice(t.host, "#putt")
	t.guest.Wait(yourTurn)
	t.guest.Fill("#strength", "5")
	t.game.hub.update(func() { t.guest.Press(" "); t.guest.Press("Enter") })
	t.host.Wait(yourTurn + " && " + saying("#stroke", "Stroke 2 "))
	t.guest.Wait(saying("#stroke", "Stroke 2 "))
	for _, p := range []*webtest.Page{t.host, t.guest} {
		var shown []string
		p.Eval(`errors.filter((text) => !text.startsWith("Reconnecting"))`, &shown)
		if len(shown) > 0 {
			t.Errorf("a page said %q", shown)
		}
	}
}

// cut loses all that the host's page sends while it does something.
func (t *pagesTest) cut(act func()) {
	t.network.loseUp.Store(true)
	act()
	t.host.Eval("new Promise((done) => setTimeout(done, 200))", nil) // an aim is sent after 50 ms
	t.network.restore()
}

func (t *pagesTest) puttOutlastsCut() {
	t.start()
	t.cut(func() { t.host.Press("PageDown") })
	t.await("the aim", func(st *state) bool { return st.Play.Aim.Strength < 0.31 })
	t.both(saying("#percent", "30%"))
	t.cut(func() { t.host.Press("PageDown"); t.host.Click("#putt") })
	st := t.await("the putt", func(st *state) bool { return st.Seats[0].Strokes > 0 })
	// By the manual, 20% runs 0.2² × 13.6 m.
	if ran := st.Seats[0].Ball.Dist(*st.Seats[1].Ball); st.Seats[0].Strokes != 1 || ran < 0.5 || ran > 0.6 {
		t.Errorf("in %d strokes the ball ran %.2f m", st.Seats[0].Strokes, ran)
	}
	t.host.Wait(saying("#turn", "Bo is lining up"))
	t.guest.Wait(yourTurn)
}

func (t *pagesTest) commandsOutlastCut() {
	t.do(host, command{Type: "open"})
	t.cut(func() { t.host.Click("#add-computer"); t.host.Click("#add-person") })
	t.await("both players", func(st *state) bool { return len(st.Seats) == 3 })
	t.do(host, command{Type: "remove", Seat: t.game.snapshot().Seats[2].ID})
	t.host.Wait(`document.querySelector("#seats").children.length === 2 && !document.querySelector("#toast").checkVisibility()`)
	// Here the command arrives and its acknowledgement is lost, so the page sends it again.
	t.network.loseDown.Store(true)
	t.host.Click("#add-computer")
	t.await("the second golfer", func(st *state) bool { return len(st.Seats) == 3 })
	t.network.restore()
	if names := t.names(); !slices.Equal(names, []string{"Chip", "Chip 2"}) {
		t.Errorf("the other players are %q", names)
	}
}

func (t *pagesTest) spacePuttsAfterClicks() {
	t.do(host, command{Type: "open"})
	t.do(host, command{Type: "add"})
	t.host.Click("#start")
	// A step is a button to click, a button to tap, or a key.
	for i, steps := range []string{
		"", "#look", "tap#look", "#left", "#strength", "#show-card #done", "#quit #stay", "#quit Escape", "#players>li>button #stay",
		"Tab #look", "Tab #right", "Tab #show-card #done", "Tab #quit #stay", "Tab #stage",
	} {
		t.host.Wait(yourTurn + " && " + saying("#turn", fmt.Sprintf("Player %d", i%2+1)))
		for step := range strings.FieldsSeq(steps) {
			if selector, tapped := strings.CutPrefix(step, "tap"); tapped {
				at := centreOf(t.host, selector)
				touch(t.host, "touchStart", at[:]...)
				touch(t.host, "touchEnd")
			} else if step[0] == '#' {
				t.host.Click(step)
			} else {
				t.host.Press(step)
			}
		}
		t.host.Fill("#strength", "2")
		t.host.Press(" ")
		t.await("a putt by Space after "+steps, func(st *state) bool { return st.Seats[0].Strokes+st.Seats[1].Strokes == i+1 })
	}
}

func (t *pagesTest) removeButtonShows() {
	t.start()
	var faults []string
	t.host.Eval(`[...document.querySelectorAll("#players li")].flatMap((row) => {
		const button = row.querySelector("button"), { left } = button.getBoundingClientRect();
		const covered = [...row.children].filter((other) => other !== button && other.getBoundingClientRect().right > left + 0.5);
		return [...(button.checkVisibility({opacityProperty: true}) ? [] : ["it is invisible"]), ...covered.map((e) => "it covers " + e.textContent)];
	})`, &faults)
	if len(faults) > 0 {
		t.Errorf("the Remove button: %q", faults)
	}
	t.host.Click("#players li:last-child button")
	t.host.Wait(saying("#confirm", "Remove Bo?"))
}

func (t *pagesTest) endIsExplained() {
	t.start()
	for _, holed := range []bool{true, true, false, true} {
		t.putt(holed)
	}
	t.host.Wait(yourTurn + " && " + saying("#stroke", "Stroke 2 "))
	t.host.Click("#quit")
	t.host.Click("#sure")
	t.guest.Wait(saying("#title", "No game in progress"))
	t.guest.Reload() // which no passing message would outlast
	t.both(saying("#title", "The host ended the game.") + " && " + saying("#title-best", "Bo"))
	t.host.Click("#new-game")
	t.host.Click("#cancel")
	t.both(saying("#title", "No game in progress") + " && !" + saying("#title", "ended"))
}

func (t *pagesTest) removalIsExplained() {
	t.start()
	t.do(host, command{Type: "remove", Seat: t.game.snapshot().Seats[1].ID})
	t.guest.Wait(saying("#hud", "The host removed you."))
}

func (t *pagesTest) cardIsLegible() {
	for _, p := range []*webtest.Page{t.host, t.guest} {
		var card struct{ Faults, Totals []string }
		p.Eval(`(async () => {
			const player = (name, colour, holes, score, left) => ({name, colour, scores: Array(holes).fill(score), left});
			const seats = [player("Wilhelmina Wolstenholmes", 0, 18, 11), player("W".repeat(24), 1, 18, 2), player("Early", 2, 11, 1, true), player("Late", 3, 18, 3, true)];
			(await import("/play/scorecard.js")).showScorecard({phase: "finished", seats, best: []}, {name: "", holes: Array(18).fill({par: 3})});
			const card = document.querySelector("#card"), faults = [], texts = [];
			card.show();
			const walker = document.createTreeWalker(document.querySelector("#sheets"), NodeFilter.SHOW_TEXT);
			while (walker.nextNode()) {
				const range = new Range(), node = walker.currentNode;
				if (!node.data) continue;
				range.selectNode(node);
				const box = range.getBoundingClientRect();
				for (const holder of [node.parentElement, node.parentElement.closest("th, td"), card]) {
					const { left, right } = holder.getBoundingClientRect();
					if (box.left < left - 0.5 || box.right > right + 0.5) faults.push(node.data + " is cut or overflows");
				}
				for (const other of texts) {
					const apart = box.left - other.box.right >= 4 || other.box.left - box.right >= 4 || box.top >= other.box.bottom || other.box.top >= box.bottom;
					if (!apart) faults.push(node.data + " runs into " + other.text);
				}
				texts.push({box, text: node.data});
			}
			const totals = [...card.querySelectorAll("tbody .total")].map((cell) => cell.textContent);
			card.close();
			return {faults: [...new Set(faults)], totals};
		})()`, &card)
		if len(card.Faults) > 0 {
			t.Errorf("on the card, %q", card.Faults)
		}
		// The player who left early has a total for the first nine holes, but none for the round.
		if want := []string{"99", "18", "9", "27", "198", "36", "Left", "54"}; !slices.Equal(card.Totals, want) {
			t.Errorf("the totals are %q, want %q", card.Totals, want)
		}
	}
}
