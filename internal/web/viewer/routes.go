package viewer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"github.com/puttscape/puttscape/internal/web"
)

const (
	maxRequestBytes = 4 << 10
	requestRate     = 20 // a second, on each route
	requestBurst    = 100
	maxAtOnce       = 16                    // on each route, and so the most pages that can be open
	ioTimeout       = 10 * time.Second      // with a page that is slow to send a request or to read an event
	heartbeat       = 20 * time.Second      // keeps a proxy from closing a quiet stream
	eventInterval   = 40 * time.Millisecond // the least time between two events
)

func (v *Viewer) route(ctx context.Context, server *web.Server, key web.Key) {
	server.Page("view", key)
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /events":       v.handleEvents,
		"GET /scene.glb":    func(w http.ResponseWriter, r *http.Request) { v.edition().scene.ServeHTTP(w, r) },
		"GET /light.json":   func(w http.ResponseWriter, r *http.Request) { v.edition().scene.ServeLight(w, r) },
		"GET /plan.svg":     v.handlePlan,
		"POST /tweak":       v.handleTweak(ctx),
		"GET /things.json":  v.handleThings,
		"POST /check":       v.handleCheck,
		"POST /edit":        v.handleEdit(ctx),
		"POST /history":     v.handleHistory(ctx),
		"POST /reset":       v.handleReset,
		"POST /save":        v.handleSave,
		"POST /cancel-save": v.handleCancelSave,
	} {
		server.Handle(pattern, web.Require(web.Limit(rate.NewLimiter(requestRate, requestBurst), maxAtOnce, handler), key))
	}
}

// handleEvents streams the state as it changes. A slow page skips to the latest, and holds up nothing.
func (v *Viewer) handleEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back
	stream := http.NewResponseController(w)
	for {
		s, changed := v.state()
		text, err := json.Marshal(s)
		if err != nil || stream.SetWriteDeadline(time.Now().Add(ioTimeout)) != nil {
			return
		}
		fmt.Fprintf(w, "data: %s\n\n", text)
		if stream.Flush() != nil {
			return
		}
		select {
		case <-r.Context().Done():
			return
		case <-time.After(heartbeat):
		case <-changed:
			time.Sleep(eventInterval)
		}
	}
}

func (v *Viewer) handlePlan(w http.ResponseWriter, _ *http.Request) {
	svg, err := v.edition().plan()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox")
	_, _ = w.Write(svg) // a browser that has left needs no answer
}

// readRequest decodes a small JSON body. If it can't, it answers, and returns false.
func readRequest(w http.ResponseWriter, r *http.Request, into any) bool {
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(ioTimeout)) // a dead connection fails below
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s can't be a %s", wrong.Field, wrong.Value)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return false
	}
	_ = connection.SetReadDeadline(time.Time{}) // or it would end a long save
	return true
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // a browser that has left needs no answer
}

// startAfresh changes the tweaks and asks for the course that they give, in place of any edits. If those are
// unsaved, the request must say drop=EDITION, with the edition on which the user agreed to lose them.
func (v *Viewer) startAfresh(w http.ResponseWriter, r *http.Request, change func()) {
	agreed, _ := strconv.Atoi(r.URL.Query().Get("drop")) // 0 is no edition
	var err error
	v.update(func() {
		if err = v.release(agreed); err == nil {
			change()
			v.wantBuild()
		}
	})
	answerEdit(w, struct{}{}, err)
}

func (v *Viewer) handleReset(w http.ResponseWriter, r *http.Request) {
	v.startAfresh(w, r, func() { v.tweaks = tweaks{} })
}

// handleTweak makes a setting one more edit of a course that has some, if a revision can follow it.
// It comes after an edit that is under way, even the first.
func (v *Viewer) handleTweak(ctx context.Context) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var later tweaks
		if !readRequest(w, r, &later) {
			return
		}
		if err := cmp.Or(later.check(), v.checkTheme(later.Theme)); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if v.isEdited() && later.revisable() {
			result, err := v.edit(ctx, editRequest{gesture{Verb: tuneVerb, settings: later}, anyEdition})
			answerEdit(w, result, err)
			return
		}
		v.startAfresh(w, r, func() {
			if !later.none() { // which only asks for the files as they now are
				v.tweaks = v.tweaks.with(v.history.tweaks()).with(later)
			}
		})
	}
}
