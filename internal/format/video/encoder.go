package video

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os/exec"
	"slices"
	"strconv"
	"time"
)

// findFFmpeg returns the path of ffmpeg, or an error that says how to do without it.
func findFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("an MP4 needs the ffmpeg program, which is not on the PATH\n" + installAdvice + "\n" +
			"without it, the film can be a GIF (film.gif) or a folder of numbered PNGs (frames/)")
	}
	return path, nil
}

const (
	installAdvice = "install it with `sudo apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, or from https://ffmpeg.org/download.html"

	// fallbackEncoder is in every build of ffmpeg, but is not H.264.
	fallbackEncoder = "mpeg4"
	fallbackWarning = "this ffmpeg has no H.264 encoder that works, so the film is MPEG-4 Part 2, which browsers can't play; " +
		"for an ffmpeg with libx264, " + installAdvice
)

// encoders returns ffmpeg's encoders in order of preference. All but the last write H.264.
func encoders() []string {
	return []string{"libx264", "libopenh264", "h264_videotoolbox", "h264_nvenc", "h264_amf", "h264_qsv", "h264_mf", fallbackEncoder}
}

// An encoding is a way to run ffmpeg on raw frames.
type encoding struct {
	program, encoder string
	size             image.Point
	fps              float64
}

// chooseEncoder sets the first encoder that can encode a frame of the film's size. ffmpeg's own list
// won't do, since it has encoders whose hardware or library is missing.
func (e *encoding) chooseEncoder(ctx context.Context) error {
	const timeout = time.Minute // for a driver that hangs
	frame := make([]byte, 4*e.size.X*e.size.Y)
	var first error
	for _, e.encoder = range encoders() {
		probe, cancel := context.WithTimeout(ctx, timeout)
		var stderr tail
		cmd := e.command(probe, &stderr, "-f", "null", "-")
		cmd.Stdin = bytes.NewReader(frame)
		err := cmd.Run()
		cancel()
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		} else if first == nil {
			first = fmt.Errorf("%w%s", err, stderr.lines())
		}
	}
	return first
}

// command returns an ffmpeg that encodes its standard input. output is the last of its arguments.
func (e *encoding) command(ctx context.Context, stderr *tail, output ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, e.program, slices.Concat([]string{
		"-hide_banner", "-loglevel", "error", "-y",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", e.size.X, e.size.Y),
		"-framerate", strconv.FormatFloat(e.fps, 'f', -1, 64), "-i", "pipe:0",
		"-vf", "scale=out_color_matrix=bt709,format=yuv420p",
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
		// A fixed number of threads gives the same bytes on any number of cores.
		"-threads", "4", "-c:v", e.encoder,
	}, e.quality(), output)...)
	cmd.Stderr, cmd.WaitDelay = stderr, 5*time.Second
	return cmd
}

// quality returns the options that set the encoder's quality. Most have only a bit rate in common.
func (e *encoding) quality() []string {
	switch e.encoder {
	case "libx264":
		return []string{"-crf", "19", "-preset", "veryfast"}
	case fallbackEncoder:
		return []string{"-q:v", "2"}
	}
	const (
		bitsPerPixel        = 0.4
		leastRate, mostRate = 500e3, 200e6 // bits a second
	)
	rate := bitsPerPixel * float64(e.size.X*e.size.Y) * max(e.fps, 30)
	return []string{"-b:v", strconv.Itoa(int(min(max(rate, leastRate), mostRate)))}
}
