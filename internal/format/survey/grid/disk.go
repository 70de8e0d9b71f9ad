package grid

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// With opens the grid of a name, with any .prj beside it, for as long as use runs. Its errors leave out the name.
func With(files fs.FS, name string, use func(*File) error) error {
	file, size, err := openRegular(files, name)
	if err != nil {
		return err
	}
	defer file.Close()
	content, seeks := file.(io.ReaderAt)
	if !seeks {
		data, err := textfile.ReadAll(file, dimension.MaxRasterBytes)
		if err != nil {
			return err
		}
		content, size = bytes.NewReader(data), int64(len(data))
	}
	f, err := Open(content, size)
	if err == nil && f.Kind == ASCII {
		err = f.readPRJ(files, strings.TrimSuffix(name, path.Ext(name)))
	}
	if err != nil {
		return err
	}
	return use(f)
}

// openRegular refuses a pipe or a device, which could keep us waiting.
func openRegular(files fs.FS, name string) (fs.File, int64, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, 0, safefile.Cause(err)
	} else if info.IsDir() {
		return nil, 0, errors.New("it is a folder; if that is an ArcInfo grid, convert it with `gdal_translate FOLDER OUT.tif`")
	} else if !info.Mode().IsRegular() {
		return nil, 0, errors.New("it is not a regular file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, 0, safefile.Cause(err)
	}
	return file, info.Size(), nil
}

// readPRJ takes the system from the file that has a stem and the ending .prj, if there is one.
func (f *File) readPRJ(files fs.FS, stem string) error {
	for _, name := range []string{stem + ".prj", stem + ".PRJ"} {
		text, err := readText(files, name)
		if errors.Is(err, fs.ErrNotExist) || err == nil && strings.TrimSpace(text) == "" {
			continue
		}
		if err == nil {
			f.System, err = parsePRJ(text)
		}
		if f.SelfContained = false; err != nil {
			return fmt.Errorf("%s beside it: %w; mend it, or take it away", path.Base(name), err)
		}
		break
	}
	return nil
}

func readText(files fs.FS, name string) (string, error) {
	file, _, err := openRegular(files, name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := textfile.ReadAll(file, maxPRJBytes)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	return string(data), err
}
