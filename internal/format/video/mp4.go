package video

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// An mp4 pipes frames to ffmpeg.
type mp4 struct {
	path   string
	file   *safefile.File
	frames io.WriteCloser
	stop   context.CancelFunc
	ffmpeg *exec.Cmd
	said   tail
}

// findFFmpeg returns the path of ffmpeg, or an error that says how to do without it.
func findFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("an MP4 needs the ffmpeg program, which is not on the PATH\n" +
			"install it with `sudo apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, or from https://ffmpeg.org/download.html\n" +
			"without it, the film can be a GIF (film.gif) or a folder of numbered PNGs (frames/)")
	}
	return path, nil
}

// MP4 starts an H.264 film in the form that browsers and phones play.
func MP4(ctx context.Context, path string, size image.Point, fps float64) (Reel, error) {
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
	ctx, m.stop = context.WithCancel(ctx)
	m.ffmpeg = exec.CommandContext(ctx, program, "-hide_banner", "-loglevel", "error", "-y",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", strconv.FormatFloat(fps, 'f', -1, 64), "-i", "pipe:0",
		"-vf", "scale=out_color_matrix=bt709,format=yuv420p",
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
		// No encoder is named, so that a build without x264 uses its next best. A fixed number of
		// threads gives the same bytes on any number of cores.
		"-crf", "19", "-preset", "veryfast", "-q:v", "2", "-threads", "4",
		"-movflags", "+faststart", "-f", "mp4", "file:"+m.file.Name())
	m.ffmpeg.Stderr, m.ffmpeg.WaitDelay = &m.said, 5*time.Second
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
		// The pipe breaks because ffmpeg has stopped, and its own words say why.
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
	if strings.Contains(string(m.said), "Error") {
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
	said := strings.ReplaceAll(string(m.said), "file:"+m.file.Name(), m.path)
	return fmt.Errorf("%s: ffmpeg failed: %w%s", m.path, err, strings.TrimRight("\n"+said, "\r\n"))
}

// A tail keeps the last of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 2000 // bytes
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-kept, 0):]
	return len(p), nil
}
