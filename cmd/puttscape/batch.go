package main

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/report"
)

func batchCommand() command {
	generate, render := generateCommand(), renderCommand()
	choices := map[string][]string{"outputs": outputNames(), "quality": {"draft", "full"}, "rank": batch.Criteria()}
	maps.Copy(choices, generate.choices)
	maps.Copy(choices, render.choices)
	// Three of the borrowed flags mean something else for many seeds.
	borrowed := slices.DeleteFunc(slices.Concat(generate.flags, render.flags), func(f cli.Flag) bool {
		return slices.Contains([]string{"output", "growth", "seed"}, longName(f))
	})
	return command{
		name: "batch", args: "[RECIPE.toml] [HOLES...]", summary: "Make many seeds, rank them and show them in a gallery",
		about: `Makes each seed's saved course and preview in DIR/seed-S, as generate would, then ranks them in
results.csv, contact sheets and index.html. The flags of generate shape the courses, and those of
render the previews. However a batch is stopped, the same command resumes it.`,
		examples: []example{
			{"batch --seeds 1-200 -o tries", "Make 200 courses; open tries/index.html to choose"},
			{"batch park.toml --seeds 1-5000 --quality draft --keep 50 -o search", "Search for the best 50"},
			{"batch priced.toml --seeds 1-500 --rank cost --keep 10 -o cheap", "Find the ten that cost least, at the recipe's rates"},
			{"batch --seeds 17,42 --outputs all -o finals", "Write all that generate does"},
			{"batch --seeds 1-5000 --shard 3/16 -o shared", "Do a sixteenth of the work"},
			{"batch --seeds 1-5000 --queue nats://render1:4222 -o many", "Have workers on other machines make them"},
			{"batch --report -o shared", "Rank what the shards have made, and list what is missing"},
		},
		flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "seeds", Usage: "make the seeds in `LIST`, such as 1-200 or 3,7,40-49"},
			&cli.StringFlag{Name: "seed", Usage: "make only seed `S`, or with random, pick one"},
			jobsFlag(),
			&cli.StringSliceFlag{Name: "outputs", Usage: "give each seed the `FILES` glb, plan, scorecard or all too; or preview alone", DefaultText: "course"},
			&cli.StringFlag{Name: "growth", Usage: "show each seed's plants growing, in a file `NAME.gif` in its folder"},
			&cli.StringFlag{Name: "quality", Usage: "draw previews at `QUALITY` full, or draft: small and quick, of the same courses", Value: "full"},
			&cli.IntFlag{Name: "keep", Usage: "keep the files of only the best `N` courses", DefaultText: "all"},
			&cli.StringFlag{Name: "rank", Usage: "rank the courses by `MEASURE`: score, or cost at the recipe's rates", Value: "score"},
			&cli.StringFlag{Name: "shard", Usage: "make only share `I/N` of the seeds, with I from 1 to N"},
			&cli.BoolFlag{Name: "report", Usage: "make no course, but rank those in the folder and list the missing seeds"},
			outputFlag("write the batch to the folder `DIR`", "out"),
		}, borrowed, queueFlags("have workers make the seeds, through the NATS server at `URL`")),
		choices: choices,
		run:     runBatch,
	}
}

func jobsFlag() cli.Flag {
	return &cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, Usage: "make `N` seeds at once, on no more than N cores", DefaultText: "all cores"}
}

// jobs reads --jobs, and holds the process to that many cores, since each seed would spread over all.
func (c *call) jobs() (int, error) {
	const most = 1024
	cores, n := runtime.GOMAXPROCS(0), c.Int("jobs")
	switch {
	case !c.IsSet("jobs"):
		return cores, nil
	case n < 1 || n > most:
		return 0, usagef("--jobs: must be from 1 to %d, not %d", most, n)
	}
	runtime.GOMAXPROCS(min(n, cores))
	return n, nil
}

func runBatch(c *call) error {
	plan, err := c.batchPlan()
	if err != nil {
		return err
	}
	jobs, err := c.jobs()
	if err != nil {
		return err
	}
	if c.IsSet("queue") && c.IsSet("jobs") {
		return usagef("with --queue the workers make the seeds, so give --jobs to them")
	}
	if c.Bool("report") {
		return reportBatch(c, plan)
	}
	if err := c.addOrder(&plan); err != nil {
		return err
	}
	work := func(run *batch.Run) error { return run.Local(c.ctx, jobs) }
	if c.IsSet("queue") {
		link, err := c.dial(c.String("queue"))
		if err != nil {
			return err
		}
		defer link.Close()
		work = func(run *batch.Run) error { return link.Dispatch(c.ctx, run) }
	}
	return c.makeBatch(plan, jobs, work)
}

// makeBatch has work do the jobs that the folder lacks, and reports on the whole.
func (c *call) makeBatch(plan batch.Plan, jobs int, work func(*batch.Run) error) error {
	f, err := batch.Create(c.ctx, c.String("output"), plan.Order, plan.Seeds)
	if err != nil {
		return err
	}
	if f.Build != plan.Order.Build {
		c.warn(fmt.Sprintf("version %.100q began this batch; its seeds are kept, though this version may make them differently", f.Build))
	}
	watch := newBatchWatch(c.console, plan, jobs)
	plan.Progress = watch.stored
	run, err := f.Begin(c.ctx, plan)
	if err != nil {
		return err
	}
	if run.Tally().Seeds == 0 {
		c.warn("none of the seeds falls to this shard")
	}
	watch.begin(run.Tally())
	var found *report.Summary
	if err = work(run); err == nil {
		c.progress("ranking", 1)
		found, err = report.Write(c.ctx, f, plan.Seeds, plan.By, plan.Keep)
	}
	tally := run.Tally()
	if _, refused := errors.AsType[batch.RefusalError](err); refused {
		f.Abandon(c.ctx, plan.Order)
		return err
	} else if err != nil {
		c.notef("%d of %s finished. The same command resumes the batch.", tally.Earlier+tally.Made, spelling.Counted(tally.Seeds, "seed"))
		return err
	}
	if err := c.printBatch(f, found, tally); err != nil || min(tally.Failed, found.Failed) == 0 {
		return err
	}
	return fmt.Errorf("%d of %s failed", tally.Failed, spelling.Counted(tally.Seeds, "seed"))
}

// unusedByReport lists what was given that has no bearing on a report. It isn't refused, since adding
// --report to the batch's own command is a natural way to ask for one.
func (c *call) unusedByReport() []string {
	used := []string{"report", "seeds", "keep", "rank", "jobs", "output", "json", "quiet"}
	unused := slices.Clone(c.Args().Slice())
	for _, f := range batchCommand().flags {
		if name := longName(f); c.IsSet(name) && !slices.Contains(used, name) {
			unused = append(unused, dashed(name))
		}
	}
	return unused
}

func reportBatch(c *call, plan batch.Plan) error {
	if unused := c.unusedByReport(); len(unused) > 0 {
		c.warn("--report ranks the whole folder as it was made, and takes no notice of " + strings.Join(unused, ", "))
	}
	f, err := batch.Open(c.String("output"))
	if err == nil && plan.Seeds == nil {
		plan.Seeds, err = f.Asked()
	}
	if err != nil {
		return err
	} else if plan.By == batch.ByCost && !f.Priced() {
		return errors.New("--rank cost: this batch's recipe has no [rates], so its courses have no cost")
	}
	found, err := report.Write(c.ctx, f, plan.Seeds, plan.By, plan.Keep)
	if err != nil {
		return err
	}
	if err := c.printBatch(f, found, batch.Tally{}); err != nil || found.Failed+found.Missing == 0 {
		return err
	}
	return errors.New("the batch is not whole: " + found.Counts())
}
