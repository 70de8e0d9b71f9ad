package queue

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"time"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/batch"
)

const (
	streamName = "PUTTSCAPE"
	jobsPrefix = "puttscape.jobs." // then the build's tag, the batch and the seed
	// donePrefix, then the batch, is where a worker says that a job is over. The message is empty if the
	// result is stored, and is a failureReport if it isn't.
	donePrefix = "puttscape.done."
	// announceSubject is where each running batch gives its build, once a heartbeat. Every version must read it.
	announceSubject = "puttscape.calls"
	bucketPrefix    = "puttscape-" // then the batch

	heartbeat = time.Second
	// lease is how long a job may go without a heartbeat from its worker.
	lease    = 15 * time.Second
	maxTries = 4
	// retention is how long the server keeps the jobs and results of a batch that never returns.
	retention      = 7 * 24 * time.Hour
	requestTimeout = 15 * time.Second
)

func buildSubject(build string) string { return jobsPrefix + folder.Tag([]byte(build)) }

// A jobMessage is a job on the queue.
type jobMessage struct {
	Batch string `json:"batch"`
	batch.Job
}

// A failureReport tells a batch why a worker has stored no result. It goes outside JetStream, so it
// arrives even when the store is full.
type failureReport struct {
	Seed  int64  `json:"seed"`
	Cause string `json:"cause"`
	// Refused is the result's size in bytes, if the store had no room for it.
	Refused int64 `json:"refused,omitempty"`
}

// A wireResult is a result as it is sent. Its record is JSON, which unlike gob keeps the sign of a zero.
type wireResult struct {
	Record, Thumbnail []byte
	Files             map[string][]byte
}

func encodeResult(result batch.Result) ([]byte, error) {
	record, err := json.Marshal(result.Record)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = gob.NewEncoder(&data).Encode(wireResult{record, result.Thumbnail, result.Files})
	return data.Bytes(), err
}

func decodeResult(data []byte) (result batch.Result, err error) {
	var p wireResult
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&p); err != nil {
		return result, err
	}
	result.Files, result.Thumbnail = p.Files, p.Thumbnail
	err = json.Unmarshal(p.Record, &result.Record)
	return result, err
}
