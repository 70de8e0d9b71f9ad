package grid

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/tools/testenv"
	"github.com/puttscape/puttscape/terrain"
)

// plot returns a grid that spans several tiles of 16 cells, with whole heights that any type holds, and one such tile of no data.
func plot() *Raster {
	r := &Raster{Header: Header{Cols: 43, Rows: 37, West: 500100, North: 5400274, CellX: 2, CellY: 2}}
	for i := range r.Cols * r.Rows {
		col, row := i%r.Cols, i/r.Cols
		if r.Heights = append(r.Heights, float32(1+(col*col+7*row)%120)); col/16 == 1 && row/16 == 1 || i == 5 {
			r.Heights[i] = NoData()
		}
	}
	return r
}

func asASCII(r *Raster) string {
	var text strings.Builder
	fmt.Fprintf(&text, "ncols %d\nnrows %d\nxllcorner %v\nyllcorner %v\ncellsize %v\nNODATA_value 0\n", r.Cols, r.Rows, r.West, r.Extent()[1], r.CellX)
	for row := range slices.Chunk(r.Heights, r.Cols) {
		text.WriteString(strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), "NaN", "0") + "\n")
	}
	return text.String()
}

// gdal runs one of GDAL's programs in a folder.
func gdal(t *testing.T, dir, line string) string {
	t.Helper()
	words := strings.Fields(line)
	command := exec.CommandContext(t.Context(), testenv.Program(t, words[0]), words[1:]...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

func folderWith(t *testing.T, name string, content []byte) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func readAll(data []byte) (*Raster, error) {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return f.Read(f.Whole())
}

func diff(want, got any) string {
	return cmp.Diff(want, got, cmpopts.EquateNaNs(), cmpopts.EquateApprox(0, 1e-4))
}

// cut is the plain version of reading a window.
func cut(r *Raster, w Window) (heights []float32) {
	for i := range w.Cols * w.Rows {
		heights = append(heights, r.Heights[(w.Row+i/w.Cols*w.Step)*r.Cols+w.Col+i%w.Cols*w.Step])
	}
	return heights
}

func TestEachFormThatGDALWritesGivesTheSameGrid(t *testing.T) {
	const (
		translate = "gdal_translate -q in.asc out.tif "
		tiles     = " -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"
		mask      = " -mask mask -a_nodata none --config GDAL_TIFF_INTERNAL_MASK YES"
	)
	for name, line := range map[string]string{
		"bytes in one strip":    translate + "-ot Byte -co COMPRESS=LZW -co PREDICTOR=2",
		"short strips":          translate + "-ot UInt16 -co BLOCKYSIZE=5",
		"signed, big-endian":    translate + "-ot Int16 -co ENDIANNESS=BIG -co COMPRESS=DEFLATE -co PREDICTOR=2",
		"scale and offset":      translate + "-ot Int32 -scale 1 2 -19900 -19800 -a_scale 0.01 -a_offset 200 -co COMPRESS=LZW" + tiles,
		"scale in the keys":     translate + "-ot Int16 -scale 1 2 30 40 -a_scale 0.1 -a_offset -2 -a_srs EPSG:32632+5773",
		"floats, predictor 3":   translate + "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3" + tiles,
		"floats, predictor 2":   translate + "-ot Float32 -co COMPRESS=LZW -co PREDICTOR=2 -co BLOCKYSIZE=3",
		"doubles, predictor 3":  translate + "-ot Float64 -co COMPRESS=LZW -co PREDICTOR=3",
		"big-endian BigTIFF":    translate + "-ot Float64 -co BIGTIFF=YES -co ENDIANNESS=BIG" + tiles,
		"sparse, with points":   translate + "-ot UInt32 -co SPARSE_OK=YES -mo AREA_OR_POINT=Point" + tiles,
		"mask":                  translate + "-ot Float32" + mask,
		"cloud-optimised, mask": translate + "-ot Float32 -of COG -co BIGTIFF=YES -co OVERVIEW_COUNT=2 -co PREDICTOR=YES" + mask,
		"NaN":                   "gdalwarp -q -ot Float32 -dstnodata nan in.asc out.tif",
		"least float":           "gdalwarp -q -ot Float32 -dstnodata -3.40282e+38 in.asc out.tif",
		"alpha":                 "gdalwarp -q -ot Float32 -dstalpha -co COMPRESS=LZW -co PREDICTOR=3 in.asc out.tif",
		"alpha in planes":       "gdalwarp -q -ot UInt16 -dstalpha -co INTERLEAVE=BAND in.asc out.tif" + tiles,
		"ASCII":                 translate + "-of AAIGrid -ot Float32",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := plot()
			dir := folderWith(t, "in.asc", []byte(asASCII(want)))
			gdal(t, dir, line)
			err := With(os.DirFS(dir), "out.tif", func(f *File) error {
				if want.System = f.System; diff(want.Header, f.Header) != "" {
					t.Errorf("it has the header %+v", f.Header)
				}
				for _, w := range []Window{f.Whole(), {14, 15, 20, 4, 1}, {1, 2, 3, 2, 19}, {42, 36, 1, 1, 1}, {3, 0, 14, 13, 3}} {
					if got, err := f.Read(w); err != nil || diff(cut(want, w), got.Heights) != "" {
						t.Fatalf("%v: %v\n%s", w, err, diff(cut(want, w), got.Heights))
					}
				}
				all, err := f.Summarise(t.Context())
				if d := diff(Summary{1, 120, 43*37 - 257, 257}, all); d != "" {
					t.Error(d)
				}
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestAGridStoredSouthUpIsTurned(t *testing.T) {
	want, stored := plot(), plot()
	stored.Heights = slices.Concat(reversed(slices.Collect(slices.Chunk(stored.Heights, stored.Cols)))...)
	dir := folderWith(t, "in.asc", []byte(asASCII(stored)))
	gdal(t, dir, "gdal_translate -q -a_ullr 500100 5400200 500186 5400274 in.asc out.tif")
	err := With(os.DirFS(dir), "out.tif", func(f *File) error {
		w := Window{2, 3, 9, 8, 4}
		got, err := f.Read(w)
		if d := diff(&Raster{want.Within(w), cut(want, w)}, got); d != "" {
			t.Error(d)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func reversed[T any](list []T) []T {
	slices.Reverse(list)
	return list
}

func TestSystemsAreReadAndKeptInAWindow(t *testing.T) {
	dir := folderWith(t, "in.asc", []byte(asASCII(plot())))
	for options, want := range map[string]System{
		"-a_srs EPSG:2264":                  {EPSG: 2264, Unit: surveyFoot},
		"-a_srs EPSG:2222+8228":             {EPSG: 2222, Unit: foot, LevelUnit: foot},
		"-a_srs EPSG:27700+6360":            {EPSG: 27700, Unit: 1, LevelUnit: surveyFoot},
		"-a_srs EPSG:4326":                  {EPSG: 4326, Degrees: true},
		"-a_srs EPSG:32611 -of AAIGrid":     {EPSG: 32611, Unit: 1},
		"-a_srs EPSG:2264+5703 -of AAIGrid": {Unit: surveyFoot, LevelUnit: 1},
	} {
		gdal(t, dir, "gdal_translate -q in.asc out.grid -of GTiff "+options)
		err := With(safefile.Disk{}, filepath.Join(dir, "out.grid"), func(f *File) error {
			if want.Name, want.WKT = f.System.Name, f.System.WKT; f.System != want || want.Name == "" {
				t.Errorf("%s: got %+v", options, f.System)
			}
			window, err := f.Read(Window{1, 2, 20, 19, 1})
			if again, err := readAll(window.GeoTIFF()); err != nil || diff(window, again) != "" {
				t.Errorf("%s: the window comes back otherwise: %v\n%s", options, err, diff(window, again))
			}
			return err
		})
		if err != nil {
			t.Errorf("%s: %v", options, err)
		}
	}
}

func TestGDALReadsWhatWeWrite(t *testing.T) {
	r := plot()
	r.System, r.Heights[0] = System{EPSG: 2264, Unit: surveyFoot, LevelUnit: surveyFoot}, 537.36
	dir := folderWith(t, "ours.tif", r.GeoTIFF())
	info := gdal(t, dir, "gdalinfo ours.tif")
	if !strings.Contains(info, `ID["EPSG",2264]`) || !strings.Contains(info, "Unit Type: US survey foot") || strings.Contains(info, "Warning") {
		t.Error(info)
	}
	gdal(t, dir, "gdal_translate -q ours.tif theirs.asc")
	text, _ := os.ReadFile(filepath.Join(dir, "theirs.asc"))
	got, err := readAll(text)
	if r.System = (System{}); err != nil || diff(r, got) != "" {
		t.Errorf("%v\n%s", err, diff(r, got))
	}
}

func TestWhatIsNotReadIsRefusedByName(t *testing.T) {
	dir := folderWith(t, "in.asc", []byte(asASCII(plot())))
	for options, want := range map[string]string{
		"-co COMPRESS=PACKBITS":   "PackBits",
		"-ot Byte -b 1 -b 1 -b 1": "picture in colour",
		"-b 1 -b 1":               "2 bands",
		"-ot CFloat32":            "complex",
		"-ot UInt16 -co NBITS=12": "12 bits",
		"-a_srs EPSG:2314":        "EPSG:9005",
	} {
		gdal(t, dir, "gdal_translate -q in.asc out.tif "+options)
		if err := With(os.DirFS(dir), "out.tif", func(*File) error { return nil }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", options, err, want)
		}
	}
}

func TestADamagedTIFFIsNeverMisread(t *testing.T) {
	whole := plot().GeoTIFF()
	for size := range whole {
		if _, err := readAll(whole[:size]); err == nil {
			t.Fatalf("the first %d bytes of %d are read", size, len(whole))
		}
	}
	whole[100] ^= 0x10
	if _, err := readAll(whole); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a changed bit gives %v", err)
	}
}

type countingReader struct {
	io.ReaderAt
	bytes int
}

func (c *countingReader) ReadAt(p []byte, at int64) (int, error) {
	c.bytes += len(p)
	return c.ReaderAt.ReadAt(p, at)
}

func TestAWindowReadsLittleOfALargeTile(t *testing.T) {
	dir := t.TempDir()
	gdal(t, dir, "gdal_create -outsize 2000 2000 -ot Int16 -burn 7 -co TILED=YES -co BLOCKXSIZE=64 -co BLOCKYSIZE=64 big.tif")
	data, err := os.ReadFile(filepath.Join(dir, "big.tif"))
	if err != nil {
		t.Fatal(err)
	}
	file := &countingReader{ReaderAt: bytes.NewReader(data)}
	f, err := Open(file, int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if r, err := f.Read(Window{900, 1500, 100, 100, 1}); err != nil || r.Summary() != (Summary{7, 7, 10000, 0}) || file.bytes > len(data)/100 {
		t.Errorf("%d bytes of %d were read for %+v: %v", file.bytes, len(data), r.Summary(), err)
	}
}

func TestAGridInDegreesIsProjectedAsGDALDoes(t *testing.T) {
	r := &Raster{Header: Header{Cols: 30, Rows: 20, West: 10.5, North: 52.25, CellX: 1e-4, CellY: 1e-4, System: System{EPSG: 4326, Degrees: true}}}
	for i := range r.Cols * r.Rows {
		r.Heights = append(r.Heights, float32(80+3*math.Sin(float64(i%r.Cols)/4)+float64(i/r.Cols)/2))
	}
	dir := folderWith(t, "in.tif", r.GeoTIFF())
	gdal(t, dir, "gdalwarp -q -t_srs EPSG:32632 -r cubic -et 0 -tr 2 2 in.tif out.tif")
	var ours, theirs *Raster
	for name, into := range map[string]**Raster{"in.tif": &ours, "out.tif": &theirs} {
		err := With(os.DirFS(dir), name, func(f *File) (err error) {
			f = f.Projected(0)
			*into, err = f.Read(f.Whole())
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	smooth := (&terrain.Field{Cell: 1, Cols: ours.Cols, Rows: ours.Rows, Heights: ours.Heights}).Smooth()
	for row := 20; row < theirs.Rows-20; row++ {
		for col := 20; col < theirs.Cols-20; col++ {
			x, y := theirs.West+(float64(col)+0.5)*2, theirs.North-(float64(row)+0.5)*2
			got, want := smooth.Eval2((x-ours.West)/ours.CellX-0.5, (ours.North-y)/ours.CellY-0.5), float64(theirs.Heights[row*theirs.Cols+col])
			if !(math.Abs(got-want) < 0.005) || ours.System.EPSG != 32632 {
				t.Fatalf("at %v, %v in %v: got %v, want %v", x, y, ours.System, got, want)
			}
		}
	}
}

const smallASCII = "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 2\nNODATA_value -1\n1.5 2 -1\n4 5 6\n"

func TestAnASCIIGridIsReadAsProgramsWriteIt(t *testing.T) {
	want := &Raster{Header{Cols: 3, Rows: 2, West: 10, North: 24, CellX: 2, CellY: 2}, []float32{1.5, 2, NoData(), 4, 5, 6}}
	for _, change := range [][]string{
		{"\n", "\r\n"}, {"\n", "\r"}, {"ncols", "\uFEFFNCOLS"}, {" ", "\t  "}, {"1.5", "1,5"}, {"6\n", "6\n\n\x1a"},
		{"xllcorner 10", "xllcenter 11", "yllcorner 20", "YLLCENTRE 21"}, {"cellsize 2", "dx 2\ndy 2"}, {"-1", "nan"},
		{"2 -1\n4 5", "2\n-1 4\n5"}, {"-1\n4", "-1 4"}, {"NODATA_value -1\n", "", "2 -1", "2 -9999"},
	} {
		if got, err := readAll([]byte(strings.NewReplacer(change...).Replace(smallASCII))); err != nil || diff(want, got) != "" {
			t.Errorf("%q: %v\n%s", change, err, diff(want, got))
		}
	}
}

func TestAFaultyASCIIGridIsRefusedWithItsLine(t *testing.T) {
	for want, change := range map[string][]string{
		`line 5: "celsize" is no key of an ASCII grid; did you mean "cellsize"`: {"cellsize", "celsize"},
		"line 2: ncols is given twice":                                          {"nrows", "ncols"},
		"has no yllcorner":                                                      {"yllcorner 20\n", ""},
		"both cellsize and dx":                                                  {"cellsize 2", "cellsize 2\ndx 3"},
		"size above 0":                                                          {"cellsize 2", "cellsize -2"},
		"line 8: it has 2 heights, and ncols says 3":                            {"4 5", "4"},
		`line 8: "5m" is not a height`:                                          {"4 5", "4 5m"},
		"line 9: there are more heights":                                        {"6\n", "6\n7 8 9\n"},
		"it has 3 heights, and ncols and nrows say 3 × 2":                       {"4 5 6\n", ""},
		"1048577 × 2 cells":                                                     {"ncols 3", "ncols 1048577"},
	} {
		if _, err := readAll([]byte(strings.NewReplacer(change...).Replace(smallASCII))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPRJIsReadInEachDialect(t *testing.T) {
	for text, want := range map[string]string{
		`PROJCRS["Local",BASEGEOGCRS["x",ID["EPSG",4269]],AXIS["e",east,LENGTHUNIT["foot",0.3048]],ID["EPSG",2222]]`: "Local (EPSG:2222) foot <nil>",
		`PROJCS["Site",GEOGCS["x",UNIT["degree",0.01745]],UNIT["Foot_US",0.3048006,AUTHORITY["EPSG","9003"]]]`:       "Site US survey foot <nil>",
		"Projection    UTM\r\nZone 11\r\nDatum NAD83\r\nZunits NO\r\nUnits METERS\r\n":                               "NAD83 UTM 11 metre <nil>",
		`PROJCS["Old",UNIT["chain",20.1168]]`: "a.prj beside it: its unit is 20.1168 of a metre",
		"hello":                               "names no coordinate system",
	} {
		var s System
		err := With(fstest.MapFS{"a.asc": {Data: []byte(smallASCII)}, "a.prj": {Data: []byte(text)}}, "a.asc", func(f *File) error {
			s = f.System
			return nil
		})
		if got := fmt.Sprint(s, " ", UnitName(s.Unit), " ", err); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// fuzzGrid holds the reader to giving an error or a window that can be saved and read again.
func fuzzGrid(t *testing.T, data []byte) {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return
	}
	r, err := f.Read(Window{f.Cols/2 - 1, f.Rows/2 - 1, min(f.Cols/2+1, 50), min(f.Rows/2+1, 50), 1})
	if err != nil {
		return
	}
	if again, err := readAll(r.GeoTIFF()); err == nil && (again.Cols != r.Cols || again.Summary().Missing < r.Summary().Missing) {
		t.Errorf("the window %+v comes back as %+v", r.Header, again.Header)
	}
}

func FuzzGeoTIFF(f *testing.F) {
	r := &Raster{Header{Cols: 2, Rows: 2, CellX: 1, CellY: 1}, []float32{1, 2, 3, NoData()}}
	f.Add(r.GeoTIFF())
	r.System = System{EPSG: 2264, Name: "A / B (ftUS)", WKT: `PROJCS["x",UNIT["m",1]]`, Unit: 1, LevelUnit: foot}
	f.Add(r.GeoTIFF())
	for _, blocks := range []map[uint16]any{
		{tagStripOffsets: []uint32{0}, tagStripByteCounts: []uint32{40}, tagSamples: []uint16{2}, tagExtraSamples: []uint16{2}},
		{tagTileWidth: []uint16{4}, tagTileHeight: []uint16{4}, tagTileOffsets: []uint32{8}, tagTileByteCounts: []uint32{40}, tagCompression: []uint16{lzwCompressed}, tagPredictor: []uint16{2}},
	} {
		blocks[tagWidth], blocks[tagHeight], blocks[tagBits] = []uint16{3}, []uint16{3}, []uint16{16}
		f.Add(withDirectory(append([]byte("II*\x00...."), make([]byte, 40)...), blocks))
	}
	f.Add([]byte("MM\x00+\x00\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00\x10"))
	f.Fuzz(fuzzGrid)
}

func FuzzASCIIGrid(f *testing.F) {
	f.Add([]byte(smallASCII))
	f.Add([]byte("NCOLS 2\r\nNROWS 2\r\nXLLCENTER 0,5\r\nYLLCENTER 1e3\r\nDX 1\r\nDY 2\r\n1 nan 3\r\n4"))
	f.Fuzz(fuzzGrid)
}

func FuzzPRJ(f *testing.F) {
	f.Add(`COMPD_CS["a",PROJCS["WGS_1984_UTM_Zone_11N",GEOGCS["b"],UNIT["m",1]],VERT_CS["c",UNIT["ft",0.3048]]]`)
	f.Add("Projection GEOGRAPHIC\nZunits FEET")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := parsePRJ(text); err == nil && (s.Unit != 0 && UnitName(s.Unit) == "" || strings.ContainsAny(s.Name, "\n\x1b")) {
			t.Errorf("got %+v", s)
		}
	})
}
