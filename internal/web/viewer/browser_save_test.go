package viewer

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
)

const offersToReplace = `byId("save-replace").checkVisibility()`

// saveBare saves a course without its preview and its GLB, which are slow to make and no concern of the page's.
func saveBare(ctx context.Context, c *course.Course, dir string, _ export.FolderOptions) ([]string, error) {
	_, err := c.Save(ctx, dir)
	return nil, err
}

func (v visit) savedIndex() string {
	return read(v.t, filepath.Join(filepath.Dir(v.recipe), "course.json"))
}

// askToReplace opens the dialog, and chooses the folder that is being viewed.
func (v visit) askToReplace() {
	v.Click("#save")
	v.Fill("#save-name", "out")
	v.Click("#save-confirm")
	v.Wait(offersToReplace)
}

func theSuggestedNameHasTheCoursesSeed(t *testing.T, v visit) {
	suggests := func(want string) {
		t.Helper()
		var got string
		if v.Eval(`byId("save-name").value`, &got); got != want {
			t.Errorf("the suggested name is %q, not %q", got, want)
		}
	}
	v.Fill("#seed", "77") // it makes no course, since the relief is still refused
	v.await("the refusal", func(s state) bool { return *s.Settings.Seed == 77 && s.Fault != "" })
	v.Wait(`byId("fault").checkVisibility() && !byId("save").disabled`)
	v.Click("#save")
	suggests("lane-1")
	v.shows(v.tweak(`{"seed": "-5", "relief": 0, "theme": "parkland"}`)) // from another page, with the dialog open
	suggests("lane--5")
	v.Click("#save-cancel")
}

func onePressNeverReplaces(t *testing.T, v visit) {
	before := v.savedIndex()
	v.Eval(`window.replacing = 0; const send = fetch;
		window.fetch = (url, request) => (replacing += /"replace":true/.test(request?.body), send(url, request))`, nil)
	v.Click("#save")
	v.Fill("#save-name", "out")
	var at struct{ X, Y float64 }
	v.Eval(`(box => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))(byId("save-confirm").getBoundingClientRect())`, &at)
	v.ClickAt(at.X, at.Y)
	v.Wait(offersToReplace)
	for _, count := range []int{2, 1} { // a double click, and one too slow for the system to count it
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			v.Send("Input.dispatchMouseEvent", map[string]any{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": count})
		}
	}

	v.Click("#save-name")
	v.Fill("#save-name", "out")
	v.keyDown("Enter", false)
	v.Wait(offersToReplace)
	v.keyDown("Enter", true)
	v.keyUp("Enter")
	v.Press("Enter")
	if v.is("replacing") || !v.is(offersToReplace) || v.savedIndex() != before {
		t.Error("the press that chose Save went on to replace the course")
	}
	if v.Fill("#save-name", "outer"); v.is(offersToReplace) {
		t.Error("the offer to replace outlasts the name that it was made for")
	}

	// Enter, held from the button that opens the dialog, must not accept the suggested name.
	v.Press("Escape")
	v.Wait(`document.activeElement.id === "save"`)
	v.keyDown("Enter", false)
	v.keyDown("Enter", true)
	v.keyUp("Enter")
	if !v.is(`byId("save-dialog").open && byId("save-confirm").innerText === "Save"`) {
		t.Error("a held Enter opened the dialog and saved")
	}
	v.Click("#save-cancel")
}

func cancellingKeepsTheOldCourse(t *testing.T, v visit) {
	before := v.savedIndex()
	defer func() { v.saver.export = saveBare }()
	for how, cancel := range map[string]func(){"Cancel": func() { v.Click("#save-cancel") }, "Escape": func() { v.Press("Escape") }} {
		started := make(chan struct{})
		v.saver.export = func(ctx context.Context, c *course.Course, dir string, options export.FolderOptions) ([]string, error) {
			close(started)
			<-ctx.Done() // this stands for a slow save
			return export.Folder(ctx, c, dir, options)
		}
		v.Eval(`byId("news").textContent = ""`, nil)
		v.askToReplace()
		v.Click("#save-replace")
		<-started
		cancel()
		v.Wait(`byId("news").textContent === "Cancelled. Nothing was saved."`)
		if v.savedIndex() != before || v.is(`byId("save-dialog").open`) {
			t.Errorf("after %s the course is replaced, or the dialog is open", how)
		}
	}

	started := make(chan struct{})
	v.saver.export = func(ctx context.Context, _ *course.Course, _ string, _ export.FolderOptions) ([]string, error) {
		close(started)
		<-ctx.Done()
		return nil, nil // as if the files were in place by then
	}
	v.askToReplace()
	v.Click("#save-replace")
	<-started
	v.Click("#save-cancel")
	v.Wait(`byId("news").textContent.startsWith("It was too late to cancel. Saved to")`)
}

func aFolderSavedOverItsEditedRecipeFollowsTheNewOne(t *testing.T, v visit) {
	v.after("the edit", func() { edit(t, v.recipe, "'Lane'", "'Edited'") })
	v.shows(v.tweak(`{"seed": "8"}`))
	stale := read(t, v.recipe)
	v.askToReplace()
	v.shows(v.after("the saved course", func() { v.Click("#save-replace") }))
	if text := v.Text("#following"); !strings.Contains(text, "out/recipe.new.toml") || read(t, v.recipe) != stale {
		t.Errorf("the user's recipe was changed, or the page says %q", text)
	}
	v.shows(v.after("an edit of the new recipe", func() {
		edit(t, strings.Replace(v.recipe, ".toml", ".new.toml", 1), "'Edited'", "'Newer'")
	}))
	if c := v.edition().Course; v.Text("#name") != "Newer" || c.Seed != 8 {
		t.Errorf("the page shows %q, with seed %d", v.Text("#name"), c.Seed)
	}
}
