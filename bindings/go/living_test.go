package linkrank_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"testing"
	"testing/iotest"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

func TestLinksGo(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		graph := smallGraph(lr)
		asked := linkrank.Links{Sources: ints(0, 1, 2, 3, 3), Targets: ints(1, 2, 0, 2, 0)}
		expect := func(went uint64, left ...bool) func(*linkrank.Graph, uint64, error) {
			return func(changed *linkrank.Graph, removed uint64, err error) {
				ok(t, err)
				equal(t, removed, went)
				equal(t, must(changed.Contains(asked)), left)
			}
		}
		expect(1, false, true, true, true, false)(graph.Remove(ctx, linkrank.Links{Sources: ints(0, 9), Targets: ints(1, 9)}))
		expect(2, true, false, true, false, true)(graph.ReplaceOutLinks(ctx, ints(1, 3), linkrank.Links{Sources: ints(3), Targets: ints(0)}, nil))
		expect(3, true, false, false, false, false)(graph.RemoveAll(ctx, ints(2), none))
		equal(t, must(graph.Info()).Links, 4)
	})
}

type storable interface {
	Save(context.Context, io.Writer) error
	SaveFile(context.Context, string) error
}

func comesBack[T storable](t *testing.T, name string, load func(context.Context, io.Reader) (T, error),
	loadFile func(context.Context, string) (T, error)) {
	want, path := vectorFile(name), filepath.Join(t.TempDir(), name)
	from := bytes.NewBuffer(append(bytes.Clone(want), "more"...))
	ok(t, must(load(ctx, iotest.HalfReader(from))).SaveFile(ctx, path))
	equal(t, from.String(), "more")
	var got bytes.Buffer
	ok(t, must(loadFile(ctx, path)).Save(ctx, &got))
	equal(t, got.Bytes(), want)
}

func TestSnapshotsComeBack(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		comesBack(t, "graph-accounts-1.snapshot", lr.LoadGraph, lr.LoadGraphFile)
		comesBack(t, "ids-strings-1.snapshot", lr.LoadIDMap, lr.LoadIDMapFile)
		comesBack(t, "ranking-1.snapshot", lr.LoadRanking, lr.LoadRankingFile)
		comesBack(t, "tree-1.snapshot", lr.LoadTree, lr.LoadTreeFile)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func TestStreamsFail(t *testing.T) {
	lr := onCPU(t)
	graph, full := smallGraph(lr), errors.New("the disk is full")
	err := graph.Save(ctx, writerFunc(func([]byte) (int, error) { return 3, full }))
	fails(t, err, full, "the disk is full")
	fails(t, err, linkrank.ErrIO, "")
	fails(t, failure(lr.LoadGraph(ctx, iotest.ErrReader(full))), full, "the disk is full")
	fails(t, failure(lr.LoadGraph(ctx, bytes.NewBufferString("LINKRANK"))), linkrank.ErrInvalidArgument, "cut short")
	fails(t, failure(lr.LoadGraphFile(ctx, filepath.Join(t.TempDir(), "none"))), fs.ErrNotExist, "none")
	fails(t, graph.SaveFile(ctx, "a\x00b"), linkrank.ErrInvalidArgument, "zero byte")

	held := must(lr.Info()).HostBytes
	defer func() {
		equal[any](t, recover(), "oops")
		equal(t, must(lr.Info()).HostBytes, held)
	}()
	ok(t, graph.Save(ctx, writerFunc(func([]byte) (int, error) { panic("oops") })))
}
