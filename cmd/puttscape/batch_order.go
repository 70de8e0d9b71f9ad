package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/batch"
)

// batchPlan reads the flags that say which seeds to make and to keep.
func (c *call) batchPlan() (plan batch.Plan, err error) {
	if plan.Keep = c.Int("keep"); c.IsSet("keep") && plan.Keep < 1 {
		return plan, usagef("--keep: must be 1 or more, not %d", plan.Keep)
	}
	by, err := c.choice("rank", batch.Criteria()...)
	if err != nil {
		return plan, err
	}
	plan.By = batch.Criterion(slices.Index(batch.Criteria(), by))
	if c.IsSet("shard") {
		if plan.Shard, err = batch.ParseShard(c.String("shard")); err != nil {
			return plan, usagef("--shard: %v", err)
		}
	}
	switch {
	case c.IsSet("seeds") && c.IsSet("seed"):
		return plan, usagef("give either --seeds or --seed")
	case c.IsSet("seeds"):
		if plan.Seeds, err = batch.ParseSeeds(c.String("seeds")); errors.Is(err, batch.ErrTooManySeeds) {
			return plan, fmt.Errorf("--seeds: %w", err) // exceeding a limit is bad input, not bad usage
		} else if err != nil {
			return plan, usagef("--seeds: %v", err)
		}
	case !c.IsSet("seed") && !c.Bool("report"):
		return plan, usagef("give the seeds to make, as in --seeds 1-200")
	}
	return plan, nil
}

// addOrder reads the recipe, its inputs, and the flags that say what each seed's files hold.
func (c *call) addOrder(plan *batch.Plan) error {
	settings, err := c.batchSettings()
	if err != nil {
		return err
	}
	reroll, err := rerollOf(settings.Reroll)
	if err != nil {
		return err
	}
	recipe, err := recipeBeforeReroll(c)
	if err != nil {
		return err
	}
	if plan.By == batch.ByCost && len(recipe.Rates) == 0 {
		return usagef("--rank cost: needs a recipe with your prices under [rates]")
	}
	_, text, _ := strings.Cut(settings.Picture.View, ":")
	if number, err := strconv.Atoi(text); err == nil && recipe.Holes.Count > 0 && number > recipe.Holes.Count {
		return usagef("--view: there is no hole %d in a course of %d", number, recipe.Holes.Count)
	}
	if plan.Seeds == nil {
		plan.Seeds = plan.Seeds.Append(recipe.Seed)
	}
	plan.Stages = func(seed int64) course.SeedsRecipe {
		own := course.Recipe{Seed: seed, Seeds: recipe.Seeds}
		reroll(&own)
		return own.Seeds
	}
	recipe.Seed, plan.Order = course.DefaultSeed, &batch.Order{Settings: settings}
	plan.Order.Recipe, err = recipe.Files(c.ctx)
	return c.blameFlags(err)
}

func (c *call) batchSettings() (s batch.Settings, err error) {
	picture, err := c.pictureOptions()
	if err != nil {
		return s, err
	}
	s.Picture = batch.PreviewOf(picture)
	quality, err := c.choice("quality", "draft", "full")
	if err != nil {
		return s, err
	}
	if s.Picture.Draft = quality == "draft"; s.Picture.Draft && s.Picture.Fine {
		return s, usagef("give either --fine or --quality draft")
	}
	growth, err := growthFilmOf(c)
	if err != nil {
		return s, err
	}
	if s.Growth = growth.path; strings.ContainsAny(s.Growth, `/\`) {
		return s, usagef("--growth: each seed has one in its own folder, so give a plain name such as growth.gif")
	}
	for _, item := range c.StringSlice("reroll") {
		s.Reroll = append(s.Reroll, strings.ToLower(item))
	}
	if s.Outputs, err = outputsOf(c.StringSlice("outputs")); err != nil {
		return s, err
	}
	s.Build = batch.Build()
	return s, nil
}

func outputNames() []string {
	return []string{batch.OutputCourse, batch.OutputGLB, batch.OutputPlan, batch.OutputScorecard, batch.OutputPreview, "all"}
}

func outputsOf(words []string) ([]string, error) {
	outputs := []string{batch.OutputPreview}
	if len(words) == 0 {
		words = []string{batch.OutputCourse}
	}
	for _, word := range words {
		if strings.EqualFold(word, "previews") {
			continue
		}
		switch output, err := oneOf("--outputs", word, outputNames()); {
		case err != nil:
			return nil, err
		case output == "all":
			outputs = append(outputs, batch.OutputCourse, batch.OutputGLB, batch.OutputPlan, batch.OutputScorecard)
		case output != batch.OutputPreview:
			outputs = append(outputs, batch.OutputCourse, output)
		}
	}
	slices.Sort(outputs)
	return slices.Compact(outputs), nil
}
