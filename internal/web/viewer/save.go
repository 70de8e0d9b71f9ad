package viewer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

const maxNameBytes = 200

var (
	errHoldsCourse = errors.New("already holds a course")
	errCancelled   = errors.New("the save was cancelled")
)

// A saver runs one save at a time, and lets the page that asked for it cancel it.
//
// Cancelling is a request of its own. If the page only dropped the connection, a proxy might not pass
// that on, and the page would never learn whether it had been in time.
type saver struct {
	export func(context.Context, *course.Course, string, export.FolderOptions) ([]string, error)

	mutex     sync.Mutex
	id        string                  // of the save under way
	stop      context.CancelCauseFunc // nil if there is none
	cancelled string                  // the last ID to be cancelled, since a cancel can overtake its save
}

// begin starts a save, which must be ended with end.
func (s *saver) begin(ctx context.Context, id string) (context.Context, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case id != "" && id == s.cancelled:
		return nil, errCancelled
	case s.stop != nil:
		return nil, errors.New("another save is under way; try again in a moment")
	}
	s.id = id
	ctx, s.stop = context.WithCancelCause(ctx)
	return ctx, nil
}

func (s *saver) end() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stop(nil)
	s.stop = nil
}

func (s *saver) cancel(id string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.cancelled = id
	if id != "" && id == s.id && s.stop != nil {
		s.stop(errCancelled)
	}
}

type saveRequest struct {
	Name    string `json:"name"`    // of a folder in Options.SaveDir
	Edition int    `json:"edition"` // the one that the page shows
	Replace bool   `json:"replace"` // the user has agreed to lose the course that is there
	ID      string `json:"id"`      // chosen by the page, to cancel it by
}

type saveResult struct {
	Folder   string   `json:"folder"`
	Warnings []string `json:"warnings"`
}

// handleSave answers 409 Conflict if the folder holds a course, so that the page can ask before replacing it.
func (v *Viewer) handleSave(w http.ResponseWriter, r *http.Request) {
	var request saveRequest
	if !readRequest(w, r, &request) {
		return
	}
	result, err := v.save(r.Context(), request)
	switch {
	case errors.Is(err, errHoldsCourse):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	default:
		v.notef("Saved to %s", result.Folder)
		writeJSON(w, result)
	}
}

// handleCancelSave only acknowledges. The answer to the save itself says whether anything was written.
func (v *Viewer) handleCancelSave(w http.ResponseWriter, r *http.Request) {
	var request struct {
		ID string `json:"id"`
	}
	if readRequest(w, r, &request) {
		v.saver.cancel(request.ID)
	}
}

func (v *Viewer) save(ctx context.Context, request saveRequest) (result saveResult, err error) {
	if ctx, err = v.saver.begin(ctx, request.ID); err != nil {
		return result, err
	}
	defer v.saver.end()
	done, err := v.takeTurn(ctx)
	if err != nil {
		return result, context.Cause(ctx)
	}
	defer done()
	shown := v.edition()
	if shown.number != request.Edition {
		return result, errors.New("the course has just changed; look at it, and save again")
	}
	if err := checkName(request.Name); err != nil {
		return result, err
	}
	result = saveResult{Folder: filepath.Join(v.options.SaveDir, request.Name), Warnings: []string{}}
	if err := checkFolder(result.Folder, request.Replace); err != nil {
		return result, err
	}
	_, err = v.saver.export(ctx, shown.Course, result.Folder, export.FolderOptions{
		Warn: func(message string) { result.Warnings = append(result.Warnings, message) },
	})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err == nil {
		v.update(v.history.markSaved)
	}
	return result, err
}

// checkName allows only the name of one folder that is not hidden and is valid on every system.
func checkName(name string) error {
	const reserved = `/\:*?"<>|`
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("give the folder a name")
	case strings.HasPrefix(strings.ToLower(name), rescueName):
		return fmt.Errorf("names that start with %s are for the copies that are kept of unsaved edits; choose another", rescueName)
	case len(name) > maxNameBytes:
		return fmt.Errorf("the name takes %d bytes, and the limit is %d", len(name), maxNameBytes)
	case strings.ContainsAny(name, reserved) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("give a name, not a path: it can't hold any of %s. To save elsewhere, start puttscape view with -o DIR", reserved)
	case strings.Trim(name, ". ") != name || !filepath.IsLocal(name):
		return errors.New("the name can't start or end with a dot or a space, or be one that the system keeps")
	}
	return nil
}

// checkFolder allows a folder that is new or empty, and with replace, one that holds a course of ours.
func checkFolder(dir string, replace bool) error {
	info, err := os.Lstat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%s: %w", dir, safefile.Cause(err))
	case !info.IsDir():
		return fmt.Errorf("%s is a file or a link; choose another name", dir)
	}
	if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 {
		return nil
	}
	if _, err := os.Lstat(filepath.Join(dir, folder.Index)); err != nil {
		return fmt.Errorf("%s holds other things than a course; choose another name", dir)
	}
	if err := folder.Check(dir); err != nil || replace {
		return err
	}
	return fmt.Errorf("%s %w", dir, errHoldsCourse)
}
