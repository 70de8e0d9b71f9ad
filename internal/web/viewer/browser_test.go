package viewer

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

// The window is a phone's on its side, since every pixel is drawn in software.
const width, height = 480, 400

type pose struct {
	Eye, Target geom.Vec3
	FOV         float64
}

func (p pose) reach() float64 { return p.Eye.Dist(p.Target) }

// A visit is the page in a browser, with the recipe that it follows.
type visit struct {
	*webtest.Page
	*fixture
	recipe string
}

func (v visit) camera() (p pose) {
	v.Eval("stage.camera", &p)
	return p
}

// moved makes a gesture, and returns the camera before it and after.
func (v visit) moved(gesture func()) (before, after pose) {
	before = v.camera()
	v.Eval("window.was = stage.camera", nil)
	gesture()
	v.Wait("stage.camera !== was")
	return before, v.camera()
}

func (v visit) middle() (x, y float64) {
	var at [2]float64
	v.Eval("stage.lens.centre", &at)
	return at[0], at[1]
}

// load waits for the first course, and gives the test's scripts the globals viewer, stage and byId.
func (v visit) load() {
	v.ReduceMotion()
	v.Eval(`import("./view/main.js").then(({viewer}) => { Object.assign(window, {viewer, stage: viewer.stage, byId: id => document.getElementById(id)}) })`, nil)
	v.Wait("viewer.edition > 0")
}

// shows returns once the page has the course of a state, and is at rest.
func (v visit) shows(s state) {
	v.Wait(fmt.Sprintf(`viewer.edition === %d && !byId("save").disabled`, s.Edition))
}

// Two pages serve every step, since loading one takes longer than any step: a recipe on a phone, and a
// course folder on a desktop.
func TestThePageInABrowser(t *testing.T) {
	browser, dir := webtest.Browser(t), t.TempDir()
	v := visit{recipe: write(t, filepath.Join(dir, "park.toml"), twoHoles)}
	v.fixture = start(t, v.recipe, dir)
	v.saver.export = saveBare
	v.Page = browser.OpenPhone(v.link, width, height)
	resumeFrames := v.SkipFrames()
	v.load()
	resumeFrames()
	itLooksLikeOurPictures(t, v)
	v.SkipDrawing() // no later step looks at pixels
	for _, step := range []func(*testing.T, visit){
		itOrbitsPansAndZooms, itFliesToAHole, itPlaysTheFlight, itShowsThePlanAndTheAudit,
		shortcutsWorkAfterAClick, aButtonReachedByKeyboardTakesSpace, itCopiesTheViewAsAKey,
		anEditArrivesAndTheViewpointStays, itAsksForAnotherTimeOfDay, aMistakeShowsOverTheLastGoodCourse, itTweaksAndSaves,
	} {
		step(t, v)
	}
	v.Close()

	const desktopWidth = 740
	out := saveLanes(t)
	v = visit{fixture: start(t, out, filepath.Dir(out)), recipe: filepath.Join(out, "recipe.toml")}
	v.saver.export = saveBare
	v.Page = browser.Open(v.link, desktopWidth, height)
	v.SkipDrawing()
	v.load()
	for _, step := range []func(*testing.T, visit){
		aSavedCourseShowsItsWarnings, refusedValuesAreMarked, theSuggestedNameHasTheCoursesSeed,
		onePressNeverReplaces, cancellingKeepsTheOldCourse, aFolderSavedOverItsEditedRecipeFollowsTheNewOne,
	} {
		step(t, v)
	}
}

// difference returns the mean difference, out of 255, between the colours of two pictures made small.
func difference(a, b image.Image) (mean float64) {
	small := [2]*image.RGBA{}
	for i, picture := range []image.Image{a, b} {
		small[i] = image.NewRGBA(image.Rect(0, 0, width/8, height/8))
		draw.BiLinear.Scale(small[i], small[i].Rect, picture, picture.Bounds(), draw.Src, nil)
	}
	for i, x := range small[0].Pix {
		mean += math.Abs(float64(x)-float64(small[1].Pix[i])) / (0.75 * float64(len(small[0].Pix)))
	}
	return mean
}

func itLooksLikeOurPictures(t *testing.T, v visit) {
	v.Eval(`window.inset = stage.inset; stage.inset = {left: 0, right: 0, top: 0, bottom: 0}; stage.redraw();
		document.body.style.visibility = "hidden"; stage.canvas.style.visibility = "visible"`, nil)
	v.Wait(`stage.canvas.ariaBusy === "false"`)
	p, shot := v.camera(), v.Screenshot()
	v.Eval(`stage.inset = inset; document.body.style.visibility = ""`, nil)
	differenceAt := func(hour float64) float64 {
		picture, err := export.Picture(t.Context(), v.edition().Course, export.PictureOptions{
			View: "free", Eye: p.Eye, Target: p.Target, FieldOfView: p.FOV, Width: width, Height: height, Hour: hour,
		})
		if err != nil {
			t.Fatal(err)
		}
		return difference(shot, picture)
	}
	const tolerance = 6
	same, otherLight := differenceAt(0), differenceAt(8)
	t.Logf("the page differs from the rasteriser by %.1f in 255, and by %.1f with the sun moved", same, otherLight)
	if same > tolerance || otherLight < tolerance {
		t.Errorf("only the first should be within %d", tolerance)
	}
}

func itAsksForAnotherTimeOfDay(t *testing.T, v visit) {
	v.Fill("#time-of-day", "night")
	v.Wait(`performance.getEntriesByType("resource").some((e) => e.name.includes("light.json?at=night") && e.responseStatus === 200)`)
	v.Fill("#time-of-day", "")
	if fault := v.Text("#fault-text"); fault != "" {
		t.Errorf("the page says %q", fault)
	}
}

func itOrbitsPansAndZooms(t *testing.T, v visit) {
	x, y := v.middle()
	v.Eval(`byId("pins").hidden = true`, nil) // one might be where a gesture starts
	for name, gesture := range map[string]func(){
		"a drag":   func() { v.Drag(x, y, x+60, y) },
		"an arrow": func() { v.Press("ArrowLeft") },
		"a finger": func() {
			v.touch("Start", pixel{x, y})
			v.touch("Move", pixel{x + 60, y})
			v.touch("End")
		},
	} {
		if a, b := v.moved(gesture); b.Target != a.Target || math.Abs(b.reach()-a.reach()) > 1e-6 || b.Eye.Dist(a.Eye) < 0.5 {
			t.Errorf("%s should orbit, but moves %v to %v", name, a, b)
		}
	}
	if a, b := v.moved(func() { v.Press("d") }); b.Target.Dist(a.Target) < 0.2 || b.Eye.Sub(b.Target).Dist(a.Eye.Sub(a.Target)) > 1e-6 {
		t.Errorf("a key should pan, but moves %v to %v", a, b)
	}
	for name, gesture := range map[string]func(){
		"the wheel": func() {
			v.Send("Input.dispatchMouseEvent", map[string]any{"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": -100})
		},
		"a pinch": func() {
			v.touch("Start", pixel{x - 60, y}, pixel{x + 60, y})
			v.touch("Move", pixel{x - 60, y}, pixel{x + 90, y})
			v.touch("End")
		},
	} {
		if a, b := v.moved(gesture); b.reach() > 0.9*a.reach() {
			t.Errorf("%s should zoom in, but moves %v to %v", name, a, b)
		}
	}
}

func itFliesToAHole(t *testing.T, v visit) {
	_, whole := v.moved(func() { v.Press("Home") })
	var at struct{ X, Y float64 }
	v.Eval("stage.project(stage.course.holes[1].tee)", &at)
	var picked geom.Vec3
	if v.Eval(fmt.Sprintf("stage.pickPlane(%g, %g, stage.course.holes[1].tee[1])", at.X, at.Y), &picked); picked.Dist(v.edition().Course.Holes[1].Tee) > 1e-6 {
		t.Errorf("the tee's pixel leads back to %v", picked)
	}
	_, near := v.moved(func() { v.ClickAt(at.X, at.Y) })
	var framed bool
	v.Eval("stage.course.holes[1].corners.every(p => stage.project(p).visible)", &framed)
	if name := v.edition().Course.Holes[1].Name; !framed || near.reach() >= whole.reach() || !strings.Contains(v.Text("#shot"), name) {
		t.Errorf("a click on %s gives %v, titled %q", name, near, v.Text("#shot"))
	}
}

func itPlaysTheFlight(t *testing.T, v visit) {
	const time = 12.34
	_, got := v.moved(func() { v.Fill("#scrub", fmt.Sprint(time)) })
	if want := v.edition().Flight.At(time); got.Eye.Dist(want.Position) > 1e-6 || got.Target.Dist(want.Target) > 1e-6 {
		t.Errorf("the scrubbed camera is %v, and the flight's %v", got, want)
	}
	posedAt := func(time float64) string { return fmt.Sprintf("Math.abs(stage.graph.time - %g) < 0.01", time) }
	v.Wait(posedAt(time))
	v.Click("#play")
	v.Wait(fmt.Sprintf(`byId("scrub").valueAsNumber > %g`, time+0.2))
	v.Click("#play")
	v.Wait(`byId("play").title.startsWith("Play")`)
	var paused float64
	v.Eval(`byId("scrub").valueAsNumber`, &paused)
	if got, want := v.camera(), v.edition().Flight.At(paused); got.Eye.Dist(want.Position) > 1e-3 {
		t.Errorf("paused at %g s, the camera is %v, and the flight's %v", paused, got, want)
	}
	v.Wait(posedAt(paused))
}

func itShowsThePlanAndTheAudit(t *testing.T, v visit) {
	v.Click("#show-plan")
	v.Wait(`byId("plan-sheet").naturalWidth > 0`)
	v.Click("[aria-controls=audit]")
	if gap := fmt.Sprintf("Least gap between holes\t%.1f m", v.edition().Audit.LeastGap); !strings.Contains(v.Text("#audit"), gap) {
		t.Errorf("the audit lacks %q:\n%s", gap, v.Text("#audit"))
	}
	v.Click("#show-scene")
}

func anEditArrivesAndTheViewpointStays(t *testing.T, v visit) {
	const name = `<img src=x onerror=alert(1)> & Second`
	v.moved(func() { v.Press("Home") })
	_, before := v.moved(func() { v.Press("ArrowRight") })
	write(t, v.recipe, strings.NewReplacer("First", name, "count = 2", "count = 1").Replace(twoHoles))
	v.Wait("stage.course.holes.length === 1 && viewer.edition > 1")
	if after := v.camera(); after != before {
		t.Errorf("the viewpoint moved from %v to %v", before, after)
	}
	if got := v.Text("#name"); got != name {
		t.Errorf("the name shows as %q", got)
	}
}

func aMistakeShowsOverTheLastGoodCourse(t *testing.T, v visit) {
	good := read(t, v.recipe)
	write(t, v.recipe, good+"\"<b>\" = 1\n")
	v.Wait(`byId("fault").checkVisibility()`)
	if text := v.Text("#fault"); !strings.Contains(text, `park.toml:7:1: unknown key "<b>"`) || !strings.HasPrefix(v.Text("#summary"), "1 hole ") {
		t.Errorf("the message is %q, over %q", text, v.Text("#summary"))
	}
	write(t, v.recipe, good)
	v.Wait(`!byId("fault").checkVisibility()`)
}

func itTweaksAndSaves(t *testing.T, v visit) {
	v.Click("[aria-controls=design]")
	s := v.after("the new theme", func() { v.Fill("#theme", "desert") })
	v.shows(s)
	theirs := write(t, filepath.Join(v.saveDir, "photos", "preview.png"), "mine")
	v.Click("#save")
	v.Fill("#save-name", "photos")
	v.Click("#save-confirm")
	v.Wait(`byId("save-problem").innerText.includes("other things")`)
	v.Fill("#save-name", "dunes")
	v.Click("#save-confirm")
	v.Wait(`byId("news").textContent.startsWith("Saved to")`)
	if c, err := course.Load(filepath.Join(v.saveDir, "dunes")); err != nil || c.Theme != "desert" || read(t, theirs) != "mine" {
		t.Errorf("the saved course gives %v, and the user's file holds %q", err, read(t, theirs))
	}
}
