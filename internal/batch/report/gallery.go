package report

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/batch/score"
)

// maxInGallery keeps the page to a few megabytes. The CSV has every course.
const maxInGallery = 20_000

var (
	//go:embed gallery.html
	galleryPage string
	//go:embed gallery.css
	galleryStyle string
	//go:embed gallery.js
	galleryScript string
)

// writeGallery writes one page that needs no server. Its data is JSON, in which the encoder escapes
// whatever could end a script.
func (r *reporter) writeGallery(w io.Writer) error {
	page := strings.NewReplacer("/*STYLE*/", galleryStyle, "/*SCRIPT*/", galleryScript).Replace(galleryPage)
	before, after, _ := strings.Cut(page, "/*DATA*/")
	head, err := json.Marshal(r.galleryHead())
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "%s{\"batch\": %s,\n\"courses\": [\n", before, head); err != nil {
		return err
	}
	measures, parts, comma := r.measures(), score.PartsIn(r.unit()), ""
	err = r.eachKept(maxInGallery, func(e entry) error {
		row, err := json.Marshal(galleryRow(e, measures, parts))
		if err == nil {
			_, err = fmt.Fprintf(w, "%s%s", comma, row)
		}
		comma = ",\n"
		return err
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "]}"+after)
	return err
}

// galleryRow gives a course as gallery.js reads it. A seed is text, which JavaScript can't round.
func galleryRow(e entry, measures []score.Measure, parts []score.Part) map[string]any {
	numbers := func(figures []string) (list []json.Number) {
		for _, figure := range figures {
			list = append(list, json.Number(figure))
		}
		return list
	}
	var judged []string
	for _, p := range parts {
		judged = append(judged, decimal(p.Of(e.Facts), 2))
	}
	row := map[string]any{
		"seed": strconv.FormatInt(e.Seed, 10), "rank": e.rank, "name": e.Name, "score": e.Score(),
		"measures": numbers(measured(measures, e.Facts)), "points": numbers(earned(score.Parts(), e.Facts)), "judged": numbers(judged),
	}
	if e.Facts.Estimate != nil {
		row["unpriced"] = e.Facts.Estimate.Unpriced
	}
	return row
}

func (r *reporter) galleryHead() map[string]any {
	type object = map[string]any
	measures, parts, failures := []object{}, []object{}, []object{}
	for _, m := range r.measures() {
		measures = append(measures, object{"key": m.Key, "label": m.Label, "unit": m.Unit, "highWins": m.HighWins})
	}
	for _, p := range score.PartsIn(r.unit()) {
		parts = append(parts, object{"key": p.Key, "label": p.Label, "unit": p.Unit, "points": p.Points, "best": p.Best, "worst": p.Worst})
	}
	for _, f := range r.Failures {
		failures = append(failures, object{"seed": strconv.FormatInt(f.Seed, 10), "reason": f.Reason})
	}
	files := []string{} // the files of the best seed, which every seed has
	if len(r.Leaders) > 0 {
		for _, name := range slices.Sorted(maps.Keys(r.Leaders[0].Sizes)) {
			if own, ok := strings.CutPrefix(name, r.Leaders[0].Folder()+"/"); ok && !strings.Contains(own, "/") {
				files = append(files, own)
			}
		}
	}
	sheets := []string{}
	for _, path := range r.Sheets {
		sheets = append(sheets, "sheets/"+filepath.Base(path))
	}
	counts := r.Counts()
	if r.Kept > maxInGallery {
		counts += fmt.Sprintf("; the best %d are shown", maxInGallery)
	}
	return object{
		"counts": counts, "measures": measures, "parts": parts, "failures": failures, "missing": r.MissingList(), "files": files,
		"results": filepath.Base(r.Results), "sheets": sheets, "reroll": strings.Join(r.folder.Reroll, ","), "rankedBy": r.by.String(),
	}
}
