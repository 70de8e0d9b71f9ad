package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/course"
)

func recipeOfLine(t *testing.T, line string) (recipe course.Recipe) {
	t.Helper()
	probe := generateCommand()
	probe.run = func(c *call) (err error) {
		recipe, err = recipeOf(c)
		return err
	}
	if err := probe.start(t.Context(), strings.Fields(line), newConsole(nil, new(bytes.Buffer), new(bytes.Buffer))); err != nil {
		t.Fatal(err)
	}
	return recipe
}

func TestFlagsOverrideTheRecipe(t *testing.T) {
	t.Chdir(t.TempDir())
	const file = "seed = 9\nstep_free = 4\nholes.files = ['x.golf']\nsite = {north = 10, boundary = [[0, 0], [9, 0], [0, 9]]}\nterrain.relief = 2"
	if err := os.WriteFile("r.toml", []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	got := recipeOfLine(t, "a.golf --seed 0 r.toml --holes 9 --size 30x22.5 --spacing 2 --theme Alpine --relief 0 --step-free 0 "+
		"--name N --from old --move 2,3 --reroll land=-4 b.golf")
	want := course.Recipe{
		Name: "N", Theme: "alpine",
		Holes:   course.HolesRecipe{Files: []string{"a.golf", "b.golf"}, Count: 9},
		Site:    course.SiteRecipe{Size: []float64{30, 22.5}, Spacing: 2, North: 10},
		Terrain: course.TerrainRecipe{Relief: new(0.0)},
		Seeds:   course.SeedsRecipe{Land: new(int64(-4))},
		Revise:  course.ReviseRecipe{From: "old", Move: []int{2, 3}},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(course.Recipe{})); diff != "" {
		t.Error(diff)
	}
	if seed := recipeOfLine(t, "").Seed; seed != 1 {
		t.Errorf("the default seed is %d", seed)
	}
}

func TestEachRerollGivesANewSeed(t *testing.T) {
	reroll, err := rerollOf([]string{"plants"})
	if err != nil {
		t.Fatal(err)
	}
	r, seen := course.Recipe{Seed: 1}, map[int64]bool{1: true}
	for range 100 {
		if reroll(&r); seen[*r.Seeds.Plants] || r.Seeds != (course.SeedsRecipe{Plants: r.Seeds.Plants}) {
			t.Fatalf("after %d rerolls the seeds are %+v", len(seen), r.Seeds)
		}
		seen[*r.Seeds.Plants] = true
	}
}

func TestCtrlCEndsWithStatus130AndWritesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process can't be sent Ctrl-C here")
	}
	child := exec.Command(program, "generate", "--holes", "360", "--seed", "random")
	child.Dir = t.TempDir()
	pipe, err := child.StderrPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stderr := bufio.NewReader(pipe)
	if _, err := stderr.ReadString('\n'); err != nil { // the seed, so it is under way
		t.Error(err)
	}
	if err := child.Process.Signal(os.Interrupt); err != nil {
		t.Error(err)
	}
	rest, _ := io.ReadAll(stderr)
	err = child.Wait()
	if left, _ := os.ReadDir(child.Dir); child.ProcessState.ExitCode() != 130 || string(rest) != "interrupted\n" || len(left) > 0 {
		t.Errorf("%v; it printed %q and left %v", err, rest, left)
	}
}
