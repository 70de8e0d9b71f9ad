package report

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

const awkward = `=1+1;@</script><img src=x onerror="throw 1"> /*DATA*/ é`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// madeUp reports on seeds from 1 up, of which 5 and 6 are missing. It returns the courses, best first.
func madeUp(t *testing.T, n int64) (*Summary, []batch.Record) {
	plan := batchtest.Plan(fmt.Sprint("1-", n))
	f, _, err := batchtest.Begin(t.Context(), t.TempDir(), plan)
	must(t, err)
	must(t, os.Mkdir(f.Path("thumbnails"), 0o777))
	var courses []batch.Record
	for seed := range plan.Seeds.In(batch.Shard{}) {
		r := batchtest.Record(seed)
		switch r.Order = f.Tag(); seed {
		case 5, 6:
			continue
		case 7:
			r.Name = awkward
		case 13:
			r.Reason = awkward
		}
		data, err := json.Marshal(r)
		must(t, cmp.Or(err, os.WriteFile(f.Path(fmt.Sprintf("records/%d.json", seed)), data, 0o666)))
		if r.Scored() {
			courses = append(courses, r)
			result, err := batchtest.Make(nil, t.Context(), batch.Job{Seed: seed})
			must(t, cmp.Or(err, os.Mkdir(f.Path(r.Folder()), 0o777),
				os.WriteFile(f.Path(r.Thumbnail()), result.Thumbnail, 0o666), os.WriteFile(f.Path(r.Folder()+"/preview.png"), result.Thumbnail, 0o666)))
		}
	}
	slices.SortStableFunc(courses, func(a, b batch.Record) int { return cmp.Compare(b.Score(), a.Score()) })
	found, err := Write(t.Context(), f, plan.Seeds, batch.ByScore, 0)
	must(t, err)
	return found, courses
}

func checkResults(t *testing.T, found *Summary, courses []batch.Record) {
	text, err := os.ReadFile(found.Results)
	must(t, err)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(text), "\uFEFF"))).ReadAll()
	must(t, err)
	if len(rows) != 1+len(courses)+found.Failed+2 || found.MissingList() != "5-6" {
		t.Fatalf("%d rows; %s; missing %s", len(rows), found.Counts(), found.MissingList())
	}
	for i, r := range courses {
		row, points := rows[i+1], 0.0
		for column, head := range rows[0] {
			if x, _ := strconv.ParseFloat(row[column], 64); strings.HasPrefix(head, "points_") {
				points += x
			}
		}
		if want := []string{fmt.Sprint(r.Seed), fmt.Sprint(i + 1), fmt.Sprintf("%.2f", points), "done"}; !slices.Equal(row[:4], want) {
			t.Fatalf("row %d starts %v, want %v", i+1, row[:4], want)
		}
		if r.Seed == 7 && !strings.HasPrefix(row[4], "'=1+1;'@") {
			t.Errorf("a spreadsheet would run %q", row[4])
		}
	}
	if first, last := rows[1+len(courses)], rows[len(rows)-1]; first[3] != "failed" || first[len(first)-1][0] != '\'' || last[0] != "6" || last[3] != "missing" {
		t.Errorf("after the courses come %v, and last %v", first, last)
	}
}

func TestResultsAndSheetsRunFromBestToWorst(t *testing.T) {
	found, courses := madeUp(t, 30)
	checkResults(t, found, courses)
	if len(found.Sheets) != 2 {
		t.Fatalf("sheets: %v", found.Sheets)
	}
	for n, page := range slices.Collect(slices.Chunk(courses, perSheet)) {
		file, err := os.Open(found.Sheets[n])
		must(t, err)
		sheet, err := jpeg.Decode(file)
		must(t, cmp.Or(err, file.Close()))
		for i, r := range page {
			red, green, _, _ := sheet.At(gutter+i%sheetColumns*cellWidth+batch.ThumbnailWidth/2, gutter+i/sheetColumns*cellHeight+batch.ThumbnailHeight/2).RGBA()
			want := batchtest.Colour(r.Seed)
			if dr, dg := int(red>>8)-int(want.R), int(green>>8)-int(want.G); dr*dr+dg*dg > 200 {
				t.Errorf("place %d of sheet %d doesn't show seed %d", i+1, n+1, r.Seed)
			}
		}
	}
}

func TestALongRunOfMissingSeedsIsListedWhole(t *testing.T) {
	f, _, err := batchtest.Fill(t.Context(), t.TempDir(), batchtest.Plan("2"))
	must(t, err)
	found, err := Write(t.Context(), f, batchtest.Plan("1-3000").Seeds, batch.ByScore, 0)
	if must(t, err); found.MissingList() != "1,3-3000" {
		t.Error(found.MissingList())
	}
}

func TestAReportReplacesOnlyItsOwnFiles(t *testing.T) {
	dir, plan := t.TempDir(), batchtest.Plan("1-25")
	f, _, err := batchtest.Fill(t.Context(), dir, plan)
	must(t, err)
	first, err := Write(t.Context(), f, plan.Seeds, batch.ByScore, 0)
	must(t, cmp.Or(err, os.WriteFile(filepath.Join(dir, resultsName), []byte("my notes"), 0o666)))
	second, err := Write(t.Context(), f, plan.Seeds, batch.ByScore, 3)
	must(t, err)
	if mine, _ := os.ReadFile(first.Results); string(mine) != "my notes" || filepath.Base(second.Results) != "results.new.csv" || len(second.Warnings) != 1 {
		t.Errorf("the edited CSV holds %.20q; the new one is %s; warnings %q", mine, second.Results, second.Warnings)
	}
	if _, err := os.Stat(first.Sheets[1]); err == nil || second.Counts() != "3 kept, 21 pruned, 1 failed" {
		t.Errorf("%s; a second sheet: %v", second.Counts(), err)
	}
}

func TestTheGalleryOfFiveThousandSeeds(t *testing.T) {
	browser := webtest.Browser(t)
	found, courses := madeUp(t, 5000)
	checkResults(t, found, courses)
	page := browser.Open((&url.URL{Scheme: "file", Path: filepath.ToSlash(found.Gallery)}).String(), 1400, 900)
	firstIs := func(r batch.Record) {
		t.Helper()
		page.Wait(`document.querySelector(".card img")?.naturalWidth > 0`)
		if got := page.Text(".card b"); got != fmt.Sprint("Seed ", r.Seed) {
			t.Errorf("the first card is %q, want seed %d", got, r.Seed)
		}
	}
	firstIs(courses[0])
	var cards int
	if page.Eval(`document.querySelectorAll(".card").length`, &cards); cards > 200 || page.Text(".card .rank") != "★ Best" {
		t.Errorf("%d cards at first, led by %q", cards, page.Text(".card .rank"))
	}
	page.Eval(`scrollTo(0, 1e6)`, nil)
	page.Wait(fmt.Sprintf(`document.querySelectorAll(".card").length > %d`, cards))

	byPlants := func(a, b batch.Record) int { return a.Facts.Plants - b.Facts.Plants }
	page.Fill("#sort", "plants")
	firstIs(slices.MaxFunc(courses, byPlants))
	page.Click("#direction")
	firstIs(slices.MinFunc(courses, byPlants))

	page.Fill("#find", "7")
	firstIs(batchtest.Record(7))
	page.Click(".card")
	if title := page.Text("#title"); !strings.HasSuffix(title, "seed 7, "+awkward) || !strings.Contains(page.Text("#total"), decimal(batchtest.Record(7).Score(), 2)) {
		t.Errorf("the details are of %q, with %q", title, page.Text("#total"))
	}
	page.Press("ArrowRight")
	page.Wait(`!document.getElementById("title").textContent.includes("seed 7,")`)
}
