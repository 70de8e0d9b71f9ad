package video

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// An mp4 pipes frames to ffmpeg.
type mp4 struct {
	path   string
	file   *safefile.File
	frames io.WriteCloser
	stop   context.CancelFunc
	ffmpeg *exec.Cmd
	stderr tail
}

// MP4 starts an H.264 film in the form that browsers and phones play. If ffmpeg can't encode H.264, it
// calls warn and falls back on MPEG-4 Part 2.
func MP4(ctx context.Context, path string, size image.Point, fps float64, warn func(message string)) (Writer, error) {
	program, err := findFFmpeg()
	if err != nil {
		return nil, err
	}
	if size.X%2 != 0 || size.Y%2 != 0 {
		return nil, fmt.Errorf("an MP4's sides must be even, not %dx%d; try %dx%d", size.X, size.Y, size.X+size.X%2, size.Y+size.Y%2)
	}
	m := &mp4{path: path}
	if m.file, err = safefile.Create(path); err != nil {
		return nil, err
	}
	e := &encoding{program: program, size: size, fps: fps}
	if err := e.chooseEncoder(ctx); err != nil {
		m.file.Discard()
		return nil, m.failed(err)
	} else if e.encoder == fallbackEncoder {
		warn(fallbackWarning)
	}
	ctx, m.stop = context.WithCancel(ctx)
	m.ffmpeg = e.command(ctx, &m.stderr, "-movflags", "+faststart", "-f", "mp4", "file:"+m.file.Name())
	if m.frames, err = m.ffmpeg.StdinPipe(); err == nil {
		err = m.ffmpeg.Start()
	}
	if err != nil {
		m.Discard()
		return nil, m.failed(err)
	}
	return m, nil
}

func (m *mp4) Add(frame *image.RGBA) error {
	if _, err := m.frames.Write(frame.Pix); err != nil {
		// The pipe breaks because ffmpeg has stopped, and its output says why.
		if reason := m.ffmpeg.Wait(); reason != nil {
			err = reason
		}
		return m.failed(err)
	}
	return nil
}

func (m *mp4) Commit() error {
	if err := errors.Join(m.frames.Close(), m.ffmpeg.Wait()); err != nil {
		return m.failed(err)
	}
	// Some versions report a full disk at the end of a file and still exit as if all were well.
	if strings.Contains(string(m.stderr), "Error") {
		return m.failed(errors.New("it could not finish the file"))
	}
	return m.file.Commit()
}

func (m *mp4) Discard() {
	m.stop()
	_ = m.ffmpeg.Wait() // it was just killed, if it had not ended
	m.file.Discard()
}

func (m *mp4) failed(err error) error {
	return fmt.Errorf("%s: ffmpeg failed: %w%s", m.path, err, strings.ReplaceAll(m.stderr.lines(), "file:"+m.file.Name(), m.path))
}

// A tail keeps the last of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 2000 // bytes
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-kept, 0):]
	return len(p), nil
}

// lines returns the text as lines to follow a message.
func (t *tail) lines() string { return strings.TrimRight("\n"+string(*t), "\r\n") }
