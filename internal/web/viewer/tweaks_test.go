package viewer

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
)

// FuzzRequests reads a body as each kind of request. Tweaks that pass must reach the page as they were
// meant, and a name that passes must be one folder in the save folder.
func FuzzRequests(f *testing.F) {
	f.Add(`{"seed": "9007199254740993", "theme": "desert", "holes": 1, "relief": 0.5, "stages": {"plants": "-5"}}`)
	f.Add(`{"name": "dunes é..", "edition": 1, "replace": true}`)
	f.Fuzz(func(t *testing.T, body string) {
		reads := func(into any) bool {
			return readRequest(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), into)
		}
		var save saveRequest
		if reads(&save) && checkName(save.Name) == nil && filepath.Dir(filepath.Join("saves", save.Name)) != "saves" {
			t.Errorf("%q leads out of the save folder", save.Name)
		}
		var asked, shown tweaks
		if !reads(&asked) || asked.check() != nil {
			return
		}
		var r course.Recipe
		asked.apply(&r)
		text, err := json.Marshal(settingsOf(r).tweaks)
		if err != nil || json.Unmarshal(text, &shown) != nil {
			t.Fatalf("%s, %v", text, err)
		}
		if want := settingsOf(course.Recipe{}).with(asked); !reflect.DeepEqual(shown, want) {
			t.Errorf("the page is told %s", text)
		}
	})
}
