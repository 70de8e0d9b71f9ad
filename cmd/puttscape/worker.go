package main

import (
	"cmp"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/queue"
)

func workerCommand() command {
	return command{
		name: "worker", summary: "Make seeds for batches on other machines",
		about: `Takes the jobs that batch --queue puts on a NATS server, and sends back their files. It needs no disk,
and must be the same version of puttscape as the batch. Start a server with: nats-server -js`,
		examples: []example{
			{"worker --queue nats://render1:4222", "Work on all cores until Ctrl-C"},
			{"worker --queue tls://render1:4222 --creds farm.creds --idle 300", "Sign in, and stop after five minutes with no work"},
		},
		flags: slices.Concat(queueFlags("take jobs from the NATS server at `URL`, or $NATS_URL"), []cli.Flag{
			jobsFlag(),
			&cli.Float64Flag{Name: "idle", Usage: "stop after `SECONDS` with no work", DefaultText: "never"},
		}),
		run: runWorker,
	}
}

// queueFlags returns --queue, and the flags for credentials and TLS that other NATS clients have.
func queueFlags(usage string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "queue", Usage: usage},
		&cli.StringFlag{Name: "creds", Usage: "sign in to NATS with the credentials in `FILE`, or $NATS_CREDS"},
		&cli.StringFlag{Name: "nkey", Usage: "sign in to NATS with the NKey seed in `FILE`, or $NATS_NKEY"},
		&cli.StringFlag{Name: "tlscert", Usage: "show NATS the certificate in `FILE`, or $NATS_CERT"},
		&cli.StringFlag{Name: "tlskey", Usage: "with the private key in `FILE`, or $NATS_KEY"},
		&cli.StringFlag{Name: "tlsca", Usage: "trust the certificate authority in `FILE`, or $NATS_CA"},
		&cli.BoolFlag{Name: "tlsfirst", Usage: "start TLS before NATS greets"},
	}
}

func (c *call) dial(url string) (*queue.Link, error) {
	either := func(flag, variable string) string { return cmp.Or(c.String(flag), os.Getenv(variable)) }
	return queue.Dial(queue.Server{
		URL: url, User: os.Getenv("NATS_USER"), Password: os.Getenv("NATS_PASSWORD"), Token: os.Getenv("NATS_TOKEN"),
		Credentials: either("creds", "NATS_CREDS"), NKey: either("nkey", "NATS_NKEY"),
		Certificate: either("tlscert", "NATS_CERT"), Key: either("tlskey", "NATS_KEY"), Authority: either("tlsca", "NATS_CA"),
		TLSFirst: c.Bool("tlsfirst"),
	}, c.log)
}

// A workerResult is the result of worker.
type workerResult struct {
	Made int64 `json:"made"`
}

func runWorker(c *call) error {
	const longestIdle = 1e9 // s
	url, idle := cmp.Or(c.String("queue"), os.Getenv("NATS_URL")), c.Float64("idle")
	switch {
	case c.NArg() > 0:
		return usagef("a worker takes no argument; give the server with --queue URL")
	case url == "":
		return usagef("give the server, as in --queue nats://host:4222")
	case c.IsSet("idle") && idle <= 0:
		return usagef("--idle: must be above zero, not %g", idle)
	}
	jobs, err := c.jobs()
	if err != nil {
		return err
	}
	link, err := c.dial(url)
	if err != nil {
		return err
	}
	defer link.Close()
	var finished atomic.Int64
	err = link.Work(c.ctx, queue.Worker{
		Build: batch.Build(), Jobs: jobs, Idle: time.Duration(min(idle, longestIdle) * float64(time.Second)), Make: (*batch.Order).Make,
		Finished: func(r batch.Record) {
			finished.Add(1)
			c.log(outcome(r))
		},
	})
	if err != nil {
		return err
	}
	return c.result(workerResult{finished.Load()}, func() { c.printf("Made %s.\n", spelling.Counted(int(finished.Load()), "seed")) })
}
