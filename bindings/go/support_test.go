package linkrank_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

var (
	ctx  = context.Background()
	none linkrank.Array
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func failure[T any](_ T, err error) error { return err }

func fails(t *testing.T, err, want error, mentions string) {
	t.Helper()
	if !errors.Is(err, want) || !strings.Contains(err.Error(), mentions) {
		t.Errorf("got the error %v, want %v that mentions %q", err, want, mentions)
	}
}

func ints(values ...int64) linkrank.Array     { return linkrank.Slice(values) }
func floats(values ...float64) linkrank.Array { return linkrank.Slice(values) }

func onEachDevice(t *testing.T, test func(t *testing.T, lr *linkrank.Context)) {
	for _, device := range []linkrank.Device{linkrank.CPU, linkrank.GPU} {
		t.Run(device.String(), func(t *testing.T) {
			lr, err := linkrank.NewContext(&linkrank.ContextOptions{Device: device})
			if errors.Is(err, linkrank.ErrNoGPU) && os.Getenv("LINKRANK_REQUIRE_GPU") != "1" {
				t.Skip(err)
			}
			ok(t, err)
			defer lr.Close()
			test(t, lr)
		})
	}
}

func onCPU(t *testing.T) *linkrank.Context {
	lr := must(linkrank.NewContext(&linkrank.ContextOptions{Device: linkrank.CPU}))
	t.Cleanup(func() { lr.Close() })
	return lr
}

// A cycle of three, and a fourth vertex that links into it.
func smallGraph(lr *linkrank.Context) *linkrank.Graph {
	links := linkrank.Links{Sources: ints(0, 1, 2, 3), Targets: ints(1, 2, 0, 2)}
	return must(lr.NewGraph(ctx, linkrank.PlainLinks, links, nil))
}

func vectorFile(name string) []byte {
	folder := os.Getenv("LINKRANK_VECTORS")
	if folder == "" {
		folder = "../../tests/vectors"
	}
	return must(os.ReadFile(filepath.Join(folder, name)))
}

func vectors[T any](t *testing.T, name string) (rows []T) {
	ok(t, json.Unmarshal(vectorFile(name), &rows))
	if len(rows) == 0 {
		t.Fatal(name, "is empty")
	}
	return rows
}
