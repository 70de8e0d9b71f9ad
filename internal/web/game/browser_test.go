// The browser's protocol takes minutes to compile for the race detector.

//go:build !race

package game

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/web"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

const (
	markup   = "<img src=x><b>Zoë</b>"
	yourTurn = `document.querySelector("#putt").checkVisibility()`
	atRest   = `document.querySelector("#stage").ariaBusy === "false"`
)

// shortCourse returns a course of a short, straight hole and one through a windmill, and its scene.
func shortCourse(t *testing.T) (*course.Course, http.Handler) {
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "short.golf")
	if err := errors.Join(hole.Write(&text, hole.File{Holes: Holes(smallCourse(1))}), os.WriteFile(path, text.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	recipe := course.Recipe{Seed: 1, Landmarks: course.LandmarksRecipe{Count: new(0)}}
	recipe.Holes.Slots = []course.SlotRecipe{{File: path}, {Landmark: landmark.Windmill, Difficulty: new(0.0)}}
	// Every triangle costs time, and the game needs only the holes.
	plants := &recipe.Plants
	plants.Trees.Density, plants.Shrubs.Density, plants.Flowers.Density = new(0.0), new(0.0), new(0.0)
	c, err := course.Generate(t.Context(), recipe, course.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c.Plants, c.Props = nil, nil
	built, err := web.NewScene(t.Context(), c, scene.Assets{})
	if err != nil {
		t.Fatal(err)
	}
	return c, built
}

// The subtests share one browser and one course, since both are slow to start.
func TestInABrowser(t *testing.T) {
	browser := webtest.Browser(t)
	c, built := shortCourse(t)
	patient := Options{Timeout: 10 * time.Minute, Speed: 100}
	t.Run("two pages and a computer golfer play through a windmill to the scorecard", func(t *testing.T) {
		g, _ := serveGame(t, c, built, patient)
		testWholeRound(t, browser.For(t), g)
	})
	t.Run("a page is told of a lost host", func(t *testing.T) {
		g, stop := serveGame(t, c, built, Options{Timeout: 4 * time.Second})
		guest := thrifty(browser.For(t).Open(g.GuestLink, 240, 240))
		guest.Wait(saying("#title", "No game in progress"))
		stop()
		guest.Wait(saying("#curtain", "The host was lost"))
	})
	t.Run("pages", func(t *testing.T) {
		plain := *c // with no putt to time
		plain.Holes = []course.Hole{c.Holes[0], c.Holes[0]}
		g, _ := serveGame(t, &plain, built, patient)
		testPages(t, browser.For(t), g)
	})
}

// thrifty spares a page the drawing and the glides, at which these tests don't look.
func thrifty(p *webtest.Page) *webtest.Page {
	p.SkipDrawing()
	p.ReduceMotion()
	return p
}

func saying(selector, text string) string {
	return fmt.Sprintf(`(e => e.checkVisibility() && e.innerText.replace(/\s+/g, " ").includes(%q))(document.querySelector(%q))`, text, selector)
}

// ballOn finds the ball as a person does, by where the cursor offers to grab it.
func ballOn(p *webtest.Page) (x, y float64) {
	p.Wait(yourTurn + " && " + atRest)
	var at [2]float64
	p.Eval(`(() => {
		const spots = [];
		for (let clientY = 0; clientY < innerHeight; clientY += 8) for (let clientX = 0; clientX < innerWidth; clientX += 8) {
			dispatchEvent(new PointerEvent("pointermove", {clientX, clientY}));
			if (document.querySelector("#stage").style.cursor === "grab") spots.push([clientX, clientY]);
		}
		return [0, 1].map((k) => spots.reduce((sum, spot) => sum + spot[k], 0) / spots.length);
	})()`, &at)
	return at[0], at[1]
}

func touch(p *webtest.Page, kind string, at ...float64) {
	points := []map[string]float64{}
	if at != nil {
		points = append(points, map[string]float64{"x": at[0], "y": at[1]})
	}
	p.Send("Input.dispatchTouchEvent", map[string]any{"type": kind, "touchPoints": points})
}

// showsTheFelt checks that the page draws a green to each side of a place on its screen.
func showsTheFelt(t *testing.T, p *webtest.Page, x, y float64) {
	t.Helper()
	const aside = 45 // pixels, which is past the tee's mat
	picture := p.Screenshot()
	for _, at := range []int{int(x) - aside, int(x) + aside} {
		if r, g, b, _ := picture.At(at, int(y)).RGBA(); g < r*3/2 || g < b*5/4 {
			t.Errorf("beside the ball, at (%d, %.0f), the page shows %v", at, y, picture.At(at, int(y)))
		}
	}
}

// cardOn returns the rows of the scorecard that a page shows: a name, each hole's score and the total.
func cardOn(p *webtest.Page) (rows [][]string) {
	p.Wait(saying("#card", "HIGH SCORES"))
	p.Eval(`[...document.querySelectorAll("#sheets tbody tr")].map((row) => [...row.querySelectorAll(":scope > :not(.to-par)")].map((cell) => cell.textContent))`, &rows)
	return rows
}

func testWholeRound(t *testing.T, browser *webtest.Chromium, g *Game) {
	desk := browser.Open(g.HostLink, 480, 400)
	resumeFrames := desk.SkipFrames()
	desk.ReduceMotion()
	phone := thrifty(browser.OpenPhone(g.GuestLink, 320, 480))

	phone.Wait(saying("#title", "No game in progress"))
	desk.Click("#new-game")
	phone.Wait(saying("#lobby", "Join"))
	desk.Wait(saying("#lobby", "Start"))
	desk.Fill("#seats input", "Ann")
	phone.Fill("#guest-name", markup)
	phone.Click("#join")
	desk.Wait(saying("#seats", markup))
	desk.Click("#add-computer")
	desk.Wait(`document.querySelector("#seats li:nth-child(3) select")`)
	desk.Fill("#seats li:last-child select", "expert")
	phone.Wait(saying("#seats", "expert"))
	resumeFrames()
	desk.Click("#start")

	// The host aims by keyboard, in the guest's sight, and putts by mouse.
	x, y := ballOn(desk)
	showsTheFelt(t, desk, x, y)
	desk.SkipDrawing()
	before := g.snapshot().Play.Aim
	desk.Press("ArrowLeft")
	desk.Press("PageUp")
	phone.Wait(saying("#percent", "50%") + " && " + saying("#turn", "Ann is lining up"))
	if turned := math.Remainder(g.snapshot().Play.Aim.Angle-before.Angle, 2*math.Pi); math.Abs(turned-math.Pi/180) > 1e-9 {
		t.Errorf("the left arrow turned the aim by %g radians", turned)
	}
	desk.Drag(x, y, x, y+50)

	// The guest reloads, keeps the seat, and putts by touch. A pull straight down aims straight ahead.
	phone.Wait(yourTurn)
	phone.Reload()
	x, y = ballOn(phone)
	// A tap beside the ball aims there, though a drag from there would be a pull.
	before = g.snapshot().Play.Aim
	touch(phone, "touchStart", x+35, y)
	touch(phone, "touchEnd")
	for deadline := time.Now().Add(time.Minute); g.snapshot().Play.Aim == before; time.Sleep(tickPeriod) {
		if time.Now().After(deadline) {
			t.Fatal("a tap near the ball did not aim")
		}
	}
	touch(phone, "touchStart", x, y)
	touch(phone, "touchMove", x, y+50)
	desk.Wait(saying("#percent", "25%"))
	st := g.snapshot()
	if ahead := st.Play.Way.Sub(st.Seats[1].Ball.Plan()).Angle(); math.Abs(math.Remainder(st.Play.Aim.Angle-ahead, 2*math.Pi)) > 0.2 {
		t.Errorf("the pull aims at %g radians, and ahead is %g", st.Play.Aim.Angle, ahead)
	}
	touch(phone, "touchEnd")
	desk.Wait(yourTurn)

	playUntil(t, g, func(st *state) bool { return st.Play.Hole == windmillHole+1 && st.Play.Step == aiming }, desk, phone)
	for _, p := range []*webtest.Page{desk, phone} {
		p.Wait(saying("#hole-number", "2"))
		showsTheHostsPose(t, g, p)
	}
	playUntil(t, g, inPhase(finished), desk, phone)
	var want [][]string
	for _, s := range g.snapshot().Seats {
		want = append(want, []string{s.Name, strconv.Itoa(s.Scores[0]), strconv.Itoa(s.Scores[1]), strconv.Itoa(s.Scores[0] + s.Scores[1])})
	}
	if a, b := cardOn(desk), cardOn(phone); !reflect.DeepEqual(a, want) || !reflect.DeepEqual(b, want) || want[1][0] != markup {
		t.Errorf("the host sees %q and the guest %q, but the scores are %q", a, b, want)
	}
	desk.Click("#done")
	for _, p := range []*webtest.Page{desk, phone} {
		p.Wait(saying("#title", "No game in progress") + " && " + saying("#title-best", markup))
		var elements int
		if p.Eval(`document.querySelectorAll("img, b").length`, &elements); elements > 0 {
			t.Errorf("a name became %d elements", elements)
		}
	}
	followsThroughThePassage(t, g, desk)
	setsItsClockByTheQuickestTrip(t, desk)
}

// playUntil has the page of each seat putt in its turn, by keyboard, a little past the place that it faces.
func playUntil(t *testing.T, g *Game, done func(*state) bool, pages ...*webtest.Page) {
	const grass = 0.92 // m/s²
	played := 0
	for deadline := time.Now().Add(10 * time.Minute); ; time.Sleep(tickPeriod) {
		st := g.snapshot()
		if done(st) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("the game is stuck at %+v", st.Play)
		}
		turn := slices.IndexFunc(st.Seats, func(s seatState) bool { return s.ID == st.Play.Seat && s.Golfer == "" })
		if st.Play.Step != aiming || turn < 0 || st.Play.Serial == played {
			continue
		}
		p, s := pages[turn], st.Seats[turn]
		played = st.Play.Serial
		t.Logf("hole %d: %s plays stroke %d", st.Play.Hole, s.Name, s.Strokes+1)
		stroke := strings.Replace(fmt.Sprintf("Stroke %d ", s.Strokes+1), fmt.Sprintf("Stroke %d ", st.Play.Limit), "Last", 1)
		p.Wait(yourTurn + " && " + saying("#stroke", stroke) + " && " + saying("#hole-number", strconv.Itoa(st.Play.Hole)))
		way := st.Play.Way.Sub(s.Ball.Plan())
		degrees := math.Remainder(way.Angle()-st.Play.Aim.Angle, 2*math.Pi) * 180 / math.Pi
		for range int(math.Round(math.Abs(degrees))) {
			p.Press(map[bool]string{true: "ArrowLeft", false: "ArrowRight"}[degrees > 0])
		}
		p.Fill("#strength", fmt.Sprintf("%.0f", 20*math.Sqrt(2*grass*(way.Len()+0.2))))
		p.Press(" ")
	}
}
