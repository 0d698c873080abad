package main

import (
	"bufio"
	"context"
	"math/rand"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

const asNode = "LINKRANK_EXAMPLE_RUNS_AS_NODE"

func TestMain(m *testing.M) {
	if os.Getenv(asNode) != "" {
		main()
		return
	}
	m.Run()
}

// commits runs a node, and kills it a moment after it has printed `most` roots.
func commits(t *testing.T, folder string, most int, moment time.Duration) (lines []string, finished bool) {
	node := exec.Command(os.Args[0], "-blocks=240", "-folder="+folder)
	node.Env, node.Stderr = append(os.Environ(), asNode+"=1"), os.Stderr
	output, err := node.StdoutPipe()
	if err != nil || node.Start() != nil {
		t.Fatal("the node did not start")
	}
	for scanner := bufio.NewScanner(output); scanner.Scan(); {
		if !strings.HasPrefix(scanner.Text(), "block") {
			continue
		}
		if lines = append(lines, scanner.Text()); len(lines) == most {
			time.AfterFunc(moment, func() { _ = node.Process.Kill() })
		}
	}
	err = node.Wait()
	if node.ProcessState.ExitCode() > 0 {
		t.Fatal(err)
	}
	return lines, err == nil
}

func TestAKilledNodeComesBackToTheSameRoots(t *testing.T) {
	want, _ := commits(t, "", 0, 0)
	random, folder, kills := rand.New(rand.NewSource(1)), t.TempDir(), 0
	var got []string
	for finished := false; !finished; kills++ {
		var lines []string
		lines, finished = commits(t, folder, 1+random.Intn(3), time.Duration(random.Intn(2000))*time.Microsecond)
		got = append(got, lines...)
	}
	// A node that dies before it has saved commits that block again.
	if got = slices.Compact(got); !slices.Equal(got, want) || len(want) != 79 {
		t.Errorf("got %q, want %q", got, want)
	}
	if kills < 3 {
		t.Errorf("the node ran only %d times", kills)
	}
}

func TestLinksGoAndComeBackWithARollBack(t *testing.T) {
	ctx := context.Background()
	node, err := NewNode(ctx, accounts)
	if err != nil {
		t.Fatal(err)
	}
	defer node.Close()
	expect := func(links uint64, err error) {
		t.Helper()
		if info, _ := node.graph.Info(); err != nil || info.Links != links {
			t.Fatalf("%d links and the error %v, want %d", info.Links, err, links)
		}
	}
	expect(2, node.Apply(ctx, Block{Links: []Link{{"a", "b", 0}, {"a", "b", 1}}}))
	expect(1, node.Apply(ctx, Block{Unlinks: []Link{{"a", "b", 1}, {"a", "unknown", 0}}}))
	expect(2, node.RollBack())
}
